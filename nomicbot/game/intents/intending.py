"""An intent's life: announced, supported or opposed, ripe, and done."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from fractions import Fraction

from nomicbot.clauses import Thing
from nomicbot.english.dates import long_time
from nomicbot.english.text import listed
from nomicbot.game.core import (
    Mover,
    Names,
    Outcome,
    Play,
    Refused,
    Undecided,
    find_player,
    player_thing,
    set_duty,
    without_secrets,
)
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.core.threads import in_hand, mark_of
from nomicbot.game.intents.questions import LAPSES, MAY_INTEND, RIPENS, TAKES_EFFECT
from nomicbot.game.intents.records import LIVE, Intent, IntentAnnounced, IntentMoved, StandTaken, live_intents
from nomicbot.game.rules.changes import Changer
from nomicbot.game.rules.reading import read
from nomicbot.reading.moves import Intend, OnIntent


def _permit(play: Play, mover: Mover) -> str:
    return play.rules.permit(
        MAY_INTEND, {"player": player_thing(mover.as_player().name), "place": mover.place}
    )


def announce(play: Play, mover: Mover, move: Intend) -> Outcome:
    rule, number = _permit(play, mover), play.state.last("intent") + 1
    if move.support >= len(play.players()):
        raise Refused(f"It could never get {move.support} support, since there are too few players.")
    lapses, ripens = play.rules.decide(LAPSES).value.astimezone(UTC), None
    if move.objections or move.consent or move.notice is not None or not move.support:
        asked = play.now + timedelta(days=min(move.notice or 0, 10_000))
        ripens = max(play.rules.decide(RIPENS).value.astimezone(UTC), asked)
        if ripens >= lapses:
            raise Refused(f"It would lapse on {long_time(lapses, play.zone)}, before it was ripe.", rule)
    consent = Fraction(move.consent) if move.consent else None
    text, letter = without_secrets(move.action), mark_of(mover.envelope.message_id)
    intent = Intent(
        number, mover.as_player().name, text, move.objections, move.support, consent, ripens, lapses, letter
    )
    play.record(IntentAnnounced(intent), quiet=True)
    _plan(play, intent)
    play.announce("intent", f"intent-{number}", intent=intent)
    return Outcome(f"Intent {number} is recorded, {intent.terms}.", rule=rule)


def act(play: Play, mover: Mover, move: OnIntent) -> Outcome:
    rule, player = _permit(play, mover), mover.as_player().name
    first, *others = (_act_on(play, player, intent, move, rule) for intent in _meant(play, mover, move))
    return replace(first, text=" ".join(each.text for each in (first, *others)))


def _act_on(play: Play, player: str, intent: Intent, move: OnIntent, rule: str) -> Outcome:
    number = intent.number
    if intent.status not in LIVE:
        raise Refused(IntentMoved(number, intent.status).told())
    if move.act == "do":
        return _do(play, player, intent, rule)
    if (move.act == "withdraw") != (player == intent.player):
        only = f"Only {intent.player} can withdraw intent {number}."
        raise Refused(only if move.act == "withdraw" else "You cannot take a side on your own intent.")
    if move.act == "withdraw":
        _move(play, intent, "lapsed")
        return Outcome(f"Intent {number} is withdrawn.", rule=rule)
    before = "support" if player in intent.supporters else "object" if player in intent.objectors else ""
    play.record(
        taken := StandTaken(number, player, "" if move.act == "take back" else move.act, before), quiet=True
    )
    _bring_up_to_date(play, number)
    return Outcome(taken.told(), rule=rule)


def _meant(play: Play, mover: Mover, move: OnIntent) -> list[Intent]:
    if move.intent is not None:
        if intent := play.state[Intent].get(move.intent):
            return [intent]
        raise Refused(f"There is no intent {move.intent}.", hint="STATUS lists those that are open.")
    live, player = live_intents(play.state), mover.as_player().name
    if move.whose:
        likely = [each for each in live if each.player == find_player(play.state, move.whose).name]
    elif move.act == "take back":
        likely = [each for each in live if player in (*each.supporters, *each.objectors)]
    else:
        likely = [each for each in live if (each.player == player) == (move.act in ("do", "withdraw"))]
    likely = [each for each in likely if _words(move.action or "") <= _words(f"{each.text} {each.terms}")]
    if move.every and likely and move.act != "do":
        return likely
    ripe = [each for each in likely if each.status == "ripe"] if move.act == "do" else []
    answered = [] if move.whose else in_hand(play.state, mover.envelope, "intent", Intent, live)
    answered = [each for each in answered if each in likely or not move.action]
    if len(fitting := answered or ripe or likely) == 1:
        return fitting
    if fitting:
        numbers = listed((each.number for each in fitting), "or")
        raise Refused(f"That could mean intent {numbers}.", hint="Say it again with the number.")
    raise Refused("No open intent fits that.", hint="STATUS lists those that are open.")


def _words(action: str) -> set[str]:
    return set(re.findall(r"\w+", action.casefold())) - {"a", "an", "the"}


def _do(play: Play, player: str, intent: Intent, rule: str) -> Outcome:
    if player not in (intent.player, *intent.supporters):
        raise Refused(f"Only {intent.player} or a supporter can act on intent {intent.number}.", rule)
    if intent.status != "ripe":
        raise Refused(f"Intent {intent.number} is not ripe. {_lack(play, intent)}", rule)
    play.record(IntentMoved(intent.number, "done"))
    set_duty(play, "intent", intent.number, None)
    changer = Changer(play, f"intent {intent.number}", intent.player, Thing("intent", intent.number))
    action = intent.text[:1].upper() + intent.text[1:]
    if not _carried_out(play, intent, changer, action):
        changer.hand_over(action)
    caused = tuple(play.untold)
    play.announce("news", f"intent-{intent.number}")
    return Outcome(f"You have acted on intent {intent.number}.", rule=rule, caused=caused[1:])


def _carried_out(play: Play, intent: Intent, changer: Changer, action: str) -> bool:
    names: Names = {
        "player": player_thing(intent.player),
        "supporters": tuple(map(player_thing, intent.supporters)),
        "objectors": tuple(map(player_thing, intent.objectors)),
        "waited": intent.ripens is not None,
    }
    answer, reading = play.rules.ask(TAKES_EFFECT, names), read(play, action, effects=True)
    if not (answer and answer.value and reading.steps):
        return False
    try:
        with play.atomic():
            changer.carry_out(reading)
    except (Refused, Undecided):
        return False
    return True


def _lack(play: Play, intent: Intent) -> str:
    if intent.status == "blocked":
        return f"It has an objection from {listed(intent.objectors)}."
    if intent.ripens and play.now < intent.ripens:
        return f"It must wait until {long_time(intent.ripens, play.zone)}."
    return "It needs more support."


def _move(play: Play, intent: Intent, status: str) -> None:
    """Only ripeness calls for a move, so the rest is left to the report."""
    play.record(IntentMoved(intent.number, status), quiet=True)
    _plan(play, play.state[Intent].need(intent.number))
    if status == "ripe":
        play.announce("intent", f"intent-{intent.number}", intent=play.state[Intent].need(intent.number))


def _bring_up_to_date(play: Play, number: int) -> None:
    intent = play.state[Intent].need(number)
    if (status := intent.status_at(play.now)) != intent.status:
        _move(play, intent, status)
    else:
        _plan(play, intent)


def _plan(play: Play, intent: Intent) -> None:
    due = intent.ripens if intent.ripens and intent.ripens > play.now else intent.lapses
    set_duty(play, "intent", intent.number, due if intent.status in LIVE else None)


def let_time_tell(play: Play, due: Duty) -> None:
    if play.state[Intent].need(int(due.subject)).status in LIVE:
        _bring_up_to_date(play, int(due.subject))


def follow_corrections(play: Play) -> None:
    """A voided objection or support may change where an intent stands."""
    for number in {event.number for event in play.state.events if isinstance(event, StandTaken)}:
        if play.state[Intent].need(number).status in LIVE:
            _bring_up_to_date(play, number)


def resume_intents(play: Play, since: datetime) -> None:
    lost = play.time - since
    for intent in live_intents(play.state):
        ripens = intent.ripens + lost if intent.ripens and intent.ripens > since else intent.ripens
        play.record(IntentMoved(intent.number, intent.status, (ripens, intent.lapses + lost)), quiet=True)
        _plan(play, play.state[Intent].need(intent.number))
