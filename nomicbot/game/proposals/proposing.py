"""Making, revising and withdrawing proposals."""

from nomicbot.clauses import Thing, Value
from nomicbot.game.core import Mover, Outcome, Play, Refused, close_referrals, player_thing
from nomicbot.game.proposals.preview import Preview, fix_drafts, preview_of
from nomicbot.game.proposals.questions import (
    MAY_PROPOSE,
    MAY_REVISE,
    MAY_WITHDRAW,
    PROPOSAL_NUMBER,
    PROPOSED,
    PROVISIONAL_NUMBER,
    REVISED,
    WITHDRAWN,
)
from nomicbot.game.proposals.records import (
    OPEN,
    Distributed,
    Previewed,
    Proposal,
    Proposed,
    Revised,
    ThreadNoted,
    Withdrawn,
    open_proposals,
)
from nomicbot.game.proposals.references import resolve_proposal
from nomicbot.reading.moves import Propose, Revise, Withdraw

LONGEST_TITLE = 200
LONGEST_MESSAGE_ID = 500  # A longer key would not fit PostgreSQL's index.
STATUS_WORDS = {
    "debate": "still in debate",
    "voting": "being voted on",
    "waiting": "closed, and waiting for an officer",
}


def takes_proposals(play: Play) -> bool:
    """Now or ever."""
    return bool(play.law.answers.get(MAY_PROPOSE) or play.state.last("proposal"))


def standing(proposal: Proposal) -> str:
    """Where a proposal stands, as a sentence."""
    return f"Proposal {proposal.number} is {STATUS_WORDS.get(proposal.status, f'already {proposal.status}')}."


def still_open(proposal: Proposal) -> Proposal:
    """Refuses an officer's order on a proposal that is over."""
    if proposal.status not in OPEN:
        raise Refused(standing(proposal), hint="CHANGE { ... } corrects the rules themselves.")
    return proposal


def names_for(proposal: Proposal, mover: Mover) -> dict[str, Value]:
    """What the rules are told of a player's move on a proposal."""
    player = player_thing(mover.as_player().name)
    return {"proposal": Thing("proposal", proposal.number), "player": player, "place": mover.place}


def own_proposals(play: Play, mover: Mover, *statuses: str) -> list[Proposal]:
    """The mover's open proposals that have one of these statuses."""
    name = mover.as_player().name
    return [p for p in open_proposals(play.state) if p.author == name and p.status in statuses]


def note_thread(play: Play, mover: Mover, number: int) -> None:
    """Lets replies to this message leave the number out, unless it concerns several proposals."""
    message_id = mover.envelope.message_id
    if message_id and len(message_id) <= LONGEST_MESSAGE_ID:
        mover.so_far.about.add(number)
        play.record(ThreadNoted(message_id, None if len(mover.so_far.about) > 1 else number))


def record_preview(play: Play, number: int) -> Preview:
    """Works out how the bot reads a proposal now, and puts that on the record."""
    preview = preview_of(play, play.state[Proposal].need(number))
    if (text := preview.text()) != play.state[Proposal].need(number).preview:
        play.record(Previewed(number, text), quiet=True)
    return preview


def _checked_title(title: str | None) -> str | None:
    if title and len(title) > LONGEST_TITLE:
        raise Refused(f"A title may have {LONGEST_TITLE} characters at most.")
    return " ".join(title.split()) if title else None


def _publish(play: Play, mover: Mover, number: int, verb: str, rule: str) -> Outcome:
    play.rules.react()
    preview = record_preview(play, number)
    proposal = play.state[Proposal].need(number)
    note_thread(play, mover, number)
    caused = tuple(play.untold)
    play.announce("proposal", f"proposal-{number}", proposal=proposal)
    data = {"proposal": proposal, "preview": preview}
    return Outcome(f"Proposal {number} is {verb}.", rule=rule, section="proposed", data=data, caused=caused)


def propose(play: Play, mover: Mover, move: Propose) -> Outcome:
    mover.so_far.proposing, mover.so_far.proposed = True, None
    author = mover.as_player().name
    rule = play.rules.permit(MAY_PROPOSE, {"player": player_thing(author), "place": mover.place})
    pooled = bool(play.rules.ask(PROVISIONAL_NUMBER))
    number = play.rules.next_number(PROVISIONAL_NUMBER if pooled else PROPOSAL_NUMBER, Proposal)
    details = tuple((name.lower(), value) for name, value in move.details.items())
    play.record(Proposed(number, author, _checked_title(move.title), move.text, details, pooled), quiet=True)
    fix_drafts(play, number)
    names = {"proposal": Thing("proposal", number), "player": player_thing(author)}
    play.rules.guard(PROPOSED, names)
    play.rules.signal(PROPOSED, names)
    outcome = _publish(play, mover, number, "recorded", rule)
    mover.so_far.proposed = number
    return outcome


def distribute(play: Play, proposal: Proposal) -> Proposal:
    """The proposal under its lasting number, which one from the pool gets now."""
    if not proposal.provisional:
        return proposal
    if proposal.status != "debate":
        raise Refused(standing(proposal))
    play.record(Distributed(number := play.rules.next_number(PROPOSAL_NUMBER, Proposal), proposal.number))
    return play.state[Proposal].need(number)


def _undecided(play: Play, mover: Mover, move: Revise | Withdraw, example: str) -> Proposal:
    proposal = resolve_proposal(play, mover, move, own_proposals(play, mover, "debate"), example)
    if proposal.status not in ("debate", "voting"):
        raise Refused(standing(proposal))
    return proposal


def revise(play: Play, mover: Mover, move: Revise) -> Outcome:
    proposal = _undecided(play, mover, move, "I revise proposal {}: {{ ... }}")
    names = names_for(proposal, mover)
    rule = play.rules.permit(MAY_REVISE, names)
    play.record(Revised(proposal.number, _checked_title(move.title) or proposal.title, move.text), quiet=True)
    fix_drafts(play, proposal.number)
    play.rules.guard(REVISED, names)
    play.rules.signal(REVISED, names)
    return _publish(play, mover, proposal.number, "revised", rule)


def withdraw(play: Play, mover: Mover, move: Withdraw) -> Outcome:
    proposal = _undecided(play, mover, move, "I withdraw proposal {}.")
    names = names_for(proposal, mover)
    rule = play.rules.permit(MAY_WITHDRAW, names)
    play.rules.guard(WITHDRAWN, names)
    play.record(Withdrawn(proposal.number), quiet=True)
    close_referrals(play, "ballot", proposal.number)
    play.rules.signal(WITHDRAWN, names)
    play.rules.react()
    play.announce("withdrawn", f"proposal-{proposal.number}", proposal=proposal)
    return Outcome(f"Proposal {proposal.number} is withdrawn.", rule=rule)
