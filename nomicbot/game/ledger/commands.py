"""Asking for the scores, and correcting them."""

from fractions import Fraction

from nomicbot.clauses import Value
from nomicbot.english.numbers import read_number
from nomicbot.game.core import (
    Commands,
    Mover,
    Outcome,
    Play,
    Refused,
    Slots,
    answer,
    exact,
    find_holder,
    find_player,
    holder_key,
    holder_name,
    player_named,
    player_thing,
)
from nomicbot.game.ledger.awards import award, currencies
from nomicbot.game.ledger.lines import ledger_of
from nomicbot.game.ledger.records import Holding, held

COMMANDS = Commands[Play]()


@COMMANDS.add("show_scores", "question", "SCORES", "The scores alone.")
def show_scores(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("scores")


@COMMANDS.add("show_ledger", "question", "LEDGER [(OF|FOR)] [<holder:words>]", "How each balance came about.")
def show_ledger(play: Play, mover: Mover, slots: Slots) -> Outcome:
    key = holder_key(play.state, find_holder(play, slots.get("holder") or mover.as_player().name))
    if not (lines := ledger_of(play, key)) and ":" not in key:
        find_player(play.state, key)
    return answer("ledger", holder=holder_name(play.state, key), lines=lines)


@COMMANDS.add(
    "award_points",
    "correction",
    "AWARD <amount:number> <currency:word> TO [<new=NON-PLAYER>] <holder:words>",
    'Add points or another currency. A minus takes them away. The holder may be "rule 12".',
)
def award_points(play: Play, mover: Mover, slots: Slots) -> None:
    holder = find_holder(play, slots["holder"])
    # A slip in a player's name must not open a new account.
    if isinstance(holder, str) and "new" not in slots and not play.state[Holding].where("holder", holder):
        try:
            find_player(play.state, holder)
        except Refused as refusal:
            raise Refused(refusal.text, hint=f"If you do mean it, write TO NON-PLAYER {holder}.") from None
    award(play, holder, Fraction(slots["amount"]), slots["currency"], f"order of the {mover.office}")


@COMMANDS.add(
    "set_attribute",
    "correction",
    "SET <attribute:word> OF <holder:words> TO <value:words>",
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
        name in play.law.attributes
        or name not in currencies(play)
        or number is None
        or isinstance(holder, str)
    ):
        play.set_attribute(holder, name, value)
    else:
        more = number - held(play.state, holder_key(play.state, holder), name)
        award(play, holder, more, name, f"order of the {mover.office}")
