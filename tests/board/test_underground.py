from pathlib import Path

import pytest

import nomicbot
from nomicbot.board import AmbiguousName, UnknownName, read_map
from nomicbot.reports.map_layout import lay_out
from nomicbot.reports.map_picture import draw_map

TUBE = read_map((Path(nomicbot.__file__).parent / "packs/mornington/map.toml").read_text())


def test_every_station_can_be_reached_and_left():
    assert len(TUBE.reachable("Mornington Crescent", 99)) == len(TUBE.places) - 1
    assert all(TUBE.neighbours(place) for place in TUBE.places)


def test_every_station_is_found_in_capitals_without_punctuation():
    assert all(TUBE.find("".join(c for c in n.upper() if c not in ".,'()-")) == n for n in TUBE.places)


def test_an_initial_tells_namesakes_apart():
    assert TUBE.find("Edgware Road (B)") == "Edgware Road (Bakerloo)"
    assert TUBE.find("Shepherd's Bush (C)") == "Shepherd's Bush (Central)"


def test_the_axes_cross_at_tottenham_court_road():
    centre, west, south = (TUBE.places[n] for n in ("Tottenham Court Road", "Notting Hill Gate", "Waterloo"))
    assert (centre.x, centre.y, west.y, south.x) == (0, 0, 0, 0) and west.x < 0 and south.y < 0


def test_all_track_is_level_upright_or_diagonal():
    tracks = [track for line in TUBE.lines.values() for branch in line.branches for track in branch.tracks]
    runs = [(track[n], track[n + 1]) for track in tracks for n in range(len(track) - 1)]
    assert [(a, b) for a, b in runs if a.x != b.x and a.y != b.y and abs(a.x - b.x) != abs(a.y - b.y)] == []


@pytest.mark.parametrize("written", ["Edgware Road", "Edgeware Road", "Shepherds Bush", "Heathrow", "Acton"])
def test_a_name_that_several_stations_share_is_refused(written):
    with pytest.raises(AmbiguousName):
        TUBE.find(written)


@pytest.mark.parametrize(
    "written", ["North Ruislip", "West Putney", "Heathrow Terminal 5", "Clapham Junction"]
)
def test_a_station_that_is_not_there_is_not_taken_for_its_neighbour(written):
    with pytest.raises(UnknownName):
        TUBE.find(written)


@pytest.mark.parametrize(
    ("start", "end", "changes"),
    [
        ("Chalk Farm", "Angel", ()),
        ("Chalk Farm", "Kentish Town", ("Camden Town",)),
        ("Mornington Crescent", "Angel", ("Euston",)),
        ("Wimbledon", "Bayswater", ()),
        ("Richmond", "Chiswick Park", ("Turnham Green",)),
        ("Bayswater", "Baker Street", ()),
        ("Chesham", "Amersham", ("Chalfont & Latimer",)),
    ],
)
def test_a_route_changes_where_a_passenger_would(start, end, changes):
    assert TUBE.routes(start, end)[0].changes == changes


def test_no_route_passes_a_station_up_a_dead_end():
    assert TUBE.routes("Bank", "Victoria", via=["Hampstead"]) == []


def test_a_piece_rebounds_from_bounds_green_to_finsbury_park():
    (route,) = TUBE.walk("Turnpike Lane", "Oakwood", 5, blocked=["Bounds Green"], turn=1)
    assert (route.end, route.obstacles) == ("Finsbury Park", ("Bounds Green",))


def test_the_picture_is_small_enough_to_mail():
    assert len(draw_map(TUBE, {"Alice": "Bank", "Bob": "Epping"}, ["Angel"])) < 200_000


def test_no_name_in_the_picture_covers_another():
    boxes = [label.box for label in lay_out(TUBE, {}, ()).labels]
    assert len(boxes) == len(TUBE.places) + len(TUBE.lines)
    assert not [
        (a, b)
        for at, a in enumerate(boxes)
        for b in boxes[:at]
        if min(a[2], b[2]) > max(a[0], b[0]) + 1 and min(a[3], b[3]) > max(a[1], b[1]) + 2
    ]
