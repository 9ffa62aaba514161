"""Calls for judgement."""

from collections.abc import Callable
from datetime import datetime

from nomicbot.english.dates import in_utc
from nomicbot.game.core import Event, PlayerName, State, record


@record("cases", indexed=("status",))
class Case:
    """A call for judgement."""

    number: int
    statement: str
    plaintiff: PlayerName
    defendant: PlayerName | None
    arguments: str
    called: datetime
    status: str = "open"  # Or "judged" or "void".
    judge: PlayerName | None = None
    due: datetime | None = None
    verdict: str | None = None
    analysis: str = ""
    judged: datetime | None = None
    barred: PlayerName | None = None


class CaseCalled(Event, about="case"):
    """A player calls for judgement."""

    number: int
    statement: str
    plaintiff: PlayerName
    defendant: PlayerName | None
    arguments: str
    barred: PlayerName | None = None

    def apply(self, state: State, time: datetime) -> None:
        state[Case].put(
            Case(
                self.number,
                self.statement,
                self.plaintiff,
                self.defendant,
                self.arguments,
                time,
                barred=self.barred,
            )
        )
        state.count_to("cfj", self.number)

    def told(self) -> str:
        return f"{self.plaintiff} calls CFJ {self.number}."

    def voided(self, state: State) -> list[Event]:
        return [CaseVoided(self.number)]


class JudgeAssigned(Event, about="case"):
    """A case gets a judge and a deadline."""

    number: int
    judge: PlayerName
    due: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[Case].update(self.number, judge=self.judge, due=self.due)

    def told(self) -> str:
        return self.told_by(in_utc)

    def told_by(self, clock: Callable[[datetime], str]) -> str:
        return f"{self.judge} is to judge CFJ {self.number} by {clock(self.due)}."


class Judged(Event, about="case"):
    """The judge gives a verdict."""

    number: int
    judge: PlayerName
    verdict: str
    analysis: str

    def apply(self, state: State, time: datetime) -> None:
        state[Case].update(
            self.number, status="judged", verdict=self.verdict, analysis=self.analysis, judged=time
        )

    def told(self) -> str:
        return f"{self.judge} judges CFJ {self.number} {self.verdict.upper()}."

    def voided(self, state: State) -> list[Event] | None:
        case = state[Case].need(self.number)
        return [VerdictSetAside(self.number)] if case.verdict and case.analysis == self.analysis else None


class VerdictSetAside(Event, about="case"):
    """A case loses its verdict, and is open again."""

    number: int

    def apply(self, state: State, time: datetime) -> None:
        state[Case].update(self.number, status="open", verdict=None, analysis="", judged=None)

    def told(self) -> str:
        return f"The judgement of CFJ {self.number} is set aside."


class CaseVoided(Event, about="case"):
    """A case is struck out."""

    number: int

    def apply(self, state: State, time: datetime) -> None:
        state[Case].update(self.number, status="void")

    def told(self) -> str:
        return f"CFJ {self.number} is void."
