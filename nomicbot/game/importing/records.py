"""Dates from before the bot kept the game."""

from datetime import datetime

from nomicbot.game.core import Event, State
from nomicbot.game.judgement.records import Case
from nomicbot.game.proposals.records import Proposal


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
