"""The scribe's desk: each pending suggestion, tried on its own against the game as it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from nomicbot.clauses import Meter
from nomicbot.english import signposts
from nomicbot.game.core import (
    Event,
    Notice,
    Play,
    Refused,
    State,
    Undecided,
    issue_key,
    set_duty,
    without_secrets,
)
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.core.records.people import ADMINISTRATOR, Officer
from nomicbot.game.core.records.rules import ReadyMadeRule, RuleChanged
from nomicbot.game.grid.cells import shown_tableau
from nomicbot.game.ledger.records import Awarded
from nomicbot.game.rules.enforcement import explain
from nomicbot.game.rules.ready_made import offered, similar
from nomicbot.game.rules.trial import changes_in
from nomicbot.game.schedules.report import next_edition
from nomicbot.game.scribe.applying import Findings, Manner, apply
from nomicbot.game.scribe.deputies import DEPUTY
from nomicbot.game.scribe.questions import NEXT_DIGEST
from nomicbot.game.scribe.records import Submission, Suggestion, pending

SCRIBE = "scribe"
MOST_IN_A_DIGEST = 50

# The digest's template writes these headings, and lets no "==" through from anyone else's words.
_TITLE = rf"{signposts.SUGGESTION} ([0-9]{{1,18}})|{signposts.HOW_TO_ANSWER}".replace(" ", r"[\s>]+")
_HEADING = re.compile(rf"==\s*(?:{_TITLE})[\s>]*==")


@dataclass(frozen=True)
class Forecast:
    """What applying a suggestion would do."""

    steps: tuple[str, ...] = ()  # Its own changes.
    alterations: tuple[str, ...] = ()  # What the rules would add to them.
    before: tuple[str, ...] = ()  # The tableau, when it would change.
    after: tuple[str, ...] = ()
    fault: str = ""  # Why it cannot be carried out at all.
    bars: tuple[str, ...] = ()
    advice: tuple[str, ...] = ()
    plain: bool = False
    similar: tuple[ReadyMadeRule, ...] = ()


@dataclass(frozen=True)
class DigestItem:
    """A pending suggestion, with what applying it would do."""

    suggestion: Suggestion
    author: str
    text: str
    forecast: Forecast
    negated: Forecast | None  # Only when the rules bar it as written, and not so.
    notes: tuple[str, ...]


def scribes(state: State) -> list[str]:
    """The addresses that may hold a sitting. A game with no scribe has its administrator for one."""
    officers = state[Officer]
    holders = officers.get(SCRIBE) or officers.need(ADMINISTRATOR), officers.get(DEPUTY)
    return list(dict.fromkeys(holder.address for holder in holders if holder))


def consequences(play: Play, events: Sequence[Event], cause: str) -> list[str]:
    """The events as sentences, each with the rule that brought it about if that is not the given cause."""
    sentences = []
    for (rule, renumbered), run in groupby(
        events, lambda e: (_rule_behind(play, e, cause), _old_number(e) > 0)
    ):
        alike = list(run)
        cited = f" ({rule})" if rule else ""
        if renumbered and len(alike) > 2:
            pairs = sorted((_old_number(e), e.rule.number) for e in alike if isinstance(e, RuleChanged))
            sentences.append(
                f"Rules are renumbered: {', '.join(f'{old} to {new}' for old, new in pairs)}.{cited}"
            )
            continue
        for event in alike:
            if told := event.told():
                sentences.append(told if isinstance(event, Awarded) and event.cause == rule else told + cited)
    return sentences


def _old_number(event: Event) -> int:
    """Of a rule that is renumbered, or else 0."""
    return (event.former_number or 0) if isinstance(event, RuleChanged) and event.step == "renumber" else 0


def _rule_behind(play: Play, event: Event, cause: str) -> str | None:
    acting = play.rule_behind(event)
    rule: str = acting.name if acting else getattr(event, "cause", cause)
    return None if rule == cause else rule


def forecast(play: Play, suggestion: Suggestion, manner: Manner) -> Forecast:
    meter = Meter()
    with play.rules.afresh(meter):
        outcome = _forecast(play, suggestion, manner)
    # It counts towards the letter's work, but a suggestion that loops must not fail the move that shows it.
    play.meter.steps += meter.spent
    return outcome


def _forecast(play: Play, suggestion: Suggestion, manner: Manner) -> Forecast:
    found, cause = Findings(), f"suggestion {suggestion.number}"
    with play.rehearsal():
        try:
            before = shown_tableau(play)
            apply(play, suggestion, manner, found)
            after = shown_tableau(play)
        except (Refused, Undecided) as fault:
            hint = fault.hint if isinstance(fault, Refused) else ""
            return Forecast(fault=f"{fault} {hint}".strip(), bars=tuple(map(str, found.bars)))
        events = play.take_untold()
    own = [event for event in events if not _rule_behind(play, event, cause)]
    added = [event for event in events if _rule_behind(play, event, cause)]
    changed = [event for event in own if isinstance(event, RuleChanged)]
    awards = [event for event in events if isinstance(event, Awarded)]
    explained = explain(play, changes_in(play, changed), awards, None)
    steps = [*explained.paragraphs, *(e.told() for e in own if not isinstance(e, RuleChanged))]
    alterations = [*found.decisions, *consequences(play, added, cause)]
    stale = [
        f"The clause of {rule.name} cannot follow the new prose, and would go on as before."
        for rule in {event.rule.id: event.rule for event in changed}.values()
        if rule.stale and rule.in_force
    ]
    pictures = (before, after) if before != after else ((), ())
    return Forecast(
        *(tuple(filter(None, steps)), tuple(alterations), *pictures),
        bars=tuple(map(str, found.bars)),
        advice=(*found.advice, *found.warnings, *stale, *explained.warnings),
        plain=found.plain,
        similar=tuple(similar(offered(play), changed[0].rule.text)) if found.plain else (),
    )


def item_of(play: Play, suggestion: Suggestion) -> DigestItem:
    submission = play.state[Submission].need(suggestion.number)
    written = forecast(play, suggestion, Manner())
    negated = forecast(play, suggestion, Manner(negated=True)) if written.bars else None
    if negated and negated.bars:
        negated = None
    elif negated:
        written = replace(written, similar=())
    return DigestItem(
        suggestion, submission.name, without_secrets(submission.text), written, negated, submission.notes
    )


def send_digest(play: Play, addresses: Sequence[str], first: int = 1) -> bool:
    """Says whether there was anything to send."""
    waiting = [suggestion for suggestion in pending(play.state) if suggestion.number >= first]
    items = [item_of(play, suggestion) for suggestion in waiting[:MOST_IN_A_DIGEST]]
    data = {"items": items, "more": waiting[MOST_IN_A_DIGEST:], "due": play.now}
    for address in addresses if items else ():
        play.notices.append(Notice("digest", data, address, key=issue_key(play, address)))
    return bool(items)


def last_part(quoted: Sequence[str]) -> tuple[str, ...]:
    """The quoted lines of a digest from its last heading on."""
    text = "\n".join(quoted)
    starts = [heading.start() for heading in _HEADING.finditer(text)]
    return tuple(text[starts[-1] :].split("\n")) if starts else ()


def has_heading(quoted: Sequence[str]) -> bool:
    return bool(last_part(quoted))


def find_heading(quoted: Sequence[str]) -> int | None:
    """The number in the last heading, 0 if that is no suggestion's, or None if there is no heading."""
    return (heading_number(quoted) or 0) if has_heading(quoted) else None


