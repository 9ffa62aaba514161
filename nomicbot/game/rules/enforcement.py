"""What the bot does about a rule and what it leaves to the players, for those who decide on it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from nomicbot.clauses import Clause, ClauseError, Meter, Value
from nomicbot.drafting.readback import Bullet, is_plain, outline, read_back
from nomicbot.english.text import flatten, listed
from nomicbot.game.core import Event, Play, Refused, Undecided
from nomicbot.game.core.records.rules import Rule, RuleChanged
from nomicbot.game.rules.cautions import cautions, stranded, unheeded
from nomicbot.game.rules.descriptions import describe
from nomicbot.game.rules.drafts import overridden
from nomicbot.game.rules.examples import examples
from nomicbot.game.rules.ready_made import is_ready_made
from nomicbot.game.rules.sentences import how_to_write
from nomicbot.game.rules.trial import Change

_CLAUSE = re.compile(r"(?is)\s*\bClause:(.*?)\bend\s+clause\b\.?\s*")


class Explained(NamedTuple):
    paragraphs: tuple[str, ...]
    warnings: tuple[str, ...]


def enforced(play: Play, rule: Rule | None) -> tuple[Bullet, ...]:
    """What a rule's clause does, in English."""
    try:
        return read_back(play.mechanics.parse(rule.clause)) if rule and rule.clause else ()
    except ClauseError:
        return ()


def enforced_besides_yielding(play: Play, rule: Rule | None) -> tuple[Bullet, ...]:
    """For under its prose, which may say in the very same words that it yields."""
    prose = flatten(rule.text) if rule else ""
    return tuple(one for one in enforced(play, rule) if not ("rule yields" in one.line and one.line in prose))


def in_english(play: Play, text: str) -> str:
    """A scribe's words, with each clause in them read back. They may be one clause, with no markers."""

    def retold(source: str, otherwise: str) -> str:
        try:
            return f"\nThe bot enforces:\n{outline(read_back(play.mechanics.parse(source.strip())))}\n"
        except ClauseError:
            return otherwise

    return retold(text, _CLAUSE.sub(lambda found: retold(found[1], found[0]), text)).strip()


def how_to_play(play: Play, rule: Rule) -> str:
    """The moves of a rule, whose prose may not give their words."""
    moves = play.mechanics.parse(rule.clause or "").moves
    lines = [
        f"- {how_to_write(play, move)}"
        + " (to the bot alone)" * move.block.private
        + f"\n  {move.help}" * bool(move.help)
        for move in moves
    ]
    return "\n".join(["To play it, write:", *lines]) if lines else ""


def explain(play: Play, changes: Sequence[Change], effects: Sequence[Event], source: Value) -> Explained:
    """The changes of a rehearsal that has ended, each rule's last one with what the bot would then do."""
    first = {change.after.id: change.before for change in reversed(changes)}
    last = {change.after.id: change for change in changes}
    paragraphs: list[str] = []
    warnings: list[str] = []
    meter, minting = Meter(), {rule.id for rule, clause in play.law.clauses if clause.currencies}
    with play.rehearsal(), play.rules.afresh(meter):
        for event in (*(RuleChanged(change.told, change.after, "", None) for change in changes), *effects):
            play.record(event, quiet=True)
        for change in changes:
            paragraphs.append(describe(change))
            old, new = first[change.after.id], change.after
            if change is last[new.id] and new.in_force:
                old = old if old and old.in_force else None
                shown, cautioned = _rehearsed(play, old, new, source)
                paragraphs += readback(play, old, new, shown)
                warnings += [*cautioned, *overridden(play, new), *unheeded(play, old, new)]
        with suppress(Undecided):
            warnings += stranded(play, last) if minting & last.keys() else []
    play.meter.steps += meter.spent
    return Explained(tuple(paragraphs), tuple(dict.fromkeys(warnings)))


def readback(play: Play, old: Rule | None, new: Rule, shown: Sequence[str] = ()) -> list[str]:
    """What is enforced and what is left to the players. Of an amended rule, only what differs."""
    if not old and is_ready_made(play, new):
        told = ("The bot will enforce all of that.", how_to_play(play, new))
        return [*filter(None, told), *(f"For example: {example}" for example in shown)]
    was, now = enforced_besides_yielding(play, old), enforced_besides_yielding(play, new)
    added, gone = [one for one in now if one not in was], [one for one in was if one not in now]
    summary = None
    if old and gone and not old.drafted and not is_plain(gone):
        # Its workings would tell a voter less than the change of its prose has.
        if figures := _new_figures(play, old, new):
            summary, added, gone = f"The bot will play it as before, with {figures}.", [], []
        elif len(gone) == len(was) and (new.drafted or not now):
            summary, gone = "The bot will no longer play the rule as it was.", []
    left = "\n".join(f'- "{one}"' for one in new.unenforced if not old or old.text != new.text or added)
    lists = {
        "The bot will now enforce:" if was else "The bot will enforce:": added,
        "The bot will no longer enforce:" if len(added) != len(gone) else "That takes the place of:": gone,
    }
    return [
        *([summary] if summary else []),
        *(f"{heading}\n{outline(points)}" for heading, points in lists.items() if points),
        *(f"For example: {example}" for example in shown),
        *([f"Left to the players:\n{left}"] if left else []),
    ]


def _new_figures(play: Play, old: Rule, new: Rule) -> str:
    """Such as "five days in place of ten days", if a clause has only followed the figures of its prose."""
    if old.text == new.text or not enforced(play, new):
        return ""
    before, after = (play.mechanics.parse(rule.clause or "") for rule in (old, new))
    if _without_figures(before) != _without_figures(after):
        return ""
    changed = [(a, b) for a, b in zip(before.figures, after.figures, strict=True) if a.value != b.value]
    return listed(dict.fromkeys(f'"{now.text}" in place of "{was.text}"' for was, now in changed))


def _without_figures(clause: Clause) -> list[str]:
    """The source around the figures that follow the prose."""
    cuts = [0, *(at for figure in clause.figures if not figure.fixed for at in figure.span), None]
    return [clause.source[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _rehearsed(play: Play, old: Rule | None, new: Rule, source: Value) -> tuple[list[str], list[str]]:
    """Examples of a new clause, and warnings of it. The trial tells of a clause that fails."""
    if new.clause and new.clause != (old and old.clause):
        with suppress(Refused, Undecided, ClauseError):
            clause = play.mechanics.parse(new.clause)
            earlier = play.mechanics.parse(old.clause) if old and old.clause and enforced(play, old) else None
            warnings = list(cautions(play, new, clause, earlier))
            return examples(play, new, clause, source), warnings
    return [], []
