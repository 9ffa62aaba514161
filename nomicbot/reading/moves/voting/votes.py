"""Casting, changing and retracting votes in a sentence. `ballot_lines` reads those that have no verb."""

from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import RetractVote, Vote, examples, references
from nomicbot.reading.moves.forms import Context, MoveForm, MoveReading, near_miss
from nomicbot.reading.moves.references import Named, named
from nomicbot.reading.moves.voting.choices import Chosen, chosen, endorsement
from nomicbot.reading.moves.voting.pairs import (
    ON,
    Pair,
    after_title,
    cast,
    choice_first,
    not_understood,
    on_proposals,
    proposals_first,
    run_of,
    stands,
)

_FOLLOWS = Pattern(
    """[unconditionally]
    [on [the|these|this] [following|above|current] (proposals|decisions|ballot|distribution)]
    [as follows|as below|as indicated [below]|thus|thusly|like so|the following [way]
        |in the following (way|manner)]"""
)
_LIKE = Pattern(
    "(as <name:words> (does|votes)|the same [way] as <name:words> [does]|with <name:words>)", slots.READERS
)
_FROM = Pattern("[from (for|against|present|yes|no|abstain)]")
_EARLIER = Pattern(
    r"""[[that|which] I [may [or may not]|might] [have] [previously|already|just] (cast|made|submitted|have)]
    [[,|\(] if any [,|\)]] [[of] (against|present|for)]"""
)


def _like_another(page: TokenPage, at: int) -> Pair | None:
    """ "I vote as Bob does" endorses Bob."""
    like = _LIKE.match(page, at, lambda _, end: breaks_off(page, end) or page.words[end] == "on")
    if not like or not like.slots["name"][0].isupper() or len(like.slots["name"].split()) > 2:
        return None
    return on_proposals(page, Chosen(like.end, "endorse", like.slots["name"]))


def _statement(context: Context, match: Match) -> MoveReading | None:
    page, words = context.page, context.page.words
    at = match.end if page.in_capitals(match.end) else _FOLLOWS.skip(page, match.end)
    at += words[at] in (":", ",")
    first = choice_first(page, at)
    set_out = at > match.end and (page.breaks[at] or page.stops(at) or words[at] == "{")
    if page.over(at) or (set_out and not (first and first.named is None)):
        return MoveReading(at, heading=True)
    if first:
        start = ON.skip(page, first.end)
        own = words[match.start - 1] == "i" and (start > first.end or not first.chosen.everyday)
        titled = first.named is None and (first.chosen.capitals or own) and not breaks_off(page, first.end)
        if titled and (title := references.unquoted_title(page, start)):
            first = Pair(title[0], first.chosen, title[1])
        pairs = run_of(page, first)
    elif first := _like_another(page, at) or proposals_first(page, at + (words[at] == "on")):
        pairs = run_of(page, first, numbers_lead=True)
    else:
        found = named(page, at + 1) if words[at] == "on" else None
        colon = _FOLLOWS.skip(page, found[0]) if found else at
        return MoveReading(colon + 1, heading=True) if words[colon] == ":" else not_understood(page, at)
    if not stands(page, pairs[-1]):
        return not_understood(page, at)
    return cast(context, match.start, pairs, changes=words[pairs[-1].end] == "instead")


def _headless_statement(context: Context, match: Match) -> MoveReading | None:
    """ "Vote FOR 12!" may be a plea to others, so only sure signs of a ballot count."""
    page, reading = context.page, _statement(context, match)
    colon = page.words[match.end] == ":"
    if not reading or reading.heading:
        return reading if colon or page.breaks[match.start] else None
    if not isinstance(reading.found[0], Vote):
        return reading if colon else None
    greeted = match.start == context.sentence and not (page.breaks[match.start] or colon)
    greeted = greeted and not page.stops(match.start - 1)
    if "plea" in match.slots and (
        page.words[reading.end] == "!" or page.words[match.start - 1] == "please" or greeted
    ):
        return near_miss(reading.end, "It may be a vote, or a plea to others.", examples.VOTE)
    return reading


def _cast_votes(context: Context, match: Match) -> MoveReading | None:
    """ "I cast" begins a vote only if the sentence speaks of one."""
    page = context.page
    said = page.words[match.end : min(sentence_end(page, match.end), match.end + 7)]
    choice = chosen(page, match.end, counted=True)
    speaks_of_votes = not {"vote", "votes"}.isdisjoint(said)
    if choice and (choice.capitals or speaks_of_votes):
        pairs = run_of(page, on_proposals(page, choice))
        return (
            cast(context, match.start, pairs) if stands(page, pairs[-1]) else not_understood(page, match.end)
        )
    if choice := chosen(page, match.end + 1) if page.words[match.end] in ("a", "an", "my") else None:
        return _statement(context, match._replace(end=match.end + 1))
    return not_understood(page, match.end) if speaks_of_votes and page.words[match.start] == "cast" else None


