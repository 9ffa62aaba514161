"""What the reader may ask a game about the names in a letter."""

from enum import Enum, auto
from typing import Protocol


class Naming(Enum):
    """How well some words name a thing of one kind."""

    ONE = auto()
    SEVERAL = auto()
    NEAR_THE_MAP = auto()  # No name on the map, but like one that is.
    OFF_THE_MAP = auto()  # No name on the map, and like none.
    NOTHING = auto()  # Any other failure, such as a rule that is not in force.


class GameNames(Protocol):
    """The players and things of a game, as they stand when a letter is read."""

    def players(self) -> list[str]:
        """The names of those now playing."""

    def player_named(self, words: str) -> str | None:
        """The name of the player, past or present, whom the words name."""

    def has_kind(self, kind: str) -> bool:
        """A slot of this type holds a thing in the game, and not a number or free text."""

    def naming(self, kind: str, words: str) -> Naming:
        """How well the words name a thing of that kind."""

    def example(self, pattern: str, writer: str | None) -> str:
        """Sentences that fit a pattern, with this game's names in them."""


def fold(name: str) -> str:
    """A player's name, without the differences that do not make it another name."""
    return " ".join(name.casefold().split()).rstrip(".")
