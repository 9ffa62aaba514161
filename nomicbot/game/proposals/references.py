"""Which proposal a move means, when it gives no number. Doubt is refused, never guessed at."""

import re

from nomicbot.english import signposts
from nomicbot.english.text import flatten, listed, shorten
from nomicbot.game.core import Envelope, Mover, Play, Refused, View, in_subject, topic_of, whole
from nomicbot.game.proposals.records import Proposal, Thread, open_proposals
from nomicbot.reading.moves import OnProposal, Vote


def find_proposal(state: View, number: str | int) -> Proposal:
    """The proposal with a number, or a refusal."""
    if proposal := state[Proposal].get(whole(number)):
        return proposal
    raise Refused(f"There is no proposal {whole(number)}.", hint="STATUS lists the open proposals.")


_POINTING = re.compile(
    r"(it|this|that|mine|((this|that|the|my|said|above|following|own|last|latest|one|proposal|it)\b ?)+)"
)


_SEVERAL = re.compile(r"(?i)\bproposals\s+[0-9]{1,9}(?:\s*(?:,|&|and)\s*[0-9]{1,9}\b)+")


def _in_thread(play: Play, envelope: Envelope) -> set[int]:
    for message_id in reversed(envelope.thread[-20:]):
        topic, numbers = topic_of(message_id)
        if topic in ("ballot", "proposal"):
            return numbers
        if thread := play.state[Thread].get(message_id):
            return {thread.proposal}
    return set()


def _is_ballot(message_id: str) -> bool:
    return topic_of(message_id)[0] == "ballot"


def in_a_ballots_thread(envelope: Envelope) -> bool:
    """Whether a letter stands anywhere under a ballot."""
    tagged = signposts.BALLOT.casefold() in envelope.subject.casefold()
    return tagged or any(map(_is_ballot, envelope.thread))


def proposals_in_hand(play: Play, envelope: Envelope) -> set[int]:
    """Those that a letter's thread and subject name."""
    named = in_subject(envelope, "proposal")
    if several := _SEVERAL.search(envelope.subject[:1000]):
        named = {int(number) for number in re.findall("[0-9]+", several[0])}
    return _in_thread(play, envelope) | named


def _plain(title: str | None) -> str:
    return flatten(title or "").casefold().strip("\"'. ")


def resolve_proposal(
    play: Play, mover: Mover, move: OnProposal, fitting: list[Proposal], example: str
) -> Proposal:
    """`fitting` are those on which the move could be made."""
    lasting = mover.so_far.lasting
    if move.proposal is not None:
        return find_proposal(play.state, lasting.get(move.proposal, move.proposal))
    hint = f'Give its number, as in "{example.format(fitting[0].number if fitting else 12)}"'
    about = _plain(move.about)
    if about:
        titled = [proposal for proposal in open_proposals(play.state) if _plain(proposal.title) == about]
        if len(titled) == 1:
            return titled[0]
        if titled or not _POINTING.fullmatch(about):
            many = "More than one" if titled else "No"
            raise Refused(f'{many} open proposal is titled "{shorten(move.about or "")}".', hint=hint)
    if mover.so_far.proposing:
        if mover.so_far.proposed is None:
            raise Refused("The proposal before this move was not recorded.", hint=hint)
        return find_proposal(play.state, lasting.get(mover.so_far.proposed, mover.so_far.proposed))
    named = proposals_in_hand(play, mover.envelope)
    candidates = named or {proposal.number for proposal in fitting}
    if len(candidates) == 1:
        return find_proposal(play.state, candidates.pop())
    if not candidates:
        debated = [each.number for each in open_proposals(play.state) if each.status == "debate"]
        if debated and isinstance(move, Vote):
            raise Refused(f"No vote is open. Debate goes on about proposal {listed(debated[:12])}.")
        raise Refused("There is no proposal on which you could do that now.", hint="STATUS lists them.")
    could = listed([proposal.number for proposal in fitting][:12], "or")
    raise Refused(
        "It is not clear which proposal you mean." + (f" It could be {could}." if could else ""), hint=hint
    )
