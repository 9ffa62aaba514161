"""Whether words that have the shape of a move are said in earnest.

The families find the shape. This module looks at the rest of the sentence, which may make it a question, a
supposition, a report of someone's words, or a move on a condition.
"""

from enum import Enum

from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import ADVERBS, Pattern
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.moves import lead_ins


class Mood(Enum):
    """How a sentence means its move. A doubtful mood's value is what the receipt says."""

    EARNEST = ""
    TALK = "talk"
    HEDGED = "The sentence does not plainly make this move."
    CONDITIONAL = "It depends on a condition, which an officer must weigh."
    PROXY = "It is made for someone else, which an officer must allow."


_LONGEST_LEAD = 100

_FILLERS = ADVERBS | vocabulary(
    "ok okay well oh yes no yeah right fine anyway anyhow actually and but next lastly regardless alright "
    "meanwhile nevertheless nonetheless however please today sorry ergo ah um second secondly firstly"
)
_JOINTS = vocabulary(", ; : - -- – — ) ] > and but so therefore thus hence then")
_CONCLUDES = vocabulary("and so therefore thus hence")
# A reason may lead into a move without a comma: "For these reasons I judge it TRUE".
_REASONS = vocabulary(
    """for in on with given based as since because per under by having to pursuant accordingly being after
    upon seeing considering following using therefore thus hence just"""
)
# Directly before "I", these make it part of another clause.
_EMBEDS = vocabulary(
    """if when whenever unless whether which what how why where who whom before after until once while
    because since as than should shall can could may might must would will do did does am have had suppose
    supposing say imagine assume assuming way time reason nor neither case like or provided lest"""
)
# These only look as if they did: "For this reason I judge it TRUE".
_SET_PHRASE = Pattern("((this|that|which|either|any|same) (reason|time|way|case)|the case|for once|a while)")
_ANNOUNCES = Pattern(
    """([please] (note|be advised|take notice|record)|(let it be|be it) (known|noted|recorded)
    |I (announce|declare|state|confirm|give notice|proclaim|conclude)
    |this is to (say|confirm|announce)|(I'm|I am) afraid [to say]
    |(I'm|I am) (sorry|sad|happy|glad|pleased|delighted|proud) to (say|announce|report|tell you)
    |I (regret to|have to|must) (say|announce|report|inform you)) [that]"""
)
_SUPPOSES = vocabulary("suppose supposing imagine hypothetically pretend hypothetical")
_WORDINGS = vocabulary("phrase words sentence statement message")
_REPORTS = _WORDINGS | vocabulary(
    """said says say saying wrote writes write writing written reads read stated states stating posted
    announced claims claimed typed type quote example instance"""
)
_HEDGES = vocabulary(
    "maybe perhaps probably possibly usually normally often sometimes always typically generally tomorrow "
    "later someday eventually theory"
)
_CONDITIONS = vocabulary("if iff unless provided providing assuming conditional conditionally depending")
_LEADING_CONDITIONS = vocabulary("when whenever once until should otherwise else failing")
_OTHER_CONDITION = Pattern(
    "((as|so) long as|as soon as|on [the] condition|in [the] (case|event)|subject to|contingent|only when"
    "|next (week|month|turn|time)|to the extent)"
)
_SUPPLIED = Pattern("(provided|providing) (by|in|for|above|.)")
# A condition that only asks whether the move is possible or needed changes nothing.
_HARMLESS = Pattern(
    """(even if|as if|if (possible|necessary|needed|able|any|applicable|need be|only because|nothing else)
    |(if|in case|unless) I (can|may|am able [to]|am allowed [to]|still can) [do so]
    |(if|in case|unless) I (have|haven't|have not|did not|didn't|had not) [already|yet] [done so|done it]
        [already|yet]
    |(if|in case|unless) (I am|I'm) [not] [already|currently|still|yet] [a player|registered|one]
        [already|yet]
    |if (you don't mind|you ask me|I may|that's ok|that's okay|it exists|there are any|it matters)
    |(if|in case) (that|it|this|the above) (failed|didn't work|did not work|was unclear|wasn't clear)
    |in case)"""
)
_PROXY = Pattern(
    "(on behalf of|on <whose:word> behalf|acting for|as proxy)", {"word": lambda _, at: [(at + 1, 0)]}
)
_AFTERTHOUGHT = Pattern("([but] only (if|when)|unless|provided|(as|so) long as|that is , if|just kidding)")
_AT_SOME_TIME = Pattern("[,] (when|whenever|(once|after) (the|it|this|that|you|he|she|e|they|we|everyone))")
_WHAT_THEN = Pattern("(what then|then what|and then ?|what (happens|would|follows)|now what happens)")
_EXPLAINS = vocabulary("because since as though although ; whether which so would i'd meaning noting")
_UNREAL = vocabulary("would i'd could might voted tally results example suppose imagine")
_DRAFTS = vocabulary("proto protos draft drafts protoproposal")
_DRAFT_HEADING = Pattern(
    r"""[\[|\(] [(this|here|the following|what follows|below) is|here's] [just|only] [a|my]
    [rough|first|quick] (proto|draft) [-] [proposal|judgement|judgment|cfj|only] [\]|\)]"""
)
_ACTIONS = vocabulary("action actions move moves things steps votes vote ballots reasons reason")

