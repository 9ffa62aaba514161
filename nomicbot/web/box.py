"""The move box: a visitor's words, checked and rationed, made into a letter that holds one suggestion."""

import asyncio
import ipaddress
import time
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from datetime import datetime
from email import message_from_bytes
from hashlib import sha256
from secrets import token_hex
from typing import Any, NamedTuple

from nomicbot.errors import Mistake
from nomicbot.game.referee import DigestItem
from nomicbot.mail.compose import Outgoing
from nomicbot.reading.lines import Line
from nomicbot.web.privacy import visible

LONGEST_TEXT, LONGEST_NAME = 4000, 40
PHRASES = {
    "rules": "I suggest the following change(s) to the Rules:",
    "mapping": "I suggest the following modification(s) to the Mapping:",
}
DOMAIN = "web.invalid"  # RFC 2606: no mail can ever reach it.
HOUR = 3600
MOST_FROM_ONE, MOST_FROM_ALL = 10, 100  # In any hour.
READINGS = 6  # So many times as many may be read.


class BoxForm(NamedTuple):
    """What a visitor typed into the move box."""

    target: str = "rules"
    name: str = ""
    text: str = ""
    ticket: str = ""  # Given with the bot's reading. However often it is sent, it makes one suggestion.
    again: bool = False  # The same visitor has sent the same words lately.

    def tidied(self) -> "BoxForm":
        text = visible(self.text.replace("\r\n", "\n").replace("\r", "\n"))
        return self._replace(name=" ".join(visible(self.name).split()), text=text.strip())

    def ticketed(self, serial: str = "") -> "BoxForm":
        serial = serial or token_hex(8)
        words = sha256(repr((serial, self.target, self.name, self.text)).encode()).hexdigest()
        return self._replace(ticket=serial + words[:16])

    @property
    def was_read(self) -> bool:
        """Whether these are the very words that the ticket was given for."""
        return self == self.ticketed(self.ticket[:16])

    def sender(self) -> str:
        """Its address is made up, and serves once."""
        token = sha256(self.ticket.encode()).hexdigest()[:24] if self.ticket else token_hex(12)
        return f"visitor-{token}@{DOMAIN}"

    def letter(self, bot: str, now: datetime) -> Outgoing:
        body, sender = f"{PHRASES[self.target]}\n{self.text}\n", self.sender()
        return Outgoing(sender, self.name, bot, "A suggestion", body, f"<{sender}>", now)


class BoxReading(NamedTuple):
    """What the bot makes of a form: all that the receipt for a letter would say."""

    target: str
    text: str
    item: DigestItem | None = None  # None when a clause fails on it.
    rewordings: Sequence[tuple[str, str]] = ()
    names_cells: bool = False  # It is offered as a rule, and would do as a change to the Mapping.


def typed_lines(raw: bytes) -> list[Line]:
    """A letter from the box, just as it was typed: nothing in it is a quotation or a signature."""
    body = message_from_bytes(raw).get_payload(decode=True)
    text = body.decode(errors="replace") if isinstance(body, bytes) else ""
    return [Line(line.removesuffix("\r")) for line in text.split("\n")]


class Turned(Mistake):
    """The box did not take it. `status` is for HTTP."""

    def __init__(self, text: str, status: int = 422, wait: int = 0) -> None:
        super().__init__(text)
        self.status, self.wait = status, wait


class _HourlyRation:
    """So many in any hour from one visitor, and so many from all."""

    def __init__(self, done: str, times: int = 1) -> None:
        self._done, self._one, self._all = done, times * MOST_FROM_ONE, times * MOST_FROM_ALL
        self._spent: deque[tuple[float, str]] = deque()

    def spend(self, host: str, now: float) -> None:
        while self._spent and self._spent[0][0] <= now - HOUR:
            self._spent.popleft()
        visitor = _visitor(host)
        own = [then for then, who in self._spent if who == visitor]
        if len(own) >= self._one:
            raise _later(f"You have {self._done} {self._one} suggestions within an hour.", own[0], now)
        if len(self._spent) >= self._all:
            raise _later("The box has had all that it takes in an hour.", self._spent[0][0], now)
        self._spent.append((now, visitor))


Hand = Callable[[BoxForm], Coroutine[Any, Any, int]]  # Gives the suggestion's number, or raises Turned.


class Box:
    """The move box: it checks and rations visitors' suggestions, and hands them to the game."""

    def __init__(
        self,
        hand: Hand,
        clock: Callable[[], float] = time.monotonic,
        read: Callable[[BoxForm], BoxReading] = lambda form: BoxReading(form.target, form.text),
    ) -> None:
        self._hand, self._clock, self._read = hand, clock, read
        self._sent, self._tried = _HourlyRation("sent"), _HourlyRation("tried", READINGS)
        self._taken: dict[tuple[str, BoxForm], tuple[str, asyncio.Task[int]]] = {}  # With its ticket.

    def count_a_try(self, host: str) -> None:
        self._tried.spend(host, self._clock())

    def read(self, form: BoxForm, host: str) -> BoxReading:
        _check(form)
        self.count_a_try(host)
        return self._read(form)

    async def take(self, form: BoxForm, host: str) -> int:
        _check(form)
        words = _visitor(host), form._replace(ticket="")
        ticket, task = self._taken.get(words, (form.ticket, None))
        # A second click gets the first one's answer. Only the game can tell whether a later one is new.
        if task is None or _failed(task) or (task.done() and not (ticket and ticket == form.ticket)):
            self._sent.spend(host, self._clock())
            again = task is not None and not _failed(task)
            task = asyncio.create_task(self._hand(form._replace(again=again)))
            self._taken[words] = form.ticket, task
            if len(self._taken) > MOST_FROM_ALL:
                del self._taken[next(iter(self._taken))]
        return await asyncio.shield(task)


def _check(form: BoxForm) -> None:
    if form.target not in PHRASES:
        raise Turned("Choose what your suggestion would change.")
    if not form.text:
        raise Turned("The suggestion has no text.")
    if len(form.text) > LONGEST_TEXT:
        limit = f"The box takes up to {LONGEST_TEXT:,} characters, and this has {len(form.text):,}."
        raise Turned(f"{limit} It is all still here: shorten it, or send it by mail.", 413)
    if len(form.name) > LONGEST_NAME:
        raise Turned(f"A name can be up to {LONGEST_NAME} characters long.")
    if "@" in form.name:
        raise Turned("Give a name and not an address, or leave it empty. The bot will not write to you.")


def _visitor(host: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or f"{int(address) >> 64:x}/64")


def _failed(task: asyncio.Task[int]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)


def _later(why: str, oldest: float, now: float) -> Turned:
    minutes = int(oldest + HOUR - now) // 60 + 1
    when = "a minute" if minutes == 1 else f"{min(minutes, 60)} minutes"
    return Turned(f"{why} Try again in {when}, or send it by mail.", 429, minutes * 60)
