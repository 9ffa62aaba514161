"""The noun phrases of an instruction: rules, places within them, and text."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from nomicbot.english.numbers import NUMBER_WORD, read_number, read_ordinal, read_whole
from nomicbot.english.text import flatten
from nomicbot.reading.changes.cursor import SkeletonCursor, slot
from nomicbot.reading.changes.orders import RuleName, RulePart, Rules, same_title
from nomicbot.reading.changes.skeleton import Quoted, read_skeleton
from nomicbot.reading.changes.vocabulary import UnclearChange, pattern
from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import TokenPage

_MARKS = {"full stop": ".", "period": ".", "comma": ",", "semicolon": ";", "colon": ":"}
_FROM_THE_END = {"last": -1, "final": -1, "penultimate": -2, "antepenultimate": -3, "opening": 1}
# Beside a rule's number, these make a condition or name a part of the rule. They are not a mistaken title.
_NO_TITLE = (
    r"\b(?:if|unless|except|only|but|when|provided|until|not|<timing>)\b|^(?-i:[a-z])|^\w{1,2}$|^[0-9.]+$"
    r"|\b<ordinal> (?:\w+ )?(?:<unit>|part|half|word)|^(?:<unit>|part)s? \w+$"
)


def read_rules(cursor: SkeletonCursor, verb: str = "") -> Rules | None:
    """ "rule 5", "rules 3, 5 and 7", "the rule entitled ...", "all rules", "it"."""
    start = cursor.at
    aspect = not cursor.sees(r"its text from") and cursor.take(
        r"(?:(?:the entirety|all) of )?"
        r"(?:the (?:entire |full |whole |current )?(text|wording|body|contents?|title|name|number) of"
        r"|(?:its|the) (title|name)\b|its (?:entire |full |whole )?(text|body|contents?|number)\b"
        r"|the (?:entire|full|whole|rule(?:'s)?(?= text (?:with|to)\b)) (text)\b)"
    )
    what = next(filter(None, aspect.groups())).lower() if aspect else ""
    what = {"name": "title", "title": "title", "number": "number", "": ""}.get(what, "text")
    if aspect and not aspect[1]:
        return Rules(aspect=what)
    if not cursor.take(r"(?:each|both|all) of(?= rules [0-9])") and cursor.take(
        r"(?:(?:all|each|every)(?: of)?(?: the)? rules?|the (?:entire |whole )?(?:rules|ruleset))\b"
    ):
        return Rules(every=True, aspect=what)
    if found := cursor.take(r"(?:each of |all of )?the following rules\b"):
        if listed := _listed_rules(cursor):
            return Rules(listed, aspect=what)
        cursor.at = found.start()
    names: list[RuleName] = []
    bare = verb in ("amend", "repeal", "retitle", "reenact", "renumber") and not aspect
    while name := _read_name(cursor, bare, verb, bool(names)):
        if power := cursor.take(r",? ?\(power ?[=:]? ?([0-9.]{1,4})\)"):
            late = _read_title(cursor, name.number, verb) if name.number and not name.title else name.title
            name = replace(name, title=late, power=read_number(power[1]))
        names.append(name)
        end = cursor.at
        if name.number is not None and cursor.sees(r"(?:through|to|-) ?[0-9]") and verb == "repeal":
            last = cursor.number(r"(?:through|to|-) ?") or 0
            if not name.number < last <= name.number + 200:
                break
            names += [RuleName(number) for number in range(name.number + 1, last + 1)]
            end = cursor.at
        if not cursor.take(r"(?:,? ?(?:and|&) |, ?)(?![0-9]+[.)] <verb>)"):
            break
        bare = bare or bool(pattern(r"[^0-9]{0,40}\brules\b").match(cursor.script.skeleton, start))
    if names:
        cursor.at = end
        owned = None if what else cursor.take(r"'s (title|name)\b")
        return Rules(tuple(names), aspect="title" if owned else what)
    if cursor.take(r"(?:it|(?:the|that|said)(?: same| new)? rule|the text(?= (?:to read|with)\b))\b"):
        return Rules(aspect=what)
    cursor.at = start
    return None


def _listed_rules(cursor: SkeletonCursor) -> tuple[RuleName, ...]:
    """The list that "the following rules" promises. It may come at the end of the instruction."""
    script = cursor.script
    lists = pattern(r"<text>(?=\.?(?:\f|$)| (?-i:[A-Z]))").search(script.skeleton, cursor.at, cursor.at + 400)
    if not lists or "." in script.skeleton[cursor.at : lists.start()]:
        return ()
    try:
        inner = SkeletonCursor(read_skeleton(script.quoted(lists[0]).text), cursor.draft, cursor.flags)
    except UnclearChange:
        return ()
    names = []
    while inner.take(r"(?:[,;.]|and\b|<bullet>(?= \S)| )*") and (
        name := _read_name(inner, True, "repeal", True)
    ):
        names.append(name)
    if inner.at < len(inner.script.skeleton) or not names:
        return ()
    cursor.spent.add(lists[0])
    return tuple(names)


def _read_name(cursor: SkeletonCursor, bare: bool, verb: str, later: bool) -> RuleName | None:
    number = cursor.number(
        r"(?:(?:the )?(?:existing |current )?rules? ?(?:number(?:ed)? |no\. ?)?|R(?=[0-9]))"
    )
    if number is None and bare and not cursor.sees(r"(?-i:I) [a-z]"):
        number = cursor.number()
    spelt = (
        number is None
        and cursor.sees(r"rule [a-z]")
        and cursor.sees(rf"rule ({NUMBER_WORD}(?:[-\s]{NUMBER_WORD})*)")
    )
    if spelt and (number := read_whole(spelt[1])) is not None:
        cursor.at = spelt.end()
    if number is not None:
        return RuleName(number, _read_title(cursor, number, verb))
    if found := cursor.take(r"(?:the )?(?:rule )?(?:(?:en)?titled )?(<text>) \((?:rule |R)([0-9]{1,9})\)"):
        return RuleName(int(found[2]), flatten(cursor.script.quoted(found[1]).text))
    if verb and (
        found := cursor.take(r"((?-i:[A-Z][\w'!-]* (?:[\w'!&-]+ ){0,6}?))\((?:rule |R)([0-9]{1,9})\)")
    ):
        if same_title(found[1], cursor.draft.title_of(int(found[2]))):
            return RuleName(int(found[2]))
        cursor.at = found.start()
    if titled := cursor.text(r"(?:the )?rule (?:(?:en)?titled|named|called|with (?:the )?title)"):
        return RuleName(title=flatten(titled.text).rstrip(","))
    # Quoted words after "the rule" may instead be a text, as in: add to the end of the rule "...".
    if found := cursor.sees(r"(?:the )?rule ?\(?(<text>)\)?"):
        titled = cursor.script.quoted(found[1])
        if titled.form == "quotes" and len(titled.text) < 80 and (verb or titled.text[-1:] != "."):
            cursor.at = found.end()
            return RuleName(title=flatten(titled.text).rstrip(","))
    found = cursor.take(r"the (<text>) rule\b")
    if not found and bare and not later:
        found = cursor.take(r"(<text>)(?=,? by <verb>)" if verb == "amend" else "(<text>)")
    if found:
        return RuleName(title=flatten(cursor.script.quoted(found[1]).text))
    if found := cursor.take(
        r"the rule (?:(?:en)?titled|named|called) ([\w\s'&-]{1,60}?)(?=,? (?:by|to)\b|\.|$)"
    ):
        return RuleName(title=flatten(found[1]))
    if verb and (found := cursor.take(r"the (?!(?:new|same|<ordinal>) )((?-i:[A-Z][\w'-]* ){1,5})rule\b")):
        return RuleName(title=flatten(found[1]))
    return None


def _read_title(cursor: SkeletonCursor, number: int, verb: str) -> str | None:
    """A title given beside a number. Quoted words there may instead be the text to add or to find."""
    if cursor.sees(r",? ?\(power ?[=:]? ?[0-9.]{1,4}\)"):
        return None
    if found := cursor.sees(r",? ?\((?:(<text>)|((?:(?!<text>|<clause>)[^()]){1,100}))\)"):
        title = flatten(cursor.script.quoted(found[1]).text if found[1] else found[2])
        # Before "by replacing", small letters are more likely a loose title than a qualification.
        heads = pattern(r",? ?by\b").match(cursor.script.skeleton, found.end())
        doubtful = pattern(_NO_TITLE).search(title.capitalize() if heads else title)
        if same_title(title, cursor.draft.title_of(number)) or found[1] or not doubtful:
            cursor.at = found.end()
            return title
        return None
    known = cursor.draft.title_of(number)
    if known and (found := cursor.sees(r"[,:-]? ?(?=[^\W\d])")):
        words = cursor.script.skeleton[found.end() : found.end() + len(known) + 1]
        # A title such as "With" or "To" must not swallow a word of the instruction.
        if (
            words[0].isupper()
            and same_title(words[: len(known)], known)
            and not words[len(known) :].isalnum()
        ):
            cursor.at = found.end() + len(words[: len(known)])
            return known
    quoted = cursor.sees(r"[,:-]? ?(?:(?:en)?titled )?(<text>)")
    found = quoted or cursor.sees(
        r"[,:-]? ?((?-i:[A-Z])[\w\s'&!?/-]{0,60}?)(?=,? (?:by|to read|as follows)\b|[,.]|$)"
    )
    if not found:
        return None
    title = flatten(cursor.script.quoted(found[1]).text if quoted else found[1]).rstrip(",")
    heads = pattern(r",? ?(?:by,? |to read|as follows)").match(cursor.script.skeleton, found.end())
    if same_title(title, cursor.draft.title_of(number)) or (
        len(title) < 80
        and ((heads and verb == "amend") or (quoted and verb == "repeal" and not title.endswith(".")))
        and (quoted or not pattern(_NO_TITLE).search(title))
    ):
        cursor.at = found.end()
        return title
    return None


def read_piece(cursor: SkeletonCursor) -> RulePart | None:
    return _read_instances(cursor) or _read_part(cursor) or _read_words(cursor)


def _place(word: str) -> int | None:
    word = word.lower()
    if word.endswith("last") and word != "last":
        return -3 if word.startswith("third") else -2
    return _FROM_THE_END.get(word) or read_ordinal(word)


def _unit(word: str) -> str:
    word = word.lower()
    if word.startswith("sub"):
        return "subitem"
    if word.endswith("list"):
        return "list"
    return word if word in ("paragraph", "sentence", "line", "word") else "item"


def _read_instances(cursor: SkeletonCursor) -> RulePart | None:
    start = cursor.at
    found = cursor.take(
        r"(?:(each|every|all|any)(?: of)?(?: the)?|(both)|(?:the|its) (<ordinal>)"
        r"|(?:the|all) (two|three|four|five))"
        r"(?: (?:remaining |other )?(?:instance|occurr?[ea]nce|appearance|use|mention)s? of\b|(?= <text>))"
    )
    words = _read_words(cursor) if found else None
    if not found or not words:
        cursor.at = start
        return None
    if found[3]:
        return replace(words, nth=_place(found[3]))
    return replace(words, every=True, expected=2 if found[2] else read_whole(found[4] or ""))


def _read_run(cursor: SkeletonCursor) -> RulePart | None:
    """Parts that stand together: "the second and third sentences", "paragraphs 2 to 4"."""
    link = r" ?(?P<link>and|through|to|-) ?"
    found = cursor.sees(
        rf"(?:the|its) (?P<first><ordinal>){link}(?P<last><ordinal>) (?P<unit><unit>)s\b"
    ) or cursor.sees(
        rf"(?P<unit>paragraph|sentence|line)s (?P<first>[0-9]{{1,3}}){link}(?P<last>[0-9]{{1,3}})\b"
    )
    if not found:
        return None
    first, last = (read_whole(word) or _place(word) or 0 for word in found.group("first", "last"))
    if not 0 < first < last or (found["link"].lower() == "and" and last != first + 1):
        return None
    cursor.at = found.end()
    return RulePart(_unit(found["unit"]), nth=first, count=last - first + 1)


def _read_part(cursor: SkeletonCursor) -> RulePart | None:
    start = cursor.at
    if term := cursor.text(r"the definition of"):
        return RulePart(quoted=term, test="defines")
    if found := cursor.take(r"the (?:(<text>) (<unit>)\b|(<unit>) for (<text>))"):
        return RulePart(_unit(found[2] or found[3]), cursor.script.quoted(found[1] or found[4]), "begins")
    if run := _read_run(cursor):
        return run
    if found := cursor.take(
        r"(?:the )?(<unit>) (?:number(?:ed)? |labell?ed )?#?"
        r"(?:\((\w{1,4})\)|([0-9]{1,3}|[b-z]|a(?= (?:of|in|with|to)\b|\))|[ivx]{2,4})\b\)?)"
    ):
        unit, label = _unit(found[1]), found[2] or found[3]
        if unit in ("item", "subitem") or not label.isdecimal():
            piece = RulePart("item", label=label)
        else:
            piece = RulePart(unit, nth=int(label))
    elif found := cursor.take(
        r"(?:(?:the|its|that) )?(?:\(?(?:new|now|current|existing|entire|whole|resulting)\)? )?"
        r"(?:(<ordinal>) (?:(two|three|four|five|[2-9]) )?)?(?:top-level )?"
        r"(<unit>|word|one(?= (?:start|begin)))(s)?\b"
    ):
        nth = _place(found[1]) if found[1] else None
        piece = RulePart(_unit(found[3]), nth=nth, count=read_whole(found[2] or "1") or 1)
        if found[1] and nth is None and found[1].lower() not in ("only", "sole"):
            cursor.at = start
            return None
    elif cursor.take(
        r"(?:the |its )?(?:text|passage)(?= (?:beginning|starting"
        r"|from <text> (?:through|to <text> (?:with|\(inclusive))))"
    ):
        piece = RulePart()
    else:
        return None
    piece = _read_test(cursor, piece)
    by_position = piece.nth is not None or piece.label is not None
    if piece.quoted is None and not by_position:
        # "the sentence "..."" quotes its words, and "the paragraphs" picks out nothing.
        if piece.unit in ("word", "text") or (cursor.sees(r"[,:]? ?<text>") and piece.unit != "list"):
            cursor.at = start
            return None
        if piece.unit == "list":
            cursor.take(
                r"of (?!the\b|rule\b|R[0-9]|it\b|items? )[a-z]+(?: (?!in|of|to|with|by|and)[a-z]+)?\b"
            )
    if cursor.take(
        r",? ?\(?(?:including|and|along with) (?:the|its) (?:following |subsequent )?(?:list|sub-?items)\)?"
    ):
        piece = replace(piece, with_list=True)
    return piece


def _read_test(cursor: SkeletonCursor, piece: RulePart) -> RulePart:
    which = r",? ?(?:(?:that|which) )?(?:currently )?"
    words = r"(?: with| in)?(?: the (?:following )?<wording>| the following)?"
    tests = {
        "begins": rf"{which}(?:begin(?:s|ning)?|start(?:s|ing)?){words}",
        "ends": rf"{which}end(?:s|ing)?{words}",
        "contains": rf"{which}(?:contain(?:s|ing)?|includ(?:es|ing)|mention(?:s|ing)){words}",
        "reads": rf"{which}(?:read(?:s|ing)|say(?:s|ing))(?: as follows)?",
    }
    if piece.unit == "text":
        tests["begins"] += "|from"
    for test, lead in tests.items():
        if quoted := cursor.text(f"(?:{lead})"):
            until = rf",? ?(?:(?:and )?end(?:s|ing){words}{'|through|to' if piece.unit == 'text' else ''})"
            return replace(
                piece, quoted=quoted, test=test, ending=cursor.text(until) if test == "begins" else None
            )
    if (piece.nth or piece.label) and (found := cursor.take(r"\((<text>)\)")):
        return replace(piece, quoted=cursor.script.quoted(found[1]), test="contains")
    return piece


def _read_words(cursor: SkeletonCursor) -> RulePart | None:
    if quoted := cursor.text():
        return RulePart(quoted=quoted)
    if cursor.take(r"a (?:paragraph|line) break\b"):
        return RulePart("break")
    if found := cursor.take(r"(?:an?|the) (full stop|period|comma|semicolon|colon)\b"):
        return RulePart(quoted=Quoted(_MARKS[flatten(found[1]).lower()], "quotes"))
    start = cursor.at
    found = cursor.take(
        r"(?:(the following|this|these|an?|another|the)"
        r"(?: (?:new|additional|final|two|three|exact|existing|top-level)){0,2}"
        r"(?: (?:of )?(<wording>))?|(<wording>))\b"
    )
    if not found:
        return None
    noun = (found[2] or found[3] or "").lower().removesuffix("s")
    promised = (found[1] or "").lower() not in ("", "the")
    if not noun and promised:
        # The author's own name for the text: "the following Cabinet Order:".
        # One that gives a place, such as "a second paragraph", is more than a name.
        if cursor.sees(r"<ordinal> (?:new )?<unit>"):
            cursor.at = start
            return None
        cursor.take(r"(?:(?!(?:to|at|in|as|after|before|with|from|rule)\b)[a-z-]+ ?){1,3}(?=:? ?<text>)")
    unit = _unit(noun) if pattern("<unit>").fullmatch(noun) else "text"
    quoted = cursor.text(r"(?:,? ?(?:(?:that|which) (?:reads|says)|reading|saying|as follows|of text)\b)?")
    if quoted or (promised and (noun or "following" in found[1].lower())):
        return RulePart(unit, quoted, promised=quoted is None)
    cursor.at = start
    return None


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


def _capitals(cursor: SkeletonCursor) -> Quoted | None:
    """A title with no marks around it."""
    found = cursor.take(r"(?-i:[A-Z][\w'&-]*(?: (?:(?:of|the|and|&) )*[A-Z][\w'&-]*){0,7})(?=[.:,)]|$)")
    return Quoted(found[0], "word") if found else None


def _amount(page: TokenPage, at: int) -> Iterator[tuple[int, Fraction]]:
    return ((end, Fraction(value)) for end, value in slots.number(page, at) if not page.written(at).isupper())


SLOTS = {
    "rules": slot(read_rules),
    "named": slot(_named),
    "piece": slot(read_piece),
    "flag": slot(read_flag),
    "quoted": slot(SkeletonCursor.text),
    "serial": slot(SkeletonCursor.number),
    "capitals": slot(_capitals),
    "clause": slot(lambda cursor: (found := cursor.take("<clause>")) and found[0]),
    "title": slot(lambda cursor: cursor.take(r"(?-i:[A-Z])[^()]{0,100}(?=\))|<text>")),
    "nothing": slot(lambda cursor: True),
    "amount": _amount,
    "word": slots.word,
}
