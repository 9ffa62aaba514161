"""Looking at a case, and an officer's corrections of one."""

from nomicbot.game.core import (
    Commands,
    Mover,
    Outcome,
    Play,
    Refused,
    Slots,
    answer,
    close_referrals,
    find_player,
    read_deadline,
    set_duty,
)
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.judgement.cases import assign, plan_judgement, takes_cases
from nomicbot.game.judgement.records import Case, CaseVoided, VerdictSetAside
from nomicbot.game.judgement.references import find_case

COMMANDS = Commands[Play](needs=takes_cases)


@COMMANDS.add("show_case", "question", "CFJ <number:number>", "A case and its judgement.")
def show_case(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("case_page", case=find_case(play.state, slots["number"]))


@COMMANDS.add("void_case", "correction", "VOID CFJ <number:number>", "Strike out a case.")
def void_case(play: Play, mover: Mover, slots: Slots) -> None:
    number = find_case(play.state, slots["number"]).number
    play.record(CaseVoided(number))
    close_referrals(play, "case", number)


@COMMANDS.add(
    "void_judgement",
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


def _open_case(play: Play, number: str) -> Case:
    case = find_case(play.state, number)
    if case.status != "open":
        raise Refused(
            f"CFJ {case.number} is {case.status}.", hint=f"VOID JUDGEMENT OF CFJ {case.number} frees it."
        )
    set_duty(play, "late case", case.number, None)
    return case


@COMMANDS.add("redraw", "correction", "REDRAW [THE JUDGE OF] [CFJ] <number:number>", "Draw another judge.")
def redraw(play: Play, mover: Mover, slots: Slots) -> None:
    case = _open_case(play, slots["number"])
    assign(play, case)
    play.record(Remarked(f"The judge of CFJ {case.number} is drawn again."))


@COMMANDS.add(
    "assign_case",
    "correction",
    "ASSIGN CFJ <number:number> TO <name:words> [UNTIL <until:deadline>]",
    "Name a judge.",
)
def assign_case(play: Play, mover: Mover, slots: Slots) -> None:
    case, judge = _open_case(play, slots["number"]), find_player(play.state, slots["name"]).name
    until = read_deadline(slots["until"], play.time, play.zone) if "until" in slots else None
    assign(play, case, judge, until)
    party = {case.plaintiff: ", who is its plaintiff", case.defendant: ", who is its defendant"}.get(
        judge, ""
    )
    play.record(Remarked(f"CFJ {case.number} is assigned to {judge}{party}."))
