# ruff: noqa
# fmt: off
"""Writes a provision as the blocks of a clause."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from nomicbot.drafting.meaning import (
    AMOUNT, times, EVER, FINISH, NEVER, PLAYERS, STRICT, TARGET, THEY, UNPRICED, WIN, YES, ZERO, Shift, Do, If, Occasion, Article, Ration, Require,
    Step, Steps, Subject, Term, Inexact, Unit, Who, balance, both, constant, denial, group, mentions, stem, term, walk,
)
from nomicbot.english.nouns import plural
from nomicbot.drafting.rulebook import resets
from nomicbot.drafting.terms import Scope, Terms, tight

Lines = list[str]


class GameEvent(NamedTuple):
    """An event of the game, with what a rule's words mean at it."""

    phrase: str
    scope: Scope
    refusable: bool = False


TALLY = {
    "proposal": "the proposal", "for": "the votes for", "against": "the votes against", "present": "the votes present",
    "supporters": "supporters", "opponents": "opponents", "absentees": "absentees", "voted": "voters without absentees",
}  # fmt: skip
_ACTOR = {"they": "the player", "actor": "the player"}
_PROPOSING = {**_ACTOR, "proposal": "the proposal"}
_CASE = {**_ACTOR, "case": "the case"}
_RULE = {"rule": "the rule"}
_HOLDER = {"they": "holder", "actor": "holder"}
EVENTS = {
    "adopted": GameEvent("a proposal is adopted", TALLY),
    "rejected": GameEvent("a proposal is rejected", TALLY),
    "decided": GameEvent("a proposal is decided", {**TALLY, "outcome": "the status of the proposal"}),
    "adoption": GameEvent("a proposal is adopted", TALLY, True),
    "made": GameEvent("a proposal is made", {**_PROPOSING, "open": "open proposals without the proposal"}, True),
    "revised": GameEvent("a proposal is revised", _PROPOSING, True),
    "withdrawn": GameEvent("a proposal is withdrawn", _PROPOSING, True),
    "started": GameEvent("a vote starts", {"proposal": "the proposal", "they": "the proponent of the proposal"}, True),
    "vote": GameEvent("a vote is cast", {**_PROPOSING, "choice": "choice", "rank": 'the tally of "voters" for the proposal since the start of the game'}, True),
    "called": GameEvent("a case is called", _CASE, True),
    "judged": GameEvent("a case is judged", {**_CASE, "verdict": "verdict", "calling": "the calling of the case"}, True),
    "joined": GameEvent("a player joins", _ACTOR, True),
    "left": GameEvent("a player leaves", _ACTOR),
    "created": GameEvent("a rule is created", _RULE),
    "amended": GameEvent("a rule is amended", _RULE),
    "repealed": GameEvent("a rule is repealed", _RULE),
    "gain": GameEvent("an award is made", {**_HOLDER, "previous": "amount", "amount": "amount"}),
    "loss": GameEvent("an award is made", {**_HOLDER, "previous": "minus amount", "amount": "minus amount"}),
}  # fmt: skip
_TIMERS = {
    "case timer": ("when a case is called", "the case", {"case": "holder"}),
    "player timer": ("when a player joins", "the player", _HOLDER),
    "holding timer": ("", "holder", _HOLDER),
}
ANYWHERE = {"open": "open proposals", "purpose": "the rule"}
_MARKS = ("@strict", "@unpriced", "@money", "@mentions", "@alias", "@zero", "@sale", "@free")


def indented(lines: Lines) -> Lines:
    """Lines one level deeper."""
    return [f"  {line}" for line in lines]


def block(heading: str, lines: Lines) -> Lines:
    """A heading and its statements, on one line if they fit."""
    return [f"{heading}: {lines[0]}"] if len(lines) == 1 and len(heading + lines[0]) < 70 else [f"{heading}:", *indented(lines)]


def _only(steps: Steps, keep: Any) -> Steps:
    """The steps that `keep` turns the innermost ones into."""
    kept: list[Step] = []
    for step in steps:
        if isinstance(step, If):
            yes, no = _only(step.steps, keep), _only(step.otherwise, keep)
            kept += [If(step.test, yes, no) if yes else If(denial(step.test or YES), no)] * bool(yes or no)
        elif isinstance(step, Subject):
            kept += [replace(step, steps=inside)] if (inside := _only(step.steps, keep)) else []
        elif made := keep(step):
            kept.append(made)
    return tuple(kept)


