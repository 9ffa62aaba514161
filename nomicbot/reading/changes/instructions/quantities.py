"""A new figure that is given by what it measures, so that the old one need not be.

    Amend rule 21 so that voting lasts 48 hours.          From now on it takes 150 points to win.

Sharing words with the rule is not enough, or "the winner gets 5 points" would lower the winning score.
The proposal must speak of the quantity in a known way, and the rule must state it in a known way.
"""

import re
from collections.abc import Iterator
from itertools import islice

from nomicbot.english.text import listed
from nomicbot.reading.changes.draft import DraftRule
from nomicbot.reading.changes.figures import (
    FIGURE,
    LINKS,
    WrittenFigure,
    alike,
    figures_in,
    priced,
    span_of,
    stem,
    stems,
)
from nomicbot.reading.changes.instructions.cursor import Form, Found, SkeletonCursor, term
from nomicbot.reading.changes.instructions.everyday_forms import (
    CHANGING,
    MOST_SEARCHES,
    REACHING,
    check_direction,
    name_of,
    read_figure_change,
    topic_of,
)
from nomicbot.reading.changes.instructions.noun_phrases import SLOTS
from nomicbot.reading.changes.instructions.set_forms import IS
from nomicbot.reading.changes.orders import ChangeOrder, RulePart
from nomicbot.reading.changes.script import Quoted
from nomicbot.reading.changes.vocabulary import UnclearChange, regex

_SO_THAT = Form(
    f"""[(amend|change|modify|update|alter) <rules:named>|<rules:named> {IS} (amended|changed)]
    [,] ((so|such) [that]|to (say|provide) that)""",
    **SLOTS,
)
_IN = "[[given|set] (in|of) <rules:named>]"
_HENCEFORTH = "[[,] (from now on|from here on|going forward|henceforth|in future|now|instead) [,]]"
_WILL = "[shall|will|should] [now|henceforth|instead]"
_SUBJECT = "<subject:word> [(on|for) [a|each|every] (proposal|proposals)]"
_NAME = """[the] ( [length of the] <subject:word> (period|window|time)
    | <goal> ( (winning|win|victory) (score|total|threshold|target)
        | [number of] (points|score) [needed|required] (to win|for victory) )
    | (price|cost) of [a|an] <ware:word> | <name:word> )"""
_MEASURE = rf"(?!(?:{'|'.join(sorted(LINKS))}|now|henceforth|going)\b)[a-z]+\b"
_NEW_FIGURE = Form(
    f"""{_HENCEFORTH} ( ({CHANGING}|set|setting) {_NAME} {_IN} [up|down] to <new:figure>
        | make {_NAME} {_IN} <new:figure>
        | [make] [a|an|the|each] (<ware:word>|<kind:word> <ware:word>) {_WILL} [just|only]
            (cost|costs|(is|are) now) [just|only] <new:figure>
        | {_NAME} {_IN} ({IS} ({CHANGING}|changed|set) to|{_WILL} (is|be|becomes)) [now] <new:figure>
        | [make] [the] {_SUBJECT} [period] {_IN} {_WILL}
            ((last|lasts|(stay|stays|is|be) open) [for]|(run|runs) for|<allowed> (have|has|get|gets))
            <new:figure>
        | <goal> ( (it {_WILL} (take|takes)|(you|players|a player) {_WILL} (need|needs)) <new:figure>
                to win [the game]
            | [the] first [player] to [reach|achieve] <new:figure> {_WILL} (win|wins) [the game]
            | the winner is the first [player] to [reach|achieve] <new:figure>
            | (you|players|a player) {_WILL} (win|wins) (at|with|on reaching) <new:figure> )
    ) [each] {_IN} {_HENCEFORTH}""",
    figure=term(
        rf"(?:{FIGURE}|an?(?= (?:hour|day|week)))(?: {_MEASURE})?",
        lambda words: next(figures_in(regex("^an? ").sub("one ", words)), None),
    ),
    **SLOTS,
)
_WORDS = r"(?:[a-z]+ ){1,4}?"
_UP_OR_DOWN = (
    rf"(?:(?:raise|increase|bump|lower|reduce|cut) {_WORDS}(?:up |down )?|{_WORDS}go(?:es)? (?:up|down) )"
    rf"to (?P<new>[0-9]{{1,9}} {_MEASURE})"
)
_END = r"[.!](?= |$)|$|,? ?(?:because|please)\b|(?<=\f)"
# With none of these and no rule named, the sentence is a new rule.
_CHANGES = rf"\b(?:{CHANGING}|changed|set|make|now|henceforth|instead|here on|going forward|in future)\b"
# What leads up to each kind of figure in a rule.
_LASTING = r"\b(?:lasts?|closes?|ends?|open|period is)(?: (?:at|the|end|of|for|after))* $"
_ALLOWED = r"\b(?:within|ha(?:s|ve)) $"


