"""The game's books, as the reader of entries asks about them."""

from hashlib import sha256
from typing import NamedTuple

from nomicbot.english.nouns import singular
from nomicbot.game.core import Envelope, Play, player_named, topic_of
from nomicbot.game.entries.records import BookEntry, open_entries
from nomicbot.game.entries.warrants import deals_in, rules_naming
from nomicbot.game.ledger.awards import currencies, declared_currencies


def mark_of(message_id: str | None) -> str:
    """Stands for a Message-ID, which may show where its sender works."""
    return sha256(message_id.encode()).hexdigest()[:16] if message_id else ""


def entries_in_hand(play: Play, envelope: Envelope | None) -> list[BookEntry]:
    """Those that the nearest message of a letter's thread announced, or made."""
    for message_id in reversed(envelope.thread if envelope else ()):
        topic, numbers = topic_of(message_id)
        if topic == "entry":
            return [entry for number in numbers if (entry := play.state[BookEntry].get(number))]
        if made := [entry for entry in open_entries(play.state) if entry.letter == mark_of(message_id)]:
            return made
    return []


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

    def has_entry_in_hand(self) -> bool:
        return bool(entries_in_hand(self.play, self.envelope))
