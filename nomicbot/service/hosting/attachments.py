"""Tells a player that the bot has not looked for moves in a document that they attached."""

import re
from collections.abc import Sequence

from nomicbot.english.text import listed
from nomicbot.game.referee import Envelope, Outcome, Play, Postscript, mover_of
from nomicbot.mail.letter import Letter

_OF_A_MOVE = re.compile(r"(?i)propos|\bvot(?:e|ing)|ballot|judg|verdict|\bcfj|amendment|suggest")


def unread_attachments(
    play: Play, letter: Letter, envelope: Envelope, outcomes: Sequence[Outcome]
) -> Postscript:
    """Names the documents of a letter that made no move, and that may point to one in them."""
    if not letter.attachments or any(outcome.status in ("recorded", "held") for outcome in outcomes):
        return Postscript()
    mover = mover_of(play, envelope)
    words = " ".join(["" if letter.thread else letter.subject, letter.text[:300], *letter.attachments])
    if not (mover.player or mover.office) or (envelope.public and not _OF_A_MOVE.search(words)):
        return Postscript()
    text = f"Moves in attachments are not made, so nothing was taken from {listed(letter.attachments[:5])}."
    return Postscript((Outcome(text, "answered", hint="If it holds a move, paste the text into a letter."),))
