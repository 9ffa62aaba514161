"""Moves that a short letter means in other words: an offer, the answer to one, a bid."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nomicbot.clauses import ClauseError
from nomicbot.english.nouns import counted
from nomicbot.game.core import Mover, Play, Refused, Undecided, player_meant
from nomicbot.game.entries.books import BooksInPlay
from nomicbot.game.invented.misworded import BRIEF, Read
from nomicbot.game.invented.moves import make_move
from nomicbot.game.ledger.records import Awarded
from nomicbot.game.rules.ready_made import offered
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Attempt, MakeEntry, Move, Said, Unclear
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.in_game.restatements import (
    as_a_deed,
    as_a_gift,
    as_an_enactment,
    as_an_offer,
    as_answers,
)
from nomicbot.reading.moves.requests.sentences import Sentence, sentences_of

_ABOVE = 600  # Characters of what a reply quotes. Older mail comes after.
_CUE = re.compile(r"(?i)\bfor\s+\w+\s+\w|\bmy \w+(?: is|:)|\bready[ -]?made|\bhere|\bhave \w+ \w")
_OFFERING = re.compile(r"(?i)\b(?:offers?|swap|trade|give you)\b")
_FIRM = re.compile(r"(?i)\b(?:deal|sold|accept(?:ed)?|take)\b")  # A mere "yes" may answer someone else.
_MOST_NAMED = 5


def with_restatements(
    play: Play, mover: Mover, lines: Sequence[Line], attempt: Attempt, read: Read
) -> Attempt:
    """Asks about each sentence that is a move once it is restated."""
    written = " ".join(line.text for line in lines if line.mark is Mark.NEW)
    if not mover.player or mover.place == "unofficial" or len(written) > BRIEF:
        return attempt
    if not all(isinstance(move, Said | MakeEntry) for move in attempt.moves):
        return attempt
    if not attempt.moves and (answer := _answer_to_an_offer(play, mover, lines, read)):
        return answer
    for sentence in sentences_of(lines, attempt, mover.player.name) if _CUE.search(written) else ():
        if not sentence.taken and (asked := _restated(play, mover.player.name, sentence, written, read)):
            attempt = replace(
                attempt,
                moves=tuple(move for move in attempt.moves if move not in sentence.moves),
                unclear=(*(item for item in attempt.unclear if item not in sentence.unclear), asked),
            )
    return attempt


def _others_named(play: Play, text: str, sender: str) -> list[str]:
    named = {word: player_meant(play.state, word) for word in re.findall(r"\w+", text)}
    ways = {player.name: word for word, player in named.items() if player and player.name != sender}
    return list(ways.values())[:_MOST_NAMED]


def _restated(play: Play, sender: str, sentence: Sentence, letter: str, read: Read) -> Unclear | None:
    text, made = sentence.text, sentence.moves
    wordings = [] if made else [as_a_deed(text), as_an_enactment(text, offered(play))]
    named = _others_named(play, text, sender) or _others_named(play, letter, sender)
    if len(named) == 1:
        is_counted = BooksInPlay(play, None).is_counted
        wordings += [] if made or sentence.unclear else [as_a_gift(text, named[0], is_counted)]
        # An offer may have been taken for a gift, which would leave its maker with nothing in return.
        wordings += [as_an_offer(text, named[0], is_counted)] if _has_offers(play) else []
    for words in filter(None, wordings):
        moves = read([Line(words)]).moves
        if len(moves) == 1 and moves[0].kind in ("phrase", "propose"):
            return (
                None if any(_is_like(move, moves[0]) for move in made) else guess(text, *moves, words=words)
            )
    return None


def _is_like(move: Move, other: Move) -> bool:
    return isinstance(move, Said) and isinstance(other, Said) and move.name == other.name


def _has_offers(play: Play) -> bool:
    return any("offer" in phrase.pattern for phrase in play.law.phrases)


def _answer_to_an_offer(play: Play, mover: Mover, lines: Sequence[Line], read: Read) -> Attempt | None:
    """A firm one is made at once, if the mail above gives the very amounts that would change hands."""
    if not _has_offers(play):
        return None
    quoted = " ".join(line.text for line in lines if line.mark is not Mark.NEW)
    above, sender = " ".join(f"{mover.envelope.subject} {quoted}".split())[:_ABOVE], mover.as_player().name
    own = [each.text for each in sentences_of(lines, Attempt(), sender) if not each.courtesy]
    if len(own) != 1 or not _OFFERING.search(above):
        return None
    wordings = as_answers(own[0], _others_named(play, f"{own[0]} {above}", sender))
    answers = [
        (words, move) for words in wordings for move in read([Line(words)]).moves if isinstance(move, Said)
    ]
    for words, move in answers:
        if (lots := _rehearsed(play, mover, move)) is not None:
            sure = _FIRM.search(own[0]) and lots and all(re.search(rf"\b{lot}\b", above) for lot in lots)
            return (
                Attempt((replace(move, source=own[0]),))
                if sure
                else Attempt((), (guess(own[0], move, words=words),))
            )
    if answers and re.search(rf"\boffers? {re.escape(sender)}\b", above):
        # The offer has lapsed or cannot be paid, and the refusal of this guess will say which.
        return Attempt((), (guess(own[0], answers[0][1], words=answers[0][0]),))
    return None


def _rehearsed(play: Play, mover: Mover, move: Said) -> list[str] | None:
    """A pattern for each amount that the move would shift, or None if the rules refuse it."""
    try:
        with play.rules.aside(), play.rehearsal():
            make_move(play, mover, move)
            awards = (event for event in play.untold if isinstance(event, Awarded))
            return [re.escape(counted(abs(award.amount), award.currency)) for award in awards]
    except (Refused, ClauseError, Undecided):
        return None
