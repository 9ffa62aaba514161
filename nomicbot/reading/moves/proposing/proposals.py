"""Making, revising and withdrawing proposals, and calling for a vote."""

import re
from collections.abc import Iterator

from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import Move, OpenVote, Propose, Revise, Withdraw, examples, references
from nomicbot.reading.moves.forms import Context, MoveForm, MoveReading, near_miss
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.proposing import bodies, titles
from nomicbot.reading.moves.proposing.bodies import Body
from nomicbot.reading.moves.references import Named, named

_SUBMIT = r"""(submit|resubmit|re-submit|create|make|offer|introduce|present|put forward|publish|file
    |propose)
    [and (pend|distribute|submit)] [to the <kind:kind>] [(the following|this) [text] as]
    (a|an|the following|the below|this|these|another|my|the) [<kind:kind>]
    (proposal|<several=proposals>) [\(s\)]"""
_OPEN = """(call for [a|the] vote|call (a|the) vote|(open|start|begin|initiate) [a|the] (vote|voting [period])
    |request a vote|move to [a] vote)"""
_NO_KIND = vocabulary(
    """on of to for in about from with by against regarding re as that which and or but i is my the a proto
    draft non fake mock example hypothetical proposal proposals : ; { " ?"""
)
_LONGEST_KIND = 12
# After "proposal", these show that something else is submitted.
_ANOTHER_THING = vocabulary("pool report distribution number numbers fee result results")


def _kind(page: TokenPage, at: int) -> Iterator[tuple[int, str]]:
    """What sort of proposal it is: "urgent", "AI=2, II=0"."""
    for last in range(at, at + _LONGEST_KIND):
        if page.words[last] in _NO_KIND or page.stops(last) or page.over(last):
            return
        yield last + 1, ""


_KIND = {"kind": _kind}

# Text with no closing mark ends where one of these begins.
_ENDERS = (Pattern(f'I ({_SUBMIT}|propose (:|"|{{|the following)|{_OPEN})', _KIND),)
_A_PROPOSAL = Pattern(
    """((the following|this|these|a|an) [new] [rule|rules] [rule|change|changes|amendment|amendments|repeal]
    |as follows)"""
)
_SUBJECT_TAGS = re.compile(r"(\s*(\[[^\]]{0,40}\]|(BUS|DIS|OFF):))*\s*", re.IGNORECASE)
_SUBJECT_TITLE = re.compile(r".*?(?:\[proposal\]|\bproposal\s*[:–—-])\s*(\S.*)", re.IGNORECASE)
_SUBJECT_DRAFT = re.compile(r"\b(proto|draft)\b(\s*[:\])]|[ -]proposal)", re.IGNORECASE)
_ELSEWHERE = re.compile(
    r"(?i)(?:\W*+(?:please|see|find|as|in|it|it's|its|is|the|my|full|text|details|are|at|per|here|proposal)\b){,8}"
    r"\W*+(?:(?:attach(?:ed|ment)|enclosed)(?: (?:file|document|doc|pdf|text|here|below|proposal))?"
    r"|https?://\S++|[\w-]++\.(?:docx?|pdf|odt|rtf|txt))(?:\W++[\w-]++\.(?:docx?|pdf|odt|rtf|txt))?\W*+"
)
_REPLY = re.compile(r"\b(re|fwd?|aw|sv):", re.IGNORECASE)
_NO_TITLE = vocabulary("nomic proposal proposals move moves hi hello hey")
_FROM_THE_POOL = Pattern("from the [proposal] (pool|queue)")
# Any other "of" makes it something else, such as a proposal of marriage.
_OF_THE_GAME = Pattern("of (mine|my own|ai|adoption|interest|power|type|title|[a|the] [new] (rule|rules))")
_AND = Pattern("[,] [and]")
_GO_ON = Pattern(
    "[to read] [as follows|to|with|to the following|with the following|to say|so that it reads] [text]"
)


