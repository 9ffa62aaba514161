"""The instructions with a set form: enactments, clauses, flags, powers and gains."""

from fractions import Fraction

from nomicbot.english.text import flatten
from nomicbot.reading.changes.instructions.cursor import Form, SkeletonCursor, term
from nomicbot.reading.changes.instructions.noun_phrases import SLOTS
from nomicbot.reading.changes.orders import ChangeOrder, RulePart
from nomicbot.reading.changes.plain_prose import is_title, sign_of_change
from nomicbot.reading.changes.script import Quoted
from nomicbot.reading.changes.steps import Gain
from nomicbot.reading.changes.vocabulary import regex
from nomicbot.reading.engine.page import vocabulary

_NO_NAME = vocabulary(
    """the a an any no every each all it e i he she they we you player players who whoever whom whose
    this that someone somebody anyone anybody everyone everybody nobody noone if when whenever"""
)
# After "for", these make a gain a standing rule.
_RECURRING = vocabulary(
    "each every per any all whenever when if unless until time times daily weekly monthly"
)
_ENDS_TITLE = vocabulary(
    "with having at that which reading saying stating to as numbered whose containing consisting"
)
_NOT_IN_TITLE = vocabulary("following text if unless category section")


def _title(cursor: SkeletonCursor) -> str | None:
    """A title in quotation marks, or bare up to the words that lead to the text."""
    if quoted := cursor.text():
        return flatten(quoted.text).rstrip(",")
    page = cursor.page
    start = end = page.position(cursor.at)
    while end < start + 12 and (page.is_word(end) or page.words[end] in ("&", "-", "'")):
        leads_on = page.written(end) in (*_ENDS_TITLE, "and") or page.words[end] == "power"
        if end > start and leads_on and cursor.match(_PARTICULAR, page.starts[end]):
            break
        end += 1
    cursor.at = page.ends[end - 1]
    runs_on = any(page.written(at) in _NOT_IN_TITLE for at in range(start + 1, end))
    return page.flat(start, end) if start < end < start + 12 and not runs_on else None


def _holder(cursor: SkeletonCursor) -> str | None:
    found = cursor.take(r"(?-i:[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){0,2})(?<!\w\w\.)")
    return flatten(found[0]).rstrip(".") if found and found[0].split()[0].lower() not in _NO_NAME else None


def _what(cursor: SkeletonCursor) -> tuple[Fraction, str] | None:
    found = cursor.read(_AMOUNT)
    currency = found and cursor.take(r"(?:[a-z]+ (?=tokens?|points?|coins?))?[a-z]+")
    return (found["amount"], flatten(currency[0])) if found and currency else None


