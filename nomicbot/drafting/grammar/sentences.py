"""Whole sentences: clauses with their occasions and tests."""

from dataclasses import replace
from itertools import takewhile

from nomicbot.drafting.grammar.moves.actions import allow, further, rationed
from nomicbot.drafting.grammar.occasions import LAST_MOVE, meeting, tested
from nomicbot.drafting.grammar.steps import changes, conditional, instead, joined, stopped
from nomicbot.drafting.grammar.sums import for_each
from nomicbot.drafting.grammar.who import excepting
from nomicbot.drafting.meaning import (
    ACTOR,
    IT,
    NEWCOMERS,
    ONE,
    PLAYERS,
    POINTS,
    THEY,
    WIN,
    YES,
    ZERO,
    Aside,
    Do,
    Formula,
    If,
    Occasion,
    Ration,
    Require,
    Shift,
    Steps,
    Subject,
    Sum,
    Unit,
    UnitFact,
    When,
    Who,
    among,
    balance,
    both,
    compare,
    constant,
    denial,
    given,
    is_instead,
    mentions,
    narrowed,
    rewrite,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same


def _on(occasion: Occasion, steps: Steps) -> Steps:
    """In "when they join, players get 5", the occasion is each player's own."""
    first = steps[0] if steps else None
    if occasion.theirs and isinstance(first, Subject) and first.who.term in (PLAYERS.term, NEWCOMERS.term):
        return (Subject(first.who, (When(occasion, first.steps + steps[1:]),)),)
    return (When(replace(occasion, theirs=False), steps),)


def _timed_last(steps: Steps, occasion: Occasion) -> Steps | None:
    """In "5 are taken from a player on proposing", it is the one who proposes."""
    if any(isinstance(part, When) for part in walk(steps)):
        return None
    everyone = isinstance(steps[0], Subject) and steps[0].who.term == PLAYERS.term
    return _on(occasion, steps) if everyone and occasion.theirs else (When(occasion, steps),)


def _anyone(who: Who, test: Formula, more: Formula | None, steps: Steps) -> Steps | None:
    """ "If a player has..." is said of each player."""
    if who.term != PLAYERS.term:
        return None
    if more and mentions(more, "@outcome"):  # "...and it passes."
        return (When(meeting(more), (Subject(narrowed(who, test), steps),)),)
    return (Subject(narrowed(who, both(test, more)), steps),)


def _picks_out(steps: Steps) -> bool:
    """Whether steps are only for some of the players, and name no occasion of their own."""
    parts = [*walk(steps)]
    tested = any(isinstance(part, Who) and part.test and part.term == PLAYERS.term for part in parts)
    return tested and not any(isinstance(part, When) for part in parts)


def _by_the_calendar(who: Who, gain: str | None, each: Sum, day: Occasion, count: Formula) -> Steps | None:
    """ "A coin every day for each Farm" has its occasion in the midst of its amount."""
    if not (value := for_each(each, count)):
        return None
    return (When(day, (Subject(who, changes("gain" if gain else "lose", (value,))),)),)


def _bare_reward(values: tuple[Sum, ...], *said: Occasion | None) -> Steps | None:
    """ "2 points for voting." With any other unit it might be a price."""
    occasion = next(filter(None, said))
    earned = all(each.unit == POINTS and constant(each.amount) for each in values)
    plain = occasion.kind in ("adopted", "rejected", "vote", "judged")
    return _on(occasion, (Subject(THEY, changes("gain", values)),)) if earned and plain else None


def _excepting(steps: Steps, other: Who) -> Steps | None:
    many = [part for part in walk(steps) if isinstance(part, Subject) and part.who.many]
    return (
        rewrite(
            steps, lambda part: replace(part, who=excepting(part.who, other)) if part == many[0] else part
        )
        if len(many) == 1
        else None
    )


def _once_in(steps: Steps, since: Formula, most: Formula = ONE) -> Steps | None:
    def limit(part: object) -> object:
        made = isinstance(part, When) and part.occasion.kind not in ("move", "calendar")
        return (
            When(part.occasion, (Ration(most, since, quiet=True), *part.steps))
            if made and isinstance(part, When)
            else part
        )

    return limited if (limited := rewrite(steps, limit)) != steps else None


def _likewise(steps: Steps, who: Who, values: tuple[Sum, ...] | None) -> Steps | None:
    """The same verb again, for someone else."""
    said = [part for part in walk(steps) if isinstance(part, Shift | UnitFact)]
    ways = {(part.how, part.other) if isinstance(part, Shift) else part.sort for part in said}
    if len(ways) != 1 or not isinstance(steps[-1], Subject) or getattr(said[-1], "limit", None):
        return None
    again = (replace(said[-1], amount=each.amount, unit=each.unit) for each in values or (Sum(ZERO, IT),))
    return (*steps, Subject(who, tuple(again)))


def _spelt_out(who: Who, _: object, steps: Steps) -> Steps:
    """What "they" do is for each of these. What is then said of everyone happens once."""
    theirs = tuple(takewhile(lambda step: not (isinstance(step, Subject) and step.who.many), steps))
    return (Subject(who, theirs), *steps[len(theirs) :]) if who.many and theirs else steps


def _apiece(count: Formula, steps: Steps) -> Steps | None:
    """ "For every 2 Hens they own, they gain an Egg." """
    match steps:
        case (Subject(who, (Shift("gain" | "lose") as each,)),) if mentions(count, "@balance"):
            return (Subject(who, (replace(each, amount=times(each.amount, count)),)),)
    return None


def _so_do(steps: Steps, who: Who) -> Steps | None:
    """The same again, for others. A start is already that of newcomers too."""
    match steps:
        case (Subject(first, said),) if who == NEWCOMERS and all(
            isinstance(each, Shift | UnitFact) for each in said
        ):
            starts = all(isinstance(each, UnitFact) for each in said) and first == PLAYERS
            return steps if starts else (*steps, Subject(who, said))
    return None


def _as_well(steps: Steps, unit: Unit, number: Formula) -> Steps | None:
    """The same verb again, of another unit: "XP starts at 0 and Level at 1"."""
    match steps[-1]:
        case Subject(who, (*_, UnitFact("start") | Shift("set") as last)):
            return (*steps, Subject(who, (replace(last, unit=unit, amount=number),)))
    return None


def _unless(usual: Steps, test: Formula, excepted: Steps) -> Steps | None:
    """ "X, unless this, in which case Y." Whoever X is said of is "they" in the rest."""
    other = rewrite(excepted, lambda part: replace(part, instead=False) if isinstance(part, If) else part)
    if any(isinstance(part, When) for part in walk((usual, other))):
        return None
    nothing = mentions(other, "@exempt")
    if nothing and any(isinstance(part, Shift) for part in walk(other)):
        return None
    match usual:
        case (Subject(who, inside),):
            return (Subject(who, (If(denial(test), inside, () if nothing else other),)),)
    return None


def _all_are_told(steps: Steps, day: Occasion, stop: tuple[str, Formula] | None) -> Steps | None:
    """ "Lose 1 oxygen every day" is said to each player."""
    told = stopped(steps, stop) if stop else steps
    plain = all(isinstance(step, Shift) and step.how != "pay" and not step.other for step in steps)
    return (When(day, (Subject(PLAYERS, told),)),) if plain and told else None


SENTENCES: Table = {
    "clause": {
        "[each|every|any] ((later|subsequent|further) (one|ones|adoption|time|$adopted $proposal)"
        "|(one|adoption|time|$adopted $proposal) (after (that|the first)|thereafter)"
        "|$adopted $proposal of theirs after that|[of] their (later|subsequent)"
        " ($adopted $proposals|successes)) [of theirs] [after that] ($yields|$is only worth)"
        " [them|themselves] [only] <sums>|(after that|thereafter|(each|every) time after that)"
        " (they ($gain|$is worth)|(it|each one) $yields [them|themselves]) [only]"
        " <sums> [each time]": lambda values: (Do(term("@thereafter", changes("gain", values))),),
        "if $a award $is ($more) than that they get [only] <number>": lambda most: (
            Aside(rf"amount minus {most.form}\b"),
        ),
        "$anyone $may (do|take|perform|choose) one of the following [actions] [<terms>]": lambda steps: (
            When(Occasion("menu"), steps or (), allowed=True),
        ),
        "??[only|make (that|it)|or] <sums> [instead] <proviso>": lambda values, test: (
            If(test, (If(YES, (Do(term("@again", values)),), instead=True),)),
        ),
        "(this|that|it|the ($bonus|$fee|amount)) ($is|become~|rise~ to|drop~ to) [only] <sums> [instead]"
        " <proviso>": lambda values, test: (
            If(test, (If(YES, (Do(term("@again", values)),), instead=True),)),
        ),
        "(make (it|that)|(it|that|the ($bonus|$fee|amount))"
        " ($is|become~|pay~|$is worth|$yields [them|themselves])) [only] <sums> [instead]": lambda values: (
            instead((Do(term("@again", values)),))
        ),
        "(this|that|it|(the|this|their) ($bonus|$fee|amount|gain|loss)) ($is"
        " <$scaled>|<$scaled>)": lambda how: (
            If(
                YES,
                (Do(term("@again", Formula("2") if how.startswith("doub") else Formula("3"))),),
                instead=True,
            ),
        ),
        "this [rule] do~ not apply (to <who>|(if|when|while) <test>|to <proposals>)"
        "|<who> $is (exempt|excused|exempted) [from (this|the) [rule|$fee]]": lambda who, test, which: (
            (If(found, (If(YES, (Do(Formula("@exempt")),), instead=True),)),)
            if (found := among(who) if who else test or which[0])
            else None
        ),
        "the (one|$player) <word> pay~ nothing|(it|this|doing so)"
        " ($is free|cost~ [them|themselves] nothing|do~ not cost [them|themselves] anything)": lambda _: (
            Aside("(?s)^(?!.*charge )"),
        ),
        "?<doing> and <statements>": lambda occasion, steps: (
            _on(occasion, steps)
            if occasion.kind not in ("recalled", "gain", "loss")
            and isinstance(steps[0], Subject)
            and steps[0].who in (THEY, ACTOR)
            else None
        ),
        "(they|those|these) [$is] all $gone": (Subject(THEY, (Shift("set", ZERO, IT),)),),
        "this [rule] do~ not apply to <happening>|no <counted> $gets"
        " (awarded|given|paid|gained|earned|lost) (for|in respect"
        " of|on) <happening>": lambda occasion, _: (When(occasion, instead((Do(Formula("@exempt")),))),),
    },
    "statement": {
        "<clause>": same,
        "<occasion> <statements>": _on,
        "?(if|should|where|if and when|if ever) <event> <statements>": _on,
        "?$if <test> <statements>": lambda test, steps: (If(test, steps),),
        "$unless <test> <statements>": lambda test, steps: (If(denial(test), steps),),
        "?if <many> 's <unit> <state> <statements>": lambda who, unit, state, steps: _anyone(
            who,
            given("unit", unit, compare(balance(unit), state)),
            None,
            rewrite(steps, lambda part: unit if part == IT else part),
        ),
        "for <many> , <statements>": lambda who, steps: (Subject(who, steps),),
        "(otherwise|if not|else|failing that) <statements>": lambda steps: (If(None, steps),),
        "(if so|in (that|this) case) <statements>": same,
        "instead <clause>": instead,
        "<terms> <clause>": rationed,
        "(each|every) <$period> <clause>": lambda period, steps: rationed(
            (Ration(ONE, term("@since", period)),), steps
        ),
        "(initially|at first|to (begin|start) with|at the (start|beginning) of the game) <who>"
        " ($has|$gain) <sums>": lambda who, values: (
            Subject(who, tuple(UnitFact("start", v.unit, v.amount) for v in values)),
        ),
        "?<statement> <reason>": _timed_last,
        "?<statement> (except [for]|other than|but not|apart from|excluding) <who>": _excepting,
        "(starting|beginning) (with|from|at) $proposal <number> <statements>"
        "|from $proposal <number> (on|onwards|onward) <statements>": lambda first, steps: (
            If(term("the number of @proposal is at least {0}", first), steps),
        ),
        "?<event> , <statements>": lambda occasion, steps: (
            _on(occasion, steps) if occasion.kind in ("joined", "adopted", "rejected") else None
        ),
        "??<flourish> (and|so|,) <statement>": lambda _, steps: steps,
        "?<motive> (, so|and so|therefore) <statement>"
        "|([in order|so as] to $motive|because|so that) <remark> , <statement>": lambda _, steps, __: steps,
        "?<statement> (because|, since|lest|, so that|so as to|, so|there being) <remark>": lambda steps, _: (
            steps
        ),
        "?<statement> <proviso>": lambda steps, test: (
            (replace(steps[0], steps=(If(test, steps[0].steps),)),)
            if len(steps) == 1
            and isinstance(steps[0], Subject)
            and not any(isinstance(part, When) for part in walk(steps))
            else conditional(steps, test)
            if not isinstance(steps[-1], When)
            or (steps[-1].occasion.kind in ("vote", "made") and not steps[-1].allowed)
            else None
        ),
        "?<statement> instead": instead,
        "if $nobody have~ won [the game] (<calendar>|by <calendar>|before"
        " <date>) <statements>": lambda occasion, date, steps: (
            When(occasion or Occasion("calendar", f"on {date}"), steps),
        ),
        "($when|if) ($any $player|they|anyone) would (exceed|go over|go above|pass) (this|that|the)"
        " (limit|cap|maximum|number) <clause>": lambda steps: (
            steps if isinstance(steps[0], UnitFact) else None
        ),
        "<statement> including (new $players|newcomers|future $players|(those|anyone|$players) $who join~"
        " [$later])": lambda steps: (
            *steps,
            Aside("starting at"),
        ),
        "?<deeds> <reason>": lambda steps, occasion: (
            (Subject(PLAYERS, (When(occasion, steps),)),)
            if occasion.theirs and all(isinstance(step, Shift) for step in steps)
            else None
        ),
        "<statement> [but] only [for] (their|the) first ($proposal|one|vote"
        "|$case|time) <within>": lambda steps, since: _once_in(steps, since),
        "?(<occasion>|if <event>) , have <sums>": lambda occasion, event, values: _on(
            occasion or event, (Subject(THEY, changes("gain", values)),)
        ),
        "??<deeds> <occasion> and <deeds2>": lambda first, occasion, then: (
            _on(occasion, (Subject(THEY, joined(first, then)),)) if occasion.theirs else None
        ),
        "??(<occasion>|if <event>) , <deeds>": lambda occasion, event, steps: _on(
            occasion or event, (Subject(THEY, steps),)
        ),
        "??<statement> , <flourish>": lambda steps, words: (
            steps if words.split()[0] in ("they", "it", "that", "there", "we", "i", "my", "our") else None
        ),
        "(do (that|this|so)|announce (it|this|that)|say so) and <clause>": lambda steps: (
            When(LAST_MOVE, steps),
        ),
        "<occasion> (or|and) <occasion2> <statements>": lambda a, b, steps: _on(a, steps) + _on(b, steps),
        "?(for <colour> reasons|in the (interest|interests|spirit|name) of <remark>|for the sake of <remark>)"
        " <statement>": lambda _, __, steps: steps,
        "for (this|their) <colour> <statement>": lambda _, steps: steps,
        "if they (do~ so|deliver~ it|judge~ [it]|take~|$is) [any] (later|longer|late|slower) [than that]"
        " <statements>": lambda steps: (If(None, steps),),
        "the first time <within> [that] <event> <statements>"
        "|the first time <event> <within> <statements>": lambda since, occasion, steps: (
            _on(occasion, (Ration(ONE, since, quiet=True), *steps)) if not occasion.theirs else None
        ),
        "<many> (<$gain>|lose~) <sum> <calendar> (for (each|every)|per) <things>": _by_the_calendar,
        "<many> <calendar> <deeds>": lambda who, occasion, steps: (When(occasion, (Subject(who, steps),)),),
        "?$if <many> <trait> [(and|but) <test>] <statements>": _anyone,
        "?if ([any] one|$a single) $player <trait> <statements>": lambda test, steps: _anyone(
            PLAYERS, test, None, steps
        ),
        "<statement> $unless <test> (in which case|whereupon) <statements>": _unless,
        "<statement> (,|and) <who> [with|by|at|one of] (<sums>|none)": _likewise,
        "<statement> (,|and) <counted> (at|with|to) <number>": _as_well,
        "??<many> <mood> , <statements>": lambda who, _, steps: (
            (When(Occasion("state", test=who.test), steps),)
            if who.term == PLAYERS.term and who.test
            else None
        ),
        "??(<calendar> $is <theme>|<occasion> <theme>) (at|on)"
        " which <statements>": lambda day, _, occasion, steps: _on(day or occasion, steps),
        "?(in (recognition|honour|honor|view|light) of <motive>"
        "|<word> being <motive>) , <statement>": lambda _, __, steps: steps,
        "<statement> [which $is] (refunded|returned|repaid"
        "|(handed|given|paid) back) <reason>": lambda steps, occasion: (
            *steps,
            When(occasion, (Do(Formula("@refund")),)),
        ),
        "<statement> [which $is] waived for <many>": lambda steps, who: (
            *steps,
            If(among(who), instead((Do(Formula("@exempt")),))),
        ),
        "<statement> (where|,) <letters>": lambda steps, letters: letters + steps,
        "<statement> (,|and) ((so|as) (do~|will|shall|is|are)"
        "|(that|[the] same|this) (go~ for|apply~ to)) <many>": _so_do,
        "?(after that|afterwards|next) <statements>": same,
        "??to <aim> , <statement>|as $a [one-off] $token <excuse> , <statement>"
        "|(since|because|seeing as|given that|owing to|due to|on account of)"
        " <excuse> , <statement>": lambda _, steps, __: steps,
        "??<statement> , (since|because|as (they|we) have|seeing as|given that|on the grounds that"
        "|in (consideration|recognition|celebration|honour|honor|memory) of) <excuse>": lambda steps, _: (
            steps
        ),
        "??<who> [$will|$gets] <enacting> namely <statements>": _spelt_out,
        "??the <enacting> namely <statements>": lambda _, steps: steps,
        "?for (each|every) <things> <clause>": _apiece,
        "??(for|of) <grounds> , <statement>": lambda _, steps: steps if mentions(steps, "@store") else None,
        "<statement> until they $has $less than <number> [<counted>]": lambda steps, least, _: (
            *steps,
            Aside(rf"while .* at least {least.form}:"),
        ),
        "<statement> [but] only [for] (their|the) first <number>"
        " (<deedname>|rulings) <within>": lambda steps, most, _, since: _once_in(steps, since, most),
        "??to (prevent|discourage|stop|curb|deter|avoid) <word> <statement>": lambda _, steps: steps,
        "??<statement> , to (stop|prevent|discourage|encourage|curb|deter|avoid) <excuse>": lambda steps, _: (
            steps
        ),
        "?(at|with) <having> <statement>": lambda test, steps: (
            (If(test, steps),) if isinstance(steps[0], Subject) and steps[0].who == THEY else None
        ),
        "??<statement> so (they (are|do) not|nobody $is|we do not) <remark>": lambda steps, _: steps,
        "?<statement> and we <remark>": lambda steps, _: steps if WIN in walk(steps) else None,
        "?<statement> except <one> who <deeds>": lambda steps, who, theirs: (
            (rest := _excepting(steps, who)) and (*rest, Subject(who, theirs))
        ),
    },
    "statements": {
        "<statement>": same,
        "?<statements> ($and|,|so) <statement>": joined,
        "?<statements> (provided [that]|except that) <statement>": lambda steps, more: (
            joined(steps, more)
            if all(
                isinstance(part, Require | Ration | Do)
                for when in walk(more)
                if isinstance(when, When)
                for part in when.steps
            )
            and any(isinstance(part, When) for part in walk(more))
            else None
        ),
        "?<statements> and that <statement>": joined,
        "?<statements> except that <statement>": lambda steps, more: (
            (*steps, *(more if is_instead(more) else instead(more))) if _picks_out(more) else None
        ),
        "?<statements> except that <clause>": lambda steps, more: (
            (*steps, *more)
            if isinstance(more[0], Do) and more[0].term.form in ("@allowance", "@clamp")
            else None
        ),
        "?<statements> except that <denied>": stopped,
        "?<statements> , or <statement>": lambda steps, more: (
            steps + more if any(isinstance(part, When) and part.allowed for part in walk(more)) else None
        ),
    },
    "sentence": {
        "<statements>": same,
        "<occasion>": lambda occasion: _on(occasion, ()),
        "??<action>": lambda actions: (Do(Formula("@option")), *allow(actions)),
        "??<terms> <action>": lambda terms, actions: (
            Do(Formula("@option")),
            *allow(further(actions, terms)),
        ),
        "??(<occasion>|(if|should) <event>)"
        " <theme>|<theme> <calendar>": lambda occasion, event, theme, calendar: (
            Do(term("@names", theme, replace(occasion or event or calendar, theirs=False), None)),
        ),
        "??<many> $who <doing> <mood>": lambda who, occasion, mood: (
            (Do(term("@names", mood, replace(tested(occasion, who.test), theirs=False), None)),)
            if who.term == PLAYERS.term and occasion.kind != "recalled"
            else None
        ),
        "??<happening> <mood>": lambda occasion, mood: (
            Do(term("@names", mood, replace(occasion, theirs=False), None)),
        ),
        "??<many> <mood>": lambda who, mood: (
            (Do(term("@names", mood, Occasion("state", test=who.test), None)),)
            if who.term == PLAYERS.term and who.test
            else None
        ),
        "???<deeds> <calendar> [<stop>]|<calendar> <deeds>": _all_are_told,
        "???<deeds>": lambda steps: (
            (Subject(THEY, steps),) if all(isinstance(step, Shift | Subject) for step in steps) else None
        ),
        "??<occasion> <theme> (and|,) <flourish>": lambda occasion, theme, _: (
            Do(term("@names", theme, occasion, None)),
        ),
        "??<sums> (for <doing>|(per|for) <happening>)|<event> (,|=) <sums>": _bare_reward,
    },
    "letters": {
        "<letter> [$is|being|=] <amount>": lambda letter, amount: (UnitFact("means", letter, amount),),
        "<letters> (and|,) <letters2>": joined,
    },
}
