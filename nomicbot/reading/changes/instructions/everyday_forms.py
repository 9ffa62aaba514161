"""Instructions as people write them who have read no manual.

    Rule 15 should say 30 instead of 100.          First to 60 wins instead of 100.

With no quotation marks to show where the words end, only figures and single words can be exchanged.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from nomicbot.english.dates import WEEKDAYS
from nomicbot.english.numbers import NUMBER_WORD
from nomicbot.english.text import flatten, listed
from nomicbot.reading.changes.draft import DraftRule
from nomicbot.reading.changes.figures import (
    FIGURE,
    LINKS,
    WrittenFigure,
    alike,
    ends_range,
    figures_in,
    is_unit,
    lead_up,
    priced,
    span_of,
    stem,
    stems,
)
from nomicbot.reading.changes.instructions.cursor import Form, Found, SkeletonCursor
from nomicbot.reading.changes.instructions.noun_phrases import SLOTS
from nomicbot.reading.changes.instructions.set_forms import IS
from nomicbot.reading.changes.orders import ChangeOrder, RuleName, RulePart, Rules
from nomicbot.reading.changes.script import Quoted
from nomicbot.reading.changes.vocabulary import UnclearChange, regex
from nomicbot.reading.engine.page import vocabulary

MOST_SEARCHES = 10
_UP = vocabulary(
    """raise raising raised increase increasing increased extend extending extended
    lengthen lengthening lengthened bump bumping"""
)
_DOWN = vocabulary(
    """lower lowering lowered reduce reducing reduced decrease decreasing decreased
    shorten shortening shortened cut cutting drop dropping"""
)
_CHANGE = vocabulary(
    "change changing amend amending alter altering update updating adjust adjusting move moving"
)
CHANGING = "|".join(sorted(_CHANGE | _UP | _DOWN))
# These speak about words, and are not the words themselves.
_NO_WORD = vocabulary(
    """it its this that them these those the an all every both following title name power nothing something
    anything everything whatever uppercase lowercase upper-case lower-case capitals bold italic italics plural
    singular blank match suit read say be comma period colon semicolon"""
)
# A rule's power or number is not in its text, and a place is no mere name for a figure.
_NO_NAME = vocabulary("if unless except not rule rules power priority title revision")
# These add nothing to a change of a figure. Any other word has to be in the rule.
_IDLE = vocabulary(
    """the a an it its it's is are be will shall must should ought need needs needed get gets have has take
    takes last lasts run runs go goes make makes set put use say so that than place now currently current was
    up down just only i we you your our my their they let let's think give gives stay stays open long longer
    shorter reach reaches achieve achieves hit hits henceforth require requires required within after target
    goal limit threshold period length time deadline number amount total maximum max minimum min most least
    game play player players person people everyone all each to with by for from in of on at and or instead
    rather not rule rules"""
).union(_UP, _DOWN, _CHANGE)
# With one of these, a sentence makes an exception, which is a new rule's business.
_EXCEPTING = vocabulary("if when whenever unless who whoever whose while during until may can except")
_ABLE = vocabulary("may can")
_GIVING = vocabulary("get gets give gives have has take takes")
_BOUNDS = vocabulary("most least max maximum min minimum")
_PRICING = stems("cost price")
_CAPPING = stems("cap ceiling hold own")
# What leads up to a figure that is a cap, and to one that is to be reached.
_CAPPED = r"\b(?:(?:no\w*|never|can't|cannot)\b.* (?:more than|above|over|exceed)|at most|up to|capped at) $"
REACHING = r"\b(?:reach\w*|achiev\w+|with|ha(?:s|ve|ving)|first(?: player)? to)(?: at least| a score of)? $"
# "The winner gets 5 points" is a prize, but "whoever gets 5 points wins" is a goal.
_AWARDING = (
    r"(?<!to )\b(?:get|give|gain|earn|receive|take|award)(?:s|n|ed)?\b(?!.*\bwins?\b)"
    r"|\b(?:for|to) (?:the )?winn(?:ers?|ing)\b(?! (?:score|total))|\bwinners? (?:wins?|scores?)\b"
)


class _Value(NamedTuple):
    quoted: Quoted  # Its form is "figure" or "word" when it had no marks around it.
    measure: str = ""


def _value(cursor: SkeletonCursor) -> _Value | None:
    if quoted := cursor.text():
        return _Value(quoted) if quoted.form == "quotes" else None
    if found := cursor.take(rf"(?:the (?:number )?)?({FIGURE})"):
        word = cursor.page.written(cursor.page.position(cursor.at))
        measured = word.isalpha() and word.islower() and word not in LINKS and cursor.take(r"\w+")
        return _Value(Quoted(flatten(found[1]), "figure"), word if measured else "")
    found = cursor.take(r"(?:the word )?(?!<wording>\b)([a-z]+(?:-[a-z]+)?)\b(?!')")
    return _Value(Quoted(found[1], "word")) if found and found[1].lower() not in LINKS | _NO_WORD else None


def _called(cursor: SkeletonCursor) -> str | None:
    """What the author calls the figure: "the winning score"."""
    found = cursor.take(
        r"(?:the|its) (?!number (?:of <rule>|from))(?:(?!<unit>\b)[a-z'-]+ ){1,7}?(?=from\b|\w\w <rule>)"
    )
    return found[0] if found and _NO_NAME.isdisjoint(found[0].lower().split()) else None


_SLOTS = {**SLOTS, "value": _value, "called": _called}
_WHOLE_RULE = {
    Form(source, **_SLOTS): verb
    for verb, source in {
        "repeal": "(revoke|cancel|kill|ditch|axe|bin|annul|eliminate|discard|throw out) <rules:named>",
        "amend": "set the text of <rules:named> to [read|the following] <new:quoted>",
        "retitle": "(give <rules:named> the [new] (title|name) <new:quoted>"
        "|(set|setting) (the title of <rules:named>|its title) to <new:quoted>"
        "|(re-title|rename) <rules:named> (to|as) <new:capitals>)",
    }.items()
}
_RENAMING = r"rename (?:the )?(?!rules?\b|it\b|this\b)([a-z]+) (?:to|as) ([a-z]+)(?= ?(?:\.|$))"
_IN = "[[,] in <rules:named>]"
_INSTEAD = "[,] (instead of|rather than|in place of|not)"
_BECOMES = "<old:value> ((-|--|=) \\> |→|becomes|should (be|say|read)|is now) <new:value>"
_EXCHANGE = Form(
    f"""( ( ({CHANGING}) [<called:called>] [[in|of] <rules:named>] [,]
            | <called:called> (in|of) <rules:named> {IS} ({CHANGING}|changed) )
            from <old:value> [up|down] to <new:value>
        | (replace|replacing) <old:value> {_IN} (with|by) <new:value>
        | ({"|".join(_CHANGE)}) <old:value> {_IN} (to|with|into) <new:value>
        | (swap|swapping|switch|switching) <old:value> {_IN} for <new:value>
        | (change|amend|make|update) <rules:named> ([to] (say|read)|to [be]|so [that] it (says|reads))
            <new:value> {_INSTEAD} <old:value>
        | <rules:named> (should|shall|must|ought to|needs to) [now] (say|read|be)
            <new:value> {_INSTEAD} <old:value>
        | <rules:named> : {_BECOMES} ) {_IN}""",
    **_SLOTS,
)
_AFTER_RULE = Form(
    f"""( (make (it|that) [say|read]|it should (say|read|be)|use|say|put|write|[but] with)
            <new:value> {_INSTEAD} <old:value>
        | {_BECOMES} ) {_IN}""",
    **_SLOTS,
)
_NEXT_PAIR = Form(f"<old:value> (to|with) <new:value> {_IN}", **_SLOTS)
_ENDS = Form("(.|,|;|!|and|in|then|because|please)")
_OFTEN, _PER = rf"once|twice|thrice|(?:[0-9]+|{NUMBER_WORD}) times", r"\s+(?:an?|per|each|every)\s+"
_MORE_OFTEN = (
    rf"\b(?P<new>{_OFTEN})(?:{_PER}(?P<period>\w+))?,? (?:instead of|rather than|not) (?:just |only )?"
    rf"(?P<old>{_OFTEN})(?:{_PER}(?P<old_period>\w+))?\b"
)
_NO_EXCHANGE = r"<rule>|<text>|<clause>|\?|\bthe last\b(?! place)|\bnot\b.*\bnot\b"
_DAY = "|".join(WEEKDAYS)
_ANOTHER_DAY = (
    rf"\bfrom (?P<old>{_DAY}) to (?P<new>{_DAY})$"
    rf"|\b(?P<new_>{_DAY}),? (?:instead of|rather than) (?:on )?(?P<old_>{_DAY})$"
)
_GIVES_WAY = Form("(instead of|rather than|in place of|not|from|currently|was) [the|at|to|after|in|just]")


def read_everyday(cursor: SkeletonCursor) -> ChangeOrder | None:
    start, skeleton = cursor.at, cursor.script.skeleton
    if renaming := cursor.take(_RENAMING):
        old, new = (RulePart(quoted=Quoted(name, "word")) for name in renaming.groups())
        return ChangeOrder("rename", Rules(every=True), old, new)
    if not regex(r"rule|R[0-9]").search(skeleton, max(0, start - 400), start + 400):
        return None
    for wording, verb in _WHOLE_RULE.items():
        if found := cursor.read(wording):
            return ChangeOrder(
                verb, found.get("rules"), new=found.get("new") and RulePart(quoted=found["new"])
            )
    if not (found := cursor.read(_EXCHANGE)):
        found = cursor.read(_AFTER_RULE)
        follows = cursor.follows(r"(?:<rule>(?: \([^()]*\))?|made rule \S+)[,:]?", start)
        if not found or not (follows or "rules" in found):
            return None
    verb, forms = found["matched"].split()[0].lower(), (found["old"].quoted.form, found["new"].quoted.form)
    plain = verb in {*_CHANGE, "replace", "replacing"} and "called" not in found
    if (
        forms == ("quotes", "quotes")
        and plain
        and not regex("instead|rather|place|not").search(found["matched"])
    ):
        return None  # The main grammar reads it.
    if forms == ("figure", "quotes") and "rules" not in found and "from" not in found["matched"]:
        return None  # In 'Amend 15 to "..."', 15 is the rule.
    if forms[0] == "word" and regex(r"(?:becomes|should \w+|is now) \S+$").search(found["matched"]):
        return None  # "In rule 5, red becomes blue" may tell what happens in the game.
    return _order(cursor, found)


def read_next_exchange(cursor: SkeletonCursor) -> ChangeOrder | None:
    """The second pair in "change 100 to 50 and 10 to 5"."""
    found = cursor.read(_NEXT_PAIR)
    return _order(cursor, found) if found else None


def _order(cursor: SkeletonCursor, found: Found) -> ChangeOrder | None:
    old, new = found["old"], found["new"]
    forms = {old.quoted.form, new.quoted.form}
    ended = new.quoted.form == "quotes" or cursor.ends_line() or cursor.match(_ENDS)
    if forms == {"figure", "word"} or not (ended or regex("<rule>$").search(found["matched"])):
        return None
    if forms == {"figure"}:
        first, *rest = found["matched"].split()  # The "drop" of "the drop rate" is no verb.
        return _exchange(found.get("rules"), old, new, [first, *(w for w in rest if w.endswith("ed"))])
    was, now = (replace(v.quoted, text=f"{v.quoted.text} {v.measure}".strip()) for v in (old, new))
    return ChangeOrder(
        "replace", found.get("rules"), RulePart(quoted=replace(was, form="word")), RulePart(quoted=now)
    )


def _exchange(rules: Rules | None, old: _Value, new: _Value, verbs: list[str]) -> ChangeOrder:
    if old.measure and new.measure and stem(old.measure) != stem(new.measure):
        put = replace(new.quoted, text=f"{new.quoted.text} {new.measure}")
    else:
        put = new.quoted
    was, now = (next(figures_in(f"{value.quoted.text} {value.measure}")) for value in (old, new))
    check_direction(verbs, was, now)
    sought = RulePart(quoted=old.quoted, measure=old.measure or new.measure)
    return ChangeOrder("replace", rules, sought, RulePart(quoted=put))


def check_direction(words: list[str], old: WrittenFigure, new: WrittenFigure) -> None:
    """Whoever would "lower" a figure to a higher one has some other figure in mind."""
    other_unit = old.measure and new.measure and stem(old.measure) != stem(new.measure)
    was, now = (span_of(old), span_of(new)) if other_unit else (old.value, new.value)
    if not (isinstance(was, Fraction) and isinstance(now, Fraction)):
        return
    for verb in words:
        if verb.lower() in (_DOWN if now > was else _UP):
            shown = (f"{figure.words} {figure.measure}".strip() for figure in (old, new))
            raise UnclearChange(f'"{verb}" does not fit a change from {" to ".join(shown)}.')


def name_of(rule: DraftRule) -> Rules:
    """A rule as an order would name it. A house custom has only its title."""
    return Rules((RuleName(rule.number, None if rule.number else rule.title),))


def read_figure_change(cursor: SkeletonCursor, among: Sequence[DraftRule] = ()) -> ChangeOrder | None:
    """A sentence that puts one figure for another, and leaves its other words to show which rule is meant."""
    start, page = cursor.at, cursor.page
    sentence = cursor.script.skeleton[start : min(cursor.sentence_end(), start + 400)]
    sentence = regex(r"[.!;](?= |$)|,? (?:because|since|please)\b").split(sentence)[0]
    if len(sentence) > 300 or regex(_NO_EXCHANGE).search(sentence):
        return None
    if cursor.searches == MOST_SEARCHES:
        return None
    if not (pair := _old_and_new(cursor, sentence)):
        return _frequency_change(cursor, sentence, among) or _day_change(cursor, sentence, among)
    cursor.searches += 1
    old, new = (
        _Value(Quoted(figure.words, "figure"), figure.measure if is_unit(figure.measure) else "")
        for figure in pair
    )
    words = [
        page.words[at]
        for at in range(page.position(start), page.position(start + len(sentence)))
        if page.is_word(at) and not any(f.span[0] <= page.starts[at] - start < f.span[1] for f in pair)
    ]
    rules = among or cursor.draft.in_force()
    places, sure = _holders(rules, pair[0], old.measure or new.measure, words, new.measure)
    if not places:
        return None
    cursor.at = start + len(sentence)
    order = _exchange(None, old, new, words[:3])
    sought = order.object or RulePart()
    orders = [(rule, replace(order, object=replace(sought, nth=nth))) for rule, nth in places]
    return _the_one(orders, sure, old.quoted.text, new.quoted.text)


def _frequency_change(
    cursor: SkeletonCursor, sentence: str, among: Sequence[DraftRule]
) -> ChangeOrder | None:
    """ "Players may work twice a day instead of once"."""
    if not (found := regex(_MORE_OFTEN).search(sentence)):
        return None
    period = found["period"] or found["old_period"]
    words = regex(r"[\w']+").findall(sentence.replace(found[0], " ").lower())
    if not period or found["old_period"] not in (None, period) or not (_EXCEPTING - _ABLE).isdisjoint(words):
        return None
    cursor.searches += 1
    topic, orders = topic_of(words) - stems("may can able allow only"), []
    for rule in among or cursor.draft.in_force():
        for old in regex(rf"\b{found['old']}(?={_PER}{period})").finditer(rule.text):
            if topic <= stems(f"{rule.title or ''} {rule.text}"):
                new = found["new"].capitalize() if old[0][0].isupper() else found["new"].lower()
                nth = len(re.findall(rf"\b{old[0]}\b", rule.text[: old.end()]))
                sought, put = RulePart(quoted=Quoted(old[0], "word"), nth=nth), Quoted(new, "word")
                orders.append((rule, ChangeOrder("replace", None, sought, RulePart(quoted=put))))
    if not orders:
        return None
    cursor.at += len(sentence)
    return _the_one(orders, True, found["old"], found["new"])


def _day_change(cursor: SkeletonCursor, sentence: str, among: Sequence[DraftRule]) -> ChangeOrder | None:
    """ "Move the bonus from Wednesday to Thursday"."""
    found = regex(_ANOTHER_DAY).search(sentence)
    if not found or (found["old"] and not regex(r"(?:move|change|shift)\b").match(sentence)):
        return None  # "From Monday to Friday" is a stretch of days.
    cursor.searches += 1
    old, new = (found[name] or found[f"{name}_"] for name in ("old", "new"))
    topic = topic_of(regex(r"\w+").findall(sentence.replace(found[0], "").lower()))
    sought, put = (RulePart(quoted=Quoted(day.capitalize(), "word")) for day in (old, new))
    rules = [rule for rule in among or cursor.draft.in_force() if regex(rf"\b{old}\b").search(rule.text)]
    if not (rules := [rule for rule in rules if topic & stems(f"{rule.title or ''} {rule.text}")]):
        return None
    cursor.at += len(sentence)
    return _the_one([(rule, ChangeOrder("replace", None, sought, put)) for rule in rules], True, old, new)


def _the_one(places: list[tuple[DraftRule, ChangeOrder]], sure: bool, old: str, new: str) -> ChangeOrder:
    """The order for the one place that is sure. Otherwise the author is asked."""
    orders = [replace(order, rules=name_of(rule)) for rule, order in places]
    if sure and len(orders) == 1:
        return orders[0]
    names = list(dict.fromkeys(rule.name for rule, _ in places))[:6]
    words_for = (old, new) if len(places) == 1 else ("old words", "new words")
    raise UnclearChange(
        f'It may change "{old}" in {listed(names, "or")}, but that is not certain.',
        f'Say where: In {names[0]}, replace "{words_for[0]}" with "{words_for[1]}". '
        'For a new rule, write: Enact a new rule: "Its text."',
        orders,
    )


def _holders(
    rules: Sequence[DraftRule], old: WrittenFigure, measure: str, words: list[str], other_measure: str
) -> tuple[list[tuple[DraftRule, int]], bool]:
    """Each rule that holds the figure, with which one it is there, and whether they have all the words."""
    topic = topic_of(words) - {stem(measure), stem(other_measure)}
    awarding = regex(_AWARDING).search(" ".join(words))
    excepting = words[0] in ("on", "for", "in") or not _EXCEPTING.isdisjoint(words)
    bounded = not _BOUNDS.isdisjoint(words) or "up to" in " ".join(words)
    giving = stem(measure) == stem("points") and not _GIVING.isdisjoint(words)
    sure, near = list[tuple[DraftRule, int]](), list[tuple[DraftRule, int]]()
    for rule in rules:
        found = alike(rule.text, old, measure)[:MOST_SEARCHES]
        known = stems(f"{rule.title or ''} {rule.text}") if found else set()
        for nth, figure in enumerate(found, 1):
            if awarding and "win" in known and regex(REACHING).search(lead_up(rule.text, figure)):
                continue
            fits = topic <= _said_of(rule.text, figure, topic, known)
            # "2 points, not 6" is no change to "from one to six points".
            if fits and (bounded or not ends_range(rule.text, figure)) and (topic or not giving):
                sure.append((rule, nth))
            elif topic & known and not excepting:
                near.append((rule, nth))
    return sure or near, bool(sure)


def topic_of(words: Sequence[str]) -> set[str]:
    """The stems that a rule must have, if it is the one that these words would change."""
    return {stem(word) for word in words if word not in _IDLE}


def _said_of(text: str, figure: WrittenFigure, topic: set[str], known: set[str]) -> set[str]:
    """A price or a cap may be called so, whatever the rule's words. A price is that of its own ware alone."""
    if topic & _PRICING and (ware := priced(text, figure)):
        return ware | _PRICING | (known & stems("shop buy"))
    return known | _CAPPING if regex(_CAPPED).search(lead_up(text, figure)) else known