_SLOTS = {**SLOTS, "title": _title, "holder": _holder, "what": _what}
_AMOUNT = Form("<amount:amount>", **_SLOTS)
IS = "(is|are|be|(shall|will|should|is to) be) [hereby]"
_ENACT = "(enact|create|add|adopt|introduce|insert|make|establish|institute|enacting|creating)"
# These sort rules, and say nothing of a rule's force, as "temporary" or "immutable" would.
_KIND = "(dynastic|dynasty|core|special case|game|general|standard|regular|ordinary|mutable|simple)"
_RULESET = f"(the|our) [current|house] [{_KIND}] (rules|ruleset|rule set|rulebook|rule book) [section]"
_INTO_RULESET = f"(to|into|in|under|(to|at) the (end|bottom) of) {_RULESET}"
_CALLED = "(titled|entitled|called|named)"
_HAS = "[with|having|at|of|(give|giving) it|(that|which) has] [the|a|this]"
_POWER = r"[\(] power [of|=|-|:] <power:amount> [\)]"
_READY_MADE = Form(
    f"{_ENACT} [the|a] (ready-made|readymade) rule [{_CALLED}] (<name:quoted>|<word:word>)", **_SLOTS
)
_VERB = Form(
    f"""( [in {_RULESET} [,]] {_ENACT} | adding | propose
        | let there be | there (shall|will) be | there {IS} (enacted|created|added|established)
        | <whole> ((amend|change|modify|update) {_RULESET}|{_RULESET} {IS} (amended|changed))
            (by (adding|inserting|appending|creating|enacting)|to (add|include)|with the addition of)
        | <whole> (add|create) [the|a] [new] [file] <_:file> )""",
    file=term(r"`?rules/[\w./-]+\w`?"),
)
_BEFORE_RULE = Form(
    f"""( [,] <new> (new|proposed|house) | {_POWER} | <power:amount> [-] power | the following [text] [as]
        | <whole> {_INTO_RULESET} | <flag:flag> | {_KIND} | a | an | another | one | this | the | , )""",
    **_SLOTS,
)
_RULE = Form("[as a new] rule [<new=proposal>]")
_PROPOSING = r"\b(?:propose|move|suggest)(?: the following)?"
_ENACTED = Form(f"[,] {IS} (enacted|created|added|adopted|established)")
_PARTICULAR = Form(
    rf"""[,|.] [and] ( ({_CALLED}|(call|name|title) it|{_HAS} (title|name) [of])
            (<title:title>|* * <title:title> * *)
        | \( (<title:quoted>|<title:capitals>) \)
        | (numbered|{_HAS} number|as rule) <number:serial>
        | {_HAS} {_POWER} | \( (with|at|it has) [a] power [of|=] <power:amount> \)
        | (set|setting|changing) its (power to <power:amount>|title to <title:title>)
        | {_INTO_RULESET} | as a [new] [house|{_KIND}] rule | as <title:mark>
        | <leads> ( reading|saying|stating|(that|which|it) [should|shall|will]
            (reads|says|states|read|say)
            | containing [the following [text]] | consisting of the following [text]
            | to read | as follows | [\(] in (full|whole) [\)] | with the following | with <_:ahead>
            | (its|whose) text is
            | {_HAS} [following] [full] (text|wording|body|content|contents) [being|of] ) )""",
    ahead=term("(?=:? ?<text>)"),
    **_SLOTS,
)
_FEATURE = r"(?:add|introduce) an? (?:(?!(?:<wording>|to|in|rule)\b)[a-z-]+ ?|section ?){1,3}(?=:? ?<text>)"
_IN_ITS_PLACE = (
    r"(?:replace it with(?: this| the following)?(?: new)?(?: rule| text)?"
    r"|put this in its place)(?=:? ?<text>)"
)
_HENCEFORTH = r"(?:from now on|henceforth|instead)\b(?:(?!<text>|<clause>|\b(?:I|we|let's)\b)[^\f?])+$"
_APPOSITION = Form(", <title:capitals>", **_SLOTS)
_REENACT = Form("(re-enact|reenact|reinstate|bring back|restore|revive) <rules:named>", **_SLOTS)
_THE_CLAUSE = "[,|:] [(the|this|a) [following|new]] [clause] [,|:] <clause:clause>"
_ATTACHMENT = Form(
    f"""( (drop|remove|delete|detach|repeal) the clause (of|from|in) <rules:rules>
        | (attach|add) {_THE_CLAUSE} to <rules:rules>
        | ((attach|add) [(the|this|a) [following] clause] to|give|(replace|change|amend) the clause (of|in))
            <rules:rules> [with|to read|to|by] {_THE_CLAUSE} )""",
    **_SLOTS,
)
_FLAGGING = Form(
    f"""( ( (make|making|declare|mark|designate|deem) <rules:rules>
          | <rules:named> ({IS} (made|declared|deemed|designated|marked|now)|is hereby
            |[shall] (become|becomes))
          ) [[,] (as|to be)] [a|an] <flag:flag> [rule|rules]
        | <rules:named> ((is|are) no longer|shall no longer be|ceases to be) <lost:flag> )""",
    **_SLOTS,
)
_SET = """(set|setting|change|changing|amend|amending|<up> (raise|raising|increase|increasing)
    |<down> (lower|lowering|reduce|reducing|decrease|decreasing))"""
