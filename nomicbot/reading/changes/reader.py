"""Reads a proposal from end to end. Every word is obeyed, quoted, a comment, or reported as unclear."""

import re
from dataclasses import replace
from textwrap import dedent

from nomicbot.english.enclosures import Enclosures
from nomicbot.english.text import shorten
from nomicbot.reading.changes.carrying_out import Drafter, is_heading
from nomicbot.reading.changes.cursor import SkeletonCursor
from nomicbot.reading.changes.draft import Draft
from nomicbot.reading.changes.everyday_forms import read_figure_change
from nomicbot.reading.changes.grammar import read_order, read_sequel
from nomicbot.reading.changes.hints import hint_for
from nomicbot.reading.changes.noun_phrases import read_piece, read_rules
from nomicbot.reading.changes.orders import ChangeOrder, RulePart, Rules
from nomicbot.reading.changes.plain_prose import (
    afterword,
    disagreeing_numbers,
    hidden_change,
    is_remark,
    misspelt_verb,
    sign_of_change,
    split_number,
    strip_comments,
)
from nomicbot.reading.changes.skeleton import cut_clauses, read_skeleton
from nomicbot.reading.changes.steps import Amend, Enact, LooseClause, Reading, Reenact, Rulebook
from nomicbot.reading.changes.vocabulary import DEFAULT, Flags, UnclearChange, pattern
from nomicbot.reading.engine.limits import PastLimit
from nomicbot.reading.moves import Unclear

LONGEST = 100_000
_MOST_SENTENCES = 2000
_MOST_UNCLEAR = 20

_NOT_UNDERSTOOD = "This may be an instruction, but it was not understood."
# Words that join instructions and mean nothing more.
_JOINER = (
    r"[.,;:!}]|<bullet>(?= )|(?:<then>|by|hereby|please|that|as such|therefore|in addition|proposal ends)\b"
    r"|I (?:hereby )?(?:propose|move|suggest)(?: to| that we| that| we| the following(?: changes?)?)?\b"
    r"|(?:let's|let us|I(?:'d| would)? (?:like|want) to|(?:I think )?we should)\b"
    r"|(?<![^\f])(?:hi|hello|hey|dear)(?: (?:all|everyone|folks|friends|players))?[,!.]"
    r"|to(?= <verb> (?!<rule>))|I hereby\b|\(?<manner>\b\)?"
    r"|(?:do|doing|make|making|perform|performing|apply|applying|in) the following"
    r"(?: (?:replacements|changes|amendments|edits|ways))?(?= ?[,:(]| in order| to <rule>)"
    r"|this (?:change|proposal) (?:consists of|has) \w+ (?:steps|parts)"
)
_BOUNDARY = r"$|[.,;:!}]|<clause>|<text>|(?:<then>|by|because|please)\b|<bullet> |(?:to )?<verb>"


def read_changes(text: str, rules: Rulebook, flags: Flags = DEFAULT) -> Reading:
    """What a proposal's text would do to the rules. With anything unclear, it has no steps."""
    try:
        return _read(text, rules, flags)
    except (UnclearChange, PastLimit) as doubt:
        return Reading(unclear=(Unclear(shorten(text, 200), str(doubt), refer=True),))


def _read(written: str, rules: Rulebook, flags: Flags) -> Reading:
    if len(written) > LONGEST:
        raise UnclearChange(f"The text is longer than {LONGEST:,} characters.")
    if not written.isascii() and pattern("<text>|<clause>").search(written):
        raise UnclearChange("The text holds private-use characters, which have no agreed meaning.")
    text, clauses = cut_clauses(re.sub(r"\r\n?|\f", "\n", written).lstrip("\ufeff"))
    text = _unwrapped(text)
    if not text.strip():
        raise UnclearChange("There is no text.")
    draft = Draft(rules)
    try:
        script = read_skeleton(text.replace("\t", "    ").replace("\xa0", " "))
    except UnclearChange as doubt:
        understood, unclear = False, [Unclear(shorten(written, 200), str(doubt), refer=True)]
    else:
        reader = _Reader(SkeletonCursor(script, draft, flags), Drafter(draft, clauses))
        reader.run()
        draft.warnings += script.warnings
        understood, unclear = reader.understood, reader.unclear
    if not understood:
        prose = strip_comments(text)
        if (sign := sign_of_change(prose)) is None:
            draft = Draft(rules)
            plain = _enact_prose(prose, Drafter(draft, clauses))
            draft.warnings += hidden_change(prose)
            return Reading(tuple(draft.steps), (), _warnings(draft), plain)
        if not unclear:
            unclear = [Unclear(shorten(written, 200), _NOT_UNDERSTOOD, hint_for(sign), refer=True)]
    return Reading(() if unclear else tuple(draft.steps), tuple(unclear), _warnings(draft))


