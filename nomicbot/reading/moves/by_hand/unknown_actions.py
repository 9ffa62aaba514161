"""Sentences in which the sender seems to do something, though they are no move that the bot knows."""

from collections.abc import Sequence

from nomicbot.english.text import flatten, shorten
from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.limits import PastLimit
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import after_adverbs
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import mood

# After "I", these tell of the writer's mind, or of another time. Any other verb may be an act.
_NO_ACT = vocabulary(
    """am was have had did will would shall should can could may might must cannot don't didn't can't won't
    haven't wasn't wouldn't couldn't not never think believe feel guess suppose suspect hope wish want need
    like love hate prefer know see understand mean wonder doubt agree disagree expect assume imagine presume
    remember recall forget realise realize note notice say argue suggest recommend consider find read tend
    appreciate apologise apologize thank admit fear seem look try keep just really only actually probably
    certainly personally already always often even thought said wrote made took gave got saw knew meant
    contend reckon became forgot went came sent told found left felt"""
)
MOST_LISTED = 10


def unknown_actions(lines: Sequence[Line], known: Sequence[str]) -> list[str]:
    """`known` has the passages that were read as moves or queried."""
    try:
        found = _actions(TokenPage(lines), [flatten(words) for words in known])
    except PastLimit:
        return []
    return list(dict.fromkeys(found))[:MOST_LISTED]


def _actions(page: TokenPage, known: list[str]) -> list[str]:
    found, at, sentence = [], 0, 0
    while at < page.size:
        if page.ends_sentence(at):
            sentence = at + page.stops(at)
        if not page.is_word(at) and (enclosed := enclosures.enclosure(page, at)):
            at = enclosed.end
        elif page.words[at] == "i" and _acts(page, sentence, at):
            end = max(sentence_end(page, at + 1), at + 2)
            opening = flatten(page.flat(at, min(end, at + 5)))
            if not any(opening in words for words in known):
                found.append(shorten(page.flat(sentence if at - sentence < 20 else at, end), 300))
            at = end
        else:
            at += 1
    return found


def _acts(page: TokenPage, sentence: int, at: int) -> bool:
    verb = page.words[after_adverbs(page, at + 1)]
    if not verb.isalpha() or verb in _NO_ACT or verb.endswith("ed") or page.uncertain(at, at + 1):
        return False
    moods = mood.lead_in(page, sentence, at), mood.follow_up(page, at + 1)
    return mood.Mood.TALK not in moods and mood.Mood.HEDGED not in moods
