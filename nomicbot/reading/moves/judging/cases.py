"""Calls for judgement: the statement, the defendant and the arguments."""

from nomicbot.reading.engine import enclosures, slots
from nomicbot.reading.engine.page import DASHES, TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import CallForJudgement, examples
from nomicbot.reading.moves.forms import Context, MoveForm, MoveReading, near_miss
from nomicbot.reading.moves.proposing.bodies import open_end, signs_off

JUDGEMENT = "(judgement|judgment)"
_CASE = rf"""(cfj|<several=cfjs>|<several=cfj's>|(call|<several=calls>) for {JUDGEMENT} [\(cfj\)]|rfj
    |(inquiry|judicial) (case|<several=cases>)|inquiry)"""
_CALL = rf"""([(free|shiny|ap) -] cfj|call [for] [a] {JUDGEMENT} [\(cfj\)]|(request|invoke) [a] {JUDGEMENT}
    |(call [for]|submit|initiate|file|make|raise|issue|request|open|create|enter)
        [to the (arbitor|referee|clerk [of the courts]|cotc|court|courts)]
        [a|an|the following|this|these|another] [two|three] [new|linked|second|further] [inquiry] {_CASE}
    |submit (the following|this) (statement|<several=statements>) for {JUDGEMENT})"""
_NEXT = Pattern(f"(I {_CALL}|cfj :)")
_LABEL = Pattern(
    r"""([caller's|my|gratuitous|supporting]
        (arguments|argument|evidence|reasoning|reasons|analysis|comments|context|relevant rules)
        [(and|/) (evidence|arguments)] [\(s\)]
    |defendant|accused|barred|barring)"""
)
_PARTIES = vocabulary("defendant accused barred barring")
_DEFENDANT = Pattern(
    "((defendant|accused) (:|is)|the defendant is|I name <name:words> as [the] defendant)", slots.READERS
)
_BARRING = Pattern("(I bar|and bar|barring|barred|bar :) [:]")
_STATEMENT = Pattern("[cfj] statement [<n:number>] :", slots.READERS)
_BULLET = Pattern(r"(*|-|•|[\(] (<n:number>|a|b|c|d) (.|\)|:))", slots.READERS)
_AND_ON = Pattern("and [also] [on] [the statement]")
_PLAIN_WORDS = vocabulary("on upon of the statement question following this as to regarding about")
_THAT = Pattern("(that|whether [or not]) [:]")
_ASSERTS = vocabulary("is are was were has have can cannot may owns")
_LONGEST_INTRODUCTION = 60
_DEFENDANT_SEARCH = 400


def _labelled(page: TokenPage, at: int) -> bool:
    label = _LABEL.match(page, at)
    return label is not None and (page.words[label.end] == ":" or page.breaks[label.end] > 0)


def _bracketed(page: TokenPage, at: int) -> enclosures.Enclosure | None:
    """Square brackets hold the statement only where it is expected."""
    expected = page.words[at] == "[" and page.words[at - 1] in ("statement", "on", ":")
    found = enclosures.aside(page, at) if expected else None
    return found if found and found.last - found.first > 2 and not page.is_word(found.end) else None


