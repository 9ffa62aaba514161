"""Reads one instruction: a verb, and the phrases that fill its roles in any order.

    In rule 5, insert "x" after "y".          "x" shall be inserted in rule 5 after "y".

both give the verb `insert`, the object "x", the anchor "y" and rule 5. Nothing is skipped: words that
fit no role end the instruction, and are then reported as not understood.
"""

from dataclasses import replace

from nomicbot.english.text import flatten
from nomicbot.reading.changes.instructions.cursor import Form, SkeletonCursor, term
from nomicbot.reading.changes.instructions.everyday_forms import read_everyday, read_next_exchange
from nomicbot.reading.changes.instructions.noun_phrases import SLOTS, read_piece, read_rules
from nomicbot.reading.changes.instructions.set_forms import IS, SET_FORMS, read_particular
from nomicbot.reading.changes.orders import ADDING, ChangeOrder, RulePart, Rules
from nomicbot.reading.changes.skeleton import RULE_AND_ORDER
from nomicbot.reading.changes.vocabulary import VERBS, regex

MANNER = """(as follows|in the following (way|ways)
    |in [this|that|the [following|given|listed]] order [listed|given]|sequentially
    |in (ascending|descending|increasing|decreasing|numerical) [numerical] order
        [(by|of) [rule] (id|number) [number]]
    |[all] (as|in) [part of] (a single|the same|one) (amendment|change)
    |failing as a whole if any step fails)"""
# Words that change nothing.
_FILLER = Form(
    rf"""( [,|:] [\(] (in (full|whole|its entirety)|entirely|hereby|instead|{MANNER}) [\)]
        | \( inclusive \) | thus : | , in each [of them] , | , thus making it <_:rest> )""",
    rest=term(r"[a-z\s]{1,60}(?=\.|$)"),
)
_NEAR = "[immediately|directly|just|right]"
_POSITION = Form(
    f"""[,] ( (at|to|on|onto) (the|its) [very] (end|bottom) <end>
        | (at|to) (the|its) [very] (beginning|start|top|front) <start>
        | {_NEAR} (<after> (after|following|below)|<before> (before|prior to|preceding|above|in front of))
            (<anchor:piece>|the <nth:ordinal> [one] <_:closing>)
        | between <between> (<anchor:piece> and <second:piece>
            |(the|its) <nth:ordinal> and <next:ordinal> <unit:units>) )""",
    closing=term("(?=:|<text>)"),
    **SLOTS,
)
_HOW_OFTEN = Form(
    r"""[,] [\(] ( <every> ((wherever|everywhere|each time|every time|each place) [that] (it|they) <_:appears>
            |everywhere|throughout (<_:alone>|(the|that) rule <_:untitled>))
        | <twice> [in] both (times|places) [[that] it appears]
        | where it (<first> first|<last> last) <_:appears> ) [\)]""",
    appears=term(r"(?:appear|occur)s?\b"),
    alone=term(r"(?!rule|the|all|R[0-9])"),
    untitled=term("(?!(?:en)?titled)"),
)
_AS_PART = Form(
    """( [,] (as (a|an|the|its)|in (a new|its own)) [own|new|separate|additional] [new]
            [<nth:ordinal>] <unit:unit>
        | <object> (a|an) [new] <nth:ordinal> <unit:unit> [reading|(that|which) reads] )"""
)
_AS_ITEM = Form("[,] as [a|the] [new] [list] item [number] <nth:serial>")
_IN_ITS_PLACE = Form("[,] in (its|their) place")
_AS_NEW_RULE = Form("(as|to|into) a new rule")
_NEW_NUMBER = Form("[,] [as|to [be]] [rule] [number] <number:serial>")
_NEW_FLAG = Form("(to|into) [a|an] <flag:flag> [rule]", **SLOTS)
_NEW_TITLE = Form("[,] [and] to be (titled|entitled|retitled) <title:quoted>")
_FROM = Form("[,] from <old:piece>", **SLOTS)
_SO_THAT = Form("[,] (so|such) that <part:piece>", **SLOTS)
_READS = """[and] (to [instead|now] (read|state|say)|so as to read|to have <_:text_next>
    |(so|such) [that] (it [now] (reads|says)|its text (is|reads)))"""
