"""Commands about suggestions, sittings and the deputy. The orders of a sitting are in orders.py."""

from nomicbot.game.core import Commands, Mover, Outcome, Play, Refused, Slots, answer, whole
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.people import Officer
from nomicbot.game.offices.appointments import name_officer
from nomicbot.game.scribe.applying import bars_of
from nomicbot.game.scribe.deputies import DEPUTY, end_deputy, rest_on_a_rule
from nomicbot.game.scribe.digest import item_of, scribes, send_digest
from nomicbot.game.scribe.minutes import FullMinute
from nomicbot.game.scribe.questions import MAY_DELEGATE
from nomicbot.game.scribe.records import Sitting, Submission, Suggestion
from nomicbot.game.scribe.suggestions import find_suggestion, takes_suggestions, withdraw

COMMANDS = Commands[Play](needs=takes_suggestions)


@COMMANDS.add(
    "show_digest", "question", "DIGEST [FROM <first:number>]", "For the scribe: every pending suggestion."
)
def show_digest(play: Play, mover: Mover, slots: Slots) -> Outcome:
    # It goes to the scribe's own address whoever asks from there, so the request needs no proof.
    address = mover.envelope.address
    if address not in scribes(play.state):
        raise Refused("Only the scribe gets the digest.", hint="SUGGESTION and a number says how one stands.")
    sent = send_digest(play, [address], whole(slots.get("first", 1)))
    return Outcome(
        "" if sent else "No such suggestion is pending." if slots else "No suggestion is pending.", "answered"
    )


@COMMANDS.add(
    "show_suggestion",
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
        FullMinute(minute, suggestion) for minute in sitting.minutes if minute.suggestion == suggestion.number
    ]
    return answer("sitting_page", sitting=sitting, entries=entries, whole=False)


@COMMANDS.add("show_own_suggestions", "question", "SUGGESTIONS BY ME", "How each suggestion of yours stands.")
def show_own_suggestions(play: Play, mover: Mover, slots: Slots) -> Outcome:
    if not takes_suggestions(play):
        return answer("proposals")
    own = (each for each in play.state[Submission].all() if each.address == mover.envelope.address)
    lines = [_standing(play.state[Suggestion].need(each.number)) for each in own]
    return Outcome("\n".join(lines) or "No suggestion has come from this address.", "answered")


def _standing(suggestion: Suggestion) -> str:
    return f"Suggestion {suggestion.number} is {suggestion.status}."


def _show_unpublished(play: Play, mover: Mover, suggestion: Suggestion) -> Outcome:
    number = suggestion.number
    standing = _standing(suggestion)
    if mover.envelope.address not in scribes(play.state):
        return Outcome(standing, "answered")
    if not mover.envelope.proven:
        return Outcome(standing, "answered", hint="To see it in full, ask in a reply to the digest.")
    if play.state[Submission].need(number).withdrawn:
        return Outcome(f"Suggestion {number} was withdrawn by its author.", "answered")
    return Outcome(standing, "answered", section="on_the_desk", data={"item": item_of(play, suggestion)})


# In small letters, so that it counts as a sentence does, on a list too.
@COMMANDS.add(
    "withdraw_suggestion",
    "personal",
    "[I] (withdraw|retract) [my] suggestion [<number:number>]",
    "Take back a suggestion of your own that has not been applied.",
)
def withdraw_suggestion(play: Play, mover: Mover, slots: Slots) -> str:
    return withdraw(play, mover, slots.get("number"))


@COMMANDS.add(
    "show_sitting",
    "question",
    "SITTING [<number:number>]",
    "The suggestions applied at a sitting, or at the latest.",
)
def show_sitting(play: Play, mover: Mover, slots: Slots) -> Outcome:
    latest = play.state.last("sitting")
    sitting = play.state[Sitting].get(whole(slots.get("number", latest)))
    if sitting is None:
        raise Refused(f"Sittings run from 1 to {latest}." if latest else "There has been no sitting yet.")
    entries = [
        FullMinute(minute, play.state[Suggestion].get(minute.suggestion or 0)) for minute in sitting.minutes
    ]
    return answer("sitting_page", sitting=sitting, entries=entries, whole=True)


def _check_is_scribe(play: Play, mover: Mover) -> None:
    if not takes_suggestions(play):
        raise Refused("No rule in force provides for suggestions, so there is no scribe's duty to share.")
    if mover.envelope.address != scribes(play.state)[0]:
        raise Refused("Only the scribe can do that.")


@COMMANDS.add(
    "name_deputy",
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


@COMMANDS.add("dismiss_deputy", "correction", "DISMISS [(THE|MY)] DEPUTY", "End the deputy's office.")
def dismiss_deputy(play: Play, mover: Mover, slots: Slots) -> None:
    if play.state[Officer].get(DEPUTY) is None:
        raise Refused("There is no deputy.")
    end_deputy(play)
