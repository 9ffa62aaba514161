"""The nine proposals of Mornington Nomic's Week Seven: imported, voted in by mail, and then played."""

import re

import pytest

from nomicbot.packs import shelf
from nomicbot.reading.imports.ballots import read_ballot
from tests.board.table import at, attribute, illegal, legal, put, run, tokens, value
from tests.club import TRIO, Club
from tests.conformance.shared import SHARED, needs_shared

pytestmark = needs_shared

# The rules that the ballot enacts, and the ready-made rule whose clause each is given.
NORTH, SOUTH, FARE, HANDS, PURCHASES, STUBS, REBOUND, QUADRANTS = range(1018, 1026)
MECHANICS = {
    FARE: "fair fare",
    HANDS: "handedness",
    PURCHASES: "token purchases",
    STUBS: "ticket stubs",
    REBOUND: "rebound",
    QUADRANTS: "quadrants",
}


def source():
    return (SHARED / "sources/mornington-week-seven.txt").read_text()


def text_of(number):
    return next(item.text for item in read_ballot(source()) if item.number == number)


def quoted_in(number):
    return re.findall(r'"([^"]+)"', text_of(number))


def flat(text):
    return " ".join(text.split())


def paragraphs(club, number):
    return [flat(paragraph) for paragraph in club.rule(number)["text"].split("\n\n")]


def done(receipt):
    assert "NOT RECORDED" not in receipt and "NOT UNDERSTOOD" not in receipt, receipt


def vote_in(folder):
    club = Club(folder, "mornington")
    club.join(*TRIO)
    # Two amendments quote the rules of 1998, so those words go in first.
    colours = re.search(r"Tokens come in these colours: .*?Gold\.", paragraphs(club, 1007)[0])[0]
    for rule, ours, theirs in (
        (1002, paragraphs(club, 1002)[-1], quoted_in(67)[0]),
        (1007, colours, quoted_in(71)[0]),
    ):
        club.change(f'Amend rule {rule} by replacing "{ours}" with "{theirs}".')
        done(club.order(f"CONFIRM RULE {rule}"))
    club.before = {number: paragraphs(club, number) for number in (1002, 1007, 1016)}
    club.imported = club.order(f"IMPORT BALLOT FOR Alice {{\n{source()}\n}}")
    club.wait(weeks=1)
    club.ballot = club.last("[Ballot]")
    club.reply("Alice", club.ballot, "\n".join(f"{n:03}: FOR" for n in range(63, 72)), public=True)
    club.reply("Bob", club.ballot, "I vote FOR proposals 063-071.")
    club.reply("Carol", club.ballot, "064: AGAINST\n065: PASS", public=True)
    club.wait(weeks=1)
    club.stale = [
        rule for rule in (1002, 1007, 1016) if any(f"prose of rule {rule}" in i for i in club.queue())
    ]
    for rule in club.stale:
        done(club.order(f"CONFIRM RULE {rule}"))
    # The lists are the rules' own, with their slips.
    for rule, name in (NORTH, "north of Camden Town"), (SOUTH, "south of Kennington"):
        stations = flat(club.rule(rule)["text"]).partition(": ")[2].rstrip(".")
        clause = re.sub(r'the list "[^"]*"', f'the list "{stations}"', shelf()[name].clause)
        done(club.order(f"ATTACH TO RULE {rule} {{\n{clause}\n}}"))
    for rule, name in MECHANICS.items():
        done(club.order(f"ATTACH READY-MADE {name} TO RULE {rule}"))
    return club


@pytest.fixture(scope="module")
def voted(tmp_path_factory):
    club = vote_in(tmp_path_factory.mktemp("seven") / "game")
    yield club
    club.close()


@pytest.fixture
def game(voted):
    """With every station open and foolish again."""
    run(
        voted,
        'for each s in everything given handedness: set the handedness of s to "foolish". end for. '
        "for each s in blocked places: set the reopening of s to nothing. end for.",
    )
    return voted


