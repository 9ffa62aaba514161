"""What a template is given as `page`: the public record, and ways to link to it and to show its text."""

from collections.abc import Iterable
from datetime import UTC, datetime
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from nomicbot.game.referee import (
    BY_TABLE_NAME,
    POINTS,
    Game,
    Possessions,
    Rule,
    RuleChanged,
    RuleVersion,
    Table,
    holder_name,
)
from nomicbot.web import markup
from nomicbot.web.accounts import AccountLine
from nomicbot.web.board import DrawnBoard
from nomicbot.web.contents import Contents, Moment, Topic
from nomicbot.web.happenings import Happening, StoryLine
from nomicbot.web.inputs import FactSource, Showing


class Version(NamedTuple):
    now: RuleVersion
    before: RuleVersion | None
    moment: Moment
    worded: Moment  # When its text was last written, which is what the numbers in it go by.


class Edition:
    """The game as it stands for one writing of the site."""

    def __init__(self, shown: Showing, journal: FactSource, contents: Contents) -> None:
        self.shown, self.record, self.contents = shown, shown.record, contents
        self.game = self.record[Game].need(1)
        self.board: DrawnBoard | None = None
        self.words = shown.renamed_choices()
        self.happening = lru_cache(maxsize=512)(
            lambda entry: Happening(
                entry, [one for one in journal.facts_of(entry) if one.public], self.words, shown.zone
            )
        )

    @cached_property
    def standings(self) -> Possessions:
        return self.shown.standings()

    @cached_property
    def points(self) -> Possessions:
        """The first column of the standings, for where all would not fit."""
        columns, rows = self.standings
        return Possessions(columns[:1], {name: cells[:1] for name, cells in rows.items()})

    @cached_property
    def labels(self) -> dict[int, str]:
        rules = self.record[Rule].where("in_force", True)
        return {rule.id: self.shown.label(rule) for rule in rules if rule.number is not None}

    @cached_property
    def holdings(self) -> dict[str, Any]:
        return self.shown.holdings()


