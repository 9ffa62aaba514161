"""Scores over time, as the shapes of a chart. Places are in percent, so that its text never shrinks."""

import math
from array import array
from bisect import bisect_right
from collections.abc import Mapping
from datetime import datetime, tzinfo
from fractions import Fraction
from typing import NamedTuple

MOST_LINES = 8  # More colours than these cannot be told apart.
_STEPS = 250  # Along the time axis, however long the game.
_LARGEST = Fraction(10**15)


class Series:
    """One holder's points after each instant at which they changed."""

    def __init__(self) -> None:
        self.total = Fraction(0)
        self._times, self._totals = array("d"), array("d")

    def add(self, time: datetime, amount: Fraction) -> None:
        self.total += amount
        self._times.append(time.timestamp())
        self._totals.append(float(max(-_LARGEST, min(self.total, _LARGEST))))

    @property
    def earliest(self) -> float:
        return self._times[0]

    def at(self, time: float) -> float:
        place = bisect_right(self._times, time)
        return self._totals[place - 1] if place else 0.0


class Tick(NamedTuple):
    at: str
    label: str


class Chart(NamedTuple):
    lines: dict[str, str]  # Each holder's path, in a box of 100 by 100.
    levels: list[Tick]
    days: list[Tick]


def chart(series: Mapping[str, Series], start: datetime, end: datetime, zone: tzinfo) -> Chart | None:
    if not series:
        return None
    first, scored = start.timestamp(), min(one.earliest for one in series.values())
    if scored < end.timestamp():  # A long wait for the first points gets a third of the width at most.
        first = max(first, scored - (end.timestamp() - scored) / 2)
    span = max(end.timestamp() - first, 1)
    # The lines run on a little, so that the newest change shows as a step.
    times = [first + span * 1.04 * step / _STEPS for step in range(_STEPS + 1)]
    values = {name: [one.at(time) for time in times] for name, one in series.items()}
    levels = _levels(min(0, *map(min, values.values())), max(0, *map(max, values.values())))

    def height(value: float) -> str:
        return f"{100 * (levels[-1] - value) / (levels[-1] - levels[0]):.1f}"

    lines = {}
    for name, points in values.items():
        steps = (
            f"H{100 * step / _STEPS:.1f}V{height(value)}"
            for step, value in enumerate(points)
            if step and value != points[step - 1]
        )
        lines[name] = f"M0 {height(points[0])}{''.join(steps)}H100"
    days = [
        Tick(f"{100 * part / 1.04:.1f}%", _day(datetime.fromtimestamp(first + span * part, zone), span))
        for part in (0, 0.5, 1)
    ]
    return Chart(lines, [Tick(f"{height(level)}%", _figure(level)) for level in levels], days)


def _levels(low: float, high: float) -> list[float]:
    """A few round numbers that take in both."""
    rough = max(high - low, 4) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    bottom = math.floor(low / step)
    return [step * count for count in range(bottom, max(math.ceil(high / step), bottom + 1) + 1)]


def _figure(value: float) -> str:
    for size, letter in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:g}{letter}"
    return f"{value:g}"


def _day(time: datetime, span: float) -> str:
    days = span / 86400
    if days < 3:
        return f"{time:%a %H:%M}" if span > 120 else f"{time:%H:%M:%S}"
    return f"{time.day} {time:%b}" if days < 330 else f"{time:%b %Y}"
