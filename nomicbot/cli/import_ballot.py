"""`nomicbot import-ballot`: enters the proposals of a ballot in a file."""

from pathlib import Path
from typing import Annotated

import typer

from nomicbot.cli.encoding import Encoding, read_and_tell
from nomicbot.cli.send import command
from nomicbot.english.enclosures import Enclosures
from nomicbot.errors import Mistake


def import_ballot(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A ballot, with or without its line breaks.")],
    proponent: Annotated[
        str | None, typer.Option("--for", metavar="NAME", help="The proponent of those that name no player.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Enter the proposals of a ballot, under their own numbers."""
    from nomicbot.game.referee import Proposal
    from nomicbot.reading.imports.ballots import read_ballot
    from nomicbot.service.game_folder import opened

    text = read_and_tell(path, encoding)
    try:
        items = read_ballot(text)
    except Mistake as mistake:
        raise Mistake(f"{path}: {mistake}") from None
    for item in items:
        # The ballot travels between braces, and whatever followed a stray one would be read as commands.
        if not _balanced(f"{item.title} {item.text} {item.author}"):
            raise Mistake(f"{path}: proposal {item.number} has a brace without its partner.")
    rule = "-" * 80
    ballot = "".join(
        f"{rule}\nProposal {item.number} - {item.title}{f' [{item.type}]' if item.type else ''}\n"
        + (f"(by {item.author})\n" if item.author else "")
        + f"\n{item.text}\n"
        for item in items
    )

    def proposals() -> int:
        with opened(context.obj) as (_, store):
            return sum(store.state[Proposal].get(item.number) is not None for item in items)

    before = proposals()
    whose = f' FOR "{proponent}"' if proponent else ""
    command(context, [f"IMPORT BALLOT{whose} {{\n{ballot}{rule}\n}}"])
    if proposals() == before:
        raise Mistake("Nothing was imported.")


def _balanced(text: str) -> bool:
    closer = Enclosures(text).closer
    opened = [at for at, mark in enumerate(text) if mark == "{"]
    return len(opened) == text.count("}") and all(map(closer, opened))
