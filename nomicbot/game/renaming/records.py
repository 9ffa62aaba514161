"""The name is a player's key in every table, so a new one is written through them all."""

from datetime import datetime
from typing import Any

from nomicbot.game.core import Event, State
from nomicbot.game.core.records.attributes import Attribute, Secret
from nomicbot.game.core.records.game import Game, Post
from nomicbot.game.core.records.names import FormerName, renamed
from nomicbot.game.core.records.people import Player
from nomicbot.game.core.records.rules import RuleVersion
from nomicbot.game.entries.records import BookEntry
from nomicbot.game.intents.records import Intent
from nomicbot.game.judgement.records import Case
from nomicbot.game.ledger.records import Holding
from nomicbot.game.membership.records import Address, Preference
from nomicbot.game.offices.records import Office
from nomicbot.game.proposals.records import CastVote, Proposal, SecretVote
from nomicbot.game.winning.records import WaitingWin
from nomicbot.reading.moves.in_game.names import fold

# A suggestion's author is not among them: it is whatever its sender signed, and need be no player.
NAMING_PLAYERS: tuple[type[Any], ...] = (
    *(Player, FormerName, Address, Preference, Holding, Attribute, Office, Game, Post),
    *(RuleVersion, Proposal, CastVote, SecretVote, Case, Secret, BookEntry, WaitingWin, Intent),
)


class PlayerRenamed(Event):
    """A player takes another name, and keeps all else."""

    old: str
    new: str

    def apply(self, state: State, time: datetime) -> None:
        for table in map(state.__getitem__, NAMING_PLAYERS):
            for row in table.all():
                if (changed := renamed(row, {self.old: self.new})) != row:
                    table.drop(*table.key_of(row))
                    table.put(changed)
        state[Player].update(self.new, folded=fold(self.new))
        state[FormerName].put(FormerName(self.old, fold(self.old), self.new))
        if state[FormerName].get(self.new):
            state[FormerName].drop(self.new)

    def told(self) -> str:
        return f"{self.old} is now called {self.new}."
