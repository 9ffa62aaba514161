"""When an amendment gives a currency a new name, what is held of it goes along."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

from nomicbot.english.nouns import singular
from nomicbot.game.core import Play, Provision, holder_name
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.ledger.awards import declared
from nomicbot.game.ledger.records import POINTS, Awarded, Holding

_LONGEST = 2000  # Words compared.


def currencies_by_rule(play: Play) -> dict[int, set[str]]:
    """The currencies that each rule in force declares."""
    return {
        rule.id: {
            name.lower() for name in declared(play, [Provision(rule, one) for one in clause.currencies])
        }
        for rule, clause in play.law.clauses
        if clause.currencies
    }


def carry_balances(
    play: Play, old: Rule, earlier: dict[int, set[str]], amending: Collection[int], cause: str
) -> None:
    """Call it once `old` is amended. `earlier` is from before the first of the rules `amending` was."""
    now, text = currencies_by_rule(play), play.state[Rule].need(old.id).text
    own = now.get(old.id, set())
    staying = {POINTS}.union(*(names for rule, names in now.items() if rule not in amending))
    # Two currencies that are both held are not merged.
    merging = {name for name in set[str]().union(*earlier.values()) if _holdings(play, name)}
    for gone in sorted(earlier[old.id] - own):
        names = [
            name for name in own - earlier[old.id] - {POINTS} if _takes_place(name, gone, old.text, text)
        ]
        if len(names) != 1 or not (holdings := _holdings(play, gone)):
            continue
        if gone in staying:
            renaming = f'"Rename {gone} to {names[0]}" would change them in every rule.'
            play.record(
                Remarked(f"Other rules still speak of {gone}, so everyone's stay as they are. {renaming}")
            )
        elif names[0] in merging:
            play.record(Remarked(f"Players hold {names[0]} already, so their {gone} are not added to those."))
        else:
            play.record(Remarked(f"Everyone's {gone} are now {names[0]}."))
            for holding in holdings:
                shown = holder_name(play.state, holding.holder)
                for currency, amount in ((gone, -holding.amount), (names[0], holding.amount)):
                    play.record(Awarded(holding.holder, shown, currency, amount, cause), quiet=True)


def _holdings(play: Play, currency: str) -> list[Holding]:
    return [holding for holding in play.state[Holding].where("currency", currency) if holding.amount]


def _takes_place(new: str, old: str, before: str, after: str) -> bool:
    """Whether the one name stands in the new prose just where the other stood, with no other change there."""
    was, now = _words(before), _words(after)
    names = [" ".join(_words(name)) for name in (old, new)]
    was, now = (
        " ".join(words).replace(name, "_").split() for words, name in zip((was, now), names, strict=True)
    )
    blocks = SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks()
    return any("_" in was[a + bool(a) : a + size] for a, _, size in blocks)


def _words(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"\w+", text.lower())[:_LONGEST]]
