"""Reads one instruction: a verb, and the phrases that fill its roles in any order.

    In rule 5, insert "x" after "y".          "x" shall be inserted in rule 5 after "y".

both give the verb `insert`, the object "x", the anchor "y" and rule 5. Nothing is skipped: words that
fit no role end the instruction, and are then reported as not understood.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from nomicbot.english.numbers import read_number
from nomicbot.english.text import flatten
from nomicbot.reading.changes.phrases import Cursor, Piece, Rules, read_piece, read_rules
from nomicbot.reading.changes.scan import Quoted
from nomicbot.reading.changes.steps import Gain
from nomicbot.reading.changes.words import VERBS, pattern

Flags = Mapping[str, tuple[str, bool]]

_ADDING = ("append", "prepend", "add", "insert")
# Words that change nothing.
_FILLER = (
    r"[,:]? ?\(?(?:in (?:full|whole|its entirety|(?:that |this |the following )?order)|entirely|hereby|as follows"
    r"|instead|thus(?=:)|(?:all )?as (?:part of )?(?:a single|the same|one) (?:amendment|change)"
    r"|failing as a whole if any step fails|(?:simultaneously|sequentially))\b\)?"
    r"|, thus making it [a-z\s]{1,60}(?=\.|$)"
)
_READS = r"[,:]? ?(?:and )?(?:to (?:instead |now )?(?:read|state|say)|so (?:that )?it (?:reads|says)|so as to read)\b"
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


@dataclass
class Order:
    """One instruction as it was written, before any rule is looked at."""

    verb: str
    rules: Rules | None = None
    object: Piece | None = None
    new: Piece | None = None
    within: list[Piece] = field(default_factory=list)  # Innermost first.
    where: str = ""  # "after", "before", "between", "start" or "end".
    anchors: list[Piece] = field(default_factory=list)
    unit: str = ""  # As in "as a new paragraph".
    every: bool = False
    title: str | None = None
    number: int | None = None
    flags: list[tuple[str, bool]] = field(default_factory=list)
    gain: Gain | None = None
    clause: str | None = None  # The mark that stands for it.
    in_its_place: bool = False


def read_order(cursor: Cursor, flags: Flags) -> Order | None:
    start = cursor.at
    for form in (_enactment, _about_a_clause, _flagging, _gain, _active, _passive):
        if order := form(cursor, flags):
            return order
        cursor.at = start
    return None


def _read_flag(cursor: Cursor, flags: Flags) -> tuple[str, bool] | None:
    if found := cursor.sees(r"[\w-]+(?: [\w-]+){0,2}"):
        words = found[0].split()
        for count in range(len(words), 0, -1):
            phrase = " ".join(words[:count])
            if flag := flags.get(phrase.lower()):
                cursor.at = found.start() + len(phrase)
                return flag
    return None


def _enactment(cursor: Cursor, flags: Flags) -> Order | None:
    verb = cursor.take(r"(?:<enact>|enacting|creating)\b")
    if verb and cursor.take(r"(?:(?:the|a) )?ready[-\s]?made rule\b"):
        name = cursor.text(r"(?:(?:called|named|(?:en)?titled))?")
        word = None if name else cursor.take(r"[\w-]+")
        return Order("ready-made", title=flatten(name.text) if name else word[0]) if name or word else None
    order = Order("enact")
    cursor.take(r"(?:the following|an?|another|one|this|the)\b")
    new = cursor.take(r"new\b,?")
    while flag := _read_flag(cursor, flags):
        order.flags.append(flag)
        new = cursor.take(r",? ?new\b") or new
    if not cursor.take(r"(?:as a new )?rule\b") and not (verb and verb[0].lower() == "enact"):
        return None
    passive = None if verb else cursor.take(r"<is> (?:enacted|created|added|adopted)\b")
    if not (verb or passive or new):
        return None
    order.number = cursor.number()
    if order.number is not None and verb and verb[0].lower() in ("make", "add", "insert") and not new:
        return None
    while not (text := cursor.text(r"\.?")):
        if not _read_particular(cursor, order):
            return None
    if cursor.sees(r"[,:]? ?<text>") and len(text.text) < 80 and text.form == "quotes" and not order.title:
        order.title, text = flatten(text.text), cursor.text() or text
    elif cursor.sees(r",? ?(?:reading|with the|(?:that|which) reads|as follows|to read)") and not order.title:
        order.title = flatten(text.text).rstrip(",")
        while not (text := cursor.text()):
            if not _read_particular(cursor, order):
                return None
    order.new = Piece(quoted=text)
    while _read_particular(cursor, order):
        pass
    return order


def _read_particular(cursor: Cursor, order: Order) -> bool:
    """A new rule's title or number, or words that lead up to its text."""
    also = r",? ?(?:and )?"
    titled = also + r"(?:(?:en)?titled|called|named|(?:with )?(?:the )?title)"
    if title := cursor.text(titled):
        order.title = flatten(title.text).rstrip(",")
    elif found := cursor.take(r"\((<text>)\)"):
        order.title = flatten(cursor.script.quoted(found[1]).text)
    elif found := cursor.take(
        titled + r" ([\w\s'&-]{1,60}?)(?=[,:]| (?:reading|with the)| <text>)"
    ) or cursor.take(r"\(((?-i:[A-Z])[\w\s'&-]{0,60})\)"):
        order.title = flatten(found[1])
    elif (number := cursor.number(also + r"(?:numbered|(?:with )?(?:the )?number|as rule) ")) is not None:
        order.number = number
    else:
        return bool(
            cursor.take(
                also + r"(?:reading|saying|stating|(?:that|which) (?:reads|says|states)|to read|as follows"
                r"|(?:with )?(?:the |this )?(?:following )?(?:text|wording|body)|to the rule(?:s|set)|as a new rule)\b"
            )
        )
    return True


