"""How much work one letter may cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from nomicbot.clauses import Meter
from nomicbot.clauses.meter import DEFAULT_STEPS
from nomicbot.game.core import Play, Refused
from nomicbot.reading.moves import Said

MOST_STEPS = 10 * DEFAULT_STEPS
MOST_QUESTIONS = 20


class Allowance:
    def __init__(self) -> None:
        self._spent = 0
        self._asked: list[Said] = []

    @contextmanager
    def for_a_move(self, play: Play) -> Iterator[None]:
        if self._spent >= MOST_STEPS:
            raise Refused(
                "The moves before this one have used up the work that one letter may cause.",
                hint="Send the rest in another message.",
            )
        meter = Meter()
        try:
            with play.rules.metered(meter):
                yield
        finally:
            self._spent += meter.spent

    def is_new(self, question: Said) -> bool:
        """Each question is answered once."""
        if any((asked.name, asked.slots) == (question.name, question.slots) for asked in self._asked):
            return False
        if len(self._asked) == MOST_QUESTIONS:
            raise Refused(
                f"One letter can ask up to {MOST_QUESTIONS} questions.",
                hint="Send the rest in another message.",
            )
        self._asked.append(question)
        return True
