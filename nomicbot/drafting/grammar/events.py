"""What happens in the game, as a clause: "a proposal passes", "a player reaches 10 Gems"."""

from dataclasses import replace

from nomicbot.drafting.grammar.amounts import REVISIONS
from nomicbot.drafting.grammar.conditions import ADOPTED, REJECTED, SOME
from nomicbot.drafting.grammar.occasions import (
    ACCUSES,
    ANYBODY,
    CALLING,
    IN_HAND,
    LAST_MOVE,
    awaiting,
    casting,
    done_by,
    late,
    own_deed,
    owned,
    recalled,
    settled,
    tested,
)
from nomicbot.drafting.grammar.who import implying
from nomicbot.drafting.meaning import (
    AUTHOR,
    NOBODY,
    OTHERS,
    OTHERWISE,
    PLAINTIFF,
    PLAYERS,
    THEY,
    Formula,
    Occasion,
    Who,
    balance,
    both,
    compare,
    given,
    narrowed,
    term,
)
from nomicbot.drafting.parser import Table, same


def _implied(which: Who) -> Formula | None:
    """To speak of "an adopted proposal" is to say when."""
    if which.term != ANYBODY.term or which.many:
        return None
    occasion = awaiting(which.test) if which.test else Occasion("decided")
    return implying(occasion.kind, Formula("@proposal"), occasion.test)


def _tallied(many: Formula, side: Formula | None, owner: Who) -> Occasion | None:
    """How many vote on a proposal is known when its vote closes. But each "player who votes" acts at once."""
    if many in (SOME, Formula("@x is at least 1")) or owner == IN_HAND:
        return None
    test = compare(term("the count of {0}", side or Formula("@voted")), many)
    return owned(owner, Occasion("decided", test=test))


