"""Instructions as people write them who have read no manual.

    Change the winning score in rule 15 from 100 to 30.          Rule 15 should say 30 instead of 100.

With no quotation marks to show where the words end, only figures and single words can be exchanged.
"""

from dataclasses import dataclass, replace

from nomicbot.english.text import flatten
from nomicbot.reading.changes.flags import Flags
from nomicbot.reading.changes.noun_phrases import SkeletonCursor, read_rules
from nomicbot.reading.changes.orders import ChangeOrder, RulePart, Rules
from nomicbot.reading.changes.places import FIGURE, worth
from nomicbot.reading.changes.skeleton import Quoted
from nomicbot.reading.changes.vocabulary import UnclearChange, pattern

_UP = r"rais(?:e|ing)|increas(?:e|ing)|extend(?:ing)?|lengthen(?:ing)?|bump(?:ing)?"
_DOWN = r"lower(?:ing)?|reduc(?:e|ing)|decreas(?:e|ing)|shorten(?:ing)?|cut(?:ting)?|drop(?:ping)?"
_CHANGE = r"chang(?:e|ing)|amend(?:ing)?|alter(?:ing)?|updat(?:e|ing)|adjust(?:ing)?|mov(?:e|ing)"
_LINKS = (
    r"(?:to|with|by|for|from|in|of|and|or|instead|rather|not|becomes?|should|if|unless|when|but|only|except"
    r"|because|everywhere|throughout|wherever|please|rules?)\b"
)
# These speak about words, and are not the words themselves.
_NO_WORD = (
    r"(?:it|its|this|that|them|these|those|the|an?|all|each|every|both|following|<wording>|title|name|power"
    r"|(?:no|some|any|every)thing|whatever|(?:upper|lower)-?case|capitals|bold|italics?|plural|singular"
    r"|blank|match|suit|read|say|be|comma|period|(?:semi)?colon)\b"
)
# What the author calls the figure. A rule's power or number is not in its text, and a place is no mere name.
_CALLED = (
    r"(?:the|its) (?!number (?:of <rule>|from))"
    r"(?:(?!(?:from|if|unless|except|not|rules?|power|priority|title|revision|<unit>)\b|(?:in|of) <rule>)"
    r"[a-z'-]+ ){1,7}(?=from\b|(?:in|of) <rule>)"
)
_ENDS = r"[.,;!]|$|(?:and|in|then|because|please)\b"


@dataclass(frozen=True)
class _Value:
    quoted: Quoted  # Its form is "figure" or "word" when it had no marks around it.
    measure: str = ""


def read_everyday(cursor: SkeletonCursor, flags: Flags) -> ChangeOrder | None:
    start = cursor.at
    if not pattern(r"rule|R[0-9]").search(cursor.script.skeleton, max(0, start - 400), start + 400):
        return None
    for form in (_whole_rule, _from_to, _one_for_another, _instead_of, _becomes):
        if order := form(cursor):
            return order
        cursor.at = start
    return None


def read_next_exchange(cursor: SkeletonCursor) -> ChangeOrder | None:
    """The second pair in "change 100 to 50 and 10 to 5"."""
    old = _value(cursor)
    new = _value(cursor) if old and cursor.take(r"(?:to|with)\b") else None
    return _exchange(cursor, None, old, new, quotes_too=True) if old and new else None


def _named(cursor: SkeletonCursor, lead: str = "") -> Rules | None:
    start = cursor.at
    rules = read_rules(cursor) if not lead or cursor.take(lead) else None
    if rules and rules.names and not rules.aspect:
        return rules
    cursor.at = start
    return None


def _whole_rule(cursor: SkeletonCursor) -> ChangeOrder | None:
    for verb, lead in (
        ("repeal", r"(?:revoke|cancel|kill|ditch|axe|bin|annul|eliminate|discard|throw out)\b"),
        ("reenact", r"(?:bring back|restore|revive)\b"),
    ):
        if rules := _named(cursor, lead):
            return ChangeOrder(verb, rules)
    start = cursor.at
    if cursor.take(r"set the text of\b"):
        rules = _named(cursor)
        text = cursor.text(r"to(?: read| the following)?") if rules else None
        return ChangeOrder("amend", rules, new=RulePart(quoted=text)) if text else None
    if rules := _named(cursor, r"give\b"):
        title = cursor.text(r"the (?:new )?(?:title|name)")
        return ChangeOrder("retitle", rules, new=RulePart(quoted=title)) if title else None
    if rules := _named(cursor, r"(?:re-?title|rename)\b"):
        found = cursor.take(r"(?:to|as) ((?-i:[A-Z][\w'-]*(?: (?:(?:of|the) )?[A-Z][\w'-]*){0,5}))(?=\.|$)")
        return found and ChangeOrder("retitle", rules, new=RulePart(quoted=Quoted(found[1], "word")))
    cursor.at = start
    return None


def _from_to(cursor: SkeletonCursor) -> ChangeOrder | None:
    verb = cursor.take(rf"(?:{_CHANGE}|(?P<up>{_UP})|(?P<down>{_DOWN}))\b")
    if not verb:
        return None
    called = cursor.take(_CALLED)
    rules = _named(cursor, r"(?:in|of)\b" if called else "")
    old = _value(cursor) if cursor.take(r",? ?from\b") else None
    new = _value(cursor) if old and cursor.take(r"(?:up |down )?to\b") else None
    if not (old and new):
        return None
    was, now = (worth(value.quoted.text)[0] for value in (old, new))
    alike = isinstance(was, int) and isinstance(now, int) and new.measure in ("", old.measure)
    if alike and verb["down" if int(now) > int(was) else "up"]:
        raise UnclearChange(f'"{verb[0]}" does not fit a change from {was} to {now}.')
    return _exchange(cursor, rules, old, new, quotes_too=bool(called or verb["up"] or verb["down"]))


