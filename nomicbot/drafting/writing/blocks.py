"""Writes an article as the blocks of a clause."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from nomicbot.drafting.gathering.placing import resets
from nomicbot.drafting.meaning import (
    NOBODY,
    PLAYERS,
    STRICT,
    UNPRICED,
    YES,
    ZERO,
    Article,
    Do,
    Formula,
    If,
    Inexact,
    Ration,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Unit,
    balance,
    both,
    constant,
    denial,
    mentions,
    stem,
    stems_in,
    term,
    walk,
)
from nomicbot.drafting.writing.moves import MoveWriter
from nomicbot.drafting.writing.statements import Lines, indented, is_mark, subject_of
from nomicbot.drafting.writing.terms import Scope, tight


class GameEvent(NamedTuple):
    """An event of the game, with what a rule's words mean at it."""

    phrase: str
    scope: Scope
    refusable: bool = False


TALLY = {
    "proposal": "the proposal",
    "for": "the votes for",
    "against": "the votes against",
    "present": "the votes present",
    "supporters": "supporters",
    "opponents": "opponents",
    "absentees": "absentees",
    "voted": "voters without absentees",
}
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
    "made": GameEvent(
        "a proposal is made", {**_PROPOSING, "open": "open proposals without the proposal"}, True
    ),
    "revised": GameEvent("a proposal is revised", _PROPOSING, True),
    "withdrawn": GameEvent("a proposal is withdrawn", _PROPOSING, True),
    "started": GameEvent(
        "a vote starts",
        {"proposal": "the proposal", **dict.fromkeys(("they", "initiator"), "the proponent of the proposal")},
        True,
    ),
    "vote": GameEvent(
        "a vote is cast",
        {
            **_PROPOSING,
            "choice": "choice",
            "outset": "the opening time of the proposal",
            "outsider": 'the tally of "other voters" for the proposal since the start of the game',
            "rank": 'the tally of "voters" for the proposal since the start of the game',
        },
        True,
    ),
    "called": GameEvent("a case is called", _CASE, True),
    "judged": GameEvent(
        "a case is judged", {**_CASE, "verdict": "verdict", "outset": Formula("@assignment")}, True
    ),
    "assigned": GameEvent("a judge is assigned", _CASE),
    "joined": GameEvent("a player joins", _ACTOR, True),
    "left": GameEvent("a player leaves", _ACTOR),
    "created": GameEvent("a rule is created", _RULE),
    "amended": GameEvent("a rule is amended", _RULE),
    "repealed": GameEvent("a rule is repealed", _RULE),
    "gain": GameEvent("an award is made", {**_HOLDER, "previous": "amount", "amount": "amount"}),
    "loss": GameEvent("an award is made", {**_HOLDER, "previous": "minus amount", "amount": "minus amount"}),
}
_TIMERS = {
    "case timer": ("when a case is called", "the case", {"case": "holder"}),
    "judge timer": ("when a judge is assigned", "the case", {"case": "holder"}),
    "player timer": ("when a player joins", "the player", _HOLDER),
    "holding timer": ("", "@they", _HOLDER),
    "made timer": ("when a proposal is made", "@they", _HOLDER),
    "vote timer": ("when a vote is cast", "@they", _HOLDER),
}
ANYWHERE = {"open": "open proposals", "purpose": "the rule"}
_OF_A_MOVE = {**ANYWHERE, **_ACTOR, "initiator": "the player", "purpose": "{the player}'s move"}


def block(heading: str, lines: Lines) -> Lines:
    """A heading and its statements, on one line if they fit."""
    return (
        [f"{heading}: {lines[0]}"]
        if len(lines) == 1 and len(heading + lines[0]) < 70
        else [f"{heading}:", *indented(lines)]
    )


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