def _introduction(page: TokenPage, start: int) -> tuple[int | None, bool, str | None]:
    """Where the statement begins, whether there are several, and whom the case is against."""
    words, at, several, defendant = page.words, start, False, None
    promised = "following" in words[max(start - 4, 0) : start]
    plain = True  # Nothing has come but the likes of "on the statement".
    while at < start + _LONGEST_INTRODUCTION and not page.over(at):
        word = words[at]
        several |= word == "statements" or "linked" in words[at : at + 2]
        promised |= word in ("following", "follows", "below")
        if words[at - 1] in ("bar", "barring") and (barred := enclosures.quotation(page, at)):
            at = barred.end
            continue
        if word == "{" or enclosures.enclosure(page, at) or _bracketed(page, at):
            return at, several, defendant
        if word == ":" or (
            at == start and word in DASHES and page.is_word(at + 1) and not page.glued(at + 1)
        ):
            return at + 1, several, defendant
        if page.breaks[at] > 1:
            return (at if promised or plain else None), several, defendant
        capital = page.capitalised(at) and word != "statement"
        if plain and capital and (page.breaks[at] or words[at - 1] == "statement"):
            return at, several, defendant
        if plain and capital and at <= start + 1 and not _ASSERTS.isdisjoint(words[at : at + 6]):
            stop = sentence_end(page, at)  # "I CFJ Hats are boots."
            if {":", "{", '"'}.isdisjoint(words[at:stop]) and not _ASSERTS.isdisjoint(words[at:stop]):
                return at, several, defendant
        if plain and word in ("that", "whether"):
            return _THAT.skip(page, at), several, defendant
        if page.stops(at) and not page.abbreviates(at):
            if not promised:
                break
            if words[at + 1] != "i":
                return at + 1, several, defendant
        if word == "against":
            names = slots.words(page, at + 1)
            defendant = next((name for end, name in names if breaks_off(page, end, comment=True)), None)
        plain &= word in _PLAIN_WORDS
        remark = enclosures.aside(page, at)
        at = remark.end if remark else at + 1
        page.spend(3)
    return None, several, defendant


def _set_apart(page: TokenPage, start: int, at: int, after_stop: bool) -> bool:
    """The writer began this line afresh, and the statement is over."""
    if not after_stop:
        signed = page.capitalised(at) and page.over(at + 1)
        return signed and not page.wraps(at) and not page.after_full_line(at)
    outdented = page.column(page.starts[at]) < page.column(page.starts[start])
    return outdented or not page.after_full_line(at)


def _unmarked_end(page: TokenPage, start: int, several: bool) -> int:
    """A statement with no marks round it is one sentence, or else a paragraph set on lines of its own."""
    at, inline = start, not page.breaks[start]
    while at == start or page.breaks[at] < 2:
        page.spend(2)
        if at > start and (page.breaks[at] or page.stops(at - 1)):
            after_stop = page.stops(at - 1) and not page.abbreviates(at - 1)
            if _labelled(page, at) or signs_off(page, at) or _NEXT.match(page, at):
                break
            if after_stop and (inline or page.words[at] in ("i", "(", "[", "barring")):
                break
            if page.breaks[at] and _set_apart(page, start, at, after_stop):
                break
            if several and page.breaks[at] and (after_stop or _BULLET.match(page, at)):
                break
        quoted = enclosures.block(page, at)
        at = quoted.end if quoted and page.passage(at) == page.passage(quoted.last) else at + 1
    return at


def _statement(page: TokenPage, at: int, several: bool) -> tuple[int, str]:
    at = _STATEMENT.skip(page, at)
    if several or page.words[at] in ("*", "•"):
        at = _BULLET.skip(page, at)
    found = enclosures.enclosure(page, at) or _bracketed(page, at)
    # In «"Hat" means any headgear», the quotation is only the first word.
    after = found.end if found else at
    if found and (page.words[at] == "{" or breaks_off(page, after, True) or page.capitalised(after)):
        return found.end, page.exact(_STATEMENT.skip(page, found.first), found.last)
    if page.over(at) or page.words[at] == "{":
        return at, ""
    end = _unmarked_end(page, at, several)
    return end, page.flat(at, end)


def _another(page: TokenPage, first: int, at: int) -> int | None:
    """Where the next of several statements begins, if it is set out like the first."""
    at += page.words[at] in (",", ";", ".")
    at = _AND_ON.skip(page, at)
    if page.over(at) or _labelled(page, at):
        return None
    if _BULLET.match(page, first) or _STATEMENT.match(page, first):
        return at if _BULLET.match(page, at) or _STATEMENT.match(page, at) else None
    if not page.is_word(first):
        return at if page.words[at] == page.words[first] else None
    if not page.breaks[at] or page.words[at] == "i" or not page.is_word(at):
        return None
    # A further paragraph is a statement only if it is one sentence.
    inner = range(at, page.paragraph_end(at) - 1) if page.breaks[at] > 1 else ()
    return None if any(page.stops(p) for p in inner) or page.breaks[at + 1] else at


