"""The public record as JSON lines, and the check of it that any player can make without the game."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from nomicbot.errors import Mistake
from nomicbot.game.referee import Drawn, GameOpened, JournalFact, check_draw

TIME = "%Y-%m-%dT%H:%M:%SZ"
SHORTEST_HASH = 16


def published(fact: JournalFact) -> str:
    """Just what the hash covers. The data stays a string, because the hash depends on its every byte."""
    line = {"time": f"{fact.time:{TIME}}", "kind": fact.kind, "version": fact.version, "data": fact.shown}
    return json.dumps(line)


@dataclass
class Audit:
    facts: int = 0
    draws: int = 0
    digest: str = ""
    vouched: int | None = None  # How many facts the given hash covers.
    faults: list[str] = field(default_factory=list)


def audit(lines: Iterable[str], expected: str | None = None) -> Audit:
    """Recomputes the hash and every draw. `expected` is a hash that was published, or its beginning."""
    wanted = None if expected is None else _hash(expected)
    found, dice = Audit(), _Dice()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            fact = _fact(line)
            found.digest = fact.sealed(found.digest)
            fault = dice.check(fact)
        except (ValueError, TypeError, KeyError, RecursionError):
            raise Mistake(f"Line {number} is not a fact as `nomicbot record` prints it.") from None
        found.facts += 1
        if fault:
            found.faults.append(f"Line {number}: {fault}")
        if wanted and found.digest.startswith(wanted):
            found.vouched = found.facts
    found.draws = dice.draws
    if dice.commitment is None:
        found.faults.append("The record lacks the opening of the game.")
    if wanted and found.vouched is None:
        found.faults.append(f"The record never has the hash {wanted}: it was altered, or it ends too early.")
    return found


class _Dice:
    def __init__(self) -> None:
        self.commitment: str | None = None
        self.draws = 0

    def check(self, fact: JournalFact) -> str | None:
        event = fact.event() if fact.kind in (GameOpened.__name__, Drawn.__name__) else None
        if isinstance(event, GameOpened):
            if self.commitment is not None:
                return "the game is opened a second time."
            self.commitment = event.commitment
        elif isinstance(event, Drawn):
            promised, due = self.commitment, self.draws + 1
            self.commitment, self.draws = event.commitment, event.number
            if event.number != due:
                return f"draw {event.number} stands where draw {due} should."
            if promised is None or not check_draw(promised, event):
                return f"draw {event.number} does not follow from the commitment before it."
        return None


def _fact(line: str) -> JournalFact:
    fields = json.loads(line)
    kind, version, data = fields["kind"], fields["version"], fields["data"]
    # Fields are hashed with spaces between them, so a kind that swallowed the next could hide a draw.
    if not (type(kind) is str and kind.isidentifier() and type(version) is int and type(data) is str):
        raise ValueError(line)
    fact = JournalFact(kind, version, data, True, datetime.fromisoformat(fields["time"]))
    if fact.time.tzinfo != UTC or fact.shown != data:  # Or the hash would cover other data than is read.
        raise ValueError(line)
    return fact


def _hash(text: str) -> str:
    digits = "".join(text.lower().split())
    if not SHORTEST_HASH <= len(digits) <= 64 or digits.strip("0123456789abcdef"):
        raise Mistake(
            f"A hash has 64 hexadecimal digits. Give them all, or at least the first {SHORTEST_HASH}."
        )
    return digits
