"""Writes migrations for developers: `python -m nomicbot.store.schema --help`."""

import re
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Literal

from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext
from sqlalchemy import TypeDecorator

from nomicbot.store import formats
from nomicbot.store.columns import WHOLE
from nomicbot.store.database import Database
from nomicbot.store.location import SCRATCH, locate
from nomicbot.store.tables import METADATA

SCRIPT = '''"""{title}"""

import sqlalchemy as sa
from alembic import op

revision = "{revision}"
down_revision = {previous!r}

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    {steps}
'''


def steps_from(previous: str) -> str | None:
    """The code that turns a format into today's tables, or None when it matches them."""
    with closing(Database(locate(SCRATCH, Path()), write=True)) as database:
        formats.migrate(database, previous)
        context = MigrationContext.configure(database.connection)
        steps = produce_migrations(context, METADATA).upgrade_ops
        if steps is None or steps.is_empty():
            return None
        code = render_python_code(
            steps, render_as_batch=True, render_item=_plain_type, migration_context=context
        )
    code = re.sub(r"op\.f\(('\w+')\)", r"\1", code).replace(", unique=False", "")
    return re.sub(r" *# ###.*\n?", "", code).strip()


def _plain_type(what: str, item: object, context: object) -> str | Literal[False]:
    """A released migration is frozen, so it names none of our own types."""
    if isinstance(item, TypeDecorator):
        return f"sa.{item.impl!r}"
    return "WHOLE" if item is WHOLE else False


def write_migration(name: str, previous: str) -> Path | None:
    steps = steps_from(previous)
    if steps is None:
        return None
    revision = f"{int(previous) + 1:04}"
    file = formats.MIGRATIONS / "versions" / f"{revision}_{re.sub(r'[^a-z0-9]+', '_', name.lower())}.py"
    title = f"Format {revision}: {name}."
    file.write_text(SCRIPT.format(title=title, revision=revision, previous=previous, steps=steps), "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", file], check=False)
    return file


def main() -> None:
    parser = ArgumentParser(description="Writes a migration that leads to the tables as the code has them.")
    parser.add_argument("--add", metavar="NAME", required=True, help="draft the next migration")
    file = write_migration(parser.parse_args().add, formats.newest_format())
    print(f"Wrote {file}" if file else "The migrations already match the tables.")


if __name__ == "__main__":
    main()
