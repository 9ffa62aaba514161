"""Moves as friends put them: "Put me down as a yes on 3", "Let's vote on 3".

Such words are also everyday speech, so each must name its proposal and then stop. What only leans towards
a move, such as "I'll vote yes on 3", is queried.
"""

from dataclasses import replace

from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.sentences import breaks_off
from nomicbot.reading.moves import Vote, examples
from nomicbot.reading.moves.forms import Context, FormReader, MoveForm, MoveReading, near_miss
from nomicbot.reading.moves.proposing.proposals import TO_THE_VOTE, calls_for_votes
from nomicbot.reading.moves.references import named
from nomicbot.reading.moves.voting import pairs
from nomicbot.reading.moves.voting.choices import Chosen, chosen

_I_AM = "(I'm|im|I am)"
_I_WILL = "(I'll|ill|I will|I'm going to|I'm gonna|im gonna)"
_LET_US = "(let's|lets|let us|time to)"
_NOW_OPEN = "[is] [<now=now>|<now=hereby>] (<open=open> [<now=now>]|<open=opens> [<now=now>])"
_IS_OPEN = Pattern(_NOW_OPEN)


def _counted_as(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    if not (first := pairs.choice_first(page, match.end)):
        return None
    run = pairs.run_of(page, first)
    if not breaks_off(page, run[-1].end):
        return None
    if first.named or context.heading_above(match.start):
        cast = pairs.cast(context, match.start, run)
        return cast._replace(found=[replace(v, loose=True) if isinstance(v, Vote) else v for v in cast.found])
    return pairs.cast(context, match.start, run, bare=True) if page.ends_sentence(first.end) else None


def _sides(context: Context, match: Match) -> MoveReading | None:
    """ "I'm in favour", under a proposal's heading."""
    page, heading = context.page, context.heading_above(match.start)
    if not heading or heading.discussed or heading.several:
        return None
    first = pairs.choice_first(page, match.end)
    if not first or first.named or first.chosen.everyday or not page.ends_sentence(first.end):
        return None
    return pairs.cast(context, match.start, [first])


def _leaning(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    choice = Chosen(match.end, "for") if "chosen" in match.slots else chosen(page, match.end)
    pair = choice and pairs.on_proposals(page, choice)
    if not pair or not pair.named or not pair.named.numbers or not breaks_off(page, pair.end):
        return None
    return near_miss(pair.end, "It says which way you lean, and casts no vote.", examples.VOTE)


def _let_us_vote(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    found = named(page, match.end)
    if not found or found[1].every:
        return None
    end, what = found
    if "put" in match.slots:
        if not (rest := TO_THE_VOTE.match(page, end)):
            return None
        end = rest.end
    if not breaks_off(page, end):
        return None
    if "asks" in match.slots or not (what.numbers or what.labelled):
        return near_miss(
            end + page.stops(end), "It may call for a vote, or only suggest one.", examples.OPEN_VOTE
        )
    return calls_for_votes(context, match.start, end, what)


def _declared_open(context: Context, match: Match) -> MoveReading | None:
    """ "Voting on proposal 4 is now open!" Without "now", it may be only a reminder."""
    page, at, said = context.page, match.end, match.slots
    found = named(page, at)
    if not found or found[1].every or not (found[1].numbers or found[1].labelled):
        return None
    end, what = found
    if "open" not in said:
        if not (rest := _IS_OPEN.match(page, pairs.after_title(page, end))):
            return None
        end, said = rest.end, said | rest.slots
    if not breaks_off(page, end):
        return None
    if "now" not in said:
        reminder = near_miss(end, "It may call for a vote, or only be a reminder.", examples.OPEN_VOTE)
        return reminder if page.ends_sentence(end) else None
    return calls_for_votes(context, match.start, end, what)


def _form(pattern: str, read: FormReader) -> MoveForm:
    return MoveForm(Pattern(pattern), read, spoken=False)


FORMS = [
    _form("((put|mark) me down (as|for)|(count|mark|record) me as) [a|an|voting]", _counted_as),
    _form(f"({_I_AM}|it's|its|that's|thats) (a|an)", _counted_as),
    _form(_I_AM, _sides),
    _form(f"({_I_WILL} (vote|go with|say)|{_I_AM}|I say|I (meant|mean) [to (vote|say)])", _leaning),
    _form(f"({_I_WILL} <chosen=abstain>|<chosen=+ 1>|<chosen=- 1>|<chosen=👍>|<chosen=👎>)", _leaning),
    _form(
        f"""({_LET_US}|<asks=can we>|<asks=shall we>) [just|now]
        ((vote|(have|call|open|start) (a|the) vote|(open|start) voting) on|<put=put>)""",
        _let_us_vote,
    ),
    _form(f"[I <now=declare>] [the] (voting|vote) [{_NOW_OPEN}] (on|for)", _declared_open),
]
