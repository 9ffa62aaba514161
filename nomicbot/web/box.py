"""The move box: a visitor's words, checked and rationed, made into a letter that holds one suggestion."""

import asyncio
import ipaddress
import time
from collections import deque
from collections.abc import Callable, Coroutine
from datetime import datetime
from email import message_from_bytes
from secrets import token_hex
from typing import Any, NamedTuple

from nomicbot.errors import Mistake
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


class BoxForm(NamedTuple):
    """What a visitor typed into the move box."""

    target: str = "rules"
    name: str = ""
    text: str = ""

    def tidied(self) -> "BoxForm":
        text = visible(self.text.replace("\r\n", "\n").replace("\r", "\n"))
        return BoxForm(self.target, " ".join(visible(self.name).split()), text.strip())

    def letter(self, bot: str, now: datetime) -> Outgoing:
        """Its address is made up, and serves once."""
        token = token_hex(12)
        body = f"{PHRASES[self.target]}\n{self.text}\n"
        return Outgoing(
            f"visitor-{token}@{DOMAIN}", self.name, bot, "A suggestion", body, f"<{token}@{DOMAIN}>", now
        )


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


class _Taken(NamedTuple):
    time: float
    visitor: str
    form: BoxForm
    number: asyncio.Task[int]


Hand = Callable[[BoxForm], Coroutine[Any, Any, int]]  # Gives the suggestion's number, or raises Turned.


class Box:
    """The move box: it checks and rations visitors' suggestions, and hands them to the game."""

    def __init__(self, hand: Hand, clock: Callable[[], float] = time.monotonic) -> None:
        self._hand, self._clock = hand, clock
        self._taken: deque[_Taken] = deque()

    async def take(self, form: BoxForm, host: str) -> int:
        _check(form)
        now, visitor = self._clock(), _visitor(host)
        while self._taken and self._taken[0].time <= now - HOUR:
            self._taken.popleft()
        own = [taken for taken in self._taken if taken.visitor == visitor]
        # A second click or a reload gets the first one's answer.
        taken = next((taken for taken in own if taken.form == form and not _failed(taken.number)), None)
        if taken is None:
            if len(own) >= MOST_FROM_ONE:
                raise _later(f"You have sent {MOST_FROM_ONE} suggestions within an hour.", own[0], now)
            if len(self._taken) >= MOST_FROM_ALL:
                raise _later("The box has had all that it takes in an hour.", self._taken[0], now)
            taken = _Taken(now, visitor, form, asyncio.create_task(self._hand(form)))
            self._taken.append(taken)
        return await asyncio.shield(taken.number)


def _check(form: BoxForm) -> None:
    if form.target not in PHRASES:
        raise Turned("Choose what your suggestion would change.")
    if not form.text:
        raise Turned("The suggestion has no text.")
    if len(form.text) > LONGEST_TEXT:
        raise Turned(f"The box takes up to {LONGEST_TEXT:,} characters. Send a longer one by mail.", 413)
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


def _later(why: str, oldest: _Taken, now: float) -> Turned:
    minutes = int(oldest.time + HOUR - now) // 60 + 1
    when = "a minute" if minutes == 1 else f"{min(minutes, 60)} minutes"
    return Turned(f"{why} Try again in {when}, or send it by mail.", 429, minutes * 60)
