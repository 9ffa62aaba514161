"""When: the phrases that name an event or a time, and what the tables of events are built with."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.conditions import ADOPTED, REJECTED
from nomicbot.drafting.meaning import (
    AUTHOR,
    JUDGE,
    NOBODY,
    OTHERS,
    PLAYERS,
    THEY,
    Formula,
    Occasion,
    Who,
    balance,
    both,
    conjuncts,
    mentions,
    term,
)
from nomicbot.drafting.parser import Table, same

LAST_MOVE = Occasion("recalled", theirs=True)


def tested(occasion: Occasion, test: Formula | None) -> Occasion:
    """An occasion with a further test."""
    return replace(occasion, test=both(occasion.test, test))


def own_deed(kind: str, test: Formula | None = None) -> Occasion:
    return Occasion(kind, test=test, theirs=True)


def done_by(who: Who, occasion: Occasion) -> Occasion | None:
    """Something done by any player, or by "them"."""
    if who.term == THEY.term:
        return tested(occasion, who.test)
    return replace(tested(occasion, who.test), theirs=False) if who.term == PLAYERS.term else None


def meeting(fate: Formula) -> Occasion:
    """A proposal meets this fate."""
    tests = conjuncts(fate)
    for kind, outcome in (("adopted", ADOPTED), ("rejected", REJECTED)):
        if outcome in tests:
            return Occasion(kind, test=both(*(each for each in tests if each != outcome)))
    return Occasion("decided", test=fate)


def settled(owner: Who | None, fate: Formula) -> Occasion | None:
    """The owner of the proposal, if one is named, is whom a pronoun means."""
    return owned(owner, awaiting(fate))


def owned(owner: Who | None, occasion: Occasion) -> Occasion | None:
    if owner and owner.term == ANYBODY.term:
        return tested(occasion, owner.test)
    return done_by(owner or THEY, replace(occasion, they=AUTHOR.term, theirs=True))


def recalled(*words: str | None) -> Occasion:
    return Occasion("recalled", " ".join(filter(None, words)), theirs=True)


def late(deadline: tuple[Formula, Formula | None]) -> Occasion | None:
    """A case has gone unjudged for so long."""
    span, start = deadline
    kind = {None: "judge timer", _ASSIGNMENT: "judge timer", CALLING: "case timer"}.get(start)
    return Occasion(kind, span.form, Formula('the status of @case is "open"'), JUDGE.term) if kind else None


def awaiting(fate: Formula) -> Occasion:
    """A proposal's number is known as soon as it is made. Anything else waits for its vote."""
    numbered = mentions(fate, "the number of @proposal") and not mentions(fate, "@outcome")
    if mentions(fate, "the steps of") and not mentions(fate, "@outcome"):  # Only by passing does it repeal.
        return Occasion("adopted", test=fate)
    return Occasion("made", test=fate) if numbered else meeting(fate)


def casting(side: Formula | None, owner: Who | None) -> Occasion | None:
    choice = side and Formula(f'@choice is "{"for" if "supporters" in side.form else "against"}"')
    whose = {"@they": "is", "players without @they": "is not"}.get(owner.term.form) if owner else None
    if owner and (owner == IN_HAND or owner.term not in (ANYBODY.term, THEY.term, OTHERS.term)):
        return None
    return own_deed(
        "vote",
        both(
            choice,
            Formula(f"@they {whose} the proponent of @proposal") if whose else None,
            owner.test if owner else None,
        ),
    )


