"""Commands that check, save and move a game's record. Each loads the store only when it is run."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nomicbot.cli.progress import track
from nomicbot.errors import Mistake

if TYPE_CHECKING:
    from nomicbot.store import Store

NewArchive = Annotated[Path, typer.Argument(help="The zip file to write.")]
OldArchive = Annotated[Path, typer.Argument(help="A file that backup or dump wrote.")]


def verify(context: typer.Context) -> None:
    """Rebuild the state from the journal, and compare it with the tables."""
    from nomicbot.store import verify as checking

    with _reading(context.obj) as store:
        differences = checking.verify(store, track)
        entries = store.next_entry - 1
    if differences:
        raise Mistake("\n  ".join(["The tables do not match the journal.", *differences]))
    print(f"The tables match the journal ({_counted(entries, 'entry', 'entries')}).")


def backup(context: typer.Context, file: NewArchive) -> None:
    """Save the game with its config.toml and templates. Safe while the bot runs."""
    _save(context.obj, file, settings=True)


def restore(context: typer.Context, file: OldArchive) -> None:
    """Bring a backup back into a folder that holds no game."""
    from nomicbot.store.backup import CONFIG, unpacked_settings

    with unpacked_settings(file, context.obj) as kept:
        if not (context.obj / CONFIG).exists():
            raise Mistake(f"{file} holds no {CONFIG}. Put one in {context.obj} and try again.")
        _load(context.obj, file, outlived=True)
    for path in kept:
        print(f"Kept {path}, which differs from the backup's.")
    print("Now run the bot. It plays the later mail again, and tells the list.")


def dump(context: typer.Context, file: NewArchive) -> None:
    """Export the whole database, to be loaded into SQLite or PostgreSQL."""
    _save(context.obj, file, settings=False)


def load(context: typer.Context, file: OldArchive) -> None:
    """Import a dump into the empty database that config.toml names."""
    _load(context.obj, file)


def record(context: typer.Context) -> None:
    """Print the public record, one fact a line, for anyone to audit."""
    from nomicbot.store.audit import published

    with _reading(context.obj) as store:
        facts = store.facts(public_only=True)
        for _, _, fact in facts if sys.stdout.isatty() else track(facts, "Writing the record"):
            print(published(fact))


def audit(
    file: Annotated[Path, typer.Argument(help="What the record command printed.")],
    hash: Annotated[str | None, typer.Option(help="A hash from one of the game's reports.")] = None,
) -> None:
    """Check a public record's hash and dice. Needs no game."""
    from nomicbot.store import audit as auditing

    try:
        with file.open(encoding="utf-8-sig") as lines:
            found = auditing.audit(track(lines, "Checking the record"), hash)
    except OSError as error:
        raise Mistake(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeError:
        raise Mistake(f"{file} is not UTF-8 text, as `nomicbot record` prints it.") from None
    if found.faults:
        raise Mistake("\n  ".join(["The record fails the audit.", *found.faults]))
    print(f"The record has {_counted(found.facts, 'fact', 'facts')} and the hash {found.digest}.")
    print(f"Dice: {_counted(found.draws, 'draw', 'draws')} checked, none at fault.")
    if found.vouched is None:
        print("To know that this is the record that was published, give a report's hash with --hash.")
    elif found.vouched == found.facts:
        print("The given hash vouches for all of it.")
    else:
        print(f"The given hash vouches for it up to fact {found.vouched:,}, and not for what follows.")


def _url(folder: Path) -> str:
    from nomicbot.settings import load_settings

    return load_settings(folder).database_url


def _reading(folder: Path) -> "Store":
    from nomicbot.store import Store

    return Store.open(_url(folder), folder)


def _save(folder: Path, file: Path, *, settings: bool) -> None:
    from nomicbot.store.backup import write_archive

    with _reading(folder) as store:
        write_archive(store.database, file, folder if settings else None, track)
        entries = _counted(store.next_entry - 1, "entry", "entries")
    print(f"Saved {entries} in {file}. Keep it private: it holds addresses, secret votes and the dice.")


def _load(folder: Path, file: Path, *, outlived: bool = False) -> None:
    from nomicbot.store.backup import read_archive
    from nomicbot.store.location import locate
    from nomicbot.store.opening import empty_database
    from nomicbot.store.tables import ENTRIES

    with empty_database(locate(_url(folder), folder), folder) as database:
        read_archive(file, database, folder, track, outlived=outlived)
        print(f"Loaded {_counted(database.highest(ENTRIES), 'entry', 'entries')} into {database.location}.")


def _counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"
