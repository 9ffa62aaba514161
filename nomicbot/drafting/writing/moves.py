"""Writes the block of a move that a rule makes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nomicbot.drafting.gathering.amendments import AMENDING
from nomicbot.drafting.gathering.pricing import ONE_AT_A_TIME
from nomicbot.drafting.gathering.recalling import speaks_of, verb_of
from nomicbot.drafting.grammar.moves.actions import goods_in
from nomicbot.drafting.grammar.moves.auctions import BID_UNIT
from nomicbot.drafting.meaning import (
    AMOUNT,
    NEVER,
    ONE,
    POINTS,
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
    balance,
    mentions,
    stem,
    stems_in,
    term,
    walk,
)
from nomicbot.drafting.writing.adjustments import sales_of
from nomicbot.drafting.writing.patterns import in_bulk, own_steps, shortened, with_fee, without_needless_goods
from nomicbot.drafting.writing.roles import Roles
from nomicbot.drafting.writing.statements import Lines, is_mark
from nomicbot.drafting.writing.terms import Scope, tight
from nomicbot.english.nouns import MEASURES

_ANY_GOODS = (*MEASURES, "item", "thing", "purchase", "sale")  # "Two cups a day" counts what is traded.


class MoveWriter(Roles):
    """Gives the heading and statements of a move."""

    def move(self, steps: Steps, outer: Scope) -> tuple[str, Lines]:
        patterns = [each.occasion.words for each in self.book.articles if each.occasion.kind == "move"]
        pattern, steps = in_bulk(shortened(self.occasion.words, patterns), steps, patterns)
        marks = [step.term for step in steps if isinstance(step, Do) and is_mark(step)]
        scope = {**outer, **_names_in(pattern, steps, marks)}
        steps = without_needless_goods(
            tuple(step for step in steps if not (is_mark(step) or self._is_served(step, steps))),
            self._used_elsewhere(),
        )
        if self.complete:
            self._check_move(steps, marks)
        steps = self._from_stock(steps) if pattern.lstrip("(").startswith(("buy", "purchase")) else steps
        if (
            pattern.lstrip("(").startswith(("buy", "purchase", "sell"))
            and "amount" in scope
            and _has_a_side_effect(steps)
        ):
            steps = (ONE_AT_A_TIME, *(step for step in steps if step != ONE_AT_A_TIME))
        steps = tuple(sorted(steps + self._within_caps(steps), key=_turn))
        self.bought = _bought(steps)
        lines = _slot_checks(pattern, marks) + self.statements(steps, scope)
        if mentions(steps, "@uses"):
            if "amount" in scope and ONE_AT_A_TIME not in steps:
                raise Inexact
            lines.append('count 1 "uses" for the player.')
        if Formula("@paying") in marks:
            pattern = with_fee(pattern, steps)
        for name in sorted({unit.word for unit in self.units if unit.sole and " " in unit.word}):
            pattern = pattern.replace(name, f"({name}|{name.split()[-1]})")
        pattern = re.sub(r"\ba(?=(?:\|\w+)*\]? (?i:[aeio]))", "an", pattern)
        return f'move "{pattern[1:] if pattern[0] == "=" else f"I {pattern}"}"', lines

    def _used_elsewhere(self) -> set[str]:
        others = [each.steps for each in self.book.articles if each.occasion is not self.occasion]
        return {stem(part.unit) for part in walk(others) if isinstance(part, Shift)}

    def _is_served(self, step: Step, move: Steps) -> bool:
        """In "spend 2 coins to drink an Ale" the coins buy the Ale, unless players hold Ales."""
        eaten = isinstance(step, Shift) and step.implied and step.how == "pay"
        if not (eaten and isinstance(step, Shift) and verb_of(self.occasion.words) in ("eat", "drink")):
            return False
        held = self._used_elsewhere() | stems_in([*self.book.holdings, *map(Unit, self.known.currencies)])
        return stem(step.unit) not in held and any(
            isinstance(s, Shift) and s.how == "pay" and not s.implied for s in move
        )

    def _from_stock(self, steps: Steps) -> Steps:
        """What a store was given to start with is all that there is to buy."""
        starts = [step for each in self.book.articles if each.occasion.kind == "once" for step in each.steps]
        stocked = {
            stem(part.unit): start.who
            for start in starts
            if isinstance(start, Subject) and start.who.term.form == "@store"
            for part in start.steps
            if isinstance(part, Shift)
        }
        return tuple(
            replace(step, other=stocked[stem(step.unit)])
            if isinstance(step, Shift) and step.implied and stem(step.unit) in stocked
            else step
            for step in steps
        )

    def _caps(self) -> Iterator[tuple[str, Formula]]:
        """A cap that varies is kept by an article of its own, and not by the ledger."""
        for article in self.book.articles:
            match article.occasion.test, article.steps:
                case Formula("{0} is more than {1}", (_, cap)), (Shift("set", amount, unit),) if (
                    amount == cap
                ):
                    yield stem(unit), cap

    def _within_caps(self, steps: Steps) -> Steps:
        """Nobody should pay for, or hand over, what a cap would then cut off."""
        given = [(each, TARGET) for each in goods_in(steps) if each.how == "pay" and each.other == TARGET]
        caps = dict(self._caps())
        return tuple(
            Require(
                term("{0} plus {1} is at most {2}", balance(each.unit, who.term), each.amount, cap),
                "Nobody may have more than the rule allows.",
            )
            for each, who in (*((each, THEY) for each in _bought(steps)), *given)
            if (cap := caps.get(stem(each.unit))) and not each.limit
        )

    def _write_do(self, step: Do, scope: dict[str, Any]) -> Lines:
        match step.term:
            case Formula("@stock", (most, _)):
                sales = sales_of(self._steps())
                sold = f"the tally of {sales} since the start of the game"
                return [
                    f"count {scope.get('amount', 1)} {sales}.",
                    f'require {sold} is at most {most.form} else "There are not so many left.".',
                ]
            case Formula("@budget", (most, unit, since, *how)):
                return self._budget(scope, most, unit, since, " {target}" * ("each" in how))
            case Formula(form) if form in AMENDING:  # It found no move to amend.
                raise Inexact
        return super()._write_do(step, scope)

    def _steps(self) -> Steps:
        return next((each.steps for each in self.book.articles if each.occasion is self.occasion), ())

    def _budget(self, scope: Scope, most: Formula, unit: Unit | None, since: Formula, whom: str) -> Lines:
        """A limit on how much of something a player may move in a period."""
        shifts = sorted((s for s in self._steps() if isinstance(s, Shift)), key=lambda s: not s.implied)
        named = stem(unit) if unit and (stem(unit) in self.kept or stem(unit) not in _ANY_GOODS) else None
        moved = next((s for s in shifts if (stem(s.unit).endswith(named) if named else s.implied)), None)
        if (
            not moved
            or (unit and not named and speaks_of(stem(unit), self.occasion.words))
            or (whom and "target" not in scope)
        ):
            raise Inexact
        amount, name = tight(self.write(moved.amount, scope)), f'"{self.currency(moved.unit)} moved{whom}"'
        total = f"the tally of {name} for the player since {tight(self.write(since, scope))}"
        return [
            f"count {amount} {name} for the player.",
            f'require {total} is at most {most.form} else "That is over the limit of {most.form}.".',
        ]

    def _write_shift(self, step: Shift, scope: dict[str, Any]) -> Lines:
        if step.unit != BID_UNIT:
            return super()._write_shift(step, scope)
        bids = [p.parts[0] for p in self.parts if isinstance(p, Formula) and p.form == "@money"]
        if len(bids) != 1 or self.occasion.kind != "calendar":
            raise Inexact
        return super()._write_shift(replace(step, unit=bids[0]), scope)

    def _afterwards(self, scope: Scope, test: Formula) -> str:
        """Only a refusal can wait until the move is made, since it undoes the move."""
        if self.occasion.kind != "move" or any(
            _turn(step) < 3 and mentions(step, "@afterwards") for step in self._steps()
        ):
            raise Inexact
        return self.write(test, scope)

    def _raised(self, scope: Scope, unit: Unit) -> str:
        """ "The new Rank", in the price of a move that raises it by one."""
        if stem(unit) not in scope.get("rising", ()):
            raise Inexact
        return self.write(term("({0} plus 1)", balance(unit)), scope)

    def _is_a_gesture(self, step: Step) -> bool:
        """ "Give a Hug" may be no transfer, if nobody is ever said to have Hugs."""
        if not (isinstance(step, Shift) and step.implied and step.other == TARGET and step.how == "pay"):
            return False
        surely = stem(step.unit) == stem(POINTS) or (step.unit.named and step.amount == AMOUNT)
        return not (surely or self.is_counted(replace(step.unit, named=False)))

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
            isinstance(part, Do) and (part.term.form[0] != "@" or part.term.form == "@needing")
            for part in walk(steps)
        ):
            raise Inexact
        if "<target:" in self.occasion.words and not any(map(_reaches_another, walk(steps))):
            raise Inexact  # Some "they" must have been the target.
        if any(map(self._is_a_gesture, steps)) and any(isinstance(step, Subject) for step in steps):
            raise Inexact
        market = re.search(r"\[\((?:from|to)\|at\|in\) the (.*(?:er|or|man))\]", self.occasion.words)
        if market and any(market[1] in each.lower() for each in (*self.known.offices, *self.known.prose)):
            raise Inexact  # "The Speaker" is somebody, who would have to be paid.
        touched = stems_in(steps)
        kept = self.kept | {stem(Unit(name)) for name in ("points", *self.known.currencies)}
        if any(mark.form == "@no_unit" and stem(Unit(mark.parts[0])) in kept for mark in marks):
            raise Inexact  # "Per Egg" is not "per trip".
        if any(mark.form == "@mentions" and stem(mark.parts[0]) in kept - touched for mark in marks):
            raise Inexact


def _bought(steps: Steps) -> list[Shift]:
    """What a mover pays for: the goods that the move names, or the one thing that it brings."""
    shifts = [step for step in own_steps(steps) if isinstance(step, Shift)]
    gains = [each for each in shifts if each.how == "gain" and not each.limit]
    said = [each for each in gains if not each.implied]
    pays = any(each.how == "pay" for each in shifts)
    return [each for each in gains if pays and (each.implied or said == [replace(each, amount=ONE)])]


def _has_a_side_effect(steps: Steps) -> bool:
    """Whether a trade brings something that does not grow with its size."""
    effects = (part for part in walk(steps) if isinstance(part, Shift) and part.how != "pay")
    return any(not (mentions(each, "@amount") or mentions(each, "@handled")) for each in effects)


def _reaches_another(part: object) -> bool:
    """Whether a step changes, or turns on, more than the mover's own holdings."""
    others = ("@target", "@that", "@them", "@object", "@role")
    return isinstance(part, Shift | Subject | Do) and any(mentions(part, name) for name in others)


