"""Format 0003: what each renamed currency was called."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "former_currencies",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("now", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="former_currencies_key"),
    )
