"""Rules that come with a tested clause, and are enacted by name."""

import re
from collections.abc import Mapping

from nomicbot.english.nouns import singular
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import flatten, listed
from nomicbot.game.core import Play, Refused
from nomicbot.game.core.records.game import Asset
from nomicbot.game.core.records.rules import ReadyMadeRule, Rule


def _has(play: Play, need: str) -> bool:
    """A need is a pack's file, an answered question, an attribute, a definition or a rule's title."""
    law = play.law
    return (
        any(question.phrase == need and answers for question, answers in law.answers.items())
        or need in law.attributes
        or need in law.definitions
        or any(rule.title == need for rule, _ in law.clauses)
        or any(play.state[Asset].get(name) for name in (need, f"{need}.toml"))
    )


def offered(play: Play) -> dict[str, ReadyMadeRule]:
    """Those that fit this game and are not in force yet."""
    stamp = play.law, play.state[Asset].version
    return play.equipment.kept("ready-made rules on offer", stamp, lambda: _fitting(play))


def _fitting(play: Play) -> dict[str, ReadyMadeRule]:
    titles = {rule.title for rule, _ in play.law.clauses}
    return {
        name: ready
        for name, ready in play.equipment.shelf().items()
        if ready.title not in titles and all(_has(play, need) for need in ready.needs)
    }


def is_ready_made(play: Play, rule: Rule) -> bool:
    """Whether its clause is one from the shelf, of which its prose is a true account."""
    shelf = play.equipment.shelf().values() if rule.clause else ()
    return any(ready.clause.split() == (rule.clause or "").split() for ready in shelf)


def _stand_ins(play: Play) -> list[Rule]:
    """The house customs, past and present, that stand in for the clauses that a group's own ruleset lacks."""
    ready = {rule.title for rule in play.equipment.shelf().values()}
    return [rule for rule in play.state[Rule].where("number", None) if rule.title not in ready]


def has_own_ruleset(play: Play) -> bool:
    """Whether the game began with the group's own rules, and not with its pack's."""
    return bool(_stand_ins(play))


def has_stand_ins(play: Play) -> bool:
    """Whether house customs still do what the rules' own prose only says."""
    return any(rule.in_force for rule in _stand_ins(play))


def check_fit(play: Play, ready: ReadyMadeRule) -> None:
    if lacking := [f'"{need}"' for need in ready.needs if not _has(play, need)]:
        raise Refused(
            f'"{ready.name}" does not fit this game, which has nothing for {listed(lacking)}.',
            hint="READY-MADE lists those that do.",
        )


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
    if " ready made" in words or " readymade" in words:
        scores = {name: 1 for name in shelf if f" {singular(name)}" in words} or scores
    return [shelf[name] for name in sorted(scores, key=lambda name: -scores[name]) if scores[name]][:2]
