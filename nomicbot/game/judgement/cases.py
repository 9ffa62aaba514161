"""Calling a case, finding it a judge, and judging it."""

import re
from datetime import UTC, datetime, timedelta

from nomicbot.clauses import Thing, Value, show
from nomicbot.english.text import listed, shorten
from nomicbot.game.core import (
    Mover,
    Notice,
    Outcome,
    Play,
    Refused,
    Undecided,
    close_referrals,
    find_player,
    player_named,
    player_thing,
    refer,
    set_duty,
)
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.judgement.questions import (
    ASSIGNED,
    CASE_CALLED,
    CASE_NUMBER,
    JUDGED,
    JUDGEMENT_DUE,
    JUDGES,
    MAY_BAR,
    MAY_CALL,
    MAY_CHANGE_VERDICT,
    VERDICTS,
)
from nomicbot.game.judgement.records import Case, CaseCalled, JudgeAssigned, Judged
from nomicbot.game.judgement.references import resolve_case
from nomicbot.game.membership.addresses import reminder_address
from nomicbot.reading.moves import CallForJudgement, Judge

NOTICE = timedelta(days=2)
SAME_VERDICT = {"reject": "rejected", "dismiss": "rejected", "dismissed": "rejected"}


def takes_cases(play: Play) -> bool:
    """Now or ever."""
    return bool(play.law.answers.get(MAY_CALL) or play.state.last("cfj"))


def call(play: Play, mover: Mover, move: CallForJudgement) -> Outcome:
    """Opens a case, if the rules allow it."""
    plaintiff = mover.as_player().name
    rule = play.rules.permit(MAY_CALL, {"player": player_thing(plaintiff), "place": mover.place})
    defendant = find_player(play.state, move.defendant).name if move.defendant else None
    number = play.rules.next_number(CASE_NUMBER, Case)
    barred, remark = _bar(play, plaintiff, move.barred)
    play.record(CaseCalled(number, move.statement, plaintiff, defendant, move.arguments, barred), quiet=True)
    names = {"case": Thing("case", number), "player": player_thing(plaintiff)}
    play.rules.guard(CASE_CALLED, names)
    play.rules.signal(CASE_CALLED, names)
    play.rules.react()
    case = assign_or_park(play, play.state[Case].need(number))
    if case.judge is None:
        play.announce("case", f"cfj-{number}", case=case, verdicts=[])
    judge = f"The judge is {case.judge}." if case.judge else "An officer has been asked to find it a judge."
    return Outcome(f"CFJ {number} is recorded. {remark}{judge}", rule=rule)


def _bar(play: Play, plaintiff: str, name: str | None) -> tuple[str | None, str]:
    """Who is barred, and what the receipt says of it. A bar that fails does not stop the case."""
    if not name:
        return None, ""
    name, *others = [name] if player_named(play.state, name) else re.split(r",? and |, ?", name)
    spared = [other.name for each in others if (other := player_named(play.state, each))]
    if not (player := player_named(play.state, name)):
        return None, f'Nobody is barred, since no player is called "{shorten(name)}". '
    if (answer := play.rules.ask(MAY_BAR, {"player": player_thing(plaintiff)})) and answer.value:
        only = f"Only one player can be, so there is no bar on {listed(spared)}. " if spared else ""
        return player.name, f"{player.name} is barred. {only}"
    return (
        None,
        f'{player.name} is not barred, since no rule allows it. The ready-made rule "barring" would. ',
    )


def assign_or_park(play: Play, case: Case) -> Case:
    """Gives a case a judge, or asks the officers for one."""
    try:
        with play.atomic():
            assign(play, case)
    except (Refused, Undecided) as failure:
        advice = f"ASSIGN CFJ {case.number} TO a player, or mend the rule at fault"
        refer(play, "case", case.number, f"CFJ {case.number} has no judge. {failure}", advice)
    return play.state[Case].need(case.number)


