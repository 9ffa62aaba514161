"""Things of which there is only one, and titles that one player has at a time: the Conch, the Champion."""

from dataclasses import replace

from nomicbot.drafting.meaning import (
    AUTHOR,
    LAST_ITEM,
    ONE,
    PLAYERS,
    ZERO,
    Formula,
    Occasion,
    Shift,
    Steps,
    Subject,
    Unit,
    UnitFact,
    When,
    Who,
    balance,
    narrowed,
    term,
)
from nomicbot.drafting.parser import Table
from nomicbot.drafting.words.lexicon import STORES
from nomicbot.drafting.words.synonyms import MACROS
from nomicbot.english.nouns import singular

_SUMS = {*STORES, *MACROS["bonus"].split("|"), *MACROS["fee"].split("|")}  # "The Prize" is no item.


def _item(unit: Unit) -> Unit | None:
    word = unit.word.lower()
    one = word == singular(word) and word.split()[-1] not in _SUMS
    return replace(unit, sole=True, vague=True) if one else None


def holding(item: Unit) -> Formula:
    """Whether they have it."""
    return term("{0} is more than 0", balance(item))


def holder(item: Unit) -> Who:
    """Whoever has it, if anyone does."""
    return narrowed(PLAYERS, holding(item))


def _lost(item: Unit) -> Steps:
    return (Subject(holder(item), (Shift("set", ZERO, item),)),)


def _taken(item: Unit) -> Steps | None:
    """They get it, and so whoever had it does not. Without a capital it may be any figure of speech."""
    return (*_lost(item), Shift("set", ONE, item)) if item.named or item == LAST_ITEM else None


def _passed(item: Unit, who: Who) -> Steps | None:
    return (Subject(who, steps),) if (steps := _taken(item)) and not who.many else None


def _first_held(item: Unit, name: str | None) -> Steps:
    given = Subject(Who(term("@player", name)), (Shift("gain", ONE, item),))
    return (UnitFact("exists", item), *[When(Occasion("once"), (given,))] * bool(name))


ITEMS: Table = {
    "item": {"the <noun>": _item, "?it": LAST_ITEM},
    "atfirst": {"initially|at first|to (start|begin) with|for now|at (present|the (start|outset))": True},
    "firstholder": {"<proper>": lambda name: (name,), "nobody|no $player": (None,)},
    # Where an item is when the rule begins.
    "placed": {
        "[which] [$is] [<atfirst>] (held|owned|worn|possessed) [<atfirst>] by <firstholder>"
        " [<atfirst>]|[which] [<atfirst>] (start~|begin~) [out|off]"
        " (with|in the (hands|possession) of) <firstholder>"
        "|[which] [<atfirst>] belong~ to <firstholder> [<atfirst>]"
        "|which (<firstholder> $holds <atfirst>|<atfirst> <firstholder> $holds)"
        "|[and] <firstholder> ($holds it [<atfirst>]|start~ with it)"
        "|and it start~ [out|off] with <firstholder>": lambda _, name: name,
        "[which] [$is] <atfirst> (unowned|unclaimed|unheld|vacant)"
        "|[which] (start~|begin~) [out|off] (unowned|unclaimed|unheld|vacant)": lambda _: (None,),
    },
    "trait": {"?($holds|$is (on|in possession of|the holder of)) <item>": holding},
    "relative": {"(on|wearing|occupying) <item>": holding},
    "many": {
        "its (holder|owner|bearer|wearer|keeper|occupant)|[the] (holder|bearer|wearer)": holder(LAST_ITEM),
        "the (holder|owner|bearer|wearer|keeper|occupant) of <item>"
        "|<item> ('s (holder|owner|bearer)|holder)": (holder),
        "??<item>": lambda item: narrowed(PLAYERS, term("@titled", item)) if item.named else None,
    },
    "deed": {
        "?($gain|take~ [over|possession of]|seize~|become~ [the [new] holder of]) <item>"
        " [from (whoever (had|has|held|holds) it [before|last]"
        "|its (previous|former|current|last) (holder|owner))]": _taken,
        "?become~ <sole>": _taken,
    },
    "clause": {
        "<item> (go~|pass~|move~|$gets (given|transferred|awarded|passed|handed)) to <one>": _passed,
        "?<item> ($gone|fly~ off)": _lost,
        "<item> <placed>|there $is (one|a single|(exactly|only) one|$a) [(item|object) $called the] <sole>"
        " <placed>": lambda item, name, sole: _first_held(item or sole, *name),
        "[<atfirst>] <firstholder> ($holds|start~ [out|off] (with|holding)) <item> [<atfirst>]"
        "|<firstholder> <atfirst> $holds <item>": lambda _, name, item: _first_held(item, *name),
        "?<proper> $is [<atfirst>] <item> [<atfirst>]": lambda name, _, item: _first_held(item, name),
        "(whoever|the $player $who) (most recently|last) <doing>"
        " ($holds|$is|$gain) <item>": lambda occasion, item: (
            (When(replace(occasion, theirs=False), steps),) if (steps := _taken(item)) else None
        ),
        "the $author of the (most recently|last|latest) $adopted $proposal"
        " ($holds|$is) <item>": lambda item: (
            (When(Occasion("adopted"), steps),) if (steps := _passed(item, AUTHOR)) else None
        ),
        "the <sole> $is $a unique (item|entity|object|asset) <placed>"
        "|there $is $a unique (item|entity|object|asset) $called the <sole> <placed>": lambda item, name: (
            _first_held(item, *name)
        ),
    },
    "sole": {"<noun>": _item},
}
