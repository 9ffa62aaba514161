"""The steps that every letter goes through, in order."""

from collections.abc import Callable, Sequence

from nomicbot.game.core import Envelope, Outcome, Play, Receipt, open_referrals, refer
from nomicbot.game.letters.authorise import authorise
from nomicbot.game.letters.context import NOTHING_RECORDED, LetterInPlay, PostscriptWriter, Rationer
from nomicbot.game.letters.doubts import ask_first
from nomicbot.game.letters.each_move import EachMove
from nomicbot.game.letters.identify import identify
from nomicbot.game.letters.perform import perform
from nomicbot.game.letters.read import read
from nomicbot.game.letters.receipt import publish, write_receipt
from nomicbot.game.letters.resubmitting import keep_together
from nomicbot.reading.lines import Line

STEPS: tuple[Callable[[LetterInPlay], None], ...] = (
    # Who wrote it, and whether a key in it proves so. A key that a list has seen is void.
    identify,
    # Which of its words are moves, and which may be.
    read,
    # One move at a time, since each may change who its sender is and what the rules allow.
    EachMove(
        # Asks before a loosely worded move that could not be taken back.
        ask_first,
        # A withdrawal and the proposal that takes its place stand or fall together.
        keep_together,
        # Refuses what is not the sender's to do, and holds what needs proof.
        authorise,
        # Hands the move to its mechanic, to be made whole or not at all.
        perform,
    ),
    # A public letter joins the record. Each mechanic has its last word: a ballot goes out, or someone wins.
    publish,
    # One receipt tells the sender what became of every move.
    write_receipt,
)


def play_letter(
    play: Play,
    envelope: Envelope,
    lines: Sequence[Line],
    *,
    strict: bool = False,
    postscript: PostscriptWriter | None = None,
    ration: Rationer | None = None,
) -> Receipt:
    """Plays a letter's moves. The mail that they cause, the receipt's included, is left in `play.notices`."""
    letter = LetterInPlay(play, envelope, lines, strict, postscript, ration)
    for step in STEPS:
        step(letter)
    return letter.receipt


def refuse_letter(play: Play, envelope: Envelope | None, why: str, ration: Rationer | None = None) -> None:
    """Sets a whole message aside. The officers are told, and so is its sender when that is known."""
    sender = f" from {envelope.address}" if envelope else ""
    advice = f"RECORD its moves by hand, or at the shell: nomicbot retry {play.entry}"

    def text(entry: object) -> str:
        return f"Message {entry}{sender} is set aside. {why}"

    if not (envelope and any(item.text == text(item.subject) for item in open_referrals(play, "message"))):
        refer(play, "message", play.entry, text(play.entry), advice)
    if envelope:
        refusal = Outcome(why, "refused", hint=NOTHING_RECORDED)
        write_receipt(LetterInPlay(play, envelope, ration=ration, outcomes=[refusal]))
