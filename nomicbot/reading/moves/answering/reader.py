"""The second reading of a letter, in the light of what its sender was asked.

The grammar has read the set wordings. What it left is tried as each answer that is possible, and what is
found is recorded as a loose move, or comes back as a question.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from nomicbot.english.text import flatten, shorten
from nomicbot.reading.engine.limits import PastLimit
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import (
    Attempt,
    Join,
    Judge,
    Leave,
    MakeEntry,
    Move,
    OnEntry,
    OpenVote,
    Revise,
    Roll,
    Said,
    Unclear,
    Vote,
    Withdraw,
)
from nomicbot.reading.moves.answering.asked import Asked
from nomicbot.reading.moves.answering.ballots import VotesRead, may_vote, read_votes
from nomicbot.reading.moves.answering.joining_and_leaving import joining, leaving, may_leave
from nomicbot.reading.moves.answering.own_proposals import on_own_proposal
from nomicbot.reading.moves.answering.remarks import Reply, share_words
from nomicbot.reading.moves.answering.silence import missing_answer, missing_vote, stray_votes
from nomicbot.reading.moves.answering.submissions import submission, within_texts
from nomicbot.reading.moves.answering.verdicts import ruling, takes_it_back
from nomicbot.reading.moves.answering.vote_changes import changed_votes
from nomicbot.reading.moves.answering.weights import IDLE, SURE, UNSURE, Heard
from nomicbot.reading.moves.findings import IN_A_TEXT
from nomicbot.reading.moves.guesses import guess

Listener = Callable[[Reply, Asked], list[Heard]]

# In order, each with the kinds of move that leave it nothing to find. Votes are read from what they leave.
_PLAYERS: tuple[tuple[Listener, set[str]], ...] = (
    (ruling, {"judgement"}),
    (on_own_proposal, {"revise", "withdraw", "open_vote", "propose", "judgement"}),
    (submission, {"propose", "revise", "cfj", "suggest", "judgement"}),
    (leaving, {"leave", "withdraw", "propose", "judgement"}),
    (changed_votes, set()),
)
_STRANGERS: tuple[tuple[Listener, set[str]], ...] = ((joining, {"join"}), (submission, {"suggest", "join"}))


def needs_context(attempt: Attempt, in_a_thread: bool) -> bool:
    """False if set wordings make up the whole letter, and say which proposals they mean."""
    votes = [move for move in attempt.moves if isinstance(move, Vote)]
    named = all(vote.proposal is not None for vote in votes) and not (in_a_thread and len(votes) > 1)
    entered = any(move.kind == "entry" for move in attempt.moves)  # The subject may make a proposal of it.
    return entered or not (attempt.whole and attempt.moves and named and not attempt.unclear)


def without_lone_votes(attempt: Attempt) -> Attempt:
    """Drops each "yes" or "FOR" that names nothing."""
    lone = [move for move in attempt.moves if isinstance(move, Vote) and move.bare and move.proposal is None]
    return replace(attempt, moves=tuple(move for move in attempt.moves if move not in lone))


def read_in_context(attempt: Attempt, lines: Sequence[Line], asked: Asked) -> Attempt:
    """Adds the moves, and the questions, that the context makes of loose wording."""
    attempt = _retitled(attempt, asked)
    # "Count me in" is a stance here.
    if asked.playing and asked.under_a_ballot and attempt.moves == (Join(),):
        attempt = Attempt(unclear=attempt.unclear)
    try:
        attempt = _outside_texts(attempt, lines, asked)
        reply = Reply(lines, attempt.taken, asked.players)
        attempt = _if_decided(attempt, reply)
        heard = _listen(reply, attempt, asked)
        answer = read_votes(reply, _with_straying(asked, attempt, heard))
        moves, votes = _reconciled(attempt, answer, asked)
        # To a judge, "I reject 1" is about the case.
        rulings = [h.sentence for h in heard if h.move.kind == "judgement" and not h.hunch]
        votes = [
            vote
            for vote in votes
            if vote.weight == SURE or not (asked.case_in_hand and vote.sentence in rulings)
        ]
        made = [*moves, *(move for item in attempt.unclear for move in item.guess)]
        heard = [each for each in heard if not _yields_to_a_vote(each, votes, made)] + votes
        heard = _with_hunches(heard, made, answer, asked)
        if asked.subject and not (heard or moves or any(item.guess for item in attempt.unclear)):
            heard = _in_the_subject(reply, asked)
        last_resort = [] if heard or moves else missing_answer(reply, asked) or stray_votes(reply, asked)
    except PastLimit:
        return without_lone_votes(attempt)
    said = {each.sentence: reply.text(each.sentence) or asked.subject for each in heard}
    moves += [
        replace(h.move, source=shorten(said[h.sentence], 300), loose=True) for h in heard if h.weight == SURE
    ]
    # The grammar's near misses give way to a better reading of the same words.
    understood = [*said.values(), *(reply.text(cast.sentence) for cast in answer.casts.values())]
    unclear = [item for item in attempt.unclear if not (_gives_way(item) and _is_among(item, understood))]
    if doubtful := [each for each in heard if each.weight == UNSURE]:
        words = " ".join(dict.fromkeys(said[each.sentence] for each in doubtful))
        unclear.append(guess(words, *(each.move for each in doubtful)))
    voted = {move.proposal for move in [*moves, *(each.move for each in doubtful)] if isinstance(move, Vote)}
    unread = [number for number in answer.unread if number not in {*voted, *asked.voted}]
    for vote in (move for move in moves if isinstance(move, Vote) and move.scope):
        unread = [number for number in unread if number in vote.excepting]
    if unread and (voted or (asked.direct and asked.under_a_ballot and not unclear)):
        unclear.append(missing_vote(reply.text(answer.unread[unread[0]]), unread))
    return replace(attempt, moves=tuple(moves), unclear=tuple(unclear if moves else unclear or last_resort))


def _outside_texts(attempt: Attempt, lines: Sequence[Line], asked: Asked) -> Attempt:
    """The grammar does not know "New rule:", and so may have read the rule's own words as deeds."""
    if not (deeds := {at for at, item in attempt.places if _may_be_text(item)}):
        return attempt
    reply = Reply(lines, [span for span in attempt.taken if span.start not in deeds], asked.players)
    within = within_texts(reply, asked, deeds)
    # By identity, since the same deed may also be done outside the text.
    misread = {id(item) for at, item in attempt.places if at in within}
    return replace(
        attempt,
        moves=tuple(move for move in attempt.moves if id(move) not in misread),
        unclear=tuple(item for item in attempt.unclear if id(item) not in misread),
        taken=tuple(span for span in attempt.taken if span.start not in within),
    )


