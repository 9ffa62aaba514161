"""What a voter should know of a new clause among the others. Call it with that clause in force."""

import re
from collections.abc import Container, Iterator

from nomicbot.clauses import Clause, Question
from nomicbot.english.nouns import singular
from nomicbot.english.text import listed
from nomicbot.game.core import Play, Refused
from nomicbot.game.core.questions import PREVAILS, YIELDS, ZONE
from nomicbot.game.core.records.rules import Rule, ruleset
from nomicbot.game.ledger.awards import find_currency, terms
from nomicbot.game.ledger.records import POINTS, held
from nomicbot.game.rules.bargains import bargains
from nomicbot.game.rules.currency_names import currencies_used
from nomicbot.game.rules.sentences import how_to_write
from nomicbot.game.rules.unenforced import left_to_players
from nomicbot.reading.engine.notation import usage
from nomicbot.reading.moves.in_game.variations import variations

# Every rule's answer to these is taken, or they are what settles a clash.
_NO_CLASH = (
    PREVAILS.phrase,
    YIELDS.phrase,
    "which other routes a piece may take",
    "who also wins",
    "who cannot win",
)
_LIMITING = re.compile(r"(?i)\b(?:not|no|nobody|never|only|must|should|instead|extra|double|cannot|\w+n't)\b")


def cautions(play: Play, rule: Rule, clause: Clause, earlier: Clause | None) -> Iterator[str]:
    """Clashes that the rule's earlier clause did not have, and currencies that nothing declares."""
    for question in clause.answers:
        if question.phrase not in _NO_CLASH and not (earlier and question in earlier.answers):
            yield from _clashes(play, rule, question)
    for pattern in dict.fromkeys(move.pattern for move in clause.moves):
        if not (earlier and any(move.pattern == pattern for move in earlier.moves)):
            yield from _shared(play, rule, pattern)
    if ZONE in clause.answers and (fault := play.zone_fault()):
        yield f"{fault} As it stands, the bot would keep to UTC."
    if rule.drafted and not earlier:
        yield from _doubled(play, rule, clause)
        yield from _unobtainable(play, clause)
    yield from (
        f"{fault} As it stands, whatever uses it would be refused." for fault in _undeclared(play, clause)
    )


def stranded(play: Play, but: Container[int]) -> list[str]:
    """A warning for each other rule that uses a currency which no rule declares."""
    return [
        f"{fault} So what {rule.name} does with it would be refused."
        for rule, clause in play.law.clauses
        if rule.id not in but
        for fault in _undeclared(play, clause)
    ]


def unheeded(play: Play, old: Rule | None, rule: Rule) -> Iterator[str]:
    """A limit that is left to the players does not stop another rule's move."""
    if old and len(left_to_players(old)) >= len(left_to_players(rule)):
        return
    limits = " ".join(sentence for sentence in left_to_players(rule) if _LIMITING.search(sentence))
    words = {*re.findall(r"[a-z]+", limits.lower())} - {"pay", "spend"}  # Any priced move may begin so.
    for other, move in play.law.moves if limits else ():
        spoken_of = any(way.own_verb for word in words for way in variations(move.pattern).get(word, ()))
        if spoken_of and other.drafted and other.id != rule.id:
            example = how_to_write(play, move)
            yield f"Whatever this says, the bot will go on playing {example} as {other.name} has it."


def _clashes(play: Play, rule: Rule, question: Question) -> Iterator[str]:
    rivals = {one.rule.id: one.rule for one in play.law.answers[question] if one.rule.id != rule.id}
    for rival in rivals.values():
        flags = f", which is {listed(rival.standing)}," * bool(rival.standing)
        limited = all(one.block.condition for one in play.law.answers[question] if one.rule.id == rival.id)
        some = ", in some cases" * limited
        also = f"{rival.name[0].upper()}{rival.name[1:]}{flags} also decides {question.phrase}{some}."
        if play.rules.beats(rival, rule, question):
            yield f"{also} Wherever the two differ, it overrides {rule.name}."
        elif not play.rules.beats(rule, rival, question):
            yield (
                f"{also} No rule says which of the two prevails, so where they differ the matter would wait "
                f"for an officer. To avoid that, amend or repeal {rival.name}."
            )


def _shared(play: Play, rule: Rule, pattern: str) -> Iterator[str]:
    """Other rules may define the same move."""
    alternatives = {rival.rule.id for rival in bargains(play, pattern)}
    for other, clause in play.law.clauses:
        also = f"{other.name.capitalize()} also offers the move {usage(pattern)}."
        if other.id == rule.id:
            continue
        if {rule.id, other.id} <= alternatives:
            yield f"{also} Players would choose between the two. To replace it, amend or repeal {other.name}."
        elif any(move.pattern == pattern for move in clause.moves):
            yield f"{also} One such move would set off both rules."


def _doubled(play: Play, rule: Rule, clause: Clause) -> Iterator[str]:
    """A house custom stands in for some rule's prose, and that rule may be this one."""
    ready = {one.title for one in play.equipment.shelf().values()}
    for custom, other in play.law.clauses:
        shared = clause.reactions.keys() & other.reactions.keys() or (clause.schedules and other.schedules)
        if custom.number is None and shared and custom.title not in ready:
            yield (
                f"The {custom.name} would go on beside {rule.name}. If they do the same thing, it is done "
                f'twice until an officer writes DROP CUSTOM "{custom.title}".'
            )


def _unobtainable(play: Play, clause: Clause) -> Iterator[str]:
    """A draft declares whatever it counts, so that a wrong name for the money would pass unseen."""
    given = {
        singular(name.lower())
        for other, each in play.law.clauses
        for name in (*currencies_used(each, ("award", "deliver")), *dict(terms(play, "start", other, each)))
    }
    by_hand = " ".join(sentence for other in ruleset(play.state) for sentence in left_to_players(other))
    given |= {singular(word) for word in re.findall(r"[a-z]+", by_hand.lower())}
    lacking = [
        name
        for name in dict.fromkeys(map(str.lower, currencies_used(clause)))
        if name != POINTS and given.isdisjoint((singular(name), singular(name.split()[-1])))
        if not any(held(play.state, player.name, name) for player in play.players())
    ]
    if lacking:
        yield f"No rule gives anyone {listed(lacking, 'or')} yet."


def _undeclared(play: Play, clause: Clause) -> Iterator[str]:
    for name in currencies_used(clause):
        try:
            find_currency(play, name)
        except Refused as refusal:
            yield str(refusal)
