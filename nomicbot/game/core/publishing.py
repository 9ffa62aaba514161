"""What is left to do when a move or a duty is done: the news, and each mechanic's last word."""

from nomicbot.game.core.play import Play
from nomicbot.game.core.queue import report_failure
from nomicbot.game.core.records.game import GameEnded
from nomicbot.game.core.transaction import Transaction


def publish_the_rest(play: Transaction, *, always: bool) -> None:
    """Writes to the list about whatever no procedure has announced."""
    news = [event for event in play.untold if not isinstance(event, GameEnded)]
    if news and (always or not all(event.routine for event in news)):
        play.announce("news")
    play.untold.clear()


def finish(play: Play) -> None:
    """Ends an entry."""
    if any(event.public and event.eventful for event in play.state.events):
        for mechanic in play.mechanics.each:
            if mechanic.review:
                mechanic.review(play)
        publish_the_rest(play, always=True)
        for mechanic in play.mechanics.each:
            if mechanic.publish:
                with play.rules.metered():
                    mechanic.publish(play)
    for text in play.rules.failures:
        report_failure(play, text)
    play.rules.failures.clear()