def _one_for_another(cursor: SkeletonCursor) -> ChangeOrder | None:
    verb = cursor.take(rf"(?:(?P<swap>swap(?:ping)?|switch(?:ing)?)|replac(?:e|ing)|{_CHANGE})\b")
    old = _value(cursor) if verb else None
    if not (verb and old):
        return None
    rules = _named(cursor, r"in\b")
    # To swap one word "with" another may be to exchange the two.
    link = "for" if verb["swap"] else "with|by" if verb[0].lower().startswith("replac") else "to|with|into"
    new = _value(cursor) if cursor.take(rf"(?:{link})\b") else None
    if new and not rules and old.quoted.form == "figure" and new.quoted.form not in ("figure", "word"):
        return None  # In 'Amend 15 to "..."', 15 is the rule.
    return _exchange(cursor, rules, old, new, quotes_too=bool(verb["swap"])) if new else None


def _instead_of(cursor: SkeletonCursor) -> ChangeOrder | None:
    start = cursor.at
    if rules := _named(cursor, r"(?:change|amend|make|update)\b"):
        said = cursor.take(r"(?:(?:to )?(?:say|read)|to be|to|so (?:that )?it (?:says|reads))\b")
    elif rules := _named(cursor):
        said = cursor.take(r"(?:should|shall|must|ought to|needs to) (?:now )?(?:say|read|be)\b")
    else:
        said = cursor.take(
            r"(?:make (?:it|that)(?: say| read)?|it should (?:say|read|be)|use|say|put|write)\b"
        )
    new = _value(cursor) if said else None
    old = _value(cursor) if new and cursor.take(r",? ?(?:instead of|rather than|in place of|not)\b") else None
    if not (old and new):
        return None
    order = _exchange(cursor, rules, old, new, quotes_too=True)
    return order if order and (order.rules or _follows_rule(cursor, start)) else None


def _becomes(cursor: SkeletonCursor) -> ChangeOrder | None:
    start = cursor.at
    rules = _named(cursor)
    if not (cursor.take(":") if rules else _follows_rule(cursor, start)):
        return None
    old = _value(cursor)
    link = old and cursor.take(r"(?P<arrow>-{1,2}>|=>|→)|(?:becomes|should (?:be|say|read)|is now)\b")
    new = _value(cursor) if link else None
    # "In rule 5, red becomes blue" may tell what happens in the game.
    if not (old and new and link) or (old.quoted.form == "word" and not link["arrow"]):
        return None
    return _exchange(cursor, rules, old, new, quotes_too=True)


def _follows_rule(cursor: SkeletonCursor, at: int) -> bool:
    before = cursor.script.skeleton[max(0, at - 80) : at]
    return bool(pattern(r"<rule>(?: \([^()]*\))?[,:]? ?$").search(before))


def _value(cursor: SkeletonCursor) -> _Value | None:
    if quoted := cursor.text():
        return _Value(quoted) if quoted.form == "quotes" else None
    if found := cursor.take(rf"(?:the (?:number )?)?({FIGURE})(?: (?!{_LINKS})((?-i:[a-z]+))\b)?"):
        return _Value(Quoted(flatten(found[1]), "figure"), found[2] or "")
    found = cursor.take(rf"(?:the word )?(?!{_LINKS}|{_NO_WORD})([a-z]+(?:-[a-z]+)?)\b(?!')")
    return found and _Value(Quoted(found[1], "word"))


def _exchange(
    cursor: SkeletonCursor, rules: Rules | None, old: _Value, new: _Value, quotes_too: bool
) -> ChangeOrder | None:
    """`quotes_too` is false where the main grammar reads the form when both sides are quoted."""
    forms = (old.quoted.form, new.quoted.form)
    if (forms == ("quotes", "quotes") and not quotes_too) or set(forms) == {"figure", "word"}:
        return None
    line_ends = cursor.script.skeleton[cursor.at : cursor.at + 1] in ("\n", "\f")
    if forms[1] != "quotes" and not (line_ends or cursor.sees(_ENDS)):
        return None
    rules = rules or _named(cursor, r",? ?in\b")
    if forms != ("figure", "figure") or (old.measure and new.measure not in ("", old.measure)):
        was, now = (replace(v.quoted, text=f"{v.quoted.text} {v.measure}".strip()) for v in (old, new))
        return ChangeOrder("replace", rules, RulePart(quoted=replace(was, form="word")), RulePart(quoted=now))
    sought = RulePart(quoted=old.quoted, measure=old.measure or new.measure)
    if new.measure and not old.measure and new.measure != "points":
        # The word may be anything, as in "to 30 tomorrow", so the rule has to hold it too.
        sought = RulePart(quoted=Quoted(f"{old.quoted.text} {new.measure}", "word"))
        new = _Value(Quoted(f"{new.quoted.text} {new.measure}", "word"))
    return ChangeOrder("replace", rules, sought, RulePart(quoted=new.quoted))
