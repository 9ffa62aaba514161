"""Sorts the parts of a parsed clause by what they are for."""

from collections.abc import Mapping
from typing import Any

from nomicbot.clauses.clause import Block, Clause, CurrencyTerm, DeclaredAttribute, Figure, Move, Report
from nomicbot.clauses.errors import ClauseError
from nomicbot.clauses.literals import read_figure
from nomicbot.clauses.meter import MAX_FIGURES
from nomicbot.clauses.syntax.grammar import RESERVED
from nomicbot.clauses.syntax.lexer import Lexer
from nomicbot.clauses.syntax.schedules import read_schedule
from nomicbot.clauses.tree import SyntaxNode
from nomicbot.clauses.vocabulary import SLOT, Vocabulary, key_of
from nomicbot.english.numbers import read_ordinal


def parse(source: str, vocabulary: Vocabulary[Any]) -> Clause:
    """Read the text between "Clause:" and "End clause.". Raises ClauseError."""
    clause = Clause(source, vocabulary)
    # Figures first, because schedules use them.
    for part in sorted(Lexer(source, vocabulary).read().children, key=lambda part: part.type != "figure"):
        try:
            _PARTS[part.type](clause, part)
        except ClauseError as error:
            raise error.at(source, part.at) from None
    return clause


def _figure(clause: Clause, part: SyntaxNode) -> None:
    _, name, verb, *qualifiers, quoted = part.children
    words = [word.value for word in qualifiers]
    fixed = words[:2] == ["fixed", "at"]
    words = words[2 * fixed :]
    form = words.pop() if words and words[-1] in ("list", "text") else ""
    occurrence = read_ordinal(" ".join(words))
    if words and fixed:
        raise ClauseError('After "fixed at", expected "the list", "the text" or the quoted words.')
    if words and not occurrence:
        raise ClauseError(
            'Before the quoted words, expected "the list", "the text", "fixed at" '
            'or a place such as "the second".'
        )
    text = quoted.value.strip()
    if not (reading := read_figure(text, form)):
        raise ClauseError(
            f'"{text}" is not a number, a duration, a date, a weekday or a time of day. '
            'For other words, write "the text" or "the list" before them.'
        )
    if len(clause.figures) == MAX_FIGURES:
        raise ClauseError(f"A clause may have only {MAX_FIGURES} figures.")
    _claim(clause, name.value)
    clause.figures.append(Figure(name.value, text, *reading, occurrence, (verb.end, quoted.end), fixed))


def _attribute(clause: Clause, part: SyntaxNode) -> None:
    keyword, name, holder, *start = part.children
    kind = "any" if holder.value == "anything" else holder.value
    if any((other.name, other.kind) == (name.value, kind) for other in clause.attributes):
        raise ClauseError(f'The attribute "{name.value}" is declared twice.')
    value = start[0] if start else SyntaxNode("VALUE", at=part.at)
    block = _value(clause, value, "any")
    block.quiet = keyword.value == "quiet attribute"
    block.secret = keyword.value == "secret attribute"
    clause.attributes.append(DeclaredAttribute(name.value, kind, block))


def _declaration(clause: Clause, part: SyntaxNode) -> None:
    sort, value, *terms = part.children
    names = _value(clause, value, "text or list")
    if sort.value == "office" and terms:
        raise ClauseError("Only a currency can have a start, a floor or a cap.")
    (clause.offices if sort.value == "office" else clause.currencies).append(names)
    for term in terms:
        kind, amount = (term.children[0].value, term.children[1]) if term.type == "bound" else ("start", term)
        clause.terms.append(CurrencyTerm(kind, names, _value(clause, amount, "number")))


def _value(clause: Clause, value: SyntaxNode, answer: str) -> Block:
    body = SyntaxNode("body", [SyntaxNode("answer", [SyntaxNode("ANSWER", at=value.at), value])])
    clause.blocks.append(Block(clause, "value", value.at, {}, None, None, body, answer))
    return clause.blocks[-1]


def _block(clause: Clause, part: SyntaxNode) -> None:
    head, condition, body = part.children

    def block(sort: str, names: Mapping[str, str], answer: str = "any") -> Block:
        bound = {key_of(name): kind for name, kind in names.items()}
        subject = None if sort == "move" else next(iter(bound), None)
        where = condition.children[0] if condition.children else None
        clause.blocks.append(Block(clause, sort, part.at, bound, subject, where, body, answer))
        return clause.blocks[-1]

    if head.type == "define":
        name, *parameters = (word.value for word in head.children[1:])
        _claim(clause, name)
        if len(set(parameters)) < len(parameters):
            raise ClauseError("Each value of a definition needs a name of its own.")
        clause.definitions[name] = block("definition", dict.fromkeys(parameters, "any"))
    elif head.type == "move":
        pattern, *helps = (child.value.strip() for child in head.children if child.type == "TEXT")
        who = next((child.value for child in head.children if child.type == "WHO"), "players")
        slots = _slots(pattern)
        # What a slot's type reads as is up to the game.
        names = {"player": "any", "place": "any"} | dict.fromkeys(slots, "any")
        clause.moves.append(Move(pattern, who, "".join(helps), block("move", names), slots))
        clause.moves[-1].block.private = head.children[0].value == "private move"
    elif head.type == "report":
        clause.reports.append(Report(head.children[1].value.strip(), block("report", {})))
    else:
        sort, topic = head.value
        if sort == "to decide":
            clause.answers.setdefault(topic, []).append(block("question", topic.names, topic.answer))
        elif sort == "before":
            clause.guards.setdefault(topic, []).append(block("guard", topic.names))
        elif sort == "when":
            clause.reactions.setdefault(topic, []).append(block("reaction", topic.names))
        elif sort == "once":
            clause.once.append(block("once", {}))
        else:
            figures = {figure.name: figure for figure in clause.figures}
            clause.schedules.append(read_schedule(sort, topic, figures, block("schedule", {})))


def _slots(pattern: str) -> dict[str, str]:
    words = SLOT.sub(" ", pattern)
    if "<" in words or ">" in words:
        raise ClauseError("Write each slot of a move as <name:type>, such as <amount:number>.")
    if not any(letter.isalnum() for letter in words) and not (words.strip() and SLOT.search(pattern)):
        raise ClauseError("A move needs some words of its own, or every line of mail would be one.")
    slots: dict[str, str] = {}
    for name, kind in SLOT.findall(pattern.casefold()):
        if name in slots or name in RESERVED or name[0].isdigit():
            raise ClauseError(f'The slot "{name}" needs another name.')
        slots[name] = kind or "any"
    return slots


def _claim(clause: Clause, name: str) -> None:
    if name in clause.definitions or any(figure.name == name for figure in clause.figures):
        raise ClauseError(f'"{name}" is declared twice.')


_PARTS = {"figure": _figure, "attribute": _attribute, "declaration": _declaration, "block": _block}
