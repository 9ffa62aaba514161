"""When: on any event of the game, or by the calendar."""

from dataclasses import replace

from nomicbot.drafting.grammar.amounts import REVISIONS
from nomicbot.drafting.grammar.conditions import ADOPTED, REJECTED, SOME, in_time
from nomicbot.drafting.grammar.who import implying
from nomicbot.drafting.meaning import (
    AUTHOR,
    JUDGE,
    NOBODY,
    OTHERS,
    OTHERWISE,
    PLAINTIFF,
    PLAYERS,
    THEY,
    Formula,
    Occasion,
    Unit,
    Who,
    balance,
    both,
    compare,
    conjuncts,
    denial,
    given,
    mentions,
    narrowed,
    term,
)
from nomicbot.drafting.parser import Table, same

LAST_MOVE = Occasion("recalled", theirs=True)


def tested(occasion: Occasion, test: Formula | None) -> Occasion:
    """An occasion with a further test."""
    return replace(occasion, test=both(occasion.test, test))


def _own(kind: str, test: Formula | None = None) -> Occasion:
    return Occasion(kind, test=test, theirs=True)


def _by(who: Who, occasion: Occasion) -> Occasion | None:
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


def _settled(owner: Who | None, fate: Formula) -> Occasion | None:
    """The owner of the proposal, if one is named, is whom a pronoun means."""
    return _owned(owner, awaiting(fate))


def _owned(owner: Who | None, occasion: Occasion) -> Occasion | None:
    if owner and owner.term == _ANYBODY.term:
        return tested(occasion, owner.test)
    return _by(owner or THEY, replace(occasion, they=AUTHOR.term, theirs=True))


def _moved(sign: str, size: Formula | None, unit: Unit) -> Occasion:
    amount = Formula("amount" if sign == "more" else "minus amount")
    test = both(term("@unit", replace(unit, vague=True)), compare(amount, size or SOME))
    return Occasion("gain" if sign == "more" else "loss", test=test, theirs=True)


def _recalled(*words: str | None) -> Occasion:
    return Occasion("recalled", " ".join(filter(None, words)), theirs=True)


def late(deadline: tuple[Formula, Formula | None]) -> Occasion | None:
    """A case has gone unjudged for so long."""
    span, start = deadline
    kind = {None: "judge timer", _ASSIGNMENT: "judge timer", _CALLING: "case timer"}.get(start)
    return Occasion(kind, span.form, Formula('the status of @case is "open"'), JUDGE.term) if kind else None


def awaiting(fate: Formula) -> Occasion:
    """A proposal's number is known as soon as it is made. Anything else waits for its vote."""
    numbered = mentions(fate, "the number of @proposal") and not mentions(fate, "@outcome")
    return Occasion("made", test=fate) if numbered else meeting(fate)


def _implied(which: Who) -> Formula | None:
    """To speak of "an adopted proposal" is to say when."""
    if which.term != _ANYBODY.term or which.many:
        return None
    occasion = awaiting(which.test) if which.test else Occasion("decided")
    return implying(occasion.kind, Formula("@proposal"), occasion.test)


def _tallied(many: Formula, side: Formula | None, owner: Who) -> Occasion | None:
    """How many vote on a proposal is known when its vote closes. But each "player who votes" acts at once."""
    if many in (SOME, Formula("@x is at least 1")) or owner == _IN_HAND:
        return None
    test = compare(term("the count of {0}", side or Formula("@voted")), many)
    return _owned(owner, Occasion("decided", test=test))


def _theirs(fate: Formula) -> Occasion | None:
    """They make a proposal that has, or will have, this fate."""
    waits = any(mentions(fate, name) for name in ("@outcome", "@for", "@against", "@voted", "@supporters"))
    return _settled(THEY, fate) if waits else _own("made", fate)


