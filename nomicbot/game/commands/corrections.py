"""An officer's corrections of scores, votes, results and cases. None erases anything."""

from fractions import Fraction

from nomicbot.clauses import Value
from nomicbot.english.numbers import read_number
from nomicbot.game import attributes
from nomicbot.game.commands.registry import Slots, command
from nomicbot.game.duties import set_duty
from nomicbot.game.messages import Mover, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.changes import read
from nomicbot.game.procedures.judgement import assign, plan_judgement
from nomicbot.game.procedures.ledger import award
from nomicbot.game.procedures.proposals import record_preview, standing
from nomicbot.game.procedures.results import earlier_consequences, settle
from nomicbot.game.procedures.trial import try_out
from nomicbot.game.procedures.voting import start_vote
from nomicbot.game.queue import close_referrals
from nomicbot.game.record.cases import Case, CaseVoided, VerdictSetAside
from nomicbot.game.record.ledger import Holding
from nomicbot.game.record.proposals import OPEN, Proposal, ReadingGiven, Voted, Withdrawn, vote_of
from nomicbot.game.record.world import MessageVoided, Remarked, Voided
from nomicbot.game.things import (
    exact,
    find_case,
    find_holder,
    find_player,
    find_proposal,
    player_named,
    player_thing,
    read_time,
    whole,
)


@command(
    "correction",
    "AWARD <amount:number> <currency:word> TO [<new=NON-PLAYER>] <holder:words>",
    'Add points or another currency. A minus takes them away. The holder may be "rule 12".',
)
def award_points(play: Play, mover: Mover, slots: Slots) -> None:
    holder = find_holder(play.state, slots["holder"])
    # A slip in a player's name must not open a new account.
    if isinstance(holder, str) and "new" not in slots and not play.state[Holding].where("holder", holder):
        try:
            find_player(play.state, holder)
        except Refused as refusal:
            raise Refused(refusal.text, hint=f"If you do mean it, write TO NON-PLAYER {holder}.") from None
    award(play, holder, Fraction(slots["amount"]), slots["currency"], f"order of the {mover.office}")


@command("correction", "SET <attribute:word> OF <holder:words> TO <value:words>", "Set an attribute.")
def set_attribute(play: Play, mover: Mover, slots: Slots) -> None:
    words = slots["value"]
    truths: dict[str, Value] = {"yes": True, "no": False, "nothing": None}
    value = truths.get(words.lower(), words)
    if (number := read_number(words)) is not None:
        value = exact(number)
    elif player := player_named(play.state, words):
        value = player_thing(player.name)
    attributes.write(play, find_holder(play.state, slots["holder"]), slots["attribute"].lower(), value)


def _closed(play: Play, number: str) -> Proposal:
    proposal = find_proposal(play.state, number)
    if proposal.status not in ("waiting", "adopted", "rejected") or proposal.closes is None:
        raise Refused(f"{standing(proposal)} It has no result.")
    return proposal


@command("correction", "READ PROPOSAL <number:number> AS [:] <reading:block>", "Say what a proposal does.")
def give_reading(play: Play, mover: Mover, slots: Slots) -> None:
    proposal = find_proposal(play.state, slots["number"])
    if proposal.status not in OPEN:
        raise Refused(standing(proposal), hint="CHANGE { ... } corrects the rules themselves.")
    trial = try_out(play, read(play, slots["reading"]), f"proposal {proposal.number}")
    if trial.faults:
        raise Refused(f"That reading is not clear either. {' '.join(trial.faults)}")
    play.record(ReadingGiven(proposal.number, slots["reading"].strip()))
    record_preview(play, proposal.number)
    if proposal.status == "waiting":
        play.afterwards.append(lambda play: settle(play, play.state[Proposal].need(proposal.number)))


@command("correction", "RETALLY [PROPOSAL] <number:number>", "Count a closed vote again.")
def retally(play: Play, mover: Mover, slots: Slots) -> None:
    proposal = _closed(play, slots["number"])
    play.record(Remarked(f"Proposal {proposal.number} is tallied again."))
    play.afterwards.append(lambda play: settle(play, proposal))


@command(
    "correction",
    "DECLARE PROPOSAL <number:number> (<adopted=ADOPTED>|REJECTED)",
    "Rule on a result that the rules cannot give.",
)
def declare_result(play: Play, mover: Mover, slots: Slots) -> None:
    proposal, adopted = _closed(play, slots["number"]), "adopted" in slots
    play.record(Remarked(f"Proposal {proposal.number} is declared {'adopted' if adopted else 'rejected'}."))
    play.afterwards.append(lambda play: settle(play, proposal, ruling=adopted))


