"""What is left to do when a move or a duty is done: ballots, news and the winner."""

from nomicbot.clauses import Meter
from nomicbot.game.messages import Refused, Undecided
from nomicbot.game.play import Play
from nomicbot.game.procedures.deputies import review_deputy
from nomicbot.game.procedures.voting import send_ballot
from nomicbot.game.procedures.winning import look_for_a_winner
from nomicbot.game.queue import report_failure
from nomicbot.game.record.ledger import AttributeSet, Awarded
from nomicbot.game.record.people import PlayerJoined, PlayerLeft
from nomicbot.game.record.world import GameEnded

# A public move's own message and the weekly report are news enough of these.
ROUTINE = (Awarded, AttributeSet, PlayerJoined, PlayerLeft)
# Nobody can win by these alone, and they are most of a game's mail.
UNEVENTFUL = frozenset({"Posted", "Voted"})


def publish_the_rest(play: Play, *, always: bool) -> None:
    """Writes to the list about whatever no procedure has announced."""
    news = [event for event in play.untold if not isinstance(event, GameEnded)]
    if news and (always or not all(isinstance(event, ROUTINE) for event in news)):
        play.announce("news")
    play.untold.clear()


def finish(play: Play) -> None:
    if any(fact.public and fact.kind not in UNEVENTFUL for fact in play.state.facts):
        review_deputy(play)
        try:
            with play.atomic(), play.given(meter=Meter()):
                look_for_a_winner(play)
        except (Refused, Undecided) as failure:
            play.failures.append(str(failure))
        ending = [fact.event() for fact in play.state.facts if fact.kind == GameEnded.__name__]
        publish_the_rest(play, always=True)
        with play.given(meter=Meter()):
            send_ballot(play)
        if ending and play.game.status == "over":
            play.announce("ending", ending=ending[-1])
    for text in play.failures:
        report_failure(play, text)
    play.failures.clear()