def block(club, station):
    put(club, "Carol", "Epping", black=1)
    legal(club, "Carol", f"Pass [Blocking {station}]")


def test_the_ballot_is_laid_out_as_the_source_and_all_nine_are_adopted(voted):
    originals = read_ballot(source())
    lines = voted.ballot.body.splitlines()
    assert [item.number for item in originals] == list(range(63, 72))
    for item in originals:
        heading = f"Proposal {item.number:03} - {item.title} [{item.type}]"
        assert lines[lines.index(heading) - 1] == "-" * 80
        assert voted.proposal(item.number)["status"] == "adopted"
    assert max(map(len, lines)) == 80
    assert [flat(item.text) for item in read_ballot(voted.ballot.body)] == [flat(i.text) for i in originals]
    assert tokens(voted, "Alice", "kudos") == 9 * 2 - 1
    assert "Primrose Hill Geographical Society" in voted.last("[Rules]")
    assert voted.queue() == []


def test_063_repeals_one_rule_and_enacts_three(voted):
    assert voted.rule(1004) is None
    assert [voted.rule(number)["title"] for number in (NORTH, SOUTH, FARE)] == [
        "Primrose Hill Geographical Society",
        "Windy Commons Geographical Society",
        "Gordon Brown's Fair Fare",
    ]
    assert value(voted, "[the count of northerly, the count of southerly]") == "20 and 11"
    assert value(voted, 'northerly contains "Totteridge & Whetstone"') == "yes"


def test_063_lets_nobody_into_the_crescent_without_gold_a_clear_line_and_a_far_start(game):
    put(game, "Alice", "Morden", gold=9)
    refusal = illegal(game, "Alice", "Mornington Crescent")
    assert "you need 10 Gold tokens, and you hold 9. (Rule 1020)" in refusal
    assert "From Morden you could go to" in refusal
    for station in ("Camden Town", "Euston"):
        put(game, "Alice", station, gold=10)
        assert f"{station} is neither. (Rule 1020)" in illegal(game, "Alice", "Mornington Crescent")
    put(game, "Alice", "Kennington")
    assert "you may travel 5" in illegal(game, "Alice", "Mornington Crescent")
    block(game, "Moorgate")
    put(game, "Alice", "Chalk Farm")
    assert "but Moorgate is. (Rule 1020)" in illegal(game, "Alice", "Mornington Crescent")


def test_063_lets_a_player_with_all_three_win(tmp_path):
    club = vote_in(tmp_path / "game")
    block(club, "Angel")  # On the line, but no interchange.
    put(club, "Bob", "Totteride & Whetstone", gold=10)
    legal(club, "Bob", "Mornington Crescent")
    assert club.last("[Win]").subject.endswith("Bob wins")
    club.close()


def hand(club, station):
    return attribute(club, f"place:{station}", "handedness") or "foolish"


def test_064_a_station_takes_a_hand_from_the_first_piece_to_stop(game):
    put(game, "Alice", "Notting Hill Gate", red=0)
    legal(game, "Alice", "Lancaster Gate")
    assert (hand(game, "Queensway"), hand(game, "Lancaster Gate")) == ("foolish", "left-handed")
    # From the east, the north (360 degrees) and the south (180).
    for start, end, side in [
        ("St. Paul's", "Chancery Lane", "right-handed"),
        ("Oakwood", "Southgate", "left-handed"),
        ("Debden", "Theydon Bois", "right-handed"),
    ]:
        put(game, "Alice", start)
        legal(game, "Alice", end)
        assert hand(game, end) == side
    assert tokens(game, "Alice", "red") == 0
    assert "Left-handed: Lancaster Gate and Southgate" in game.tell("Bob", "GAME STATE")


