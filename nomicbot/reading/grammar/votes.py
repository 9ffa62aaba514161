"""Casting, changing and retracting votes.

A statement of votes is a run of pairs, each a choice and the proposals that it is for, in either order:
"FOR 12-14 and AGAINST 15", or "12: FOR, 13: AGAINST".
"""

from difflib import get_close_matches
from typing import NamedTuple

from nomicbot.reading.grammar import enclosures, references
from nomicbot.reading.grammar.choices import (
    CHOICES,
    ENDORSING,
    EVERYDAY,
    OPENERS,
    Chosen,
    after_count,
    chosen_after_digits,
    endorsement,
)
from nomicbot.reading.grammar.forms import Context, Form, Reading, breaks_off, near_miss, sentence_end
from nomicbot.reading.grammar.page import Page, vocabulary
from nomicbot.reading.grammar.patterns import Match, Pattern
from nomicbot.reading.grammar.references import Named, named
from nomicbot.reading.moves import RetractVote, Vote

HINT = "I vote FOR proposal 12."
_SPLIT = "It gives one proposal more than one choice, or part of a vote."
_ON = Pattern("[:|-|vote|votes] [each] [on|for|to|upon|regarding|re|in|from voting on|from]")
_GETS = Pattern(r"[\)|\]|*] [:|-|--|–|—|=|.|,|...|= >|- >] [I vote|vote|my vote is|is|gets]")
_AND = Pattern("[,|;] [and|but|&] [then|also] [vote]")
_ON_WHICH = Pattern("[,] [on|for] (which|where) I vote")
_FOLLOWS = Pattern(
    """[on [the|these|this] [following|above|current] (proposals|decisions|ballot|distribution)]
    [as follows|as below|as indicated [below]|thus|thusly|like so|the following [way]|in the following (way|manner)]"""
)
_SEPARATORS = vocabulary(": - -- – — =")


class Pair(NamedTuple):
    end: int
    chosen: Chosen
    named: Named | None


def _after_title(page: Page, at: int) -> int:
    """A title may follow a number: 12 (Hats), or 12 "Hats"."""
    start = at + (page.words[at] == "," and page.words[at + 1] == '"')
    title = None if page.breaks[start] else enclosures.aside(page, start) or enclosures.quotation(page, start)
    if not title or any(
        w in CHOICES or w in ("if", "unless") for w in page.words[title.first : title.first + 1]
    ):
        return at
    return title.end


def _on_proposals(page: Page, choice: Chosen) -> Pair:
    at = choice.end
    next_line = page.breaks[at] and not page.wraps(at)
    start = _ON.skip(page, at)
    if page.breaks[at] < 2 and page.breaks[start] < 2 and (found := named(page, start)):
        # In "FOR\n13: AGAINST", the 13 begins the next vote.
        if not (next_line and _proposals_first(page, start)):
            return Pair(after_count(page, found[0]), choice, found[1])
    return Pair(at, choice, None)


def _choice_first(page: Page, at: int) -> Pair | None:
    choice = chosen_after_digits(page, at)
    return choice and _on_proposals(page, choice)


def _proposals_first(page: Page, at: int) -> Pair | None:
    if not (found := named(page, at)):
        return None
    end, what = found
    start = _GETS.skip(page, _after_title(page, end))
    choice = chosen_after_digits(page, start) if page.breaks[start] < 2 else None
    if choice and breaks_off(page, choice.end) or choice and choice.capitals:
        return Pair(choice.end, choice, what)
    if len(what.numbers) == 1:  # "12 Hats: FOR", or a row of the ballot with the choice added.
        last = page.line_end(end - 1) - 1
        last -= page.words[last] == "."
        apart = page.words[last - 1] in _SEPARATORS or page.starts[last] - page.ends[last - 1] > 1
        if last > end and apart and (choice := chosen_after_digits(page, last)) and choice.capitals:
            between = page.words[end:last]
            if not {"if", "unless", "voted", "votes", "would"}.intersection(between):
                return Pair(choice.end, choice, what)
    return None


