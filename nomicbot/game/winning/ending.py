"""The end of the game."""

from collections.abc import Iterable
from typing import Any

from nomicbot.clauses import Question, Value, show
from nomicbot.english.text import listed
from nomicbot.game.core import Play, Refused, Undecided, close_referrals, refer
from nomicbot.game.core.records.game import GameEnded
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.entries.records import BookEntry
from nomicbot.game.entries.undoing import resting_on
from nomicbot.game.winning.questions import ALSO_WINS, BARRED, WINNERS
from nomicbot.game.winning.records import WaitEnded, WaitingWin, WinDeferred


def end_game(play: Play, winners: Iterable[str], cause: str) -> None:
    if play.game.status != "over":
        close_referrals(play, "win", None)
        if play.state[WaitingWin].get(1):
            play.record(WaitEnded(lost=False), quiet=True)
        play.record(GameEnded(tuple(winners), cause))


def end_by_rule(play: Play, winners: Iterable[Value], rule: Rule, how: str = "declared") -> None:
    names = [show(winner, play) for winner in winners]
    if _waits(play, names, rule, how):
        return
    if not rule.stale:
        end_game(play, names, rule.name)
        return
    ending = f"{listed(names)} would win" if names else "The game would end"
    command = f"DECLARE {listed(names)} THE WINNER" if names else "END THE GAME"
    text = f"{ending} under {rule.name}, but its prose has changed in a way that its clause could not follow."
    refer(play, "win", how, text, f"{command}, or mend the clause")


def _every_answer(play: Play, question: Question) -> list[tuple[Rule, Any]]:
    asked = play.law.answers.get(question, ())
    return [(provision.rule, play.rules.run(provision, {}).value or ()) for provision in asked]


def _winners(play: Play) -> dict[str, Rule]:
    answer = play.rules.ask(WINNERS)
    ways = [*([(answer.rule, answer.value)] if answer else []), *_every_answer(play, ALSO_WINS)]
    winners = {show(name, play): rule for rule, names in ways for name in names}
    for _, names in _every_answer(play, BARRED) if winners else ():
        for name in names:
            winners.pop(show(name, play), None)
    return winners


def look_for_a_winner(play: Play) -> None:
    if play.game.status != "playing":
        return
    if (waiting := play.state[WaitingWin].get(1)) and waiting.how == "declared":
        entries = [play.state[BookEntry].need(number) for number in waiting.entries]
        if any(entry.status == "undone" for entry in entries):
            play.record(WaitEnded(lost=True))
        elif not any(entry.open for entry in entries):
            end_game(play, waiting.winners, play.state[Rule].need(waiting.rule).name)
            return
    if winners := _winners(play):
        # Whoever gets there during the wait does not share the win of those who were first.
        first = waiting.winners if waiting and waiting.how == "asked" else ()
        winners = {name: rule for name, rule in winners.items() if name in first} or winners
        end_by_rule(play, winners, max(winners.values(), key=lambda rule: rule.stale), "asked")
    else:
        close_referrals(play, "win", "asked")
        if waiting and waiting.how == "asked":
            play.record(WaitEnded(lost=True))


def _waits(play: Play, names: list[str], rule: Rule, how: str) -> bool:
    """Puts a win off while it rests on an entry that can be disputed."""
    there = set(_winners(play)) if how == "asked" else None
    still_won = (lambda: _winners(play).keys() == there) if there else None
    entries = resting_on(play, names, still_won) if names and rule.id else []
    waiting = play.state[WaitingWin].get(1)
    # An earlier declared win keeps its place.
    if entries and not (waiting and (waiting.how == "declared" or waiting.winners == tuple(names))):
        play.record(WinDeferred(WaitingWin(1, tuple(names), rule.id, tuple(entries), how)))
    return bool(entries)


def review_the_score(play: Play) -> None:
    try:
        with play.atomic(), play.rules.metered():
            look_for_a_winner(play)
    except (Refused, Undecided) as failure:
        play.rules.failures.append(str(failure))


def announce_the_end(play: Play) -> None:
    endings = [event for event in play.state.events if isinstance(event, GameEnded)]
    if endings and play.game.status == "over":
        play.announce("ending", ending=endings[-1])
