"""Filling offices, and working through the officers' queue."""

from nomicbot.english.text import listed
from nomicbot.game.core import (
    Commands,
    Mover,
    Outcome,
    Play,
    Refused,
    Slots,
    answer,
    find_player,
    open_referrals,
    whole,
)
from nomicbot.game.core.records.desk import Referral, ReferralClosed
from nomicbot.game.core.records.people import Officer
from nomicbot.game.offices.appointments import find_office, name_officer
from nomicbot.game.offices.records import OfficeFilled

COMMANDS = Commands[Play]()


@COMMANDS.add(
    "hand_over",
    "correction",
    "HAND OVER TO <successor:words>",
    "Give your office to a player, or to an address.",
)
def hand_over(play: Play, mover: Mover, slots: Slots) -> None:
    assert mover.office
    name_officer(play, mover.office, slots["successor"])


@COMMANDS.add(
    "appoint",
    "correction",
    "APPOINT <name:words> AS <office:words=Speaker>",
    "Fill an office that a rule creates.",
)
def appoint(play: Play, mover: Mover, slots: Slots) -> None:
    office = slots["office"].lower()
    if play.state[Officer].get(office):
        name_officer(play, office, slots["name"])
    else:
        holder = None if slots["name"].lower() == "nobody" else find_player(play.state, slots["name"]).name
        play.record(OfficeFilled(find_office(play, office), holder))


@COMMANDS.add("show_queue", "desk", "QUEUE", "All that needs a person.")
def show_queue(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("queue_items", items=open_referrals(play))


@COMMANDS.add("dismiss_items", "desk", "DONE [(ITEM|ITEMS)] <numbers:numbers>", "Take items off the queue.")
def dismiss_items(play: Play, mover: Mover, slots: Slots) -> str:
    numbers = [whole(number) for number in slots["numbers"].split(",")]
    for number in numbers:
        item = play.state[Referral].get(number)
        if item is None or not item.open:
            raise Refused(f"The queue has no item {number}.", hint="QUEUE lists the items.")
        play.record(ReferralClosed(number))
    return f"Taken off the queue: item {listed(numbers)}."
