"""Prose that says just what a ready-made rule says, and so can have its clause."""

from collections.abc import Iterable
from functools import lru_cache

from nomicbot.clauses import follow, refit
from nomicbot.clauses.figures.refitting import at_odds
from nomicbot.game.core import Play
from nomicbot.game.core.records.rules import FixedDraft, ReadyMadeRule, Rule
from nomicbot.game.rules.ready_made import offered
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.slots import READERS
from nomicbot.reading.lines import new_lines

_LONGEST = 2000


def ready_made_draft(play: Play, prose: str, rule: Rule | None) -> FixedDraft | None:
    """The clause of the ready-made rule that the whole prose means, with the prose's own figures.

    An old rule can only go on meaning the same one, since others were made to yield to it as it was enacted.
    """
    if rule is None:
        return _meant(play, prose, offered(play).values())
    shelf = play.equipment.shelf()
    before = _meant(play, rule.text, shelf.values()) if rule.drafted else None
    return _meant(play, prose, [shelf[before.ready_made]]) if before and before.ready_made else None


def _meant(play: Play, prose: str, shelf: Iterable[ReadyMadeRule]) -> FixedDraft | None:
    for ready in shelf if len(prose) <= _LONGEST else ():
        if clause := _in_its_own_words(play, ready, prose) or _in_other_words(play, ready, prose):
            return FixedDraft(prose, clause, ready_made=ready.name)
    return None


def _in_its_own_words(play: Play, ready: ReadyMadeRule, prose: str) -> str | None:
    own = set(ready.text.split())
    if 2 * len(own.intersection(prose.split())) < len(own):
        return None
    followed = follow(ready.clause, ready.text, prose, play.mechanics.words)
    return None if followed.stale else followed.source


@lru_cache(256)
def _pattern(wording: str) -> Pattern:
    return Pattern(wording, READERS)


def _in_other_words(play: Play, ready: ReadyMadeRule, prose: str) -> str | None:
    page = TokenPage(new_lines(" ".join(prose.split()).rstrip(".!"))) if ready.means else None
    for wording in ready.means:
        if page and _pattern(wording).match(page, 0, lambda page, at: not page.words[at]):
            source = refit(ready.clause, ready.text, prose, play.mechanics.words).source
            return None if at_odds(source, prose, play.mechanics.words) else source
    return None
