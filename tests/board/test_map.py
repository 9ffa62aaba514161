from itertools import permutations

import pytest

from nomicbot.board import AmbiguousName, UnknownName, read_map
from nomicbot.errors import Mistake
from tests.board.toytown import CHURCH, TOML, TOWN, lattice


def test_a_place_without_a_position_lies_evenly_between_its_neighbours():
    assert (TOWN.places["Library"].x, TOWN.places["Library"].y) == (4, 0)


def test_a_map_knows_its_tags_lines_and_interchanges():
    assert TOWN.tagged("ferry") == ["Harbour", "Island"]
    assert TOWN.lines_at("Library") == ["Red", "Ring"]
    assert TOWN.neighbours("Library") == ["Castle", "Market", CHURCH]
    assert TOWN.neighbours("Library", "red line") == ["Castle", "Market"]
    assert TOWN.interchanges("Red") == ["Harbour", "Market", "Library", "Castle", "South Hill"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('name = "Toytown"', "name = Toytown", "not valid TOML.*line 2"),
        ('colour = "#CC0000"', 'color = "#CC0000"', 'unknown key "color". Did you mean "colour"'),
        ('"#CC0000"', '"red"', 'Line "Red" needs a colour'),
        ("Market = [2, 0]", "Markte = [2, 0]", '"Markte", which is on no line. Did you mean "Market"'),
        ("Market = [2, 0]", 'Market = "2, 0"', 'position of "Market" must be two numbers'),
        ("Market = [2, 0]", "Market = [nan, 0]", "two numbers"),
        ("Island = [9, 8]", "", '"Island" ends line "Far", so it needs'),
        ("Island = [9, 8]", "Island = [4, 0]", '"Library" and "Island" have the same position'),
        ('["Harbour", "Island"]', '["Harbor"]', 'tag "Ferry" names "Harbor"'),
        ('["Docks"]', '["castle"]', "both answer to"),
        ('"Library", "St.', '"LIBRARY", "St.', '"Library" and "LIBRARY", both answer'),
        ('["Castle", "South Hill"]', '["Castle"]', 'branch "South" of line "Red"'),
        ('["Castle", "South Hill"]', '["Castle", "South Hill", "Castle"]', '"Castle" is twice'),
        ('name = "South"', 'name = "Main"', 'Two branches of line "Red"'),
        ("one_way = true", 'one_way = "yes"', "true or false"),
        (TOML, "", "no lines"),
        (TOML, "lines = [3]", "must be a table"),
    ],
)
def test_a_fault_in_a_map_is_named(old, new, said):
    with pytest.raises(Mistake, match=said):
        read_map(TOML.replace(old, new))


@pytest.mark.parametrize(
    ("written", "place"),
    [
        ("  HARBOUR station.", "Harbour"),
        ("the docks", "Harbour"),
        ("Saint Marys and Old St", CHURCH),
        ("St Mary?s&Old Streer", CHURCH),
        ("st marys", CHURCH),
        ("St Marrys", CHURCH),
        ("cafe royal", "Café Royal"),
        ("Northhill", "North Hill"),
        ("Caslte", "Castle"),
    ],
)
def test_a_name_is_found_as_players_type_it(written, place):
    assert TOWN.find(written) == place


@pytest.mark.parametrize("written", ["Hill", "Sorth Hill"])
def test_an_ambiguous_name_is_refused_with_the_candidates(written):
    with pytest.raises(AmbiguousName, match="North Hill or South Hill") as refusal:
        TOWN.find(written)
    assert refusal.value.candidates == ("North Hill", "South Hill")


@pytest.mark.parametrize(
    ("written", "near"), [("Gate 5", ("Gate 4",)), ("Castle Rock", ("Castle",)), ("", ())]
)
def test_another_name_is_never_taken_for_a_slip(written, near):
    with pytest.raises(UnknownName) as refusal:
        TOWN.find(written)
    assert refusal.value.suggestions == near


@pytest.mark.parametrize(
    ("origin", "place", "degrees"),
    [
        ("Harbour", "Market", 270),
        ("Market", "Harbour", 90),
        ("Castle", "South Hill", 315),
        ("Castle", "North Hill", 180),
        ("North Hill", "South Hill", 360),
    ],
)
def test_a_bearing_is_the_side_from_which_the_track_enters(origin, place, degrees):
    assert TOWN.bearing(origin, place) == degrees


