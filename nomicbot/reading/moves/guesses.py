"""A doubtful move as one exact question, which a reply of YES settles."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from nomicbot.english.text import flatten, listed, shorten
from nomicbot.reading.moves import (
    CallForJudgement,
    Join,
    Judge,
    Leave,
    Move,
    OnProposal,
    OpenVote,
    Propose,
    RetractVote,
    Revise,
    Suggest,
    Unclear,
    Vote,
    Withdraw,
)

_LONGEST_SHOWN = 1000


def guess(text: str, *moves: Move, words: str = "") -> Unclear:
    """Asks whether the sender's `text` meant these moves. `words` says them, and a `Said` needs it."""
    words = words or all_in_words(moves)
    meant = tuple(replace(move, source=shorten(words, 300), loose=False) for move in moves)
    return Unclear(shorten(text, 300), f"Did you mean this?\n\n    {words}\n", guess=meant)


def all_in_words(moves: Sequence[Move]) -> str:
    """Several moves. More than three like votes make one sentence."""
    sentences = []
    for choice, run in groupby(moves, _plain_choice):
        alike = list(run)
        if choice and len(alike) > 3:
            numbers = listed(vote.proposal for vote in alike if isinstance(vote, Vote))
            sentences.append(f"I vote {choice.upper()} proposals {numbers}.")
        else:
            sentences += map(move_in_words, alike)
    return " ".join(sentences)


def _plain_choice(move: Move) -> str | None:
    plain = isinstance(move, Vote) and move.proposal is not None and move.choice in ("for", "against")
    return move.choice if plain and isinstance(move, Vote) else None


def move_in_words(move: Move) -> str:
    """A move as the manual would have it written."""
    on = _proposal(move) if isinstance(move, OnProposal) else ""
    match move:
        case Join(name=name):
            return f"I join the game as {name}." if name else "I join the game."
        case Leave():
            return "I leave the game."
        case Propose(title=title, text=text):
            return f'I propose "{title}": {_braced(text)}' if title else f"I propose: {_braced(text)}"
        case Revise(text=text):
            return f"I revise {on}: {_braced(text)}"
        case Withdraw():
            return f"I withdraw {on}."
        case OpenVote():
            return f"I call for a vote on {on}."
        case Vote(choice="endorse", endorsed=endorsed):
            return f"I endorse {endorsed} on {on}."
        case Vote(choice=choice):
            return f"I vote {choice.upper()}{' on' * (choice == 'present')} {on}."
        case RetractVote():
            return f"I retract my vote on {on}."
        case CallForJudgement(statement=statement):
            return f"I call for judgement: {_braced(statement)}"
        case Judge(cfj=cfj, verdict=verdict):
            return f"I judge {f'CFJ {cfj}' if cfj else 'the case'} {verdict.upper()}."
        case Suggest(target=target, text=text):
            return f"I suggest the following change to the {target.title()}: {_braced(text)}"
    return move.source


def _proposal(move: OnProposal) -> str:
    if getattr(move, "scope", None):
        return "all"
    if move.proposal is not None:
        return f"proposal {move.proposal}" + (f" ({move.about})" if move.about else "")
    return f'"{move.about}"' if move.about else "the proposal"


def _braced(text: str) -> str:
    return f"{{ {shorten(flatten(text), _LONGEST_SHOWN)} }}"
