"""Votes with no verb: "12: FOR", "FOR 12", or "FOR" under a line of the ballot."""

from nomicbot.reading.engine.courtesies import GREETINGS, after_thanks
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import Vote, examples
from nomicbot.reading.moves.ballot_headings import BallotHeading, heading_below
from nomicbot.reading.moves.forms import Context, MoveReading, near_miss
from nomicbot.reading.moves.references import LABELS, Named, named
from nomicbot.reading.moves.voting.choices import CHOICES, ENDORSING, EVERYDAY, OPENERS
from nomicbot.reading.moves.voting.pairs import (
    SEPARATORS,
    Pair,
    cast,
    choice_first,
    misspelt,
    not_understood,
    proposals_first,
    run_of,
    stands,
)

_ROW_OPENERS = LABELS | vocabulary('# all everything "')
_THEN_A_REASON = vocabulary(", - – — ( because since if unless")
_BALLOT_WORDS = CHOICES.keys() - EVERYDAY


def _table_row(context: Context, at: int) -> MoveReading | None:
    page = context.page
    if not (pair := proposals_first(page, at)) or not pair.named:
        return None
    what, choice, said = pair.named, pair.chosen, page.words[at : pair.end]
    if not (what.numbers or what.every or (what.about and choice.capitals)) or "is" in said[-2:]:
        return None
    # "1. Yes" answers a list of questions, and "3 FOR, 2 AGAINST" may be a tally.
    marked = what.labelled or context.voting or "vote" in said or not SEPARATORS.isdisjoint(said)
    if not marked and (choice.everyday or not (choice.capitals or page.breaks[pair.end])):
        if len(said) == 2 and page.breaks[at] and _fills_line(page, pair.end):
            return near_miss(pair.end, "It may be a vote, or only an answer.", examples.VOTE)
        return None
    pairs = run_of(page, pair, numbers_lead=True)
    if not breaks_off(page, pairs[-1].end, comment=True):
        return not_understood(page, pair.end) if marked else None
    if what.numbers and said[1] in CHOICES:
        heading = context.heading_above(at)
        if heading and heading.direct and what.numbers[0] * 20 < heading.number:  # "3 FOR" is three votes.
            return cast(context, at, [pair._replace(named=None) for pair in pairs])
        if not marked and len(pairs) > 1 and what.numbers[0] < 100:
            return near_miss(pairs[-1].end, "It may be votes, or a count of votes.", examples.VOTES_IN_ROWS)
    return cast(context, at, pairs)


def _opens_passage(page: TokenPage, at: int) -> bool:
    """Nothing of the sender's comes before it but a greeting."""
    if page.words[at - 1] == "-" and page.breaks[at - 1]:
        at -= 1
    if at == 0 or page.over(at - 1):
        return True
    return at < 8 and page.breaks[at] > 0 and page.words[0] in GREETINGS and page.line_start(at - 1) == 0


def _fills_line(page: TokenPage, end: int) -> bool:
    end = after_thanks(page, end)
    while page.words[end] == "!" == page.words[end + 1]:
        end += 1
    return page.breaks[end + (page.words[end] in (".", "!"))] > 0 and not page.wraps(end)


def under_several(end: int) -> MoveReading:
    """The query for a choice that may answer more than one proposal."""
    return near_miss(end, "It does not stand under one proposal alone.", examples.VOTE_ON_ONE_OR_ALL)


def _may_answer_the_next(context: Context, at: int) -> bool:
    """The sender put the first choice above its heading, and this one is directly above another."""
    first = context.moves[0] if context.moves else None
    if not (isinstance(first, Vote) and first.bare):
        return False
    return heading_below(context.page, context.first_move) and heading_below(context.page, at)


def _under_heading(
    context: Context, at: int, pairs: list[Pair], heading: BallotHeading
) -> MoveReading | None:
    page, (end, choice, _) = context.page, pairs[-1]
    first, alone = _opens_passage(page, at) or heading.copied, _fills_line(page, end)
    if choice.everyday and (heading.discussed or not (first and alone)):
        remark = first and heading.direct and breaks_off(page, end)
        return near_miss(end, "It may be a vote, or only a remark.", examples.VOTE) if remark else None
    if not (breaks_off(page, end) or (first and choice.capitals)):
        return None
    if page.passage(at) == context.answered and not heading.copied:
        return near_miss(end, "It is a second choice under one proposal.", examples.VOTE) if alone else None
    if heading.several:
        return under_several(end)
    if _may_answer_the_next(context, at):
        return near_miss(end, "It may be for the proposal above it, or the one below.", examples.VOTE)
    if not breaks_off(page, end, comment=True) and (misspelt(page, end) or page.words[end] in ("is", "was")):
        return not_understood(page, end)
    return cast(context, at, pairs)


