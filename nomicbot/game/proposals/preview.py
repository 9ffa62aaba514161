"""How the bot reads a proposal, as the receipt and the ballot show it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from nomicbot.clauses import ClauseError, Thing, Value
from nomicbot.english.spelling import nearest
from nomicbot.english.text import flatten, listed
from nomicbot.game.core import Play
from nomicbot.game.core.records.rules import ReadyMadeRule
from nomicbot.game.proposals.reading import read_proposal
from nomicbot.game.proposals.records import Drafted, Proposal, latest_version, open_proposals
from nomicbot.game.rules.bargains import deed_of
from nomicbot.game.rules.currency_names import DECLARED
from nomicbot.game.rules.drafts import Drafting
from nomicbot.game.rules.enforcement import explain
from nomicbot.game.rules.ready_made import has_stand_ins, offered, similar
from nomicbot.game.rules.trial import Trial, try_out
from nomicbot.reading.changes import overlap
from nomicbot.reading.changes.steps import Reading
from nomicbot.reading.engine.notation import usage

MOST_CLASHES = 5


class _Trials(dict[tuple[int, object, int], Trial]):
    """By proposal, text and count of rule changes."""


def drafting_of(play: Play, proposal: Proposal) -> Drafting:
    """The drafts that are fixed with a proposal's latest revision."""
    return Drafting.of(_words(proposal), latest_version(play.state, proposal.number).drafts)


def fix_drafts(play: Play, number: int) -> None:
    """Drafts the rules that a proposal would make or amend, and fixes the drafts with its revision."""
    proposal = play.state[Proposal].need(number)
    drafting = Drafting.of(_words(proposal), afresh=True)
    # Friends propose the eggs and the throwing of them on the same day.
    others = (drafting_of(play, other) for other in open_proposals(play.state) if other.number != number)
    clauses = "\n".join(fixed.clause or "" for other in others for fixed in other.fixed)
    drafting.proposed = tuple(DECLARED.findall(clauses))
    play.scratch(_Trials).clear()
    trial_of(play, proposal, drafting)
    play.record(Drafted(number, drafting.fixed), quiet=True)


def _words(proposal: Proposal) -> str:
    return f"{proposal.title} {proposal.text} {proposal.reading}"


def _key(play: Play, proposal: Proposal) -> tuple[int, object, int]:
    return proposal.number, proposal.wording, play.state.last("rule change")


def keep_trial(play: Play, proposal: Proposal, trial: Trial) -> None:
    """Lets a trial from another time stand for the present one."""
    play.scratch(_Trials)[_key(play, proposal)] = trial


def trial_of(play: Play, proposal: Proposal, drafting: Drafting | None = None) -> Trial:
    """A proposal's trial under the rules as they are now."""
    number, key = proposal.number, _key(play, proposal)
    known = play.scratch(_Trials)
    if key not in known:
        # A clause may ask about this proposal while it is being tried.
        known[key] = Trial(Reading())
        source, drafting = Thing("proposal", number), drafting or drafting_of(play, proposal)
        known[key] = try_out(play, read_proposal(play, proposal), f"proposal {number}", source, drafting)
    return known[key]


@dataclass(frozen=True)
class Preview:
    steps: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    needs: str = ""
    plain: bool = False  # One new rule, which the bot will not enforce.
    similar: tuple[ReadyMadeRule, ...] = ()
    rewordings: tuple[tuple[str, str], ...] = ()  # Sentences that nearly fit, each with a wording that would.

    def text(self) -> str:
        paragraphs = [*self.steps, *(f"Unclear: {fault}" for fault in self.faults)]
        if self.faults:
            paragraphs.append(
                "As it stands the bot cannot carry it out, so it would wait for an officer's reading."
            )
        paragraphs += [f"Warning: {warning}" for warning in self.warnings]
        return "\n\n".join([*paragraphs, self.needs] if self.needs else paragraphs)


def preview_trial(play: Play, trial: Trial, source: Value = None) -> Preview:
    explained = explain(play, trial.changes, trial.effects, source)
    effects = "\n".join(f"- {told}" for event in trial.effects if (told := event.told()))
    steps = [*explained.paragraphs, *([f"As it takes effect:\n{effects}"] if effects else [])]
    warnings = [*(f"The rules bar it: {bar}" for bar in trial.bars), *trial.warnings, *explained.warnings]
    unenforced = [old.name for old, new, *_ in trial.changes if old and not old.clause and not new.clause]
    if unenforced and has_stand_ins(play):
        warnings.append(
            f"There is no clause on {listed(dict.fromkeys(unenforced))}, so the bot would play on as before, "
            "by the house customs. RULES lists them."
        )
    plain = trial.reading.plain and not any(change.after.clause for change in trial.changes)
    prose = [
        change.after.text for change in trial.changes if change.before is None and not change.after.clause
    ]
    for item in trial.reading.unclear:
        if "ready" in item.text.lower():  # It may ask for a ready-made rule by a wrong name.
            quoted = flatten(item.text).casefold().split('"')[1::2]
            prose += [item.text, *(near for name in quoted for near in nearest(name, offered(play))[:1])]
    alike = similar(offered(play), " ".join(prose)) if prose else []
    return Preview(tuple(steps), trial.faults, tuple(warnings), "", plain, tuple(alike), trial.rewordings)


def preview_of(play: Play, proposal: Proposal) -> Preview:
    trial = trial_of(play, proposal)
    preview = preview_trial(play, trial, Thing("proposal", proposal.number))
    needs = " ".join(
        each.requirement(play, proposal.number) for each in play.mechanics.each if each.requirement
    )
    clashes = (*_clashes(play, proposal, trial), *_same_moves(play, proposal, trial))
    return replace(preview, needs=needs, warnings=(*preview.warnings, *clashes))


def _moves_in(play: Play, clauses: Iterable[str | None]) -> dict[str, str]:
    moves: dict[str, str] = {}
    for clause in filter(None, clauses):
        with suppress(ClauseError):
            moves |= {deed_of(move.pattern): move.pattern for move in play.mechanics.parse(clause).moves}
    return moves


def _same_moves(play: Play, proposal: Proposal, trial: Trial) -> list[str]:
    """Open proposals whose drafts offer a move that this one would bring in."""
    own = _moves_in(play, (change.after.clause for change in trial.changes if change.before is None))
    return [
        f"Proposal {other.number} also offers the move {usage(own[move])}."
        for other in (open_proposals(play.state) if own else ())
        if other.number != proposal.number
        for move in _moves_in(play, (draft.clause for draft in drafting_of(play, other).fixed))
        if move in own
    ][:MOST_CLASHES]


def _clashes(play: Play, proposal: Proposal, trial: Trial) -> list[str]:
    touched = {change.before.id: change.before.name for change in trial.changes if change.before}
    if not touched:
        return []
    others, last = open_proposals(play.state), play.state.last
    # What a text comes to changes only with the rules, or when a proposal on which it may depend is over.
    stamp = last("rule change"), last("proposal") - len(others)
    readings: dict[tuple[int, object], Reading] = play.equipment.kept("open readings", stamp, dict)
    clashes: list[str] = []
    for other in others:
        if other.number != proposal.number:
            if (key := (other.number, other.wording)) not in readings:
                readings[key] = read_proposal(play, other)
            if rules := listed(
                touched[rule] for rule in overlap(trial.reading, readings[key]) if rule in touched
            ):
                clashes.append(f"Proposal {other.number} touches the same words of {rules}.")
            if len(clashes) > MOST_CLASHES:
                return [*clashes[: MOST_CLASHES - 1], "So do more open proposals."]
    return clashes