def _old_and_new(cursor: SkeletonCursor, sentence: str) -> tuple[WrittenFigure, WrittenFigure] | None:
    figures, page = list(figures_in(sentence)), cursor.page
    if len(figures) > 2:  # "First to 60".
        figures = [f for f in figures if not f.ordinal or (is_unit(f.measure) and f.measure != "player")]
    if len(figures) == 1 and (one := regex(r"\b(an?) (hour|day|week|month)\b").search(sentence)):
        figures = sorted([*figures, WrittenFigure(one.span(1), "one", Fraction(1), False, one[2], one.end())])
    if len(figures) != 2:
        return None
    first, last = (page.position(cursor.at + figure.span[0]) for figure in figures)
    opening = page.position(cursor.at)
    changing = not (_CHANGE | _UP | _DOWN).isdisjoint(page.words[opening:first])
    for at in range(opening, last):
        # "From one to six" alone is a range.
        ranges = page.words[at] == "from" and not changing and page.words[at - 1] not in ("up", "down")
        if not ranges and (way := cursor.match(_GIVES_WAY, page.starts[at])) and way.end in (first, last):
            return (figures[0], figures[1]) if way.end == first else (figures[1], figures[0])
    between = sentence[figures[0].end : figures[1].span[0]].strip()
    leads = between in ("->", "-->", "=>", "→") or (between == "to" and page.words[first - 1] in _CHANGE)
    return (figures[0], figures[1]) if leads else None
