"""The way in for the rest of the program: a letter or a duty, played as one journal entry."""

from nomicbot.game import words
from nomicbot.game.duties import KINDS, next_duty, set_duty
from nomicbot.game.letters import play_letter
from nomicbot.game.messages import Refused, Undecided
from nomicbot.game.play import Play
from nomicbot.game.publishing import finish, publish_the_rest
from nomicbot.game.queue import report_failure
from nomicbot.game.record.desk import Duty

__all__ = ["do_duty", "next_duty", "play_letter", "words"]


def do_duty(play: Play, due: Duty) -> None:
    # What a duty causes takes effect when it is published, however long ago it fell due.
    play.time = max(play.time, play.published)
    set_duty(play, due.kind, due.subject, None)
    try:
        with play.atomic():
            KINDS[due.kind].handler(play, due)
    except (Refused, Undecided) as failure:
        report_failure(play, str(failure), f'The duty "{due.kind}" was not done.')
    publish_the_rest(play, always=True)
    finish(play)
