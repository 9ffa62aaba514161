"""Objections to entries, and how each ends: by time, by its author, by an officer or by a judge."""

from dataclasses import replace
from datetime import datetime

from nomicbot.english.text import listed
from nomicbot.game.core import (
    Commands,
    Mover,
    Names,
    Outcome,
    Play,
    Refused,
    Slots,
    close_referrals,
    find_player,
    player_thing,
    refer,
    set_duty,
    whole,
)
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.entries.books import entries_in_hand
from nomicbot.game.entries.questions import MAY_OBJECT
from nomicbot.game.entries.records import BookEntry, EntryClosed, EntryDisputed, EntryExtended, open_entries
from nomicbot.game.entries.undoing import undo
from nomicbot.game.judgement import cases
from nomicbot.game.judgement.cases import takes_cases
from nomicbot.game.judgement.records import Case
from nomicbot.reading.moves import CallForJudgement, OnEntry

COMMANDS = Commands[Play]()


def find_entry(play: Play, number: str | int) -> BookEntry:
    if entry := play.state[BookEntry].get(whole(number)):
        return entry
    raise Refused(f"There is no entry {whole(number)}.", hint="STATUS lists those that are open.")


def act_on_entry(play: Play, mover: Mover, move: OnEntry) -> Outcome:
    player, entry = mover.as_player().name, _meant(play, mover, move)
    if not mover.envelope.public:
        raise Refused("That is done on the list, where the others can see it.")
    if entry.status == "undone":
        raise Refused(f"Entry {entry.number} has been undone already.")
    if not entry.open or (entry.status == "standing" and play.now >= entry.closes):
        hint = f"An officer can still UNDO ENTRY {entry.number}."
        raise Refused(f"The time to dispute entry {entry.number} is over, and it stands.", hint=hint)
    if move.act == "retract":
        if entry.player != player:
            hint = f'You may write: "I object to entry {entry.number}."'
            raise Refused(f"Only {entry.player} can retract entry {entry.number}.", hint=hint)
        _close(play, entry, "undone", f"{player} has retracted it")
        play.announce("news", f"entry-{entry.number}")
        return Outcome(f"Entry {entry.number} is retracted.")
    names: Names = {
        "player": player_thing(player),
        "place": mover.place,
        "author": player_thing(entry.player),
    }
    rule = play.rules.permit(MAY_OBJECT, names)
    if move.act == "call a judge":
        return _send_to_a_judge(play, mover, entry, player)
    if entry.status == "disputed":
        return Outcome(f"Entry {entry.number} is disputed already, by {entry.objector}.", "answered")
    play.record(EntryDisputed(entry.number, player), quiet=True)
    _ask_the_officers(play, entry, f"{player} objects, in message {play.entry}.")
    play.announce("objection", f"entry-{entry.number}", entry=entry, objector=player)
    return Outcome(f"Entry {entry.number} is now disputed, and has gone to the officers.", rule=rule)


def _meant(play: Play, mover: Mover, move: OnEntry) -> BookEntry:
    if move.entry is not None:
        return find_entry(play, move.entry)
    whose = move.whose or (mover.as_player().name if move.act == "retract" else None)
    author = find_player(play.state, whose).name if whose else None
    for entries in (entries_in_hand(play, mover.envelope), open_entries(play.state)):
        fitting = [entry for entry in entries if author in (None, entry.player)]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            numbers = listed((entry.number for entry in fitting), "or")
            raise Refused(f"That could mean entry {numbers}.", hint="Say it again with the number.")
    raise Refused(f"No entry {f'by {author} ' if author else ''}is open.")


def _ask_the_officers(play: Play, entry: BookEntry, why: str) -> None:
    n, text = entry.number, f"{entry.player} entered, under rule {entry.rule}: {entry.words}."
    advice = f"UNDO ENTRY {n}, UPHOLD ENTRY {n}, or SEND ENTRY {n} TO A JUDGE"
    refer(play, "entry", n, f"Entry {n} is disputed. {text} {why}", advice)


