"""The text that loose words lead up to: what is proposed, suggested, or put to a judge."""

from typing import NamedTuple

from nomicbot.reading.engine import courtesies, enclosures
from nomicbot.reading.engine.page import DASHES, TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.moves.answering.remarks import Reply
from nomicbot.reading.moves.proposing.bodies import open_end

_FIELD = Pattern(
    """([the|my] [new|full|proposed|rule] (text|statement|question|rule|wording|body) (:|is :|reads :)
    |(the|my) (statement|claim|question|proposal|suggestion|rule) is [that|whether])"""
)
_TITLE = Pattern("(title|name) :")
_CALLED = Pattern("[,] (called|titled|entitled|named|call it)")
# A sentence that begins so speaks to the other players, and is no longer part of a rule.
_ASIDE = Pattern(
    """(thanks|thank you|cheers|thoughts|any thoughts|what do you|let me know|hope|hopefully|that should|I
    |im|ill|id|ive|sent from|ps|p . s|please (vote|let|add|put|judge|rule)|whos|discuss|lol|reason
    |rationale|arguments|argument|sorry|happy to|(no|yes) [,] (I|im)
    |(please|pls|kindly) (update|fix|correct|amend|change|revise) (it|this|that|accordingly|.))"""
)
OF_A_RULE = vocabulary(
    """must shall may cannot cant player players point points rule rules vote votes voting proposal proposals
    score winner win wins loses lose gains gain earns banned allowed forbidden required turn repeal amend
    enact judge bonus penalty mandatory compulsory"""
)
_GREETING = Pattern(courtesies.HELLO)


class Excerpt(NamedTuple):
    """The words themselves, and how plainly the letter marks them off."""

    words: str
    set_off: bool  # By a colon, quotation marks or a new line.
    span: range
    title: str | None = None


def text_after(reply: Reply, at: int) -> Excerpt | None:
    """What follows a lead-in that ends at a position."""
    page, title, set_off = reply.page, None, False
    for _ in range(12):
        named = _CALLED.skip(page, at)
        quoted = enclosures.block(page, named)
        if quoted and not title and (named > at or _heads_more(page, quoted.first, quoted.last, quoted.end)):
            title, at = page.flat(quoted.first, quoted.last).rstrip(","), quoted.end
        elif quoted:
            return Excerpt(page.exact(quoted.first, quoted.last), True, range(at, quoted.end), title)
        elif (field := _TITLE.skip(page, at)) > at and not title:
            at = page.line_end(at)
            title = page.flat(field, at)
        elif (field := _FIELD.skip(page, at)) > at:
            at, set_off = field, True
        elif not page.over(at) and not page.is_word(at) and not (page.breaks[at] and page.words[at] in "-*("):
            set_off |= page.words[at] in {":", *DASHES}
            at += 1
        else:
            break
    end = _end(reply, at)
    if sum(map(page.is_word, range(at, end))) < 2:
        return None
    return Excerpt(
        page.exact(at, end), set_off or (page.breaks[at] > 0 and not page.wraps(at)), range(at, end), title
    )


def sets_off(page: TokenPage, at: int) -> bool:
    """Whether a mark here would end a lead-in."""
    return page.words[at] in (":", '"', "{") or (page.words[at] in DASHES and not page.glued(at + 1))


def whole_text(reply: Reply) -> Excerpt | None:
    """All that a letter says, less its greeting and goodbye."""
    page, at = reply.page, 0
    if _GREETING.match(page, 0):
        at = page.line_end(0) if page.line_end(0) < 6 else courtesies.after_greeting(page, 0)
    well_wishing = (s.stop for s in reply.sentences[:-1] if at in s and "hope" in page.words[at : at + 2])
    return text_after(reply, next(well_wishing, at))


def _heads_more(page: TokenPage, first: int, last: int, end: int) -> bool:
    return last - first < 6 and page.words[last - 1] != "." and page.words[end] in (":", "-", "–", "—")


def _end(reply: Reply, start: int) -> int:
    page = reply.page
    end = open_end(page, start)
    for sentence in reply.all_sentences:
        if start < sentence.start < end:
            asks = page.words[sentence.stop - 1] == "?"
            signed = sentence.stop >= end and page.breaks[sentence.start] and len(sentence) < 4
            if asks or _ASIDE.match(page, sentence.start) or (signed and not page.stops(sentence.stop - 1)):
                return sentence.start
    return end
