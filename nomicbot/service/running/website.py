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
from nomicbot.game.referee import (
    WEB,
    Envelope,
    MailingList,
    Mover,
    Play,
    Refused,
    SuggestionMade,
    Undecided,
    move_box_allowed,
    play_move,
)
from nomicbot.mail.compose import compose
from nomicbot.reading.moves import Suggest
from nomicbot.service.game_folder import equipment_of, looking_at
from nomicbot.service.running.runner import Service
from nomicbot.settings import CONFIG, Settings
from nomicbot.store import Store, StoreTrouble
from nomicbot.web.box import Box, BoxForm, Turned
from nomicbot.web.showing import Setup, Showing
from nomicbot.web.site import Site

PUBLISHING = "The site cannot be written"
SERVED = "site"  # In the game's folder, when it is served and `web.site` names no other.

_SETTLE = 0.2  # Seconds in which a run of messages becomes one writing.
_REST = 4  # After a writing, times the processor time that it took, so that mail keeps most of it.
_LONGEST_REST = 30.0
_RETRY = 60.0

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
        official = [found.address for found in store.state[MailingList].all() if found.official]
        own = settings.list.address
        shown = Showing(looking_at(settings, store), own if own in official or not official else official[0])
        site.write(shown, store, whole=whole, stop=(stop or threading.Event()).is_set)


class Website:
    """Joins a service that has not begun to run."""

    def __init__(self, service: Service) -> None:
        settings = service.settings
        self.site = site_in(
            settings.web.site or settings.folder / SERVED, settings, served=settings.web.serve
        )
        self.port: int | None = None  # Once it is served.
        self._service = service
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
            await serve(Pages(self.site, Box(self._hand)), listening)

    async def _hand(self, form: BoxForm) -> int:
        """Plays a visitor's suggestion as a letter, and finds out what became of it."""
        service = self._service
        store, letter = service.office.store, form.letter(service.settings.bot.address, service.clock())
        try:
            self._rehearse(form, letter.sender)
            before = store.next_entry - 1
            await service.submit(compose(letter), WEB)
            for entry in store.entries(after=before):
                for fact in store.facts_of(entry.number) if entry.sender == letter.sender else ():
                    if isinstance(made := fact.event(), SuggestionMade):
                        return made.number
        except Turned:
            raise
        except (Mistake, StoreTrouble) as trouble:
            log.warning("The move box could not take a suggestion: %s", trouble)
            raise Turned("The bot cannot take it just now. Try again later.", 503) from None
        raise Turned("The bot could not enter it as a suggestion. Try another name, or send it by mail.")

    def _rehearse(self, form: BoxForm, sender: str) -> None:
        """A visitor gets no receipt, so hears the rules' refusal here, and it troubles no officer."""
        service, store = self._service, self._service.office.store
        play = Play(equipment_of(service.settings, store), store.next_entry, service.clock())
        if not move_box_allowed(play):
            raise Turned("The game takes no suggestions from this site now.", 403)
        envelope = Envelope(address=sender, place="private", name=form.name, via=WEB)
        move = Suggest(target="mapping" if form.target == "mapping" else "rules", text=form.text)
        try:
            # A clause that fails is left to the real move, which reports it.
            with suppress(Undecided), play.rehearsal():
                play_move(play, Mover(envelope), move)
        except Refused as refusal:
            raise Turned(str(refusal)) from None
