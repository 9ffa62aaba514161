"""Questions about the rules and their history."""

from datetime import datetime, timedelta

from nomicbot.game import history
from nomicbot.game.commands.registry import Slots, answer, command
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.things import read_time, whole


def moment(words: str) -> datetime:
    """A date alone means the end of that day."""
    return read_time(words) + (
        timedelta(days=1, microseconds=-1) if len(words.strip()) <= 10 else timedelta()
    )


@command("question", "(RULES|RULESET) [AS OF <time:time>]", "The ruleset, now or on a date.")
def show_rules(play: Play, mover: Mover, slots: Slots) -> Outcome:
    if "time" not in slots:
        return answer("rules")
    time = moment(slots["time"])
    return answer("past_rules", time=time, rules=history.ruleset_at(play.state.public, time))


@command("question", "FULL (RULES|RULESET)", "The ruleset with its clauses, history and cases.")
def show_full_rules(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("full_rules", rules=history.annotated_ruleset(play.state.public))


@command("question", "RULE <number:number>", "One rule, with its clause, history and cases.")
def show_rule(play: Play, mover: Mover, slots: Slots) -> Outcome:
    annotated = history.annotated_rule(play.state.public, whole(slots["number"]))
    if annotated is None:
        raise Refused(f"There has never been a rule {slots['number']}.", hint="RULES gives the ruleset.")
    return answer("full_rules", rules=[annotated])


@command("question", "DIFF [FROM] <start:time> [[TO] <end:time>]", "How the rules changed between two dates.")
def show_diff(play: Play, mover: Mover, slots: Slots) -> Outcome:
    start, end = moment(slots["start"]), moment(slots["end"]) if "end" in slots else play.time
    if "end" in slots and end < start:
        raise Refused("The second date is before the first.")
    return answer("diff", start=start, end=end, changes=history.differences(play.state.public, start, end))


@command("question", "SEARCH [FOR] <words:words>", "The rules and judgements that hold all these words.")
def show_search(play: Play, mover: Mover, slots: Slots) -> Outcome:
    rules, cases = history.search(play.state.public, slots["words"])
    return answer("search", words=slots["words"], rules=rules, cases=cases)
