"""`nomicbot parse`: shows how mail is read, without a game."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from nomicbot.errors import Mistake

Parsed = dict[str, Any]

# Fields that each move of a kind shows, even if it has no use for them.
_ALWAYS = dict.fromkeys(("propose", "revise", "withdraw", "open_vote"), ("proposal", "title", "text"))


def parse(
    files: Annotated[list[Path], typer.Argument(help="Messages, each in its own .eml file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Show who sent each message, what they newly wrote, and the moves in it."""
    for path in files:
        if path.is_dir():
            raise Mistake(f"{path} is a folder. Name the .eml files in it.")
        if not path.exists():
            raise Mistake(f"There is no file {path}.")
    for path in files:
        reading = read_file(path)
        typer.echo(json.dumps(reading) if as_json else describe(path, reading))


def read_file(path: Path) -> Parsed:
    # Imported here so that other commands start without them.
    from nomicbot.mail.decode import decode
    from nomicbot.mail.limits import MESSAGE_BYTES
    from nomicbot.packs import game_names
    from nomicbot.reading.moves import Attempt, Vote
    from nomicbot.reading.moves.reader import read_moves

    try:
        with path.open("rb") as stream:
            letter = decode(stream.read(MESSAGE_BYTES + 1))
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
    silent = letter.automatic or letter.refused
    attempt = (
        Attempt() if silent else read_moves(letter.lines, subject=letter.subject, game_names=game_names())
    )
    return {
        "author": letter.author,
        "automatic": letter.automatic,
        "refused": letter.refused or attempt.refused,
        "subject": letter.subject,
        "text": letter.text,
        "moves": [
            {"kind": move.kind, **dict.fromkeys(_ALWAYS.get(move.kind, ())), **asdict(move)}
            for move in attempt.moves
            # A lone "yes" is a vote only in answer to a ballot, which takes a game to know.
            if not (isinstance(move, Vote) and move.bare and move.proposal is None)
        ],
        "unclear": [asdict(unclear) for unclear in attempt.unclear],
    }


def describe(path: Path, reading: Parsed) -> str:
    lines = [str(path), f"  Author:  {reading['author'] or 'unknown'}", f"  Subject: {reading['subject']}"]
    if reading["automatic"]:
        lines.append("  Automatic mail, which makes no moves.")
    if reading["refused"]:
        lines.append(f"  Refused: {reading['refused']}")
    lines += [f"  | {line}".rstrip() for line in reading["text"].splitlines()]
    for move in reading["moves"]:
        shown = {name: value for name, value in move.items() if value and name not in ("kind", "source")}
        details = ", ".join(
            f"{name} {json.dumps(value, ensure_ascii=False)}" for name, value in shown.items()
        )
        lines.append(f"  Move:    {move['kind']}" + (f" ({details})" if details else ""))
    for unclear in reading["unclear"]:
        lines.append(f"  Unclear: {unclear['text']}\n           {unclear['why']} {unclear['hint']}".rstrip())
    if not reading["moves"]:
        lines.append("  No moves.")
    return "\n".join(lines) + "\n"