def _unwrapped(text: str) -> str:
    """The text without braces around the whole of it."""
    bare = text.strip()
    if bare.startswith("{") and Enclosures(bare).closer(0) == len(bare) - 1:
        return text if pattern(r"\{\s*<label>").match(bare) else bare[1:-1]
    return text


def _enact_prose(text: str, drafter: Drafter) -> bool:
    prose, clause, loose = drafter.part_clauses(text)
    if prose.strip():
        number, prose = split_number(prose)
        body = dedent(prose).strip("\n").rstrip() if "\n" in prose else prose.strip()
        drafter.draft.enact(Enact(body, number=number, clause=clause))
        drafter.draft.steps += loose
    else:
        drafter.draft.steps += [
            LooseClause(drafter.clause(mark)) for mark in pattern("<clause>").findall(text)
        ]
    if not drafter.draft.steps:
        raise UnclearChange("There is no text, apart from comments.")
    return bool(prose.strip())


def _warnings(draft: Draft) -> tuple[str, ...]:
    warnings = list(draft.warnings)
    for step in draft.steps:
        if isinstance(step, Enact) or (isinstance(step, Amend) and step.text[-20:] != step.before[-20:]):
            warnings += afterword(step.text)
        if isinstance(step, Enact | Amend | Reenact) and "(" in step.text:
            old = disagreeing_numbers(step.before) if isinstance(step, Amend) else []
            warnings += [warning for warning in disagreeing_numbers(step.text) if warning not in old]
    return tuple(dict.fromkeys(warnings))[:50]


