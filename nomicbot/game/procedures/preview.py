"""How the bot reads a proposal, as the receipt and the ballot show it."""

from dataclasses import dataclass, replace

from nomicbot.clauses import Meter
from nomicbot.english.text import listed
from nomicbot.game import questions
from nomicbot.game.law import parsed
from nomicbot.game.messages import Refused, Undecided
from nomicbot.game.play import Play
from nomicbot.game.procedures.changes import read
from nomicbot.game.procedures.tally import requirement
from nomicbot.game.procedures.trial import Change, Trial, trial_of
from nomicbot.game.ready_made import ReadyMadeRule, offered, similar
from nomicbot.game.record.proposals import Proposal, open_proposals
from nomicbot.game.record.rules import customs
from nomicbot.reading.changes import overlap, word_diff
from nomicbot.reading.phrases import usage


@dataclass(frozen=True)
class Preview:
    steps: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    needs: str = ""
    plain: bool = False  # One new rule, which the bot will not enforce.
    similar: tuple[ReadyMadeRule, ...] = ()

    def text(self) -> str:
        paragraphs = [*self.steps, *(f"Unclear: {fault}" for fault in self.faults)]
        if self.faults:
            paragraphs.append(
                "As it stands the bot cannot carry it out, so it would wait for an officer's reading."
            )
        paragraphs += [f"Warning: {warning}" for warning in self.warnings]
        return "\n\n".join([*paragraphs, self.needs] if self.needs else paragraphs)


def describe(change: Change) -> str:
    old, new, told = change
    if old is None:
        kind = "".join(f"{flag} " for flag in new.flags)
        title = f', "{new.title}"' if new.title else ""
        clause = "with a clause" if new.clause else "in prose alone"
        moves = (
            [f"\nIt adds the move: {usage(move.pattern)}" for move in parsed(new.clause).moves]
            if new.clause
            else []
        )
        return f"A new {kind}rule{title}, {clause}:\n{_indented(new.text)}{''.join(moves)}"
    told = told.replace(f", and was rule {old.number}", "")
    said = f"{old.name.capitalize()} is {told}"
    if old.text != new.text:
        said += f", and becomes {new.name}" if old.number != new.number else ""
        return f"{said}:\n{_indented(word_diff(old.text, new.text))}"
    if old.number != new.number:
        return f"{old.name.capitalize()} becomes {new.name}" + ("." if "renumbered" in told else f", {told}.")
    return f'{said} "{new.title}".' if old.title != new.title else f"{said}."


def _indented(text: str) -> str:
    return "\n".join(f"    {line}".rstrip() for line in text.splitlines())


def preview_trial(play: Play, trial: Trial) -> Preview:
    steps = [*map(describe, trial.changes), *filter(None, (event.told() for event in trial.effects))]
    warnings = [*(f"The rules bar it: {bar}" for bar in trial.bars), *trial.warnings]
    unenforced = [old.name for old, new, _ in trial.changes if old and not old.clause and not new.clause]
    if unenforced and customs(play.state):
        warnings.append(
            f"There is no clause on {listed(dict.fromkeys(unenforced))}, so the bot would play on as before, "
            "by the house customs. RULES lists them."
        )
    plain = trial.reading.plain and not any(change.after.clause for change in trial.changes)
    prose = [
        change.after.text for change in trial.changes if change.before is None and not change.after.clause
    ]
    alike = similar(offered(play), " ".join(prose)) if prose else []
    return Preview(tuple(steps), trial.faults, tuple(warnings), plain=plain, similar=tuple(alike))


def preview_of(play: Play, proposal: Proposal) -> Preview:
    trial = trial_of(play, proposal)
    preview = preview_trial(play, trial)
    voting = play.law.answers.get(questions.MAY_PROPOSE) or play.law.answers.get(questions.IS_ADOPTED)
    try:
        with play.given(meter=Meter(), stale={}):
            needs = requirement(play, proposal) if voting else ""
    except (Refused, Undecided) as failure:
        needs = f"As the rules stand, its result would wait for an officer. {failure}"
    return replace(preview, needs=needs, warnings=(*preview.warnings, *_clashes(play, proposal, trial)))


def _clashes(play: Play, proposal: Proposal, trial: Trial) -> list[str]:
    touched = {change.before.id: change.before.name for change in trial.changes if change.before}
    clashes = []
    for other in open_proposals(play.state) if touched else ():
        if other.number != proposal.number:
            shared = overlap(trial.reading, read(play, other.reading or other.text))
            if rules := listed(touched[rule] for rule in shared if rule in touched):
                clashes.append(f"Proposal {other.number} touches the same words of {rules}.")
    return clashes if len(clashes) <= 5 else [*clashes[:4], f"So do {len(clashes) - 4} more open proposals."]
