"""Timers that clauses set, and the posts that clauses write to the list."""

from datetime import timedelta

from nomicbot.clauses import ClauseError, Value, Vocabulary
from nomicbot.english.text import shorten
from nomicbot.game.core import Play, Provision, Refused, Undecided, acting_rule, holder_key, set_duty
from nomicbot.game.core.holders import holder_of
from nomicbot.game.core.records.desk import Duty

WORDS = Vocabulary[Play]()
TIMER_ENDS = WORDS.event(
    "a timer ends", {"timer": "text", "holder": "any"}, "Only the rule that started it is told."
)
SHORTEST, LONGEST_SUBJECT = timedelta(hours=1), 100


def _subject(play: Play, name: str, holder: Value) -> str:
    subject = f"{acting_rule(play).id}/{name.casefold()}/{holder_key(play.state, holder)}"
    if "/" in name or len(subject) > LONGEST_SUBJECT:
        raise ClauseError("A timer needs a short name without a stroke.")
    return subject


@WORDS.effect(
    "start the timer <name:label> for <holder:any> lasting <span:duration>",
    "An hour or more. One that is running starts afresh.",
    cost=200,
)
def start_timer(play: Play, name: str, holder: Value, span: timedelta) -> None:
    if span < SHORTEST:
        raise ClauseError("A timer must last an hour or more.")
    set_duty(play, "timer", _subject(play, name, holder), play.time + span)


@WORDS.effect("cancel the timer <name:label> for <holder:any>", "If it is running.", cost=40)
def cancel_timer(play: Play, name: str, holder: Value) -> None:
    set_duty(play, "timer", _subject(play, name, holder), None)


@WORDS.effect(
    "post <text:text> under the subject <subject:text>", "A message of its own to the list.", cost=20_000
)
def post(play: Play, text: str, subject: str) -> None:
    play.announce("post", rule=acting_rule(play), text=text, title=shorten(subject))


def end_timer(play: Play, due: Duty) -> None:
    rule_id, name, key = due.subject.split("/", 2)
    names = {"timer": name, "holder": holder_of(play.state, key)}
    for rule, block in play.law.reactions.get(TIMER_ENDS, ()):
        if rule.id == int(rule_id):
            try:
                with play.atomic():
                    play.rules.run(Provision(rule, block), names)
                    play.rules.react()
            except (Refused, Undecided) as failure:
                play.rules.failures.append(f'The timer "{name}" of {rule.name} ended to no effect. {failure}')
            if any(event.told() for event in play.untold):
                play.announce("scheduled", rule=rule, due=play.now)
