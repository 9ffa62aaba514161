"""The syntax tree, which syntax/ builds, the checker checks and runtime/ compiles."""

from collections.abc import Iterator, Sequence
from typing import Any


class SyntaxNode:
    """A terminal (type in capitals) or a rule of the grammar (type in lower case)."""

    __slots__ = ("at", "children", "end", "height", "size", "type", "value")
    at: int  # in the source
    height: int
    size: int  # in steps

    def __init__(
        self, type: str, children: Sequence["SyntaxNode"] = (), value: Any = None, at: int = -1, end: int = -1
    ) -> None:
        self.type, self.children, self.value, self.end = type, children, value, end
        size = height = 0
        for child in children:
            if at < 0:
                at = child.at
            if child.height > height:
                height = child.height
            # A body pays for itself each time that it runs.
            if child.type != "body":
                size += child.size
        self.at, self.size, self.height = at, size + 1, height + 1


def its_as_of(node: SyntaxNode) -> SyntaxNode:
    """ "its X" as "the X of it"."""
    return SyntaxNode("of", [node.children[1], SyntaxNode("NAME", value="it", at=node.at)], at=node.at)


def values_given(do: SyntaxNode) -> list[SyntaxNode]:
    """The values that a "do" statement hands to its definition."""
    values = list(do.children[2:])
    return list(values[0].children) if len(values) == 1 and values[0].type == "several" else values


def walk(node: SyntaxNode) -> Iterator[SyntaxNode]:
    """The node and all that lies under it."""
    yield node
    for child in node.children:
        yield from walk(child)
