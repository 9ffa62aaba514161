"""An officer's commands over rules and clauses. No clause can stop them."""

import re

from nomicbot.clauses import refit
from nomicbot.clauses.figures.refitting import at_odds
from nomicbot.english.spelling import did_you_mean
from nomicbot.game.core import Afterwards, Commands, Mover, Play, Refused, Slots, find_rule, order_of_the
from nomicbot.game.core.records.rules import Rule, customs
from nomicbot.game.rules.changes import Changer
from nomicbot.game.rules.drafts import Drafting
from nomicbot.game.rules.reading import read
from nomicbot.game.rules.ready_made import check_fit, find_ready_made

COMMANDS = Commands[Play]()

_MARKED = re.compile(r"(?is)\s*clause\s*:(.*)\bend\s+clause\s*\.?\s*")


def clause_source(text: str) -> str:
    """The clause in a command's braces, with or without its opening and closing marks."""
    marked = _MARKED.fullmatch(text)
    return (marked[1] if marked else text).strip()


def _changer(play: Play, mover: Mover) -> Changer:
    return Changer(play, order_of_the(mover.office), mover.player.name if mover.player else None)


def retry_waiting(play: Play) -> None:
    """Whatever waited may now go ahead."""
    for mechanic in play.mechanics.each:
        if mechanic.retry:
            mechanic.retry(play)


@COMMANDS.add("change", "correction", "CHANGE [:] <changes:block=Repeal rule 2.>", "Change the rules.")
def change(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    reading = read(play, slots["changes"])
    if reading.plain:
        raise Refused("That holds no rule change.", hint='To add a rule: CHANGE { Enact a new rule: "..." }')
    before = play.zone_fault()
    _changer(play, mover).carry_out(reading)
    if (fault := play.zone_fault()) and fault != before:
        raise Refused(fault)
    return retry_waiting


@COMMANDS.add(
    "attach",
    "correction",
    "ATTACH TO RULE <rule:number> [:] <clause:block>",
    "Give a rule a clause, or mend it.",
)
def attach(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    _changer(play, mover).attach(find_rule(play.state, slots["rule"]), clause_source(slots["clause"]))
    return retry_waiting


@COMMANDS.add(
    "draft_rule",
    "correction",
    "DRAFT RULE <rule:number>",
    "Have the bot enforce what it can of a rule's prose.",
)
def draft_rule(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    changer = _changer(play, mover)
    changer.drafting = Drafting(afresh=True)
    changer.draft(_without_written_clause(play, slots["rule"]))
    return retry_waiting


def _without_written_clause(play: Play, number: str) -> Rule:
    rule = find_rule(play.state, number)
    if rule.clause and not rule.drafted:
        raise Refused(
            f"There is a clause on {rule.name} already.",
            hint=f"DROP CLAUSE OF RULE {rule.number} removes it.",
        )
    return rule


@COMMANDS.add(
    "drop_clause", "correction", "DROP [THE] CLAUSE OF RULE <rule:number>", "Leave a rule as prose alone."
)
def drop_clause(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    _changer(play, mover).attach(find_rule(play.state, slots["rule"]), None)
    return retry_waiting


@COMMANDS.add(
    "confirm_rule",
    "correction",
    "CONFIRM RULE <rule:number>",
    "Say that a stale clause still fits its prose.",
)
def confirm_rule(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    rule = find_rule(play.state, slots["rule"])
    if not rule.stale:
        raise Refused(
            f"The clause of {rule.name} is not stale."
            if rule.clause
            else f"There is no clause on {rule.name}."
        )
    _changer(play, mover).confirm(rule)
    return retry_waiting


def _custom(play: Play, title: str) -> Rule:
    titled = {(rule.title or ""): rule for rule in customs(play.state)}
    ready = play.equipment.shelf().get(title.casefold())
    for known, rule in titled.items():
        if known.casefold() == title.casefold() or (ready and known == ready.title):
            return rule
    raise Refused(
        f'There is no house custom "{title}".{did_you_mean(title, titled)}', hint="FULL RULES lists them."
    )


@COMMANDS.add(
    "attach_custom",
    "correction",
    "ATTACH CUSTOM <title:words=Winning> TO RULE <rule:number>",
    "Move a house custom's clause to a rule.",
)
def attach_custom(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    _changer(play, mover).adopt_custom(_custom(play, slots["title"]), find_rule(play.state, slots["rule"]))
    return retry_waiting


@COMMANDS.add(
    "add_custom",
    "correction",
    "ADD [THE] CUSTOM <name:words=quorum>",
    "Put a ready-made rule in force, with no number.",
)
def add_custom(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    _changer(play, mover).add_custom(find_ready_made(play.equipment.shelf(), slots["name"]))
    return retry_waiting


@COMMANDS.add("drop_custom", "correction", "DROP CUSTOM <title:words=Winning>", "End a house custom.")
def drop_custom(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    _changer(play, mover).repeal(_custom(play, slots["title"]))
    return retry_waiting


@COMMANDS.add(
    "run_clause",
    "correction",
    "RUN [:] <clause:block>",
    "Run a clause's statements once, to correct anything at all.",
)
def run_clause(play: Play, mover: Mover, slots: Slots) -> None:
    source = clause_source(slots["clause"])
    _changer(play, mover).run_once(source if source.lower().startswith("once") else f"once: {source}")


@COMMANDS.add(
    "attach_ready_made",
    "correction",
    "ATTACH READY-MADE <name:words=quorum> TO RULE <rule:number>",
    "Give a rule in prose the clause of a ready-made rule, with the figures of its own words.",
)
def attach_ready_made(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    ready = find_ready_made(play.equipment.shelf(), slots["name"])
    check_fit(play, ready)
    rule = _without_written_clause(play, slots["rule"])
    source = refit(ready.clause, ready.text, rule.text, play.mechanics.words).source
    for its, the_rules in at_odds(source, rule.text, play.mechanics.words):
        raise Refused(
            f'"{ready.name}" would play by "{its}", but {rule.name} says "{the_rules}".',
            hint=f"DRAFT RULE {rule.number} makes a clause from the rule's own words.",
        )
    _changer(play, mover).attach(rule, source)
    return retry_waiting
