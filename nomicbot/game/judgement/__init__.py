"""Calls for judgement."""

from nomicbot.clauses import Thing
from nomicbot.game.core import DutyKind, Mechanic, Play
from nomicbot.game.judgement import cases, commands, questions, records, references, words

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS, words.WORDS],
    moves={"cfj": cases.call, "judgement": cases.judge},
    commands=[commands.COMMANDS],
    duties={
        "late case": DutyKind(cases.refer_late_case, order=3),
        "remind judge": DutyKind(cases.remind_judge, order=7),
    },
    finders={"case": lambda state, text: Thing("case", references.find_case(state, text).number)},
    retry=cases.retry_cases,
    resume=cases.resume_cases,
)
