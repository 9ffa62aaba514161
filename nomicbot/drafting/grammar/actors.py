"""Clauses whose subject says when: "the first player to...", "a judge who..."."""

from dataclasses import replace
from functools import partial

from nomicbot.drafting.grammar.calendar import schedule
from nomicbot.drafting.grammar.moves.actions import rationed
from nomicbot.drafting.grammar.occasions import FIRST_OUTSIDER, awaiting, meeting, tested
from nomicbot.drafting.grammar.steps import changes
from nomicbot.drafting.grammar.traits import WINNING_SIDE
from nomicbot.drafting.meaning import (
    AUTHOR,
    EVER,
    GAME,
    IT,
    ONE,
    PLAINTIFF,
    PLAYERS,
    THEY,
    WIN,
    Formula,
    If,
    Occasion,
    Price,
    Ration,
    Shift,
    Steps,
    Subject,
    Unit,
    When,
    Who,
    balance,
    compare,
    given,
    mentions,
    narrowed,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.tokens import base_of
from nomicbot.english.nouns import singular


def _unless_done(done: str, since: Formula | None, test: Formula | None, steps: Steps) -> Steps | None:
    """ "A player who has not claimed the Dole this week may claim it" is a ration, if it is the same deed."""
    pattern = " ".join(part.occasion.words.lower() for part in walk(steps) if isinstance(part, When))
    verb, _, noun = done.partition(" ")
    if verb != "done" and not (
        singular(noun) in pattern and (verb in ("received", "had") or (base_of(verb) or "?") in pattern)
    ):
        return None
    return rationed((Ration(ONE, since or EVER),), (Subject(narrowed(PLAYERS, test), steps),))


def _first(test: Formula, steps: Steps) -> Steps | None:
    """Only a win needs no memory of who was first."""
    once = (Ration(ONE, EVER, GAME.term, "first", quiet=True),) * (WIN not in steps)
    return (When(Occasion("state", test=test), (*once, *steps)),)


def _alone_on_a_side(side: Formula, fate: Formula | None, steps: Steps) -> Steps:
    voter = Who(side, many=True, test=term("the count of {0} is 1", side))
    return (When(meeting(fate) if fate else Occasion("decided"), (Subject(voter, steps),)),)


def _at_the_count(test: Formula, steps: Steps) -> Steps:
    """It is known how each has voted only when a vote closes."""
    fined = tuple(Shift("lose", s.cost.amount, s.cost.unit) if isinstance(s, Price) else s for s in steps)
    return (When(Occasion("decided"), (Subject(narrowed(PLAYERS, test), fined),)),)


def _whoever_then(who: Who, day: Occasion, steps: Steps) -> Steps | None:
    """ "Whoever has most on Sunday" is every Sunday. "Everyone gets 5 on Sunday" may be only the next."""
    return (When(day, (Subject(who, steps),)),) if who.test and mentions(who.test, "@balance") else None


ACTORS: Table = {
    "done": {
        "done (so|this|it)": lambda: "done",
        "<word> [$article] [<word2>] <word3>": lambda verb, _, noun: f"{verb} {noun}",
        "<word>": same,
    },
    "clause": {
        "[the] (first|1st) ($player|one) (to|$who) <trait> <deeds>|[the] first to <trait> <deeds>"
        "|whoever (first <trait>|<trait> first|$is [the] first to <trait>) <deeds>": _first,
        "[the] first [$player] (to|with) <having> <deeds>": _first,
        "the first $player whose <unit> <state> <deeds>": lambda unit, state, steps: _first(
            given("unit", unit, compare(balance(unit), state)), steps
        ),
        "[the] <place> ($player|$players|one|voter) (to|$who) (vote~|cast~ ($a|their) (vote|ballot)) on $any"
        " $proposal"
        " <deeds>": lambda place, steps: (
            When(Occasion("vote", test=compare(Formula("@rank"), place)), (Subject(THEY, steps),)),
        ),
        "<many> ($who [have~] <doing>|<gerund>) <deeds>|(whoever|(the|that) ($player|one) $who|(they|one)"
        " who) <doing> <deeds>": lambda who, occasion, gerund, steps: (
            (
                When(
                    replace(tested(occasion or gerund, who and who.test), theirs=False),
                    (Subject(THEY, steps),),
                ),
            )
            if not who or who.term == PLAYERS.term
            else None
        ),
        "($any|the) judge $who <doing> <deeds>": lambda occasion, steps: (
            (When(occasion, (Subject(THEY, steps),)),) if occasion.kind in ("judged", "assigned") else None
        ),
        "[$any] (slower|later|late|tardy) (judge|judges) <deeds>"
        "|(($any|the) (judge|$player)|one) $who (take~ [any]"
        " longer [than that]|do~ not|$is (late|later"
        "|slower)|(judge~|deliver~|do~|rule~|give~) [it|so|[their] judgement] [any] (late|later [than that]"
        "|after that)|miss~ (that|the) deadline) <deeds>": lambda steps: (If(None, (Subject(THEY, steps),)),),
        "$anyone $who have~ (never|not [yet]) <done> [before|<since>] [and"
        " <relative>] <permission>": _unless_done,
        "$anyone <relative> and [$who] have~ (never|not [yet]) <done> [before"
        "|<since>] <permission>": lambda test, done, since, steps: _unless_done(done, since, test, steps),
        "?(go~|get~) <comparison> [<counted>] and <clause>": lambda limit, unit, steps: (
            When(Occasion("state", test=compare(balance(unit or IT), limit)), steps),
        ),
        "?([get~|collect~] <several> <counted>|collect~ <several>) and"
        " <statements>": lambda limit, unit, steps: (
            (When(Occasion("state", test=compare(balance(unit or IT), limit)), steps),)
            if isinstance(steps[0], Subject)
            and steps[0].who == THEY
            and not any(isinstance(part, When) for part in walk(steps))
            else None
        ),
        "($any|the) (judge|$player) $who <lateness> <deeds>": lambda occasion, steps: (
            When(occasion, (Subject(THEY, steps),)),
        ),
        "(<many>|the $player|they|one) whose $proposal <fate> <deeds>": lambda who, fate, steps: (
            (When(replace(awaiting(fate), they=AUTHOR.term), (Subject(THEY, steps),)),)
            if who in (PLAYERS, None)
            else None
        ),
        "[the] first ($player|one|voter) (<notauthor> (to|$who) (vote~|cast~ ($a|their) (vote|ballot)) on"
        " $any $proposal|(to|$who) (vote~|cast~ ($a|their) (vote|ballot)) on $any $proposal <notauthor>)"
        " <deeds>|on $any $proposal [the] first ($player|one|voter) (<notauthor> to vote|to vote <notauthor>)"
        " <deeds>": lambda _, steps: (When(replace(FIRST_OUTSIDER, theirs=False), (Subject(THEY, steps),)),),
        "?<trait> and <statements>": lambda test, steps: (
            (When(Occasion("state", test=test), steps),)
            if mentions(test, "@balance") and not any(isinstance(part, When) for part in walk(steps))
            else None
        ),
        "on $any $proposal [the] first ($player|one|voter) to vote <deeds>": lambda steps: (
            When(Occasion("vote", test=Formula("@rank is 1")), (Subject(THEY, steps),)),
        ),
        "<whose> first <happening> $yields [them|themselves] <sums>": lambda who, occasion, values: (
            (When(replace(occasion, first=True), changes("gain", values)),)
            if who.term in (THEY.term, PLAYERS.term) and occasion.theirs and occasion.kind != "made"
            else None
        ),
        "(if|$when) (exactly|only) one $player vote~ <side> $any $proposal [(and|but) it <fate>]"
        " (that $player|they) <deeds>": _alone_on_a_side,
        "((<many>|the $player|they|one) whose $case"
        "|the (caller|plaintiff) of $any $case (that|which)) $gets (judged|ruled|found) [to be|as]"
        " <verdict> <deeds>": lambda who, verdict, steps: (
            (When(Occasion("judged", test=verdict, they=PLAINTIFF.term), (Subject(THEY, steps),)),)
            if who in (PLAYERS, None)
            else None
        ),
        "?they <mood> (and|,) <clause>": lambda _, steps: (
            steps if getattr(steps[0], "who", None) == THEY else None
        ),
        "if (exactly|only) one $player vote~ <side> $any $proposal"
        " ((that|which)|(and|but) the $proposal) <fate> (that $player|they) <deeds>": _alone_on_a_side,
        "the first $proposal <within> <causings>": lambda since, steps: (
            (When(Occasion("made"), (Ration(ONE, since, GAME.term, "first", quiet=True), *steps)),)
            if all(isinstance(step, Subject) for step in steps)
            else None
        ),
        "[the] first ($player|one) to <ownmove> <within> <deeds>": lambda move, since, steps: (
            When(replace(move, theirs=False), (Ration(ONE, since, GAME.term, "first", quiet=True), *steps)),
        ),
        "(if|$when) <who> <ending> (with|on|holding) <having> <statements>": lambda who, day, test, steps: (
            (When(day, (Subject(narrowed(PLAYERS, test), steps),)),) if who in (THEY, PLAYERS) else None
        ),
        "(not voting|failing to vote|missing $a vote) [on $any $proposal] <causings>": partial(
            _at_the_count, Formula("@they is in @absentees")
        ),
        "?<many> <someday> <deeds>|<someday> <many> <deeds>|<many> <deeds> <someday>": _whoever_then,
        "abstaining [on $any $proposal] <causings>": partial(
            _at_the_count, Formula("not (@they is in (@supporters union @opponents))")
        ),
        "voting (with|on) the (majority|winning side) <causings>": partial(_at_the_count, WINNING_SIDE),
        "?<having> make~ (them|themselves) [$a] <storename>": lambda test, name: (
            When(Occasion("state", test=test), (Shift("set", ONE, Unit(name, named=True)),)),
        ),
    },
    "ending": {
        "(end~|finish~) ($any|the) <$period>": lambda period: schedule(
            frozenset({"period": period, "repeats": True, "edge": "end"}.items())
        ),
    },
}
