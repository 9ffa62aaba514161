"""The grammar of what the books hold besides a player's plain balances."""

from nomicbot.drafting.grammar.books.chances import CHANCES
from nomicbot.drafting.grammar.books.delays import DELAYS
from nomicbot.drafting.grammar.books.items import ITEMS
from nomicbot.drafting.grammar.books.records import RECORDS
from nomicbot.drafting.grammar.books.shares import SHARES
from nomicbot.drafting.grammar.books.stores import STORES
from nomicbot.drafting.grammar.books.ties import TIES
from nomicbot.drafting.grammar.books.windfalls import WINDFALLS

BOOKS = [STORES, ITEMS, SHARES, RECORDS, DELAYS, WINDFALLS, TIES, CHANCES]
