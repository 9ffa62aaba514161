"""What the reader may ask of a game's books."""

from typing import Protocol


class Books(Protocol):
    """Any noun may follow "I gain 2", so only the game can tell an entry from talk."""

    def player_named(self, words: str) -> str | None:
        """The name of the player whom the words name."""

    def is_counted(self, thing: str) -> bool:
        """It is a currency, or a rule that is left to the players deals in amounts of it."""

    def is_named(self, thing: str) -> bool:
        """A sentence that is left to the players names it."""

    def is_declared(self, thing: str) -> bool:
        """A clause declares it, so a clause's own move may be meant."""

    def has_intents(self) -> bool:
        """A rule lets players act by intent."""

    def has_in_hand(self, topic: str) -> bool:
        """The letter answers the notice of an "entry" or an "intent", or the message that made one."""

    def entry_spoken_of(self, act: str, words: str) -> tuple[int, str] | None:
        """The number and gist of the open entry on which words with no number most likely act."""
