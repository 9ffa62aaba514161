"""Writes steps as the statements of a clause."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nomicbot.drafting.meaning import (
    FINISH,
    NEVER,
    PLAYERS,
    THEY,
    WIN,
    YES,
    ZERO,
    Do,
    Formula,
    If,
    Inexact,
    Occasion,
    Ration,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Unit,
    Who,
    balance,
    both,
    constant,
    denial,
    given,
    group,
    mentions,
    stem,
    term,
    walk,
)
from nomicbot.drafting.writing.terms import Scope, Terms, tight

Lines = list[str]
_MARKS = (
    "@strict",
    "@unpriced",
    "@money",
    "@mentions",
    "@alias",
    "@zero",
    "@sale",
    "@paying",
    "@free",
    "@singly",
    "@no_unit",
)


def indented(lines: Lines) -> Lines:
    """Lines one level deeper."""
    return [f"  {line}" for line in lines]


def is_mark(step: Step) -> bool:
    """Whether a step only tells the writer something."""
    return isinstance(step, Do) and step.term.form in _MARKS


class StepWriter(Terms):
    """Each `_write` method writes one kind of step."""

    lets: Lines | None = None  # To stand before the loop that is being written.
    loop: str = ""
    changing: frozenset[str] = frozenset()  # The currencies that the loop changes.
    names = 0
    rations: list[str]
    bought: Sequence[Shift] = ()  # What the move in hand is paid for.
    recalls = False  # Some step says "that many".

    def statements(self, steps: Steps, outer: Scope) -> Lines:
        return self._in_turn(steps, dict(outer))

    def _in_turn(self, steps: Steps, scope: dict[str, Any]) -> Lines:
        lines: Lines = []
        for n, step in enumerate(steps):
            if isinstance(step, Ration) and step.quiet:
                if self.complete and not steps[n + 1 :]:  # It limits nothing.
                    raise Inexact
                self.rations.append(name := step.name or "times")
                again = self.rations.count(name)
                uses = f'"{name}{f" {again}" * (again > 1)}" for {self.write(step.holder, scope)}'
                test = (
                    f"the tally of {uses} since {tight(self.write(step.since, scope))} is less than"
                    f" {self.write(step.most, scope)}"
                )
                return [
                    *lines,
                    f"if {test}:",
                    *indented([f"count 1 {uses}.", *self.statements(steps[n + 1 :], scope)]),
                    "end if.",
                ]
            lines += getattr(self, f"_write_{type(step).__name__.lower()}", self._unclear)(step, scope)
        return lines

    def _unclear(self, step: Step, scope: Scope) -> Lines:
        raise Inexact

    def _write_require(self, step: Require, scope: Scope) -> Lines:
        test = step.test
        while test.form == "@given":
            test = test.parts[2]
        if test == Formula("@afford") and self.occasion.kind == "move":
            return []
        if step.test == NEVER:
            return [f'refuse "{step.reason}".']
        return [f'require {self.write(step.test, scope)} else "{step.reason}".']

    def _write_ration(self, step: Ration, scope: Scope) -> Lines:
        words = re.findall(
            r"[a-z]+",
            re.sub(r"^\[.*?\]|<.*?>|\|[^()]*\)|\[.*?\]", " ", (step.name or self.occasion.words).lower()),
        )
        words = [word for word in dict.fromkeys(words) if word not in ("a", "one", "to", "from", "and")]
        name = " ".join(words)[:36].strip() or {
            "made": "propose",
            "called": "call for judgement",
        }.get(self.occasion.kind, self.occasion.kind)
        name = step.name if "{" in step.name else name
        again = sum(f'"{name}' in line for line in self.rations)
        self.rations.append(f'"{name}') if not step.name or not again else None
        name += f" {again + 1}" if again and not step.name else ""
        most, since = (tight(self.write(each, scope)) for each in (step.most, step.since))
        return [f'ration {self.write(step.holder, scope)} to {most} "{name}" since {since}.']

    def _write_do(self, step: Do, scope: dict[str, Any]) -> Lines:
        match step.term:
            case Formula("@got" | "@spent" | "@bounded" | "@thereafter" | "@payee" | "@remainder", _):
                raise Inexact
            case Formula("@later", (span, steps)):
                return self._delayed(span, steps, scope)
            case Formula("@let", (name, value)):
                return self._let(name, self.write(value, scope), scope)
        if step == FINISH and any(
            WIN in walk(p.steps) for p in self.book.articles if p.occasion is self.occasion
        ):
            return []
        return [] if is_mark(step) else [f"{self.write(step.term, scope)}."]

    def _delayed(self, span: Formula, steps: Steps, scope: dict[str, Any]) -> Lines:
        """Each delay has a timer of its own, so that a second does not start the first afresh."""
        if "amount" in scope or any(isinstance(part, Shift) and part.how == "set" for part in walk(steps)):
            raise Inexact
        holder, name, now = self.named("they", scope), f"{span.form} after", self.occasion
        self.occasion = Occasion("once")
        try:
            body = self.statements(steps, {"they": "holder", "actor": "holder"})
        finally:
            self.occasion = now
        heading = f'when a timer ends where timer begins with "{name}" and holder is in players:'
        if any(part.startswith(heading) for part in self.helpers):
            raise Inexact
        self.helpers["\n".join([heading, *indented(body)])] = None
        return [
            f'count 1 "delays" for {holder}.',
            *self._let("delay", f'the tally of "delays" for {holder} since the start of the game', scope),
            f'start the timer "{name} {{{scope["delay"]}}}" for {holder} lasting {span.form}.',
        ]

    def _let(self, meaning: str, text: str, scope: dict[str, Any]) -> Lines:
        self.names += 1
        scope[meaning] = f"portion{self.names if self.names > 1 else ''}"
        return [f"let {scope[meaning]} be {text}."]

    def _write_if(self, step: If, scope: dict[str, Any]) -> Lines:
        if not step.test or step.instead:
            raise Inexact
        if step.steps == (Do(Formula("@free")),):
            if self.complete and not step.otherwise:
                raise Inexact
            return self._write_if(If(denial(step.test), step.otherwise), scope) if step.otherwise else []
        if step.test == YES or (
            step.test.form == "@given" and step.test.parts[2] == YES and self.write(step.test, scope)
        ):
            return self.statements(step.steps, scope)
        inner = (
            {**scope, "they": self.write(subject, scope)}
            if (subject := subject_of(step.test)) and "they" not in scope
            else scope
        )
        match step.steps, step.otherwise:
            case (Require(test, reason),), () if test == NEVER:
                return self._write_require(Require(denial(step.test), reason), scope)
        lines = [f"if {self.write(step.test, scope)}:", *indented(self.statements(step.steps, inner))]
        return [
            *lines,
            *(["otherwise:", *indented(self.statements(step.otherwise, inner))] if step.otherwise else []),
            "end if.",
        ]

    def _write_subject(self, step: Subject, scope: dict[str, Any]) -> Lines:
        who = step.who
        if who.many and step.steps in ((WIN,), (Subject(THEY, (WIN,)),)):
            winners = self.write(group(who), scope)
            return [f"if {tight(winners)} is not empty: declare the winners {winners}. end if."]
        if who.many and WIN in walk(step.steps):  # The first to be declared would end the game.
            raise Inexact
        if who.many:
            lines = self._loop(who, step.steps, scope)
            scope |= {"earlier": who.test} if who.test and not mentions(who.test, "@balance") else {}
            return lines
        holder = self.write(who.term, scope)
        inner = {
            **scope,
            "they": holder,
            **({"them": scope["they"]} if scope.get("they", holder) != holder else {}),
        }
        absent = (
            Formula("@they is not nothing")
            if re.match("the (defendant|judge|officeholder|latest)", holder)
            else None
        )
        if holder.startswith("a draw"):
            return self._let("drawn", holder, scope) + self.statements(
                step.steps, {**inner, "they": scope.setdefault("they", scope["drawn"]) and scope["drawn"]}
            )
        if holder != "the game" and holder[0] != '"':
            scope.setdefault("they", holder)
        if test := both(absent, who.test):
            return self._write_if(If(test, step.steps), inner)
        lines = self._in_turn(step.steps, inner)
        scope |= {name: inner[name] for name in ("previous", "last unit") if name in inner}
        return lines

    def _loop(self, who: Who, steps: Steps, scope: Scope) -> Lines:
        name, outermost = self.fresh(), self.lets is None
        if (
            not outermost
            and who == PLAYERS
            and not any(isinstance(p, Shift) and p.other for p in walk(steps))
        ):
            raise Inexact  # It would be done to everyone once for each player.
        inner = {**scope, "they": name, "that": name, **({"them": scope["they"]} if "they" in scope else {})}
        source = self.write(group(who), scope) if not outermost else tight(self.write(who.term, scope), 5)
        self.variables.append(name)
        if outermost and who.test:
            source += f" where {self.write(who.test, inner)}"
        if who.test:
            inner["earlier"] = who.test
        if outermost:
            self.lets, self.loop = [], name
            self.changing = frozenset(stem(part.unit) for part in walk(steps) if isinstance(part, Shift))
        try:
            body = self.statements(steps, inner)
            lets = self.lets if outermost else []
        finally:
            self.variables.pop()
            self.lets = None if outermost else self.lets
        return [*(lets or ()), f"for each {name} in {source}:", *indented(body), "end for."]

    def steadied(self, text: str) -> str:
        """What a loop would disturb as it goes is worked out before it."""
        held = re.findall(r'(score) of|balance of .*? in "?([\w -]+?)\b(?:"|(?![\w-]))', text)
        if self.lets is None or not any(
            stem(Unit("points" if score else name)) in self.changing for score, name in held
        ):
            return text
        outside = [name for name in self.variables if name and re.search(rf"\b{name}\b", text)]
        if self.loop in outside and "each" in text:
            raise Inexact
        if outside or "portion" in text or "a roll" in text:
            return text
        name = f"chosen{len(self.lets) + 1 if self.lets else ''}"
        self.lets.append(f"let {name} be {text}.")
        return name

    def _write_shift(self, step: Shift, scope: dict[str, Any]) -> Lines:
        if self.complete and step.implied and step.how == "set" and not self.is_counted(step.unit):
            raise Inexact  # In "their pockets burst", nobody holds pockets.
        free = self.occasion.kind == "move" and "target" not in scope
        if step.earned and (free or (self.occasion.kind in ("calendar", "once") and "earlier" not in scope)):
            raise Inexact
        if step.other and step.how != "gain" and _may_be_tied(step.other) and self.occasion.kind != "move":
            sum_ = f"{_bracketed(self.write(step.amount, scope))} {self.label(step.unit)}"
            payees = tight(self.write(group(step.other), scope))
            return [f"split {sum_} from {self.named('they', scope)} among {payees}."]
        if step.other and step.other.many:
            opposite = replace(
                step, how="lose" if step.how == "gain" else "gain", other=Who(Formula("@them"))
            )
            lines = [] if constant(step.amount) else self._let("each", self.write(step.amount, scope), scope)
            theirs = any(
                isinstance(p, Formula) and p.form == "@balance" and p.parts[0] == THEY.term
                for p in walk(step.amount)
            )
            if mentions(step.amount, "@that") or (
                theirs and (step.how == "gain" or self.named("they", scope)[0] == '"')
            ):
                raise Inexact  # Whose holding is it a share of?
            return lines + self._loop(
                step.other, (replace(opposite, amount=Formula("@each") if lines else step.amount),), scope
            )
        if step.other and step.other.test:
            plain = replace(step, other=replace(step.other, test=None))
            return self._write_if(If(given("they", step.other.term, step.other.test), (plain,)), scope)
        unit = scope.get("last unit") if step.unit.word == "<" else step.unit
        if not unit or len(unit.word) < 2 or stem(unit) in self.book.meanings:
            raise Inexact
        holder, has = self.named("they", scope), balance(unit)
        other = self.write(step.other.term, scope) if step.other else None
        if other == holder:
            raise Inexact
        size = step.amount
        if step.how == "gain" and not other and self._is_anothers(size, unit):
            raise Inexact
        if self.occasion.kind == "left" and step.how == "gain" and not other and has in walk(size):
            raise Inexact  # In "the others get half of their coins", the coins are the leaver's.
        if (
            other
            and step.how == "gain"
            and other[0] != '"'
            and not mentions(size, "@actor")
            and any(
                isinstance(p, Formula)
                and p.form == "@balance"
                and p.parts[0] == THEY.term
                and stem(p.parts[1]) == stem(unit)
                for p in walk(size)
            )
        ):
            size = term("@given", "they", step.other.term, size)  # type: ignore[union-attr]
        if step.limit:
            room = (
                term("{0} minus {1}", *((step.limit, has) if step.how == "gain" else (has, step.limit)))
                if step.limit != ZERO or step.how == "gain"
                else has
            )
            size = term("the largest of [0, {0}]", term("the smallest of [{0}, {1}]", size, room))
        amount, lines = (
            self.steadied(
                self.write(
                    size,
                    {
                        **scope,
                        "favour": "up" if step.how in ("gain", "set") else "down",
                        "purpose": f"{unit.word} for {{{holder}}}" if holder[0] != '"' else unit.word,
                    },
                )
            ),
            [],
        )
        in_move = self.occasion.kind == "move"
        if not re.fullmatch(r"[\w.-]+", amount) and (
            self.recalls or (other and not in_move and (other if step.how == "gain" else holder)[0] == '"')
        ):
            lines, amount = self._let("previous", amount, scope), scope["previous"]
        scope |= {"previous": amount, "last unit": unit}
        if attribute := self.attribute(unit, holder):
            sign = {"gain": "plus", "set": ""}.get(step.how, "minus")
            if other or (step.how == "pay" and in_move):
                raise Inexact
            return [
                *lines,
                f"set the {attribute} of {holder} to"
                f" {f'the {attribute} of {holder} {sign} {tight(amount, 6)}' if sign else amount}.",
            ]
        if in_move and step in self.bought and not other:
            return [*lines, f"deliver {_bracketed(amount)} {self.label(unit)} to {holder}."]
        return lines + self._moved(step.how, amount, unit, holder, other, scope)

    def _is_anothers(self, amount: Formula, unit: Unit) -> bool:
        """Whether an amount is part of what a store or a target has, which must then be taken from them."""
        held = (part.parts for part in walk(amount) if isinstance(part, Formula) and part.form == "@balance")
        owners = {holder for holder, each in held if stem(each) == stem(unit)}
        steps = [each.steps for each in self.book.articles if each.occasion is self.occasion]
        losers = {part.who.term for part in walk(steps) if isinstance(part, Subject)}
        theirs = (
            owners if self.occasion.kind == "move" else {each for each in owners if each.form == "@store"}
        )
        return any(each.form in ("@store", "@target", "@that") for each in theirs - losers)

    def _moved(
        self, how: str, amount: str, unit: Unit, holder: str, other: str | None, scope: Scope
    ) -> Lines:
        if how == "set":
            has = self.write(balance(unit), scope)
            how, amount = ("lose", has) if amount == "0" else ("gain", f"{tight(amount, 5)} minus {has}")
        owed = amount.isdigit() and self._may_go_negative(unit)
        amount = f"{_bracketed(amount)} {self.label(unit)}"
        payer, payee = (other, holder) if how == "gain" else (holder, other)
        levied = self.lets is not None and payer == self.loop  # One who cannot pay spoils it for no other.
        if (
            self.occasion.kind == "move"
            and payer
            and payee
            and not (levied or owed or self._bottomless(payer))
        ):
            return [f"transfer {amount} from {payer} to {payee}."]
        if payer and payee and payer[0] != '"':  # A player may have a floor.
            return [f"remit {amount} from {payer} to {payee}."]
        take = (
            f"charge {amount} to {payer}."
            if how == "pay" and self.occasion.kind == "move"
            else f"take {amount} from {payer}."
        )
        return [take] * bool(payer) + [f"award {amount} to {payee}."] * bool(payee)

    def _may_go_negative(self, unit: Unit) -> bool:
        return any(
            fact.sort == "negative" and stem(fact.unit) == stem(unit) for _, _, fact in self.book.holdings
        )

    def _bottomless(self, payer: str) -> bool:
        """A bank that the rule never fills pays out all the same."""
        return payer == '"Bank"' and not any(who.term.parts == ("Bank",) for _, who, _ in self.book.holdings)


def _may_be_tied(who: Who) -> bool:
    """Whether it is "the poorest player" or "the player with the Crown", who may be several."""
    sole = any(isinstance(part, Unit) and part.sole for part in walk(who.test))
    return who.many and (sole or mentions(who.test, "est of {0}")) and not mentions(who.test, "not")


def _bracketed(amount: str) -> str:
    return f"({amount})" if " " in amount else amount


def subject_of(test: Formula | None) -> Formula | None:
    """Whom a test is about, if it names someone."""
    while test and test.form != "@given" and test.parts and isinstance(test.parts[0], Formula):
        test = test.parts[0]
    return test.parts[1] if test and test.form == "@given" and test.parts[0] == "they" else None
