"""Rules that no clause enforces are kept by hand: players make entries, and others may object."""

from nomicbot.game.core import DutyKind, Mechanic, Play
from nomicbot.game.entries import disputes, entering, questions, records

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS],
    moves={"entry": entering.enter, "on_entry": disputes.act_on_entry},
    commands=[disputes.COMMANDS],
    duties={"entry": DutyKind(disputes.let_stand, order=4)},
    review=disputes.follow_verdicts,
    resume=disputes.resume_entries,
)
