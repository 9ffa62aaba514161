"""Ways to win, and bars to winning."""

from dataclasses import replace
from functools import partial

from nomicbot.drafting.grammar.amounts import held, tally, total
from nomicbot.drafting.grammar.books.items import holding
from nomicbot.drafting.grammar.conditions import ADOPTED, REJECTED, count_of
from nomicbot.drafting.grammar.who import leading
from nomicbot.drafting.meaning import (
    EVER,
    IT,
    PLAYERS,
    POINTS,
    THEY,
    WIN,
    Aside,
    Decree,
    Do,
    Formula,
    If,
    Occasion,
    Steps,
    Subject,
    Sum,
    Unit,
    When,
    Who,
    among,
    balance,
    both,
    compare,
    denial,
    group,
    mentions,
    narrowed,
    needing,
    rewrite,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same

_BARRED = (Do(Formula("@barred")),)


def _wins(test: Formula) -> Steps:
    return (When(Occasion("state", test=test), (WIN,)),)


def _bar(who: Who, test: Formula) -> Steps:
    """They cannot win unless a test holds."""
    return (Subject(narrowed(who, denial(test)), _BARRED),)


def _needed(test: Formula) -> Steps | None:
    """A score and more is both the way to win and a bar. Anything else may be either."""
    return (*_wins(test), When(Occasion("game state"), _bar(PLAYERS, test))) if POINTS in walk(test) else None


def _alone(test: Formula, steps: Steps) -> Steps:
    """Steps for the one player of whom a test holds, if there is only one."""
    return (If(term("{0} is 1", count_of(PLAYERS, test)), (Subject(narrowed(PLAYERS, test), steps),)),)


def _held_on(who: Who | None, test: Formula, span: Formula, steps: Steps) -> Steps | None:
    """Not of having the most, which everyone has while nobody has any."""
    if (who and (who.term not in (PLAYERS.term, THEY.term) or who.test)) or mentions(test, "est of {0}"):
        return None
    return (When(Occasion("holding timer", span.form, test), (Subject(THEY, steps),)),)


def _run(outcome: Formula, several: Formula) -> Formula | None:
    """So many of their proposals in a row have had an outcome."""
    if outcome not in (ADOPTED, REJECTED):
        return None
    kept, broken = ("adopted", "rejected") if outcome == ADOPTED else ("rejected", "adopted")
    run = f'the tally of "{kept} in a row" for {{}} since the start of the game'
    author = "the proponent of the proposal"
    upkeep = (
        f'when a proposal is {kept}: count 1 "{kept} in a row" for {author}.',
        f'when a proposal is {broken}:\n  count (minus {run.format(author)}) "{kept} in a row" for {author}.',
    )
    return compare(needing(Formula(run.format("@they")), *upkeep), several)


def _so_many(several: Formula, outcome: Formula, since: Formula | None) -> Formula | None:
    kind = {ADOPTED: "adopted", REJECTED: "rejected"}.get(outcome)
    return compare(tally(kind, since), several) if kind else None


def _first_to(record: tuple[str, Formula | str], since: Formula | None) -> Steps | None:
    kind, often = record
    return _wins(compare(tally(kind, since), often)) if isinstance(often, Formula) else None


def _besides(having: Formula, least: Formula) -> Formula | None:
    """In "most of the Land, and at least 10", both are of one holding."""
    units = {part for part in walk(having) if isinstance(part, Unit) and len(part.word) > 1}
    return both(having, compare(balance(units.pop()), least)) if len(units) == 1 else None


def _target(value: Sum) -> Steps | None:
    """The usual way to win, with another total."""
    test = term("{0} is at least {1}", balance(POINTS), value.amount)
    return (Decree("who has won", group(narrowed(PLAYERS, test))),) if value.unit in (POINTS, IT) else None


WINNING: Table = {
    "inarow": {"in a row|in succession|running|consecutively|straight|back to back": True},
    "unbroken": {
        "for [$a full|at least|the (past|last)] <span>"
        " [<inarow>|continuously|on end|without (interruption|$a break|being <word>|losing it)]"
        "|continuously for <span>": lambda span, *_: span
    },
    "lasting": {
        "<trait>": same,
        "[have~] (keep~|maintain~|hold~ on to|(stay~|remain~) (at|on)) <having>": same,
        "(stay~|remain~) (<standing>|<relative>)": both,
        "have~ continuously $has <having>": same,
        "(stay~|remain~) [the] <sole>": lambda title: holding(title) if title.named else None,
    },
    "test": {
        "<several> (of their $proposals|($proposal|$proposals) of theirs) [have~] <fate> [<since>]": _so_many,
        "(the <unit> of all [the] $players|(everyone|(all [the]|the) $players) 's <unit>)"
        " (add~ up to|total~|sum~ to|come~ to) <several>": lambda unit, several: compare(
            total(unit, PLAYERS), several
        ),
        "<several> (of their $proposals <inarow> <fate>|of their $proposals <fate> <inarow>"
        "|consecutive $proposals of theirs <fate>) [with none [of (theirs|their [$proposals])]"
        " ($adopted|$rejected|failing|passing) in between]": lambda several, _, fate: _run(fate, several),
    },
    "trait": {
        "control~ <having>": same,
        "[have~] (have~|get~) <several> ([of their]"
        " ($proposals (<$adopted>|$rejected) <inarow>|$proposals <inarow> (<$adopted>|$rejected))"
        "|consecutive $proposals [of (theirs|their)] (<$adopted>|$rejected))"
        " [with none [of (theirs|their [$proposals])] ($adopted|$rejected|failing|passing) in"
        " between]": lambda several, adopted, _: _run(ADOPTED if adopted else REJECTED, several),
        "$is the (only|last) ($player|one) <relative>": lambda test: both(
            test, term("{0} is 1", count_of(PLAYERS, test))
        ),
    },
    "state": {
        "(reach~|hit~|get~ to) <stock>": lambda stock: (
            (goal := held(stock)) and term("@x is at least {0}", goal)
        )
    },
    "since": {
        "[counting] (from|since) (now|today|here) [on]|(after|since) this (one|$proposal|rule [$passes|$is"
        " created])|from when this rule $passes": EVER
    },
    "having": {
        "<having> and <comparison> [of (it|them)]": _besides,
        "<several> (in|of) each of <units>": lambda several, units: both(
            *(compare(balance(unit), several) for unit in units)
        ),
    },
    "relative": {
        "whose <unit> and <unit2> (add~ up to|total~|sum~ to|come~ to) <several>": lambda a, b, several: (
            compare(term("{0} plus {1}", balance(a), balance(b)), several)
        )
    },
    "deed": {
        "$win and (may (begin|start) $a new <word>|the (game|<word>) $ends)"
        "|$win as if they have~ (reached <number> [points]|met rule <number>)"
        "|$win even without (reaching|having reached|having to reach) <number> [points]": lambda *_: (WIN,),
        "win~ $a <word> victory [and [with it] the game]": lambda _: (WIN,),
        "(achieve~|attain~) victory by <proper> [<proper2>]": lambda *_: (WIN,),
    },
    "statement": {
        "?($if|$when) (exactly|only) one $player <trait> <statements>": _alone,
        "(if|$when) <who> <lasting> <unbroken> (they|that $player) <deeds>": _held_on,
    },
    "permission": {
        "<permission> and (by|in|on) (<word>|doing so|so doing) $win": lambda steps, verb: (
            *steps,
            When(Occasion("recalled", verb or "", theirs=True), (WIN,)),
        ),
        "$maynot win [the game] [until (it|they) $gets (gone|removed|cleared|paid off)]": _BARRED,
        "$maynot win [the game] <until>": lambda early: (
            (If(early, _BARRED),) if not mentions(early, "@") else None
        ),
    },
    "clause": {
        "(<many> $who|whoever|the first ($player|one) to) <lasting> <unbroken> <deeds>": _held_on,
        "<who> $win (if|when) they <lasting> <unbroken>": lambda who, test, span: _held_on(
            who, test, span, (WIN,)
        ),
        "(if they (dip|drop|fall) (below|under) [that|it]|(dip|drop|fall) (below|under) [that|it] and)"
        " the (clock|count|timer) (restart~|reset~|(start~|begin~) (again|over))": (
            Aside("start the timer"),
        ),
        "[the] (last|only) [remaining] ($player|one) [left] (<relative>|to $has <having>)"
        " $win": lambda a, b: _alone(a or b, (WIN,)),
        "the (number of points|score|total) (needed|required) to win [the game]"
        " ($is|$gets (raised|lowered|changed) [from 100] to) <sum>"
        "|the (winning|target) (score|total) $is <sum>|it take~ <sum> to win [the game]": _target,
        "the first $player to ($has|reach) [at least] (that many|that (number|score|total)|it) $win": (
            Aside("who has won"),
        ),
        "[the] first [$player|one] to <record> [<since>] $win|<record> [<since>] and they $win": _first_to,
        "?$any $player $win [by <proper>] (if|$when) <test>": lambda _, test: (
            _wins(test) if mentions(test, "@they") or mentions(test, "@tally") else None
        ),
        "<who> $win only (if|when) <test>|<who> $may only win [the game] (if|when|while) <test>": (
            lambda who, test: _bar(who, test) if who == PLAYERS else None
        ),
        "(they|$anyone) $win by (<trait>|<proper> (if|when) they <trait>)": lambda test, _: _wins(test),
        "to win [the game] (they|$anyone) ((must|need~ to) <trait>|need~ <having>)": lambda a, b: _needed(
            a or b
        ),
        "$any $player $maynot win [the game] without <having>": partial(_bar, PLAYERS),
        "the winner $is the first ($player|one) (to|$who) <trait>": _wins,
        "<having> (wins [the game]|means (victory|they win))"
        "|(having|holding|owning|reaching) <having> wins [the game]": _wins,
        "[the] first ($player|one) to <doing> $win": lambda move: (
            (When(move, (WIN,)),) if move.kind == "recalled" else None
        ),
        "[any] (ties|a tie) $is broken (by <unit>|in favour of (whoever|the ($player|one) $who) $has"
        " ($more|the $most) <unit>)|(if <test>|in (the event|case) of $a tie)"
        " (the one [among them]|whichever of (them|the tied $players)|the tied $player) (with|$has)"
        " ($more|the ($more|$most)) <unit> ($win|do~|take~ it)": lambda unit, test: (
            (Do(term("@untied", replace(unit, vague=True))),)
            if not test or mentions(test, "@tied") or mentions(test, "is more than 1")
            else None
        ),
        "only <many> $may win [the game]": lambda who: _bar(PLAYERS, among(who)),
        "?$most <unit> $win": lambda unit: (Subject(narrowed(PLAYERS, leading(unit, "largest")), (WIN,)),),
        "[reaching|having|getting to] <number> [points] $is (not|no longer) enough"
        " [by itself|on its own|anymore|any more] [to win] (they|$a $player)"
        " (must|have~ to|need~ to) <trait> [to win]": lambda _, test: _bar(
            PLAYERS, rewrite(test, lambda part: POINTS if part == IT else part)
        ),
        "<many> do~ not win [the game] ($unless|until) <test>": _bar,
        "the next ($player|one) to <doing> $win": lambda event: (
            (When(event, (WIN,)),) if event.kind in ("adopted", "rejected") else None
        ),
        "the game $is theirs": (Subject(THEY, (WIN,)),),
        "<lasting> <unbroken> and they <deeds>": partial(_held_on, None),
    },
}
