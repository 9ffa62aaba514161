"""Reads one instruction: a verb, and the phrases that fill its roles in any order.

    In rule 5, insert "x" after "y".          "x" shall be inserted in rule 5 after "y".

both give the verb `insert`, the object "x", the anchor "y" and rule 5. Nothing is skipped: words that
fit no role end the instruction, and are then reported as not understood.
"""

from dataclasses import replace

from nomicbot.english.numbers import read_ordinal
from nomicbot.english.text import flatten
from nomicbot.reading.changes.cursor import SkeletonCursor
from nomicbot.reading.changes.everyday_forms import read_everyday, read_next_exchange
from nomicbot.reading.changes.noun_phrases import SLOTS, read_flag, read_piece, read_rules
from nomicbot.reading.changes.orders import ADDING, ChangeOrder, RulePart, Rules
from nomicbot.reading.changes.set_forms import SET_FORMS, read_particular
from nomicbot.reading.changes.vocabulary import VERBS, pattern
from nomicbot.reading.engine.patterns import Pattern

# Words that change nothing.
_FILLER = (
    r"[,:]? ?\(?(?:in (?:full|whole|its entirety)|entirely|hereby|instead"
    r"|inclusive(?=\))|thus(?=:)|<manner>)\b\)?"
    r"|, in each(?: of them)?,|, thus making it [a-z\s]{1,60}(?=\.|$)"
)
_READS = (
    r"[,:]? ?(?:and )?(?:to (?:instead |now )?(?:read|state|say)"
    r"|(?:so|such) (?:that )?(?:it (?:now )?(?:reads|says)|its text (?:is|reads))|so as to read"
    r"|to have(?= the (?:following )?text))\b"
)
_NEAR = r",? ?(?:(?:immediately|directly|just|right) )?"
_ROLES = {
    "after": _NEAR + r"(?:after|following|below)\b",
    "before": _NEAR + r"(?:before|prior to|preceding|above|in front of)\b",
    "between": r",? ?between\b",
}
_EDGES = {
    "end": r",? ?(?:at|to|on|onto) (?:the|its) (?:very )?(?:end|bottom)\b",
    "start": r",? ?(?:at|to) (?:the|its) (?:very )?(?:beginning|start|top|front)\b",
}
_RELIST = Pattern(
    """(renumber|renumbering|reletter|relettering|relabel|relabelling|re-number|re-numbering)
    ( [the (rest|remainder) of] <list:piece> [items]
    | [the|its|all] [remaining|other|subsequent|following|later] [list] (items|entries|rest|others)
        [(of|in) <list:piece>]
    | <implied:nothing> ) [(of|in) <rules:rules>]
    [accordingly|appropriately|consecutively|sequentially|in order|to match
        |as (appropriate|needed|necessary|required)]""",
    SLOTS,
)


def read_scope(cursor: SkeletonCursor) -> ChangeOrder | None:
    """A place that is named ahead of its instructions: "In the last paragraph of rule 5,"."""
    start, scope = cursor.at, ChangeOrder("amend")
    if cursor.sees(r"<rule>(?: \([^()]{1,80}\))?: (?:<bullet> )?<verb>"):
        scope.rules = read_rules(cursor)
    lead = r"(?:in|within|throughout|to(?= <rule>))\b"
    while scope.rules is None and len(scope.within) < 9 and cursor.sees(lead):
        if not _read_scope(cursor, scope, lead):
            cursor.at = start
            return None
        lead = r"(?:of|in|under)\b"
    return scope if scope.rules or scope.within else None


def _relisting(cursor: SkeletonCursor) -> ChangeOrder | None:
    found = cursor.read(_RELIST)
    if not found or ("list" in found and found["list"].unit != "list"):
        return None
    if "implied" in found and (len(found["matched"].split()) == 1 or "rules" in found):
        return None
    return ChangeOrder("relist", found.get("rules"), found.get("list"))


