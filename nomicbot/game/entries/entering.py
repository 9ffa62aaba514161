"""Making an entry: it takes effect at once and whole."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC
from fractions import Fraction
from typing import Any

from nomicbot.clauses import Value, to_json
from nomicbot.english.nouns import counted, singular
from nomicbot.english.numbers import read_number
from nomicbot.english.text import shorten
from nomicbot.game.core import (
    LONGEST_NAME,
    Event,
    Mover,
    Outcome,
    Play,
    Refused,
    exact,
    find_player,
    player_thing,
    rule_thing,
    set_duty,
    without_secrets,
)
from nomicbot.game.core.records.attributes import Attribute, AttributeSet
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.core.threads import mark_of
from nomicbot.game.entries.offered import (
    MISWORDED,
    goods_of,
    has_verb,
    offers_for,
    takes_unpaid,
    why_misworded,
    wordings,
    words_of,
)
from nomicbot.game.entries.questions import ENTRY_MADE, MAY_ENTER, OBJECTIONS_CLOSE
from nomicbot.game.entries.records import BookEntry, EntryFollowed, EntryMade, Marking, Posting
from nomicbot.game.entries.warrants import (
    adopted_words,
    allows_fractions,
    deals_in,
    rules_naming,
    warrant,
    word_for,
)
from nomicbot.game.ledger.awards import bounds, currencies, declared_currencies, deliver
from nomicbot.game.ledger.records import POINTS, Awarded, KeptByHand, TakenInHand, held
from nomicbot.game.rules.sentences import example_of
from nomicbot.reading.engine.notation import filled_in
from nomicbot.reading.engine.page import vocabulary
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Booking, MakeEntry, Said, bookings_in_words
from nomicbot.reading.moves.by_hand.entries import EVERYONE
from nomicbot.reading.moves.phrasebook import Phrasebook
from nomicbot.reading.moves.reader import read_moves

LONGEST_VALUE = 100
# Any entry may be made with one of these.
_BOOKKEEPING = vocabulary("gain get earn lose spend pay give")
_BAN = re.compile(r"(?i)\b(?:(?:nobody|no ?one|no player) (?:may|can)|cannot|can't|may not) \w+")
TO_ALLOW = 'The ready-made rule "entries" lets players keep rules by hand.'


def enter(play: Play, mover: Mover, move: MakeEntry) -> Outcome:
    player = mover.as_player().name
    check_not_offered(play, player, move)
    if not mover.envelope.public:
        raise Refused("An entry is made on the list, where the others can see it.")
    if not play.law.answers.get(MAY_ENTER):
        raise Refused("No rule in force lets players make entries.", hint=TO_ALLOW)
    _check_no_such_move(play, move)
    rule = warrant(play, move)
    names: dict[str, Value] = {"player": player_thing(player), "rule": rule_thing(rule)}
    play.rules.permit(MAY_ENTER, {**names, "place": mover.place})
    play.rules.guard(ENTRY_MADE, names)
    closes = play.rules.decide(OBJECTIONS_CLOSE).value.astimezone(UTC)
    number, start = play.state.last("entry") + 1, len(play.state.events)
    bookings = [each for booking in move.bookings for each in _by_name(play, player, booking)]
    made = [_book(play, rule, booking, f"entry {number}, under {rule.name}") for booking in bookings]
    play.untold.clear()  # The entry's own words will say it. Only what the clauses add is news.
    words, letter = bookings_in_words(made), mark_of(mover.envelope.message_id)
    entry = BookEntry(number, player, rule.number or 0, words, play.time, closes, (), (), letter)
    # It is in the books before the clauses hear of it, so that a win which they declare waits for it.
    play.record(EntryMade(replace(entry, **_changes(play.state.events[start:]))), quiet=True)
    reacted = len(play.state.events)
    play.rules.signal(ENTRY_MADE, names)
    play.rules.react()
    if any((followed := _changes(play.state.events[reacted:])).values()):
        play.record(EntryFollowed(number, **followed), quiet=True)
    entry = play.state[BookEntry].need(number)
    set_duty(play, "entry", number, closes)
    play.announce("entry", f"entry-{number}", entry=entry, balances=_balances(play, entry))
    return Outcome(f"Entry {number} is recorded: {words}.", rule=rule.name)


def _changes(events: Sequence[Event]) -> dict[str, Any]:
    return {
        "postings": tuple(Posting(e.holder, e.currency, e.amount) for e in events if isinstance(e, Awarded)),
        "markings": tuple(
            Marking(e.holder, e.name, e.value, e.before) for e in events if isinstance(e, AttributeSet)
        ),
    }


def _by_name(play: Play, sender: str, booking: Booking) -> list[Booking]:
    def present(name: str | None) -> str:
        if not (player := find_player(play.state, name or sender)).active:
            raise Refused(f"{player.name} has left the game.")
        return player.name

    holders = [p.name for p in play.players()] if booking.holder == EVERYONE else [present(booking.holder)]
    to = present(booking.to) if booking.how == "give" else None
    if holders == [to]:
        raise Refused(f"{to} cannot give something to {to}.")
    return [replace(booking, holder=holder, to=to) for holder in holders if holder != to]


def _book(play: Play, rule: Rule, booking: Booking, cause: str) -> Booking:
    """Makes one change, and returns it in the books' own words."""
    holder = booking.holder or ""
    if len(booking.thing) > LONGEST_NAME - 2:
        raise Refused(f"A thing's name may have {LONGEST_NAME - 2} characters at most.")
    currency = _currency(play, booking.thing)
    if booking.how == "set" and not currency:
        return _set_attribute(play, rule, booking)
    if not currency:
        currency = word_for(rule, booking.thing)
        play.record(TakenInHand(currency, counted=True), quiet=True)
    has = held(play.state, holder, currency)
    amount = _amount(play, rule, booking, has)
    booked = replace(booking, thing=currency, amount=str(amount))
    _check_not_governed(play, booked)
    change = amount - has if booking.how == "set" else amount if booking.how == "gain" else -amount
    # A score may fall below nothing as a penalty, but nobody can part with what they lack.
    least = max([Fraction(0), *bounds(play, "floor", holder, currency)])
    if change < 0 and has + change < least and not (booking.how == "lose" and currency == POINTS):
        raise Refused(f"{holder} has {counted(has, currency)}, so cannot {booking.how} {amount}.")
    deliver(play, player_thing(holder), change, currency, cause, booking.to or "")
    if booking.to:
        deliver(play, player_thing(booking.to), amount, currency, cause, holder)
    return booked


