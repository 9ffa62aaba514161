"""Applying one suggestion, in earnest or on trial."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from nomicbot.clauses import ClauseError, Meter, Question, Thing, Value
from nomicbot.english.text import flatten
from nomicbot.game.core import Play, Refused, Undecided, without_secrets
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.grid import cells as grid
from nomicbot.game.grid.cells import Spot, cell_thing, read_cells
from nomicbot.game.rules.changes import Changer
from nomicbot.game.rules.drafts import Drafting
from nomicbot.game.rules.reading import read
from nomicbot.game.scribe.deputies import review_deputy
from nomicbot.game.scribe.questions import APPLIED, MAY_APPLY, MAY_NEGATE
from nomicbot.game.scribe.records import Submission, Suggestion, SuggestionApplied
from nomicbot.reading.changes import Amend, Attach, Enact, LooseClause, Reading
from nomicbot.reading.changes.script import cut_clauses
from nomicbot.reading.changes.vocabulary import UnclearChange, regex
from nomicbot.reading.moves.scribe.negation import negate


@dataclass(frozen=True)
class Manner:
    """How the scribe applies a suggestion."""

    negated: bool = False
    confirmed: str = ""
    reading: str | None = None  # Stands in for the text. Empty, it has no effect.
    addition: str | None = None


@dataclass
class Findings:
    """What the rules and the reader had to say."""

    bars: list[Refused] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    plain: bool = False  # It is the text of one new rule, with no clause.
    drafting: Drafting = field(default_factory=Drafting)


def suggestion_thing(number: int) -> Thing:
    return Thing("suggestion", number)


def bars_of(play: Play, question: Question, names: dict[str, Value]) -> list[Refused]:
    try:
        play.rules.permit(question, names)
    except Refused as bar:
        return [bar]
    return []


def apply(play: Play, suggestion: Suggestion, manner: Manner, found: Findings) -> None:
    """Carries it out whatever the rules bar, and lists the bars. Call it inside `atomic` or `rehearsal`."""
    number, thing = suggestion.number, suggestion_thing(suggestion.number)
    submission = play.state[Submission].need(number)
    text = without_secrets(submission.text)
    if manner.confirmed and flatten(manner.confirmed).casefold() not in flatten(text).casefold():
        raise Refused(f'Suggestion {number} does not hold the words "{manner.confirmed}".')
    # It goes on the record first, so that clauses see how it is being applied.
    play.record(
        SuggestionApplied(
            *(number, play.state.last("sitting") + 1, submission.name, text, manner.negated),
            *(manner.confirmed, manner.reading, manner.addition),
        ),
        quiet=True,
    )
    text = text if manner.reading is None else manner.reading
    negating = manner.negated and manner.reading is None
    found.bars += bars_of(play, MAY_APPLY, {"suggestion": thing})
    if manner.negated:
        found.bars += bars_of(play, MAY_NEGATE, {"suggestion": thing})
    cells: dict[Spot, int] = {}
    if suggestion.target == "mapping" and text and not (manner.reading and _changes_rules(play, text)):
        cells = read_cells(play, text)
        cells = {place: int(not value) for place, value in cells.items()} if negating else cells
    names: dict[str, Value] = {"suggestion": thing, "cells": tuple(map(cell_thing, cells))}
    _hear_the_rules(play, names, found)
    older = play.state.last("rule id")
    changer = Changer(play, f"suggestion {number}", submission.name, thing, found.bars, insisting=True)
    # The scribe's own words, and a negation, have no draft yet.
    reworded = manner != Manner(confirmed=manner.confirmed)
    afresh = found.drafting.afresh or (reworded and submission.drafts is not None)
    words = f"{submission.text} {manner.reading} {manner.addition}"
    changer.drafting = found.drafting = Drafting.of(words, submission.drafts, afresh=afresh)
    reading = Reading()
    if cells:
        grid.set_cells(play, cells, changer.cause, thing, overruled=found.bars)
        play.rules.react()
    elif text:
        reading = _read_negated(play, text, number) if negating else read(play, text)
    clause, further = _divide(play, manner.addition or "")
    found.warnings += reading.warnings
    changer.carry_out(_with_clause(play, reading, clause) if clause and not reading.unclear else reading)
    found.plain = reading.plain and not (
        clause
        or any(getattr(step, "clause", None) for step in reading.steps)
        or any(play.state[Rule].need(rule).clause for rule in changer.enacted)
    )
    if further:
        more = read(play, further)
        if more.plain:
            raise Refused(
                "What follows WITH is neither a clause nor a rule change.",
                hint='Write WITH { Clause: ... End clause. }, or WITH { Enact a new rule: "..." }',
            )
        found.warnings += more.warnings
        changer.carry_out(more)
    found.decisions += changer.decisions
    found.bars[:] = {str(bar): bar for bar in found.bars}.values()
    for provision in play.law.reactions.get(APPLIED, ()):
        # A rule is not told of the suggestion that made it.
        if provision.rule.id <= older:
            play.rules.run(provision, names)
    play.rules.react()
    review_deputy(play)


def first_drafts(play: Play, number: int) -> Drafting:
    """The drafts of a suggestion that has just been made. Call it inside `rehearsal`."""
    found = Findings(drafting=Drafting(afresh=True))
    with play.rules.afresh(Meter()), suppress(Refused, Undecided):
        apply(play, play.state[Suggestion].need(number), Manner(), found)
    return found.drafting


def _changes_rules(play: Play, text: str) -> bool:
    reading = read(play, text)
    return bool(reading.steps) and not reading.plain


def _hear_the_rules(play: Play, names: dict[str, Value], found: Findings) -> None:
    for provision in play.law.guards.get(APPLIED, ()):
        try:
            said = play.rules.run(provision, names).said
            found.advice += [f"{line} ({provision.rule.name})" for line in said]
        except Refused as bar:
            found.bars.append(bar)


def _read_negated(play: Play, text: str, number: int) -> Reading:
    if (opposite := negate(text)) != text:
        return read(play, opposite)
    # The verbs may all be in the quoted text of a new rule.
    reading = read(play, text)
    steps = [
        replace(step, text=negate(step.text))
        for step in reading.steps
        if isinstance(step, Enact) and negate(step.text) != step.text
    ]
    if not steps or len(steps) < len(reading.steps):
        raise Refused(
            'The bot finds no "shall", "must", "may" or the like by which to negate all of it.',
            hint=f'Write "APPLY {number} NEGATED AS {{ ... }}", or "APPLY {number} NEGATED AS NOTHING".',
        )
    return replace(reading, steps=tuple(steps))


def _divide(play: Play, addition: str) -> tuple[str | None, str]:
    """The clause with which an addition begins, and the further changes."""
    try:
        marked, clauses = cut_clauses(addition.strip())
    except UnclearChange as doubt:
        raise Refused(str(doubt)) from None
    if not clauses and addition.strip():
        try:
            play.mechanics.parse(addition.strip())
        except ClauseError:
            return None, addition.strip()
        return addition.strip(), ""
    if not regex("<clause>").match(marked):
        return None, addition.strip()
    closed = regex(r"end\s+clause\s*\.?").search(addition)
    assert closed
    return clauses[0], addition[closed.end() :].strip()


def _with_clause(play: Play, reading: Reading, clause: str) -> Reading:
    """Gives the clause to the one rule that the reading makes or amends."""
    places: dict[int, int] = {}  # The last step that words each rule.
    enacted = 0
    for at, step in enumerate(reading.steps):
        if isinstance(step, Enact):
            enacted += 1
            places[-enacted] = at
        elif isinstance(step, Amend | Attach):
            places[step.rule] = at
    try:
        one_time = len(play.mechanics.parse(clause).once) == len(play.mechanics.parse(clause).blocks)
    except ClauseError as error:
        raise Refused(f"The clause has a mistake. {error}") from None
    if one_time or not places:
        return replace(reading, steps=(*reading.steps, LooseClause(clause)))
    if len(places) > 1:
        raise Refused(
            "The suggestion makes or amends several rules, so it is not clear which gets the clause.",
            hint="Write WITH { Attach to rule 12: Clause: ... End clause. }",
        )
    (at,) = places.values()
    step = reading.steps[at]
    assert isinstance(step, Enact | Amend | Attach)
    return replace(
        reading, steps=(*reading.steps[:at], replace(step, clause=clause), *reading.steps[at + 1 :])
    )
