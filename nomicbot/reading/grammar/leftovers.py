"""Sentences that fit no form, yet have the words of a move. They are queried, so that no move is lost."""

from typing import NamedTuple

from nomicbot.reading.grammar import judgements, mood, pairs
from nomicbot.reading.grammar.forms import Reading, near_miss, sentence_end
from nomicbot.reading.grammar.page import Page, vocabulary


class Sign(NamedTuple):
    """One of the cues, and later in the sentence one of the topics."""

    cues: frozenset[str]
    topics: frozenset[str]
    hint: str
    capitals: bool = False  # The topic must be written in capitals.


_ASKS = vocabulary(
    """request require demand announce declare confirm confirmation wish want desire consent apply ask cause
    flip choose seek hereby exercise invoke"""
)
_SUBMITS = vocabulary("submit create present offer introduce")
_SIGNS = (
    Sign(_ASKS, vocabulary("register registration registered citizenship join"), "I join the game as Alice."),
    Sign(_ASKS, vocabulary("deregister deregistration deregistered forfeit"), "I forfeit the game."),
    Sign(vocabulary("vote cast"), vocabulary("for against present abstain endorse"), pairs.HINT, True),
    Sign(
        vocabulary("judge find rule judgement judgment verdict"), judgements.VERDICTS, judgements.HINT, True
    ),
    Sign(_SUBMITS, vocabulary("proposal proposals"), 'I propose "Title": { the text }'),
    Sign(
        _SUBMITS | vocabulary("call initiate file"), vocabulary("cfj cfjs"), "I call for judgement: { ... }"
    ),
)
_TOPICS = frozenset().union(*(sign.topics for sign in _SIGNS))
# The sentence is about the past, the future, a belief or what is not so.
_NOT_NOW = vocabulary(
    """would could should might may will shall can cannot can't not never don't didn't haven't won't wouldn't
    intend plan expect hope think believe guess suspect was had did proto recommend urge suggest argue"""
)
_THIRD_PERSON = {
    "registers": "I join the game as Alice.",
    "deregisters": "I forfeit the game.",
    "votes": pairs.HINT,
}
_WHY = "It may be a move, but I cannot be sure of it."
_LONGEST = 40


def about_oneself(page: Page, at: int) -> Reading | None:
    """A sentence from its "I" onwards."""
    ahead = page.words[at : at + _LONGEST]
    page.spend(2)
    if _TOPICS.isdisjoint(ahead) or page.words[at + 1].endswith("ed"):
        return None
    cued: list[Sign] = []
    for position in mood.unquoted(page, at + 1, min(sentence_end(page, at + 1), at + _LONGEST)):
        word = page.words[position]
        if word in _NOT_NOW or word == "i":
            return None
        for sign in cued:
            if word in sign.topics and (page.in_capitals(position) or not sign.capitals):
                return near_miss(at + 1, _WHY, sign.hint)._replace(last_resort=True)
        cued += [sign for sign in _SIGNS if word in sign.cues]
    return None


def opening(page: Page, at: int) -> Reading | None:
    """ "Alice registers.", or a verdict that stands alone."""
    verb = at + 1 + (page.words[at + 1] == "hereby")
    if page.words[verb] in _THIRD_PERSON and page.is_word(at) and not page.breaks[verb]:
        choice = page.words[verb + 1] in ("for", "against") and page.in_capitals(verb + 1)
        if choice if page.words[verb] == "votes" else page.ends_sentence(verb + 1):
            return near_miss(verb + 1, "Only your own moves count.", _THIRD_PERSON[page.words[verb]])
    if page.words[at] in ("true", "false") and page.in_capitals(at) and page.ends_sentence(at + 1):
        return near_miss(at + 1, "It may be a verdict, or only an opinion.", judgements.HINT)
    return None
