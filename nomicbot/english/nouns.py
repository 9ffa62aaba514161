"""The names of things that are counted: one coin, two coins, much gold."""

import re
from fractions import Fraction
from functools import lru_cache

from inflection import pluralize, singularize

from nomicbot.english.numbers import in_figures

# The library takes these for Latin, or for plurals.
_ODD = {"cookie": "cookies", "brownie": "brownies", "zombie": "zombies", "pie": "pies", "die": "dice",
        "bonus": "bonuses", "glove": "gloves", "loaf": "loaves", "leaf": "leaves", "axe": "axes",
        "shoe": "shoes", "cow": "cows"}  # fmt: skip
_KEEPS_ITS_E = re.compile(r"(?i)(?:(?<![eo])av|(?<!o)ov|oliv|hiv|pixi|veggi|goodi|geni|bas|cach)es$")
# "A bottle of rum" is one rum.
MEASURES = re.findall(
    r"\w+",
    "bag bale ball bar barrel block bottle bushel can crate cup gallon horn jar keg liter litre lump mote"
    " ounce pat piece pinch pint plank pound sack scoop sheet slice ton tub unit",
)
_NO_PLURALS = ("kudos", "chaos", "cosmos", "ethos", "pathos", "gas")  # Though they end like one.
_ONE_OF = {many: one for one, many in _ODD.items()}


@lru_cache(1024)
def singular(name: str) -> str:
    """The name of one, from the name of one or of several: "gold stars" gives "gold star"."""
    head, space, last = name.rpartition(" ")
    if _KEEPS_ITS_E.search(last):
        return name[:-1]
    known = last in _ODD or last.lower() in _NO_PLURALS or not last.endswith(("s", "men", "people"))
    odd = _ONE_OF.get(last.lower())
    return head + space + ((odd and last[0] + odd[1:]) or (last if known else singularize(last)))


def plural(name: str) -> str:
    """The name of several."""
    head, space, last = singular(name).rpartition(" ")
    regular = last.endswith(("a", "i", "um"))
    odd = _ODD.get(last.lower())
    return head + space + ((odd and last[0] + odd[1:]) or (f"{last}s" if regular else pluralize(last)))


def counted(amount: int | Fraction, name: str) -> str:
    """An amount of a currency: "1 groat", "2 groats", "3 gold"."""
    one = abs(amount) == 1 and name.rpartition(" ")[2].lower() not in _NO_PLURALS
    return f"{in_figures(amount)} {singular(name) if one else name}"
