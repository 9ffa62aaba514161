"""Taking back all that a message did."""

from nomicbot.game.core import Commands, Mover, Play, Refused, Slots, close_referrals, whole
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.corrections.records import MessageVoided, Voided

COMMANDS = Commands[Play]()


@COMMANDS.add(
    "void_message",
    "correction",
    "VOID MESSAGE <number:number>",
    "Take back all that a message did. Receipts give its number.",
)
def void_message(play: Play, mover: Mover, slots: Slots) -> None:
    number = whole(slots["number"])
    events = play.events_of(number)
    if play.state[Voided].get(number):
        raise Refused(f"Message {number} is void already.")
    if not any(event.told() or event.voided(play.state) for event in events):
        raise Refused(f"Message {number} did nothing that could be voided.")
    play.record(MessageVoided(number))
    for event in reversed(events):
        undoing = event.voided(play.state)
        for step in undoing or ():
            play.record(step)
        if undoing is None and event.public and event.told():
            play.record(Remarked(f"Left standing: {event.told()}"))
    close_referrals(play, "forgery", number)
