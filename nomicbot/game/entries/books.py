"""The game's books, as the reader of entries asks about them."""

from typing import NamedTuple

from nomicbot.english.nouns import singular
from nomicbot.game.core import Envelope, Play, player_named
from nomicbot.game.core.threads import in_hand
from nomicbot.game.entries.records import BookEntry, open_entries
from nomicbot.game.entries.warrants import deals_in, rules_naming
from nomicbot.game.intents.questions import MAY_INTEND
from nomicbot.game.intents.records import Intent, live_intents
from nomicbot.game.ledger.awards import currencies, declared_currencies


def entries_in_hand(play: Play, envelope: Envelope) -> list[BookEntry]:
    return in_hand(play.state, envelope, "entry", BookEntry, open_entries(play.state))


class BooksInPlay(NamedTuple):
    """Looks things up only when the reader asks, which most letters never make it do."""

    play: Play
    envelope: Envelope | None

    def player_named(self, words: str) -> str | None:
        return player.name if (player := player_named(self.play.state, words)) else None

    def is_counted(self, thing: str) -> bool:
        kept = singular(thing) in map(singular, currencies(self.play))
        return kept or any(deals_in(self.play, rule, thing) for rule in rules_naming(self.play, thing))

    def is_named(self, thing: str) -> bool:
        return bool(rules_naming(self.play, thing))

    def is_declared(self, thing: str) -> bool:
        return singular(thing) in map(singular, declared_currencies(self.play))

    def has_intents(self) -> bool:
        return bool(self.play.law.answers.get(MAY_INTEND))

    def has_in_hand(self, topic: str) -> bool:
        state, envelope = self.play.state, self.envelope
        if envelope and topic == "intent":
            return bool(in_hand(state, envelope, topic, Intent, live_intents(state)))
        return bool(envelope and entries_in_hand(self.play, envelope))
