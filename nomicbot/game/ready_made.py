"""Rules that come with a tested clause, and are enacted by name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from nomicbot.english.text import did_you_mean, flatten
from nomicbot.game.messages import Refused


@dataclass(frozen=True, kw_only=True)
class ReadyMadeRule:
    name: str
    title: str
    summary: str
    text: str
    clause: str
    signs: tuple[str, ...] = ()  # Sets of word stems, any one of which marks a proposal as similar.
    replaces: tuple[str, ...] = ()  # Questions on which the rules that now answer are amended to yield.
    entrenched: bool = False  # Whether it amends flagged rules, such as fundamental ones, as well.


def _plain(name: str) -> str:
    return flatten(name).casefold().replace("-", " ").strip('".')


def find_ready_made(shelf: Mapping[str, ReadyMadeRule], name: str) -> ReadyMadeRule:
    for rule in shelf.values():
        if _plain(name) in (_plain(rule.name), _plain(rule.title)):
            return rule
    raise Refused(
        f'There is no ready-made rule "{name}".{did_you_mean(name, shelf)}', hint="READY-MADE lists them."
    )


def similar(shelf: Mapping[str, ReadyMadeRule], prose: str) -> list[ReadyMadeRule]:
    """Those that plain prose seems to be after, the likeliest first."""
    words = " " + " ".join(re.findall(r"\w+", prose.casefold()))
    scores = {
        name: sum(
            len(sign.split()) for sign in rule.signs if all(f" {stem}" in words for stem in sign.split())
        )
        for name, rule in shelf.items()
    }
    return [shelf[name] for name in sorted(scores, key=lambda name: -scores[name]) if scores[name]][:2]
