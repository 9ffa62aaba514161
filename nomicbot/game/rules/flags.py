"""A pack's own flags for rules, beside those that every game knows."""

import tomllib
from functools import lru_cache

from pydantic import TypeAdapter

from nomicbot.errors import Mistake
from nomicbot.game.core import View
from nomicbot.game.core.records.game import Asset
from nomicbot.reading.changes import DEFAULT, Flags, flag_words

FLAGS_FILE = "flags.toml"


def flags_of(state: View) -> Flags:
    """The words by which a proposal gives a rule a flag in this game, or takes one away."""
    asset = state[Asset].get(FLAGS_FILE)
    return _read(asset.text) if asset else DEFAULT


@lru_cache(maxsize=4)
def _read(text: str) -> Flags:
    try:
        return {
            **DEFAULT,
            **flag_words(TypeAdapter(dict[str, list[str]]).validate_python(tomllib.loads(text))),
        }
    except ValueError:
        raise Mistake(f'Each line of {FLAGS_FILE} should read like: sacred = ["profane"]') from None
