"""A move that only a proposal offers, made as if the proposal were a rule."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from nomicbot.clauses import ClauseError
from nomicbot.game.core import Outcome, Play
from nomicbot.game.proposals.preview import drafting_of, trial_of
from nomicbot.game.proposals.records import OPEN, Proposal, open_proposals
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import BY_CLAUSE, Attempt, Said
from nomicbot.reading.moves.by_hand.unknown_actions import unknown_actions
from nomicbot.reading.moves.phrasebook import Phrase

_RECENT = 10  # Proposals. One that failed before these is forgotten.
_VERB = re.compile(r"(?i)(?:\bI (?:hereby |now )?|^\[)([a-z]{3,4})")


def unadopted_move(
    play: Play, lines: Sequence[Line], read: Callable[[tuple[Phrase, ...]], Attempt]
) -> Outcome | None:
    """`read` finds the moves of the letter, given the phrases of some clauses."""
    bracketed = [line.text for line in lines if line.mark is Mark.NEW and line.text.startswith("[")]
    deeds = [*unknown_actions(lines, ()), *bracketed]
    if not (stems := {found[1].lower() for deed in deeds if (found := _VERB.search(deed))}):
        return None
    last = play.state.last("proposal")
    recent = filter(None, map(play.state[Proposal].get, range(last, last - _RECENT, -1)))
    for proposal in {each.number: each for each in (*open_proposals(play.state), *recent)}.values():
        # A trial is dear, and most letters are only talk.
        drafts = (draft.clause or "" for draft in drafting_of(play, proposal).fixed)
        words = " ".join([proposal.text, *drafts]).lower()
        if any(stem in words for stem in (*stems, "ready")) and (phrases := _phrases(play, proposal)):
            for move in read(phrases).moves:
                if isinstance(move, Said) and move.clause_pattern:
                    return Outcome(_why_not(proposal), "refused", source=move.source)
    return None


def _phrases(play: Play, proposal: Proposal) -> tuple[Phrase, ...]:
    patterns: list[str] = []
    for change in trial_of(play, proposal).changes:
        with suppress(ClauseError):
            patterns += [move.pattern for move in play.mechanics.parse(change.after.clause or "").moves]
    return tuple(Phrase(BY_CLAUSE + pattern, pattern) for pattern in dict.fromkeys(patterns))


def _why_not(proposal: Proposal) -> str:
    comes = f"That move comes from proposal {proposal.number}"
    if proposal.status in OPEN:
        return f"{comes}, which is not adopted yet. Make it again if that passes."
    if proposal.status == "adopted":
        return f"{comes}, but is not in force."
    return f"{comes}, which was {proposal.status}."
