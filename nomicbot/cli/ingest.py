"""`nomicbot ingest`: plays mail from files."""

from pathlib import Path
from typing import Annotated

import typer

from nomicbot.cli.progress import track
from nomicbot.errors import Mistake


def ingest(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="mbox files, Maildirs, .eml files or Pipermail archives."),
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="TIME", help="Then move the clock to this time.")
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="It is all from the list's archive.")] = False,
    every: Annotated[bool, typer.Option("--all", help="Print every result and doubtful move.")] = False,
) -> None:
    """Play mail from files, in time order. You vouch for the senders, and nothing is sent."""
    from nomicbot.game.referee import read_time
    from nomicbot.mail.archives import read_archives
    from nomicbot.service.clerk import Clerk
    from nomicbot.service.game_folder import opened
    from nomicbot.service.replay import Replay

    end = read_time(until) if until else None
    with opened(context.obj, write=True) as (settings, store):
        archive, clerk = read_archives(paths or []), Clerk(settings, store, sending=False)
        if archive.pipermail and not public:
            raise Mistake(
                "That is a list's archive, so give --public. Without it every post would be private."
            )
        if span := archive.span():
            first, last = span
            if end and end < last:
                raise Mistake(
                    f"--until is before the last message, of {last:%Y-%m-%d %H:%M:%S} UTC, and "
                    "the clock never runs backwards. Give a later time, or none. Nothing was played."
                )
            if public and last < clerk.started.replace(microsecond=0):
                raise Mistake(
                    f"The whole archive is older than the game, which began on {clerk.started:%Y-%m-%d}. "
                    f"Create the game with --start {first:%Y-%m-%d}, and the rules of that day."
                )
        replay = Replay(clerk, public=public, tell=typer.echo if every else None)
        replay.play(track(archive, "Playing", len(archive)), end)
        if end and end < store.state.time:
            typer.echo("The game is past --until already, and its clock never runs backwards.")
        typer.echo(replay.summary())
