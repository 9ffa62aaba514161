"""Moves of which the reader is not sure: asking "Did you mean?", and offering to take a loose one back.

A reader has two ways to show doubt. `guess(text, *moves)`, among a letter's unclear passages, makes nothing
until its sender says YES. A move with `loose=True` is made, and NO takes it back. Both ride on the receipt's
key, so the reply also proves who wrote it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from nomicbot.clauses import ClauseError
from nomicbot.english.text import shorten
from nomicbot.game.core import Held, Mover, Outcome, Play, Refused, Undecided, publish_the_rest
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.letters.authorise import check_standing
from nomicbot.game.letters.context import LetterInPlay
from nomicbot.game.letters.perform import make
from nomicbot.game.proposals.records import Proposal, vote_of
from nomicbot.game.scribe.orders import order_of
from nomicbot.game.voting.casting import spread
from nomicbot.game.voting.tally import ballot_words
from nomicbot.reading.moves import Join, Leave, Move, RetractVote, Unclear, Vote, Withdraw
from nomicbot.reading.moves.guesses import all_in_words, guess, move_in_words

_WITH_A_TEXT = ("propose", "revise", "cfj", "suggest")
_START_A_CLOCK = ("open_vote", "cfj", "propose", "revise")  # Backdating would cut short the others' time.


def ask(letter: LetterInPlay, item: Unclear) -> Outcome:
    """Puts a guess to the sender, unless the rules would refuse it."""
    play, mover = letter.play, letter.mover()
    try:
        with letter.allowance.for_a_move(play), play.rehearsal():
            for move in item.guess:
                trying = replace(letter.mover(), so_far=replace(mover.so_far, about={*mover.so_far.about}))
                check_standing(play, trying, move)
                for one in () if order_of(move) else spread(play, trying, move, item.guess):
                    make(play, trying, one)
    except Refused as refusal:
        meant = _as_balloted(play, item.guess[0].source, item.guess)
        text = f"This may mean: {meant}{'.' * (not meant.endswith(('.', '}')))} {refusal.text}"
        return Outcome(text, "refused", refusal.rule, refusal.hint, item.text)
    except (ClauseError, Undecided):
        pass  # It is reported if the move is really made.
    letter.guessed += item.guess
    hint = item.hint or "Reply YES and it is done. If not, reply NO, or do nothing."
    # A question that sets out a text has the sender's words in it already.
    source = "" if all(move.kind in _WITH_A_TEXT for move in item.guess) else item.text
    question = _as_balloted(play, item.why, item.guess)
    return Outcome(question, "unclear", hint=hint, source=source, replies=("YES", "NO"))


def _as_balloted(play: Play, words: str, moves: Sequence[Move]) -> str:
    """The reader calls an abstention PRESENT, and each game has its own word for it."""
    for move in moves:
        if isinstance(move, Vote) and move.choice == "present" and move.proposal is not None:
            with suppress(Refused, Undecided, ClauseError):
                own = ballot_words(play, move.proposal)[0].get("present", "present").upper()
                words = words.replace(said := move_in_words(move), said.replace("PRESENT", own, 1))
    return words


def ask_first(letter: LetterInPlay, mover: Mover, move: Move) -> Outcome | None:
    """Turns a loose move into a question, if NO could not put things back as they were."""
    if not move.loose:
        return None
    state, number = letter.play.state, getattr(move, "proposal", None) or 0
    if isinstance(move, Vote):
        final = bool(mover.player and vote_of(state, number, mover.player.name))
    elif isinstance(move, Withdraw):
        final = bool((proposal := state[Proposal].get(number)) and proposal.status != "debate")
    else:
        final = isinstance(move, Leave | RetractVote)
    return ask(letter, guess(move.source, move)) if final else None


def made_loosely(letter: LetterInPlay, move: Move, outcome: Outcome, first_event: int) -> Outcome:
    """Notes what a loose move did, and tells its sender how to take it back."""
    letter.loose.append((letter.play.entry, first_event, len(letter.play.state.events)))
    return replace(outcome, source=move.source or move_in_words(move), loose=True)


def offer_to_take_back(letter: LetterInPlay) -> Outcome | None:
    """The receipt's last word on loose moves. Beside a question, NO answers the question."""
    if not letter.loose or letter.guessed:
        return None
    # A section sets out the text of its move.
    read = ("your text" if o.section else f'"{shorten(o.source, 100)}"' for o in letter.outcomes if o.loose)
    said = "; ".join(dict.fromkeys(read))
    stop = "" if said.endswith(('."', '!"', '?"')) else "."
    text = f"That is how the bot read {said}{stop}" if said else "What was recorded from that letter stands."
    return Outcome(text, "answered", hint="If that is wrong, reply NO to take it back.", replies=("NO",))


@contextmanager
def as_first_written(play: Play, held: Held | None, move: Move) -> Iterator[None]:
    """A guess that its sender has confirmed counts from the time of the doubtful letter."""
    with play.as_of(held.written if held and held.written and move.kind not in _START_A_CLOCK else play.now):
        yield


def tell_the_list(play: Play, mover: Mover, held: Held, outcomes: list[Outcome]) -> None:
    """The list saw a doubtful vote or join, and not the YES that settled it."""
    made = {outcome.source for outcome in outcomes if outcome.status == "recorded"}
    quiet = [
        move for move in held.guessed if isinstance(move, Vote | RetractVote | Join) and move.source in made
    ]
    if quiet and held.envelope.public and mover.player:
        meant = _as_balloted(play, all_in_words(quiet), quiet)
        play.record(Remarked(f"{mover.player.name} confirms what message {held.entry} meant: {meant}"))
        publish_the_rest(play, always=True)