def read_new_figure(cursor: SkeletonCursor, among: list[DraftRule]) -> ChangeOrder | None:
    """A sentence that changes one figure. `among` are the rules that a heading has named, if any."""
    if not (found := cursor.read(_SO_THAT, lambda found: among or "rules" in found)):
        start = cursor.at
        return _by_quantity(cursor, among) or _by_its_name(cursor, among, start)
    among = _named(cursor, found) or among
    return (read_figure_change(cursor, among) or _by_quantity(cursor, among)) if len(among) == 1 else None


def _named(cursor: SkeletonCursor, found: Found) -> list[DraftRule]:
    return [cursor.draft.find(name) for name in found["rules"].names] if "rules" in found else []


def _by_quantity(cursor: SkeletonCursor, among: list[DraftRule]) -> ChangeOrder | None:
    if cursor.searches == MOST_SEARCHES or not (found := cursor.read(_NEW_FIGURE)):
        return None
    among, new = _named(cursor, found) or among, found["new"]
    if not cursor.sees(_END) or len(among) > 1 or new.words.startswith("-"):
        return None
    if not among and ("name" in found or not regex(_CHANGES).search(found["matched"])):
        return None
    cursor.searches += 1
    stated = ((rule, old) for rule in among or cursor.draft.in_force() for old in _stated(rule, found))
    if not (places := list(islice(stated, 6))):
        return None
    return _exchange(places, new, found["matched"].split(), "ware" in found)


def _by_its_name(cursor: SkeletonCursor, among: list[DraftRule], start: int) -> ChangeOrder | None:
    """ "Pocket money goes up to 8 gold", where one rule has those words and one amount of gold."""
    cursor.at = start
    if cursor.searches == MOST_SEARCHES or not (found := cursor.take(_UP_OR_DOWN)):
        return None
    cursor.searches += 1
    topic, new = (
        topic_of(found[0][: found.start("new") - found.start()].lower().split()),
        next(figures_in(found["new"])),
    )
    places = [
        (rule, old)
        for rule in among or cursor.draft.in_force()
        if topic - {stem(new.measure)} and topic <= stems(f"{rule.title or ''} {rule.text}")
        for old in figures_in(rule.text)
        if stem(old.measure) == stem(new.measure)
    ]
    if not (places and cursor.sees(_END)):
        cursor.at = start
        return None
    return _exchange(
        places, new, found[0].replace(" up to", " raise").replace(" down to", " lower").split(), False
    )


def _exchange(
    places: list[tuple[DraftRule, WrittenFigure]], new: WrittenFigure, words: list[str], ware: bool
) -> ChangeOrder:
    if len(places) > 1:
        names = listed(dict.fromkeys(rule.name for rule, _ in places))
        raise UnclearChange(
            f"More than one figure may be meant, in {names}.",
            f'Say which: In {places[0][0].name}, replace "old words" with "new words".',
        )
    [(rule, old)] = places
    check_direction(words, old, new)
    nth = alike(rule.text, next(figures_in(old.words)), old.measure).index(old) + 1
    other_unit = (span_of(new) or ware) and stem(new.measure) not in ("", stem(old.measure))
    put = Quoted(f"{new.words} {new.measure}" if other_unit else new.words, "figure")
    sought = RulePart(quoted=Quoted(old.words, "figure"), measure=old.measure, nth=nth)
    return ChangeOrder("replace", name_of(rule), sought, RulePart(quoted=put))


def _stated(rule: DraftRule, found: Found) -> Iterator[WrittenFigure]:
    """The figures by which a rule states the quantity that a proposal speaks of."""
    new = found["new"]
    for old in figures_in(rule.text):
        before = re.split(r"[.!?;]\s", rule.text[max(0, old.span[0] - 400) : old.span[0]])[-1]
        before = " ".join(before.split()) + " "
        after = re.split(r"[.!?;]\s", rule.text[old.span[1] : old.span[1] + 400])[0]
        if "subject" in found:
            about = stems(" ".join([rule.title or "", *before.split()[:2]]))
            fits = span_of(old) and span_of(new) and stem(found["subject"]) in about
            lead = _ALLOWED if "allowed" in found else _LASTING
        elif "ware" in found:
            fits, lead = stem(found["ware"]) in priced(rule.text, old) - {stem(old.measure)}, ""
            fits = fits and stems(found.get("kind", "")) <= stems(before + after)
        elif "goal" in found:
            scores = all(stem(figure.measure) in ("", "scor", "win") for figure in (old, new))
            fits = scores and not old.ordinal and {"win", "scor"} <= stems(before + after)
            lead = REACHING
        else:
            fits = stem(new.measure) in ("", stem(old.measure)) or (span_of(old) and span_of(new))
            lead = rf"\b{re.escape(found['name'])} <is> (?:an? \w+ of )?$"
        if fits and regex(lead).search(before):
            yield old
