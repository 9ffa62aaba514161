"""How votes are counted: their weights, those that are ignored, and what silence counts as."""

from nomicbot.drafting.meaning import (
    AUTHOR,
    PLAYERS,
    THEY,
    Aside,
    Decree,
    Formula,
    Steps,
    Unit,
    Who,
    among,
    balance,
    both,
    term,
    times,
)
from nomicbot.drafting.parser import Table, same

WEIGHT, DEEMED = "the weight of a vote", "how a voter is deemed to vote"
# No ordinary rule can change what a fundamental one asks for.
_UNENTRENCHED = Formula('the flags of the rule does not contain "fundamental"')
_SILENT = Formula('choice is "absent"')


def _theirs(who: Who) -> Formula | None:
    """The test for a voter's being one of these."""
    if who.term == AUTHOR.term:
        return both(term("@they is {0}", AUTHOR.term), who.test)
    return who.test if who.term in (PLAYERS.term, THEY.term) else among(who)


def _weighs(who: Who, weight: Formula) -> Steps:
    return (Decree(WEIGHT, weight, _theirs(who)),)


def _deemed(who: Who, choice: str, test: Formula | None = None) -> Steps | None:
    where = both(_theirs(who), test)
    return (Decree(DEEMED, Formula(f'"{choice}"'), both(where, _UNENTRENCHED)),) if where else None


def _choice(side: Formula) -> str:
    return "for" if "supporters" in side.form else "against"


def _by_default(who: Who, side: Formula, vote: Formula | None) -> Steps | None:
    """They are on one side unless they have voted, or voted for the other."""
    return _deemed(
        who, _choice(side), Formula(f'choice is not "{_choice(*vote.parts)}"') if vote else _SILENT
    )


def _held_by(side: Formula, unit: Unit) -> Formula:
    return term("the sum of {0}", term("{1} for each {v} in {0}", side, balance(unit)))


def _outweigh(side: Formula, unit: Unit, other: Formula) -> Formula:
    return term("{0} is more than {1}", _held_by(side, unit), _held_by(other, unit))


COUNTING: Table = {
    "heft": {"[voting] (weight|strength|power|value)": True},
    "voter": {
        "<who>": same,
        "$a $author|authors|proposers|$the $author of $any $proposal|$any $proposal 's $author": AUTHOR,
    },
    # Whose votes.
    "ballots": {
        "(<voter> 's|their) (vote|votes) [on ($any $proposal|their $proposal|it)]"
        "|[the|any] (vote|votes) (of|cast by|from) <voter>": lambda who: who or THEY,
        "(each|every|$a) vote [on $any $proposal]|votes": PLAYERS,
    },
    "plus": {"plus": True},
    "amount": {
        "<number> (<plus>|less|minus) <number2> (for (each|every)|per) <things>": (
            lambda base, plus, each, count: term(
                f"{{0}} {'plus' if plus else 'minus'} {{1}}", base, times(each, count)
            )
        ),
    },
    "weight": {
        "<amount>": same,
        "<weight> but (at least|(not|never) (less than|below)) <number>": "the largest of [{0}, {1}]",
        "<weight> <counting>": lambda weight, _: weight,
    },
    "weighing": {
        "(have~|carry~) $a <heft> (of|equal to) <weight>": lambda _, weight: weight,
        "(count~ [as|for]|$is (worth|counted [as])|weigh~) (<weight> [votes|times]|<factor>)": (
            lambda weight, factor: weight or factor
        ),
    },
    "ignored": {
        "$is (ignored|disregarded|discounted|not counted)|do~ not count|count~ for nothing": True,
        "<ignored> (when counting the votes|in the (count|tally)) [on $any $proposal]": same,
    },
    "deeming": {
        "(count~|$is (counted|treated|deemed|considered|taken|presumed|assumed|regarded)) [as]"
        " (having voted|to have voted|to vote|voting|if they [have~] voted|[$a] (vote|votes)) "
        " <side> [it]|(count~|$is (counted|treated)) as [$a] <side> [votes]": same,
    },
    "votes": {
        "([total|combined] <heft>|that) [of ([the] votes [cast]|(those|the $players) (voting|$who vote~))]"
        " <side> [it]": lambda _, side: Formula("@for" if "supporters" in side.form else "@against")
    },
    "test": {
        "the ($players|voters) (voting|$who vote~) <side> [it] $has $more <counted> (between them|in total"
        "|together|combined) [<counting>] than (the ($players|voters)|those) (voting|$who vote~) <side2>"
        " [it]|the (total|combined) <unit> of (the $players|those) (voting|$who vote~) <side> [it] (exceed~"
        "|$is $more than) (that|the (total|combined) <unit>) of (the $players|those) (voting|$who vote~)"
        " <side2> [it]": lambda side, unit, _, other, held: _outweigh(side, unit or held, other),
    },
    "clause": {
        "<ballots> <weighing>": _weighs,
        "<many> ($has|get~|cast~) <weight> (vote|votes) [on $any $proposal] [instead of one]"
        "|<many> ($has|get~|cast~) $a <heft> of <weight>": lambda who, weight, _: _weighs(who, weight),
        "<many> ($has|get~|cast~) <number> (vote|votes) (plus|and) <number2> [more|extra|additional] [vote"
        "|votes] (for (each|every)|per) <things>": lambda who, base, each, count: _weighs(
            who, term("{0} plus {1}", base, times(each, count))
        ),
        "(the <heft> of <ballots>|<voter> 's <heft>) $is [equal to] <weight>": lambda _, a, b, weight: (
            _weighs(a or b, weight)
        ),
        "<many> (have~|get~) their (vote|votes) (counted (twice|double)|doubled)": lambda who: _weighs(
            who, Formula("2")
        ),
        "<ballots> <ignored>|<voter> $may vote but their (vote|votes) <ignored>": lambda a, _, b: _deemed(
            a or b, "present", Formula('choice is not "absent"')
        ),
        "they (count~ as|$is|remain~) $a $player": (Aside(DEEMED),),
        "<voter> <deeming> (unless they (<ballot> [it]|vote~ [on it|otherwise])"
        "|if they $not vote [on it]|by default)": _by_default,
        "(abstentions|silence|not voting|failure to vote|[$any] (non-voter|non-voters)) <deeming>"
        "|($anyone $who|whoever) $not vote~ [on ($any $proposal|$the $proposal|it)] [<counting>]"
        " <deeming>": lambda side, _: _by_default(PLAYERS, side, None),
    },
    "statement": {
        "(<counting>|when (counting [the] votes|votes $gets counted))"
        " [under <rules>] <statement>": lambda _, __, steps: (
            steps if all(isinstance(step, Decree) for step in steps) else None
        )
    },
}
