"""A player's own choice of another, which lasts until they choose again: a Mentor, an Heir."""

from functools import partial

from nomicbot.drafting.grammar.moves.actions import Actions, act
from nomicbot.drafting.meaning import AUTHOR, THEY, Action, Do, Formula, Who, needing, term
from nomicbot.drafting.parser import Table


def _declaration(role: str) -> Formula:
    return Formula(f"attribute {role} of a player.")


def _choosing(verb: str, whom: Action, role: str) -> Actions:
    chosen = Do(term(f"set the {role} of @they to {{0}}", needing(Formula("@target"), _declaration(role))))
    return act(f"{verb} {whom.pattern} [as|to be] my {role}", whom.steps, (chosen,))


def _chosen_by(who: Who, role: str) -> Who:
    """Nothing happens to the Mentor of one who has none."""
    chosen = term("@declared", _declaration(role).form, term(f"the {role} of {{0}}", who.term))
    return Who(chosen, test=Formula("@they is in players"))


TIES: Table = {
    "core": {
        "<$choose> <another> (as|to be) their <echoed> [<afresh>]": lambda verb, whom, role, _: _choosing(
            verb, whom, role
        ),
    },
    "afresh": {
        "(replacing|which replaces) (any|their) [earlier|previous|former|old] (<word>|one)": lambda _: True
    },
    "one": {
        "?(their|that $player 's) <echoed> [if (any|they have one)]": partial(_chosen_by, THEY),
        "?(its|the) $author 's <echoed> [if (any|they have one)]": partial(_chosen_by, AUTHOR),
    },
}