def _voting(side: Formula | None, owner: Who | None) -> Occasion | None:
    choice = side and Formula(f'@choice is "{"for" if "supporters" in side.form else "against"}"')
    whose = {"@they": "is", "players without @they": "is not"}.get(owner.term.form) if owner else None
    if owner and (owner == _IN_HAND or owner.term not in (_ANYBODY.term, THEY.term, OTHERS.term)):
        return None
    return _own(
        "vote",
        both(
            choice,
            Formula(f"@they {whose} the proponent of @proposal") if whose else None,
            owner.test if owner else None,
        ),
    )


_ANYBODY = Who(Formula("nobody"))  # A proposal, whoever made it.
_IN_HAND = Who(Formula("nobody"), many=True)  # The one that has been spoken of.
FIRST_OUTSIDER = _own("vote", Formula("@they is not the proponent of @proposal and @outsider is 1"))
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
_ACCUSES = Formula("the defendant of @case is not nothing")
_ASSIGNMENT, _CALLING = Formula("@assignment"), Formula("@calling")
OCCASIONS: Table = {
    "aproposal": {
        "($any|another|any more|more|further) [new|later|future|subsequent] ($proposal|$proposals)"
        "|[new] $proposals|one|another [one]|anything|something": _ANYBODY,
        "??$any <echoed> $proposal": lambda word: narrowed(_ANYBODY, term("@called", word)),
        "it|(the|that|said) $proposal": _IN_HAND,
        "($any|one of) (another $player|someone else|other $players) 's ($proposal|$proposals)"
        "|(another $player|someone else|other $players|anyone else) 's ($proposal|$proposals)"
        "|$any $proposal (other than their own|they did not $submit|not their own)": OTHERS,
        "<aproposal> <qualifier>": narrowed,
        "[$any] (<$sign> numbered|<$numbered>) ($proposal|$proposals|one|ones)": lambda a, b: narrowed(
            _ANYBODY, Formula(f"the number of @proposal mod 2 is {int((a or b).startswith('odd'))}")
        ),
        "($any|$the) ($adopted|winning|passing) $proposal|($adopted|winning) $proposals": narrowed(
            _ANYBODY, ADOPTED
        ),
        "($any|$the) ($rejected|losing|failing) $proposal|($rejected|losing) $proposals": narrowed(
            _ANYBODY, REJECTED
        ),
        "their ($proposal|$proposals|own)|(one|any|each) of (their $proposals|theirs)"
        "|($any $proposal|one) (of (theirs|their own)|[that|which] they [have~] $submit"
        "|$submit by them)": THEY,
        "<many> 's [own] $proposal|$any $proposal [$submit] (by|from) <many>"
        "|(one|any) of <many> 's $proposals": same,
        "??$a <echoed>": lambda name: narrowed(_ANYBODY, term("@called", name.lower())),
        "(any|every|all) other ($proposal|$proposals)": narrowed(_ANYBODY, OTHERWISE),
        "(any|every|all) other $adopted ($proposal|$proposals)": narrowed(_ANYBODY, both(ADOPTED, OTHERWISE)),
    },
    "notauthor": {
        "(other than|besides|apart from|aside from|except [for]|not (counting|including)|excluding|$who $is"
        " not) <one>": lambda who: True if who.term == AUTHOR.term else None
    },
    "gerund": {
        "(making|submitting|posting|introducing) $any $proposal": _own("made"),
        "withdrawing ($any|their) $proposal": _own("withdrawn"),
        "(calling|filing|submitting) $any $case|calling for judgement": _own("called"),
        "(judging|ruling on) $any $case|delivering [$a] (judgement|verdict)": _own("judged"),
        "joining [the game]": _own("joined"),
        "leaving the game": _own("left"),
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
            (_theirs(owner.test) if owner.test else _own("made"))
            if owner.term in (_ANYBODY.term, THEY.term)
            else None
        ),
        "propose~ [$a [new] rule]": _own("made"),
        "(get~|have~) <aproposal> ($adopted|through) [<manner>]"
        "|pass~ <aproposal> [<manner>]": lambda owner, manner: _settled(
            narrowed(THEY, both(owner.test, manner)), ADOPTED
        ),
        "(get~|have~) ($any $proposal|(one|any) of their $proposals|their $proposal) $rejected": _settled(
            THEY, REJECTED
        ),
        "(revise~|edit~) (($any|their|one of their) ($proposal|$proposals)|one|it)": _own("revised"),
        "(withdraw~|retract~|pull~|take~ back) (($any|their|(one|any) of their) ($proposal|$proposals) [of"
        " theirs|they [have] $submit]|one|it)": _own("withdrawn"),
        "(start~|call~ [for]|open~|initiate~) (($a|the) vote|voting) [on (($any|their|the) $proposal|it|one)]"
        "|put~ ($any|their) $proposal to (a|the) vote": _own("started"),
        "(vote~|(cast~|submit~) ($any|their) (vote|ballot)|cast~ votes) [on <aproposal>]": lambda owner: (
            _voting(None, owner)
        ),
        "(vote~|cast~ ($any|their) (vote|ballot)) <side> [<aproposal>]"
        "|cast~ $any <side> vote [on <aproposal>]": _voting,
        "(oppose~|vote~ down|vote~ to reject) <aproposal>": lambda owner: _voting(
            Formula("@opponents"), owner
        ),
        "(support~|back~) <aproposal>": lambda owner: _voting(Formula("@supporters"), owner),
        "($is the <place> [one|$player] to|[$is] the <place> to) (vote|cast a vote) on $any $proposal"
        "|cast~ the <place> vote on $any $proposal": lambda place: _own(
            "vote", compare(Formula("@rank"), place)
        ),
        "(call~ [for]|submit~|file~|raise~|make~|initiate~|open~|request~|issue~|bring~|lodge~) [$any"
        "|another] $case"
        "|(call~ for|ask~ for|invoke~|request~) [$a] (judgement|ruling)|cfj": _own("called"),
        "(judge~|rule~ on|decide~|resolve~|settle~) ([$any|the|their] $case|one|it)|judging"
        "|(deliver~|give~|issue~|submit~|render~|post~|publish~|hand~ down|return~|make~|pass~) [$any|their]"
        " (judgement|verdict|ruling|decision) [(on|in) (($any|the) $case|it|one)]|rule~": _own("judged"),
        "$gets (assigned|appointed|chosen|picked|drawn|selected|named) ([to|to judge|(as|as the|the) judge"
        " (of|on|for)] $any $case|[as] [$a] judge)": _own("assigned"),
        "((judge~|rule~|find~) ($any $case|one|it) [to be|as]|(deliver~|give~|return~) $a (judgement|verdict)"
        " of) <verdict>": lambda verdict: _own("judged", verdict),
        "(join~ [the game]|register~) [$later|for the first time]|become~ a player|enter~ the game"
        "|arrive~|come~ aboard|sign~ up": _own("joined"),
        "(leave~|quit~|forfeit~|depart~) [the (game|realm|nomic|table)]|deregister~"
        "|(resign~|withdraw~|retire~) from the game|cease~ to be a player|drop~ out": _own("left"),
        "?$gain [<several>] <counted> [in one go|in a single award]": lambda size, unit: _moved(
            "more", size, unit
        ),
        "?lose~ [<several>] <counted> [in one go]": lambda size, unit: _moved("less", size, unit),
        "do~ (so|this|that|it)|so doing|(use~|take~|perform~|make~) (this|that) (action|move|ability"
        "|option)|do~": LAST_MOVE,
        "?<echoed> [<recollection>]": _recalled,
        "?($submit|perform~|do~) $any <echoed>": _recalled,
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
        "<doing> after (voting|the vote) [on it] (have~|$is) [been] (begun|started"
        "|opened|called|under way)": lambda occasion: tested(
            occasion, Formula("the opening time of @proposal is not nothing")
        ),
        "<doing> before (voting|the vote) [on it] (begin~|start~|open~|$gets called)": lambda occasion: (
            tested(occasion, Formula("the opening time of @proposal is nothing"))
        ),
        "?(catch~|receive~|$gets (given|passed|thrown|handed)) ($a <counted>|the"
        " <counted>|it)": lambda unit: Occasion(
            "recalled", unit.word if unit else "", theirs=True, they=Formula("@target")
        ),
        "(call~|start~|open~) votes [on (them|$proposals)]": _own("started"),
        "$is [the] first [$player|one] to vote on (another $player|someone else) 's $proposal"
        "|$is [the] first [$player|one] <notauthor> to vote on $any $proposal"
        "|$is [the] first [$player|one] to vote on $any $proposal <notauthor>": lambda _: FIRST_OUTSIDER,
        "(have~|see~) <aproposal> <fate>": lambda owner, fate: _settled(narrowed(THEY, owner.test), fate),
    },
    "qualifier": {
        "(that|which) [$later|eventually|ultimately|goes on to] <fate>": same,
        "with <support>": same,
        "(on which|where|for which) <test>": same,
        "whose number <state>|(with|bearing) $a number (<quality>|(that|which) <state>)"
        "|numbered [with] <quality>|with ($a <quality> number|<quality> numbers)": lambda a, b: compare(
            Formula("the number of @proposal"), a or b
        ),
        "(of|with|containing|whose text $is) <comparison> words [long]"
        "|longer than <number> words": lambda a, most: compare(
            Formula("the count of the words of the text of @proposal"),
            a or term("@x is more than {0}", most),
        ),
    },
    # The moment from which time is counted.
    "outset": {
        "(($the $case|it) (being|was|is|has been)|its being) (called|filed|submitted|raised)"
        "|(its|the) (calling|call|filing)": _CALLING,
        "(being|they $gets|($the $case|it) [$gets]|its being) (assigned|appointed) [to (it|them|($the|$a)"
        " $case|judge (it|one))|it|($the|$a) $case|as (its|the) judge]|[the|its|their] (assignment"
        "|appointment) [to (it|them"
        "|$the $case)]": _ASSIGNMENT,
        "((the|its) vote|[the|its] voting [period]) [on it]"
        " (start~|open~|begin~|$gets (called|opened)|being called)"
        "|the (start|opening|beginning|calling) of ((the|its) vote|[the|its] voting [period])"
        "|the call for (a|the) vote": "the opening time of @proposal",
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
    # An event, as a noun.
    "happening": {
        "[the|each|any] (adoption|enactment|passing|passage|acceptance"
        "|ratification) of <aproposal>": lambda owner: _settled(owner, ADOPTED),
        "[the|each|any] (rejection|failure|defeat) of <aproposal>": lambda owner: _settled(owner, REJECTED),
        "[the|each|any] (resolution|conclusion|closing) of <aproposal>"
        "|[the] (end|close|conclusion) of (voting|($any|the) (vote|voting"
        " period)) [on <aproposal>]": lambda owner: _owned(owner or _ANYBODY, Occasion("decided")),
        "[the|each|any] (submission|making|creation|introduction) of <aproposal>": lambda owner: _owned(
            owner, Occasion("made")
        ),
        "[the|each|any] (withdrawal|retraction) of <aproposal>": lambda owner: _owned(
            owner, Occasion("withdrawn")
        ),
        "[their] (registration|arrival|entry)": _own("joined"),
        "[$any] (vote|votes|ballot) [[that] (they|$a $player) cast~|cast] [on <aproposal>]": lambda owner: (
            _voting(None, owner)
        ),
        "[$any] ((vote|votes) [[[that] (they|$a $player)] cast~] <side> [<aproposal>]"
        "|<side> (vote|votes) [cast] [on <aproposal>])": _voting,
        "[the] (delivery|giving|rendering) of $any (judgement|verdict)"
        "|[$any] ($case [that] (they|$a $player) judge~|$case judged"
        "|(judgement|verdict|ruling) [[that] they (deliver~|give~)|delivered|given])": _own("judged"),
        "[$any] (judgement|verdict|ruling) of <verdict>"
        "|[$any] <verdict> (judgement|verdict|ruling)": lambda verdict: Occasion(
            "judged", test=verdict, they=NOBODY
        ),
        "[$any] $case [[that] (they|$a $player) (call~|file~|submit~|raise~)|called]": _own("called"),
        "[$any] ($proposal|$proposals) ([that] (they|$a $player) $submit|made|submitted)": _own("made"),
        "?[$any] [new] ($proposal|$proposals|submission)": _own("made"),
        "[$any] ($proposal|$proposals) [that] they vote~ on": _own("vote"),
        "[$any] ($adopted ($proposal|$proposals) [of theirs|[that] they $submit]|($proposal|$proposals) [of"
        " theirs] $adopted|$proposal [that] they (get $adopted|pass~))": _settled(THEY, ADOPTED),
        "[$any] ($rejected ($proposal|$proposals) [of theirs|[that] they $submit]|($proposal|$proposals) [of"
        " theirs] $rejected)": _settled(THEY, REJECTED),
        "[each [of]|every] <aproposal> (that|which) <fate>|(each|every) $proposal [of theirs] (that|which)"
        " <fate>": _settled,
        "[$any] withdrawn ($proposal|$proposals)": _own("withdrawn"),
        "[the] (resignation|departure|deregistration) of $any $player": Occasion("left"),
        "<happening> <deadline>": lambda occasion, deadline: tested(occasion, in_time(deadline)),
        "the first vote [cast] on $any $proposal": _own("vote", Formula("@rank is 1")),
        "the first vote [cast] on $any $proposal (other than|besides|apart from|not counting) (its|the)"
        " $author 's [own]": FIRST_OUTSIDER,
        "<happening> in ($any $case (naming|with) $a defendant|such $a $case)": lambda occasion: (
            tested(occasion, _ACCUSES) if occasion.kind == "judged" else None
        ),
        "[$any] ($proposal|$proposals) [that] they vote~ on (other than|except|besides|apart from)"
        " their own": _voting(None, OTHERS),
    },
    # Words that point back to a move of this rule.
    "recollection": {
        "[$any|the|their|another|more|other] <attached>": same,
        "(it|them|one|anyone|someone|another $player|$a $player|again)": lambda: "",
        "<recollection> [to|from|in|into|with|on] <recollection2>": lambda a, b: (
            f"{a} {b}" if len(f"{a} {b}".split()) < 4 else None
        ),
    },
    "place": {
        "[very] <ordinal>": "@x is {0}",
        "first or second": "@x is at most 2",
        "first <number>": "@x is at most {0}",
    },
    "event": {
        "<who> <doing>": _by,
        "($any|the) judge <doing>": lambda occasion: (
            replace(occasion, theirs=False) if occasion.kind == "judged" else None
        ),
        "<aproposal> <fate>": _settled,
        "<aproposal> $gets (resolved|decided|settled|tallied|counted|closed)"
        "|<aproposal> ($passes or $fails|closes|resolves|$is $adopted or $rejected)"
        "|(voting|[the] (vote|voting [period])) (on|for|of) <aproposal> $ends": lambda owner: _owned(
            owner, Occasion("decided")
        ),
        "(voting|($any|the|its) (vote|voting period))"
        " ($ends|$gets (resolved|counted|decided|tallied))|the votes $is (counted|tallied)": Occasion(
            "decided"
        ),
        "$any vote ($is (tied|a tie)|end~ in $a [exact|dead] (tie|draw|heat))": Occasion(
            "decided", test=Formula("@for is @against")
        ),
        "<aproposal> $gets (made|submitted|proposed|posted|created)": lambda owner: _owned(
            owner, Occasion("made")
        ),
        "<aproposal> $gets (revised|edited)": lambda owner: _owned(owner, Occasion("revised")),
        "<aproposal> $gets (withdrawn|retracted)": lambda owner: _owned(owner, Occasion("withdrawn")),
        "(voting|[the|$a] vote) on <aproposal> (start~|begin~|open~|$gets (started|called|opened))"
        "|<aproposal> ($gets put|go~) to (a|the) vote": lambda owner: _owned(owner, Occasion("started")),
        "$any vote $gets cast [on $any $proposal]": Occasion("vote"),
        "$any $case $gets (called|submitted|filed|raised|made|initiated)"
        "|[$a] judgement $gets (called for|invoked|requested)": Occasion("called"),
        "($any judge $gets assigned [to $any $case]|$any $case $gets assigned [to"
        " $a (judge|$player)])": Occasion("assigned"),
        "$any vote $gets (called|started|opened) [on <aproposal>]"
        "|voting (start~|open~|begin~) [on <aproposal>]": lambda owner: _owned(
            owner or _ANYBODY, Occasion("started")
        ),
        "$any <side> vote $gets cast [on $any $proposal]"
        "|$any vote $gets cast <side> [$any $proposal]": lambda side: (
            (vote := _voting(side, None)) and replace(vote, theirs=False)
        ),
        "(voting|the vote|the voting period) $ends on <aproposal>": lambda owner: _owned(
            owner, Occasion("decided")
        ),
        "(their $case|$any $case [that] they (call~|file~)) $gets (judged|ruled|found)"
        " [to be|as] <verdict>": lambda verdict: Occasion(
            "judged", test=verdict, they=PLAINTIFF.term, theirs=True
        ),
        "<who> (call~ for [$a] judgement|(call~|file~) $a $case) and (it|the $case|the statement) ($gets"
        " (judged|ruled|found)|come~ back) <verdict>": lambda who, verdict: _by(
            who, Occasion("judged", test=verdict, they=PLAINTIFF.term, theirs=True)
        ),
        "((($any|the) ($case|statement [(in|of) $any $case])|one|it)"
        " ($gets (judged|ruled|found)|come~ back)|($any|the) $case $gets (decided|resolved|answered)"
        "|[$any] (judgement|verdict|ruling) $gets (given|delivered|rendered|issued|handed down"
        "|entered) [on $any $case]) [[to be|as] <verdict>]"
        "|[$any] (judgement|verdict|ruling) of <verdict> $gets"
        " (given|delivered|rendered|issued|handed down|entered|returned) [on $any $case]": lambda verdict: (
            Occasion("judged", test=verdict, they=NOBODY)
        ),
        "$any $case (have~ not been|$is not) judged (<span> after <outset>|<deadline>)"
        "|$any $case (go~|remain~|$is|sit~|stay~) (unjudged|open|without [$a] (judgement|verdict)) (for [more"
        " than|over]|after) <span> [(after|from|since) <outset>]": lambda span, start, deadline: late(
            deadline or (span, start or _CALLING)
        ),
        "$any [new] rule $gets (created|enacted|added [to the ruleset]|adopted|made) [with $a number"
        " <quality>|whose number <state>]": lambda a, b: Occasion(
            "created", test=compare(Formula("the number of @rule"), a or b) if a or b else None
        ),
        "[$any|the] new $player (join~ [the game]|register~|arrive~)"
        "|(someone|anyone) new (join~|show~ up|arrive~|sign~ up|turn~ up) [the game]"
        "|$any newcomer (join~|arrive~) [the game]": Occasion("joined"),
        "this [rule|$proposal] ($passes|take~ effect|come~ into (force|effect)|$is created)": Occasion(
            "once"
        ),
        "<many> have~ held the <counted> for [more than|over] <span> [in a row|straight"
        "|continuously]": lambda who, unit, span: (
            Occasion("holding timer", span.form, compare(balance(unit), SOME)) if who == PLAYERS else None
        ),
        "?<who> <trait>": lambda who, trait: _by(who, Occasion("state", test=trait, theirs=True)),
        "?<stock> <state>": lambda stock, state: _by(
            stock[0],
            Occasion("state", test=given("unit", stock[1], compare(balance(stock[1]), state)), theirs=True),
        ),
        "??<test>": lambda test: Occasion("game state", test=test),
        "(this|that|it) $gets done": replace(LAST_MOVE, theirs=False),
        "?$any <echoed> $gets (made|performed|done)": lambda noun: replace(_recalled(noun), theirs=False),
        "<event> (and|but|while) <test>": tested,
        "<event> for the first time": lambda occasion: replace(occasion, first=True),
        "($any|the) (judge|$player) <lateness>": same,
        "<who> first <trait>|<who> <trait> for the first time": lambda who, trait: _by(
            who, Occasion("state", test=trait, theirs=True, first=True)
        ),
        "?<stock> first <state>": lambda stock, state: _by(
            stock[0],
            Occasion(
                "state",
                test=given("unit", stock[1], compare(balance(stock[1]), state)),
                theirs=True,
                first=True,
            ),
        ),
        "<who> ($gain|take~) (their|$a) <ordinal> <counted>": lambda who, place, unit: _by(
            who,
            Occasion(
                "state",
                test=term("{0} is at least {1}", balance(replace(unit, single=True)), place),
                theirs=True,
                first=place.form == "1",
            ),
        ),
        "?<verdict>": lambda verdict: Occasion("judged", test=verdict, they=NOBODY),
        "<event> with <support>": lambda occasion, test: (
            tested(occasion, test) if occasion.kind == "decided" else None
        ),
        "<event> (after|once) this rule $passes": lambda occasion: (
            occasion if occasion.kind != "joined" else None
        ),
        "$any $case (naming|with|that (has|names)|against) $a defendant $gets (judged|ruled|found)"
        " [to be|as] <verdict>"
        "|$any statement naming $a defendant $gets judged <verdict>": lambda verdict: Occasion(
            "judged", test=both(verdict, _ACCUSES), they=NOBODY
        ),
        "$any rule $gets amended": Occasion("amended"),
        "($any other rule|$any rule other than this one) $gets amended": Occasion(
            "amended", test=Formula("@rule is not this rule")
        ),
        "($any [other] rule|$any rule other than this one) $gets repealed": Occasion("repealed"),
        "<event> and (have~|name~) $a defendant": lambda occasion: tested(occasion, _ACCUSES),
        "?<headcount> [have~] vote~ (<side>|on) <aproposal> [by the time (it|voting) $ends]": _tallied,
        "<event> (even though|although|though|despite the fact that) <test>": tested,
    },
    "occasion": {
        "<calendar>": same,
        "($when|as) <event>": same,
        "(on|after|when) <doing>": lambda occasion: occasion if occasion.words == "" else None,
        "(on|at|after|following|with) <happening>": same,
        "?on <trait>": lambda trait: Occasion("state", test=trait, theirs=True),
        "?on first <trait>|on <trait> for the first time": lambda trait: Occasion(
            "state", test=trait, theirs=True, first=True
        ),
        "(on|at) [its] (adoption|passing|passage|enactment)": Occasion("adopted"),
        "(on|at) (the (adoption|enactment|passing|passage|commencement) of this (rule|$proposal|act)|this"
        " rule 's (adoption|enactment)|adoption|enactment)": Occasion("once"),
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
        "|when they (later|subsequently) (join~|register~)": _own("joined"),
        "on (($any $case)|its) being (judged|ruled|found) <verdict>": lambda verdict: Occasion(
            "judged", test=verdict, they=NOBODY
        ),
        "on (<aproposal>|its) being (<$adopted>|$rejected)": lambda owner, adopted: _settled(
            owner or _ANYBODY, ADOPTED if adopted else REJECTED
        ),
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
    "proposal": {
        "<aproposal>": _implied,
    },
    "manner": {
        "with any other number": OTHERWISE,
        "without (having been|being) revised|unrevised": term("{0} is 0", REVISIONS),
        "(over|despite) [any|some] (opposition|dissent)": "@against is more than 0",
    },
    "support": {
        "<several> more <votes> than (<votes2>|against)": lambda gap, a, b: compare(
            term("{0} minus {1}", a, b or Formula("@against")), gap
        ),
    },
    "cause": {
        "?<aproposal>": lambda which: _settled(replace(which, test=None), which.test) if which.test else None,
    },
}
