"""Commands about suggestions, sittings and the grid. The orders of a sitting are in `game/orders.py`."""

from nomicbot.game.commands.management import name_officer
from nomicbot.game.commands.registry import Slots, answer, command
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures import grid
from nomicbot.game.procedures.applying import bars_of
from nomicbot.game.procedures.deputies import DEPUTY, MAY_DELEGATE, end_deputy, rest_on_a_rule
from nomicbot.game.procedures.digest import item_of, scribes, send_digest
from nomicbot.game.procedures.sitting import Entry
from nomicbot.game.procedures.suggestions import find_suggestion, takes_suggestions, withdraw
from nomicbot.game.record.people import Officer
from nomicbot.game.record.readers import Reader, ReaderAdded
from nomicbot.game.record.suggestions import Sitting, Submission, Suggestion
from nomicbot.game.record.world import Remarked
from nomicbot.game.things import whole


@command("question", "DIGEST [FROM <first:number>]", "For the scribe: every pending suggestion.")
def show_digest(play: Play, mover: Mover, slots: Slots) -> Outcome:
    # It goes to the scribe's own address whoever asks from there, so the request needs no proof.
    address = mover.envelope.address
    if address not in scribes(play.state):
        raise Refused("Only the scribe gets the digest.", hint="SUGGESTION and a number says how one stands.")
    sent = send_digest(play, [address], whole(slots.get("first", 1)))
    return Outcome(
        "" if sent else "No such suggestion is pending." if slots else "No suggestion is pending.", "answered"
    )


@command(
    "question",
    "SUGGESTION <number:number>",
    "How a suggestion stands. Until it is applied, only the scribe gets its text.",
)
def show_suggestion(play: Play, mover: Mover, slots: Slots) -> Outcome:
    suggestion = find_suggestion(play.state, slots["number"])
    if suggestion.sitting is None:
        return _show_unpublished(play, mover, suggestion)
    sitting = play.state[Sitting].need(suggestion.sitting)
    entries = [
        Entry(minute, suggestion) for minute in sitting.minutes if minute.suggestion == suggestion.number
    ]
    return answer("sitting_page", sitting=sitting, entries=entries, whole=False)


def _show_unpublished(play: Play, mover: Mover, suggestion: Suggestion) -> Outcome:
    number = suggestion.number
    standing = f"Suggestion {number} is {suggestion.status}."
    if mover.envelope.address not in scribes(play.state):
        return Outcome(standing, "answered")
    if not mover.envelope.proven:
        return Outcome(standing, "answered", hint="To see it in full, ask in a reply to the digest.")
    if play.state[Submission].need(number).withdrawn:
        return Outcome(f"Suggestion {number} was withdrawn by its author.", "answered")
    return Outcome(standing, "answered", section="on_the_desk", data={"item": item_of(play, suggestion)})


# In small letters, so that it counts as a sentence does, on a list too.
@command(
    "personal",
    "[I] (withdraw|retract) [my] suggestion [<number:number>]",
    "Take back a suggestion of your own that has not been applied.",
)
def withdraw_suggestion(play: Play, mover: Mover, slots: Slots) -> str:
    return withdraw(play, mover, slots.get("number"))


@command("question", "SITTING [<number:number>]", "The suggestions applied at a sitting, or at the latest.")
def show_sitting(play: Play, mover: Mover, slots: Slots) -> Outcome:
    latest = play.state.last("sitting")
    sitting = play.state[Sitting].get(whole(slots.get("number", latest)))
    if sitting is None:
        raise Refused(f"Sittings run from 1 to {latest}." if latest else "There has been no sitting yet.")
    entries = [
        Entry(minute, play.state[Suggestion].get(minute.suggestion or 0)) for minute in sitting.minutes
    ]
    return answer("sitting_page", sitting=sitting, entries=entries, whole=True)


@command("question", "TABLEAU", "The grid, as text and as a picture.")
def show_tableau(play: Play, mover: Mover, slots: Slots) -> Outcome:
    grid.need_shape(play)
    return answer("tableau")


@command("personal", "SUBSCRIBE", "Get every sitting, and the rest of the list's mail.")
def subscribe(play: Play, mover: Mover, slots: Slots) -> str:
    if not play.setting.own_list:
        raise Refused("The bot does not run the game's list, so subscribe with the list's own server.")
    if mover.player or mover.office or play.state[Reader].get(mover.envelope.address):
        return "You get the list's mail already."
    play.record(ReaderAdded(mover.envelope.address))
    return 'You now get the mail of the list. "UNSUBSCRIBE" ends that.'


@command("correction", "SET CELLS [:] <cells:block>", "Correct the grid, as in SET CELLS { (7,7) = 0 }.")
def set_cells(play: Play, mover: Mover, slots: Slots) -> None:
    grid.set_cells(play, grid.read_cells(play, slots["cells"]), f"order of the {mover.office}")


def _check_is_scribe(play: Play, mover: Mover) -> None:
    if not takes_suggestions(play):
        raise Refused("No rule in force provides for suggestions, so there is no scribe's duty to share.")
    if mover.envelope.address != scribes(play.state)[0]:
        raise Refused("Only the scribe can do that.")


@command(
    "correction",
    "NAME <who:words> [AS] [MY] DEPUTY [<overruling=OVERRULING>]",
    "For the scribe: let a player, or an address, hold sittings too.",
)
def name_deputy(play: Play, mover: Mover, slots: Slots) -> None:
    _check_is_scribe(play, mover)
    bars = bars_of(play, MAY_DELEGATE, {})
    for bar in bars:
        if "overruling" not in slots:
            hint = 'To do it all the same, on the record, add "OVERRULING BECAUSE" and your reason.'
            raise Refused(bar.text, bar.rule, hint)
        play.record(Remarked(f"Overruled: {bar}"))
    name_officer(play, DEPUTY, slots["who"])
    rest_on_a_rule(play, not bars)


@command("correction", "DISMISS [(THE|MY)] DEPUTY", "End the deputy's office.")
def dismiss_deputy(play: Play, mover: Mover, slots: Slots) -> None:
    if play.state[Officer].get(DEPUTY) is None:
        raise Refused("There is no deputy.")
    end_deputy(play)