class _Reader:
    def __init__(self, cursor: SkeletonCursor, drafter: Drafter) -> None:
        self.cursor, self.drafter = cursor, drafter
        self.understood = False
        self._last: ChangeOrder | None = None
        self.unclear: list[Unclear] = []
        self._heading: int | None = None  # Where a heading began that no order has yet followed.
        self._part: list[RulePart] = []  # "In the last paragraph, ...", which lasts for its sentence.
        self._lost = False  # A heading named no known rule, so the orders under it are not tried.

    def run(self) -> None:
        cursor = self.cursor
        for _ in range(_MOST_SENTENCES):
            while cursor.at < len(cursor.script.skeleton) and (joiner := cursor.take(_JOINER)):
                if joiner[0] == "." and self._heading is None:
                    self._part, self._last = [], None
            if cursor.at >= len(cursor.script.skeleton) or self._hopeless():
                break
            self._sentence()
        else:
            self._report(cursor.at, f"A proposal can hold at most {_MOST_SENTENCES} instructions.")
        if self._heading is not None and not self.unclear:
            hint = hint_for(cursor.script.skeleton[self._heading :])
            self._report(self._heading, "It does not say how to change the rule.", hint)

    def _hopeless(self) -> bool:
        return self.understood and len(self.unclear) == _MOST_UNCLEAR

    def _report(self, start: int, why: str, hint: str = "") -> None:
        if len(self.unclear) < _MOST_UNCLEAR:
            words = self.cursor.script.spelt_out(start, max(self.cursor.at, start + 1))
            self.unclear.append(Unclear(words, why, hint, refer=True))

    def _sentence(self) -> None:
        cursor = self.cursor
        start = cursor.at
        if found := cursor.take("<clause>"):
            self.drafter.draft.steps.append(LooseClause(self.drafter.clause(found[0])))
            return
        try:
            if self._scope(start) or self._figure(start):
                return
            order = read_order(cursor) or read_sequel(cursor, self._last)
            self._last = order
            if order and (
                cursor.script.skeleton[cursor.at : cursor.at + 1] in "\n\f"
                or cursor.sees(_BOUNDARY)
                or cursor.sees(r"(?-i:[A-Z])")
            ):
                self._obey(order, start)
                return
        except UnclearChange as doubt:
            self._report(self._heading if self._heading is not None else start, str(doubt), doubt.hint)
            self._heading = None
            return
        cursor.at = start
        self._stray()

    def _figure(self, start: int) -> bool:
        """A figure is changed, and no rule has been named for it."""
        if self._heading is not None or self.drafter.number_in_hand() is not None:
            return False
        was, self.understood = self.understood, True
        if order := read_figure_change(self.cursor):
            self.drafter.carry_out(order)
            self.drafter.let_go()
        self.understood = was or bool(order)
        return bool(order)

    def _scope(self, start: int) -> bool:
        """ "In the last paragraph of rule 5," says where the next orders apply."""
        cursor, rules, part = self.cursor, None, list[RulePart]()
        if cursor.sees(r"<rule>(?: \([^()]{1,80}\))?: (?:<bullet> )?<verb>"):
            rules = read_rules(cursor)
        lead = r"(?:in|within|throughout|to(?= <rule>))\b"
        while rules is None and len(part) < 9 and cursor.take(lead):
            if not (rules := read_rules(cursor)):
                if not (piece := read_piece(cursor)):
                    cursor.at = start
                    return False
                part.append(piece)
            lead = r"(?:of|in|under)\b"
        if not (rules or part):
            return False
        self._open_heading(start, rules)
        self._part = part
        self._lost = bool(rules)
        self.drafter.turn_to(rules, [])
        self._lost = False
        return True

    def _open_heading(self, start: int, rules: Rules | None) -> None:
        if self._heading is not None and rules and rules.names:
            raise UnclearChange("It does not say how to change the rule.")
        self._heading = start if self._heading is None else self._heading

    def _obey(self, order: ChangeOrder, start: int) -> None:
        named = bool(order.rules and order.rules.names)
        if is_heading(order):
            self._open_heading(start, order.rules)
            self._lost, self._part = True, []
            self.drafter.carry_out(order)
            self._lost = False
            return
        self.understood = True
        if self._heading is not None and (
            order.verb in ("enact", "gain", "ready-made")
            or (order.rules and not self.drafter.has_in_hand(order.rules))
        ):
            raise UnclearChange("It does not say how to change the rule.")
        trailing = ""
        if (order.new or order.object) and order.verb not in ("delete", "retitle"):
            while found := self.cursor.take(
                r"[.,]? ?(?:with (?:the|this)(?: following)? ?(?:clause:? )?)?(<clause>)"
            ):
                trailing += found[1]
        if named:
            self._part = []
        if named or not self._lost or order.verb == "enact":
            self.drafter.carry_out(
                replace(order, within=order.within + self._part) if self._part else order, trailing
            )
        self._heading = None

    def _stray(self) -> None:
        """Deals with words that are no instruction known to the grammar."""
        cursor, script = self.cursor, self.cursor.script
        start = cursor.at
        if self._heading is None and (found := cursor.sees(r"(<text>)(?=[.\s]|$)")):
            quoted = script.quoted(found[1])
            if quoted.form == "braces" and sign_of_change(quoted.text) is None:
                cursor.at = found.end()
                self.drafter.draft.warnings.append(
                    f'"{shorten(quoted.text)}" is in braces, so it is a comment.'
                )
                return
        cursor.at = cursor.sentence_end()
        words = script.skeleton[start : cursor.at].strip()
        if self._heading is None and is_remark(
            words[:2000], leading=not self.understood and not self.unclear
        ):
            self.drafter.draft.warnings.append(f'"{shorten(words)}" is read as a remark and has no effect.')
            return
        why = "A quotation mark or brace is never closed." if re.search(r'["{]', words) else _NOT_UNDERSTOOD
        start = start if self._heading is None else self._heading
        # The verb may be in an earlier part of the sentence, which was understood.
        opening = pattern(r"[.!?\f] ?|<text> (?=(?-i:[A-Z]))").split(
            script.skeleton[max(0, start - 200) : start + 1]
        )[-1]
        hint = hint_for(opening + script.skeleton[start + 1 : cursor.at], self.drafter.number_in_hand())
        self._report(start, why + misspelt_verb(words), hint)
        self._heading = None
