"""Reads a map from TOML, and says what is wrong with one."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from nomicbot.board.map import DEFAULT_SUFFIXES, Map
from nomicbot.board.names import name_key, words_in
from nomicbot.board.parts import Branch, MapLine, Place, Point
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import shorten
from nomicbot.errors import Mistake

_MOST_STOPS = 5000
_MOST_BRANCHES = 20
_FARTHEST = 1_000_000


@dataclass(frozen=True)
class _BranchDraft:
    """A branch as it is written."""

    name: str
    where: str
    stops: list[str | Point]
    one_way: bool


def read_map(toml_text: str) -> Map:
    """A map from its file, as in docs/mornington.md. Raises Mistake, naming the line or place at fault."""
    try:
        file = tomllib.loads(toml_text.removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Mistake(f"The map is not valid TOML: {error}") from None
    _table(file, "The map", ("name", "place_suffixes", "positions", "tags", "aliases", "lines"))
    written = _table(file.get("positions", {}), "[positions]")
    positions = {name: _point(value, f'The position of "{name}"') for name, value in written.items()}
    if not isinstance(file.get("lines"), list) or not file["lines"]:
        raise Mistake("The map has no lines. Begin each with [[lines]].")
    drafts = [_drafts(line, number) for number, line in enumerate(file["lines"], 1)]
    stops = [stop for line in drafts for draft in line for stop in draft.stops]
    if len(stops) > _MOST_STOPS:
        raise Mistake(f"The map's lines have {len(stops)} places and bends. The most is {_MOST_STOPS}.")
    names = dict.fromkeys(stop for stop in stops if isinstance(stop, str))
    _known(positions, names, "[positions]")
    for draft in (draft for line in drafts for draft in line):
        _spread(draft, positions)
    lines = [_line(line, branches, positions) for line, branches in zip(file["lines"], drafts, strict=True)]
    places = _places(file, {name: positions[name] for name in names})
    _distinct("places", [(place.name, place.aliases) for place in places])
    _distinct("lines", [(line.name, line.aliases) for line in lines])
    _check_crowding(lines)
    return Map(_name(file.get("name", "Map"), "The map's name"), places, lines, _suffixes(file))


def _table(value: object, where: str, keys: Collection[str] = ()) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Mistake(f"{where} must be a table of keys and values.")
    for key in value:
        if keys and key not in keys:
            hint = did_you_mean(key, keys) or f" The keys are: {', '.join(keys)}."
            raise Mistake(f'{where} has an unknown key "{shorten(key)}".{hint}')
    return value


def _name(value: object, where: str) -> str:
    if not isinstance(value, str) or not name_key(value) or len(value) > 80 or not value.isprintable():
        raise Mistake(f"{where} must be one line of text in quotation marks, of at most 80 characters.")
    return value


def _names(value: object, where: str) -> tuple[str, ...]:
    return tuple(_name(item, f"Each of {where}") for item in (value if isinstance(value, list) else [value]))


def _suffixes(file: dict[str, Any]) -> tuple[str, ...]:
    suffixes = _names(file.get("place_suffixes", [*DEFAULT_SUFFIXES]), "the place_suffixes")
    if longer := next((suffix for suffix in suffixes if len(words_in(suffix)) > 1), None):
        raise Mistake(f'Each of the place_suffixes must be one word, and "{longer}" is not.')
    return suffixes


def _point(value: object, where: str) -> Point:
    if (
        not isinstance(value, list)
        or len(value) != 2
        or not all(type(n) in (int, float) and abs(n) <= _FARTHEST for n in value)
    ):
        raise Mistake(f"{where} must be two numbers, as in [3, -1.5], each within a million of zero.")
    return Point(*(Fraction(str(number)) for number in value))


def _known(names: Iterable[str], places: Collection[str], where: str) -> None:
    for name in names:
        if name not in places:
            raise Mistake(
                f'{where} names "{shorten(name)}", which is on no line.{did_you_mean(name, places)}'
            )


def _drafts(value: object, number: int) -> list[_BranchDraft]:
    keys = ("name", "colour", "aliases", "branches", "places", "one_way")
    line = _table(value, f"Line number {number}", keys)
    name = _name(line.get("name"), f"The name of line number {number}")
    if ("places" in line) == ("branches" in line) or ("one_way" in line and "branches" in line):
        raise Mistake(f'Line "{name}" needs either places (and perhaps one_way) or [[lines.branches]].')
    branches = line.get("branches", [{k: line[k] for k in ("name", "places", "one_way") if k in line}])
    if not isinstance(branches, list) or not branches:
        raise Mistake(f'Begin each branch of line "{name}" with [[lines.branches]].')
    drafts = [_draft(branch, name) for branch in branches]
    _distinct(f'branches of line "{name}"', [(draft.name, ()) for draft in drafts])
    return drafts


def _draft(value: object, line: str) -> _BranchDraft:
    branch = _table(value, f'A branch of line "{line}"', ("name", "places", "one_way"))
    name = _name(branch.get("name"), f'The name of each branch of line "{line}"')
    where = f'line "{line}"' if name == line else f'branch "{name}" of line "{line}"'
    items, one_way = branch.get("places"), branch.get("one_way", False)
    if (
        not isinstance(items, list)
        or len(items) < 2
        or not all(isinstance(items[end], str) for end in (0, -1))
    ):
        raise Mistake(
            f"The places of {where} must be a list that begins with one place and ends with another."
        )
    if not isinstance(one_way, bool):
        raise Mistake(f"In {where}, one_way must be true or false.")
    stops = [
        _point(item, f"A bend in {where}")
        if isinstance(item, list)
        else _name(item, f"Each place in {where}")
        for item in items
    ]
    names = [stop for stop in stops if isinstance(stop, str)]
    seen = set()
    for place in names[:-1] if len(names) > 3 and names[0] == names[-1] else names:
        if place in seen:
            raise Mistake(
                f'"{place}" is twice in {where}. Only a loop of three or more places ends as it began.'
            )
        seen.add(place)
    return _BranchDraft(name, where, stops, one_way)


def _spread(draft: _BranchDraft, positions: dict[str, Point]) -> None:
    """Gives positions to the places that lie between two that have one, or between bends."""
    for end in (draft.stops[0], draft.stops[-1]):
        if end not in positions:
            hint = did_you_mean(str(end), positions)
            raise Mistake(f'"{end}" ends {draft.where}, so it needs an entry in [positions].{hint}')
    fixed = [at for at, stop in enumerate(draft.stops) if isinstance(stop, Point) or stop in positions]
    for first, last in pairwise(fixed):
        one, other = (
            s if isinstance(s, Point) else positions[s] for s in (draft.stops[first], draft.stops[last])
        )
        for at in range(first + 1, last):
            share = Fraction(at - first, last - first)
            point = Point(one.x + (other.x - one.x) * share, one.y + (other.y - one.y) * share)
            positions[str(draft.stops[at])] = point


def _line(line: dict[str, Any], drafts: list[_BranchDraft], positions: dict[str, Point]) -> MapLine:
    name, colour = line["name"], line.get("colour")
    if not isinstance(colour, str) or not re.fullmatch(r"#[0-9A-Fa-f]{6}", colour):
        raise Mistake(f'Line "{name}" needs a colour, written as in "#cc0000".')
    branches = []
    for draft in drafts:
        points = [stop if isinstance(stop, Point) else positions[stop] for stop in draft.stops]
        for stop, (before, point) in zip(draft.stops[1:], pairwise(points), strict=True):
            if before == point:
                what = f'"{stop}"' if isinstance(stop, str) else "a bend"
                raise Mistake(f"In {draft.where}, {what} has the same position as what comes before it.")
        at = [at for at, stop in enumerate(draft.stops) if isinstance(stop, str)]
        tracks = tuple(tuple(points[first : last + 1]) for first, last in pairwise(at))
        branches.append(Branch(draft.name, tuple(str(draft.stops[n]) for n in at), tracks, draft.one_way))
    aliases = _names(line.get("aliases", []), f'the aliases of line "{name}"')
    return MapLine(name, colour.lower(), tuple(branches), aliases)


def _places(file: dict[str, Any], positions: dict[str, Point]) -> list[Place]:
    aliases = _table(file.get("aliases", {}), "[aliases]")
    _known(aliases, positions, "[aliases]")
    tags = _table(file.get("tags", {}), "[tags]")
    tagged = {tag: set(_names(names, f'the places tagged "{tag}"')) for tag, names in tags.items()}
    for tag, names in tagged.items():
        _known(sorted(names), positions, f'The tag "{tag}"')
    taken: dict[Point, str] = {}
    for name, point in positions.items():
        if taken.setdefault(point, name) != name:
            raise Mistake(f'"{taken[point]}" and "{name}" have the same position. Move one in [positions].')
    return [
        Place(
            name,
            *point,
            tags=tuple(tag for tag, names in tagged.items() if name in names),
            aliases=_names(aliases.get(name, []), f'the aliases of "{name}"'),
        )
        for name, point in positions.items()
    ]


def _distinct(kind: str, named: list[tuple[str, tuple[str, ...]]]) -> None:
    owners: dict[str, int] = {}
    for at, (name, aliases) in enumerate(named):
        for way in (name, *aliases):
            if (owner := owners.setdefault(name_key(way), at)) != at:
                raise Mistake(
                    f'Two {kind}, "{named[owner][0]}" and "{name}", both answer to "{way}". '
                    "Spell one thing the same way throughout, and give two things different names."
                )


def _check_crowding(lines: list[MapLine]) -> None:
    """The work of a search is counted in places, so no place may be much more work than another."""
    stops = Counter(place for line in lines for branch in line.branches for place in branch.places)
    place, count = stops.most_common(1)[0]
    if count > _MOST_BRANCHES:
        raise Mistake(f'{count} branches call at "{place}". The most is {_MOST_BRANCHES}.')
