"""Every table. Those of the state follow from the records of the game."""

from typing import Any

from sqlalchemy import Boolean, Column, ForeignKey, Index, LargeBinary, MetaData, Table

from nomicbot.game.referee import SHAPES
from nomicbot.store.columns import TEXT, TIME, WHOLE
from nomicbot.store.layout import RecordLayout

METADATA = MetaData(naming_convention={"pk": "%(table_name)s_key", "fk": "%(table_name)s_%(column_0_name)s"})


def _number(name: str, *refers: ForeignKey) -> Column[int]:
    """The store numbers rows itself, so that there is no sequence to carry to another database."""
    return Column(name, WHOLE, *refers, primary_key=True, autoincrement=False)


def _needed(name: str, *details: Any) -> Column[Any]:
    return Column(name, *details, nullable=False)


ENTRIES = Table(
    "journal_entries",
    METADATA,
    _number("number"),
    _needed("via", TEXT),
    _needed("arrived", TIME),
    _needed("processed", TIME),
    _needed("status", TEXT),
    Column("fingerprint", TEXT),
    Column("sender", TEXT),
    Column("raw", LargeBinary),
    Index("journal_entries_by_fingerprint", "fingerprint"),
    Index("journal_entries_by_sender", "sender", "arrived"),
    Index("journal_entries_by_status", "status", "number"),
)

FACTS = Table(
    "journal_facts",
    METADATA,
    _number("id"),
    _needed("entry", WHOLE, ForeignKey(ENTRIES.c.number)),
    _needed("kind", TEXT),
    _needed("version", WHOLE),
    _needed("data", TEXT),
    _needed("public", Boolean),
    _needed("time", TIME),
    Index("journal_facts_by_entry", "entry"),
)

MAIL = Table(
    "outbox_mail",
    METADATA,
    _number("id"),
    _needed("entry", WHOLE, ForeignKey(ENTRIES.c.number)),
    _needed("message_id", TEXT),
    _needed("recipients", TEXT),
    _needed("subject", TEXT),
    _needed("written", TIME),
    _needed("priority", WHOLE),
    Column("reply_to_sender", TEXT),
    _needed("send", Boolean),
    _needed("raw", LargeBinary),
    Index("outbox_mail_by_message_id", "message_id"),
    Index("outbox_mail_by_reply", "reply_to_sender", "written"),
)

# Only what is still owed, so that it stays small however much has been sent.
QUEUE = Table(
    "outbox_queue",
    METADATA,
    _number("mail", ForeignKey(MAIL.c.id)),
    _needed("priority", WHOLE),
    _needed("written", TIME),
    _needed("owed", TEXT),
    _needed("attempts", WHOLE),
    Column("retry_at", TIME),
    Column("failed", TIME),
    Column("error", TEXT),
    Index("outbox_queue_by_priority", "priority", "mail"),
)

DELIVERIES = Table(
    "outbox_deliveries",
    METADATA,
    _number("id"),
    _needed("mail", WHOLE, ForeignKey(MAIL.c.id)),
    _needed("time", TIME),
    _needed("address", TEXT),
    Index("outbox_deliveries_by_time", "time"),
)

REFUSALS = Table(
    "outbox_refusals",
    METADATA,
    _number("id"),
    _needed("mail", WHOLE, ForeignKey(MAIL.c.id)),
    _needed("time", TIME),
    _needed("address", TEXT),
    _needed("why", TEXT),
)

NOTES = Table("operator_notes", METADATA, Column("name", TEXT, primary_key=True), _needed("value", TEXT))

LAYOUTS = {kind: RecordLayout(kind, shape, METADATA) for kind, shape in SHAPES.items()}
