"""What a player does in the game, as a verb or as a noun: proposing, voting, judging, joining."""

from dataclasses import replace

from nomicbot.drafting.grammar.conditions import ADOPTED, REJECTED, SOME, in_time
from nomicbot.drafting.grammar.occasions import (
    ACCUSES,
    ANYBODY,
    FIRST_OUTSIDER,
    LAST_MOVE,
    casting,
    late,
    own_deed,
    owned,
    recalled,
    settled,
    tested,
)
from nomicbot.drafting.meaning import (
    NOBODY,
    ONE,
    OTHERS,
    THEY,
    Formula,
    Occasion,
    Unit,
    both,
    compare,
    denial,
    mentions,
    narrowed,
    term,
)
from nomicbot.drafting.parser import Table, same


def _moved(sign: str, size: Formula | None, unit: Unit) -> Occasion:
    amount = Formula("amount" if sign == "more" else "minus amount")
    test = both(term("@unit", replace(unit, vague=True)), compare(amount, size or SOME))
    return Occasion("gain" if sign == "more" else "loss", test=test, theirs=True)


def _theirs(fate: Formula) -> Occasion | None:
    """They make a proposal that has, or will have, this fate."""
    waits = any(mentions(fate, name) for name in ("@outcome", "@for", "@against", "@voted", "@supporters"))
    return settled(THEY, fate) if waits else own_deed("made", fate)


def _in_hours(occasion: Occasion, start: str, end: str) -> Occasion | None:
    """The hours may run past midnight."""
    first, last = int(start[:2]), int(end[:2])
    joint = "and" if first < last else "or"
    test = f"(the hour of now is at least {first} {joint} the hour of now is less than {last})"
    return tested(occasion, Formula(test)) if start[3:] == end[3:] == "00" and not occasion.words else None


def _lapse(span: str, record: tuple[str, Formula | str]) -> Occasion | None:
    """They have not proposed, or not voted, for so long."""
    kind, often = record
    return (
        Occasion(f"{kind} timer", span, theirs=True) if kind in ("made", "vote") and often == SOME else None
    )


