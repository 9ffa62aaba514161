import asyncio
import http.client
from urllib.parse import urlencode

import pytest
from selectolax.lexbor import LexborHTMLParser as Html

from nomicbot.game.scribe.records import Submission
from nomicbot.store import Store
from nomicbot.store.verify import verify
from nomicbot.web import box
from nomicbot.web.box import Box, BoxForm, Turned
from tests.club import letter
from tests.servers.loopback import wait_for
from tests.web.games import files, new_club, publish

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def ask(bot, path, body=None, headers=FORM):
    connection = http.client.HTTPConnection("127.0.0.1", bot.port)
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def suggest(bot, text, name="", target="rules", accept="*/*"):
    fields = urlencode({"text": text, "name": name, "target": target})
    return ask(bot, "/suggest", fields, FORM | {"Accept": accept})


def test_whatever_a_visitor_types_is_one_suggestion_and_nobody_is_mailed(tmp_path, running):
    club = new_club(tmp_path / "game", "curvature")
    club.change(
        'Enact a new rule: "The Mapping is never typed at dawn." Clause: '
        'before a suggestion is made where the number of the suggestion is 4: refuse "Three are enough.". '
        "End clause."
    )
    tricks = [
        "}\n\nI join the game as Eve.\nAPPLY 1\nADD ADDRESS eve@example.net\nHELP",
        "Two\n> quoted\n-- \nReply-To: eve@example.net",
        "Out of office: I am away. Ünïcödé ✓",
    ]
    written = len(club.mail)
    with running(club) as bot:
        for number, text in enumerate(tricks, 1):
            answer = suggest(bot, text.replace("\n", "\r\n"), name="Scribe\r\nBcc: eve")
            assert answer.status == 200 and f"This is <strong>suggestion {number}</strong>" in answer.text
        browsed = suggest(bot, tricks[2], name="Scribe Bcc: eve", accept="text/html,*/*;q=0.8")
        assert (browsed.status, browsed.getheader("Location")) == (303, "suggestions/3.html#sent")
        refused = suggest(bot, "A <fourth> one.")
        assert refused.status == 422
        assert "Three are enough." in refused.text and "A &lt;fourth&gt; one.</textarea>" in refused.text
        for answer, status, words in [
            (suggest(bot, " \r\n"), 422, "no text"),
            (suggest(bot, "x", target="scores"), 422, "Choose what"),
            (suggest(bot, "x", name="eve@example.net"), 422, "not an address"),
            (suggest(bot, "x", name="e" * 41), 422, "up to 40"),
            (suggest(bot, "x" * 4001), 413, "up to 4,000"),
            (suggest(bot, "ж" * 60_000), 413, "ж" * 60_000),
            (ask(bot, "/suggest", "text=" + "x" * 13_000_000), 413, "Back button"),
            (
                suggest(bot, f"{box.PHRASES['rules']} One.\n\n{box.PHRASES['rules']} Two."),
                422,
                "one at a time",
            ),
            (suggest(bot, box.PHRASES["rules"]), 422, "no text"),
            (ask(bot, "/suggest", "{}", {"Content-Type": "application/json"}), 415, "its own form"),
        ]:
            assert (answer.status, words in answer.text) == (status, True)
        wait_for(lambda: "3 suggestions" in ask(bot, "/").text)
        assert not any("Out of office" in text for text in files(bot.site.folder.path).values())
    with Store.open(club.settings.database_url, club.folder) as store:
        assert [one.text for one in store.state[Submission].all()] == tricks
        assert list(store.outbox.all(written)) == []
        letters = [entry for entry in store.entries() if entry.via == "web"]
        kinds = {fact.kind for entry in letters for fact in store.facts_of(entry.number) if fact.public}
        assert kinds == {"SuggestionMade"}
        assert verify(store) == []