def _currency(play: Play, thing: str) -> str | None:
    known = {singular(name): name for name in currencies(play)}
    return known.get(singular(thing)) or (POINTS if thing == "score" else None)


def take_in_hand(play: Play, thing: str, counted: bool) -> None:
    """Opens the books on a thing of which no entry has been made yet, if a rule leaves it to the players."""
    if _currency(play, thing) or thing in play.law.attributes or len(thing) > LONGEST_NAME - 2:
        return
    rules = [rule for rule in rules_naming(play, thing) if not counted or deals_in(play, rule, thing)]
    if rules and play.law.answers.get(MAY_ENTER):
        name = word_for(rules[0], thing) if counted else thing
        if not play.state[KeptByHand].get(name):
            play.record(TakenInHand(name, counted=counted), quiet=True)


def _amount(play: Play, rule: Rule, booking: Booking, has: Fraction) -> Fraction:
    amount = has if booking.amount == "all" and booking.how != "gain" else read_number(booking.amount)
    if amount is None:
        raise Refused(f'"{shorten(booking.amount)}" is not an amount of {booking.thing}.')
    if amount < 0 or (amount == 0 and booking.how != "set"):
        raise Refused(f"An amount must be more than nothing, and {amount} is not.")
    if amount.denominator > 1 and not allows_fractions(play, rule):
        raise Refused(f"An amount must be whole, since {rule.name} speaks of no fractions.")
    return amount


