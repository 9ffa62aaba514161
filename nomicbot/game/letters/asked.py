"""What the game has asked of a letter's sender, for the reader to try the letter as an answer."""

import re
from contextlib import suppress

from nomicbot.english.text import flatten
from nomicbot.game.core import Envelope, Mover, Play, Refused, Undecided, in_subject, topic_of
from nomicbot.game.judgement.cases import verdicts_on
from nomicbot.game.judgement.questions import MAY_CALL
from nomicbot.game.judgement.records import Case
from nomicbot.game.membership.joining import INVITED
from nomicbot.game.proposals.questions import MAY_PROPOSE
from nomicbot.game.proposals.records import Proposal, open_proposals, vote_of
from nomicbot.game.proposals.references import in_a_ballots_thread, proposals_in_hand
from nomicbot.game.scribe.questions import MAY_SUGGEST
from nomicbot.game.voting.ballots import being_voted_on
from nomicbot.reading.moves.answering.asked import Asked, Matter

_REPLY = re.compile(r"(?i)(\s*\[[^\]]{0,40}\])*\s*(re|aw|sv|fwd?)\s*:")
_SUBMISSIONS = {"propose": MAY_PROPOSE, "cfj": MAY_CALL, "suggest": MAY_SUGGEST}


def is_a_reply(envelope: Envelope) -> bool:
    return bool(envelope.thread or _REPLY.match(envelope.subject[:300]))


def asked_of(play: Play, mover: Mover) -> Asked:
    envelope, name = mover.envelope, mover.player.name if mover.player else None
    voting, proposals = being_voted_on(play), open_proposals(play.state)
    cases = [case for case in play.state[Case].where("status", "open") if name and case.judge == name]
    verdicts: list[str] = []
    with suppress(Refused, Undecided):
        verdicts = verdicts_on(play, cases[0])[0] if cases else []
    under_a_ballot, subject = in_a_ballots_thread(envelope), flatten(envelope.subject[:300])
    in_hand = sorted(proposals_in_hand(play, envelope))
    if not in_hand:
        titled = [p.number for p in proposals if p.title and p.title.casefold() == subject.casefold()]
        in_hand = [proposal.number for proposal in voting] if under_a_ballot else titled
    at_issue = filter(None, map(play.state[Proposal].get, in_hand))
    topic, numbers = topic_of(envelope.thread[-1] if envelope.thread else "")
    takes = [kind for kind, question in _SUBMISSIONS.items() if play.law.answers.get(question)]
    return Asked(
        subject="" if is_a_reply(envelope) else subject,
        players=[player.name for player in play.players()],
        playing=bool(name),
        invited=envelope.via == INVITED,
        takes=() if envelope.place == "unofficial" else takes,
        open_votes=[*map(_matter, voting)],
        voted=[p.number for p in voting if name and vote_of(play.state, p.number, name)],
        in_hand=in_hand,
        under_a_ballot=under_a_ballot,
        direct=_answers_the_bot(envelope),
        not_open=[_matter(p) for p in at_issue if name and p not in voting and _may_draw_votes(p, mover)],
        receipted=sorted(numbers) if topic == "votes" else (),
        own=[_matter(p) for p in proposals if p.author == name and p.status != "waiting"],
        cases=[Matter(case.number, case.statement) for case in cases],
        case_in_hand=_case_in_hand(envelope),
        verdicts=verdicts,
    )


def _matter(proposal: Proposal) -> Matter:
    return Matter(proposal.number, proposal.text, proposal.title, proposal.author)


def _may_draw_votes(proposal: Proposal, mover: Mover) -> bool:
    """In debate its proponent's "yes" answers a question, and under a result anyone's is a cheer."""
    if proposal.status == "debate":
        return proposal.author != mover.as_player().name
    return in_a_ballots_thread(mover.envelope)


def _answers_the_bot(envelope: Envelope) -> bool:
    """Its parent is the mail that asked, and not a receipt or another player's answer."""
    if not envelope.thread:
        return in_a_ballots_thread(envelope)
    return topic_of(envelope.thread[-1])[0] in ("ballot", "proposal", "cfj")


def _case_in_hand(envelope: Envelope) -> int | None:
    topics = map(topic_of, reversed(envelope.thread[-20:]))
    named = next((numbers for topic, numbers in topics if topic == "cfj"), in_subject(envelope, "cfj"))
    return named.pop() if len(named) == 1 else None
