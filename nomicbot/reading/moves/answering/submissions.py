"""Proposals, calls for judgement and suggestions as people word them, in the letter or in its subject."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import CallForJudgement, Move, Propose, Suggest
from nomicbot.reading.moves.answering.asked import Asked
from nomicbot.reading.moves.answering.lexicon import Lexicon, Sign
from nomicbot.reading.moves.answering.remarks import Remark, Reply, bare_words
from nomicbot.reading.moves.answering.texts import OF_A_RULE, Excerpt, sets_off, text_after, whole_text
from nomicbot.reading.moves.answering.weights import IDLE, SURE, UNSURE, Heard, in_earnest, wavers, weight
from nomicbot.reading.moves.scribe.grid_changes import read_mapping

_RULING = "judgement|judgment|ruling|adjudication|verdict"
_SUBMITTING = Lexicon(
    "propose proposal proposing judgement judgment suggest suggestion",
    propose="""propose|proposing|proposed|I move (that|we|to)|let it be a rule
        |(put|putting) forward|be it (enacted|resolved)
        |(submit|submitting) the following""",
    proposal="""[lets] make (this|that) a rule
        |proposal|prop|motion|proposition|(new|another|following) rule|rule (change|proposal)
        |amendment|(rule|text) :|[lets] (add|adding|make|enact|create|introduce|submit|submitting) [it] (a
        |this|the following) [new] rule""",
    suggest="suggest|suggesting",
    suggestion="suggestion|suggestions",
    idea="""idea|to vote on|(for|to|on) (a|the) [next] (vote|ballot|agenda)|for [your] consideration
        |how about|what about|what if|(there|we) should|lets (make|have|add|say)|(need|want|have) a rule""",
    cfj=f"""cfj|rfj|(call|calling|calls|ask|asking|request|requesting) [for] [a|an] [official
        |formal] ({_RULING}|judge)|(need|want|[id|would] like|get|have|seek|seeking|demand|invoke
        |invoking) [a|an] [official|formal] ({_RULING}|judge)
        |({_RULING}|judge) (please|pls|needed|request|requested|wanted|required|time)|for [a] ({_RULING})
        |(judge|someone|somebody) [to|please] (rule|decide|judge|settle|adjudicate)
        |please (judge|rule|adjudicate)""",
    ruling=f"""{_RULING}|point of order|dispute|disputing|challenge|challenging|judge|to court|true or false
        |referee|decision on""",
    draft="""draft|proto|rough|brainstorm|brainstorming|half baked|(just|only) (a|an) (thought|idea)
        |not (formally|officially)""",
    filler="""new|first|second|next|another|following|below|rule|submit|submitting|add|make|making|raise
        |file|put|can|could|may I|you|we|for|vote|consideration|your|quick|little|small|modest|time|have
        |got|goes|statement|question|like|let|us|offer|present|table|bring|enter|call|calling|group|game
        |by|change|simple|please""",
)
_A_NOTE = 80  # Words and marks. A longer letter that only mentions a proposal or a judge is debate.
_VERBS, _NOUNS = ("propose", "suggest", "cfj"), ("proposal", "suggestion", "ruling", "idea")
_LEADS_ON = Pattern(
    """[please] [to (rule|decide|judge|settle|determine)]
    [[a|an|the following|this] [new] (rule|change|amendment|law)] [is|would be]
    [on|upon|about|as to|of|regarding] [for [a] [new] rule is] [the (question|statement|claim|matter) [of]]
    [that|whether|if|where|whereby|saying [that]|(that|which) (says|states) [that]]"""
)
_OPENS_A_CLAUSE = vocabulary("that whether if where whereby saying says states")
_LAYS_DOWN = Pattern(
    """(from now on|henceforth|(each|every|any|no|all|a|the first) (player|players)|players
    |(anyone|anybody) who|whoever|(everyone|everybody|nobody|no one) (must|shall|may|gets)
    |(amend|repeal|enact) (rule|a))"""
)
_CHANGES = Pattern("(amend|repeal|abolish|change|scrap|reword) rule <n:number>", slots.READERS)
_AT_THE_END = Pattern("(thats|that is|this is|consider (this|that)|[lets] make (this|that))")
_THIS = "(this|these|this one|one|mine|the (below|following)|what follows)"
_HANDS_OVER = Pattern(
    f"""[please|(can|could|would) (you|we|I) [please]|I|im|I am|(id|I would) like to|I want to] [please|just]
    ((submit|submitting|table|tabling) {_THIS}
    |[add|adding|put|putting|open|opening|submit|submitting|table|tabling|offer|offering|post|posting|heres
    |here is] {_THIS} [up|forward|in] (for|to) [the|a] (debate|discussion|consideration|vote|floor))
    [please]"""
)
_ON_THE_GRID = re.compile(r"(?i)\b(?:mapping|tableau|grid|cells?)\b|\b\d+ ?, ?\d+\b")
_REQUEST = Pattern(
    """[please] [(can|could|would|will) (you|we|someone|somebody|the scribe)|lets|(id|I would) like [you] to]
    [please|kindly|just]"""
)
_ON_CELLS = Pattern("(turn|switch|set|make|fill|clear|erase|empty|invert|flip|toggle)")
_COURTESY = re.compile(r"(?i)(?:,? (?:please|pls|for me|thanks))*[ ?!.]*$")
_WE_BEFORE_AN_ORDER = re.compile(
    r"(?i)^we (?:should )?(?=(?:(?:re-?)?enact|rename|repeal|amend|get rid of|make \w+ cost)\b)"
)
_TAGS = re.compile(r"^(?:\s*\[(?!(?i:proposal|cfj)\])[^\]]{0,40}\])*\s*")


class Submitted(NamedTuple):
    """A text, and what it is submitted as."""

    kind: str
    text: Excerpt
    weight: int
    span: range


def within_texts(reply: Reply, asked: Asked, places: Collection[int]) -> set[int]:
    """The places at which words are submitted, and so do nothing themselves."""
    return {
        at
        for each in _introduced(reply, reply.remarks(_SUBMITTING), asked)
        # "Challenge won: Ann gains a star" is likelier an entry than a case.
        if each.weight == SURE or each.kind != "cfj"
        for at in places
        if at in each.text.span and (each.weight == SURE or reply.page.words[at] != "i")
    }


def _introduced(reply: Reply, remarks: list[Remark], asked: Asked) -> list[Submitted]:
    """The texts that follow a lead-in, or else stand under a subject that announces them."""
    subject, heading, cue = _subject(asked)
    announced = _kind(cue, asked) if cue and cue.kind != "idea" else None
    found = [*filter(None, (_led_in(reply, remarks, remark, asked, announced) for remark in remarks))]
    if not found and announced and remarks and _cue(remarks[0]):  # The letter has a lead-in of its own.
        found = [*_spoken_of(reply, remarks, asked)][:1]
    if not found and subject and cue and announced:
        found = [*_announced(reply, remarks, subject, heading[0], cue, announced)]
    return found


def _subject(asked: Asked) -> tuple[Reply | None, list[Remark], Sign | None]:
    subject = Reply([Line(_TAGS.sub("", asked.subject))]) if _may_announce(asked.subject) else None
    heading = subject.remarks(_SUBMITTING) if subject else []
    cue = next((cue for r in heading if (cue := _cue(r)) and not r.has("not", "hedge", "report")), None)
    return subject, heading, cue


def submission(reply: Reply, asked: Asked) -> list[Heard]:
    """At most one: a text that is introduced, or else a bare rule."""
    remarks, (subject, heading, cue) = reply.remarks(_SUBMITTING), _subject(asked)
    draft = any(remark.has("draft", "joke") for remark in [*heading, *remarks])
    found = _introduced(reply, remarks, asked)
    if not found and asked.subject and not asked.in_hand and (kind := _kind(Sign("idea", 0, 0), asked)):
        found = [*_bare_rules(reply, remarks, kind)]
    if not found and "suggest" in asked.takes and reply.page.size < _A_NOTE and not asked.in_hand:
        found = [*_for_the_grid(reply, remarks)][:1]
    hunch = not found
    if hunch and reply.page.size < _A_NOTE and not (asked.in_hand or asked.case_in_hand):
        last_resorts = (_spoken_of, _handed_over, _like_a_rule)
        found = [*islice((each for resort in last_resorts for each in resort(reply, remarks, asked)), 1)]
    if not found:
        return []
    best = max(found, key=lambda each: each.weight)
    title = _title(subject, cue) if subject and best.span else None
    return [Heard(_move(best.kind, best.text, title), best.weight - draft, best.span, hunch)]


@lru_cache(maxsize=256)
def _may_announce(subject: str) -> bool:
    return Reply([Line(subject)]).mentions(_SUBMITTING, *_VERBS, *_NOUNS, "draft", "joke")


def _cue(remark: Remark) -> Sign | None:
    """The first, unless the next is a firmer word for the same thing, as in "how about a new rule"."""
    cues = remark.of(*_VERBS, *_NOUNS)
    firmer = cues[1:] and cues[0].kind in ("idea", "ruling", "suggestion") and cues[1].start - cues[0].end < 4
    return cues[1] if firmer else next(iter(cues), None)


def _kind(cue: Sign, asked: Asked) -> str | None:
    """A game with a scribe takes a proposal as a suggestion, and any other the reverse."""
    if cue.kind == "ruling" and asked.cases and asked.case_in_hand:
        return None  # It is the sender's own.
    wanted = {"cfj": ["cfj"], "ruling": ["cfj"]}.get(cue.kind, ["propose", "suggest"])
    wanted = wanted[::-1] if cue.kind.startswith("suggest") else wanted
    return next((kind for kind in wanted if kind in asked.takes), None)


def _rule_words(text: Excerpt | None) -> set[str]:
    return {*bare_words(text.words)} & OF_A_RULE if text else set()


def _led_in(
    reply: Reply, letter: list[Remark], remark: Remark, asked: Asked, announced: str | None
) -> Submitted | None:
    page = reply.page
    if not (cue := _cue(remark)) or not (kind := _kind(cue, asked)):
        return None
    led = _LEADS_ON.skip(page, cue.end)
    start = _text_start(remark, cue, led)
    if _speaks_of_another(page, cue, start):
        return None
    # Doubts in the text itself are part of the rule.
    more = [s for s in remark.signs if led <= s.start < start and s.kind not in ("hedge", "if", "later")]
    lead = replace(remark, signs=[s for s in remark.signs if s.start < cue.end] + more, asks=False)
    most = SURE if _performs(lead, cue, start) else UNSURE
    text = text_after(reply, 0 if page.words[:2] == ["title", ":"] else start)
    if _points_back(remark, cue, text, bool(announced)) and (above := whole_text(reply)):
        end = remark.sentence.start if remark.sentence.start > above.span.start else remark.start - 1
        text, most = above._replace(words=page.exact(above.span.start, end), set_off=True), UNSURE
    if not text or not text.words or lead.has("not"):
        return None
    most = min(most, _fit(lead, cue, text, kind, announced == kind))
    level = most and min(most, weight(lead, [*letter[: letter.index(remark)], lead]))
    return (
        Submitted(kind, text, level, range(remark.sentence.start, text.span.stop)) if level > IDLE else None
    )


def _points_back(remark: Remark, cue: Sign, text: Excerpt | None, announced: bool) -> bool:
    """ "Treat this as a proposal" and "I want a ruling on that" come after their text."""
    page = remark.page
    if text and (len(text.span) > 6 or bare_words(text.words)[-1:] not in (["it"], ["this"], ["that"])):
        return False
    formal = cue.kind != "idea" and remark.says("formal", "formally", "official", "officially", "treat")
    closes = cue.kind != "ruling" and bool(_AT_THE_END.match(page, remark.start))
    return closes or (not announced and (formal or cue.kind in ("cfj", "propose")))


def _text_start(remark: Remark, cue: Sign, led: int) -> int:
    """A lead-in runs on to a colon or a quotation, to a "that", or over known words to its end."""
    page, stop = remark.page, remark.sentence.stop
    clause = (led > cue.end and page.words[led - 1] in _OPENS_A_CLAUSE) or page.words[led] == "we"
    mark = next((at for at in range(cue.end - 1, min(cue.end + 12, stop)) if sets_off(page, at)), None)
    if mark is not None and (not clause or mark <= led):
        return mark
    if all(sign.kind in ("filler", "me", *_NOUNS, *_VERBS) for sign in remark.signs if sign.start >= cue.end):
        return remark.end
    below = not clause and page.words[led - 1] != "is" and page.breaks[stop] > 1
    return stop if below and cue.kind in _NOUNS and remark.has("me") else led


def _speaks_of_another(page: TokenPage, cue: Sign, start: int) -> bool:
    """ "Proposal 4" and "Ann's proposal" are made already."""
    owner = page.written(cue.start - 1).lower()
    owned = (owner.endswith("'s") and owner != "here's") or owner in ("the", "your", "that", "his", "her")
    numbered = page.words[cue.end].isdigit() or page.words[cue.end] == "#"
    return numbered or (cue.kind in _NOUNS and owned and page.words[start] != ":")


def _performs(lead: Remark, cue: Sign, start: int) -> bool:
    """It says "I" or "my", or heads the text like a label. Anything else may be a mere mention."""
    page = lead.page
    if page.words[cue.start] == "text":
        return page.words[0] == "title"
    heads = lead.start - lead.sentence.start < 2 or lead.joint in ("so", ",")
    labels = page.words[start] != '"' and (sets_off(page, start) or start >= lead.sentence.stop - 1)
    opens = (
        cue.kind in _VERBS and cue.start == lead.start and (cue.start == 0 or page.words[cue.start] != "cfj")
    )
    return lead.own or (heads and (labels or opens))


def _fit(lead: Remark, cue: Sign, text: Excerpt, kind: str, announced: bool) -> int:
    """How surely this lead-in submits this text. One may also propose a toast, or have an idea for lunch."""
    words, start = lead.page.words, text.span.start
    introduced = text.set_off or words[start - 1] in _OPENS_A_CLAUSE
    afresh, asks = start >= lead.sentence.stop, words[text.span.stop - 1] == "?"
    like_a_rule = bool(_rule_words(text))
    own = introduced and (lead.own or cue.kind in _VERBS)
    if not (lead.plain or own or announced or (text.set_off and (kind == "cfj" or like_a_rule))):
        return IDLE
    if kind == "cfj":
        if cue.kind == "ruling":
            return UNSURE if introduced else IDLE
        return SURE if introduced or (lead.words[0] == "cfj" and not asks) else UNSURE
    like_a_rule = like_a_rule or announced or not {"rule", "ballot"}.isdisjoint(words[cue.start : start])
    to_the_scribe = kind == "suggest" and cue.kind.startswith("suggest")
    formal = cue.kind in ("propose", "proposal") or to_the_scribe
    runs_on = cue.kind in ("propose", "suggest", "idea") and not afresh
    runs_on = runs_on or (lead.own and words[start - 1] == "is")
    marked = introduced or (afresh and like_a_rule)
    if not (marked or (runs_on and len(text.words.split()) > 2)):
        return IDLE
    if formal and not asks and (marked or announced) and (like_a_rule or text.set_off or to_the_scribe):
        return SURE
    return (
        UNSURE
        if like_a_rule or to_the_scribe or (formal and (introduced or words[start] in ("we", "to")))
        else IDLE
    )


def _announced(
    reply: Reply, letter: list[Remark], subject: Reply, heading: Remark, cue: Sign, kind: str
) -> Iterator[Submitted]:
    """The subject says what the letter is, or holds the text itself."""
    # "Proposal 4" is a subject for debate, and "Question about my proposal" announces nothing.
    if not (heading.plain or (cue.start == 0 and not subject.page.words[cue.end].isdigit())):
        return
    text, named = whole_text(reply), text_after(subject, _LEADS_ON.skip(subject.page, cue.end))
    first = next((remark for remark in letter if text and remark.start in text.span), None)
    chatty = not first or first.asks or first.has("me", "hedge")
    fits = kind == "cfj" or bool(_rule_words(text))
    if named and len(named.span) > 3 and (chatty or not _rule_words(text)):
        yield Submitted(kind, named, UNSURE, range(0))
    elif text and (fits or not chatty):
        sure = heading.plain and cue.kind != "ruling" and fits and not chatty
        yield Submitted(kind, text, SURE if sure else UNSURE, text.span)


def _bare_rules(reply: Reply, letter: list[Remark], kind: str) -> Iterator[Submitted]:
    """A sentence of a fresh letter that reads like a rule may be meant as one."""
    for remark in letter:
        if not (remark.asks or remark.has("me")) and _LAYS_DOWN.match(reply.page, remark.start):
            text = text_after(reply, remark.start)
            if text and len(_rule_words(text)) > 1:
                yield Submitted(kind, text, UNSURE, text.span)


def _spoken_of(reply: Reply, letter: list[Remark], asked: Asked) -> Iterator[Submitted]:
    """The last resort: a letter speaks in earnest of a proposal or a judge, and goes on to state a text."""
    page = reply.page
    for remark in letter:
        if not ((cue := _cue(remark)) and (kind := _kind(cue, asked)) and _is_wished(remark, cue)):
            continue
        ahead = range(cue.end, min(remark.sentence.stop, cue.end + 12))
        clauses = (at + 1 for at in ahead if page.words[at] in ("that", "whether") and page.is_word(at + 1))
        start = next((at for at in ahead if sets_off(page, at)), next(clauses, remark.sentence.stop))
        text = text_after(reply, start)
        if text and (kind == "cfj" or not _speaks_of_another(page, cue, start)):
            firm = cue.kind in _VERBS or start < remark.sentence.stop
            if firm or (not remark.has("soft") if kind == "cfj" else _rule_words(text)):
                yield Submitted(kind, text, UNSURE, range(remark.sentence.start, text.span.stop))


def _handed_over(reply: Reply, letter: list[Remark], asked: Asked) -> Iterator[Submitted]:
    """ "Submitting this one" and "add the below for debate" point at a text, and do not say what it is."""
    page = reply.page
    for remark in letter:
        lead = _HANDS_OVER.match(page, remark.start)
        if lead and (lead.end >= remark.end or sets_off(page, lead.end)):
            text, kind = text_after(reply, lead.end), _kind(Sign("idea", 0, 0), asked)
            if kind and text and (text.set_off or _rule_words(text) or remark.says("debate", "vote")):
                yield Submitted(kind, text, UNSURE, range(remark.sentence.start, text.span.stop))


def _like_a_rule(reply: Reply, letter: list[Remark], asked: Asked) -> Iterator[Submitted]:
    """With no lead-in at all: a change to a numbered rule, or rule words after a colon or a fit subject."""
    page, kind = reply.page, _kind(Sign("idea", 0, 0), asked)
    titled = bare_words(asked.subject)[-1:] == ["rule"]
    if not (kind and asked.subject and (titled or OF_A_RULE & page.word_set)) or wavers(letter):
        return
    for remark in filter(in_earnest, letter):
        changes = next((at for at in range(remark.start, remark.end) if _CHANGES.match(page, at)), None)
        offered = remark.joint in (":", "-") and not {"my", "this"}.isdisjoint(
            page.words[remark.sentence.start : remark.start]
        )
        if changes is not None or offered or (titled and not remark.own):
            text = text_after(reply, remark.start if changes is None else changes)
            if text and _rule_words(text) and not remark.has("not"):
                yield Submitted(kind, text, UNSURE, text.span)


def _for_the_grid(reply: Reply, letter: list[Remark]) -> Iterator[Submitted]:
    """ "Can you turn on cell (3,4)?" asks the scribe for a change, though it says nothing of suggesting."""
    for remark in letter:
        start = _REQUEST.skip(reply.page, remark.start)
        if _ON_CELLS.match(reply.page, start) and (text := text_after(reply, start)):
            wish = _COURTESY.sub("", reply.page.flat(start, remark.sentence.stop))
            before = reply.page.words[remark.sentence.start : start]
            if read_mapping(wish).strokes and {"if", "not", "never"}.isdisjoint(before):
                yield Submitted("suggest", text._replace(words=wish), UNSURE, remark.sentence)


def _is_wished(remark: Remark, cue: Sign) -> bool:
    denied = remark.has("not", "hedge", "later", "if", "joke") or remark.page.words[cue.start - 1] == "no"
    inquires = remark.asks and not remark.says("can", "could", "please")
    points = remark.own or remark.says(
        "this", "please", "pls", "new", "formal", "formally", "official", "need"
    )
    return points and not (denied or inquires) and cue.kind not in ("idea", "suggest", "suggestion")


def _title(subject: Reply, cue: Sign | None) -> str | None:
    """What a subject says after "Proposal:"."""
    page = subject.page
    if cue and page.words[cue.end] in (":", "-", "–", "—", "]"):
        return page.flat(cue.end + 1, page.size).strip('"“”') or None
    return None


def _move(kind: str, text: Excerpt, title: str | None) -> Move:
    if kind == "cfj":
        statement, _, arguments = text.words.partition("\n\n")
        return CallForJudgement(statement=" ".join(statement.split()), arguments=arguments.strip())
    text = text._replace(words=_WE_BEFORE_AN_ORDER.sub("", text.words.removesuffix("?")))
    if kind == "suggest":
        return Suggest(target="mapping" if _ON_THE_GRID.search(text.words) else "rules", text=text.words)
    return Propose(title=text.title or title, text=text.words)
