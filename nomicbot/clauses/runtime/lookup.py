"""What a name means when that depends on the value before it, or on other clauses."""

from collections.abc import Callable, Sequence

from nomicbot.clauses.clause import Block, Clause
from nomicbot.clauses.errors import ClauseError, LimitReached
from nomicbot.clauses.runtime.builtins import BUILTINS, CALENDAR_NAMES
from nomicbot.clauses.runtime.frame import CallFrame, Code
from nomicbot.clauses.runtime.operators import same
from nomicbot.clauses.runtime.sizes import SMALL, admit, built, weigh
from nomicbot.clauses.values import Thing, Value, a_kind, describe, kind_of
from nomicbot.clauses.vocabulary import Property
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed

_PROPERTY_STEPS = 5
_ATTRIBUTE_STEPS = 10
_SETTING_STEPS = 50
_DEFINITION_LEVELS = 3
NOT_SETTABLE = 'Only a name made with "let", or "the ATTRIBUTE of" something, can be set.'


class Lookup:
    """The clause's own names come first, then the game's, the language's, and those of other clauses."""

    def __init__(self, clause: Clause, code_of: Callable[[Block], Callable[[CallFrame], bool]]) -> None:
        self.clause, self.code_of = clause, code_of

    def definition(self, frame: CallFrame, name: str) -> Block | None:
        if own := self.clause.definitions.get(name):
            return own
        found = frame.host.definition(name)
        return found[1] if found else None

    def perform(self, frame: CallFrame, name: str, values: Sequence[Value]) -> CallFrame:
        if not (block := self.definition(frame, name)):
            known = [*frame.names, *self.clause.definitions, *self.clause.vocabulary.nouns]
            raise ClauseError(f'No rule in force defines "{name}".{did_you_mean(name, known)}')
        if len(values) != len(block.names):
            raise ClauseError(wrong_count(name, block, len(values)))
        names = dict(zip(block.names, values, strict=True))
        inner = CallFrame(frame.host, frame.meter, names, frame.read_only, frame.said)
        inner.enter(block, self.code_of(block), _DEFINITION_LEVELS)
        return inner

    def answer(self, frame: CallFrame, name: str, values: Sequence[Value]) -> Value:
        inner = self.perform(frame, name, values)
        if not inner.answered:
            raise ClauseError(f'The definition of "{name}" gave no answer.')
        return inner.value

    def _finder(self, name: str) -> Callable[[Value], tuple[Property, bool] | None]:
        table = properties_named(self.clause, name)
        hidden = {attribute.kind for attribute in self.clause.attributes if attribute.name == name}
        general = table.get("any")
        return lambda holder: table.get(kind := kind_of(holder)) or (None if kind in hidden else general)

    def property(self, name: str, at: int) -> Callable[[CallFrame, Value], Value]:
        find, source = self._finder(name), self.clause.source
        own = any(attribute.name == name for attribute in self.clause.attributes)

        def get(frame: CallFrame, holder: Value) -> Value:
            meter = frame.meter
            try:
                if not (row := find(holder)):
                    if not own and self.definition(frame, name):
                        return self.answer(frame, name, (holder,))
                    return self._attribute(frame, holder, name)
                found, builtin = row
                meter.spend(_PROPERTY_STEPS + found.cost)
                if not builtin:
                    if type(holder) not in SMALL:
                        meter.spend(weigh(holder))
                    return admit(found.function(frame.host, holder), meter)
                return built(found.function(frame, holder), meter)  # type: ignore[no-any-return]
            except ClauseError as error:
                raise error.at(source, at) from error.__cause__

        return get

    def _attribute(self, frame: CallFrame, holder: Value, name: str) -> Value:
        frame.meter.spend(_ATTRIBUTE_STEPS + weigh(holder))
        if holder is None:
            raise ClauseError(f"I cannot find the {name} of nothing.")
        try:
            return admit(frame.host.attribute(holder, name), frame.meter)
        except ClauseError as error:
            kinds = properties_named(self.clause, name)
            if isinstance(error, LimitReached) or error.place or not kinds:
                raise
            holders = listed(map(a_kind, kinds), "or")
            raise ClauseError(
                f'"{name}" needs {holders}, but this is {describe(holder, frame.host)}.'
            ) from None

    def setter(self, name: str) -> Callable[[CallFrame, Value, Value], None]:
        find = self._finder(name)

        def put(frame: CallFrame, holder: Value, value: Value) -> None:
            frame.may_act(f"set the {name} of ...")
            if holder is None:
                raise ClauseError(f"I cannot set the {name} of nothing.")
            if find(holder):
                raise ClauseError(cannot_set(name))
            frame.meter.spend(_SETTING_STEPS + 4 * (weigh(holder) + weigh(value)))
            frame.host.set_attribute(holder, name, value)

        return put

    def test(self, name: str, as_value: Code, at: int) -> Callable[[CallFrame, Value], bool]:
        """ "X is NAME" asks X for a property or attribute, unless the name stands for a value."""
        get, find = self.property(name, at), self._finder(name)
        own = any(attribute.name == name for attribute in self.clause.attributes)
        noun = name in self.clause.vocabulary.nouns or name in BUILTINS.nouns or name in CALENDAR_NAMES

        def test(frame: CallFrame, holder: Value) -> bool:
            if not own and not find(holder):
                block = None if noun else self.definition(frame, name)
                if noun or name in frame.names or (block and not block.names):
                    return same(holder, as_value(frame), frame.host, frame.meter)
            if type(value := get(frame, holder)) is bool:
                return value
            if noun and not own:
                return same(holder, as_value(frame), frame.host, frame.meter)
            if value is None and type(holder) is Thing:
                return False
            problem = f'"is {name}" needs yes or no, but the {name} is {describe(value, frame.host)}.'
            raise ClauseError(problem).at(self.clause.source, at)

        return test


def properties_named(clause: Clause, name: str) -> dict[str, tuple[Property, bool]]:
    """By kind of holder: the property and whether it is built in. The clause's attributes hide some."""
    hidden = {attribute.kind for attribute in clause.attributes if attribute.name == name}
    table = {kind: (found, True) for kind, found in BUILTINS.properties.get(name, {}).items()}
    table |= {kind: (found, False) for kind, found in clause.vocabulary.properties.get(name, {}).items()}
    if "any" in hidden or name in clause.definitions:
        return {}
    return {kind: row for kind, row in table.items() if kind not in hidden}


def wrong_count(name: str, block: Block, given: int) -> str:
    """The complaint when a definition is given too many values, or too few."""
    wanted = list(block.names)
    usage = (
        f"the {name} of ({', '.join(wanted)})" if len(wanted) > 1 else " of ".join([f"the {name}", *wanted])
    )
    return f'"{name}" takes {len(wanted)} value{"s" * (len(wanted) != 1)}, not {given}. Write "{usage}".'


def cannot_set(name: str) -> str:
    """The complaint when a clause sets a property."""
    return f'The game works out "{name}" itself. Only variables and attributes can be set.'
