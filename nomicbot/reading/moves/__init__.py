"""The moves that a letter attempts. Whether the rules allow them is the game's business.

`reader.read_moves` finds them in the text alone, `in_game/` adds a game's own phrases, and `answering/`
reads what is left as an answer to what the sender was asked. To teach the bot a set wording,
add a word or a row to one of the tables of `FORMS` that `families` lists.

A number is None when the text alone does not give it. `about` then holds what the text offers in its
place, such as a title, for the game to resolve. `source` is the sender's own words, for the receipt.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from nomicbot.english.nouns import counted, plural

Choice = Literal["for", "against", "present", "endorse"]

BY_CLAUSE = "clause:"  # With its pattern, the name of a phrase that a clause defines.


@dataclass(frozen=True, kw_only=True)
class Written:
    source: str = field(default="", compare=False)
    loose: bool = field(default=False, compare=False)  # Read from loose wording, so NO takes it back.


@dataclass(frozen=True, kw_only=True)
class Join(Written):
    """The sender asks to become a player."""

    kind: Literal["join"] = "join"
    name: str | None = None


@dataclass(frozen=True, kw_only=True)
class Leave(Written):
    """The sender gives up being a player."""

    kind: Literal["leave"] = "leave"


@dataclass(frozen=True, kw_only=True)
class Propose(Written):
    """A new proposal."""

    kind: Literal["propose"] = "propose"
    title: str | None = None
    text: str
    details: dict[str, str] = field(default_factory=dict)  # Heading lines, such as "adoption index".


@dataclass(frozen=True, kw_only=True)
class OnProposal(Written):
    """A move on one proposal, named by its number or otherwise."""

    proposal: int | None = None
    about: str | None = None


@dataclass(frozen=True, kw_only=True)
class Revise(OnProposal):
    """The whole new text of a proposal."""

    kind: Literal["revise"] = "revise"
    title: str | None = None
    text: str


@dataclass(frozen=True, kw_only=True)
class Withdraw(OnProposal):
    """A proposal is taken back."""

    kind: Literal["withdraw"] = "withdraw"
    title: str | None = field(default=None, compare=False)  # `about`, under the name that `parse` shows.


@dataclass(frozen=True, kw_only=True)
class OpenVote(OnProposal):
    """A call for a vote on a proposal."""

    kind: Literal["open_vote"] = "open_vote"
    title: str | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Vote(OnProposal):
    """A vote on one proposal, or on all."""

    kind: Literal["vote"] = "vote"
    choice: Choice
    endorsed: str | None = None
    scope: Literal["all"] | None = None
    excepting: tuple[int, ...] = ()
    changes: bool = False  # "I change my vote to ..."
    bare: bool = False  # A lone "yes" or "FOR" that names nothing: a vote only in reply to a ballot.


@dataclass(frozen=True, kw_only=True)
class RetractVote(OnProposal):
    """A vote is taken back."""

    kind: Literal["retract_vote"] = "retract_vote"
    scope: Literal["all"] | None = None


@dataclass(frozen=True, kw_only=True)
class CallForJudgement(Written):
    """A statement is put to a judge."""

    kind: Literal["cfj"] = "cfj"
    statement: str
    defendant: str | None = None
    arguments: str = ""
    barred: str | None = None  # Who is not to judge it.


@dataclass(frozen=True, kw_only=True)
class Judge(Written):
    """A verdict on a case."""

    kind: Literal["judgement"] = "judgement"
    cfj: int | None = None
    verdict: str
    analysis: str = ""  # The rest of the letter's new text.


@dataclass(frozen=True, kw_only=True)
class Suggest(Written):
    """A change that is suggested to the scribe."""

    kind: Literal["suggest"] = "suggest"
    target: Literal["rules", "mapping"]
    text: str


@dataclass(frozen=True)
class Booking:
    """One change in an entry. A holder of None is the sender, and so is the taker of a gift `to` None."""

    how: Literal["gain", "lose", "spend", "give", "set"]
    holder: str | None
    thing: str
    amount: str  # Or "all", or the value that is set.
    to: str | None = None

    @property
    def who(self) -> str:
        return "everyone" if self.holder == "*" else self.holder or "I"

    def in_words(self) -> str:
        who, verb = self.who, self.how + "s" * bool(self.holder)
        if self.how == "set":
            whose = f"{who}'s" if self.holder else "my"
            return f"{whose} {self.thing} becomes {self.amount}"
        goods = (
            f"all {plural(self.thing)}"
            if self.amount == "all"
            else counted(Fraction(self.amount), self.thing)
        )
        return f"{who} {verb} {goods}" + (f" to {self.to or 'me'}" if self.how == "give" else "")


@dataclass(frozen=True, kw_only=True)
class MakeEntry(Written):
    """What players gain, lose, spend, give or set under a rule that is kept by hand."""

    kind: Literal["entry"] = "entry"
    rule: int | None = None
    bookings: tuple[Booking, ...]
    said: str = field(default="", compare=False)  # The words round it, which may show the rule.


def bookings_in_words(bookings: Sequence[Booking]) -> str:
    """ "Ann spends 2 coins and gains 1 hat"."""
    words = [booking.in_words() for booking in bookings]
    for n, (before, this) in enumerate(pairwise(bookings), 1):
        if before.holder == this.holder and "set" not in (before.how, this.how):
            words[n] = words[n].removeprefix(f"{this.who} ")
    return " and ".join(words)


EntryAct = Literal["object", "retract", "call a judge"]


@dataclass(frozen=True, kw_only=True)
class OnEntry(Written):
    """A move on one entry, named by its number, by its author or by the thread."""

    kind: Literal["on_entry"] = "on_entry"
    act: EntryAct
    entry: int | None = None
    whose: str | None = None


@dataclass(frozen=True, kw_only=True)
class Roll(Written):
    """Dice with these faces, or else a pick among some names, or else among the players."""

    kind: Literal["roll"] = "roll"
    purpose: str
    dice: int = 1
    faces: tuple[int, int] | None = None
    plus: int = 0
    among: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Intend(Written):
    """An action is announced, with the terms on which it will be taken."""

    kind: Literal["intent"] = "intent"
    action: str
    objections: int = 0  # So many would block it.
    support: int = 0
    consent: str | None = None  # A ratio.
    notice: int | None = None  # In days, or 0 for the usual wait.


IntentAct = Literal["support", "object", "take back", "withdraw", "do"]


@dataclass(frozen=True, kw_only=True)
class OnIntent(Written):
    """A move on one intent, named by its number, by its author, by its action or by the thread."""

    kind: Literal["on_intent"] = "on_intent"
    act: IntentAct
    intent: int | None = None
    whose: str | None = None
    action: str | None = None
    every: bool = False  # On all the open intents that fit.


@dataclass(frozen=True, kw_only=True)
class Said(Written):
    """One of the phrases that the game handed in: a question, a command or a clause's own move."""

    kind: Literal["phrase"] = "phrase"
    name: str
    slots: dict[str, str] = field(default_factory=dict)
    capitals: bool = True  # The phrase's first word in capitals was written so.
    under: tuple[str, ...] = ()  # All quoted lines above it, for an inline reply.
    rule: int | None = None  # That which its sentence cites.
    price: str = ""  # What a buyer offers to pay: "3 coins", or just "coins".

    @property
    def clause_pattern(self) -> str:
        """The pattern of the clause's own move that it is. A question or a command has none."""
        return self.name.removeprefix(BY_CLAUSE) if self.name.startswith(BY_CLAUSE) else ""


Move = (
    Join
    | Leave
    | Propose
    | Revise
    | Withdraw
    | OpenVote
    | Vote
    | RetractVote
    | CallForJudgement
    | Judge
    | Suggest
    | MakeEntry
    | OnEntry
    | Roll
    | Intend
    | OnIntent
    | Said
)


@dataclass(frozen=True)
class Unclear:
    """Something that may be a move or an instruction, and was not taken as one."""

    text: str
    why: str
    hint: str = ""  # What to write instead.
    refer: bool = False  # Only an officer can settle it, as with a conditional vote.
    guess: tuple[Move, ...] = ()  # What a reply of YES makes. `guesses.guess` words the question.


@dataclass(frozen=True)
class Attempt:
    """All that was read in one letter."""

    moves: tuple[Move, ...] = ()
    unclear: tuple[Unclear, ...] = ()
    refused: str | None = None  # The whole letter is past a limit.
    taken: tuple[range, ...] = field(default=(), compare=False)  # Tokens that are not to be read again.
    whole: bool = field(default=False, compare=False)  # Every word is part of a move.
    places: tuple[tuple[int, Move | Unclear], ...] = field(default=(), compare=False)  # Where each begins.
