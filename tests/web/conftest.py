import asyncio
import http.client
import os
import shutil
import threading
from contextlib import closing, contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from nomicbot.service.running.runner import Service
from nomicbot.service.running.website import Website
from nomicbot.settings import load_settings
from tests.servers.fixtures import *  # noqa: F403
from tests.servers.loopback import wait_for
from tests.web.games import hostile_game, long_game, publish

# Without these, Chromium calls its makers at every start.
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def _missing(why):
    (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(why)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        _missing("no chromium on PATH (Debian: apt-get install chromium)")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _missing("playwright is not installed (it is in the dev extra)")
    root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox does not start as root.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE, chromium_sandbox=not root)


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """The site of a game whose players write markup, addresses and keys wherever they can."""
    folder = tmp_path_factory.mktemp("hostile")
    club = hostile_game(folder / "game")
    publish(club, folder / "site")
    club.close()
    return folder / "site"


@pytest.fixture(scope="session")
def lived(tmp_path_factory):
    """The site of a long game, which was kept fresh as it was played."""
    folder, site = tmp_path_factory.mktemp("lived"), None
    for club in long_game(folder / "game"):
        site = publish(club, folder / "site", whole=False, site=site)
    assert publish(club, folder / "site", site=site).folder.written == 0, "keeping it fresh missed a page"
    club.close()
    return folder / "site"


class _Proxy(BaseHTTPRequestHandler):
    """Passes what is under /nomic/ to a port on loopback, and rewrites nothing."""

    def __init__(self, *arguments, port):
        self.port = port
        super().__init__(*arguments)

    def do_GET(self):
        if not self.path.startswith("/nomic/"):
            return self.send_error(404)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request(self.command, self.path.removeprefix("/nomic"), body, dict(self.headers))
            answer = connection.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            return self.wfile.write(answer.read())

    do_POST = do_GET


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    """Serves a folder as any static host would, or a port behind a proxy, and gives its address."""
    servers = []

    def host(folder=None, port=None):
        handler = partial(_Proxy, port=port) if port else partial(_Quiet, directory=folder)
        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=servers[-1].serve_forever, args=(0.02,), daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield host
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def running(monkeypatch):
    """Closes a club's game, and runs the bot and its site on it, with the clock stopped."""
    monkeypatch.setattr("nomicbot.service.running.website._REST", 0)
    monkeypatch.setattr("nomicbot.service.running.website._SETTLE", 0.05)
    closed = []

    @contextmanager
    def running(club, **web):
        if club not in closed:
            club.close()
            closed.append(club)
        settings = load_settings(club.folder)
        settings.listener.port = 0
        for key, value in {"serve": True, "port": 0, **web}.items():
            setattr(settings.web, key, value)
        service = Service(settings, clock=lambda: club.now)
        website = Website(service)

        async def run():
            loop = asyncio.get_running_loop()
            website.send = lambda raw: asyncio.run_coroutine_threadsafe(
                service.submit(raw, "shell", vouched=True), loop
            ).result()
            await service.run()

        thread = threading.Thread(target=asyncio.run, args=(run(),))
        thread.start()
        try:
            wait_for(
                lambda: (
                    website.site.frame
                    and website.site.folder.progress
                    and (website.port or not settings.web.serve)
                )
            )
            website.url, website.service = f"http://127.0.0.1:{website.port}", service
            yield website
        finally:
            service.stop()
            thread.join()

    return running
