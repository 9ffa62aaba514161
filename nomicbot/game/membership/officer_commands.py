"""An officer's commands over lists and players."""

from nomicbot.english.text import listed
from nomicbot.game.core import Commands, Mover, Notice, Play, Refused, Slots, find_player, player_named
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.people import Officer
from nomicbot.game.membership.addresses import check_address_is_free, check_is_a_persons, player_at
from nomicbot.game.membership.joining import admit, check_is_no_title, check_name, dismiss, takes_players
from nomicbot.game.membership.records import AddressAdded, ListMarked, MailingList

COMMANDS = Commands[Play]()


@COMMANDS.add(
    "mark_list",
    "correction",
    "MAKE [LIST] <address:address=chat@example.org> (OFFICIAL|<unofficial=UNOFFICIAL>) [WITH ID <id:words>]",
    "Say whether moves count on a list.",
)
def mark_list(play: Play, mover: Mover, slots: Slots) -> None:
    address, official = slots["address"].lower(), "unofficial" not in slots
    lists = play.state[MailingList]
    if not official and not any(other.official and other.address != address for other in lists.all()):
        raise Refused("At least one list must stay official.", hint="Make another list official first.")
    officers = (officer.address for officer in play.state[Officer].all())
    if player_at(play.state, address) or address in (*officers, play.equipment.bot):
        raise Refused(f"{address} is the address of a person or of the bot, and cannot be a list's.")
    known = lists.get(address)
    list_id = slots.get("id") or (known.id if known else address.replace("@", "."))
    play.record(ListMarked(address, list_id.strip("<>").lower(), official))
    play.record(Remarked(f"The list {list_id} is {'official' if official else 'unofficial'}."))


_MORE_GUESTS = " ".join(f"[[,] [AND] <address{n}:address>]" for n in range(3, 11))


@COMMANDS.add(
    "invite",
    "desk",
    "INVITE <address:address> [AS <name:words>]",
    "Ask someone to play. They join by replying.",
    needs=takes_players,
)
def invite(play: Play, mover: Mover, slots: Slots) -> str:
    address, name = slots["address"].lower(), check_name(slots["name"]) if "name" in slots else ""
    known, namesake = player_at(play.state, address), player_named(play.state, name)
    if known and known.active:
        raise Refused(f"{address} already plays as {known.name}.")
    if namesake and namesake != known:
        raise Refused(f'The name "{namesake.name}" is taken.', hint="Leave out AS, and they can choose.")
    check_is_a_persons(play, address)
    check_is_no_title(play, name, address)
    host = mover.player.name if mover.player else f"The {mover.office}"
    play.notices.append(Notice("invitation", {"host": host, "name": name}, address, about="invitation"))
    return f"An invitation is on its way to {address}. They get nothing more unless they join."


@COMMANDS.add(
    "invite_several",
    "desk",
    f"INVITE <address1:address=erin@example.org> [,] [AND] <address:address> {_MORE_GUESTS}",
)
def invite_several(play: Play, mover: Mover, slots: Slots) -> str:
    addresses = dict.fromkeys(address.lower() for address in slots.values())
    for address in addresses:
        invite(play, mover, {"address": address})
    return f"Invitations are on their way to {listed(addresses)}. They get nothing more unless they join."


@COMMANDS.add(
    "add_player",
    "correction",
    "ADD PLAYER <name:words> [AT] <address:address>",
    "Make someone a player.",
    needs=takes_players,
)
def add_player(play: Play, mover: Mover, slots: Slots) -> None:
    address, former = slots["address"].lower(), player_named(play.state, slots["name"])
    if former and not former.active:
        check_address_is_free(play, address, former.name)
        play.record(AddressAdded(address, former.name))
    check_is_no_title(play, slots["name"], address)
    player = admit(play, slots["name"], address)
    play.notices.append(Notice("admitted", {"player": player}, address))


@COMMANDS.add(
    "remove_player",
    "correction",
    "REMOVE PLAYER <name:words>",
    "Take a player out of the game.",
    needs=takes_players,
)
def remove_player(play: Play, mover: Mover, slots: Slots) -> None:
    player = find_player(play.state, slots["name"])
    if not player.active:
        raise Refused(f"{player.name} has left already.")
    dismiss(play, player)


@COMMANDS.add(
    "add_address",
    "correction",
    "ADD ADDRESS <address:address> FOR <name:words>",
    "Give a player another address.",
    needs=takes_players,
)
def add_address(play: Play, mover: Mover, slots: Slots) -> None:
    name, address = find_player(play.state, slots["name"]).name, slots["address"].lower()
    check_address_is_free(play, address, name)
    play.record(AddressAdded(address, name))
    play.record(Remarked(f"{name} has a new address."))
