"""Keeps a rule's clause in step with its prose: written, drafted, following an amendment, or stale."""

from typing import Any

from nomicbot.clauses import ClauseError, check, follow
from nomicbot.game.core import Play, Refused, refer
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.rules.currency_names import as_now_named
from nomicbot.game.rules.drafts import Drafting
from nomicbot.game.rules.unenforced import beyond_clause, unmentioned
from nomicbot.reading.engine.notation import check_pattern

ClauseFields = dict[str, Any]  # Those fields of a `Rule` that go with its clause.


def clause_faults(play: Play, source: str, prose: str | None) -> list[str]:
    """What is wrong with a clause in this game, without running it."""
    try:
        clause = play.mechanics.parse(source)
    except ClauseError as error:
        return [str(error)]
    faults = check(clause, play.mechanics.words, prose, set(play.law.attributes), set(play.law.definitions))
    return faults + [fault for move in clause.moves if (fault := check_pattern(move.pattern))]


def ask_about_stale(play: Play, rule: Rule) -> None:
    """Asks the officers whether a clause still fits its rule's new prose."""
    text = f"The prose of {rule.name} has changed in a way that its clause could not follow: {rule.text}"
    advice = "CONFIRM RULE {0}, ATTACH TO RULE {0} {{ a mended clause }}, or DROP CLAUSE OF RULE {0}"
    if rule.number is None:
        advice = 'ATTACH CUSTOM "{1}" TO RULE n, or DROP CUSTOM "{1}"'
    refer(play, "stale", rule.id, text, advice.format(rule.number, rule.title))


def check_clause(play: Play, clause: str | None, prose: str | None) -> None:
    if clause is not None and (faults := clause_faults(play, clause, prose)):
        raise Refused(f"The clause has a mistake. {' '.join(faults)}")


def written(play: Play, clause: str | None, prose: str) -> ClauseFields:
    """With a clause that a person wrote, or with none."""
    check_clause(play, clause, prose)
    left = unmentioned(clause, prose) if clause else ()
    return {"clause": clause, "stale": False, "drafted": False, "unenforced": left}


def drafted(play: Play, drafting: Drafting, prose: str, rule: Rule | None) -> ClauseFields:
    """With whatever clause can be drafted from the prose."""
    made = drafting.draft_for(play, prose, rule)
    # What it rests on may have been repealed since, and a draft must never hold a proposal up.
    if (made.clause is None and not made.unenforced) or clause_faults(play, made.clause or "", prose):
        return written(play, None, prose)
    if not (clause := made.clause if made.ready_made else as_now_named(play, made.clause or "", prose, rule)):
        return written(play, None, prose)
    return {"clause": clause, "stale": False, "drafted": True, "unenforced": made.unenforced}


def reworded(play: Play, drafting: Drafting, rule: Rule, text: str) -> ClauseFields:
    """With new prose, from which a drafted clause is drafted again, and which a written one follows."""
    if rule.drafted or rule.clause is None:
        return drafted(play, drafting, text, rule)
    fitted = following(play, rule, text)
    return fitted | {"unenforced": beyond_clause(rule, text) if fitted["stale"] or rule.unenforced else ()}


def following(play: Play, rule: Rule, text: str) -> ClauseFields:
    """With the figures of the new prose in the rule's clause, or else with that clause stale."""
    assert rule.clause
    try:
        followed = follow(rule.clause, rule.text, text, play.mechanics.words)
    except ClauseError:
        return {"clause": rule.clause, "stale": True}
    return {"clause": followed.source, "stale": rule.stale or followed.stale}
