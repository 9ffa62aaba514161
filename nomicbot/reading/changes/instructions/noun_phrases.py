"""The noun phrases of an instruction: rules, places within them, and text."""

from dataclasses import replace

from nomicbot.english.numbers import read_whole
from nomicbot.english.text import flatten
from nomicbot.reading.changes.instructions.cursor import Form, Found, PhraseReader, SkeletonCursor, term
from nomicbot.reading.changes.orders import RuleName, RulePart, Rules, same_title
from nomicbot.reading.changes.script import Quoted
from nomicbot.reading.changes.skeleton import read_skeleton
from nomicbot.reading.changes.vocabulary import UnclearChange, regex

TITLED = "(titled|entitled|called|named|with [the] title)"
_MARKS = {"full stop": ".", "period": ".", "comma": ",", "semicolon": ";", "colon": ":"}
# Beside a rule's number, these make a condition or name a part of the rule. They are not a mistaken title.
_NO_TITLE = (
    r"\b(?:if|unless|except|only|but|when|provided|until|not|<timing>)\b|^(?-i:[a-z])|^\w{1,2}$|^[0-9.]+$"
    r"|\b<ordinal> (?:\w+ )?(?:<unit>|part|half|word)|^(?:<unit>|part)s? \w+$"
)


def _number_with_revision(cursor: SkeletonCursor) -> int | None:
    """ "2573/5", as rulesets head a rule. It might be two rules, if there is a rule 5."""
    found = cursor.take(r"([0-9]{1,9})/([0-9]{1,4})(?![\w/])")
    return int(found[1]) if found and not cursor.draft.numbered(int(found[2])) else None


_KIND = "(<text> (text|wording|body|content|contents)|<title> (title|name)|<number> number)"
_ASPECT = Form(
    f"""[(the entirety|all) of] ( the [entire|full|whole|current] {_KIND} of
        | <own> (its [entire|full|whole] {_KIND}|the <title> (title|name)|the (entire|full|whole) <text> text
            |the (rule|rule's) <text> text <_:link>) )""",
    link=term(r"(?=(?:with|to)\b)"),
)
_RULES = Form(
    """( (each|both|all) of <some:ahead> | [(each|all) of] the following rules <listed>
        | ((all|each|every) [of] [the] (rule|rules)|<one> the [entire|whole] (rules|ruleset))
            <every:alone> )""",
    alone=term("(?![0-9])"),
    ahead=term(r"(?=rules [0-9])"),
)
_IN_HAND = Form("(it|(the|that|said) [same|new] rule|the text <_:link>)", link=term(r"(?=to read|with\b)"))
_NUMBERED = Form(
    """( [the] [existing|current] (rule|rules) [number|numbered|no .] <number:serial>
        | rule <number:revised> | r <number:digits> | rule <number:spelt> )""",
    revised=_number_with_revision,
    digits=term("[0-9]{1,9}(?![\\w/])", int),
    spelt=term(r"<spelt>(?:[-\s]<spelt>)*", read_whole),
)
_BY_TITLE = Form(
    rf"""( [the] [rule] [titled|entitled] <title:mark> \( (rule|r) <number:serial> \)
        | [the] rule {TITLED} <title:quoted> | the <title:mark> rule | the rule {TITLED} <title:bare>
        | [the] [house] custom [{TITLED}] <title:quoted> | the <title:mark> [house] custom
        | <loose> ( [the] rule [\(] <title:mark> [\)] | the <title:capitals> rule
            | <title:capitals> \( (rule|r) <number:serial> \) ) )""",
    bare=term(r"[\w\s'&-]{1,60}?(?=,? (?:by|to)\b|\.|$)", lambda words: Quoted(words, "word")),
)
_POWER = Form(r"[,] \( power [=|:] <power:amount> \)")
_THROUGH = Form("(through|to|-) <last:serial>")


def read_rules(cursor: SkeletonCursor, verb: str = "") -> Rules | None:
    """ "rule 5", "rules 3, 5 and 7", "the rule entitled ...", "all rules", "it"."""
    start = cursor.at
    aspect = {} if cursor.sees("its text from") else cursor.read(_ASPECT) or {}
    what = next((kind for kind in ("text", "title", "number") if kind in aspect), "")
    found = {} if "own" in aspect else cursor.read(_RULES) or {}
    if "own" in aspect or "every" in found:
        return Rules(every="every" in found, as_one="one" in found, aspect=what)
    bare = verb in ("amend", "repeal", "retitle", "reenact", "renumber") and not aspect
    if names := _listed_rules(cursor) if "listed" in found else _read_names(cursor, bare, verb):
        return Rules(tuple(names), aspect=what or ("title" if cursor.take(r"'s (?:title|name)\b") else ""))
    if not found and cursor.read(_IN_HAND):
        return Rules(aspect=what)
    cursor.at = start
    return None


