"""`nomicbot demo`: a short game, shown as its players would see it."""

import sys
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from nomicbot.service.demo import Scene, Stage

INVITATION = """
Your turn. Type a message to the list and end it with an empty line. You write as You.
Start with "Bob:" to write as someone else, or with "private" to write to the bot alone.
"wait 4 days" moves the clock, and Ctrl-D ends the demo. Try:

    I join the game as You.
    HELP
"""


def demo(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A bundled pack, or a pack's folder.")
    ] = None,
    stay: Annotated[bool, typer.Option("--stay", help="Stop short of the end, and let me join in.")] = False,
) -> None:
    """Play a short game through the real service on loopback, and show the mail."""
    import asyncio

    from nomicbot.packs import default_pack, pack_folder
    from nomicbot.service.demo import Stage, read_script

    game = game or default_pack()
    script = read_script(pack_folder(game))
    weeks = sum((step.span for step in script), timedelta()).days // 7 + 2
    with TemporaryDirectory(prefix="nomicbot-demo-") as scratch:
        asyncio.run(_play(Stage(Path(scratch), game, weeks), script[:-1] if stay else script, stay))


async def _play(stage: "Stage", script: list["Scene"], stay: bool) -> None:
    async with stage.running():
        list(stage.new_mail())
        for step in script:
            await _take(stage, step)
        if stay:
            await _join_in(stage)
    if not stay:
        typer.secho("\nThat is the whole loop. `nomicbot demo --stay` lets you join in.", bold=True)


async def _take(stage: "Stage", step: "Scene", *, echo: bool = True) -> int:
    """Returns how many of the bot's messages it showed."""
    if step.say:
        typer.secho(f"\n*** {' '.join(step.say.split())}", bold=True)
    if step.sender:
        letter = stage.letter(step)
        if echo:
            _show(step.sender, letter.to, letter.subject, letter.body, "cyan")
        await stage.send(letter, step.vouched)
    await stage.wait(step.span)
    shown = [mail for mail in stage.new_mail() if not step.quiet and step.show in mail["Subject"]]
    for mail in shown:
        body = mail.get_body(("plain",))
        text = body.get_content() if body else ""
        if echo and "[Rules]" in mail["Subject"]:
            before, heading, rules = text.rpartition("THE RULES\n")
            text = before + heading + "\n".join([*rules.splitlines()[:7], "(and so on)"])
        attached = "".join(f"\n(attached: {part.get_filename()})" for part in mail.iter_attachments())
        _show("Nomicbot", mail["To"], mail["Subject"], text + attached, "yellow")
    return len(shown)


def _show(sender: str, to: str, subject: str, body: str, colour: str) -> None:
    typer.secho(f"\n{f'--- {sender} to {to} ':-<76}\nSubject: {subject}", fg=colour)
    typer.echo("\n" + "\n".join(f"    {line}".rstrip() for line in body.rstrip().splitlines()))


async def _join_in(stage: "Stage") -> None:
    import re

    from nomicbot.service.demo import SPAN, Scene

    typer.secho(INVITATION, bold=True)
    typer.echo(f"A mail program can play too: SMTP is on 127.0.0.1:{stage.service.listener_port},")
    typer.echo(f"and the Maildirs are in {stage.folder / 'mail'}.\n")
    while text := await _typed():
        if (waiting := text.lower().removeprefix("wait ")) != text.lower() and SPAN.fullmatch(waiting):
            step = Scene(wait=waiting)
        else:
            parts = re.fullmatch(r"(?is)(?:([a-z]+):\s+)?(private\b:?\s*)?(.*)", text)
            assert parts
            values = {"from": parts[1] or "You", "private": bool(parts[2]), "text": parts[3], "vouched": True}
            step = Scene.model_validate(values)
        if not await _take(stage, step, echo=False):
            typer.echo("(The bot has nothing to say.)")
        typer.echo()


async def _typed() -> str:
    """One paragraph from standard input, read without holding the bot up or hindering Ctrl-C."""
    import asyncio
    import threading

    loop = asyncio.get_running_loop()
    typed: asyncio.Future[str] = loop.create_future()

    def read() -> None:
        lines: list[str] = []
        while (line := sys.stdin.readline()) and (line.strip() or not lines):
            lines += [line] if line.strip() else []
        loop.call_soon_threadsafe(typed.set_result, "".join(lines).strip())

    typer.echo("> ", nl=False)
    threading.Thread(target=read, daemon=True).start()
    return await typed
