"""When the game's own moves are forbidden: on some days, until something holds, or as a penalty."""

from nomicbot.drafting.grammar.limits import forbid
from nomicbot.drafting.meaning import (
    FOUNDERS,
    NEWCOMERS,
    TARGET,
    Aside,
    Do,
    Formula,
    Occasion,
    Step,
    Steps,
    Subject,
    When,
    both,
    denial,
    mentions,
    needing,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same

# For each move that can be banned: its event, and the verb for it.
_BANNABLE = {
    "made": ("a proposal is made", "propose"),
    "vote": ("a vote is cast", "vote"),
    "called": ("a case is called", "call for judgement"),
}
MADE = Occasion("made", theirs=True)
JOINED_SINCE = needing(
    Formula('the tally of "joinings" for @they since the start of the game is more than 0'),
    'when a player joins: count 1 "joinings" for the player.',
)


def _banned(occasion: Occasion, span: Formula) -> Steps | None:
    """From now on, they may not make a move for so long. A longer ban that is running stands."""
    if occasion.kind not in _BANNABLE or occasion.test:
        return None
    event, verb = _BANNABLE[occasion.kind]
    name = f"earliest-time-to-{verb.split()[0]}"
    ban = term(f"set the {name} of @they to the largest of [the {name} of @they, now plus {{0}}]", span)
    guard = (
        f"before {event}:\n  require now is at least the {name} of the player\n"
        f'    else "You may not {verb} until {{the {name} of the player}}.".'
    )
    return (Do(needing(ban, f"attribute {name} of a player starting at the start of the game.", guard)),)


def _by_a_move(verb: str, ban: Steps) -> Steps:
    """The ban falls on whom the rule's own move names."""
    return (When(Occasion("recalled", verb, theirs=True, they=TARGET.term), ban),)


def _names_a_player(step: Step) -> bool:
    moves = [part.occasion.words for part in walk(step) if isinstance(part, When)]
    return any(words.endswith("<target:player>") for words in moves)


def _forbidden(moves: tuple[Occasion, ...], test: Formula) -> Steps:
    return tuple(step for move in moves for step in forbid(move, test))


def _worded(maynot: str | None, test: Formula) -> Steps | None:
    """A limit on a proposal's words holds for each revision too."""
    if not (mentions(test, "the text of") or mentions(test, "the title of")):
        return None
    return _forbidden((MADE, Occasion("revised")), test if maynot else denial(test))


def _own_move(occasion: Occasion) -> Occasion | None:
    return occasion if occasion.kind in (*_BANNABLE, "started", "revised", "withdrawn") else None


BANS: Table = {
    "ownmove": {"<doing>": _own_move},
    "ownmoves": {"<ownmove> [(or|nor) <ownmove2>]": lambda *moves: tuple(filter(None, moves))},
    # The same moves, said of their objects.
    "business": {
        "[$any] [new|further] ($proposal|$proposals)": lambda: "proposal",
        "[$any] (vote|votes)": lambda: "vote",
        "[$any] [new] $case": lambda: "case",
    },
    "undergone": {
        "<business> $maynot be <participle>|no <business> ($may|shall|will) be <participle>": lambda a, b: (
            dict(b).get(a)
        )
    },
    "participle": {
        "made|submitted|proposed|posted|introduced|tabled|filed|accepted|entertained": (
            ("proposal", MADE),
            ("case", Occasion("called", theirs=True)),
        ),
        "revised|edited": (("proposal", Occasion("revised", theirs=True)),),
        "withdrawn|retracted": (("proposal", Occasion("withdrawn", theirs=True)),),
        "(put|brought|sent) to (a|the) vote|voted on": (("proposal", Occasion("started", theirs=True)),),
        "cast": (("vote", Occasion("vote", theirs=True)),),
        "called|started|opened": (
            ("vote", Occasion("started", theirs=True)),
            ("case", Occasion("called", theirs=True)),
        ),
    },
    # The test under which a move is forbidden.
    "barring": {
        "(on|at|over|during) <days>|<until>|<proviso>|(when|whenever|once|for as long as) <test>": both,
        "(until|before) <test> [again]": denial,
        "(by|from) <many>": lambda who: who.test,
    },
    "founders": {
        "<many>": lambda who: who == FOUNDERS or None,
        "(those|the <number>) of us [$who $is] (here|playing|presently playing)": lambda _: True,
    },
    "until": {
        "(in|during|for) (their|the) first (<span> (after|of) (joining|play)|<$span> [<span>])": (
            lambda span, unit: term(
                "now is before the joining time of @they plus {0}", span or Formula(f"1 {unit.rstrip('s')}s")
            )
        ),
        "(until|before) <dated>": "now is before {0}",
        "(from|between) <dated> ((until|to) <dated2>|(to|through|and) <date> inclusive"
        "|through <date>)": lambda first, last, day: (
            term("now is at least {0} and now is before {1}", first, last or Formula(f"({day} plus 1 days)"))
            if not last or "plus" in last.form
            else None
        ),
    },
    "aftermath": {
        "again|another [one]|afterwards|after (that|the (defeat|rejection))|thereafter"
        "|from (that|the) (day|time)": True
    },
    "spell": {
        "for [the] [next|following|$a period of] <span> [<aftermath>]"
        "|(during|within|in) the (next|following) <span>"
        "|until <span> (later|have~ (passed|elapsed|gone by)"
        " [(since|from) (that|the (defeat|rejection))])": (lambda span, _: span),
        "for the (next|following) <$span>": lambda unit: Formula(f"1 {unit.rstrip('s')}s"),
    },
    "ban": {
        "($maynot|$is (locked|shut) out of|lose~ the right to) <ownmove> [again] <spell>"
        "|(must|have~ to) wait <span> (before|to|until) [they $may] <ownmove> [again]"
        "|[$will] <penance> <spell> (during|in) which [time] they $maynot <ownmove>"
        "|<penance> <spell> and $maynot <ownmove> (during|in|for) that (time|period)": (
            lambda move, spell, span, _: _banned(move, spell or span)
        ),
        "<penance> (and|,) [they] <ban>": lambda _, ban: ban,
    },
    "penance": {"[$will] [go and] <verb> [<colour>]": lambda *_: True, "<mood>": same},
    "deed": {"<ban>": same},
    "permission": {
        "$maynot <ownmoves> <barring>|$may vote but (not|$maynot) <ownmoves> <barring>": _forbidden,
        "$may <ownmove> $unless <test>": forbid,
        "$maynot <ownmove> ((for as long as|while) they (remain~|$is|stay~) [so|there|in it]"
        "|(for as long as|while) (that|this) (remain~ (so|true|the case)|hold~|last~)"
        "|until (it|they) ($is|get~) back (to|at) (zero|0) [or more]"
        "|until (it|they) $gets (gone|removed|cleared|paid off))"
        "|$may vote but (not|$maynot) <ownmove>|$is too <word> to <ownmove>": lambda move, _: forbid(move),
    },
    "clause": {
        "<undergone> <barring>": forbid,
        "($any $proposal|$proposals) (must|<$maynot>) <fate>": _worded,
        "$any $proposal must be (debated|discussed|open|in debate) for [at least] <span> before ([$a|the|its]"
        " (vote|voting) [on it] ($may be|$is) (called|started|opened) [on it]|it ($may be|$is) (voted on|put"
        " to (a|the) vote))": lambda span: forbid(
            Occasion("started"), term("now is before the submission time of @proposal plus {0}", span)
        ),
        "<business> ($may only be <participle>|$may be <participle> only) [on|at] <days>": (
            lambda what, moves, days: (move := dict(moves).get(what)) and forbid(move, denial(days))
        ),
        "(while|if|when|once) <test> no more $may be (made|submitted|proposed)": lambda test: (
            forbid(MADE, test) if mentions(test, "@open") else None
        ),
        "<many> <mood> <until> and ($maynot|$may vote but (not|$maynot)) <ownmove>"
        " [(during|in) (it|that (time|period))]": lambda who, _, test, move: (
            Subject(who, forbid(move, test)),
        ),
        "[this [rule]] do~ not (apply to|affect) <founders>"
        " [when (it|this rule) ($passes|$is created)]"
        "|<founders> $is (exempt|unaffected|not affected|grandfathered [in])": lambda _: (
            Aside('"joinings"'),
        ),
        "no <ownmoves> <barring>": _forbidden,
        "<ownmove> $is (not (allowed|permitted)|forbidden|prohibited|banned)"
        " [<barring>]": lambda move, test: forbid(move, test) if test or move.test else None,
        "no [new] $proposals <barring>": lambda test: forbid(MADE, test),
        "no votes <barring>": lambda test: forbid(Occasion("vote"), test),
        "[the] $author [of $a $proposal] $maynot vote (on|<side>) (it|their"
        " $proposal|that $proposal)": lambda side: forbid(
            Occasion("vote"),
            both(
                Formula("@they is the proponent of @proposal"),
                side and Formula(f'@choice is "{"for" if "supporters" in side.form else "against"}"'),
            ),
        ),
        "($a|the) <word> $player <ban>|($anyone|whoever) [$who] $gets <word> <ban>": _by_a_move,
        "<clause> who <ban>": lambda steps, ban: (
            steps + _by_a_move("", ban) if _names_a_player(steps[-1]) else None
        ),
        "$anyone $who (join~|register~) [the game] $maynot <ownmoves> <until>": lambda moves, early: (
            Subject(NEWCOMERS, _forbidden(moves, early)),
        ),
    },
    "dated": {
        "[the start of] <date>": lambda day: Formula(day),
        "the end of <date>": lambda day: Formula(f"({day} plus 1 days)"),
    },
}
