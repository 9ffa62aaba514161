"""`nomicbot ingest`: plays mail from files."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from nomicbot.cli.progress import track

BATCH = 500


def ingest(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="mbox files, Maildirs or .eml files.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="TIME", help="Then move the clock to this time.")
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="It is all from the list's archive.")] = False,
) -> None:
    """Play mail from files, in time order. You vouch for the senders, and nothing is sent."""
    from nomicbot.game.things import read_time
    from nomicbot.mail.archives import read_archives
    from nomicbot.service.clerk import Clerk
    from nomicbot.service.setting import opened

    end = read_time(until) if until else None
    with opened(context.obj, write=True) as (settings, store):
        archive, clerk = read_archives(paths or []), Clerk(settings, store, sending=False)
        fates: Counter[str] = Counter()
        last = store.state.time
        for time, raw in track(archive, "Playing", len(archive)):
            clerk.tick(time, punctual=True)
            fates[clerk.receive(raw, time, processed=time, via="archive", vouched=True, public=public)] += 1
            last = max(last, time)
            if store.buffered >= BATCH:
                clerk.commit()
        clerk.pass_time(max(end or last, last))
        clerk.commit()
    typer.echo(
        f"{fates.total()} messages"
        + "".join(f", {count} {fate}" for fate, count in fates.most_common())
        + "."
    )
