"""Goes through a skeleton: every word is obeyed, passed over by a condition, a task, a remark or unclear."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from nomicbot.english.text import shorten
from nomicbot.reading.changes.carrying_out import DraftEditor, is_heading
from nomicbot.reading.changes.hints import hint_for, likely_readings
from nomicbot.reading.changes.instructions.conditions import Condition, Statuses, read_condition
from nomicbot.reading.changes.instructions.cursor import Form, SkeletonCursor, term
from nomicbot.reading.changes.instructions.everyday_forms import read_figure_change
from nomicbot.reading.changes.instructions.grammar import MANNER, read_order, read_scope, read_sequel
from nomicbot.reading.changes.instructions.quantities import read_new_figure
from nomicbot.reading.changes.new_text import overrun
from nomicbot.reading.changes.orders import ADDING, ChangeOrder, RulePart
from nomicbot.reading.changes.plain_prose import (
    is_effect,
    is_remark,
    misspelt_verb,
    sign_of_change,
    speaks_of_rules,
)
from nomicbot.reading.changes.skeleton import RULE_AND_ORDER
from nomicbot.reading.changes.steps import Doubt, Enact, LooseClause
from nomicbot.reading.changes.vocabulary import UnclearChange, regex
from nomicbot.reading.moves import Unclear

_MOST_SENTENCES = 2000
_MOST_UNCLEAR = 20

NOT_UNDERSTOOD = "This may be an instruction, but it was not understood."
_NO_CHANGE = "It does not say how to change the rule."
# Words that join instructions and mean nothing more.
_JOINER = Form(
    rf"""( .|,|;|:|!|}}|<_:joint>|by|hereby|please|that|as such|therefore|in addition|proposal ends|I hereby
        | (be it [therefore|hereby] (resolved|enacted)|[it is] (proposed|resolved|moved)|motion) [,|:] that
        | I (propose|move|suggest) [to|that we|that|we|the following [change|changes]]
        | let's|let us|(I'd|I [would]) (like|want) to|[I think] we should|[\(] {MANNER} [\)]
        | (do|doing|make|making|perform|performing|apply|applying|in) [(all|each) of] the following
            [replacements|changes|amendments|edits|ways] <_:leading>
        | amend [(each|all) of] the following rules [as (indicated|specified|shown|described|follows)]
            : <_:entries>
        | this (change|proposal) (consists of|has) <_:word> (steps|parts) )""",
    joint=term(
        r"<bullet>(?= )|<then>\b|to(?= <verb> (?!<rule>))|we(?= <verb> <rule>)"
        # "To repeal rule 5, a player must ..." gives a purpose, and no order.
        r"|to(?= <verb> <rule>(?:[.!]|\s*$| by replacing| to read))"
        r"|(?<![^\f])(?:hi|hello|hey|dear)(?: (?:all|everyone|folks|friends|players))?[,!.]"
    ),
    leading=term(r"(?=[,:(]|in order|(?:to|in) <rule>)"),
    entries=term(f"(?={RULE_AND_ORDER})"),
)
_BOUNDARY = r"$|[.,;:!}]|<clause>|<text>|(?:<then>|by|because|please)\b|<bullet> |(?:to )?<verb>|(?-i:[A-Z])"
_OTHERWISE = Form("(otherwise|else|if not ,|if it (was|is|has|did|does) not ,)")
_NO_EFFECT = Form(
    """(([the (rest|remainder) of] this proposal|the (entire|whole) proposal|it)
        (has no [further] effect|does nothing [further|else])|do nothing [further|else])"""
)

Option = tuple[str, Callable[[], object]]  # A way out of a doubt, and how to take it.


class StoppedAtDoubt(Exception):
    """The reading stops at a doubt that the officer has yet to settle."""


class ScriptWalk:
    """One pass through a proposal's instructions, carrying out each in turn."""

    def __init__(
        self,
        cursor: SkeletonCursor,
        editor: DraftEditor,
        effects: bool,
        statuses: Statuses | None,
        choices: str | None,
    ) -> None:
        self.cursor, self.editor, self.draft = cursor, editor, editor.draft
        self.effects, self.statuses = effects, statuses
        self._choices = None if choices is None else list(choices)
        self.understood = choices is not None
        self.unclear: list[Unclear] = []
        self.settled: list[str] = []
        self._last: ChangeOrder | None = None
        self._heading: int | None = None  # Where a heading began that no order has yet followed.
        self._ruleset = False  # It named the ruleset as a whole.
        self._part: list[RulePart] = []  # "In the last paragraph, ...", which lasts for its sentence.
        self._lost = False  # A heading named no known rule, so the orders under it are not tried.
        self._handed_over = False  # An officer has made them a task.
        self._held: bool | None = None  # The last condition, for an "otherwise".
        self._branch: int | None = None  # Where the condition on this sentence began.
        self._skipping = False  # It does not hold.
        self._begun = self._last_end = 0  # Where it ended, and where the last instruction did.
        self._task_end = -1
        self._gap = ""  # What joins this instruction to the one before.

    def run(self) -> None:
        cursor, skeleton = self.cursor, self.cursor.script.skeleton
        for _ in range(_MOST_SENTENCES):
            start = cursor.at
            while cursor.at < len(skeleton) and (joiner := cursor.read(_JOINER)):
                if joiner["matched"] == "." and self._heading is None:
                    self._part, self._last = [], None
            if cursor.at >= len(skeleton) or (self.understood and len(self.unclear) == _MOST_UNCLEAR):
                break
            self._gap, self._last_end = skeleton[start : cursor.at + 2], start
            self._sentence()
        else:
            self._doubt(
                cursor.at, UnclearChange(f"A proposal can hold at most {_MOST_SENTENCES} instructions.")
            )
        if self._heading is not None and not self.unclear:
            self._doubt(self._heading, UnclearChange(_NO_CHANGE, hint_for(skeleton[self._heading :])))

    def _doubt(self, start: int, doubt: UnclearChange, *options: Option, last: bool = True) -> None:
        """Reports words as unclear, or settles them as the officer chose. `last` offers to pass them by."""
        start, self._heading = start if self._heading is None else self._heading, None
        script, end = self.cursor.script, max(self.cursor.at, start + 1)
        words = script.spelt_out(start, end)
        if self._choices is not None and last:
            task = partial(self.draft.tasks.append, script.in_full(start, end))
            options += (("It is left to the officers, as a task.", task), ("It has no effect.", lambda: None))
        lettered = dict(zip(ascii_uppercase, options, strict=False))
        if self._choices and self._choices[0] in lettered:
            label, take = lettered[self._choices.pop(0)]
            self.settled.append(f'An officer has settled "{shorten(words)}": {label}')
            self.draft.warnings.append(self.settled[-1])
            take()
        elif len(self.unclear) < _MOST_UNCLEAR:
            self.unclear.append(Unclear(words, str(doubt), doubt.hint, refer=True))
            if self._choices is not None:
                labels = tuple(label for label, _ in lettered.values())
                raise StoppedAtDoubt(Doubt(tuple(self.draft.steps), labels))

    def _opens_sentence(self) -> bool:
        """Whether the instruction that comes next is no part of the one before."""
        after_stop = self.cursor.script.skeleton[self._last_end - 1 : self._last_end] in ".!?\f"
        return after_stop or bool(regex(r"[.!?]| ?(?-i:[A-Z])").match(self._gap))

    def _sentence(self) -> None:
        cursor = self.cursor
        start = cursor.at
        if found := cursor.take("<clause>"):
            self.draft.steps += [] if self._skipping else [LooseClause(self.editor.clause(found[0]))]
            return
        if (found := cursor.sees("<text>")) and found[0] in cursor.spent:
            cursor.at = found.end()
            return
        try:
            if self._conditional(start) or self._scope(start):
                return
            afresh = self._heading is None and self.editor.number_in_hand() is None and not self._tuning()
            if afresh and self._figure(read_figure_change):
                return
            order = self._last = read_order(cursor) or read_sequel(cursor, self._last)
            runs_on = order and not is_heading(order) and cursor.sees("(?-i:[a-z]|, if it )")
            it = order.rules if order and order.verb == "repeal" and not order.object else None
            proviso = read_condition(cursor, self.statuses, it) if runs_on else None
            if order and (cursor.ends_line() or cursor.sees(_BOUNDARY) or self._tuning()):
                if proviso and (
                    self._branch is not None or not cursor.sees(r"\.|$") or not self._opens_sentence()
                ):
                    raise UnclearChange("It is not clear how far the condition reaches. Put it first.")
                if proviso:
                    self._settle(start, proviso)
                self._obey(order, start)
                return
            cursor.at = start
            among = [] if self._heading is None else self.editor.rules_in_hand()
            if not self._part and self._figure(partial(read_new_figure, among=among)):
                return
        except UnclearChange as doubt:
            self._doubt(start, doubt, *self._readings(doubt.readings))
            return
        cursor.at = start
        self._stray()

    # Conditions

    def _conditional(self, start: int) -> bool:
        """Deals with "if", "otherwise" and "no effect", and sees where the last condition stops applying."""
        cursor = self.cursor
        if self._branch is not None and self._heading is None and self._last_end > self._begun:
            self._leave_branch(start)
        if self._branch is None and self._held is not None and cursor.read(_OTHERWISE):
            self._branch, self._skipping, self._held = start, self._held, None
        elif self._heading is None and (condition := self._condition()):
            if self._branch is not None and self._held is not None:
                raise UnclearChange("One condition within another is too hard to follow.")
            self._settle(start, condition)
        elif (self._branch is not None or not start) and (found := cursor.read(_NO_EFFECT)):
            if not cursor.sees(r"\.|$") or (found["matched"].startswith("it") and self._branch is None):
                cursor.at = start
                return False
            self._no_effect(found["matched"].lower())
            return True
        else:
            return False
        cursor.take(r"[,:]? ?(?:then\b)?[,:]?")
        self._begun = cursor.at
        return True

    def _condition(self) -> Condition | None:
        """A condition that leads a sentence. One that is not understood counts if an order follows it."""
        cursor, start = self.cursor, self.cursor.at
        condition = read_condition(cursor, self.statuses)
        if condition and cursor.sees(r"[,:](?! (?:and|or|but)\b)|then\b|<verb>|enact"):
            return condition
        cursor.at = start
        if self._choices is not None and cursor.sees(r"(?:if|unless)\b"):
            for comma in regex(r"[,:] (?:then )?| then ").finditer(
                cursor.script.skeleton, start, cursor.sentence_end()
            ):
                cursor.at = comma.end()
                if cursor.read(_NO_EFFECT) or read_order(cursor):
                    cursor.at = comma.start()
                    return Condition(None)
        cursor.at = start
        return None

    def _settle(self, start: int, condition: Condition) -> None:
        nested = self._branch is not None and self._skipping  # "Otherwise, if ..."

        def take(holds: bool) -> None:
            self._held, self._skipping, self._branch = holds or nested, nested or not holds, start
            if rule := self.cursor.last_named:
                self.editor.take_up(rule)

        self.draft.warnings += [condition.note] if condition.note else []
        take(condition.holds is True)
        if condition.holds is None and not nested:
            doubt = UnclearChange("The bot cannot tell whether this is so.")
            options = (
                ("The step is taken.", partial(take, True)),
                ("The step is not taken.", partial(take, False)),
            )
            self._doubt(start, doubt, *options, last=False)
        self.cursor.last_named = None

    def _leave_branch(self, start: int) -> None:
        """A condition governs its sentence. Where that is in doubt, it matters only if it does not hold."""
        cursor, gap = self.cursor, self._gap[:-2]
        turns = cursor.match(_OTHERWISE) or cursor.sees(r"if\b")
        goes_on = regex(r"\b(?:then|also|and|next|by)\b|,").search(gap)
        opens = self._opens_sentence() or cursor.match(_OTHERWISE)
        if not opens and (goes_on or not self._skipping or cursor.sees(r"\w+ing\b|<text>|<clause>")):
            return
        words = cursor.script.skeleton[self._branch : start]
        skipped, self._branch, self._skipping = self._skipping, None, False
        if not skipped:
            return
        self.editor.let_go()
        self._held = self._held if turns else None
        opens_list = regex(r"^(?:(?!<verb>|enact|create).)*:|: <bullet> ").search(words)
        if not turns and (opens_list or goes_on or not opens):
            cursor.at = cursor.sentence_end()
            raise UnclearChange("It is not clear how far the condition reaches. Repeat it in each sentence.")

    def _no_effect(self, words: str) -> None:
        self.understood = True
        if self._skipping or (words == "do nothing" and self._branch is not None):
            return
        if not regex("rest|remainder|further|else").search(words):
            self.draft.steps, self.draft.tasks = [], []
        self.draft.warnings.append(f"As things stand, {words}.")
        self.cursor.at = len(self.cursor.script.skeleton)

    # Orders

    def _tuning(self) -> bool:
        """A ready-made rule is enacted "with 5 instead of 3"."""
        return bool(self._last and self._last.verb == "ready-made" and self.cursor.sees(r"(?:but )?with\b"))

    def _figure(self, read: Callable[[SkeletonCursor], ChangeOrder | None]) -> bool:
        """A figure is changed in plain words."""
        was, self.understood = self.understood, True
        if (order := read(self.cursor)) and not self._skipping:
            self.editor.carry_out(order)
            self.editor.let_go()
        self.understood, self._heading = was or bool(order), None if order else self._heading
        return bool(order)

    def _scope(self, start: int) -> bool:
        """ "In the last paragraph of rule 5," says where the next orders apply."""
        if not (scope := read_scope(self.cursor)):
            return False
        self._head(ChangeOrder("amend", scope.rules), start)
        self._part = scope.within
        return True

    def _head(self, order: ChangeOrder, start: int) -> None:
        if self._heading is not None and order.rules and order.rules.names:
            raise UnclearChange(_NO_CHANGE)
        self._heading, self._part = start if self._heading is None else self._heading, []
        self._lost = not self._carry_out(order, start)
        self._ruleset = bool(order.rules and order.rules.as_one)

    def _obey(self, order: ChangeOrder, start: int) -> None:
        if is_heading(order):
            self._head(order, start)
            return
        self.understood = True
        to_ruleset = order.rules.as_one if order.rules else self._ruleset
        if to_ruleset and order.verb in ADDING and not order.anchors:
            if order.within or self._part or order.unit:
                raise UnclearChange("It does not say which rule to add to.", hint_for("add"))
            order = ChangeOrder("enact", new=order.object)
        if self._ruleset and order.verb == "enact":
            self._heading = None
        self._ruleset &= not (order.rules and order.rules.names)
        apart = order.verb in ("enact", "gain", "ready-made")
        if self._heading is not None and (
            apart or (order.rules and not self._skipping and not self.editor.has_in_hand(order.rules))
        ):
            raise UnclearChange(_NO_CHANGE)
        if order.gain and self.effects:
            order.gain = replace(order.gain, words=self.cursor.script.in_full(start, self.cursor.at))
        trailing = ""
        if (order.new or order.object) and order.verb not in ("delete", "retitle"):
            while found := self.cursor.take(
                r"[.,]? ?(?:with (?:the|this)(?: following)? ?(?:clause:? )?)?(<clause>)"
            ):
                trailing += found[1]
        if named := bool(order.rules and order.rules.names):
            self._part = []
        elif regex(r"\b(?:to|of|in|from) th(?:e|at) rule\b").search(
            self.cursor.script.skeleton, start, self.cursor.at
        ):
            self.editor.turn_to(order.rules, [])  # The whole of it, after a part.
        if named or not self._lost or apart:
            self._bound_text(replace(order, within=order.within + self._part), start, trailing)
        elif self._handed_over:
            self.draft.tasks[-1] += " " + self.cursor.script.in_full(self._last_end, self.cursor.at)
        self._heading = None

    def _bound_text(self, order: ChangeOrder, start: int, trailing: str) -> None:
        """Carries out an order, once it is sure where its new text ends."""
        role = "object" if order.verb in ADDING else "new"
        piece = getattr(order, role)
        adds_text = piece and piece.quoted and not self._skipping
        end = overrun(piece.quoted, piece.paragraphs, self.effects) if adds_text else None
        if end is None:
            self._carry_out(order, start, trailing)
            return
        text, rest = piece.quoted.text[:end].rstrip(), piece.quoted.text[end:]

        def cut() -> None:
            shorter = replace(piece, quoted=replace(piece.quoted, text=text))
            self._carry_out(replace(order, **{role: shorter}), start, trailing)
            self.draft.tasks.append(rest)

        self._doubt(
            start,
            UnclearChange(f'"{shorten(rest)}" may be no part of the new text. Put the text in braces.'),
            (f'The text ends before "{shorten(rest)}", and the rest is left to the officers.', cut),
            ("All of it is the rule's text.", partial(self._carry_out, order, start, trailing)),
        )

    def _carry_out(self, order: ChangeOrder, start: int, trailing: str = "") -> bool:
        if self._skipping:
            return True
        before = self.editor.mark() if self._choices is not None else None
        try:
            self.editor.carry_out(order, trailing)
        except UnclearChange as doubt:
            if before:
                self.editor.go_back(before)
            likely = likely_readings(order, self.editor) if before else []
            options, tasks = self._readings(likely, trailing), len(self.draft.tasks)
            if is_heading(order):
                self.editor.let_go()
            self._doubt(start, doubt, *options)
            self._handed_over = len(self.draft.tasks) > tasks
            return self.editor.number_in_hand() is not None
        return True

    def _readings(self, orders: list[ChangeOrder], trailing: str = "") -> list[Option]:
        """Those of some orders that can be carried out, each with what it would do."""
        options: dict[str, Callable[[], object]] = {}
        for order in orders[:20] if self._choices is not None else ():
            if told := self.editor.rehearse(order, trailing):
                options.setdefault(told, partial(self.editor.carry_out, order, trailing))
        return list(options.items())[:6]

    # Other words

    def _stray(self) -> None:
        """Deals with words that are no instruction known to the grammar."""
        cursor, script, start = self.cursor, self.cursor.script, self.cursor.at
        alone = self._heading is None
        if alone and (found := cursor.sees(r"(<text>)(?=[.\s]|$)")):
            quoted = script.quoted(found[1])
            goes_on = self.effects and cursor.follows("<text>")  # It may be more of the text before it.
            if quoted.form == "braces" and sign_of_change(quoted.text) is None and not goes_on:
                cursor.at = found.end()
                self.draft.warnings.append(f'"{shorten(quoted.text)}" is in braces, so it is a comment.')
                return
        # A paragraph may open with a name in small letters.
        opens = self._opens_sentence() or bool(regex(r"\f\w").match(self._gap))
        cursor.at = cursor.sentence_end()
        words, full = script.skeleton[start : cursor.at].strip(), script.in_full(start, cursor.at)
        if initial := regex(r"(?-i:[A-Z])\. ?$").search(script.skeleton, self._last_end, start + 1):
            full = f"{initial[0].strip()} {full}"  # It was taken for a bullet.
        if alone and self.effects and self._task(start, words, full, opens):
            return
        if alone and is_remark(words[:2000], leading=not self.understood and not self.unclear):
            self.draft.warnings.append(f'"{shorten(words)}" is read as a remark and has no effect.')
            return
        why = "A quotation mark or brace is never closed." if re.search(r'["{]', words) else NOT_UNDERSTOOD
        # The verb may be in an earlier part of the sentence, which was understood.
        start = start if self._heading is None else self._heading
        opening = regex(r"[.!?\f] ?|<text> (?=(?-i:[A-Z]))").split(
            script.skeleton[max(0, start - 200) : start + 1]
        )[-1]
        hint = hint_for(opening + script.skeleton[start + 1 : cursor.at], self.editor.number_in_hand())
        as_rule = ("It is a new rule.", partial(self.draft.enact, Enact(full)))
        plain = alone and not self.effects and not sign_of_change(full)
        self._doubt(start, UnclearChange(why + misspelt_verb(words), hint), *[as_rule] * plain)

    def _task(self, start: int, words: str, full: str, opens: bool) -> bool:
        """Sets an effect aside for the officers, if it can have no bearing on the rule changes."""
        cursor, tasks = self.cursor, self.draft.tasks
        between = cursor.script.skeleton[self._task_end : start] if self._task_end >= 0 else "."
        listed = bool(tasks) and regex(r"\W* ?<bullet>").fullmatch(between) and ":" in tasks[-1]
        conditional = regex(r"\b(?:if|unless)\b").search(words)
        joined = (
            opens or self._branch is not None or (regex("and|then").search(self._gap) and not conditional)
        )
        if speaks_of_rules(full) or not (listed or (joined and is_effect(words))):
            return False
        # What follows a condition in its paragraph may come under it.
        if conditional and cursor.sees(r"(?<!\f)(?:(?:<then>,? )+|(?=\w))(?:<verb>|enact)"):
            return False
        if not self._skipping and tasks and (listed or not between.strip(" \n")):
            tasks[-1] += between.replace("\f", "\n") + " " * (not between) + full
        elif not self._skipping:
            tasks.append(full)
        self._task_end, self._held = cursor.at, None if conditional else self._held
        self.editor.let_go()
        return True
