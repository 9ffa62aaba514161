"""Format 0001: initial."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "addresses",
        sa.Column("address", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("added", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("address", name="addresses_key"),
    )
    op.create_index("addresses_by_player", "addresses", ["player"])
    op.create_table(
        "assets",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="assets_key"),
    )
    op.create_table(
        "attributes",
        sa.Column("holder", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("holder", "name", name="attributes_key"),
    )
    op.create_index("attributes_by_name", "attributes", ["name"])
    op.create_table(
        "cases",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("statement", sa.Text(), nullable=False),
        sa.Column("plaintiff", sa.Text(), nullable=False),
        sa.Column("defendant", sa.Text(), nullable=True),
        sa.Column("arguments", sa.Text(), nullable=False),
        sa.Column("called", sa.DateTime(timezone=True), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("judge", sa.Text(), nullable=True),
        sa.Column("due", sa.DateTime(timezone=True), nullable=True),
        sa.Column("verdict", sa.Text(), nullable=True),
        sa.Column("analysis", sa.Text(), nullable=False),
        sa.Column("judged", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("number", name="cases_key"),
    )
    op.create_index("cases_by_status", "cases", ["status"])
    op.create_table(
        "cells",
        sa.Column("row", WHOLE, autoincrement=False, nullable=False),
        sa.Column("column", WHOLE, autoincrement=False, nullable=False),
        sa.Column("value", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("row", "column", name="cells_key"),
    )
    op.create_table(
        "clock",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="clock_key"),
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("value", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("name", name="counters_key"),
    )
    op.create_table(
        "direct_copies",
        sa.Column("fingerprint", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("entry", WHOLE, nullable=False),
        sa.Column("arrived", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("fingerprint", name="direct_copies_key"),
    )
    op.create_table(
        "draws",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("candidates", sa.Text(), nullable=False),
        sa.Column("link", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("commitment", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="draws_key"),
    )
    op.create_table(
        "duties",
        sa.Column("kind", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("subject", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("due", sa.DateTime(timezone=True), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "subject", name="duties_key"),
    )
    op.create_table(
        "game",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("started", sa.DateTime(timezone=True), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("winners", sa.Text(), nullable=False),
        sa.Column("commitment", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="game_key"),
    )
    op.create_table(
        "holdings",
        sa.Column("holder", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("currency", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("amount", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("holder", "currency", name="holdings_key"),
    )
    op.create_index("holdings_by_currency", "holdings", ["currency"])
    op.create_table(
        "journal_entries",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("via", sa.Text(), nullable=False),
        sa.Column("arrived", sa.DateTime(timezone=True), nullable=False),
        sa.Column("processed", sa.DateTime(timezone=True), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=True),
        sa.Column("sender", sa.Text(), nullable=True),
        sa.Column("raw", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("number", name="journal_entries_key"),
    )
    op.create_index("journal_entries_by_fingerprint", "journal_entries", ["fingerprint"])
    op.create_index("journal_entries_by_sender", "journal_entries", ["sender", "arrived"])
    op.create_index("journal_entries_by_status", "journal_entries", ["status", "number"])
    op.create_table(
        "keys",
        sa.Column("token", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("expires", sa.DateTime(timezone=True), nullable=False),
        sa.Column("held", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("token", name="keys_key"),
    )
    op.create_index("keys_by_address", "keys", ["address"])
    op.create_table(
        "lists",
        sa.Column("address", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("official", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("address", name="lists_key"),
    )
    op.create_table(
        "officers",
        sa.Column("office", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("office", name="officers_key"),
    )
    op.create_table(
        "offices",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="offices_key"),
    )
    op.create_table(
        "operator_notes",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="operator_notes_key"),
    )
    op.create_table(
        "players",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("joined", sa.DateTime(timezone=True), nullable=False),
        sa.Column("left", sa.DateTime(timezone=True), nullable=True),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="players_key"),
    )
    op.create_index("players_by_active", "players", ["active"])
    op.create_index("players_by_folded", "players", ["folded"])
    op.create_table(
        "posts",
        sa.Column("entry", WHOLE, autoincrement=False, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("entry", name="posts_key"),
    )
    op.create_table(
        "preferences",
        sa.Column("player", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("receipts", sa.Boolean(), nullable=False),
        sa.Column("reminders", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("player", name="preferences_key"),
    )
    op.create_table(
        "proposal_versions",
        sa.Column("proposal", WHOLE, autoincrement=False, nullable=False),
        sa.Column("revision", WHOLE, autoincrement=False, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("proposal", "revision", name="proposal_versions_key"),
    )
    op.create_table(
        "proposals",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("proposed", sa.DateTime(timezone=True), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("revision", WHOLE, nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("opened", sa.DateTime(timezone=True), nullable=True),
        sa.Column("closes", sa.DateTime(timezone=True), nullable=True),
        sa.Column("settled", sa.DateTime(timezone=True), nullable=True),
        sa.Column("reading", sa.Text(), nullable=True),
        sa.Column("preview", sa.Text(), nullable=False),
        sa.Column("tally", sa.Text(), nullable=True),
        sa.Column("decided_in", WHOLE, nullable=True),
        sa.Column("carried_out_in", WHOLE, nullable=True),
        sa.PrimaryKeyConstraint("number", name="proposals_key"),
    )
    op.create_index("proposals_by_status", "proposals", ["status"])
    op.create_table(
        "readers",
        sa.Column("address", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("address", name="readers_key"),
    )
    op.create_table(
        "referrals",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("advice", sa.Text(), nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="referrals_key"),
    )
    op.create_index("referrals_by_open", "referrals", ["open"])
    op.create_table(
        "rule_versions",
        sa.Column("rule", WHOLE, autoincrement=False, nullable=False),
        sa.Column("serial", WHOLE, autoincrement=False, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("change", sa.Text(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=True),
        sa.Column("number", WHOLE, nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("revision", WHOLE, nullable=False),
        sa.Column("flags", sa.Text(), nullable=False),
        sa.Column("clause", sa.Text(), nullable=True),
        sa.Column("in_force", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("rule", "serial", name="rule_versions_key"),
    )
    op.create_table(
        "rules",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("number", WHOLE, nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("revision", WHOLE, nullable=False),
        sa.Column("flags", sa.Text(), nullable=False),
        sa.Column("clause", sa.Text(), nullable=True),
        sa.Column("stale", sa.Boolean(), nullable=False),
        sa.Column("in_force", sa.Boolean(), nullable=False),
        sa.Column("mechanical", sa.Boolean(), nullable=False),
        sa.Column("versions", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("id", name="rules_key"),
    )
    op.create_index("rules_by_in_force", "rules", ["in_force"])
    op.create_index("rules_by_mechanical", "rules", ["mechanical"])
    op.create_index("rules_by_number", "rules", ["number"])
    op.create_table(
        "seal",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("facts", WHOLE, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="seal_key"),
    )
    op.create_table(
        "secret_votes",
        sa.Column("proposal", WHOLE, autoincrement=False, nullable=False),
        sa.Column("voter", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("choice", sa.Text(), nullable=False),
        sa.Column("endorsed", sa.Text(), nullable=True),
        sa.Column("cast", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("proposal", "voter", name="secret_votes_key"),
    )
    op.create_table(
        "sittings",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("officer", sa.Text(), nullable=False),
        sa.Column("minutes", sa.Text(), nullable=False),
        sa.Column("declined", sa.Text(), nullable=False),
        sa.Column("tableau", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="sittings_key"),
    )
    op.create_table(
        "submissions",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("address", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("notes", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="submissions_key"),
    )
    op.create_table(
        "suggestions",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("submitted", sa.DateTime(timezone=True), nullable=False),
        sa.Column("via", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("settled", sa.DateTime(timezone=True), nullable=True),
        sa.Column("sitting", WHOLE, nullable=True),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("negated", sa.Boolean(), nullable=False),
        sa.Column("confirmed", sa.Text(), nullable=False),
        sa.Column("reading", sa.Text(), nullable=True),
        sa.Column("addition", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("number", name="suggestions_key"),
    )
    op.create_index("suggestions_by_sitting", "suggestions", ["sitting"])
    op.create_index("suggestions_by_status", "suggestions", ["status"])
    op.create_table(
        "threads",
        sa.Column("message_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("proposal", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("message_id", name="threads_key"),
    )
    op.create_table(
        "voided",
        sa.Column("entry", WHOLE, autoincrement=False, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("entry", name="voided_key"),
    )
    op.create_table(
        "votes",
        sa.Column("proposal", WHOLE, autoincrement=False, nullable=False),
        sa.Column("voter", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("choice", sa.Text(), nullable=False),
        sa.Column("endorsed", sa.Text(), nullable=True),
        sa.Column("cast", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("proposal", "voter", name="votes_key"),
    )
    op.create_table(
        "journal_facts",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("entry", WHOLE, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("version", WHOLE, nullable=False),
        sa.Column("data", sa.Text(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["entry"], ["journal_entries.number"], name="journal_facts_entry"),
        sa.PrimaryKeyConstraint("id", name="journal_facts_key"),
    )
    op.create_index("journal_facts_by_entry", "journal_facts", ["entry"])
    op.create_table(
        "outbox_mail",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("entry", WHOLE, nullable=False),
        sa.Column("message_id", sa.Text(), nullable=False),
        sa.Column("recipients", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("written", sa.DateTime(timezone=True), nullable=False),
        sa.Column("priority", WHOLE, nullable=False),
        sa.Column("reply_to_sender", sa.Text(), nullable=True),
        sa.Column("send", sa.Boolean(), nullable=False),
        sa.Column("raw", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["entry"], ["journal_entries.number"], name="outbox_mail_entry"),
        sa.PrimaryKeyConstraint("id", name="outbox_mail_key"),
    )
    op.create_index("outbox_mail_by_message_id", "outbox_mail", ["message_id"])
    op.create_index("outbox_mail_by_reply", "outbox_mail", ["reply_to_sender", "written"])
    op.create_table(
        "outbox_deliveries",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("mail", WHOLE, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["mail"], ["outbox_mail.id"], name="outbox_deliveries_mail"),
        sa.PrimaryKeyConstraint("id", name="outbox_deliveries_key"),
    )
    op.create_index("outbox_deliveries_by_time", "outbox_deliveries", ["time"])
    op.create_table(
        "outbox_queue",
        sa.Column("mail", WHOLE, autoincrement=False, nullable=False),
        sa.Column("priority", WHOLE, nullable=False),
        sa.Column("written", sa.DateTime(timezone=True), nullable=False),
        sa.Column("owed", sa.Text(), nullable=False),
        sa.Column("attempts", WHOLE, nullable=False),
        sa.Column("retry_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("failed", sa.DateTime(timezone=True), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["mail"], ["outbox_mail.id"], name="outbox_queue_mail"),
        sa.PrimaryKeyConstraint("mail", name="outbox_queue_key"),
    )
    op.create_index("outbox_queue_by_priority", "outbox_queue", ["priority", "mail"])
    op.create_table(
        "outbox_refusals",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("mail", WHOLE, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("why", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["mail"], ["outbox_mail.id"], name="outbox_refusals_mail"),
        sa.PrimaryKeyConstraint("id", name="outbox_refusals_key"),
    )
