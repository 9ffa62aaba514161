"""Format 0002: rules in plain English, and more ways to play them."""

import json

import sqlalchemy as sa
from alembic import op

from nomicbot.reading.changes.steps import power_in

revision = "0002"
down_revision = "0001"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("rules", sa.Column("drafted", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("rules", sa.Column("unenforced", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("rules", sa.Column("power", sa.Text()))
    _fill_in_powers()
    # Null keeps what is open at the upgrade from gaining a clause that nobody was shown.
    op.add_column("proposal_versions", sa.Column("drafts", sa.Text()))
    op.add_column("submissions", sa.Column("drafts", sa.Text()))
    op.create_table(
        "digest_readers",
        sa.Column("address", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("address", name="digest_readers_key"),
    )
    op.create_table(
        "book_entries",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("rule", WHOLE, nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("closes", sa.DateTime(timezone=True), nullable=False),
        sa.Column("postings", sa.Text(), nullable=False),
        sa.Column("markings", sa.Text(), nullable=False),
        sa.Column("letter", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("objector", sa.Text(), nullable=True),
        sa.Column("case", WHOLE, nullable=True),
        sa.PrimaryKeyConstraint("number", name="book_entries_key"),
    )
    op.create_index("book_entries_by_open", "book_entries", ["open"])
    op.create_table(
        "kept_by_hand",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("counted", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="kept_by_hand_key"),
    )
    op.create_table(
        "waiting_win",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("winners", sa.Text(), nullable=False),
        sa.Column("rule", WHOLE, nullable=False),
        sa.Column("entries", sa.Text(), nullable=False),
        sa.Column("how", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="waiting_win_key"),
    )
    op.create_table(
        "secrets",
        sa.Column("holder", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("holder", "name", name="secrets_key"),
    )
    op.create_table(
        "former_names",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="former_names_key"),
    )
    op.create_index("former_names_by_folded", "former_names", ["folded"])
    op.add_column("cases", sa.Column("barred", sa.Text()))
    op.add_column("referrals", sa.Column("offered", sa.Text(), nullable=False, server_default="[]"))
    op.add_column(
        "proposals", sa.Column("provisional", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("proposals", sa.Column("choices", sa.Text(), nullable=False, server_default=""))
    op.create_table(
        "intents",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("objections", WHOLE, nullable=False),
        sa.Column("support", WHOLE, nullable=False),
        sa.Column("consent", sa.Text(), nullable=True),
        sa.Column("ripens", sa.DateTime(timezone=True), nullable=True),
        sa.Column("lapses", sa.DateTime(timezone=True), nullable=False),
        sa.Column("letter", sa.Text(), nullable=False),
        sa.Column("supporters", sa.Text(), nullable=False),
        sa.Column("objectors", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="intents_key"),
    )
    op.create_index("intents_by_status", "intents", ["status"])
    op.create_table(
        "watch",
        sa.Column("id", WHOLE, autoincrement=False, nullable=False),
        sa.Column("on", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="watch_key"),
    )


def _fill_in_powers() -> None:
    """An imported rule has always had its power among its flags, as "power=1.5"."""
    rules = sa.table("rules", sa.column("id"), sa.column("flags"), sa.column("power"))
    for rule_id, flags in op.get_bind().execute(sa.select(rules.c.id, rules.c.flags)).all():
        if (power := power_in(json.loads(flags))) is not None:
            op.execute(rules.update().where(rules.c.id == rule_id).values(power=str(power)))
