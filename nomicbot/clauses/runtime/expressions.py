"""Compiles expressions to closures."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from nomicbot.clauses.clause import Block
from nomicbot.clauses.errors import ClauseError
from nomicbot.clauses.literals import in_zone
from nomicbot.clauses.runtime.builtins import BUILTINS, CALENDAR_NAMES
from nomicbot.clauses.runtime.frame import CallFrame, Code
from nomicbot.clauses.runtime.lookup import Lookup
from nomicbot.clauses.runtime.operators import ORDERINGS, calculate, compare, contains, same
from nomicbot.clauses.runtime.sizes import HUGE, SMALL, admit, as_text, built, limit_text, weigh
from nomicbot.clauses.tree import SyntaxNode, its_as_of
from nomicbot.clauses.values import UNITS, Value, conform, describe, members, order
from nomicbot.clauses.vocabulary import Operation

_WHOLE = {"plus": operator.add, "minus": operator.sub, "times": operator.mul, "mod": operator.mod}
_CALL_STEPS = 8


def _constant(value: Value) -> Code:
    return lambda frame: value


def _dated(days: Any) -> Code:
    def dated(frame: CallFrame) -> Any:
        frame.meter.spend(10 * weigh(days))
        return in_zone(days, frame.host.zone)

    return dated


class Expressions:
    """Each method compiles the node of its name."""

    def __init__(self, block: Block, lookup: Lookup) -> None:
        self.block, self.lookup = block, lookup
        self.vocabulary = block.clause.vocabulary
        self.figures = {figure.name: figure for figure in block.clause.figures}
        self.scope = {name: name for name in block.names}  # name: its key in the frame
        if block.subject:
            self.scope.setdefault("it", block.subject)

    def compile(self, node: SyntaxNode) -> Code:
        method: Callable[[SyntaxNode], Code] = getattr(self, f"_{node.type.lower()}")
        return method(node)

    def condition(self, node: SyntaxNode) -> Code:
        code = self.compile(node)
        if node.type in ("compare", "both", "either", "deny", "quantify"):
            return code

        def truth(frame: CallFrame) -> bool:
            if type(value := code(frame)) is not bool:
                raise self.error(node, f"Expected yes or no, but this is {describe(value, frame.host)}.")
            return value

        return truth

    def wording(self, node: SyntaxNode) -> Code:
        code = self.compile(node)
        return lambda frame: as_text(code(frame), frame.host, frame.meter)

    def error(self, node: SyntaxNode, message: str) -> ClauseError:
        return ClauseError(message).at(self.block.clause.source, node.at)

    @contextmanager
    def binding(self, word: SyntaxNode) -> Iterator[str]:
        """The name of a loop hides another only while the loop lasts."""
        outer = self.scope.get(word.value)
        self.scope[word.value] = key = f"{word.value}@{word.at}"
        yield key
        if outer is None:
            del self.scope[word.value]
        else:
            self.scope[word.value] = outer

    def items(self, node: SyntaxNode) -> Code:
        code = self.compile(node)

        def items(frame: CallFrame) -> Sequence[Value]:
            if type(values := code(frame)) is tuple:
                return values
            if type(values) is not frozenset:
                raise self.error(node, f"Expected a list, but this is {describe(values, frame.host)}.")
            frame.meter.spend(4 * weigh(values))
            return members(values)

        return items

    @contextmanager
    def source(self, node: SyntaxNode) -> Iterator[tuple[str, Code]]:
        """For "x in L where C sorted by K": the key of x, and code for the chosen items in order."""
        word, values, condition, ordering = node.children
        items, steps = self.items(values), 1 + condition.size + 3 * (ordering.size - 1)
        with self.binding(word) as key:
            test = self.condition(condition.children[0]) if condition.children else None
            rank = self.compile(ordering.children[0]) if ordering.children else None

            def chosen(frame: CallFrame) -> Sequence[Value]:
                found, names = items(frame), frame.names
                frame.meter.spend(steps * len(found))
                if test:
                    kept = []
                    for names[key] in found:
                        if test(frame):
                            kept.append(names[key])
                    found = kept
                if rank:
                    ranked = []
                    for names[key] in found:
                        frame.meter.spend(8 * weigh(value := rank(frame)))
                        ranked.append((order(value), names[key]))
                    ranked.sort(key=operator.itemgetter(0), reverse=len(ordering.children) > 1)
                    found = [item for _, item in ranked]
                return found  # type: ignore[no-any-return]

            yield key, chosen

    def call(self, phrase: Operation, nodes: Sequence[SyntaxNode], at: int, effect: bool = False) -> Code:
        slots = [
            (self.compile(node), slot.kind, f'The {slot.name} in "{phrase.title}"')
            for node, slot in zip(nodes, phrase.slots, strict=True)
        ]
        function, steps, acts = phrase.function, _CALL_STEPS + phrase.cost, phrase.acts
        builtin, source = phrase in BUILTINS.phrases, self.block.clause.source

        def call(frame: CallFrame) -> Any:
            host, meter = frame.host, frame.meter
            try:
                if acts:
                    frame.may_act(phrase.title)
                values = []
                for code, kind, what in slots:
                    if type(value := code(frame)) not in SMALL and (not builtin or type(value) is frozenset):
                        meter.spend(weigh(value) * (4 if kind == "list" else 1))
                    values.append(value if kind == "any" else conform(value, kind, host, what))
                meter.spend(steps)
                if builtin:
                    return built(function(frame, *values), meter)
                result = function(host, *values)
                return None if effect else admit(result, meter)
            except ClauseError as error:
                raise error.at(source, at) from error.__cause__

        return call

    def _value(self, node: SyntaxNode) -> Code:
        if type(day := node.value) is date:
            return _dated(day)
        return _constant(node.value)

    def _text(self, node: SyntaxNode) -> Code:
        if not node.children:
            return _constant(node.value)
        parts = [
            self.wording(part) if n % 2 else _constant(part.value) for n, part in enumerate(node.children)
        ]

        def text(frame: CallFrame) -> Any:
            texts = [part(frame) for part in parts]
            limit_text(sum(map(len, texts)))
            return built("".join(texts), frame.meter)

        return text

    def owns(self, name: str) -> bool:
        definition = self.block.clause.definitions.get(name)
        return name in self.scope or name in self.figures or bool(definition and not definition.names)

    def _name(self, node: SyntaxNode) -> Code:
        name = node.value
        if key := self.scope.get(name):

            def variable(frame: CallFrame) -> Value:
                try:
                    return frame.names[key]
                except KeyError:
                    raise self.error(node, f'"{name}" has no value yet.') from None

            return variable
        if figure := self.figures.get(name):
            return _dated(figure.value) if figure.dated else _constant(figure.value)
        if not self.owns(name):
            if fact := self.vocabulary.nouns.get(name) or BUILTINS.nouns.get(name):
                return self.call(fact, (), node.at)
            if name in CALENDAR_NAMES:
                return _constant(CALENDAR_NAMES[name])
        return lambda frame: frame.names[name] if name in frame.names else self.lookup.answer(frame, name, ())

    def _label(self, node: SyntaxNode) -> Code:
        return self._name(node) if self.owns(node.value) else _constant(node.value)

    def _fact(self, node: SyntaxNode) -> Code:
        return self.call(node.value, node.children, node.at) if node.value else self.compile(node.children[0])

    def _suffix(self, node: SyntaxNode) -> Code:
        left, rest = node.children
        return self.call(rest.value, [left, *rest.children], node.at)

    def _of(self, node: SyntaxNode) -> Code:
        name, holder = node.children
        if holder.type == "several":
            codes = [self.compile(child) for child in holder.children]
            return lambda frame: self.lookup.answer(frame, name.value, [code(frame) for code in codes])
        code, get = self.compile(holder), self.lookup.property(name.value, node.at)
        return lambda frame: get(frame, code(frame))

    def _its(self, node: SyntaxNode) -> Code:
        return self._of(its_as_of(node))

    def _list(self, node: SyntaxNode) -> Code:
        codes = [self.compile(child) for child in node.children if child.type != "OPEN_LIST"]
        return lambda frame: built(tuple([code(frame) for code in codes]), frame.meter)

    _several = _list

    def _select(self, node: SyntaxNode) -> Code:
        with self.source(node.children[1]) as (_, chosen):
            return lambda frame: tuple(chosen(frame))

    def _collect(self, node: SyntaxNode) -> Code:
        value, _, source = node.children
        with self.source(source) as (key, chosen):
            code = self.compile(value)

        def collect(frame: CallFrame) -> Any:
            found, names, meter, values = chosen(frame), frame.names, frame.meter, []
            meter.spend(value.size * len(found))
            for names[key] in found:
                values.append(item := code(frame))
                if type(item) not in SMALL:
                    meter.spend(weigh(item))  # As it grows, or weighing the whole could take minutes.
            return built(tuple(values), meter)

        return collect

    def _quantify(self, node: SyntaxNode) -> Code:
        quantifier, word, values, condition = node.children
        items, steps = self.items(values), condition.size + 1
        with self.binding(word) as key:
            test = self.condition(condition)
        decisive, verdict = quantifier.value != "every", bool(quantifier.value == "some")

        def quantify(frame: CallFrame) -> bool:
            names = frame.names
            for names[key] in items(frame):
                frame.meter.spend(steps)
                if test(frame) is decisive:
                    return verdict
            return not verdict

        return quantify

    def _choose(self, node: SyntaxNode) -> Code:
        test, (yes, no) = self.condition(node.children[1]), map(self.compile, node.children[2:])
        return lambda frame: yes(frame) if test(frame) else no(frame)

    def _either(self, node: SyntaxNode) -> Code:
        tests, decisive = [self.condition(child) for child in node.children], node.type == "either"

        def either(frame: CallFrame) -> object:
            for test in tests:
                if test(frame) is decisive:
                    return decisive
            return not decisive

        return either

    _both = _either

    def _deny(self, node: SyntaxNode) -> Code:
        test = self.condition(node.children[1])
        return lambda frame: not test(frame)

    def _negative(self, node: SyntaxNode) -> Code:
        return self._calculation("times", _constant(-1), self.compile(node.children[1]))

    def _duration(self, node: SyntaxNode) -> Code:
        count, unit = node.children
        return self._calculation("times", self.compile(count), _constant(UNITS[unit.value]))

    def _arithmetic(self, node: SyntaxNode) -> Code:
        left, word, right = node.children
        return self._calculation(word.value, self.compile(left), self.compile(right))

    def _calculation(self, word: str, left: Code, right: Code) -> Code:
        whole = _WHOLE.get(word)

        def calculation(frame: CallFrame) -> Any:
            a, b = left(frame), right(frame)
            if whole and type(a) is int and type(b) is int and b and -HUGE < (result := whole(a, b)) < HUGE:
                return result
            return calculate(word, a, b, frame.host, frame.meter)

        return calculation

    def _compare(self, node: SyntaxNode) -> Code:
        first, verb, second = node.children
        word, left = verb.value, self.compile(first)
        wanted = "not" not in word
        if word in ("is", "is not") and second.type == "NAME" and not self.owns(second.value):
            test = self.lookup.test(second.value, self._name(second), second.at)
            return lambda frame: test(frame, left(frame)) is wanted
        right = self.compile(second)
        if word in ("is", "is not"):
            return lambda frame: same(left(frame), right(frame), frame.host, frame.meter) is wanted
        if ordering := ORDERINGS.get(word):

            def ordered(frame: CallFrame) -> bool:
                a, b = left(frame), right(frame)
                if type(a) is int and type(b) is int:
                    return ordering(a, b)
                return compare(word, a, b, frame.host, frame.meter)

            return ordered
        if word.endswith(" in"):
            left, right = right, left
        return lambda frame: contains(left(frame), right(frame), frame.host, frame.meter) is wanted
