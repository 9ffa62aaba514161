"""The grammar of rules, as tables of parts. `parser.py` explains the notation."""

from nomicbot.drafting.grammar.actors import ACTORS
from nomicbot.drafting.grammar.afterthoughts import AFTERTHOUGHTS
from nomicbot.drafting.grammar.amounts import AMOUNTS
from nomicbot.drafting.grammar.books import BOOKS
from nomicbot.drafting.grammar.calendar import CALENDAR
from nomicbot.drafting.grammar.causes import CAUSES
from nomicbot.drafting.grammar.conditions import CONDITIONS
from nomicbot.drafting.grammar.deeds import DEEDS
from nomicbot.drafting.grammar.definitions import DEFINITIONS
from nomicbot.drafting.grammar.doings import DOINGS
from nomicbot.drafting.grammar.events import EVENTS
from nomicbot.drafting.grammar.holdings import HOLDINGS
from nomicbot.drafting.grammar.limbs import LIMBS
from nomicbot.drafting.grammar.limits import LIMITS
from nomicbot.drafting.grammar.moves import MOVES
from nomicbot.drafting.grammar.moves.strings import STRINGS
from nomicbot.drafting.grammar.moves.verbs import MOVE_MACROS
from nomicbot.drafting.grammar.occasions import OCCASIONS
from nomicbot.drafting.grammar.payments import PAYMENTS
from nomicbot.drafting.grammar.procedure import PROCEDURE
from nomicbot.drafting.grammar.sentences import SENTENCES
from nomicbot.drafting.grammar.sums import SUMS
from nomicbot.drafting.grammar.traits import TRAITS
from nomicbot.drafting.grammar.who import WHO
from nomicbot.drafting.parser import Grammar
from nomicbot.drafting.words.colour import COLOUR, COLOUR_CLASSES
from nomicbot.drafting.words.lexicon import CLASSES
from nomicbot.drafting.words.synonyms import MACROS

_PHRASES = [WHO, AMOUNTS, SUMS, CONDITIONS, TRAITS, CALENDAR, OCCASIONS, EVENTS, DOINGS, COLOUR]
_SENTENCES = [*PROCEDURE, *BOOKS, ACTORS, DEFINITIONS, SENTENCES]
_CLAUSES = [DEEDS, LIMBS, HOLDINGS, PAYMENTS, AFTERTHOUGHTS, CAUSES, *MOVES, STRINGS, LIMITS]
GRAMMAR = Grammar([*_PHRASES, *_CLAUSES, *_SENTENCES], CLASSES | COLOUR_CLASSES, MACROS | MOVE_MACROS)