def _title_in_subject(subject: str) -> str | None:
    if _REPLY.search(subject):
        return None
    if labelled := _SUBJECT_TITLE.match(subject):
        return labelled[1].strip(' "“”') or None
    title = _SUBJECT_TAGS.sub("", subject, count=1).strip()
    last = title.lower().split()[-1:]
    return title if last and last[0] not in _NO_TITLE else None


def _only_an_idea(at: int) -> MoveReading:
    return near_miss(at, "It may be a proposal, or only an idea.", examples.PROPOSE)


def _with_body(at: int, moves: list[Move], first: Body, last: Body) -> MoveReading:
    span = range(first.start, last.end)
    if last.unclosed:
        why = "Its text opens with a brace or quotation mark that is never closed."
        return near_miss(at, why, examples.PROPOSE)._replace(body=span)
    if not first.text:
        return near_miss(at, "I cannot find its text.", examples.PROPOSE)
    if _ELSEWHERE.fullmatch(first.text):
        return near_miss(at, "I do not read attachments or links. Paste its text in.", examples.PROPOSE)
    if first.unsure:
        return MoveReading(at, [guess("", *moves)], loose=span)
    return MoveReading(at, moves, body=span) if last.enclosed else MoveReading(at, moves, loose=span)


def _proposed(context: Context, at: int, found: list[Body]) -> MoveReading:
    subject = context.subject
    alone = len(found) == 1 and not any(isinstance(move, Propose) for move in context.moves)
    moves: list[Move] = [
        Propose(
            title=b.title or (_title_in_subject(subject) if alone else None), text=b.text, details=b.details
        )
        for b in found
    ]
    reading = _with_body(at, moves, found[0], found[-1])
    if _SUBJECT_DRAFT.search(subject) and not _REPLY.search(subject):
        draft = near_miss(at, "The subject calls it a draft.", "Send it under another subject.")
        return reading._replace(found=draft.found)
    return reading


def _makes_it_something(page: TokenPage, at: int) -> bool:
    """ "I make the proposal Hats urgent" speaks of one that is there already."""
    if page.words[at] in ("distributable", "undistributable", "disinterested"):
        return True
    rest = page.words[at : sentence_end(page, at)]
    leads_on = not {":", "{", "below", "following", "follows", "that"}.isdisjoint(rest)
    return page.words[at - 2] in ("the", "my", "this") and bool(rest) and rest[-1].isalpha() and not leads_on


