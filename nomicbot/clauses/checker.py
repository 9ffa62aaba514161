"""Finds the mistakes in a clause that show without running it."""

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from datetime import date
from typing import Any

from nomicbot.clauses.clause import READ_ONLY, Block, Clause
from nomicbot.clauses.errors import place_in
from nomicbot.clauses.figures.prose import Prose, misplaced
from nomicbot.clauses.runtime.builtins import BUILTINS, CALENDAR_NAMES
from nomicbot.clauses.runtime.frame import cannot_act
from nomicbot.clauses.runtime.lookup import NOT_SETTABLE, cannot_set, properties_named, wrong_count
from nomicbot.clauses.runtime.operators import ORDERED, ORDERINGS, result_kind
from nomicbot.clauses.tree import SyntaxNode, its_as_of, values_given, walk
from nomicbot.clauses.values import a_kind, kind_of
from nomicbot.clauses.vocabulary import Operation, Vocabulary
from nomicbot.english.spelling import did_you_mean

_MOST_PROBLEMS = 20
_PLAIN = {"number", "text", "truth", "time", "duration", "list", "nothing"}
_BROADLY = {"whole": "number", "label": "text"}


def check(
    clause: Clause,
    vocabulary: Vocabulary[Any],
    prose: str | None = None,
    attributes: Set[str] = frozenset(),
    definitions: Set[str] = frozenset(),
) -> list[str]:
    """`attributes` and `definitions` are those of the other rules. No prose, no check of figures."""
    problems = [] if prose is None else list(misplaced(clause.quoted, Prose(prose)))
    checkers = {
        block: _Checker(block, vocabulary, attributes, definitions, problems) for block in clause.blocks
    }
    for checker in checkers.values():
        checker.check()
    deeds = _deeds({name: checkers[block] for name, block in clause.definitions.items()})
    for block, checker in checkers.items():
        for name, node in checker.calls:
            if name in deeds and (who := READ_ONLY.get(block.sort)):
                checker.note(node.at, f'{cannot_act(who, name)} That uses "{deeds[name]}".')
        if checker.secret and (who := READ_ONLY.get(block.sort)):
            checker.note(block.at, f'{who} cannot see "{checker.secret}", which is secret.')
        elif checker.secret and block.sort != "definition" and not (block.private or _reveals(clause)):
            checker.note(
                block.at, f'This looks at the secret "{checker.secret}", so it must "reveal" something.'
            )
    return list(dict.fromkeys(problems))[:_MOST_PROBLEMS]


def _deeds(definitions: dict[str, "_Checker"]) -> dict[str, str]:
    """The definitions that act, themselves or through others, each with one of its effects."""
    deeds = {name: checker.deed for name, checker in definitions.items() if checker.deed}
    callers: dict[str, list[str]] = {}
    for name, checker in definitions.items():
        for called, _ in checker.calls:
            callers.setdefault(called, []).append(name)
    waiting = list(deeds)
    while waiting:
        for caller in callers.get(called := waiting.pop(), ()):
            if caller not in deeds:
                deeds[caller] = deeds[called]
                waiting.append(caller)
    return deeds


def _reveals(clause: Clause) -> bool:
    nodes = (node for block in clause.blocks for node in walk(block.body) if node.type == "EFFECT")
    return any(node.value.title == "reveal ..." for node in nodes)


def _answers(block: Block) -> bool:
    return any(node.type == "answer" for node in walk(block.body))


def _broadly(kind: str) -> str:
    return "any" if " or " in kind else _BROADLY.get(kind, kind)


def _value_kind(value: object) -> str:
    return "time" if type(value) is date else kind_of(value)


