"""One way of writing a move, in place of its pattern."""

from collections.abc import Iterator, Mapping

from nomicbot.reading.engine.notation import Group, Part, PatternSlot, parse, slot_types


def placeholders(pattern: str) -> dict[str, str]:
    """A word in capitals for each slot. A name too short to be a word gives way to the slot's type."""
    words: dict[str, str] = {}
    for name, kind in slot_types(pattern).items():
        word = (name if len(name) > 2 else kind).upper()
        words[name.lower()] = f"{word}{len(words) + 1}" if word in words.values() else word
    return words


def written(pattern: str, slots: Mapping[str, str]) -> str:
    """The first of each choice, with the slots filled. What is optional stays only if it has a slot."""
    phrase = ""
    for piece in _pieces(parse(pattern), slots):
        close = not phrase or phrase[-1] in "[(" or piece[0] in "]),.:'"
        phrase += piece if close else f" {piece}"
    return phrase


def _pieces(parts: list[Part], slots: Mapping[str, str]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Group):
            if not part.optional or _fills(part.options[0], slots):
                yield from _pieces(part.options[0], slots)
        elif isinstance(part, PatternSlot):
            words = slots.get(part.name.lower(), part.name.upper())
            yield f"{{ {words} }}" if part.type == "block" else words
        elif words := " ".join(part.text.split()):
            yield words


def _fills(parts: list[Part], slots: Mapping[str, str]) -> bool:
    return any(
        _fills(part.options[0], slots)
        if isinstance(part, Group)
        else isinstance(part, PatternSlot) and part.name.lower() in slots
        for part in parts
    )
