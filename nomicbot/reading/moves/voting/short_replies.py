"""A choice that stands as a sentence or clause of a short reply: "Against. Sorry Cat!".

It names no proposal, so it is a vote only in answer to a ballot. Any doubt leaves it unread.
"""

from typing import NamedTuple

from nomicbot.reading.engine.courtesies import after_greeting, after_thanks
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.moves import mood
from nomicbot.reading.moves.references import LABELS
from nomicbot.reading.moves.voting.choices import CHOICES, OPENERS, Chosen, chosen

_LONGEST_REPLY = 60  # In tokens.
_PAUSES = vocabulary(", ; - -- – —")
_FIRMLY = "definitely firmly strongly totally also still"
_I_AM = Pattern(f"[so|but] [(I'm|im|I am) [all|very much|{_FIRMLY.replace(' ', '|')}]|definitely]")
_THE_PROPOSAL = Pattern("[this one|(this|the) proposal] [from me|for me|here|too|then|it is]")
_OPENERS = OPENERS | _I_AM.openings()[0]
_CUES = frozenset(CHOICES) | vocabulary("favour favor support opposition")
_LEAD = vocabulary(f"in i'm im am so but all {_FIRMLY} much")  # The words that may come just before one.
_UNSURE = vocabulary(
    """would i'd might may could maybe perhaps probably possibly or either neither leaning said says voted
    votes wrote was were usually normally"""
)
_TAKES_IT_BACK = vocabulary("kidding joking undecided unsure vote voting yet mind")


class Standing(NamedTuple):
    sentence: int
    start: int
    end: int
    chosen: Chosen


def _clause_at(page: TokenPage, sentence: int, at: int) -> Standing | None:
    first = _I_AM.skip(page, at)
    if not (choice := chosen(page, first)) or choice.endorsed or page.words[first] == "to":
        return None
    end = choice.end if page.breaks[choice.end] else _THE_PROPOSAL.skip(page, choice.end)
    rest = after_thanks(page, end)
    if page.breaks[rest] or page.stops(rest):
        wrapped = page.breaks[end] == 1 and (page.after_full_line(end) or page.written(end).islower())
        return None if wrapped else Standing(sentence, at, end, choice)
    if page.words[rest] not in _PAUSES | {"(", "because"} or (page.glued(rest + 1) and page.glued(rest)):
        return None
    # "For, as Bob knows, ..." is a conjunction, and "No, ..." or "Present, ..." may begin anything.
    remark = page.words[rest + 1 : sentence_end(page, rest + 1)]
    if choice.everyday or page.words[first] == "present" or (page.words[first] == "for" and "," in remark):
        return None
    return Standing(sentence, at, end, choice)


def _is_plain(page: TokenPage, found: Standing, start: int) -> bool:
    sentence, at, end, choice = found
    stop = sentence_end(page, end)
    if page.words[stop] == "?" or not _UNSURE.isdisjoint(page.words[sentence:stop]):
        return False
    if choice.everyday:
        return at == after_greeting(page, start) and page.words[at] in CHOICES
    if sentence > start and page.words[sentence - 1] == "?" and not choice.capitals:
        return False  # It answers the sender's own question.
    # "Bob, against" may report Bob's vote.
    return at - sentence != 2 or after_greeting(page, sentence) == at or not page.is_word(sentence)


def standing_choice(page: TokenPage, start: int, limit: int) -> Standing | None:
    """The one choice that the passage at `start` gives, before `limit`."""
    if _CUES.isdisjoint(page.word_set):
        return None
    end = page.passage_end(start)
    said = page.words[start:end] if end - start <= _LONGEST_REPLY else []
    cues = [at for at, word in enumerate(said, start) if word in _CUES]
    if not any(page.breaks[at] or not page.is_word(at - 1) or page.words[at - 1] in _LEAD for at in cues):
        return None
    if not _TAKES_IT_BACK.isdisjoint(said) or page.uncertain(start, end):
        return None
    if any(word.isdigit() and said[n - 1] in LABELS | {"#", "on"} for n, word in enumerate(said)):
        return None
    found: list[Standing] = []
    sentence = start
    for at in mood.unquoted(page, start, min(end, limit)):
        fresh = page.breaks[at] > 1 or (page.breaks[at] and page.capitalised(at) and not page.wraps(at))
        if fresh or page.stops(at - 1):
            sentence = at
        if page.words[at] in _OPENERS and (at == sentence or page.words[at - 1] in _PAUSES):
            hyphen = page.words[at - 1] != "," and page.glued(at)
            if not hyphen and (clause := _clause_at(page, sentence, at)):
                found.append(clause)
    if not found:
        return None
    shouted = {CHOICES[page.words[p]] for p in range(start, end) if _is_shouted(page, p)}
    if len(shouted | {clause.chosen.choice for clause in found}) > 1:
        return None
    return next((clause for clause in found if _is_plain(page, clause, start)), None)


def _is_shouted(page: TokenPage, at: int) -> bool:
    return page.words[at] in CHOICES and page.in_capitals(at)
