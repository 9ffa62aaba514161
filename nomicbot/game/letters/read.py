"""Telling the reader what the game knows, and keeping those of its moves that are meant."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from nomicbot.board import AmbiguousName, UnknownName
from nomicbot.clauses import ClauseError
from nomicbot.english import signposts
from nomicbot.game.core import (
    WEB,
    Envelope,
    Mover,
    Outcome,
    Play,
    PlayersInPlay,
    Refused,
    awaits_confirmation,
    topic_of,
    valid_keys,
    waiting_on,
)
from nomicbot.game.core.mechanic import Mechanics
from nomicbot.game.entries.books import BooksInPlay
from nomicbot.game.entries.unplayed import left_undone
from nomicbot.game.invented.misworded import misworded_move, with_rewordings
from nomicbot.game.invented.qualified import with_qualifications
from nomicbot.game.invented.restated import with_restatements
from nomicbot.game.invented.unadopted import unadopted_move
from nomicbot.game.invented.unsigned import unsigned_move
from nomicbot.game.letters.asked import asked_of, is_a_reply
from nomicbot.game.letters.context import NOTHING_RECORDED, LetterInPlay
from nomicbot.game.overview.requests import with_requests
from nomicbot.game.proposals.references import in_a_ballots_thread
from nomicbot.game.rules.sentences import example_of
from nomicbot.game.scribe.digest import find_heading
from nomicbot.game.scribe.orders import NOTE, is_preview, order_of, order_phrases
from nomicbot.game.scribe.suggestions import takes_suggestions
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Attempt, Move, Said, Suggest, Unclear, Vote
from nomicbot.reading.moves.answering.assent import assent, correction
from nomicbot.reading.moves.answering.reader import needs_context, read_in_context, without_lone_votes
from nomicbot.reading.moves.answering.silence import answered_too_late, missing_move, only_thanks
from nomicbot.reading.moves.by_hand.reader import ByHand
from nomicbot.reading.moves.in_game.letters import CONFIRM, read_in_game
from nomicbot.reading.moves.in_game.names import Naming
from nomicbot.reading.moves.phrasebook import Phrase
from nomicbot.reading.moves.scribe.decisions import as_orders

_BRIEF = 200  # Characters: one sentence, a greeting and a name.
_BOXED = re.compile(r"\s*I suggest the following \S+ to the (Rules|Mapping):", re.IGNORECASE)


def read(letter: LetterInPlay) -> None:
    play, mover, lines = letter.play, letter.mover(), letter.lines
    if letter.envelope.via == WEB:
        letter.moves = _suggestion_in(play, lines)
        return
    lines, settled = _without_assent(letter)
    sender = mover.player.name if mover.player else None
    attempt = read_letter(play, lines, letter.envelope.subject, bool(mover.office), sender, letter.envelope)
    if attempt.refused:
        letter.outcomes.append(Outcome(attempt.refused, "refused", hint=NOTHING_RECORDED))
        return
    alone = "\n" not in letter.new_text()
    moves = (move for move in _once_each(attempt.moves) if _is_meant(play, mover, move, alone))
    meant = replace(attempt, moves=tuple(moves))
    meant = _in_context(play, mover, meant, lines)
    meant = with_restatements(play, mover, lines, meant, partial(read_letter, play, sender=sender))
    meant = with_rewordings(play, mover, lines, meant, partial(read_letter, play, sender=sender))
    meant = with_qualifications(play, mover, lines, meant, partial(read_letter, play, sender=sender))
    meant = with_requests(play, mover, lines, meant, partial(read_letter, play, officer=bool(mover.office)))
    letter.moves = [move for move in meant.moves if not any(_repeats(move, made) for made in settled)]
    answered = meant.moves or meant.unclear or lines is not letter.lines
    letter.unclear = meant.unclear if answered else _break_silence(letter, mover)


def _without_assent(letter: LetterInPlay) -> tuple[Sequence[Line], Sequence[Move]]:
    """Notes a YES or NO to a receipt that asked. Returns the letter's other lines, and what YES makes."""
    waiting = waiting_on(letter.play, letter.envelope)
    if not waiting or not ((held := waiting[1]).guessed or held.loose):
        return letter.lines, ()
    if not (said := assent(letter.lines) or (not held.guessed and correction(letter.lines))):
        return letter.lines, ()
    if said.yes and held.moves and not held.guessed:
        return letter.lines, ()
    if held.guessed or not said.yes:  # A YES to what is recorded already changes nothing.
        letter.assent = said.yes
    return said.rest, held.guessed if said.yes else ()


def read_letter(
    play: Play,
    lines: Sequence[Line],
    subject: str = "",
    officer: bool = False,
    sender: str | None = None,
    envelope: Envelope | None = None,
) -> Attempt:
    """Reads with this game's own phrases. `sender` is the name of the player who wrote it."""
    suggesting = takes_suggestions(play)
    phrases = _phrases(play.mechanics, tuple(play.equipment.synonyms.items()), suggesting, officer)
    lines = as_orders(lines, find_heading) if suggesting and officer else lines
    return read_in_game(
        lines,
        subject,
        phrases,
        play.law.phrases,
        _NamesInPlay(play),
        sender=sender,
        officer=officer,
        game_names=play.equipment.game_names,
        by_hand=ByHand(BooksInPlay(play, envelope, sender), officer) if sender else None,
    )


@lru_cache(maxsize=16)
def _phrases(
    mechanics: Mechanics[Play], synonyms: tuple[tuple[str, str], ...], suggesting: bool, officer: bool
) -> tuple[Phrase, ...]:
    commands = mechanics.commands
    phrases = tuple(
        Phrase(id, pattern, commands[id].sort == "question")
        for pattern, id in (*((command.pattern, id) for id, command in commands.items()), *synonyms)
        # Where nobody can make a suggestion, "I withdraw my suggestion" is debate.
        if pattern and (suggesting or id != "withdraw_suggestion")
    )
    return phrases + (order_phrases(officer) if suggesting else ())


