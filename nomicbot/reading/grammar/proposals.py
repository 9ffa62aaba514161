"""Making, revising and withdrawing proposals, and calling for a vote."""

import re

from nomicbot.reading.grammar import bodies, enclosures, references
from nomicbot.reading.grammar.bodies import Body
from nomicbot.reading.grammar.forms import Context, Form, Reading, breaks_off, near_miss, sentence_end
from nomicbot.reading.grammar.headings import heading_above
from nomicbot.reading.grammar.page import Page, vocabulary
from nomicbot.reading.grammar.patterns import Match, Pattern
from nomicbot.reading.grammar.references import Named, named
from nomicbot.reading.moves import Move, OpenVote, Propose, Revise, Withdraw

_HINT = 'I propose "Title": { the text }'
_KIND = """[new|second|revised|amended|corrected|democratic|ordinary|disinterested|distributable|urgent|simple
    |short|small|quick|two|three|four] [(ai|power) [=|-] <index:number>]"""
_SUBMIT = rf"""(submit|resubmit|re-submit|create|make|offer|introduce|present|put forward|publish|file
    |propose)
    [and (pend|distribute|submit)] [(the following|this) [text] as]
    (a|an|the following|the below|this|these|another|my|the) {_KIND} (proposal|<several=proposals>) [\(s\)]"""
_OPEN = """(call for [a|the] vote|call (a|the) vote|(open|start|begin|initiate) [a|the] (vote|voting [period])
    |request a vote|move to [a] vote)"""
_NUMBER = {"number": lambda page, at: [(at + 1, "")] if page.words[at][:1].isdigit() else []}

# Text with no closing mark ends where one of these begins.
_ENDERS = (Pattern(f'I ({_SUBMIT}|propose (:|"|{{|the following)|{_OPEN})', _NUMBER),)
_A_PROPOSAL = Pattern(
    """((the following|this|these|a|an) [new] [rule|rules] [rule|change|changes|amendment|amendments|repeal]
    |as follows)"""
)
_SUBJECT_TAGS = re.compile(r"(\s*(\[[^\]]{0,40}\]|(BUS|DIS|OFF):))*\s*", re.IGNORECASE)
_SUBJECT_TITLE = re.compile(r".*?(?:\[proposal\]|\bproposal\s*[:–—-])\s*(\S.*)", re.IGNORECASE)
_SUBJECT_DRAFT = re.compile(r"\b(proto|draft)\b(\s*[:\])]|[ -]proposal)", re.IGNORECASE)
_REPLY = re.compile(r"\b(re|fwd?|aw|sv):", re.IGNORECASE)
_NO_TITLE = vocabulary("nomic proposal proposals move moves")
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


def _with_body(at: int, moves: list[Move], first: Body, last: Body) -> Reading:
    span = range(first.start, last.end)
    if last.unclosed:
        why = "Its text opens with a brace or quotation mark that is never closed."
        return near_miss(at, why, _HINT)._replace(body=span)
    if not first.text:
        return near_miss(at, "I cannot find its text.", _HINT)
    return Reading(at, moves, body=span) if last.enclosed else Reading(at, moves, loose=span)


def _proposed(context: Context, at: int, found: list[Body]) -> Reading:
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
        return reading._replace(
            found=near_miss(at, "The subject calls it a draft.", "Send it under another subject.").found
        )
    return reading


def _submit(context: Context, match: Match) -> Reading | None:
    page = context.page
    if page.words[match.start] == "make" and page.words[match.end] in ("distributable", "disinterested"):
        return None
    found = [bodies.read_body(page, match.end, _ENDERS)]
    while "several" in match.slots and found[-1].enclosed and not page.over(found[-1].end):
        body = bodies.read_text(page, Body(), found[-1].end, _ENDERS)
        if not body.enclosed or not body.text:
            break
        found.append(body)
    return _proposed(context, match.end, found)


def _propose(context: Context, match: Match) -> Reading | None:
    """ "I propose" is also how people float an idea, so the text must be set out."""
    page, at = context.page, match.end
    after = _A_PROPOSAL.skip(page, at)
    if page.breaks[after] or not page.is_word(after) or page.words[after] in ("titled", "entitled", "called"):
        return _submit(context, match._replace(end=after))
    rest = page.words[at : sentence_end(page, at)]
    if "{" in rest or (":" in rest and (page.capitalised(at) or page.words[after] == "and")):
        return _submit(context, match)
    if page.words[at] in ("that", "to", "we") or not {"rule", "rules"}.isdisjoint(rest):
        return near_miss(at, "It may be a proposal, or only an idea.", _HINT)
    return None


