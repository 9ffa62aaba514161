"""Taking suggestions: anyone offers a change, and a scribe decides what becomes of it."""

from dataclasses import replace

from nomicbot.clauses import Value
from nomicbot.english.text import listed, shorten
from nomicbot.game.core import (
    MOVE_MADE,
    WEB,
    Mover,
    Outcome,
    Play,
    Refused,
    Undecided,
    View,
    player_named,
    player_thing,
    whole,
    without_secrets,
)
from nomicbot.game.membership.addresses import player_at
from nomicbot.game.scribe.applying import first_drafts, suggestion_thing
from nomicbot.game.scribe.digest import item_of, plan_digest
from nomicbot.game.scribe.questions import IS_OPEN, MAY_SUGGEST, SUGGESTED
from nomicbot.game.scribe.records import (
    Submission,
    SubmissionKept,
    Suggestion,
    SuggestionDeclined,
    SuggestionMade,
    pending,
)
from nomicbot.reading.moves import Suggest
from nomicbot.reading.moves.in_game.names import fold

TARGETS = ("rules", "mapping")
LONGEST = 30_000
NAMELESS = "Anonymous"


def takes_suggestions(play: Play) -> bool:
    """Now or ever, since those that are pending outlast the rule that let them in."""
    return bool(play.law.answers.get(MAY_SUGGEST) or play.state.last("suggestion"))


def place_of(mover: Mover) -> str:
    """Where a move was made, as the rules are told it."""
    return WEB if mover.envelope.via == WEB else mover.place


def find_suggestion(state: View, number: str | int) -> Suggestion:
    if suggestion := state[Suggestion].get(whole(number)):
        return suggestion
    raise Refused(f"There is no suggestion {whole(number)}.")


def _permit(play: Play, player: Value, place: str, target: str) -> str:
    names = {"player": player, "place": place, "target": target}
    rule = play.rules.permit(MAY_SUGGEST, names, "HELP lists the moves.")
    answer = play.rules.ask(IS_OPEN, {"target": target})
    if not (answer and answer.value):
        why = (answer and answer.because) or f"No rule in force lets anyone suggest changes to the {target}."
        raise Refused(why, answer.rule.name if answer else None)
    return rule


def open_targets(play: Play, place: str) -> list[str]:
    """What a stranger may now suggest changes to, by way of a place."""
    targets = []
    for target in TARGETS if play.game.status == "playing" else ():
        try:
            with play.rules.aside():
                play.rules.guard(MOVE_MADE, {"player": None, "kind": "suggest", "place": place})
                _permit(play, None, place, target)
        except (Refused, Undecided):
            continue
        targets.append(target)
    return targets


def move_box_targets(play: Play) -> list[str]:
    return open_targets(play, WEB)


def move_box_allowed(play: Play) -> bool:
    """Whether the rules now take any suggestion from the site."""
    return bool(move_box_targets(play))


def _credit(play: Play, mover: Mover) -> str:
    if mover.player:
        return mover.player.name
    name = shorten(mover.envelope.name, 60)
    if not name or "@" in name or without_secrets(name) != name:
        return NAMELESS
    # Anyone can type any name, so it must not pass for a player's or an officer's.
    borrowed = player_named(play.state, name) or fold(name).removeprefix("the ") in (
        "scribe",
        "administrator",
    )
    return f"{name} (a visitor)" if borrowed and not mover.office else name


def suggest(play: Play, mover: Mover, move: Suggest) -> Outcome:
    player, place = player_thing(mover.player.name) if mover.player else None, place_of(mover)
    rule = _permit(play, player, place, move.target)
    if len(move.text) > LONGEST:
        raise Refused(f"A suggestion can be up to {LONGEST:,} characters long.")
    number = play.state.last("suggestion") + 1
    address = None if place == WEB else mover.envelope.address
    play.record(SuggestionMade(number, move.target, play.now, WEB if place == WEB else "mail"), quiet=True)
    submission = Submission(number, address, _credit(play, mover), move.text)
    with play.rehearsal():
        play.record(SubmissionKept(submission))
        drafting = first_drafts(play, number)
    play.record(SubmissionKept(replace(submission, drafts=drafting.fixed)))
    names: dict[str, Value] = {"suggestion": suggestion_thing(number), "player": player, "place": place}
    play.rules.guard(SUGGESTED, names)
    play.rules.signal(SUGGESTED, names)
    plan_digest(play)
    item = item_of(play, play.state[Suggestion].need(number))
    text = f"Thank you. This is suggestion {number}, and it now waits for the scribe."
    return Outcome(
        text,
        rule=rule,
        section="suggested",
        data={"item": item, "rewordings": list(drafting.rewordings.items())},
    )


def waiting_twin(play: Play, mover: Mover, move: Suggest) -> int | None:
    """A pending suggestion from the move box that has the same words under the same name."""
    for one in pending(play.state):
        kept = play.state[Submission].need(one.number)
        if (one.via, one.target, kept.text, kept.name) == (WEB, move.target, move.text, _credit(play, mover)):
            return one.number
    return None


def _is_author(play: Play, mover: Mover, number: int) -> bool:
    address = play.state[Submission].need(number).address
    if address is None or address == mover.envelope.address:
        return address is not None
    return mover.player is not None and player_at(play.state, address) == mover.player


def withdraw(play: Play, mover: Mover, number: str | None) -> str:
    """The record shows it as declined. Its words are dropped, so the scribe cannot bring it back."""
    suggestion = find_suggestion(play.state, number) if number else None
    if suggestion is None or not _is_author(play, mover, suggestion.number):
        own = [one.number for one in pending(play.state) if _is_author(play, mover, one.number)]
        forms = listed((f'"I withdraw suggestion {one}."' for one in own[-5:]), "or")
        raise Refused(
            f"Suggestion {suggestion.number} did not come from your address, so you cannot withdraw it."
            if suggestion
            else "It does not give the suggestion's number.",
            hint=f"You can write {forms}" if own else "No suggestion of yours is pending.",
        )
    kept = play.state[Submission].need(suggestion.number)
    if suggestion.status == "applied" or kept.withdrawn:
        fate = "withdrawn" if kept.withdrawn else "applied"
        raise Refused(f"Suggestion {suggestion.number} has been {fate} already.")
    if suggestion.status == "pending":
        play.record(SuggestionDeclined(suggestion.number), quiet=True)
    play.record(SubmissionKept(replace(kept, text="", notes=(), drafts=())))
    return f"Suggestion {suggestion.number} is withdrawn. The record shows it as declined, without its words."
