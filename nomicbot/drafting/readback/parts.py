"""The parts of a clause in English: what it declares, and each block under its heading."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from nomicbot.clauses import Block, Clause, DeclaredAttribute, Move, Question, Trigger
from nomicbot.clauses.tree import SyntaxNode, walk
from nomicbot.drafting.readback import bookkeeping, terms
from nomicbot.drafting.readback.phrases import as_written, slot_words
from nomicbot.drafting.readback.statements import Bullet, StatementWords, outline, under
from nomicbot.drafting.readback.values import CONDITIONS, spaced
from nomicbot.english.text import listed

_MOVERS = {"players": "a player", "anyone": "anyone", "officers": "an officer"}
_HOLDERS = {"any": "anything's", "game": "the game's"}
# A name that the clause has made up, a text with gaps, or brackets within brackets.
_WORKINGS = re.compile(r'(?i)\bthe "|carries out|what was noted|says "[^"]*\[|\([^)]*\(')
_CALLING = ("do", "DO", "answer", "ANSWER", "of", "several")
_LONGEST_PLAIN = 700


def read_back(clause: Clause) -> tuple[Bullet, ...]:
    """One point for each part of the clause, in its order."""
    return tuple(point for _, point in sorted(_parts(clause), key=lambda part: part[0].at))


def is_plain(points: Sequence[Bullet]) -> bool:
    """Whether a read-back is short, and reads as English rather than as a program."""
    said = outline(points)
    return len(said) <= _LONGEST_PLAIN and not _WORKINGS.search(said)


def _parts(clause: Clause) -> Iterator[tuple[Block, Bullet]]:
    # A start, a floor or a cap says as much.
    if plain := [
        one for one in clause.currencies if all(term.currencies is not one for term in clause.terms)
    ]:
        yield (
            plain[0],
            Bullet(f"the bot keeps count of {listed(_words(one).bare(_value(one)) for one in plain)}"),
        )
    for sort, currencies, block in clause.terms:
        words = _words(block)
        yield (
            block,
            Bullet(terms.HOLDINGS[sort].format(words.amount(_value(block), words.unit(_value(currencies))))),
        )
    for block in clause.offices:
        yield block, Bullet(f"there is an office: {_words(block).bare(_value(block))}")
    for attribute in clause.attributes:
        yield attribute.start, _attribute(attribute)
    for name, block in clause.definitions.items():
        if not _is_another_name(block):
            yield block, _definition(name, block)
    for question, blocks in clause.answers.items():
        yield from ((block, _answer(question, block)) for block in blocks)
    said_with_a_timer = bookkeeping.sequels(clause).values()
    for event, blocks in (*clause.guards.items(), *clause.reactions.items()):
        yield from ((block, _event(event, block)) for block in blocks if block not in said_with_a_timer)
    for schedule in clause.schedules:
        yield schedule.block, _block(schedule.words, _words(schedule.block), schedule.block)
    for move in clause.moves:
        yield move.block, _move(move)
    for report in clause.reports:
        yield report.block, Bullet(f'the report has a section called "{report.title}"')
    for block in clause.once:
        if not bookkeeping.is_only_marking(block.body.children):
            yield block, _block("once, on taking effect", _words(block), block)


def _is_another_name(definition: Block) -> bool:
    """Whether it only hands its values on to another definition of the clause, one that does the work."""
    called = _handed_to(definition)
    return called is not None and _handed_to(called) is None


def _handed_to(definition: Block) -> Block | None:
    if definition.condition or [node.type for node in definition.body.children] not in (["do"], ["answer"]):
        return None
    nodes = [node for node in walk(definition.body.children[0]) if node.type not in _CALLING]
    names = [node.value if node.type in ("NAME", "WORD") else None for node in nodes]
    handed = names and names[1:] == list(definition.names)
    return definition.clause.definitions.get(names[0] or "") if handed else None


def _names(block: Block, topic: str = "") -> dict[str, str]:
    known = terms.NAMES | {"player": terms.PLAYERS.get(topic, "the player")}
    return {name: known.get(name, f"the {spaced(name)}") for name in block.names}


def _words(block: Block, topic: str = "") -> StatementWords:
    return StatementWords(block.clause, block, _names(block, topic))


def _value(block: Block) -> SyntaxNode:
    return block.body.children[0].children[1]


def _block(heading: str, words: StatementWords, block: Block) -> Bullet:
    if block.condition:
        heading += f"{' and' if heading.startswith('when') else ', if'} {words.say(block.condition)}"
    return under(heading, words.points(block.body.children))


def _attribute(attribute: DeclaredAttribute) -> Bullet:
    name, kind, start = attribute[:3]
    words, secretly = StatementWords(start.clause, start, {"it": f"that {kind}"}), " in secret" * start.secret
    if words.is_mark(name):
        holder = {"any": "anything", "game": "the game"}.get(kind, f"a {kind}")
        return Bullet(f"{holder} can be marked as {spaced(name)}{secretly}")
    whose, first = _HOLDERS.get(kind, f"each {kind}'s"), words.say(_value(start))
    starting = f", starting with {first}" * (first not in ("nothing", "none"))
    return Bullet(f"the bot keeps track of {whose} {spaced(name)}{secretly}{starting}")


def _definition(name: str, block: Block) -> Bullet:
    letters, name = iter("XYZ"), spaced(name)
    names = {one: (len(one) < 4 and next(letters, "")) or f"the {spaced(one)}" for one in block.names}
    words = StatementWords(
        block.clause, block, names, lambda words, value: f"it is {words.say(value)}", "the move"
    )
    given = listed(names.values())
    if not any(node.type == "answer" for node in walk(block.body)):
        return _block(f'to carry out the "{name}"' + f" for {given}" * bool(given), words, block)
    defined = f'the "{name}"' + f" {'for' if len(names) > 1 else 'of'} {given}" * bool(given)
    if block.condition or [node.type for node in block.body.children] != ["answer"]:
        if words.is_a_check(block):
            words.answering = lambda *_: "it is met"
        return _block(f"to work out {defined}", words, block)
    if len(names) == 1 and _value(block).type in CONDITIONS:
        return Bullet(f'{given} counts as "{name}" when {words.say(_value(block))}')
    return Bullet(f"{defined} is {words.say(_value(block))}")


def _answer(question: Question, block: Block) -> Bullet:
    phrase = question.phrase
    words = StatementWords(block.clause, block, _names(block, phrase), partial(_verdict, phrase))
    condition = words.say(block.condition) if block.condition else ""
    points = words.points(block.body.children)
    if len(points) == 1 and block.body.children[-1].type == "answer":
        return under(f"if {condition}", points) if condition else points[0]
    return under(f"in deciding {phrase}" + f", if {condition}" * bool(condition), points)


def _verdict(question: str, words: StatementWords, value: SyntaxNode) -> str:
    answer = words.say(value)
    if question in terms.ANSWERS:
        return terms.ANSWERS[question].format(answer)
    if not question.startswith("whether "):
        return f"{question} is {answer}" if question.startswith("the ") else f"as to {question}: {answer}"
    claim = question.removeprefix("whether ")
    if answer != "no":
        return claim if answer == "yes" else f"{claim} if {answer}, and not otherwise"
    verb = next((verb for verb in (" may ", " is ") if verb in claim), None)
    return claim.replace(verb, f"{verb}not ", 1) if verb else f"it is not so that {claim}"


def _event(event: Trigger, block: Block) -> Bullet:
    if block.sort == "reaction" and event.phrase == "an award is made" and (award := _award(block)):
        return award
    heading = f"when {event.phrase}" if block.sort == "reaction" else f"just before {event.phrase}"
    return _block(heading, _words(block, event.phrase), block)


def _award(block: Block) -> Bullet | None:
    """ "When a player gains figs", if the condition says so much."""
    tests = {_words(block).say(test): test for test in bookkeeping.conjuncts(block.condition)}
    unit = next(filter(None, (re.fullmatch(r'the currency is "([^"]*)"', words) for words in tests)), None)
    if not unit or not tests.pop("the holder is among the players", None):
        return None
    sign = next((words for words in terms.SIGNS if words in tests), "")
    verb, amount = terms.SIGNS.get(sign, ("gains or loses", "the change"))
    names = {"holder": "the player", "amount": amount, "unit": unit[1]}
    words = StatementWords(block.clause, block, _names(block) | names)
    rest = [words.say(test) for said, test in tests.items() if said not in (unit[0], sign)]
    heading = " and ".join(
        [f"when a player {verb} {unit[1]}", *(f"({t})" if " or " in t else t for t in rest)]
    )
    return under(heading, words.points(block.body.children))


def _move(move: Move) -> Bullet:
    words = StatementWords(move.block.clause, move.block, _names(move.block) | slot_words(move.pattern))
    writes = "writes to the bot alone" if move.block.private else "writes"
    return _block(f"when {_MOVERS[move.who]} {writes} {as_written(move)}", words, move.block)
