"""Who wants the game's mail once a day. The post does the gathering."""

from datetime import datetime

from nomicbot.game.core import Commands, Event, Mover, Play, Refused, Slots, State, record
from nomicbot.game.membership.records import Address, Reader

COMMANDS = Commands[Play]()


@record("digest_readers", public=False)
class DigestReader:
    """An address from which DIGEST ON came."""

    address: str
    since: datetime


class DigestSet(Event, public=False):
    """An address turns its daily mail on or off."""

    address: str
    on: bool

    def apply(self, state: State, time: datetime) -> None:
        if self.on:
            state[DigestReader].put(DigestReader(self.address, time))
        else:
            state[DigestReader].drop(self.address)


def digest_addresses(state: State) -> set[str]:
    """Every address of everyone who has asked for it."""
    return {
        address for reader in state[DigestReader].all() for address in _same_person(state, reader.address)
    }


def _same_person(state: State, address: str) -> list[str]:
    known = state[Address].get(address)
    return [each.address for each in state[Address].where("player", known.player)] if known else [address]


@COMMANDS.add("digest_on", "personal", "DIGEST ON", "One mail a day, apart from what needs your answer.")
def digest_on(play: Play, mover: Mover, slots: Slots) -> str:
    address = mover.envelope.address
    if not (mover.player or mover.office or play.state[Reader].get(address)):
        first = ', or write "SUBSCRIBE" first' if play.equipment.own_list else ""
        hint = f"Write from the address that does{first}."
        raise Refused(f"{address} gets none of the game's mail.", hint=hint)
    play.record(DigestSet(address, True))
    if play.equipment.own_list:
        return (
            "You now get one mail each morning. Ballots, and all else that needs your answer, come at once."
        )
    return (
        "Your receipts now come in one mail each morning. The bot does not run the game's list, "
        "so ask the list's own server for a digest of that."
    )


@COMMANDS.add("digest_off", "personal", "DIGEST OFF", "Each message as it comes.")
def digest_off(play: Play, mover: Mover, slots: Slots) -> str:
    for address in _same_person(play.state, mover.envelope.address):
        if play.state[DigestReader].get(address):
            play.record(DigestSet(address, False))
    return "You now get each message as it comes."
