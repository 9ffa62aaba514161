"""Moves by which a player takes a stand: seconding or vetoing a proposal, and endorsing a player."""

from nomicbot.drafting.grammar.conditions import SOME
from nomicbot.drafting.grammar.moves.actions import SOMEONE, Actions, act, allow
from nomicbot.drafting.grammar.procedure.voting import ruled
from nomicbot.drafting.meaning import (
    PLAYERS,
    Aside,
    Do,
    Formula,
    Occasion,
    Require,
    Steps,
    Subject,
    When,
    compare,
    narrowed,
    needing,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.tokens import forms

_SECONDERS = needing(
    Formula("the count of the seconders of @proposal"),
    "attribute seconders of a proposal starting at [].",
    'move "I second [proposal] <motion:proposal>":\n'
    '  require motion is in open proposals else "It is no longer open.".\n'
    '  require the player is not the proponent of motion else "Its author cannot second it.".\n'
    "  set the seconders of motion to the seconders of motion union the player.",
)
_OPEN, _VOTING = Formula("motion is in open proposals"), Formula('the status of motion is "voting"')
_OWN_MOVES = (
    "second",
    "withdraw",
    "revise",
    "edit",
    "retract",
    "amend",
    "submit",
    "make",
    "table",
    "propose",
)
_ENDORSING = ("endorse", "support", "back", "nominate", "champion", "sponsor", "favour", "follow", "acclaim")


def _aimed(verb: str, stage: Formula) -> Actions | None:
    """A move that names a proposal. What it does to it is for other words to say."""
    named = act(f"{verb} [proposal] <motion:proposal>", (Require(stage),))
    return None if verb in _OWN_MOVES else named


def _once_marked(participle: str, ruling: Steps) -> Steps | None:
    """What becomes of a proposal at which the rule's own move has been aimed."""
    if not participle.endswith("ed") or not (
        steps := ruled((Formula(f"@proposal is {participle}"),), ruling)
    ):
        return None
    mark = needing(
        Formula(f"set the {participle} of motion to yes"),
        f"attribute {participle} of a proposal starting at no.",
    )
    return (When(Occasion("recalled", participle), (Do(mark),)), *steps, Aside("<motion:"))


def _endorsing(verb: str) -> Steps | None:
    """Each player has one choice at a time. It is no move unless the rule goes on to count the choices."""
    choice = needing(Formula("set the candidate of @they to @target"), "attribute candidate of a player.")
    move = allow(act(f"{verb} {SOMEONE}", (Do(choice),)))
    return (*move, Aside("the candidate of q is")) if verb in _ENDORSING else None


def _endorsed(word: str, many: Formula, steps: Steps) -> Steps | None:
    verb = next((verb for verb in _ENDORSING if word in forms(verb) or word.startswith(verb)), None)
    backers = Formula("the count of (each q in players where the candidate of q is @they)")
    backed = Subject(narrowed(PLAYERS, compare(backers, many)), steps)
    return (backed, Aside(f'(?s)move "I {verb} .*set the candidate')) if verb else None


BACKING: Table = {
    "seconds": {"<outsiders>|<headcount>": lambda a, b: compare(_SECONDERS, a or b)},
    "fate": {
        "$gets seconded [by <seconds>]|(have~|get~) $a (second|seconder)": lambda test: (
            test or compare(_SECONDERS, SOME)
        ),
    },
    "support": {"<several> (second|seconds|seconder|seconders)": lambda many: compare(_SECONDERS, many)},
    "test": {"<seconds> [have~] second~ it": same},
    # The proposals at which a move may be aimed.
    "stage": {
        "($any|one) [$open] $proposal [[that|which] $is $open]": _OPEN,
        "($any|one) $proposal ([[that|which] $is] <onballot>|during its (vote|voting period)|(on which"
        " voting|whose vote) $is open)": lambda _: _VOTING,
    },
    "core": {"??<word> <stage>": _aimed},
    "permission": {
        "$may second ($any|another $player 's|someone else 's) $proposal [other than their own]": (
            Aside('move "I second'),
        ),
        "$may <word> (one|$a single|exactly one) other $player [at a time] [(for|as) <title>] [(replacing"
        "|which replaces) (any|their) [earlier|previous] <word2> [they made before]]": (
            lambda verb, *_: _endorsing(verb)
        ),
    },
    "clause": {
        "($a|the) <word> $proposal <ruling>|$a $proposal (that|which) $gets <word> <ruling>"
        "|<word> $proposals <ruling>": _once_marked,
        "($anyone [$who $gets]|whoever $gets|the first $player to be) <word> by <headcount> <deeds>"
        "|($anyone ($who $has|with)|whoever $has) the <word> of <headcount> <deeds>"
        "|(if|$when) $any $player $gets <word> by <headcount> (they|that $player) <deeds>": _endorsed,
        "($a (new|later)|the (new|latest)|each new) <word> (replace~|cancel~|supersede~|override~)"
        " (the|any|an|their) (old|earlier|previous|last) [one|<word2>]": lambda *_: (
            Aside("set the candidate of"),
        ),
    },
}
