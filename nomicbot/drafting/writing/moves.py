"""Writes the block of a move that a rule makes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nomicbot.drafting.gathering.sequels import ONE_AT_A_TIME
from nomicbot.drafting.meaning import (
    NEVER,
    TARGET,
    THEY,
    Do,
    Formula,
    Inexact,
    Ration,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Unit,
    Who,
    balance,
    mentions,
    stem,
    term,
    walk,
)
from nomicbot.drafting.writing.patterns import in_bulk, shortened, with_fee, without_needless_goods
from nomicbot.drafting.writing.statements import Lines, StepWriter, is_mark
from nomicbot.drafting.writing.terms import Scope


class MoveWriter(StepWriter):
    """Gives the heading and statements of a move."""

    def move(self, steps: Steps, outer: Scope) -> tuple[str, Lines]:
        pattern, steps = in_bulk(self.occasion.words, steps)
        pattern = shortened(pattern, [each.occasion.words for each in self.book.articles])
        scope: dict[str, Any] = dict(outer)
        if taken := [
            part.unit
            for part in walk(steps)
            if isinstance(part, Shift) and part.other and len(part.unit.word) > 1
        ]:
            scope["last unit"] = taken[0]  # It is in this that one player is richer than another.
        if paid := next((s for s in steps if isinstance(s, Shift) and s.how == "pay" and s.implied), None):
            scope["paid"] = paid.amount
        marks = [step.term for step in steps if isinstance(step, Do) and is_mark(step)]
        lines = []
        if "<amount:" in pattern:
            scope |= {"amount": "amount", "previous": "amount"}
            scope |= {f"alias {mark.parts[0].word}": "amount" for mark in marks if mark.form == "@alias"}
            least, words = (
                ("at least 0", "Name a whole number.")
                if Formula("@zero") in marks
                else ("more than 0", "Name a whole number above zero.")
            )
            lines.append(f'require amount is whole and amount is {least} else "{words}".')
        if Formula("@singly") in marks and "amount" in scope:
            lines.append('require amount is 1 else "One at a time.".')
        if "<target:" in pattern:
            scope["target"] = "target"
            lines.append(
                'require target is in players and target is not the player else "Name another player.".'
            )
        steps = without_needless_goods(tuple(step for step in steps if not is_mark(step)))
        if self.complete:
            self._check_move(steps, marks)
        # What a store was given to start with is all that there is to buy.
        stocked = {
            stem(s.unit): who.term
            for p in self.book.articles
            if p.occasion.kind == "once"
            for each in p.steps
            if isinstance(each, Subject) and (who := each.who).term.form == "@store"
            for s in each.steps
            if isinstance(s, Shift)
        }
        if pattern.lstrip("(").startswith(("buy", "purchase")):
            steps = tuple(
                replace(s, other=Who(stocked[stem(s.unit)]))
                if isinstance(s, Shift) and s.implied and stem(s.unit) in stocked
                else s
                for s in steps
            )
        caps = {stem(each.unit): each.amount for _, _, each in self.book.holdings if each.sort == "cap"}
        for step in steps:
            # Nobody should pay for, or hand over, what a cap would then cut off.
            if (
                isinstance(step, Shift)
                and step.implied
                and (cap := caps.get(stem(step.unit)))
                and (step.how == "gain" or step.other == TARGET)
            ):
                has = balance(step.unit, THEY.term if step.how == "gain" else TARGET.term)
                if step.how != "gain" or any(isinstance(each, Shift) and each.how == "pay" for each in steps):
                    steps += (
                        Require(
                            term("{0} plus {1} is at most {2}", has, step.amount, cap),
                            f"Nobody may have more than {cap.form}.",
                        ),
                    )
        steps = tuple(sorted(steps, key=_turn))
        lines += self.statements(steps, scope)
        if mentions(steps, "@uses"):
            if "amount" in scope and Require(Formula("@amount is 1"), ONE_AT_A_TIME) not in steps:
                raise Inexact
            lines.append('count 1 "uses" for the player.')
        if Formula("@paying") in marks:
            pattern = with_fee(pattern, steps)
        return f'move "{pattern[1:] if pattern[0] == "=" else f"I {pattern}"}"', lines

    def _check_move(self, steps: Steps, marks: list[Formula]) -> None:
        """A move must do something besides cost, and something with each currency that its words name."""
        if any(isinstance(step, Require) and step.test == NEVER for step in _unwrapped(steps)):
            raise Inexact  # No rule makes a move only to forbid it.
        changes = [part for part in walk(steps) if isinstance(part, Shift)]
        paid = [
            step
            for step in steps
            if isinstance(step, Shift) and step.how == "pay" and not step.other and not step.implied
        ]
        if len(changes) == len(paid) and not any(
            isinstance(part, Do) and part.term.form[0] != "@" for part in walk(steps)
        ):
            raise Inexact
        market = re.search(r"\[\(from\|to\|at\|in\) the (.*(?:er|or|man))\]", self.occasion.words)
        if market and any(market[1] in each.lower() for each in (*self.known.offices, *self.known.prose)):
            raise Inexact  # "The Speaker" is somebody, who would have to be paid.
        touched = {stem(part) for part in walk(steps) if isinstance(part, Unit)}
        kept = self.kept | {stem(Unit(name)) for name in ("points", *self.known.currencies)}
        if any(mark.form == "@no_unit" and stem(Unit(mark.parts[0])) in kept for mark in marks):
            raise Inexact  # "Per Egg" is not "per trip".
        if any(mark.form == "@mentions" and stem(mark.parts[0]) in kept - touched for mark in marks):
            raise Inexact


def _unwrapped(steps: Steps) -> Iterator[Step]:
    """The steps that are taken whatever happens."""
    for step in steps:
        yield from _unwrapped(step.steps) if isinstance(step, Subject) and not step.who.test else (step,)


def _turn(step: Step) -> int:
    """A move is tested before it is counted, and counted before it changes anything."""
    deeds = [part for part in walk(step) if isinstance(part, Shift | Do | Ration)]
    if not deeds and not mentions(step, "@previous"):
        return 0
    return 1 if isinstance(step, Ration) and not step.quiet else 2
