"""Questions and officers' orders in plain words: what the reader must know of the game to find them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from nomicbot.english import signposts
from nomicbot.game.core import Mover, Play, open_referrals
from nomicbot.game.core.records.desk import Referral
from nomicbot.game.entries.books import not_yet_counted
from nomicbot.game.judgement.records import Case
from nomicbot.game.ledger.awards import currencies
from nomicbot.game.ledger.lines import account_named
from nomicbot.game.ledger.records import KeptByHand
from nomicbot.game.overview.turns import query_passes
from nomicbot.game.proposals.records import open_proposals
from nomicbot.game.proposals.references import in_a_ballots_thread
from nomicbot.game.scribe.digest import find_heading, scribes
from nomicbot.game.scribe.orders import order_of
from nomicbot.game.scribe.records import Submission, pending
from nomicbot.game.scribe.sitting import is_sitting
from nomicbot.game.scribe.suggestions import takes_suggestions
from nomicbot.reading.engine.limits import PastLimit
from nomicbot.reading.lines import Line, Mark, new_lines
from nomicbot.reading.moves import Attempt, Move, Said, Unclear
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.requests import reader
from nomicbot.reading.moves.requests.listings import Item, Listing
from nomicbot.reading.moves.requests.order_sentences import Order
from nomicbot.reading.moves.requests.orders import WISHES, WORDINGS, OrderReader
from nomicbot.reading.moves.requests.questions import GameWords, question_in
from nomicbot.reading.moves.requests.sentences import Sentence, meant_in, sentences_of
from nomicbot.reading.moves.scribe.decisions import as_orders, unread_orders

LinesReader = Callable[[Sequence[Line]], Attempt]

_ITEM = re.compile(r"\b" + signposts.QUEUE_ITEM.format("([0-9]{1,9})"))
# By kind of item: the command that its advice begins with, if that is whole.
_ADVISED = {"forgery": "VOID MESSAGE", "ballot": "REOPEN PROPOSAL", "case": "REDRAW CFJ"}
_WISH = re.compile(r"(?i)name|call|known|go by|remind|receipt")  # Spares most letters the patterns.
_BRIEF = 200  # Characters. A longer letter to the list is no mere question.


def with_requests(
    play: Play, mover: Mover, lines: Sequence[Line], attempt: Attempt, read: LinesReader
) -> Attempt:
    """Adds what a letter asks or orders in plain words. `read` finds the moves in some lines."""
    try:
        return _with_requests(play, mover, lines, attempt, read)
    except PastLimit as limit:
        # Any other letter loses only a question by it.
        if not mover.office or mover.envelope.public:
            return attempt
        return replace(attempt, unclear=(*attempt.unclear, Unclear("", str(limit))))


def _with_requests(
    play: Play, mover: Mover, lines: Sequence[Line], attempt: Attempt, read: LinesReader
) -> Attempt:
    private = mover.envelope.place == "private"
    ordering = bool(mover.office) and (private or any(_is_order(play, move) for move in attempt.moves))
    scribing = bool(mover.office) and takes_suggestions(play)
    if not (ordering or scribing or _may_ask(lines, attempt, private)):
        return attempt
    command = partial(_command, play, mover, read)
    lines = as_orders(lines, find_heading) if scribing else lines
    sentences = sentences_of(
        lines, attempt, f"{mover.envelope.name} {mover.player.name if mover.player else ''}"
    )
    if ordering:
        _take_orders(play, mover, lines, sentences, command)
    if mover.player:
        unread = [sentence for sentence in sentences if sentence.is_unread() and _WISH.search(sentence.text)]
        reader.take_orders(unread, OrderReader(WISHES), command, sure=private)
    if (mover.player or mover.office) and not in_a_ballots_thread(mover.envelope):
        query_passes(play, sentences)
    titles = [
        (each.number, each.title) for each in (open_proposals(play.state) if private else ()) if each.title
    ]
    things = [*currencies(play), *(kept.name for kept in play.state[KeptByHand].all()), *play.law.attributes]
    known = GameWords(
        titles, things, [player.name for player in play.players()], partial(account_named, play)
    )
    reader.answer_questions(sentences, private, known, command)
    attempt = reader.attempt_of(sentences) if sentences else attempt
    if private and not (attempt.moves or attempt.unclear) and not mover.envelope.thread:
        subject = mover.envelope.subject
        if not subject.lower().startswith("re:") and (
            said := command(question_in(subject, True, known=known) or "")
        ):
            return Attempt((replace(said, source=subject),))
    doubts = (
        unread_orders(lines, attempt, find_heading, any(map(order_of, attempt.moves))) if scribing else []
    )
    if ordering and sentences and _is_about_orders(play, mover, attempt):
        forms = (
            '"APPLY 1" or "DECLINE 1"'
            if _answers(mover, signposts.DIGEST)
            else 'what an item advises, or "DONE 1"'
        )
        hint = "" if attempt.moves or attempt.unclear or doubts else f"Write {forms}, with the right number."
        reader.name_the_unread(sentences, doubts, hint)
        attempt = reader.attempt_of(sentences)
    return _as_one_sitting(play, mover, sentences, replace(attempt, unclear=(*attempt.unclear, *doubts)))


def _may_ask(lines: Sequence[Line], attempt: Attempt, private: bool) -> bool:
    written = [line.text for line in lines if line.mark is Mark.NEW]
    if attempt.moves or attempt.unclear:
        return private and sum(text.count(".") + text.count("?") + 1 for text in written if text) > 1 + len(
            attempt.moves
        )
    return private or sum(map(len, written)) <= _BRIEF


def _is_order(play: Play, move: Move) -> bool:
    return bool(order_of(move)) or play.mechanics.sort_of(move) in ("correction", "desk")


def _is_about_orders(play: Play, mover: Mover, attempt: Attempt) -> bool:
    """An officer who answers a ballot or a receipt may chat as any player does."""
    moves = meant_in(attempt)
    if (
        _answers(mover, signposts.DIGEST)
        or _answers(mover, signposts.OFFICERS)
        or any(_is_order(play, m) for m in moves)
    ):
        return True
    return bool(attempt.moves or attempt.unclear) and not mover.envelope.thread


def _answers(mover: Mover, tag: str) -> bool:
    return tag in mover.envelope.subject


def _command(play: Play, mover: Mover, read: LinesReader, words: str) -> Said | None:
    said = next(iter(read(new_lines(words)).moves), None)
    if not isinstance(said, Said) or (_is_order(play, said) and not mover.office):
        return None
    return None if said.name == "show_digest" and mover.envelope.address not in scribes(play.state) else said


def _take_orders(
    play: Play,
    mover: Mover,
    lines: Sequence[Line],
    sentences: Sequence[Sentence],
    command: reader.CommandReader,
) -> None:
    if not any(reader.may_be_reread(sentence, votes_too=True) for sentence in sentences):
        return
    private, quoted = mover.envelope.place == "private", [ln.text for ln in lines if ln.mark is Mark.QUOTED]
    players = [player.name for player in play.players()]
    sender = mover.player.name if mover.player else None
    units = (*currencies(play), *not_yet_counted(play, " ".join(sentence.text for sentence in sentences)))
    reader.take_orders(sentences, OrderReader(WORDINGS, players, units, sender), command, sure=private)
    if _answers(mover, signposts.OFFICERS):
        queue = _queue(play, quoted)
        reader.take_letter(sentences, queue, command)
        reader.take_answers(sentences, queue, command, replying=True)
    elif takes_suggestions(play) and mover.envelope.address in scribes(play.state):
        replying = _answers(mover, signposts.DIGEST) or find_heading(quoted) is not None
        reader.take_answers(sentences, _digest(play, quoted), command, replying)


def _digest(play: Play, quoted: Sequence[str]) -> Listing:
    def item(number: int) -> Item | None:
        if not (submission := play.state[Submission].get(number)):
            return None
        apply, decline = Order(f"APPLY {number}"), Order(f"DECLINE {number}")
        commands = {"accept": apply, "reject": decline, "bin": decline, "done": decline._replace(sure=False)}
        return Item(number, commands, submission.name, submission.text)

    items = [*filter(None, (item(each.number) for each in pending(play.state)))]
    shown = dict.fromkeys(number for line in quoted if (number := find_heading([line])))
    return Listing(items, list(shown), find_heading, item)


def _queue(play: Play, quoted: Sequence[str]) -> Listing:
    def numbers(lines: Sequence[str]) -> list[int]:
        return [int(number) for number in _ITEM.findall(" ".join(lines))]

    items = [
        Item(item.number, _ways_to_settle(play, item) | _readings(item), text=item.text)
        for item in open_referrals(play)
    ]
    return Listing(items, list(dict.fromkeys(numbers(quoted))), lambda lines: [None, *numbers(lines)][-1])


def _readings(item: Referral) -> dict[str, Order]:
    return {f"({letters})": Order(f"READ PROPOSAL {item.subject} AS {letters}") for letters in item.offered}


def _ways_to_settle(play: Play, item: Referral) -> dict[str, Order]:
    """Whatever does more than take the item off the queue is asked about first."""
    done = Order(f"DONE {item.number}")
    if item.kind == "proposal":
        commands = {
            "accept": f"DECLARE PROPOSAL {item.subject} ADOPTED",
            "reject": f"DECLARE PROPOSAL {item.subject} REJECTED",
            "bin": f"VOID PROPOSAL {item.subject}",
            "done": done.command,  # The proposal would go on waiting.
        }
    elif item.kind == "entry":
        commands = {
            "accept": f"UPHOLD ENTRY {item.subject}",
            **dict.fromkeys(("reject", "bin"), f"UNDO ENTRY {item.subject}"),
        }
    else:
        judgeless = item.kind == "case" and not play.state[Case].need(int(item.subject)).judge
        advised = None if judgeless else _ADVISED.get(item.kind)
        commands = {
            "accept": f"{advised} {item.subject}" if advised else done.command,
            "reject": done.command,
            "bin": done.command,
        }
        commands |= {"redraw": f"REDRAW CFJ {item.subject}"} if item.kind == "case" else {}
    return {"done": done} | {decision: Order(command, sure=False) for decision, command in commands.items()}


def _as_one_sitting(play: Play, mover: Mover, sentences: Sequence[Sentence], attempt: Attempt) -> Attempt:
    """A sitting is whole or nothing, so a doubt about one order is a question about them all."""
    if not any(item.guess for item in attempt.unclear):
        return attempt
    meant = [move for sentence in sentences for move in meant_in(sentence)]
    if not is_sitting(play, mover.envelope, meant):
        return attempt
    if not all(item.guess for item in attempt.unclear):
        return replace(attempt, unclear=tuple(map(_without_yes, attempt.unclear)))
    asks = [move for move in meant if play.mechanics.sort_of(move) == "question"]
    meant = [move for move in meant if move not in asks]
    words = "\n    ".join(dict.fromkeys(move.source for move in meant))
    return Attempt(
        tuple(asks), (guess(" ".join(item.text for item in attempt.unclear), *meant, words=words),)
    )


def _without_yes(item: Unclear) -> Unclear:
    if not item.guess:
        return item
    return Unclear(item.text, "It may be an order.", f"If so, write: {item.guess[0].source}")
