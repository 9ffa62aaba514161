"""Limits and fees on proposing."""

from nomicbot.drafting.grammar.amounts import REVISIONS, THEIR_OPEN, tally
from nomicbot.drafting.grammar.limits import forbid, quota
from nomicbot.drafting.grammar.procedure.bans import MADE
from nomicbot.drafting.grammar.steps import instead, lately, ration
from nomicbot.drafting.meaning import (
    EVER,
    GAME,
    ONE,
    Do,
    Formula,
    If,
    Occasion,
    Ration,
    Require,
    Steps,
    When,
    balance,
    compare,
    needing,
    term,
)
from nomicbot.drafting.parser import Table


def _fewer(count: Formula, most: Formula) -> Steps:
    return quota(Occasion("made"), (Require(term("{0} is less than {1}", count, most)),))


def _between_them(most: Formula, _: object, since: Formula) -> Steps:
    return quota(MADE, (Ration(most, since, GAME.term),))


def _spaced(span: Formula) -> Steps:
    return quota(MADE, ration(ONE, lately(span)))


def _revisions(most: Formula, since: Formula | None = None) -> Steps:
    return quota(Occasion("revised"), (Ration(most, since or EVER, Formula("@proposal"), "revise"),))


_LAST_WAS_THEIRS = needing(
    Formula("the last-proposer of the game is @they"),
    "quiet attribute last-proposer of the game.",
    "when a proposal is made: set the last-proposer of the game to the player.",
)
_IN_TURN = forbid(MADE, _LAST_WAS_THEIRS)
PROPOSING: Table = {
    "together": {
        "(counting|by|across|among|between|from|for)"
        " (all [the] $players|everyone|the whole (table|game|server|list|group)|them|us)"
        " [combined|[put|taken] together|as $a (whole|body|group)]|in (total|all)|altogether"
        "|collectively|combined|together|as $a (whole|body|group)|game-wide": True
    },
    "latest": {
        "the (last|latest|previous|preceding|most (recent|recently)) [submitted|made] $proposal"
        " [submitted|made]": True
    },
    "test": {
        "<latest> $is (theirs|(made|submitted) by them)|they ($submit|$is the $author of) <latest>": (
            lambda _: _LAST_WAS_THEIRS
        ),
    },
    "trait": {
        "[have~] (submitted|proposed) <several> <within>": lambda many, since: compare(
            tally("made", since), many
        )
    },
    "having": {
        "[at least] as many ($open $proposals|$proposals $open) as (<total>|they $has <counted>)": (
            lambda most, unit: term("{0} is at least {1}", THEIR_OPEN, most or balance(unit))
        )
    },
    "quota": {
        "<number> [more] ($proposal|$proposals) (for|in|during|over) the (rest|remainder) of the game": (
            lambda most: quota(MADE, ration(most, EVER))
        ),
        "<number> [new] ($proposal|$proposals|submissions) [each] <per>": lambda most, since: quota(
            Occasion("made"), ration(most, since)
        ),
        "<number> ($case|cfjs|cases) <per>": lambda most, since: quota(
            Occasion("called"), ration(most, since)
        ),
        "<number> [of their] ($open ($proposal|$proposals)"
        "|($proposal|$proposals) [of their] [$open])"
        " [at a time|at the same time|simultaneously|(each|per $player) [at a time]]": lambda most: _fewer(
            THEIR_OPEN, most
        ),
    },
    "permission": {
        "$maynot ($submit ((two|2) $proposals <inarow>|[two|2] (consecutive|successive) $proposals)"
        "|propose twice <inarow>)|(must|have~ to) wait for (someone else|another $player) to"
        " (propose|$submit (one|$a $proposal)) before they $may (<ownmove>|go) [again]"
        "|$maynot <ownmove> [again] until (someone else|another $player) (have~|do~)"
        " [so|proposed|$submit (one|$a $proposal)]": lambda _, move: (
            _IN_TURN if move in (None, MADE) else None
        ),
        "(must|have~ to|need~ to) wait [at least] <span> after <ownmove> (before|to) [they $may] <ownmove2>"
        " [again]": lambda span, move, again: (
            quota(move, ration(ONE, lately(span))) if move == again else None
        ),
        "($may $has no more|$maynot $has more) ($open $proposals|$proposals $open) [at (a|one) time]"
        " than (<total>|they $has <counted>)": lambda most, unit: _fewer(THEIR_OPEN, most or balance(unit)),
        "$may [only] revise ($any|their) $proposal <often>": lambda often: (
            _revisions(often[0].most) if often[0].since == EVER else None
        ),
        "$may [only] $has [only] as many ($open $proposals|$proposals $open) [at a time] as"
        " (<total>|they $has <counted>)": lambda most, unit: _fewer(THEIR_OPEN, most or balance(unit)),
        "$maynot $submit $a <ordinal>": lambda _: forbid(Occasion("made", theirs=True)),
        "must (leave|allow|wait) [at least] <span> between"
        " (one of their $proposals and the next|$proposals)": _spaced,
    },
    "clause": {
        "?($nomore <number> [new] $proposals [<together>] [<together>] $may be"
        " (made|submitted|proposed|posted)|there $may be $nomore <number> [new] $proposals)"
        " [<together>] <per> [<together>]|(the|all) $players <together> $may $submit [$nomore]"
        " <number> $proposals <per>|(the|all) $players $may $submit [$nomore] <number> $proposals"
        " <per> <together>|[$nomore|$a total of] <number> $proposals <per> <together>": _between_them,
        "$nomore <number> [new] ($proposal|$proposals) $may be (made|submitted|proposed|posted) (by (each"
        "|any|any one|a) $player <per>|<per> by (each|any|any one|a) $player"
        "|per $player <per>|<per> (per $player|each))": lambda most, since: quota(MADE, ration(most, since)),
        "$any $proposal ($may [only] be (revised|edited) [by its $author] [$nomore] <times>"
        " [only|at most|and only once]"
        "|$maynot be (revised|edited) more than <times>) [<per>]": _revisions,
        "(no more than|at most|only|$a maximum of) <number> ($proposal|$proposals) $may be $open"
        " [at a time|at the same time|simultaneously]"
        "|there ($may be (at most|no more than|only|up to)|$may only be|$maynot be more than) <number>"
        " ($open ($proposal|$proposals)|($proposal|$proposals) $open) [at a time|at the"
        " same time]": lambda most: _fewer(Formula("the count of @open"), most),
        "no proposing twice <inarow>": lambda _: _IN_TURN,
        "[$nomore] <number> ($proposal|$proposals) per $player <per> [tops|max]": lambda most, since: quota(
            Occasion("made"), ration(most, since)
        ),
        "(it cost~ nothing|it $is free) to $submit their first $proposal <within>": lambda since: (
            When(
                Occasion("made"),
                (If(term("{0} is less than 1", term("@tally", "made", since)), (Do(Formula("@free")),)),),
            ),
        ),
        "[at least] <span> must (pass|elapse) between"
        " (one $proposal and the next|[two|any two] $proposals) (by|from) the same $player": _spaced,
        "the game [<together>] (accept~|take~|entertain~|allow~) $nomore <number> [new] $proposals"
        " <per> [<together>]": lambda _, most, since: _between_them(most, None, since),
        "[there $is] [$a] <span> cooldown between [their] $proposals [per $player]": _spaced,
        "the first revision of $any $proposal $is free"
        "|($any $proposal $may be revised|(the $author of $any $proposal|$a $author|$anyone) $may"
        " revise (it|$any $proposal)) once for free": (
            When(Occasion("revised", test=term("{0} is 0", REVISIONS)), instead((Do(Formula("@exempt")),))),
        ),
    },
    "happening": {
        "(each|every|any) $further revision [of ($the|the same) $proposal]": Occasion(
            "revised", test=term("{0} is more than 0", REVISIONS), theirs=True
        ),
    },
}