def assign(play: Play, case: Case, judge: str | None = None, due: datetime | None = None) -> None:
    """Gives a case a judge: the one named, or one drawn, and then another than the last if there is one."""
    number, names = case.number, {"case": Thing("case", case.number)}
    due = due or play.rules.decide(JUDGEMENT_DUE, names).value.astimezone(UTC)
    verdicts = verdicts_on(play, case)[0]
    if judge is None:
        answer = play.rules.decide(JUDGES, names)
        eligible = sorted({show(player, play) for player in answer.value} - {case.barred})
        if not eligible:
            raise Undecided(f"Under {answer.rule.name}, nobody may judge it.")
        others = [name for name in eligible if name != case.judge] or eligible
        judge = others[0] if len(others) == 1 else play.draw(f"judge of CFJ {number}", tuple(others))
    play.record(JudgeAssigned(number, judge, due), quiet=True)
    if judge != case.judge:  # To be given more time is not to be chosen again.
        play.rules.signal(ASSIGNED, {**names, "player": player_thing(judge)})
    plan_judgement(play, number, due)
    close_referrals(play, "case", number)
    play.announce("case", f"cfj-{number}", case=play.state[Case].need(number), verdicts=verdicts)


def plan_judgement(play: Play, number: int, due: datetime) -> None:
    """Plans the judge's reminder and deadline."""
    set_duty(play, "remind judge", number, due - NOTICE if due - play.time > NOTICE * 1.5 else None)
    set_duty(play, "late case", number, due)


def verdicts_on(play: Play, case: Case) -> tuple[list[str], str]:
    """The verdicts that a case may have, and the rule that says so."""
    answer = play.rules.decide(VERDICTS, {"case": Thing("case", case.number)})
    return [str(verdict).lower() for verdict in answer.value], answer.rule.name


def judge(play: Play, mover: Mover, move: Judge) -> Outcome:
    name = mover.as_player().name
    case = resolve_case(play, mover, move.cfj)
    number, thing = case.number, Thing("case", case.number)
    if case.status == "void":
        raise Refused(f"CFJ {number} is void.")
    verdicts, rule = verdicts_on(play, case)
    if case.judge != name:
        raise Refused(f"The judge of CFJ {number} is {case.judge or 'not yet chosen'}.", rule)
    if case.verdict:
        try:
            play.rules.permit(MAY_CHANGE_VERDICT, {"case": thing})
        except Refused as refusal:
            raise Refused(
                f"CFJ {number} was judged {case.verdict.upper()}. {refusal.text}", refusal.rule
            ) from None
    verdict = move.verdict if move.verdict in verdicts else SAME_VERDICT.get(move.verdict, move.verdict)
    if verdict not in verdicts:
        offered = listed((verdict.upper() for verdict in verdicts), "or")
        raise Refused(f"{verdict.upper()} is not a verdict in this game.", rule, f"Judge it {offered}.")
    names: dict[str, Value] = {"case": thing, "player": player_thing(name), "place": mover.place}
    names |= {"verdict": verdict, "analysis": move.analysis}
    play.rules.guard(JUDGED, names)
    play.record(Judged(number, name, verdict, move.analysis), quiet=True)
    close_referrals(play, "case", number)
    play.rules.signal(JUDGED, names)
    play.rules.react()
    play.announce("judgement", f"cfj-{number}", case=play.state[Case].need(number))
    return Outcome(f"CFJ {number} is judged {verdict.upper()}.", rule=rule)


def remind_judge(play: Play, due: Duty) -> None:
    case = play.state[Case].need(int(due.subject))
    address = reminder_address(play.state, case.judge) if case.judge else None
    if address and case.status == "open" and case.due and play.published < case.due:
        data = {"case": case, "verdicts": verdicts_on(play, case)[0]}
        play.notices.append(Notice("judge_reminder", data, address, f"cfj-{case.number}"))


def refer_late_case(play: Play, due: Duty) -> None:
    case = play.state[Case].need(int(due.subject))
    if case.status == "open":
        text = f"{case.judge} has not judged CFJ {case.number} in time: {case.statement}"
        refer(play, "case", case.number, text, f"REDRAW CFJ {case.number}, or wait")


def resume_cases(play: Play, since: datetime) -> None:
    lost = play.time - since
    for case in play.state[Case].where("status", "open"):
        if case.judge and case.due and case.due > since:
            play.record(JudgeAssigned(case.number, case.judge, case.due + lost))
            plan_judgement(play, case.number, case.due + lost)


def retry_cases(play: Play) -> None:
    for case in play.state[Case].where("status", "open"):
        if case.judge is None:
            assign_or_park(play, case)