def _may_be_text(item: Move | Unclear) -> bool:
    """A vote or a command under a proposal is meant as one."""
    if isinstance(item, Unclear):
        return not item.refer and item.why != IN_A_TEXT and all(map(_may_be_text, item.guess))
    return (
        bool(item.clause_pattern) if isinstance(item, Said) else isinstance(item, MakeEntry | OnEntry | Roll)
    )


def _yields_to_a_vote(heard: Heard, votes: Sequence[Heard], made: Sequence[Move]) -> bool:
    """Its words are read as a vote, or it is a second vote on one proposal."""
    if any(share_words(heard.sentence, vote.sentence) for vote in votes):
        return True
    cast = (move.proposal for move in [*made, *(vote.move for vote in votes)] if isinstance(move, Vote))
    return isinstance(heard.move, Vote) and heard.move.proposal in cast


def _with_hunches(heard: list[Heard], made: Sequence[Move], answer: VotesRead, asked: Asked) -> list[Heard]:
    """A hunch is followed if the letter does nothing else, or only votes on other proposals."""
    firm = [each for each in heard if not each.hunch]
    voted = {move.proposal if isinstance(move, Vote) else None for move in [*made, *(h.move for h in firm)]}
    if None in voted or not asked.playing:
        return firm
    hunches = [
        Heard(Vote(proposal=matter.number, about=matter.title, choice=hunch.choice), UNSURE, hunch.sentence)
        for matter in asked.open_votes
        if (hunch := answer.hunches.get(matter.number)) and matter.number not in {*voted, *asked.voted}
    ]
    return firm + hunches if voted or hunches else heard


def _with_straying(asked: Asked, attempt: Attempt, heard: Sequence[Heard]) -> Asked:
    """After a move on another proposal, "I'm in favour" may be about that one."""

    def strays(move: Move) -> bool:
        return isinstance(move, OpenVote | Revise | Withdraw) and move.proposal not in asked.in_hand

    spans = [each.sentence for each in heard if strays(each.move)]
    spans += attempt.taken if any(map(strays, attempt.moves)) else ()
    return replace(asked, strays_at=min(span.start for span in spans)) if spans else asked


def _retitled(attempt: Attempt, asked: Asked) -> Attempt:
    """In the thread of one's own proposal, words that were taken for an unknown title may be a remark."""
    titles = {flatten(matter.title or "").casefold() for matter in [*asked.own, *asked.open_votes]}
    if not (own := asked.own_in_hand):
        return attempt
    astray = [
        move
        for move in attempt.moves
        if isinstance(move, Withdraw | OpenVote) and move.proposal is None and move.about
        if flatten(move.about).casefold().strip("\"'. ") not in titles and "proposal" not in move.about
    ]
    questions = (guess(move.source, replace(move, proposal=own.number, about=None)) for move in astray)
    moves = tuple(move for move in attempt.moves if move not in astray)
    return replace(attempt, moves=moves, unclear=(*attempt.unclear, *questions))


