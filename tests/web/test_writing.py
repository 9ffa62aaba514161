import socket
import threading

import pytest
from typer.testing import CliRunner

from nomicbot.cli import app
from nomicbot.errors import Mistake
from nomicbot.service.running import website
from nomicbot.service.running.runner import Service
from nomicbot.web import views
from tests.club import letter
from tests.servers.loopback import wait_for
from tests.service.bot import open_quiet_game
from tests.web.games import files, new_club, publish


def test_a_vote_rewrites_a_handful_of_files_even_after_a_restart(club, tmp_path):
    path = tmp_path / "site"
    number = club.put_to_vote("Players wear hats.")
    site = publish(club, path)
    stamps = {file: file.stat().st_mtime_ns for file in path.rglob("[!.]*.*")}
    club.post("Bob", f"I vote FOR proposal {number}.")
    publish(club, path, whole=False, site=site)
    changed = {str(file.relative_to(path)) for file in stamps if file.stat().st_mtime_ns != stamps[file]}
    assert {"index.html", "proposals/1.html", "players/2-bob.html", "feed.xml", "state.json"} <= changed
    assert site.folder.written + site.folder.kept < 15 < len(stamps)

    club.post("Carol", f"I vote FOR proposal {number}.")
    restarted = publish(club, path, whole=False)
    assert restarted.folder.written < 10
    assert publish(club, path, site=restarted).folder.written == 0


def test_a_long_index_is_paged_and_its_old_pages_stay_as_they_are(club, tmp_path, monkeypatch):
    monkeypatch.setattr(views, "PAGE", 4)
    path = tmp_path / "site"
    site, seen = publish(club, path), []
    for count in range(6):
        club.post("Bob", f"Chatter {count}.")
        publish(club, path, whole=False, site=site)
        seen.append((path / "messages/page-1.html").stat().st_mtime_ns)
    assert len(set(seen)) == 1
    pages = [(path / f"messages/page-{part}.html").read_text() for part in (1, 2, 3)]
    assert [page.count('class="number"') for page in pages] == [4, 4, 2]
    assert publish(club, path, site=site).folder.written == 0


def test_only_its_own_files_are_ever_replaced_or_removed(club, found, tmp_path):
    path = tmp_path / "site"
    (path / "players").mkdir(parents=True)
    for name in ("CNAME", "players/photos.html", "index.html"):
        (path / name).write_text("mine")
    with pytest.raises(Mistake, match=r"index\.html is not the site's own file"):
        publish(club, path)
    assert (path / "index.html").read_text() == "mine"
    (path / "index.html").unlink()
    publish(club, path, whole=False)
    assert (path / "players/1-alice.html").exists()

    (tmp_path / "outside.html").write_text("mine")
    with (path / ".nomicbot-files").open("a") as names:
        names.write("../outside.html\n")
    publish(found(), path, whole=False)  # Another game, without Alice.
    assert not (path / "players/1-alice.html").exists()
    assert [files(path)[name] for name in ("CNAME", "players/photos.html")] == ["mine", "mine"]
    assert (tmp_path / "outside.html").exists()


def test_a_writing_that_is_cut_short_is_made_good_by_the_next(club, tmp_path):
    site, stop = publish(club, tmp_path / "site"), threading.Event()
    club.propose("Players wear hats.")
    stop.set()
    website.write_site(site, club.settings, whole=False, stop=stop)
    assert not (tmp_path / "site/proposals/1.html").exists()
    publish(club, tmp_path / "site", whole=False, site=site)
    assert (tmp_path / "site/proposals/1.html").exists()


def test_the_command_writes_the_site_with_the_games_own_style_and_names_each_mistake(club, tmp_path):
    def run(*arguments, **settings):
        return CliRunner().invoke(app, ["-C", str(club.folder), "site", *map(str, arguments)], env=settings)

    own = club.folder / "templates/web"
    own.mkdir(parents=True)
    (own / "style.css").write_text("body { color: teal }")
    assert "0 unchanged" in run(tmp_path / "site", NOMICBOT_WEB__URL="https://example.org/nomic/").output
    written = files(tmp_path / "site")
    assert written["style.css"] == "body { color: teal }"
    assert '<link href="https://example.org/nomic/messages/2.html"/>' in written["feed.xml"]

    assert "Say where" in str(run().exception)
    assert "the game's own files" in str(run(club.folder).exception)
    assert "not a folder" in str(run(tmp_path / "site/index.html").exception)
    assert "web.url must be" in str(run(tmp_path / "site", NOMICBOT_WEB__URL="javascript:x").exception)
    (own / "rule.html").write_text("{{ nonsense }}")
    assert "rule.html failed" in str(run(tmp_path / "site").exception)


def test_run_once_brings_the_site_up_to_date(tmp_path, monkeypatch):
    monkeypatch.setattr("nomicbot.cli.run.start_logging", lambda level: None)
    folder = open_quiet_game(tmp_path / "game")
    done = CliRunner().invoke(
        app, ["-C", str(folder), "run", "--once", "-q"], env={"NOMICBOT_WEB__SITE": "www"}
    )
    assert done.exit_code == 0, done.exception
    assert "Rule 29" in (folder / "www/rules/index.html").read_text()


def test_trouble_with_the_site_is_reported_and_holds_up_no_mail(tmp_path, running):
    club, path = new_club(tmp_path / "game"), tmp_path / "site"
    with running(club, serve=False, site=path) as bot:
        (path / "players/1-dana.html").write_text("mine")
        bot.send(letter("Dana", "I join the game as Dana."))
        wait_for(lambda: website.PUBLISHING in bot.service.monitor.troubles)
        (path / "players/1-dana.html").unlink()
        bot.send(letter("Eve", "I join the game as Eve."))
        wait_for(lambda: "Eve" in (path / "index.html").read_text())
        assert "Dana" in (path / "players/1-dana.html").read_text()
        wait_for(lambda: not bot.service.monitor.troubles)


def test_serving_says_what_is_missing(club, monkeypatch):
    from nomicbot.web.server import listen

    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Mistake, match=r"in use.*web\.port"):
        listen(*taken.getsockname())
    monkeypatch.setattr(website, "find_spec", lambda name: None)
    club.settings.web.serve = True
    with pytest.raises(Mistake, match="web extra"):
        website.Website(Service(club.settings))
