"""The game's books, as the reader of entries asks about them."""

import re
from dataclasses import dataclass
from datetime import timedelta

from nomicbot.english.nouns import singular
from nomicbot.game.core import Envelope, Play, PlayersInPlay, player_meant
from nomicbot.game.core.threads import in_hand, topic_of
from nomicbot.game.entries.records import BookEntry, open_entries
from nomicbot.game.entries.warrants import deals_in, rules_naming
from nomicbot.game.intents.questions import MAY_INTEND
from nomicbot.game.intents.records import Intent, live_intents
from nomicbot.game.ledger.awards import currencies, declared_currencies

_FRESH = timedelta(days=1)
_MOST_LOTS = 10


def entries_in_hand(play: Play, envelope: Envelope) -> list[BookEntry]:
    return in_hand(play.state, envelope, "entry", BookEntry, open_entries(play.state))


def not_yet_counted(play: Play, text: str) -> list[str]:
    """The things that some words count and that a rule leaves to the players, with no entry made so far."""
    lots = re.findall(r"\b(?:[0-9]+|an?) ([a-z]+)(?=( [a-z]+)?)", text.lower())[:_MOST_LOTS]
    kept, books = {*map(singular, currencies(play))}, BooksInPlay(play, None)
    things = dict.fromkeys(thing for first, second in lots for thing in (first + second, first))
    return [thing for thing in things if singular(thing) not in kept and books.is_counted(thing)]


@dataclass(frozen=True)
class BooksInPlay(PlayersInPlay):
    """Looks things up only when the reader asks, which most letters never make it do."""

    envelope: Envelope | None
    sender: str | None = None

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

    def entry_spoken_of(self, act: str, words: str) -> tuple[int, str] | None:
        play, thread = self.play, self.envelope.thread if self.envelope else ()
        if any(topic_of(parent)[0] not in ("", "post", "entry") for parent in thread):
            return None
        said = {*map(singular, re.findall(r"\w+", words.lower().replace("'s", "")))}
        owners = {
            singular(owner.name.lower().split()[0])
            for word in re.findall(r"(\w+)['’]s\b", words)
            if (owner := player_meant(play.state, word))
        }
        fitting = [
            (len(said & _telling(entry)), entry.number, entry.words)
            for entry in open_entries(play.state)
            if (entry.status == "disputed" if act == "call a judge" else self._is_for(act, entry))
            if not owners or owners & _telling(entry)
            if said & _telling(entry) or entry.status == "disputed" or play.now - entry.time < _FRESH
        ]
        return max(fitting)[1:] if fitting else None

    def _is_for(self, act: str, entry: BookEntry) -> bool:
        own = entry.player == self.sender
        return own if act == "retract" else not own and entry.status == "standing"


def _telling(entry: BookEntry) -> set[str]:
    """The names and things in an entry."""
    changes = [f"{each.holder} {each.currency}" for each in entry.postings]
    changes += [f"{each.holder} {each.name}" for each in entry.markings]
    return {*map(singular, " ".join([entry.player, *changes]).lower().split())}
