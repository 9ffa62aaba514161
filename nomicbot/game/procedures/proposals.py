"""Making, revising and withdrawing proposals."""

from nomicbot.clauses import Thing, Value
from nomicbot.game import questions
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.preview import Preview, preview_of
from nomicbot.game.queue import close_referrals
from nomicbot.game.record.desk import ThreadNoted
from nomicbot.game.record.proposals import Previewed, Proposal, Proposed, Revised, Withdrawn, open_proposals
from nomicbot.game.references import resolve_proposal
from nomicbot.game.things import player_thing
from nomicbot.reading.moves import Propose, Revise, Withdraw

LONGEST_TITLE = 200
LONGEST_MESSAGE_ID = 500  # A longer key would not fit PostgreSQL's index.
STATUS_WORDS = {
    "debate": "still in debate",
    "voting": "being voted on",
    "waiting": "closed, and waiting for an officer",
}


def standing(proposal: Proposal) -> str:
    return f"Proposal {proposal.number} is {STATUS_WORDS.get(proposal.status, f'already {proposal.status}')}."


def names_for(proposal: Proposal, mover: Mover) -> dict[str, Value]:
    player = player_thing(mover.as_player().name)
    return {"proposal": Thing("proposal", proposal.number), "player": player, "place": mover.place}


def own_proposals(play: Play, mover: Mover, *statuses: str) -> list[Proposal]:
    name = mover.as_player().name
    return [p for p in open_proposals(play.state) if p.author == name and p.status in statuses]


def note_thread(play: Play, mover: Mover, number: int) -> None:
    """Lets replies to this message leave the number out, unless it concerns several proposals."""
    message_id = mover.envelope.message_id
    if message_id and len(message_id) <= LONGEST_MESSAGE_ID:
        several = play.memo.setdefault("thread", number) != number
        play.record(ThreadNoted(message_id, None if several else number))


def record_preview(play: Play, number: int) -> Preview:
    preview = preview_of(play, play.state[Proposal].need(number))
    if (text := preview.text()) != play.state[Proposal].need(number).preview:
        play.record(Previewed(number, text), quiet=True)
    return preview


def _checked_title(title: str | None) -> str | None:
    if title and len(title) > LONGEST_TITLE:
        raise Refused(f"A title may have {LONGEST_TITLE} characters at most.")
    return " ".join(title.split()) if title else None


def _publish(play: Play, mover: Mover, number: int, verb: str, rule: str) -> Outcome:
    play.react()
    preview = record_preview(play, number)
    proposal = play.state[Proposal].need(number)
    note_thread(play, mover, number)
    caused = tuple(play.untold)
    play.announce("proposal", f"proposal-{number}", proposal=proposal)
    data = {"proposal": proposal, "preview": preview}
    return Outcome(f"Proposal {number} is {verb}.", rule=rule, section="proposed", data=data, caused=caused)


def propose(play: Play, mover: Mover, move: Propose) -> Outcome:
    play.memo["just proposed"] = None
    author = mover.as_player().name
    rule = play.permit(questions.MAY_PROPOSE, {"player": player_thing(author), "place": mover.place})
    number = play.next_number(questions.PROPOSAL_NUMBER, Proposal)
    details = tuple((name.lower(), value) for name, value in move.details.items())
    play.record(Proposed(number, author, _checked_title(move.title), move.text, details), quiet=True)
    names = {"proposal": Thing("proposal", number), "player": player_thing(author)}
    play.guard(questions.PROPOSED, names)
    play.signal(questions.PROPOSED, names)
    outcome = _publish(play, mover, number, "recorded", rule)
    play.memo["just proposed"] = number
    return outcome


def _undecided(play: Play, mover: Mover, move: Revise | Withdraw, example: str) -> Proposal:
    proposal = resolve_proposal(play, mover, move, own_proposals(play, mover, "debate"), example)
    if proposal.status not in ("debate", "voting"):
        raise Refused(standing(proposal))
    return proposal


def revise(play: Play, mover: Mover, move: Revise) -> Outcome:
    proposal = _undecided(play, mover, move, "I revise proposal {}: {{ ... }}")
    names = names_for(proposal, mover)
    rule = play.permit(questions.MAY_REVISE, names)
    play.record(Revised(proposal.number, _checked_title(move.title) or proposal.title, move.text), quiet=True)
    play.guard(questions.REVISED, names)
    play.signal(questions.REVISED, names)
    return _publish(play, mover, proposal.number, "revised", rule)


def withdraw(play: Play, mover: Mover, move: Withdraw) -> Outcome:
    proposal = _undecided(play, mover, move, "I withdraw proposal {}.")
    names = names_for(proposal, mover)
    rule = play.permit(questions.MAY_WITHDRAW, names)
    play.guard(questions.WITHDRAWN, names)
    play.record(Withdrawn(proposal.number), quiet=True)
    close_referrals(play, "ballot", proposal.number)
    play.signal(questions.WITHDRAWN, names)
    play.react()
    play.announce("withdrawn", f"proposal-{proposal.number}", proposal=proposal)
    return Outcome(f"Proposal {proposal.number} is withdrawn.", rule=rule)
