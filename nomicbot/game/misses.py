"""Letters in which the reader finds no move, though where they were sent says that one was meant."""

import re

from nomicbot.english.text import shorten
from nomicbot.game import proof
from nomicbot.game.messages import Envelope, Mover
from nomicbot.game.play import Play
from nomicbot.game.procedures.voting import being_voted_on
from nomicbot.game.record.proposals import vote_of
from nomicbot.game.references import answers_a_ballot, in_a_ballots_thread, proposals_in_hand
from nomicbot.reading.moves import Unclear

_BRIEF = 30  # Words. More than this under a ballot is debate, unless it holds a choice.
_CHOICE = re.compile(r"\bFOR|\bAGAINST|(?i:\bin favou?r\b|\baye\b|\bnay\b)|[+-]1\b|[👍👎]")


def awaits_confirmation(play: Play, envelope: Envelope) -> bool:
    return any(key.held for key in proof.valid_keys(play, envelope))


def missed(play: Play, mover: Mover, text: str) -> list[Unclear]:
    """What to tell the sender of such a letter. Anywhere else it is chatter."""
    envelope, source = mover.envelope, shorten(text, 140)
    if not text:
        return []
    if awaits_confirmation(play, envelope):
        return [Unclear(source, "That is no confirmation.", 'To confirm, reply with the one word "CONFIRM".')]
    if mover.player and in_a_ballots_thread(envelope):
        named = proposals_in_hand(play, envelope)
        open_votes = [p.number for p in being_voted_on(play) if p.number in named or not named]
        owed = [number for number in open_votes if not vote_of(play.state, number, mover.player.name)]
        if owed and (_CHOICE.search(text) or (answers_a_ballot(envelope) and len(text.split()) <= _BRIEF)):
            hint = f'To vote, write "I vote FOR proposal {owed[0]}." or "I vote AGAINST proposal {owed[0]}."'
            return [Unclear(source, "The bot reads no vote in this, and has none from you yet.", hint)]
    # A fresh message to the bot alone is meant for the bot. A reply may be mere thanks.
    fresh = not envelope.thread and not envelope.subject.casefold().startswith("re:")
    if envelope.place == "private" and fresh and (mover.player or mover.office or envelope.proven):
        return [
            Unclear(source, "The bot finds no move or question in this.", '"HELP" lists what it understands.')
        ]
    return []
