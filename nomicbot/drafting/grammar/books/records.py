"""What a player has done, and how often: "voted on 3 proposals this week", "their first vote of the day"."""

from collections.abc import Callable
from dataclasses import replace

from nomicbot.drafting.grammar.amounts import tally
from nomicbot.drafting.grammar.conditions import NONE, SOME
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.grammar.steps import instead
from nomicbot.drafting.meaning import (
    AUTHOR,
    LAST_PERIOD,
    ONE,
    PLAYERS,
    THEY,
    Do,
    Formula,
    If,
    Occasion,
    Steps,
    Subject,
    When,
    both,
    compare,
    denial,
    needing,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same

_OF_THIS_PROPOSAL = [("vote", SOME), ("vote", Formula("@x is at least 1"))]  # "Have voted on a proposal."
ANOTHER = Occasion("another", theirs=True)  # Of those deeds that the rule has begun to count.
FURTHER = "further"
_THIS_PERIOD = term("@since", "")  # That of the calendar by which the rule acts.


def _done(record: tuple[str, Formula | str], since: Formula | None) -> Formula:
    """Whether they have done something so often. The most and the fewest are among all players."""
    kind, often = record
    if isinstance(often, Formula):
        return compare(tally(kind, since), often)
    everyone = term("{1} for each {v} in {0}", PLAYERS.term, tally(kind, since))
    return term("{0} is {1}", tally(kind, since), term(f"the {often} of {{0}}", everyone))


def _nth(kind: str, which: Formula, since: Formula | None) -> Occasion:
    """A deed is counted after the rule has acted on it."""
    place = term("{0} plus 1", tally(kind, since))
    they = AUTHOR.term if kind in ("adopted", "rejected") else None
    return Occasion(kind, test=compare(place, which), they=they, theirs=True)


def _further(done: str | None, name: str | None, since: Formula | None) -> Occasion:
    """Each after the first, or after as many as the sentence before counted."""
    kind = done or name
    return (
        replace(_nth(kind, Formula("@x is more than 1"), since or LAST_PERIOD), words=FURTHER)
        if kind
        else ANOTHER
    )


def _nth_on_a_side(place: Formula, side: Formula) -> Occasion:
    """The vote that is in such a place among those cast the same way on its proposal."""
    choice = "for" if "supporters" in side.form else "against"
    earlier = needing(
        Formula(f'the tally of "{choice}" for @proposal since the start of the game'),
        f'when a vote is cast where choice is "{choice}": count 1 "{choice}" for the proposal.',
    )
    test = both(Formula(f'@choice is "{choice}"'), compare(term("{0} plus 1", earlier), place))
    return Occasion("vote", test=test, theirs=True)


def _for_free(allowance: tuple[Formula, Occasion, Formula]) -> Steps | None:
    """Nothing happens for the first few, which "each further one" then follows on from."""
    many, move, since = allowance
    nothing = instead((Do(Formula("@exempt")),))
    return (
        None
        if move.words or move == LAST_MOVE
        else (When(_nth(move.kind, term("@x is at most {0}", many), since), nothing),)
    )


def _on_reaching(record: tuple[str, Formula | str], steps: Steps) -> Steps | None:
    """ "Vote on ten proposals and you get a Badge." """
    match record, steps:
        case (kind, Formula("@x is at least {0}", (many,))), (Subject(who, _), *_) if who == THEY:
            once_only = many != ONE and not any(isinstance(part, When) for part in walk(steps))
            return (
                (When(replace(_nth(kind, term("@x is {0}", many), None), theirs=False), steps),)
                if once_only
                else None
            )
    return None


def _kind(kind: str) -> Callable[[Formula | str | None], tuple[str, Formula | str]]:
    return lambda often: (kind, often or SOME)


RECORDS: Table = {
    "howmany": {"<several>": same, "the $most": lambda: "largest", "the $least": lambda: "smallest"},
    # A kind of deed, and how often it was done.
    "record": {
        "$submit <howmany> [new] [$proposal|$proposals]|propose~ [anything|something]": _kind("made"),
        "propose~ nothing": ("made", NONE),
        "vote~ on <howmany> ($proposal|$proposals)|cast~ <howmany> [vote|votes|ballot|ballots]"
        "|vote~ [<howmany> times|at least once|on anything]": _kind("vote"),
        "(have~|get~) <howmany> [of their] ($proposal|$proposals) $adopted"
        "|(pass~|$submit) <howmany> ($proposal|$proposals) [that $is] $adopted"
        "|pass~ <howmany> ($proposal|$proposals)": _kind("adopted"),
        "(have~|get~) <howmany> [of their] ($proposal|$proposals) $rejected": _kind("rejected"),
        "judge~ <howmany> $case|deliver~ <howmany> (judgement|judgements)"
        "|(deliver~ judgement|rule~) (on|in) <howmany> $case": _kind("judged"),
        "(call~|file~) <howmany> $case": _kind("called"),
    },
    "trait": {
        "[have~] <record> <since>": _done,
        "have~ <record>": lambda record: _done(record, None) if record not in _OF_THIS_PROPOSAL else None,
        "??<record>": lambda record: _done(record, _THIS_PERIOD),
        "???<record>": lambda record: _done(record, None) if record[0] in ("adopted", "rejected") else None,
        "[have~] [both] <record> and <record2> <since>": lambda a, b, since: both(
            _done(a, since), _done(b, since)
        ),
        "(go~ ($a|the) [calendar] <$period>|let~ $a [calendar] <$period> (go by|pass)) without"
        " <record>": lambda period, record: denial(_done(record, term("@since", period))),
        "have~ neither <record> nor <record2> <since>": lambda a, b, since: both(
            denial(_done(a, since)), denial(_done(b, since))
        ),
    },
    "doer": {"[that|which] (they|$any $player) [have~]": True},
    # A deed of one player's.
    "deedof": {
        "$proposal <doer> $submit": lambda _: "made",
        "(vote|ballot) <doer> cast~|$proposal <doer> vote~ on": lambda _: "vote",
        "$proposal <doer> ((get~|have~) $adopted|pass~)|$proposal of theirs (to be|that $is) $adopted"
        "|$adopted $proposal of theirs": lambda _: "adopted",
        "$case <doer> judge~|(judgement|verdict) <doer> (deliver~|give~)": lambda _: "judged",
        "$case <doer> (call~|file~|raise~)": lambda _: "called",
    },
    "deedname": {
        "$proposal|$proposals": lambda: "made",
        "vote|votes": lambda: "vote",
        "$adopted ($proposal|$proposals)|($proposal|$proposals) (to be|that $is) $adopted"
        "|$proposal to pass|adoption|adoptions": lambda: "adopted",
        "$rejected ($proposal|$proposals)|($proposal|$proposals) (to be|that $is) $rejected": lambda: (
            "rejected"
        ),
        "judgement|judgements|verdict|verdicts": lambda: "judged",
        "$case": lambda: "called",
    },
    "happening": {
        "(their|$any $player 's) <place> <deedname> [<within>]|the <place> <deedof> [<within>]": (
            lambda which, name, since, done: _nth(name or done, which, since)
        ),
        "(each|every) <ordinal> <deedof> [<within>]": lambda n, kind, since: _nth(
            kind, term("@x mod {0} is 0", n), since
        ),
        "((each|every|any) ((further|additional|subsequent|later|extra) (<deedof>|<deedname>)"
        "|$further one|(<deedof>|<deedname>|one) (after|beyond) (that|the first|their first))"
        "|(each of their|their) ($further <deedname>|<deedname> after (that|the first))) [of theirs]"
        " [<within>]": _further,
    },
    "clause": {
        "(<many>|one) $who (vote~|do~ so) [any] (later [than that]|after that) <deeds>": lambda _, steps: (
            If(None, (Subject(THEY, steps),)),
        ),
        "?$anyone <gratis>": _for_free,
        "?<whose> first [<number>] <paid> <within> $is free": lambda _, many, move, since: _for_free(
            (many or ONE, move, since)
        ),
        "?<record> and <statements>": _on_reaching,
    },
    "doing": {
        "$submit their <place> $proposal [<within>]": lambda which, since: _nth("made", which, since),
        "cast~ their <place> vote [<within>]": lambda which, since: _nth("vote", which, since),
        "judge~ their <place> $case [<within>]": lambda which, since: _nth("judged", which, since),
        "cast~ the <place> (<side> vote on|vote <side>) $any $proposal"
        "|$is the <place> [$player|one] to vote <side> $any $proposal": _nth_on_a_side,
    },
    "filler": {
        "[their|the] <ordinal> , [their|the] <ordinal2> [[their|the] <ordinal3>]"
        " (and so on|etc)": lambda *_: True,
        "counting from [here|today|the adoption of this rule|when this rule $passes]": lambda: True,
    },
    "within": {
        "(in|of|during) $a <$period>": lambda period: term("@since", period),
    },
    "test": {
        "(it|this) $is (their <place> <deedname>"
        "|the <place> <deedof>) [<within>]": lambda which, name, done, since: (
            _nth(name or done, which, since).test
        ),
    },
    "gratis": {
        "$may ($submit|call|file) [up to] <number> <paid> <within> for free"
        "|(get~|have~) <number> free <paid> <within>": lambda many, move, since: (
            many,
            move,
            since,
        ),
    },
}
