"""How a rule stands to others: "despite rule 23", "except where rule 8 applies"."""

from functools import partial
from typing import Any

from nomicbot.drafting.meaning import Aside, Formula, Precedence, Steps
from nomicbot.drafting.parser import Table, same

Rules = tuple[Formula, ...]
ANY_RULE = Formula("any")


def _ranked(sort: Any, rules: Rules) -> Steps:
    return tuple(Precedence(sort, rule) for rule in rules)


_despite = partial(_ranked, "despite")
PRECEDENCE: Table = {
    "rules": {
        "(rule|rules) <number>": lambda number: (number,),
        "(any|all|every) (other|earlier|conflicting|existing) (rule|rules)|anything else [in the rules]"
        "|the other rules|other rules": (ANY_RULE,),
        "<rules> (and|,) [rule] <number>": lambda rules, number: (*rules, number),
        "?(any|all|every|the) [other] (rule|rules) <remark>"
        "|the (ordinary|usual|normal|standard|simple|earlier|existing|old|current|previous) [simple]"
        " [majority|voting] (rule|rules|majority|requirement|threshold)"
        "|(the requirement (for|of)|needing|requiring) $a majority [of all $players]": lambda _: (ANY_RULE,),
        "(the [usual|normal] <provision> [given|provided|described|allowed|set [out]|stated|required"
        "|asked for|laid down] (in|of|by|under|from)|anything in) rule <number>"
        "|(the rule <number>|rule <number> 's) <provision>|what rule <number> says"
        "|the <span> (in|of) rule <number>": lambda _, number, __: (number,),
    },
    "provision": {
        "test|win|method|means|way|route|[simple] majority|threshold|requirement|total|target|goal"
        "|score|figure|timer|deadline|clock|[voting|waiting] period|[rest of the] time|wait"
        "|(winning|win|victory) (condition|total|score)": True
    },
    # It may stand before or after what it governs.
    "ranking": {
        "(despite|notwithstanding|regardless of|in spite of|contrary to|as an exception to"
        "|for the purposes of|never mind|ignore|ignoring) <rules>|<rules> notwithstanding"
        "|<rules> or no rule <number>|(instead of|rather than|without) waiting (like|as) <rules>"
        " say~|[and] (whatever|no matter what) <rules> [may] say~"
        "|([even] without|rather than|instead of|[there $is] no [need to]) [having to]"
        " (wait~ (for|out)|sit~ out|reach~|meet~) <rules>": lambda rules, _: _despite(rules),
        "(overriding|overrides|beats|trumps|taking (precedence|priority) over) <rules>": partial(
            _ranked, "replaces"
        ),
        "(instead of|in place of|replacing|forget) <rules>": partial(_ranked, "supplants"),
        "(except (where|when|if)|unless) <rules> (apply~|say~ otherwise)|subject to <rules>|<rules> aside"
        "|(except as (provided|required) (by|in)|other than under) <rules>": partial(_ranked, "yields"),
        "<ranking> (and|but|,) <ranking2>": lambda a, b: a + b,
        "for <rules>|when (working out|deciding|determining) whether $any $proposal"
        " ($passes|have~ enough <votes>) under <rules>|even one that would pass under <rules>"
        "|or what <rules> say~|even if <rules> would [have]"
        " (pass~ it|adopt~ it|let it pass)": lambda rules, _: _despite(rules),
        "(in addition to|as well as|besides) (<rules>"
        "|[the|any] (usual|normal|other) (way|ways) [(of winning|to win)])": lambda _: (
            Aside("who also wins|declare the winners|before a proposal is adopted"),
        ),
        "unless <rules> (apply~ to it|require~ more)": partial(_ranked, "yields"),
        "even if they $is short of (what <rules> (ask~ for|require~)"
        "|the <number> [points] (in|of) <rules>)": lambda rules, _: _despite(rules),
        "[it] do~ not matter how many $players voted <side> [it] or what <rules> say~": lambda _, rules: (
            _despite(rules)
        ),
        "even (with|if they $has) (the [<number>]|enough) points"
        " ([that] <rules> (ask~ for|require~)|(for|under) <rules>)": lambda _, rules: _despite(rules),
        "even (if|though) they have~ not (reach~|meet~) <rules>": _despite,
    },
    "clause": {
        "this [rule] ((take~|have~) (precedence|priority) over|override~|overrule~|supersede~"
        "|prevail~ over|trump~|beat~) <rules>": partial(_ranked, "replaces"),
        "this [rule] (replace~|take~ the place of) <rules>": partial(_ranked, "supplants"),
        "<rules> (do~ not apply|$is (waived|overridden)) [to it|in (this|that) case]": _despite,
        "<rules> $is [much|far] too (short|long|slow|fast|high|low|strict) [<remark>]": lambda rules, _: (
            _despite(rules)
        ),
        "everything else (run~|last~|take~|get~) the (full|usual|normal) (time|period)": (
            Aside("closes early"),
        ),
        "($any $proposal|$proposals) [that|which] [$is] not (covered|governed) by <rules> <ruling>"
        "|($any $proposal|$proposals) to which <rules> do~ not apply <ruling>": lambda rules, steps: (
            _ranked("yields", rules) + steps
        ),
        "(where|if|when) this [rule] conflict~ with <rules> this [rule|one]"
        " (prevail~|win~|take~ (precedence|priority))": partial(_ranked, "replaces"),
        "this [rule] (take~ precedence over|override~) <rules>"
        " (for such $proposals|in (that|this) case)": _despite,
        "<rules> $is (not affected|unaffected) [by this [rule]]": partial(_ranked, "yields"),
    },
    "statement": {
        "?in the (spirit|interest|interests|name) of <colour> and <ranking> <statements>": (
            lambda _, ranks, steps: ranks + steps
        ),
        "<ranking> <statements>": lambda ranks, steps: ranks + steps,
        "<statement> <ranking>": lambda steps, ranks: ranks + steps,
    },
    "sentence": {"?<ranking>": same},
}