def read_order(cursor: SkeletonCursor) -> ChangeOrder | None:
    start = cursor.at
    for form in (*SET_FORMS, _relisting, read_everyday, _active, _passive):
        if order := form(cursor):
            return _complete(cursor, order) if form is read_everyday else order
        cursor.at = start
    return None


def read_sequel(cursor: SkeletonCursor, last: ChangeOrder | None) -> ChangeOrder | None:
    """An order that borrows its verb from the one before: replace "a" with "b", and "c" with "d"."""
    linked = pattern(r"(?:[,;]|\band|<bullet>) ?$").search(
        cursor.script.skeleton[max(0, cursor.at - 6) : cursor.at]
    )
    if not (linked and last and last.object and last.verb in ("replace", "amend", "delete", "insert")):
        return None
    if last.object.quoted and last.object.quoted.form in ("figure", "word"):
        order = read_next_exchange(cursor)
    else:
        order = _complete(cursor, ChangeOrder(last.verb))
    if (
        not order
        or not order.object
        or bool(order.new) != bool(last.new)
        or bool(order.where) != bool(last.where)
    ):
        return None
    # Whether "every instance" or "in the last paragraph" carries over is anyone's guess.
    doubtful = (last.within and not order.within) or (last.object.every and not order.object.every)
    # So is whether sentences are counted afresh, and whether "a" for "b" and "b" for "a" happen at once.
    recounted = last.verb != "replace" and (last.object.nth or 0) * (order.object.nth or 0) > 0
    put, sought = last.new and last.new.quoted, order.object.quoted
    chained = put and sought and put.text == sought.text
    return None if doubtful or last.every or ((recounted or chained) and not order.rules) else order


def _read_verb(cursor: SkeletonCursor) -> str | None:
    found = cursor.take("<verb>")
    return (
        next(verb for verb, forms in VERBS.items() if pattern(forms).fullmatch(found[0])) if found else None
    )


def _active(cursor: SkeletonCursor) -> ChangeOrder | None:
    order = ChangeOrder("")
    # The place may come first: at the end of rule 5, add "x".
    if cursor.sees(r"(?:at|after|before|between|immediately)\b"):
        if not _read_position(cursor, order):
            return None
        while _read_scope(cursor, order, r"(?:of|in)\b"):
            pass
        cursor.take(",")
    if cursor.sees(r"\w+ed\b") or not (verb := _read_verb(cursor)) or (order.where and verb not in ADDING):
        return None
    order.verb = verb
    if order.where and not (order.rules or cursor.sees(r"(?:\S+ ){0,4}<text>")):
        return None
    if verb == "retitle" and cursor.sees(r"(?:to|as) <text>"):
        order.rules = Rules()
    elif verb not in ADDING:
        order.rules = read_rules(cursor, verb)
        if verb in ("delete", "repeal") and not order.rules:
            # "Delete from rule 5", with nothing to delete, does not repeal it.
            return order if _complete(cursor, order) and (order.object or order.within) else None
        if order.rules and order.rules.names and cursor.take(r"'s\b"):
            order.object = read_piece(cursor)
            if not order.object:
                return None
        elif order.rules and order.rules.names and cursor.sees(r"(?:, |\()(?:the )?(?:<ordinal> )?<unit>\b"):
            order.object = _read_aside_part(cursor)
    return _complete(cursor, order)


def _read_aside_part(cursor: SkeletonCursor) -> RulePart | None:
    """A part named beside its rule: "rule 5 (last sentence)", "rule 5, paragraph 2,"."""
    start = cursor.at
    parenthesis = cursor.take(r"\(") or not cursor.take(",")
    part = read_piece(cursor)
    if part and (part.nth or part.label) and (not parenthesis or cursor.take(r"\)")):
        return part
    cursor.at = start
    return None