def confirms(move: Move) -> bool:
    return isinstance(move, Said) and move.name == CONFIRM.name


def _suggestion_in(play: Play, lines: Sequence[Line]) -> Sequence[Move]:
    """All that a visitor typed in the move box is one suggestion, whatever else it may look like."""
    typed = "\n".join(line.text for line in lines)
    if (opening := _BOXED.match(typed)) and (text := typed[opening.end() :].strip()):
        return [Suggest(target="rules" if opening[1].lower() == "rules" else "mapping", text=text)]
    return [move for move in read_letter(play, lines).moves if move.kind == "suggest"][:1]


def _in_context(play: Play, mover: Mover, attempt: Attempt, lines: Sequence[Line]) -> Attempt:
    at_the_desk = any(tag in mover.envelope.subject for tag in (signposts.DIGEST, signposts.OFFICERS))
    ordering = mover.office and (at_the_desk or any(isinstance(move, Said) for move in attempt.moves))
    # "Yes" to a request for confirmation must not pass for a vote FOR.
    if ordering or awaits_confirmation(play, mover.envelope):
        return without_lone_votes(attempt)
    if needs_context(attempt, in_a_ballots_thread(mover.envelope)):
        return read_in_context(attempt, lines, asked_of(play, mover))
    return attempt


def _once_each(moves: Sequence[Move]) -> list[Move]:
    """ "Scratch that, I take it back" retracts one entry."""
    return [move for n, move in enumerate(moves) if move.kind != "on_entry" or move not in moves[:n]]


def _repeats(move: Move, made: Move) -> bool:
    """ "Yes, I vote FOR 3" says again what its YES has made."""
    return move == made or (
        isinstance(move, Vote)
        and isinstance(made, Vote)
        and (move.proposal, move.choice) == (made.proposal, made.choice)
    )


def _break_silence(letter: LetterInPlay, mover: Mover) -> list[Unclear]:
    """Whatever a player or an officer writes to the bot alone is answered, thanks aside."""
    envelope, text = mover.envelope, letter.new_text()
    if awaits_confirmation(letter.play, envelope):
        return [missing_move(text, to_confirm=True)] if text else []
    spent = envelope.keys and not valid_keys(letter.play, envelope)
    if spent and (mover.player or mover.office) and assent(letter.lines) and not only_thanks(letter.lines):
        return [answered_too_late(text)]
    if mover.player and envelope.place != "unofficial" and (early := _unadopted(letter, mover.player.name)):
        letter.outcomes.append(early)
        return []
    if mover.player and envelope.place == "official":
        return left_undone(letter.play, letter.lines) or _nearly_a_move(letter, mover.player.name)
    known = mover.player or mover.office or (envelope.proven and text and not is_a_reply(envelope))
    # The list's host has its own word for a reply that was meant for the other players.
    astray = envelope.thread and topic_of(envelope.thread[-1])[0] == "post"
    if envelope.place != "private" or not known or astray or only_thanks(letter.lines):
        return []
    misworded = misworded_move(letter.play, letter.lines, mover.player.name) if mover.player else []
    return misworded or [missing_move(text or envelope.subject)]


def _unadopted(letter: LetterInPlay, player: str) -> Outcome | None:
    if len(letter.new_text()) > _BRIEF:
        return None
    read = partial(read_in_game, letter.lines, "", (), names=_NamesInPlay(letter.play), sender=player)
    return unadopted_move(letter.play, letter.lines, read)


def _nearly_a_move(letter: LetterInPlay, player: str) -> list[Unclear]:
    play = letter.play
    if not play.law.phrases or len(letter.new_text()) > _BRIEF or in_a_ballots_thread(letter.envelope):
        return []
    read = partial(read_letter, play, sender=player)
    unsigned = unsigned_move(letter.lines, player, _NamesInPlay(play), read)
    return unsigned or misworded_move(play, letter.lines, player)


def _is_meant(play: Play, mover: Mover, move: Move, alone: bool) -> bool:
    """Sorts commands from chatter, where that takes more than the words."""
    if not isinstance(move, Said) or move.capitals or move.clause_pattern:
        return True
    if confirms(move):
        return bool(mover.envelope.keys)
    if order_of(move):
        # A scribe's "Note: ..." may be an aside that was never meant for the list.
        plain = mover.place == "private" or "numbers" in move.slots or is_preview(move)
        return bool(mover.office) and move.name != NOTE and plain
    # In small letters, "Done" or "Rules" is as likely to be conversation.
    sort = play.mechanics.sort_of(move)
    if sort == "question":
        return alone or mover.place == "private"
    return mover.envelope.place == "private" and (sort == "personal" or bool(mover.office))


class _NamesInPlay(PlayersInPlay):
    """Looks up, for the reader, the names in a move that a clause defines."""

    def has_kind(self, kind: str) -> bool:
        return kind in self.play.mechanics.finders

    def example(self, pattern: str, writer: str | None) -> str:
        return example_of(self.play, pattern, writer)

    def naming(self, kind: str, words: str) -> Naming:
        try:
            self.play.mechanics.finders[kind](self.play.state, words)
        except (Refused, ClauseError) as failure:
            if isinstance(cause := failure.__cause__, UnknownName):
                return Naming.NEAR_THE_MAP if cause.suggestions else Naming.OFF_THE_MAP
            return Naming.SEVERAL if isinstance(cause, AmbiguousName) else Naming.NOTHING
        return Naming.ONE
