"""The pages of a long game tell how it stands, and how that came about."""

from urllib.parse import parse_qs, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser as Html

from nomicbot.game.referee import Possessions
from nomicbot.web.sheets import repeats, sheets_in
from tests.web.games import broken_links, files, publish


def texts(path, selector):
    return [" ".join(node.text(separator=" ").split()) for node in Html(path.read_text()).css(selector)]


def test_every_link_leads_somewhere(lived):
    assert list(broken_links(files(lived))) == []


@pytest.mark.parametrize("page", ["index.html", "players/index.html"])
def test_one_table_has_all_that_the_present_players_hold_and_are(lived, page):
    assert texts(lived / page, ".sheet tr") == [
        "points biscuits motto",
        "Bob 54 0 -",
        "Ali 9 2 -",
        "Carol 0 1 Let them eat cake",
    ]
    assert texts(lived / page, "#others tr") == ["the Pot 6 points"]


@pytest.mark.parametrize(
    ("page", "balances", "count"),
    [("players/2-bob.html", [54], 45), ("players/1-alice.html", [9, 2], 4), ("holders/1.html", [6], 2)],
)
def test_each_balance_adds_up_from_its_reasons(lived, page, balances, count):
    accounts = Html((lived / page).read_text()).css(".account")
    changes = [[int(cell.text()) for cell in one.css("td:nth-child(3)")] for one in accounts]
    assert [sum(own) for own in changes] == [int(one.css_first("h3").text().split()[-1]) for one in accounts]
    assert ([sum(own) for own in changes], sum(map(len, changes))) == (balances, count)
    assert all(texts(lived / page, ".ledger td:nth-child(2)"))


def test_the_front_page_says_what_wins_and_names_what_was_proposed(lived):
    assert texts(lived / "index.html", ".goal")[0].startswith("Rule 50 says who wins: The first player whose")
    assert "Alice makes proposal 90001: Fezzes" in texts(lived / "messages/index.html", ".rows div > a")


def test_a_ledger_has_points_first_and_names_each_reason_once(club, tmp_path):
    club.adopt("[prose only] Whoever bakes a fine cake earns 3 biscuits.")
    club.post("Bob", "Under rule 30, I gain 3 biscuits.")
    club.wait(days=7)
    club.change('Retitle rule 25 as "Dice".')
    club.post("Bob", "I withdraw proposal 9.")
    publish(club, tmp_path / "site")
    page = tmp_path / "site/players/2-bob.html"
    assert texts(page, ".ledger td:nth-child(2)") == [
        "rule 25 : Scoring",
        "entry 1 , under rule 30 Bob gains 3 biscuits",
    ]
    assert texts(page, ".timeline div")[0] == "“I withdraw proposal 9.” It changed nothing."


def test_old_names_and_numbers_lead_on(lived):
    assert texts(lived / "players/1-alice.html", ".head") == ["Player Ali Formerly Alice"]
    assert "went to the vote as proposal 2" in texts(lived / "proposals/90001.html", ".notice")[0]
    assert (
        texts(lived / "proposals/index.html", ".number")
        == texts(lived / "players/1-alice.html", ".number")[:2]
        == ["2", "1"]
    )
    assert texts(lived / "rules/index.html", "article:has(#rule-15) .label") == ["Rule 50"]
    citing = [name for name, text in files(lived).items() if "Cases that cite it" in text]
    assert sorted(citing) == [f"rules/id-{number}.html" for number in (14, 15, 16)]


def test_a_rule_says_who_enforces_it(lived):
    assert texts(lived / "rules/id-15.html", "h2")[:2] == ["What the bot enforces", "Left to the players"]
    assert texts(lived / "rules/id-31.html", "h2")[0] == "Left to the players"
    assert "power 2" in texts(lived / "rules/id-29.html", ".badge")


def test_entries_and_intents_are_open_on_the_front_page_and_have_their_own(lived):
    assert texts(lived / "index.html", "#open h3")[1:] == [
        *("Entry 1 standing", "Entry 2 disputed", "Entry 3 standing"),
        "Intent 1 open",
    ]
    assert "Bob objects to entry 2" in texts(lived / "entries/2.html", ".timeline")[0]
    assert "for: Carol" in texts(lived / "intents/1.html", "main")[0]


def test_the_buttons_make_moves_and_go_when_play_stops(club, tmp_path):
    def buttons(page="index.html"):
        links = Html((tmp_path / "site" / page).read_text()).css("main .button")
        return [parse_qs(urlsplit(link.attributes["href"]).query)["body"][0] for link in links]

    club.change('Enact the ready-made rule "intents".')
    club.put_to_vote("Players wear hats.")
    club.post("Bob", "I intend, without objection, to repeal rule 28.")
    site = publish(club, tmp_path / "site")
    club.post("Carol", buttons()[-1])
    assert club.state()["intents"][0]["objectors"] == ["Carol"]
    club.order("PAUSE")
    publish(club, tmp_path / "site", whole=False, site=site)
    assert buttons() == buttons("proposals/1.html") == buttons("players/index.html") == []