def _pairs(page: Page, first: Pair, proposals_first: bool = False) -> list[Pair]:
    pairs = [first]
    while True:
        last = pairs[-1]
        end = _after_title(page, last.end) if last.named else last.end
        if last.named and last.named.excepting and (which := _ON_WHICH.match(page, end)):
            if choice := chosen_after_digits(page, which.end):
                pairs.append(Pair(choice.end, choice, Named(last.named.excepting)))
                continue
        at = _AND.skip(page, end)
        if page.breaks[at] > 1 or page.breaks[end] > 1 or page.stops(at) or (at == end and page.breaks[at]):
            return pairs
        pair = (_proposals_first(page, at) if proposals_first else None) or _choice_first(page, at)
        # In "AGAINST 12, for it is too long", the second "for" is no choice.
        if not pair or not (pair.chosen.capitals or (pair.named and breaks_off(page, pair.end))):
            return pairs
        pairs.append(pair)


def _another_choice(page: Page, at: int, own: Chosen) -> bool:
    """A choice in capitals is left over, as in "FOR 12 or AGAINST"."""
    for position in range(at, min(sentence_end(page, at), at + 4)):
        word = page.words[position]
        if word in ("or", "not", "except") and position <= at + 1 and page.words[position + 1] != "that":
            return word != "not" or position == at
        if word in ("i", "(", "because", "since", "as"):
            break
        if word in CHOICES and page.in_capitals(position) and not page.breaks[position]:
            return CHOICES[word] != own.choice or position == at
    return False


def _cast(
    context: Context, start: int, pairs: list[Pair], changes: bool = False, bare: bool = False
) -> Reading:
    page, last = context.page, pairs[-1]
    end = last.end
    if last.named and last.named.every and not breaks_off(page, end):
        return near_miss(end, "It picks out proposals by description.", HINT, refer=True)
    if len(pairs) > 1 and any(pair.named is None for pair in pairs):
        if len({pair.chosen.choice for pair in pairs}) > 1:
            return near_miss(end, _SPLIT, HINT, refer=True)
        pairs = [pair for pair in pairs if pair.named] or pairs[:1]
    if not all(pair.chosen.whole for pair in pairs) or _another_choice(page, end, last.chosen):
        return near_miss(end, _SPLIT, HINT, refer=True)
    votes: list[Vote] = []
    for _, choice, what in pairs:
        what = what or Named()
        excepting = what.excepting
        if what.others:
            earlier = [m.proposal for m in [*context.moves, *votes] if isinstance(m, Vote) and m.proposal]
            excepting = tuple(dict.fromkeys([*earlier, *excepting]))
        votes += [
            Vote(
                proposal=number,
                about=about,
                choice=choice.choice,
                endorsed=choice.endorsed,
                scope="all" if what.every else None,
                excepting=excepting,
                changes=changes,
                bare=bare and number is None,
            )
            for number, about in references.resolve(context, start, what)
        ]
    numbered = {(vote.proposal, vote.choice) for vote in votes if vote.proposal is not None}
    if len(numbered) > len({number for number, _ in numbered}):
        return near_miss(end, _SPLIT, HINT, refer=True)
    return Reading(end, votes)


def _stands(page: Page, pair: Pair) -> bool:
    if pair.named and pair.named.every:
        return True
    return breaks_off(page, pair.end, comment=bool(pair.named and (pair.named.numbers or pair.named.about)))


def _misspelt(page: Page, at: int) -> str | None:
    near = get_close_matches(page.words[at][:20], ("for", "against", "present", "abstain"), 1, 0.66)
    page.spend(30)
    return near[0].upper() if near and page.words[at] not in CHOICES else None


def _not_understood(page: Page, at: int) -> Reading:
    rest = page.words[at : sentence_end(page, at)]
    if {"if", "unless", "denounce", "conditionally", "half", "same", "equal", "whichever"}.intersection(rest):
        return near_miss(at, "It is a conditional or partial vote.", HINT, refer=True)
    if meant := _misspelt(page, at):
        return near_miss(at, f'"{page.written(at)[:20]}" is not a choice.', HINT.replace("FOR", meant))
    return near_miss(at, "It does not give a choice and a proposal that I can be sure of.", HINT)