def _read_names(cursor: SkeletonCursor, bare: bool, verb: str) -> list[RuleName]:
    names, end = list[RuleName](), cursor.at
    plural = bool(cursor.sees(r"(?:the )?rules\b"))
    while name := _read_name(cursor, bare or (plural and bool(names)), verb, bool(names)):
        names.append(name)
        end = cursor.at
        if name.number is not None and verb == "repeal" and (upper := cursor.read(_THROUGH)):
            if not name.number < upper["last"] <= name.number + 200:
                break
            names += map(RuleName, range(name.number + 1, upper["last"] + 1))
            end = cursor.at
        if not cursor.take(r"(?:,? ?(?:and|&) |, ?)(?![0-9]+[.)] <verb>)"):
            break
    cursor.at = end
    return names


def _listed_rules(cursor: SkeletonCursor) -> list[RuleName]:
    """The list that "the following rules" promises. It may come at the end of the instruction."""
    if not (found := cursor.sees(r"[^.]{0,400}?(<text>)(?=\.?(?:\f|$)| (?-i:[A-Z]))")):
        return []
    try:
        inner = SkeletonCursor(read_skeleton(cursor.script.quoted(found[1]).text), cursor.draft, cursor.flags)
    except UnclearChange:
        return []
    names, between = [], r"(?:[,;.]|and\b|<bullet>(?= \S)| )*"
    while inner.take(between) and (name := _read_name(inner, True, "repeal", True)):
        names.append(name)
    if inner.at < len(inner.script.skeleton):
        return []
    cursor.spent.add(found[1])
    return names


def _read_name(cursor: SkeletonCursor, bare: bool, verb: str, later: bool) -> RuleName | None:
    start, number = cursor.at, (cursor.read(_NUMBERED) or {}).get("number")
    if number is None and bare and not cursor.sees(r"(?-i:I) [a-z]"):
        number = cursor.number()
    if number is not None:
        power = cursor.read(_POWER)
        title = _read_title(cursor, number, verb)
        return RuleName(number, title, (power or cursor.read(_POWER) or {}).get("power"))
    if found := cursor.read(_BY_TITLE):
        quoted, number = found["title"], found.get("number")
        # Quoted words after "the rule" may instead be a text, as in: add to the end of the rule "...".
        short = quoted.form == "quotes" and len(quoted.text) < 80 and (verb or quoted.text[-1:] != ".")
        known = number is None or same_title(quoted.text, cursor.draft.title_of(number))
        sure = short or (quoted.form == "word" and verb and known)
        if sure or "loose" not in found:
            return RuleName(number, flatten(quoted.text).rstrip(","))
        cursor.at = start
    alone = bare and not later and cursor.sees(r"<text>(?=,? by <verb>)" if verb == "amend" else "<text>")
    return RuleName(title=flatten(quoted.text)) if alone and (quoted := cursor.text()) else None


def _read_title(cursor: SkeletonCursor, number: int, verb: str) -> str | None:
    """A title given beside a number. Quoted words there may instead be the text to add or to find."""
    start, known = cursor.at, cursor.draft.title_of(number)
    aside = cursor.take(r",? ?\((?:(<text>)|((?:(?!<text>|<clause>)[^()]){1,100}))\)")
    if not aside and known and (found := cursor.sees(r"[,:-]? ?(?=(?-i:[A-Z]))")):
        # A title such as "With" or "To" must not swallow a word of the instruction.
        words = cursor.script.skeleton[found.end() : found.end() + len(known) + 1]
        if same_title(words[: len(known)], known) and not words[len(known) :].isalnum():
            cursor.at = found.end() + len(words[: len(known)])
            return known
    found = aside or cursor.take(
        r"[,:-]? ?(?:(?:(?:en)?titled )?(<text>)"
        r"|((?-i:[A-Z])[\w\s'&!?/-]{0,60}?)(?=,? (?:by|to read|as follows)\b|[,.]|$))"
    )
    if not found:
        return None
    title = flatten(cursor.script.quoted(found[1]).text if found[1] else found[2]).rstrip(",")
    # Before "by replacing", small letters are more likely a loose title than a qualification.
    fair = found[1] or not regex(_NO_TITLE).search(title.capitalize() if cursor.sees(r",? ?by\b") else title)
    heads = verb == "amend" and cursor.sees(r",? ?(?:by,? |to read|as follows)")
    placed = aside or (len(title) < 80 and (heads or (found[1] and verb == "repeal" and title[-1:] != ".")))
    if same_title(title, known) or (fair and placed):
        return title
    cursor.at = start
    return None


