"""Renders templates. A game's own `templates/` folder goes before the bundled one."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from importlib import import_module
from itertools import starmap
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError
from jinja2.bccache import Bucket, BytecodeCache

from nomicbot.english import signposts
from nomicbot.english.dates import in_utc, long_time
from nomicbot.english.numbers import in_figures, in_words
from nomicbot.english.text import listed, shorten
from nomicbot.game.referee import (
    BY_TABLE_NAME,
    Awarded,
    Case,
    CastVote,
    Counter,
    Display,
    Drawn,
    Event,
    Game,
    Outcome,
    RuleChanged,
    Seal,
    Table,
    customs,
    open_proposals,
    rule_numbered,
    ruleset,
)
from nomicbot.reading.changes import word_diff
from nomicbot.reports.layout import WIDTH, after_letter, beside, cited, headline, reflow, set_off, topic
from nomicbot.reports.markup import (
    Stretch,
    as_text,
    banner,
    buttons,
    diffs,
    footnote,
    heading,
    marked,
    stretches_of,
)
from nomicbot.resources import shipped

log = logging.getLogger(__name__)


class Text(NamedTuple):
    """What a template has written."""

    subject: str
    stretches: tuple[Stretch, ...]
    pictures: tuple[str, ...] = ()  # Those that the template asked for with `game.attach`.
    width: int = WIDTH
    made_of: Sequence[str] = ()  # Its template's name, or those of the messages that it joins.

    @property
    def body(self) -> str:
        return as_text(self.stretches, self.width)

    @property
    def marked(self) -> str:
        """For another template to print, with its buttons and footnotes."""
        return "".join(starmap(marked, self.stretches))


@dataclass(frozen=True)
class Addresses:
    """Where templates tell players to write and to look."""

    bot: str
    list: str
    site: str | None = None


class GameView:
    """What a template knows of the game, as `game`. It is all from the public record."""

    def __init__(self, display: Display) -> None:
        self.shown, self.record = display, display.record
        self.pictures: list[str] = []
        self._game = self.record[Game].need(1)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def time(self, time: datetime) -> str:
        return long_time(time, self.shown.zone)

    def day(self, time: datetime) -> str:
        local = time.astimezone(self.shown.zone)
        return f"{local.day} {local:%B %Y}"

    def rules(self) -> Sequence[object]:
        return ruleset(self.record)

    def last_rule(self) -> int:
        """A number for examples, found without loading the ruleset."""
        highest = self.record[Counter].need("rule").value
        recent = range(highest, max(highest - 20, 0), -1)
        return next((number for number in recent if rule_numbered(self.record, number)), highest)

    def customs(self) -> Sequence[object]:
        return customs(self.record)

    def open_proposals(self) -> Sequence[object]:
        return open_proposals(self.record)

    def open_cases(self) -> Sequence[object]:
        return self.record[Case].where("status", "open")

    def votes(self, proposal: int) -> Sequence[object]:
        return self.record[CastVote].where("proposal", proposal)

    def table(self, name: str) -> Table[Any]:
        """Any table of the public record, by its name in the database."""
        return self.record[BY_TABLE_NAME[name]]

    def attach(self, picture: str) -> str:
        """Asks for the PNG that `reports/<picture>_picture.py` draws."""
        self.pictures.append(picture)
        return ""

    def seal(self) -> Seal:
        return self.record[Seal].need(1)


def _draws(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if isinstance(event, Drawn)]


def _changed_rules(events: Sequence[Event]) -> list[object]:
    """Each rule that the events leave in force with new words, once, as it ends up."""
    changes = [event for event in events if isinstance(event, RuleChanged)]
    reworded = {event.rule.id for event in changes if event.step not in ("renumber", "confirm")}
    latest = {event.rule.id: event.rule for event in changes}
    return [rule for rule in latest.values() if rule.in_force and rule.id in reworded]


def _told(events: Sequence[Event], game: GameView | None = None, cause: str = "") -> list[str]:
    """By the game's clock. An award does not repeat the `cause` under whose heading it stands."""
    shown = (replace(e, cause="") if isinstance(e, Awarded) and e.cause == cause else e for e in events)
    return [told for event in _summed(shown) if (told := event.told_by(game.time if game else in_utc))]