def test_routes_come_shortest_first_and_within_the_limit():
    direct, scenic = TOWN.routes("Harbour", "Castle", 4)
    assert (direct.places, direct.changes) == (("Harbour", "Market", "Library", "Castle"), ())
    assert (scenic.lines, scenic.changes) == (("Red", "Ring"), ("Market", "Library"))
    assert TOWN.routes("Harbour", "Castle", 3) == TOWN.routes("Harbour", "Castle") == [direct]
    assert TOWN.routes("Harbour", "Castle", 2) == []


def test_routes_can_be_narrowed_by_places_and_line():
    direct, scenic = TOWN.routes("Harbour", "Castle", 9)
    assert TOWN.routes("Harbour", "Castle", via=[CHURCH]) == [scenic]
    assert TOWN.routes("Harbour", "Castle", 9, line="Red") == [direct]
    assert TOWN.routes("Harbour", "Castle", 9, avoiding=[CHURCH]) == [direct]
    assert TOWN.routes("Harbour", "Castle", 9, via=["Library", "Market"]) == []


def test_running_through_a_fork_is_no_change_but_turning_back_at_it_is():
    (through,) = TOWN.routes("Library", "South Hill")
    assert ([step.branch for step in through.steps], through.changes) == (["Main", "South"], ())
    assert TOWN.routes("North Hill", "South Hill")[0].changes == ("Castle",)


def test_a_loop_has_no_seam():
    assert [route.changes for route in TOWN.routes(CHURCH, "Library", 2, line="Ring")] == [(), ()]
    assert TOWN.walk("Market", "Library", 7, "Ring")[0].end == "Library"


def test_one_way_track_is_not_travelled_backwards():
    assert (TOWN.distance("South Hill", "Harbour"), TOWN.distance("Harbour", "South Hill")) == (2, 4)


def test_places_that_are_not_joined_have_no_route():
    assert TOWN.routes("Harbour", "Island") == [] and TOWN.distance("Harbour", "Island") is None
    with pytest.raises(Mistake, match="No line leads"):
        TOWN.walk("Harbour", "Island", 1)


def test_reachable_places_come_with_their_distances():
    assert TOWN.reachable("Harbour", 2) == {"Market": 1, "Library": 2, CHURCH: 2}
    assert TOWN.reachable("Harbour", 9, avoiding=["Library"]) == {"Market": 1, CHURCH: 2}


def ends(*how, **more):
    return [route.end for route in TOWN.walk(*how, **more)]


def test_a_walk_passes_its_target_takes_each_fork_and_stops_at_the_end_of_the_line():
    assert ends("Harbour", "Market", 3) == ["Castle"]
    assert ends("Harbour", "Market", 9) == ["North Hill", "South Hill"]
    assert ends("Harbour", "South Hill", 9) == ["South Hill"]


def test_a_walk_stops_before_a_blocked_place_or_turns_back_the_way_it_came():
    (stopped,) = TOWN.walk("Harbour", "Castle", 9, blocked=["Castle"])
    assert (stopped.end, stopped.obstacles) == ("Library", ("Castle",))
    assert ends("South Hill", "Market", 5, blocked=["Market"], turn=1) == ["South Hill"]
    assert ends("Library", "Castle", 2, blocked=["Castle"], turn=1) == ["Market"]
    assert ends("Library", "Castle", 2, blocked=["Castle"], turn=0) == ["Harbour"]


def test_a_piece_blocked_on_both_sides_stays_put():
    assert ends("Library", "Castle", 50, blocked=["Castle", "Market"], turn=0) == ["Library"]


def test_searches_stay_bounded_where_routes_are_countless():
    streets = lattice(12)
    routes = streets.routes("0 by 0", "11 by 11", 10**9)
    assert [len(route.steps) for route in routes] == [22] * 20
    with pytest.raises(Mistake, match="too many ways"):
        streets.routes("0 by 0", "11 by 0", 100, via=["11 by 11", "0 by 11"])
    with pytest.raises(Mistake, match="0 to 1000 steps"):
        TOWN.walk("Market", "Library", 10**9)


def test_routes_are_exactly_those_that_trying_every_path_finds():
    def paths(path):
        yield path
        for place in TOWN.neighbours(path[-1]):
            if place not in path:
                yield from paths((*path, place))

    for start in TOWN.places:
        every = list(paths((start,)))
        for via, end in permutations(set(TOWN.places) - {start}, 2):
            found = sorted(route.places for route in TOWN.routes(start, end, 99, via=[via]))
            assert found == sorted(path for path in every if path[-1] == end and via in path)