def _statement(context: Context, match: Match) -> Reading | None:
    page, words = context.page, context.page.words
    at = _FOLLOWS.skip(page, match.end)
    at += words[at] in (":", ",")
    if page.over(at) or (at > match.end and (page.breaks[at] or page.stops(at) or words[at] == "{")):
        return Reading(at, heading=True)
    if first := _choice_first(page, at):
        if first.named is None and first.chosen.capitals and not breaks_off(page, first.end):
            if title := references.unquoted_title(page, _ON.skip(page, first.end)):
                first = Pair(title[0], first.chosen, title[1])
        pairs = _pairs(page, first)
    elif first := _proposals_first(page, at + (words[at] == "on")):
        pairs = _pairs(page, first, proposals_first=True)
    elif words[at] == "on" and (found := named(page, at + 1)) and words[_FOLLOWS.skip(page, found[0])] == ":":
        return Reading(_FOLLOWS.skip(page, found[0]) + 1, heading=True)
    else:
        return _not_understood(page, at)
    if not _stands(page, pairs[-1]):
        return _not_understood(page, at)
    return _cast(context, match.start, pairs, changes=words[pairs[-1].end] == "instead")


def _headless_statement(context: Context, match: Match) -> Reading | None:
    """ "Vote FOR 12!" may be a plea to others, so only sure signs of a ballot count."""
    reading = _statement(context, match)
    if reading and not reading.heading and not isinstance(reading.found[0], Vote):
        return reading if context.page.words[match.end] == ":" else None
    if reading and "plea" in match.slots and context.page.words[reading.end] == "!":
        return near_miss(reading.end, "It may be a vote, or a plea to others.", HINT)
    return reading


def _abstain(context: Context, match: Match) -> Reading | None:
    pair = _on_proposals(context.page, Chosen(match.end, "present"))
    return _cast(context, match.start, _pairs(context.page, pair)) if _stands(context.page, pair) else None


def _endorse(context: Context, match: Match) -> Reading | None:
    if not (choice := endorsement(context.page, match.end)):
        return None
    pair = _on_proposals(context.page, choice)
    if pair.named or references.heading_above(context, match.start):
        return _cast(context, match.start, _pairs(context.page, pair))
    return None


def _opinion(context: Context, match: Match) -> Reading | None:
    found = named(context.page, match.end)
    if found and found[1].numbers and breaks_off(context.page, found[0]):
        return near_miss(found[0], "It gives an opinion of a proposal, and casts no vote.", HINT)
    return None


_FROM = Pattern("[from (for|against|present|yes|no|abstain)]")
_EARLIER = Pattern(
    """[[that|which] I [may [or may not]|might] [have] [previously|already|just] (cast|made|submitted|have)]
    [[,] if any [,]] [[of] (against|present|for)]"""
)


def _which_vote(page: Page, at: int) -> tuple[int, Named]:
    end = _EARLIER.skip(page, at)
    for start in (end, at):
        found = named(page, _ON.skip(page, start)) if page.breaks[start] < 2 else None
        if found and not (page.breaks[start] and _ON.skip(page, start) == start):
            return _after_title(page, found[0]), found[1]
    return end, Named()


def _change(context: Context, match: Match) -> Reading | None:
    page = context.page
    at, what = _which_vote(page, match.end)
    at = _FROM.skip(page, at)
    if page.words[at] not in ("to", ":") or not (pair := _choice_first(page, at + 1)):
        return _not_understood(page, at)
    pairs = _pairs(page, pair._replace(named=pair.named or what))
    return (
        _cast(context, match.start, pairs, changes=True)
        if _stands(page, pairs[-1])
        else _not_understood(page, at)
    )


def _retract(context: Context, match: Match) -> Reading | None:
    at, what = _which_vote(context.page, match.end)
    if what.excepting or not breaks_off(context.page, at, comment=what != Named()):
        return near_miss(at, "It does not say which vote.", "I retract my vote on proposal 12.")
    if what.every or (what == Named() and "all" in match.slots):
        return Reading(at, [RetractVote(scope="all")])
    found = references.resolve(context, match.start, what)
    return Reading(at, [RetractVote(proposal=number, about=about) for number, about in found])


