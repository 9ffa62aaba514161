"""The grammar of the game's own procedure: proposing, voting and winning."""

from nomicbot.drafting.grammar.procedure.proposing import PROPOSING
from nomicbot.drafting.grammar.procedure.tallies import TALLIES
from nomicbot.drafting.grammar.procedure.voting import VOTING
from nomicbot.drafting.grammar.procedure.winning import WINNING

PROCEDURE = [PROPOSING, TALLIES, VOTING, WINNING]
