"""What can be said of a player, and the tests that "if" introduces."""

from dataclasses import replace

from nomicbot.drafting.grammar.amounts import THEIR_OPEN, held, tally, total
from nomicbot.drafting.grammar.conditions import (
    ADOPTED,
    NONE,
    REJECTED,
    SIGNS,
    SOME,
    UNANIMOUS,
    ahead,
    apart,
    beyond_all,
    count_of,
    having,
    in_time,
    placed,
    share_in_favour,
)
from nomicbot.drafting.grammar.who import implying, leading
from nomicbot.drafting.meaning import (
    EVER,
    IT,
    OTHERS,
    PLAYERS,
    POINTS,
    TARGET,
    Formula,
    Unit,
    Who,
    both,
    compare,
    denial,
    given,
    mentions,
    narrowed,
    rewrite,
    term,
)
from nomicbot.drafting.parser import Table, same

WINNING_SIDE, LOSING_SIDE = (
    implying("decided", term("@they is in {0}", term(sides, ADOPTED)))
    for sides in ("if {0} then @supporters else @opponents", "if {0} then @opponents else @supporters")
)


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
    return given("they", who.term, having(state, unit)) if held(stock) else None


def _like(who: Who, same_way: bool) -> Formula:
    """Whether they voted as another did, or on the other side."""
    sides = ("@supporters", "@opponents")
    tests = [
        f"(@they is in {a} and {{0}} is in {b})"
        for a, b in zip(sides, sides[:: 1 if same_way else -1], strict=True)
    ]
    return implying("decided", term(" or ".join(tests), who.term))


def _backing(side: Formula, fate: Formula, other: Formula, opposite: Formula) -> Formula | None:
    """ "For it and it failed, or against it and it passed" is the losing side."""
    if side == other or {fate, opposite} != {ADOPTED, REJECTED}:
        return None
    return WINNING_SIDE if (side.form == "@supporters") == (fate == ADOPTED) else LOSING_SIDE


def _since(period: str) -> Formula:
    return term("@since", period)


