"""Format 0002: rules in plain English, and more ways to play them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("rules", sa.Column("drafted", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("rules", sa.Column("unenforced", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("rules", sa.Column("power", sa.Text()))
    # Null keeps what is open at the upgrade from gaining a clause that nobody was shown.
    op.add_column("proposal_versions", sa.Column("drafts", sa.Text()))
    op.add_column("submissions", sa.Column("drafts", sa.Text()))
    op.create_table(
        "digest_readers",
        sa.Column("address", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("address", name="digest_readers_key"),
    )