_BECOMES = {
    verb: Form(f"[,|:] ({_READS}|{links})", text_next=term("(?=the (?:following )?text)"))
    for verb, links in {
        "substitute": "<backwards> for|with",
        "retitle": "to|as",
        "amend": "to be|to|into|with",
        "replace": "with|by",
    }.items()
}
# To amend a rule "with" one of these is likelier to add to it than to rewrite it.
_ONE_MORE = r"(?:(?:the|following|this|an?|new) )*(?:additional|<unit>)\b"
_SHALL_READ = Form("[,] ((shall|will|should) [now|henceforth] read|now reads)")
_IS = Form(f"[,] {IS}")
_SUBSTITUTE = Form(
    f"""[,|.|;] [and] [,] [by] [<placed> in (its|their) place [,]]
    ( (replace|replacing|replaced) [it|them] (with|by) <new:piece>
    | insert|inserting|add|adding|put|putting|substitute|substituting
    | <object:piece> [{IS}] (inserted|added|put|substituted) )""",
    **SLOTS,
)
_KEPT_PROMISE = Form("[.|[,] (reading|(that|which) reads|with the [following] text)] <words:quoted>")
_BESIDE = Form(r"(' s <own> <part:piece>|, <part:piece>|\( <part:piece> \))", **SLOTS)
_OF, _OF_OR_FROM = Form("(of|in|under)"), Form("(of|in|from)")
_WITHIN = "[,] (of|in|within|inside|under|throughout)"
_SCOPES = {
    "add": Form(f"({_WITHIN}|[,] (to|into|onto))"),
    "delete": Form(f"({_WITHIN}|from)"),
    "": Form(_WITHIN),
}
_LEADING = Form("(in|within|throughout|to <_:rule>)", rule=term("(?=<rule>)"))
_RELIST = Form(
    """(renumber|renumbering|reletter|relettering|relabel|relabelling|re-number|re-numbering)
    ( [the (rest|remainder) of] <list:piece> [items]
    | [the|its|all] [remaining|other|subsequent|following|later] [list] (items|entries|rest|others)
        [(of|in) <list:piece>]
    | <implied> ) [(of|in) <rules:rules>]
    [accordingly|appropriately|consecutively|sequentially|in order|to match
        |as (appropriate|needed|necessary|required)]""",
    **SLOTS,
)


def read_order(cursor: SkeletonCursor) -> ChangeOrder | None:
    """The instruction that comes next, in any of its forms."""
    start = cursor.at
    for read in (*SET_FORMS, _relisting, read_everyday, _active, _passive):
        if order := read(cursor):
            return _complete(cursor, order) if read is read_everyday else order
        cursor.at = start
    return None


def read_scope(cursor: SkeletonCursor) -> ChangeOrder | None:
    """A place that is named ahead of its instructions: "In the last paragraph of rule 5,"."""
    start, scope, lead = cursor.at, ChangeOrder("amend"), _LEADING
    if cursor.sees(RULE_AND_ORDER):
        scope.rules = read_rules(cursor)
    while scope.rules is None and len(scope.within) < 9 and cursor.match(lead):
        if not _read_scope(cursor, scope, lead):
            cursor.at = start
            return None
        lead = _OF
    return scope if scope.rules or scope.within else None


def read_sequel(cursor: SkeletonCursor, last: ChangeOrder | None) -> ChangeOrder | None:
    """An order that borrows its verb from the one before: replace "a" with "b", and "c" with "d"."""
    linked = cursor.follows(r"[,;]|\band|<bullet>")
    if not (linked and last and last.object and last.verb in ("replace", "amend", "delete", "insert")):
        return None
    unquoted = last.object.quoted and last.object.quoted.form in ("figure", "word")
    order = read_next_exchange(cursor) if unquoted else _complete(cursor, ChangeOrder(last.verb))
    if not (order and order.object) or (not order.new, not order.where) != (not last.new, not last.where):
        return None
    # Whether "every instance" or "in the last paragraph" carries over is anyone's guess.
    doubtful = (last.within and not order.within) or (last.object.every and not order.object.every)
    # So is whether sentences are counted afresh, and whether "a" for "b" and "b" for "a" happen at once.
    recounted = last.verb != "replace" and (last.object.nth or 0) * (order.object.nth or 0) > 0
    put, sought = last.new and last.new.quoted, order.object.quoted
    chained = put and sought and put.text == sought.text
    return None if doubtful or last.every or ((recounted or chained) and not order.rules) else order


def _relisting(cursor: SkeletonCursor) -> ChangeOrder | None:
    found = cursor.read(_RELIST)
    if not found or ("list" in found and found["list"].unit != "list"):
        return None
    if "implied" in found and (len(found["matched"].split()) == 1 or "rules" in found):
        return None
    return ChangeOrder("relist", found.get("rules"), found.get("list"))


def _read_verb(cursor: SkeletonCursor) -> str:
    found = cursor.take("<verb>")
    return next(verb for verb, forms in VERBS.items() if regex(forms).fullmatch(found[0])) if found else ""