class Blocks(MoveWriter):
    """Gives each article its heading."""

    def article(self, article: Article) -> Lines:
        self.occasion, steps = article.occasion, article.steps
        self.names, self.recalls = 0, mentions(steps, "@previous")
        if self.complete and not (steps and _is_priced(steps)):
            raise Inexact
        kind, test = self.occasion.kind, self.occasion.test
        if kind == "move":
            return block(*self.move(steps, _OF_A_MOVE))
        if kind in _TIMERS:
            return self._timer(steps)
        if (
            kind == "game state"
            and test
            and resets(test, steps)
            and (mentions(test, "the sum of") or mentions(test, "@store"))
        ):
            units = ", ".join(
                sorted({f'"{self.currency(part)}"' for part in walk(test) if isinstance(part, Unit)})
            )
            return block(
                f"when an award is made where unit is in [{units}] and"
                f" {tight(self.write(test, ANYWHERE), 2)}",
                self.statements(steps, ANYWHERE),
            )
        if kind == "state":
            return self._state(test or YES, steps)
        if kind in ("calendar", "once"):
            return block(
                self.occasion.words or "once",
                self.statements((If(test, steps),) if test else steps, ANYWHERE),
            )
        if kind not in EVENTS:
            raise Inexact
        return self._event(EVENTS[kind], steps)

    def _event(self, event: GameEvent, steps: Steps) -> Lines:
        occasion, scope = self.occasion, {**ANYWHERE, **event.scope}
        if occasion.they == NOBODY:
            scope = {name: value for name, value in scope.items() if name not in _ACTOR}
        elif occasion.they:
            scope["they"] = scope["actor"] = self.write(occasion.they, scope)
        affords = [
            part for part in walk(steps) if isinstance(part, Require) and part.test == Formula("@afford")
        ]
        fees = stems_in([part.unit for part in walk(steps) if isinstance(part, Shift) and part.how == "pay"])
        # Only points can be owed, since everyone starts with none.
        floored = fees - ({"point"} - {stem(Unit(name)) for name in self.known.floored})
        strict = (
            STRICT in walk(steps) or bool(affords) or bool(floored and occasion.kind in ("made", "called"))
        )

        def check(step: Step) -> Step | None:
            if strict and isinstance(step, Shift) and step.how in ("pay", "lose"):
                return Require(
                    term("{0} is at least {1}", balance(step.unit), step.amount), "You cannot afford it."
                )
            return step if isinstance(step, Require) and step not in affords else None

        checks = _only(steps, check)
        deeds = _only(steps, lambda step: None if isinstance(step, Require) or is_mark(step) else step)
        if self.complete and not (checks or deeds):
            raise Inexact
        if occasion.kind == "vote" and checks and not strict and "who may vote" in self.known.settled:
            raise Inexact
        rationed = any(isinstance(part, Ration) and not part.quiet for part in walk(deeds))
        if (checks and not event.refusable) or (
            rationed and occasion.kind not in ("made", "called", "revised", "withdrawn")
        ):
            raise Inexact
        test = occasion.test
        if occasion.kind in ("gain", "loss"):
            test = both(Formula("holder is in players"), test)
            self._check_for_echoes(deeds)
        lines = []
        if mentions(test, "@rank"):
            lines = ['when a vote is cast: count 1 "voters" for the proposal.']
        if mentions(test, "@outsider"):
            lines = [
                "when a vote is cast where the player is not the proponent of the proposal:",
                '  count 1 "other voters" for the proposal.',
            ]
        for word, part in (("before", checks), ("when", deeds)):
            where = test
            if (
                len(part) == 1
                and isinstance(part[0], If)
                and not part[0].otherwise
                and not subject_of(part[0].test)
            ):
                where, part = both(test, part[0].test), part[0].steps
            if part:
                heading = f"{word} {event.phrase}" + (f" where {self.write(where, scope)}" if where else "")
                lines += block(heading, self.statements(part, scope))
        return lines

    def _check_for_echoes(self, steps: Steps) -> None:
        """A reaction to a gain must not be such a gain itself."""
        heard = stems_in(self.occasion.test)
        given = [each.steps for each in self.book.articles if each.occasion.kind == "once"]
        if any(isinstance(p, Shift) and p.unit.sole and stem(p.unit) in heard for p in walk(given)):
            raise Inexact  # Its first holder would be rewarded for nothing.
        for part in walk(steps):
            if not isinstance(part, Shift) or stem(part.unit) not in heard:
                continue
            if part.other or part.how == "set" or (part.how == "gain") == (self.occasion.kind == "gain"):
                raise Inexact

    def _state(self, test: Formula, steps: Steps) -> Lines:
        """Steps for when a test comes to hold of a player. Unless they undo it, the clause must remember."""
        units = {self.currency(part) for part in walk(test) if isinstance(part, Unit) and len(part.word) > 1}
        if not units or any(mentions(test, word) for word in ("@tally", "@open", "now")):
            raise Inexact
        names = ", ".join(f'"{unit}"' for unit in sorted(units))
        where = f"when an award is made where unit is {f'in [{names}]' if len(units) > 1 else names}"
        spent = {
            self.currency(p.unit)
            for p in walk(steps)
            if isinstance(p, Shift)
            and p.how in ("lose", "pay")
            and constant(p.amount)
            and p.limit in (None, ZERO)
        }
        own = all(
            isinstance(step, Shift)
            or (isinstance(step, Subject) and step.who.term.form in ("@they", "@that", "@actor", "@holder"))
            for step in steps[:1]
        )
        if (
            own
            and units <= spent
            and not resets(test, steps)
            and not mentions(test, "{v}")
            and not any(mentions(test, low) for low in ("less than", "at most", "@x is {0}"))
        ):
            scope = {**ANYWHERE, **_HOLDER}
            loop = [
                f"while {self.write(test, scope)}:",
                *indented(self.statements(steps, scope)),
                "end while.",
            ]
            return block(f"{where} and holder is in players", loop)
        if resets(test, steps):
            lines, body = [], (If(test, steps),)
        else:
            place = next(n for n, each in enumerate(self.book.articles, 1) if each.occasion is self.occasion)
            name = f"reached {place}"
            seen = Formula(f'the tally of "{name}" for @they since the start of the game is 1')
            see, forget = (Do(Formula(f'count {step} "{name}" for @they')) for step in (1, -1))
            body = (If(both(test, denial(seen)), (see, *steps), (If(both(seen, denial(test)), (forget,)),)),)
            lines = block("once", self.statements((Subject(replace(PLAYERS, test=test), (see,)),), ANYWHERE))
        if mentions(test, "{v}"):
            return lines + block(where, self.statements((Subject(PLAYERS, body),), ANYWHERE))
        return lines + block(
            f"{where} and holder is in players", self.statements(body, {**ANYWHERE, **_HOLDER})
        )

    def _timer(self, steps: Steps) -> Lines:
        occasion = self.occasion
        heading, holder, names = _TIMERS[occasion.kind]
        name, scope = re.sub(r'^("1 \w+)s', r"\1", f'"{occasion.words}"'), {**ANYWHERE, **names}
        if occasion.they:
            scope["they"] = self.write(occasion.they, scope)
        start = (Do(Formula(f"start the timer {name} for {holder} lasting {occasion.words}")),)
        if heading and holder == "@they":  # A lapse counts from the last deed, and then from each lapse.
            lines = block("once", self.statements((Subject(PLAYERS, start),), ANYWHERE))
            for each in ("when a player joins", heading):
                lines += block(each, self.statements(start, {**ANYWHERE, **_ACTOR}))
            steps += start
        elif heading:
            lines = block(heading, self.statements(start, scope))
        else:  # It starts afresh each time that the test comes to hold.
            already = Subject(replace(PLAYERS, test=occasion.test), start)
            lines = block("once", self.statements((already,), ANYWHERE))
            lines += self._state(occasion.test or YES, start)
        test = both(
            Formula(f"timer is {name}"),
            occasion.test,
            Formula("holder is in players") if "they" in names else None,
        )
        return lines + block(
            f"when a timer ends where {self.write(test or YES, scope)}", self.statements(steps, scope)
        )


def _is_priced(steps: Steps) -> bool:
    """Whether something goes the other way from the goods."""
    changes = [part for part in walk(steps) if isinstance(part, Shift)]
    return UNPRICED not in steps or len({each.how == "gain" for each in changes if each.how != "set"}) == 2