class WebPage:
    def __init__(self, edition: Edition, root: str) -> None:
        """`root` leads from this page to the top of the site."""
        self.edition, self.shown, self.contents, self.root = edition, edition.shown, edition.contents, root

    def table(self, name: str) -> Table[Any]:
        """Any table of the public record, by its name in the database."""
        return self.edition.record[BY_TABLE_NAME[name]]

    def happening(self, entry: int) -> Happening:
        return self.edition.happening(entry)

    def href(self, kind: str, key: int) -> str:
        return self.root + self.contents.path(Topic(kind, key))

    def has(self, kind: str, key: int) -> bool:
        return Topic(kind, key) in self.contents.places

    def neighbour(self, kind: str, key: int, step: int) -> int | None:
        shelf, place = self.contents.shelves[kind], self.contents.places[Topic(kind, key)] + step
        return shelf[place] if 0 <= place < len(shelf) else None

    def moments(self, kind: str, key: int, *events: str) -> list[Moment]:
        return self.contents.moments_of(Topic(kind, key), *events)

    def lines(self, moments: Iterable[Moment]) -> list[StoryLine]:
        """The sentences of those of the facts that have one."""
        return [line for moment in moments if (line := self.happening(moment.entry).lines.get(moment.place))]

    def story(self, kind: str, key: int, *whole: int | None) -> list[StoryLine]:
        """What has been told of a topic, with all else that the `whole` entries did."""
        lines = set(self.lines(self.moments(kind, key)))
        return sorted(lines.union(*(self.happening(entry).lines.values() for entry in whole if entry)))

    def told_at(self, text: str, near: Moment) -> Moment:
        """When a sentence of a sitting's minutes was told, since rules may be renumbered within one."""
        found = [line.moment for line in self.happening(near.entry).lines.values() if line.text == text]
        return min(found, key=lambda moment: abs(moment.place - near.place), default=near)

    def cited(self, kind: str, key: int) -> list[int]:
        return [topic.key for topic in self.contents.cited.get(Topic(kind, key), ())]

    def versions(self, rule: Rule) -> list[Version]:
        found: list[Version] = []
        stored = self.edition.record[RuleVersion].where("rule", rule.id)
        for now, moment in zip(stored, self.moments("rule", rule.id, "RuleChanged"), strict=True):
            last = found[-1] if found else None
            worded = last.worded if last and last.now.text == now.text else moment
            found.append(Version(now, last.now if last else None, moment, worded))
        return found

    def resulting(self, *entries: int | None, of: tuple[str, int] | None = None) -> list[Version]:
        """Each rule that the entries left with new words, beside what it said before them.

        With `of`, only the rules that a proposal or suggestion itself changed.
        """
        changes = {
            Moment(entry, place, "RuleChanged"): event.rule
            for entry in filter(None, entries)
            for place, event in enumerate(self.happening(entry).events)
            if isinstance(event, RuleChanged)
        }
        own = set(self.moments(*of)) if of else changes.keys()
        found = []
        for rule in {rule.id: rule for moment, rule in changes.items() if moment in own}.values():
            made = [version for version in self.versions(rule) if version.moment in changes]
            before, last = made[0].before, made[-1]
            if last.now.in_force and not (before and before.in_force and before.text == last.now.text):
                found.append(last._replace(before=before))
        return found

    def ledger(self, kind: str, key: int) -> dict[str, list[AccountLine]]:
        """By currency, points first, every change of a holder's balance."""
        account = self.contents.accounts.get(Topic(kind, key))
        return dict(sorted(account.lines.items(), key=lambda item: item[0] != POINTS)) if account else {}

    def reason(self, line: AccountLine) -> Markup:
        return self.linked(line.cause, Moment(line.entry, line.place))

    def other_holders(self) -> list[tuple[str, str, dict[str, Fraction]]]:
        """The name, page and balances of whatever holds something and is no player."""
        found = []
        for topic, account in self.contents.accounts.items():
            name = self.contents.names.get(topic) or holder_name(self.edition.record, account.holder)
            balances = {
                currency: own[-1].balance for currency, own in account.lines.items() if own[-1].balance
            }
            if balances and name not in self.contents.players:
                found.append((name, self.href(*topic), balances))
        return found

    def rule_name(self, rule: Rule) -> str:
        if rule.number is None:
            return "House custom"
        return f"Rule {self.edition.labels.get(rule.id, rule.number)}"

    def who(self, name: str) -> Markup:
        player = self.contents.players.get(name)
        shown = Markup("<bdi>{}</bdi>").format(markup.brief(name, 200))
        return Markup('<a href="{}">{}</a>').format(self.href(*player), shown) if player else shown

    def linked(self, text: str, then: Moment) -> Markup:
        return markup.linked(text, self._as_of(then))

    def prose(self, text: str, then: Moment) -> Markup:
        return markup.prose(text, self._as_of(then))

    def reading(self, text: str, then: Moment) -> Markup:
        return markup.reading(text, self._as_of(then))

    def time(self, time: datetime) -> Markup:
        return _stamp(time, markup.clock_time(time, self.shown.zone))

    def day(self, time: datetime) -> Markup:
        local = time.astimezone(self.shown.zone)
        return _stamp(time, f"{local.day} {local:%b %Y}")

    def _as_of(self, then: Moment) -> markup.Resolve:
        def resolve(kind: str, number: int) -> str | None:
            topic = self.contents.named(kind, number, then)
            return self.href(*topic) if topic else None

        return resolve


def _stamp(time: datetime, words: str) -> Markup:
    return Markup('<time datetime="{:%Y-%m-%dT%H:%M:%SZ}">{}</time>').format(time.astimezone(UTC), words)


def mailto(address: str, subject: str, body: str) -> Markup:
    """For the bot's own addresses and words: this is the one way for an address to reach a page."""
    link = f"mailto:{quote(address, safe='@+')}?subject={quote(subject, safe='')}&body={quote(body, safe='')}"
    return Markup.escape(link)