def test_a_finished_game_asks_nothing_of_anyone(club, tmp_path):
    reports = 'report "Turn": say "It is Bob\'s turn.". report "Oven": say "It is hot.".'
    club.change(f'Enact a new rule: "Bob bakes." Clause: {reports} End clause.')
    club.put_to_vote("Players wear hats.")
    club.post("Bob", "I call for judgement: { A crown is a hat. }")
    path = tmp_path / "site"
    site = publish(club, path)
    assert "Turn" in texts(path / "index.html", ".side h2") and "Due" in texts(path / "cases/1.html", "dt")
    club.order("END THE GAME")
    publish(club, path, whole=False, site=site)
    assert [name for name, text in files(path).items() if 'class="button" href="mailto:' in text] == []
    assert texts(path / "index.html", ".side .said") == []
    assert texts(path / "index.html", "details .said") == ["It is hot."]
    assert "Due" not in texts(path / "cases/1.html", "dt")
    assert texts(path / "cases/1.html", ".notice") == ["The game ended before this case was judged."]


def test_a_win_that_waits_is_told_and_the_winner_stays_in_the_standings(club, tmp_path):
    path = tmp_path / "site"
    club.adopt("[prose only] Whoever bakes a fine cake earns 100 points.")
    club.change(
        'Enact a new rule: "We keep things." Clause: currency ["ants", "bees", "cats", "dogs"]. End clause.'
    )
    club.post("Bob", "Under rule 30, I gain 100 points.")
    site = publish(club, path)
    waits = "Bob would have won, but no win rests on an entry until it is beyond dispute."
    assert texts(path / "index.html", "#win") == [f"{waits} See entry 1 ."]
    assert waits in club.tell("Carol", "STATUS")
    assert texts(path / "index.html", "#scores tr")[0] == "Bob 100"
    club.wait(days=4)
    club.post("Bob", "I leave the game.")
    publish(club, path, whole=False, site=site)
    assert texts(path / "index.html", "h1, #win") == ["Won by Bob"]
    assert texts(path / "index.html", "#scores th")[0] == "Bob"


def test_the_record_names_all_that_a_letter_did_and_marks_one_that_did_nothing(club, tmp_path):
    path = tmp_path / "site"
    club.post("Alice", 'I propose "Purse": { Every player starts with 10 coins. }\nI propose: { Be kind. }')
    club.post("Alice", "I call for a vote on proposal 1. I call for a vote on proposal 2.")
    club.post("Bob", "I vote FOR proposal 1. I vote AGAINST proposal 2.")
    club.post("Alice", "I vote FOR proposal 1.")
    club.post("Carol", "I judge CFJ 1 TRUE.")
    club.post("Carol", "I leave the game.")
    site = publish(club, path)
    assert texts(path / "messages/index.html", ".rows div > a")[1:6] == [
        "“I judge CFJ 1 TRUE.”",
        "Alice votes FOR on proposal 1",
        "Bob votes on proposals 1 and 2",
        "Voting is open on proposals 1 and 2",
        "Alice makes proposals 1 and 2",
    ]
    assert texts(path / "messages/index.html", ".badge") == ["no effect"]
    assert "That goes by the rules and players of" in texts(path / "proposals/1.html", "main")[0]
    club.wait(days=4)
    publish(club, path, whole=False, site=site)
    decided = texts(path / "proposals/1.html", "main")[0]
    assert "all 2 players" in decided and "all 3 players" not in decided
    assert "rule 30 : Purse Proposal 1 is adopted" in texts(path / "players/2-bob.html", ".ledger td")


def test_a_history_tells_its_times_by_the_games_clock(club, tmp_path):
    club.change('Amend rule 12 by replacing "UTC" with "Asia/Tokyo".')
    club.put_to_vote("Players wear hats.")
    publish(club, tmp_path / "site")
    (closes,) = texts(tmp_path / "site/proposals/1.html", ".card time")
    assert closes.endswith("00:00 JST")
    assert f"is open until {closes}." in texts(tmp_path / "site/proposals/1.html", ".timeline")[0]


def test_a_decided_proposal_says_once_what_it_needed(hostile):
    page = hostile / "proposals/1.html"
    assert texts(page, "h2")[0] == "How the bot read it while it was open"
    assert texts(page, "main")[0].count("it needs FOR") == 1


def test_a_padded_report_is_a_table_and_may_only_repeat_the_players_own():
    table = Possessions(["red", "gold"], {"Ann Lee": ["1", "0"], "Bo": ["2", "5"]})
    board = ["          Gold", "Bo           5", "Ann Lee      0"]
    assert sheets_in(board) == [(["Gold"], {"Bo": ["5"], "Ann Lee": ["0"]})] and repeats(board, table)
    assert not repeats(["Bo   2", "Ann Lee   0"], table) and not repeats(["Bo   5"], table)
    assert sheets_in(["Bo   2", "Nobody else has any."]) == sheets_in([]) == []
