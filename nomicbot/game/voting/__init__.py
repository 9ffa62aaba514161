"""Votes on proposals: the ballot, the votes, the tally and the result."""

from nomicbot.game.core import DutyKind, Mechanic, Play
from nomicbot.game.voting import ballots, casting, commands, nudges, questions, records, results, tally, words

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS, words.WORDS],
    moves={"open_vote": ballots.open_vote, "vote": casting.vote, "retract_vote": casting.retract_vote},
    commands=[commands.COMMANDS],
    duties={
        "close": DutyKind(results.close_vote, order=0),
        "take effect": DutyKind(results.take_effect, order=1),
        "remind voters": DutyKind(ballots.remind_voters, order=7),
        "nudge": DutyKind(nudges.nudge_proponents, order=7),
    },
    review=nudges.watch_debates,
    publish=ballots.send_ballot,
    retry=results.retry_results,
    resume=ballots.resume_votes,
    requirement=tally.what_it_needs,
)
