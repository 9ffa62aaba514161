"""How a move names its proposal: by number, by title, or by standing under a line of the ballot."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomicbot.reading.grammar import enclosures, slots
from nomicbot.reading.grammar.forms import Context, breaks_off
from nomicbot.reading.grammar.page import Page, vocabulary
from nomicbot.reading.grammar.patterns import Pattern
from nomicbot.reading.moves import OnProposal, Propose

LABELS = vocabulary("proposal proposals prop props p decision decisions")


class Named(NamedTuple):
    numbers: tuple[int, ...] = ()
    about: str | None = None
    every: bool = False
    excepting: tuple[int, ...] = ()
    others: bool = False  # "The rest": all that the letter has not voted on.
    labelled: bool = False  # The word "proposal" was used.


def _serials(page: Page, at: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    if found := slots.serials(page, at, LABELS):
        yield found[0], tuple(found[1])


def _title(page: Page, at: int) -> Iterator[tuple[int, str]]:
    if (quoted := enclosures.quotation(page, at)) and 0 < quoted.last - quoted.first < 40:
        yield quoted.end, page.flat(quoted.first, quoted.last).rstrip(",")


def _name(page: Page, at: int) -> Iterator[tuple[int, str]]:
    """A few unquoted words that begin with a capital."""
    if page.capitalised(at) and page.words[at] != "i":
        for end, name in slots.words(page, at):
            if end - at > 8:
                return
            yield end, name
            if breaks_off(page, end):
                return


def _whose(page: Page, at: int) -> Iterator[tuple[int, str]]:
    if page.words[at].endswith("'s"):
        yield at + 1, page.written(at)


_READERS = {"serials": _serials, "title": _title, "name": _name, "whose": _whose, "word": slots.word}
_OPEN = "[open|current|pending|outstanding|active|listed|distributed|above|new]"
_NOUNS = "(proposals|proposal|[agoran] (decisions|decision)|of them|of these|of those|of the above)"
_NOW = """[[that are|which are] [currently|now] (open|up for [a] vote|being voted on|in their voting (period|periods))
    |(in|on) (this|the|the current) (ballot|distribution|batch)|above|below|listed [above|below]]"""
_EVERY = Pattern(
    rf"""((all|each|every) [of] [the|these|those] [<others=other>|<others=remaining>|<others=others>]
            [currently] {_OPEN} [{_NOUNS}]
        |everything [<others=else>]|them all
        |the (<others=rest>|<others=others>|<others=remainder>|<others=remaining> proposals)) {_NOW}
    [[,|\(] (except [for|on]|but [not]|other than|save|apart from|excluding|besides) <excepting:serials> [\)]]""",
    _READERS,
)
_NUMBERED = Pattern(
    """[[the] [agoran] (decision|decisions) (on|to adopt|of whether to adopt|on whether to adopt)|the adoption of]
    [both|each of|all of|all] [my|the] <numbers:serials> [inclusive]""",
    _READERS,
)
_WHICH = "[own|above|previous|last|latest|earlier|recent|most recent|new|current|quoted|above-quoted|pending]"
_DESCRIBED = Pattern(
    f"""([my|the] {_WHICH} [<noun=proposal>] [,] [titled|entitled|called|named|with the title] <about:title>
            [<noun=proposal>]
        |(my|the) {_WHICH} <noun=proposal> (titled|entitled|called|named) <about:name>
        |(my|the) <about:name> <noun=proposal>
        |(my|the|this|that|said|<whose:whose>) {_WHICH} <noun=proposal> [above|quoted above|I just (made|submitted)]
        |this [one]|that one|it|the above)""",
    _READERS,
)
_NAME = Pattern("<about:name>", _READERS)
_FIRST_WORDS = vocabulary("all each every everything them the")


def named(page: Page, at: int) -> tuple[int, Named] | None:
    """The proposals that the words at a position refer to."""
    if found := slots.serials(page, at, LABELS):
        end = found[0] + (page.words[found[0]] == "inclusive")
        return end, Named(tuple(found[1]), labelled=page.words[at] in LABELS)
    if match := _NUMBERED.match(page, at):
        labelled = not LABELS.isdisjoint(page.words[at : match.end])
        return match.end, Named(match.slots["numbers"], labelled=labelled)
    if page.words[at] in _FIRST_WORDS and (match := _EVERY.match(page, at)):
        labelled = not LABELS.isdisjoint(page.words[at : match.end])
        excepting = match.slots.get("excepting", ())
        return match.end, Named((), None, True, excepting, "others" in match.slots, labelled)
    if match := _DESCRIBED.match(page, at):
        return match.end, Named(about=match.slots.get("about"), labelled="noun" in match.slots)
    return None


def unquoted_title(page: Page, at: int) -> tuple[int, Named] | None:
    at += page.words[at] == "proposal"
    match = None if page.breaks[at] else _NAME.match(page, at, breaks_off)
    return match and (match.end, Named(about=match.slots["about"]))


# The lines of a ballot that a player may answer under.
_HEADING = re.compile(
    r"""[\s>*=\#/-]{0,20}(?:
        (?:\[\w+\]\ )?(?:Proposal|Prop\.?|P)\ ?(?:No\.\ ?|\#|ID:?\ )?(\d{1,9})(?:/\d+)?
            (?:\s*[:(\["“–—-]|\s+by\ |,\s+(?:by\ |["“])|\s\s|\s*$)      # Proposal 12: Hats
      | (?:ID|Number):\s*(\d{1,9})\s*$                                  # ID: 12
      | (\d{3,6})[a-z]?[*~^+!&\#]{0,2}                                  # A row of a table
            (?:\s\s|\t|\s+[A-Z]{0,2}\d(?:\.\d+)?\s|\s+[A-Z]\s|\s?:\s|\s-\s|\s\(|\s.*\s\d\.\d\s|\s.*\S\s\s+\S)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_TALK = re.compile(r".*(\?|wrote:)\s*$|\W*I (vote|think)\b|\W*(FOR|AGAINST)\W*$")


class Heading(NamedTuple):
    number: int
    direct: bool = True  # Nothing is quoted between it and the answer.
    discussed: bool = False  # Somebody's comment is.
    several: bool = False  # The answer stands under a whole ballot of several proposals.


def heading_number(line: str) -> int | None:
    found = _HEADING.match(line[:200])
    return int(found[found.lastindex or 0]) if found else None


def _quoted_heading(page: Page, passage: int) -> Heading | None:
    lines = [line[:200] for line in page.quoted(passage) if line.strip()]
    page.spend(len(lines))
    found = [(n, number) for n, line in enumerate(lines) if (number := heading_number(line)) is not None]
    if not found:
        return None
    # A line of a proposal's own text may look like a heading, but is indented further.
    margins = {n: len(lines[n]) - len(lines[n].lstrip()) for n, _ in found}
    least = min(margins.values())
    found = [(n, number) for n, number in found if margins[n] <= least + 1]
    last, number = found[-1]
    below = lines[last + 1 :]
    alone = passage == len(page.seams) == 1 and page.lines[-1].mark.value != "quoted"
    several = alone and len(below) > 1 and len({number for _, number in found}) > 1
    return Heading(number, not below, any(_TALK.match(line) for line in below), several)


def heading_above(context: Context, at: int) -> Heading | None:
    """The ballot line that a position stands under, quoted or copied."""
    page = context.page
    if page.breaks[at] and at and not page.over(at - 1):
        line = page.text[page.starts[page.line_start(at - 1)] : page.ends[at - 1]]
        if line[:1] in "Pp" and (number := heading_number(line)) is not None:
            return Heading(number)
    passage = page.passage(at)
    # A remark may have been written between the heading and the rest of the proposal.
    for above in range(passage, max(passage - 3, 0), -1):
        if above < passage and above <= context.answered:
            break
        if ("heading", above) not in page.memo:
            page.memo["heading", above] = _quoted_heading(page, above)
        heading: Heading | None = page.memo["heading", above]
        if heading:
            return heading if above == passage else heading._replace(direct=False, discussed=True)
    return None


def implied(context: Context, at: int) -> list[tuple[int | None, str | None]]:
    """The numbers or titles meant by "it", or by nothing at all."""
    earlier = [move for move in context.moves[context.made_before :] if isinstance(move, OnProposal)]
    if earlier:  # "I retract my vote on 12 and vote AGAINST."
        return list(dict.fromkeys((m.proposal, m.about) for m in earlier if m.kind == earlier[-1].kind))
    if context.moves and isinstance(context.moves[-1], Propose):
        return [(None, None)]
    heading = heading_above(context, at)
    return [(heading.number if heading and not heading.several else None, None)]


def resolve(context: Context, at: int, what: Named) -> list[tuple[int | None, str | None]]:
    if what.numbers:
        return [(number, None) for number in what.numbers]
    return [(None, what.about)] if what.about or what.every else implied(context, at)