class _Checker:
    """Each method checks the node of its name, and gives the type of an expression, or "any" if unsure."""

    def __init__(
        self,
        block: Block,
        vocabulary: Vocabulary[Any],
        attributes: Set[str],
        definitions: Set[str],
        problems: list[str],
    ) -> None:
        self.block, self.clause, self.vocabulary, self.problems = block, block.clause, vocabulary, problems
        self.attributes = {*attributes, *(attribute.name for attribute in self.clause.attributes)}
        self.definitions = {*definitions, *self.clause.definitions}
        self.figures = {figure.name: _value_kind(figure.value) for figure in self.clause.figures}
        # A name that is given a second value may change its type.
        targets = [node.children[1] for node in walk(block.body) if node.type in ("set", "let")]
        self.changing = [target.value for target in targets]
        self.scope = {
            name: "any" if name in self.changing else _broadly(k) for name, k in block.names.items()
        }
        if block.subject:
            self.scope.setdefault("it", self.scope[block.subject])
        self.deed: str | None = None  # the first effect met
        self.secret: str | None = None  # one of the clause's own secrets that it looks at
        self.calls: list[tuple[str, SyntaxNode]] = []

    def check(self) -> None:
        if self.block.condition:
            self.expect(self.block.condition, "truth", 'What follows "where"')
        self.visit(self.block.body)
        if self.block.sort == "question" and not _answers(self.block):
            self.note(self.block.at, 'This never answers its question. Add "answer ...".')

    def note(self, at: int, problem: str, word: str = "", known: Set[str] = frozenset()) -> None:
        if len(self.problems) < _MOST_PROBLEMS:
            hint = did_you_mean(word, sorted(known)) if word else ""
            self.problems.append(f"{place_in(self.clause.source, at)}: {problem}{hint}")

    def visit(self, node: SyntaxNode) -> str:
        method: Callable[[SyntaxNode], str | None] = getattr(self, f"_{node.type.lower()}", self._body)
        return method(node) or "any"

    def expect(self, node: SyntaxNode, wanted: str, what: str) -> None:
        found = self.visit(node)
        if "any" not in (found, wanted) and found not in map(_broadly, wanted.split(" or ")):
            self.note(node.at, f"{what} must be {a_kind(wanted)}, but this is {a_kind(found)}.")

    def acts(self, node: SyntaxNode, what: str) -> None:
        self.deed = self.deed or what
        if who := READ_ONLY.get(self.block.sort):
            self.note(node.at, cannot_act(who, what))

    def call(self, phrase: Operation, values: list[SyntaxNode], node: SyntaxNode) -> str:
        if phrase.acts:
            self.acts(node, phrase.title)
        for value, slot in zip(values, phrase.slots, strict=True):
            self.expect(value, slot.kind, f'The {slot.name} in "{phrase.title}"')
        return _broadly(phrase.gives)

    def use_definition(self, name: str, count: int, node: SyntaxNode, for_value: bool = True) -> None:
        if block := self.clause.definitions.get(name):
            self.calls.append((name, node))
            if count != len(block.names):
                self.note(node.at, wrong_count(name, block, count))
            elif for_value and not _answers(block):
                self.note(node.at, f'The definition of "{name}" gives no answer. Run it with "do {name}".')
        elif name not in self.definitions:
            self.note(node.at, f'No rule defines "{name}".', name, self.definitions)

    def property_names(self) -> set[str]:
        return {*self.vocabulary.properties, *BUILTINS.properties, *self.attributes}

    def value_names(self) -> set[str]:
        facts = (
            " ".join(phrase.parts[0]) for phrases in self.vocabulary.facts.values() for phrase in phrases
        )
        nouns = (*self.vocabulary.nouns, *BUILTINS.nouns, *CALENDAR_NAMES)
        return {*self.scope, *self.figures, *self.definitions, *nouns, *facts}

    @contextmanager
    def binding(self, word: SyntaxNode, values: SyntaxNode) -> Iterator[None]:
        self.expect(values, "list", 'What follows "in"')
        outer = self.scope.get(word.value)
        self.scope[word.value] = "any"
        yield
        if outer is None:
            del self.scope[word.value]
        else:
            self.scope[word.value] = outer

    def over(self, source: SyntaxNode, inner: SyntaxNode | None) -> str:
        word, values, condition, ordering = source.children
        with self.binding(word, values):
            for test in condition.children:
                self.expect(test, "truth", 'What follows "where"')
            self.visit(ordering)
            if inner:
                self.visit(inner)
        return "list"

    def _body(self, node: SyntaxNode) -> None:
        for child in node.children:
            # Keywords are terminals, and some share a name with their statement.
            if child.type.islower() or child.type in ("NAME", "FACT"):
                self.visit(child)

    def _let(self, node: SyntaxNode) -> None:
        _, word, value = node.children
        kind = self.visit(value)
        self.scope[word.value] = kind if self.changing.count(word.value) == 1 else "any"

    def _set(self, node: SyntaxNode) -> None:
        _, target, value = node.children
        self.visit(value)
        target = its_as_of(target) if target.type == "its" else target
        if target.type == "of":
            name = target.children[0].value
            self.visit(target.children[1])
            self.acts(node, f"set the {name} of ...")
            if name not in self.attributes:
                unknown = f'No rule declares the attribute "{name}".'
                problem = cannot_set(name) if properties_named(self.clause, name) else unknown
                self.note(target.at, problem, name, self.attributes)
        elif target.type != "NAME" or target.value not in self.scope:
            self.note(target.at, NOT_SETTABLE, target.value if target.type == "NAME" else "", set(self.scope))

    def _branch(self, node: SyntaxNode) -> None:
        for part in [*node.children[1:3], *(child for rest in node.children[3:] for child in rest.children)]:
            self.expect(part, "any" if part.type == "body" else "truth", "A condition")

    _repeat = _branch

    def _loop(self, node: SyntaxNode) -> None:
        self.over(node.children[1], node.children[2])

    def _answer(self, node: SyntaxNode) -> None:
        if self.block.sort not in ("question", "definition", "value"):
            self.note(node.at, 'There is no question here to answer. Use "say", "refuse" or "stop".')
        self.expect(node.children[1], self.block.answer, "The answer")
        for because in node.children[2:]:
            self.visit(because)

    def _require(self, node: SyntaxNode) -> None:
        self.expect(node.children[1], "truth", "A condition")
        self.visit(node.children[2])

    def _do(self, node: SyntaxNode) -> None:
        for value in (values := values_given(node)):
            self.visit(value)
        self.use_definition(node.children[1].value, len(values), node, for_value=False)

    def _effect(self, node: SyntaxNode) -> None:
        self._fact(node.children[0])

    def _value(self, node: SyntaxNode) -> str:
        return _value_kind(node.value)

    def _text(self, node: SyntaxNode) -> str:
        self._body(node)
        return "text"

    def _list(self, node: SyntaxNode) -> str:
        self._body(node)
        return "list"

    _several = _list

    def _name(self, node: SyntaxNode) -> str | None:
        name = node.value
        if kind := self.scope.get(name) or self.figures.get(name):
            return kind
        own = self.clause.definitions.get(name)
        if not own or own.names:
            if fact := self.vocabulary.nouns.get(name) or BUILTINS.nouns.get(name):
                return self.call(fact, [], node)
            if name in CALENDAR_NAMES:
                return "text"
        if name in self.definitions:
            self.use_definition(name, 0, node)
        elif name == "it":
            self.note(node.at, 'There is nothing here for "it" or "its" to stand for.')
        elif name in self.property_names():
            self.note(node.at, f'The {name} of what? Write "the {name} of ...".')
        else:
            self.note(node.at, f'I do not know "{name}".', name, self.value_names())
        return None

    def _label(self, node: SyntaxNode) -> str | None:
        own = self.clause.definitions.get(node.value)
        bound = node.value in self.scope or node.value in self.figures or (own and not own.names)
        return self._name(node) if bound else "text"

    def _fact(self, node: SyntaxNode) -> str:
        return (
            self.call(node.value, list(node.children), node) if node.value else self.visit(node.children[0])
        )

    def _suffix(self, node: SyntaxNode) -> str:
        left, rest = node.children
        return self.call(rest.value, [left, *rest.children], node)

    def _its(self, node: SyntaxNode) -> str | None:
        return self._of(its_as_of(node))

    def _of(self, node: SyntaxNode) -> str | None:
        word, holder = node.children
        kind = self.visit(holder)
        if holder.type == "several":
            self.use_definition(word.value, len(holder.children), node)
            return None
        return self.property_of(word, kind, set())

    def property_of(self, word: SyntaxNode, kind: str, others: set[str]) -> str | None:
        name, table = word.value, properties_named(self.clause, word.value)
        if any(own.name == name and own.start.secret for own in self.clause.attributes):
            self.secret = name
        if row := table.get(kind):
            return _broadly(row[0].gives)
        if name in self.definitions:
            self.use_definition(name, 1, word)
        elif name in self.attributes or "any" in table:
            return None
        elif not table:
            known = self.property_names() | self.definitions | others
            self.note(word.at, f'I do not know "{name}".', name, known)
        elif kind != "any":
            self.note(word.at, f'"{name}" needs {a_kind(" or ".join(table))}, but this is {a_kind(kind)}.')
        return None

    def _select(self, node: SyntaxNode) -> str:
        return self.over(node.children[1], None)

    def _collect(self, node: SyntaxNode) -> str:
        return self.over(node.children[2], node.children[0])

    def _quantify(self, node: SyntaxNode) -> str:
        with self.binding(node.children[1], node.children[2]):
            self.expect(node.children[3], "truth", "A condition")
        return "truth"

    def _choose(self, node: SyntaxNode) -> str:
        self.expect(node.children[1], "truth", "A condition")
        yes, no = map(self.visit, node.children[2:])
        return yes if yes == no else "any"

    def _either(self, node: SyntaxNode) -> str:
        for child in node.children:
            if child.type != "NOT":
                self.expect(child, "truth", "A condition")
        return "truth"

    _both = _deny = _either

    def _negative(self, node: SyntaxNode) -> None:
        self.expect(node.children[1], "number or duration", 'What follows "minus"')

    def _duration(self, node: SyntaxNode) -> str:
        self.expect(node.children[0], "number", f"The count of {node.children[1].value}s")
        return "duration"

    def _arithmetic(self, node: SyntaxNode) -> str:
        left, word, right = self.visit(node.children[0]), node.children[1].value, self.visit(node.children[2])
        sides = [_PLAIN if kind == "any" else {kind} for kind in (left, right)]
        results = {kind for a in sides[0] for b in sides[1] if (kind := result_kind(a, word, b))}
        if not results:
            a, b = ("something" if kind == "any" else a_kind(kind) for kind in (left, right))
            self.note(node.at, f"I cannot work out {a} {word} {b}.")
        return results.pop() if len(results) == 1 else "any"

    def _compare(self, node: SyntaxNode) -> str:
        first, verb, second = node.children
        word, left, name = verb.value, self.visit(first), second.value
        if word in ("is", "is not") and second.type == "NAME" and self.is_test(name):
            if self.property_of(second, left, self.value_names()) not in (None, "any", "truth"):
                self.note(second.at, f'"{name}" is not yes or no. Write "the {name} of ... is ...".')
            return "truth"
        right = self.visit(second)
        if word in ORDERINGS:
            kinds = {left, right} - {"any"}
            fits = len(kinds) < 2 and kinds <= set(ORDERED)
        elif word in ("is", "is not"):
            fits = left == right or not {left, right} <= _PLAIN - {"nothing"}
        else:
            fits = (right if word.endswith(" in") else left) in ("any", "list", "text")
        if not fits:
            a, b = ("something" if kind == "any" else a_kind(kind) for kind in (left, right))
            self.note(node.at, f"It makes no sense to ask whether {a} {word} {b}.")
        return "truth"

    def is_test(self, name: str) -> bool:
        if own := self.clause.definitions.get(name):
            return bool(own.names) and name not in self.scope
        values = (self.scope, self.figures, self.vocabulary.nouns, BUILTINS.nouns, CALENDAR_NAMES)
        return not any(name in names for names in values)
