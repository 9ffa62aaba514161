"""A statement of votes is a run of pairs, each a choice and the proposals that it is for.

Either may come first: "FOR 12-14 and AGAINST 15", or "12: FOR, 13: AGAINST".
"""

from typing import NamedTuple

from nomicbot.english.spelling import nearest
from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import Vote, examples, references
from nomicbot.reading.moves.forms import Context, MoveReading, near_miss
from nomicbot.reading.moves.references import Named, named
from nomicbot.reading.moves.voting.choices import CHOICES, Chosen, after_count, chosen

SEPARATORS = vocabulary(": - -- – — = > ... |")
ON = Pattern(
    """[unconditionally] [:|-|(vote|votes) [each]]
    [on|for|to|upon|regarding|re|in|from [voting on]|with (respect|regard) to]"""
)
_GETS = Pattern(r"[\)|\]|*] [:|-|--|–|—|=|.|,|...|= >|- >|\|] [I vote|vote|my vote is|is|gets]")
_AND = Pattern("[,|;] [and|but|&] [then|also] [vote]")
_ON_WHICH = Pattern("[,] [on|for] (which|where) I vote")
_DASHES = vocabulary("- -- – — ,")
_LONGEST_REMARK = 25
_SPLIT = "It gives one proposal more than one choice, or part of a vote."
_NOT_PLAIN = vocabulary("if iff unless denounce conditional conditionally half same equal whichever manner")
_NOT_A_TITLE = vocabulary("if unless voted votes would")


class Pair(NamedTuple):
    """A choice, and the proposals that it is for."""

    end: int
    chosen: Chosen
    named: Named | None


def after_title(page: TokenPage, at: int) -> int:
    """A title or remark may follow a number: 12 (Hats), or 12 "Hats"."""
    start = at + (page.words[at] == "," and page.words[at + 1] == '"')
    if page.breaks[start] or page.words[start] not in ("(", "[", '"'):
        return at
    title = enclosures.aside(page, start) or enclosures.quotation(page, start)
    if not title or page.words[title.first] in CHOICES:
        return at
    return title.end if _NOT_PLAIN.isdisjoint(page.words[title.first : title.last]) else at


def on_proposals(page: TokenPage, choice: Chosen) -> Pair:
    """The proposals that follow a choice, if any do."""
    at = choice.end
    remark = after_title(page, at) if page.words[at] == "(" else at
    if page.words[remark] in ("on", "for", "proposal"):
        at = remark
    start = at if page.words[at] in references.LABELS else ON.skip(page, at)
    found = named(page, start) if page.breaks[at] < 2 and page.breaks[start] < 2 else None
    # In "FOR\n13: AGAINST", the 13 begins the next vote.
    if not found or (page.breaks[start] and not page.wraps(start) and proposals_first(page, start)):
        return Pair(choice.end, choice, None)
    return Pair(after_count(page, found[0]), choice, found[1])


def choice_first(page: TokenPage, at: int) -> Pair | None:
    choice = chosen(page, at)
    return choice and on_proposals(page, choice)


def _choice_ending_the_line(page: TokenPage, at: int) -> Chosen | None:
    """As in "12 Hats: FOR", or a row of the ballot with the choice added."""
    end = page.line_end(at - 1)
    end -= page.words[end - 1] in (".", "|")
    for last in range(end - 1, max(at, end - 5), -1):
        apart = (
            page.words[last - 1] in SEPARATORS
            or page.plain[page.ends[last - 1] : page.starts[last]] not in " "
        )
        if apart and (choice := chosen(page, last)) and choice.end == end and choice.capitals:
            return choice if _NOT_A_TITLE.isdisjoint(page.words[at:last]) else None
    return None


def _choice_in_a_cell(page: TokenPage, at: int) -> Chosen | None:
    """As in "12 | Hats | For | A fine idea". A row with figures after the choice is a tally."""

    def edge(position: int) -> bool:
        gap = page.plain[page.ends[position - 1] : page.starts[position]]
        return gap not in " " or "|" in page.words[position - 1 : position + 1] or position >= page.size

    end = page.line_end(at - 1)
    starts = [p for p in range(at, end) if page.words[p] in CHOICES and edge(p)] if edge(at) else []
    cells = [choice for p in starts if (choice := chosen(page, p)) and edge(choice.end)]
    if len(cells) != 1 or (cells[0].everyday and not cells[0].capitals):
        return None
    figures = any(word.isdigit() for word in page.words[cells[0].end : min(end, cells[0].end + 2)])
    plain = (_NOT_A_TITLE | _NOT_PLAIN).isdisjoint(page.words[at:end])
    return cells[0]._replace(end=end) if plain and not figures else None


def proposals_first(page: TokenPage, at: int) -> Pair | None:
    if not (found := named(page, at)):
        return None
    end, what = found
    start = _GETS.skip(page, after_title(page, end))
    choice = chosen(page, start, counted=page.words[start - 1] == ":") if page.breaks[start] < 2 else None
    if not choice or not (choice.capitals or breaks_off(page, choice.end)):
        one = len(what.numbers) == 1
        choice = (_choice_ending_the_line(page, end) or _choice_in_a_cell(page, end)) if one else None
    elif not breaks_off(page, choice.end) and len(what.numbers) == 1:
        choice = _choice_in_a_cell(page, end) or choice
    return choice and Pair(choice.end, choice, what)


