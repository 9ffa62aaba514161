import json
import re
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser as Html

from nomicbot.web.chart import Series, chart
from nomicbot.web.markup import brief, diff, linked, reading
from nomicbot.web.privacy import scrub, scrub_data
from tests.web.games import KEY, LEAKS, MARKUP, files, publish

ATOM = "{http://www.w3.org/2005/Atom}"


def links(path, within="main"):
    return [(a.text(), a.attributes["href"]) for a in Html(path.read_text()).css(f"{within} a")]


def test_no_file_holds_an_address_a_key_or_a_private_word(hostile):
    everything = {str(path): path.read_text() for path in hostile.rglob("*") if path.is_file()}
    assert [(name, leak) for name, text in everything.items() for leak in LEAKS if leak in text.lower()] == []
    addresses = {found for text in everything.values() for found in re.findall(r"[\w.+]+@[\w.]+", text)}
    assert addresses == {"bot@example.org", "game@lists.example.org"}
    assert "Ask [address] or [address] for [key]." in everything[str(hostile / "rules/id-12.html")]


def test_private_mail_changes_no_byte_until_the_result_names_every_voter(club, tmp_path):
    site = tmp_path / "site"
    club.order('CHANGE { Enact the ready-made rule "sealed auction". }\nAWARD 90 points TO Bob')
    number = club.put_to_vote("Players wear hats.", "Alice")
    publish(club, site)
    before = files(site)
    assert "secret" in club.tell("Carol", f"I vote AGAINST proposal {number}.")
    club.tell("Bob", "STATUS")
    club.tell("Bob", f"I vote FOR proposal {number}.")
    assert "is void" in club.order(f"VOID MESSAGE {club.store.next_entry - 1}")
    assert "73" in club.tell("Bob", "I bid 73 points.") and "73" in club.tell("Bob", "STATUS")
    publish(club, site)
    assert files(site) == before
    assert json.loads(before["state.json"])["proposals"][0]["votes"] == {"Alice": "for"}

    club.wait(days=4)
    publish(club, site)
    rows = Html((site / "proposals/1.html").read_text()).css(".tally tr")
    assert [row.text(separator=" ").split() for row in rows] == [
        ["FOR", "1", "Alice"],
        ["AGAINST", "1", "Carol"],
        ["No", "vote", "1", "Bob"],
    ]


def test_a_rule_number_leads_to_the_rule_that_had_it_then(hostile):
    # Proposal 1 moved rule 15 to 40. A new rule took 15 before the case was called.
    assert ("rule 15", "../rules/id-15.html") in links(hostile / "proposals/1.html", ".text")
    assert ("Rule 15", "../rules/id-31.html") in links(hostile / "cases/1.html", ".text")
    assert "../cases/1.html" in dict(map(reversed, links(hostile / "rules/id-31.html")))
    moved = (hostile / "rules/id-15.html").read_text()
    assert "Rule 40" in moved and "<del>15</del> <ins>40</ins>" in moved and "cases/1.html" not in moved


def test_the_feed_and_the_json_are_well_formed_and_keep_markup_as_text(hostile):
    entries = ElementTree.parse(hostile / "feed.xml").findall(f"{ATOM}entry")
    assert len({entry.findtext(f"{ATOM}id") for entry in entries}) == len(entries) > 10
    assert all((hostile / entry.find(f"{ATOM}link").get("href")).exists() for entry in entries)
    contents = [Html(entry.findtext(f"{ATOM}content")) for entry in entries]
    assert any(MARKUP in content.text() for content in contents)
    assert not any(content.css("script, img") for content in contents)
    state = json.loads((hostile / "state.json").read_text())
    assert MARKUP in state["proposals"][1]["text"]
    assert state["record"]["sha256"] in (hostile / "index.html").read_text()


def test_a_players_file_is_named_by_plain_letters(hostile):
    assert ("Zoë O'Mal", "../players/4-zoe-o-mal.html") in links(hostile / "players/index.html")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<ann.b+x@mail.example.net>", "<[address]>"),
        ('"ann b"@example.net, ann@[10.0.0.1], ann@localhost', "[address], [address], [address]"),
        ("ann%40example.net ann@exa\u200bmple.net änn@exämple.net", "[address] [address] [address]"),
        ("cut short: ann@exa...", "cut short: [address]..."),
        (f"{KEY.upper()} {KEY[:12]}...", "[key] [key]..."),
        ("@Bob: Meet@noon, 3 @ 5 for the key-holders", "@Bob: Meet@noon, 3 @ 5 for the key-holders"),
    ],
)
def test_addresses_and_keys_are_scrubbed_in_every_form(text, shown):
    assert scrub(text) == shown


def test_scrubbing_comes_before_cutting_and_comparing_and_loses_no_score():
    assert "ann" not in brief("to annabel@example.net today", 12)
    assert diff("to ann@example.net", "to bea@example.net <b>") == "to [address] <ins>&lt;b&gt;</ins>"
    assert scrub_data({"a@x.net": 1, "b@x.net": 2}) == {"[address]": 1, "[address] 2": 2}


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("Rule 21/1, R4 and rule #5", ["rule21", "rule4", "rule5"]),
        ("rules 3, 4 and 9; CFJs 1-2", ["rule3", "rule4", "rule9", "case1", "case2"]),
        ("Proposal 063, suggestion 2, rule XIV", ["proposal63", "suggestion2", "rule14"]),
        ("under rule 5, 10 points", ["rule5"]),
        ("the rule I wrote, the rules I'd like, R2D2, rule 1.5, a message I sent", []),
        ("Rule I is amended", ["rule1"]),
    ],
)
def test_references_become_links_and_the_text_stays_whole(text, targets):
    page = Html(str(linked(text, lambda kind, number: f"{kind}{number}")))
    assert [a.attributes["href"] for a in page.css("a")] == targets
    assert page.text() == text


def test_a_reading_shows_its_edits():
    shown = reading("It is amended:\n    reach [-<100-] {+50+} wins\n\nIt needs two.", lambda *_: None)
    assert "<blockquote><p>reach <del>&lt;100</del> <ins>50</ins> wins</p></blockquote>" in shown


def test_the_chart_steps_when_points_change_and_takes_any_size():
    start, day = datetime(2024, 1, 1, tzinfo=UTC), timedelta(days=1)
    up, down, vast = Series(), Series(), Series()
    up.add(start + day, Fraction(15))
    down.add(start + 4 * day, Fraction(-5))
    vast.add(start, Fraction(10**400))
    drawn = chart({"up": up, "down": down}, start, start + 4 * day, UTC)
    assert [level.label for level in drawn.levels] == ["-5", "0", "5", "10", "15"]
    assert drawn.lines == {"up": "M0 75.0H24.4V0.0H100", "down": "M0 75.0H96.4V100.0H100"}
    assert chart({"vast": vast}, start, start, UTC).lines == {"vast": "M0 0.0H100"}


def test_the_workings_of_an_intricate_clause_are_folded_away(club, tmp_path):
    club.change('Enact the ready-made rule "grid".')
    publish(club, tmp_path / "site")
    page = Html((tmp_path / "site/rules/id-31.html").read_text())
    assert "player's flipped" in page.css_first("details").text()
    page.strip_tags(["details"])
    shown = page.css_first("main").text()
    assert "I flip cell (" in shown and "flipped" not in shown and "\\" not in shown
