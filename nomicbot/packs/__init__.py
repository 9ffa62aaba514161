"""Loads packs and ready-made rules. Everything else in this folder is data."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed
from nomicbot.errors import Mistake
from nomicbot.files import read_text
from nomicbot.game.referee import Pack, ReadyMadeRule
from nomicbot.reading.imports.rulesets import Imported, read_ruleset

BUNDLED = Path(__file__).parent
MANIFEST = "pack.toml"
KEYS = {"title": str, "summary": str, "credit": str, "officers": list, "assets": list, "default": bool}
KINDS = {str: "text in quotation marks", list: "a list in brackets", bool: "true or false"}


def read_toml(path: Path) -> dict[str, Any]:
    """Reads a TOML file, or says what is wrong with it."""
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{path} is not valid TOML: {error}.") from None


def read_rules(path: Path) -> Imported:
    text = read_text(path)
    try:
        return read_ruleset(text)
    except Mistake as mistake:
        raise Mistake(f"{path}: {mistake}") from None


def bundled() -> list[str]:
    """The names of the packs that ship with the bot."""
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST}"))


def default_pack() -> str:
    """The bundled pack that a game gets when none is named."""
    return next(name for name in bundled() if read_toml(BUNDLED / name / MANIFEST).get("default"))


def pack_folder(name: str) -> Path:
    """A bundled pack by its name, or the user's own by its path."""
    for folder in (BUNDLED / name.lower(), Path(name)) if name.lower() in bundled() else (Path(name),):
        if (folder / MANIFEST).is_file():
            return folder
    if Path(name).is_dir():
        raise Mistake(f"The folder {name} is not a pack: it has no {MANIFEST}.")
    near = did_you_mean(name, bundled())
    raise Mistake(
        f'There is no pack "{name}".{near} Give {listed(bundled(), "or")}, or the folder of your own.'
    )


def load_pack(folder: Path) -> Pack:
    """Reads a pack's folder, or says what is wrong with it."""
    manifest = read_toml(folder / MANIFEST)
    for key, value in manifest.items():
        if key not in KEYS:
            raise Mistake(f'{folder / MANIFEST}: there is no key "{key}".{did_you_mean(key, KEYS)}')
        if not isinstance(value, KEYS[key]):
            raise Mistake(f'{folder / MANIFEST}: "{key}" should be {KINDS[KEYS[key]]}.')
    for name in manifest.get("assets", ()):
        # A pack may come from a stranger, and its assets go into the public record.
        if not (folder / str(name)).resolve().is_relative_to(folder.resolve()):
            raise Mistake(f'{folder / MANIFEST}: the asset "{name}" must lie inside the pack.')
    return Pack(
        name=folder.resolve().name,
        title=manifest.get("title", "Nomic"),
        summary=" ".join(manifest.get(key, "") for key in ("summary", "credit")).strip(),
        rules=read_rules(folder / "rules.txt").rules,
        officers=tuple(map(str, manifest.get("officers", ()))),
        assets={str(name): read_text(folder / str(name)) for name in manifest.get("assets", ())},
    )


@cache
def shelf() -> Mapping[str, ReadyMadeRule]:
    """The ready-made rules, by name."""
    reader = TypeAdapter(list[ReadyMadeRule], config=ConfigDict(str_strip_whitespace=True, extra="forbid"))
    rules = reader.validate_python(map(read_toml, sorted(BUNDLED.glob("ready_made/*.toml"))))
    return {rule.name: rule for rule in rules}


@cache
def synonyms() -> Mapping[str, str]:
    """The bundled packs' own phrases for commands, with the command's id. Every game understands them."""
    return {
        pattern: id
        for path in sorted(BUNDLED.glob("*/synonyms.toml"))
        for pattern, id in read_toml(path).items()
    }


@cache
def game_names() -> tuple[str, ...]:
    """What may stand for "the game" when someone joins or leaves it."""
    return tuple(read_toml(BUNDLED / "game_names.toml")["names"])