TRAITS: Table = {
    "standing": {
        "in (first place|the lead) [or tied for (it|first)]|leading|winning|ahead": leading(
            POINTS, "largest"
        ),
        "in last place|last|trailing": leading(POINTS, "smallest"),
        "in (sole first place|the sole lead)|the sole leader"
        "|in (first place|the lead) (alone|with nobody tied with them)"
        "|alone in (first place|the lead)": having(beyond_all("more", POINTS), POINTS),
        "on the winning side [of (the|$any) vote]|in the majority": WINNING_SIDE,
        "on the losing side [of (the|$any) vote]|in the minority": LOSING_SIDE,
        "in <ordinal> [place]": placed,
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
        "|(go~|fall~|drop~|get~) <comparison> [<counted>]": lambda comparison, unit: having(
            comparison, unit or IT
        ),
        "(exceed~|pass~) <number> <counted>": lambda number, unit: having(
            term("@x is more than {0}", number), unit
        ),
        "(run~|$is) out of <counted>": lambda unit: having(NONE, unit),
        "[have~|did] voted <side> [<proposal>] [themselves]|did vote <side> [<proposal>]": _voted,
        "?(vote|votes) <side> [<proposal>]|cast~ $a (vote <side>|<side> vote) [[on] <proposal>]": _voted,
        "(vote~|$is|end~ up) <standing>": same,
        "(support~|back~|approve~) <proposal>": lambda proposal: _voted("@supporters", proposal),
        "oppose~ <proposal>": lambda proposal: _voted("@opponents", proposal),
        "?[have~|did] (vote~|cast~ ($a (vote|ballot)|votes|ballots)|take~ part|participate~)"
        " [(on|in) (<proposal>|the vote)] [at all|either way]": lambda proposal: _voted("@voted", proposal),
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
        "$has both $a <counted> and $a <counted2>": lambda a, b: both(having(SOME, a), having(SOME, b)),
        "??$is in <echoed>": lambda word: term("@called", word),
        "(come~ to|manage~ to) <trait>|end~ up <trait>": same,
        "($has|can (afford|cover|pay)) (that (many|much)|enough [<counted>]|them|it|the ($fee|total|lot"
        "|purchase)|the <number>"
        " <counted>) [to (spend|give|pay|spare)]|can (afford [to]|pay)": lambda *_: Formula("@afford"),
        "(can not|$is unable to) (afford|cover|pay) [it|this|that|them|to|the ($fee|amount|sum|lot)|all"
        " of it]"
        "|do~ not have enough [<counted>]|$is short": lambda _: denial(Formula("@afford")),
        "(lead~ [$others]|$is ahead [of $others]) by <several> [<counted>]"
        "|$is <several> [<counted>] (ahead|clear) of ($others|second place)": lambda gap, unit: ahead(
            gap, unit or IT
        ),
        "(lack~|$is without) [$a|any] <counted>": lambda unit: having(NONE, replace(unit, vague=True)),
        "(lack~|$is (without|short of)) (the|enough|sufficient) <counted>": lambda _: denial(
            Formula("@afford")
        ),
        "$is <several> <counted> <$ahead> <one>": lambda gap, unit, word, who: apart(
            gap, "more" if word == "ahead of" else "less", unit, who
        ),
        "(cast~|have~ cast) no (vote|votes|ballot) [on <proposal>]": lambda proposal: denial(
            _voted("@voted", proposal)
        ),
        "<trait> (by the time|before|when) ((its|the) (vote|voting [period])|voting|it) $ends": lambda test: (
            test if mentions(test, "@voted") else None
        ),
        "$has ($less|too few|not enough) [than that]": denial(Formula("@afford")),
        "$has (so|that) (many|much)|$has at least that (many|much)": Formula("@afford"),
        "(do~ (so|it)|(judge~|rule~ on) it|deliver~ it) <deadline>": in_time,
        "$has any to <word>": lambda _: having(SOME, IT),
        "(vote~|back~|$is) [for|with|on] the (winning side|majority) [(on|of)"
        " $any ($proposal|vote)]": WINNING_SIDE,
        "(vote~|back~|$is) [for|with|on] the (losing side|minority)"
        " [(on|of) $any ($proposal|vote)]": LOSING_SIDE,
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
        "<trait> by the (close|end) of (voting|the vote|the voting period)": lambda test: (
            test if mentions(test, "@voted") else None
        ),
        "voted <side> it and it <fate> or [they voted|voted] <side2> it and it <fate2>": _backing,
        "$is in negative <counted>": lambda unit: having(SIGNS["negative"], unit),
        "vote~ (the same way as|with) the [final] (result|outcome)": WINNING_SIDE,
        "miss~ $a vote": denial(_voted("@voted", implying("decided", Formula("@proposal")))),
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
        "the (vote|votes|result) [on (it|$any $proposal)] $is"
        " (tied|a tie|even|level|equal|split evenly)"
        "|the votes for and [the votes|those] against [it|$any $proposal] $is (equal|tied|level)"
        "|there $is $a tie": "@for is @against",
        "[$any|the] (earlier|previous|other|prior) (one|$proposal) of theirs $is $open"
        "|(one|any|another) of their $proposals $is $open|their (previous|last|earlier) (one|$proposal) $is"
        " $open|another of theirs $is $open": compare(THEIR_OPEN, SOME),
        "(the $players (between them|together|collectively|jointly) $has|the $players $has (between them"
        "|together|a total of)|there $is [a total of]) <several> <counted> [between them|in total|in (play"
        "|the game|existence|circulation)|altogether|combined]": lambda several, unit: compare(
            total(unit, PLAYERS), several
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
        " [it|votes]": share_in_favour,
        "((the (verdict|judgement)|it) $is|(it|$the $case|the statement) $gets (judged|ruled|found)"
        "|they (judge~|rule~) it) <verdict>": same,
        "(it|today) $is <days>": same,
        "there $is $a tie for [the] ($most|first [place]) [<counted>]"
        "|(first place|the lead) $is (tied|shared)": lambda unit: term(
            "{0} is more than 1", count_of(PLAYERS, leading(unit or IT, "largest"))
        ),
        "there $is $a tie for [the] ($least|last [place]) [<counted>]": lambda unit: term(
            "{0} is more than 1", count_of(PLAYERS, leading(unit or IT, "smallest"))
        ),
        "$nobody have~ won [yet]": "yes",
        "<test> (and|but) [if] <test2>": both,
        "<test> or [if] <test2>": "{0} or {1}",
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
        "(its|the|the $proposal 's) [$proposal] number <state>"
        "|the number of $the $proposal <state>": lambda state: compare(
            Formula("the number of @proposal"), state
        ),
        "<several> <counted> (exist~|$is in (existence|play|circulation))": lambda several, unit: compare(
            total(unit, PLAYERS), several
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
            total(unit, PLAYERS), several
        ),
        "(several|two or more|multiple|more than one) [$players|$player] ($is tied|tie~)"
        " [for (the $most|the $least|$most|$least|first|last) [place|<unit>]]"
        "|(several|two or more|multiple) $players share"
        " (the ($most|$least) <unit>|(first|last) place|the lead)|there $is $a tie for (it|that)"
        "|it $is $a tie for (first|last) [place]": lambda _: Formula("@tied"),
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
        "[just] before (it $is (made|awarded|paid)|the (award|payment)) <test>": lambda test: (
            test if mentions(test, "@balance") else None
        ),
        "<several> other ($player|$players) <trait>": lambda many, trait: compare(
            count_of(OTHERS, trait), many
        ),
        "?(it|$the $proposal) $is [$a] <echoed>": lambda word: term("@called", word),
        "no <votes> $is cast [on it]|no vote $is cast <side> [it]": lambda votes, side: term(
            "{0} is 0", votes or term("the count of {0}", side)
        ),
        "the $players $has <several> <counted> between them": lambda several, unit: compare(
            total(unit, PLAYERS), several
        ),
        "<test> when its (voting [period]|vote) $ends": lambda test: (
            test if mentions(test, "@opponents") else None
        ),
        "the vote $is unanimous [in favour] among"
        " [all] $players": "the count of @supporters is the count of players",
    },
    "proviso": {
        "[but] [only] $if <test>|[but] only when <test>": same,
        "([but|and] (not|never)|nor) (if|when|while) <test>": denial,
        "$unless <test>": denial,
    },
    "many": {
        "the (outright|sole|clear) [points] leader": narrowed(
            PLAYERS, having(beyond_all("more", POINTS), POINTS)
        ),
    },
    "relative": {
        "?<comparison>": lambda comparison: (
            having(comparison, IT) if mentions(comparison, "the sum of") else None
        ),
        "whose vote (match~|agree~ with) the (outcome|result)": WINNING_SIDE,
    },
}
