"""What is known of a letter as it goes through the steps, and what the post has to say to its receipt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from nomicbot.game.core import Envelope, LetterSoFar, Mover, Outcome, Play, Postage, Receipt
from nomicbot.game.core.records.people import Player
from nomicbot.game.letters.allowance import Allowance
from nomicbot.game.membership.addresses import mover_of
from nomicbot.reading.lines import Line, new_text
from nomicbot.reading.moves import Move, Unclear

NOTHING_RECORDED = "Nothing in it was recorded."


@dataclass(frozen=True)
class Postscript:
    """What the post has to add to a receipt, such as that the letter has not gone to the list."""

    outcomes: tuple[Outcome, ...] = ()
    holding: bool = False  # The letter itself waits for its sender to confirm it.


# It is shown the outcomes so far, and the moves that are held.
PostscriptWriter = Callable[[Sequence[Outcome], Sequence[Move]], Postscript]
# It is shown all the outcomes, and gives None if the post will carry no such receipt.
Rationer = Callable[[Sequence[Outcome]], Postage | None]


@dataclass
class LetterInPlay:
    """One letter's way through the game. Each step fills in its own part."""

    play: Play
    envelope: Envelope
    lines: Sequence[Line] = ()
    strict: bool = False  # Its public moves need proof, whatever the settings say.
    postscript: PostscriptWriter | None = None
    ration: Rationer | None = None

    sender: Player | None = None  # As the letter came, since it may make its sender join or leave.
    assent: bool | None = None  # It says YES, or NO, to a receipt that asked.
    moves: Sequence[Move] = ()
    unclear: Sequence[Unclear] = ()
    outcomes: list[Outcome] = field(default_factory=list)
    held: list[Move] = field(default_factory=list)  # Those that wait for proof.
    guessed: list[Move] = field(default_factory=list)  # Those that wait for YES.
    loose: list[tuple[int, int, int]] = field(default_factory=list)  # What NO would take back.
    sat: bool = False  # It held a sitting.
    receipt: Receipt = field(init=False)

    allowance: Allowance = field(default_factory=Allowance)
    so_far: LetterSoFar = field(default_factory=LetterSoFar)
    kept_back: Move | None = None  # A withdrawal that is refused for the sake of its resubmission.

    def mover(self, envelope: Envelope | None = None) -> Mover:
        """Its sender as things stand now. A move that it confirms comes with an envelope of its own."""
        return mover_of(self.play, envelope or self.envelope, self.so_far)

    def new_text(self) -> str:
        return new_text(self.lines)
