"""Which proposal or case a move means, when it gives no number. Doubt is refused, never guessed at."""

import re

from nomicbot.english.text import flatten, listed, shorten
from nomicbot.game.messages import Envelope, Mover, Refused
from nomicbot.game.play import Play
from nomicbot.game.record.cases import Case
from nomicbot.game.record.desk import Thread
from nomicbot.game.record.proposals import Proposal, open_proposals
from nomicbot.game.things import find_case, find_proposal
from nomicbot.reading.moves import OnProposal, Vote

# The bot's own Message-IDs end in what they are about, as in <random.ballot-12@host>.
_ABOUT = re.compile(r"\.(ballot|proposal|cfj)(?:-([0-9]{1,9}))?@")
_IN_SUBJECT = r"(?i)\b(?:{})s?\s*#?([0-9]{{1,9}})\b(\s*(?:,|-|&|and|to)\s*#?[0-9])?"
_BALLOT_WORD = re.compile(r"(?i:^\W*(for|against|present|abstain)\b)|\b(FOR|AGAINST|PRESENT|PASS)\b")
_POINTING = re.compile(
    r"(it|this|that|mine|((this|that|the|my|said|above|following|own|last|latest|one|proposal|it)\b ?)+)"
)


def _in_subject(envelope: Envelope, noun: str) -> set[int]:
    found = re.findall(_IN_SUBJECT.format(noun), envelope.subject)
    # "Proposals 3 to 5" names several, so it must not pass for proposal 3.
    return {int(number) for number, _ in found} | ({-1} if any(more for _, more in found) else set())


def _in_thread(play: Play, envelope: Envelope, kinds: tuple[str, ...]) -> set[int]:
    for message_id in reversed(envelope.thread[-20:]):
        if (about := _ABOUT.search(message_id)) and about[1] in kinds:
            return {int(about[2])} if about[2] else set()
        if "proposal" in kinds and (thread := play.state[Thread].get(message_id)):
            return {thread.proposal}
    return set()


def _is_ballot(message_id: str) -> bool:
    return bool((about := _ABOUT.search(message_id)) and about[1] == "ballot")


def in_a_ballots_thread(envelope: Envelope) -> bool:
    return any(map(_is_ballot, envelope.thread)) or "[ballot]" in envelope.subject.casefold()


def answers_a_ballot(envelope: Envelope) -> bool:
    return _is_ballot(envelope.thread[-1]) if envelope.thread else in_a_ballots_thread(envelope)


def proposals_in_hand(play: Play, envelope: Envelope) -> set[int]:
    """Those that a letter's thread and subject name."""
    return _in_thread(play, envelope, ("ballot", "proposal")) | _in_subject(envelope, "proposal")


def is_a_vote(envelope: Envelope, lone: Vote) -> bool:
    """Clients answer a thread's last message, so "FOR" counts there. "Yes" may answer a person instead."""
    return answers_a_ballot(envelope) or (
        in_a_ballots_thread(envelope) and bool(_BALLOT_WORD.search(lone.source))
    )


def _plain(title: str | None) -> str:
    return flatten(title or "").casefold().strip("\"'. ")


def resolve_proposal(
    play: Play, mover: Mover, move: OnProposal, fitting: list[Proposal], example: str
) -> Proposal:
    """`fitting` are those on which the move could be made."""
    if move.proposal is not None:
        return find_proposal(play.state, move.proposal)
    hint = f'Give its number, as in "{example.format(fitting[0].number if fitting else 12)}"'
    about = _plain(move.about)
    if about:
        titled = [proposal for proposal in open_proposals(play.state) if _plain(proposal.title) == about]
        if len(titled) == 1:
            return titled[0]
        if titled or not _POINTING.fullmatch(about):
            many = "More than one" if titled else "No"
            raise Refused(f'{many} open proposal is titled "{shorten(move.about or "")}".', hint=hint)
    if "just proposed" in play.memo:
        made = play.memo["just proposed"]
        if made is None:
            raise Refused("The proposal before this move was not recorded.", hint=hint)
        return find_proposal(play.state, made)
    named = proposals_in_hand(play, mover.envelope)
    candidates = named or {proposal.number for proposal in fitting}
    if len(candidates) == 1:
        return find_proposal(play.state, candidates.pop())
    if not candidates:
        raise Refused("There is no proposal on which you could do that now.", hint="STATUS lists them.")
    could = listed([proposal.number for proposal in fitting][:12], "or")
    raise Refused(
        "It is not clear which proposal you mean." + (f" It could be {could}." if could else ""), hint=hint
    )


def resolve_case(play: Play, mover: Mover, number: int | None) -> Case:
    if number is not None:
        return find_case(play.state, number)
    own = [
        case.number
        for case in play.state[Case].where("status", "open")
        if case.judge == mover.as_player().name
    ]
    named = _in_thread(play, mover.envelope, ("cfj",)) | _in_subject(mover.envelope, "cfj")
    candidates = named or set(own)
    if len(candidates) == 1:
        return find_case(play.state, candidates.pop())
    if not own:
        raise Refused("You are not the judge of any open case.")
    raise Refused(
        f"It is not clear which case you mean. You are the judge of CFJ {listed(own)}.",
        hint=f'Give its number, as in "I judge CFJ {own[0]} TRUE."',
    )
