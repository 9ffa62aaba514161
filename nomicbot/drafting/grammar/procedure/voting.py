"""The rules of voting: quorums, majorities, ties, weights and periods."""

from nomicbot.drafting.grammar.limits import forbid
from nomicbot.drafting.meaning import (
    AUTHOR,
    YES,
    Aside,
    Decree,
    Do,
    Formula,
    Occasion,
    Require,
    Steps,
    When,
    Who,
    both,
    compare,
    denial,
    group,
    mentions,
    term,
)
from nomicbot.drafting.parser import Table

IS_ADOPTED = "whether a proposal is adopted"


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


def _weighs(who: Who, weight: Formula) -> Steps:
    return (Decree("the weight of a vote", weight, term("@they is in {0}", group(who))),)


VOTING: Table = {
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
        "<proposals> require~ that <test>": lambda which, test: _needs(test, *which),
        "<many> (have~|get~) their (vote|votes) (counted (twice|double)|doubled)": lambda who: _weighs(
            who, Formula("2")
        ),
        "<proposals> (must|have~ to|need~ to) <fate> [in order] to $passes": lambda which, test: _needs(
            test, *which
        ),
        "no [new] $proposals (on|at|over) <days>": lambda days: forbid(Occasion("made"), days),
        "no (voting|votes) (on|at|over) <days>": lambda days: forbid(Occasion("vote"), days),
        "if (fewer|less) than (that [many]|this [number]|[$a|the] quorum) [$players] [have~] vote~ [on (it"
        "|$any $proposal)] (it|the $proposal) [$fails [for (lack|want) of] [$a] quorum and] $fails [for (lack"
        "|want) of [$a] quorum]": (Aside("before a proposal is adopted"),),
        "(<support>|$a single <votes>) ($is (enough|sufficient) to|suffice~ to|will) (defeat|sink|kill|reject"
        "|block) $any $proposal": lambda test, votes: _needs(
            denial(test or term("{0} is at least 1", votes))
        ),
        "[the] $author [of $a $proposal] $maynot vote (on|<side>) (it|their"
        " $proposal|that $proposal)": lambda side: forbid(
            Occasion("vote"),
            both(
                Formula("@they is the proponent of @proposal"),
                side and Formula(f'@choice is "{"for" if "supporters" in side.form else "against"}"'),
            ),
        ),
        "$any vote [on $any $proposal] ($is only valid|$is valid only|only counts|counts only) (if|when)"
        " <test>|no vote $is valid unless <test>": _needs,
    },
}