def test_064_entering_from_the_other_side_costs_a_red_token_and_flips_it(game):
    put(game, "Alice", "Queensway", red=0)
    legal(game, "Alice", "Lancaster Gate")
    put(game, "Bob", "Marble Arch", red=0)
    refusal = illegal(game, "Bob", "Queensway")
    assert "Lancaster Gate is left-handed" in refusal and f"(Rule {HANDS})" in refusal
    put(game, "Bob", "Marble Arch", red=2)
    legal(game, "Bob", "Queensway")
    assert (tokens(game, "Bob", "red"), hand(game, "Lancaster Gate")) == (1, "right-handed")
    put(game, "Carol", "Marble Arch", red=0)
    legal(game, "Carol", "Lancaster Gate")
    assert hand(game, "Lancaster Gate") == "right-handed"
    legal(game, "Bob", "Lancaster Gate")
    assert (tokens(game, "Bob", "red"), hand(game, "Lancaster Gate")) == (0, "left-handed")


def test_064_makes_the_route_matter_so_the_player_is_asked(game):
    put(game, "Alice", "Tottenham Court Road")
    question = illegal(game, "Alice", "Piccadilly Circus")
    assert "Piccadilly Circus via Oxford Circus" in question
    assert "Piccadilly Circus via Leicester Square" in question
    legal(game, "Alice", "Piccadilly Circus via Leicester Square")
    assert hand(game, "Piccadilly Circus") == "right-handed"


def test_065_one_gold_buys_two_silver_or_four_blue(game):
    assert 'Warning: The number "two (4)" disagrees with itself.' in game.imported
    put(game, "Bob", "Oval", gold=2, silver=0, blue=0)
    assert "sold 4 at a time" in illegal(game, "Bob", "Pass [Purchasing 2 Blue]")
    assert "only Silver and Blue" in illegal(game, "Bob", "Pass [Purchasing 2 Red]")
    assert "[Purchasing 2 silver" in illegal(game, "Bob", "Pass [Purchasing Silver]")
    legal(game, "Bob", "Pass [Purchasing 2 Silver] [PURCHASING four blue tokens]")
    assert tokens(game, "Bob", "gold", "silver", "blue") == (0, 2, 4)
    put(game, "Bob", "Oval")
    assert f"you hold 0. (Rule {PURCHASES})" in illegal(game, "Bob", "Pass [Purchasing 2 Silver]")


def test_066_the_first_to_pass_at_a_british_rail_station_gets_its_stub(game):
    put(game, "Alice", "Clapham South")
    assert "no British Rail station" in illegal(game, "Alice", "Pass [Getting Stub]")
    assert "with a Pass" in illegal(game, "Alice", "Balham [Getting Stub]")
    put(game, "Alice", "Balham")
    legal(game, "Alice", "Pass [Getting Stub]")
    put(game, "Bob", "Balham")
    assert f"Alice has the stub of Balham already. (Rule {STUBS})" in illegal(
        game, "Bob", "Pass [GETTING STUB]"
    )
    assert (tokens(game, "Alice", "stub"), tokens(game, "Bob", "stub")) == (1, 0)
    document = game.tell("Bob", "GAME STATE")
    assert "Alice 1: Balham" in document and "38 are still to be had" in document


def test_066_lists_forty_entries_that_are_the_39_stations_with_stubs(game):
    entries = text_of(66).partition("the stations are: ")[2].rstrip(" }").replace(", and ", ", ").split(", ")
    assert len(entries) == 40
    named = "the places named [" + ", ".join(f'"{entry}"' for entry in entries) + "]"
    assert value(game, f"the count of ({named})") == "39"
    assert value(game, f'(the set of ({named})) is (the set of (the places tagged "British Rail"))') == "yes"
    for start, written, station in [
        ("Angel", "King?s Cross St. Pancrass", "King's Cross St. Pancras"),
        ("Bethnal Green", "Liverpool Streer", "Liverpool Street"),
        ("Borough", "Elephany& Castle", "Elephant & Castle"),
    ]:
        put(game, "Carol", start)
        legal(game, "Carol", written)
        assert at(game, "Carol") == station


def test_067_069_and_071_change_just_the_words_that_they_name(voted):
    before = voted.before
    assert paragraphs(voted, 1002) == [*before[1002][:-1], quoted_in(67)[1]]
    assert paragraphs(voted, 1016) == [quoted_in(69)[0].strip(), *before[1016][1:]]
    assert paragraphs(voted, 1007) == [before[1007][0].replace(*quoted_in(71))]
    assert voted.stale == [1002, 1016]