def _passive(cursor: SkeletonCursor) -> ChangeOrder | None:
    order = ChangeOrder("", read_rules(cursor))
    if not order.rules:
        order.object = read_piece(cursor)
        if not order.object:
            return None
        while _read_scope(cursor, order, r"(?:of|in|from)\b"):
            pass
        if order.object.quoted is None and (quoted := cursor.text(r",? ?(?:that|which) reads")):
            order.object = replace(order.object, quoted=quoted)
    named = order.rules and order.rules.names
    if cursor.take(r",? ?(?:(?:shall|will|should) (?:now |henceforth )?read|now reads)\b") and (
        named or order.object
    ):
        order.verb = "amend"
        while cursor.take(_FILLER):
            pass
        order.new = read_piece(cursor)
    else:
        cursor.take(r",? ?<is>")
        verb = _read_verb(cursor) if cursor.sees(r"(?:[\w-]+(?:ed|en)|struck)\b") else None
        if not verb:
            return None
        order.verb = verb
    if not _complete(cursor, order):
        return None
    # "The last item is removed" and "All rules are amended ..." are how ordinary rules talk.
    pieces = (order.object, order.new)
    return order if (order.rules and order.rules.names) or any(p and p.quoted for p in pieces) else None


def _complete(cursor: SkeletonCursor, order: ChangeOrder) -> ChangeOrder | None:
    for _ in range(40):
        start = cursor.at
        if not (cursor.take(_FILLER) or _read_role(cursor, order) or _read_operand(cursor, order)):
            cursor.at = start
            break
    if order.verb == "delete":
        _read_substitute(cursor, order)
    pieces = (order.object, order.new, *order.anchors, *order.within)
    if any(piece and piece.promised for piece in pieces) or not (order.object or order.rules):
        return None
    return order


def _read_substitute(cursor: SkeletonCursor, order: ChangeOrder) -> None:
    """ "Delete ..., and insert ... in its place" is a replacement."""
    start = cursor.at
    cursor.take(r"[,.;]? ?(?:and)?,? ?(?:by )?")
    placed = cursor.take(r"in (?:its|their) place,?")
    again = cursor.at
    if cursor.take(r"replac(?:e|ing|ed)(?: it| them)? (?:with|by)\b") and (new := read_piece(cursor)):
        order.verb, order.new = "replace", new
        return
    cursor.at = again
    second = ChangeOrder("insert", in_its_place=bool(placed))
    if not cursor.take(r"(?:insert|add|put|substitut)(?:e|t?ing)?\b"):
        second.object = read_piece(cursor)
        if not (second.object and cursor.take(r"(?:<is> )?(?:inserted|added|put|substituted)\b")):
            cursor.at = start
            return
    # Legislatures write: by striking "a" and inserting "b".
    legal = pattern(r",? ?and insert").match(cursor.script.skeleton, start)
    if (
        _complete(cursor, second)
        and (second.in_its_place or legal)
        and not (second.where or second.rules or second.within)
    ):
        order.verb, order.new = "replace", second.object
    else:
        cursor.at = start


def _read_scope(cursor: SkeletonCursor, order: ChangeOrder, lead: str) -> bool:
    start = cursor.at
    if cursor.take(lead):
        if rules := read_rules(cursor):
            if order.rules is None or (order.rules == Rules() and not rules.every):
                order.rules = rules
                return True
        elif piece := read_piece(cursor):
            order.within.append(piece)
            return True
    cursor.at = start
    return False


