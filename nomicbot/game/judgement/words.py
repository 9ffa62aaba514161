"""Words for calls for judgement."""

from nomicbot.clauses import ClauseError, Thing, Value, Vocabulary
from nomicbot.game.core import Play, a_player, lend
from nomicbot.game.judgement.cases import assign
from nomicbot.game.judgement.records import Case, VerdictSetAside

WORDS = Vocabulary[Play]()

lend(
    WORDS,
    "case",
    Case,
    {
        "number": (lambda case: case.number, "As the rules gave it."),
        "statement": (lambda case: case.statement, "What is to be judged."),
        "status": (lambda case: case.status, '"open", "judged" or "void".'),
        "plaintiff": (lambda case: a_player(case.plaintiff), "The player who called it."),
        "defendant": (lambda case: a_player(case.defendant), "Or nothing."),
        "judge": (lambda case: a_player(case.judge), "Or nothing."),
        "verdict": (lambda case: case.verdict, "In small letters, or nothing."),
        "judgement time": (lambda case: case.judged, "Or nothing."),
    },
)


@WORDS.fact("open cases", "Those that await a judgement, in order.")
def open_cases(play: Play) -> Value:
    return tuple(Thing("case", case.number) for case in play.state[Case].where("status", "open"))


@WORDS.fact("the highest case number", "0 before the first.")
def highest(play: Play) -> Value:
    return play.state.last("cfj")


@WORDS.effect("retry <case:case>", "Sets any judgement aside, and draws another judge.", cost=10_000)
def retry(play: Play, thing: Thing) -> None:
    case = play.state[Case].need(thing.key)
    if case.status == "void":
        raise ClauseError(f"CFJ {case.number} is void.")
    if case.verdict:
        play.record(VerdictSetAside(case.number))
    assign(play, case)
