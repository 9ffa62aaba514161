"""The `nomicbot` command. Each command imports what it needs when it runs, so that start-up stays quick."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from nomicbot.cli import (
    ballot,
    check,
    demo,
    importing,
    ingest,
    init,
    keeping,
    login,
    looking,
    parse,
    preview,
    run,
    sending,
    site,
)
from nomicbot.errors import Mistake

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

PANELS: dict[str, list[Callable[..., None]]] = {
    "Start": [demo.demo, init.init, importing.import_tables, check.check, login.login],
    "Play": [run.run, sending.send, sending.command, ingest.ingest, ballot.import_ballot, sending.retry],
    "Look": [looking.status, looking.show, looking.export, looking.outbox, check.health, site.site],
    "Try": [parse.parse, preview.preview],
    "Keep": [keeping.verify, keeping.backup, keeping.restore, keeping.dump, keeping.load],
    "Prove": [keeping.record, keeping.audit],
}
for panel, commands in PANELS.items():
    for command in commands:
        # Python will not have a function called "import".
        app.command("import" if command is importing.import_tables else None, rich_help_panel=panel)(command)


@app.callback()
def choose_folder(
    context: typer.Context,
    folder: Annotated[Path, typer.Option("-C", metavar="DIR", help="The game's folder.")] = Path(),
) -> None:
    """A mailing-list bot that runs Nomic, the game in which a move changes the rules."""
    context.obj = folder


def main() -> None:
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
