"""The reference page of the words that the game lends to clauses.

python -m nomicbot.game.glossary > docs/clause-words.md
"""

from collections.abc import Iterable

from nomicbot.clauses import GlossaryEntry
from nomicbot.game.assembly import MECHANICS
from nomicbot.game.voting.questions import TALLY

_INTRODUCTION = """# The game's words in clauses

What a clause can answer, react to, look at and do. [clauses.md](clauses.md) is the language itself. This page
is written by `python -m nomicbot.game.glossary > docs/clause-words.md`.

`it` is the first of a block's names. `place` is "official", "unofficial" or "private". A **tally** gives
these names:

| Names | Meaning |
|---|---|
| `proposal` | The one being counted. |
| `voters` | All who may vote. |
| `supporters`, `opponents`, `abstainers`, `absentees` | Counted FOR, AGAINST, PRESENT, and not at all. |
| `votes for`, `votes against`, `votes present` | The sums of their weights. |
| `votes possible` | The weight of all voters. |
| `turnout` | How many voted. |
"""
_KINDS = {"truth": "yes or no", "whole": "whole number", "any": "anything"}


def _names(entry: GlossaryEntry) -> str:
    return "a tally" if entry.names == TALLY else ", ".join(f"`{name}`" for name in entry.names)


def _table(title: str, usage: str, heads: str, rows: Iterable[tuple[str, ...]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    rule = "|---" * (heads.count("|") + 1) + "|"
    return "\n".join([f"## {title}", "", usage, "", f"| {heads} |", rule, *lines, ""])


def page() -> str:
    entries = sorted(MECHANICS.words.entries(), key=lambda entry: entry.phrase)

    def of(sort: str) -> list[GlossaryEntry]:
        return [entry for entry in entries if entry.sort == sort]

    properties = sorted(of("property"), key=lambda entry: entry.kind)
    return "\n".join(
        [
            _INTRODUCTION,
            _table(
                "Questions",
                "Written `to decide QUESTION: answer ...`.",
                "Question | Answer | Names | Notes",
                ((f"`{e.phrase}`", _KINDS.get(e.kind, e.kind), _names(e), e.doc) for e in of("question")),
            ),
            _table(
                "Events",
                "Written `before EVENT:` to refuse one, or `when EVENT:` to react to it.",
                "Event | Names | Notes",
                ((f"`{e.phrase}`", _names(e), e.doc) for e in of("event")),
            ),
            _table(
                "Facts",
                "Values. Each `<name:type>` stands for a value of that type.",
                "Fact | Meaning",
                ((f"`{e.phrase}`", e.doc) for e in of("fact")),
            ),
            _table(
                "Properties",
                "Written `the PROPERTY of X`, or `X is PROPERTY` for one that is yes or no.",
                "Of | Property | Meaning",
                ((_KINDS.get(e.kind, e.kind), f"`{e.phrase}`", e.doc) for e in properties),
            ),
            _table(
                "Effects",
                "Statements that change the game.",
                "Effect | Meaning",
                ((f"`{e.phrase}`", e.doc) for e in of("effect")),
            ),
        ]
    )


if __name__ == "__main__":
    print(page(), end="")