def _lone_choice(context: Context, at: int, pairs: list[Pair]) -> MoveReading | None:
    page, (end, choice, _) = context.page, pairs[-1]
    if heading := context.heading_above(at):
        return _under_heading(context, at, pairs, heading)
    alone = _fills_line(page, end)
    if choice.everyday and (page.passage(at) or not alone):
        return None
    if _opens_passage(page, at) and (alone or (choice.capitals and breaks_off(page, end))):
        return cast(context, at, pairs, bare=True)
    if alone and choice.capitals and not choice.everyday and page.breaks[at]:
        return near_miss(end, "It does not say which proposal.", examples.VOTE)
    return None


def _choice_line(context: Context, at: int, first: Pair) -> MoveReading | None:
    page, pairs = context.page, run_of(context.page, first)
    what, choice, end = first.named, first.chosen, pairs[-1].end
    if page.words[at] in ("in", "to") and not page.ends_sentence(end):
        return None
    if not what or what == Named():
        return _lone_choice(context, at, pairs) if not what or choice.capitals else None
    if choice.everyday and not choice.capitals and page.words[choice.end] not in ("on", "to", ":"):
        return None
    whole_line = page.breaks[at] and _fills_line(page, end) and (what.numbers or what.every)
    # "Sounds good, yes on 4" is a vote. "Yes to all" there might answer anything.
    if what.numbers and page.words[choice.end] in ("on", "to") and not page.ends_sentence(choice.end):
        rest = after_thanks(page, end)
        whole_line = whole_line or page.ends_sentence(rest) or page.words[rest] in _THEN_A_REASON
    if whole_line or (choice.capitals and stands(page, pairs[-1])) or (context.voting and page.stops(end)):
        return cast(context, at, pairs)
    return not_understood(page, at) if choice.capitals and what.numbers else None


def _answer_gone_wrong(page: TokenPage, at: int) -> MoveReading | None:
    """What stands where a choice belongs, if it is anything like one."""
    if page.words[at] == "i" or page.over(at) or (page.words[at] == "-" and page.words[at + 1] in CHOICES):
        return None
    end = sentence_end(page, at + 1)
    has_choice = any(page.words[p] in _BALLOT_WORDS and page.in_capitals(p) for p in range(at, end))
    slip = page.in_capitals(at) and (end == at + 1 or not page.is_word(at + 1))
    if (
        slip
        or page.words[at] in (*ENDORSING, "denounce")
        or (has_choice and "would" not in page.words[at:end])
    ):
        return not_understood(page, at)._replace(end=end)
    return None


def _row_gone_wrong(page: TokenPage, at: int) -> MoveReading | None:
    found = named(page, at) if page.breaks[at] else None
    if not found or not found[1].numbers or page.words[found[0]] != ":":
        return None
    return _answer_gone_wrong(page, found[0] + 1)


def _numbers_a_sentence(page: TokenPage, at: int) -> bool:
    """In "1. I vote FOR 12" the 1 counts the sender's points, and in "12. I vote FOR" it is a proposal."""
    if page.words[at + 1] not in (".", ")") or page.words[at + 2 : at + 4] != ["i", "vote"]:
        return False
    if pair := choice_first(page, at + 4):
        return bool(pair.named and (pair.named.numbers or pair.named.every))
    found = named(page, at + 4 + (page.words[at + 4] == "on"))
    return bool(found and (found[1].numbers or found[1].every))


def read_line(context: Context, at: int) -> MoveReading | None:
    """Any vote that opens the line or sentence at a position."""
    page, word = context.page, context.page.words[at]
    digit, reading = word[:1].isdigit(), None
    if word == "|" and page.breaks[at]:  # A row of a table that is drawn with bars.
        return _table_row(context, at + 1)
    if digit and page.words[at + 1] in (".", ")") and page.words[at + 2] in LABELS:  # "1. Proposal 12: FOR"
        found = named(page, at + 2)
        if found and found[1].numbers and not page.breaks[at + 2]:
            return _table_row(context, at + 2) or _row_gone_wrong(page, at + 2)
    if digit and _numbers_a_sentence(page, at):
        return None
    page.spend(20 if digit or word in OPENERS else 0)
    if (word in OPENERS or digit or word in ("*", "_", "[")) and (first := choice_first(page, at)):
        return _choice_line(context, at, first)
    if digit or word in _ROW_OPENERS:
        reading = _table_row(context, at) or _row_gone_wrong(page, at)
    if not reading and at and page.over(at - 1) and (heading := context.heading_above(at)):
        return _answer_gone_wrong(page, at) if heading.direct else None
    return reading