# "I pay the fee and submit ..." is about oneself throughout. "I urge you to read it and vote ..." is not.
_DEEDS = vocabulary(
    """accept agree pay spend transfer become retract withdraw rescind cancel change register join vote cast
    submit create judge find concur disagree object support pend call reconsider file announce award claim
    destroy recuse rule propose revise deregister resign bar apologise apologize thank come go sit stand
    leave flip adopt take give grant assign conclude hold buy purchase sell use expend
    self move note affirm overrule dismiss reject make initiate deputise deputize"""
)
_NO_PROMISE = vocabulary("the be my a an myself reconsider")
_OTHERS = vocabulary(
    "you we they he she e everyone everybody people players who that would could will might may can should "
    "must not don't won't intend"
)


def _condition_at(page: TokenPage, at: int) -> bool:
    if page.words[at] not in _CONDITIONS and not _OTHER_CONDITION.match(page, at):
        return False
    if page.words[at - 1] in ("even", "as") or page.words[at - 1 : at + 1] == ["just", "in"]:
        return False
    if _SUPPLIED.match(page, at):
        return False
    harmless = _HARMLESS.match(page, at)
    return not (harmless and (not page.is_word(harmless.end) or page.words[harmless.end] in ("i", "then")))


def unquoted(page: TokenPage, start: int, end: int) -> list[int]:
    """The positions that lie outside any quotation."""
    found = []
    while start < end:
        quoted = None if page.words[start].isalnum() else enclosures.block(page, start)
        found.append(start)
        start = quoted.end if quoted else start + 1
    page.spend(len(found) * 2)
    return found


def _strings_attached(page: TokenPage, positions: list[int]) -> Mood:
    for at in positions:
        if _condition_at(page, at):
            return Mood.CONDITIONAL
        if _PROXY.match(page, at) and page.words[at + 1] != "my":
            return Mood.PROXY
    return Mood.EARNEST


def _embedded(page: TokenPage, at: int, long_lead: bool) -> bool:
    if page.words[at - 1] not in _EMBEDS or _SET_PHRASE.match(page, at - 2):
        return False
    return not page.breaks[at] or page.wraps(at) or long_lead


def _reported(first: str, last: str, joining: list[str]) -> bool:
    """The lead, from its `first` word to its `last`, introduces somebody's words."""
    if last not in _REPORTS or not _CONCLUDES.isdisjoint(joining):
        return False
    if last in _WORDINGS and "," in joining:
        return False
    return first not in ("as", "like", "that", "with", "having", "given", "since", "because")