DOINGS: Table = {
    "gerund": {
        "(making|submitting|posting|introducing) $any $proposal": own_deed("made"),
        "withdrawing ($any|their) $proposal": own_deed("withdrawn"),
        "(calling|filing|submitting) $any $case|calling for judgement": own_deed("called"),
        "(judging|ruling on) $any $case|delivering [$a] (judgement|verdict)": own_deed("judged"),
        "joining [the game]": own_deed("joined"),
        "leaving the game": own_deed("left"),
    },
    "lateness": {
        "$not <doing> <deadline>": lambda occasion, deadline: (
            late(deadline) if occasion.kind == "judged" and not occasion.test else None
        ),
        "(let~|leave~) ($any|their|the) $case (go|sit|remain|lie|stay) unjudged for [more than|over] <span>"
        "|take~ (more|longer) than <span> to (judge~ [$any $case|it]|rule~)": lambda span: late((span, None)),
    },
    # What a player does.
    "doing": {
        "$submit <aproposal> [forward|up|in]|put~ <aproposal> (forward|up|in)": lambda owner: (
            (_theirs(owner.test) if owner.test else own_deed("made"))
            if owner.term in (ANYBODY.term, THEY.term)
            else None
        ),
        "propose~ [$a [new] rule|anything]": own_deed("made"),
        "(get~|have~) <aproposal> ($adopted|through) [<manner>]"
        "|pass~ <aproposal> [<manner>]": lambda owner, manner: settled(
            narrowed(THEY, both(owner.test, manner)), ADOPTED
        ),
        "(get~|have~) ($any $proposal|(one|any) of their $proposals|their $proposal) $rejected": settled(
            THEY, REJECTED
        ),
        "(revise~|edit~) (($any|their|one of their) ($proposal|$proposals)|one|it)": own_deed("revised"),
        "(withdraw~|retract~|pull~|take~ back) (($any|their|(one|any) of their) ($proposal|$proposals) [of"
        " theirs|they [have] $submit]|one|it)": own_deed("withdrawn"),
        "(start~|call~ [for]|open~|initiate~) (($a|the|that) vote|voting)"
        " [on (($any|their|the) $proposal|it|one)]|put~ ($any|their) $proposal to (a|the) vote": own_deed(
            "started"
        ),
        "(vote~|(cast~|submit~) ($any|their) (vote|ballot)|cast~ votes) [on <aproposal>]": lambda owner: (
            casting(None, owner)
        ),
        "(vote~|cast~ ($any|their) (vote|ballot)) <side> [<aproposal>]"
        "|cast~ $any <side> vote [on <aproposal>]": casting,
        "(oppose~|vote~ down|vote~ to reject) <aproposal>": lambda owner: casting(
            Formula("@opponents"), owner
        ),
        "(support~|back~) <aproposal>": lambda owner: casting(Formula("@supporters"), owner),
        "($is the <place> [one|$player] to|[$is] the <place> to) (vote|cast a vote) on $any $proposal"
        "|cast~ the <place> vote on $any $proposal": lambda place: own_deed(
            "vote", compare(Formula("@rank"), place)
        ),
        "(call~ [for]|submit~|file~|raise~|make~|initiate~|open~|request~|issue~|bring~|lodge~) [$any"
        "|another] $case"
        "|(call~ for|ask~ for|invoke~|request~) [$a] (judgement|ruling)|cfj": own_deed("called"),
        "(judge~|rule~ on|decide~|resolve~|settle~) ([$any|the|their] $case|one|it)|judging"
        "|(deliver~|give~|issue~|submit~|render~|post~|publish~|hand~ down|return~|make~|pass~) [$any|their]"
        " (judgement|verdict|ruling|decision) [(on|in) (($any|the) $case|it|one)]|rule~": own_deed("judged"),
        "$gets (assigned|appointed|chosen|picked|drawn|selected|named) ([to|to judge|(as|as the|the) judge"
        " (of|on|for)] $any $case|[as] [$a] judge)": own_deed("assigned"),
        "((judge~|rule~|find~) ($any $case|one|it) [to be|as]|(deliver~|give~|return~) $a (judgement|verdict)"
        " of) <verdict>": lambda verdict: own_deed("judged", verdict),
        "(join~ [the game]|register~ [as a player]) [$later|for the first time]|become~ a player"
        "|enter~ the game|arrive~|come~ aboard|sign~ up": own_deed("joined"),
        "(leave~|quit~|forfeit~|depart~) [the (game|realm|nomic|table)]|deregister~"
        "|(resign~|withdraw~|retire~) from the game|cease~ to be a player|drop~ out": own_deed("left"),
        "?$gain [<several>] <counted> [in one go|in a single award]": lambda size, unit: _moved(
            "more", size, unit
        ),
        "?lose~ [<several>] <counted> [in one go]": lambda size, unit: _moved("less", size, unit),
        "do~ (so|this|that|it)|so doing|(use~|take~|perform~|make~) (this|that) (action|move|ability"
        "|option)|do~": LAST_MOVE,
        "?<echoed> [<recollection>]": recalled,
        "?($submit|perform~|do~) $any <echoed>": recalled,
        "<doing> <deadline>": lambda occasion, deadline: (
            tested(occasion, in_time(deadline)) if occasion.kind != "recalled" else None
        ),
        "<doing> (more than|later than|over) <span> after <outset>": lambda occasion, span, start: tested(
            occasion, denial(in_time((span, start)))
        ),
        "<doing> (on|at|during|over) <days>": tested,
        "<doing> (while|when) <test>": lambda occasion, test: (
            tested(occasion, test) if occasion.kind != "recalled" else None
        ),
        "<doing> after (voting|($a|the) vote) [on it] (have~|$is) [been]"
        " (begun|started|opened|called|under way)": lambda occasion: tested(
            occasion, Formula("the opening time of @proposal is not nothing")
        ),
        "<doing> before (voting|($a|the) vote) [on it] (begin~|start~|open~|$gets called)": lambda occasion: (
            tested(occasion, Formula("the opening time of @proposal is nothing"))
        ),
        "?(catch~|receive~|$gets (given|passed|thrown|handed)) ($a <counted>|the"
        " <counted>|it)": lambda unit: Occasion(
            "recalled", unit.word if unit else "", theirs=True, they=Formula("@target")
        ),
        "(call~|start~|open~) votes [on (them|$proposals)]": own_deed("started"),
        "$is [the] first [$player|one] to vote on (another $player|someone else) 's $proposal"
        "|$is [the] first [$player|one] <notauthor> to vote on $any $proposal"
        "|$is [the] first [$player|one] to vote on $any $proposal <notauthor>": lambda _: FIRST_OUTSIDER,
        "(have~|see~) <aproposal> <fate>": lambda owner, fate: settled(narrowed(THEY, owner.test), fate),
        "<doing> [that|which] they $not (call|file|raise|submit)": lambda occasion: (
            tested(occasion, Formula("@they is not the plaintiff of @case"))
            if occasion.kind == "judged"
            else None
        ),
        "?call~ one": own_deed("called"),
        "vote~ first on $any $proposal": own_deed("vote", Formula("@rank is 1")),
        "(withdraw~|retract~) $any $proposal of which they $is the $author": own_deed("withdrawn"),
        "<doing> between <clock> and <clock2>": _in_hours,
        "go~ <stint> without <record>|(do~|have~) not <record> for <stint>": _lapse,
        "get~ $a rule repealed": settled(THEY, Formula('the steps of @proposal contains "repeal"')),
    },
    # An event, as a noun.
    "happening": {
        "[the|each|any] (adoption|enactment|passing|passage|acceptance"
        "|ratification) of <aproposal>": lambda owner: settled(owner, ADOPTED),
        "[the|each|any] (rejection|failure|defeat) of <aproposal>": lambda owner: settled(owner, REJECTED),
        "[the|each|any] (resolution|conclusion|closing) of <aproposal>"
        "|[the] (end|close|conclusion) of (voting|($any|the) (vote|voting"
        " period)) [on <aproposal>]": lambda owner: owned(owner or ANYBODY, Occasion("decided")),
        "[the|each|any] (submission|making|creation|introduction) of <aproposal>": lambda owner: owned(
            owner, Occasion("made")
        ),
        "[the|each|any] (withdrawal|retraction) of <aproposal>": lambda owner: owned(
            owner, Occasion("withdrawn")
        ),
        "[their] (registration|arrival|entry)": own_deed("joined"),
        "[$any] (vote|votes|ballot) [[that] (they|$a $player) cast~|cast] [on <aproposal>]": lambda owner: (
            casting(None, owner)
        ),
        "[$any] ((vote|votes) [[[that] (they|$a $player)] cast~] <side> [<aproposal>]"
        "|<side> (vote|votes) [cast] [on <aproposal>])": casting,
        "[the] (delivery|giving|rendering) of $any (judgement|verdict)"
        "|[$any] ($case [that] (they|$a $player) (judge~|rule~ on)|$case judged"
        "|(judgement|verdict|ruling) [[that] they (deliver~|give~|hand~ down|issue~|make~)|delivered"
        "|given])": own_deed("judged"),
        "[$any] (judgement|verdict|ruling) of <verdict>"
        "|[$any] <verdict> (judgement|verdict|ruling)": lambda verdict: Occasion(
            "judged", test=verdict, they=NOBODY
        ),
        "[$any] $case [[that] (they|$a $player) (call~|file~|submit~|raise~)|called]": own_deed("called"),
        "[$any] ($proposal|$proposals) ([that] (they|$a $player) $submit|made|submitted)": own_deed("made"),
        "?[$any] [new] ($proposal|$proposals|submission)": own_deed("made"),
        "[$any] ($proposal|$proposals) [that] they vote~ on": own_deed("vote"),
        "[$any] ($adopted ($proposal|$proposals) [of theirs|[that] they $submit]|($proposal|$proposals) [of"
        " theirs] $adopted|$proposal [that] they (get $adopted|pass~))": settled(THEY, ADOPTED),
        "[$any] ($rejected ($proposal|$proposals) [of theirs|[that] they $submit]|($proposal|$proposals) [of"
        " theirs] $rejected)": settled(THEY, REJECTED),
        "[each [of]|every] <aproposal> (that|which) <fate>|(each|every) $proposal [of theirs] (that|which)"
        " <fate>": settled,
        "[$any] withdrawn ($proposal|$proposals)": own_deed("withdrawn"),
        "[the] (resignation|departure|deregistration) of $any $player"
        "|$any $player 's (resignation|departure) [from the game]": Occasion("left"),
        "<happening> <deadline>": lambda occasion, deadline: tested(occasion, in_time(deadline)),
        "the first vote [cast] on $any $proposal": own_deed("vote", Formula("@rank is 1")),
        "the first vote [cast] on $any $proposal (other than|besides|apart from|not counting) (its|the)"
        " $author 's [own]": FIRST_OUTSIDER,
        "<happening> in ($any $case (naming|with) $a defendant|such $a $case)": lambda occasion: (
            tested(occasion, ACCUSES) if occasion.kind == "judged" else None
        ),
        "[$any] ($proposal|$proposals) [that] they vote~ on (other than|except|besides|apart from)"
        " their own": casting(None, OTHERS),
        "[$any] $proposal on which they (vote~|cast~ $a vote)": own_deed("vote"),
    },
    # Words that point back to a move of this rule.
    "recollection": {
        "[$any|the|their|another|more|other] <attached>": same,
        "(it|them|one|anyone|someone|another $player|$a $player|again)": lambda: "",
        "<recollection> [to|from|in|into|with|on] <recollection2>": lambda a, b: (
            f"{a} {b}" if len(f"{a} {b}".split()) < 4 else None
        ),
        "it (on|over|off)": lambda: "",
        "(any|them) away": lambda: "",
    },
    "stint": {
        "(<number>|$a) [full|whole] <$span> [<inarow>]": lambda many, unit, _: (
            f"{(many or ONE).form} {unit.rstrip('s')}s"
        ),
    },
}
