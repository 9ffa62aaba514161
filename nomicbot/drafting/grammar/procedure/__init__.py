"""The grammar of the game's own procedure: proposing, voting and winning."""

from nomicbot.drafting.grammar.procedure.backing import BACKING
from nomicbot.drafting.grammar.procedure.bans import BANS
from nomicbot.drafting.grammar.procedure.counting import COUNTING
from nomicbot.drafting.grammar.procedure.deposits import DEPOSITS
from nomicbot.drafting.grammar.procedure.precedence import PRECEDENCE
from nomicbot.drafting.grammar.procedure.proposing import PROPOSING
from nomicbot.drafting.grammar.procedure.tallies import TALLIES
from nomicbot.drafting.grammar.procedure.voting import VOTING
from nomicbot.drafting.grammar.procedure.winning import WINNING

PROCEDURE = [PROPOSING, BANS, BACKING, DEPOSITS, TALLIES, VOTING, COUNTING, PRECEDENCE, WINNING]