def lead_in(page: TokenPage, sentence: int, at: int) -> Mood:
    """The mood that the words from the start of the sentence give to a move at `at`."""
    if sentence >= at:
        return Mood.EARNEST
    words = page.words
    lead = unquoted(page, max(sentence, at - _LONGEST_LEAD), at)
    for start in lead[-8:]:
        if (announced := _ANNOUNCES.match(page, start)) and announced.end == at:
            return lead_in(page, max(sentence, start - 20), start)
    if _embedded(page, at, len(lead) > 6):
        return Mood.TALK
    if words[at - 1] == "that" and not page.breaks[at]:
        return (
            Mood.HEDGED
            if _SUPPOSES.isdisjoint(words[lead[0] : at]) and words[at - 2] not in _REPORTS
            else Mood.TALK
        )
    joint = at
    while joint > lead[0] and (words[joint - 1] in _FILLERS or words[joint - 1] == ","):
        joint -= 1
    joining = words[joint:at]
    # "If only it were shorter, but I vote AGAINST" starts afresh.
    if "but" in joining or joining[:2] in ([",", "so"], [",", "therefore"]):
        return Mood.EARNEST
    lead = lead[max((n + 1 for n, p in enumerate(lead) if words[p] == ";"), default=0) :]
    said = [p for p in lead if page.is_word(p) and words[p] not in _FILLERS]
    if not said:
        return Mood.EARNEST
    first = words[said[0]]
    if not _SUPPOSES.isdisjoint(words[p] for p in said) or (first, words[said[0] + 1]) == ("what", "if"):
        return Mood.TALK
    if _reported(first, words[said[-1]], joining):
        return Mood.TALK
    if first in ("say", "let's", "eg", "consider") or words[said[-1] - 2 : said[-1] + 1] == ["e", ".", "g"]:
        return Mood.TALK
    # An "if" in the middle of a reason, or of a finished clause, is part of it.
    if first in ("since", "as", "because", "given") or joining[:2] == [",", "and"]:
        lead = [p for p in lead if words[p] not in _CONDITIONS or p == said[0] or words[p - 1] in _JOINTS]
    if (attached := _strings_attached(page, lead)) is not Mood.EARNEST:
        return attached
    if any(words[p] in _LEADING_CONDITIONS and (p == said[0] or words[p - 1] in _JOINTS) for p in said):
        return Mood.CONDITIONAL
    if first in _HEDGES or words[said[-1]] in _HEDGES or words[said[-1]] in _DRAFTS:
        return Mood.HEDGED
    apart = not page.is_word(at - 1) or page.breaks[at]
    joined = apart or not _JOINTS.isdisjoint(joining) or _SET_PHRASE.match(page, at - 2)
    return Mood.EARNEST if joined or first in _REASONS or first == "if" else Mood.HEDGED


def _end_outside_quotes(page: TokenPage, at: int) -> int:
    """The end of the sentence. A mark inside a title, as in "Why not?", does not end it."""
    end = sentence_end(page, at)
    while at < end:
        quoted = None if page.is_word(at) else enclosures.quotation(page, at)
        at = quoted.end if quoted else at + 1
        if quoted and at > end:
            if page.stops(quoted.last - 1) and (page.capitalised(at) or page.breaks[at]):
                return at
            end = sentence_end(page, at)
    return end


def _without_might_have_beens(page: TokenPage, rest: list[int]) -> list[int]:
    """ "(if it had come sooner, it would be FALSE)" sets no condition."""
    for count, position in enumerate(rest):
        if page.words[position] == "(" and (remark := enclosures.aside(page, position)):
            said = page.words[remark.first : remark.last]
            if "," in said and not {"would", "i'd"}.isdisjoint(said[said.index(",") :]):
                return rest[:count] + [p for p in rest if p >= remark.end]
    return rest


def _asks_what_then(page: TokenPage, at: int, end: int) -> bool:
    """ "So I register, vote, ...; what then?" only supposes."""
    if page.words[end] in ("...", "…") and not page.breaks[end + 1]:
        end = sentence_end(page, end + 1)
    return page.words[end] == "?" and any(_WHAT_THEN.match(page, p) for p in range(max(at, end - 12), end))


