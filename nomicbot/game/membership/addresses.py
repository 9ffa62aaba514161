"""Whose an address is, and where a player's mail goes."""

from nomicbot.game.core import WEB, Envelope, LetterSoFar, Mover, Play, Refused, State, Transaction
from nomicbot.game.core.records.people import Officer, Player
from nomicbot.game.membership.records import Address, AddressRemoved, MailingList, Preference


def address_of(state: State, player: str) -> str | None:
    """Where a player's mail goes."""
    known = state[Address].where("player", player)
    return max(known, key=lambda address: address.added).address if known else None


def reminder_address(state: State, player: str) -> str | None:
    """Where a player's reminders go, unless they are turned off."""
    wish = state[Preference].get(player)
    return address_of(state, player) if wish is None or wish.reminders else None


def player_at(state: State, address: str) -> Player | None:
    """Whoever plays, or once played, from this address."""
    known = state[Address].get(address)
    return state[Player].need(known.player) if known else None


def check_is_a_persons(play: Play, address: str) -> None:
    """Mail from a list or from the bot is never anyone's own, so whoever had that address could not move."""
    if play.state[MailingList].get(address) or address == play.equipment.bot:
        whose = "the bot's" if address == play.equipment.bot else "a list's"
        raise Refused(f"{address} is {whose} address, and cannot be a person's.")


def check_address_is_free(play: Play, address: str, player: str) -> None:
    check_is_a_persons(play, address)
    owner = player_at(play.state, address)
    if owner and owner.active and owner.name != player:
        raise Refused("That address belongs to another player.")


def remove_address(play: Play, address: str, player: str | None) -> None:
    known = play.state[Address].get(address)
    if known is None or player not in (None, known.player):
        raise Refused(
            f"{address} is not {'one of your addresses' if player else 'the address of any player'}."
        )
    if player and len(play.state[Address].where("player", player)) == 1:
        raise Refused("That is your only address.", hint="ADD ADDRESS another first.")
    play.record(AddressRemoved(address))


def mover_of(play: Transaction, envelope: Envelope, so_far: LetterSoFar | None = None) -> Mover:
    """The player and the office behind a letter's address."""
    so_far = so_far or LetterSoFar()
    if envelope.via == WEB:
        return Mover(envelope, so_far=so_far)
    player = player_at(play.state, envelope.address)
    offices = [officer.office for officer in play.state[Officer].all() if officer.address == envelope.address]
    return Mover(
        envelope, player if player and player.active else None, next(iter(offices), None), so_far=so_far
    )