def _fronted(context: Context, match: Match) -> Reading | None:
    """ "On proposal 12, I vote FOR." """
    pair = _proposals_first(context.page, match.end)
    if not pair or not pair.named or not breaks_off(context.page, pair.end):
        return None
    if pair.chosen.capitals or "vote" in context.page.words[match.start : pair.end]:
        return _cast(context, match.start, _pairs(context.page, pair, proposals_first=True))
    return None


def _table_row(context: Context, at: int) -> Reading | None:
    page = context.page
    if not (pair := _proposals_first(page, at)) or not pair.named:
        return None
    what, choice, said = pair.named, pair.chosen, page.words[at : pair.end]
    if not (what.numbers or what.every or what.about):
        return None
    # "1. Yes" answers a list of questions, and "3 FOR, 2 AGAINST" may be a tally.
    marked = what.labelled or context.voting or "vote" in said or not _SEPARATORS.isdisjoint(said)
    if not marked and (choice.everyday or not (choice.capitals or page.breaks[pair.end])):
        return None
    if "is" in said or (what.about and not choice.capitals):
        return None
    pairs = _pairs(page, pair, proposals_first=True)
    if not breaks_off(page, pairs[-1].end, comment=True):
        return _not_understood(page, pair.end) if marked else None
    if not marked and said[1] in CHOICES:
        heading = references.heading_above(context, at)
        if len(pairs) > 1 and what.numbers[0] < 100:
            return near_miss(pairs[-1].end, "It may be votes, or a count of votes.", "12: FOR, 13: AGAINST")
        if heading and heading.direct and what.numbers[0] * 20 < heading.number:  # "3 FOR" is three votes.
            return _cast(context, at, [pair._replace(named=None) for pair in pairs])
    return _cast(context, at, pairs)


def _opens_passage(page: Page, at: int) -> bool:
    """Nothing of the sender's comes before it but a greeting."""
    if at == 0 or page.over(at - 1):
        return True
    return page.breaks[at] > 0 and page.line_start(at - 1) == 0 and page.words[0] in ("hi", "hello", "dear")


def _lone_choice(context: Context, at: int, pairs: list[Pair]) -> Reading | None:
    page, (end, choice, _) = context.page, pairs[-1]
    heading, first = references.heading_above(context, at), _opens_passage(page, at)
    alone = page.breaks[end + (page.words[end] in (".", "!"))] > 0 and not page.wraps(end)
    sure = not choice.everyday and (choice.capitals or breaks_off(page, end))
    if heading and (page.passage(at) != context.answered or not page.passage(at)):
        if choice.everyday and (heading.discussed or not (first and alone)):
            if first and heading.direct and breaks_off(page, end):
                return near_miss(end, "It may be a vote, or only a remark.", HINT)
            return None
        if not (sure or alone) or not (first or breaks_off(page, end)):
            return None
        if heading.several:
            return near_miss(end, "It stands under several proposals.", f"{HINT} Or: I vote FOR all.")
        if not breaks_off(page, end, comment=True) and _misspelt(page, end):
            return _not_understood(page, end)
        return _cast(context, at, pairs)
    if heading:
        return near_miss(end, "It is a second choice under one proposal.", HINT) if sure and alone else None
    if choice.everyday and (page.passage(at) or not alone):
        return None
    if first and (alone or (choice.capitals and breaks_off(page, end))):
        return _cast(context, at, pairs, bare=True)
    if sure and alone and choice.capitals and page.breaks[at]:
        return near_miss(end, "It does not say which proposal.", HINT)
    return None


