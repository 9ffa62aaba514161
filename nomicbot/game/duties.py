"""Deadlines are game state. Each procedure says here what to do when one of its own falls due."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from nomicbot.game.play import Play
from nomicbot.game.record.desk import Duty, DutySet
from nomicbot.game.record.state import State
from nomicbot.game.record.world import Game

Handler = Callable[[Play, Duty], None]


class Kind(NamedTuple):
    handler: Handler
    order: int  # Among duties due at one instant.
    always: bool  # Done even while the game is paused or over.


KINDS: dict[str, Kind] = {}


def duty(name: str, *, order: int, always: bool = False) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        KINDS[name] = Kind(handler, order, always)
        return handler

    return register


def set_duty(play: Play, kind: str, subject: object, due: datetime | None, detail: str = "") -> None:
    planned = play.state[Duty].get(kind, str(subject))
    if (planned.due, planned.detail) != (due, detail) if planned else due:
        play.record(DutySet(kind, str(subject), due, detail))


def next_duty(state: State) -> Duty | None:
    playing = state[Game].need(1).status == "playing"
    duties = [duty for duty in state[Duty].all() if playing or KINDS[duty.kind].always]
    # Sorting by length first puts numbers in their order.
    return min(duties, key=lambda d: (d.due, KINDS[d.kind].order, len(d.subject), d.subject), default=None)