def heading_number(quoted: Sequence[str]) -> int | None:
    """The number in the last heading, if that is a suggestion's."""
    heading = _HEADING.match("\n".join(last_part(quoted)))
    return int(heading[1]) if heading and heading[1] else None


def suggestion_above(state: State, quoted: Sequence[str]) -> int | None:
    """The suggestion under which an inline answer to the digest stands."""
    part = last_part(quoted)
    if not (submission := state[Submission].get(heading_number(part) or 0)):
        return None
    if submission.withdrawn:
        return submission.number
    # A scribe who trims the quote may cut a heading and keep the words below it.
    own = _letters(without_secrets(submission.text))
    if any(_letters(line) not in own for line in part if line.lstrip("> ").startswith("|")):
        raise Refused(
            f"It stands under the heading of suggestion {submission.number}, but under words of another.",
            hint='Give the number, as in "APPLY 3".',
        )
    return submission.number


def _letters(text: str) -> str:
    """What is left of a text however a mail client has wrapped and quoted it."""
    return re.sub(r"[^A-Za-z0-9]", "", text)


def plan_digest(play: Play) -> None:
    if not play.state[Duty].get("digest", ""):
        set_duty(play, "digest", "", next_edition(play, NEXT_DIGEST, "digest"))


def mail_the_digest(play: Play, due: Duty) -> None:
    # After an outage the missed digests would all be alike, so the next is counted from the present.
    with play.as_of(play.time):
        if send_digest(play, scribes(play.state)):
            plan_digest(play)
