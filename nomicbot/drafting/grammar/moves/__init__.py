"""The grammar of what a player may do by saying so."""

from nomicbot.drafting.grammar.moves.auctions import AUCTIONS
from nomicbot.drafting.grammar.moves.bounds import BOUNDS
from nomicbot.drafting.grammar.moves.cuts import CUTS
from nomicbot.drafting.grammar.moves.dealings import DEALINGS
from nomicbot.drafting.grammar.moves.effects import EFFECTS
from nomicbot.drafting.grammar.moves.heads import HEADS
from nomicbot.drafting.grammar.moves.lots import LOTS
from nomicbot.drafting.grammar.moves.prices import PRICES
from nomicbot.drafting.grammar.moves.repricing import REPRICING

MOVES = [LOTS, HEADS, DEALINGS, EFFECTS, BOUNDS, CUTS, PRICES, REPRICING, AUCTIONS]
