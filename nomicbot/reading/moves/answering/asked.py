"""What the game tells the reader about a letter's sender: what they were asked, and by which mail."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Matter(NamedTuple):
    """A proposal or a case, as a letter may speak of it."""

    number: int
    text: str = ""
    title: str | None = None
    author: str = ""


@dataclass(frozen=True, kw_only=True)
class Asked:
    """The few answers that are possible, and where the letter was sent."""

    subject: str = ""  # Empty for a reply, whose subject is somebody else's words.
    players: Sequence[str] = ()
    playing: bool = True  # The sender is a player.
    invited: bool = False
    takes: Sequence[str] = ()  # Which of "propose", "cfj" and "suggest" the rules provide for.

    open_votes: Sequence[Matter] = ()
    voted: Sequence[int] = ()  # Those on which the sender has a vote.
    in_hand: Sequence[int] = ()  # The proposals that the thread or the subject is about, in order.
    under_a_ballot: bool = False  # It stands anywhere in the thread of a ballot or its reminder.
    direct: bool = False  # It answers the bot's own mail, and not another player's.
    not_open: Sequence[Matter] = ()  # Those in hand that are still in debate, or whose ballot has closed.
    receipted: Sequence[int] = ()  # It answers the receipt for the sender's votes on these.
    strays_at: int | None = None  # The token at which the letter takes up a proposal that is not in hand.

    own: Sequence[Matter] = ()  # The sender's proposals in debate or being voted on.
    cases: Sequence[Matter] = ()  # Those that await the sender's verdict.
    case_in_hand: int | None = None
    verdicts: Sequence[str] = ()

    @property
    def own_in_hand(self) -> Matter | None:
        """The sender's proposal, in whose thread the letter stands."""
        return next((matter for matter in self.own if [matter.number] == [*self.in_hand]), None)
