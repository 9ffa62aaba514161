"""The site in headless Chromium. Every page comes from loopback or from disk."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import pytest

from nomicbot.game.referee import all_votes
from nomicbot.packs import pack_folder
from nomicbot.store import Store, StoreTrouble
from tests.club import BOT, LIST, letter
from tests.servers.loopback import wait_for
from tests.web.games import MARKUP, broken_links, files, new_club, play_demo, publish

PHONE = {"width": 320, "height": 640}
ALL_CELLS_SHOW = "[...document.querySelectorAll('td')].every(td => td.getBoundingClientRect().right <= 320)"
PACKS = sorted(path.parent.name for path in pack_folder("rathlev").parent.glob("*/demo.toml"))


@contextmanager
def visiting(browser, origin, **options):
    """Fails on a request to anywhere else, a missing file, a dialog or a breach of the page's policy."""
    faults = []
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        page.on("response", lambda response: response.status == 404 and faults.append(response.url))
        page.on("console", lambda message: "Policy" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        yield page
    assert faults == []


def kind_of(name):
    """The long indexes are all of one kind."""
    folder, _, file = name.partition("/")
    if file != "index.html":
        return folder
    return name if folder in ("rules", "players") else "long index"


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


@pytest.mark.parametrize("pack", PACKS)
def test_each_game_kept_fresh_is_whole_and_fits_a_phone(pack, browser, host, tmp_path):
    club, path, site = new_club(tmp_path / "game", pack), tmp_path / "site", None
    for count, _ in enumerate(play_demo(club, pack)):
        if count in (2, 6):
            site = publish(club, path, whole=False, site=site)
    publish(club, path, whole=False, site=site)
    assert publish(club, path, site=site).folder.written == 0, "keeping it fresh missed a page"
    club.close()
    written = files(path)
    assert list(broken_links(written)) == []

    by_size = sorted(
        (name for name in written if name.endswith(".html")), key=lambda name: len(written[name])
    )
    largest = {kind_of(name): name for name in by_size}
    origin = host(path)
    with visiting(browser, origin, viewport=PHONE) as page:
        # The hostile game below tries the other kinds harder.
        for name in filter(None, map(largest.get, ("index.html", "players", "long index", "sittings"))):
            page.goto(f"{origin}/{name}")
            assert not overflows(page), name
            if name == "index.html":
                assert page.locator(".chart path, .grid .on, .window image").count()
                assert page.evaluate(ALL_CELLS_SHOW)
        if "map.html" in written:
            page.goto(origin + "/index.html")
            assert not page.get_by_text("points").count() and "PRESENT" not in "".join(written.values())
            assert [table.is_visible() for table in page.locator("table:has-text('gold')").all()] == [
                True,
                False,
            ]
            for link, piece in (".window > a", ":target"), (".masthead [href='map.html']", "rect:focus"):
                page.locator(link).last.click()
                spot, frame = page.locator(piece).bounding_box(), page.locator(".atlas").bounding_box()
                assert abs(spot["x"] - frame["x"] - frame["width"] / 2) < 40 and 100 < spot["y"] < 540


def test_hostile_text_stays_text_and_stays_on_the_screen(browser, host, hostile):
    origin = host(hostile)
    names = [name for name, text in files(hostile).items() if name.endswith(".html") and "alert(1)" in text]
    kinds = {kind_of(name): name for name in sorted(names)}
    assert {"index.html", "rules/index.html", "rules", "proposals", "cases", "messages"} <= set(kinds)
    with visiting(browser, origin, viewport=PHONE) as page:
        for name in kinds.values():
            page.goto(f"{origin}/{name}")
            assert MARKUP in page.inner_text("main"), name
            assert not page.locator("script, img, i").count() and not overflows(page), name


def test_without_javascript_a_reader_follows_the_links_from_disk_and_in_the_dark(browser, hostile):
    with visiting(browser, hostile.as_uri(), java_script_enabled=False, color_scheme="dark") as page:
        page.goto((hostile / "index.html").as_uri())
        colours = page.evaluate("(s => [s.backgroundColor, s.color])(getComputedStyle(document.body))")
        paper, ink = (int(re.search("[0-9]+", colour)[0]) for colour in colours)
        assert paper < 50 and ink > 200
        assert "closes Sat 13 Jan 2024, 00:00 UTC" in page.inner_text("#open")
        page.get_by_role("link", name="Proposals", exact=True).click()
        page.click(".rows li:has(.adopted) div > a")
        page.get_by_role("link", name="rule 12").first.click()
        assert page.inner_text("h1") == "Time"
        assert page.inner_text("#v2 ins").startswith("<script>")
        page.click("#v2 .when")
        assert "Rule 12 is amended." in page.inner_text(".caused")


def test_search_finds_words_past_and_present_from_a_host_and_from_disk(browser, host, lived, hostile):
    def found(words):
        page.get_by_role("searchbox").fill(words)
        return [link.get_attribute("href") for link in page.locator("#results a").all()]

    origin = host(lived)
    with visiting(browser, origin, viewport=PHONE) as page:
        page.goto(origin + "/search.html?q=ZEPPELIN")
        assert page.inner_text("#results mark") == "zeppelin" and "CFJ 1" in page.inner_text("#results a")
        assert found("cafe owner") == ["rules/id-29.html"]
        assert found("gratis") == ["rules/id-29.html#v2"]
        assert found("rule 15")[0] == "rules/id-15.html#v1"
        assert found("fine cake") == ["rules/id-31.html", "proposals/1.html"]
        assert found("fez") == ["proposals/2.html"]
        assert found('"cake eat"') == found("[a-z]+ \\") == [] and page.inner_text("#count") == "No results."
    with visiting(browser, hostile.as_uri(), viewport=PHONE) as page:
        page.goto((hostile / "search.html").as_uri())
        ranked = found("onerror")
        assert ranked.index("cases/1.html") < ranked.index("proposals/1.html") == len(ranked) - 1
        assert page.inner_text("#results .true") == "TRUE" and MARKUP in page.inner_text("#results")
        assert not page.locator("#results :is(script, img, i)").count() and not overflows(page)


def test_the_ballot_links_write_mail_that_counts_once_it_is_confirmed(
    browser, running, account, sink, tmp_path
):
    def write(sender, words):
        link = urlsplit(page.get_by_role("link", name=words, exact=True).get_attribute("href"))
        mail = {name: value for name, (value,) in parse_qs(link.query).items()}
        assert link.scheme == "mailto" and link.path in (LIST, BOT)
        account.deliver(
            letter(sender, mail["body"], subject=mail["subject"], public=link.path == LIST), club.now
        )

    def votes():
        with Store.open(club.settings.database_url, club.folder) as store:
            return {voter: vote.choice for voter, vote in all_votes(store.state, 1).items()}

    def asked():
        return [
            mail
            for mail in sink.to("carol@example.org")
            if "CONFIRM" in mail.get_body(("plain",)).get_content()
        ]

    club = new_club(tmp_path / "game", settings={"imap": account.settings, "smtp": sink.settings})
    club.join("Alice", "Bob", "Carol")
    club.put_to_vote("Players wear hats.")
    with running(club) as bot, visiting(browser, bot.url) as page:
        page.goto(bot.url + "/")
        write("Bob", "Vote FOR")
        write("Carol", "AGAINST")
        (request,) = wait_for(asked)
        assert votes() == {"Bob": "for"}
        account.deliver(
            letter("Carol", "CONFIRM", subject=f"Re: {request['Subject']}", public=False), club.now
        )
        wait_for(lambda: votes() == {"Bob": "for", "Carol": "against"})
        wait_for(lambda: "Bob" in (bot.site.folder.path / "proposals/1.html").read_text())
        page.goto(bot.url + "/proposals/1.html")
        assert "Carol" not in page.inner_text("main")


def test_a_visitor_uses_the_move_box_behind_a_proxy(browser, running, host, tmp_path, monkeypatch):
    def press(label, text=None):
        if text:
            page.fill("textarea", text)
        page.get_by_role("button", name=label).click()
        return page.inner_text("main")

    def full(store):
        raise StoreTrouble("The disk is full.")

    club = new_club(tmp_path / "game", "curvature")
    with running(club) as bot:
        origin = host(port=bot.port) + "/nomic/"
        with visiting(browser, origin, java_script_enabled=False, viewport=PHONE) as page:
            page.goto(origin)
            page.get_by_label("the Mapping").check()
            page.focus("textarea")
            page.keyboard.insert_text(paste := "猫🐈" * 10_000)
            assert "up to 4,000 characters, and this has 20,000" in press("See how")
            assert page.input_value("textarea") == paste
            page.get_by_label("Your name").fill("<i>Vi</i>")
            assert "cannot carry it out" in press("See how", "D(99,99) = 1")
            assert "has read it again" in press("Send it", words := "D(7,7) = 1\n</textarea><b>for luck</b>")
            assert page.locator(".born").count() == 1 and not overflows(page)
            with monkeypatch.context() as patch:
                patch.setattr(Store, "commit", full)
                assert "cannot take it just now" in press("Send it") and page.input_value("textarea") == words
            assert (
                "This is suggestion 1" in press("Send it") and page.url == origin + "suggestions/1.html#sent"
            )

            page.get_by_role("link", name="Suggest another").click()
            assert page.get_by_label("the Mapping").is_checked()
            press("See how", "Hello!\nI suggest the following change(s) to the Rules:\nHats are worn.")
            assert "This is suggestion 2" in press("Send it")

            bot.send(letter("Scribe", "APPLY 1\nAPPLY 2", public=False))
            wait_for(lambda: 'class="on"' in (bot.site.folder.path / "index.html").read_text())
            page.goto(origin + "sittings/1")
            assert "from <i>Vi</i>" in page.inner_text(".card") and "<b>for luck</b>" in page.inner_text(
                ".card"
            )
            assert page.inner_text(".result").split() == ["Rule", "11", "Hats", "are", "worn."]

            page.goto(origin + "suggest")
            bot.send(letter("Admin", "PAUSE", public=False))
            assert "The game is paused" in press("See how", "Kept words.")
            assert "Kept words." in page.content()
        with visiting(browser, origin) as page:
            page.goto(origin + "search.html?q=luck")
            assert page.locator("#results a").all_inner_texts() == ["Sitting 1"]
