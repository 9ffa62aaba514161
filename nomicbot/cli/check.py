"""`nomicbot check` and `nomicbot health`: is the bot set up well, and is it running well?"""

import textwrap
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nomicbot.errors import Mistake

if TYPE_CHECKING:
    from nomicbot.service.running.setup_checks import Finding

_COLOURS = {"ok": "green", "note": "yellow", "fix": "red"}


def check(
    context: typer.Context,
    send: Annotated[
        bool, typer.Option("--send", help="Also mail a probe to the list, and report what comes back.")
    ] = False,
    wait: Annotated[
        int, typer.Option(min=0, max=3600, metavar="SECONDS", help="How long to wait for the probe.")
    ] = 45,
) -> None:
    """Test the settings, the logins and the list subscription, and say what to fix."""
    from nomicbot.service.running.probe import probe
    from nomicbot.service.running.setup_checks import check_all, check_troubles
    from nomicbot.settings import load_settings

    settings = load_settings(context.obj)
    if faults := show(check_all(settings)) + (show(probe(settings, wait)) if send else 0):
        raise Mistake("There is one thing to fix." if faults == 1 else f"There are {faults} things to fix.")
    if not send and any(check_troubles(settings)):
        typer.echo("These tests pass, but the bot has had trouble. `check --send` tests that mail goes out.")
    else:
        typer.echo("Nothing needs fixing.")


def show(findings: Iterable["Finding"]) -> int:
    """Prints each as it is made, and counts those to fix."""
    faults = 0
    for finding in findings:
        lines = textwrap.wrap(finding.text, 74, break_long_words=False, break_on_hyphens=False)
        typer.echo(typer.style(f"{finding.verdict:6}", fg=_COLOURS[finding.verdict]) + "\n      ".join(lines))
        faults += finding.verdict == "fix"
    return faults


def health(
    context: typer.Context,
    stale_after: Annotated[
        int, typer.Option(min=1, max=10**9, metavar="SECONDS", help="The oldest heartbeat that will do.")
    ] = 180,
) -> None:
    """Exit 0 when the bot is alive and in no lasting trouble. For monitors and containers."""
    from nomicbot.service.running.health import read_health

    folder = Path(context.obj)
    found = read_health(folder)
    if not found:
        raise Mistake(f"The bot has not run in {folder.absolute()}.")
    if faults := found.faults(datetime.now(UTC), timedelta(seconds=stale_after)):
        raise Mistake("\n".join(faults))
    typer.echo(f"Healthy. The last heartbeat was at {found.heartbeat:%Y-%m-%d %H:%M:%S} UTC.")
    for subject, trouble in found.troubles.items():
        typer.echo(f"For now: {subject}. {trouble.text}")
