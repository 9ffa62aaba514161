"""Deadlines are game state. Each mechanic lists what it does when one of its own falls due."""

from datetime import datetime

from nomicbot.game.core.records.desk import Duty, DutySet
from nomicbot.game.core.transaction import Transaction


def set_duty(play: Transaction, kind: str, subject: object, due: datetime | None, detail: str = "") -> None:
    """Plans a duty, moves it, or with no time drops it."""
    planned = play.state[Duty].get(kind, str(subject))
    if (planned.due, planned.detail) != (due, detail) if planned else due:
        play.record(DutySet(kind, str(subject), due, detail))
