"""The `--encoding` option of the commands that read a person's files."""

from pathlib import Path
from typing import Annotated

import typer

Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The files' encoding, such as cp1251. Default: found from their bytes."
    ),
]


def read_and_tell(path: Path, encoding: str | None, *, err: bool = False) -> str:
    """A file's text. Says which encoding it took, since a few bytes can fit several."""
    from nomicbot.files import read_with_encoding

    text, taken = read_with_encoding(path, encoding)
    guessed = not encoding and not taken.startswith(("ascii", "utf"))
    advice = " If its letters come out wrong, name another with --encoding." if guessed else ""
    typer.echo(f"Read {path} as {taken}.{advice}", err=err)
    return text
