"""Reads a proposal from end to end, and decides what its text is if it holds no instruction."""

import re
from textwrap import dedent

from nomicbot.english.enclosures import Enclosures
from nomicbot.english.text import shorten
from nomicbot.reading.changes.carrying_out import DraftEditor
from nomicbot.reading.changes.draft import Draft, Shelf
from nomicbot.reading.changes.figures import stems
from nomicbot.reading.changes.hints import hint_for
from nomicbot.reading.changes.instructions.conditions import Statuses
from nomicbot.reading.changes.instructions.cursor import SkeletonCursor
from nomicbot.reading.changes.new_text import split_marked_title, without_label
from nomicbot.reading.changes.plain_prose import (
    afterword,
    disagreeing_numbers,
    hidden_change,
    sign_of_change,
    speaks_of_rules,
    split_number,
    strip_comments,
)
from nomicbot.reading.changes.script import cut_clauses
from nomicbot.reading.changes.skeleton import read_skeleton
from nomicbot.reading.changes.steps import Amend, Enact, Gain, LooseClause, Reading, Reenact, Rulebook
from nomicbot.reading.changes.vocabulary import DEFAULT, Flags, UnclearChange, regex
from nomicbot.reading.changes.walk import NOT_UNDERSTOOD, ScriptWalk, StoppedAtDoubt
from nomicbot.reading.engine.limits import PastLimit
from nomicbot.reading.moves import Unclear

LONGEST = 100_000


def read_changes(
    text: str,
    rules: Rulebook,
    flags: Flags = DEFAULT,
    *,
    effects: bool = False,
    statuses: Statuses | None = None,
    choices: str | None = None,
    shelf: Shelf | None = None,
) -> Reading:
    """What a proposal's text would do to the rules. With anything unclear, it has no steps.

    With `effects`, prose is a task for the officers, and no new rule. `choices` has a letter for each doubt
    that an officer has settled, and asks for the next `doubt`.
    """
    try:
        return _read(text, rules, flags, effects, statuses, choices, shelf)
    except (UnclearChange, PastLimit) as doubt:
        return Reading(unclear=(Unclear(shorten(text, 200), str(doubt), refer=True),))


def read_as_rule(text: str, rules: Rulebook) -> Reading:
    """A text as one new rule, whatever it says."""
    text, clauses = _cleaned(text)
    return _as_prose(strip_comments(text), DraftEditor(Draft(rules), clauses), effects=False)


def _cleaned(written: str) -> tuple[str, list[str]]:
    if len(written) > LONGEST:
        raise UnclearChange(f"The text is longer than {LONGEST:,} characters.")
    if not written.isascii() and regex("<text>|<clause>").search(written):
        raise UnclearChange("The text holds private-use characters, which have no agreed meaning.")
    text, clauses = cut_clauses(re.sub(r"\r\n?|\f", "\n", written).lstrip("\ufeff"))
    bare = text.strip()
    bare = bare[1:-1] if bare.startswith("{{") and bare.endswith("}}") else bare
    wrapped = bare.startswith("{") and Enclosures(bare).closer(0) == len(bare) - 1
    text = bare[1:-1] if wrapped and not regex(r"\{\s*<label>").match(bare) else text
    if not text.strip():
        raise UnclearChange("There is no text.")
    return text, clauses


def _read(
    written: str,
    rules: Rulebook,
    flags: Flags,
    effects: bool,
    statuses: Statuses | None,
    choices: str | None,
    shelf: Shelf | None,
) -> Reading:
    text, clauses = _cleaned(written)
    title, text = (None, text) if effects else split_marked_title(text)
    text, draft = without_label(text), Draft(rules, shelf)
    try:
        script = read_skeleton(text.replace("\t", "    ").replace("\xa0", " "))
    except UnclearChange as doubt:
        understood, unclear = False, [Unclear(shorten(written, 200), str(doubt), refer=True)]
    else:
        reader = ScriptWalk(
            SkeletonCursor(script, draft, flags), DraftEditor(draft, clauses), effects, statuses, choices
        )
        try:
            reader.run()
        except StoppedAtDoubt as asked:
            return Reading(unclear=tuple(reader.unclear), doubt=asked.args[0])
        draft.warnings += script.warnings
        understood, unclear = reader.understood, reader.unclear
    if unclear and draft.steps and all(isinstance(s, Gain | LooseClause) for s in draft.steps):
        # The rest may qualify a gain, so all of it is a task; or the gain deals out what a new rule is about.
        understood &= not (effects or _sets_up_rule(draft, unclear))
    if not understood:
        prose = strip_comments(text)
        sign = (prose if speaks_of_rules(prose) else None) if effects else sign_of_change(prose)
        if sign is None:
            return _as_prose(prose, DraftEditor(Draft(rules), clauses), effects, title)
        unclear = unclear or [Unclear(shorten(written, 200), NOT_UNDERSTOOD, hint_for(sign), refer=True)]
    if unclear:
        return Reading((), tuple(unclear), _warnings(draft))
    return Reading(
        tuple(draft.steps), (), _warnings(draft), by_hand=tuple(draft.tasks), settled=tuple(reader.settled)
    )


def _sets_up_rule(draft: Draft, unclear: list[Unclear]) -> bool:
    """Whether gains are part of the prose beside them: "Everyone gets 2 pies. You may throw a pie." """
    if any(doubt.why != NOT_UNDERSTOOD or sign_of_change(doubt.text) for doubt in unclear):
        return False
    spoken_of = stems(" ".join(doubt.text for doubt in unclear))
    gains = [step for step in draft.steps if isinstance(step, Gain)]
    return any(gain.holder is None or stems(gain.currency) <= spoken_of for gain in gains)


def _as_prose(text: str, editor: DraftEditor, effects: bool, title: str | None = None) -> Reading:
    draft = editor.draft
    prose, clause, loose = editor.part_clauses(text)
    if not (prose.strip() or clause or loose):
        raise UnclearChange("There is no text, apart from comments.")
    if effects or not prose.strip():
        steps = tuple(LooseClause(editor.clause(mark)) for mark in regex("<clause>").findall(text))
        return Reading(steps, by_hand=(dedent(prose).strip(),) if prose.strip() else ())
    number, prose = split_number(prose)
    body = dedent(prose).strip("\n").rstrip() if "\n" in prose else prose.strip()
    draft.enact(Enact(body, title, number, clause=clause))
    draft.warnings += hidden_change(text)
    return Reading((*draft.steps, *loose), (), _warnings(draft), plain=True)


def _warnings(draft: Draft) -> tuple[str, ...]:
    warnings = list(draft.warnings)
    for step in draft.steps:
        if isinstance(step, Enact) or (isinstance(step, Amend) and step.text[-20:] != step.before[-20:]):
            warnings += afterword(step.text)
        if isinstance(step, Enact | Amend | Reenact) and "(" in step.text:
            old = disagreeing_numbers(step.before) if isinstance(step, Amend) else []
            warnings += [warning for warning in disagreeing_numbers(step.text) if warning not in old]
    return tuple(dict.fromkeys(warnings))[:50]