def _names_in(pattern: str, steps: Steps, marks: list[Formula]) -> dict[str, Any]:
    """What the words of a rule can stand for in this move."""
    shifts = [part for part in walk(steps) if isinstance(part, Shift)]
    names: dict[str, Any] = {"rising": {stem(s.unit) for s in shifts if s.how == "gain" and s.amount == ONE}}
    if moved := [each for each in shifts if each.other and len(each.unit.word) > 1]:
        names["last unit"] = moved[0].unit  # It is in this that one player is richer than another.
    robs = any(each.how == "gain" and each.other == TARGET for each in shifts)
    if not (robs and any(each.how == "pay" for each in shifts)):
        names["payer"] = "target" if robs else "the player"
    if "<amount:" in pattern:
        aliases = (f"alias {mark.parts[0].word}" for mark in marks if mark.form == "@alias")
        names |= dict.fromkeys(("amount", "previous", *aliases), "amount")
    return names | ({"target": "target"} if "<target:" in pattern else {})


def _slot_checks(pattern: str, marks: list[Formula]) -> Lines:
    lines = []
    if "<amount:" in pattern:
        least, words = ("at least 0", "") if Formula("@zero") in marks else ("more than 0", " above zero")
        lines.append(f'require amount is whole and amount is {least} else "Name a whole number{words}.".')
        lines += ['require amount is 1 else "One at a time.".'] * (Formula("@singly") in marks)
    if "<target:" in pattern:
        lines.append('require target is in players and target is not the player else "Name another player.".')
    return lines


def _unwrapped(steps: Steps) -> Iterator[Step]:
    """The steps that are taken whatever happens."""
    for step in steps:
        yield from _unwrapped(step.steps) if isinstance(step, Subject) and not step.who.test else (step,)


def _turn(step: Step) -> int:
    """A move is tested before it is counted, and counted before it changes anything."""
    deeds = [part for part in walk(step) if isinstance(part, Shift | Do | Ration)]
    if not deeds and mentions(step, "@afterwards"):
        return 3
    if not deeds and not mentions(step, "@previous"):
        return 0
    return 1 if isinstance(step, Ration) and not step.quiet else 2
