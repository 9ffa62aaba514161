"""What a rule counts for itself, and the rations that rest on such counts."""

import json
import re
from datetime import datetime, timedelta
from fractions import Fraction

from nomicbot.clauses import ClauseError, Value, Vocabulary, show
from nomicbot.english.numbers import NUMBER_WORD
from nomicbot.english.text import flatten
from nomicbot.game.core import LONGEST_NAME, Play, Refused, acting_rule, exact, holder_key
from nomicbot.game.core.records.attributes import Attribute, AttributeSet

WORDS = Vocabulary[Play]()
# Older counts are added together, so that a tally does not grow with the game.
MEMORY = timedelta(days=70)
_HOW_OFTEN = re.compile(
    rf"(?i)\b(?:(?:once|twice|(?:[0-9]+|{NUMBER_WORD}) \w+) (?:an?|per|each|every)(?: \w+)?"
    r" (?:hour|day|week|month)s?|(?:dai|week|month)ly action)\b"
)


def _stored(play: Play, name: str, holder: Value) -> tuple[str, str, str | None]:
    key, title = holder_key(play.state, holder), f"tally {acting_rule(play).id}: {name.casefold()}"
    if len(title) > LONGEST_NAME:
        raise ClauseError("The name of a tally is too long.")
    row = play.state[Attribute].get(key, title)
    play.meter.spend(len(row.value) // 10 if row else 0)
    return key, title, row.value if row else None


def _counts(stored: str | None) -> list[tuple[datetime, Fraction]]:
    return [(datetime.fromisoformat(time), Fraction(amount)) for time, amount in json.loads(stored or "[]")]


@WORDS.effect("count <amount:number> <name:label> for <holder:any>", "Adds to a tally of this rule.", cost=40)
def count(play: Play, amount: Fraction, name: str, holder: Value) -> None:
    key, title, stored = _stored(play, name, holder)
    counts = [*_counts(stored), (play.now, amount)]
    old = sum(size for time, size in counts if time < play.now - MEMORY)
    kept = [(play.game.started, old)] * bool(old) + [each for each in counts if each[0] >= play.now - MEMORY]
    text = json.dumps([(time.isoformat(), str(size)) for time, size in kept])
    play.record(AttributeSet(key, title, text, stored, None))


@WORDS.fact(
    "the tally of <name:label> for <holder:any> since <time:time>",
    "What this rule has counted. The time is the start of the game, or within the last 70 days.",
    gives="number",
)
def tally(play: Play, name: str, holder: Value, since: datetime) -> int | Fraction:
    if play.game.started < since < play.now - MEMORY:
        raise ClauseError(f"A tally remembers the times of only the last {MEMORY.days} days.")
    counts = _counts(_stored(play, name, holder)[2])
    return exact(sum((size for time, size in counts if time >= since), Fraction(0)))


@WORDS.effect(
    "ration <holder:any> to <most:number> <name:label> since <time:time>",
    "Counts one, and refuses the move if that takes the tally over the most.",
    cost=60,
)
def ration(play: Play, holder: Value, most: Fraction, name: str, since: datetime) -> None:
    if tally(play, name, holder, since) + 1 > most:
        rule = acting_rule(play)
        period = f" since {show(since, play)}" if since > play.game.started else ""
        text = f'The limit for "{name}" is {most}, which {show(holder, play)} has reached{period}.'
        limits = dict.fromkeys(found.lower() for found in _HOW_OFTEN.findall(flatten(rule.text)))
        raise Refused(text, rule.name, f'The rule says "{next(iter(limits))}".' if len(limits) == 1 else "")
    count(play, Fraction(1), name, holder)
