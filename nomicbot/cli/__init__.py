"""The `nomicbot` command. Each command imports what it needs when it runs, so that start-up stays quick."""

import gc
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from nomicbot.cli import (
    check,
    demo,
    import_ballot,
    import_tables,
    ingest,
    init,
    login,
    parse,
    preview,
    run,
    send,
    show,
    site,
    storage,
)
from nomicbot.errors import Mistake

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

PANELS: dict[str, list[Callable[..., None]]] = {
    "Start": [demo.demo, init.init, import_tables.import_tables, check.check, login.login],
    "Play": [run.run, send.send, send.command, ingest.ingest, import_ballot.import_ballot, send.retry],
    "Look": [show.status, show.show, show.export, show.outbox, check.health, site.site],
    "Try": [parse.parse, preview.preview],
    "Keep": [storage.verify, storage.backup, storage.restore, storage.dump, storage.load],
    "Prove": [storage.record, storage.audit],
}
for panel, commands in PANELS.items():
    for command in commands:
        # Python will not have a function called "import".
        app.command("import" if command is import_tables.import_tables else None, rich_help_panel=panel)(
            command
        )


@app.callback()
def choose_folder(
    context: typer.Context,
    folder: Annotated[Path, typer.Option("-C", metavar="DIR", help="The game's folder.")] = Path(),
) -> None:
    """A mailing-list bot that runs Nomic, the game in which a move changes the rules."""
    context.obj = folder


def main() -> None:
    """Runs the command line, and ends a mistake with one line in place of a traceback."""
    gc.set_threshold(50_000)  # At the usual 700, it keeps searching the grammars, which never go.
    for stream in sys.stdout, sys.stderr:
        # Windows would write to a pipe or file in its local code page, which lacks most of the world's names.
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    try:
        app()
    except Mistake as mistake:
        sys.exit(f"nomicbot: {mistake}")
    except OSError as error:
        sys.exit(f"nomicbot: {error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
    except Exception as error:
        # Imported only now, since the store is slow to load.
        from nomicbot.store import StoreTrouble

        if not isinstance(error, StoreTrouble):
            raise
        sys.exit(f"nomicbot: {error}")
