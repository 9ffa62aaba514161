"""An officer's corrections of what anyone holds or is."""

from fractions import Fraction

from nomicbot.clauses import Thing, Value
from nomicbot.english.numbers import read_number
from nomicbot.game.core import (
    Commands,
    Mover,
    Play,
    Refused,
    Slots,
    exact,
    find_holder,
    find_player,
    holder_key,
    order_of_the,
    player_meant,
    player_named,
    player_thing,
    without_secrets,
)
from nomicbot.game.entries.entering import mark, take_in_hand
from nomicbot.game.ledger.awards import award, currencies
from nomicbot.game.ledger.records import Holding, KeptByHand, held

COMMANDS = Commands[Play]()


@COMMANDS.add(
    "award_points",
    "correction",
    "AWARD <amount:number> <currency:words=points> TO [<new=NON-PLAYER>] <holder:words>",
    'Add points or another currency. A minus takes them away. The holder may be "rule 12".',
)
def award_points(play: Play, mover: Mover, slots: Slots) -> None:
    holder = find_holder(play, slots["holder"])
    # A slip in a player's name must not open a new account.
    if isinstance(holder, str) and "new" not in slots and not play.state[Holding].where("holder", holder):
        try:
            holder = player_thing(find_player(play.state, holder).name)
        except Refused as refusal:
            raise Refused(refusal.text, hint=f"If you do mean it, write TO NON-PLAYER {holder}.") from None
    take_in_hand(play, slots["currency"].lower(), counted=True)
    award(play, holder, Fraction(slots["amount"]), slots["currency"], order_of_the(mover.office))


@COMMANDS.add(
    "set_attribute",
    "correction",
    "SET <attribute:word=points> OF <holder:words> TO <value:words=10>",
    "Set an attribute, or how much of a currency is held.",
)
def set_attribute(play: Play, mover: Mover, slots: Slots) -> None:
    words = slots["value"]
    truths: dict[str, Value] = {"yes": True, "no": False, "nothing": None}
    value = truths.get(words.lower(), words)
    if (number := read_number(words)) is not None:
        value = exact(number)
    elif player := player_named(play.state, words):
        value = player_thing(player.name)
    holder, name = find_holder(play, slots["holder"]), slots["attribute"].lower()
    if (
        isinstance(holder, str)
        and (meant := player_meant(play.state, holder))
        and not play.state[Holding].where("holder", holder)
    ):
        holder = player_thing(meant.name)
    take_in_hand(play, name, counted=number is not None)
    kept = name not in play.law.attributes and play.state[KeptByHand].get(name)
    if kept and not kept.counted and isinstance(holder, Thing) and holder.kind == "player":
        mark(play, str(holder.key), name, without_secrets(words))
    elif (
        name in play.law.attributes
        or name not in currencies(play)
        or number is None
        or isinstance(holder, str)
    ):
        play.set_attribute(holder, name, value)
    else:
        more = number - held(play.state, holder_key(play.state, holder), name)
        award(play, holder, more, name, order_of_the(mover.office))