_IS_SET = f"{IS} (set|changed|<up> (raised|increased)|<down> (lowered|reduced|decreased))"
_POWER_OF = "(the (power|powers) of <rules:rules>|its power|the rule's power|<rules:named> ' s power)"
_EMPOWERING = Form(
    f"""( ( {_SET} {_POWER_OF} | {_POWER_OF} {_IS_SET} )
            ([from <was:amount>] to [be]|by <by>) <power:amount>
        | (make|give) <rules:named> [a] {_POWER} )""",
    **_SLOTS,
)
_WHO = "(each player|every player|all players|everyone|everybody|<holder:holder>)"
_GAINING = Form(
    f"""( {_WHO} [hereby] (gains|receives|gets|is [hereby] awarded|<loss=loses>) <what:what>
        | (all players|everyone) [hereby]
            (gain|receive|get|are [hereby] awarded|<loss=lose>) <what:what>
        | (award|give|grant) ({_WHO} <what:what>|<what:what> to {_WHO}) )""",
    **_SLOTS,
)


def read_enactment(cursor: SkeletonCursor) -> ChangeOrder | None:
    if found := cursor.read(_READY_MADE):
        return ChangeOrder("ready-made", title=found.get("word") or flatten(found["name"].text).rstrip("."))
    if order := _unnamed_enactment(cursor):
        return order
    order, proposed = ChangeOrder("enact"), cursor.follows(_PROPOSING)
    said = cursor.read(_VERB) or {}
    verb = said.get("matched", "").lower()
    while found := cursor.read(_BEFORE_RULE):
        said |= found
        order.flags += [found["flag"]] if "flag" in found else []
    # What is added to the ruleset as a whole is a rule, whether or not it is called one.
    if not (noun := cursor.read(_RULE) or {}) and verb != "enact" and "whole" not in said:
        return None
    new, order.power = proposed or "new" in said | noun, said.get("power")
    if not verb:
        start = cursor.at
        while read_particular(cursor, order):
            pass
        if not cursor.read(_ENACTED):
            if not new:
                return None
            cursor.at = start
    order.number = order.number or cursor.number()
    if order.number is not None and verb in ("make", "add", "adding", "insert") and not new:
        return None
    if not order.title and (found := cursor.read(_APPOSITION)):
        order.title = flatten(found["title"].text)
    if not (text := _read_text(cursor, order)):
        return None
    # Short quoted words with more to come are the title.
    start, trial = cursor.at, ChangeOrder("enact", number=order.number, power=order.power)
    # After a full stop, they may instead be a whole rule, and what follows a comment.
    apart = cursor.sees(r"\. ?<text>") and not is_title(text.text)
    if not order.title and len(text.text) < 80 and text.form == "quotes" and not apart:
        if (second := _read_text(cursor, trial)) and not trial.title:
            order.title, order.number, order.power = flatten(text.text).rstrip(","), trial.number, trial.power
            text, start = second, cursor.at
        elif cursor.at > start and order.new is None and _promises_text(cursor, start):
            return None
    cursor.at = start
    if "whole" in said and cursor.sees(r",? ?(?-i:to|in|into|at|after|before|between)\b"):
        return None  # The text has its place in an old rule.
    order.new = RulePart(quoted=text)
    while not (cursor.sees(r"(?<=\f)|\. ?\(") or _promises_text(cursor, cursor.at)) and read_particular(
        cursor, order
    ):
        pass
    return order


def _unnamed_enactment(cursor: SkeletonCursor) -> ChangeOrder | None:
    """A new rule that is not called one: "Add a shop: ...", "Repeal rule 4 and replace it with: ..."."""
    start, title, text = cursor.at, None, None
    if cursor.follows(r"repeal <rule>(?:,? and|\.)"):
        if (rest := cursor.take(_HENCEFORTH)) and not sign_of_change(rest[0]):
            text = Quoted(flatten(rest[0]), "word")
        elif not rest and cursor.take(_IN_ITS_PLACE):
            text = cursor.text()
    elif not cursor.script.skeleton[:start].strip() and cursor.take(_FEATURE):
        title = cursor.text() if cursor.sees(r"<text>:? ?<text>") else None
        text = found if (found := cursor.text()) and found.form != "quotes" else None
    if not text:
        cursor.at = start
        return None
    return ChangeOrder("enact", title=flatten(title.text) if title else None, new=RulePart(quoted=text))


