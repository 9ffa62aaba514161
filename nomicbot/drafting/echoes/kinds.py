"""What a kind of echo is, and the words that several kinds share."""

from typing import NamedTuple

from nomicbot.drafting.meaning import Aside, Steps


class Echo(NamedTuple):
    """One kind of such sentence."""

    signs: tuple[str, ...]  # Patterns that must all be found.
    words: str  # What else it may say.
    steps: Steps


def confirming(pattern: str, words: str, *signs: str) -> Echo:
    """An echo that adds nothing, provided that the clause holds this pattern."""
    return Echo(signs, words, (Aside(pattern),))


FAILS = (
    r"\b(?:(?:can|may|must|shall) (?:not|never)|null|denied|declined|blocked|barred|tough|too bad|no good"
    r"|fail\w*"
    r"|(?:no|without) (?:effect|force)|nothing|refused|rejected|void|invalid|ineffective|ignored|bounces?"
    r"|fizzles?"
    r"|dropped|disregarded|discarded|cancell?ed|is off|out of (?:luck|order)|turned (?:away|down)|no-op"
    r"|impossible"
    r"|not (?:\w+ )?(?:take (?:place|effect)|occur|move|succeed|get to|happen|go through|count|work|allowed"
    r"|permitted"
    r"|made|possible|accepted|recorded|valid|submitted|a proposal|enter\w*)|never (?:happened|having|been"
    r"|made)"
    r"|no \w+ (?:is|are|takes?|occurs?|happens?|moves?|changes?)|no (?:deal|sale|dice|go)|, no \w+$)\b"
)
FAILING = """
not no never nothing none fail effect force without happen reject bounce impossible deal sale luck action
null bar occur succeed too bad tough good transfer submission submit proposal propose partial partially
consume hands money order decline drop disregard fizzle accept record enter send post purchase buy sell gift
give theft conversion neither nor either number simply
"""
AFFORDING = """
afford lack sufficient insufficient fund amount both either ingredient material cover short fewer less hold
own possess sender buyer payer seller giver plus debt overdraft unless only front unable able too few first
below zero 0 negative leave put miss target victim none steal necessary requisite more exceed large great
beyond holding wanting stock
"""
NOTHING = (
    r"\b(?:nothing|nobody \w+ anything|no \w+|none|unaffected|not (?:get|gain|earn|receive|score|pay"
    r"|count|lose|affected"
    r"|awarded))\b"
)
GETTING = "nothing nobody no none not give happen unaffected"
