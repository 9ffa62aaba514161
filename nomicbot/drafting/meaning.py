# ruff: noqa
# fmt: off
"""What a sentence means, between its English and its clause."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, Literal, TypeVar

from nomicbot.english.nouns import singular

T = TypeVar("T")


class Inexact(Exception):
    """A reading that has no exact meaning where it stands."""


@dataclass(frozen=True)
class Term:
    """An amount, a test or a group: clause text, with `{0}` for a part and `@they` for what the context gives.

    A form with `{v}` goes through its first part, and in its other parts `@they` is each item in turn.
    """

    form: str
    parts: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Unit:
    """A currency or statistic as the rule spells it. With no word it is "it"."""

    word: str
    named: bool = False  # It has a capital, and so is a term of the game even if no rule says so.
    vague: bool = False  # As in "for each joke", which may be nothing that a player holds.
    single: bool = False  # As in "a Trophy", which shows that it has a plural.


@dataclass(frozen=True)
class Sum:
    """An amount of something."""

    amount: Term
    unit: Unit


@dataclass(frozen=True)
class Who:
    """One holder or each of many, perhaps only if a test holds of them."""

    term: Term
    many: bool = False
    test: Term | None = None


@dataclass(frozen=True)
class Occasion:
    """When steps are taken. `kind` is an event of `writer.EVENTS`, and `words` say more of some kinds."""

    kind: str
    words: str = ""  # A calendar's heading, a move's pattern, a timer's span, or the words that recall a move.
    test: Term | None = None
    they: Term | None = None  # Whom a pronoun then means.
    first: bool = False  # Only the first time for each player.
    theirs: bool = False  # It was said of the sentence's subject: "whenever they vote".


@dataclass(frozen=True)
class Shift:
    """A holding of theirs changes. A payment is a loss that a move must be able to afford."""

    how: Literal["gain", "lose", "pay", "set"]
    amount: Term
    unit: Unit
    other: Who | None = None  # From whom it is gained, or to whom it is lost.
    limit: Term | None = None  # The holding goes no further.
    implied: bool = False  # By the verb alone, as in "build a Mill".


@dataclass(frozen=True)
class Subject:
    """Steps in which "they" are these."""

    who: Who
    steps: "Steps"


@dataclass(frozen=True)
class If:
    """With no test, it is the "otherwise" of an earlier sentence."""

    test: Term | None
    steps: "Steps"
    otherwise: "Steps" = ()
    instead: bool = False  # Its steps replace those said just before.


@dataclass(frozen=True)
class When:
    """Steps for an occasion. If the occasion is `allowed`, a test around it says who may bring it about."""

    occasion: Occasion
    steps: "Steps"
    allowed: bool = False


@dataclass(frozen=True)
class Require:
    """The move is refused otherwise."""

    test: Term
    reason: str = ""


@dataclass(frozen=True)
class Ration:
    """The move may be made only so often."""

    most: Term
    since: Term
    holder: Term = Term("@they")
    name: str = ""
    quiet: bool = False  # Nothing is refused. Past the limit, the steps after it are just not taken.


@dataclass(frozen=True)
class Do:
    """Any other statement of the clause language."""

    term: Term


@dataclass(frozen=True)
class Price:
    """What the move in hand costs, or for a sale what it brings."""

    cost: Sum
    each: bool = False
    goods: Unit | None = None


@dataclass(frozen=True)
class UnitFact:
    """Something lasting about a unit."""

    sort: Literal["exists", "start", "floor", "cap", "means", "negative", "overflow"]
    unit: Unit
    amount: Term | None = None


@dataclass(frozen=True)
class Ruling:
    """An answer to one of the game's questions."""

    question: str
    answer: Term
    where: Term | None = None


@dataclass(frozen=True)
class Precedence:
    """How the rule stands to another, which is named by its number."""

    sort: Literal["despite", "replaces", "yields"]
    rule: Term


@dataclass(frozen=True)
class Aside:
    """Words that only confirm what the rule does anyway, provided that the clause holds this pattern."""

    pattern: str = ""


Step = Shift | Subject | If | When | Require | Ration | Do | Price | UnitFact | Ruling | Precedence | Aside
Steps = tuple[Step, ...]