def _send_to_a_judge(play: Play, mover: Mover, entry: BookEntry, plaintiff: str) -> Outcome:
    if entry.case and play.state[Case].need(entry.case).status == "open":
        raise Refused(f"Entry {entry.number} is before the judge of CFJ {entry.case} already.")
    statement = f"Rule {entry.rule} allows entry {entry.number}, in which {entry.words}."
    defendant = entry.player if entry.player != plaintiff else None
    calling = Mover(replace(mover.envelope, place="official"), find_player(play.state, plaintiff))
    outcome = cases.call(play, calling, CallForJudgement(statement=statement, defendant=defendant))
    play.record(EntryDisputed(entry.number, entry.objector or plaintiff, play.state.last("cfj")), quiet=True)
    close_referrals(play, "entry", entry.number)
    return replace(outcome, text=f"{outcome.text} TRUE will uphold entry {entry.number}, and FALSE undo it.")


def follow_verdicts(play: Play) -> None:
    """A case that has ended settles its entry, or else hands it back to the officers."""
    for entry in open_entries(play.state) if play.state.last("entry") else ():
        if entry.status == "standing":
            close_referrals(play, "entry", entry.number)  # Its objection may have been voided.
            if not play.state[Duty].get("entry", str(entry.number)):
                set_duty(play, "entry", entry.number, max(entry.closes, play.time))
        elif entry.case and (case := play.state[Case].need(entry.case)).status != "open":
            if case.verdict in ("true", "false"):
                status = "standing" if case.verdict == "true" else "undone"
                _close(play, entry, status, f"CFJ {case.number} was judged {case.verdict.upper()}")
            else:
                _ask_the_officers(play, entry, f"CFJ {case.number} did not settle it.")


def _close(play: Play, entry: BookEntry, status: str, why: str) -> None:
    play.record(EntryClosed(entry.number, status, why), quiet=not why)
    set_duty(play, "entry", entry.number, None)
    close_referrals(play, "entry", entry.number)
    if status == "undone":
        undo(play, entry)


def let_stand(play: Play, due: Duty) -> None:
    entry = play.state[BookEntry].need(int(due.subject))
    if entry.open and entry.status == "standing":
        _close(play, entry, "standing", "")


def resume_entries(play: Play, since: datetime) -> None:
    """Nobody could object during a pause, so it does not count."""
    for entry in open_entries(play.state):
        play.record(EntryExtended(entry.number, closes := entry.closes + (play.time - since)), quiet=True)
        set_duty(play, "entry", entry.number, closes)


@COMMANDS.add("undo_entry", "correction", "UNDO ENTRY <number:number>", "Take an entry back.")
def undo_entry(play: Play, mover: Mover, slots: Slots) -> None:
    entry = find_entry(play, slots["number"])
    if entry.status == "undone":
        raise Refused(f"Entry {entry.number} has been undone already.")
    _close(play, entry, "undone", f"the {mover.office} has so ordered")


@COMMANDS.add("uphold_entry", "correction", "UPHOLD ENTRY <number:number>", "Let a disputed entry stand.")
def uphold_entry(play: Play, mover: Mover, slots: Slots) -> None:
    _close(play, _disputed(play, slots["number"]), "standing", f"the {mover.office} has upheld it")


@COMMANDS.add(
    "judge_entry",
    "desk",
    "SEND ENTRY <number:number> TO [A] JUDGE",
    "Have a CFJ settle a disputed entry.",
    needs=takes_cases,
)
def judge_entry(play: Play, mover: Mover, slots: Slots) -> Outcome:
    entry = _disputed(play, slots["number"])
    return _send_to_a_judge(play, mover, entry, entry.objector or entry.player)


def _disputed(play: Play, number: str) -> BookEntry:
    if (entry := find_entry(play, number)).status != "disputed":
        raise Refused(f"Entry {entry.number} is not disputed: it is {entry.status}.")
    return entry