def test_069_the_nodes_of_a_move_are_its_ends_and_its_changes_of_line_or_branch(game):
    for start, move, nodes in [
        ("Pimlico", "Warren Street", "Pimlico and Warren Street"),
        ("Pimlico", "Sloane Square", "Pimlico, Victoria and Sloane Square"),
        ("Chalk Farm", "Kentish Town", "Chalk Farm, Camden Town and Kentish Town"),
    ]:
        put(game, "Alice", start)
        legal(game, "Alice", move)
        assert value(game, 'the trail of (the player named "Alice")') == nodes
    put(game, "Alice", "Hyde Park Corner", red=5)
    move = "Embankment via Green Park, Oxford Circus, Piccadilly Circus, Leicester Square"
    run(game, 'set the velocity of (the player named "Alice") to 6.')
    assert "A move may have 4 nodes" in illegal(game, "Alice", move)
    run(game, 'set the velocity of (the player named "Alice") to 5.')


def test_071_makes_ten_colours_by_its_words_alone(game):
    ten = ["Black", "Red", "Blue", "Green", "Yellow", "Magenta", "Brown", "Grey", "Silver", "Gold"]
    board = game.tell("Bob", "GAME STATE").body.partition("TOKEN BOARD")[2].partition("LINE VELOCITIES")[0]
    assert [word for word in board.split() if word.isalpha() and word not in TRIO] == ten
    done(game.order("AWARD 3 magenta TO Bob"))
    assert tokens(game, "Bob", "magenta") == 3
    assert 'No rule makes "purple" a currency' in game.order("AWARD 3 purple TO Bob")


@pytest.mark.parametrize("named", ["Oakwood", "Finsbury Park"])
def test_068_a_declared_rebound_off_bounds_green_ends_at_finsbury_park(game, named):
    block(game, "Bounds Green")
    put(game, "Bob", "Turnpike Lane")
    assert f"add [Rebounding off Bounds Green] to the move. (Rule {REBOUND})" in illegal(
        game, "Bob", "Oakwood"
    )
    assert "not off Arnos Grove" in illegal(game, "Bob", "Oakwood [Rebounding off Arnos Grove]")
    assert "No blocked station" in illegal(game, "Bob", "Manor House [Rebounding off Bounds Green]")
    receipt = legal(game, "Bob", f"{named} [Rebounding off Bounds Green]")
    assert "Turnpike Lane - Wood Green - Turnpike Lane - Manor House - Finsbury Park" in receipt
    assert at(game, "Bob") == "Finsbury Park"


@pytest.mark.parametrize(
    ("start", "station", "quadrants"),
    [
        ("Old Street", "Angel", "1"),
        ("Elephant & Castle", "Borough", "2"),
        ("Victoria", "Pimlico", "3"),
        ("Edgware", "Burnt Oak", "4"),
        ("Queensway", "Notting Hill Gate", "3 and 4"),
        ("Southwark", "Waterloo", "2 and 3"),
        ("Holborn", "Tottenham Court Road", "none"),
    ],
)
def test_070_quadrants_run_clockwise_about_tottenham_court_road(game, start, station, quadrants):
    put(game, "Alice", start)
    legal(game, "Alice", station)
    assert value(game, 'the quadrants of the whereabouts of (the player named "Alice")') == quadrants
    assert f"Quadrants: {quadrants}." in game.post("Bob", f"QUADRANT OF {station}")


def test_070_a_move_to_or_from_the_meridian_crosses_no_boundary(game):
    def crossings(start, end):
        return value(
            game, f'the crossings of (the first of (the ways from "{start}" to "{end}" within 3 steps))'
        )

    assert crossings("Bond Street", "Holborn") == "1"
    assert (
        crossings("Bond Street", "Tottenham Court Road")
        == crossings("Tottenham Court Road", "Holborn")
        == "0"
    )