EVENTS: Table = {
    "aproposal": {
        "($any|another|any more|more|further) [new|later|future|subsequent] ($proposal|$proposals)"
        "|[new] $proposals|one|another [one]|anything|something": ANYBODY,
        "??$any <echoed> $proposal": lambda word: narrowed(ANYBODY, term("@called", word)),
        "it|(the|that|said) $proposal": IN_HAND,
        "($any|one of) (another $player|someone else|other $players) 's ($proposal|$proposals)"
        "|(another $player|someone else|other $players|anyone else) 's ($proposal|$proposals)"
        "|$any $proposal (other than their own|they did not $submit|not their own)": OTHERS,
        "<aproposal> <qualifier>": narrowed,
        "[$any] (<$sign> numbered|<$numbered>) ($proposal|$proposals|one|ones)": lambda a, b: narrowed(
            ANYBODY, Formula(f"the number of @proposal mod 2 is {int((a or b).startswith('odd'))}")
        ),
        "($any|$the) ($adopted|winning|passing) $proposal|($adopted|winning) $proposals": narrowed(
            ANYBODY, ADOPTED
        ),
        "($any|$the) ($rejected|losing|failing) $proposal|($rejected|losing) $proposals": narrowed(
            ANYBODY, REJECTED
        ),
        "their ($proposal|$proposals|own)|(one|any|each) of (their $proposals|theirs)"
        "|($any $proposal|one) (of (theirs|their own)|[that|which] they [have~] $submit"
        "|$submit by them)": THEY,
        "<many> 's [own] $proposal|$any $proposal [$submit] (by|from) <many>"
        "|(one|any) of <many> 's $proposals": same,
        "??$a <echoed>": lambda name: narrowed(ANYBODY, term("@called", name.lower())),
        "(any|every|all) other ($proposal|$proposals)": narrowed(ANYBODY, OTHERWISE),
        "[any|every|all] other $adopted ($proposal|$proposals)": narrowed(ANYBODY, both(ADOPTED, OTHERWISE)),
        "$proposal [number] <number>": lambda number: narrowed(
            ANYBODY, term("the number of @proposal is {0}", number)
        ),
        "$a new one": ANYBODY,
    },
    "notauthor": {
        "(other than|besides|apart from|aside from|except [for]|not (counting|including)|excluding|$who $is"
        " not) <one>": lambda who: True if who.term == AUTHOR.term else None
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
    "event": {
        "<who> <doing>": done_by,
        "($any|the) judge <doing>": lambda occasion: (
            replace(occasion, theirs=False) if occasion.kind == "judged" else None
        ),
        "<aproposal> <fate>": settled,
        "<aproposal> $gets (resolved|decided|settled|tallied|counted|closed)"
        "|<aproposal> ($passes or $fails|closes|resolves|$is $adopted or $rejected)"
        "|(voting|[the] (vote|voting [period])) (on|for|of) <aproposal> $ends": lambda owner: owned(
            owner, Occasion("decided")
        ),
        "(voting|($any|the|its|that) (vote|voting period))"
        " ($ends|$gets (resolved|counted|decided|tallied))|the votes $is (counted|tallied)": Occasion(
            "decided"
        ),
        "$any vote ($is (tied|a tie)|end~ in $a [exact|dead] (tie|draw|heat))": Occasion(
            "decided", test=Formula("@for is @against")
        ),
        "<aproposal> $gets (made|submitted|proposed|posted|created)": lambda owner: owned(
            owner, Occasion("made")
        ),
        "<aproposal> $gets (revised|edited)": lambda owner: owned(owner, Occasion("revised")),
        "<aproposal> $gets (withdrawn|retracted)": lambda owner: owned(owner, Occasion("withdrawn")),
        "(voting|[the|$a] vote) on <aproposal> (start~|begin~|open~|$gets (started|called|opened))"
        "|<aproposal> ($gets put|go~) to (a|the) vote": lambda owner: owned(owner, Occasion("started")),
        "$any vote $gets cast [on $any $proposal]": Occasion("vote"),
        "$any $case $gets (called|submitted|filed|raised|made|initiated)"
        "|[$a] judgement $gets (called for|invoked|requested)": Occasion("called"),
        "($any judge $gets assigned [to $any $case]|$any $case $gets assigned [to"
        " $a (judge|$player)])": Occasion("assigned"),
        "$any vote $gets (called|started|opened) [on <aproposal>]"
        "|voting (start~|open~|begin~) [on <aproposal>]": lambda owner: owned(
            owner or ANYBODY, Occasion("started")
        ),
        "$any <side> vote $gets cast [on $any $proposal]"
        "|$any vote $gets cast <side> [$any $proposal]": lambda side: (
            (vote := casting(side, None)) and replace(vote, theirs=False)
        ),
        "(voting|the vote|the voting period) $ends on <aproposal>": lambda owner: owned(
            owner, Occasion("decided")
        ),
        "(their $case|$any $case [that|which] they (call~|file~)) $gets (judged|ruled|found)"
        " [to be|as] <verdict>": lambda verdict: Occasion(
            "judged", test=verdict, they=PLAINTIFF.term, theirs=True
        ),
        "<who> (call~ for [$a] judgement|(call~|file~) $a $case) and (it|the $case|the statement) ($gets"
        " (judged|ruled|found)|come~ back) <verdict>": lambda who, verdict: done_by(
            who, Occasion("judged", test=verdict, they=PLAINTIFF.term, theirs=True)
        ),
        "((($any|$the) ($case|statement [(in|of) $any $case])|one|it)"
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
            deadline or (span, start or CALLING)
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
        "?<who> <trait>": lambda who, trait: done_by(who, Occasion("state", test=trait, theirs=True)),
        "?<stock> <state>": lambda stock, state: done_by(
            stock[0],
            Occasion("state", test=given("unit", stock[1], compare(balance(stock[1]), state)), theirs=True),
        ),
        "??<test>": lambda test: Occasion("game state", test=test),
        "(this|that|it) $gets done": replace(LAST_MOVE, theirs=False),
        "?$any <echoed> $gets (made|performed|done)": lambda noun: replace(recalled(noun), theirs=False),
        "<event> (and|but|while) <test>": tested,
        "<event> for the first time": lambda occasion: replace(occasion, first=True),
        "($any|the) (judge|$player) <lateness>": same,
        "<who> first <trait>|<who> <trait> for the first time": lambda who, trait: done_by(
            who, Occasion("state", test=trait, theirs=True, first=True)
        ),
        "?<stock> first <state>": lambda stock, state: done_by(
            stock[0],
            Occasion(
                "state",
                test=given("unit", stock[1], compare(balance(stock[1]), state)),
                theirs=True,
                first=True,
            ),
        ),
        "<who> ($gain|take~) (their|$a) <ordinal> <counted>": lambda who, place, unit: done_by(
            who,
            Occasion(
                "state",
                test=term("{0} is at least {1}", balance(replace(unit, single=True)), place),
                theirs=True,
                first=place.form == "1",
            ),
        ),
        "the (verdict|judgement|ruling) $is <verdict>": lambda verdict: Occasion(
            "judged", test=verdict, they=NOBODY
        ),
        "?<verdict>": lambda verdict: Occasion("judged", test=verdict, they=NOBODY),
        "<event> with <support>": lambda occasion, test: (
            tested(occasion, test) if occasion.kind == "decided" else None
        ),
        "<event> (after|once) this (rule $passes|one|$proposal)": lambda occasion: (
            occasion if occasion.kind != "joined" else None
        ),
        "($any $case (naming|with|(that|which) (has|names)|against) $a defendant|such $a $case)"
        " $gets (judged|ruled|found) [to be|as] <verdict>"
        "|$any statement naming $a defendant $gets judged <verdict>": lambda verdict: Occasion(
            "judged", test=both(verdict, ACCUSES), they=NOBODY
        ),
        "$any rule $gets amended": Occasion("amended"),
        "($any other rule|$any rule other than this one) $gets amended": Occasion(
            "amended", test=Formula("@rule is not this rule")
        ),
        "($any [other] rule|$any rule other than this one) $gets repealed": Occasion("repealed"),
        "<event> and (have~|name~) $a defendant": lambda occasion: tested(occasion, ACCUSES),
        "?<headcount> [have~] vote~ (<side>|on) <aproposal> [by the time (it|voting) $ends]": _tallied,
        "<event> (even though|although|though|despite the fact that) <test>": tested,
        "($any|the) vote $ends with <support>": lambda test: Occasion("decided", test=test),
        "nobody (else|(but|except|besides|other than|apart from) (they|themselves)) vote~ <side>"
        " their $proposal": lambda side: Occasion(
            "decided",
            test=term("the count of ({0} without {1}) is 0", side, AUTHOR.term),
            they=AUTHOR.term,
        ),
        "$any $case (name~|have~) $a defendant and $gets judged <verdict>": lambda verdict: Occasion(
            "judged", test=both(verdict, ACCUSES), they=NOBODY
        ),
        "(their $proposal 's number|the number of their $proposal) <state>": lambda state: own_deed(
            "made", compare(Formula("the number of @proposal"), state)
        ),
    },
    "proposal": {
        "<aproposal>": _implied,
    },
    "manner": {
        "with any other number": OTHERWISE,
        "without (having been|being) revised|unrevised": term("{0} is 0", REVISIONS),
        "(over|despite) [any|some] (opposition|dissent)": "@against is more than 0",
        "despite [getting|receiving|having [received|got|had]] <support>": same,
        "in the (teeth|face) of [any|some] opposition": "@against is more than 0",
        "[in] (some|any) other way": OTHERWISE,
    },
    "cause": {
        "?<aproposal>": lambda which: settled(replace(which, test=None), which.test) if which.test else None,
    },
}