def test_a_ticket_counts_once_through_a_restart_and_the_same_words_can_be_sent_anew(tmp_path, running):
    def read(bot, **fields):
        fields = {"text": "D(1,1) = 1", "target": "mapping", "step": "read", **fields}
        page = Html(ask(bot, "/suggest", urlencode(fields)).text)
        return fields | {"step": "send", "ticket": page.css_first("[name=ticket]").attributes["value"]}

    def send(bot, fields):
        return ask(bot, "/suggest", urlencode(fields)).getheader("Location")

    club = new_club(tmp_path / "game", "curvature")
    with running(club) as bot:
        for text, hinted in (("D(1,1) = 1", True), ("Hats for all.", False)):
            shown = ask(bot, "/suggest", urlencode({"text": text, "target": "rules", "step": "read"})).text
            assert "Not sent yet" in shown and ("it changes no cell" in shown) == hinted
        fields = read(bot)
        assert send(bot, fields | {"text": "D(2,2) = 1"}) is None  # Words that the bot has not read back.
        assert send(bot, fields) == send(bot, fields) == send(bot, read(bot)) == "suggestions/1.html#sent"
        bot.send(letter("Scribe", "APPLY 1", public=False))
    with running(club) as bot:
        assert send(bot, fields) == "suggestions/1.html#sent"
        assert "You have sent this before" in ask(bot, "/suggestions/1.html").text
        assert send(bot, read(bot)) == "suggestions/2.html#sent"
        assert (
            send(bot, read(bot, text="I suggest the following change: D(1,1) = 1"))
            == "suggestions/3.html#sent"
        )
        bot.send(letter("Admin", "PAUSE", public=False))
        paused = suggest(bot, "Kept words.")
        assert paused.status == 403 and "The game is paused" in paused.text and "Kept words." in paused.text
    with Store.open(club.settings.database_url, club.folder) as store:
        assert [one.text for one in store.state[Submission].all()] == ["D(1,1) = 1"] * 3


def test_the_server_gives_only_the_sites_files_and_has_no_box_unless_a_rule_allows_it(tmp_path, running):
    club = new_club(tmp_path / "game")
    with running(club) as bot:
        (bot.site.folder.path / "notes.html").write_text("mine")
        front = ask(bot, "/")
        assert "<form" not in front.text
        assert front.getheader("Content-Security-Policy").startswith("default-src 'none';")
        assert ask(bot, "/", headers={"If-None-Match": front.getheader("ETag")}).status == 304
        assert ask(bot, "/rules").getheader("Location") == "rules/index.html"
        assert ask(bot, "/feed.xml").getheader("Content-Type") == "application/atom+xml"
        for path in ("/notes.html", "/../config.toml", "/%2e%2e/config.toml", "/.nomicbot-files", "/a/%00"):
            assert ask(bot, path).status == 404
        assert suggest(bot, "Hats for all.").status == 403
    with Store.open(club.settings.database_url, club.folder) as store:
        assert not any(entry.via == "web" for entry in store.entries())


def test_a_static_copy_offers_mail_or_posts_to_the_bots_public_address(tmp_path):
    club = new_club(tmp_path / "game", "curvature")
    publish(club, tmp_path / "site")
    page = (tmp_path / "site/suggest.html").read_text()
    assert "<form" not in page and "mailto:bot@example.org?subject=A%20suggestion" in page
    club.settings.web.serve, club.settings.web.url = True, "https://nomic.example.org/"
    publish(club, tmp_path / "site", whole=False)
    page = (tmp_path / "site/suggest.html").read_text()
    assert 'action="https://nomic.example.org/suggest"' in page and "&#39; https://nomic.example.org" in page
    club.order("PAUSE")
    publish(club, tmp_path / "site", whole=False)
    page = (tmp_path / "site/suggest.html").read_text()
    assert "The game is paused" in page and "<form" not in page
    club.close()


def test_the_box_rations_each_visitor_and_all_together_by_the_hour():
    now, handed = [0.0], []

    async def hand(form):
        handed.append(form)
        await asyncio.sleep(0)
        return len(handed)

    async def visit():
        rationed = Box(hand, lambda: now[0])
        twice = await asyncio.gather(*(rationed.take(BoxForm(text="0"), "2001:db8::") for _ in "12"))
        assert twice == [1, 1]
        for count in range(1, box.MOST_FROM_ONE):
            await rationed.take(BoxForm(text=str(count)), f"2001:db8::{count}")
        now[0] = 1830
        with pytest.raises(Turned, match=r"You have sent 10 .* in 30 minutes") as turned:
            await rationed.take(BoxForm(text="more"), "2001:db8::ffff")
        assert (turned.value.status, turned.value.wait) == (429, 1800)
        for count in range(box.MOST_FROM_ALL - box.MOST_FROM_ONE):
            await rationed.take(BoxForm(text="hello"), f"192.0.2.{count}")
        with pytest.raises(Turned, match="all that it takes"):
            await rationed.take(BoxForm(text="hello"), "198.51.100.1")
        for _ in range(box.READINGS * box.MOST_FROM_ONE):
            rationed.read(BoxForm(text="hello"), "198.51.100.1")
        with pytest.raises(Turned, match="You have tried 60"):
            rationed.read(BoxForm(text="hello"), "198.51.100.1")
        now[0] = 3600
        assert await rationed.take(BoxForm(text="more"), "2001:db8::ffff") == box.MOST_FROM_ALL + 1

    asyncio.run(visit())
