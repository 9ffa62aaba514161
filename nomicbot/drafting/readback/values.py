"""Expressions in English."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from fractions import Fraction
from typing import Any

from nomicbot.clauses import Block, Clause
from nomicbot.clauses.runtime.builtins import CALENDAR_NAMES
from nomicbot.clauses.tree import SyntaxNode, its_as_of, walk
from nomicbot.clauses.values import a_kind, show_duration
from nomicbot.clauses.vocabulary import SLOT, Operation
from nomicbot.drafting.readback import bookkeeping, terms
from nomicbot.english.dates import day_and_month
from nomicbot.english.nouns import counted, plural
from nomicbot.english.text import listed

_SUMS = {"plus": operator.add, "minus": operator.sub, "times": operator.mul, "divided by": operator.truediv}
_COMPOUND = {"arithmetic", "either", "both", "choose", "collect", "suffix", "list", "several"}
CONDITIONS = ("compare", "both", "either", "deny", "quantify")
_LARGEST = 10**30
_STATED = r"the (?:\w+ )?stated number"


def literal(value: Any) -> str:
    """A value that stands in a clause."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, timedelta):
        return show_duration(value)
    if isinstance(value, date):
        return f"{day_and_month(value)} {value.year}"
    if isinstance(value, tuple):
        return listed(map(literal, value))
    return "nothing" if value is None else str(value)


def spaced(name: str) -> str:
    """A name that a clause has coined, as words."""
    return re.sub(r"[-_]", " ", name)


