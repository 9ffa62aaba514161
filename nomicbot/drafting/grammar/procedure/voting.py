"""What becomes of a proposal: majorities, quorums, vetoes, ties, and when its vote closes."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.conditions import UNANIMOUS
from nomicbot.drafting.grammar.steps import joined
from nomicbot.drafting.meaning import (
    AUTHOR,
    NEVER,
    OTHERS,
    YES,
    Aside,
    Decree,
    Formula,
    Occasion,
    Require,
    Step,
    Steps,
    When,
    both,
    compare,
    denial,
    given,
    group,
    mentions,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same

IS_ADOPTED, CLOSES = "whether a proposal is adopted", "whether a vote closes early"
PERIOD = "the close of a vote"
ORDINARY = Formula('the flags touched of @proposal does not contain "fundamental"')
_TIE, _TURNOUT = Formula("@for is @against"), Formula("the count of @voted")
_PASSES = (Decree(IS_ADOPTED, term("@enough", YES)),)  # The writer settles whether it is the only way.
_FAILS = (When(Occasion("adoption"), (Require(NEVER),)),)
_CLOSES = (Decree(CLOSES, YES),)
_OTHERWISE_FAILS = (Decree(IS_ADOPTED, NEVER),)
_SUDDEN = re.compile(
    r"(?i)^(?!.*\b(?:ends|closes|close of|end of|counted)\b).*\b(?:immediately|instantly|at once|on the spot"
    r"|(?:straight|right) ?away|there and then|then and there|as soon as|the (?:moment|instant))\b"
)


def counts_votes(test: Formula) -> bool:
    """Whether a test is of how much support there is, and not of whose."""
    counted = mentions(test, "the count of") or mentions(test, "the sum of")
    return mentions(test, "@for") or (mentions(test, "@supporters") and counted)


def _names_someone(node: object) -> bool:
    return mentions(node, "@store") or mentions(node, "@player")


def is_majority(test: Formula) -> bool:
    """Whether a test can be the whole of what a proposal needs. A tie, or having no enemies, is one case."""
    cases = ("@x is at most 0", _TIE.form, "@against is 0")
    return counts_votes(test) and not _names_someone(test) and not any(mentions(test, each) for each in cases)


def _clear(steps: Steps) -> Steps | None:
    """Beside an officer, "two other players" may not be other than the author."""
    return (
        None
        if _names_someone(steps) and (mentions(steps, "{0} without {1}") or OTHERS.term in walk(steps))
        else steps
    )


def _of_a_vote(test: Formula | None) -> bool:
    """Whether a test is of a vote that is still undecided. In "it fails if...", "it" may be anything."""
    names = ("@proposal", "@for", "@against", "@supporters", "@opponents", "@voted", "@absentees")
    return any(mentions(test, name) for name in names) and not mentions(test, "@outcome")


def _if(test: Formula | None, steps: Steps) -> Steps | None:
    """What becomes of a proposal, but only when a test holds."""
    if test == _TIE and any(isinstance(step, When) and step.occasion.words == "needs" for step in steps):
        return None  # "In a tie it passes only if..." is a way to pass, and no bar.

    def limited(step: Step) -> Step:
        match step:
            case Decree(_, Formula("@enough", (old,))):
                return replace(step, answer=term("@enough", test if old == YES else both(test, old)))
            case Decree():
                return replace(step, where=both(test, step.where))
            case When(_, (Require(old),)) if test:
                bar = test if old == NEVER else term("{0} and {1}", test, denial(old))
                return replace(step, steps=(Require(denial(bar)),))
        return step

    return (
        _clear(tuple(map(limited, steps))) if _of_a_vote(test) and _OTHERWISE_FAILS[0] not in steps else None
    )


def ruled(which: tuple[Formula | None], steps: Steps | None) -> Steps | None:
    """What becomes of these proposals. Others are left as they were."""
    (test,) = which
    if not steps or (test and not _of_a_vote(test)):
        return None
    if steps in (_PASSES, _FAILS, _CLOSES, _CLOSES + _PASSES, _CLOSES + _FAILS):
        return _if(test, steps)
    return _clear(
        tuple(
            replace(step, occasion=replace(step.occasion, test=both(test, step.occasion.test)))
            if isinstance(step, When)
            else replace(step, where=both(test, step.where))
            if isinstance(step, Decree) and step.answer != NEVER
            else step
            for step in steps
        )
    )


def hastened(steps: Steps, sentence: str) -> Steps:
    """A proposal that passes or fails "at once" does not wait for its vote to close."""
    if not _SUDDEN.search(sentence) or any(getattr(step, "question", "") == CLOSES for step in steps):
        return steps
    for step in steps:
        match step:
            case Decree(_, Formula("@enough", (test,)), where) | When(
                Occasion("adoption", "", where), (Require(Formula("not {0}", (test,))),)
            ):
                # Too few votes so far settle nothing.
                if not any(mentions(test, words) for words in ("not {0}", "at most", "less than", " is 0")):
                    return (*steps, Decree(CLOSES, YES, both(where, test)))
    return steps


def _needs(test: Formula | None) -> Steps | None:
    """A bar, which is also the majority if no other rule is left to set one."""
    return (When(Occasion("adoption", "needs"), (Require(test),)),) if test and _of_a_vote(test) else None


def _exactly(test: Formula) -> Steps | None:
    return (Decree(IS_ADOPTED, test),) if _of_a_vote(test) else None


def _quorum(many: Formula | None, least: Formula | None = None) -> Steps | None:
    return _needs(compare(_TURNOUT, many or term("@x is at least {0}", least)))


def _overridable(officer: Formula, vote: Formula, test: Formula) -> Steps | None:
    """A veto. In what overrides it, "every other player" is other than the officer."""
    vetoed = given("they", officer, term("{0} and {1}", vote, denial(test)))
    steps = (When(Occasion("adoption"), (Require(denial(vetoed)),)),)
    return steps if mentions(test, "@x is at most 0") else _clear(steps)


VOTING: Table = {
    # The proposals of which something is said, as a test.
    "proposals": {
        "$any $proposal|[all] $proposals|it|$the $proposal": (None,),
        "[$any|all] (ordinary|normal|regular|non-fundamental) ($proposal|$proposals)": (ORDINARY,),
        "<proposals> ((that|which) <fate>|(with|having) <support>|<qualifier>)": lambda which, a, b, c: (
            None if which[0] else (a or b or c,)
        ),
        "($any $proposal|[all] $proposals) [made] (by|from) <many>|<many> 's $proposals": lambda who: (
            term("{0} is in {1}", AUTHOR.term, group(who)),
        ),
    },
    "qualifier": {
        "[that|which] <one> <ballot>": lambda who, vote: given("they", who.term, vote),
        "whose $author <trait> [<counting>]": lambda test, _: given("they", AUTHOR.term, test),
        "[that|which] (every $player|everyone|all [the] $players)"
        " have~ voted on": "the count of @absentees is 0",
    },
    # "It needs 3 votes" may mean a quorum or a majority.
    "backing": {"<support>": lambda test: None if mentions(test, "plus @present") else test},
    "counting": {
        "(when|once) (the|its) votes $gets (counted|tallied)"
        "|(when|by the time) (it times out|it $gets (counted|tallied|resolved)"
        "|[its|the|$a] (voting [period]|vote) [on (it|$a $proposal)] $ends)"
        "|(at|by) the (count|(close|end) of [its|the] (voting [period]|vote))": True
    },
    "regardless": {
        "(however|(no matter|regardless of|[it] do~ not matter) how) (few|many)"
        " [$players|of the votes|votes|yeses|ayes] [[it] (vote~|$is|get~|have~)] [<side> [it]]"
        "|(no matter how|however) (the others|anyone else) vote~"
        "|(regardless of|whatever|no matter) [the] (turnout|abstentions|result|outcome"
        "|(other|remaining) votes|votes cast [<side> it])": lambda _: True
    },
    "defeat": {
        "[$will] ($fails|$maynot $passes|$gets (vetoed|dead|killed|blocked|sunk))"
        " [[for (lack|want) of] [$a] quorum]": True,
        "?<mood> (and|,) [it] <defeat>": lambda *_: True,
        "<defeat> and <defeat2>": lambda *_: True,
    },
    # What becomes of the proposal in hand.
    "ruling": {
        "[$will] $passes": _PASSES,
        "<defeat>": lambda _: _FAILS,
        "[$will] $gets (resolved|closed|counted|tallied|processed) [early]|close~ [early]": _CLOSES,
        "<ruling> (<counting>|<regardless>)": lambda steps, when, _: (
            None if when and steps == _CLOSES else steps
        ),
        "<ruling> ($if|when|once|as soon as) <circumstance>": lambda steps, test: _if(test, steps),
        "<ruling> on <fate>": lambda steps, test: _if(test, steps),
        "<ruling> $unless <test>": lambda steps, test: (
            _exactly(denial(test)) if steps == _PASSES else _if(denial(test), steps)
        ),
        "<defeat> without <support>": lambda _, test: _needs(test),
        "[$will] $passes (with|by|on) <backing>|(need~|require~) (only|just) <backing> [to $passes]"
        "|(only|just) (need~|require~) <backing> [to $passes]": lambda test: _if(test, _PASSES),
        "[$will] $passes (if and only if|just when|exactly when|when and only when) <test>": _exactly,
        "([$will|$may] ($passes only|only $passes)) (if|when) <test>|(need~|require~) that <test>": _needs,
        "[$will|$may] ($passes only|only $passes) (with|by|on) <backing>"
        "|(need~|require~|must (have|get|receive|win|obtain|secure)) <backing>"
        " [[in order] to $passes]": _needs,
        "(must|have~ to|need~ to) <fate> [in order] to $passes": _needs,
        "(must|have~ to|need~ to) (be unanimous|$passes unanimously)": _needs(UNANIMOUS),
        "<ruling> (and|but|,) [it] (<defeat> (otherwise|if not)|(otherwise|if not) [it] <defeat>)": (
            lambda steps, _: steps + _OTHERWISE_FAILS
        ),
        "?<ruling> and <ruling2>": lambda a, b: a if a == b else None,
    },
    "rulings": {
        "(it|$the $proposal) <ruling>": same,
        "[its|the] (voting [period]|vote) [on (it|$any $proposal|$the $proposal)] [$will] ($ends [early]"
        "|$gets (counted|tallied|processed|resolved))|[we] (close|end|count|resolve|tally) (it|the vote"
        "|voting)": _CLOSES,
        "<rulings> (and|,) <rulings2>": lambda a, b: tuple(dict.fromkeys(joined(a, b))),
    },
    # How a vote stands.
    "circumstance": {
        "<test>": same,
        "<proposals> <fate> [(and|but) <test>]": lambda which, fate, test: both(*which, fate, test),
        "<support>": same,
    },
    "clause": {
        "<proposals> <ruling>": ruled,
        "($when|$if) <circumstance> <rulings>|<circumstance> (and|=|means) <rulings>": _if,
        "<support> and $any $proposal <ruling>": _if,
        "[its|the] (voting [period]|vote) [on (it|$any $proposal)] [$will] $ends [early] ($when|$if)"
        " <circumstance>": lambda test: _if(test, _CLOSES),
        "(otherwise|if not|failing that|in (any|every) other case) (it|$the $proposal) <defeat>"
        "|(all|any) other ($proposal|$proposals) <defeat>": lambda _: _OTHERWISE_FAILS,
        "$any $proposal [that|which] <one> <ballot> <defeat> $unless <test>"
        "|if <one> <ballot> $any $proposal it <defeat> $unless <test>": lambda who, vote, _, test: (
            _overridable(who.term, vote, test)
        ),
        "no $proposal ($may $passes|$passes) unless <test>"
        "|$any vote [on $any $proposal] ($is only valid|$is valid only|only counts|counts only)"
        " (if|when) <test>|no vote $is valid unless <test>": _needs,
        "it take~ <backing> (to pass|for) <proposals> [to $passes]|[in order] to $passes <proposals> (need~"
        "|require~|must (have|get|receive)) <backing>": lambda test, which: ruled(which, _needs(test)),
        "<headcount> must vote [on $any $proposal] ((for|before) (it|$any $proposal) (to|can) ($passes|count)"
        "|or [else] (it|the $proposal) $fails)": _quorum,
        "[the|$a] quorum [(for|on) ($any $proposal|$proposals|$any vote|voting|$a (decision|vote) on (whether"
        " to adopt $a $proposal|$any $proposal))] ($is [set at]|consist~ of) (<headcount>|<amount> [votes"
        "|ballots]) [voting]|there $is $a quorum of (<headcount>|<amount> [votes])": _quorum,
        "if (fewer|less) than (that [many]|this [number]|[$a|the] quorum) [$players] [have~] vote~"
        " [on (it|$any $proposal)] (it|the $proposal) <defeat>": lambda _: (
            Aside("before a proposal is adopted"),
        ),
        "($a tie|ties|$a tied (vote|$proposal)|tied (votes|$proposals)"
        "|(in (the event|case) of|on) $a tie (it|$the $proposal|$a $proposal)) <ruling>": lambda steps: _if(
            _TIE, steps
        ),
        "(<support>|$a single <votes>) [$is (enough|sufficient) to|suffice~ to]"
        " (defeat~|sink~|kill~|reject~|block~|veto~|blackball~) ($any $proposal|it)": lambda test, votes: _if(
            test or term("{0} is at least 1", votes), _FAILS
        ),
        "<support> ($is (enough|sufficient) to|suffice~ to) (pass|adopt|carry) <proposals>": (
            lambda test, which: ruled(which, _if(test, _PASSES))
        ),
        "([the] voting [period]|$any vote|votes) [(on|for|of) <proposals>] [$will] [instead]"
        " ((last~ [for]|$is [open for]|run~ for|stay~ open for) [exactly] <span>"
        " [long|from (the call for $a vote|when it (start~|open~|$gets called))]"
        "|$ends ([exactly] <span> after (it|they|the vote) (start~|open~|begin~|$gets called)"
        "|after <span>)) [(after which|and) the votes $gets counted"
        "|and $gets decided on the votes (received|cast) [by|by that time|so far]]": lambda which, span: (
            Decree(PERIOD, term("now plus {0}", span), *(which or ())),
        ),
        "$anyone $may change their (vote|votes) [(until|before) (voting|the vote) $ends|while voting is"
        " open]|votes $may be changed [(until|before) (voting|the vote) $ends]": (
            Decree("whether a vote may change", YES),
        ),
    },
}