def _is_mark(step: Step) -> bool:
    return isinstance(step, Do) and step.term.form in _MARKS


class Blocks(Terms):
    """Writes steps as statements."""

    lets: Lines | None = None  # To stand before the loop that is being written.
    loop: str = ""
    changing: frozenset[str] = frozenset()  # The currencies that the loop changes.
    names = 0
    rations: list[str]
    recalls = False  # Some step says "that many".

    def provision(self, provision: Article) -> Lines:
        self.occasion, steps = provision.occasion, provision.steps
        self.names, self.recalls = 0, mentions(steps, "@previous")
        if self.complete and (UNPRICED in steps or not steps):
            raise Inexact
        kind, test = self.occasion.kind, self.occasion.test
        if kind == "move":
            return self._move(steps)
        if kind in _TIMERS:
            return self._timer(steps)
        if kind == "game state" and test and resets(test, steps) and not mentions(test, "@they"):
            units = ", ".join(sorted({f'"{self.currency(part)}"' for part in walk(test) if isinstance(part, Unit)}))
            return block(f"when an award is made where unit is in [{units}] and {tight(self.write(test, ANYWHERE), 2)}", self.statements(steps, ANYWHERE))
        if kind == "state":
            return self._state(test or YES, steps)
        if kind in ("calendar", "once"):
            return block(self.occasion.words or "once", self.statements((If(test, steps),) if test else steps, ANYWHERE))
        if kind not in EVENTS:
            raise Inexact
        return self._event(EVENTS[kind], steps)

    def _event(self, event: GameEvent, steps: Steps) -> Lines:
        occasion, scope = self.occasion, {**ANYWHERE, **event.scope}
        if occasion.they:
            scope["they"] = scope["actor"] = self.write(occasion.they, scope)
        affords = [part for part in walk(steps) if isinstance(part, Require) and part.test == Term("@afford")]
        strict = STRICT in walk(steps) or bool(affords)

        def check(step: Step) -> Step | None:
            if strict and isinstance(step, Shift) and step.how in ("pay", "lose"):
                return Require(term("{0} is at least {1}", balance(step.unit), step.amount), "You cannot afford it.")
            return step if isinstance(step, Require) and step not in affords else None

        checks = _only(steps, check)
        deeds = _only(steps, lambda step: None if isinstance(step, Require) or _is_mark(step) else step)
        if self.complete and not (checks or deeds):
            raise Inexact
        rationed = any(isinstance(part, Ration) and not part.quiet for part in walk(deeds))
        if (checks and not event.refusable) or (rationed and occasion.kind not in ("made", "called", "revised", "withdrawn")):
            raise Inexact
        test = occasion.test
        if occasion.kind in ("gain", "loss"):
            test = both(Term("holder is in players"), test)
            self._check_for_echoes(deeds)
        lines = []
        if mentions(test, "@rank"):
            lines = ['when a vote is cast: count 1 "voters" for the proposal.']
        for word, part in (("before", checks), ("when", deeds)):
            where = test
            if len(part) == 1 and isinstance(part[0], If) and not part[0].otherwise and not _subject_of(part[0].test):
                where, part = both(test, part[0].test), part[0].steps
            if part:
                heading = f"{word} {event.phrase}" + (f" where {self.write(where, scope)}" if where else "")
                lines += block(heading, self.statements(part, scope))
        return lines

    def _check_for_echoes(self, steps: Steps) -> None:
        """A reaction to a gain must not be such a gain itself."""
        heard = {stem(part) for part in walk(self.occasion.test) if isinstance(part, Unit)}
        for part in walk(steps):
            if isinstance(part, Shift) and stem(part.unit) in heard:
                if part.other or part.how == "set" or (part.how == "gain") == (self.occasion.kind == "gain"):
                    raise Inexact

    def _move(self, steps: Steps) -> Lines:
        pattern, steps = _in_bulk(self.occasion.words, steps)
        scope = {**ANYWHERE, **_ACTOR}
        marks = [step.term for step in steps if isinstance(step, Do) and _is_mark(step)]
        lines = []
        if "<amount:" in pattern:
            scope |= {"amount": "amount", "previous": "amount"}
            scope |= {f"alias {mark.parts[0].word}": "amount" for mark in marks if mark.form == "@alias"}
            least, words = ("at least 0", "Name a whole number.") if Term("@zero") in marks else ("more than 0", "Name a whole number above zero.")
            lines.append(f'require amount is whole and amount is {least} else "{words}".')
        if "<target:" in pattern:
            scope["target"] = "target"
            lines.append('require target is in players and target is not the player else "Name another player.".')
        steps = _without_needless_goods(tuple(step for step in steps if not _is_mark(step)))
        if self.complete:
            self._check_move(steps, marks)
        # What a store was given to start with is all that there is to buy.
        stocked = {stem(s.unit): who.term for p in self.book.provisions if p.occasion.kind == "once" for each in p.steps if isinstance(each, Subject) and (who := each.who).term.form == "@store" for s in each.steps if isinstance(s, Shift)}
        if pattern.startswith(("buy", "purchase")):
            steps = tuple(replace(s, other=Who(stocked[stem(s.unit)])) if isinstance(s, Shift) and s.implied and stem(s.unit) in stocked else s for s in steps)
        caps = {stem(each.unit): each.amount for _, _, each in self.book.holdings if each.sort == "cap"}
        for step in steps:
            # Nobody should pay for, or hand over, what a cap would then cut off.
            if isinstance(step, Shift) and step.implied and (cap := caps.get(stem(step.unit))) and (step.how == "gain" or step.other == TARGET):
                has = balance(step.unit, THEY.term if step.how == "gain" else TARGET.term)
                if step.how != "gain" or any(isinstance(each, Shift) and each.how == "pay" for each in steps):
                    steps += (Require(term("{0} plus {1} is at most {2}", has, step.amount, cap), f"Nobody may have more than {cap.form}."),)
        steps = tuple(sorted(steps, key=lambda step: 0 if isinstance(step, Require) else 1 if isinstance(step, Ration) and not step.quiet else 2))
        lines += self.statements(steps, scope)
        if mentions(steps, "@uses"):
            if "amount" in scope:
                raise Inexact
            lines.append('count 1 "uses" for the player.')
        return block(f'move "{pattern[1:] if pattern[0] == "=" else f"I {pattern}"}"', lines)

    def _check_move(self, steps: Steps, marks: list[Term]) -> None:
        """A move must do something besides cost, and something with each currency that its words name."""
        changes = [part for part in walk(steps) if isinstance(part, Shift)]
        paid = [step for step in steps if isinstance(step, Shift) and step.how == "pay" and not step.other and not step.implied]
        if len(changes) == len(paid) and not any(isinstance(part, Do) and part.term.form[0] != "@" for part in walk(steps)):
            raise Inexact
        touched = {stem(part) for part in walk(steps) if isinstance(part, Unit)}
        kept = self.kept | {stem(Unit(name)) for name in ("points", *self.known.currencies)}
        if any(mark.form == "@mentions" and stem(mark.parts[0]) in kept - touched for mark in marks):
            raise Inexact

    def _state(self, test: Term, steps: Steps) -> Lines:
        """Steps for when a test comes to hold of a player. Unless they undo it, the clause must remember."""
        units = {self.currency(part) for part in walk(test) if isinstance(part, Unit) and len(part.word) > 1}
        if not units or any(mentions(test, word) for word in ("@tally", "@open", "now")):
            raise Inexact
        names = ", ".join(f'"{unit}"' for unit in sorted(units))
        where = f"when an award is made where unit is {f'in [{names}]' if len(units) > 1 else names}"
        spent = {self.currency(p.unit) for p in walk(steps) if isinstance(p, Shift) and p.how in ("lose", "pay") and constant(p.amount) and not p.limit}
        own = all(isinstance(step, Shift) or (isinstance(step, Subject) and step.who.term.form in ("@they", "@that", "@actor")) for step in steps[:1])
        if own and units <= spent and not resets(test, steps) and not mentions(test, "{v}") and not any(mentions(test, low) for low in ("less than", "at most", "@x is {0}")):
            scope = {**ANYWHERE, **_HOLDER}
            loop = [f"while {self.write(test, scope)}:", *indented(self.statements(steps, scope)), "end while."]
            return block(f"{where} and holder is in players", loop)
        if resets(test, steps):
            lines, body = [], (If(test, steps),)
        else:
            name = f"reached {self.book.provisions.index(next(p for p in self.book.provisions if p.occasion is self.occasion)) + 1}"
            seen = Term(f'the tally of "{name}" for @they since the start of the game is 1')
            see, forget = (Do(Term(f'count {step} "{name}" for @they')) for step in (1, -1))
            body = (If(both(test, denial(seen)), (see, *steps), (If(both(seen, denial(test)), (forget,)),)),)
            lines = block("once", self.statements((Subject(replace(PLAYERS, test=test), (see,)),), ANYWHERE))
        if mentions(test, "{v}"):
            return lines + block(where, self.statements((Subject(PLAYERS, body),), ANYWHERE))
        return lines + block(f"{where} and holder is in players", self.statements(body, {**ANYWHERE, **_HOLDER}))

    def _timer(self, steps: Steps) -> Lines:
        occasion = self.occasion
        heading, holder, names = _TIMERS[occasion.kind]
        name, scope = f'"{occasion.words}"', {**ANYWHERE, **names}
        start = [f"start the timer {name} for {holder} lasting {occasion.words}."]
        if not heading:
            unit = next(part for part in walk(occasion.test) if isinstance(part, Unit))
            heading = f'when an award is made where unit is "{self.currency(unit)}" and amount is {self.write(balance(unit), scope)}'
        test = both(Term(f"timer is {name}"), occasion.test, Term("holder is in players") if "they" in names else None)
        return block(heading, start) + block(f"when a timer ends where {self.write(test or YES, scope)}", self.statements(steps, scope))

    # Statements

    def statements(self, steps: Steps, outer: Scope) -> Lines:
        return self._in_turn(steps, dict(outer))

    def _in_turn(self, steps: Steps, scope: dict[str, Any]) -> Lines:
        lines: Lines = []
        for n, step in enumerate(steps):
            if isinstance(step, Ration) and step.quiet:
                self.rations.append(name := step.name or "times")
                again = self.rations.count(name)
                uses = f'"{name}{f" {again}" * (again > 1)}" for {self.write(step.holder, scope)}'
                test = f"the tally of {uses} since {tight(self.write(step.since, scope))} is less than {self.write(step.most, scope)}"
                return [*lines, f"if {test}:", *indented([f"count 1 {uses}.", *self.statements(steps[n + 1 :], scope)]), "end if."]
            lines += getattr(self, f"_write_{type(step).__name__.lower()}", self._unclear)(step, scope)
        return lines

    def _unclear(self, step: Step, scope: Scope) -> Lines:
        raise Inexact

    def _write_require(self, step: Require, scope: Scope) -> Lines:
        if step.test == Term("@afford") and self.occasion.kind == "move":
            return []
        if step.test == NEVER:
            return [f'refuse "{step.reason}".']
        return [f'require {self.write(step.test, scope)} else "{step.reason}".']

    def _write_ration(self, step: Ration, scope: Scope) -> Lines:
        words = re.findall(r"[a-z]+", re.sub(r"^\[.*?\]|<.*?>|\|[^()]*\)|\[.*?\]", " ", (step.name or self.occasion.words).lower()))
        name = " ".join(word for word in words if word not in ("a", "to", "from", "and"))[:36].strip() or {"made": "propose", "called": "call for judgement"}.get(self.occasion.kind, self.occasion.kind)
        again = sum(f'"{name}' in line for line in self.rations)
        self.rations.append(f'"{name}') if not step.name or not again else None
        name += f" {again + 1}" if again and not step.name else ""
        most, since = (tight(self.write(each, scope)) for each in (step.most, step.since))
        return [f'ration {self.write(step.holder, scope)} to {most} "{name}" since {since}.']

    def _write_do(self, step: Do, scope: dict[str, Any]) -> Lines:
        match step.term:
            case Term("@stock", (most,)):
                sold = f'the tally of "sold" for the game since the start of the game'
                return [f'count {scope.get("amount", 1)} "sold" for the game.', f'require {sold} is at most {most.form} else "There are not so many left.".']
            case Term("@let", (name, value)):
                return self._let(name, self.write(value, scope), scope)
            case Term("@budget", (most, unit, since, *gained)):
                shifts = [s for p in self.book.provisions if p.occasion is self.occasion for s in p.steps if isinstance(s, Shift)]
                moved = next((s for s in sorted(shifts, key=lambda s: not s.implied) if (stem(s.unit) == stem(unit) if unit else s.implied)), None)
                if not moved:
                    raise Inexact
                unit = moved.unit
                amount, name = tight(self.write(moved.amount, scope)), f'"{self.currency(unit)} moved"'
                total = f"the tally of {name} for the player since {tight(self.write(since, scope))}"
                return [f"count {amount} {name} for the player.", f'require {total} is at most {most.form} else "That is over the limit of {most.form}.".']
        if step == FINISH and any(WIN in walk(p.steps) for p in self.book.provisions if p.occasion is self.occasion):
            return []
        return [] if _is_mark(step) else [f"{self.write(step.term, scope)}."]

    def _let(self, meaning: str, text: str, scope: dict[str, Any]) -> Lines:
        self.names += 1
        scope[meaning] = f"portion{self.names if self.names > 1 else ''}"
        return [f"let {scope[meaning]} be {text}."]

    def _write_if(self, step: If, scope: dict[str, Any]) -> Lines:
        if not step.test or step.instead:
            raise Inexact
        if step.steps == (Do(Term("@free")),):
            if self.complete and not step.otherwise:
                raise Inexact
            return self._write_if(If(denial(step.test), step.otherwise), scope) if step.otherwise else []
        if step.test == YES or (step.test.form == "@given" and step.test.parts[2] == YES and self.write(step.test, scope)):
            return self.statements(step.steps, scope)
        inner = {**scope, "they": self.write(subject, scope)} if (subject := _subject_of(step.test)) and "they" not in scope else scope
        match step.steps, step.otherwise:
            case (Require(test, reason),), () if test == NEVER:
                return self._write_require(Require(denial(step.test), reason), scope)
        lines = [f"if {self.write(step.test, scope)}:", *indented(self.statements(step.steps, inner))]
        return [*lines, *(["otherwise:", *indented(self.statements(step.otherwise, inner))] if step.otherwise else []), "end if."]

    def _write_subject(self, step: Subject, scope: dict[str, Any]) -> Lines:
        who = step.who
        if who.many and step.steps == (WIN,):
            winners = self.write(group(who), scope)
            return [f"if {tight(winners)} is not empty: declare the winners {winners}. end if."]
        if who.many:
            return self._loop(who, step.steps, scope)
        holder = self.write(who.term, scope)
        inner = {**scope, "they": holder, **({"them": scope["they"]} if scope.get("they", holder) != holder else {})}
        absent = Term("@they is not nothing") if re.match("the (defendant|judge|officeholder)", holder) else None
        if holder.startswith("a draw"):
            return self._let("drawn", holder, scope) + self.statements(step.steps, {**inner, "they": scope.setdefault("they", scope["drawn"]) and scope["drawn"]})
        if holder != "the game" and holder[0] != '"':
            scope.setdefault("they", holder)
        if test := both(absent, who.test):
            return self._write_if(If(test, step.steps), inner)
        lines = self._in_turn(step.steps, inner)
        scope |= {name: inner[name] for name in ("previous", "last unit") if name in inner}
        return lines

    def _loop(self, who: Who, steps: Steps, scope: Scope) -> Lines:
        name, outermost = self.fresh(), self.lets is None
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
        if self.lets is None or not any(stem(Unit("points" if score else name)) in self.changing for score, name in held):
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
        if step.other and step.other.many:
            opposite = replace(step, how="lose" if step.how == "gain" else "gain", other=Who(Term("@them")))
            lines = [] if constant(step.amount) else self._let("each", self.write(step.amount, scope), scope)
            theirs = any(isinstance(p, Term) and p.form == "@balance" and p.parts[0] == THEY.term for p in walk(step.amount))
            if theirs and (step.how == "gain" or self.named("they", scope)[0] == '"'):
                raise Inexact  # Whose holding is it a share of?
            return lines + self._loop(step.other, (replace(opposite, amount=Term("@each") if lines else step.amount),), scope)
        unit = scope.get("last unit") if step.unit.word == "<" else step.unit
        if not unit or len(unit.word) < 2 or stem(unit) in self.book.meanings:
            raise Inexact
        holder, has = self.named("they", scope), balance(unit)
        other = self.write(step.other.term, scope) if step.other else None
        if other == holder or (step.other and step.other.test):
            raise Inexact
        size = step.amount
        if other and step.how == "gain" and other[0] != '"' and not mentions(size, "@actor") and any(isinstance(p, Term) and p.form == "@balance" and p.parts[0] == THEY.term and stem(p.parts[1]) == stem(unit) for p in walk(size)):
            size = term("@given", "they", step.other.term, size)  # type: ignore[union-attr]
        if step.limit:
            room = term("{0} minus {1}", *((step.limit, has) if step.how == "gain" else (has, step.limit))) if step.limit != ZERO or step.how == "gain" else has
            size = term("the largest of [0, {0}]", term("the smallest of [{0}, {1}]", size, room))
        amount, lines = self.steadied(self.write(size, {**scope, "purpose": f"{unit.word} for {{{holder}}}" if holder[0] != '"' else unit.word})), []
        in_move = self.occasion.kind == "move"
        if not re.fullmatch(r"[\w.-]+", amount) and (self.recalls or (other and not in_move)):
            lines, amount = self._let("previous", amount, scope), scope["previous"]
        scope |= {"previous": amount, "last unit": unit}
        if attribute := self.attribute(unit, holder):
            sign = {"gain": "plus", "set": ""}.get(step.how, "minus")
            if other or (step.how == "pay" and in_move):
                raise Inexact
            return [*lines, f"set the {attribute} of {holder} to {f'the {attribute} of {holder} {sign} {tight(amount, 6)}' if sign else amount}."]
        return lines + self._moved(step.how, amount, unit, holder, other, scope)

    def _moved(self, how: str, amount: str, unit: Unit, holder: str, other: str | None, scope: Scope) -> Lines:
        if how == "set":
            has = self.write(balance(unit), scope)
            how, amount = ("lose", has) if amount == "0" else ("gain", f"{tight(amount, 5)} minus {has}")
        amount = f"{f'({amount})' if ' ' in amount else amount} {self.label(unit)}"
        payer, payee = (other, holder) if how == "gain" else (holder, other)
        if self.occasion.kind == "move" and payer and payee and not self._bottomless(payer):
            return [f"transfer {amount} from {payer} to {payee}."]
        take = f"charge {amount} to {payer}." if how == "pay" and self.occasion.kind == "move" else f"take {amount} from {payer}."
        return [take] * bool(payer) + [f"award {amount} to {payee}."] * bool(payee)

    def _bottomless(self, payer: str) -> bool:
        """A bank that the rule never fills pays out all the same."""
        return payer == '"Bank"' and not any(who.term.parts == ("Bank",) for _, who, _ in self.book.holdings)


