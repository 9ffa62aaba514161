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
class Formula:
    """An amount, test or group: clause text, with `{0}` for a part and `@they` for what the context gives.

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
    sole: bool = False  # As in "the Conch", of which there is only one.


@dataclass(frozen=True)
class Sum:
    """An amount of something."""

    amount: Formula
    unit: Unit


@dataclass(frozen=True)
class Who:
    """One holder or each of many, perhaps only if a test holds of them."""

    term: Formula
    many: bool = False
    test: Formula | None = None


@dataclass(frozen=True)
class Occasion:
    """When steps are taken. `kind` is an event of `writer.EVENTS`, and `words` say more of some kinds."""

    kind: str
    words: str = (
        ""  # A calendar's heading, a move's pattern, a timer's span, or the words that recall a move.
    )
    test: Formula | None = None
    they: Formula | None = None  # Whom a pronoun then means.
    first: bool = False  # Only the first time for each player.
    theirs: bool = False  # It was said of the sentence's subject: "whenever they vote".


@dataclass(frozen=True)
class Shift:
    """A holding of theirs changes. A payment is a loss that a move must be able to afford."""

    how: Literal["gain", "lose", "pay", "set"]
    amount: Formula
    unit: Unit
    other: Who | None = None  # From whom it is gained, or to whom it is lost.
    limit: Formula | None = None  # The holding goes no further.
    implied: bool = False  # By the verb alone, as in "build a Mill".
    earned: bool = False  # It is "for" something, which only an event of the game can be taken to be.


@dataclass(frozen=True)
class Subject:
    """Steps in which "they" are these."""

    who: Who
    steps: "Steps"


@dataclass(frozen=True)
class If:
    """With no test, it is the "otherwise" of an earlier sentence."""

    test: Formula | None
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

    test: Formula
    reason: str = ""


@dataclass(frozen=True)
class Ration:
    """The move may be made only so often."""

    most: Formula
    since: Formula
    holder: Formula = Formula("@they")
    name: str = ""
    quiet: bool = False  # Nothing is refused. Past the limit, the steps after it are just not taken.


@dataclass(frozen=True)
class Do:
    """Any other statement of the clause language."""

    term: Formula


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
    amount: Formula | None = None


@dataclass(frozen=True)
class Decree:
    """An answer to one of the game's questions."""

    question: str
    answer: Formula
    where: Formula | None = None


@dataclass(frozen=True)
class Precedence:
    """How the rule stands to another, which is named by its number."""

    sort: Literal["despite", "replaces", "supplants", "yields"]  # To supplant a rule leaves nothing of it.
    rule: Formula


@dataclass(frozen=True)
class Aside:
    """Words that only confirm what the rule does anyway, provided that the clause holds this pattern."""

    pattern: str = ""


Step = Shift | Subject | If | When | Require | Ration | Do | Price | UnitFact | Decree | Precedence | Aside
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


def term(form: str, *parts: Any) -> Formula:
    """A term from its form and parts."""
    return Formula(form, parts)


IT, POINTS = Unit(""), Unit("points")
ZERO, ONE, YES = Formula("0"), Formula("1"), Formula("yes")
THEY, GAME, PLAYERS = Who(Formula("@they")), Who(Formula("the game")), Who(Formula("players"), many=True)
OTHERS = Who(Formula("players without @they"), many=True)
AUTHOR, TARGET = Who(Formula("the proponent of @proposal")), Who(Formula("@target"))
JUDGE, PLAINTIFF = Who(Formula("the judge of @case")), Who(Formula("the plaintiff of @case"))
NOBODY = Formula("@nobody")  # Whom a pronoun means at an event that names no player.
ACTOR = Who(Formula("@actor"))
NEWCOMERS, FOUNDERS = Who(Formula("@newcomers"), many=True), Who(term("@existing", PLAYERS.term), many=True)
AMOUNT, EVER = Formula("@amount"), Formula("the start of the game")
LAST_ITEM, LAST_STORE, LAST_PERIOD = Unit("@item"), Who(term("@store", "@it")), Formula("@period")
OTHERWISE = Formula("@otherwise")  # The test of the sentence before does not hold.
NEVER = Formula("no")
STRICT = Do(Formula("@strict"))  # What cannot be afforded is refused.
STRICTLY = (When(Occasion("recalled", "priced", theirs=True), (STRICT,)),)  # The same, of an earlier price.
UNPRICED = Do(Formula("@unpriced"))  # A price has yet to be named.
ONCE_A_PROPOSAL = Ration(ONE, EVER, Formula("@proposal"), "{the player}", quiet=True)
FINISH = Do(Formula("finish the game"))
WIN = Do(Formula("declare the winners [@they]"))


