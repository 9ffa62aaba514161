"""Plays a pack's demo.toml through the real service: SMTP on loopback in, Maildirs out."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path
from secrets import token_hex

import aiosmtplib
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from nomicbot.errors import Mistake
from nomicbot.mail.compose import Outgoing, compose
from nomicbot.mail.transport.maildir import maildir_of
from nomicbot.packs import load_pack, pack_folder, read_toml
from nomicbot.service.opening import open_game
from nomicbot.service.running.runner import Service
from nomicbot.settings import Values, load_settings

DOMAIN = "nomic.example"
LIST, BOT = f"game@{DOMAIN}", f"bot@{DOMAIN}"
SPAN = re.compile(r"([0-9]{1,3}) (minute|hour|day|week)s?")


class Scene(BaseModel):
    """One step of a pack's `demo.toml`."""

    model_config = ConfigDict(extra="forbid")

    say: str = ""
    sender: str | None = Field(default=None, alias="from")
    text: str = ""
    subject: str = "Nomic"
    private: bool = False
    reply: str | None = None
    vouched: bool = False
    wait: str | None = Field(default=None, pattern=f"^{SPAN.pattern}$")
    quiet: bool = False
    show: str = ""

    @property
    def span(self) -> timedelta:
        found = SPAN.fullmatch(self.wait or "")
        return timedelta(**{f"{found[2]}s": int(found[1])}) if found else timedelta()


def read_script(pack: Path) -> list[Scene]:
    """The scenes of a pack's demo."""
    path = pack / "demo.toml"
    try:
        return [Scene.model_validate(step) for step in read_toml(path).get("step", ())]
    except ValidationError as error:
        fault = error.errors()[0]
        raise Mistake(f"{path}: in a step, {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None


def address_of(name: str) -> str:
    return f"{re.sub('[^a-z0-9]', '', name.lower())}@{DOMAIN}"


class Stage:
    """A game whose clock the demo can move."""

    def __init__(self, folder: Path, game: str, weeks_ago: int) -> None:
        today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        monday = today - timedelta(days=today.weekday(), weeks=weeks_ago)
        values: Values = {"bot": {"address": BOT}, "list": {"address": LIST}, "listener": {"port": 0}}
        scribe = address_of("Scribe") if "scribe" in load_pack(pack_folder(game)).officers else None
        open_game(folder, game=game, values=values, admin=address_of("Admin"), scribe=scribe, start=monday)
        self._now = monday + timedelta(days=1, hours=9)
        self.folder, self.service = folder, Service(load_settings(folder), clock=self.clock)
        self._written = 0

    def clock(self) -> datetime:
        return self._now

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        bot = asyncio.create_task(self.service.run())
        ready = asyncio.create_task(self.service.ready.wait())
        try:
            await asyncio.wait([bot, ready], return_when=asyncio.FIRST_COMPLETED)
            if not bot.done():
                await self.service.rest()
                yield
        finally:
            ready.cancel()
            self.service.stop()
            await bot

    async def wait(self, span: timedelta) -> None:
        """Stops at each duty on the way, as a bot that was never down would."""
        end = self.clock() + span
        while self.clock() < end:
            due = self.service.office.clerk.next_due()
            self._now = due if due and self.clock() < due < end else end
            await self.service.rest()

    def letter(self, step: Scene) -> Outgoing:
        assert step.sender
        address, subject, body = address_of(step.sender), step.subject, step.text.strip()
        thread: tuple[str, ...] = ()
        if step.reply:
            parent = self._newest(address, step.reply)
            subject, thread = f"Re: {parent['Subject'].removeprefix('Re: ')}", (str(parent["Message-ID"]),)
        to = BOT if step.private else LIST
        return Outgoing(
            address, step.sender, to, subject, body, f"<{token_hex(8)}@{DOMAIN}>", self.clock(), thread
        )

    async def send(self, letter: Outgoing, vouched: bool) -> None:
        self._now += timedelta(seconds=10)
        if vouched:
            await self.service.submit(compose(letter), "shell", vouched=True)
        else:
            await aiosmtplib.send(
                compose(letter),
                sender=letter.sender,
                recipients=[letter.to],
                hostname="127.0.0.1",
                port=self.service.listener_port,
                start_tls=False,
                local_hostname="localhost",
            )
        await self.service.rest()

    def new_mail(self) -> Iterator[EmailMessage]:
        """What the bot has written since the last look, but for the posts that it relays."""
        for mail in list(self.service.office.store.outbox.all(self._written)):
            self._written += 1
            message = _parsed(mail.raw)
            if message["Auto-Submitted"]:
                yield message

    def _newest(self, address: str, words: str) -> EmailMessage:
        for path in sorted(maildir_of(self.folder, address).glob("new/*"), reverse=True):
            message = _parsed(path.read_bytes())
            if words in message["Subject"]:
                return message
        raise Mistake(f'The demo answers a message about "{words}", but {address} has none.')


def _parsed(raw: bytes) -> EmailMessage:
    return message_from_bytes(raw, EmailMessage, policy=policy.default)
