"""Runs blocks. A statement's code returns true when the block is over."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from nomicbot.clauses.clause import READ_ONLY, Block
from nomicbot.clauses.errors import ClauseError, LimitReached, Refusal
from nomicbot.clauses.meter import MAX_SAID, Meter
from nomicbot.clauses.runtime.expressions import Expressions
from nomicbot.clauses.runtime.frame import CallFrame, Code, Host, SaidLines
from nomicbot.clauses.runtime.lookup import NOT_SETTABLE, Lookup
from nomicbot.clauses.runtime.sizes import SMALL, admit, weigh
from nomicbot.clauses.tree import SyntaxNode, its_as_of, values_given
from nomicbot.clauses.values import Value, conform
from nomicbot.clauses.vocabulary import key_of
from nomicbot.errors import Mistake

# The host's own calls lie between one run and the next in a cascade.
_RUN_LEVELS = 10
_EFFECT_STEPS = 40
# A host function that trips over a clause's values fails that clause, not the bot.
_FAULTS = (ArithmeticError, LookupError, ValueError, TypeError, AttributeError)
_key_of = lru_cache(maxsize=1024)(key_of)


class Result(NamedTuple):
    """What came of running a block."""

    answered: bool
    value: Value
    because: str | None
    said: list[str]
    matched: bool  # false when the block's "where" did not hold


def run(block: Block, host: Host, names: Mapping[str, object], meter: Meter) -> Result:
    """Raises Refusal when the clause says no, and ClauseError when it fails."""
    bound = {_key_of(name): admit(value, meter) for name, value in names.items()}
    frame = CallFrame(host, meter, bound, READ_ONLY.get(block.sort), SaidLines())
    try:
        matched = frame.enter(block, block.code or code_of(block), _RUN_LEVELS)
    except ClauseError as error:
        raise error.at(block.clause.source, block.at) from error.__cause__
    except RecursionError:
        raise LimitReached("This goes too deep.").at(block.clause.source, block.at) from None
    return Result(frame.answered, frame.value, frame.because, list(frame.said), matched)


def code_of(block: Block) -> Callable[[CallFrame], bool]:
    """A block's code, compiled when it is first wanted."""
    if not block.code:
        block.code = Statements(block, Lookup(block.clause, code_of)).whole()
    return block.code


class Statements(Expressions):
    """Compiles statements as well."""

    def whole(self) -> Callable[[CallFrame], bool]:
        where = self.block.condition
        test = self._sequence([(self.condition(where), where.at)], where.size) if where else None
        body = self.compile(self.block.body)

        def whole(frame: CallFrame) -> bool:
            if test and not test(frame):
                return False
            body(frame)
            return True

        return whole

    def _body(self, node: SyntaxNode) -> Code:
        return self._sequence([(self.compile(child), child.at) for child in node.children], node.size)

    def _sequence(self, statements: list[tuple[Code, int]], steps: int) -> Code:
        source = self.block.clause.source

        def sequence(frame: CallFrame) -> bool:
            frame.meter.spend(steps)
            for code, at in statements:
                try:
                    if code(frame):
                        return True
                except ClauseError as error:
                    raise error.at(source, at) from error.__cause__
                except _FAULTS as fault:
                    raise ClauseError(f"This could not be done: {fault}.").at(source, at) from fault
                except Mistake as mistake:
                    # Refusals, and whatever else the host means to catch again, pass through.
                    if type(mistake) is not Mistake:
                        raise
                    raise ClauseError(str(mistake)).at(source, at) from mistake
            return False

        return sequence

    def _let(self, node: SyntaxNode) -> Code:
        _, word, value = node.children
        code = self.compile(value)
        return self._assignment(self.scope.setdefault(word.value, word.value), code)

    def _assignment(self, key: str, code: Code) -> Code:
        def assign(frame: CallFrame) -> None:
            frame.names[key] = code(frame)

        return assign

    def _set(self, node: SyntaxNode) -> Code:
        _, target, value = node.children
        target, code = its_as_of(target) if target.type == "its" else target, self.compile(value)
        if target.type == "of":
            put, holder = self.lookup.setter(target.children[0].value), self.compile(target.children[1])
            return lambda frame: put(frame, holder(frame), code(frame))
        if target.type == "NAME" and target.value in self.scope:
            return self._assignment(self.scope[target.value], code)

        def fail(frame: CallFrame) -> None:
            raise ClauseError(NOT_SETTABLE)

        return fail

    def _branch(self, node: SyntaxNode) -> Code:
        parts = [*node.children[1:3], *node.children[3].children]
        pairs = zip(parts[::2], parts[1::2], strict=False)
        arms = [(self.condition(test), self.compile(body)) for test, body in pairs]
        otherwise = self.compile(parts[-1]) if len(parts) % 2 else None

        def branch(frame: CallFrame) -> object:
            for test, body in arms:
                if test(frame):
                    return body(frame)
            return otherwise and otherwise(frame)

        return branch

    def _loop(self, node: SyntaxNode) -> Code:
        with self.source(node.children[1]) as (key, chosen):
            body = self.compile(node.children[2])

        def loop(frame: CallFrame) -> bool:
            names = frame.names
            for names[key] in chosen(frame):  # noqa: SIM110
                if body(frame):
                    return True
            return False

        return loop

    def _repeat(self, node: SyntaxNode) -> Code:
        test, body = self.condition(node.children[1]), self.compile(node.children[2])

        def repeat(frame: CallFrame) -> bool:
            while test(frame):
                frame.meter.spend(node.size)
                if body(frame):
                    return True
            return False

        return repeat

    def _answer(self, node: SyntaxNode) -> Code:
        code, kind = self.compile(node.children[1]), self.block.answer
        because = self.wording(node.children[2]) if len(node.children) > 2 else None

        def answer(frame: CallFrame) -> bool:
            value = code(frame)
            if kind != "any":
                if type(value) not in SMALL:
                    frame.meter.spend(weigh(value))
                value = conform(value, kind, frame.host, "The answer")
            frame.value, frame.because, frame.answered = value, because(frame) if because else None, True
            return True

        return answer

    def _require(self, node: SyntaxNode) -> Code:
        test, reason = self.condition(node.children[1]), self.wording(node.children[2])

        def require(frame: CallFrame) -> None:
            if not test(frame):
                raise Refusal(reason(frame))

        return require

    def _refuse(self, node: SyntaxNode) -> Code:
        reason = self.wording(node.children[1])

        def refuse(frame: CallFrame) -> None:
            raise Refusal(reason(frame))

        return refuse

    def _say(self, node: SyntaxNode) -> Code:
        wording = self.wording(node.children[1])

        def say(frame: CallFrame) -> None:
            frame.meter.spend(10 + len(line := wording(frame)) // 4)
            frame.said.append(line)
            frame.said.length += len(line) + 1
            if frame.said.length > MAX_SAID:
                raise LimitReached(f"A block may say only {MAX_SAID:,} characters.")

        return say

    def _stop(self, node: SyntaxNode) -> Code:
        return lambda frame: True

    def _do(self, node: SyntaxNode) -> Code:
        name, codes = node.children[1].value, [self.compile(value) for value in values_given(node)]

        def do(frame: CallFrame) -> None:
            self.lookup.perform(frame, name, [code(frame) for code in codes])

        return do

    def _effect(self, node: SyntaxNode) -> Code:
        effect = node.children[0]
        call = self.call(effect.value, effect.children, node.at, effect=True)

        def act(frame: CallFrame) -> None:
            frame.meter.spend(_EFFECT_STEPS)
            call(frame)

        return act
