"""The running bot: it reads the mailbox, then settles what is due, and sends beside both."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

from nomicbot.errors import Mistake
from nomicbot.mail.limits import MESSAGE_BYTES
from nomicbot.mail.transport.connection import Backoff, in_thread
from nomicbot.mail.transport.idle import Watcher
from nomicbot.mail.transport.imap import Mailbox
from nomicbot.mail.transport.listener import MailListener
from nomicbot.mail.transport.oauth import Tokens
from nomicbot.service.clerk import Clerk
from nomicbot.service.running import restoring, shadow, spool
from nomicbot.service.running.alarm import Alarm
from nomicbot.service.running.backups import keep_backups
from nomicbot.service.running.inbox import Inbox
from nomicbot.service.running.monitoring import Monitor, Reporter
from nomicbot.service.running.office import ClerksOffice, Hire, TimeSource
from nomicbot.service.running.sending import OutboxSender, Pause
from nomicbot.service.running.timekeeper import Timekeeper, real_time, uptime
from nomicbot.settings import Settings
from nomicbot.store import Store

READING = "The mailbox cannot be read"
SETTLING = "Deadlines cannot be settled"
SENDING = "Mail cannot be sent"
CLOCK = "The machine's clock is in doubt"
SPOOLING = "Messages from the shell cannot be played"
SAVING = "The daily backup cannot be written"

_PULSE = 0.25  # Seconds between looks at the spool and the clock.
_PATIENCE = 0.5  # How long a message from elsewhere lets the mailbox go first.
_LINGER = 5.0  # How long the SMTP connection stays open for more mail.
_BACKUP_CHECK = 300.0  # Seconds between looks for the day's backup.
_GRACE = 3.0  # How long a stop waits for the message being sent.

log = logging.getLogger(__name__)


class Service:
    """Runs once. Call its methods on its event loop's thread; `stop` and `wake` work from any."""

    def __init__(self, settings: Settings, *, clock: TimeSource | None = None, hire: Hire = Clerk) -> None:
        """A `clock` of the caller's own is believed when it leaps."""
        self._time = Timekeeper(clock or real_time, (lambda: clock().timestamp()) if clock else uptime)
        self.settings, self.clock = settings, self._time.now
        self.after_commit: list[Callable[[], object]] = []  # Called soon after the journal has grown.
        self.companions: list[Callable[[], Coroutine[Any, Any, None]]] = []  # Run as long as the bot does.
        self.ready = asyncio.Event()  # The store is open, and the listener listens.
        self.listener_port: int | None = None
        self.monitor = Monitor(settings.folder)
        self._hire = hire
        self._loop: asyncio.AbstractEventLoop | None = None
        self._stopping, self._look, self._post = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._back_up, self._outages, self._outages_saved = asyncio.Event(), 0, 0
        self._inbox: Inbox | None = None
        self._handed: list[tuple[Callable[[Clerk], None], asyncio.Future[None]]] = []  # Not by IMAP.
        self._grown = False
        self._reading = self._sending = True  # For `rest`.

    async def run(self, once: bool = False) -> None:
        """Until `stop`. With `once`, does one round and sends what is due. Raises Busy."""
        self._loop = asyncio.get_running_loop()
        try:
            async with AsyncExitStack() as held:
                await self._open(held, once)
                self.ready.set()
                await (self._until_stopped(self._once()) if once else self._serve())
        finally:
            self._loop = None
            for _, committed in self._handed:
                if not committed.done():
                    committed.set_exception(Mistake("The bot is stopping. Try again later."))

    def stop(self) -> None:
        self._soon(self._stopping.set)

    def wake(self) -> None:
        """Starts a round now, as after a step of the clock."""
        self._soon(self._look.set)
        self._soon(self._post.set)

    async def rest(self) -> None:
        """Starts a round, and returns when it is over and no more mail can be sent for now."""
        self._look.set()
        self._post.set()
        while not self._stopping.is_set() and (
            self._look.is_set() or self._reading or self._post.is_set() or self._sending
        ):
            await asyncio.sleep(0.005)

    async def submit(
        self, raw: bytes, via: str, *, envelope_to: tuple[str, ...] = (), vouched: bool = False
    ) -> None:
        """Plays a message that arrives now, and returns once it is committed. Raises StoreTrouble."""
        if not self._loop or not self.ready.is_set() or self._stopping.is_set():
            raise Mistake("The bot is not running. Try again later.")
        now, committed = self.clock(), self._loop.create_future()

        def play(clerk: Clerk) -> None:
            processed = max(self.clock(), now)
            clerk.receive(raw, now, processed=processed, via=via, envelope_to=envelope_to, vouched=vouched)

        self._handed.append((play, committed))
        self._look.set()
        if self._inbox:  # Earlier mail goes first, unless the server keeps us waiting.
            await asyncio.wait([committed], timeout=_PATIENCE)
        if self._loop and not (self._inbox and self._inbox.catching_up):
            self._play_handed()
        await committed

    async def _open(self, held: AsyncExitStack, once: bool) -> None:
        settings, tokens = self.settings, Tokens(self.settings)
        store = held.enter_context(Store.open(settings.database_url, settings.folder, write=True))
        self.office = ClerksOffice(settings, store, self._hire, self._committed)
        self._time.recall(store.note("clock"), store.state.time)
        with self.office.work() as clerk:
            shadow.begin_run(clerk, self.clock())
            self._restored = restoring.is_catching_up(clerk)
        held.callback(lambda: self.monitor.beat("finished" if once else "stopped"))
        held.callback(self._announce)
        self._sender = OutboxSender(self.office, tokens, self.monitor, self._time.machine)
        held.push_async_callback(self._sender.courier.close)
        self._reporter = Reporter(self.office, self.monitor, self.clock, self._send_unstored)
        self._alarm = Alarm(self.clock, self.wake)
        if settings.imap.host:
            self._mailbox = Mailbox(settings.imap, tokens, read_junk=settings.mode == "builtin")
            self._inbox = Inbox(self.office, self._mailbox, self._time)
            held.push_async_callback(self._close_mailbox)
            log.info("Reading the mailbox of %s at %s.", settings.imap.user, settings.imap.host)
        else:
            self.monitor.well(READING)
        if once:
            return
        spool.prepare(settings.folder)
        self._alarm.start()
        held.callback(self._alarm.close)
        if not settings.imap.host:
            listener = MailListener(settings, self._keep, largest=MESSAGE_BYTES)
            self.listener_port = await listener.start()
            held.callback(listener.close)
            where = f"{settings.listener.host}:{self.listener_port}"
            log.info("Listening for %s on %s.", settings.listener.protocol.upper(), where)
        elif settings.imap.idle:
            watcher = Watcher(Mailbox(settings.imap, tokens), lambda: self._soon(self._look.set))
            watcher.start()
            held.callback(watcher.stop)
        log.info("Sending mail to %s.", settings.smtp.host or f"Maildirs in {settings.folder / 'mail'}")

    async def _close_mailbox(self) -> None:
        if self._reading:
            self._mailbox.interrupt()
        else:
            await in_thread(self._mailbox.close)

    async def _keep(self, raw: bytes, envelope_to: tuple[str, ...]) -> None:
        await self.submit(raw, "listener", envelope_to=envelope_to)
        log.info("Took a message for %s.", " and ".join(envelope_to))

    async def _serve(self) -> None:
        sending = asyncio.create_task(self._send_always())
        try:
            others = [companion() for companion in (*self.companions, self._save_always)]
            await self._until_stopped(self._rounds(), self._pulse(), _outlive(sending), *others)
            self._post.set()
            await asyncio.wait([sending], timeout=_GRACE)  # Cutting it off could send a message twice.
        finally:
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
        log.info("Stopped.")

    async def _until_stopped(self, *jobs: Coroutine[Any, Any, None]) -> None:
        """The end of any one of them ends them all."""
        tasks: list[asyncio.Task[Any]] = [asyncio.create_task(job) for job in (self._stopping.wait(), *jobs)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._stopping.set()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for task in done:
            task.result()

    async def _once(self) -> None:
        await self._round(drain=True)
        await self._save()
        self._reporter.report()
        while (pause := await self._send_due()) and pause.paced:
            self.monitor.beat()
            await asyncio.sleep(pause.seconds)

    async def _save(self) -> None:
        """A restore cannot repeat the order of play after an outage, so the newest backup must hold it."""
        outages = self._outages
        with self.monitor.attempt(SAVING):
            afresh = outages > self._outages_saved
            await in_thread(partial(keep_backups, self.settings, self.clock().date(), afresh=afresh))
            self._outages_saved = outages

    async def _save_always(self) -> None:
        while True:
            self._back_up.clear()
            await self._save()
            await _wait(self._back_up, _BACKUP_CHECK)

    async def _rounds(self) -> None:
        poll = self.settings.imap.poll_seconds
        backoff = Backoff(longest=max(poll, 120))
        while True:
            self._look.clear()
            if await self._round():
                backoff.reset()
                await _wait(self._look, poll)
            else:
                await _wait(self._look, backoff.next())

    async def _round(self, *, drain: bool = False) -> bool:
        """A deadline is settled only when the mailbox has been read past it."""
        self._reading, began, sure, read = True, self.clock(), self._time.sure, not self._inbox
        late = False
        if self._inbox:
            with self.monitor.attempt(READING):
                late = not self._restored and restoring.is_overdue(self.office.clerk, began)
                await self._inbox.read()
                read = True
        self._reading = False
        if read and sure and self._restored:
            with self.monitor.attempt(SETTLING):
                with self.office.work() as clerk:
                    restoring.finish_catching_up(clerk, began)
                self._restored = False
            read = not self._restored
        self._play_handed()
        if drain and not (self._restored and self._inbox):
            with self.monitor.attempt(SPOOLING), self.office.work() as clerk:
                spool.drain(self.settings.folder, clerk, self.clock())
        self._watch_clock()
        if read:
            with self.monitor.attempt(SETTLING):
                self._time.note(self._keep_time)
                if sure:
                    with self.office.work() as clerk:
                        late = late or restoring.is_overdue(clerk, began)
                        clerk.tick(began)
                    if late:
                        self._outages += 1
                        self._back_up.set()
                    due = clerk.next_due()
                    self._alarm.set(due if due and due > began else None)
                elif self._time.sure:  # The mail has just settled the doubt.
                    self._look.set()
                return True
        return False

    def _keep_time(self, note: str) -> None:
        with self.office.work():
            self.office.store.set_note("clock", note)

    def _watch_clock(self) -> None:
        complaint = self._time.complaint()
        if bool(complaint) != (CLOCK in self.monitor.troubles):
            self._look.set()
        if complaint:
            self.monitor.trouble(CLOCK, complaint)
        else:
            self.monitor.well(CLOCK)

    def _send_unstored(self, address: str, raw: bytes) -> None:
        self._sender.unstored.append((address, raw))
        self._post.set()

    def _play_handed(self) -> None:
        while self._handed:
            play, committed = self._handed.pop(0)
            if committed.done():  # Its sender has gone, and will send it again.
                continue
            try:
                with self.office.work() as clerk:
                    play(clerk)
            except Exception as error:
                committed.set_exception(error)
            else:
                committed.set_result(None)

    async def _send_always(self) -> None:
        backoff = Backoff()
        while not self._stopping.is_set():
            self._post.clear()
            if pause := await self._send_due():
                backoff.reset()
                if not await _wait(self._post, min(pause.seconds, _LINGER)) and pause.seconds > _LINGER:
                    await self._sender.courier.close()
                    await _wait(self._post, pause.seconds - _LINGER)
            else:  # New mail is no reason to knock at a failing server sooner.
                retry = time.monotonic() + backoff.next()
                while not self._stopping.is_set() and await _wait(self._post, retry - time.monotonic()):
                    self._post.clear()

    async def _send_due(self) -> Pause | None:
        """None after trouble, or when stopping."""
        self._sending, pause = True, None
        while not pause and not self._stopping.is_set():
            with self.monitor.attempt(SENDING):
                pause = await self._sender.send_one()
            if SENDING in self.monitor.troubles:
                break
        self._sending = False
        return pause

    async def _pulse(self) -> None:
        backoff = Backoff(longest=20)
        while True:
            self._watch_clock()
            self._alarm.notice_steps()
            self._reporter.report()
            self.monitor.beat()
            with self.monitor.attempt(SPOOLING):
                # A restored game must come to what it published before it takes anything new.
                for path in [] if self._restored and self._inbox else spool.waiting(self.settings.folder):
                    await self.submit(path.read_bytes(), "shell", vouched=True)
                    path.unlink()
                    log.info("Played a message from the shell.")
                backoff.reset()
            await asyncio.sleep(backoff.next() if SPOOLING in self.monitor.troubles else _PULSE)

    def _committed(self) -> None:
        self._post.set()
        if not self._grown and self._loop:
            self._loop.call_later(0.05, self._announce)  # A run of commits is announced together.
        self._grown = True

    def _announce(self) -> None:
        if self._grown:
            self._grown = False
            for callback in self.after_commit:
                try:
                    callback()
                except Exception:
                    log.exception("A task that follows each commit failed.")

    def _soon(self, action: Callable[[], object]) -> None:
        if loop := self._loop:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(action)
        else:
            action()


async def _outlive(task: asyncio.Task[None]) -> None:
    """Ends with the task, but does not take it along when cancelled."""
    await asyncio.shield(task)


async def _wait(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
