"""Who: each player, the author, those who voted against, the leader, anyone with more than 40."""

import re
from dataclasses import replace

from nomicbot.drafting.meaning import (
    AUTHOR,
    FOUNDERS,
    GAME,
    IT,
    JUDGE,
    LAST_STORE,
    NEWCOMERS,
    OTHERS,
    PLAYERS,
    POINTS,
    TARGET,
    THEY,
    Formula,
    Occasion,
    Unit,
    Who,
    balance,
    both,
    denial,
    given,
    group,
    narrowed,
    needing,
    stem,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.tokens import word_set
from nomicbot.drafting.words.synonyms import MACROS
from nomicbot.drafting.words.weight import WEIGHTY, is_superlative
from nomicbot.english.nouns import singular

_HUES = word_set("red orange yellow green blue purple pink brown black white grey gray gold silver bronze")


def implying(kind: str, inner: Formula, test: Formula | None = None) -> Formula:
    """A term that names its own occasion, as "an adopted proposal" does."""
    return term("@implying", Occasion(kind, test=test), inner)


def extreme(unit: Unit, end: str, among: Formula = PLAYERS.term) -> Formula:
    """The largest or smallest holding."""
    found = term(f"the {end} of {{0}}", term("{1} for each {v} in {0}", among, balance(unit)))
    return found if among == PLAYERS.term else term("if {0} is empty then 0 else {1}", among, found)


def leading(unit: Unit, end: str) -> Formula:
    """Whether nobody is beyond them."""
    return term("{0} is {1}", balance(unit), extreme(unit, end))


def _author(proposal: Formula | None) -> Who:
    return Who(term("the proponent of {0}", proposal)) if proposal and proposal.parts else AUTHOR


def _voters(side: str, proposal: Formula | None = None) -> Who:
    return Who(
        term("@given", "proposal", proposal, Formula(side)) if proposal and proposal.parts else Formula(side),
        True,
    )


def excepting(who: Who, other: Who) -> Who:
    """Those who are not also the other."""
    return replace(who, term=term("{0} without {1}", who.term, group(other) if other.many else other.term))


def _kind_of(compound: tuple[str, Unit]) -> Unit | None:
    """Points of a kind are a currency of their own, if the kind is one that games have."""
    kind, unit = compound
    if (
        kind in WEIGHTY
        or is_superlative(kind)
        or (not unit.named and unit.word in ("upkeep", "rent", "tax", "fine", "bonus", "reward", "salary"))
        or kind in MACROS["extra"].split("|")
        or re.fullmatch(r"un\w+(?:ed|en|old|ent)|leftover|remaining", kind)  # A state, and no kind.
        or (stem(unit) == "point" and kind not in _KINDS_OF_POINT)
    ):
        return None if kind != "victory" else replace(unit, word=f"{kind} {unit.word}")
    return replace(unit, word=f"{kind} {unit.word}")


def _listed(units: tuple[Unit, ...], last: Unit) -> tuple[Unit, ...]:
    """ "Red, Green and Blue Gems" are all Gems."""
    *kind, noun = last.word.split() or [""]
    shared = len(kind) == 1 and _HUES.issuperset(word.lower() for word in (*kind, *(u.word for u in units)))
    return (*(replace(unit, word=f"{unit.word} {noun}") if shared else unit for unit in units), last)


_KINDS_OF_POINT = re.findall(
    r"\w+",
    "action league hit health experience karma brownie style magic mana prestige influence"
    " energy house skill honour"
    " honor reputation loyalty gold red green blue black white",
)
_PROPOSAL = Formula("@proposal")
_LAST_VOTER = needing(
    Formula("the latest of @proposal"),
    "quiet attribute latest of a proposal.",
    "when a vote is cast: set the latest of the proposal to the player.",
)
WHO: Table = {
    "unit": {
        "<noun>": same,
        "??<compound>": _kind_of,
        "<noun> (score|total|count|balance|stat|level|value|rating|supply|tally|holding|holdings"
        "|stock|stash|reserve|reserves|pool|meter|counter)": same,
    },
    "counted": {
        "<noun>": same,
        "?<compound>": _kind_of,
        "?$extra <noun>": same,
    },
    "units": {
        "<counted>": lambda unit: (unit,),
        "<units> (,|and) <counted>": _listed,
    },
    "proposal": {
        "it|$the $proposal|the $proposal in question": _PROPOSAL,
    },
    "one": {
        "they": THEY,
        "them": Who(Formula("@them")),
        "themselves": Who(Formula("@actor")),
        "(that|this|said|such [a]) $player|that same $player|the (said|aforesaid) $player"
        "|the $player (concerned|in question)": Who(Formula("@that")),
        "the [acting|same|new|joining] $player"
        "|the (sender|payer|giver|buyer|seller|attacker|thief|actor|donor|voter"
        "|challenger|robber|newcomer|former|purchaser|spender|transferor"
        "|new (arrival|one)|caster|culprit)": Who(Formula("@actor")),
        "(the|that|their) (target|catcher|patient|mark|recipient|receiver|victim|payee|transferee"
        "|donee|beneficiary|defender|opponent|latter)|the other [$player]"
        "|(the|that) (target|targeted|chosen|named|receiving|second) $player": TARGET,
        "?the <word> $player|the ($player|one) (they <word>|[who $is|so|being] <word>)": lambda verb: Who(
            term("@object", verb)
        ),
        "??$the <spelt>": lambda noun: Who(term("@role", noun)),
        "??<proper>": lambda name: Who(term("@player", name)),
        "(its|their|the|<proposal> 's) $author|$the $author of <proposal>|$author"
        "|their (authors|proposers|proponents)": _author,
        "(whoever|the ($player|one) $who) [have~] (proposed|made|submitted|wrote|authored|posted"
        "|introduced|moved|sponsored|tabled|filed) <proposal>|the $player whose $proposal it $is"
        "|the proposing $player": _author,
        "(its|the|$the $case 's) judge [of ($the|$any) $case]"
        "|(whoever|the $player $who) (judged|ruled on|decided) it|the (assigned|presiding) judge": Who(
            Formula("the judge of @case")
        ),
        "(its|the|$the $case 's) (plaintiff|caller|initiator) [of ($the|$any) $case]"
        "|the $player $who (asked|called)|(whoever|the $player $who)"
        " (called [for]|raised|filed|submitted|initiated|requested|asked for|brought|invoked)"
        " (it|$the $case|the judgement)": Who(Formula("the plaintiff of @case")),
        "(its|the|$the $case 's) (defendant|accused) [of $the $case] [if (it has one|any|there is one)]": Who(
            Formula("the defendant of @case")
        ),
        "<store>": lambda store: store if store != LAST_STORE else None,
        "(a|one) (random|randomly (chosen|selected)) $player"
        "|(a|one) $player (chosen|selected|picked|drawn) (at random|randomly)": Who(
            Formula('a draw from players for "the lot"')
        ),
        "[the] last ($player|one|voter) (to|$who) [have] (vote~|cast~ $a vote) on <proposal>"
        " [(before|when) (it|[its|the] (voting [period]|vote)) ($ends|$is resolved)]"
        "|(whoever ($is [the] last to vote|vote~ last|cast~ the (last|final) vote)"
        "|the last $player to vote) on <proposal> [before it $ends]": lambda proposal: Who(
            term(
                "@given",
                "proposal",
                proposal if proposal.parts else Formula("@proposal"),
                _LAST_VOTER,
            )
        ),
        "?(each|every|any) such $player": THEY,
        "?($a|the) $author <relative>": lambda test: narrowed(AUTHOR, test),
        "?each of them|each tied $player|(all|each of) the tied $players": THEY,
        "?judges|$any judge": JUDGE,
        "?$a $author": AUTHOR,
        "(whoever|the $player $who) (catch~|receive~|get~) (it|one)": TARGET,
        "?the (caller|plaintiff|submitter)": Who(Formula("@initiator")),
        "<proper> , who $is the <storename>": lambda name, _: Who(term("@player", name)),
    },
    "many": {
        "$anyone|each [one] of the $players|each $player [$who $is] (in the game|playing|active)": PLAYERS,
        "?(they|them|one|that $player|the one) <relative>": lambda test: narrowed(PLAYERS, test),
        "(each|every|all [the|of the]|the|any|each of the) other ($player|$players)|(everyone|anyone) else"
        "|[all] the others": OTHERS,
        "[$any|all] (new|newly joined|freshly joined|joining|future|incoming|entering|arriving)"
        " ($player|$players)|[$any|late] (newcomer|newcomers)"
        "|$anyone (joining|$who (joins|join)) [the game]"
        " ($later|after this [rule|$proposal] $passes|after this)"
        "|$anyone $who (register~|sign~ (up|on)|arrive~|come~ (along|in|aboard)|show~ up|turn~ up"
        "|enter~) [the game] $later|[$any] (latecomer|latecomers"
        "|(late|later) (joiner|joiners|registrants|entrants|arrivals|$players))"
        "|(anyone|someone|everyone) new|$anyone $who join~ (late|after today)": NEWCOMERS,
        "[$any|all|the] (current|existing|present) ($player|$players|voter|voters)"
        "|$anyone [$who $is] (presently|now) playing"
        "|$anyone ($who $is (playing|here|in (it|the game)|present|aboard|around)|playing|here"
        "|present|aboard)|$anyone [$who $is] ($a $player|playing|registered) when this rule $passes"
        "|$anyone (enrolled|registered) [in the game]"
        "|[$any|all] (established|old|veteran) ($player|$players)"
        "|(any|each|all) of the (current|existing) $players"
        "|(the|each of the) $players [$who $is] in it": FOUNDERS,
        "$anyone (present|current|existing|old) (or|and) (future|new)"
        "|$anyone (new (or|and) old|now and in [the] future)"
        "|[$any|all] (current|existing|present|new) (and|or) (future|new|existing) ($player|$players) [alike]"
        "|$anyone (including|and) ([$any|all] (new|future) ($player|$players|ones)|newcomers|$anyone $who"
        " join~ [the game] [$later])": PLAYERS,
        "[$any|all [the]|the|its|each of its] (voter|voters) [on <proposal>]": lambda p: _voters("@voted", p),
        "[$any|all [the]|the|its|each of its] (supporter|supporters|(for|yes) (voter|voters))"
        " [of <proposal>]": lambda p: _voters("@supporters", p),
        "[$any|all [the]|the|its|each of its] (opponent|opponents|(against|no) (voter|voters))"
        " [of <proposal>]": lambda p: _voters("@opponents", p),
        "[$any|all [the]|the] (non-voter|non-voters|nonvoter|nonvoters|absentee|absentees)": _voters(
            "@absentees"
        ),
        "whoever $is (top|ahead|winning) [on points]"
        "|the [current] [points] (leader|leaders|(leading|top|highest-scoring|top-scoring"
        "|first-place) ($player|$players))": narrowed(PLAYERS, leading(POINTS, "largest")),
        "the (trailing|last-place|lowest-scoring|lowest scoring|last-placed)"
        " ([existing|current|other] $player|$players|of the [existing|current|other] $players)": narrowed(
            PLAYERS, leading(POINTS, "smallest")
        ),
        "?the (richest|wealthiest) [$player|$players]": narrowed(PLAYERS, leading(IT, "largest")),
        "?the poorest [[existing|current|other] $player|$players]": narrowed(
            PLAYERS, leading(IT, "smallest")
        ),
        "the (other|remaining|rest of the) $players|the rest": OTHERS,
        "(whoever|whichever [existing|current] $player) <trait>": lambda test: narrowed(PLAYERS, test),
        "the $player [or $players] <relative>": lambda test: narrowed(PLAYERS, test),
        "<many> <relative>": narrowed,
        "<many> (other than|except [for]|but [not]|besides|apart from|aside from|excluding|save [for]|bar|not"
        " (counting|including)) <who>": excepting,
        "<many> ((including|counting) (themselves|them|(its|the) $author)"
        "|[the|its] ($author|buyer|sender|giver) included)": lambda who: (
            who if who.term != OTHERS.term else None
        ),
        "?<many> $who (is|are|do|does|did|have|has) not": lambda who: narrowed(
            who, denial(Formula("@earlier"))
        ),
        "the (sole|only|lone) (dissenter|opponent|$player (to vote|$who vote~) against)"
        " [[on|of] <proposal>]": lambda p: replace(
            _voters("@opponents", p), test=Formula("the count of @opponents is 1")
        ),
        "[$any|all [the]|the] (dissenter|dissenters) [on <proposal>]": lambda p: _voters("@opponents", p),
        "[$any|all [the]|the] remaining ($player|$players)|$anyone ($who (remain~|stay~)|remaining|left"
        "|$who $is"
        " left)": OTHERS,
        "??[$any|all] <echoed> ($player|$players)": lambda word: narrowed(PLAYERS, term("@called", word)),
        "(whoever|the $player $who) had (it|one|the <counted>) [before|previously|last]"
        "|(the|its) (previous|former|old) (holder|owner)": lambda unit: narrowed(
            OTHERS, term("{0} is more than 0", balance(unit or IT))
        ),
        "[$any|the] (other|remaining) (voter|voters)": Who(Formula("@voted without @they"), True),
        "[$any] (target|targets|victim|victims) <relative>": lambda test: narrowed(PLAYERS, test),
        "(holders|owners|(any|each|every|a) (holder|owner)) of [$a] <counted>"
        "|[$any] <counted> (holder|holders|owner|owners)": lambda unit: narrowed(
            PLAYERS, term("{0} is more than 0", balance(unit))
        ),
        "?each <relative>": lambda test: narrowed(PLAYERS, test),
        "<many> not (counting|including) (they|them|themselves)": lambda who: excepting(who, THEY),
        "one and all": Who(Formula("(players)"), many=True),
        "?<many> $who did [<word> (one|any|so)]": lambda who, _: narrowed(who, denial(Formula("@earlier"))),
        "$anyone $who hold~ (neither|no) office": OTHERS,
        "$anyone (entering|joining|$who (enter~|join~)) ($a|the) game [in progress]": NEWCOMERS,
        "(each|all|any) of <many>": same,
        "the (richest|wealthiest|poorest) [$player] [meaning|that is] the one <relative>": lambda test: (
            narrowed(PLAYERS, test)
        ),
        "$anyone $who become~ a player [$later]": NEWCOMERS,
        "[the|$any|all] founding ($player|$players)|the founders|$anyone [$who $is] here now": FOUNDERS,
        "<many> ((new|future) (ones|$players)|newcomers) included": lambda who: (
            who if who == PLAYERS else None
        ),
        "?(those|$anyone) with $less [than that]": narrowed(PLAYERS, denial(Formula("@earlier"))),
        "the poorest of the (other|existing|current) $players": narrowed(PLAYERS, leading(IT, "smallest")),
        "<many> <one> excepted": excepting,
        "last place|the (lowest|bottom) (score|scorer)": narrowed(PLAYERS, leading(POINTS, "smallest")),
        "first place|the (highest|top) (score|scorer)": narrowed(PLAYERS, leading(POINTS, "largest")),
        "??[the|$any] <echoed>": lambda word: narrowed(PLAYERS, term("@called", singular(word))),
    },
    "who": {
        "<one>": same,
        "<many>": same,
        "?[both] <one> and <one2>": lambda a, b: Who(term("[{0}, {1}]", a.term, b.term), True),
        "both [$players|of them|parties|sides]|[both] (giver|sender) and (receiver|recipient)": Who(
            Formula("[@actor, @target]"), True
        ),
    },
    "relative": {
        "$who <trait>": same,
        "(on|at) <having>": lambda test: (
            None if any(isinstance(part, Unit) and part.single for part in walk(test)) else test
        ),
        "(with|holding|owning|having|possessing|carrying|in possession of|left with) <having>": same,
        "<relative> (and|but) <relative2>": both,
        "(tied for|in) (richest|the $most <counted>)": lambda unit: leading(unit or IT, "largest"),
        "without [$a|any] <counted>": lambda unit: term("{0} is at most 0", balance(unit)),
        "whose <unit> <state>": lambda unit, state: term(
            "@given", "unit", unit, term("@given", "x", balance(unit), state)
        ),
        "<standing>": same,
        "voting <side> [<proposal>]": lambda side, p: term("@they is in {0}", _voters(side.form, p).term),
        "?in <echoed>": lambda word: term("@called", word),
        "whose ($purse|bank balance) <state>": lambda state: given("x", balance(IT), state),
        "with (the money|enough <counted>|the <counted> to (spare|spend))"
        "|$who can afford (it|one|to)": lambda _: Formula("@afford"),
    },
    "whose": {"their": THEY, "<who> 's": same},
    # A holding, as its holders and its unit.
    "stock": {
        "<whose> [current|present|total] [(number|amount|supply|stock|holding|holdings|balance) of]"
        " <unit>": lambda who, unit: (
            who,
            replace(unit, vague=not unit.word.endswith("s")),
        ),
        "the [(number|amount) of] <unit> (of|held by|owned by|belonging to) <who>"
        "|the [(number|amount) of] <unit> [that] <who> $has": lambda unit, who: (who, unit),
        "(every|each|all|all the) <unit>": lambda unit: (PLAYERS, unit) if unit == POINTS else None,
        "?<whose> ($purse|bank balance)|<store>": lambda who, store: (who or store, IT),
        "?(the|its) [current] <title>": lambda unit: (GAME, unit),
        "?it|(this|that|the) (value|stat|total)|(this|that) number": (Who(Formula("@holder")), IT),
        "?(the|their|that) (count|counter|tally|meter)": (THEY, IT),
        "(those|these|the) [<number>] <counted>": lambda _, unit: (
            (THEY, unit) if unit.word.endswith("s") else None
        ),
        "?(each|every|all) (balance|balances|account|accounts)|balances": (PLAYERS, IT),
    },
}
