"""When: on any event of the game, or by the calendar."""

from dataclasses import replace

from nomicbot.drafting.grammar.conditions import ADOPTED, REJECTED, SOME
from nomicbot.drafting.meaning import (
    AUTHOR,
    PLAYERS,
    THEY,
    Formula,
    Occasion,
    Unit,
    Who,
    balance,
    both,
    compare,
    given,
    term,
)
from nomicbot.drafting.parser import Table, same

LAST_MOVE = Occasion("recalled", theirs=True)
_CALENDAR = {"day": "every day at 00:00", "week": "every Monday at 00:00", "month": "every month"}


def tested(occasion: Occasion, test: Formula | None) -> Occasion:
    """An occasion with a further test."""
    return replace(occasion, test=both(occasion.test, test))


def _own(kind: str, test: Formula | None = None) -> Occasion:
    return Occasion(kind, test=test, theirs=True)


def _by(who: Who, occasion: Occasion) -> Occasion | None:
    """Something done by any player, or by "them"."""
    if who == THEY:
        return occasion
    return replace(tested(occasion, who.test), theirs=False) if who.term == PLAYERS.term else None


def meeting(fate: Formula) -> Occasion:
    """A proposal meets this fate."""
    kind = "decided"
    test: Formula | None = fate
    for name, outcome in (("adopted", ADOPTED), ("rejected", REJECTED)):
        if fate == outcome or (fate.form == "{0} and {1}" and fate.parts[0] == outcome):
            kind, test = name, fate.parts[1] if fate.parts else None
    return Occasion(kind, test=test)


def _settled(owner: Who | None, fate: Formula) -> Occasion | None:
    """The owner of the proposal, if one is named, is whom a pronoun means."""
    return _owned(owner, meeting(fate))


def _owned(owner: Who | None, occasion: Occasion) -> Occasion | None:
    if owner and owner.term.form == "nobody":
        return replace(occasion, test=both(occasion.test, owner.test))
    return _by(owner or THEY, replace(occasion, they=AUTHOR.term, theirs=True))


def _calendar(words: str) -> Occasion:
    return Occasion("calendar", words)


def weekly(day: str, later: int = 0) -> Occasion:
    """The start of a weekday, or of one so many days later."""
    days = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
    return _calendar(f"every {days[(days.index(day.rstrip('s')) + later) % 7].title()} at 00:00")


def _at(occasion: Occasion, clock: str) -> Occasion | None:
    heading, _, old = occasion.words.partition(" at ")
    return replace(occasion, words=f"{heading} at {clock}") if old in ("", "00:00") else None


def _moved(sign: str, size: Formula | None, unit: Unit) -> Occasion:
    amount = Formula("amount" if sign == "more" else "minus amount")
    test = both(term("@unit", unit), compare(amount, size or SOME))
    return Occasion("gain" if sign == "more" else "loss", test=test, theirs=True)


def _recalled(*words: str | None) -> Occasion:
    return Occasion("recalled", " ".join(filter(None, words)), theirs=True)


def late(span: Formula) -> Occasion:
    """A case has gone unjudged for so long."""
    return Occasion("case timer", span.form, Formula('the status of @case is "open"'))