def _after_remark(page: TokenPage, at: int) -> int:
    """As in "FOR 12 - it is overdue - and AGAINST 13", where the same mark opens and closes it."""
    if page.words[at] not in _DASHES or page.breaks[at]:
        return at
    end = min(sentence_end(page, at), at + _LONGEST_REMARK)
    close = next((p for p in range(at + 2, end) if page.words[p] == page.words[at]), None)
    if close is None or page.words[close + 1] not in ("and", "but") or not chosen(page, close + 2):
        return at
    remark = range(at + 1, close)
    plain = all(page.words[p] not in _NOT_PLAIN | _NOT_A_TITLE and not page.in_capitals(p) for p in remark)
    return close + 1 if plain and not choice_first(page, at + 1) else at


def run_of(page: TokenPage, first: Pair, numbers_lead: bool = False) -> list[Pair]:
    pairs = [first]
    while not page.stops((last := pairs[-1]).end):
        page.spend(15)
        end = after_title(page, last.end) if last.named else last.end
        end = _after_remark(page, end) if last.named else end
        excepted = last.named.excepting if last.named else ()
        if excepted and (which := _ON_WHICH.match(page, end)) and (choice := chosen(page, which.end)):
            pairs.append(Pair(choice.end, choice, Named(excepted)))
            continue
        at = _AND.skip(page, end)
        if page.breaks[at] > 1 or page.breaks[end] > 1 or (at == end and page.breaks[at]):
            break
        pair = (proposals_first(page, at) if numbers_lead else None) or choice_first(page, at)
        # In "AGAINST 12, for it is too long", the second "for" is no choice.
        if not pair or not (pair.chosen.capitals or (pair.named and breaks_off(page, pair.end))):
            break
        pairs.append(pair)
    return pairs


def stands(page: TokenPage, pair: Pair) -> bool:
    """The pair is not just the first words of something else."""
    what = pair.named or Named()
    return what.every or breaks_off(page, pair.end, comment=bool(what.numbers or what.about))


def _another_choice(page: TokenPage, at: int, own: Chosen) -> bool:
    """Something is left over that changes the vote, as in "FOR 12 or AGAINST"."""
    if page.stops(at):
        return False
    if page.words[at] == "not" and not page.breaks[at]:
        return True
    for position in range(at, min(sentence_end(page, at), at + 4)):
        word = page.words[position]
        if word in ("or", "except") and position <= at + 1:
            return True
        if word in ("i", "i'd", "would", "(", "because", "since", "as"):
            break
        if word in CHOICES and page.in_capitals(position) and not page.breaks[position]:
            return CHOICES[word] != own.choice or position == at
    return False


def cast(
    context: Context, start: int, pairs: list[Pair], changes: bool = False, bare: bool = False
) -> MoveReading:
    """The votes that a run of pairs makes, or else a query."""
    page, last = context.page, pairs[-1]
    end = last.end
    described = last.named.every and not breaks_off(page, end) if last.named else False
    if described or (last.named in (None, Named()) and references.described_earlier(context, start)):
        return near_miss(end, "It picks out proposals by description.", examples.VOTE, refer=True)
    if len(pairs) > 1 and any(pair.named is None for pair in pairs):
        if len({pair.chosen.choice for pair in pairs}) > 1:
            return near_miss(end, _SPLIT, examples.VOTE, refer=True)
        pairs = [pair for pair in pairs if pair.named] or pairs[:1]
    if not all(pair.chosen.whole for pair in pairs) or _another_choice(page, end, last.chosen):
        return near_miss(end, _SPLIT, examples.VOTE, refer=True)
    votes: list[Vote] = []
    for _, choice, what in pairs:
        what = references.narrowed(context, start, what or Named())
        excepting = what.excepting
        if what.others:
            page.spend(len(context.moves) + len(votes))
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
        return near_miss(end, _SPLIT, examples.VOTE, refer=True)
    return MoveReading(end, votes)


def misspelt(page: TokenPage, at: int) -> str | None:
    """The choice that a word is nearly."""
    word = page.words[at]
    if word in CHOICES or not 2 < len(word) < 12:
        return None
    page.spend(30)
    near = nearest(word, ("for", "against", "present", "abstain"), 0.66)
    return near[0].upper() if near else None


def not_understood(page: TokenPage, at: int) -> MoveReading:
    rest = [] if page.stops(at) else page.words[at : sentence_end(page, at + 1)]
    if not _NOT_PLAIN.isdisjoint(rest) or rest[:1] == ["endorse"]:
        return near_miss(at, "It is a conditional or partial vote.", examples.VOTE, refer=True)
    if meant := misspelt(page, at):
        return near_miss(at, f'"{page.written(at)}" is not a choice.', examples.vote(meant))
    return near_miss(at, "It does not give a choice and a proposal that I can be sure of.", examples.VOTE)