def _about_a_clause(cursor: Cursor, flags: Flags) -> Order | None:
    the_clause = r"[,:]? ?(?:(?:the|this|a)(?: following| new)? ?)?(?:clause)?[,:]? ?(<clause>)"
    if cursor.take(r"(?:drop|remove|delete|detach|repeal) the clause (?:of|from|in)\b"):
        rules = read_rules(cursor)
        return rules and Order("attach", rules)
    if found := cursor.take(rf"(?:attach|add) ?{the_clause} ?to\b"):
        rules = read_rules(cursor)
        return rules and Order("attach", rules, clause=found[1])
    lead = r"(?:(?:attach|add)(?: (?:the|this|a)(?: following)? clause)? to|give"
    if cursor.take(lead + r"|(?:replace|change|amend) the clause (?:of|in))\b") and (
        rules := read_rules(cursor)
    ):
        found = cursor.take(r"(?:with|to read|to|by)?" + the_clause)
        return found and Order("attach", rules, clause=found[1])
    return None


def _flagging(cursor: Cursor, flags: Flags) -> Order | None:
    verb = cursor.take(r"(?:make|making|declare|mark|designate|deem)\b")
    rules = read_rules(cursor)
    if not rules:
        return None
    becomes = r"<is> (?:made|declared|deemed|designated|marked|now)|is hereby|(?:shall )?becomes?"
    if not verb and not (rules.names and cursor.take(rf"(?:{becomes})\b")):
        return None
    cursor.take(r",? ?(?:as|to be)\b")
    cursor.take(r"an?\b")
    flag = _read_flag(cursor, flags)
    cursor.take(r"rules?\b")
    return Order("flag", rules, flags=[flag]) if flag else None


def _gain(cursor: Cursor, flags: Flags) -> Order | None:
    nobody = r"the|an?|any|no|every|each|all|it|e|i|he|she|they|we|you|players?|who\w*|\w+one|\w+body|this|that|if|when\w*"
    who = rf"(?P<who>(?:each|every) player|all players|everyone|(?!(?:{nobody})\b)(?-i:[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){{0,2}}))"
    what = r"(?P<amount>-?[0-9][0-9,./]{0,20}|[a-z-]+(?: hundred| thousand)?) (?P<currency>(?:[a-z]+ (?=tokens?|points?|coins?))?[a-z]+)"
    if not cursor.sees(r"(?:\S+ ){0,4}(?:gain|lose|receive|award|give|grant|get)"):
        return None
    for form in (
        rf"{who} (?:hereby )?(?P<verb>gains?|loses?|receives?|gets?|(?:is|are) (?:hereby )?awarded) {what}",
        rf"(?P<verb>award|give|grant) {who} {what}",
        rf"(?P<verb>award|give|grant) {what} to {who}",
    ):
        found = cursor.sees(form + r"(?=[.!](?:\s|$)|\f|$)")
        amount = found and read_number(found["amount"])
        if found and amount is not None:
            cursor.at = found.end()
            holder = flatten(found["who"]).rstrip(".")
            everyone = pattern("(?:each|every) player|all players|everyone").fullmatch(holder)
            signed = -amount if found["verb"].lower().startswith("lose") else amount
            return Order(
                "gain", gain=Gain(None if everyone else holder, str(signed), flatten(found["currency"]))
            )
    return None


