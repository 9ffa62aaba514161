"""The reference page of the words that the game lends to clauses.

python -m nomicbot.game.glossary > docs/clause-words.md
"""

from collections.abc import Iterator
from itertools import groupby

from nomicbot.clauses import GlossaryEntry
from nomicbot.game import grid, scribe, travel
from nomicbot.game.assembly import MECHANICS
from nomicbot.game.voting.questions import TALLY

_INTRODUCTION = """# The game's words in clauses

What a [clause](clauses.md) can see and do in [any game](#any-game), [with a scribe or a
grid](#with-a-scribe-or-a-grid) and [with a map](#with-a-map).
`python -m nomicbot.game.glossary` writes this page.

| Sort | Written |
|---|---|
| Question | `to decide QUESTION: answer ...`, with yes or no unless the entry says otherwise |
| Event | `before EVENT:` to refuse it, or `when EVENT:` to react |
| Fact, effect | As a value, or as a statement. Each `<name:type>` takes a value. |
| Property | `the PROPERTY of X`, or `X is PROPERTY` for one that is yes or no |

In brackets are the names that a block is given; `it` is the first. `place` is "official", "unofficial" or
"private". A **tally** gives:

- `proposal`, and its `voters`: all who may vote;
- `supporters`, `opponents`, `abstainers` and `absentees`: those counted FOR, AGAINST, PRESENT and not at all;
- `votes for`, `votes against`, `votes present` and `votes possible`: the sums of their weights;
- `turnout`: how many voted.
"""
_PARTS = {"With a scribe or a grid": (scribe.MECHANIC, grid.MECHANIC), "With a map": (travel.MECHANIC,)}
_SORTS = {"question": "Questions", "event": "Events", "fact": "Facts", "effect": "Effects"}
_KINDS = {"whole": "whole number", "any": "anything"}
_OWNERS = {"any": "anything", "game": "the game"}


def _item(entry: GlossaryEntry) -> str:
    head = f"`{entry.phrase}`"
    if entry.sort in ("question", "event") and entry.names:
        names = "a tally" if entry.names == TALLY else ", ".join(f"`{name}`" for name in entry.names)
        head += f" ({names})"
    if entry.sort == "question" and entry.kind != "truth":
        head += f", *{_KINDS.get(entry.kind, entry.kind)}*"
    return f"- {head}: {entry.doc}"


def _part(title: str, entries: list[GlossaryEntry]) -> Iterator[str]:
    yield f"## {title}\n"
    for sort, heading in _SORTS.items():
        yield "\n".join([f"### {heading}\n", *(_item(entry) for entry in entries if entry.sort == sort), ""])
    yield "### Properties\n"
    properties = sorted((entry for entry in entries if entry.sort == "property"), key=lambda e: e.kind)
    for kind, its in groupby(properties, key=lambda entry: entry.kind):
        yield "\n".join([f"Of {_OWNERS.get(kind, f'a {kind}')}:\n", *map(_item, its), ""])


def page() -> str:
    part_of = {
        (entry.sort, entry.kind, entry.phrase): title
        for title, mechanics in _PARTS.items()
        for mechanic in mechanics
        for words in mechanic.words
        for entry in words.entries()
    }
    parts: dict[str, list[GlossaryEntry]] = {title: [] for title in ("Any game", *_PARTS)}
    for entry in sorted(MECHANICS.words.entries(), key=lambda entry: entry.phrase):
        parts[part_of.get((entry.sort, entry.kind, entry.phrase), "Any game")].append(entry)
    return "\n".join([_INTRODUCTION, *(text for part in parts.items() for text in _part(*part))])


if __name__ == "__main__":
    print(page(), end="")