def _read_role(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    start = cursor.at
    for read in (_read_manner, _read_outcome, _read_position):
        if read(cursor, order):
            return True
        cursor.at = start
    # A capital, or a verb next, shows that "in the last paragraph" begins another instruction.
    lead = r",? ?(?-i:of|in|within|inside|under|throughout|IN|OF)\b"
    if order.verb in ADDING:
        lead += r"|,? ?(?:to|into|onto)\b"
    elif order.verb in ("delete", "repeal"):
        lead += r"|from\b"
    trial = replace(order, within=list(order.within))
    if _read_scope(cursor, trial, lead) and not (order.new and cursor.sees(r",? ?(?=(?-i:[a-z]))<verb>")):
        order.rules, order.within = trial.rules, trial.within
        return True
    cursor.at = start
    return False


def _read_manner(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    everywhere = (
        r"(?:wherever|everywhere|each time|every time|each place)(?: that)? (?:it|they) (?:appears?|occurs?)"
    )
    if order.object and order.object.promised and cursor.take(r",? ?and(?= re)"):
        order.relist = bool(_relisting(cursor))
        return order.relist
    if cursor.take(r"throughout (?:the|that) rule\b(?! (?:en)?titled)") or cursor.take(
        rf",? ?\(?(?:{everywhere}|everywhere|throughout(?! (?:rule|the|all|R[0-9])))\b\)?"
    ):
        order.every = True
    elif order.object and cursor.take(r",? ?\(?(?:in )?both (?:times|places)(?: (?:that )?it appears)?\b\)?"):
        order.object = replace(order.object, every=True, expected=2)
    elif order.object and (found := cursor.take(r",? ?where it (first|last) (?:appears|occurs)\b")):
        order.object = replace(order.object, nth=1 if found[1].lower() == "first" else -1)
    elif cursor.take(r",? ?in (?:its|their) place\b"):
        order.in_its_place = True
    elif order.verb in ADDING and (
        found := cursor.take(
            r",? ?as (?:the|a|its)(?: new)? (?!first|last|final)(<ordinal>) (paragraph|sentence)\b"
        )
    ):
        nth = read_ordinal(found[1])
        order.unit, order.where = found[2].lower(), "after"
        order.anchors = [RulePart(order.unit, nth=(nth or 0) - 1)]
        return nth is not None and nth > 1
    elif (
        order.verb in ADDING
        and not order.object
        and (
            found := cursor.take(
                r"an? (?:new )?(<ordinal>) (paragraph|sentence)\b(?: reading| (?:that|which) reads)?"
            )
        )
    ):
        nth, order.unit = read_ordinal(found[1]), found[2].lower()
        if nth and nth > 1:
            order.where, order.anchors = "after", [RulePart(order.unit, nth=nth - 1)]
        else:
            order.where = "start" if nth else "end"
        return nth is not None or found[1].lower() in ("last", "final")
    elif order.verb == "copy":
        if not cursor.take(r"(?:as|to|into) a new rule\b"):
            return order.number is None and read_particular(cursor, order) and order.number is not None
        while read_particular(cursor, order):
            pass
    elif found := cursor.take(
        r",? ?(?:as|in(?= a new| its own)) (?:an?|the|its)(?: own| new| separate| additional){0,2}"
        r"(?: (first|last|final))? (paragraph|sentence|line|(?:list )?item|bullet(?: point)?)\b"
    ):
        order.unit = found[2].lower() if found[2].lower() in ("paragraph", "sentence", "line") else "item"
        if found[1]:
            order.where = "start" if found[1].lower() == "first" else "end"
    else:
        return False
    return True


def _read_outcome(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    """What the rule or the text is to become."""
    aspect = order.rules.aspect if order.rules else ""
    if order.verb == "renumber" or aspect == "number":
        if order.number is None:
            order.number = cursor.number(r",? ?(?:(?:as|to|to be) )?(?:rule )?(?:number )?")
            return order.number is not None
        return False
    if order.verb == "transmute":
        flag = read_flag(cursor) if cursor.take(r"(?:to|into)(?: an?)?\b") else None
        order.flags += [flag] if flag else []
        return bool(flag and (cursor.take(r"rule\b") or True))
    if order.verb in ADDING or order.verb in ("delete", "repeal", "copy"):
        return False
    if title := cursor.text(r",? ?(?:and )?to be (?:en|re)?titled"):
        order.title = flatten(title.text)
        return True
    if (aspect == "title" or order.verb == "retitle") and (old_title := cursor.text(r",? ?from")):
        if not order.rules or len(order.rules.names) != 1:
            return False
        name = replace(order.rules.names[0], title=flatten(old_title.text))
        order.rules = replace(order.rules, names=(name,))
        return name.number is not None
    if (not order.object and cursor.take(r",? ?from\b")) or (
        order.object and not order.object.quoted and cursor.take(r",? ?from\b")
    ):
        old = read_piece(cursor)
        order.within[:0] = [order.object] if order.object else []
        order.object = old
        return old is not None
    links = {"substitute": "for|with", "retitle": "to|as", "amend": "to be|to|into|with"}.get(
        order.verb, "with|by"
    )
    if not (order.object or order.new) and cursor.sees(r",? ?(?:so|such) that (?:the|its) (?!text)"):
        cursor.take(r",? ?\w+ that")
        # The phrase takes "reads ..." for the part's present words, but they are its new ones.
        part = read_piece(cursor)
        if not (part and (part.nth or part.label) and part.quoted and part.test == "reads"):
            return False
        order.object, order.new = replace(part, quoted=None), RulePart(quoted=part.quoted)
        return True
    if order.new or not (cursor.take(_READS) or cursor.take(rf"[,:]? ?(?:{links})\b")):
        return False
    backwards = cursor.script.skeleton[cursor.at - 3 : cursor.at].lower() == "for"
    while cursor.take(_FILLER):
        pass
    order.new = read_piece(cursor)
    if backwards:
        order.object, order.new = order.new, order.object
    return order.new is not None and (order.object is not None or not backwards)


def _read_position(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    if order.where and not order.unit:
        return False
    for edge, words in _EDGES.items():
        if cursor.take(words):
            order.where = edge
            return True
    if pair := cursor.take(r",? ?between (?:the|its) (<ordinal>) and (<ordinal>) (paragraph|sentence)s\b"):
        order.where = "between"
        order.anchors = [RulePart(pair[3].lower(), nth=read_ordinal(nth)) for nth in pair.group(1, 2)]
        return all(anchor.nth for anchor in order.anchors)
    for role, words in _ROLES.items():
        if cursor.take(words):
            anchors = [read_piece(cursor) or _read_elided(cursor, order)]
            if role == "between":
                anchors.append(read_piece(cursor) if cursor.take(r"and\b") else None)
            order.where, order.anchors = role, [anchor for anchor in anchors if anchor]
            return all(anchors)
    return False


def _read_elided(cursor: SkeletonCursor, order: ChangeOrder) -> RulePart | None:
    """The end of "insert the following paragraph after the first"."""
    found = cursor.take(r"the (<ordinal>)(?: one)?(?=:| <text>)")
    nth = found and (-1 if found[1].lower() == "last" else read_ordinal(found[1]))
    return (
        RulePart(order.object.unit, nth=nth) if nth and order.object and order.object.unit != "text" else None
    )


def _read_operand(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    """A phrase with no preposition: the verb's object, or words that were promised earlier."""
    for role in ("object", "new"):
        piece = getattr(order, role)
        if piece and piece.promised:
            quoted = cursor.text(r"(?:\.|,? ?(?:reading|(?:that|which) reads|with the (?:following )?text))?")
            if quoted:
                setattr(order, role, replace(piece, quoted=quoted, promised=False))
            return quoted is not None
    if order.verb in ("retitle", "reenact") and order.rules and not order.new:
        order.new = read_piece(cursor)
        return order.new is not None
    whole_rule = order.rules and order.verb not in ADDING and not order.within
    if order.object or order.new or (whole_rule and order.verb in ("amend", "repeal", "copy")):
        return False
    cursor.take(r"[,:]")
    order.object = read_piece(cursor)
    return order.object is not None
