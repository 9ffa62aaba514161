"""The grammar of rules, as tables of parts. `parser.py` explains the notation."""

from nomicbot.drafting.grammar.amounts import AMOUNTS
from nomicbot.drafting.grammar.calendar import CALENDAR
from nomicbot.drafting.grammar.causes import CAUSES
from nomicbot.drafting.grammar.colour import COLOUR, COLOUR_CLASSES
from nomicbot.drafting.grammar.conditions import CONDITIONS
from nomicbot.drafting.grammar.deeds import DEEDS
from nomicbot.drafting.grammar.lexicon import CLASSES, MACROS
from nomicbot.drafting.grammar.limits import LIMITS
from nomicbot.drafting.grammar.moves import MOVES
from nomicbot.drafting.grammar.occasions import OCCASIONS
from nomicbot.drafting.grammar.sentences import SENTENCES
from nomicbot.drafting.grammar.who import WHO
from nomicbot.drafting.parser import Grammar

GRAMMAR = Grammar(
    [WHO, AMOUNTS, CONDITIONS, CALENDAR, OCCASIONS, DEEDS, CAUSES, MOVES, LIMITS, SENTENCES, COLOUR],
    CLASSES | COLOUR_CLASSES,
    MACROS,
)