def check_not_offered(play: Play, player: str, entry: MakeEntry) -> None:
    """A deed that a clause offers, and that no rule leaves to the players, is told how that move is made."""
    if not (offers := offers_for(play, entry.source)):
        return
    naming = [rules_naming(play, booking.thing) for booking in entry.bookings]
    rules = [rule for each in naming for rule in each]
    if rules and entry.rule:
        return
    if rules and takes_unpaid(play, entry):
        cite = f'If a rule gives it free, begin as in "Under {rules[0].name}, ...".'
        raise Refused(MISWORDED, hint=f"{wordings(play, offers, player)}\n{cite}")
    left = words_of(_BAN.sub("", " ".join(adopted_words(play, rule) for rule in rules)))
    # A rule that leaves coins to the players does not thereby let them steal any amount.
    verbs = {*words_of(entry.source)} - {*map(singular, left)} - _BOOKKEEPING
    goods = {singular(booking.thing) for booking in entry.bookings}
    offered = any(has_verb(move, " ".join(verbs)) and goods <= goods_of(play, move) for _, move in offers)
    # Whoever takes what only its owner may give is better shown the moves that take it.
    seized = (replace(b, to=player) for b in entry.bookings if not b.to and "i" in words_of(entry.source))
    if (
        not all(naming)
        or offered
        or (len(offers) > 1 and any(_as_a_gift(play, booking) for booking in seized))
    ):
        raise Refused(why_misworded(offers, entry.source), hint=wordings(play, offers, player))


def _check_no_such_move(play: Play, entry: MakeEntry) -> None:
    """An exchange that cites no rule is a try at a clause's own move, if one names the same things."""
    things = {singular(booking.thing) for booking in entry.bookings}
    if entry.rule or len(things) < 2 or {booking.how for booking in entry.bookings} != {"spend", "gain"}:
        return
    for phrase in play.law.phrases:
        words = " ".join(map(singular, re.findall(r"[a-z]+", phrase.pattern.lower())))
        if all(f" {thing} " in f" {words} " for thing in things):
            example = example_of(play, phrase.pattern)
            hint = f'For example: {example}\nOr name the rule that you mean, with "Under rule".'
            raise Refused("A rule that the bot enforces has a move for that exchange.", hint=hint)


def _check_not_governed(play: Play, booking: Booking) -> None:
    """A rule that limits gifts would be idle if the same gift could be entered in other words."""
    if said := _as_a_gift(play, booking):
        hint = f"The giver writes: {filled_in(said.clause_pattern, said.slots)}"
        raise Refused(f"A rule that the bot enforces governs the giving of {booking.thing}.", hint=hint)


def _as_a_gift(play: Play, booking: Booking) -> Said | None:
    """The clause's own move that would make it."""
    if booking.how != "give" or booking.thing not in declared_currencies(play) or booking.thing == POINTS:
        return None
    lines = (
        Line(f"I {verb} {booking.amount} {booking.thing} to {booking.to}.")
        for verb in ("give", "pay", "transfer")
    )
    moves = (move for line in lines for move in read_moves([line], Phrasebook(play.law.phrases)).moves)
    return next((move for move in moves if isinstance(move, Said)), None)


def _set_attribute(play: Play, rule: Rule, booking: Booking) -> Booking:
    name, holder, words = booking.thing, booking.holder or "", without_secrets(booking.amount)
    for declaring in play.law.attributes.get(name, {}).values():
        if declaring.rule.id != rule.id or declaring.block.quiet or declaring.block.secret:
            raise Refused(f"The bot itself keeps each player's {name}.", declaring.rule.name)
    mark(play, holder, name, words)
    return replace(booking, amount=words)


def mark(play: Play, holder: str, name: str, words: str) -> None:
    """Sets something that a player is, and that is kept by hand."""
    if len(words) > LONGEST_VALUE:
        raise Refused(f"A value may have {LONGEST_VALUE} characters at most.")
    if not play.state[KeptByHand].get(name):
        play.record(TakenInHand(name, counted=False), quiet=True)
    number, stored = read_number(words), play.state[Attribute].get(holder, name)
    value = json.dumps(to_json(words if number is None else exact(number)))
    play.record(
        AttributeSet(
            holder, name, value, stored.value if stored else None, f"{holder}'s {name} is now {words}."
        )
    )


def _balances(play: Play, entry: BookEntry) -> dict[str, list[str]]:
    """What each player whom it touched now has of the things that it moved."""
    balances: dict[str, list[str]] = {}
    for holder, currency in dict.fromkeys((posting.holder, posting.currency) for posting in entry.postings):
        if ":" not in holder:
            balances.setdefault(holder, []).append(counted(held(play.state, holder, currency), currency))
    return balances