class ValueWords:
    """Words the expressions of one block. Each method that is named for a type of node words that type."""

    def __init__(self, clause: Clause, block: Block, names: dict[str, str]) -> None:
        self.clause, self.figures = clause, {figure.name: figure for figure in clause.figures}
        self.names = dict(names)  # The words for each name that is bound.
        self.meanings: dict[str, SyntaxNode] = {}  # Names that are read as what they stand for.
        self.nouns: dict[str, str] = {}  # For a member of each list that has been noted.
        self.carried: str | None = None  # The amount that a timer was started with.
        # A node is worded several times over, which nesting would make exponential.
        self._said: dict[tuple[object, ...], str] = {}
        if block.subject:
            self.names.setdefault("it", names[block.subject])

    def say(self, node: SyntaxNode) -> str:
        node = self.meant(node)
        if (key := (node, *self.names.items())) not in self._said:
            number = self.number(node) if node.type in ("arithmetic", "negative") else None
            method: Callable[[SyntaxNode], str] = getattr(self, f"_{node.type.lower()}")
            self._said[key] = method(node) if number is None else str(number)
        return self._said[key]

    def operand(self, node: SyntaxNode) -> str:
        """In brackets, if it might otherwise run into the words around it."""
        node, words = self.meant(node), self.say(node)
        loose = node.type in _COMPOUND or ", " in words or (node.type == "of" and " and " in words)
        return f"({words})" if loose and " " in words and node.type.lower() != "text" else words

    def meant(self, node: SyntaxNode) -> SyntaxNode:
        if node.type == "FACT" and not node.value:
            return node.children[0]
        if node.type in ("NAME", "LABEL") and node.value in self.meanings and node.value not in self.names:
            return self.meant(self.meanings[node.value])
        if node.type == "arithmetic" and node.children[1].value == "times":
            factor, _, rest = node.children
            if factor.type in ("NAME", "VALUE") and self.number(factor) == 1:
                return self.meant(rest)
        return its_as_of(node) if node.type == "its" else node

    def number(self, node: SyntaxNode) -> Fraction | None:
        """Its value, if that is a number that never varies."""
        node, value = self.meant(node), None
        if node.type == "VALUE":
            value = node.value
        elif node.type == "NAME" and node.value in self.figures and node.value not in self.names:
            value = self.figures[node.value].value
        elif node.type == "negative" and (inner := self.number(node.children[1])) is not None:
            value = -inner
        elif node.type == "arithmetic" and node.children[1].value in _SUMS:
            left, right = self.number(node.children[0]), self.number(node.children[2])
            value = _SUMS[node.children[1].value](left, right) if left is not None and right else None
        exact = type(value) in (int, Fraction) and max(abs(value.numerator), value.denominator) < _LARGEST  # type: ignore[union-attr]
        return Fraction(value) if exact else None  # type: ignore[arg-type]

    def bare(self, node: SyntaxNode) -> str:
        """The name of a currency or an office, without quotation marks."""
        node = self.meant(node)
        if node.type == "list":
            return listed(map(self.bare, node.children[1:]))
        return str(node.value) if node.type == "TEXT" else self.say(node)

    def tally(self, name: SyntaxNode) -> str:
        """What a tally counts."""
        return terms.TALLIES.get(re.sub(r" [0-9]+$", "", words := self.bare(name)), words)

    def is_a_check(self, definition: Block) -> bool:
        """Whether it answers yes unless it refuses."""
        answers = [node.children[1] for node in walk(definition.body) if node.type == "answer"]
        return bool(answers) and all(one.value is True for one in answers)

    def is_mark(self, name: str) -> bool:
        """Whether it is an attribute that starts as no."""
        starts = (
            one.start.body.children[0].children[1] for one in self.clause.attributes if one.name == name
        )
        return any(start.type == "VALUE" and start.value is False for start in starts)

    def unit(self, node: SyntaxNode) -> str:
        """The currency, or currencies, of an amount."""
        words = self.bare(node)
        return f"each of {words}" if " and " in words else words

    def since(self, node: SyntaxNode) -> str:
        """The span of time that a tally covers."""
        words = self.say(node)
        if ago := re.fullmatch(rf"{terms.NAMES['now']} minus (?:1 (\w+)|(.*))", words):
            return f"in the last {ago[1] or ago[2]}"
        return terms.SPANS.get(words, f"since {words}")

    def amount(self, node: SyntaxNode, unit: str) -> str:
        if (number := self.number(node)) is not None:
            return f"{number} of {unit}" if unit.startswith(("that ", "the ")) else counted(number, unit)
        words = self.say(node)
        if words.startswith("a random number from") and self.meant(node).type == "FACT":
            return words.replace(" from", f" of {unit} from", 1)
        if re.fullmatch(_STATED, words):
            return f"{words if unit == plural(unit) else words.replace('number', 'amount')} of {unit}"
        much = "many" if unit == plural(unit) else "much"
        return f"as {much} {unit} as {words}" if " " in words else f"{words} {unit}"

    def owned(self, holder: SyntaxNode, what: str) -> str:
        words = self.operand(holder)
        simple = len(words.split()) <= 4 and self.meant(holder).type in ("NAME", "of", "TEXT")
        return f"{self.holder(holder)}'s {what}" if simple else f"the {what} of {words}"

    def holder(self, node: SyntaxNode) -> str:
        return self.bare(node) if self.meant(node).type == "TEXT" else self.operand(node)

    def filled(self, phrase: Operation, values: Sequence[SyntaxNode], form: str | None = None) -> str:
        form = terms.PHRASES.get(phrase.title) or form or SLOT.sub("{}", phrase.text)
        say = self.say if phrase.acts and form.endswith("{}") and len(values) == 1 else self.operand
        labels = (slot.kind == "label" for slot in phrase.slots)
        return form.format(
            *(self.bare(one) if label else say(one) for one, label in zip(values, labels, strict=True))
        )

    # Conditions

    def denied(self, node: SyntaxNode) -> str:
        node = self.meant(node)
        if node.type == "compare":
            return self._compare(node, terms.OPPOSITES[node.children[1].value])
        return f"it is not so that {self.operand(node)}"

    def _deny(self, node: SyntaxNode) -> str:
        return self.denied(node.children[1])

    def _both(self, node: SyntaxNode) -> str:
        mixed = ("either", "both", "choose", "quantify")
        parts = [f"({self.say(c)})" if self.meant(c).type in mixed else self.say(c) for c in node.children]
        return (" and " if node.type == "both" else " or ").join(parts)

    _either = _both

    def _compare(self, node: SyntaxNode, verb: str = "") -> str:
        left, word, right = map(self.meant, node.children)
        verb = verb or word.value
        if left.type == "arithmetic" and left.children[1].value == "plus" and verb in terms.HAVING:
            total, added = self.number(right), self.number(left.children[2])
            if total is not None and added is not None:
                left, right = self.meant(left.children[0]), SyntaxNode("VALUE", value=total - added)
        tally = bookkeeping.values_of(left, bookkeeping.TALLY)
        if tally and verb == "is" and self.number(right) == 0 and self.bare(tally[0]).startswith("starting "):
            return f"{self.holder(tally[1])} has not yet had the {self.bare(tally[0])} grant"
        if (holding := self.holding(left)) and verb in terms.HAVING and not self._is_test(right):
            holder, unit = holding
            if self.number(right) is not None or re.fullmatch(rf"\S+|{_STATED}", self.say(right)):
                return f"{self.holder(holder)} {terms.HAVING[verb]} {self.amount(right, unit)}"
        if verb in ("is", "is not") and right.type == "TEXT":
            if self.say(left) == terms.NAMES["place"] and right.value in terms.PLACES:
                return f"it {verb} done {terms.PLACES[right.value]}"
            if left.type == "of" and left.children[0].value == "category" and not self._hidden("category"):
                return f"{self.say(left.children[1])} {verb} {a_kind(right.value)}"
        if verb in ("is", "is not") and self._is_test(right):
            if any(attribute.name == right.value for attribute in self.clause.attributes):
                return f"{self.say(left)} {verb} marked as {spaced(right.value)}"
            return f"{self._side(left)} {verb} {terms.TESTS.get(right.value, spaced(right.value))}"
        if verb.endswith(" in"):
            among = self.meant(right)
            if among.type == "list" and len(among.children) > 1:
                options = listed(map(self.operand, among.children[1:]), "or")
                return f"{self.say(left)} {verb.removesuffix(' in')} {options}"
            verb = verb.replace(" in", " among")
        return f"{self._side(left)} {verb} {self._side(right)}"

    def _side(self, node: SyntaxNode) -> str:
        """Unbracketed, a choice's last arm would seem to be all that is compared."""
        return self.operand(node) if node.type == "choose" else self.say(node)

    def _is_test(self, node: SyntaxNode) -> bool:
        known = self.names, self.figures, self.clause.vocabulary.nouns, CALENDAR_NAMES, terms.NAMES
        return node.type == "NAME" and not any(node.value in names for names in known)

    def holding(self, node: SyntaxNode) -> tuple[SyntaxNode, str] | None:
        """The holder and the currency, if this is what someone holds."""
        if node.type == "of" and node.children[0].value == "score" and not self._hidden("score"):
            return node.children[1], "points"
        if node.type == "FACT" and node.value.title == "the balance of ... in ...":
            return node.children[0], self.bare(node.children[1])
        return None

    def _hidden(self, name: str) -> bool:
        return name in self.clause.definitions or any(one.name == name for one in self.clause.attributes)

    def _choose(self, node: SyntaxNode) -> str:
        _, test, yes, no = node.children
        return f"{self.operand(yes)} if {self.say(test)}, and otherwise {self.operand(no)}"

    # Lists

    @contextmanager
    def member(
        self, word: SyntaxNode, items: SyntaxNode, condition: SyntaxNode | None
    ) -> Iterator[tuple[str, str]]:
        """Binds a name to "that player", and gives the noun with the words that say which ones."""
        items = self.meant(items)
        noun, which = self._member_of(items)
        taken = sum(words.endswith(f" {noun}") and words.startswith("that ") for words in self.names.values())
        that, outer = f"that {['', 'other ', 'third '][min(taken, 2)]}{noun}", self.names
        self.names = outer | {word.value: that}
        if condition:
            link = " and " if which.startswith("who") else " "
            which = f"{which}{link}{_relative(self.say(condition), that, noun)}".strip()
        try:
            yield noun, f" {which}".rstrip()
        finally:
            self.names = outer

    def _member_of(self, items: SyntaxNode) -> tuple[str, str]:
        key = items.value.text if items.type == "FACT" else items.value if items.type == "NAME" else None
        if key in terms.MEMBERS and self.say(items) in (key, terms.NAMES.get(key), f"the {key}"):
            return terms.MEMBERS[key]
        inner = items.children[1].children[1] if items.type == "select" else None
        inner = items.children[0] if items.type == "suffix" else inner
        noun = self._member_of(self.meant(inner))[0] if inner else self.nouns.get(key or "", "one")
        return noun, f"among {self.operand(items)}"

    @contextmanager
    def source(self, node: SyntaxNode) -> Iterator[tuple[str, str]]:
        word, items, condition, ordering = node.children
        with self.member(word, items, condition.children[0] if condition.children else None) as (noun, which):
            if ordering.children:
                first = "highest" if len(ordering.children) > 1 else "lowest"
                which += f", by {self.say(ordering.children[0])} with the {first} first"
            yield noun, which

    def _select(self, node: SyntaxNode) -> str:
        with self.source(node.children[1]) as (noun, which):
            return f"each {noun}{which}"

    def _collect(self, node: SyntaxNode) -> str:
        with self.source(node.children[2]) as (noun, which):
            value, that = self.say(node.children[0]), self.names[node.children[2].children[0].value]
            if (
                not which
                and value.startswith(f"{that}'s ")
                and self.meant(node.children[0]).type != "arithmetic"
            ):
                return f"each {noun}{value.removeprefix(that)}"
            return f"{value}, for each {noun}{which}"

    def _quantify(self, node: SyntaxNode) -> str:
        quantifier, word, items, condition = node.children
        if quantifier.value == "every":
            with self.member(word, items, None) as (noun, which):
                return f"for every {noun}{which}, {self.say(condition)}"
        with self.member(word, items, condition) as (noun, which):
            return f"there is {quantifier.value} {noun}{which}"

    def _list(self, node: SyntaxNode) -> str:
        return listed(self.operand(item) for item in node.children if item.type != "OPEN_LIST") or "none"

    _several = _list

    # Single values

    def _value(self, node: SyntaxNode) -> str:
        return literal(node.value)

    def _text(self, node: SyntaxNode) -> str:
        parts = [f"[{self.say(part)}]" if n % 2 else part.value for n, part in enumerate(node.children)]
        return f'"{"".join(parts) if parts else node.value}"'

    def _name(self, node: SyntaxNode) -> str:
        name = node.value
        if name in self.names:
            return self.names[name]
        if figure := self.figures.get(name):
            return figure.text if figure.kind == "time of day" else literal(figure.value)
        if name in self.clause.definitions:
            return f"the {spaced(name)}"
        noun = self.clause.vocabulary.nouns.get(name)
        return (
            terms.NAMES.get(name)
            or CALENDAR_NAMES.get(name)
            or f"the {noun.text if noun else spaced(name)}".replace("the the ", "the ")
        )

    def _label(self, node: SyntaxNode) -> str:
        bound = (
            node.value in self.names or node.value in self.figures or node.value in self.clause.definitions
        )
        return self._name(node) if bound else str(node.value)

    def _fact(self, node: SyntaxNode) -> str:
        if holding := self.holding(node):
            return self.owned(holding[0], f"balance of {holding[1]}")
        if node.value.title == bookkeeping.TALLY:
            name, holder, time = node.children
            if self.carried and (name.type, name.value) == ("LABEL", "timer"):
                return self.carried
            return f"{self.owned(holder, f'count of {self.tally(name)}')} {self.since(time)}"
        return self.filled(node.value, node.children)

    def _suffix(self, node: SyntaxNode) -> str:
        left, rest = node.children
        if not rest.children:
            return f"{self.say(left)}, {SLOT.sub('', rest.value.text).strip()}"
        return self.filled(rest.value, [left, *rest.children])

    def _of(self, node: SyntaxNode) -> str:
        name, holder = node.children[0].value, self.meant(node.children[1])
        if name in self.clause.definitions:
            if holder.type == "several":
                met = " is met" * self.is_a_check(self.clause.definitions[name])
                return f"the {spaced(name)}{met} for {self.say(holder)}"
            return f"the {spaced(name)} of {self.operand(holder)}"
        if name in terms.PROPERTIES and not self._hidden(name):
            if name == "count" and holder.type == "select":
                with self.source(holder.children[1]) as (noun, which):
                    return f"the number of {plural(noun)}{which}"
            if name == "count":
                words = self.say(holder)
                named = holder.type == "NAME" and '"' not in words
                return f"the number of {words.removeprefix('the ') if named else self.operand(holder)}"
            return terms.PROPERTIES[name].format(self.operand(holder))
        if name in terms.OF_TWO and holder.type == "list" and len(holder.children) == 3:
            return f"the {terms.OF_TWO[name]} of {self.say(holder)}"
        if name in ("sum", "largest", "smallest", "first", "last", "length"):
            return f"the {name} of {self.operand(holder)}"
        return self.owned(holder, terms.RENAMED.get(name, spaced(name)))

    def _negative(self, node: SyntaxNode) -> str:
        return f"minus {self.operand(node.children[1])}".removeprefix("minus minus ")

    def _duration(self, node: SyntaxNode) -> str:
        count, unit = node.children
        number = self.number(count)
        return f"{self.operand(count)} {unit.value}s" if number is None else counted(number, f"{unit.value}s")

    def _arithmetic(self, node: SyntaxNode) -> str:
        left, word, right = map(self.meant, node.children)
        if word.value == "mod":
            return f"the remainder of {self.operand(left)} divided by {self.operand(right)}"
        chained = left.type == "arithmetic" and left.children[1].value == word.value
        share = word.value == "times" and 0 < (self.number(left) or 0) < 1
        first = self.say(left) if chained else self.operand(left)
        return f"{first} {'of' if share else word.value} {self.operand(right)}"


def _relative(condition: str, that: str, noun: str) -> str:
    """A condition on "that player", as the words that follow "each player"."""
    person = noun == "player"
    if condition.startswith(that) and condition.count(that) == 1:
        rest = condition.removeprefix(that)
        return f"whose{rest[2:]}" if rest.startswith("'s") else f"{'who' if person else 'that'}{rest}"
    return f"for {'whom' if person else 'which'} {condition}"
