"""Questions about the rules and their history."""

from dataclasses import replace
from datetime import datetime, timedelta

from nomicbot.game.core import Commands, Mover, Outcome, Play, Refused, Slots, answer, read_time, whole
from nomicbot.game.rules import history
from nomicbot.game.rules.ready_made import find_ready_made, offered

COMMANDS = Commands[Play]()


def moment(words: str) -> datetime:
    """A date alone means the end of that day."""
    return read_time(words) + (
        timedelta(days=1, microseconds=-1) if len(words.strip()) <= 10 else timedelta()
    )


@COMMANDS.add(
    "show_rules", "question", "(RULES|RULESET) [AS OF <time:time>]", "The ruleset, now or on a date."
)
def show_rules(play: Play, mover: Mover, slots: Slots) -> Outcome:
    if "time" not in slots:
        return answer("rules")
    time = moment(slots["time"])
    return answer("past_rules", time=time, rules=history.ruleset_at(play.state.public, time))


@COMMANDS.add(
    "show_full_rules", "question", "FULL (RULES|RULESET)", "The ruleset with its clauses, history and cases."
)
def show_full_rules(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("full_rules", rules=history.annotated_ruleset(play.state.public))


@COMMANDS.add(
    "show_rule", "question", "RULE <number:number>", "One rule, what the bot enforces of it, and its history."
)
def show_rule(play: Play, mover: Mover, slots: Slots) -> Outcome:
    annotated = history.annotated_rule(play.state.public, whole(slots["number"]))
    if annotated is None:
        raise Refused(f"There has never been a rule {slots['number']}.", hint="RULES gives the ruleset.")
    return answer("full_rules", rules=[annotated], plainly=True)


@COMMANDS.add("show_clause", "question", "[THE] CLAUSE OF RULE <number:number>")
def show_clause(play: Play, mover: Mover, slots: Slots) -> Outcome:
    shown = show_rule(play, mover, slots)
    return replace(shown, data={"rules": shown.data["rules"]})


@COMMANDS.add(
    "show_diff",
    "question",
    "DIFF [FROM] <start:time> [[TO] <end:time=2024-03-01>]",
    "How the rules changed between two dates.",
)
def show_diff(play: Play, mover: Mover, slots: Slots) -> Outcome:
    start, end = moment(slots["start"]), moment(slots["end"]) if "end" in slots else play.time
    if "end" in slots and end < start:
        raise Refused("The second date is before the first.")
    return answer("diff", start=start, end=end, changes=history.differences(play.state.public, start, end))


@COMMANDS.add(
    "show_search",
    "question",
    "SEARCH [FOR] <words:words=hats>",
    "The rules and judgements that hold all these words.",
)
def show_search(play: Play, mover: Mover, slots: Slots) -> Outcome:
    rules, cases = history.search(play.state.public, slots["words"])
    return answer("search", words=slots["words"], rules=rules, cases=cases)


@COMMANDS.add(
    "show_ready_made",
    "question",
    "READY-MADE [<name:words=quorum>]",
    "The ready-made rules, or one of them in full.",
)
def show_ready_made(play: Play, mover: Mover, slots: Slots) -> Outcome:
    shelf = play.equipment.shelf()
    if slots.get("name", "rules").lower() != "rules":
        return answer("ready_made_rule", ready=find_ready_made(shelf, slots["name"]))
    return answer("ready_made", shelf=list(offered(play).values()))
