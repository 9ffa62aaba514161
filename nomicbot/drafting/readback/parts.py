"""The parts of a clause in English: what it declares, and each block under its heading."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from nomicbot.clauses import Block, Clause, DeclaredAttribute, Move, Question, Trigger
from nomicbot.clauses.tree import SyntaxNode, walk
from nomicbot.drafting.readback import terms
from nomicbot.drafting.readback.phrases import as_written, slot_words
from nomicbot.drafting.readback.statements import Bullet, StatementWords, outline, under
from nomicbot.english.text import listed

_MOVERS = {"players": "a player", "anyone": "anyone", "officers": "an officer"}
_CONDITIONS = ("compare", "both", "either", "deny", "quantify")
_HOLDERS = {"any": "anything can have", "game": "the game has"}
# A name that the clause has made up, a text with gaps, or brackets within brackets.
_WORKINGS = re.compile(r'(?i)\b(?:the|marked|carry out|carries out) "|what was noted|says "[^"]*\[|\([^)]*\(')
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
        yield block, _definition(name, block)
    for question, blocks in clause.answers.items():
        yield from ((block, _answer(question, block)) for block in blocks)
    for event, blocks in (*clause.guards.items(), *clause.reactions.items()):
        yield from ((block, _event(event, block)) for block in blocks)
    for schedule in clause.schedules:
        yield schedule.block, _block(schedule.words, _words(schedule.block), schedule.block)
    for move in clause.moves:
        yield move.block, _move(move)
    for report in clause.reports:
        yield report.block, Bullet(f'the report has a section called "{report.title}"')
    for block in clause.once:
        yield block, _block("once, on taking effect", _words(block), block)


def _names(block: Block, topic: str = "") -> dict[str, str]:
    known = terms.NAMES | {"player": terms.PLAYERS.get(topic, "the player")}
    return {name: known.get(name, f"the {name}") for name in block.names}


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
    holder = _HOLDERS.get(kind, f"each {kind} has")
    first = StatementWords(start.clause, start, {"it": f"that {kind}"}).say(_value(start))
    return Bullet(
        f'{holder} a {"secret" if start.secret else "value"} called "{name}", which starts as {first}'
    )


def _definition(name: str, block: Block) -> Bullet:
    letters = iter("XYZ")
    names = {one: (len(one) < 4 and next(letters, "")) or f'the "{one}"' for one in block.names}
    words = StatementWords(
        block.clause, block, names, lambda words, value: f"it is {words.say(value)}", "the move"
    )
    given = " and ".join(names.values())
    if not any(node.type == "answer" for node in walk(block.body)):
        return _block(f'to carry out "{name}"' + f" for {given}" * bool(given), words, block)
    defined = f'the "{name}"' + f" of {given}" * bool(given)
    if block.condition or [node.type for node in block.body.children] != ["answer"]:
        return _block(f"to work out {defined}", words, block)
    if len(names) == 1 and _value(block).type in _CONDITIONS:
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
    heading = f"when {event.phrase}" if block.sort == "reaction" else f"just before {event.phrase}"
    return _block(heading, _words(block, event.phrase), block)


def _move(move: Move) -> Bullet:
    words = StatementWords(move.block.clause, move.block, _names(move.block) | slot_words(move.pattern))
    writes = "writes to the bot alone" if move.block.private else "writes"
    return _block(f"when {_MOVERS[move.who]} {writes} {as_written(move.pattern)}", words, move.block)
