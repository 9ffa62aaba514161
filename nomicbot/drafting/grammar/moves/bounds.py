"""Who may make a rule's own move, against whom, and with how much."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.amounts import held
from nomicbot.drafting.grammar.limits import forbid, quota
from nomicbot.drafting.grammar.moves.actions import (
    SOMEONE,
    Actions,
    allow,
    any_amount,
    crafting,
    further,
    giving,
)
from nomicbot.drafting.grammar.moves.dealings import theft
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.grammar.steps import joined, lately, ration
from nomicbot.drafting.meaning import (
    ACTOR,
    AMOUNT,
    EVER,
    GAME,
    IT,
    NEVER,
    ONE,
    PLAYERS,
    STRICT,
    TARGET,
    THEY,
    UNPRICED,
    Action,
    Aside,
    Do,
    Formula,
    If,
    Occasion,
    Ration,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Unit,
    UnitFact,
    When,
    Who,
    balance,
    both,
    compare,
    constant,
    denial,
    given,
    mentions,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.tokens import base_of

_SELF = (Do(term("@mentions", Unit("self"))),)  # No move can name its own maker anyway.


def _afterwards(test: Formula) -> Formula:
    """A test of how things stand once the move is made."""
    return term("@afterwards", test)


def _left_with(test: Formula) -> Formula:
    return _afterwards(given("they", Formula("@payer"), test))


def _stands(stock: tuple[Who, Unit], quality: Formula) -> Formula | None:
    there = held(stock)
    return there and _afterwards(given("unit", stock[1], compare(there, quality)))


def _of_a_move(occasion: Occasion, steps: Steps) -> Steps | None:
    return quota(occasion, steps) if occasion.kind == "recalled" else None


def _as_target(verb: str | None, *steps: Step) -> Steps:
    """Limits on a move that is made against "them"."""
    return (When(Occasion("recalled", verb or "", theirs=True, they=TARGET.term), steps),)


def _targeted(verb: str, most: Formula, since: Formula) -> Steps:
    """However many players try."""
    return _as_target(verb, Ration(most, since, THEY.term, "targeted"))


def _per_target(most: Formula | None, since: Formula | None, span: Formula | None = None) -> Steps:
    return (Ration(most or ONE, since or (lately(span) if span else EVER), TARGET.term, "{the player}"),)


def _at_most(most: Formula) -> Steps:
    return (Require(term("@amount is at most {0}", most)),)


def _budget(most: Formula, unit: Unit | None, since: Formula) -> Steps:
    return (Do(term("@budget", most, unit, since)),)


def _over_a_period(actions: Actions, since: Formula) -> Actions | None:
    """In "give up to 5 coins a day", the 5 is for the whole day."""

    def budgeted(step: Step) -> Step:
        match step:
            case Require(Formula("@given", ("x", named, Formula("@x is at most {0}", (most,))))) if (
                named == AMOUNT and constant(most)
            ):
                return Do(term("@budget", most, None, since))
        return step

    made = tuple(replace(each, steps=tuple(map(budgeted, each.steps))) for each in actions)
    return made if made != actions else None


def _one_at_most(actions: Actions, since: Formula) -> Actions | None:
    """ "Claim a Cookie each day" is one a day."""
    shifts = [part for part in walk(actions) if isinstance(part, Shift)]
    free = UNPRICED not in walk(actions) and all(
        each.how == "gain" and constant(each.amount) for each in shifts
    )
    single = free or all(each.amount == ONE for each in shifts)
    return further(actions, ration(ONE, since)) if single and since != EVER else None


def _first_come(many: Formula | None, actions: Actions, since: Formula | None, steps: Steps) -> Steps | None:
    """A race that is run only once may be a real one, unless its verb is one of saying."""
    if not since and not re.match(r"=|\(?(?:claim|apply|ask|request|grab|press|sign)", actions[0].pattern):
        return None
    apiece = ration(ONE, since or EVER) if many else ()
    early = Ration(many or ONE, since or EVER, GAME.term, "first", quiet=True)
    return allow(further(actions, (*apiece, early, *steps)))


def _not_against(whom: Action) -> Steps | None:
    return tuple(Require(denial(step.test)) for step in whom.steps if isinstance(step, Require)) or None


BOUNDS: Table = {
    "test": {
        "(it|this|that|doing so|the <word>) [<$not>|would] <leaving>": lambda _, no, test: (
            denial(test) if no else test
        ),
        "<stock> (<$not> (end~ up|become~|go~|fall~|drop~)|[would] (end~ up|stay~|remain~)"
        "|would (be|go|fall|drop|become)) <quality>": lambda stock, no, quality: _stands(
            stock, denial(quality) if no else quality
        ),
        "(they|the (sender|giver|payer|donor)) <reserve>": same,
        "either ($player|party|of them) <trait>": lambda test: term(
            "{0} or {1}", test, given("they", TARGET.term, test)
        ),
        "(both [$players|parties|of them]|they both) <trait>": lambda test: both(
            test, given("they", TARGET.term, test)
        ),
        "neither [$player|party|of them] <trait>": lambda test: both(
            denial(test), denial(given("they", TARGET.term, test))
        ),
        "(they (buy~|order~|purchase~|sell~) <comparison> [<counted>]"
        "|<comparison> [<counted>] $is (bought|sold)) [$atatime]": lambda size, _: compare(AMOUNT, size),
    },
    "leaving": {
        "(leave~|put~|take~|bring~|drop~) (them|themselves|the (sender|giver|payer))"
        " (with <having>|<comparison> [<counted>])": lambda having, limit, unit: _left_with(
            having or compare(balance(unit or IT), limit)
        ),
        "(leave~|put~|take~|bring~|push~|make~) <stock> <quality>": _stands,
        "(leave~ $recipient with|(bring~|take~) $recipient to) <having>": lambda test: _afterwards(
            given("they", TARGET.term, test)
        ),
    },
    # The least or the most that may be named.
    "extreme": {
        "(the|$a) (minimum|smallest) [amount|sum|<word>] [allowed] ($is|of) <number>"
        " [<counted>]": lambda noun, least, _: (
            noun,
            (Require(term("@amount is at least {0}", least)),),
        ),
        "(the|$a) (maximum|largest) [amount|sum|<word>] [allowed] ($is|of) <number> [<counted>]"
        "|(no [single|one] <word> $may|($any|the) [single|one] <word> $maynot)"
        " (exceed|be [of|for] more than) <number>"
        " [<counted>]": lambda noun, most, _: (noun, _at_most(most)),
    },
    "reserve": {
        "[would] (keep~|retain~|$is left with|end~ up with) <having> [left [over]|afterwards|in reserve]"
        "|[would] $has <having> (left over|[left] afterwards|remaining|after (paying|doing so))": _left_with,
    },
    # What a "not" forbids of a move.
    "overstep": {
        "[$towards] the same ($player|victim|target|recipient|one) (more than <times>|twice|again|a second"
        " time) [<per>|(for|within) <span>]": _per_target,
        "[$towards] (any one|any given|$a single|any single) $player more than <times> [<per>]": _per_target,
        "[$towards] the same ($player|victim|target|recipient|one) (twice|two times) (in a row|running"
        "|consecutively|in succession)|[$towards] (the $player|whoever) they (<word> last|last <word>)"
        " [$towards]": lambda *_: (Do(Formula("@repeated")),),
        "[$towards] (whoever|the ($player|one) [$who])"
        " ([last] <word> [it|one] [$towards] (them|themselves|they)"
        " [last|most recently]|(they|that $player) (got|received) it from)": lambda _: (
            Do(Formula("@returned")),
        ),
        "[$towards] <another>": _not_against,
        "[$towards] themselves": _SELF,
        "(someone|$a $player|anyone) 's last (<counted>|one)|their last (<counted>|one)": lambda unit: (
            Require(_left_with(term("{0} is at least 1", balance(unit or IT)))),
        ),
        "(more than|over) <number> [<counted>] [in total|total|in all] <per> [in total]": _budget,
        "(more than|over) <sum> $atatime": lambda most: _at_most(most.amount),
        "more [<counted>] [$atatime] than (<one> $has <counted2>|<total>)": lambda _, who, unit, most: (
            _at_most(most or balance(unit, who.term))
        ),
        "more [<counted>] than they ($has|can afford)": lambda _: (STRICT,),
        "<overstep> (or|nor|and (not|never)) <overstep2>": joined,
        "(more than <times>|twice|again) $towards the same ($player|victim|target|recipient|one)"
        " [<per>|(for|within) <span>]": _per_target,
        "so as to <leaving>": lambda test: (Require(denial(test)),),
        "(more than|over) <number> [<counted>] $towards (the same|any one|$a single|any given) $player"
        " <per>": lambda most, unit, since: (Do(term("@budget", most, unit, since, "each")),),
    },
    "term": {
        "([and|but|though] (not|never|no)|except|other than) <overstep>": same,
        "[and|but] [<$nomore>] <number> [<counted>] [in total|total|in all]"
        " <per>": lambda only, most, unit, since: (
            _budget(most, unit, since) if only or since != EVER else None
        ),
        "$if the (total|aggregate|sum) [number|amount] [of <counted>] [that]"
        " (they <word>|[so] <word> by (them|that $player|any one $player)) <per>"
        " ((do~ not|$maynot) exceed|$is (at most|(no|not) more than))"
        " <number> [<counted2>]": lambda a, _, since, most, b: _budget(most, a or b, since),
        "[and|but] [up to] $nomore <sum> $atatime [at most]|[but] <sum> $atatime at most": lambda most: (
            _at_most(most.amount)
        ),
        "[but] [they] (must|have~ to) <reserve>": lambda test: (Require(test),),
        "[with] <extreme>": lambda extreme: extreme[1],
        "(of|by) the (owner|giver|sender|holder)|for each $sending": _SELF,
        "$if (they <word> [away] $nomore|nobody <word> [away] more than) <number> [<counted>]"
        " [in total] <per>": lambda _, most, unit, since: _budget(most, unit, since),
    },
    "permission": {
        "$may [only] [<terms>] <action>"
        "|$is (entitled|allowed|permitted) <terms> to <action>": lambda terms, actions: allow(
            further(actions, terms or ())
        ),
        "[$must] $pay <sums> to <making> <counted>": lambda values, verb, unit: crafting(verb, unit, values),
        "$maynot <doing> [away|over|out] <overstep>": _of_a_move,
        "$may [only] <word> $nomore <number> <counted> [in total]"
        " (<per>|$atatime)": lambda verb, most, unit, since: quota(
            Occasion("recalled", f"{verb} {unit.word}"),
            _budget(most, unit, since) if since else _at_most(most),
        ),
        "$maynot $gain more than <number> <counted> (by|from|through)"
        " <word> <per>": lambda most, unit, noun, since: quota(
            Occasion("recalled", noun), (Do(term("@budget", most, unit, since, "gain")),)
        ),
        "(must|have~ to) <reserve>": lambda test: quota(LAST_MOVE, (Require(test),)),
        "($maynot be|$is (immune to|safe from|protected from) [being]) <word> [from]"
        "|$is (immune|safe|protected|off limits)": lambda verb: _as_target(verb, Require(NEVER)),
        "$maynot be <word> [from] (more than <times>|twice|again) <per>": lambda verb, most, since: _targeted(
            verb, most or ONE, since
        ),
        "$may [only] be <word> [from] <often>": lambda verb, often: _targeted(
            verb, often[0].most, often[0].since
        ),
        "$maynot <word> another [one]": lambda verb: forbid(Occasion("recalled", verb, theirs=True)),
        "$maynot <$trade> more than <number> <counted> [each]": lambda verb, most, unit: quota(
            Occasion("recalled", f"{verb} {unit.word}"), _budget(most, unit, EVER)
        ),
        "$is too <colour> to <doing>": lambda _, occasion: forbid(occasion),
        "$may <doing> no (more|longer|further)": forbid,
        "$maynot be (given|sent|handed|paid) (any|anything|more|any more|<counted>)": lambda _: _as_target(
            "transfer", Require(NEVER)
        ),
        "$maynot (send|give) (or|nor) receive [<counted>]": lambda _: (
            forbid(Occasion("recalled", "transfer", theirs=True)) + _as_target("transfer", Require(NEVER))
        ),
        "$maynot $has (more than|over) <number> [<counted>] [of them] [at (a|one) time]"
        "|$may [only] $has (at most|up to|no more than|only) <number> [<counted>] [of them]"
        " [at (a|one) time]": lambda most, unit: (UnitFact("cap", unit or IT, most),),
    },
    "action": {
        "<action> [in total] <per> [in total]": _over_a_period,
        "<core> <per>": _one_at_most,
        "<$steal> <wares> <per> <source>": lambda verb, goods, since, whom: _one_at_most(
            theft(verb, goods, whom), since
        ),
    },
    "clause": {
        "?only <who> <permission>": lambda who, steps: (
            (Subject(who, steps),)
            if all(isinstance(s, When) and s.occasion.kind == "move" for s in steps)
            else None
        ),
        "the (amount|quantity|number) [<word>] (must|shall|have to) be <bounds>": lambda _, steps: quota(
            LAST_MOVE, steps
        ),
        "[$any] <counted> $may be <$given> (from one $player to another|between $players"
        "|to (any other $player|anyone [else]|another $player|other $players)|among $players)"
        " [of their owner]|<counted> $is (transferable|tradeable|tradable)"
        " [between $players]": lambda unit, verb: allow(
            giving(
                (verb and verb != "traded" and base_of(verb.split()[0])) or "(give|transfer|trade)",
                any_amount(unit),
                Action(SOMEONE),
            )
        ),
        "(max|maximum|limit|at most|only|no more than) <number> [<counted>] [each|per $player] <per>"
        " [each|per $player]": lambda most, unit, since: (
            When(LAST_MOVE, (Do(term("@budget", most, unit, since)),)),
        ),
        "[the] first [<number>] ($player|$players|one) (to <action> [<within>]|<within> to <action>) <deeds>"
        "|whoever $is [the] first to <action> [<within>] <deeds>"
        "|<within> [the] first [<number>] ($player|$players|one) to <action> <deeds>": _first_come,
        "[$any|the] [single|one] <word> (must|shall|have to|$may only) be [of|for]"
        " <bounds>": lambda noun, steps: quota(Occasion("recalled", noun), steps),
        "<extreme>": lambda extreme: quota(Occasion("recalled", extreme[0] or ""), extreme[1]),
        "([$this|[$any|the] <word>] $void (on|against) <another>|[$any] <word> to <another>"
        " $void)": lambda noun, whom: (
            (steps := _not_against(whom)) and quota(Occasion("recalled", noun or ""), steps)
        ),
        "<title> (<number> $is (as high as it goes|the (top|highest|maximum|limit|cap) [[of] <colour>])"
        "|$maynot be raised (above|past|beyond) <number>)": lambda name, most, _: (
            UnitFact("cap", name, most),
            Aside(f"(?i)award 1 .?{name.word}"),
        ),
        "[$any] <word> of <comparison> [<counted>] [at (one|a) time] $void": lambda noun, limit, _: forbid(
            Occasion("recalled", noun), compare(AMOUNT, limit)
        ),
        "[$this|the <word>|$a <word>] $void (if|when) <test>": lambda noun, test: forbid(
            Occasion("recalled", noun or ""),
            given("they", Formula("@either"), test) if mentions(test, "@they") else test,
        ),
        "(it|the (target|victim|recipient)) (must|have~ to) be <another>": lambda whom: (
            quota(LAST_MOVE, whom.steps) if whom.steps else None
        ),
        "the (target|victim|recipient) (must|have~ to|need~ to) <trait>": lambda test: quota(
            LAST_MOVE, (Require(given("they", TARGET.term, given("them", ACTOR.term, test))),)
        ),
        "<having> (protect~|shield~) (them|themselves|$a $player|its (owner|holder)) (from|against) [being]"
        " <word>|(having|owning|holding) <having> (protect~|shield~) (them|themselves|$a $player) (from"
        "|against) [being] <word>": lambda test, verb: forbid(
            Occasion("recalled", verb), given("they", TARGET.term, test)
        ),
        "$nomore <number> <counted> $may be <word> [by (any one|$a"
        "|each) $player] <per>": lambda most, unit, verb, since: quota(
            LAST_MOVE, (Do(term("@budget", most, unit, since)),)
        ),
        "no <doing> <overstep>": _of_a_move,
        "no <doing> ([$towards] themselves|their own) [[,] <remark>]|no self <word>": lambda *_: (
            Aside("target is not the player"),
        ),
        "$any $player $who have~ been <word> [from] <since> $maynot be <word2> [from] [again]"
        " [<since2>]": lambda verb, since, again, _: (
            (Subject(PLAYERS, _targeted(verb, ONE, since)),) if verb == again else None
        ),
        "the most [that] (they|$any $player) $may <word> ($atatime $is <number>|<per> $is <number>)"
        " [<counted>]": lambda verb, most, since, unit: quota(
            Occasion("recalled", verb), _budget(most, unit, since) if since else _at_most(most)
        ),
        "the same (<word>|$player) $maynot be <word2> [from] (more than <times>|twice|again)"
        " <per>": lambda _, verb, most, since: (Subject(PLAYERS, _targeted(verb, most or ONE, since)),),
        "$any $player $who have~ been <word> [from] $maynot be <word2> [from] again [by anyone]"
        " (for|within) <span>": lambda verb, again, span: (
            (Subject(PLAYERS, _targeted(verb, ONE, lately(span))),) if verb == again else None
        ),
        "(they|$any $player) (buy~|sell~|purchase~) them one at a time|one at a time": (
            When(LAST_MOVE, (Do(Formula("@singly")),)),
        ),
        "no <$sending> $may <leaving>": lambda noun, test: forbid(Occasion("recalled", noun), test),
        "the total [number|amount] [of <counted>] [which|that] (any one|$a|each) $player <word>"
        " <per> $maynot exceed <number> [<counted2>]": lambda unit, verb, since, most, other: quota(
            Occasion("recalled", verb), _budget(most, unit or other, since)
        ),
        "there $is no <title> (above|beyond|higher than) <number>": lambda name, most: (
            UnitFact("cap", name, most),
            Aside(f"(?i)(award|deliver) 1 .?{name.word}"),
        ),
        "(no <word> $may|$any <word> $maynot) be (made|done|performed) <proviso>": lambda noun, test: forbid(
            Occasion("recalled", noun, theirs=True), test
        ),
        "?(it|they|[$any|the] <title>) $maynot be <word> <barring>": lambda _, verb, test: (
            forbid(Occasion("recalled", verb, theirs=True), test)
            if base_of(verb) and not mentions(test, "@they is")
            else None
        ),
        "if the (target|victim) of $any <word> <trait> <statements>": lambda noun, test, steps: (
            When(Occasion("recalled", noun, theirs=True), (If(given("they", TARGET.term, test), steps),)),
        ),
        "<letter> ($may be (at most|no more than|up to)"
        "|$maynot (exceed|be more than)) <number>": lambda letter, most: quota(
            LAST_MOVE, (Require(term("{0} is at most {1}", balance(letter, GAME.term), most)),)
        ),
        "it only works (on|against) <another>": lambda whom: (
            quota(LAST_MOVE, whom.steps) if whom.steps else None
        ),
    },
    "bounds": {
        "$a [positive] (whole number|integer)|positive": (Aside("amount is whole"),),
        "[$a [positive] (whole number|integer)] <comparison> [<counted>] [inclusive]": lambda limit, _: (
            Require(compare(AMOUNT, limit)),
        ),
        "(no|not) ($more than|exceeding) (<one> $has|<whose> balance)": lambda *_: (STRICT,),
        "<bounds> [and] <bounds2>": joined,
    },
    "proviso": {
        "when (buying|ordering|purchasing|selling) <comparison> [<counted>] [$atatime]": lambda size, _: (
            compare(AMOUNT, size)
        ),
    },
}