def read_reenactment(cursor: SkeletonCursor) -> ChangeOrder | None:
    if not (found := cursor.read(_REENACT)):
        return None
    order = ChangeOrder("reenact", found["rules"])
    while not _promises_text(cursor, cursor.at) and read_particular(cursor, order):
        pass
    if _promises_text(cursor, cursor.at) or cursor.sees(r"[,:]? ?<text>"):
        order.new = RulePart(quoted=_read_text(cursor, order))
    return order


def _promises_text(cursor: SkeletonCursor, at: int) -> bool:
    found = cursor.match(_PARTICULAR, at)
    return bool(found and "leads" in found.slots)


def _read_text(cursor: SkeletonCursor, order: ChangeOrder) -> Quoted | None:
    while not (text := cursor.text(r"\.?")):
        # The text may be the rest of the proposal's one sentence.
        if cursor.follows("saying|stating|says|states") and (
            rest := cursor.take(r"that ((?:(?!<text>|<clause>)[^.?!:\f])+[.!]?)$")
        ):
            return Quoted(flatten(rest[1][0].upper() + rest[1][1:]), "word")
        if not read_particular(cursor, order):
            return None
    return text


def read_particular(cursor: SkeletonCursor, order: ChangeOrder) -> bool:
    """A new rule's title, number or power, or words that lead up to its text."""
    found = cursor.read(_PARTICULAR) or {}
    if title := found.get("title"):
        order.title = title if isinstance(title, str) else flatten(title.text)
    order.number, order.power = found.get("number", order.number), found.get("power", order.power)
    return bool(found)


def read_attachment(cursor: SkeletonCursor) -> ChangeOrder | None:
    found = cursor.read(_ATTACHMENT)
    return ChangeOrder("attach", found["rules"], clause=found.get("clause")) if found else None


def read_flagging(cursor: SkeletonCursor) -> ChangeOrder | None:
    if not (found := cursor.read(_FLAGGING)):
        return None
    flag, on = found.get("flag") or found["lost"]
    return ChangeOrder("flag", found["rules"], flags=[(flag, on == ("flag" in found))])


def read_empowering(cursor: SkeletonCursor) -> ChangeOrder | None:
    found = cursor.read(_EMPOWERING)
    if not found or found["power"] < 0:
        return None
    if "by" in found:
        sign = ("up" in found) - ("down" in found)
        order = ChangeOrder("empower", found.get("rules"), power=sign * found["power"], relative=True)
        return order if sign else None
    return ChangeOrder("empower", found.get("rules"), power=found["power"], former_power=found.get("was"))


def read_gain(cursor: SkeletonCursor) -> ChangeOrder | None:
    if not (found := cursor.read(_GAINING)):
        return None
    # A reason may follow a gift to one player.
    reason = "holder" in found and cursor.take(
        r",? ?(?:for (?:being|having|his|her|their|eir)|because|as a)\b[\w\s',-]*"
    )
    if (reason and not _RECURRING.isdisjoint(reason[0].lower().split())) or not (
        cursor.script.skeleton[cursor.at : cursor.at + 1] in "\f"
        or regex(r"[.!](?:\s|$)").match(cursor.script.skeleton, cursor.at)
    ):
        return None
    amount, currency = found["what"]
    return ChangeOrder(
        "gain", gain=Gain(found.get("holder"), str(-amount if "loss" in found else amount), currency)
    )


SET_FORMS = (read_enactment, read_reenactment, read_attachment, read_flagging, read_empowering, read_gain)
