"""Tests: of a player, of a holding, of a vote, and of the game."""

from dataclasses import replace

from nomicbot.drafting.grammar.amounts import THEIR_OPEN, held, tally
from nomicbot.drafting.grammar.who import implying, leading
from nomicbot.drafting.meaning import (
    EVER,
    IT,
    ONE,
    OTHERS,
    PLAYERS,
    POINTS,
    TARGET,
    THEY,
    Formula,
    Unit,
    Who,
    balance,
    both,
    compare,
    denial,
    given,
    group,
    mentions,
    narrowed,
    rewrite,
    term,
    times,
)
from nomicbot.drafting.parser import Table, same

ADOPTED, REJECTED = Formula('@outcome is "adopted"'), Formula('@outcome is "rejected"')
SOME, NONE = Formula("@x is more than 0"), Formula("@x is at most 0")
UNANIMOUS = Formula("@against is 0 and @for is more than 0")


_WINNING, _LOSING = (
    implying("decided", term("@they is in {0}", term(sides, ADOPTED)))
    for sides in ("if {0} then @supporters else @opponents", "if {0} then @opponents else @supporters")
)


def in_time(deadline: tuple[Formula, Formula | None]) -> Formula:
    """Whether it is not yet too late."""
    span, start = deadline
    return term("now is at most {0} plus {1}", start or Formula("@outset"), span)


def count_of(who: Who, test: Formula | None = None) -> Formula:
    """How many of some players pass a test."""
    return term("the count of {0}", group(narrowed(who, test)))


def _has(comparison: Formula, unit: Unit) -> Formula:
    unit = replace(unit, single=True) if comparison.form == "@x is at least 1" and unit.word else unit
    return given("unit", unit, compare(balance(unit), comparison))


def _beyond_all(word: str, unit: Unit | None = None) -> Formula:
    """`@x` is beyond the holding of every other player."""
    return term(
        "every {v} in {0} has {1}", OTHERS.term, term(f"@x is {word} than {{0}}", balance(unit or Unit("=")))
    )


def _ahead(gap: Formula, unit: Unit) -> Formula:
    lead = term("{0} minus {1}", balance(unit, Formula("@mine")), balance(unit))
    return given(
        "mine", Formula("(@they)"), term("every {v} in {0} has {1}", OTHERS.term, compare(lead, gap))
    )


def _apart(gap: Formula, word: str, unit: Unit, who: Who) -> Formula:
    other = balance(unit, who.term if who != THEY else Formula("@them"))
    return compare(term("{0} minus {1}" if word == "more" else "{1} minus {0}", balance(unit), other), gap)


def _attained(test: Formula) -> Formula:
    """To "reach a milestone" may be no matter of the books."""
    return rewrite(
        test, lambda part: replace(part, vague=True) if isinstance(part, Unit) and part.single else part
    )


def _voted(side: Formula | str, proposal: Formula | None) -> Formula:
    test = term("@they is in {0}", Formula(side) if isinstance(side, str) else side)
    return term("@given", "proposal", proposal, test) if proposal and proposal.parts else test


def _of_stock(stock: tuple[Who, Unit], state: Formula) -> Formula | None:
    who, unit = stock
    return given("they", who.term, _has(state, unit)) if held(stock) else None


def _placed(place: Formula, unit: Unit = POINTS) -> Formula | None:
    """Whether one fewer than so many players have more."""
    ahead = count_of(PLAYERS, term("{0} is more than @mine", balance(unit)))
    return None if place == ONE else given("mine", balance(unit), term("{0} plus 1 is {1}", ahead, place))


def _like(who: Who, same_way: bool) -> Formula:
    """Whether they voted as another did, or on the other side."""
    sides = ("@supporters", "@opponents")
    tests = [
        f"(@they is in {a} and {{0}} is in {b})"
        for a, b in zip(sides, sides[:: 1 if same_way else -1], strict=True)
    ]
    return implying("decided", term(" or ".join(tests), who.term))


def _since(period: str) -> Formula:
    return term("@since", period)


