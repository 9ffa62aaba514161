r"""The notation in which both the built-in grammar and the game's phrases are written.

words and marks   in any case, with any spacing or wrapping between them
[optional]        may be nested
(one|other)
<name:type>       a slot, filled by the reader of that type
<name:type=WORDS> the same, with the words that an example puts in it
<name:type>'s     a slot in the possessive
<name=WORDS>      words whose presence is reported
\[                the mark itself
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from nomicbot.english.nouns import singular
from nomicbot.english.text import straighten
from nomicbot.errors import Mistake

LONGEST_PATTERN = 400
MOST_SLOTS = 12
_PIECE = re.compile(r"\\.|<[^<>]*>|[][()|<>\\]|[^][()|<>\\]+", re.DOTALL)
_SLOT = re.compile(r"<\s*([^\W\d][\w -]*?)\s*(?::\s*(\w[\w '-]*?)\s*)?(?:=\s*(\S.*?)\s*)?>", re.DOTALL)
_DEEPEST = 10
# What an example puts in a slot that has no words of its own: by its name, or else by its type.
_SAMPLES = {
    **dict.fromkeys(("number", "rule", "proposal", "case", "suggestion"), "2"),
    **dict.fromkeys(("player", "name", "who", "holder", "successor"), "Bob"),
    "names": "Bob and Carol",
    "numbers": "2, 3",
    "address": "dana@example.org",
    "time": "2024-01-06",
    "deadline": "Monday",
    "block": "...",
}
_LONGEST_EXAMPLE = 66  # A line of mail.


class Literal(NamedTuple):
    """Words and marks that must be there."""

    text: str


class PatternSlot(NamedTuple):
    """A gap in a pattern, filled by the reader of its type."""

    name: str
    type: str
    sample: str = ""


class PatternFlag(NamedTuple):
    name: str
    text: str


class Group(NamedTuple):
    """A choice among wordings, in parentheses or, if it may be left out, in brackets."""

    options: list[list["Part"]]
    optional: bool


Part = Literal | PatternSlot | PatternFlag | Group


def parse(pattern: str) -> list[Part]:
    """Raises Mistake, in a player's words."""
    groups = [Group([[]], optional=False)]
    for piece in _PIECE.findall(straighten(pattern)):
        group = groups[-1]
        if piece in ("[", "("):
            if len(groups) > _DEEPEST:
                raise Mistake(f"The phrase has brackets more than {_DEEPEST} deep.")
            groups.append(Group([[]], optional=piece == "["))
            group.options[-1].append(groups[-1])
        elif piece in ("]", ")"):
            if len(groups) == 1 or group.optional != (piece == "]"):
                raise Mistake(
                    f'The phrase has a "{piece}" that closes nothing. For the mark, write \\{piece}'
                )
            if not all(group.options):
                raise Mistake(f'The phrase has an empty choice before "{piece}".')
            groups.pop()
        elif piece == "|":
            if len(groups) == 1:
                raise Mistake('A "|" belongs between brackets, as in (token|tokens).')
            group.options.append([])
        elif piece[0] == "<":
            if not (slot := _SLOT.fullmatch(piece)):
                raise Mistake(f'"{piece}" is not a slot. Write one as <name:type>, such as <amount:number>.')
            group.options[-1].append(
                PatternFlag(slot[1], slot[3])
                if slot[3] and not slot[2]
                else PatternSlot(slot[1], slot[2] or slot[1], slot[3] or "")
            )
        elif piece == "\\":
            raise Mistake("The phrase ends with a backslash.")
        elif piece.removeprefix("\\").strip():
            group.options[-1].append(Literal(piece.removeprefix("\\").strip()))
    if len(groups) > 1:
        raise Mistake(f'The phrase has a "{"[" if groups[-1].optional else "("}" that is never closed.')
    return groups[0].options[0]


def leaves(parts: list[Part]) -> Iterator[Literal | PatternSlot | PatternFlag]:
    """Every part that is no group, however deep it lies."""
    for part in parts:
        if isinstance(part, Group):
            for option in part.options:
                yield from leaves(option)
        else:
            yield part


def _has_literal(parts: list[Part]) -> bool:
    """Whichever way the pattern is matched, some literal word or mark is."""
    return any(
        not part.optional and all(map(_has_literal, part.options))
        if isinstance(part, Group)
        else not isinstance(part, PatternSlot)
        for part in parts
    )


def _names(parts: list[Part]) -> set[str]:
    """Alternatives may share a slot's name, since only one of them is matched."""
    names: set[str] = set()
    for part in parts:
        if isinstance(part, Group):
            new = {name for option in part.options for name in _names(option)}
        else:
            new = set() if isinstance(part, Literal) else {part.name}
        if twice := names & new:
            raise Mistake(f'The phrase has two slots called "{min(twice)}".')
        names |= new
    return names


