"""What a running block may do once it has seen a secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nomicbot.clauses import Block, ClauseError, Value
from nomicbot.clauses.clause import READ_ONLY
from nomicbot.game.core.records.state import Event

UNSAID = "The reason may show a secret, so it is not given."


@dataclass(slots=True)
class Running:
    """One run of a block."""

    block: Block
    names: Mapping[str, Value]
    saw_any: bool = False
    saw_anothers: bool = False  # A secret that is not the mover's own.
    revealed: bool = False

    @property
    def in_confidence(self) -> bool:
        return self.saw_any or self.block.private

    def see(self, holder: Value, name: str) -> None:
        if who := READ_ONLY.get(self.block.sort):
            raise ClauseError(f'{who} cannot see "{name}", which is secret.')
        self.saw_any = True
        self.saw_anothers |= self.block.sort != "move" or holder != self.names["player"]

    def leaks(self, events: Sequence[Event], said: Sequence[str]) -> bool:
        """Whether what it did could show a secret, or that a private move was made."""
        told = any(event.public for event in events) or (self.saw_anothers and bool(said))
        return told and not self.revealed
