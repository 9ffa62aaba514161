"""A change of vote that is asked for in the middle of other talk. It always comes back as a question."""

from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.moves import Vote
from nomicbot.reading.moves.answering.asked import Asked
from nomicbot.reading.moves.answering.remarks import Remark, Reply
from nomicbot.reading.moves.answering.stances import FIRM, VOTING, naming
from nomicbot.reading.moves.answering.weights import UNSURE, Heard

_ASKS_FOR_IT = Pattern(
    """(please|pls|plz|kindly|(can|could|would|will) you|(can|could|may) I|let me|I|im|ill|I (am|will)
    |(id like|I would like|I want|I need|I have|ive decided|im going) [you] to) [please|just|now]
    (change|changing|switch|switching|flip|flipping|swap|move|update|amend|alter|correct) my (vote|votes)"""
)


def changed_votes(reply: Reply, asked: Asked) -> list[Heard]:
    """On the proposals that the request names, or else the only one that it can mean."""
    page = reply.page
    if "my" not in page.word_set or page.word_set.isdisjoint(("vote", "votes")):
        return []
    found = (_ASKS_FOR_IT.match(page, at) for sentence in reply.sentences for at in sentence)
    if not (requests := [match.end for match in found if match]):
        return []
    return [
        heard
        for remark in reply.remarks(VOTING, naming(asked.open_votes, asked.in_hand))
        if any(remark.start < end < remark.end for end in requests)
        for heard in _changes(remark, asked)
    ]


def _changes(remark: Remark, asked: Asked) -> list[Heard]:
    words = remark.page.words
    wanted = [
        FIRM[sign.kind]
        for sign in remark.of(*FIRM)
        if words[sign.start - 1 - (words[sign.start - 1] in ("a", "an"))] == "to"
    ]
    if len(wanted) != 1 or remark.has("hedge", "later", "if", "report", "joke"):
        return []
    implied = asked.in_hand or asked.receipted or asked.voted
    elsewhere = any(map(str.isdecimal, words[remark.start : remark.end])) or remark.says("on")
    numbers = remark.numbers or (implied if len(implied) == 1 and not elsewhere else ())
    return [
        Heard(Vote(proposal=matter.number, about=matter.title, choice=wanted[0]), UNSURE, remark.sentence)
        for matter in asked.open_votes
        if matter.number in numbers
    ]
