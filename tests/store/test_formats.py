import shutil
from datetime import timedelta
from zipfile import ZipFile

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Column, MetaData, Table, inspect

from nomicbot.errors import Mistake
from nomicbot.game.proposals.records import Proposal
from nomicbot.service.clerk import Clerk
from nomicbot.settings import make_settings
from nomicbot.store import Busy, Store, formats, schema
from nomicbot.store.backup import DATABASE, read_archive
from nomicbot.store.columns import TEXT, TIME, WHOLE
from nomicbot.store.location import locate
from nomicbot.store.opening import empty_database
from nomicbot.store.tables import METADATA
from nomicbot.store.verify import verify
from tests.club import BOT, LIST, letter
from tests.store.play import everything, short_game, tamper
from tests.store.stored_game import STORED

ADVICE = "The tables have changed: see Migrations in docs/architecture.md."

LATER = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{revision}", "{previous}"

def upgrade():
    with op.batch_alter_table("journal_entries") as table:
        table.add_column(sa.Column("{column}", sa.Text()))
        table.alter_column("via", nullable=True)
    op.execute("{sql}")
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Adds a migration to a copy of the real ones."""
    copy = shutil.copytree(formats.MIGRATIONS, tmp_path / "100% migrations")

    def add(column, sql="SELECT 1"):
        monkeypatch.setattr(formats, "MIGRATIONS", copy)
        previous = formats.newest_format()
        revision = f"{int(previous) + 1:04}"
        script = LATER.format(revision=revision, previous=previous, column=column, sql=sql)
        (copy / "versions" / f"{revision}_later.py").write_text(script)

    return add


def columns(store):
    return {column["name"] for column in inspect(store.database.connection).get_columns("journal_entries")}


def test_the_migrations_lead_to_the_tables_that_the_code_declares(url, tmp_path):
    with empty_database(locate(url, tmp_path), tmp_path) as database:
        formats.migrate(database, "head")
        assert formats.format_of(database) == formats.newest_format()
        assert compare_metadata(MigrationContext.configure(database.connection), METADATA) == [], ADVICE
        keys = inspect(database.connection).get_multi_pk_constraint()
        for name, table in METADATA.tables.items():
            assert keys[None, name]["constrained_columns"] == table.primary_key.columns.keys(), ADVICE


@pytest.mark.parametrize("format", formats.known_formats())
def test_a_stored_game_of_each_format_still_opens_and_plays_on(format, tmp_path):
    with ZipFile(STORED / f"{format}.zip") as archive:
        archive.extract(DATABASE, tmp_path)
    with Store.open(f"sqlite:///{DATABASE}", tmp_path, write=True) as store:
        assert verify(store) == [], ADVICE
        clerk = Clerk(make_settings(tmp_path, {"bot": {"address": BOT}, "list": {"address": LIST}}), store)
        assert clerk.setting.law.broken == []
        request, now = list(store.outbox.all())[-1], store.state.time
        confirming = letter("Bob", "CONFIRM", public=False, subject=request.subject)
        clerk.receive(confirming, now, processed=now, via="imap")
        clerk.pass_time(now + timedelta(weeks=1))
        clerk.commit()
        assert store.state[Proposal].need(3).status == "adopted"
        assert verify(store) == []


def test_a_drafted_migration_names_only_the_types_of_sqlalchemy(monkeypatch):
    later = MetaData()
    Table("hats", later, Column("id", WHOLE), Column("colour", TEXT), Column("worn", TIME))
    monkeypatch.setattr(schema, "METADATA", later)
    steps = schema.steps_from(formats.newest_format())
    for column in ("'id', WHOLE", "'colour', sa.Text()", "'worn', sa.DateTime(timezone=True)"):
        assert column in steps


def test_a_game_from_a_newer_release_is_refused(store, url, tmp_path):
    tamper(store, "UPDATE alembic_version SET version_num = '9999'")
    store.close()
    for write in (False, True):
        with pytest.raises(Mistake, match=r"newer release.*9999"):
            Store.open(url, tmp_path, write=write)


def test_an_older_game_is_backed_up_and_then_migrated(store, url, tmp_path, release, monkeypatch):
    short_game(store)
    before = everything(store)
    release("mood")
    with pytest.raises(Busy):
        Store.open(url, tmp_path, write=False)
    store.close()
    with Store.open(url, tmp_path, write=False) as migrated:
        assert "mood" in columns(migrated)
        assert everything(migrated) == before
    Store.open(url, tmp_path, write=True).close()
    (backup,) = (tmp_path / "backups").iterdir()
    for name in ("by the new release", "by the old release"):
        with empty_database(locate(f"sqlite:///{name}", tmp_path), tmp_path) as database:
            read_archive(backup, database, tmp_path)
        with Store.open(f"sqlite:///{name}", tmp_path) as restored:
            assert everything(restored) == before
        monkeypatch.undo()


def test_migrations_that_fail_halfway_change_nothing(store, url, tmp_path, release, monkeypatch):
    short_game(store)
    before = everything(store)
    store.close()
    release("mood")
    release("weather", "DELETE FROM journal_entries")
    with pytest.raises(Mistake, match=r"refer to nothing|foreign key"):
        Store.open(url, tmp_path, write=True)
    monkeypatch.undo()
    with Store.open(url, tmp_path) as unchanged:
        assert "mood" not in columns(unchanged)
        assert everything(unchanged) == before