def follow_up(page: TokenPage, at: int, body: int | None = None) -> Mood:
    """The mood that the rest of the sentence, up to any body, gives to a move that ends at `at`."""
    if at >= page.size - (page.words[page.size - 1] == "."):
        return Mood.EARNEST
    end = _end_outside_quotes(page, at)
    if body is not None and body <= end:
        return _strings_attached(page, unquoted(page, at, body))
    if _asks_what_then(page, at, end):
        return Mood.HEDGED
    rest = _without_might_have_beens(page, unquoted(page, at, end))
    if not page.breaks[at] and _AT_SOME_TIME.match(page, at):
        return Mood.CONDITIONAL
    for count, position in enumerate(rest):
        explains = page.words[position] in _EXPLAINS and not _OTHER_CONDITION.match(page, position)
        joint = page.words[position : position + 2]
        if explains or joint == ["and", "i"] or (joint == ["and", "if"] and count > 3):
            return _strings_attached(page, rest[:count])
    if page.words[end] == "?" and not any(page.words[p] in ("(", "[", "-", "--", "—") for p in rest):
        if not rest or page.is_word(at):
            return Mood.TALK
        return Mood.HEDGED
    if page.stops(end) and page.breaks[end + 1] < 2 and _AFTERTHOUGHT.match(page, end + 1):
        return Mood.CONDITIONAL
    return _strings_attached(page, rest)


def carries_on(page: TokenPage, sentence: int, at: int) -> int | None:
    """The "I" to which a verb at `at`, after "and" or "to", still belongs."""
    words = page.words
    lead = unquoted(page, max(sentence, at - _LONGEST_LEAD), at)
    subject = next((p for p in reversed(lead) if words[p] == "i"), None)
    if subject is None:
        return None
    rest = [p for p in lead if p > subject and words[p] not in ADVERBS]
    if not rest or words[rest[0]] not in _DEEDS or not _OTHERS.isdisjoint(words[p] for p in rest):
        return None
    if words[at - 1] == "to" and words[rest[0]] not in ("pay", "spend", "use", "expend"):
        return None
    for p in rest[:-1]:  # "I agree to read it and vote" promises a vote.
        if words[p] == "to" and page.written(p + 1).islower() and words[p + 1] not in _NO_PROMISE:
            return None
    return subject


def introduces(page: TokenPage, sentence: int, colon: int) -> tuple[str, bool] | None:
    """Why the text after a colon is not the sender's own moves, and whether that holds to the end."""
    lead = unquoted(page, max(sentence, colon - _LONGEST_LEAD), colon)
    said = [page.words[p] for p in lead if page.is_word(p)]
    if not _DRAFTS.isdisjoint(said):
        return "It is part of a draft.", True
    if not page.breaks[colon + 1]:
        return None
    votes = "vote" in said or "votes" in said
    if (attached := _strings_attached(page, lead)) is not Mood.EARNEST:
        return attached.value, votes
    unreal = not _UNREAL.isdisjoint(said) and not lead_ins.is_a_wish(said)
    if unreal or said[-2:] == ["so", "far"]:
        return lead_ins.SHOWN, votes and "would" in said
    if not _REPORTS.isdisjoint(said[-2:]) or said[-2:] in (["like", "this"], ["such", "as"]):
        return "It seems to repeat someone's words.", False
    if lead_ins.only_shows(page, sentence, colon + 1):
        return lead_ins.SHOWN, False
    if "following" in said[:-1] and _ACTIONS.isdisjoint(said) and not any("judg" in word for word in said):
        return "It seems to be part of the text introduced above it.", False
    return None


def heads_a_draft(page: TokenPage, at: int) -> bool:
    """A line or sentence such as "PROTO", "Proto-judgement" or "This is only a draft."."""
    return _DRAFT_HEADING.match(page, at, lambda _, end: page.ends_sentence(end)) is not None