def _active(cursor: SkeletonCursor) -> ChangeOrder | None:
    order = ChangeOrder("")
    # The place may come first: at the end of rule 5, add "x".
    if cursor.sees(r"(?:at|after|before|between|immediately)\b") and _read_position(cursor, order):
        while _read_scope(cursor, order, _OF):
            pass
        cursor.take(",")
    order.verb = verb = "" if cursor.sees(r"\w+ed\b") else _read_verb(cursor)
    if not verb or (
        order.where and not (verb in ADDING and (order.rules or cursor.sees(r"(?:\S+ ){0,4}<text>")))
    ):
        return None
    if verb == "retitle" and cursor.sees(r"(?:to|as) <text>"):
        order.rules = Rules()
    elif verb not in ADDING:
        order.rules = read_rules(cursor, verb)
        if verb in ("delete", "repeal") and not order.rules:
            # "Delete from rule 5", with nothing to delete, does not repeal it.
            return order if _complete(cursor, order) and (order.object or order.within) else None
        if order.rules and order.rules.names:  # "rule 5's last sentence", "rule 5 (paragraph 2)".
            found = cursor.read(
                _BESIDE, lambda found: "own" in found or found["part"].nth or found["part"].label
            )
            order.object = found["part"] if found else None
    return _complete(cursor, order)


def _passive(cursor: SkeletonCursor) -> ChangeOrder | None:
    order = ChangeOrder("", read_rules(cursor))
    if not order.rules:
        if not (piece := read_piece(cursor)):
            return None
        while _read_scope(cursor, order, _OF_OR_FROM):
            pass
        order.object = replace(piece, quoted=piece.quoted or cursor.text(r",? ?(?:that|which) reads"))
    if cursor.read(_SHALL_READ) and ((order.rules and order.rules.names) or order.object):
        order.verb, order.new = "amend", _read_new(cursor)
    else:
        cursor.read(_IS)
        order.verb = _read_verb(cursor) if cursor.sees(r"(?:[\w-]+(?:ed|en)|struck)\b") else ""
    if not (order.verb and _complete(cursor, order)):
        return None
    # "The last item is removed" and "All rules are amended ..." are how ordinary rules talk.
    pieces = (order.object, order.new)
    return order if (order.rules and order.rules.names) or any(p and p.quoted for p in pieces) else None


def _complete(cursor: SkeletonCursor, order: ChangeOrder) -> ChangeOrder | None:
    for _ in range(40):
        start = cursor.at
        for read in (_read_filler, _read_manner, _read_outcome, _read_position, _read_within, _read_operand):
            if read(cursor, order):
                break
            cursor.at = start
        else:
            break
    if order.verb == "delete":
        _read_substitute(cursor, order)
    pieces = (order.object, order.new, *order.anchors, *order.within)
    return None if any(p and p.promised for p in pieces) or not (order.object or order.rules) else order


