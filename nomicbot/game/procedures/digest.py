"""The scribe's desk: each pending suggestion, tried on its own against the game as it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import groupby

from nomicbot.clauses import Meter
from nomicbot.game.duties import duty, set_duty
from nomicbot.game.messages import Notice, Refused, Undecided
from nomicbot.game.play import Play
from nomicbot.game.privacy import without_secrets
from nomicbot.game.procedures import grid
from nomicbot.game.procedures.applying import Findings, Manner, apply
from nomicbot.game.procedures.deputies import DEPUTY
from nomicbot.game.procedures.preview import describe
from nomicbot.game.procedures.schedules import next_monday
from nomicbot.game.procedures.trial import changes_in
from nomicbot.game.proof import issue_key
from nomicbot.game.questions import ask
from nomicbot.game.queue import ADMINISTRATOR, report_failure
from nomicbot.game.ready_made import ReadyMadeRule, offered, similar
from nomicbot.game.record.desk import Duty
from nomicbot.game.record.people import Officer
from nomicbot.game.record.rules import RuleChanged
from nomicbot.game.record.state import Event, State
from nomicbot.game.record.suggestions import Submission, Suggestion, pending

SCRIBE = "scribe"
MOST_IN_A_DIGEST = 50
SHORTEST_INTERVAL = timedelta(hours=1)
NEXT_DIGEST = ask("the time of the next digest", "time", doc="Monday at 00:00 if no rule answers.")

# The digest's template writes these headings, and lets no "==" through from anyone else's words.
_HEADING = re.compile(r"==\s*(?:SUGGESTION[\s>]+([0-9]{1,18})|HOW[\s>]+TO[\s>]+ANSWER)[\s>]*==")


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
class Item:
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
        told = [sentence for event in alike if (sentence := event.told())]
        if renumbered and len(alike) > 2:
            pairs = sorted((_old_number(e), e.rule.number) for e in alike if isinstance(e, RuleChanged))
            told = [f"Rules are renumbered: {', '.join(f'{old} to {new}' for old, new in pairs)}."]
        sentences += [f"{one} ({rule})" if rule and f"({rule})" not in one else one for one in told]
    return sentences


def _old_number(event: Event) -> int:
    """Of a rule that is renumbered, or else 0."""
    old = event.change.removeprefix("renumbered from ") if isinstance(event, RuleChanged) else ""
    return int(old) if old.isdecimal() else 0


def _rule_behind(play: Play, event: Event, cause: str) -> str | None:
    noted = play.memo.get(("caused by", id(event)))
    rule: str = noted[1] if noted else getattr(event, "cause", cause)
    return None if rule == cause else rule


def forecast(play: Play, suggestion: Suggestion, manner: Manner) -> Forecast:
    meter = Meter()
    with play.given(rule=None, repairing=False, meter=meter):
        outcome = _forecast(play, suggestion, manner)
    # It counts towards the letter's work, but a suggestion that loops must not fail the move that shows it.
    play.meter.steps += meter.spent
    return outcome


def _forecast(play: Play, suggestion: Suggestion, manner: Manner) -> Forecast:
    found, cause = Findings(), f"suggestion {suggestion.number}"
    with play.rehearsal():
        try:
            before = grid.shown_tableau(play)
            apply(play, suggestion, manner, found)
            after = grid.shown_tableau(play)
        except (Refused, Undecided) as fault:
            hint = fault.hint if isinstance(fault, Refused) else ""
            return Forecast(fault=f"{fault} {hint}".strip(), bars=tuple(map(str, found.bars)))
        events = play.take_untold()
    own = [event for event in events if not _rule_behind(play, event, cause)]
    added = [event for event in events if _rule_behind(play, event, cause)]
    changed = [event for event in own if isinstance(event, RuleChanged)]
    steps = [
        *map(describe, changes_in(play, changed)),
        *(e.told() for e in own if not isinstance(e, RuleChanged)),
    ]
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
        advice=(*found.advice, *found.warnings, *stale),
        plain=found.plain,
        similar=tuple(similar(offered(play), changed[0].rule.text)) if found.plain else (),
    )


def item_of(play: Play, suggestion: Suggestion) -> Item:
    submission = play.state[Submission].need(suggestion.number)
    written = forecast(play, suggestion, Manner())
    negated = forecast(play, suggestion, Manner(negated=True)) if written.bars else None
    if negated and negated.bars:
        negated = None
    elif negated:
        written = replace(written, similar=())
    return Item(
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
    if play.state[Duty].get("digest", ""):
        return
    due = next_monday(play)
    try:
        if answer := play.ask(NEXT_DIGEST):
            due = max(answer.value, play.now + SHORTEST_INTERVAL)
    except (Refused, Undecided) as failure:
        report_failure(play, str(failure), "The digest keeps to Monday.")
    set_duty(play, "digest", "", due)


@duty("digest", order=7)
def mail_the_digest(play: Play, due: Duty) -> None:
    # After an outage the missed digests would all be alike, so the next is counted from the present.
    with play.given(now=play.time):
        if send_digest(play, scribes(play.state)):
            plan_digest(play)
