"""Sets up a position by the administrator's order, and plays moves on it by mail."""

import json

from nomicbot.game.core.records.attributes import Attribute
from nomicbot.game.ledger.records import Holding, held


def run(club, statements):
    receipt = club.order(f"RUN {{ {statements} }}")
    assert "NOT RECORDED" not in receipt and "NOT UNDERSTOOD" not in receipt, receipt
    return receipt


def put(club, name, station, **tokens):
    """Puts a piece on a station, with exactly so many tokens of the colours given, and lets it move."""
    statements = f'let p be the player named "{name}". set the station of p to the place named "{station}".'
    for colour, count in tokens.items():
        statements += f" award {count} minus (the balance of p in {colour}) {colour} to p."
    run(club, f"{statements} set the mover of the game to nothing.")


def value(club, expression):
    """What a clause makes of an expression, as players would read it."""
    receipt = run(club, f'let found be {expression}. announce "<<{{found}}>>".')
    return " ".join(receipt.body.split()).partition("<<")[2].partition(">>")[0]


def attribute(club, holder, name):
    stored = club.store.state[Attribute].get(holder, name)
    return json.loads(stored.value) if stored else None


def at(club, name):
    return (attribute(club, name, "station") or {}).get("key")


def tokens(club, name, *colours):
    counts = tuple(held(club.store.state, name, colour) for colour in colours)
    return counts if len(counts) > 1 else counts[0]


def legal(club, name, move):
    receipt = club.post(name, f"{name} : {move}")
    assert "You travel" in receipt or "You pass" in receipt, receipt
    return receipt


def illegal(club, name, move):
    """The move is refused, and leaves every holding and attribute as it was."""
    before = _ledger(club)
    receipt = club.post(name, f"{name} : {move}")
    assert "NOT RECORDED" in receipt, receipt
    assert _ledger(club) == before
    return receipt


def _ledger(club):
    return [list(club.store.state[kind].all()) for kind in (Attribute, Holding)]
