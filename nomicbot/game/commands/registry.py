"""The table of set phrases. HELP and the reader are both made from it."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from nomicbot.game.messages import Mover, Outcome
from nomicbot.game.play import Play

Slots = Mapping[str, str]
Handler = Callable[[Play, Mover, Slots], Outcome | str | None]

# question:   anyone may ask, and nothing changes.
# personal:   a player's own settings. Needs proof.
# desk:       an officer's own business. Needs proof.
# correction: an officer changes the game. Needs proof, takes a reason, and is announced.
Sort = Literal["question", "personal", "desk", "correction"]


class Command(NamedTuple):
    pattern: str
    help: str
    sort: Sort
    handler: Handler


COMMANDS: dict[str, Command] = {}


def command(sort: Sort, pattern: str, help: str = "") -> Callable[[Handler], Handler]:
    """Registers a phrase under its handler's name. One without help is left out of HELP."""

    def register(handler: Handler) -> Handler:
        full = f"{pattern} [BECAUSE <reason:text>]" if sort == "correction" else pattern
        assert handler.__name__ not in COMMANDS
        COMMANDS[handler.__name__] = Command(full, help, sort, handler)
        return handler

    return register


def answer(section: str, **data: object) -> Outcome:
    return Outcome(status="answered", section=section, data=data)
