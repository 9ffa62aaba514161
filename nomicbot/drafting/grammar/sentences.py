"""Whole sentences: clauses with their occasions and tests, and the rules of voting and winning."""

from dataclasses import replace
from functools import partial

from nomicbot.drafting.grammar.calendar import schedule, weekday_is, weekly
from nomicbot.drafting.grammar.conditions import count_of
from nomicbot.drafting.grammar.deeds import changes, conditional, instead, joined, of_unit
from nomicbot.drafting.grammar.limits import forbid
from nomicbot.drafting.grammar.moves import allow, further
from nomicbot.drafting.grammar.occasions import FIRST_OUTSIDER, LAST_MOVE, meeting, tested
from nomicbot.drafting.grammar.who import excepting
from nomicbot.drafting.meaning import (
    ACTOR,
    AUTHOR,
    EVER,
    GAME,
    IT,
    NEWCOMERS,
    ONE,
    PLAYERS,
    THEY,
    WIN,
    YES,
    ZERO,
    Aside,
    Decree,
    Do,
    Formula,
    If,
    Occasion,
    Precedence,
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
    denial,
    given,
    group,
    mentions,
    narrowed,
    rewrite,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.tokens import base_of
from nomicbot.english.nouns import singular

IS_ADOPTED = "whether a proposal is adopted"


def _on(occasion: Occasion, steps: Steps) -> Steps:
    """In "when they join, players get 5", the occasion is each player's own."""
    first = steps[0] if steps else None
    if occasion.theirs and isinstance(first, Subject) and first.who.term in (PLAYERS.term, NEWCOMERS.term):
        return (Subject(first.who, (When(occasion, first.steps + steps[1:]),)),)
    return (When(replace(occasion, theirs=False), steps),)


def _needs(test: Formula, where: Formula | None = None) -> Steps:
    return (When(Occasion("adoption", test=where), (Require(test),)),)


def _passes_if(where: Formula | None, test: Formula) -> Steps:
    """A threshold of votes is the whole test. Anything else is one more way to pass."""
    counts = any(mentions(test, name) for name in ("@for", "@supporters"))
    if counts and not any(
        mentions(test, words) for words in ("@x is at most 0", "@for is @against", "@against is 0")
    ):
        return (Decree(IS_ADOPTED, test, where),)
    return (Decree(IS_ADOPTED, YES, both(where, test)),)


def _rationed(often: Steps, steps: Steps) -> Steps | None:
    """A limit that is said before the moves that it limits, which then share it."""
    moves = [part.occasion.words for part in walk(steps) if isinstance(part, When) and part.allowed]
    if moves[1:]:
        often = tuple(replace(step, name=moves[0]) if isinstance(step, Ration) else step for step in often)

    def limit(part: object) -> object:
        return replace(part, steps=(*often, *part.steps)) if isinstance(part, When) and part.allowed else part

    return limited if (limited := rewrite(steps, limit)) != steps else None


def _unless_done(done: str, since: Formula | None, test: Formula | None, steps: Steps) -> Steps | None:
    """ "A player who has not claimed the Dole this week may claim it" is a ration, if it is the same deed."""
    pattern = " ".join(part.occasion.words.lower() for part in walk(steps) if isinstance(part, When))
    verb, _, noun = done.partition(" ")
    if verb != "done" and not (
        singular(noun) in pattern and (verb in ("received", "had") or (base_of(verb) or "?") in pattern)
    ):
        return None
    return _rationed((Ration(ONE, since or EVER),), (Subject(narrowed(PLAYERS, test), steps),))


def _anyone(who: Who, test: Formula, steps: Steps) -> Steps | None:
    """ "If a player has..." is said of each player."""
    return (Subject(narrowed(who, test), steps),) if who.term == PLAYERS.term else None


def _weighs(who: Who, weight: Formula) -> Steps:
    return (Decree("the weight of a vote", weight, term("@they is in {0}", group(who))),)


def _exist(units: tuple[Unit, ...], features: Steps | None = None) -> Steps:
    return joined(*((UnitFact("exists", unit), *of_unit(unit, features or ())) for unit in units))


def _shared(stock: tuple[Who, Unit], among: Who, rounding: Formula | None) -> Steps | None:
    """What is left over stays where it was."""
    source, unit = stock
    each = term(
        "{0} divided by {1}", balance(unit, source.term), term("the largest of [1, {0}]", count_of(among))
    )
    share = Shift("pay", given("x", each, rounding) if rounding else each, unit, among)
    return None if source.many else (Subject(source, (share,)),)


def _excepting(steps: Steps, other: Who) -> Steps | None:
    many = [part for part in walk(steps) if isinstance(part, Subject) and part.who.many]
    return (
        rewrite(
            steps, lambda part: replace(part, who=excepting(part.who, other)) if part == many[0] else part
        )
        if len(many) == 1
        else None
    )


def _once_in(steps: Steps, since: Formula) -> Steps | None:
    def limit(part: object) -> object:
        made = isinstance(part, When) and part.occasion.kind not in ("move", "calendar")
        return (
            When(part.occasion, (Ration(ONE, since, quiet=True), *part.steps))
            if made and isinstance(part, When)
            else part
        )

    return limited if (limited := rewrite(steps, limit)) != steps else None


def _likewise(steps: Steps, who: Who, values: tuple[Sum, ...]) -> Steps | None:
    """The same verb again, for someone else."""
    said = [part for part in walk(steps) if isinstance(part, Shift)]
    if len(said) != 1 or said[0].other:
        return None
    return (*steps, Subject(who, tuple(Shift(said[0].how, each.amount, each.unit) for each in values)))


def _first(test: Formula, steps: Steps) -> Steps | None:
    """Only a win needs no memory of who was first."""
    once = (Ration(ONE, EVER, GAME.term, "first", quiet=True),) * (WIN not in steps)
    return (When(Occasion("state", test=test), (*once, *steps)),)


def of_holder(unit: Unit, steps: Steps) -> Steps:
    """Steps in which "it" is the holding just tested."""
    return rewrite(steps, lambda part: unit if part == IT else part)


SENTENCES: Table = {
    # The proposals of which something is said, as a test.
    "proposals": {
        "$any $proposal|[all] $proposals|it|$the $proposal": (None,),
        "($any $proposal|[all] $proposals) (that|which) <fate>": lambda test: (test,),
        "($any ordinary $proposal|ordinary $proposals)": (
            Formula('the flags touched of @proposal does not contain "fundamental"'),
        ),
        "($any $proposal|[all] $proposals) (with|having) <support>": lambda test: (test,),
        "($any $proposal|[all] $proposals) (on which|where|for which) <test>": lambda test: (test,),
        "($any $proposal|[all] $proposals) [made] (by|from) <many>|<many> 's $proposals": lambda who: (
            term("{0} is in {1}", AUTHOR.term, group(who)),
        ),
    },
    "clause": {
        "?<proposals> [$will|$may] ($passes only|only $passes) (if|when) <test>"
        "|<proposals> (can only|may only) $passes (if|when) <test>": lambda which, test: _needs(test, *which),
        "<proposals> [$will] $passes (if and only if|just when|exactly when|when and only"
        " when) <test>": lambda which, test: (Decree(IS_ADOPTED, test, *which),),
        "<proposals> [$will] $passes (if|when|(as|so) long as|provided [that]) <test> [(however|no matter"
        " how|regardless of how) (few|many) [$players] vote~|regardless of (turnout"
        "|abstentions)]": lambda which, test: _passes_if(which[0], test),
        "<proposals> [$will] $passes (with|by|on) <support>": lambda which, test: _passes_if(which[0], test),
        "<proposals> [$will] ($fails|$maynot $passes) (unless|without) (<test>|<support>)"
        "|no <$proposal> ($may $passes|$passes) unless <test>": lambda which, test, support, _: _needs(
            test or support, *(which or ())
        ),
        "<proposals> [$will] ($fails|$maynot $passes) (if|when) <test> [(regardless of|whatever) the (other"
        " votes|vote|result)]": lambda which, test: _needs(denial(test), *which),
        "<proposals> [$will] ($fails|$maynot $passes) [for (lack|want) of [$a] quorum]": lambda which: (
            _needs(denial(which[0])) if which[0] else (Do(Formula("@fails")),)
        ),
        "<proposals> (need~|require~|must (have|get|receive|win|obtain|secure)) <support> [[in order] to"
        " $passes]|it take~ <support> (to pass|for) <proposals> [to $passes]"
        "|[in order] to $passes <proposals> (need~|require~|must (have|get|receive))"
        " <support>": lambda which, test: _needs(test, *which),
        "<headcount> must vote [on $any $proposal] (for|before) (it|$any $proposal) (to|can)"
        " ($passes|count)": lambda many: _needs(compare(Formula("the count of @voted"), many)),
        "[the|$a] quorum [(for|on) ($any $proposal|$proposals|$any vote|voting|$a (decision|vote) on (whether"
        " to adopt $a $proposal|$any $proposal))] ($is [set at]|consist~ of) (<headcount>|<number> [votes"
        "|ballots]) [voting]"
        "|there $is $a quorum of (<headcount>|<number> [votes])": lambda many, least: _needs(
            compare(Formula("the count of @voted"), many or term("@x is at least {0}", least))
        ),
        "(if|when|where) <test> (it|$the $proposal) [$will] $passes"
        " [[and|but] <proviso>]": lambda test, more: _passes_if(None, both(test, more) or test),
        "($a tie|ties|$a tied (vote|$proposal)|tied (votes|$proposals)) $passes [<proviso>]": lambda more: (
            (Decree(IS_ADOPTED, YES, both(Formula("@for is @against"), more)),)
        ),
        "($a tie|ties|$a tied (vote|$proposal)|tied (votes|$proposals)) $fails": _needs(
            Formula("@for is not @against")
        ),
        "(voting|the vote|the voting period) [on (it|$any $proposal|$the $proposal)] [$will] $ends [early]"
        " [and (it|the $proposal) $gets (counted|tallied|resolved)]"
        "|(it|$the $proposal|$any $proposal) $gets (resolved|closed|counted|tallied) [early]": (
            Do(Formula("@closes")),
        ),
        "(voting|the voting period|$any vote|votes) [(on|for) ($any $proposal|$proposals)] [$will]"
        " (last~ [for]|$is [open for]|run~ for|stay~ open for) [exactly] <span> [long]"
        "|(voting|the voting period|$any vote) [on $any $proposal] [$will] $ends [exactly] <span> after it"
        " (start~|open~|begin~)": lambda span: (Decree("the close of a vote", term("now plus {0}", span)),),
        "<many> ($has|get~|cast~) <number> votes [on $any $proposal] [instead of one]": _weighs,
        "(<many> 's (vote|votes)|the (vote|votes) of <many>) (count~|$is worth) (double|twice|as two"
        " [votes])": lambda who: _weighs(who, Formula("2")),
        "$anyone $may change their (vote|votes) [(until|before) (voting|the vote) $ends|while voting is"
        " open]|votes $may be changed [(until|before) (voting|the vote) $ends]": (
            Decree("whether a vote may change", YES),
        ),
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
        "(they|$anyone) $win by <trait>|(they|$anyone) $win by <proper> (if|when) they <trait>"
        "|to win [the game] (they|$anyone) (must|need~ to)"
        " <trait>": lambda test, _: (When(Occasion("state", test=test), (Subject(THEY, (WIN,)),)),),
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
        "(($any|the) (judge|$player)|one) $who (take~ [any] longer [than that]|do~ not|$is (late|later"
        "|slower)|(judge~|deliver~|do~|rule~|give~) [it|so|[their] judgement] [any] (late|later [than that]"
        "|after that)|miss~ (that|the) deadline) <deeds>": lambda steps: (If(None, (Subject(THEY, steps),)),),
        "$anyone $who have~ (never|not [yet]) <done> [before|<since>] [and"
        " <relative>] <permission>": _unless_done,
        "$anyone <relative> and [$who] have~ (never|not [yet]) <done> [before"
        "|<since>] <permission>": lambda test, done, since, steps: _unless_done(done, since, test, steps),
        "<units> $is [each|all|both] [$a] [new] ($stat|currencies|stats|attributes|resources|assets)"
        " [of ($players|$any $player|the game)|(that|which) $any $player $has|(held|owned) by $players]"
        " [<features>]": _exist,
        "there $is $a [new] ($stat|unit of (currency|account)) [$called] [the] <units> [<features>]"
        "|(create|add|introduce) $a [new] $stat [$called] <units> [<features>]": _exist,
        "(our|the [game 's]) (money|currency) [of the game] $is [$called] [the] <units>": _exist,
        "there $is (one|a single|(exactly|only) one|an (item|object) $called the) <counted> [whose <title>"
        " <features>]": lambda unit, name, features: (
            UnitFact("exists", unit),
            *((Subject(GAME, of_unit(name, features)),) if name else ()),
        ),
        "there $is $a <storename> [(which|that) (start~ (with|at)|hold~) <sums>|(holding|containing|with|of)"
        " <sums>|(which|that) start~ [out] empty]": lambda name, values: (
            Subject(
                Who(term("@store", name)), tuple(UnitFact("start", v.unit, v.amount) for v in values or ())
            ),
        ),
        "the <title> $is $a number [of <counted>] <features> [(which|that) <who> <$losing>"
        " <reason>]": lambda name, unit, features, who, _, occasion: (
            Subject(GAME, of_unit(name, features)),
            *(
                (
                    When(
                        occasion,
                        (
                            Subject(
                                AUTHOR if mentions(who, "proponent") else who,
                                (Shift("lose", balance(name, GAME.term), unit or IT),),
                            ),
                        ),
                    ),
                )
                if who
                else ()
            ),
        ),
        "?<counted> <features>": lambda unit, features: (Subject(PLAYERS, of_unit(unit, features)),),
        "the (maximum|most|highest possible) [number of] <unit> [$any $player $may $has] $is"
        " <number>": lambda unit, most: (UnitFact("cap", unit, most),),
        "negative <unit> $is (allowed|permitted|possible|fine)": lambda unit: (UnitFact("negative", unit),),
        "?(<whose>|the) <title> $is [equal to] <amount>": lambda _, name, amount: (
            UnitFact("means", name, amount),
        ),
        "<proper> $is the <storename>": lambda name, office: (
            UnitFact("means", Unit(f"the {office}"), term("@player", name)),
        ),
        "<colour> [day] $is <calendar>": lambda name, occasion: (Do(term("@names", name, occasion, None)),),
        "<many> [each] ($gain|inherit~) $a equal share of"
        " <stock> [<rounding>]": lambda who, stock, rounding: _shared(stock, who, rounding),
        "<proposals> require~ that <test>": lambda which, test: _needs(test, *which),
        "(each|every|any) ((later|subsequent|further) (one|adoption|time|$adopted $proposal)|(one|adoption"
        "|time) (after (that|the first)|thereafter)|of their (later"
        "|subsequent) $adopted $proposals) $yields [them|themselves] [only] <sums>|(after that|thereafter"
        "|(each|every) time after that) (they $gain|(it|each one) $yields [them|themselves]) [only] <sums>"
        " [each time]": lambda values: (Do(term("@thereafter", changes("gain", values))),),
        "<stretch> $is [$a|the] <theme>": lambda facts, theme: (
            (Do(term("@names", theme, occasion, None)),)
            if "dates" in dict(facts) and (occasion := schedule(facts))
            else None
        ),
        "<colour> [day] ($is|fall~ on) [on] <weekdays>"
        "|<weekdays> $is [$a|the] (<theme>|day of <colour>)": lambda name, days, theme: (
            Do(term("@names", name or theme, weekly(days), weekday_is(days))),
        ),
        "this [rule] (take~ precedence over|override~|supersede~|overrule~|prevail~ over|replace~|trump~"
        "|beat~) <rules>": lambda rules: tuple(Precedence("replaces", rule) for rule in rules),
        "this happens (only once|once) (for each|per) $case": (Aside("when a timer ends"),),
        "if <stock> would (go|fall|drop|be) (below|under) <number> it ($is set to|becomes|stops at|stays at)"
        " <number2> [instead]": lambda stock, a, b: (UnitFact("floor", stock[1], a),) if a == b else None,
        "(any|the) (excess|surplus|extra) [<counted>] $is (lost|discarded|wasted|destroyed"
        "|ignored)": lambda _: (Aside("never above"),),
        "if $a award $is ($more) than that they get [only] <number>": lambda most: (
            Aside(rf"amount minus {most.form}\b"),
        ),
        "(if|when) (that|this|it|the result) ($is|come~ out) negative they lose <counted>"
        " instead": lambda _: (Aside("award .* minus "),),
        "(all|everyone) tied (win|wins|share the (win|victory))|ties $is shared"
        "|tied $players (all win|share the (win|victory)|win together)": (
            Aside("who also wins|declare the winners"),
        ),
        "$anyone $may (do|take|perform|choose) one of the following [actions] [<terms>]": lambda steps: (
            When(Occasion("menu"), steps or (), allowed=True),
        ),
        "?(go~|get~) <comparison> [<counted>] and <clause>": lambda limit, unit, steps: (
            When(Occasion("state", test=compare(balance(unit or IT), limit)), steps),
        ),
        "$a <word> $player $is (one|$a $player) <relative>"
        "|$any $player <relative> $is (called|known as|said to be|considered)"
        " [$a] <word>": lambda word, test: (UnitFact("means", Unit(f"is {word}"), test),),
        "?$anyone <relative> $is [$a|in] <word>": lambda test, word: (
            UnitFact("means", Unit(f"is {word}"), test),
        ),
        "?$any $player $is [$a|in] <word> (if|while|when) <test>": lambda word, test: (
            UnitFact("means", Unit(f"is {word}"), test),
        ),
        "(if there $is $a tie|in (case|the event) of $a tie|on $a tie|if (several|two or more|multiple|more"
        " than one) [$players|$player] ($is tied|tie~)|if tied) [for (the $most|the $least|first"
        "|last) [place]] (they (all|each)|all [of them|[the] tied $players]|each [of them"
        "|tied $player]|everyone tied) ($gain (it|them|the $bonus|that)|do~ [so]|$win|pay~ [it]|lose~ (it"
        "|them)|share the (win|victory)|win together|$is affected)": (
            Aside(r"is the (largest|smallest) of"),
        ),
        "$any $proposal (that|which) do~ not (reach|meet|make|achieve) [$a|the] quorum $fails"
        "|without [$a] quorum $any $proposal $fails": (Aside("before a proposal is adopted"),),
        "?[get~|collect~] <several> <counted> and <statements>": lambda limit, unit, steps: (
            (When(Occasion("state", test=compare(balance(unit), limit)), steps),)
            if isinstance(steps[0], Subject)
            and steps[0].who == THEY
            and not any(isinstance(part, When) for part in walk(steps))
            else None
        ),
        "<counted> $maynot be <word> to themselves": lambda unit, verb: (Aside("target is not the player"),),
        "(the ($fee|costs|<counted>)|this $fee|it|they|which|(these|those) <counted>) $gets (refunded"
        "|returned"
        "|paid back"
        "|given back) [to (them|that $player|(its|the) ($author|caller|plaintiff))] <reason>|(they"
        "|(the|its) ($author|caller|plaintiff)) get~ (them|it|the $fee"
        "|the <counted>) back <reason>": lambda _, occasion: (When(occasion, (Do(Formula("@refund")),)),),
        "(the ($fee|<counted>)|this $fee|it|(these|those) <counted>) $gets (refunded|returned|paid back"
        "|given back) [to (them|that $player|(its|the) ($author|caller|plaintiff))]|(they"
        "|(the|its) ($author|caller|plaintiff)) (get~ (them|it|the $fee|the <counted>) back"
        "|$gets refunded)": lambda _: (Do(Formula("@refund")),),
        "<stock> $gets (divided|split|shared|distributed) [out] (equally|evenly) (among|between) <many>"
        " <rounding>|<stock> $gets (divided|split|shared|distributed) [out] (equally|evenly)"
        " (among|between) <many>": _shared,
        "<many> (have~|get~) their (vote|votes) (counted (twice|double)|doubled)": lambda who: _weighs(
            who, Formula("2")
        ),
        "??[only|make (that|it)|or] <sums> [instead] <proviso>": lambda values, test: (
            If(test, (If(YES, (Do(term("@again", values)),), instead=True),)),
        ),
        "(this|that|it|the ($bonus|$fee|amount)) ($is|become~|rise~ to|drop~ to) [only] <sums> [instead]"
        " <proviso>": lambda values, test: (
            If(test, (If(YES, (Do(term("@again", values)),), instead=True),)),
        ),
        "(make (it|that)|(it|that|the ($bonus|$fee|amount)) ($is|become~|pay~))"
        " [only] <sums> [instead]": lambda values: instead((Do(term("@again", values)),)),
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
        "the (one|$player) <word> pay~ nothing|(it|this|doing so) ($is free|cost~ nothing)": lambda _: (
            Aside("(?s)^(?!.*charge )"),
        ),
        "($any|the) (judge|$player) $who <lateness> <deeds>": lambda occasion, steps: (
            When(occasion, (Subject(THEY, steps),)),
        ),
        "(<many>|the $player|they|one) whose $proposal <fate> <deeds>": lambda who, fate, steps: (
            (When(replace(meeting(fate), they=AUTHOR.term), (Subject(THEY, steps),)),)
            if who in (PLAYERS, None)
            else None
        ),
        "so (do~|will|shall) ($anyone $who (join~|register~) [the game] [$later]|[$any|all] new ($player"
        "|$players))|the same (goes|applies) (for|to) ([$any|all] new ($player"
        "|$players)|$anyone $who join~ [$later])": (Aside("starting at"),),
        "?<doing> and <statements>": lambda occasion, steps: (
            _on(occasion, steps)
            if occasion.kind not in ("recalled", "gain", "loss")
            and isinstance(steps[0], Subject)
            and steps[0].who in (THEY, ACTOR)
            else None
        ),
        "$any $player $maynot win [the game] without <having>": lambda having: (
            Subject(narrowed(PLAYERS, denial(having)), (Do(Formula("@barred")),)),
        ),
        "(they|those|these) [$is] all $gone": (Subject(THEY, (Shift("set", ZERO, IT),)),),
        "(they|those|these) $is all (removed|destroyed|lost|cleared|discarded|wiped)": (
            Subject(THEY, (Shift("set", ZERO, IT),)),
        ),
        "<proposals> (must|have~ to|need~ to) <fate> [in order] to $passes": lambda which, test: _needs(
            test, *which
        ),
        "the winner $is the first ($player|one) (to|$who) <trait>": lambda test: _first(test, (WIN,)),
        "[the] first ($player|one|voter) (<notauthor> (to|$who) (vote~|cast~ ($a|their) (vote|ballot)) on"
        " $any $proposal|(to|$who) (vote~|cast~ ($a|their) (vote|ballot)) on $any $proposal <notauthor>)"
        " <deeds>": lambda _, steps: (When(replace(FIRST_OUTSIDER, theirs=False), (Subject(THEY, steps),)),),
        "<having> (wins [the game]|means (victory|they win))"
        "|(having|holding|owning|reaching) <having> wins [the game]": lambda test: _first(test, (WIN,)),
        "(the ($fee|<counted>)|this $fee|it) $is [otherwise] (forfeit|forfeited|lost|kept) [otherwise|if (it"
        " $fails|not)]": lambda _: (Aside("(?s)take .*award "),),
        "<aproposal> $is (called|known as|$a) [$a] <word> [$proposal]"
        "|<aproposal> $is <proper>": lambda which, word, name: (
            (UnitFact("means", Unit(f"is {word or name.lower()}"), which.test),)
            if which.test and which.term.form == "nobody"
            else None
        ),
        "no [new] $proposals (on|at|over) <days>": lambda days: forbid(Occasion("made"), days),
        "no (voting|votes) (on|at|over) <days>": lambda days: forbid(Occasion("vote"), days),
        "?<trait> and <statements>": lambda test, steps: (
            (When(Occasion("state", test=test), steps),)
            if mentions(test, "@balance") and not any(isinstance(part, When) for part in walk(steps))
            else None
        ),
    },
    "done": {
        "done (so|this|it)": lambda: "done",
        "<word> [$article] [<word2>] <word3>": lambda verb, _, noun: f"{verb} {noun}",
        "<word>": same,
    },
    "rules": {
        "(rule|rules) <number>": lambda number: (number,),
        "(any|all|every) (other|earlier|conflicting|existing) (rule|rules)|anything else [in the rules]"
        "|the other rules|other rules": (Formula("any"),),
        "<rules> (and|,) [rule] <number>": lambda rules, number: (*rules, number),
        "?(any|all|every|the) [other] (rule|rules) <remark>|the (ordinary|usual|normal|standard|simple"
        "|earlier|existing|old|current|previous) [simple]"
        " [majority|voting] (rule|rules|majority|requirement|threshold)": lambda _: (Formula("any"),),
    },
    "statement": {
        "<clause>": same,
        "<occasion> <statements>": _on,
        "?(if|should|where|if and when|if ever) <event> <statements>": _on,
        "?$if <test> <statements>": lambda test, steps: (If(test, steps),),
        "$unless <test> <statements>": lambda test, steps: (If(denial(test), steps),),
        "?if <many> <trait> <statements>": _anyone,
        "?if ([any] one|$a single) $player <trait> <statements>": partial(_anyone, PLAYERS),
        "?if <many> 's <unit> <state> <statements>": lambda who, unit, state, steps: _anyone(
            who, given("unit", unit, compare(balance(unit), state)), of_holder(unit, steps)
        ),
        "for <many> , <statements>": lambda who, steps: (Subject(who, steps),),
        "(otherwise|if not|else|failing that) <statements>": lambda steps: (If(None, steps),),
        "(if so|in (that|this) case) <statements>": same,
        "instead <clause>": instead,
        "<terms> <clause>": _rationed,
        "(each|every) <$period> <clause>": lambda period, steps: _rationed(
            (Ration(ONE, term("@since", period)),), steps
        ),
        "(initially|at first|to (begin|start) with|at the (start|beginning) of the game) <who>"
        " ($has|$gain) <sums>": lambda who, values: (
            Subject(who, tuple(UnitFact("start", v.unit, v.amount) for v in values)),
        ),
        "(despite|notwithstanding|regardless of|in spite of|contrary to|as an exception to|for the purposes"
        " of) <rules> <statements>": lambda rules, steps: (
            *(Precedence("despite", rule) for rule in rules),
            *steps,
        ),
        "(instead of|in place of|overriding) <rules> <statements>": lambda rules, steps: (
            *(Precedence("replaces", rule) for rule in rules),
            *steps,
        ),
        "(except (where|when) <rules> (apply~|say~ otherwise)|subject to <rules>|<rules> aside)"
        " <statements>": lambda rules, steps: (*(Precedence("yields", rule) for rule in rules), *steps),
        "<rules> notwithstanding <statements>": lambda rules, steps: (
            *(Precedence("despite", rule) for rule in rules),
            *steps,
        ),
        "?<statement> <reason>": lambda steps, occasion: (
            None if any(isinstance(part, When) for part in walk(steps)) else (When(occasion, steps),)
        ),
        "?<statement> (except [for]|other than|but not|apart from|excluding) <who>": _excepting,
        "(starting|beginning) (with|from|at) $proposal <number> <statements>"
        "|from $proposal <number> (on|onwards|onward) <statements>": lambda first, steps: (
            If(term("the number of @proposal is at least {0}", first), steps),
        ),
        "?<event> , <statements>": lambda occasion, steps: (
            _on(occasion, steps) if occasion.kind in ("joined", "adopted", "rejected") else None
        ),
        "??<flourish> (and|so|,) <statement>": lambda _, steps: steps,
        "?<remark> (, so|and so|therefore) <statement>|([in order|so as] to $motive|because|so that) <remark>"
        " , <statement>": lambda _, steps: steps,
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
        "<statement> (and|but) [$is] (lost|forfeited|forfeit|kept|not) (otherwise|if (it $fails|not|it do~"
        " not))": lambda steps: steps if mentions(steps, "@refund") else None,
        "<statement> ((despite|notwithstanding|regardless of) <rules>|<rules> notwithstanding|(whatever|no"
        " matter what)"
        " <rules> say~)": lambda steps, rules: (*(Precedence("despite", rule) for rule in rules), *steps),
        "<statement> (where <letter> $is|<letter> being) <amount>": lambda steps, letter, amount: (
            UnitFact("means", letter, amount),
            *steps,
        ),
        "if $nobody have~ won [the game] (<calendar>|by <calendar>|before"
        " <date>) <statements>": lambda occasion, date, steps: (
            When(occasion or Occasion("calendar", f"on {date}"), steps),
        ),
        "on [$a (roll|result) of] <face> (<statement>|<deeds>)": lambda face, a, b: (If(face, a or b),),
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
        "<statement> and <who> (with|by) <sums>": lambda steps, who, values: _likewise(steps, who, values),
        "?if (exactly|only) one $player <trait> <statements>": lambda test, steps: (
            If(term("{0} is 1", count_of(PLAYERS, test)), (Subject(narrowed(PLAYERS, test), steps),)),
        ),
        "?(<occasion>|if <event>) , have <sums>": lambda occasion, event, values: _on(
            occasion or event, (Subject(THEY, changes("gain", values)),)
        ),
        "??(<occasion>|if <event>) , <deeds>": lambda occasion, event, steps: _on(
            occasion or event, (Subject(THEY, steps),)
        ),
        "??<statement> , <flourish>": lambda steps, words: (
            steps if words.split()[0] in ("they", "it", "that", "there", "we") else None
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
        "???<deeds>": lambda steps: (
            (Subject(THEY, steps),) if all(isinstance(step, Shift | Subject) for step in steps) else None
        ),
        "??<occasion> <theme> (and|,) <flourish>": lambda occasion, theme, _: (
            Do(term("@names", theme, occasion, None)),
        ),
    },
}