def _if_decided(attempt: Attempt, reply: Reply) -> Attempt:
    """A verdict in set words is only asked about, if its judge goes on to say that nothing is decided."""
    verdicts = [move for move in attempt.moves if isinstance(move, Judge)]
    if len(verdicts) != 1 or not takes_it_back(reply, min((span.stop for span in attempt.taken), default=0)):
        return attempt
    moves = tuple(move for move in attempt.moves if move not in verdicts)
    return replace(attempt, moves=moves, unclear=(*attempt.unclear, guess(verdicts[0].source, *verdicts)))


def _listen(reply: Reply, attempt: Attempt, asked: Asked) -> list[Heard]:
    made = {move.kind for move in [*attempt.moves, *(m for item in attempt.unclear for m in item.guess)]}
    heard: list[Heard] = []
    hunches: list[Heard] = []
    for listener, needless in _PLAYERS if asked.playing else _STRANGERS:
        found = [] if made & needless else [each for each in listener(reply, asked) if each.weight > IDLE]
        hunches += [each for each in found if each.hunch]
        found = [each for each in found if not each.hunch]
        # A doubtful sentence is left to be tried as a vote, unless it is a text and no ballot is in hand.
        texts = not asked.under_a_ballot and (
            listener is submission or any(h.move.kind == "revise" for h in found)
        )
        reply.leave_out([each.sentence for each in found if each.weight == SURE or texts])
        heard += [each for each in found if not any(share_words(each.sentence, h.sentence) for h in heard)]
        made |= {each.move.kind for each in found}
    if {"withdraw", "propose"} <= {each.move.kind for each in heard}:  # Both, or neither.
        return [each._replace(weight=min(other.weight for other in heard)) for each in heard]
    return heard or hunches


def _in_the_subject(body: Reply, asked: Asked) -> list[Heard]:
    """A move in the subject alone is certain only if the letter says next to nothing else."""
    if asked.playing and not (asked.own or asked.under_a_ballot or _may_vote_or_leave(asked.subject)):
        return []
    subject = Reply([Line(asked.subject)], players=asked.players)
    alone = replace(asked, subject="", in_hand=())
    heard = [*on_own_proposal(subject, alone), *(leaving if asked.playing else joining)(subject, alone)]
    if not heard:
        heard = _reconciled(Attempt(), read_votes(subject, alone), asked)[1]
    most = SURE if body.page.size < 5 else UNSURE
    return [Heard(each.move, min(each.weight, most), range(0)) for each in heard if each.weight > IDLE]


@lru_cache(maxsize=256)
def _may_vote_or_leave(subject: str) -> bool:
    """The same few subjects come again and again."""
    reply = Reply([Line(subject)])
    return may_vote(reply) or may_leave(reply)


def _gives_way(item: Unclear) -> bool:
    """Where "count me out" has been read as a stance, a YES must not also leave the game."""
    stance = item.guess == (Leave(),) and "count me out" in item.text.lower()
    return stance or not (item.refer or item.guess)


def _is_among(item: Unclear, sentences: Sequence[str]) -> bool:
    words = flatten(item.text).removesuffix("...")
    return any(words in said or said in words for said in map(flatten, sentences) if said)


def _reconciled(attempt: Attempt, answer: VotesRead, asked: Asked) -> tuple[list[Move], list[Heard]]:
    """The grammar's moves that stand, and the votes to add. Where the two differ, it asks."""
    casts, moves = dict(answer.casts), list[Move]()
    titles = {matter.number: matter.title for matter in asked.open_votes}
    named = {move.proposal for move in attempt.moves if isinstance(move, Vote)}
    for move in attempt.moves:
        if not isinstance(move, Vote):
            moves.append(move)
        elif move.scope and asked.under_a_ballot and not casts:
            rest = [n for n in asked.in_hand if n in titles and n not in named and n not in move.excepting]
            moves += [replace(move, proposal=number, scope=None) for number in rest] or [move]
        elif move.scope and not asked.under_a_ballot:
            moves.append(move)
            casts = {number: cast for number, cast in casts.items() if number in move.excepting}
        elif move.proposal is not None and not answer.renumbered:
            cast = casts.pop(move.proposal, None)
            firm = cast and (cast.weight == SURE or cast.overturns)
            if cast and firm and move.choice not in (cast.choice, "endorse"):
                casts[move.proposal] = cast.doubted()
            else:
                moves.append(move)
        elif not casts or move.choice == "endorse":
            if not move.bare or (asked.under_a_ballot and asked.direct and not answer.idle):
                moves.append(move)
        elif len(casts) == 1 and not move.scope and not answer.renumbered:
            (number, cast), *_ = casts.items()
            if cast.choice == move.choice and (
                cast.weight == SURE or (not move.bare and len(asked.in_hand) < 2)
            ):
                moves.append(replace(move, proposal=number, about=None))
                casts = {}
    return moves, [
        Heard(Vote(proposal=number, about=titles.get(number), choice=cast.choice), cast.weight, cast.sentence)
        for number, cast in casts.items()
        if cast.weight == SURE or (asked.playing and number not in asked.voted)
    ]