def _cast_as_follows(context: Context, match: Match) -> MoveReading | None:
    page, at = context.page, match.end
    at += page.words[at] in ("as", "of") and chosen(page, at + 1) is not None
    return _statement(context, match._replace(end=at))


def _abstain(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    pair = on_proposals(page, Chosen(match.end, "present"))
    return cast(context, match.start, run_of(page, pair)) if stands(page, pair) else None


def _endorse(context: Context, match: Match) -> MoveReading | None:
    if not (choice := endorsement(context.page, match.end)):
        return None
    pair = on_proposals(context.page, choice)
    if pair.named or references.topic_of(context, match.start) or context.heading_above(match.start):
        return cast(context, match.start, run_of(context.page, pair))
    return None


def _opinion(context: Context, match: Match) -> MoveReading | None:
    found = named(context.page, match.end)
    if found and found[1].numbers and breaks_off(context.page, found[0]):
        return near_miss(found[0], "It gives an opinion of a proposal, and casts no vote.", examples.VOTE)
    return None


def _which_vote(page: TokenPage, at: int) -> tuple[int, Named]:
    end = _EARLIER.skip(page, at)
    for before in (end, at):
        start = ON.skip(page, before)
        if page.breaks[before] <= (start > before) and (found := named(page, start)):
            return after_title(page, found[0]), found[1]
    return end, Named()


def _change(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    at, what = _which_vote(page, match.end)
    at = _FROM.skip(page, at)
    if page.words[at] in ("to", ":") and (pair := choice_first(page, at + 1)):
        pairs = run_of(page, pair._replace(named=pair.named or what))
        if stands(page, pairs[-1]):
            return cast(context, match.start, pairs, changes=True)
    return not_understood(page, at)


def _retract(context: Context, match: Match) -> MoveReading | None:
    at, what = _which_vote(context.page, match.end)
    if what.excepting or not breaks_off(context.page, at, comment=what != Named()):
        return near_miss(at, "It does not say which vote.", examples.RETRACT_VOTE)
    what = references.narrowed(context, match.start, what)
    if what.every or (what == Named() and "all" in match.slots):
        return MoveReading(at, [RetractVote(scope="all")])
    found = references.resolve(context, match.start, what)
    return MoveReading(at, [RetractVote(proposal=number, about=about) for number, about in found])


def _fronted(context: Context, match: Match) -> MoveReading | None:
    """ "On proposal 12: FOR", or "My vote on 12 is FOR"."""
    page = context.page
    pair = proposals_first(page, match.end)
    if not pair or not pair.named or not breaks_off(page, pair.end):
        return None
    if pair.chosen.capitals or "vote" in page.words[match.start : pair.end]:
        return cast(context, match.start, run_of(page, pair, numbers_lead=True))
    return None


_VOTES = r"""[<all=all>|any|each|both|any and all] [of] [my|the|this|that|these|those]
    [previous|earlier|prior|last|current|existing|above|old|original|previously cast] [for|against|present]
    (vote|votes|ballot|ballots) [\(s\)]"""
_MINE = "[<all=all>] [of] my [previous|earlier|last] (vote|votes)"
_MY_VOTES = "[here are|here is] my (vote|votes|ballot) [is|are]"

FORMS = [
    MoveForm(Pattern("(vote|re-vote|revote|am voting)"), _statement),
    MoveForm(
        Pattern("(cast|submit|place) [the following|these|my] (votes|ballots|ballot|vote)"), _cast_as_follows
    ),
    MoveForm(Pattern("(cast|submit|place)"), _cast_votes),
    MoveForm(Pattern("abstain"), _abstain),
    MoveForm(Pattern("endorse"), _endorse),
    MoveForm(Pattern("(support|oppose|approve [of]|am for|am against|am in (favour|favor) of)"), _opinion),
    MoveForm(Pattern(f"(change|switch|amend|alter|update|correct|flip) {_VOTES}"), _change),
    MoveForm(Pattern(f"(retract|withdraw|rescind|cancel|revoke|take back) {_VOTES}"), _retract),
    MoveForm(
        Pattern(f"(<plea=vote>|votes|voting|(I'm|im) voting|{_MY_VOTES})"), _headless_statement, spoken=False
    ),
    MoveForm(
        Pattern(f"((change|switch|update|flip)|(I'm|im) (changing|switching)|changing) {_MINE}"),
        _change,
        spoken=False,
    ),
    MoveForm(Pattern(f"(retract|withdraw|cancel|remove|scratch|retracting) {_MINE}"), _retract, spoken=False),
    MoveForm(
        Pattern("(on|for|as for|as to|regarding|re [:]|my vote on|my vote for)"), _fronted, spoken=False
    ),
]
