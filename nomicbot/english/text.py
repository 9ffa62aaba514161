"""Plain-text helpers shared by the readers and the writers."""

from collections.abc import Iterable

_STRAIGHT = str.maketrans("“”„‟«»‘’‚‛", '""""""\'\'\'\'')
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff"), " ")


def straighten(text: str) -> str:
    """Smart quotation marks made plain. The length is unchanged, so offsets still hold."""
    return text if text.isascii() else text.translate(_STRAIGHT)


def blank_invisible(text: str) -> str:
    """Characters of no width made spaces, so that offsets still hold."""
    return text if text.isascii() else text.translate(_INVISIBLE)


def flatten(text: str) -> str:
    """Text with wrapping, spacing and the style of quotation marks taken out."""
    return " ".join(straighten(text).split())


def shorten(text: str, width: int = 60) -> str:
    """One line of at most `width` characters."""
    line = " ".join(text[: width * 20].split())
    return line if len(line) <= width else line[: width - 3].rstrip() + "..."


def listed(items: Iterable[object], last: str = "and") -> str:
    """A list in prose: "Alice, Bob and Carol"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