def _summed(events: Iterable[Event]) -> list[Event]:
    """Awards that would be told in the same words are told as one, where the first stood."""
    alike: dict[object, list[Event]] = {}
    for place, event in enumerate(events):
        alike.setdefault(event.told() if isinstance(event, Awarded) else place, []).append(event)
    return [
        replace(first, amount=first.amount * (1 + len(rest))) if isinstance(first, Awarded) else first
        for first, *rest in alike.values()
    ]


def _in_sum(events: Sequence[Event]) -> Sequence[Event]:
    """An opening award at what its holder nets, so that the stake is not the news of a winning bet."""
    first = next((event for event in events if event.told()), None)
    if not isinstance(first, Awarded):
        return events
    awards = [event for event in events if isinstance(event, Awarded)]
    net = sum(e.amount for e in awards if (e.holder, e.currency) == (first.holder, first.currency))
    return [replace(first, amount=net or first.amount)]


def draw(picture: str, display: Display) -> bytes:
    """The PNG that a template has asked for."""
    # Imported late, since most mail has no picture and Pillow is slow to load.
    png: bytes = import_module(f"nomicbot.reports.{picture}_picture").picture(display)
    return png


class _Compiled(BytecodeCache):
    """Compiling a template costs far more than rendering it, so a process does it once."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _Compiled()


class Writer:
    """Renders the mail templates of one game."""

    def __init__(self, folder: Path, addresses: Addresses) -> None:
        own, bundled = folder / "templates", shipped("templates")
        self._addresses = addresses
        self._bundled = self._environment([bundled])
        self._own = self._environment([own, bundled]) if own.is_dir() else None
        self.faults: list[str] = []

    def write(self, template: str, display: Display, data: Mapping[str, Any]) -> Text:
        """A game's own template that fails gives way to the bundled one, so that no mail is lost."""
        names = {"game": GameView(display), **data}
        if self._own:
            try:
                return self._render(self._own, template, names)
            except (
                TemplateError,
                ArithmeticError,
                AttributeError,
                LookupError,
                TypeError,
                ValueError,
            ) as error:
                fault = (
                    f"The game's own template for {template}.j2 failed, so the bundled one is used: {error}"
                )
                log.warning("%s", fault)
                self.faults.append(fault)
        return self._render(self._bundled, template, names)

    def _render(self, environment: Environment, template: str, names: dict[str, Any]) -> Text:
        module = environment.get_template(f"{template}.j2").make_module(names)
        subject = shorten(str(getattr(module, "subject", "")), 200)
        pictures = tuple(dict.fromkeys(names["game"].pictures))
        width, made_of = getattr(module, "width", WIDTH), getattr(module, "made_of", [template])
        return Text(subject, stretches_of(str(module)), pictures, width, made_of)

    def _environment(self, folders: list[Path]) -> Environment:
        # Plain text: nothing to escape. Players' words reach a template only as values.
        environment = Environment(
            loader=FileSystemLoader(folders),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=_COMPILED,
        )

        def section(outcome: Outcome, game: GameView) -> str:
            return environment.get_template(f"parts/{outcome.section}.j2").render(outcome.data, game=game)

        environment.globals.update(
            addresses=self._addresses,
            signposts=signposts,
            word_diff=word_diff,
            section=section,
            buttons=buttons,
        )
        environment.filters.update(
            listed=listed,
            shorten=shorten,
            reflow=reflow,
            set_off=set_off,
            beside=beside,
            after_letter=after_letter,
            diffs=diffs,
            heading=heading,
            banner=banner,
            footnote=footnote,
            cited=cited,
            in_words=in_words,
            told=_told,
            headline=headline,
            in_figures=in_figures,
            in_sum=_in_sum,
            topic=topic,
            draws=_draws,
            changed_rules=_changed_rules,
        )
        return environment