@dataclass(frozen=True)
class Action:
    """A move in the rule's own words, with what those words themselves imply."""

    pattern: str
    steps: Steps = ()


@dataclass
class Article:
    """The steps for one occasion, which become a block of the clause."""

    occasion: Occasion
    steps: Steps
    sentences: set[int] = field(default_factory=set)
    further: bool = False  # Its sentence says "also".


def term(form: str, *parts: Any) -> Term:
    """A term from its form and parts."""
    return Term(form, parts)


IT, POINTS = Unit(""), Unit("points")
ZERO, ONE, YES = Term("0"), Term("1"), Term("yes")
THEY, GAME, PLAYERS = Who(Term("@they")), Who(Term("the game")), Who(Term("players"), many=True)
OTHERS = Who(Term("players without @they"), many=True)
AUTHOR, TARGET = Who(Term("the proponent of @proposal")), Who(Term("@target"))
NEWCOMERS, FOUNDERS = Who(Term("@newcomers"), many=True), Who(term("@existing", PLAYERS.term), many=True)
AMOUNT, EVER = Term("@amount"), Term("the start of the game")
NEVER = Term("no")
STRICT = Do(Term("@strict"))  # What cannot be afforded is refused.
UNPRICED = Do(Term("@unpriced"))  # A price has yet to be named.
FINISH = Do(Term("finish the game"))
WIN = Do(Term("declare the winners [@they]"))


def stem(unit: Unit) -> str:
    """What all spellings of a unit share."""
    return singular(unit.word.lower())


def balance(unit: Unit, holder: Term = THEY.term) -> Term:
    """How much of a unit they have."""
    return term("@balance", holder, unit)


def given(name: str, value: Term | Unit, inner: Term) -> Term:
    """A term in which `@name` is a value."""
    return inner if value == Term(f"@{name}") else term("@given", name, value, inner)


def compare(value: Term, comparison: Term) -> Term:
    """A comparison, such as `@x is at least 3`, applied to a value."""
    return given("x", value, comparison)


def both(*tests: Term | None) -> Term | None:
    """All of those tests that there are."""
    found = [test for test in tests if test]
    return Term(" and ".join(f"{{{n}}}" for n in range(len(found))), tuple(found)) if found[1:] else next(iter(found), None)


def denial(test: Term) -> Term:
    """The opposite of a test."""
    return test.parts[0] if test.form == "not {0}" else term("not {0}", test)


def group(who: Who) -> Term:
    """The list of those who pass the test."""
    whole = who.term if who.many else term("[{0}]", who.term)
    return term("each {v} in {0} where {1}", whole, who.test) if who.test else whole


def among(who: Who) -> Term:
    """Whether they are one of these."""
    return who.test if who.test and who.term == PLAYERS.term else term("@they is in {0}", group(who))


def narrowed(who: Who, test: Term | None) -> Who:
    """Those of whom a further test holds."""
    return replace(who, test=both(who.test, test))


def times(a: Term, b: Term) -> Term:
    """A product, without a needless 1."""
    return b if a == ONE else a if b == ONE else term("{0} times {1}", a, b)


def constant(amount: Term) -> bool:
    """Whether an amount is a plain number."""
    return bool(re.fullmatch(r"-?[0-9./]+", amount.form))


def walk(node: Any) -> Iterator[Any]:
    """A meaning and all that is in it."""
    yield node
    inside = [getattr(node, each.name) for each in fields(node)] if is_dataclass(node) else node
    for part in inside if isinstance(inside, list | tuple) else ():
        yield from walk(part)


def mentions(node: Any, words: str) -> bool:
    """Whether any term of a meaning holds these words."""
    return any(isinstance(part, Term) and words in part.form for part in walk(node))


def rewrite(node: T, change: Callable[[Any], Any]) -> T:
    """A meaning with `change` applied to all that is in it, from the inside out."""
    made: Any = node
    if isinstance(node, tuple):
        made = tuple(rewrite(part, change) for part in node)
    elif is_dataclass(node):
        made = type(node)(*(rewrite(getattr(node, each.name), change) for each in fields(node)))
    changed: T = change(made)
    return changed
