"""A change of one rule, in words."""

from nomicbot.english import signposts
from nomicbot.game.rules.trial import Change
from nomicbot.reading.changes import word_diff
from nomicbot.reading.changes.steps import decimal, power_in, with_power


def describe(change: Change) -> str:
    """What a voter or the scribe is told of a change, with the new words as a diff."""
    old, new, told, step = change
    if old is None:
        kind = "".join(f"{flag} " for flag in with_power(new.flags, None))
        power = "" if (given := power_in(new.flags)) is None else f" of power {decimal(given)}"
        title = f', "{new.title}"' if new.title else ""
        clause = "" if new.drafted else ", with a clause" if new.clause else f", {signposts.PROSE_ALONE}"
        return f"A new {kind}rule{power}{title}{clause}:\n{_indented(new.text)}"
    said = f"{old.name.capitalize()} is {told}"
    if old.text != new.text:
        said += f", and becomes {new.name}" if old.number != new.number else ""
        return f"{said}:\n{_indented(word_diff(old.text, new.text))}"
    if old.number != new.number:
        return f"{old.name.capitalize()} becomes {new.name}" + ("." if step == "renumber" else f", {told}.")
    return f'{said} "{new.title}".' if old.title != new.title else f"{said}."


def _indented(text: str) -> str:
    return "\n".join(f"    {line}".rstrip() for line in text.splitlines())
