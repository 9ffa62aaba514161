"""A change of one rule, in words."""

from nomicbot.game.core import Play
from nomicbot.game.rules.trial import Change
from nomicbot.reading.changes import word_diff
from nomicbot.reading.engine.notation import usage


def describe(play: Play, change: Change) -> str:
    """What a voter or the scribe is told of a change, with the new words as a diff."""
    old, new, told, step = change
    if old is None:
        kind = "".join(f"{flag} " for flag in new.flags)
        title = f', "{new.title}"' if new.title else ""
        clause = "with a clause" if new.clause else "in prose alone"
        moves = (
            [f"\nIt adds the move: {usage(move.pattern)}" for move in play.mechanics.parse(new.clause).moves]
            if new.clause
            else []
        )
        return f"A new {kind}rule{title}, {clause}:\n{_indented(new.text)}{''.join(moves)}"
    said = f"{old.name.capitalize()} is {told}"
    if old.text != new.text:
        said += f", and becomes {new.name}" if old.number != new.number else ""
        return f"{said}:\n{_indented(word_diff(old.text, new.text))}"
    if old.number != new.number:
        return f"{old.name.capitalize()} becomes {new.name}" + ("." if step == "renumber" else f", {told}.")
    return f'{said} "{new.title}".' if old.title != new.title else f"{said}."


def _indented(text: str) -> str:
    return "\n".join(f"    {line}".rstrip() for line in text.splitlines())
