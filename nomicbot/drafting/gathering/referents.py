"""What "it", "its holder" and "each further one" mean, as the sentences go by."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from nomicbot.drafting.grammar.books.records import ANOTHER, FURTHER
from nomicbot.drafting.grammar.moves.actions import store_words
from nomicbot.drafting.meaning import (
    EVER,
    GAME,
    IT,
    LAST_ITEM,
    LAST_PERIOD,
    LAST_STORE,
    Aside,
    Formula,
    Inexact,
    Occasion,
    Price,
    Shift,
    Steps,
    Subject,
    Unit,
    UnitFact,
    Who,
    balance,
    both,
    compare,
    constant,
    denial,
    mentions,
    rewrite,
    stem,
    stems_in,
    walk,
)
from nomicbot.drafting.words.lexicon import STORES
from nomicbot.english.nouns import singular

_HOLDER = Formula("@holder")


def units_in(steps: Any) -> list[Unit]:
    """Those that are spelt out, other than the game's own figures."""
    parts = [*walk(steps)]
    figures = {
        id(part.parts[1])
        for part in parts
        if isinstance(part, Formula) and part.form == "@balance" and part.parts[0] == GAME.term
    }
    return [
        part
        for part in parts
        if isinstance(part, Unit)
        and len(part.word) > 1
        and part.word not in ("@it", LAST_ITEM.word, "self")
        and id(part) not in figures
    ]


@dataclass
class Referents:
    """The last of each kind of thing that was spoken of."""

    topic: Unit | None = None
    foretold: Unit | None = None  # The rule's only unit, which "it" may mean before it is named.
    item: Unit | None = None
    store: Formula | None = None
    period: Formula = EVER
    known: set[str] = field(default_factory=set)  # What is surely held by somebody.
    listed: tuple[Unit, ...] = ()  # What "one of each" is one of.
    counted: Occasion | None = None  # "Their first vote of the day."
    moved: dict[bool, Unit] = field(default_factory=dict)  # What was last gained, and what last lost.
    ranking: bool = False  # The sentence picks players out by a holding, which is then not what "3" counts.
    subject: Who | None = None  # A store or a figure of the game, if the last sentence was about one.

    def resolved(self, steps: Steps) -> Steps:
        """A sentence's steps, with what its words point back to."""
        if steps == (Aside(),):  # A title is about nothing.
            return steps
        parts, units = [*walk(steps)], units_in(steps)
        stores = [p for p in parts if isinstance(p, Formula) and p.form == "@store" and p != LAST_STORE.term]
        prices = [part.cost.unit for part in parts if isinstance(part, Price)]
        fees = [
            part.unit for part in parts if isinstance(part, Shift) and part.how == "pay" and not part.implied
        ]
        aimed = any(isinstance(part, str) and " @it" in part for part in parts)
        named = [part.parts[0] for part in parts if isinstance(part, Formula) and part.form == "@mentions"]
        named = [unit for unit in named if self.topic and stem(unit) not in self.known]  # "Drink Grog."
        self.known |= stems_in([part for part in parts if isinstance(part, Shift | UnitFact)])
        goods = [
            unit for unit in units if unit not in prices + named + fees * aimed
        ]  # In "buy one for 9 Tickets", it is no Ticket.
        # "The Doom Counter starts at 0" counts none of the rule's units.
        foretold = (
            self.foretold if all(each.parts[0].split()[-1].lower() in STORES for each in stores) else None
        )
        about = self.topic if self.subject and _HOLDER in parts else None
        first = next((part for part in parts if isinstance(part, Unit)), None)
        tested = first == IT and not any(
            isinstance(p, Shift) and p.unit == IT for p in parts[: parts.index(IT)]
        )
        about = about or (self.topic if tested or first == Unit("@it") else None)  # It cannot point forward.
        if aimed and first in (IT, LAST_ITEM):  # Nor can "one", in "sell one, gaining 4 coins".
            about = _known(about or (self.topic if first == IT else self.item))
        self.topic = about or next(iter(goods), self.topic or next(iter(units), foretold))
        self.item = next((unit for unit in units if unit.sole), self.item)
        self.store = next(iter(stores), self.store)
        self.period = next((p for p in parts if isinstance(p, Formula) and p.form == "@since"), self.period)
        self.counted = next(
            (p for p in parts if isinstance(p, Occasion) and mentions(p.test, "@tally") and not p.words),
            self.counted,
        )
        self.ranking = mentions(steps, "est of {0}")
        money = next((unit for unit in prices if unit != IT), IT)
        steps = rewrite(rewrite(steps, lambda part: self._as_before(_priced_in(money, part))), self._meant)
        self.listed = _listed(parts) or self.listed
        self.subject = next((part.who for part in walk(steps[:1]) if isinstance(part, Subject)), None)
        if self.subject and self.subject != GAME and self.subject.term.form != "@store":
            self.subject = None
        return steps

    def _as_before(self, part: Any) -> Any:
        """In "the leader on points gains 3 Hats, and the next gains 1", the 1 is a Hat."""
        if isinstance(part, Formula) and part.form == "@again" and self.moved:
            return rewrite(part, lambda each: [*self.moved.values()][-1] if each == IT else each)
        if not isinstance(part, Shift) or part.how == "set":
            return part
        if (
            part.unit == IT
            and constant(part.amount)
            and not part.other
            and (
                unit := self.moved.get(part.how == "gain")
                or (self.ranking and self.moved.get(part.how != "gain"))
            )
        ):
            return replace(part, unit=unit)
        self.moved |= {part.how == "gain": part.unit} if len(part.unit.word) > 1 else {}
        return part

    def _meant(self, part: Any) -> Any:
        if part in (IT, Unit("@it")):
            return _known(self.topic)
        if isinstance(part, str) and " @it" in part:
            word = _known(self.topic).word
            return re.sub(r"\b(a|the\]?) @it", rf"\1 {singular(word)}", part).replace("@it", word)
        if isinstance(part, str) and "the @store" in part:
            return part.replace("the @store", store_words(Who(_known(self.store))))
        further = isinstance(part, Occasion) and part.words == FURTHER
        if further and not (self.counted and self.counted.kind == part.kind):
            return replace(part, words="")
        if further or part == ANOTHER:
            return replace(_known(self.counted), test=denial(_known(self.counted).test))
        if isinstance(part, Formula) and part.form == "@of_each":
            return _known(
                self.listed[1:] and both(*(compare(balance(unit), *part.parts) for unit in self.listed))
            )
        if part == LAST_ITEM:
            return _known(self.item)
        if part == LAST_STORE.term:
            return _known(self.store)
        if part == _HOLDER and self.subject:
            return self.subject.term
        return self.period if part == LAST_PERIOD else part


def _listed(parts: list[Any]) -> tuple[Unit, ...]:
    """The things that a sentence declares or sells side by side."""
    goods = (p.goods for p in parts if isinstance(p, Price) and p.goods)
    bought = (p.unit for p in parts if isinstance(p, Shift) and p.implied and p.how == "gain")
    declared = (p.unit for p in parts if isinstance(p, UnitFact) and p.sort == "exists")
    return tuple(dict.fromkeys((*goods, *bought, *declared)))


def _priced_in(money: Unit, part: Any) -> Any:
    unnamed = isinstance(part, Price) and part.cost.unit == IT
    return replace(part, cost=replace(part.cost, unit=money)) if unnamed else part


def _known(referent: Any) -> Any:
    if not referent:
        raise Inexact
    return referent
