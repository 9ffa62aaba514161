"""One name for each currency, whichever rules are adopted, and what is held of it when the name changes."""

import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher

from nomicbot.clauses import Clause
from nomicbot.clauses.tree import walk
from nomicbot.english.nouns import singular
from nomicbot.game.core import Play, Provision, holder_name
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.ledger.awards import declared
from nomicbot.game.ledger.records import POINTS, Awarded, CurrencyRenamed, FormerCurrency, Holding, KeptByHand

_LONGEST = 2000  # Words compared.
DECLARED = re.compile(r'(?m)^currency "([^"]*)"')
_NAME = re.compile(r'"([^"]*)"|[\w-]+')


def currencies_by_rule(play: Play) -> dict[int, set[str]]:
    """The currencies that each rule in force declares."""
    return {
        rule.id: {
            name.lower() for name in declared(play, [Provision(rule, one) for one in clause.currencies])
        }
        for rule, clause in play.law.clauses
        if clause.currencies
    }


def currencies_used(clause: Clause, by: str | tuple[str, ...] = "") -> Iterator[str]:
    """Those that its statements name outright, or only the statements that begin so."""
    for block in clause.blocks:
        nodes = [node for root in (block.condition, block.body) if root for node in walk(root)]
        bound = {*block.names, *clause.definitions, *(figure.name for figure in clause.figures)}
        bound |= {node.value for node in nodes if node.type == "WORD"}
        for node in nodes:
            slots = node.value.slots if node.type in ("EFFECT", "FACT") and node.value else ()
            for slot, word in zip(slots, node.children, strict=False):
                named = word.type == "TEXT" or (word.type == "LABEL" and word.value not in bound)
                if slot.name == "currency" and named and node.value.text.startswith(by):
                    yield word.value


def as_now_named(play: Play, draft: str, prose: str, but: Rule | None) -> str:
    """A draft is fixed when it is proposed, and other rules may have named its currencies since.

    So "gem" is spelt "gems" if they have it so, a currency that has been renamed has its new name, and what
    none of them declares any longer is declared.
    """
    others = (names for rule, names in currencies_by_rule(play).items() if not but or rule != but.id)
    names = {singular(name): name for name in sorted(set[str]().union(*others))}
    own = {name.lower() for name in DECLARED.findall(draft)}
    twins = {name: names[singular(name)] for name in own - {*names.values()} if singular(name) in names}
    kept = {*names, *map(singular, (POINTS, *own, *(one.name for one in play.state[KeptByHand].all())))}
    used = sorted({name.lower() for name in currencies_used(play.mechanics.parse(draft))} - own)
    gone = [name for name in used if singular(name) not in kept]
    twins |= {one.name: one.now for one in play.state[FormerCurrency].all() if one.name in gone}
    # An amended rule goes on declaring what it still speaks of, since later rules may rest on that.
    earlier = [name for name in DECLARED.findall(but.clause or "") if name.lower() not in own] if but else []
    lost = [name for name in earlier if name.lower() in used or {*_words(name)} <= {*_words(prose)}]
    lost += [name for name in gone if name not in (*twins, *map(str.lower, lost))]

    def respelt(word: re.Match[str]) -> str:
        twin = twins.get((word[1] or word[0]).lower())
        return f'"{twin}"' if twin else word[0]

    return "".join(f'currency "{name}".\n' for name in lost) + _NAME.sub(respelt, draft)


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
        if len(names) == 1 and gone not in staying and names[0] not in merging:
            play.record(CurrencyRenamed(gone, names[0]), quiet=True)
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
