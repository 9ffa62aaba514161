"""Rules that each offer the same deed on their own terms, such as a hat for coins and a hat for points."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from nomicbot.clauses import Block
from nomicbot.clauses.tree import walk
from nomicbot.english.nouns import counted, singular
from nomicbot.english.text import flatten, listed, shorten
from nomicbot.game.core import Event, Play, Provision, Refused
from nomicbot.game.ledger.awards import currencies
from nomicbot.game.ledger.records import Awarded, netted
from nomicbot.reading.engine.notation import filled_in, slot_types
from nomicbot.reading.moves import Said


class StatedPrice(NamedTuple):
    """What a buyer says that they pay. They may name only the currency."""

    amount: Fraction | None
    currency: str

    def check(self, paid: dict[str, Fraction], rule: str) -> None:
        if self.currency not in paid or self.amount not in (None, paid[self.currency]):
            cost = listed(counted(amount, currency) for currency, amount in paid.items())
            raise Refused(f"That costs {cost or 'nothing'}.", rule)


def price_in(play: Play, said: Said) -> StatedPrice | None:
    """ "With pleasure" names no price."""
    amount, _, unit = said.price.rpartition(" ")
    known = (
        next((name for name in currencies(play) if singular(name) == singular(unit)), None) if unit else None
    )
    return StatedPrice(Fraction(amount) if amount else None, known or unit) if known or amount else None


def paid_since(play: Play, first_event: int, payer: str) -> dict[str, Fraction]:
    """What someone has parted with since an event of this entry, by currency."""
    awards = (event for event in play.state.events[first_event:] if isinstance(event, Awarded))
    payments = netted(award for award in awards if award.holder == payer and award.amount < 0)
    return {currency: -amount for (_, currency), amount in payments.items()}


def _is_a_bargain(block: Block) -> bool:
    """It both takes and gives, so it is the whole deed, and no mere surcharge or bonus."""
    effects = {node.value.title.split()[0] for node in walk(block.body) if node.type == "EFFECT"}
    return "transfer" in effects or ("charge" in effects and not effects.isdisjoint({"award", "deliver"}))


def deed_of(pattern: str) -> str:
    """The same for "I buy a hat" as for "I (buy|purchase) <amount:number> Hats"."""
    slots = {name: "a" if name == "amount" else name for name in slot_types(pattern)}
    return " ".join(
        "a" if word == "an" else singular(word) for word in filled_in(pattern, slots).lower().split()
    )


def bargains(play: Play, pattern: str, several: bool = False) -> list[Provision]:
    """Only drafted ones: whoever writes a clause may mean it to run beside another."""
    return [
        Provision(rule, move.block)
        for rule, clause in play.law.clauses
        for move in (clause.moves if rule.drafted else ())
        if deed_of(move.pattern) == deed_of(pattern) and _is_a_bargain(move.block)
        if not several or "amount" in slot_types(move.pattern)
    ]


def _gist(event: Event, rival: Provision) -> object:
    """Only plain awards are taken to be alike under two rules."""
    return (event.holder, event.currency, event.amount) if isinstance(event, Awarded) else rival.rule.id


def choose(
    play: Play, rivals: Sequence[Provision], said: Said, make: Callable[[Provision], object]
) -> Provision:
    """The one whose rule is cited, or else the only one under which the move can be made."""
    if cited := [rival for rival in rivals if said.rule and rival.rule.number == said.rule]:
        return cited[0]
    possible: dict[object, Provision] = {}  # Rules that come to the same leave nothing to choose.
    refusals = []
    for rival in rivals:
        try:
            with play.rehearsal():
                before = len(play.state.events)
                make(rival)
                possible.setdefault(tuple(_gist(event, rival) for event in play.state.events[before:]), rival)
        except Refused as refusal:
            refusals.append(f"Under {rival.rule.name}: {refusal.text}")
    if not possible:
        raise Refused(" ".join(refusals))
    if len(possible) > 1:
        rules = [rival.rule for rival in possible.values()]
        move = filled_in(said.clause_pattern, said.slots)
        terms = (f"- {rule.name.capitalize()}: {shorten(flatten(rule.text), 120)}" for rule in rules)
        raise Refused(
            f"That could be done under {listed((rule.name for rule in rules), 'or')}.",
            hint="\n".join([f'Say which, as in "Under {rules[0].name}, {move}."', *terms]),
        )
    return possible.popitem()[1]