_RELATIONS = {
    "at least|$a minimum of|(no|not) $less than|($more than or equal|equal) to or $more than"
    "|$more than or equal to|at or above|> =|≥": "at least",
    "at most|$a maximum of|up to|(no|not) $more than|$less than or equal to|equal to or $less than"
    "|at or below|\\< =|≤": "at most",
    "[strictly] $more than|over|above|in excess of|past|beyond|>": "more than",
    "[strictly] $less than|under|below|\\<": "less than",
}
SIGNS = {
    "negative": Formula("@x is less than 0"),
    "positive": SOME,
    "even": Formula("@x mod 2 is 0"),
    "odd": Formula("@x mod 2 is 1"),
}


CONDITIONS: Table = {
    "relation": {pattern: lambda words=words: words for pattern, words in _RELATIONS.items()},
    "comparison": {
        "<relation> <total>": lambda relation, amount: term(f"@x is {relation} {{0}}", amount),
        "<number> (or ($more|above|over)|+|and (up|above|over))": "@x is at least {0}",
        "<number> or ($less|below|under)": "@x is at most {0}",
        "(exactly|precisely|equal to|the same as) <total>": "@x is {0}",
        "((between|from) <number> (and|to)|<number> to)"
        " <number2> [inclusive]": "@x is at least {0} and @x is at most {1}",
    },
    # A comparison before a noun, where "3 votes" means at least three.
    "several": {
        "<comparison>": same,
        "<number>": lambda number: (
            term("@x is 0") if number.form == "0" else term("@x is at least {0}", number)
        ),
        "no|not any": NONE,
        "any|some": SOME,
        "$a": "@x is at least 1",
        "<number> or <number2>": "@x is in [{0}, {1}]",
    },
    "quality": {
        "<comparison> [<counted>]": lambda comparison, unit: comparison,
        "?<number> [<counted>]": lambda number, unit: term("@x is {0}", number),
        "<$sign>|$a <$sign> number": SIGNS.get,
        "in the red": SIGNS["negative"],
        "([evenly|exactly] divisible by|$a multiple of) <number>": "@x mod {0} is 0",
        "[strictly] $more than (that of $others|$others 's [<unit>])": lambda unit: _beyond_all("more", unit),
        "[strictly] $less than (that of $others|$others 's [<unit>])": lambda unit: _beyond_all("less", unit),
        "the $most": leading(Unit("="), "largest"),
        "the $least": leading(Unit("="), "smallest"),
        "not <quality>": denial,
        "prime|$a prime [number]": "the count of (each n in (the numbers from 1 to @x) where @x mod n is"
        " 0) is 2",
    },
    "state": {
        "($is|become~|go~|fall~|drop~|rise~|get~|climb~|stand~ at|dip~) <quality>": same,
        "(exceed~|pass~|surpass~|top~) <total> [<counted>]": lambda amount, _: term(
            "@x is more than {0}", amount
        ),
        "(reach~|hit~|(land~|come~ to rest) on|(get~|rise~|climb~) to)"
        " <several> [<counted>]": lambda comparison, _: comparison if comparison.form != "@x is 0" else NONE,
        "(fall~|drop~|sink~|go~ down|get~ down|$gets reduced) to"
        " <number> [or ($less|below)]": "@x is at most {0}",
        "equal~ <total>": "@x is {0}",
        "<state> and <state2>": both,
        "<state> or <state2>": "{0} or {1}",
        "end~ (in|with) [$a] <number>": lambda digit: (
            term("@x mod 10 is {0}", digit) if len(digit.form) == 1 else None
        ),
        "(get~|$is) down to <several> [<counted>]": lambda several, _: (
            several if several.form == "@x is {0}" else None
        ),
        "(run~ out|$is (empty|exhausted|gone))": NONE,
        "<state> and (exceed~|$is $more than) that of $others": lambda state: both(
            state, _beyond_all("more")
        ),
        "(exceed~|$is $more than) (that of $others|$others 's) by <several> [<counted>]": lambda gap, unit: (
            _ahead(gap, unit or Unit("="))
        ),
    },
    "having": {
        "[$a total of] <several> <counted> [left|in hand|to their name]": _has,
        "<number> <counted> or ($more|above|over)": lambda number, unit: _has(
            term("@x is at least {0}", number), unit
        ),
        "<number> <counted> or ($less|below|under)": lambda number, unit: _has(
            term("@x is at most {0}", number), unit
        ),
        "?<comparison>": lambda comparison: _has(comparison, IT),
        "?none [left]": _has(NONE, IT),
        "?any [left]|some": _has(SOME, IT),
        "no <counted> left": lambda unit: _has(NONE, unit),
        "?(the|their) <counted>": lambda unit: (
            _has(SOME, replace(unit, sole=True)) if not unit.word.endswith("s") else Formula("@afford")
        ),
        "?(one|at least one) [left|to <word>]": lambda _: _has(Formula("@x is at least 1"), IT),
        "[$a] <unit> (of <several>|<comparison>)": lambda unit, a, b: _has(a or b, unit),
        "[$a] <$sign> [(number|amount|balance|quantity) of] <unit>": lambda sign, unit: _has(
            SIGNS[sign], unit
        ),
        "the $most [(number|amount) of] <unit> [in the game]": lambda unit: leading(unit, "largest"),
        "the $least [(number|amount) of] <unit> [in the game]": lambda unit: leading(unit, "smallest"),
        "?the $most": leading(IT, "largest"),
        "?the $least": leading(IT, "smallest"),
        "[strictly|$a] $more <counted> than $others": lambda unit: _has(_beyond_all("more", unit), unit),
        "[strictly|$a] $less <counted> than $others": lambda unit: _has(_beyond_all("less", unit), unit),
        "[$a] $more <counted> than <one> [do~|have~]": lambda unit, who: term(
            "{0} is more than {1}",
            balance(unit),
            balance(unit, who.term if who != THEY else Formula("@them")),
        ),
        "[$a] $less <counted> than <one> [do~|have~]": lambda unit, who: term(
            "{0} is less than {1}",
            balance(unit),
            balance(unit, who.term if who != THEY else Formula("@them")),
        ),
        "$more <counted> than <counted2>": lambda a, b: term("{0} is more than {1}", balance(a), balance(b)),
        "$less <counted> than <counted2>": lambda a, b: term("{0} is less than {1}", balance(a), balance(b)),
        "?(one|another) $open": compare(THEIR_OPEN, SOME),
        "(<several>|another) ([other] $open ($proposal|$proposals)|[other] ($proposal|$proposals) [$who $is]"
        " $open|$open)": lambda several: compare(THEIR_OPEN, several or SOME),
        "<having> (and|,) <having2>": both,
        "<having> or <having2>": "{0} or {1}",
        "<having> in total": same,
        "[at least] <factor> as (many|much) [<counted>] as $others [has]": lambda factor, unit: _has(
            term(
                "every {v} in {0} has {1}",
                OTHERS.term,
                term("@x is at least {0}", times(factor, balance(unit or IT))),
            ),
            unit or IT,
        ),
        "<several> (more <counted>|<counted> more) than $others": _ahead,
        "no <counted> [left] to (<word>|lose|pay|give|spend)": lambda unit, _: _has(NONE, unit),
        "(at least as (many|much)|no $less) <counted> (as|than) <one> [do~|have~]": lambda unit, who: term(
            "{0} is at least {1}", balance(unit), balance(unit, who.term if who != THEY else Formula("@them"))
        ),
        "(both|all of|each of) <having>": same,
        "[at least] (one|<number>) (each of|of each of) <units>": lambda n, units: both(
            *(_has(term("@x is at least {0}", n or ONE), unit) for unit in units)
        ),
        "<several> (<$moreless> <counted>|<counted> <$moreless>) than <one> [do~|have~]": _apart,
        "<relation> <share> of [all] [the] [outstanding|existing] <counted> [in"
        " (existence|play|circulation)]": lambda relation, share, unit: _has(
            term(
                f"@x is {relation} {{0}}",
                times(
                    share,
                    term("the sum of {0}", term("{1} for each {v} in {0}", PLAYERS.term, balance(unit))),
                ),
            ),
            unit,
        ),
        "$more [<counted>] than (all [the] other $players|everyone else|the others|the rest) (combined|[put"
        "|taken] together)": lambda unit: _has(
            term(
                "@x is more than {0}",
                term("the sum of {0}", term("{1} for each {v} in {0}", OTHERS.term, balance(unit or IT))),
            ),
            unit or IT,
        ),
        "[strictly] more than $others [has]": _has(_beyond_all("more", IT), IT),
        "$a lead of <several> <counted> [over ($others|the (runner-up|next $player)|second place)]": _ahead,
        "<having> (, and|as well as|plus|but|while having|with) <having2>": both,
        "<having> (at (one|the same) time|together|each)": same,
        "(at one time|at the same time) <having>": same,
        "neither <counted> nor <counted2>": lambda a, b: both(_has(NONE, a), _has(NONE, b)),
        "?($a <$higherlower> <unit>|<$moreless> <counted>)": lambda a, unit, b, other: _apart(
            SOME, "more" if (a or b) in ("more", "higher") else "less", unit or other, THEY
        ),
        "(strictly|outright) the $most <unit>|the $most <unit> outright": lambda unit: _has(
            _beyond_all("more", unit), unit
        ),
        "(strictly|outright) the $least <unit>|the $least <unit> outright": lambda unit: _has(
            _beyond_all("less", unit), unit
        ),
        "the <ordinal> $most [<unit>]": lambda place, unit: _placed(place, unit or IT),
        "??<counted>": lambda unit: (
            _has(SOME, replace(unit, vague=True)) if unit.word.endswith("s") else None
        ),
    },
    "standing": {
        "in (first place|the lead)|leading|winning|ahead": leading(POINTS, "largest"),
        "in last place|last|trailing": leading(POINTS, "smallest"),
        "in (sole first place|the sole lead)|the sole leader|alone in (first place|the lead)": _has(
            _beyond_all("more", POINTS), POINTS
        ),
        "on the winning side [of (the|$any) vote]|in the majority": _WINNING,
        "on the losing side [of (the|$any) vote]|in the minority": _LOSING,
        "in <ordinal> [place]": _placed,
    },
    "since": {
        "[during|in|within|for] (this|that|the [current|same]) [calendar] <$period>"
        "|[during|in] the <$period> [that] (ended|gone|ending|past)|all <$period>"
        "|(during|in) ($a|any) [given|calendar] <$period>"
        "|[during|in|for] the (whole|entire) <$period>": _since,
        "today": _since("day"),
        "[during|in] (the (previous|preceding)|last) <$period>": lambda period: term(
            "@since", period, "past"
        ),
        "(in|within|during|for) the (last|past|previous|preceding) <span>|(in|for) <span>": "now minus {0}",
        "(in|within|during) the (last|past) <$span>": lambda unit: term("@since", unit, "rolling"),
        "[counting] (since|from [when]) this rule ($passes|take~ effect)|in total|in all|so far": EVER,
        "since (the (previous|last) (one|<word>|<$weekday> [ended|began])|last <$weekday>)": lambda *_: term(
            "@since", "", "round"
        ),
        "(during|in) (it|that (time|period))": term("@since", ""),
        "since this rule ($passes|take~ effect) or <since> whichever is later": same,
    },
    # What can be said of "they".
    "trait": {
        "[have~] ($has|$is (on|at|holding|left with)) <having>": same,
        "[have~] (reach~|accumulate~|amass~|collect~|get~ to|hit~|attain~|achieve~|acquire~|gather~"
        "|rack~ up|build~ up|save~ up|get~ (up|down) to|(fall~|drop~|$is down|$gets reduced) to"
        "|land~ on|end~ up with) <having>": _attained,
        "$is <standing>": same,
        "lead~": leading(POINTS, "largest"),
        "?$is <comparison> [<counted>]"
        "|(go~|fall~|drop~|get~) <comparison> [<counted>]": lambda comparison, unit: _has(
            comparison, unit or IT
        ),
        "(exceed~|pass~) <number> <counted>": lambda number, unit: _has(
            term("@x is more than {0}", number), unit
        ),
        "(run~|$is) out of <counted>": lambda unit: _has(NONE, unit),
        "[have~|did] voted <side> [<proposal>] [themselves]|did vote <side> [<proposal>]": _voted,
        "?(vote|votes) <side> [<proposal>]|cast~ $a (vote <side>|<side> vote) [[on] <proposal>]": _voted,
        "(vote~|$is|end~ up) <standing>": same,
        "(support~|back~|approve~) <proposal>": lambda proposal: _voted("@supporters", proposal),
        "oppose~ <proposal>": lambda proposal: _voted("@opponents", proposal),
        "?[have~] (vote~|cast~ ($a (vote|ballot)|votes|ballots)|take~ part|participate~) [(on|in) (<proposal>"
        "|the vote)]"
        " [at all"
        "|either way]": lambda proposal: _voted("@voted", proposal),
        "?abstain~ [on <proposal>]": lambda proposal: denial(
            _voted("(@supporters union @opponents)", proposal)
        ),
        "voted with the majority": implying(
            "decided",
            term(
                "@they is in {0}",
                term(
                    "if @for is more than @against then @supporters else (if @against is more than @for then"
                    " @opponents else [])"
                ),
            ),
        ),
        "$is (its|the) $author [of $the $proposal]"
        "|(proposed|made|submitted|wrote) (it|$the $proposal)": "@they is the proponent of @proposal",
        "$is the (only|sole|lone) (one|$player|voter) (to vote|$who vote~|voting)"
        " <side> [<proposal>]": lambda side, p: both(_voted(side, p), term("the count of {0} is 1", side)),
        "joined [the game] (less than <span> ago|(within|in) the (last|past)"
        " <span>)": "now is before the joining time of @they plus {0}",
        "joined [the game] (more than|at least) <span> ago"
        "|have~ been (a player|playing|in the game) for"
        " [at least] <span>": "now is at least the joining time of @they plus {0}",
        "($not|$is not) <trait>": denial,
        "$is not <standing>": denial,
        "$is not (its|the) $author": "@they is not the proponent of @proposal",
        "<trait> (and|but) [$who] <trait2>": both,
        "<trait> or [$who] <trait2>": "{0} or {1}",
        "??$is [$a] <echoed>": lambda word: term("@called", word),
        "$is not <echoed>": lambda word: denial(term("@called", word)),
        "$has both $a <counted> and $a <counted2>": lambda a, b: both(_has(SOME, a), _has(SOME, b)),
        "??$is in <echoed>": lambda word: term("@called", word),
        "(come~ to|manage~ to) <trait>|end~ up <trait>": same,
        "($has|can (afford|cover|pay)) (that (many|much)|enough [<counted>]|them|it|the ($fee|total|lot"
        "|purchase)|the <number>"
        " <counted>) [to (spend|give|pay|spare)]|can (afford [to]|pay)": lambda *_: Formula("@afford"),
        "(can not|$is unable to) (afford|cover|pay) [it|this|that|them|to|the ($fee|amount|sum|lot)|all"
        " of it]"
        "|do~ not have enough [<counted>]|$is short": lambda _: denial(Formula("@afford")),
        "(lead~ [$others]|$is ahead [of $others]) by <several> <counted>"
        "|$is <several> <counted> (ahead|clear) of $others": lambda gap, unit: _ahead(gap, unit),
        "(lack~|$is without) [$a|any] <counted>": lambda unit: _has(NONE, replace(unit, vague=True)),
        "(lack~|$is (without|short of)) (the|enough|sufficient) <counted>": lambda _: denial(
            Formula("@afford")
        ),
        "$is <several> <counted> <$ahead> <one>": lambda gap, unit, word, who: _apart(
            gap, "more" if word == "ahead of" else "less", unit, who
        ),
        "(cast~|have~ cast) no (vote|votes|ballot) [on <proposal>]": lambda proposal: denial(
            _voted("@voted", proposal)
        ),
        "<trait> (by the time|before|when) ((its|the) (vote|voting period)|voting|it) $ends": lambda test: (
            test if mentions(test, "@voted") else None
        ),
        "$has ($less|too few|not enough) [than that]": denial(Formula("@afford")),
        "$has (so|that) (many|much)|$has at least that (many|much)": Formula("@afford"),
        "(do~ so|(judge~|rule~ on) it|deliver~ it|vote~) <deadline>": in_time,
        "$has any to <word>": lambda _: _has(SOME, IT),
        "(vote~|back~|$is) [for|with|on] the (winning side|majority) [(on|of)"
        " $any ($proposal|vote)]": _WINNING,
        "(vote~|back~|$is) [for|with|on] the (losing side|minority) [(on|of) $any ($proposal|vote)]": _LOSING,
        "cast~ the (only|sole|lone) (vote <side>|<side> vote) [[on] <proposal>]": lambda side, p: both(
            _voted(side, p), term("the count of {0} is 1", side)
        ),
        "<trait> (while|with|whilst) [they] (<trait2>|<having>)": both,
        "vote~ (the same [way] as|as|with) <one> [did] [on <proposal>]": lambda who, _: _like(who, True),
        "vote~ (the opposite way (to|from)|differently (to|from)) <one> [on <proposal>]": lambda who, _: (
            _like(who, False)
        ),
        "both <trait> and <trait2>": both,
        "vote~ <proposal> down": lambda proposal: _voted("@opponents", proposal),
        "vote~ <proposal> (in|through)": lambda proposal: _voted("@supporters", proposal),
        "(sit~ <proposal> out|skip~ <proposal>)": lambda proposal: denial(_voted("@voted", proposal)),
    },
    "verdict": {
        "<$verdict>": lambda word: Formula(f'@verdict is "{word}"'),
        "<verdict> or <verdict2>": "{0} or {1}",
    },
    "test": {
        "<one> <trait>": lambda who, trait: given("they", who.term, trait),
        "<stock> <state>": _of_stock,
        "?<total> <state>": lambda amount, state: (
            compare(amount, state) if amount.form != "@balance" else None
        ),
        "(it|$the $proposal) <fate>": same,
        "the vote $is unanimous": UNANIMOUS,
        "the (vote|votes|result) [on (it|$any $proposal)] $is (tied|a tie|even|split evenly)"
        "|the votes for and [the votes|those] against [it|$any $proposal] $is (equal|tied|level)"
        "|there $is $a tie": "@for is @against",
        "[$any|the] (earlier|previous|other|prior) (one|$proposal) of theirs $is $open"
        "|(one|any|another) of their $proposals $is $open|their (previous|last|earlier) (one|$proposal) $is"
        " $open|another of theirs $is $open": compare(THEIR_OPEN, SOME),
        "(the $players (between them|together|collectively|jointly) $has|the $players $has (between them"
        "|together|a total of)|there $is [a total of]) <several> <counted> [between them|in total|in (play"
        "|the game|existence|circulation)|altogether|combined]": lambda several, unit: compare(
            term("the sum of {0}", term("{1} for each {v} in {0}", PLAYERS.term, balance(unit))), several
        ),
        "<several> (vote|votes) $is cast $against [it]": lambda several: compare(
            Formula("@against"), several
        ),
        "<several> <votes> $is cast $for [it]": lambda several, _: compare(Formula("@for"), several),
        "the $shop $is open|it $is open": Formula("@opening"),
        "?<headcount> <trait>": lambda many, trait: compare(count_of(PLAYERS, trait), many),
        "(no other $player|nobody else) <trait>": lambda trait: compare(count_of(OTHERS, trait), NONE),
        "(every other $player|everyone else|all [the] other $players) <trait>": lambda trait: compare(
            count_of(OTHERS, denial(trait)), NONE
        ),
        "<headcount> [have~] vote~ the same way [on (it|$any $proposal)]": lambda many: term(
            "{0} or {1}",
            compare(Formula("the count of @supporters"), many),
            compare(Formula("the count of @opponents"), many),
        ),
        "there $is <support>|<support> ($is|have~ been) cast [on it]": same,
        "there $is <several> <things>": lambda several, count: compare(count, several),
        "<several> ($proposal|$proposals) $is $open": lambda several: compare(
            Formula("the count of @open"), several
        ),
        "[the|its] <votes> (outnumber|exceed) [the|its] (<votes2>|those against)": lambda a, b: term(
            "{0} is more than {1}", a, b or Formula("@against")
        ),
        "[<relation>] <share> of [all] [the] votes [cast] [on it] $is [cast|votes] $for"
        " [it|votes]": lambda relation, share: both(
            Formula("@for is more than 0"),
            term(f"@for is {relation or 'at least'} {{0}}", times(share, Formula("@for plus @against"))),
        ),
        "((the (verdict|judgement)|it) $is|(it|$the $case) $gets (judged|ruled|found)"
        "|they (judge~|rule~) it) <verdict>": same,
        "(it|today) $is <days>": same,
        "there $is $a tie for [the] ($most|first [place]) [<counted>]": lambda unit: term(
            "{0} is more than 1", count_of(PLAYERS, leading(unit or IT, "largest"))
        ),
        "there $is $a tie for [the] ($least|last [place]) [<counted>]": lambda unit: term(
            "{0} is more than 1", count_of(PLAYERS, leading(unit or IT, "smallest"))
        ),
        "$nobody have~ won [yet]": "yes",
        "<test> (and|but) [if] <test2>": both,
        "<test> or [if] <test2>": "{0} or {1}",
        "(they roll~|the (roll|result|die) ($is|show~|come~ up)|it (show~|come~ up)) <face>": same,
        "?in <echoed>": lambda word: term("@called", word),
        "(its|$the $proposal 's) $author <trait>": lambda trait: given(
            "they", Formula("the proponent of @proposal"), trait
        ),
        "$nobody <trait> not even (they|themselves|(its|the) $author)": lambda trait: compare(
            count_of(PLAYERS, trait), NONE
        ),
        "$nobody (else|but (its|the) $author|(other than|but) ((its|the) $author|they|themselves))"
        " <trait>": lambda trait: compare(
            count_of(Who(Formula("players without the proponent of @proposal"), True), trait), NONE
        ),
        "<several> of their $proposals (have~ been|$is) $adopted"
        "|<several> of their $proposals have~ passed": lambda several: compare(
            tally("adopted", None), several
        ),
        "<several> (votes|ballots) (have~ been|$is) cast [on it]": lambda several: compare(
            Formula("the count of @voted"), several
        ),
        "(its|the|the $proposal 's) number <state>|the number of $the $proposal <state>": lambda state: (
            compare(Formula("the number of @proposal"), state)
        ),
        "<several> <counted> (exist~|$is in (existence|play|circulation))": lambda several, unit: compare(
            term("the sum of {0}", term("{1} for each {v} in {0}", PLAYERS.term, balance(unit))), several
        ),
        "there $is (any|some) (dissent|opposition)": "@against is more than 0",
        "<test> (when|at the time|by the time) ([its] voting|the vote|its vote|(the|its) voting period) [on"
        " it] $ends"
        "|<test> at the (close|end) of (voting|the vote|the voting period)": lambda test: (
            test
            if any(mentions(test, name) for name in ("@voted", "@for", "@supporters", "@against"))
            else None
        ),
        "the (one receiving|receiving one) <trait>": lambda trait: given("they", TARGET.term, trait),
        "there $is <several> <counted> (outstanding|issued)": lambda several, unit: compare(
            term("the sum of {0}", term("{1} for each {v} in {0}", PLAYERS.term, balance(unit))), several
        ),
        "(several|two or more|multiple|more than one) [$players|$player] ($is tied|tie~) [for (the $most|the"
        " $least|$most|$least|first|last) [place|<unit>]]|there $is $a tie for (it|that)": lambda _: Formula(
            "@tied"
        ),
        "(no more than|less than|fewer than|at most) <span> have~ (passed"
        "|elapsed) since <outset>": lambda span, start: in_time((span, start)),
        "(more than|over|at least) <span> have~ (passed|elapsed) since <outset>": lambda span, start: denial(
            in_time((span, start))
        ),
        "(it|$the $case) (have~|name~) $a defendant": "the defendant of @case is not nothing",
        "<test> [just] before (it|$the $proposal) $passes": lambda test: (
            test if mentions(test, "@balance") else None
        ),
        "(it|$the $proposal) $is their own": "@they is the proponent of @proposal",
    },
    # What a die shows.
    "face": {
        "[$a] <number>": "@previous is {0}",
        "[$a] <comparison>|(an|$a) <quality> number|<quality>": lambda a, b: compare(
            Formula("@previous"), a or b
        ),
        "[$a] <number> (-|to|through) <number2>": "@previous is at least {0} and @previous is at most {1}",
        "<face> (or|,) <face2>": "{0} or {1}",
    },
    "proviso": {
        "[but] [only] $if <test>|[but] only when <test>": same,
        "([but|and] (not|never)|nor) (if|when|while) <test>": denial,
        "$unless <test>": denial,
    },
    "many": {
        "the (outright|sole|clear) [points] leader": narrowed(
            PLAYERS, _has(_beyond_all("more", POINTS), POINTS)
        ),
    },
    "relative": {
        "?<comparison>": lambda comparison: (
            _has(comparison, IT) if mentions(comparison, "the sum of") else None
        ),
        "whose vote (match~|agree~ with) the (outcome|result)": _WINNING,
    },
}
