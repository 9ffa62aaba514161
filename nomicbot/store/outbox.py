"""All mail that the bot has written, and who is still owed it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, func, or_, select

from nomicbot.store.columns import WHOLE, indexable
from nomicbot.store.database import Database, StoredRow
from nomicbot.store.entries import Mail, Priority
from nomicbot.store.statements import lookup
from nomicbot.store.tables import DELIVERIES, MAIL, QUEUE, REFUSALS

LIMIT = bindparam("limit", type_=WHOLE)
WROTE = select(MAIL.c.id).where(MAIL.c.message_id == bindparam("message_id")).limit(1)
FIND = select(MAIL).where(MAIL.c.message_id == bindparam("message_id")).limit(1)
REPLIES = select(func.count()).where(
    MAIL.c.reply_to_sender == bindparam("sender"), MAIL.c.written >= bindparam("since")
)
DUE = (
    select(MAIL.c.id, MAIL.c.message_id, QUEUE.c.owed, MAIL.c.raw, QUEUE.c.attempts, QUEUE.c.priority)
    .join_from(QUEUE, MAIL)
    .where(or_(QUEUE.c.retry_at.is_(None), QUEUE.c.retry_at <= bindparam("now")))
    .order_by(QUEUE.c.priority, QUEUE.c.mail)
    .limit(LIMIT)
)
LAST = select(func.max(MAIL.c.id))
NEXT_TRY = select(func.min(func.coalesce(QUEUE.c.retry_at, QUEUE.c.written)))
SENT = select(func.count()).where(DELIVERIES.c.time >= bindparam("since"))
WAITING = select(func.count(), func.min(QUEUE.c.written))
OWED = select(QUEUE.c.owed)
UNSENT = select(MAIL.c.message_id, QUEUE.c.owed, QUEUE.c.error).join_from(QUEUE, MAIL)
LAST_ERROR = select(QUEUE.c.error).where(QUEUE.c.failed.is_not(None)).order_by(QUEUE.c.failed.desc()).limit(1)
FAILURES = (
    select(REFUSALS.c.time, MAIL.c.message_id, MAIL.c.subject, REFUSALS.c.address, REFUSALS.c.why)
    .join_from(REFUSALS, MAIL)
    .order_by(REFUSALS.c.id.desc())
    .limit(LIMIT)
)


@dataclass(frozen=True)
class Queued:
    """Mail that is due to be sent."""

    id: int
    message_id: str
    recipients: tuple[str, ...]  # Those still owed it.
    raw: bytes
    attempts: int  # How often it has been deferred.
    priority: Priority


class Backlog(NamedTuple):
    """How much mail is still owed."""

    count: int  # type: ignore[assignment]  # Hides tuple.count, which nobody wants here.
    oldest: datetime | None
    last_error: str | None


class Failure(NamedTuple):
    """A recipient who was refused for good."""

    time: datetime
    message_id: str
    subject: str
    address: str
    why: str


class Outbox:
    """Mail is offered for sending only once it is committed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.clear()

    def due(self, now: datetime, limit: int) -> list[Queued]:
        return [
            Queued(id, message_id, tuple(json.loads(owed)), raw, attempts, Priority(priority))
            for id, message_id, owed, raw, attempts, priority in self._database.rows(
                DUE, now=now, limit=limit
            )
        ]

    def next_try(self) -> datetime | None:
        """When mail next falls due. It is in the past if some is due already."""
        time: datetime | None = self._database.value(NEXT_TRY)
        return time

    def record(
        self,
        id: int,
        now: datetime,
        *,
        delivered: Iterable[str] = (),
        refused: Mapping[str, str] | None = None,
        deferred: Mapping[str, str] | None = None,
        retry_at: datetime | None = None,
    ) -> None:
        """Commits the outcome of one try. Whoever is neither delivered nor refused is still owed it."""
        database, reached, refused = self._database, set(delivered), refused or {}
        with database.transaction():
            found = database.rows(lookup(QUEUE, ("mail",)), mail=id)
            if not found:
                return
            _, priority, written, listed, attempts, _, failed, error = found[0]
            owed = json.loads(listed)
            sent = [address for address in owed if address in reached]
            lost = [address for address in owed if address in refused and address not in reached]
            left = [address for address in owed if address not in reached and address not in refused]
            numbered = enumerate(sent, database.highest(DELIVERIES) + 1)
            database.insert(DELIVERIES, [(number, id, now, address) for number, address in numbered])
            numbered = enumerate(lost, database.highest(REFUSALS) + 1)
            database.insert(REFUSALS, [(number, id, now, to, refused[to]) for number, to in numbered])
            if deferred:
                attempts, failed, error = attempts + 1, now, next(iter(deferred.values()))
            if left:
                row = (id, priority, written, json.dumps(left), attempts, retry_at, failed, error)
                database.upsert(QUEUE, [row])
            else:
                database.delete(QUEUE, [(id,)])

    def sent_since(self, time: datetime) -> int:
        """How many recipients were reached at or after the time."""
        return int(self._database.value(SENT, since=time))

    def sent_within(self, span: timedelta, now: datetime) -> int:
        """Mail from a clock that was far ahead must not block sending until that time comes again."""
        return self.sent_since(now - span) - self.sent_since(now + span)

    def owed(self) -> int:
        """How many recipients have yet to be reached, whether their mail is committed or not."""
        queued = sum(len(json.loads(owed)) for (owed,) in self._database.rows(OWED))
        return queued + sum(len(mail.recipients) for _, mail in self._buffer if mail.send)

    def backlog(self) -> Backlog:
        count, oldest = self._database.rows(WAITING)[0]
        return Backlog(count, oldest, self._database.value(LAST_ERROR))

    def unsent(self) -> dict[str, tuple[list[str], str | None]]:
        """By Message-ID: who is still owed the mail, and the server's last refusal of it."""
        return {id: (json.loads(owed), error) for id, owed, error in self._database.rows(UNSENT)}

    def failures(self, limit: int) -> list[Failure]:
        """The newest first."""
        return [Failure(*row) for row in self._database.rows(FAILURES, limit=limit)]

    def count(self) -> int:
        """How many messages have been committed."""
        return self._database.value(LAST) or 0

    def all(self, after: int = 0) -> Iterator[Mail]:
        """Oldest first. Mail is numbered from 1 without gaps, so `after` is how many to skip."""
        return map(_mail, self._database.scan(MAIL, after=after))

    def find(self, message_id: str) -> Mail | None:
        """The bot's own message with this id, committed or not."""
        if message_id in self._message_ids:
            return self._message_ids[message_id]
        return next(map(_mail, self._database.rows(FIND, message_id=indexable(message_id))), None)

    def owe_again(
        self, message_id: str, addresses: Iterable[str], why: str, now: datetime, at: datetime
    ) -> None:
        """Puts mail that has come back in the queue once more, with the next commit."""
        self._returned.append((message_id, list(addresses), why, now, at))

    # The rest serves the store, which buffers mail with the entry that caused it.

    def clear(self) -> None:
        self._buffer: list[tuple[int, Mail]] = []
        self._returned: list[tuple[str, list[str], str, datetime, datetime]] = []
        self._message_ids: dict[str, Mail] = {}
        self._replies: dict[str | None, list[datetime]] = defaultdict(list)

    def append(self, entry: int, mail: Mail) -> None:
        self._buffer.append((entry, mail))
        self._message_ids[mail.message_id] = mail
        self._replies[mail.reply_to_sender].append(mail.written)

    def wrote(self, message_id: str) -> bool:
        return message_id in self._message_ids or bool(
            self._database.rows(WROTE, message_id=indexable(message_id))
        )

    def replies_to(self, sender: str, since: datetime) -> int:
        written: int = self._database.value(REPLIES, sender=indexable(sender), since=since)
        return written + sum(time >= since for time in self._replies.get(sender, ()))

    def write(self) -> None:
        self._write_new()
        for message_id, addresses, why, now, at in self._returned:
            row = self._database.rows(FIND, message_id=indexable(message_id))[0]
            queued = self._database.rows(lookup(QUEUE, ("mail",)), mail=row[0])
            owed, attempts = (json.loads(queued[0][3]), queued[0][4]) if queued else ([], 1)
            mail, owed = _mail(row), json.dumps(list(dict.fromkeys([*owed, *addresses])))
            self._database.upsert(
                QUEUE, [(row[0], int(mail.priority), mail.written, owed, attempts, at, now, why)]
            )

    def _write_new(self) -> None:
        if not self._buffer:
            return
        rows, queued = [], []
        for id, (entry, mail) in enumerate(self._buffer, self._database.highest(MAIL) + 1):
            rows.append(_row(id, entry, mail))
            if mail.send and mail.recipients:
                owed = json.dumps(list(dict.fromkeys(mail.recipients)))
                queued.append((id, int(mail.priority), mail.written, owed, 0, None, None, None))
        self._database.insert(MAIL, rows)
        self._database.insert(QUEUE, queued)


def _row(id: int, entry: int, mail: Mail) -> StoredRow:
    sender = mail.reply_to_sender and indexable(mail.reply_to_sender)
    head = (id, entry, indexable(mail.message_id), json.dumps(mail.recipients), mail.subject)
    return (*head, mail.written, int(mail.priority), sender, mail.send, mail.raw)


def _mail(row: StoredRow) -> Mail:
    _, _, message_id, recipients, subject, written, priority, sender, send, raw = row
    return Mail(
        message_id=message_id,
        recipients=tuple(json.loads(recipients)),
        subject=subject,
        raw=raw,
        written=written,
        priority=Priority(priority),
        reply_to_sender=sender,
        send=send,
    )
