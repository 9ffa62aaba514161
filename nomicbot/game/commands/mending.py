"""An officer's commands over rules and clauses. No clause can stop them."""

import re
from datetime import datetime

from nomicbot.english.text import did_you_mean
from nomicbot.game.commands.registry import Slots, command
from nomicbot.game.messages import Mover, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.changes import Changer, read
from nomicbot.game.procedures.judgement import assign_or_park
from nomicbot.game.procedures.results import settle
from nomicbot.game.procedures.schedules import run_schedule
from nomicbot.game.queue import open_referrals
from nomicbot.game.record.cases import Case
from nomicbot.game.record.proposals import Proposal
from nomicbot.game.record.rules import Rule, customs
from nomicbot.game.things import find_rule

_MARKED = re.compile(r"(?is)\s*clause\s*:(.*)\bend\s+clause\s*\.?\s*")


def clause_source(text: str) -> str:
    """The clause in a command's braces, with or without its opening and closing marks."""
    marked = _MARKED.fullmatch(text)
    return (marked[1] if marked else text).strip()


def _changer(play: Play, mover: Mover) -> Changer:
    return Changer(play, f"order of the {mover.office}", mover.player.name if mover.player else None)


def retry_waiting(play: Play) -> None:
    """Whatever waited may now go ahead."""
    for proposal in play.state[Proposal].where("status", "waiting"):
        settle(play, proposal, quietly=True)
    for case in play.state[Case].where("status", "open"):
        if case.judge is None:
            assign_or_park(play, case)
    for item in open_referrals(play, "duty"):
        subject, due = item.subject.split()
        with play.given(now=datetime.fromisoformat(due)):
            run_schedule(play, subject)


@command("correction", "CHANGE [:] <changes:block>", "Change the rules.")
def change(play: Play, mover: Mover, slots: Slots) -> None:
    reading = read(play, slots["changes"])
    if reading.plain:
        raise Refused("That holds no rule change.", hint='To add a rule: CHANGE { Enact a new rule: "..." }')
    _changer(play, mover).carry_out(reading)
    play.afterwards.append(retry_waiting)


@command("correction", "ATTACH TO RULE <rule:number> [:] <clause:block>", "Give a rule a clause, or mend it.")
def attach(play: Play, mover: Mover, slots: Slots) -> None:
    _changer(play, mover).attach(find_rule(play.state, slots["rule"]), clause_source(slots["clause"]))
    play.afterwards.append(retry_waiting)


@command("correction", "DROP [THE] CLAUSE OF RULE <rule:number>", "Leave a rule as prose alone.")
def drop_clause(play: Play, mover: Mover, slots: Slots) -> None:
    _changer(play, mover).attach(find_rule(play.state, slots["rule"]), None)
    play.afterwards.append(retry_waiting)


@command("correction", "CONFIRM RULE <rule:number>", "Say that a stale clause still fits its prose.")
def confirm_rule(play: Play, mover: Mover, slots: Slots) -> None:
    rule = find_rule(play.state, slots["rule"])
    if not rule.stale:
        raise Refused(
            f"The clause of {rule.name} is not stale."
            if rule.clause
            else f"There is no clause on {rule.name}."
        )
    _changer(play, mover).confirm(rule)
    play.afterwards.append(retry_waiting)


def _custom(play: Play, title: str) -> Rule:
    titled = {(rule.title or ""): rule for rule in customs(play.state)}
    for known, rule in titled.items():
        if known.casefold() == title.casefold():
            return rule
    raise Refused(
        f'There is no house custom "{title}".{did_you_mean(title, titled)}', hint="FULL RULES lists them."
    )


@command(
    "correction",
    "ATTACH CUSTOM <title:words> TO RULE <rule:number>",
    "Move a house custom's clause to a rule.",
)
def attach_custom(play: Play, mover: Mover, slots: Slots) -> None:
    _changer(play, mover).adopt_custom(_custom(play, slots["title"]), find_rule(play.state, slots["rule"]))
    play.afterwards.append(retry_waiting)


@command("correction", "DROP CUSTOM <title:words>", "End a house custom.")
def drop_custom(play: Play, mover: Mover, slots: Slots) -> None:
    _changer(play, mover).repeal(_custom(play, slots["title"]))
    play.afterwards.append(retry_waiting)


@command(
    "correction", "RUN [:] <clause:block>", "Run a clause's statements once, to correct anything at all."
)
def run_clause(play: Play, mover: Mover, slots: Slots) -> None:
    source = clause_source(slots["clause"])
    _changer(play, mover).run_once(source if source.lower().startswith("once") else f"once: {source}")
