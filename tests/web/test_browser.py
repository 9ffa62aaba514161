"""The site in headless Chromium. Every page comes from loopback or from disk."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser as Html

from nomicbot.packs import pack_folder
from tests.club import BOT, LIST, letter
from tests.servers.loopback import wait_for
from tests.web.games import MARKUP, files, new_club, play_demo, publish

PHONE = {"width": 320, "height": 640}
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


def broken_links(site):
    pages = {name: Html(text) for name, text in site.items() if name.endswith(".html")}
    for name, page in pages.items():
        for node in page.css("[href], [src]"):
            link = node.attributes.get("href") or node.attributes["src"]
            target, anchor = urldefrag(urljoin(name, link))
            if link.startswith("mailto:"):
                continue
            if target not in site or (anchor and not pages[target].css(f'[id="{anchor}"]')):
                yield name, link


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
                assert page.locator(".chart path, .grid .on, .map img").count()
                assert page.evaluate("[...document.images].every(image => image.naturalWidth)")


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


def test_the_ballot_links_write_mail_that_the_bot_counts(browser, host, club, tmp_path):
    number = club.put_to_vote("Players wear hats.")
    publish(club, tmp_path / "site")
    origin = host(tmp_path / "site")
    with visiting(browser, origin) as page:
        page.goto(origin + "/")
        for voter, words, address in [("Bob", "Vote FOR", LIST), ("Carol", "AGAINST", BOT)]:
            link = urlsplit(page.get_by_role("link", name=words, exact=True).get_attribute("href"))
            assert (link.scheme, link.path) == ("mailto", address)
            mail = parse_qs(link.query)
            club.post(voter, mail["body"][0], subject=mail["subject"][0], public=address == LIST)
    assert club.proposal(number)["votes"] == {"Bob": "for", "Carol": "against"}


def test_a_visitor_uses_the_move_box_and_sees_the_move_once_it_is_applied(browser, running, tmp_path):
    club = new_club(tmp_path / "game", "curvature")
    with running(club) as bot, visiting(browser, bot.url, java_script_enabled=False, viewport=PHONE) as page:
        page.goto(bot.url + "/")
        page.get_by_label("the Mapping").check()
        page.get_by_label("Suggestion").fill("D(7,7) = 1\n</textarea><b>for luck</b>")
        page.get_by_label("Your name").fill("vi@example.net")
        page.get_by_role("button").click()
        assert "not an address" in page.get_by_role("alert").inner_text()
        page.get_by_label("Your name").fill("<i>Vi</i>")
        page.get_by_role("button").click()
        assert "This is suggestion 1" in page.get_by_role("status").inner_text()

        bot.send(letter("Scribe", "APPLY 1", public=False))
        wait_for(lambda: 'class="on"' in (bot.site.folder.path / "index.html").read_text())
        page.goto(bot.url + "/")
        assert page.locator(".grid .on").count() == 1
        page.get_by_role("link", name="Sittings").click()
        page.click(".rows a")
        assert "from <i>Vi</i>" in page.inner_text(".card") and "<b>for luck</b>" in page.inner_text(".card")
