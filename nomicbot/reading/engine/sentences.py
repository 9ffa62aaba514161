"""Where a clause or a sentence ends."""

from nomicbot.reading.engine.page import TokenPage, vocabulary

_NEW_CLAUSE = vocabulary(
    """and but because since as so though although however if unless provided assuming iff when until again
    too also now instead anyway then please here today thanks effective immediately forthwith otherwise only
    conditionally accordingly pls plz thx cheers lol haha"""
)
_COMMENT = vocabulary(
    "for with without on per by due in based under given after at from despite pursuant rather mostly mainly"
)


def breaks_off(page: TokenPage, at: int, comment: bool = False) -> bool:
    """The words so far stand on their own: "I register." but not "I register my dismay".

    With `comment`, a phrase such as "for these reasons" may follow.
    """
    if not page.is_word(at):
        joins = page.words[at] in ("-", "'", "/") and page.glued(at) and page.glued(at + 1)
        return page.breaks[at] > 0 or not (joins and page.is_word(at + 1))
    word = page.words[at]
    return (
        page.ends_sentence(at)
        or word in _NEW_CLAUSE
        or (comment and (word in _COMMENT or word[-3:] == "ing"))
    )


def sentence_end(page: TokenPage, at: int) -> int:
    """The position of the sentence's last mark, or of whatever follows it if it has none."""
    end = at
    while end < page.size and (page.words[end].isalpha() or not page.stops(end)):
        if page.breaks[end] and not page.wraps(end) and (page.breaks[end] > 1 or not _goes_on(page, end)):
            break
        end += 1
    page.spend(end - at)
    return end


def _goes_on(page: TokenPage, at: int) -> bool:
    if page.in_capitals(at) and page.written(at - 1).islower() and page.after_full_line(at):
        return True
    return page.words[at - 1] == "," or (page.written(at).islower() and page.words[at] in _NEW_CLAUSE)
