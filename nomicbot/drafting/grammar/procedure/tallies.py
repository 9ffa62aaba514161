"""Tests of a vote: how many voted, which way, and what became of the proposal."""

from dataclasses import replace

from nomicbot.drafting.grammar.amounts import of_others
from nomicbot.drafting.grammar.conditions import (
    ADOPTED,
    NONE,
    REJECTED,
    SOME,
    UNANIMOUS,
    count_of,
    in_time,
    share_in_favour,
)
from nomicbot.drafting.meaning import (
    AUTHOR,
    ONE,
    PLAYERS,
    THEY,
    Formula,
    Occasion,
    Shift,
    Steps,
    Subject,
    When,
    both,
    compare,
    denial,
    given,
    mentions,
    term,
    times,
)
from nomicbot.drafting.parser import Table, same


def _outsiders(many: Formula, side: Formula) -> Formula:
    return compare(term("the count of {0}", term("{0} without {1}", side, AUTHOR.term)), many)


def _per_vote(votes: Formula, steps: Steps) -> Steps | None:
    """ "For each vote that your proposal gets, you gain 1." """
    match steps:
        case (Subject(who, (Shift(limit=None) as each,)),) if who == THEY and each.how != "set":
            paid = Subject(AUTHOR, (replace(each, amount=times(each.amount, votes)),))
            return (When(Occasion("decided"), (paid,)),)
    return None


