"""What a proposal's words come to in this game, and the question for an officer when that is in doubt."""

from functools import partial
from string import ascii_uppercase
from typing import NamedTuple

from nomicbot.english.text import flatten, shorten
from nomicbot.game.core import Play
from nomicbot.game.proposals.questions import PROSE_ACTS
from nomicbot.game.proposals.records import Proposal, latest_version
from nomicbot.game.rules.descriptions import describe
from nomicbot.game.rules.reading import StoredRules, read
from nomicbot.game.rules.trial import try_out
from nomicbot.reading.changes import Reading
from nomicbot.reading.changes.plain_prose import strip_comments
from nomicbot.reading.changes.reader import read_as_rule


def prose_acts(play: Play) -> bool:
    """Whether the rules make a proposal's prose an effect, and no new rule."""
    with play.rules.aside():
        answer = play.rules.ask(PROSE_ACTS)
    return bool(answer and answer.value)


def read_proposal(play: Play, proposal: Proposal, choices: str | None = None) -> Reading:
    """What it would do now. `choices` are letters to try in place of any that an officer has given."""
    text, effects = proposal.reading or proposal.text, prose_acts(play)
    choices = (proposal.choices or None) if choices is None else choices
    reading = read(play, text, effects=effects, statuses=partial(status_of, play, proposal), choices=choices)
    if not (reading.plain or effects or proposal.reading) and _shown_as_rule(play, proposal):
        return read_as_rule(text, StoredRules(play.state))
    return reading


def _shown_as_rule(play: Play, proposal: Proposal) -> bool:
    """An earlier release may have told the voters that the whole text is a new rule."""
    return (
        proposal.preview.startswith("A new rule")
        and latest_version(play.state, proposal.number).drafts is None
        and f": {flatten(strip_comments(proposal.text))}" in flatten(proposal.preview)
    )


def status_of(play: Play, asking: Proposal | None, name: int | str) -> str | None:
    """The status of the proposal with a number or title, for a condition in the one that is asking."""
    table = play.state[Proposal]
    if isinstance(name, int):
        named = [found] if (found := table.get(name)) else []
    else:
        named = [one for one in table.all() if flatten(one.title or "").casefold() == name.casefold()]
    # What a proposal does must be known when it is counted, since that sets the majority it needs.
    if len(named) != 1 or (asking and named[0].number == asking.number):
        return None
    [other] = named
    counted = asking.settled if asking and asking.status == "adopted" else None
    return "voting" if counted and other.settled and other.settled > counted else other.status


class OpenDoubt(NamedTuple):
    """The steps that are understood and the next doubtful one, with the letters of its readings."""

    text: str
    offered: tuple[str, ...]


def question_on(play: Play, proposal: Proposal, choices: str = "") -> OpenDoubt | None:
    """What an officer is to choose next, after these letters."""
    reading = read_proposal(play, proposal, choices)
    if not reading.doubt or not reading.doubt.readings:
        return None
    trial = try_out(play, Reading(reading.doubt.understood), f"proposal {proposal.number}")
    steps = [*map(describe, trial.changes), *filter(None, (event.told() for event in trial.effects))]
    understood = ["Understood so far:", *(shorten(step, 300) for step in steps)] if steps else []
    doubt = reading.unclear[-1]
    labels = dict(zip((choices + letter for letter in ascii_uppercase), reading.doubt.readings, strict=False))
    lettered = (f"({letters}) {label}" for letters, label in labels.items())
    return OpenDoubt(
        "\n\n".join([*understood, f"In doubt: {doubt.text}", doubt.why, *lettered]), tuple(labels)
    )
