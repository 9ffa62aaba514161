"""Feeds Lark's parser one terminal at a time, and asks it what may come next."""

from functools import cache
from typing import TYPE_CHECKING, Any

from nomicbot.clauses.syntax.grammar import GRAMMAR, TERMINALS
from nomicbot.clauses.tree import SyntaxNode

if TYPE_CHECKING:
    from lark import Lark


class Feeder:
    """Reads Lark's stack and tables, which are private, so pyproject.toml pins its version."""

    def __init__(self, start: str) -> None:
        self._state: Any = parser().parse_interactive("", start).parser_state
        self._table = self._state.parse_conf.states

    def accepts(self, terminal: str) -> bool:
        """Lark's own `accepts` copies the parser for every terminal, which is far too slow for a lexer."""
        table, stack = self._table, self._state.state_stack
        action = table[stack[-1]].get(terminal)
        if not action or isinstance(action[1], int):
            return bool(action)
        # An LALR table may reduce several times before it finds that a terminal does not fit.
        stack = stack[:]
        while action and not isinstance(rule := action[1], int):
            del stack[len(stack) - len(rule.expansion) :]
            stack.append(table[stack[-1]][rule.origin.name][1])
            if terminal == "$END" and stack[-1] == self._state.parse_conf.end_state:
                return True
            action = table[stack[-1]].get(terminal)
        return bool(action)

    @property
    def depth(self) -> int:
        return len(self._state.state_stack)

    def feed(self, node: SyntaxNode) -> None:
        self._state.feed_token(node)

    def finish(self) -> SyntaxNode:
        tree: SyntaxNode = self._state.feed_token(SyntaxNode("$END"), True)
        return tree


def _branch(rule: str, children: list[SyntaxNode]) -> SyntaxNode:
    if not rule.startswith("_"):
        return SyntaxNode(str(rule), children)
    # Lark makes one of these for each item of a repetition, so measuring them would take quadratic time.
    repetition = SyntaxNode(rule)
    repetition.children = children
    return repetition


@cache
def parser() -> "Lark":
    # Imported here, so that commands which read no clause do not pay for it.
    from lark import Lark
    from lark.lexer import Lexer

    class Unused(Lexer):
        def __init__(self, configuration: object) -> None: ...

        def lex(self, *arguments: Any) -> Any:
            return iter(())

    return Lark(
        f"{GRAMMAR}\n%declare {' '.join(TERMINALS)}\n",
        parser="lalr",
        lexer=Unused,
        start=["clause", "expr", "sum", "product", "span", "unary"],
        tree_class=_branch,
        maybe_placeholders=False,
    )