TALLIES: Table = {
    # How many players, as a comparison.
    "headcount": {
        "<several> [different|distinct|separate|eligible]"
        " ($player|$players|voter|voters|of the $players|of (us|them))": same,
        "<relation> <share> [of] [all] [the] [eligible|registered] ($players|voters)"
        "|at least <share> [of] [all] [the] [eligible|registered] ($players|voters)"
        " (rounded|rounding) up": lambda relation, share: term(
            f"@x is {relation or 'at least'} {{0}}", times(share, count_of(PLAYERS))
        ),
        "<share> [or more] [of] [all] [the] [eligible|registered] ($players|voters)"
        " [rounded up|rounding up]": lambda share: term(
            "@x is at least {0}", times(share, count_of(PLAYERS))
        ),
        "($a [simple|strict|absolute] majority of|most [of]) [all] [the] [eligible|registered] ($players"
        "|voters)": term("@x times 2 is more than {0}", count_of(PLAYERS)),
        "$nobody": NONE,
        "anyone|someone": SOME,
        "all <number> $players": "@x is at least {0}",
        "(every|each) $player|(everyone|each one) [of the $players]|all [of] [the] $players"
        "|the whole table": term("@x is {0}", count_of(PLAYERS)),
    },
    # How many players other than a proposal's author.
    "outsiders": {
        "<headcount> <notauthor>": lambda many, _: many if not mentions(many, "the count of") else None,
        "($a $player|someone|anyone) <notauthor>|(someone|anyone) else|another $player": lambda _: SOME,
        "?<several> other ($player|$players|voters)": same,
        "?[<relation>] <share> of [all] the other $players": lambda relation, share: term(
            f"@x is {relation or 'at least'} {{0}}", times(share, Formula("the count of players minus 1"))
        ),
        "?every other $player|everyone else|all [the] other $players": ("@x is the count of players minus 1"),
    },
    "test": {
        "($any $proposal $is|there $is $a $proposal) <onballot>|$any vote $is (open|under way|in progress)": (
            lambda _: Formula('some q in @open has the status of q is "voting"')
        ),
        "(it|$the $proposal) $is <onballot>": (lambda _: Formula('the status of @proposal is "voting"')),
        "[the] votes for and against [it|$any $proposal] $is equal in number": "@for is @against",
        "more $players [have~] vote~ for [it] than against [it]"
        "|more of (them|(the|its|those) votes) $is for than against": "@for is more than @against",
        "<outsiders> <ballot> (it|$any $proposal)": lambda many, vote: _outsiders(many, *vote.parts),
        "<headcount> <ballot> $any $proposal": lambda many, vote: compare(count_of(PLAYERS, vote), many),
        "<one> <ballot> $any $proposal": lambda who, vote: given("they", who.term, vote),
        "(its|the) $author [of $any $proposal] <ballot> (it|their $proposal)|$a $author <ballot> their"
        " $proposal": lambda vote: given("they", AUTHOR.term, vote),
        "the whole table [have~] (vote~|cast~ ($a|their) (vote|ballot)) [on (it|$any $proposal)]": (
            "the count of @absentees is 0"
        ),
        "[the] [number of] <votes> (exceed~|outnumber~|outweigh~) [the] [number of] <votes2>": (
            "{0} is more than {1}"
        ),
        "<several> (vote|ballot) $gets cast [on it]": lambda many: compare(
            Formula("the count of @voted"), many
        ),
        "?<several> <ballot> it": lambda many, vote: compare(count_of(PLAYERS, vote), many),
        "($any|the) vote $ends with <support>": same,
        "[the] <votes> number at least <factor> [the] <votes2>": lambda a, factor, b: term(
            "{0} is at least {1}", a, times(factor, b)
        ),
        "$a quorum of <headcount> [have~] vote~": lambda many: compare(Formula("the count of @voted"), many),
        "at least <factor> as many [$players] [have~] vote~ for [it] as [vote~]"
        " against [it]": lambda factor: term("@for is at least {0}", times(factor, Formula("@against"))),
        "<counting> <test>": lambda _, test: (
            test if mentions(test, "@for") or mentions(test, "@voted") else None
        ),
        "(<relation> <share>|<share> or more) of (those votes|these votes|them) $is $for": share_in_favour,
        "<headcount> (besides|other than|apart from) (they|them|themselves) <ballot> it": lambda many, vote: (
            _outsiders(many, *vote.parts)
        ),
        "(voting|the vote|$a vote) [on it] have~"
        " (begun|started|opened|been called)": "the opening time of @proposal is not nothing",
    },
    "votes": {
        "(vote|votes) [cast] <side> $any $proposal": lambda side: Formula(
            "@for" if "supporters" in side.form else "@against"
        )
    },
    "ballot": {"[have~] (vote~|cast~ $a vote) <side>": "@they is in {0}"},
    "onballot": {"being voted on|up for [$a] vote|in voting|(under|open for) (vote|voting)": True},
    "sidevotes": {"<side> (vote|votes)|(vote|votes) <side>": same},
    # What a proposal gets.
    "support": {
        "<several> <sidevotes> (from (someone|$players|$a $player) <notauthor>|from other $players"
        "|(not counting|besides|other than|excluding) (its|the) $author 's [own])": (
            lambda several, side, _: _outsiders(several, side)
        ),
        "(<sidevotes> from|the support of) <outsiders>": lambda side, many: _outsiders(
            many, side or Formula("@supporters")
        ),
        "(unanimity|[the] unanimous (support|consent|approval|vote)) of (all|the) $players": (
            "the count of @supporters is the count of players"
        ),
        "unanimity|[$a] unanimous (support|consent|approval|vote)": UNANIMOUS,
        "<one> 's (support|approval|consent|<sidevotes>)": lambda who, side: term(
            "{0} is in {1}", who.term, side or Formula("@supporters")
        ),
        "(its|$a) <ordinal> <votes>": "{1} is at least {0}",
        "<support> or <support2>": "{0} or {1}",
        "((the same|$a equal) number of|equally many|equal [numbers [of]])"
        " ([votes] for (and|as) against|for and against votes|fors and againsts)"
        "|[exactly] as many <votes> as (<votes2>|against)": lambda *_: Formula("@for is @against"),
        "<several> <votes>": lambda several, votes: compare(votes, several),
        "<number> <votes> or more": lambda number, votes: term("{0} is at least {1}", votes, number),
        "[strictly] more <votes> than (<votes2>|against)": lambda a, b: term(
            "{0} is more than {1}", a, b or Formula("@against")
        ),
        "<support> (among|of|out of) (those|the votes|the ballots) cast": same,
        "[strictly] more ($for|<votes>) than (<votes2>|against)": lambda a, b: term(
            "{0} is more than {1}", a or Formula("@for"), b or Formula("@against")
        ),
        "more <votes> than for": "{0} is more than @for",
        "at least [<factor>] as many <votes> as (<votes2>|against)"
        "|<factor> as many <votes> as (<votes2>|against)": lambda factor, a, b: term(
            "{0} is at least {1}", a, times(factor or ONE, b or Formula("@against"))
        ),
        "at least <number> more <votes> than (<votes2>|against)": lambda n, a, b: term(
            "{0} is at least {1}", a, term("{0} plus {1}", b or Formula("@against"), n)
        ),
        "[<relation>] <share> of [all] [the] votes [cast] [on it] [in favour|to be $for]"
        "|$a <share> (majority|supermajority) [vote|of [the] votes [cast]]": share_in_favour,
        "$a [simple] majority of [the] (votes [cast]|$players who vote~|those voting)"
        "|$a (simple|bare) majority": "@for is more than @against",
        "(the (support|votes|approval|backing|assent|(for|yes|affirmative) (vote|votes)) of|[$a] (for|yes)"
        " (vote|votes) from|(vote|votes) $for from|(support|approval|for) from) <headcount>": lambda many: (
            compare(Formula("the count of @supporters"), many)
        ),
        "<support> (and|but) <support2>": both,
        "(none|nobody|no votes|no (voice|vote)) [voting|cast] against [it]"
        "|no (opposition|dissent|dissenting (vote|votes))": "@against is 0",
        "<several> against": lambda several: compare(Formula("@against"), several),
        "<several> (for|in favour)": lambda several: compare(Formula("@for"), several),
        "<headcount> (voting|to vote) $for [it]": lambda many: compare(
            Formula("the count of @supporters"), many
        ),
        "<headcount> (voting|to vote) [on it]|<several> voters": lambda many, several: compare(
            Formula("the count of @voted"), many or several
        ),
        "[<relation>] <share> (support|approval|yes votes|in favour) (of|among) [the] (votes cast|voters"
        "|those voting)|[<relation>] <share> of (those|the $players) (voting|who vote~) [to be in favour"
        "|in favour]": share_in_favour,
        "$a <share> (majority|supermajority) of [all] [the] $players": lambda share: term(
            "the count of @supporters is at least {0}", times(share, count_of(PLAYERS))
        ),
        "$a quorum of <headcount> [voting]|$a quorum of <number> [votes|voters]"
        "|$a turnout of <headcount>": lambda many, least: compare(
            Formula("the count of @voted"), many or term("@x is at least {0}", least)
        ),
        "<relation> <factor> as many <votes> as (<votes2>|<side>)": lambda relation, factor, a, b, side: term(
            f"{{0}} is {relation} {{1}}", a, times(factor, b or term("the count of {0}", side))
        ),
        "<several> more <votes> than (against [it]|<votes2>)": lambda gap, a, b: compare(
            term("{0} minus {1}", a, b or Formula("@against")), gap
        ),
        "<support> [and|with] at least one [of] each": lambda test: both(
            test, Formula("@for is more than 0"), Formula("@against is more than 0")
        ),
    },
    # What can be said of the proposal in hand.
    "fate": {
        "$passes": ADOPTED,
        "$fails": REJECTED,
        "$is unanimous": UNANIMOUS,
        "[have~] (get~|receive~|have~|gather~|attract~|win~|draw~|reach~|collect~) <support>": same,
        "(do~|have~) not (get~|receive~|have~|reach~) <support>": denial,
        "$is (tied|a tie)|tie~|end~ in a tie": "@for is @against",
        "(touch~|change~|affect~|amend~|alter~) $any"
        " fundamental rule": 'the flags touched of @proposal contains "fundamental"',
        "(repeal~) $any rule": 'the steps of @proposal contains "repeal"',
        "(amend~) $any [existing] rule": 'the steps of @proposal contains "amend"',
        "(enact~|create~|add~) $any [new] rule": 'the steps of @proposal contains "enact"',
        "(contain~|include~|mention~|use~) the word <word>": lambda word: Formula(
            f'the words of the text of @proposal contains "{word}"'
        ),
        "($is|have~|contain~|run~ to) <comparison> words [long]"
        "|$is longer than <number> words": lambda comparison, most: compare(
            Formula("the count of the words of the text of @proposal"),
            comparison or term("@x is more than {0}", most),
        ),
        "have~ no title": 'the title of @proposal is ""',
        "have~ a title": 'the title of @proposal is not ""',
        "do~ not <fate>": lambda fate: denial(fate) if fate not in (ADOPTED, REJECTED) else None,
        "<fate> <manner>": both,
        "<fate> (and|but) <fate2>": both,
        "<fate> or <fate2>": "{0} or {1}",
        "$passes or $fails|$is ($adopted or $rejected)": "yes",
        "(get~|receive~) no votes [at all]": "the count of @voted is 0",
        "$is (numbered|number) <quality>|(have~|get~|receive~|$gets (assigned|given)) [$a] (number [(that"
        "|which) $is] <quality>|<quality> number)": lambda quality: compare(
            Formula("the number of @proposal"), quality
        ),
        "$gets (approved|supported|backed) by <headcount>": lambda many: compare(
            Formula("the count of @supporters"), many
        ),
        "$gets voted on by <headcount>": lambda many: compare(Formula("the count of @voted"), many),
        "(close~|end~) [its (vote|voting period)] with <support>": same,
        "(go~ on to|$gets voted on and|eventually|later|subsequently|ultimately) <fate>": lambda fate: (
            fate if fate in (ADOPTED, REJECTED) else None
        ),
        "?number <state>": lambda state: compare(Formula("the number of @proposal"), state),
    },
    "filler": {", by anyone": lambda: True},
    "manner": {
        "with <support>": same,
        "unanimously|without (opposition|dissent)|unopposed|with no (opposition|dissent)": UNANIMOUS,
        "without (any|a single) <votes>": "{0} is 0",
        "by [$a margin of] (<comparison>|[only] $a single|[only] <number>)"
        " (vote|votes)": lambda comparison, number: compare(
            Formula("the absolute value of (@for minus @against)"),
            comparison or term("@x is {0}", number or ONE),
        ),
        "with <headcount> (voting|having voted) <side> [it]": lambda many, side: compare(
            term("the count of {0}", side), many
        ),
        "without [receiving|getting|having received] (any|$a) <votes>": "{0} is 0",
        "(despite|over|against) the (opposition|objection|objections|votes) of <headcount>": lambda many: (
            compare(Formula("the count of @opponents"), many)
        ),
        "on $a (tie|tied vote|equality of votes)": "@for is @against",
        "by $a unanimous vote": UNANIMOUS,
        "(on|at) <days>": same,
        "<deadline>": lambda deadline: in_time(deadline) if deadline[1] else None,
        "with the (votes|support) of <headcount>": lambda many: compare(
            Formula("the count of @supporters"), many
        ),
        "without (anyone|any $player) voting <side> [it]": "the count of {0} is 0",
        "without (anyone else|any other $player|(anyone|any $player) (but|other than) (its|the)"
        " $author) (voting|having voted) <side> [it]"
        "|without [receiving|getting|attracting|having received] (any|$a [single])"
        " (<side> vote|vote <side>) from (anyone else|any other $player|another $player"
        "|(anyone|any $player) (but|other than) (its|the) $author)": lambda side: term(
            "the count of {0} is 0", term("{0} without the proponent of @proposal", side)
        ),
        "without (any|$a [single]) <sidevotes> from (anyone|any $player) (but|other than)"
        " (they|themselves)": (lambda side: _outsiders(Formula("@x is 0"), side)),
    },
    "drawn": {
        "(each|every) <votes> [that] their $proposal (get~|receive~|attract~)": same,
        "(each|every) <votes> [that] their $proposal (get~|receive~|attract~)"
        " (from (someone|anyone) else|not counting their own)": of_others,
    },
    "statement": {
        "for <drawn> <clause>|<clause> for <drawn>": _per_vote,
    },
}
