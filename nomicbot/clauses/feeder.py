"""Feeds Lark's parser one terminal at a time, and asks it what may come next."""

from typing import Any

from nomicbot.clauses.grammar import FIRST_SPELLING, Node, parser

_GROUPS = {
    "NAME": "a value",
    "WORD": "a name",
    "LET": 'a statement such as "let" or "if"',
    "FIGURE": 'a heading such as "when" or "to decide"',
    "TEXT_TAIL": '"}"',
}
_PUNCTUATION = [
    "_DOT", "_COLON", "_CLOSE", "_CLOSE_LIST", "_END_IF", "_END_FOR", "_END_WHILE", "IS", "_BE", "_TO", "_IN",
    "_THEN", "_ELSE", "_HAS", "_STARTING", "WHO", "_HELP",
]  # fmt: skip


class Feeder:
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

    def feed(self, node: Node) -> None:
        self._state.feed_token(node)

    def finish(self) -> Node:
        tree: Node = self._state.feed_token(Node("$END"), True)
        return tree

    def expected(self) -> list[str]:
        """What could stand here, in a player's words."""
        wanted = [f'"{FIRST_SPELLING[terminal]}"' for terminal in _PUNCTUATION if self.accepts(terminal)]
        wanted += [words for terminal, words in _GROUPS.items() if self.accepts(terminal)]
        if self.accepts("TEXT") and not self.accepts("NAME"):
            wanted.append("a text in quotation marks, without braces")
        if self.accepts("ADD"):
            wanted.append('a word such as "is" or "plus"')
        elif self.accepts("_OF"):
            wanted.append('"of"')
        return wanted
