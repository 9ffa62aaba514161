"""The limits on a clause, and the meter that counts its work."""

from nomicbot.clauses.errors import LimitReached

DEFAULT_STEPS = 600_000
MAX_SOURCE = 20_000
MAX_FIGURES = 40
MAX_NESTING = 50
MAX_DEPTH = 300
MAX_DIGITS = 30
MAX_TEXT = 20_000
MAX_ITEMS = 10_000
MAX_WEIGHT = 50_000
MAX_LIST_DEPTH = 8
MAX_SAID = 200_000


class Meter:
    """The budget of one move, shared by every clause that the move sets off."""

    __slots__ = ("depth", "left", "steps")

    def __init__(self, steps: int = DEFAULT_STEPS) -> None:
        self.steps = self.left = steps
        self.depth = 0

    @property
    def spent(self) -> int:
        return self.steps - self.left

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitReached(f"This takes more than {self.steps:,} steps. Is there an endless loop?")