def stem(unit: Unit) -> str:
    """What all spellings of a unit share."""
    return singular(unit.word.lower())


def balance(unit: Unit, holder: Formula = THEY.term) -> Formula:
    """How much of a unit they have."""
    return term("@balance", holder, unit)


def given(name: str, value: Formula | Unit, inner: Formula) -> Formula:
    """A term in which `@name` is a value."""
    return inner if value == Formula(f"@{name}") else term("@given", name, value, inner)


def needing(inner: Formula, *parts: Formula | str) -> Formula:
    """A term or statement that relies on further parts of the clause, such as an attribute and its upkeep."""
    return term("@needing", inner, *(Formula(part) if isinstance(part, str) else part for part in parts))


def compare(value: Formula, comparison: Formula) -> Formula:
    """A comparison, such as `@x is at least 3`, applied to a value."""
    return given("x", value, comparison)


def both(*tests: Formula | None) -> Formula | None:
    """All of those tests that there are."""
    found = [test for test in tests if test]
    return (
        Formula(" and ".join(f"{{{n}}}" for n in range(len(found))), tuple(found))
        if found[1:]
        else next(iter(found), None)
    )


def conjuncts(test: Formula | None) -> list[Formula]:
    """The tests that `both` has joined."""
    if test and re.fullmatch(r"\{0\}(?: and \{[0-9]\})+", test.form):
        return [each for part in test.parts for each in conjuncts(part)]
    return [test] if test else []


def denial(test: Formula) -> Formula:
    """The opposite of a test."""
    return test.parts[0] if test.form == "not {0}" else term("not {0}", test)


def group(who: Who) -> Formula:
    """The list of those who pass the test."""
    whole = who.term if who.many else term("[{0}]", who.term)
    return term("each {v} in {0} where {1}", whole, who.test) if who.test else whole


def among(who: Who) -> Formula:
    """Whether they are one of these."""
    return who.test if who.test and who.term == PLAYERS.term else term("@they is in {0}", group(who))


def narrowed(who: Who, test: Formula | None) -> Who:
    """Those of whom a further test holds."""
    return replace(who, test=both(who.test, test))


def times(a: Formula, b: Formula) -> Formula:
    """A product, without a needless 1."""
    if a.form == "{0} divided by {1}" and a.parts[0] == ONE and b != ONE:
        return term(a.form, b, a.parts[1])
    return b if a == ONE else a if b == ONE else term("{0} times {1}", a, b)


def rounded(amount: Formula, rounding: Formula | None) -> Formula:
    """An amount, rounded if the rule says so."""
    return given("x", amount, rounding) if rounding else amount


def constant(amount: Formula) -> bool:
    """Whether an amount is a plain number."""
    return bool(re.fullmatch(r"-?[0-9./]+", amount.form))


def walk(node: Any) -> Iterator[Any]:
    """A meaning and all that is in it."""
    yield node
    inside = [getattr(node, each.name) for each in fields(node)] if is_dataclass(node) else node
    for part in inside if isinstance(inside, list | tuple) else ():
        yield from walk(part)


def stems_in(node: object) -> set[str]:
    """Of all the units that a meaning speaks of."""
    return {stem(part) for part in walk(node) if isinstance(part, Unit)}


def is_instead(steps: Steps) -> bool:
    """Whether steps replace earlier ones."""
    return any(isinstance(part, If) and part.instead for part in walk(steps))


def mentions(node: Any, words: str) -> bool:
    """Whether any term of a meaning holds these words."""
    return any(isinstance(part, Formula) and words in part.form for part in walk(node))


def rewrite(node: T, change: Callable[[Any], Any]) -> T:
    """A meaning with `change` applied to all that is in it, from the inside out."""
    made: Any = node
    if isinstance(node, tuple):
        made = tuple(rewrite(part, change) for part in node)
    elif is_dataclass(node):
        kind: Any = type(node)
        made = kind(*(rewrite(getattr(node, each.name), change) for each in fields(node)))
    changed: T = change(made)
    return changed
