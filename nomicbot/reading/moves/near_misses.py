"""Sentences that fit no form, yet have the words of a move. They are queried, so that no move is lost."""

from typing import NamedTuple

from nomicbot.english.spelling import nearest
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern, after_adverbs
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.moves import examples, mood
from nomicbot.reading.moves.forms import MoveReading, near_miss
from nomicbot.reading.moves.judging import judgements
from nomicbot.reading.moves.proposing import titles


class Telltale(NamedTuple):
    """One of the cues, and later in the sentence one of the topics."""

    cues: frozenset[str]
    topics: frozenset[str]
    example: examples.Example
    capitals: bool = False  # The topic must be written in capitals.


_ASKS = vocabulary(
    """request require demand announce declare confirm confirmation wish want desire consent apply ask cause
    flip choose seek hereby exercise invoke initiate begin perform effect agree become state express"""
)
_TAKES_BACK = vocabulary("retract withdraw rescind")
_GIVES_UP = vocabulary(
    "give relinquish renounce surrender abandon end terminate cancel resign cease stop quit"
)
_SUBMITS = vocabulary("submit create present offer introduce")
_SIGNS = (
    Telltale(
        _ASKS, vocabulary("register registration registered citizenship join playerhood"), examples.JOIN
    ),
    Telltale(
        vocabulary("become consent wish want intent intention desire"), vocabulary("player"), examples.JOIN
    ),
    Telltale(_GIVES_UP, vocabulary("playerhood citizenship registration playing"), examples.LEAVE),
    Telltale(_ASKS, vocabulary("deregister deregistration deregistered forfeit"), examples.LEAVE),
    Telltale(vocabulary("vote cast"), vocabulary("for against present abstain endorse"), examples.VOTE, True),
    Telltale(
        vocabulary("judge find rule opine judgement judgment verdict"),
        judgements.VERDICTS,
        examples.VERDICT,
        True,
    ),
    Telltale(_TAKES_BACK, vocabulary("vote votes ballot ballots"), examples.RETRACT_VOTE),
    Telltale(_TAKES_BACK, vocabulary("proposal proposals"), examples.WITHDRAW),
    Telltale(_SUBMITS, vocabulary("proposal proposals"), examples.PROPOSE),
    Telltale(
        _SUBMITS | vocabulary("call initiate file"),
        vocabulary("cfj cfjs"),
        examples.Example("I call for judgement: { ... }"),
    ),
)
_TOPICS = frozenset().union(*(sign.topics for sign in _SIGNS))
# The sentence is about the past, the future, a belief or what is not so.
_NOT_NOW = vocabulary(
    """would could should might may will shall can cannot can't not never don't didn't haven't won't wouldn't
    intend plan expect hope think believe guess suspect was had did proto recommend urge suggest argue
    pledge promise objection"""
)
_THIRD_PERSON = {
    "registers": examples.JOIN,
    "deregisters": examples.LEAVE,
    "votes": examples.VOTE,
}
_REQUEST = Pattern(
    """(consider (me|myself) [a|to be] (<join=registered>|<join=player>|<leave=deregistered>)
    |this is my (<join=registration>|<leave=deregistration>)
    |(here is|here's) (a|my) <propose=proposal> (.|for)
    |(distribute|accept|consider) (the following|this) [as a] <propose=proposal> (:|,|"|titled|entitled))"""
)
_EXAMPLES = {"join": examples.JOIN, "leave": examples.LEAVE, "propose": examples.PROPOSE}
_FINDINGS = vocabulary("judgement judgment verdict rule judge")
_WHY = "It may be a move, but I cannot be sure of it."
_LONGEST = 40


def _misspelt_verb(page: TokenPage, at: int) -> MoveReading | None:
    """ "I regsiter." """
    word = page.words[at]
    if not 6 < len(word) < 12 or word.endswith("ed") or not page.ends_sentence(at + 1):
        return None
    page.spend(30)
    near = nearest(word, ("register", "deregister"), 0.85)
    return near_miss(at + 1, _WHY, _THIRD_PERSON[f"{near[0]}s"]) if near else None


def about_oneself(page: TokenPage, at: int) -> MoveReading | None:
    """A sentence from its "I" onwards."""
    ahead = page.words[at : at + _LONGEST]
    page.spend(2)
    if slip := _misspelt_verb(page, after_adverbs(page, at + 1)):
        return slip
    if _TOPICS.isdisjoint(ahead) or page.words[at + 1].endswith("ed"):
        return None
    cued: list[Telltale] = []
    for position in mood.unquoted(page, at + 1, min(sentence_end(page, at + 1), at + _LONGEST)):
        word = page.words[position]
        if word in _NOT_NOW or word == "i" or (word == "that" and page.words[position - 1] == "submit"):
            return None
        for sign in cued:
            if word in sign.topics and (page.in_capitals(position) or not sign.capitals):
                return near_miss(at + 1, _WHY, sign.example)._replace(last_resort=True)
        if word not in _FINDINGS or page.words[position - 1] != "the":  # That one is somebody else's.
            cued += [sign for sign in _SIGNS if word in sign.cues]
    return None


def _makes_the_move(page: TokenPage, verb: int) -> bool:
    if page.words[verb] == "votes":
        return page.words[verb + 1] in ("for", "against") and page.in_capitals(verb + 1)
    return page.ends_sentence(verb + 1) or page.words[verb + 1] in ("as", "and")


def opening(page: TokenPage, at: int) -> MoveReading | None:
    """ "Alice registers.", or a proposal that nothing submits."""
    verb = at + 1 + (page.glued(at + 1) and page.is_word(at + 1))  # A name may end in digits.
    verb += page.words[verb] == "hereby"
    named = page.is_word(at) and page.words[at] not in ("and", "then") and not page.breaks[verb]
    if named and page.words[verb] in _THIRD_PERSON and _makes_the_move(page, verb):
        return near_miss(verb + 1, "Only your own moves count.", _THIRD_PERSON[page.words[verb]])
    if request := _REQUEST.match(page, at):
        return near_miss(request.end, _WHY, _EXAMPLES[next(iter(request.slots))])
    if page.words[at : at + 2] == ["title", ":"] and page.breaks[at]:
        below = titles.FIELD.match(page, page.line_end(at))
        if below and "index" in below.slots:
            return near_miss(at + 1, "It is set out as a proposal, but nothing submits it.", examples.PROPOSE)
    return None