_ANYBODY = Who(Formula("nobody"))
OCCASIONS: Table = {
    "aproposal": {
        "$any [new|given|later|future|subsequent] $proposal|[new] $proposals|one|it|$the $proposal": _ANYBODY,
        "their $proposal|(one|any|each) of their $proposals"
        "|$any $proposal (of theirs|[that] they [have] $submit)": THEY,
        "<many> 's $proposal|$any $proposal [made] (by|from) <many>|(one|any) of <many> 's $proposals": same,
    },
    # What a player does.
    "doing": {
        "$submit ([$any|another|any more|more|further] [new] ($proposal|$proposals)|one)"
        "|propose~ [anything|something|$a [new] rule]": _own("made"),
        "?$submit it": _own("made"),
        "$submit $any ($proposal|rule) (that|which) <fate>": lambda fate: (
            _settled(THEY, fate)
            if fate in (ADOPTED, REJECTED) or "@outcome" in str(fate) or "@for" in str(fate)
            else _own("made", fate)
        ),
        "(get~|have~) ($any $proposal|one of their $proposals) $adopted|pass~ $any $proposal": _settled(
            THEY, ADOPTED
        ),
        "(get~|have~) ($any $proposal|one of their $proposals) $rejected": _settled(THEY, REJECTED),
        "(revise~|edit~) (($any|their|one of their) ($proposal|$proposals)|one|it)": _own("revised"),
        "(withdraw~|retract~) (($any|their|one of their) ($proposal|$proposals)|one|it)": _own("withdrawn"),
        "(start~|call~ [for]|open~) ($a|the) vote [on ($any|their) $proposal]"
        "|put~ ($any|their) $proposal to (a|the) vote": _own("started"),
        "(vote~|cast~ ($any|their) (vote|ballot)|cast~ votes) [on ($any $proposal|$proposals|one|anything)]"
        " [either way|for or against [it]]": _own("vote"),
        "(vote~|cast~ $any vote) <side> [$any $proposal|$proposals|one|anything|something]"
        "|cast~ $any <side> vote [on $any $proposal]": lambda side: _own(
            "vote", Formula(f'@choice is "{"for" if "supporters" in side.form else "against"}"')
        ),
        "vote~ on (their ($proposal|$proposals)|$any $proposal [that] they [have] $submit)": _own(
            "vote", Formula("@they is the proponent of @proposal")
        ),
        "vote~ on (another $player 's|someone else 's) $proposal": _own(
            "vote", Formula("@they is not the proponent of @proposal")
        ),
        "vote~ <side> (their $proposal|their $proposals)": lambda side: _own(
            "vote",
            Formula(
                f'@choice is "{"for" if "supporters" in side.form else "against"}" and @they is the'
                " proponent of @proposal"
            ),
        ),
        "($is the <place> [one|$player] to|[$is] the <place> to) (vote|cast a vote) on $any $proposal"
        "|cast~ the <place> vote on $any $proposal": lambda place: _own(
            "vote", compare(Formula("@rank"), place)
        ),
        "(call~|submit~|file~|raise~|make~|initiate~|open~|request~|issue~) ($any $case|cfjs|cases)"
        "|(call~|ask~) for [$a] judgement|cfj|invoke~ judgement": _own("called"),
        "(judge~|rule~ on|decide~|resolve~) ($any $case|cfjs|cases|one)"
        "|(deliver~|give~|issue~|submit~|render~|post~|publish~|hand~ down|return~|make~|pass~) [$any|their]"
        " (judgement|verdict|ruling) [on $any $case]": _own("judged"),
        "(judge~|rule~|find~) $any $case [to be|as] <verdict>": lambda verdict: _own("judged", verdict),
        "(join~ [the game]|register~) [$later|for the first time]|become~ a player|enter~ the game"
        "|sign~ up": _own("joined"),
        "(leave~|quit~|forfeit~) [the game]|deregister~": _own("left"),
        "?$gain [<several>] <counted> [in one go|in a single award]": lambda size, unit: _moved(
            "more", size, unit
        ),
        "?lose~ [<several>] <counted> [in one go]": lambda size, unit: _moved("less", size, unit),
        "do~ (so|this|that|it)|(use~|take~|perform~|make~) (this|that) (action|move|ability"
        "|option)|do~": LAST_MOVE,
        "?<word> [<recollection>]": _recalled,
        "?($submit|perform~|do~) $any <word>": _recalled,
        "<doing> within <span> of ((the $case|it) being called|its (calling|being called)"
        "|the call)": lambda occasion, span: tested(
            occasion, term("now is at most {0} plus {1}", Formula("@calling"), span)
        ),
        "<doing> within <span> of (the (vote|voting [period]) (starting|opening|beginning)|the (start"
        "|opening) of (the vote|voting))": lambda occasion, span: tested(
            occasion, term("now is at most the opening time of @proposal plus {0}", span)
        ),
        "<doing> on [$a] <$weekday>": lambda occasion, day: tested(
            occasion, Formula(f"the weekday of now is {day.rstrip('s').title()}")
        ),
        "<doing> (at|on|during) [the|$a] (weekend|weekends)": lambda occasion: tested(
            occasion, Formula("the weekday of now is in [Saturday, Sunday]")
        ),
        "<doing> (that|which) <fate>": lambda occasion, fate: (
            tested(occasion, fate) if occasion.kind == "vote" else None
        ),
        "?(catch~|receive~|$gets (given|passed|thrown|handed)) ($a <counted>|the"
        " <counted>|it)": lambda unit: Occasion(
            "recalled", unit.word if unit else "", theirs=True, they=Formula("@target")
        ),
    },
    # Words that point back to a move of this rule.
    "recollection": {
        "[$any|the|their|another|more|other] <word>": same,
        "(it|them|one|anyone|someone|another $player|$a $player|again)": lambda: "",
        "<recollection> [to|from|in|into|with|on] <recollection2>": lambda a, b: f"{a} {b}",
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
        "|(voting|[the] (vote|voting [period])) (on|for) <aproposal> $ends": lambda owner: _owned(
            owner, Occasion("decided")
        ),
        "(voting|($any|the) (vote|voting period)) $ends|the votes $is (counted|tallied)": Occasion("decided"),
        "$any vote ($is (tied|a tie)|ends in a tie)": Occasion("decided", test=Formula("@for is @against")),
        "<aproposal> $gets (made|submitted|proposed|posted|created)": lambda owner: _owned(
            owner, Occasion("made")
        ),
        "<aproposal> $gets (revised|edited)": lambda owner: _owned(owner, Occasion("revised")),
        "<aproposal> $gets (withdrawn|retracted)": lambda owner: _owned(owner, Occasion("withdrawn")),
        "(voting|[the|$a] vote) on <aproposal> (start~|begin~|open~|$gets (started|called|opened))"
        "|<aproposal> ($gets put|go~) to (a|the) vote": lambda owner: _owned(owner, Occasion("started")),
        "$any vote $gets cast [on $any $proposal]": Occasion("vote"),
        "$any $case $gets (called|submitted|filed|raised|made|initiated)": Occasion("called"),
        "(($any|the) $case $gets (judged|decided|resolved|ruled|found)|$any (judgement|verdict) $gets (given"
        "|delivered)) [[to be|as] <verdict>]": lambda verdict: Occasion("judged", test=verdict),
        "$any $case (have~ not been|$is not) judged (<span> after|within <span> of) (it $is called|[its|it]"
        " being called|its calling)"
        "|$any $case (go~|remain~|$is) (unjudged|open) (for [more than]|after) <span>": late,
        "$any [new] rule $gets (created|enacted|added [to the ruleset]|adopted|made) [with $a number"
        " <quality>|whose number <state>]": lambda a, b: Occasion(
            "created", test=compare(Formula("the number of @rule"), a or b) if a or b else None
        ),
        "$any rule $gets amended": Occasion("amended"),
        "$any rule $gets repealed": Occasion("repealed"),
        "[$any|the] new $player (join~ [the game]|register~|arrive~)"
        "|(someone|anyone) new (join~|show~ up|arrive~) [the game]"
        "|$any newcomer (join~|arrive~) [the game]": Occasion("joined"),
        "($any|the) [new] <$period> (begin~|start~|end~)": lambda period: _calendar(_CALENDAR[period]),
        "this (rule|$proposal) ($passes|take~ effect|come~ into (force|effect)|$is created)": Occasion(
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
        "?$any <word> $gets (made|performed|done)": lambda noun: replace(_recalled(noun), theirs=False),
        "<event> and <test>": tested,
        "$any judge $not (judge~ [it|$any $case]|rule~ [on it]|(deliver~|give~|issue~|render~) [$a|their]"
        " (judgement|verdict|ruling)) within <span> [of (its|the $case 's|the $case|it) being"
        " called]": lambda span: replace(late(span), they=Formula("the judge of @case")),
        "<who> first <trait>|<who> <trait> for the first time": lambda who, trait: _by(
            who, Occasion("state", test=trait, theirs=True, first=True)
        ),
    },
    "calendar": {
        "[once] (each|every|per|$a) [calendar|new] <$period>"
        "|[at|on] (the (start|beginning|end|close|turn|dawn|commencement|opening|conclusion)|the first day)"
        " of ($any|the) [new|calendar] <$period>"
        "|as ($any|the) [new] <$period> (begin~|start~|end~)|at <$period> 's end": lambda period: _calendar(
            _CALENDAR[period]
        ),
        "daily|nightly|(each|every) (night|midnight)|at midnight [utc]|overnight": _calendar(
            _CALENDAR["day"]
        ),
        "weekly": _calendar(_CALENDAR["week"]),
        "monthly|on the (first|1st) [day] of ($any|the) month": _calendar(_CALENDAR["month"]),
        "hourly|(each|every) hour": _calendar("every hour"),
        "[on] (each|every) <$weekday> [morning]|on <$weekday> (each|every) week"
        "|(each|every) week on <$weekday>|at the (start|beginning|commencement) of [each|every] <$weekday>"
        "|as (each|every) <$weekday> begins": weekly,
        "[on] <$weekday>": lambda day: weekly(day) if day.endswith("s") else None,
        "at the end of (each|every) <$weekday>": lambda day: weekly(day, 1),
        "every <number> (hours)": lambda number: _calendar(f"every {number.form} hours"),
        "every <number> days": lambda number: _calendar(f"every {number.form} days"),
        "every <number> weeks": lambda number: _calendar(f"every {number.form} weeks"),
        "(on|at the (start|beginning) of) <date>": lambda date: _calendar(f"on {date}"),
        "((on|every) <yearly> (each|every) year|every [year on] <yearly>)": lambda day: _calendar(
            f"every {day}"
        ),
        "at <clock> [utc] [on|of] <calendar>": lambda clock, occasion: _at(occasion, clock),
        "<calendar> at <clock> [utc]": _at,
        "at the end of <date>": lambda date: _calendar(f"on {date} at 23:59"),
        "(every|each) <$weekday> and <$weekday2>": lambda a, b: replace(
            _calendar("every day at 00:00"),
            test=Formula(f"the weekday of now is in [{a.rstrip('s').title()}, {b.rstrip('s').title()}]"),
        ),
        "(every|each) weekday": replace(
            _calendar("every day at 00:00"), test=Formula("the weekday of now is not in [Saturday, Sunday]")
        ),
        "on the <ordinal> [day] of (each|every|the) month": lambda day: (
            replace(_calendar("every day at 00:00"), test=term("the day of now is {0}", day))
            if 1 < int(day.form) < 29
            else None
        ),
    },
    "occasion": {
        "<calendar>": same,
        "($when|as) <event>": same,
        "(upon|on|after|when) <doing>": lambda occasion: occasion if occasion.words == "" else None,
        "(upon|on|at) (the (adoption|enactment|passing|passage) of this (rule|$proposal)|adoption"
        "|enactment)": Occasion("once"),
        "(upon|on|at|after) the (adoption|enactment|passing|passage) of $any $proposal": Occasion("adopted"),
        "(upon|on|at|after) the (rejection|failure|defeat) of $any $proposal": Occasion("rejected"),
        "(at|after) the (end|close) of (voting|($any|the) (vote|voting period)) [on $any $proposal]"
        "|after $any vote": Occasion("decided"),
        "<span> after (joining|$any $player joins) [the game]": lambda span: Occasion(
            "player timer", span.form, theirs=True
        ),
        "?(on|at|during) $any <word>|(each|every) <word>": lambda name: Occasion("named", name),
        "for (each|every) <aproposal> (that|which) <fate>"
        "|for (each|every) $proposal (that|which) <fate>": lambda owner, fate: _settled(
            owner or _ANYBODY, fate
        ),
        "for (each|every) ($adopted $proposal|$proposal $adopted)": Occasion("adopted"),
        "for (each|every) ($rejected $proposal|$proposal $rejected)": Occasion("rejected"),
        "(upon|on|at|after) the (resolution|conclusion|closing) of $any [later|future|subsequent]"
        " $proposal": Occasion("decided"),
        "<occasion> (whether (it $passes or (not|$fails|failed|$rejected)|or not it $passes|$adopted or (not"
        "|$rejected))|pass or fail|win or lose|(whatever|regardless of) the (outcome"
        "|result))": lambda occasion: occasion if occasion.kind in ("decided", "vote", "made") else None,
        "(upon|on|at) [their] (registration|arrival|entry)": _own("joined"),
        "?at <clock> [utc] [on] [each|every] <word>": lambda clock, name: (
            Occasion("named", name) if clock == "00:00" else None
        ),
        "?(on|at|during) <word>": lambda name: Occasion("named", name),
        "the first time <event>": lambda occasion: replace(occasion, first=True),
        "(at|upon|on) its (resolution|close|conclusion)|when (it|the vote) $is (over|done)": Occasion(
            "decided"
        ),
        "<word> $is due <calendar>": lambda _, occasion: occasion,
    },
    # An occasion said after its effect.
    "reason": {
        "<occasion>": same,
        "for <doing>": lambda occasion: (
            occasion if occasion.kind not in ("recalled", "gain", "loss") or occasion == LAST_MOVE else None
        ),
        "(for (each|every|$a)|per) ($proposal [that] they $submit|$proposal (made|submitted))": _own("made"),
        "(for (each|every|$a)|per) (vote [[that] they] cast~|$proposal [that] they vote~ on)": _own("vote"),
        "(for (each|every|$a)|per) ($case [that] they judge~|$case judged|judgement [[that] they (deliver~"
        "|give~)])": _own("judged"),
        "(for (each|every|$a)|per) $case [that] they (call~|file~|submit~)": _own("called"),
        "(for (each|every|$a)|per) ($adopted $proposal [of theirs|they $submit]|$proposal they get"
        " $adopted)": _settled(THEY, ADOPTED),
        "(for (each|every|$a)|per) $rejected $proposal [of theirs|they $submit]": _settled(THEY, REJECTED),
        "for <aproposal> (that|which) <fate>": _settled,
        "?if <event>": lambda occasion: occasion if "state" not in occasion.kind else None,
    },
}