def _submit(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    if page.words[match.end] in _ANOTHER_THING and not page.breaks[match.end]:
        return None
    if page.words[match.start] == "make" and _makes_it_something(page, match.end):
        return None
    found = [bodies.read_body(page, match.end, _ENDERS)]
    while "several" in match.slots and found[-1].enclosed and not page.over(found[-1].end):
        body = bodies.read_text(page, Body(), found[-1].end, _ENDERS)
        if not body.enclosed or not body.text:
            break
        found.append(body)
    reading = _proposed(context, match.end, found)
    if page.words[match.end] == "of" and not _OF_THE_GAME.match(page, match.end):
        other = near_miss(match.end, "It may be a proposal of some other kind.", examples.PROPOSE)
        return reading._replace(found=other.found)
    return reading


def _submit_unnamed(context: Context, match: Match) -> MoveReading | None:
    """ "I submit this:", where only the heading lines show that it is a proposal."""
    body = bodies.read_text(context.page, Body(), match.end, _ENDERS)
    return _proposed(context, match.end, [body]) if body.title and "adoption index" in body.details else None


def _propose(context: Context, match: Match) -> MoveReading | None:
    """ "I propose" is also how people float an idea, so the text must be set out."""
    page, at = context.page, match.end
    after = _A_PROPOSAL.skip(page, at)
    if page.breaks[after] or not page.is_word(after) or page.words[after] in ("titled", "entitled", "called"):
        return _submit(context, match._replace(end=after))
    rest = page.words[at : sentence_end(page, at)]
    if "{" in rest or (":" in rest and (page.capitalised(at) or page.words[after] == "and")):
        return _submit(context, match)
    if page.words[at] in ("that", "to", "we") or not {"rule", "rules"}.isdisjoint(rest):
        return _only_an_idea(at)
    return None


def _headed(context: Context, match: Match) -> MoveReading | None:
    """ "Proposal: Hats", with the text below it."""
    page, at = context.page, match.end
    if not page.breaks[match.start] and match.start != context.sentence:
        return None
    end = page.line_end(at)
    if page.words[at] == '"' or (page.words[at] in (",", "(") and titles.has_index(page, at, end)):
        body = bodies.read_body(page, at, _ENDERS)
        set_out = body.enclosed or (page.breaks[match.start] and "adoption index" in body.details)
        return _proposed(context, at, [body]) if set_out and body.title else None
    if page.words[at] != ":":
        alone = page.breaks[at] and page.breaks[match.start] > 1 and page.in_capitals(match.start)
        return _only_an_idea(at) if alone else None
    inline = not page.breaks[at + 1] and not enclosures.braces(page, at + 1)
    if inline and not page.is_word(at + 1):
        inline = not (quoted := enclosures.block(page, at + 1)) or not page.over(quoted.end)
    if inline and (last := _one_liner(page, at + 1)):
        body = Body(start=at + 1, end=last, text=page.exact(at + 1, last), enclosed=False)
        return _proposed(context, at, [body])
    titled = inline and not page.over(end) and not page.wraps(end)
    if titled and page.words[end - 1] in (".", ":"):
        titled = titles.has_index(page, at, end) or titles.is_field(page, end) or titles.opens_text(page, end)
    body = bodies.read_text(page, Body(), at - 1 if titled else at + 1, _ENDERS)
    if not body.enclosed and not body.title:
        return _only_an_idea(at)
    return _proposed(context, at, [body])


def _one_liner(page: TokenPage, start: int) -> int | None:
    """The end of "hats are required" after "Proposal:", if no more than a goodbye or a question follows."""
    end = page.line_end(start)
    while page.wraps(end):
        end = page.line_end(end)
    said = page.words[start:end]
    if len(said) < 3 or not {"?", "{", "maybe", "perhaps"}.isdisjoint(said) or not page.is_word(start):
        return None
    last = bodies.open_end(page, end, *_ENDERS)
    if titles.has_index(page, start, end) or titles.instructs(page, end, last):
        return None
    rest = page.words[end:last]
    goodbye = len(rest) < 5 and "." not in rest and "{" not in rest
    return end if goodbye or (rest[-1] == "?" and page.line_end(end) == last) else None


def _which(page: TokenPage, at: int) -> tuple[int, Named] | None:
    found = named(page, at) if page.breaks[at] < 2 else None
    if (
        found
        and found[1].numbers
        and (title := enclosures.aside(page, found[0]))
        and page.capitalised(title.first)
    ):
        return title.end, found[1]
    return found or (references.unquoted_title(page, at) if page.words[at] == "proposal" else None)


def _revise(context: Context, match: Match) -> MoveReading | None:
    page, hint = context.page, examples.REVISE
    found = _which(page, match.end)
    if not found or not (found[1].labelled or page.words[match.start] == "revise"):
        return None
    at = _GO_ON.skip(page, found[0])
    if found[1].every or len(found[1].numbers) > 1 or not breaks_off(page, at):
        return near_miss(at, "A revision gives the whole new text of one proposal.", hint)
    body = bodies.read_body(page, at, _ENDERS)
    number, about = references.resolve(context, match.start, found[1])[0]
    move = Revise(proposal=number, about=about, title=body.title, text=body.text)
    return (
        _with_body(at, [move], body, body)
        if body.text or body.unclosed
        else near_miss(at, "It has no text.", hint)
    )


def _withdraw(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    sure = page.words[match.start] in ("withdraw", "retract", "take")
    if not (found := _which(page, match.end)):
        title = (
            references.unquoted_title(page, match.end) if sure and not page.in_capitals(match.end) else None
        )
        return title and near_miss(title[0], "It may name a proposal.", examples.WITHDRAW)
    at, what = found
    if pool := _FROM_THE_POOL.match(page, at):
        at, what = pool.end, what._replace(labelled=True)
    if not what.labelled and not (sure and (what.numbers or what.about) and breaks_off(page, at)):
        under_one = sure and what == Named() and context.heading_above(match.start)
        if not under_one and not (sure and context.moves and isinstance(context.moves[-1], Propose)):
            return None
    if not what.numbers and not what.about and not page.ends_sentence(at):
        title = references.unquoted_title(page, at + (page.words[at] in (",", ":")))
        at, what = title or (at, what)
    if what.every or not breaks_off(page, at, comment=True):
        return near_miss(at, "It does not say which proposal.", examples.WITHDRAW)
    # An officer also takes proposals from a pool, in order to do something else with them.
    rest = page.words[at : sentence_end(page, at)]
    in_passing = rest[:1] == [","] and "".join(rest[1:2]).endswith(("ing", "thereby"))
    onward = pool or in_passing or any(word.startswith("distribut") for word in rest)
    if onward and not sure and page.words[match.end] != "my":
        return near_miss(at, "It may not mean that the proposal is withdrawn.", examples.WITHDRAW)
    which = references.resolve(context, match.start, what)
    while what.about and (joint := _AND.skip(page, at)) > at and (more := enclosures.quotation(page, joint)):
        which.append((None, page.flat(more.first, more.last).rstrip(",")))
        at = more.end
    return MoveReading(at, [Withdraw(proposal=number, about=about, title=about) for number, about in which])


def _have_withdrawn(context: Context, match: Match) -> MoveReading | None:
    """With no "I", it may be advice to the author, unless the proposal is "my" own."""
    page, reading = context.page, _withdraw(context, match)
    if not reading or not isinstance(reading.found[0], Withdraw):
        return None
    if page.words[match.end] == "my" or page.words[match.end - 1] == "withdrawing":
        return reading
    return near_miss(reading.end, "It may be a move, or advice to the author.", examples.WITHDRAW)


def calls_for_votes(context: Context, start: int, end: int, what: Named) -> MoveReading:
    """A call for a vote on each proposal that is meant."""
    which = references.resolve(context, start, what)
    return MoveReading(end, [OpenVote(proposal=number, about=about, title=about) for number, about in which])


def _open_vote(context: Context, match: Match) -> MoveReading | None:
    page, at, what = context.page, match.end, Named()
    if page.words[at] in ("on", "for", "upon", "of"):
        at, what = _which(page, at + 1) or references.unquoted_title(page, at + 1) or (at, what)
    if what.every or not breaks_off(page, at, comment=at > match.end):
        return near_miss(at, "It does not say which proposal.", examples.OPEN_VOTE)
    return calls_for_votes(context, match.start, at, what)


TO_THE_VOTE = Pattern("(to|up for) [a|the] vote")


def _put_to_vote(context: Context, match: Match) -> MoveReading | None:
    found = _which(context.page, match.end)
    if not found or found[1].every or not (rest := TO_THE_VOTE.match(context.page, found[0])):
        return None
    return calls_for_votes(context, match.start, rest.end, found[1])


FORMS = [
    MoveForm(Pattern(f"[(would like|wish|want) to] {_SUBMIT}", _KIND), _submit),
    MoveForm(Pattern("(submit|create) (this|the following) :"), _submit_unnamed),
    MoveForm(Pattern("[(would like|wish|want) to] propose"), _propose),
    MoveForm(Pattern("(revise|amend|update|modify|change|replace|reword|rewrite) [the text of]"), _revise),
    MoveForm(Pattern("(withdraw|retract|rescind|cancel|remove|pull|take back)"), _withdraw),
    MoveForm(Pattern(_OPEN), _open_vote),
    MoveForm(Pattern("(put|bring|move)"), _put_to_vote),
    MoveForm(Pattern("((I'd|id) like to propose|(I'm|im) proposing)"), _propose, spoken=False),
    MoveForm(
        Pattern("[(here's|heres|here is) [a|my|another]|my|another] [new] proposal"), _headed, spoken=False
    ),
    MoveForm(
        Pattern("(withdraw|retract|cancel|scrap|(I'm|im) withdrawing|withdrawing)"),
        _have_withdrawn,
        spoken=False,
    ),
]