def _headed(context: Context, match: Match) -> Reading | None:
    """ "Proposal: Hats", with the text below it."""
    page, at = context.page, match.end
    if not page.breaks[match.start]:
        return None
    if page.words[at] == '"':
        body = bodies.read_body(page, at, _ENDERS)
        return _proposed(context, at, [body]) if body.enclosed and body.title else None
    if page.words[at] != ":":
        return None
    end = page.line_end(at)
    titled = not page.breaks[at + 1] and not page.over(end) and page.words[end - 1] not in (".", ":")
    titled = titled and not page.wraps(end) and not enclosures.braces(page, at + 1)
    body = bodies.read_text(page, Body(), at - 1 if titled else at + 1, _ENDERS)
    if not body.enclosed and not body.title:
        return near_miss(at, "It may be a proposal, or only an idea.", _HINT)
    return _proposed(context, at, [body])


def _which(page: Page, at: int) -> tuple[int, Named] | None:
    found = named(page, at) if page.breaks[at] < 2 else None
    if (
        found
        and found[1].numbers
        and (title := enclosures.aside(page, found[0]))
        and page.capitalised(title.first)
    ):
        return title.end, found[1]
    return found or (references.unquoted_title(page, at) if page.words[at] == "proposal" else None)


def _revise(context: Context, match: Match) -> Reading | None:
    page, hint = context.page, "I revise proposal 12: { the whole new text }"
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


def _withdraw(context: Context, match: Match) -> Reading | None:
    page = context.page
    sure = page.words[match.start] in ("withdraw", "retract")
    if not (found := _which(page, match.end)):
        title = (
            references.unquoted_title(page, match.end) if sure and not page.in_capitals(match.end) else None
        )
        return title and near_miss(title[0], "It may name a proposal.", "I withdraw proposal 12.")
    at, what = found
    if not what.labelled and not (sure and (what.numbers or what.about) and breaks_off(page, at)):
        under_one = sure and what == Named() and heading_above(context, match.start)
        if not under_one and not (sure and context.moves and isinstance(context.moves[-1], Propose)):
            return None
    if not what.numbers and not what.about and not page.ends_sentence(at):
        title = references.unquoted_title(page, at + (page.words[at] in (",", ":")))
        at, what = title or (at, what)
    if what.every or not breaks_off(page, at, comment=True):
        return near_miss(at, "It does not say which proposal.", "I withdraw proposal 12.")
    which = references.resolve(context, match.start, what)
    while what.about and (joint := _AND.skip(page, at)) > at and (more := enclosures.quotation(page, joint)):
        which.append((None, page.flat(more.first, more.last).rstrip(",")))
        at = more.end
    return Reading(at, [Withdraw(proposal=number, about=about, title=about) for number, about in which])


def _open_vote(context: Context, match: Match) -> Reading | None:
    page, at, what = context.page, match.end, Named()
    if page.words[at] in ("on", "for", "upon", "of"):
        at, what = _which(page, at + 1) or references.unquoted_title(page, at + 1) or (at, what)
    if what.every or not breaks_off(page, at, comment=at > match.end):
        return near_miss(at, "It does not say which proposal.", "I call for a vote on proposal 12.")
    return Reading(
        at,
        [OpenVote(proposal=n, about=a, title=a) for n, a in references.resolve(context, match.start, what)],
    )


_TO_THE_VOTE = Pattern("(to|up for) [a|the] vote")


def _put_to_vote(context: Context, match: Match) -> Reading | None:
    found = _which(context.page, match.end)
    if not found or found[1].every or not (rest := _TO_THE_VOTE.match(context.page, found[0])):
        return None
    which = references.resolve(context, match.start, found[1])
    return Reading(rest.end, [OpenVote(proposal=number, about=about, title=about) for number, about in which])


FORMS = [
    Form(Pattern(f"[(would like|wish|want) to] {_SUBMIT}", _NUMBER), _submit),
    Form(Pattern("[(would like|wish|want) to] propose"), _propose),
    Form(Pattern("(revise|amend|update|modify|change|replace|reword|rewrite) [the text of]"), _revise),
    Form(Pattern("(withdraw|retract|rescind|cancel|remove|pull)"), _withdraw),
    Form(Pattern(_OPEN), _open_vote),
    Form(Pattern("(put|bring|move)"), _put_to_vote),
    Form(Pattern("I'd like to propose"), _propose, spoken=False),
    Form(Pattern("[new|my] proposal"), _headed, spoken=False),
]