def _read_verb(cursor: Cursor) -> str | None:
    found = cursor.take("<verb>")
    return (
        next(verb for verb, forms in VERBS.items() if pattern(forms).fullmatch(found[0])) if found else None
    )


def _active(cursor: Cursor, flags: Flags) -> Order | None:
    if cursor.sees(r"\w+ed\b") or not (verb := _read_verb(cursor)):
        return None
    order = Order(verb)
    if figures := cursor.take(r"([0-9]{1,9}) (?:with|to|by) ([0-9]{1,9})\b(?![.,/][0-9])"):
        if verb not in ("replace", "amend"):
            cursor.at = figures.start()
        else:
            order.object, order.new = (Piece(quoted=Quoted(n, "quotes")) for n in figures.groups())
    if verb not in _ADDING and not order.object:
        order.rules = read_rules(cursor, verb)
    return _complete(cursor, order, flags)


def _passive(cursor: Cursor, flags: Flags) -> Order | None:
    order = Order("", read_rules(cursor))
    if not order.rules:
        order.object = read_piece(cursor)
        if not order.object:
            return None
        while _read_scope(cursor, order, r"(?:of|in|from)\b"):
            pass
        if order.object.quoted is None and (quoted := cursor.text(r",? ?(?:that|which) reads")):
            order.object = replace(order.object, quoted=quoted)
    named = order.rules and order.rules.names
    if cursor.take(r",? ?(?:(?:shall|will) (?:now |henceforth )?read|now reads)\b") and (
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
    if not _complete(cursor, order, flags):
        return None
    # "The last item is removed" and "All rules are amended ..." are how ordinary rules talk.
    pieces = (order.object, order.new)
    return order if (order.rules and order.rules.names) or any(p and p.quoted for p in pieces) else None


def _complete(cursor: Cursor, order: Order, flags: Flags) -> Order | None:
    for _ in range(40):
        start = cursor.at
        if not (cursor.take(_FILLER) or _read_role(cursor, order, flags) or _read_operand(cursor, order)):
            cursor.at = start
            break
    if order.verb == "delete":
        _read_substitute(cursor, order, flags)
    pieces = (order.object, order.new, *order.anchors, *order.within)
    if any(piece and piece.promised for piece in pieces) or not (order.object or order.rules):
        return None
    return order


def _read_substitute(cursor: Cursor, order: Order, flags: Flags) -> None:
    """ "Delete ..., and insert ... in its place" is a replacement."""
    start = cursor.at
    cursor.take(r"[,.;]? ?(?:and)?,? ?(?:by )?")
    placed = cursor.take(r"in (?:its|their) place,?")
    again = cursor.at
    if cursor.take(r"replac(?:e|ing|ed)(?: it| them)? (?:with|by)\b") and (new := read_piece(cursor)):
        order.verb, order.new = "replace", new
        return
    cursor.at = again
    second = Order("insert", in_its_place=bool(placed))
    if not cursor.take(r"(?:insert|add|put|substitut)(?:e|t?ing)?\b"):
        second.object = read_piece(cursor)
        if not (second.object and cursor.take(r"(?:<is> )?(?:inserted|added|put|substituted)\b")):
            cursor.at = start
            return
    if _complete(cursor, second, flags) and second.in_its_place and not (second.where or second.rules):
        order.verb, order.new = "replace", second.object
    else:
        cursor.at = start


def _read_scope(cursor: Cursor, order: Order, lead: str) -> bool:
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


def _read_role(cursor: Cursor, order: Order, flags: Flags) -> bool:
    start = cursor.at
    for read in (_read_manner, _read_outcome, _read_position):
        if read(cursor, order, flags):
            return True
        cursor.at = start
    # A capital, or a verb next, shows that "in the last paragraph" begins another instruction.
    lead = r",? ?(?-i:of|in|within|inside|under|throughout|IN|OF)\b"
    if order.verb in _ADDING:
        lead += r"|,? ?(?:to|into|onto)\b"
    elif order.verb in ("delete", "repeal"):
        lead += r"|from\b"
    trial = replace(order, within=list(order.within))
    if _read_scope(cursor, trial, lead) and not (order.new and cursor.sees(r",? ?(?=(?-i:[a-z]))<verb>")):
        order.rules, order.within = trial.rules, trial.within
        return True
    cursor.at = start
    return False


def _read_manner(cursor: Cursor, order: Order, flags: Flags) -> bool:
    everywhere = (
        r"(?:wherever|everywhere|each time|every time|each place)(?: that)? (?:it|they) (?:appears?|occurs?)"
    )
    if cursor.take(rf",? ?\(?(?:{everywhere}|everywhere|throughout(?! (?:rule|the|all|R[0-9])))\b\)?"):
        order.every = True
    elif cursor.take(r",? ?in (?:its|their) place\b"):
        order.in_its_place = True
    elif order.verb == "copy":
        if not cursor.take(r"(?:as|to|into) a new rule\b"):
            return False
        while _read_particular(cursor, order):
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


def _read_outcome(cursor: Cursor, order: Order, flags: Flags) -> bool:
    """What the rule or the text is to become."""
    aspect = order.rules.aspect if order.rules else ""
    if order.verb == "renumber" or aspect == "number":
        if order.number is None:
            order.number = cursor.number(r",? ?(?:as|to|to be) (?:rule )?(?:number )?")
            return order.number is not None
        return False
    if order.verb == "transmute":
        flag = _read_flag(cursor, flags) if cursor.take(r"(?:to|into)(?: an?)?\b") else None
        order.flags += [flag] if flag else []
        return bool(flag and (cursor.take(r"rule\b") or True))
    if order.verb in _ADDING or order.verb in ("delete", "repeal", "copy"):
        return False
    if title := cursor.text(r",? ?(?:and )?to be (?:en|re)?titled"):
        order.title = flatten(title.text)
        return True
    if (
        (not order.object
        and cursor.take(r",? ?from\b"))
        or (order.object and not order.object.quoted and cursor.take(r",? ?from\b"))
    ):
        old = read_piece(cursor)
        order.within[:0] = [order.object] if order.object else []
        order.object = old
        return old is not None
    links = {"substitute": "for|with", "retitle": "to|as", "amend": "to be|to|into|with"}.get(
        order.verb, "with|by"
    )
    if order.new or not (cursor.take(_READS) or cursor.take(rf"[,:]? ?(?:{links})\b")):
        return False
    backwards = cursor.script.skeleton[cursor.at - 3 : cursor.at].lower() == "for"
    while cursor.take(_FILLER):
        pass
    order.new = read_piece(cursor)
    if backwards:
        order.object, order.new = order.new, order.object
    return order.new is not None and (order.object is not None or not backwards)


def _read_position(cursor: Cursor, order: Order, flags: Flags) -> bool:
    if order.where and not order.unit:
        return False
    for edge, words in _EDGES.items():
        if cursor.take(words):
            order.where = edge
            return True
    for role, words in _ROLES.items():
        if cursor.take(words):
            anchors = [read_piece(cursor)]
            if role == "between":
                anchors.append(read_piece(cursor) if cursor.take(r"and\b") else None)
            order.where, order.anchors = role, [anchor for anchor in anchors if anchor]
            return all(anchors)
    return False


def _read_operand(cursor: Cursor, order: Order) -> bool:
    """A phrase with no preposition: the verb's object, or words that were promised earlier."""
    for role in ("object", "new"):
        piece = getattr(order, role)
        if piece and piece.promised:
            quoted = cursor.text(r"(?:\.|,? ?(?:reading|(?:that|which) reads))?")
            if quoted:
                setattr(order, role, replace(piece, quoted=quoted, promised=False))
            return quoted is not None
    if order.verb in ("retitle", "reenact") and order.rules and not order.new:
        order.new = read_piece(cursor)
        return order.new is not None
    whole_rule = order.rules and order.verb not in _ADDING and not order.within
    if order.object or order.new or (whole_rule and order.verb in ("amend", "repeal", "copy")):
        return False
    cursor.take(r"[,:]")
    order.object = read_piece(cursor)
    return order.object is not None
