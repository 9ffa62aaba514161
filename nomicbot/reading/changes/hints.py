"""What an unclear sentence seems to be after: a hint for its author, and likely readings for an officer."""

from contextlib import suppress
from dataclasses import replace

from nomicbot.english.spelling import nearest
from nomicbot.reading.changes.carrying_out import DraftEditor
from nomicbot.reading.changes.orders import ADDING, ChangeOrder, RuleName, RulePart
from nomicbot.reading.changes.places import nearest_words
from nomicbot.reading.changes.vocabulary import VERBS, UnclearChange, regex

_DELETE = rf"{VERBS['delete']}|cut"
_ENACT = 'Enact a new rule: "Its text."'
# The first that fits is used. N stands for the rule's number.
_HINTS = (
    (r"re-?title\w*|renam\w+|title", 'Retitle rule N "New Title".'),
    (r"(?:the|its) powers?", "Change the power of rule N to 2."),
    (
        r"(?:item|list).*renumber\w*",
        'Amend rule N by inserting "2. Text." after item 1 and renumbering the list.',
    ),
    (r"re-?number\w*", "Renumber rule N as 40."),
    (r"re-?enact\w*|reinstat\w+|bring back|restore", "Re-enact rule N."),
    (r"fundamental", "Make rule N fundamental."),
    (r"transmut\w+|(?:im)?mutable", "Transmute rule N."),
    (r"copy|duplicate", "Copy rule N as a new rule."),
    (r"enact\w*|new rule|(?:add|create|make) an? (?:\S+ )?rule", _ENACT),
    (rf"(?:{_DELETE}) (?!<rule>|the \S+ rule)", 'Amend rule N by deleting "these words".'),
    (
        rf"{VERBS['repeal']}|rep[ae]+l|{_DELETE}|revoke\w*|cancel\w*"
        r"|kill|ditch|bin|gone|go|no more|any ?more",
        "Repeal rule N.",
    ),
    (VERBS["insert"], 'Amend rule N by inserting "new words" after "old words".'),
    (VERBS["prepend"], 'Amend rule N by prepending "A new sentence."'),
    (f"{VERBS['append']}|{VERBS['add']}", 'Amend rule N by appending "A new sentence."'),
    (r"rewrit\w+|reword\w*|to read", 'Amend rule N to read: "Its whole new text."'),
)
_OTHERWISE = 'Amend rule N by replacing "old words" with "new words".'


def hint_for(sentence: str, in_hand: int | None = None) -> str:
    """`in_hand` is the number of the rule last spoken of."""
    sentence = sentence[:400]
    example = next((hint for sign, hint in _HINTS if regex(rf"\b(?:{sign})\b").search(sentence)), None)
    named = regex(r"\b(?:rules? ?(?:number |no\. ?)?#?|R)([0-9]{1,9}|(?<= )<number>)").search(sentence)
    if named and regex(r"\s*<rule> ?(?:\([^()]*\) ?)?[:-] (?!<verb>)").match(sentence):
        return (
            f'For a new rule, write: Enact a new rule numbered {named[1]}: "Its text." '
            f'To rewrite one, write: Amend rule {named[1]} to read: "Its whole new text."'
        )
    if regex(r"\b(?:if|unless|provided|until|takes? effect)\b").search(sentence):
        return "A change cannot carry a condition or a date. Leave that out, or put it in a rule's text."
    if not (example or named or regex(r"\b(?:<verb>|make|set|raise|lower|instead)").search(sentence)):
        return f"Put a remark in [brackets]. For a new rule, write: {_ENACT}"
    number = named[1] if named else str(in_hand or 12)
    example = (example or _OTHERWISE).replace("rule N", f"rule {number}")
    if named or in_hand or example == _ENACT:
        return f"Write, for example: {example} Put remarks in [brackets]."
    return f"To change a rule, give its number: {example} For a new rule, write: {_ENACT}"


def likely_readings(order: ChangeOrder, editor: DraftEditor) -> list[ChangeOrder]:
    """Orders that differ in one point from one that could not be carried out."""
    orders = [replace(order, literal=True)]
    if order.rules and len(order.rules.names) == 1:
        [name] = order.rules.names
        titles = nearest(name.title or "", (rule.title for rule in editor.draft.in_force() if rule.title))
        names = [RuleName(name.number)] * bool(name.number) + [RuleName(title=title) for title in titles[:2]]
        orders += [replace(order, rules=replace(order.rules, names=(name,))) for name in names]
    if order.verb in ADDING and not order.where:
        orders += [replace(order, where=edge) for edge in ("end", "start")]
    mark = editor.mark()
    with suppress(UnclearChange):
        editor.turn_to(order.rules, [])
    texts = [rule.text for rule in editor.rules_in_hand()]
    editor.go_back(mark)
    if order.verb in ADDING and len(order.anchors) == 1:
        orders += [replace(order, anchors=[piece]) for piece in _likely_places(order.anchors[0], texts)]
    elif order.verb not in ADDING and order.object:
        orders += [replace(order, object=piece) for piece in _likely_places(order.object, texts)]
    return orders


def _likely_places(piece: RulePart, texts: list[str]) -> list[RulePart]:
    if not piece.quoted:
        return []
    near = [
        replace(piece.quoted, text=words)
        for text in texts[:1]
        if (words := nearest_words(text, piece.quoted.text))
    ]
    counted = [replace(piece, nth=nth) for nth in range(1, 5)] + [replace(piece, every=True, expected=None)]
    counted += [replace(piece, test="begins")] * (piece.unit != "text")
    return counted * (piece.test == "reads") + [replace(piece, quoted=quoted) for quoted in near]