def _subject_of(test: Term | None) -> Term | None:
    """Whom a test is about, if it names someone."""
    while test and test.form != "@given" and test.parts and isinstance(test.parts[0], Term):
        test = test.parts[0]
    return test.parts[1] if test and test.form == "@given" and test.parts[0] == "they" else None


def _without_needless_goods(steps: Steps) -> Steps:
    """In "claim a Package, gaining 5 coins" nobody keeps a Package, and no gain is made twice."""
    said = [part for part in walk(steps) if isinstance(part, Shift) and not part.implied]

    def needless(step: Step) -> bool:
        if not (isinstance(step, Shift) and step.implied) or step.other:
            return False
        twice = any(stem(each.unit) == stem(step.unit) and (each.how == "gain") == (step.how == "gain") for each in said if each in steps or Subject(THEY, (each,)) in steps)
        wrapper = step.how == "gain" and step.unit.single and not step.other and any(each.how == "gain" for each in said) and not any(each.how == "pay" for each in said)
        return twice or wrapper

    return tuple(step for step in steps if not needless(step))


def _in_bulk(pattern: str, steps: Steps) -> tuple[str, Steps]:
    """What has a fixed price and no limit can be bought or sold several at a time."""
    found = re.fullmatch(r"(buy|purchase|sell) an? (\w+)", pattern)
    plain = all(
        (isinstance(step, Shift) and constant(step.amount) and not step.other and not step.limit) or _is_mark(step)
        or (isinstance(step, Require) and not any(isinstance(part, Unit) for part in walk(step.test))) for step in steps
    )
    if not (found and plain):
        return pattern, steps
    many = tuple(replace(step, amount=times(step.amount, AMOUNT)) if isinstance(step, Shift) else step for step in steps)
    return f"{found[1]} <amount:number> {plural(found[2])}", many
