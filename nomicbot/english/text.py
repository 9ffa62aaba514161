"""Plain-text helpers shared by the readers and the writers."""

from collections.abc import Iterable
from datetime import datetime, tzinfo
from difflib import get_close_matches

_STRAIGHT = str.maketrans("“”„‟«»‘’‚‛", '""""""\'\'\'\'')


def straighten(text: str) -> str:
    """Smart quotation marks made plain. The length is unchanged, so offsets still hold."""
    return text if text.isascii() else text.translate(_STRAIGHT)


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


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known word; or nothing."""
    spelling = {name.casefold(): name for name in known}
    near = get_close_matches(word.casefold()[:80], spelling, n=1, cutoff=0.7)
    return f' Did you mean "{spelling[near[0]]}"?' if near else ""


def long_time(time: datetime, zone: tzinfo) -> str:
    local = time.astimezone(zone)
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"
