"""A player's own settings."""

from dataclasses import replace

from nomicbot.game.commands.registry import Slots, command
from nomicbot.game.messages import Mover, Notice, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.membership import check_is_a_persons, dismiss, player_at
from nomicbot.game.proof import Held, issue_key
from nomicbot.game.queue import refer
from nomicbot.game.record.people import Address, AddressAdded, AddressRemoved, Preference, PreferenceSet
from nomicbot.game.record.readers import Reader, ReaderRemoved
from nomicbot.game.things import find_player, whole
from nomicbot.reading.moves import Said


@command("personal", "RECEIPTS <wish:word>", "OFF: hear only of moves that were not recorded. ON: of all.")
def set_receipts(play: Play, mover: Mover, slots: Slots) -> str:
    wish, on = _preference(play, mover), _on(slots["wish"])
    play.record(PreferenceSet(wish.player, on, wish.reminders))
    return "You will get a receipt for every move." if on else "You will hear only of moves that fail."


@command(
    "personal", "REMINDERS <wish:word>", "OFF or ON: a reminder before a deadline that you have not met."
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


def check_address_is_free(play: Play, address: str, player: str) -> None:
    check_is_a_persons(play, address)
    owner = player_at(play.state, address)
    if owner and owner.active and owner.name != player:
        raise Refused("That address belongs to another player.")


@command("personal", "ADD ADDRESS <address:address>", "Play from this address too, and get your mail there.")
def add_own_address(play: Play, mover: Mover, slots: Slots) -> str:
    name, address = mover.as_player().name, slots["address"].lower()
    check_address_is_free(play, address, name)
    # Whoever reads the new address has to agree as well.
    claim = Said(name="take_address", slots={"player": name}, source=f"Play as {name} from this address.")
    held = Held(replace(mover.envelope, address=address, place="private"), (claim,))
    play.notices.append(Notice("new_address", {"player": name}, address, key=issue_key(play, address, held)))
    return f"A message has gone to {address}. Confirm it from there, and the address is yours."


def take_address(play: Play, mover: Mover, slots: Slots) -> str:
    """The second half of ADD ADDRESS. It has no phrase, since only a confirmation may set it off."""
    name = find_player(play.state, slots["player"]).name
    check_address_is_free(play, mover.envelope.address, name)
    play.record(AddressAdded(mover.envelope.address, name))
    return f"You now play as {name} from this address too, and your mail comes here."


def remove_address(play: Play, address: str, player: str | None) -> None:
    known = play.state[Address].get(address)
    if known is None or player not in (None, known.player):
        raise Refused(
            f"{address} is not {'one of your addresses' if player else 'the address of any player'}."
        )
    if player and len(play.state[Address].where("player", player)) == 1:
        raise Refused("That is your only address.", hint="ADD ADDRESS another first.")
    play.record(AddressRemoved(address))


@command("personal", "REMOVE ADDRESS <address:address>", "Stop playing from this address.")
def remove_own_address(play: Play, mover: Mover, slots: Slots) -> str:
    remove_address(play, slots["address"].lower(), None if mover.office else mover.as_player().name)
    return "The address is removed."


@command("personal", "DISOWN [MESSAGE] <number:number>", "Tell the officers that a message was not yours.")
def disown(play: Play, mover: Mover, slots: Slots) -> str:
    name, number = mover.as_player().name, whole(slots["number"])
    told = [fact.event().told() for fact in play.setting.history(number) if fact.public]
    text = f"{name} says that message {number} was forged. {' '.join(filter(None, told))}"
    refer(play, "forgery", number, text, f"VOID MESSAGE {number}")
    return f"The officers have been told that message {number} was not yours."


@command("personal", "UNSUBSCRIBE", "Leave the game, and stop the bot's mail.")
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
    return f"You have left the game. You can join again under the same name.{officer}"