ANYBODY = Who(Formula("nobody"))  # A proposal, whoever made it.
IN_HAND = Who(Formula("nobody"), many=True)  # The one that has been spoken of.
FIRST_OUTSIDER = own_deed("vote", Formula("@they is not the proponent of @proposal and @outsider is 1"))
_TIMINGS = {
    "adoption": "adopted",
    "enactment": "adopted",
    "rejection": "rejected",
    "resolution": "decided",
    "submission": "made",
    "assignment": "assigned",
    "judgement": "judged",
    "withdrawal": "withdrawn",
}
ACCUSES = Formula("the defendant of @case is not nothing")
_ASSIGNMENT, CALLING = Formula("@assignment"), Formula("@calling")
OCCASIONS: Table = {
    # The moment from which time is counted.
    "outset": {
        "(($the $case|it) (being|was|is|has been)|its being) (called|filed|submitted|raised)"
        "|(its|the) (calling|call|filing)": CALLING,
        "(being|they $gets|($the $case|it) [$gets]|its being) (assigned|appointed) [to (it|them|($the|$a)"
        " $case|judge (it|one))|it|($the|$a) $case|as (its|the) judge]|[the|its|their] (assignment"
        "|appointment) [to (it|them"
        "|$the $case)]": _ASSIGNMENT,
        "((the|its) vote|[the|its] voting [period]) [on it]"
        " (start~|open~|begin~|$gets (called|opened)|being called) [on $any $proposal]"
        "|the (start|opening|beginning|calling) of ((the|its) vote|[the|its] voting [period])"
        " [on $any $proposal]|the call for (a|the) vote": "the opening time of @proposal",
        "(it|$the $proposal) $gets (made|submitted|proposed|posted)"
        "|its (submission|introduction|being (made|submitted|proposed))"
        "|(making|submitting|proposing) it": "the submission time of @proposal",
        "(joining|they join~|registering|registration) [the game]": "the joining time of @they",
    },
    # It is too soon.
    "until": {
        "(until|before) [at least] <span> ((have~ (passed|elapsed|gone by)) (since|after|from)|after|from)"
        " <outset>|(within|in|during|for) [the first] <span> (of|after|from) <outset>": lambda span, start: (
            term("now is before {0} plus {1}", start, span)
        ),
        "(until|unless) (it|$the $proposal) ($is [at least] <span> old|have~ been ($open|debated|discussed"
        "|up) for [at least] <span>)": "now is before the submission time of @proposal plus {0}",
        "(in|during|for) their first <span>|(until|unless) they have been (a player|playing|in the game) for"
        " [at least] <span>": "now is before the joining time of @they plus {0}",
    },
    "deadline": {
        "(within|inside|in [under|less than]|(within|in|during) the first|(no|not) (later|more) than|less"
        " than|at most) <span> [or less] [(of|after|from) <outset>]": lambda span, start: (
            span,
            start,
        )
    },
    "place": {
        "[very] <ordinal>": "@x is {0}",
        "first or second": "@x is at most 2",
        "first <number>": "@x is at most {0}",
    },
    "occasion": {
        "<calendar>": same,
        "($when|as) <event>": same,
        "(on|after|when) <doing>": lambda occasion: (
            occasion if re.fullmatch(r"|\w{3,}ing", occasion.words) or occasion.they else None
        ),
        "(on|at|after|following|with) <happening>": same,
        "?on <trait>": lambda trait: Occasion("state", test=trait, theirs=True),
        "?on first <trait>|on <trait> for the first time": lambda trait: Occasion(
            "state", test=trait, theirs=True, first=True
        ),
        "(on|at) [its] (adoption|passing|passage|enactment)": Occasion("adopted"),
        "(on|at) ([the] (adoption|enactment|passing|passage|commencement) of this"
        " (rule|$proposal|act)|this rule 's (adoption|enactment)|adoption|enactment)": Occasion("once"),
        "<span> after (joining|$any $player joins) [the game]": lambda span: Occasion(
            "player timer", span.form, theirs=True
        ),
        "?(on|at|during|with) [$any|the|such] <colour> [day]|(each|every) <echoed> [day]"
        "|(at|on) the (start|beginning) of ($any|the) <echoed>": lambda name, word: Occasion(
            "named", name or word
        ),
        "on (that|this|those|these|such) (day|days|date|dates|occasion|occasions)"
        "|when (this|that|it) happen~": Occasion("named"),
        "for <happening>": same,
        "[on] the (first|very first) (time|occasion) [that|when|on which] <event>": lambda occasion: replace(
            occasion, first=True
        ),
        "(at|on) (its|the) (resolution|close|conclusion)|when (it|the vote) $is (over|done)": Occasion(
            "decided"
        ),
        "on $gain (their|$a) <ordinal> <counted>": lambda place, unit: Occasion(
            "state",
            test=term("{0} is at least {1}", balance(replace(unit, single=True)), place),
            theirs=True,
            first=place.form == "1",
        ),
        "at the (time|moment) of [its|the] <$timing>": lambda word: Occasion(_TIMINGS[word]),
        "when (submitted|made|proposed|posted)|on $submit it": Occasion("made"),
        "(when|the moment) (the|their) vote $gets cast|on casting (it|(that|the|their) vote)": Occasion(
            "vote"
        ),
        "?$when ($any|the) <colour> (occur~|happen~|take~ place|come~ [round"
        "|around]|arrive~|$is held)": lambda name: Occasion("named", name),
        "??<theme> <calendar> (when|whereupon|at which time)": lambda _, occasion: occasion,
        "??<calendar> <theme> whereby": lambda occasion, _: occasion,
        "at the (time|moment) of <doing>": lambda occasion: occasion if not occasion.words else None,
        "when the (result|outcome) ($is (known|in|announced|published)|come~ in)": Occasion("decided"),
        "on (later|subsequent|subsequently) (joining|admission|registration|registering)"
        "|when they (later|subsequently) (join~|register~)": own_deed("joined"),
        "on (($any $case)|its) being (judged|ruled|found) <verdict>": lambda verdict: Occasion(
            "judged", test=verdict, they=NOBODY
        ),
        "on (<aproposal>|its) being (<$adopted>|$rejected)": lambda owner, adopted: settled(
            owner or ANYBODY, ADOPTED if adopted else REJECTED
        ),
        "$when the auction $ends": Occasion("named"),
    },
    # An occasion said after its effect.
    "reason": {
        "<occasion>": same,
        "for <doing>": lambda occasion: (
            occasion if occasion.kind not in ("recalled", "gain", "loss") or occasion == LAST_MOVE else None
        ),
        "?(if|should) <event>": lambda occasion: occasion if "state" not in occasion.kind else None,
        "per <happening>": same,
    },
}
