"""What a cell of an imported table gives its holder: an amount, an attribute or an office."""

from datetime import datetime
from fractions import Fraction

from nomicbot.clauses import Thing, Value
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import shorten
from nomicbot.game.core import (
    Play,
    Refused,
    exact,
    find_holder,
    find_player,
    holder_key,
    holder_name,
    read_time,
)
from nomicbot.game.core.records.people import Player
from nomicbot.game.ledger.awards import check_holding, find_currency
from nomicbot.game.ledger.records import Awarded, held
from nomicbot.game.offices.appointments import find_office
from nomicbot.game.offices.records import OfficeFilled
from nomicbot.reading.imports.standing_lines import HoldingLine
from nomicbot.reading.imports.standings import Standings, read_yes_or_no


def set_holding(play: Play, line: HoldingLine, standings: Standings) -> None:
    """The cell is the new total, and sets off no clause: its consequences are history."""
    column, holder = " ".join(line.column.lower().split()), find_holder(play, line.holder)
    if isinstance(holder, str):
        if near := did_you_mean(holder, (player.name for player in play.state[Player].all())):
            raise Refused(
                f'No player is called "{holder}".{near} If not, list them as a player who has left.'
            )
        standings.note(f'{line.file}: "{holder}" is no player, and holds what is listed all the same.')
    if currency := _currency(play, column, line.sure):
        key, amount = holder_key(play.state, holder), line.amount()
        check_holding(amount)
        if change := amount - held(play.state, key, currency):
            play.record(Awarded(key, holder_name(play.state, key), currency, change, "brought in"))
    elif column in play.law.attributes:
        play.set_attribute(holder, column, _like(play, play.attribute(holder, column), line))
    elif column in ("office", "offices"):
        for office in line.cell.replace(";", ",").split(","):
            play.record(
                OfficeFilled(find_office(play, office.strip()), find_player(play.state, line.holder).name)
            )
    else:
        standings.not_used(line.file, [line.column])


def _currency(play: Play, column: str, sure: bool) -> str | None:
    try:
        return find_currency(play, column)
    except Refused:
        if sure:
            raise
        return None


def _like(play: Play, usual: Value, line: HoldingLine) -> Value:
    """The cell as the same kind of value as the attribute has now."""
    if isinstance(usual, bool):
        if (answer := read_yes_or_no(line.cell)) is None:
            raise Refused(f'{line.column} should be yes or no, not "{shorten(line.cell)}".')
        return answer
    if isinstance(usual, int | Fraction):
        return exact(line.amount())
    if isinstance(usual, datetime):
        return read_time(line.cell)
    if isinstance(usual, Thing) and usual.kind in play.mechanics.finders:
        return play.mechanics.finders[usual.kind](play.state, line.cell)
    if isinstance(usual, str):
        return line.cell
    raise Refused(
        f'A table cannot give the attribute "{line.column}". Remove the column, and SET it by mail.'
    )
