"""Empties the outbox, no faster than the provider allows."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from nomicbot.english.text import shorten
from nomicbot.game.referee import KEY
from nomicbot.mail import refusals
from nomicbot.mail.headers import normalised, read_headers, split_head, words
from nomicbot.mail.limits import HEAD_BYTES
from nomicbot.mail.transport.maildir import MaildirCourier
from nomicbot.mail.transport.oauth import Tokens
from nomicbot.mail.transport.smtp import DeliveryReport, SmtpCourier
from nomicbot.service.hosting.bounces import REJECTED, RETRIES, undelivered
from nomicbot.service.hosting.rations import RESERVE
from nomicbot.service.hosting.recognising import note_new_id
from nomicbot.service.running.monitoring import Monitor
from nomicbot.service.running.office import ClerksOffice, TimeSource
from nomicbot.store import Priority, Queued

DELAYED = "Mail is delayed"
OVER_QUOTA = "Official mail waits for the day's quota"

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
_FIRST_RETRY, _LONGEST_RETRY = 5, 3600
_MOST_TRIES = 130  # About five days, as mail servers wait.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pause:
    """Why nothing more can be sent now, and for how long at most."""

    seconds: float
    paced: bool = False  # Mail is ready, and waits only for the minute to pass.


class OutboxSender:
    def __init__(self, office: ClerksOffice, tokens: Tokens, monitor: Monitor, clock: TimeSource) -> None:
        settings = office.settings
        self._office, self._outbox, self._monitor, self._clock = office, office.store.outbox, monitor, clock
        self._smtp = settings.smtp
        self.courier = (
            SmtpCourier(settings.smtp, tokens, settings.bot.address)
            if settings.smtp.host
            else MaildirCourier(settings.folder)
        )
        self._unrecorded: tuple[Queued, DeliveryReport] | None = None
        self._put_off: dict[int, dict[str, str]] = {}  # By mail: who said "later" while others are untried.
        self._rationed = self._begun = False
        self.unstored: list[tuple[str, bytes]] = []  # Word of trouble that the store could not take.

    async def send_one(self) -> Pause | None:
        """One message to one batch of recipients. Raises ServerTrouble and StoreTrouble."""
        while self.unstored:
            address, raw = self.unstored[0]
            await self.courier.deliver([address], raw)
            del self.unstored[0]
        self._record()  # On a full disk, the same mail must not go out again and again.
        now = self._clock()
        if not self._begun:
            self._hurry(now)
        due = self._outbox.due(now, 1) or self._stranded(now)
        if not due:
            return self._until_retry(now)
        mail = due[0]
        room = self._room(mail, now)
        if isinstance(room, Pause):
            return room
        untried = [address for address in mail.recipients if address not in self._put_off.get(mail.id, ())]
        self._unrecorded = mail, await self.courier.deliver(untried[:room], mail.raw)
        self._record()
        await asyncio.sleep(0)
        return None

    def _hurry(self, now: datetime) -> None:
        """Mail that is put off for under a minute goes at the start, since a run from cron does not wait."""
        for mail in self._outbox.due(now + MINUTE, 100):
            if mail.attempts:
                self._outbox.record(mail.id, now)
        self._begun = True

    def _stranded(self, now: datetime) -> list[Queued]:
        """Mail that was put off while the clock was far ahead."""
        retry = self._outbox.next_try()
        return self._outbox.due(retry, 1) if retry and retry - now > max(RETRIES) else []

    def _until_retry(self, now: datetime) -> Pause:
        self._monitor.well(OVER_QUOTA)
        if retry := self._outbox.next_try():
            return Pause(min(max((retry - now).total_seconds(), 0.05), 60))
        self._monitor.well(DELAYED)
        return Pause(60)

    def _room(self, mail: Queued, now: datetime) -> int | Pause:
        smtp = self._smtp
        if not smtp.host:
            return smtp.per_message
        room = smtp.per_message
        if smtp.per_day:
            official = mail.priority == Priority.OFFICIAL
            quota = smtp.per_day - (0 if official else smtp.per_day // RESERVE)
            room = min(room, quota - self._outbox.sent_within(DAY, now))
            if room <= 0 and official:
                self._monitor.trouble(OVER_QUOTA, f"smtp.per_day allows {smtp.per_day} recipients.")
                return Pause(60)
            self._monitor.well(OVER_QUOTA)
            was_rationed, self._rationed = self._rationed, room <= 0
            if self._rationed:
                if not was_rationed:
                    log.warning("The rest of smtp.per_day is kept for official mail. Other mail waits.")
                return Pause(60)
        if smtp.per_minute:
            room = min(room, smtp.per_minute - self._outbox.sent_within(MINUTE, now))
        return room if room > 0 else Pause(1, paced=True)

    def _record(self) -> None:
        if not self._unrecorded:
            return
        (mail, outcome), now = self._unrecorded, self._clock()
        later = self._put_off.get(mail.id, {}) | outcome.later | outcome.rejected
        lost: dict[str, str] = {}
        # A recipient may be given up. Official mail that the server takes for nobody is held until it does.
        if mail.attempts >= _MOST_TRIES and not (outcome.rejected and mail.priority is Priority.OFFICIAL):
            lost, later = later, {}
        untried = set(mail.recipients).difference(outcome.sent, outcome.unknown, lost, later)
        wait = timedelta(seconds=min(_FIRST_RETRY * 2 ** min(mail.attempts, 20), _LONGEST_RETRY))
        deferring = bool(later) and not untried
        self._outbox.record(
            mail.id,
            now,
            delivered=outcome.sent,
            refused=outcome.unknown | lost,
            deferred=later if deferring else None,
            retry_at=now + wait if deferring else None,
        )
        self._unrecorded = None
        self._put_off.pop(mail.id, None)
        if later and untried:
            self._put_off[mail.id] = later
        if outcome.message_id:
            with self._office.work():
                note_new_id(self._office.store, mail.message_id, outcome.message_id)
        self._tell(_subject(mail), outcome, lost, now)

    def _tell(self, subject: str, outcome: DeliveryReport, lost: dict[str, str], now: datetime) -> None:
        if outcome.sent:
            whom = outcome.sent[0] if len(outcome.sent) == 1 else f"{len(outcome.sent)} recipients"
            log.info('Sent "%s" to %s.', subject, whom)
        later = outcome.later | outcome.rejected
        for address, why in later.items():
            log.info('"%s" to %s will be tried again: %s', subject, address, why)
        if later:
            address, why = next(iter(later.items()))
            self._monitor.trouble(DELAYED, f"{_advice(why)}The last refusal, for {address}, was: {why}")
        elif (delay := self._monitor.troubles.get(DELAYED)) and not self._put_off:
            # Mail that reaches others does not end it.
            if not (error := self._outbox.backlog().last_error):
                self._monitor.well(DELAYED)
            elif not delay.text.endswith(error):
                self._monitor.trouble(DELAYED, f"The last refusal of mail that still waits was: {error}")
        if not (outcome.unknown or lost or outcome.rejected):
            return
        for address, why in (outcome.unknown | lost).items():
            log.warning('"%s" cannot be delivered to %s: %s', subject, address, why)
        with self._office.work() as clerk:
            for address, why in outcome.unknown.items():
                clerk.refused_for_good(address, why, now)
            if refused := lost or outcome.rejected:
                text = undelivered(subject, refused, next(iter(refused.values())), retried=not lost)
                clerk.report_trouble(f"{REJECTED} {now:%Y-%m-%d}", text, now)


def _advice(refusal: str) -> str:
    return f"{refusals.SEND_LESS} " if refusals.OVER_QUOTA.search(refusal) else ""


def _subject(mail: Queued) -> str:
    head, _ = split_head(normalised(mail.raw[:HEAD_BYTES]))
    # Whoever reads a key in the log could act as its owner.
    subject = KEY.sub("key", words(read_headers(head).first("subject")))
    return shorten("".join(filter(str.isprintable, subject)), 80)
