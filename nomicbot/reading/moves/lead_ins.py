"""Lines that lead into a move which the sender is only showing: "If I were you I would play"."""

from nomicbot.reading.engine.page import TokenPage, vocabulary

SHOWN = "It is given as an example or a report."
_DOING = vocabulary(
    """play playing move moving write writing say saying send sending type typing try trying do doing go
    going use using put post posting reply answer enter be been done gone written"""
)
_DID = vocabulary("played moved wrote said sent typed tried did went used posted replied answered was were")
_POINTING = vocabulary("this these something like with as follows instead the following for to here")
_EXAMPLE = vocabulary("example instance")
_TRAILING = vocabulary(": , - -- – — ... …")
_UNREAL = vocabulary(
    """would i'd you'd we'd could might should wouldn't shouldn't don't never suppose supposing imagine almost
    nearly tempted thinking considering considered was were if tomorrow hypothetically"""
)
_LATER = vocabulary("week turn time round")
_PRAISE = vocabulary("well nicely that enough being beautifully")
_LONGEST = 40
# A lead-in ends with one of these.
ENDINGS = _DOING | _DID | _POINTING | _EXAMPLE | _TRAILING | {"."}


def is_a_wish(said: list[str]) -> bool:
    """ "I would like to play" is only polite."""
    return any(
        word in ("would", "i'd") and said[n + 1 : n + 3] in (["like", "to"], ["love", "to"])
        for n, word in enumerate(said)
    ) and (said[-1] in _DOING or said[-1] in _POINTING)


def _unreal(said: list[str]) -> bool:
    later = any(word == "next" and said[n + 1] in _LATER for n, word in enumerate(said[:-1]))
    return later or (not _UNREAL.isdisjoint(said) and not is_a_wish(said))


def only_shows(page: TokenPage, sentence: int, at: int) -> bool:
    """The sentence that ends a line just before `at` offers what follows as supposed, or as history."""
    stopped = page.words[at - 1] == "."
    if stopped and page.words[sentence] not in ("here", "here's", "below"):
        return False
    said = [word for word in page.words[max(sentence, at - _LONGEST) : at] if word[0].isalnum()]
    page.spend(len(said) // 4)
    if len(said) < 2:
        return False
    if stopped:  # "Here is what I would have played."
        return not {"what", "how"}.isdisjoint(said) and (said[-1] in _DID or _unreal(said))
    if said[-2] == "for" and said[-1] in _EXAMPLE:
        return True
    verb = len(said) - 1
    while verb and said[verb] in _POINTING:
        verb -= 1
    if said[verb] in _DID and verb:
        return said[verb - 1] not in _PRAISE and said[0] not in ("as", "like")
    return said[verb] in _DOING and _unreal(said)


def breaks_for_it(page: TokenPage, at: int) -> bool:
    """The writer began this line on purpose."""
    return page.breaks[at] > 1 or not (page.after_full_line(at) or page.wraps(at))