_INSTANCES = Form(
    """((each|every|all|any) [of] [the]|both <both>|(the|its) <nth:ordinal>|(the|all) <count:few>)
    ([remaining|other] <_:instance> of|<_:next>)""",
    instance=term(r"(?:instance|occurr?[ea]nce|appearance|use|mention)s?\b"),
    next=term("(?=<text>)"),
)
_RUN = Form(
    """( (the|its) <nth:ordinal> (<pair> and|through|to|-) <last:ordinal> <unit:units>
        | <unit:units> <nth:serial> (<pair> and|through|to|-) <last:serial> )"""
)
_PART = Form(
    r"""( the definition of <term:quoted> | the (<opening:mark> <unit:unit>|<unit:unit> for <opening:mark>)
        | [the] <unit:unit> [number|numbered|labeled|labelled] [#] (\( <label:word> \)|<label:label> [\)])
        | [the|its|that] [[\(] (new|now|current|existing|entire|whole|resulting) [\)]]
            [(<nth:ordinal>|only|sole) [<count:few>]] [top-level] (<unit:unit>|<unit:units>|<unit:other>)
        | [the|its] (text|passage) <_:spanning> )""",
    label=term(r"(?:[0-9]{1,3}|[b-z]|a(?= (?:of|in|with|to)\b|\))|[ivx]{2,4})\b"),
    other=term(r"words?\b|one(?= (?:start|begin))", lambda word: "item" if word == "one" else "word"),
    spanning=term(r"(?=beginning|starting|from <text> (?:through|to <text> (?:with|\(inclusive)))"),
)
_WORDS = "[with|in] [the [following] <_:wording>|the following] <words:quoted>"
_TEST = Form(
    rf"""( [,] [that|which] [currently] ( <begins> (begin|begins|beginning|start|starts|starting) {_WORDS}
            | <ends> (end|ends|ending) {_WORDS}
            | <contains> (contain|contains|containing|includes|including|mentions|mentioning) {_WORDS}
            | (reads|reading|says|saying) [as follows] <words:quoted> )
        | <spans> <begins> from <words:quoted> | <aside> <contains> \( <words:mark> \) )"""
)
_UNTIL = Form(f"[,] ([and] (end|ends|ending) {_WORDS}|<spans> (through|to) <words:quoted>)")
_WITH_LIST = Form(
    r"[,] [\(] (including|and|along with) (the|its) [following|subsequent] (list|sub-items|subitems) [\)]"
)
_MARK = Form(
    """(a (paragraph|line) break <break>
        |(a|an|the) (<mark=full stop>|<mark=period>|<mark=comma>|<mark=semicolon>|<mark=colon>))"""
)
_PROMISE = Form(
    """( (<promised> (the following <following>|this|these|a|an|another)|the) [<_:fresh>]
        [[of] <noun:wording>] | <noun:wording> )""",
    fresh=term(r"(?:(?:new|additional|final|two|three|exact|existing|top-level)\b ?){1,2}"),
)
# If rule 5 contains "x", amend it by replacing that text.
_JUST_SOUGHT = r"\b(?:contains|includes)[a-z\s]{0,30}:? ?(<text>)(?:(?!<text>)[^.])*$"
_READING = Form("[[,] ((that|which) (reads|says)|reading|saying|as follows|of text)] <words:quoted>")


def read_piece(cursor: SkeletonCursor) -> RulePart | None:
    start = cursor.at
    for read in (_read_instances, _read_run, _read_part, _read_words):
        if piece := read(cursor):
            return piece
        cursor.at = start
    return None


def _read_instances(cursor: SkeletonCursor) -> RulePart | None:
    if not ((found := cursor.read(_INSTANCES)) and (words := _read_words(cursor))):
        return None
    if "nth" in found:
        return replace(words, nth=found["nth"] or None)
    return replace(words, every=True, expected=2 if "both" in found else found.get("count"))


