"""Dates from before the bot kept the game."""

from datetime import datetime

from nomicbot.game.record.cases import Case
from nomicbot.game.record.proposals import Proposal
from nomicbot.game.record.state import Event, State


class ProposalDated(Event):
    number: int
    proposed: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[Proposal].update(self.number, proposed=self.proposed)


class CaseDated(Event):
    number: int
    called: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[Case].update(self.number, called=self.called)
