"""The name is a player's key in every table, so a new one is written through them all."""

from datetime import datetime

from nomicbot.game.core import Event, State
from nomicbot.game.core.records.names import FormerName, naming_fields, renamed
from nomicbot.game.core.records.people import Player
from nomicbot.reading.moves.in_game.names import fold


class PlayerRenamed(Event):
    """A player takes another name, and keeps all else."""

    old: str
    new: str

    def apply(self, state: State, time: datetime) -> None:
        for table in state.tables():
            for row in table.all() if naming_fields(table.kind) else ():
                if (changed := renamed(row, {self.old: self.new})) != row:
                    table.drop(*table.key_of(row))
                    table.put(changed)
        state[Player].update(self.new, folded=fold(self.new))
        state[FormerName].put(FormerName(self.old, fold(self.old), self.new))
        if state[FormerName].get(self.new):
            state[FormerName].drop(self.new)

    def told(self) -> str:
        return f"{self.old} is now called {self.new}."