def _read_run(cursor: SkeletonCursor) -> RulePart | None:
    """Parts that stand together: "the second and third sentences", "paragraphs 2 to 4"."""
    found = cursor.read(_RUN)
    count = found["last"] - found["nth"] + 1 if found and found["nth"] > 0 else 0
    if not found or count < 2 or ("pair" in found and count > 2):
        return None
    return RulePart(found["unit"], nth=found["nth"], count=count)


def _read_part(cursor: SkeletonCursor) -> RulePart | None:
    if not (found := cursor.read(_PART)):
        return None
    unit, label = found.get("unit", "text"), found.get("label")
    if quoted := found.get("term") or found.get("opening"):
        return RulePart(unit, quoted, "defines" if "term" in found else "begins")
    if label and (unit in ("item", "subitem") or not label.isdecimal()):
        piece = RulePart("item", label=label)
    else:
        piece = RulePart(
            unit, nth=int(label) if label else found.get("nth") or None, count=found.get("count", 1)
        )
    piece = _with_test(cursor, piece)
    if not (piece.quoted or piece.nth or piece.label):
        # "the sentence "..."" quotes its words, and "the paragraphs" picks out nothing.
        if unit in ("word", "text") or (cursor.sees(r"[,:]? ?<text>") and unit != "list"):
            return None
        if unit == "list":
            cursor.take(
                r"of (?!the\b|rule\b|R[0-9]|it\b|items? )[a-z]+(?: (?!in|of|to|with|by|and)[a-z]+)?\b"
            )
    return replace(piece, with_list=bool(cursor.read(_WITH_LIST)))


def _with_test(cursor: SkeletonCursor, piece: RulePart) -> RulePart:
    def fits(found: Found) -> bool:
        return (
            piece.unit == "text"
            if "spans" in found
            else "aside" not in found or bool(piece.nth or piece.label)
        )

    if not (found := cursor.read(_TEST, fits)):
        return piece
    test = next((test for test in ("begins", "ends", "contains") if test in found), "reads")
    until = cursor.read(_UNTIL, fits) if test == "begins" else None
    return replace(piece, quoted=found["words"], test=test, ending=until["words"] if until else None)


def _read_words(cursor: SkeletonCursor) -> RulePart | None:
    if quoted := cursor.text():
        return RulePart(quoted=quoted)
    if that := cursor.sees(r"that (?:text|phrase|string|wording)\b(?![,:]? ?<text>)"):
        sought = regex(_JUST_SOUGHT).search(cursor.script.skeleton, max(0, cursor.at - 120), cursor.at)
        cursor.at = that.end()
        return RulePart(quoted=cursor.script.quoted(sought[1])) if sought else None
    if found := cursor.read(_MARK):
        return (
            RulePart("break")
            if "break" in found
            else RulePart(quoted=Quoted(_MARKS[found["mark"]], "quotes"))
        )
    if not (found := cursor.read(_PROMISE)):
        return None
    if "promised" in found and "noun" not in found:
        # The author's own name for the text: "the following Cabinet Order:".
        # One that gives a place, such as "a second paragraph", is more than a name.
        if cursor.sees(r"<ordinal> (?:new )?<unit>"):
            return None
        cursor.take(r"(?:(?!(?:to|at|in|as|after|before|with|from|rule)\b)[a-z-]+ ?){1,3}(?=:? ?<text>)")
    quoted = (cursor.read(_READING) or {}).get("words")
    if quoted or ("promised" in found and ("noun" in found or "following" in found)):
        unit = found.get("noun", "text")
        return RulePart(unit, quoted, promised=quoted is None, paragraphs=_most_paragraphs(found["matched"]))
    return None


def _most_paragraphs(promise: str) -> int | None:
    found = regex(r"\b(?:(two|three) (?:new )?(?:paragraph|sentence)s|paragraph|sentence)$").search(promise)
    return read_whole(found[1] or "one") if found else None


def read_flag(cursor: SkeletonCursor) -> tuple[str, bool] | None:
    page = cursor.page
    start = page.position(cursor.at)
    for end in range(min(start + 5, page.size), start, -1):
        if flag := cursor.flags.get(page.flat(start, end).lower()):
            cursor.at = page.ends[end - 1]
            return flag
    return None


def _named(cursor: SkeletonCursor) -> Rules | None:
    rules = read_rules(cursor)
    return rules if rules and rules.names and not rules.aspect else None


SLOTS: dict[str, PhraseReader] = {
    "rules": read_rules,
    "named": _named,
    "piece": read_piece,
    "flag": read_flag,
}
