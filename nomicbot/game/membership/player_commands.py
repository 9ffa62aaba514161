"""A player's own settings."""

from dataclasses import replace

from nomicbot.game.core import (
    Commands,
    Held,
    Mover,
    Notice,
    Play,
    Refused,
    Slots,
    find_player,
    issue_key,
    refer,
    whole,
)
from nomicbot.game.membership.addresses import check_address_is_free, player_at, remove_address
from nomicbot.game.membership.joining import dismiss, takes_players
from nomicbot.game.membership.records import (
    AddressAdded,
    Preference,
    PreferenceSet,
    Reader,
    ReaderAdded,
    ReaderRemoved,
)
from nomicbot.reading.moves import Said

COMMANDS = Commands[Play]()


@COMMANDS.add(
    "set_receipts",
    "personal",
    "RECEIPTS <wish:word=OFF>",
    "Hear only of moves that were not recorded. ON undoes it.",
    needs=takes_players,
)
def set_receipts(play: Play, mover: Mover, slots: Slots) -> str:
    wish, on = _preference(play, mover), _on(slots["wish"])
    play.record(PreferenceSet(wish.player, on, wish.reminders))
    return "You will get a receipt for every move." if on else "You will hear only of moves that fail."


@COMMANDS.add(
    "set_reminders",
    "personal",
    "REMINDERS <wish:word=OFF>",
    "No reminder of a deadline that you have not met. ON undoes it.",
    needs=takes_players,
)
def set_reminders(play: Play, mover: Mover, slots: Slots) -> str:
    wish, on = _preference(play, mover), _on(slots["wish"])
    play.record(PreferenceSet(wish.player, wish.receipts, on))
    return f"Reminders are {'on' if on else 'off'}."


def _preference(play: Play, mover: Mover) -> Preference:
    name = mover.as_player().name
    return play.state[Preference].get(name) or Preference(name)


def _on(word: str) -> bool:
    if word.lower() not in ("on", "off"):
        raise Refused(f'"{word}" is neither ON nor OFF.')
    return word.lower() == "on"


@COMMANDS.add(
    "add_own_address",
    "personal",
    "ADD ADDRESS <address:address>",
    "Play from this address too, and get your mail there.",
    needs=takes_players,
)
def add_own_address(play: Play, mover: Mover, slots: Slots) -> str:
    name, address = mover.as_player().name, slots["address"].lower()
    check_address_is_free(play, address, name)
    # Whoever reads the new address has to agree as well.
    claim = Said(name="take_address", slots={"player": name}, source=f"Play as {name} from this address.")
    held = Held(replace(mover.envelope, address=address, place="private"), (claim,))
    play.notices.append(Notice("new_address", {"player": name}, address, key=issue_key(play, address, held)))
    return f"A message has gone to {address}. Confirm it from there, and the address is yours."


@COMMANDS.add("take_address", "personal", "")
def take_address(play: Play, mover: Mover, slots: Slots) -> str:
    """The second half of ADD ADDRESS. It has no phrase, since only a confirmation may set it off."""
    name = find_player(play.state, slots["player"]).name
    check_address_is_free(play, mover.envelope.address, name)
    play.record(AddressAdded(mover.envelope.address, name))
    return f"You now play as {name} from this address too, and your mail comes here."


@COMMANDS.add(
    "remove_own_address",
    "personal",
    "REMOVE ADDRESS <address:address>",
    "Stop playing from this address.",
    needs=takes_players,
)
def remove_own_address(play: Play, mover: Mover, slots: Slots) -> str:
    remove_address(play, slots["address"].lower(), None if mover.office else mover.as_player().name)
    return "The address is removed."


@COMMANDS.add(
    "disown",
    "personal",
    "DISOWN [MESSAGE] <number:number>",
    "Tell the officers that a message was not yours.",
    needs=takes_players,
)
def disown(play: Play, mover: Mover, slots: Slots) -> str:
    # The forgery may be the forfeit by which they left.
    player, number = player_at(play.state, mover.envelope.address), whole(slots["number"])
    name = (player or mover.as_player()).name
    told = [event.told() for event in play.events_of(number) if event.public]
    text = f"{name} says that message {number} was forged. {' '.join(filter(None, told))}"
    refer(play, "forgery", number, text, f"VOID MESSAGE {number}")
    return f"The officers have been told that message {number} was not yours."


@COMMANDS.add("unsubscribe", "personal", "UNSUBSCRIBE", "Leave the game, and stop the bot's mail.")
def unsubscribe(play: Play, mover: Mover, slots: Slots) -> str:
    address = mover.envelope.address
    officer = f" As the {mover.office} you get mail until you HAND OVER." if mover.office else ""
    if play.state[Reader].get(address):
        play.record(ReaderRemoved(address))
        if mover.player is None:
            return f"You get no more of the game's mail.{officer}"
    if mover.player is None:
        raise Refused(
            f"{address} is neither a player's address nor a reader's.{officer}",
            hint="Write from the address at which you get the game's mail.",
        )
    dismiss(play, mover.player)
    return (
        f"You have left the game. You can join again under the same name.{officer} "
        f'If you did not ask for that, reply with "DISOWN {play.entry}".'
    )


@COMMANDS.add("subscribe", "personal", "SUBSCRIBE", "Get the list's mail, without playing.")
def subscribe(play: Play, mover: Mover, slots: Slots) -> str:
    if not play.equipment.own_list:
        raise Refused("The bot does not run the game's list, so subscribe with the list's own server.")
    if mover.player or mover.office or play.state[Reader].get(mover.envelope.address):
        return "You get the list's mail already."
    play.record(ReaderAdded(mover.envelope.address))
    return 'You now get the mail of the list. "UNSUBSCRIBE" ends that.'