@command(
    "correction",
    "REOPEN [PROPOSAL] <number:number> [UNTIL <until:time>]",
    "Start a vote, or give it more time. Votes already cast stand.",
)
def reopen(play: Play, mover: Mover, slots: Slots) -> None:
    proposal = find_proposal(play.state, slots["number"])
    until = read_time(slots["until"]) if "until" in slots else None
    if until and until <= play.time:
        raise Refused("That time has passed.")
    start_vote(play, proposal, until)
    play.record(Remarked(f"Voting on proposal {proposal.number} is opened anew."))
    if proposal.decided_in is not None:
        for told in earlier_consequences(play, proposal):
            play.record(Remarked(f"Left standing: {told}"))
    for kind in ("ballot", "proposal"):
        close_referrals(play, kind, proposal.number)


@command(
    "correction",
    "VOID [THE] VOTE OF <name:words> ON [PROPOSAL] <number:number>",
    "Free a player to vote again.",
)
def void_vote(play: Play, mover: Mover, slots: Slots) -> str | None:
    name, proposal = find_player(play.state, slots["name"]).name, find_proposal(play.state, slots["number"])
    # While the vote is open, a refusal would tell the officer who has voted in secret.
    if proposal.status != "voting" and not vote_of(play.state, proposal.number, name):
        raise Refused(f"{name} has no vote on proposal {proposal.number}.")
    play.record(Voted(proposal.number, name, "", None, play.now))
    return None if proposal.status == "voting" else f"The result stands until you RETALLY {proposal.number}."


@command("correction", "VOID PROPOSAL <number:number>", "Strike out a proposal that is still open.")
def void_proposal(play: Play, mover: Mover, slots: Slots) -> None:
    proposal = find_proposal(play.state, slots["number"])
    if proposal.status not in OPEN:
        raise Refused(standing(proposal), hint="CHANGE { ... } corrects the rules themselves.")
    play.record(Withdrawn(proposal.number))
    close_referrals(play, "proposal", proposal.number)


@command("correction", "VOID CFJ <number:number>", "Strike out a case.")
def void_case(play: Play, mover: Mover, slots: Slots) -> None:
    number = find_case(play.state, slots["number"]).number
    play.record(CaseVoided(number))
    close_referrals(play, "case", number)


@command(
    "correction",
    "VOID [THE] (JUDGEMENT|JUDGMENT) (OF|ON) CFJ <number:number>",
    "Free a case to be judged again.",
)
def void_judgement(play: Play, mover: Mover, slots: Slots) -> None:
    case = find_case(play.state, slots["number"])
    if case.verdict is None:
        raise Refused(f"CFJ {case.number} has not been judged.")
    play.record(VerdictSetAside(case.number))
    if case.due:
        plan_judgement(play, case.number, max(case.due, play.time))


@command(
    "correction",
    "VOID MESSAGE <number:number>",
    "Take back all that a message did. Receipts give its number.",
)
def void_message(play: Play, mover: Mover, slots: Slots) -> None:
    number = whole(slots["number"])
    events = [fact.event() for fact in play.setting.history(number)]
    if play.state[Voided].get(number):
        raise Refused(f"Message {number} is void already.")
    if not any(event.told() or event.voided(play.state) for event in events):
        raise Refused(f"Message {number} did nothing that could be voided.")
    play.record(MessageVoided(number))
    for event in reversed(events):
        undoing = event.voided(play.state)
        for step in undoing or ():
            play.record(step)
        if undoing is None and event.public and event.told():
            play.record(Remarked(f"Left standing: {event.told()}"))
    close_referrals(play, "forgery", number)


def _open_case(play: Play, number: str) -> Case:
    case = find_case(play.state, number)
    if case.status != "open":
        raise Refused(
            f"CFJ {case.number} is {case.status}.", hint=f"VOID JUDGEMENT OF CFJ {case.number} frees it."
        )
    set_duty(play, "late case", case.number, None)
    return case


@command("correction", "REDRAW [THE JUDGE OF] [CFJ] <number:number>", "Draw another judge.")
def redraw(play: Play, mover: Mover, slots: Slots) -> None:
    case = _open_case(play, slots["number"])
    assign(play, case)
    play.record(Remarked(f"The judge of CFJ {case.number} is drawn again."))


@command("correction", "ASSIGN CFJ <number:number> TO <name:words> [UNTIL <until:time>]", "Name a judge.")
def assign_case(play: Play, mover: Mover, slots: Slots) -> None:
    case, judge = _open_case(play, slots["number"]), find_player(play.state, slots["name"]).name
    assign(play, case, judge, read_time(slots["until"]) if "until" in slots else None)
    party = {case.plaintiff: ", who is its plaintiff", case.defendant: ", who is its defendant"}.get(
        judge, ""
    )
    play.record(Remarked(f"CFJ {case.number} is assigned to {judge}{party}."))
