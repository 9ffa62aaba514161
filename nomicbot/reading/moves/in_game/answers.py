"""A letter as an answer to what its sender was asked, where its words alone do not settle it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeGuard

from nomicbot.english.text import shorten
from nomicbot.reading.moves import Attempt, Move, Unclear, Vote

_BRIEF = 30  # Words. More than this under a ballot is debate, unless it holds a choice.
_CHOICE = re.compile(r"\bFOR|\bAGAINST|(?i:\bin favou?r\b|\baye\b|\bnay\b)|[+-]1\b|[👍👎]")
_BALLOT_WORD = re.compile(r"(?i:^\W*(for|against|present|abstain)\b)|\b(FOR|AGAINST|PRESENT|PASS)\b")


@dataclass(frozen=True)
class Asked:
    """What the sender of a letter was asked, and where the letter was sent."""

    to_confirm: bool = False  # It answers a request for confirmation.
    in_a_ballots_thread: bool = False
    answers_a_ballot: bool = False  # It answers the ballot itself, and no later message.
    votes_owed: Callable[[], Sequence[int]] = (
        tuple  # The thread's open votes that the sender has yet to cast.
    )
    for_the_bot: bool = (
        False  # Someone known sent it to the bot alone, and not as a reply, which may be thanks.
    )


def is_lone(move: Move) -> TypeGuard[Vote]:
    """It is a "yes" or "FOR" that names nothing."""
    return isinstance(move, Vote) and move.bare and move.proposal is None


def settle_lone_votes(attempt: Attempt, asked: Asked) -> Attempt:
    """Keeps a lone choice that answers a ballot, queries one that may, and drops any other."""
    moves, unclear = [], list(attempt.unclear)
    for move in attempt.moves:
        if not is_lone(move):
            moves.append(move)
        elif asked.to_confirm:
            continue  # "Yes" then answers the request, and must not pass for a vote FOR.
        # Clients answer a thread's last message, so "FOR" counts there. "Yes" may answer a person instead.
        elif asked.answers_a_ballot or (asked.in_a_ballots_thread and _BALLOT_WORD.search(move.source)):
            moves.append(move)
        elif asked.in_a_ballots_thread:
            why = "It answers another player's message, so it may not be meant for the ballot."
            unclear.append(Unclear(move.source, why, f'If it is a vote, write "{move.choice.upper()}".'))
    return replace(attempt, moves=tuple(moves), unclear=tuple(unclear))


def missing_move(text: str, asked: Asked) -> list[Unclear]:
    """What to say of a letter with no move, if where it was sent shows that one was meant."""
    if not text:
        return []
    source = shorten(text, 140)
    if asked.to_confirm:
        return [Unclear(source, "That is no confirmation.", 'To confirm, reply with the one word "CONFIRM".')]
    owed = asked.votes_owed() if asked.in_a_ballots_thread else ()
    if owed and (_CHOICE.search(text) or (asked.answers_a_ballot and len(text.split()) <= _BRIEF)):
        hint = f'To vote, write "I vote FOR proposal {owed[0]}." or "I vote AGAINST proposal {owed[0]}."'
        return [Unclear(source, "The bot reads no vote in this, and has none from you yet.", hint)]
    if asked.for_the_bot:
        return [
            Unclear(source, "The bot finds no move or question in this.", '"HELP" lists what it understands.')
        ]
    return []