def read_line(context: Context, at: int) -> Reading | None:
    """Votes with no verb: "12: FOR", "FOR 12", or "FOR" under a line of the ballot."""
    page, word = context.page, context.page.words[at]
    if word in OPENERS or word[:1].isdigit() or word in ("*", "_"):
        if first := _choice_first(page, at):
            pairs = _pairs(page, first)
            what, choice, end = first.named, first.chosen, pairs[-1].end
            if word in ("in", "to") and not page.ends_sentence(end):
                return None
            if not what or what == Named():
                return _lone_choice(context, at, pairs) if not what or choice.capitals else None
            if choice.everyday and page.words[choice.end] not in ("on", "to", ":") and not choice.capitals:
                return None
            plain = page.breaks[at] and page.breaks[end + (page.words[end] == ".")] and what.numbers
            if (
                (choice.capitals and _stands(page, pairs[-1]))
                or plain
                or (context.voting and page.ends_sentence(end))
            ):
                return _cast(context, at, pairs)
            return _not_understood(page, at) if choice.capitals and what.numbers else None
    if word[:1].isdigit() or word in references.LABELS or word in ("#", "all", "everything", '"'):
        return _table_row(context, at) or _row_gone_wrong(context, at)
    if page.seams and page.over(at - 1) and at and (heading := references.heading_above(context, at)):
        return _answer_gone_wrong(page, at) if heading.direct else None
    return None


def _row_gone_wrong(context: Context, at: int) -> Reading | None:
    page = context.page
    found = named(page, at) if page.breaks[at] else None
    if not found or not found[1].numbers or page.words[found[0]] != ":":
        return None
    return _answer_gone_wrong(page, found[0] + 1)


def _answer_gone_wrong(page: Page, at: int) -> Reading | None:
    if page.words[at] == "i":
        return None
    end = sentence_end(page, at + 1)
    choices = [
        p for p in range(at, end) if page.words[p] in CHOICES.keys() - EVERYDAY and page.in_capitals(p)
    ]
    shouted = page.in_capitals(at) and end == at + 1 and _misspelt(page, at)
    if (
        shouted
        or page.words[at] in {*ENDORSING, "denounce"}
        or (choices and "would" not in page.words[at:end])
    ):
        return _not_understood(page, at)._replace(end=end)
    return None


_VOTES = """[<all=all>|any|each|both|any and all] [of] [my|the|this|that|these|those]
    [previous|earlier|prior|last|current|existing|above|old|original|previously cast] [for|against|present]
    (vote|votes|ballot|ballots) [\\(s\\)]"""

FORMS = [
    Form(Pattern("(vote|re-vote|revote|am voting|cast [the following] votes|cast my (vote|votes) as)"), _statement),
    Form(Pattern("(cast|submit|place) (the following|these|my) (votes|ballots|ballot|vote)"), _statement),
    Form(Pattern("(cast|submit|place) [a|my]"), lambda context, match: _cast_votes(context, match)),
    Form(Pattern("abstain"), _abstain),
    Form(Pattern("endorse"), _endorse),
    Form(Pattern("(support|oppose|approve [of]|am for|am against|am in (favour|favor) of)"), _opinion),
    Form(Pattern(f"(change|switch|amend|alter|update|correct|flip) {_VOTES}"), _change),
    Form(Pattern(f"(retract|withdraw|rescind|cancel|revoke|take back) {_VOTES}"), _retract),
    Form(Pattern("(<plea=vote>|votes|voting|I'm voting|[here are|here is] my (vote|votes|ballot) [is|are])"),
         _headless_statement, spoken=False),
    Form(Pattern("(on|for|as for|as to|regarding|re [:]|my vote on|my vote for)"), _fronted, spoken=False),
]  # fmt: skip


def _cast_votes(context: Context, match: Match) -> Reading | None:
    """ "I cast" begins a vote only if the sentence speaks of one."""
    page = context.page
    said = page.words[match.end : min(sentence_end(page, match.end), match.end + 7)]
    choice = chosen_after_digits(page, match.end)
    if {"vote", "votes"}.isdisjoint(said) and not (choice and choice.capitals):
        return None
    if page.words[match.start] != "cast" and not choice and not chosen_after_digits(page, match.start + 1):
        return None
    return _statement(context, match if choice else match._replace(end=match.start + 1))