def check_pattern(pattern: str) -> str | None:
    """What is wrong with a pattern, in a player's words, or None."""
    if len(pattern) > LONGEST_PATTERN:
        return f"The phrase is longer than {LONGEST_PATTERN} characters."
    try:
        parts = parse(pattern)
        _names(parts)
    except Mistake as mistake:
        return str(mistake)
    if sum(isinstance(leaf, PatternSlot) for leaf in leaves(parts)) > MOST_SLOTS:
        return f"The phrase has more than {MOST_SLOTS} slots."
    if not _has_literal(parts):
        return "The phrase needs a word or mark of its own that is always there, or it would match any line."
    return None


def slot_types(pattern: str) -> dict[str, str]:
    """Each slot's type as written. A flag such as <negated=NEGATED> has the type "flag"."""
    named = (leaf for leaf in leaves(parse(pattern)) if not isinstance(leaf, Literal))
    return {leaf.name: leaf.type if isinstance(leaf, PatternSlot) else "flag" for leaf in named}


def _sentence(parts: Iterable[Literal | PatternSlot | PatternFlag], slots: Mapping[str, str]) -> str:
    shown = ""
    for part in parts:
        if isinstance(part, PatternSlot):
            value = slots.get(part.name, "...")
            piece = f"{{ {value} }}" if part.type == "block" else value
        else:
            piece = part.text
        piece = " ".join(piece.split())
        close = not shown or shown[-1] in "[(" or piece in ("]", ")", ",", ".") or piece.startswith("'s")
        shown += piece if close else f" {piece}"
    return re.sub(r"(?<= 1 )[a-z]{3,}s\b", lambda unit: singular(unit[0]), shown)


def _one_way(parts: list[Part], known: Container[str]) -> Iterator[Literal | PatternSlot | PatternFlag]:
    """The pattern with no gap that it can do without, but the known ones. Of like words it has the first."""

    def gaps(option: list[Part]) -> list[str]:
        return [leaf.name for leaf in leaves(option) if not isinstance(leaf, Literal)]

    for part in parts:
        if not isinstance(part, Group):
            yield part
            continue
        fullest = max(part.options, key=lambda option: len(gaps(option)))
        said, names = [_sentence(leaves(option), {}) for option in part.options], gaps(fullest)
        wanted = bool(names) and names[0] in known
        if part.optional and not (wanted if names else said[0][0].isalpha()):
            continue
        if not names and said[-1].lower() == f"{said[0]}s".lower():
            yield Literal(said[-1])
        else:
            yield from _one_way(fullest if wanted else part.options[0], known)


def usage(pattern: str, samples: Mapping[str, str] | None = None) -> str:
    """Sentences to copy, quoted so that they are no moves: `"RULES" or "RULES AS OF 2024-01-06"`."""
    parts = parse(pattern)
    own = {
        leaf.name: leaf.text
        if isinstance(leaf, PatternFlag)
        else leaf.sample or _SAMPLES.get(leaf.name) or _SAMPLES.get(leaf.type)
        for leaf in leaves(parts)
        if not isinstance(leaf, Literal)
    }
    slots = {name: words for name, words in (own | dict(samples or {})).items() if words}
    short, first, full = (_sentence(_one_way(parts, known), slots) for known in ((), [*slots][:1], slots))
    return " or ".join(
        dict.fromkeys(f'"{way}"' for way in (short, first if len(full) > _LONGEST_EXAMPLE else full))
    )


def unparse(parts: list[Part]) -> str:
    """The pattern that has these parts."""
    pieces = []
    for part in parts:
        if isinstance(part, Group):
            options = "|".join(map(unparse, part.options))
            pieces.append(f"[{options}]" if part.optional else f"({options})")
        elif isinstance(part, Literal):
            pieces.append(re.sub(r"[][()|<>\\]", r"\\\g<0>", part.text))
        else:
            pieces.append(f"<{part.name}{':' if isinstance(part, PatternSlot) else '='}{part[1]}>")
    return " ".join(pieces)


def _fill(parts: list[Part], slots: Mapping[str, str]) -> Iterator[Literal | PatternSlot | PatternFlag]:
    def filled(option: list[Part]) -> int:
        return sum(not isinstance(leaf, Literal) and leaf.name in slots for leaf in leaves(option))

    for part in parts:
        if isinstance(part, Group):
            unflagged_first = sorted(part.options, key=lambda option: isinstance(option[0], PatternFlag))
            best = max(unflagged_first, key=filled)
            yield from _fill(best, slots) if filled(best) or not part.optional else ()
        else:
            yield part


def filled_in(pattern: str, slots: Mapping[str, str]) -> str:
    """The shortest sentence that fills a pattern's slots with these values."""
    return _sentence(_fill(parse(pattern), slots), slots)