def _defendant(page: TokenPage, start: int, end: int) -> tuple[range, str] | None:
    for at in range(start, min(end, start + _DEFENDANT_SEARCH)):
        opens = at == start or page.breaks[at] or not page.is_word(at - 1)
        if opens and (label := _DEFENDANT.match(page, at)):
            if "name" in label.slots:
                return range(at, label.end), label.slots["name"]
            for after, name in slots.words(page, label.end) if not page.breaks[label.end] else ():
                if page.breaks[after] or page.stops(after) or page.words[after] in (",", "(", ";"):
                    return range(at, after), name
    return None


def _barred(page: TokenPage, *stretches: range) -> str | None:
    for at in (at for stretch in stretches for at in stretch[:_DEFENDANT_SEARCH]):
        if label := _BARRING.match(page, at):
            ways = [(end, name) for end, name in slots.words(page, label.end) if breaks_off(page, end, True)]
            # Names in a row are kept together, so that the plaintiff can be told of those left over.
            whole = (name for end, name in ways if page.words[end] not in (",", "and"))
            return next(whole, ways[0][1] if ways else None)
    return None


def _call(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    first, several, defendant = _introduction(page, match.end)
    several |= "several" in match.slots
    statements: list[str] = []
    at = end = first
    while at is not None and first is not None:
        end, statement = _statement(page, at, several)
        statements += [statement] if statement else []
        comma = end + (page.words[end] == ",")
        joint = _AND_ON.skip(page, comma)
        listed = joint > comma and page.words[joint] == page.words[first] in ('"', "{")
        at = _another(page, first, end) if (several or listed) and statement else None
    if first is None or end is None or not statements:
        missing = near_miss(match.end, "I cannot find its statement.", examples.CALL_FOR_JUDGEMENT)
        return (
            missing._replace(body=range(first, page.size)) if first and page.words[first] == "{" else missing
        )
    rest = end + (page.words[end] == "." and not page.breaks[end])
    last = rest if _NEXT.match(page, rest) else open_end(page, rest, _NEXT)
    if named := _defendant(page, rest, last):
        defendant = named[1]
        if named[0].start == rest:
            end = rest = min(named[0].stop + (page.words[named[0].stop] == "."), last)
    labels = (p for p in range(rest, last) if (page.breaks[p] or p == rest) and _labelled(page, p))
    heading = next((p for p in labels if page.words[p] not in _PARTIES), None)
    arguments = page.exact(rest + (page.words[rest] == ","), last)
    barred = _barred(page, range(match.end, first), range(rest, last))
    if (bar := _BARRING.match(page, rest)) and page.flat(bar.end, last).rstrip(". ") == barred:
        arguments = ""
    moves = [
        CallForJudgement(statement=s, defendant=defendant, arguments=arguments, barred=barred)
        for s in statements
    ]
    loose = None if heading is None else range(heading, last)
    return MoveReading(match.end, moves, body=range(first, end), loose=loose)


def _headed(context: Context, match: Match) -> MoveReading | None:
    page, at = context.page, match.end
    if page.words[at] in (":", "{") or (
        page.words[at] in ('"', "on", ",", "(", *DASHES) and page.breaks[match.start]
    ):
        reading = _call(context, match)
        return reading if page.words[at] in (":", "{") or (reading and reading.body) else None
    return None


FORMS = [
    MoveForm(Pattern(f"[(would like|wish|want) to] {_CALL}"), _call),
    MoveForm(Pattern(f"I'd like to {_CALL}"), _call, spoken=False),
    MoveForm(Pattern(f"[new|linked|inquiry] {_CASE}"), _headed, spoken=False),
]
