"""The instructions with a set form: enactments, clauses, flags and gains."""

from nomicbot.english.numbers import read_number
from nomicbot.english.text import flatten
from nomicbot.reading.changes.flags import Flags, read_flag
from nomicbot.reading.changes.noun_phrases import SkeletonCursor, read_rules
from nomicbot.reading.changes.orders import ChangeOrder, RulePart
from nomicbot.reading.changes.steps import Gain
from nomicbot.reading.changes.vocabulary import pattern

_NO_NAME = (
    r"the|an?|any|no|every|each|all|it|e|i|s?he|they|we|you|players?|who\w*|this|that"
    r"|(?:some|any|every|no)(?:one|body)"
)
_WHO = (
    r"(?P<who>(?:each|every) player|all players|everyone"
    rf"|(?!(?:{_NO_NAME}|if|when\w*)\b)(?-i:[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){{0,2}}))"
)
_WHAT = (
    r"(?P<amount>-?[0-9][0-9,./]{0,20}|[a-z-]+(?: hundred| thousand)?) "
    r"(?P<currency>(?:[a-z]+ (?=tokens?|points?|coins?))?[a-z]+)"
)


def read_enactment(cursor: SkeletonCursor, flags: Flags) -> ChangeOrder | None:
    verb = cursor.take(r"(?:<enact>|enacting|creating)\b")
    if verb and cursor.take(r"(?:(?:the|a) )?ready[-\s]?made rule\b"):
        name = cursor.text(r"(?:(?:called|named|(?:en)?titled))?")
        if name:
            return ChangeOrder("ready-made", title=flatten(name.text).rstrip("."))
        word = cursor.take(r"[\w-]+")
        return ChangeOrder("ready-made", title=word[0]) if word else None
    order = ChangeOrder("enact")
    cursor.take(r"(?:the following|an?|another|one|this|the)\b")
    new = cursor.take(r"new\b,?")
    while flag := read_flag(cursor, flags):
        order.flags.append(flag)
        new = cursor.take(r",? ?new\b") or new
    if not cursor.take(r"(?:as a new )?rule\b") and not (verb and verb[0].lower() == "enact"):
        return None
    enacted = r",? ?<is> (?:enacted|created|added|adopted)\b"
    while not verb and cursor.sees(r",? ?(?:(?:en)?titled|called|named|numbered)\b"):
        if not read_particular(cursor, order):
            return None
    passive = None if verb else cursor.take(enacted)
    if not (verb or passive or new):
        return None
    order.number = order.number or cursor.number()
    if order.number is not None and verb and verb[0].lower() in ("make", "add", "insert") and not new:
        return None
    while not (text := cursor.text(r"\.?")):
        if not read_particular(cursor, order):
            return None
    if cursor.sees(r"[,:]? ?<text>") and len(text.text) < 80 and text.form == "quotes" and not order.title:
        order.title, text = flatten(text.text), cursor.text() or text
    elif cursor.sees(r",? ?(?:reading|with the|(?:that|which) reads|as follows|to read)") and not order.title:
        order.title = flatten(text.text).rstrip(",")
        while not (text := cursor.text()):
            if not read_particular(cursor, order):
                return None
    order.new = RulePart(quoted=text)
    while read_particular(cursor, order):
        pass
    return order


def read_particular(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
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
                r"|(?:with )?(?:the |this )?(?:following )?(?:text|wording|body)"
                r"|to the rule(?:s|set)|as a new rule)\b"
            )
        )
    return True


def read_attachment(cursor: SkeletonCursor, flags: Flags) -> ChangeOrder | None:
    the_clause = r"[,:]? ?(?:(?:the|this|a)(?: following| new)? ?)?(?:clause)?[,:]? ?(<clause>)"
    if cursor.take(r"(?:drop|remove|delete|detach|repeal) the clause (?:of|from|in)\b"):
        rules = read_rules(cursor)
        return ChangeOrder("attach", rules) if rules else None

    if found := cursor.take(rf"(?:attach|add) ?{the_clause} ?to\b"):
        rules = read_rules(cursor)
        return ChangeOrder("attach", rules, clause=found[1]) if rules else None
    lead = r"(?:(?:attach|add)(?: (?:the|this|a)(?: following)? clause)? to|give"
    if cursor.take(lead + r"|(?:replace|change|amend) the clause (?:of|in))\b") and (
        rules := read_rules(cursor)
    ):
        found = cursor.take(r"(?:with|to read|to|by)?" + the_clause)
        return found and ChangeOrder("attach", rules, clause=found[1])
    return None


def read_flagging(cursor: SkeletonCursor, flags: Flags) -> ChangeOrder | None:
    verb = cursor.take(r"(?:make|making|declare|mark|designate|deem)\b")
    rules = read_rules(cursor)
    if not rules:
        return None
    becomes = r"<is> (?:made|declared|deemed|designated|marked|now)|is hereby|(?:shall )?becomes?"
    if (
        not verb
        and rules.names
        and cursor.take(r"(?:(?:is|are) no longer|shall no longer be|ceases to be)\b")
    ):
        flag = read_flag(cursor, flags)
        return ChangeOrder("flag", rules, flags=[(flag[0], not flag[1])]) if flag else None
    if not verb and not (rules.names and cursor.take(rf"(?:{becomes})\b")):
        return None
    cursor.take(r",? ?(?:as|to be)\b")
    cursor.take(r"an?\b")
    flag = read_flag(cursor, flags)
    cursor.take(r"rules?\b")
    return ChangeOrder("flag", rules, flags=[flag]) if flag else None


def read_gain(cursor: SkeletonCursor, flags: Flags) -> ChangeOrder | None:
    if not cursor.sees(r"(?:\S+ ){0,4}(?:gain|lose|receive|award|give|grant|get)"):
        return None
    for form in (
        rf"{_WHO} (?:hereby )?(?P<verb>gains?|loses?|receives?|gets?|(?:is|are) (?:hereby )?awarded) {_WHAT}",
        rf"(?P<verb>award|give|grant) {_WHO} {_WHAT}",
        rf"(?P<verb>award|give|grant) {_WHAT} to {_WHO}",
    ):
        found = cursor.sees(form + r"(?=[.!](?:\s|$)|\f|$)")
        amount = found and read_number(found["amount"])
        if found and amount is not None:
            holder = flatten(found["who"]).rstrip(".")
            everyone = pattern("(?:each|every) player|all players|everyone").fullmatch(holder)
            if not everyone and pattern(r"gain|lose|receive|get|are .*").fullmatch(found["verb"]):
                return None  # "Cheaters lose 5 points" names nobody. It is a rule.
            cursor.at = found.end()
            signed = -amount if found["verb"].lower().startswith("lose") else amount
            return ChangeOrder(
                "gain", gain=Gain(None if everyone else holder, str(signed), flatten(found["currency"]))
            )
    return None
