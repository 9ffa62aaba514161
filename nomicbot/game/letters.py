"""Playing one letter: who sent it, and which of its words are meant as moves."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from nomicbot.english.text import shorten
from nomicbot.game import moves, proof
from nomicbot.game.commands import COMMANDS
from nomicbot.game.commands.management import show_queue
from nomicbot.game.making import command_of, mover_of
from nomicbot.game.messages import Envelope, Mover, Outcome
from nomicbot.game.misses import awaits_confirmation, missed
from nomicbot.game.orders import NOTE, is_preview, missed_orders, order_of
from nomicbot.game.play import Play
from nomicbot.game.privacy import without_secrets
from nomicbot.game.procedures.suggestions import WEB, takes_suggestions
from nomicbot.game.queue import ADMINISTRATOR, open_referrals, refer
from nomicbot.game.record.people import Officer
from nomicbot.game.record.world import Posted
from nomicbot.game.references import in_a_ballots_thread, is_a_vote
from nomicbot.game.reply import Reply
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Move, Said, Suggest, Unclear, Vote

__all__ = ["ask_as_operator", "mover_of", "play_letter", "refuse_letter"]

_BOXED = re.compile(r"\s*I suggest the following \S+ to the (Rules|Mapping):", re.IGNORECASE)


def play_letter(play: Play, envelope: Envelope, lines: Sequence[Line]) -> None:
    if envelope.via == WEB:
        _take_from_the_box(play, envelope, lines)
        return
    if envelope.keys and envelope.place != "private":
        proof.void_keys(play, envelope.keys)
    if any(key.held is None for key in proof.valid_keys(play, envelope)):
        envelope = replace(envelope, proven=True)
    mover = mover_of(play, envelope)
    sender = mover.player.name if mover.player else None
    attempt = moves.read_letter(play, lines, envelope.subject, bool(mover.office), sender)
    reply = Reply(play, envelope)
    if attempt.refused:
        reply.outcomes.append(Outcome(attempt.refused, "refused", hint="Nothing in it was recorded."))
    new = [line.text for line in lines if line.mark is Mark.NEW]
    alone = sum(bool(text.strip()) for text in new) <= 1
    if awaits_confirmation(play, envelope):
        # "Yes" then answers the request, and must not pass for a vote FOR.
        attempt = replace(attempt, moves=tuple(move for move in attempt.moves if not _is_lone(move)))
    meant = replace(attempt, moves=tuple(move for move in attempt.moves if _is_meant(mover, move, alone)))
    scribing = mover.office and takes_suggestions(play) and not attempt.refused
    unclear = [*attempt.unclear, *_doubtful_votes(envelope, attempt.moves)]
    unclear += missed_orders(lines, meant) if scribing else ()
    if not (meant.moves or unclear or attempt.refused):
        unclear = missed(play, mover, "\n".join(new).strip())
    reply.play_all(meant.moves, unclear)
    if envelope.public and (author := mover_of(play, envelope).player or mover.player):
        text = without_secrets("\n".join(new).strip())
        play.record(Posted(play.entry, author.name, without_secrets(envelope.subject), text), quiet=True)
    reply.send()


def _take_from_the_box(play: Play, envelope: Envelope, lines: Sequence[Line]) -> None:
    """All that a visitor typed is one suggestion, whatever else it may look like."""
    typed = "\n".join(line.text for line in lines)
    suggested: list[Move] = [move for move in moves.read_letter(play, lines).moves if move.kind == "suggest"]
    if (opening := _BOXED.match(typed)) and (text := typed[opening.end() :].strip()):
        suggested = [Suggest(target="rules" if opening[1].lower() == "rules" else "mapping", text=text)]
    reply = Reply(play, replace(envelope, place="private", proven=False, keys=()))
    reply.play_all(suggested[:1])
    outcome = reply.outcomes[0] if reply.outcomes else Outcome("It holds no suggestion.", "refused")
    if outcome.status == "refused":
        # There is nobody to write back to.
        text = f"Message {play.entry}, from the move box, was refused. {outcome.text}"
        refer(play, "move box", play.entry, f'{text} It read: "{shorten(typed, 300)}"')
    reply.send()


def refuse_letter(play: Play, envelope: Envelope | None, why: str) -> None:
    """Sets a whole message aside. The officers are told, and so is its sender when that is known."""
    sender = f" from {envelope.address}" if envelope else ""
    advice = f"RECORD its moves by hand, or at the shell: nomicbot retry {play.entry}"
    earlier = [
        item
        for item in open_referrals(play, "message")
        if item.text.endswith(f"{sender} is set aside. {why}")
    ]
    if not (envelope and earlier):
        refer(play, "message", play.entry, f"Message {play.entry}{sender} is set aside. {why}", advice)
    if envelope:
        reply = Reply(play, envelope)
        reply.outcomes.append(Outcome(why, "refused", hint="Nothing in it was recorded."))
        reply.send()


def ask_as_operator(play: Play, question: str) -> Outcome | None:
    """The answer to a question from the shell, or None if it is no question."""
    envelope = Envelope(address=play.state[Officer].need(ADMINISTRATOR).address, place="private")
    for move in moves.read_letter(play, [Line(question)], officer=True).moves:
        command = command_of(move)
        if (
            command
            and isinstance(move, Said)
            and (command.sort == "question" or command.handler is show_queue)
        ):
            answer = command.handler(play, Mover(envelope, office=ADMINISTRATOR), move.slots)
            return answer if isinstance(answer, Outcome) else None
    return None


def _is_lone(move: Move) -> TypeGuard[Vote]:
    return isinstance(move, Vote) and move.bare and move.proposal is None


def _doubtful_votes(envelope: Envelope, read: Sequence[Move]) -> list[Unclear]:
    why = "It answers another player's message, so it may not be meant for the ballot."
    return [
        Unclear(move.source, why, f'If it is a vote, write "{move.choice.upper()}".')
        for move in read
        if _is_lone(move) and in_a_ballots_thread(envelope) and not is_a_vote(envelope, move)
    ]


def _is_meant(mover: Mover, move: Move, alone: bool) -> bool:
    """Sorts moves from chatter, where that takes more than the words."""
    if _is_lone(move):
        return is_a_vote(mover.envelope, move)
    if not isinstance(move, Said) or move.capitals or move.name.startswith("clause:"):
        return True
    if move.name == moves.CONFIRM.name:
        return bool(mover.envelope.keys)
    if order_of(move):
        # A scribe's "Note: ..." may be an aside that was never meant for the list.
        plain = mover.place == "private" or "numbers" in move.slots or is_preview(move)
        return bool(mover.office) and move.name != NOTE and plain
    # In small letters, "Done" or "Rules" is as likely to be conversation.
    sort = COMMANDS[move.name].sort
    if sort == "question":
        return alone or mover.place == "private"
    return mover.envelope.place == "private" and (sort == "personal" or bool(mover.office))
