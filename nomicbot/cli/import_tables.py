"""`nomicbot import`: brings in a running game's players, scores, proposals and cases."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nomicbot.cli.encoding import Encoding, read_and_tell
from nomicbot.errors import Mistake

if TYPE_CHECKING:
    from nomicbot.reading.imports.standings import Standings


def _option(metavar: str, help: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="A running game", **more)


def _last(what: str) -> Any:
    return _option("N", f"The highest number that {what} has had.", min=0, max=10**9 - 2)


OfficersCommands = Annotated[
    list[str] | None,
    typer.Option(
        "--command",
        metavar="TEXT",
        help="An officer's command, given at the start and before the tables. Repeat it for more.",
        rich_help_panel="A running game",
    ),
]
Players = Annotated[Path | None, _option("CSV", "Columns: name, address, score, and other holdings.")]
Scores = Annotated[Path | None, _option("CSV", "Columns: name, score, and other holdings.")]
Proposals = Annotated[Path | None, _option("CSV", "Columns: number, author, text, closes, for, against.")]
Votes = Annotated[Path | None, _option("CSV", "Columns: proposal, voter, vote, secret.")]
Cases = Annotated[Path | None, _option("CSV", "Columns: number, statement, plaintiff, judge, due.")]
LastProposal = Annotated[int | None, _last("a proposal")]
LastCase = Annotated[int | None, _last("a CFJ")]
LastRule = Annotated[int | None, _last("a rule")]


def import_tables(
    context: typer.Context,
    players: Players = None,
    scores: Scores = None,
    proposals: Proposals = None,
    votes: Votes = None,
    cases: Cases = None,
    last_proposal: LastProposal = None,
    last_cfj: LastCase = None,
    last_rule: LastRule = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the result, and keep nothing.")] = False,
    encoding: Encoding = None,
) -> None:
    """Bring in a running game's tables, all or nothing. Stop the bot first."""
    from nomicbot.service.clerk import Clerk
    from nomicbot.service.game_folder import opened
    from nomicbot.service.opening import bring_in

    standings = read_standings(
        {"players": players, "scores": scores, "proposals": proposals, "votes": votes, "cases": cases},
        {"proposal": last_proposal, "cfj": last_cfj, "rule": last_rule},
        encoding,
    )
    if standings is None:
        raise Mistake("Name a table to bring in, as in `nomicbot import --players players.csv`.")
    with opened(context.obj, write=True) as (settings, store):
        report = bring_in(Clerk(settings, store), standings, datetime.now(UTC))
        if not dry_run:
            store.commit()
    typer.echo(report + ("\nThis was a dry run. Nothing is changed." if dry_run else ""))


def read_standings(
    files: Mapping[str, Path | None], last: Mapping[str, int | None], encoding: str | None = None
) -> "Standings | None":
    """None when no option was given."""
    if all(value is None for value in (*files.values(), *last.values())):
        return None
    from nomicbot.reading.imports.standings import Standings

    standings = Standings(last={counter: number for counter, number in last.items() if number})
    for kind, path in files.items():
        if path:
            # The byte-order mark leaves the table's reader no choice of encoding.
            standings.add(kind, str(path), read_and_tell(path, encoding).encode("utf-8-sig"))
    return standings
