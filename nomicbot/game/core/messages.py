"""What the game is told about a letter, and what it has to say back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from nomicbot.errors import Mistake
from nomicbot.game.core.records.people import Player
from nomicbot.game.core.records.state import Event
from nomicbot.reading.moves import Move

WEB = "web"  # The `via` of a letter from the move box.

# "unposted" mail names the list, but the list never delivered it.
Venue = Literal["official", "unofficial", "private", "unposted"]


@dataclass(frozen=True, kw_only=True)
class Envelope:
    """What the game knows of a letter besides its words."""

    address: str
    place: Venue
    name: str = ""
    proven: bool = False
    subject: str = ""
    message_id: str | None = None
    thread: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()  # Every secret that appears anywhere in the message.
    via: str = ""

    @property
    def public(self) -> bool:
        return self.place in ("official", "unofficial")


class AdviceToJoin(str):
    """A hint that a receipt replaces in a game that nobody can join."""


@dataclass
class LetterSoFar:
    """What the earlier moves of a letter have settled for the later ones."""

    proposing: bool = False  # One of them tried to make a proposal, which "it" then means.
    proposed: int | None = None  # Its number, if it was recorded.
    lasting: Mapping[int, int] = field(default_factory=dict)  # For each number that they put to the vote.
    about: set[int] = field(default_factory=set)  # The proposals that they made, revised or put to the vote.


@dataclass(frozen=True)
class Mover:
    """Whoever makes a move, as the game knows them."""

    envelope: Envelope
    player: Player | None = None  # Only one who is in the game now.
    office: str | None = None
    recorded: bool = False  # An officer is entering a move that the bot missed.
    so_far: LetterSoFar = field(default_factory=LetterSoFar, compare=False)

    @property
    def place(self) -> str:
        return self.envelope.place if self.envelope.public else "private"

    def as_player(self) -> Player:
        if self.player is None:
            raise Refused(
                f"Only players can do that, and {self.envelope.address} is not a player's address.",
                hint=AdviceToJoin(
                    'To play, write to the list: "I join the game as NAME." If you play under '
                    f'another address, write to the bot from there: "ADD ADDRESS {self.envelope.address}"'
                ),
            )
        return self.player


@dataclass(frozen=True)
class Outcome:
    """One item of a receipt."""

    text: str = ""
    status: Literal["recorded", "answered", "refused", "unclear", "referred", "held"] = "recorded"
    rule: str | None = None  # The rule that decided.
    hint: str = ""
    source: str = ""
    section: str | None = None  # A template that says more, with `data`.
    data: dict[str, Any] = field(default_factory=dict)
    caused: tuple[Event, ...] = ()
    loose: bool = False  # The move was read from loose wording.
    question: bool = False  # It was asked, and so there was nothing to record.
    replies: tuple[str, ...] = ()  # The one-word replies that it invites: "YES", "NO".


def answer(section: str, **data: object) -> Outcome:
    """The answer to a question, as a template in `parts/` words it."""
    return Outcome(status="answered", section=section, data=data)


class Postage(NamedTuple):
    """The terms on which the post will carry a receipt."""

    urgent: bool = False
    stranger: str = ""  # The mailbox to which it is charged, if that is no member's.
    most_answers: int | None = None  # Further answers to questions are left out.


class Receipt(NamedTuple):
    """What became of a letter."""

    envelope: Envelope
    outcomes: tuple[Outcome, ...] = ()
    key: str | None = None  # The secret that confirms what was held, or that proves the next letter.
    postage: Postage = Postage()


@dataclass(frozen=True)
class Notice:
    """A message for the bot to write."""

    template: str
    data: dict[str, Any]
    to: str | None = None  # None is the list.
    about: str = ""  # Goes into the Message-ID, so that a reply says what it is about.
    key: str | None = None  # Goes into the subject, so that a reply proves its sender.
    receipt: Receipt | None = None  # If it is one.
    disowns: int | None = None  # The message that a reply of "That was not me" means.


class Refused(Mistake):
    """The move is understood, and is not allowed."""

    def __init__(self, text: str, rule: str | None = None, hint: str = "") -> None:
        super().__init__(text)
        self.text, self.rule, self.hint = text, rule, hint

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})" if self.rule else self.text


class Undecided(Mistake):
    """A clause failed, or the rules tie or are silent. It needs a person."""


def refusal_of(refusal: Refused, move: Move) -> Outcome:
    """A refusal as an item of the receipt."""
    return Outcome(refusal.text, "refused", refusal.rule, refusal.hint, move.source)
