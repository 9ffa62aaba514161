"""Who sent a letter, and whether a key in it proves so."""

from dataclasses import replace

from nomicbot.game.core import WEB, valid_keys, void_keys
from nomicbot.game.letters.context import LetterInPlay


def identify(letter: LetterInPlay) -> None:
    play, envelope = letter.play, letter.envelope
    if envelope.via == WEB:
        # A visitor can type anything, so nothing in it proves anything.
        letter.envelope = replace(envelope, place="private", proven=False, keys=())
        return
    if envelope.keys and envelope.place != "private":
        void_keys(play, envelope.keys)
    if any(key.held is None for key in valid_keys(play, envelope)):
        letter.envelope = replace(envelope, proven=True)
    letter.sender = letter.mover().player
