"""The moves that clauses offer for a deed, which is then no business of the books."""

import re

from nomicbot.clauses import Move
from nomicbot.clauses.tree import walk
from nomicbot.english.nouns import singular
from nomicbot.english.text import flatten, shorten
from nomicbot.game.core import Play, player_meant
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.entries.warrants import is_handed_out
from nomicbot.game.ledger.awards import currencies
from nomicbot.game.rules.sentences import how_to_write
from nomicbot.reading.engine.notation import slot_types
from nomicbot.reading.moves import MakeEntry
from nomicbot.reading.moves.in_game.variations import variations

MISWORDED = "No move is made in those words."
_MOST_SHOWN = 3
_LOT = re.compile(r"\b([0-9]{1,9})(?:\|[a-z -]+\))? ([a-z]+)")  # Also a pattern's "(3|three) coins".

Offer = tuple[Rule, Move]


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


def goods_in(play: Play, text: str) -> set[str]:
    """The currencies that some words name, in the singular."""
    words = f" {' '.join(map(singular, words_of(text)))} "
    return {one for one in map(singular, currencies(play)) if f" {one.lower()} " in words}


def goods_of(play: Play, move: Move) -> set[str]:
    """Those that it names, takes or gives."""
    names = (node.value for node in walk(move.block.body) if isinstance(node.value, str))
    return goods_in(play, " ".join([move.pattern, *names]))


def has_verb(move: Move, deed: str) -> bool:
    return not variations(move.pattern).keys().isdisjoint(words_of(deed))


def offers_for(play: Play, deed: str) -> list[Offer]:
    """The moves that have most in common with it, if any has its verb or its goods."""
    said = " ".join(map(singular, words_of(deed)))
    first = min(goods_in(play, deed), key=lambda thing: said.find(thing.lower()), default=None)
    personal = any(player_meant(play.state, word) for word in re.findall(r"(?<=\s)[A-Z]\w+", deed))

    def likeness(move: Move) -> tuple[bool, bool, bool]:
        aimed = "player" in slot_types(move.pattern).values()
        return first in goods_of(play, move), has_verb(move, deed), aimed == personal

    ranked = [(likeness(move), (rule, move)) for rule, move in play.law.moves if move.who != "officers"]
    best = max((rank for rank, _ in ranked), default=())
    return [offer for rank, offer in ranked if rank == best and any(rank[:2])]


def takes_unpaid(play: Play, entry: MakeEntry) -> bool:
    """It gains what a clause sells, cites no rule, and no rule that is kept by hand gives that away."""
    wares = (
        re.split(r"\b(?:for|with)\b", move.pattern)[0] for _, move in play.law.moves if has_verb(move, "buy")
    )
    sold = goods_in(play, " ".join(wares))
    gained = {singular(booking.thing) for booking in entry.bookings if booking.how == "gain"}
    free = all(booking.how == "gain" for booking in entry.bookings)
    return free and not entry.rule and not all(is_handed_out(play, thing) for thing in gained & sold)


def why_misworded(offers: list[Offer], deed: str) -> str:
    """Names the amount, if the one move that is meant has a fixed one and the deed gives another."""
    if len(offers) == 1 and has_verb(move := offers[0][1], deed):
        fixed = {singular(lot[1]): lot for lot in _LOT.findall(move.pattern)}
        for amount, thing in _LOT.findall(deed.lower()):
            if (due := fixed.get(singular(thing))) and due[0] != amount:
                return f"{MISWORDED} The amount is {' '.join(due)}, not {amount}."
    return MISWORDED


def wordings(play: Play, offers: list[Offer], player: str) -> str:
    """How each is made. Its rule's own words give the terms."""
    lines = []
    for rule, move in offers[:_MOST_SHOWN]:
        terms = f' It says: "{shorten(flatten(rule.text), 160)}"' * (len(offers) == 1)
        lines.append(f"Under {rule.name}, write something like {how_to_write(play, move, player)}.{terms}")
    return "\n".join(dict.fromkeys(lines))
