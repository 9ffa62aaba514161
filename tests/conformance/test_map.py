"""The Underground of the pack, against a published network and the stations that Week Seven names."""

import csv
import re
from itertools import pairwise
from pathlib import Path
from statistics import correlation

import pytest

import nomicbot
from nomicbot.board import read_map
from nomicbot.reading.imports.ballots import read_ballot
from tests.conformance.shared import SHARED, needs_shared

pytestmark = needs_shared
TUBE = read_map((Path(nomicbot.__file__).parent / "packs/mornington/map.toml").read_text())
OPENED_LATER = {"West Silvertown", "Pontoon Dock", "London City Airport", "King George V"}


def table(name):
    with (SHARED / "data/tube" / name).open() as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def stations():
    """Our name for each published station, by its id."""
    return {
        row["id"]: TUBE.find(row["name"]) for row in table("stations.csv") if row["name"] not in OPENED_LATER
    }


def named_in(number, pattern):
    ballot = read_ballot((SHARED / "sources/mornington-week-seven.txt").read_text())
    text = next(item.text for item in ballot if item.number == number)
    return [TUBE.find(name) for name in re.search(pattern, text)[1].split(",")]


def test_the_stations_are_those_of_the_published_network(stations):
    assert sorted(stations.values()) == sorted(TUBE.places)


def test_the_connections_are_those_of_the_published_network(stations):
    lines = {row["line"]: TUBE.find_line(row["name"]) for row in table("lines.csv")}
    published = {
        (lines[row["line"]], *sorted([stations[row["station1"]], stations[row["station2"]]]))
        for row in table("connections.csv")
        if row["station1"] in stations and row["station2"] in stations
    }
    ours = {
        (line.name, *sorted(pair))
        for line in TUBE.lines.values()
        for branch in line.branches
        for pair in pairwise(branch.places)
    }
    assert ours ^ published == set()


def test_the_diagram_lies_the_same_way_as_london(stations):
    rows = [(row, TUBE.places[stations[row["id"]]]) for row in table("stations.csv") if row["id"] in stations]
    assert correlation(*zip(*[(float(row["longitude"]), float(p.x)) for row, p in rows], strict=True)) > 0.9
    assert correlation(*zip(*[(float(row["latitude"]), float(p.y)) for row, p in rows], strict=True)) > 0.9


def test_the_british_rail_stations_are_those_of_proposal_66():
    listed = named_in(66, r"stations are: (.*)\}")
    assert (len(listed), len(set(listed))) == (40, 39)
    assert set(listed) == set(TUBE.tagged("British Rail"))


def test_the_ends_of_the_northern_line_are_those_of_proposal_63():
    north, south = named_in(63, r"Camden Town: (.*?)\."), named_in(63, r"Kennington: (.*?)\.")
    northern = [TUBE.places[name] for name in TUBE.lines["Northern"].places]
    assert {place.name for place in northern if place.y > TUBE.places["Camden Town"].y} == set(north)
    assert {place.name for place in northern if place.y < TUBE.places["Kennington"].y} == set(south)
    assert (len(north), len(south)) == (20, 11)


def test_the_misspelt_meridian_of_proposal_70_is_found():
    assert named_in(70, r"exception of (.*?),") == ["Tottenham Court Road"]
