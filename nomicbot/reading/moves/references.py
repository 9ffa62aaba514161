"""How a move names its proposal: by number, by title, or by standing under a line of the ballot."""

from collections.abc import Iterator
from typing import NamedTuple

from nomicbot.reading.engine import enclosures, slots
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.sentences import breaks_off
from nomicbot.reading.moves import OnProposal, OpenVote, Propose
from nomicbot.reading.moves.forms import Context

LABELS = vocabulary("proposal proposals prop props p decision decisions")


class Named(NamedTuple):
    """The proposals that some words refer to."""

    numbers: tuple[int, ...] = ()
    about: str | None = None
    every: bool = False
    excepting: tuple[int, ...] = ()
    others: bool = False  # "The rest": all that the letter has not voted on.
    labelled: bool = False  # The word "proposal" was used.
    here: bool = False  # "All of these": those that are in view.
    vague: bool = False  # Only "these", which never means every proposal.


def _serials(page: TokenPage, at: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    if found := slots.serials(page, at, LABELS):
        yield found[0], tuple(found[1])


def _title(page: TokenPage, at: int) -> Iterator[tuple[int, str]]:
    if (quoted := enclosures.block(page, at)) and 0 < quoted.last - quoted.first < 40:
        yield quoted.end, page.flat(quoted.first, quoted.last).rstrip(",")


def _name(page: TokenPage, at: int) -> Iterator[tuple[int, str]]:
    """A few unquoted words that begin with a capital."""
    if page.capitalised(at) and page.words[at] != "i":
        for end, name in slots.words(page, at):
            if end - at > 8:
                return
            yield end, name
            if breaks_off(page, end):
                return


_READERS = {
    "serials": _serials,
    "title": _title,
    "name": _name,
    "whose": slots.whose,
    "adjective": slots.game_adjective,
}
_EVERY = Pattern(
    r"""((all|each|every) [one] [of] [the|<here=these>|<here=those>|<here=them>]
            [<others=other>|<others=remaining>|<others=others>] [currently]
            [open|current|pending|outstanding|active|distributed|new|<here=listed>|<here=above>]
            [proposals|proposal|[<adjective>] (decisions|decision)]
        |everything [<others=else>]
        |<here=them> [all|both]
        |[both] [of] (<here=these>|<here=those>) [proposals|decisions]
        |the <here=above> proposals
        |the (<others=rest>|<others=others>|<others=remainder>|<others=remaining> proposals))
    [[that are|which are] [currently|now]
        (open|up for [a] vote|being voted on|in (its|their) voting (period|periods))
        |[that|which] I can vote on|on which I can vote
        |(in|on) (this|the|the current) (ballot|distribution|batch)|[listed] (<here=above>|below)]
    [[,|\(] (except [for|on]|but [not]|other than|save|apart from|excluding|besides)
        <excepting:serials> [\)]]""",
    _READERS,
)
_NUMBERED = Pattern(
    """[both|each of|all of|all]
    [[the] [<adjective>] (decision|decisions|referendum|referenda) [on|for|[of|on] [whether] to adopt]
        |the adoption of]
    [my|the|(the following|these) [proposals|decisions] :] <numbers:serials> [inclusive]""",
    _READERS,
)
_WHICH = """[own|above|previous|last|latest|earlier|[most] recent|new|current|[above-]quoted|pending
    |old|original|[recently|previously|just] [-] (submitted|created)]"""
_I_MADE = (
    "[[that|which] I [just|recently|previously] (made|submitted|created) [earlier|above|today|yesterday]]"
)
_DESCRIBED = Pattern(
    f"""([my|the] {_WHICH} [(<noun=proposal>|<noun=proposals>) {_I_MADE}] [,|:]
            [titled|entitled|called|named|with the title] <about:title> [<noun=proposal>]
        |(my|the) {_WHICH} <noun=proposal> (titled|entitled|called|named) <about:name>
        |(my|the) <about:name> <noun=proposal>
        |(my|the|this|that|said|<whose:whose>) {_WHICH} <noun=proposal>
            [[quoted] above] {_I_MADE}
        |this [one]|that one|it|the above)""",
    _READERS,
)
_NAME = Pattern("<about:name>", _READERS)
_TOPIC = Pattern(
    "[on|in|for|as for|as to|regarding|re [:]|with (regard|respect) to|(having|after) (read|reading)]"
)
_SPEAKER = Pattern("[,|:] I (vote|cast|abstain|endorse)")


def named(page: TokenPage, at: int) -> tuple[int, Named] | None:
    """The proposals that the words at a position refer to."""
    if found := slots.serials(page, at, LABELS):
        end = found[0] + (page.words[found[0]] == "inclusive")
        return end, Named(tuple(found[1]), labelled=page.words[at] in LABELS)
    if match := _NUMBERED.match(page, at):
        labelled = not LABELS.isdisjoint(page.words[at : match.end])
        return match.end, Named(match.slots["numbers"], labelled=labelled)
    if match := _EVERY.match(page, at):
        labelled = not LABELS.isdisjoint(page.words[at : match.end])
        excepting = match.slots.get("excepting", ())
        others, here = "others" in match.slots, "here" in match.slots
        vague = here and {"all", "each", "every"}.isdisjoint(page.words[at : match.end])
        return match.end, Named((), None, True, excepting, others, labelled, here, vague)
    if match := _DESCRIBED.match(page, at):
        return match.end, Named(about=match.slots.get("about"), labelled="noun" in match.slots)
    return None


def unquoted_title(page: TokenPage, at: int) -> tuple[int, Named] | None:
    """A proposal named by a title with no quotation marks."""
    at += page.words[at] == "proposal"
    match = None if page.breaks[at] else _NAME.match(page, at, breaks_off)
    return match and (match.end, Named(about=match.slots["about"]))


def _earlier(context: Context) -> list[tuple[int | None, str | None]]:
    """What the sentence's last move was about: "I retract my vote on 12 and vote AGAINST"."""
    context.page.spend(len(context.moves) - context.made_before)
    moves = [move for move in context.moves[context.made_before :] if isinstance(move, OnProposal)]
    return list(dict.fromkeys((move.proposal, move.about) for move in moves if move.kind == moves[-1].kind))


def _just_called(context: Context, at: int) -> OpenVote | None:
    """The call in the sentence before: "I call for a vote on 12. I vote FOR it."."""
    page, start, last = context.page, context.sentence, context.moves[-1] if context.moves else None
    follows = start - context.last_move < 2 and at - start < 4 and not page.over(start - 1)
    joined = page.breaks[start] < 2 or "it" in page.words[at : at + 4]
    return last if follows and joined and isinstance(last, OpenVote) else None


def topic_of(context: Context, at: int) -> Named | None:
    """What the sentence began by naming: "On proposal 12, I ..."."""
    page = context.page
    start = _TOPIC.skip(page, context.sentence)
    found = named(page, start) if start < at else None
    if not found or found[0] > at:
        return None
    numbered = page.words[start - 1] == "on" and found[1].numbers and _SPEAKER.match(page, found[0])
    if not (found[1].labelled or numbered):
        return None
    if found[1].every and (start == context.sentence or at - found[0] > 4):
        return None
    return found[1]


def described_earlier(context: Context, at: int) -> bool:
    """The sentence began by describing proposals: "On each proposal by Bob, I ..."."""
    page = context.page
    start = _TOPIC.skip(page, context.sentence)
    found = named(page, start) if context.sentence < start < at else None
    return bool(found and found[1].every and found[0] < at and not _SPEAKER.match(page, found[0]))


def narrowed(context: Context, at: int, what: Named) -> Named:
    """ "Each of them" means the proposals just named or quoted, and all of them only if none were."""
    if what == Named() and (topic := topic_of(context, at)) and topic.every:
        what = topic
    if not what.here or what.others:
        return what
    heading = context.heading_above(at)
    numbers = [n for n, _ in _earlier(context) if n is not None] or (heading.numbers if heading else ())
    kept = tuple(dict.fromkeys(number for number in numbers if number not in what.excepting))
    return Named(kept) if kept or what.vague else what


def resolve(context: Context, at: int, what: Named) -> list[tuple[int | None, str | None]]:
    """The number or title of each proposal meant, even by "it" or by nothing at all."""
    page = context.page
    if what.numbers:
        return [(number, None) for number in what.numbers]
    if what.about or what.every:
        return [(None, what.about)]
    if earlier := _earlier(context):
        return earlier
    if (topic := topic_of(context, at)) and (topic.numbers or topic.about):
        return resolve(context, at, topic)
    if called := _just_called(context, at):
        return [(called.proposal, called.about)]
    if context.moves and isinstance(context.moves[-1], Propose) and not page.over(context.sentence - 1):
        return [(None, None)]
    heading = context.heading_above(at)
    return [(heading.number if heading and not heading.several else None, None)]
