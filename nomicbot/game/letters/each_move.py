"""Going through a letter's moves in order, so that one that fails takes no other with it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from nomicbot.clauses import ClauseError
from nomicbot.english.text import shorten
from nomicbot.game.core import (
    Envelope,
    Held,
    Mover,
    Outcome,
    Refused,
    Undecided,
    publish_the_rest,
    refer,
    refusal_of,
    release,
    report_failure,
    valid_keys,
)
from nomicbot.game.letters.authorise import check_standing
from nomicbot.game.letters.context import LetterInPlay
from nomicbot.game.letters.doubts import as_first_written, ask, made_loosely, tell_the_list
from nomicbot.game.letters.perform import make
from nomicbot.game.letters.read import confirms
from nomicbot.game.letters.taking_back import take_back
from nomicbot.game.scribe.minutes import MinuteBook
from nomicbot.game.scribe.orders import order_of
from nomicbot.game.scribe.sitting import is_sitting, sit
from nomicbot.game.voting.casting import spread
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Move, Said, Unclear
from nomicbot.reading.moves.by_hand.unknown_actions import unknown_actions
from nomicbot.reading.moves.guesses import guess

MoveStep = Callable[[LetterInPlay, Mover, Move], Outcome | None]


class EachMove:
    """Takes each move through its steps, until one of them has an outcome."""

    def __init__(self, *steps: MoveStep) -> None:
        self.steps = steps

    def __call__(self, letter: LetterInPlay) -> None:
        if letter.assent is not None:
            self._settle(letter, _confirmed(letter))
        self._play_all(letter, letter.envelope, letter.moves, letter.unclear)

    def _settle(self, letter: LetterInPlay, held: Held) -> None:
        """Acts on YES or NO. The rest of the letter has the proof that its key gave."""
        letter.envelope, first = replace(letter.envelope, proven=True), replace(held.envelope, proven=True)
        if letter.assent:
            self._play_all(letter, first, held.moves)
            self._make_guessed(letter, held)
        elif held.guessed:
            letter.outcomes.append(Outcome("Very well: that is dropped.", "answered"))
            letter.loose += held.loose
        else:
            try:
                letter.outcomes.append(take_back(letter.play, letter.mover(first), held.loose))
            except Refused as refusal:
                letter.outcomes.append(Outcome(refusal.text, "refused", hint=refusal.hint))

    def _make_guessed(self, letter: LetterInPlay, held: Held) -> None:
        first, before = replace(held.envelope, proven=True), len(letter.outcomes)
        self._play_all(letter, first, held.guessed, answered=held)
        tell_the_list(letter.play, letter.mover(first), held, letter.outcomes[before:])

    def _play_all(
        self,
        letter: LetterInPlay,
        envelope: Envelope,
        moves: Sequence[Move],
        unclear: Sequence[Unclear] = (),
        answered: Held | None = None,
    ) -> None:
        if is_sitting(letter.play, envelope, moves):
            moves, unclear = _hold_a_sitting(letter, envelope, moves, unclear), ()
        for written in moves:
            try:
                if confirms(written):
                    held = _confirmed(letter)
                    self._play_all(letter, replace(held.envelope, proven=True), held.moves)
                    if held.guessed:  # CONFIRM says who wrote the letter, and not what it meant.
                        letter.outcomes.append(ask(letter, guess("", *held.guessed)))
                    letter.loose += held.loose
                    continue
                for move in _singles(letter, letter.mover(envelope), written, moves):
                    first_event = len(letter.play.state.events)
                    with as_first_written(letter.play, answered, move):
                        outcome = self._attempt(letter, letter.mover(envelope), move)
                    if move.loose and outcome.status == "recorded":
                        outcome = made_loosely(letter, move, outcome, first_event)
                    question = letter.play.mechanics.sort_of(move) == "question"
                    letter.outcomes.append(replace(outcome, source=move.source, question=question))
            except Refused as refusal:
                letter.outcomes.append(refusal_of(refusal, written))
        letter.outcomes += [_query(letter, item) for item in unclear]

    def _attempt(self, letter: LetterInPlay, mover: Mover, move: Move) -> Outcome:
        play = letter.play
        try:
            return next(outcome for step in self.steps if (outcome := step(letter, mover, move)))
        except Refused as refusal:
            outcome = refusal_of(refusal, move)
        except (ClauseError, Undecided) as failure:
            outcome = Outcome(str(failure), "refused")
            if isinstance(failure, Undecided) and play.mechanics.sort_of(move) in (None, "question"):
                name = mover.player.name if mover.player else "a stranger"
                during = f"A move by {name}, in message {play.entry}, was rolled back."
                report_failure(play, str(failure), during)
                outcome = Outcome(f"Nothing was changed. {failure} The officers have been told.", "referred")
        publish_the_rest(play, always=True)
        return outcome


def _singles(letter: LetterInPlay, mover: Mover, written: Move, among: Sequence[Move]) -> Sequence[Move]:
    if order_of(written):
        raise Refused("Only the scribe, or the scribe's deputy, can give that command.")
    asks = letter.play.mechanics.sort_of(written) == "question"
    if asks and isinstance(written, Said) and not letter.allowance.is_new(written):
        return ()
    return spread(letter.play, mover, written, among)


def _confirmed(letter: LetterInPlay) -> Held:
    keys = [key for key in valid_keys(letter.play, letter.envelope) if key.held]
    if not keys:
        raise Refused(
            "There is nothing for this message to confirm. A key serves once, expires after a week, "
            "and is void once it has been seen on a list.",
            hint="Send the move again, and answer the request that comes back, to the bot alone.",
        )
    # A reply may quote older requests. The first key found is the one in its subject.
    return release(letter.play, keys[0])


def _hold_a_sitting(
    letter: LetterInPlay, envelope: Envelope, moves: Sequence[Move], unclear: Sequence[Unclear]
) -> list[Move]:
    """Returns the questions, which are no part of a sitting and are answered as it leaves the game."""
    play = letter.play
    apart = [move for move in moves if play.mechanics.sort_of(move) == "question" or confirms(move)]

    def take(book: MinuteBook, move: Move) -> list[Outcome]:
        # The office is the one held when the letter began, though the letter may hand it on.
        mover = replace(letter.mover(envelope), office=book.office)
        check_standing(play, mover, move)
        with letter.allowance.for_a_move(play):
            if isinstance(move, Said) and (order := order_of(move)):
                return [Outcome(order.handler(book, move))]
            return [make(play, mover, one, book.correction) for one in spread(play, mover, move, moves)]

    sat = sit(play, envelope, [move for move in moves if move not in apart], unclear, take)
    letter.outcomes += sat.outcomes
    letter.held += sat.held
    letter.sat = True
    return apart


def _query(letter: LetterInPlay, item: Unclear) -> Outcome:
    play, envelope, player = letter.play, letter.envelope, letter.mover().player
    if item.guess:
        return ask(letter, item)
    # No wording would make the move now. An officer may be trying for a command.
    if play.game.status == "over" and not letter.mover().office and unknown_actions([Line(item.text)], ()):
        return Outcome("The game is over.", "refused", source=item.text)
    if not (item.refer and player and envelope.place != "unofficial"):
        return Outcome(item.why, "unclear", hint=item.hint, source=item.text)
    where, privately = ("on the list", "") if envelope.public else ("in private", "PRIVATELY ")
    text = f'In message {play.entry}, {player.name} wrote {where}: "{item.text}" {item.why}'
    advice = f"RECORD {privately}FOR {player.name} AT {play.now:%Y-%m-%dT%H:%M:%S} {{ the move }}"
    refer(play, "move", f"{play.entry} {shorten(item.text)}", text, advice)
    return Outcome(f"{item.why} It has gone to the officers.", "referred", hint=item.hint, source=item.text)
