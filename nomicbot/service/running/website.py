"""Wires the site to a game: writing it, keeping it fresh beside the running bot, and its move box."""

import asyncio
import logging
import threading
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from nomicbot.errors import Mistake
from nomicbot.service.game_folder import looking_at
from nomicbot.service.hosting.intake import official_list
from nomicbot.service.running.move_box import BoxDesk
from nomicbot.service.running.runner import Service
from nomicbot.settings import CONFIG, Settings
from nomicbot.store import Store
from nomicbot.web.box import Box, BoxForm
from nomicbot.web.inputs import Setup, Showing
from nomicbot.web.site import Site

PUBLISHING = "The site cannot be written"
SERVED = "site"  # In the game's folder, when it is served and `web.site` names no other.

_SETTLE = 0.2  # Seconds in which a run of messages becomes one writing.
_REST = 4  # After a writing, times the processor time that it took, so that mail keeps most of it.
_LONGEST_REST = 30.0
_RETRY = 60.0
_PATIENCE = 5.0  # Seconds that a visitor waits for their suggestion's page.

log = logging.getLogger(__name__)


def site_in(path: Path, settings: Settings, *, served: bool = False) -> Site:
    """A copy that another host serves can reach the move box only by the bot's public address."""
    if settings.folder.resolve().is_relative_to(path.resolve()):
        raise Mistake(
            f"{path} holds the game's own files, which a web host would then give to anyone. "
            "Give the site a folder of its own."
        )
    url = _public_address(settings)
    elsewhere = f"{url}/suggest" if url and settings.web.serve else None
    box = "suggest" if served and not (elsewhere and settings.web.site) else elsewhere
    return Site(path, Setup(settings.bot.address, url, box, settings.folder / "templates"))


def _public_address(settings: Settings) -> str | None:
    url = settings.web.url
    if not url:
        return None
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not set(url) & set(" ;,'\"@?#"):
            return url.rstrip("/")
    raise Mistake(f'{CONFIG}: web.url must be an address such as "https://nomic.example.org", not "{url}".')


def write_site(site: Site, settings: Settings, *, whole: bool, stop: threading.Event | None = None) -> None:
    """Reads through a connection of its own, so it may run on any thread, and beside the bot."""
    with Store.open(settings.database_url, settings.folder) as store:
        shown = Showing(looking_at(settings, store), official_list(store.state, settings))
        site.write(shown, store, whole=whole, stop=(stop or threading.Event()).is_set)


class Website:
    """Joins a service that has not begun to run."""

    def __init__(self, service: Service) -> None:
        settings = service.settings
        self.site = site_in(
            settings.web.site or settings.folder / SERVED, settings, served=settings.web.serve
        )
        self.port: int | None = None  # Once it is served.
        self._service, self._desk = service, BoxDesk(service)
        self._writing = asyncio.Lock()
        self._hurried: set[asyncio.Task[bool]] = set()
        self._grown, self._stop = asyncio.Event(), threading.Event()
        service.after_commit.append(self._grown.set)
        service.companions.append(self._keep_fresh)
        if settings.web.serve:
            if not (find_spec("starlette") and find_spec("uvicorn")):
                raise Mistake(
                    f"{CONFIG}: web.serve needs the web extra. In a clone, run: pip install '.[web]'"
                )
            service.companions.append(self._serve)

    async def catch_up(self) -> bool:
        """Writes what has changed. Trouble with the site is reported, and stops nothing else."""
        async with self._writing:
            with self._service.monitor.attempt(PUBLISHING):
                await asyncio.to_thread(
                    write_site, self.site, self._service.settings, whole=False, stop=self._stop
                )
                return True
        return False

    async def _keep_fresh(self) -> None:
        log.info("Keeping the site fresh in %s.", self.site.folder.path)
        try:
            while True:
                self._grown.clear()
                began = time.process_time()
                written = await self.catch_up()
                await asyncio.sleep(min(_REST * (time.process_time() - began), _LONGEST_REST))
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if written else _RETRY):
                        await self._grown.wait()
                await asyncio.sleep(_SETTLE)
        finally:
            self._stop.set()

    async def _serve(self) -> None:
        from nomicbot.web.server import Pages, listen, serve

        web = self._service.settings.web
        with listen(web.host, web.port) as listening:
            self.port = listening.getsockname()[1]
            host = f"[{web.host}]" if ":" in web.host else web.host
            log.info("Serving the site at http://%s:%d/", host, self.port)
            await serve(Pages(self.site, Box(self._hand, read=self._desk.read)), listening)

    async def _hand(self, form: BoxForm) -> int:
        """The visitor is sent on to the suggestion's page, so that is written at once."""
        number = await self._desk.hand(form)
        self._hurried.add(writing := asyncio.create_task(self.catch_up()))
        writing.add_done_callback(self._hurried.discard)
        await asyncio.wait([writing], timeout=_PATIENCE)
        return number