def _read_filler(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    return bool(cursor.read(_FILLER))


def _read_new(cursor: SkeletonCursor) -> RulePart | None:
    while cursor.read(_FILLER):
        pass
    return read_piece(cursor)


def _read_substitute(cursor: SkeletonCursor, order: ChangeOrder) -> None:
    """ "Delete ..., and insert ... in its place" is a replacement."""
    start, legal = cursor.at, cursor.sees(r",? ?and insert")  # As in: by striking "a" and inserting "b".
    found = cursor.read(_SUBSTITUTE) or {}
    second = ChangeOrder("insert", object=found.get("object"), in_its_place="placed" in found)
    if "new" in found:
        order.verb, order.new = "replace", found["new"]
    elif (
        found
        and _complete(cursor, second)
        and (second.in_its_place or legal)
        and not (second.where or second.rules or second.within)
    ):
        order.verb, order.new = "replace", second.object
    else:
        cursor.at = start


def _read_scope(cursor: SkeletonCursor, order: ChangeOrder, lead: Form) -> bool:
    start = cursor.at
    if cursor.read(lead):
        if rules := read_rules(cursor):
            if order.rules is None or (order.rules == Rules() and not rules.every):
                order.rules = rules
                return True
        elif piece := read_piece(cursor):
            order.within = [*order.within, piece]
            return True
    cursor.at = start
    return False


def _read_within(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    kind = "add" if order.verb in ADDING else "delete" if order.verb in ("delete", "repeal") else ""
    trial = replace(order)
    # A capital, or a verb next, shows that "in the last paragraph" begins another instruction.
    if cursor.sees(r",? ?(?-i:In|Of|With|Ins|Und|Thr)") or not _read_scope(cursor, trial, _SCOPES[kind]):
        return False
    if order.new and cursor.sees(r",? ?(?=(?-i:[a-z]))<verb>"):
        return False
    order.rules, order.within = trial.rules, trial.within
    return True


def _read_manner(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    if (
        order.object
        and order.object.promised
        and cursor.take(r"(?:,? ?and|,)(?= re(?:-?number|letter|label))")
    ):
        order.relist = bool(_relisting(cursor))
        return order.relist
    if found := cursor.read(_HOW_OFTEN, lambda found: "every" in found or order.object):
        if "every" in found or not order.object:
            order.every = True
        elif "twice" in found:
            order.object = replace(order.object, every=True, expected=2)
        else:
            order.object = replace(order.object, nth=1 if "first" in found else -1)
    elif cursor.read(_IN_ITS_PLACE):
        order.in_its_place = True
    elif order.verb in ADDING and not order.where and (found := cursor.read(_AS_ITEM)):
        order.unit, order.where = "item", "after" if found["nth"] > 1 else "before"
        order.anchors = [RulePart("item", label=str(max(1, found["nth"] - 1)))]
    elif order.verb == "copy":
        if not cursor.read(_AS_NEW_RULE):
            return order.number is None and read_particular(cursor, order) and order.number is not None
        while read_particular(cursor, order):
            pass
    elif found := cursor.read(
        _AS_PART, lambda found: "object" not in found or (order.verb in ADDING and not order.object)
    ):
        unit, nth = found["unit"], found.get("nth")
        counted = nth and nth > 1 and order.verb in ADDING and unit in ("paragraph", "sentence")
        if unit in ("list", "subitem") or not (counted or nth in (None, 1, -1)):
            return False
        order.unit, order.where = (
            unit,
            "after" if counted else {1: "start", -1: "end"}.get(nth or 0, order.where),
        )
        order.anchors = [RulePart(unit, nth=found["nth"] - 1)] if counted else order.anchors
    else:
        return False
    return True


def _read_outcome(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    """What the rule or the text is to become."""
    aspect = order.rules.aspect if order.rules else ""
    if order.verb == "renumber" or aspect == "number":
        if found := cursor.read(_NEW_NUMBER) if order.number is None else None:
            order.number = found["number"]
    elif order.verb == "transmute":
        order.flags += [found["flag"]] if (found := cursor.read(_NEW_FLAG)) else []
    elif order.verb in (*ADDING, "delete", "repeal", "copy"):
        return False
    elif found := cursor.read(_NEW_TITLE):
        order.title = flatten(found["title"].text)
    elif not (order.object and order.object.quoted) and (found := cursor.read(_FROM)):
        if aspect != "title" and order.verb != "retitle":
            order.within, order.object = [*filter(None, [order.object]), *order.within], found["old"]
        elif (
            order.rules and found["old"].quoted and [name.number for name in order.rules.names if name.number]
        ):
            name = replace(order.rules.names[0], title=flatten(found["old"].quoted.text))
            order.rules = replace(order.rules, names=(name, *order.rules.names[1:]))
        else:
            return False
    elif (
        not (order.object or order.new)
        and not cursor.sees(r",? ?\w+ that its text")
        and (found := cursor.read(_SO_THAT))
    ):
        # The phrase takes "reads ..." for the part's present words, but they are its new ones.
        part = found["part"]
        if not ((part.nth or part.label) and part.quoted and part.test == "reads"):
            return False
        order.object, order.new = replace(part, quoted=None), RulePart(quoted=part.quoted)
    elif found := None if order.new else cursor.read(_BECOMES.get(order.verb, _BECOMES["replace"])):
        adds = found["matched"].lower().endswith("with") and cursor.sees(_ONE_MORE)
        if adds and order.verb == "amend" and not (order.object or order.within or aspect):
            return False
        order.new = _read_new(cursor)
        if "backwards" in found:
            order.object, order.new = order.new, order.object
        return order.new is not None and (order.object is not None or "backwards" not in found)
    return bool(found)


def _read_position(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    if (order.where and not order.unit) or not (found := cursor.read(_POSITION)):
        return False
    # In "insert the following paragraph after the first", the unit is that of the new text.
    unit = found.get("unit") or (order.object.unit if order.object else "text")
    if "nth" in found and (unit == "text" or not found["nth"]):
        return False
    order.where = next(where for where in ("end", "start", "after", "before", "between") if where in found)
    counted = [RulePart(unit, nth=found[role]) for role in ("nth", "next") if role in found]
    order.anchors = (
        counted or [found[role] for role in ("anchor", "second") if role in found] or order.anchors
    )
    return True


def _read_operand(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    """A phrase with no preposition: the verb's object, or words that were promised earlier."""
    for role in ("object", "new"):
        piece = getattr(order, role)
        if piece and piece.promised:
            if found := cursor.read(_KEPT_PROMISE):
                setattr(order, role, replace(piece, quoted=found["words"], promised=False))
            return bool(found)
    if order.verb in ("retitle", "reenact") and order.rules and not order.new:
        order.new = read_piece(cursor)
        return order.new is not None
    whole_rule = order.rules and order.verb not in ADDING and not order.within
    if order.object or order.new or (whole_rule and order.verb in ("amend", "repeal", "copy")):
        return False
    cursor.take(r"[,:]")
    order.object = read_piece(cursor)
    return order.object is not None
