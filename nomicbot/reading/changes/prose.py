"""Tells the plain text of a new rule from an attempt to change the rules."""

import re

from nomicbot.english.numbers import NUMBER_WORDS, read_roman, read_whole
from nomicbot.english.text import flatten, straighten
from nomicbot.reading.changes.words import FIRST_TEXT, pattern

_START = r"^\W{0,4}(?:<bullet> )?(?:(?:<then>|please|now|so|let's|let us|that|I (?:propose|move|suggest)(?: to| that we| we)?),? ){0,3}"
_DONE = (
    r"(?:amended|repealed|replaced|deleted|removed|struck|stricken|changed|modified|altered|appended|prepended"
    r"|inserted|added|renumbered|retitled|renamed|rewritten|reworded|revoked|rescinded|abolished|transmuted"
    r"|re-?enacted|suspended|dropped|copied|swapped|merged|updated|revised|scrapped|substituted|edited)\b"
)
_ABLE = r"\b(?:may|can|cannot|can't|not|never|who|whoever|which)\b"
_A_RULE = r"\b(?:<rule>|rule (?:(?:en)?titled|called|named|about|on)\b|rule <text>|rule (?:%s)\b)" % "|".join(
    sorted(NUMBER_WORDS)
)
# Each of these, in a sentence that was not understood, shows that the author meant to change a rule.
_SIGNS = (
    _START + r"(?:amend|repeal|re-?enact|enact|retitle|renumber|transmute|append|prepend|reword|rescind)\b",
    _START + r"(?:<verb>|create|make|attach|drop|move|swap|put|give|set)\b.*(?:\brules?\b|<text>|<clause>"
    r"|\b(?:paragraph|sentence|wording|clause)\b)",
    _START
    + rf"(?:new rule\b ?[:-]|(?:in|to|from) {_A_RULE}[,:\s].*(?:<verb>|<text>|\bbecomes?\b|\bshould\b))",
    rf"^(?!.*{_ABLE}).*\b(?:<verb>|abolish|scrap|drop|revoke|rescind|rid of|repeals|amends|replaces) (?:\S+ ){{0,5}}{_A_RULE}",
    rf"{_A_RULE}(?:(?!{_ABLE}).)*\b{_DONE}",
    rf"{_A_RULE}\S* (?:\S+ ){{0,4}}(?:no longer|(?:now|should|shall|will|to) (?:now )?(?:reads?|says?|go)|becomes?|ceases"
    r"|(?:is|be) (?:now|hereby|void|null|made|(?:im)?mutable|fundamental))\b",
    r"<text>,? (?:\S+ ){0,6}(?:replaced|appended|prepended|inserted|substituted|struck|(?:changed|amended) to)\b",
    r"\b(?:all|every|each|the) (?:\w+ ){0,3}rules? (?:is|are) (?:hereby|repealed\W*$|renumbered)",
    r"\bhereby (?:amend|repeal|enact)",
)
# A rule may tell players to remove a token, but a proposal that opens so is giving an order.
_OPENING_ORDER = _START + (
    r"(?!\w+(?:ed|ing)\b)(?:<verb>|abolish|scrap|revoke|increase|decrease|reduce|raise|lower|extend|shorten|get rid|award)"
    r" (?!(?:is|are|of|shall|must|may|can)\b)"
)
_SMALL_WORDS = frozenset(["a", "an", "and", "as", "at", "by", "for", "from", "in", "is", "of", "on", "or", "the", "to", "with", "&"])


def sign_of_change(text: str) -> str | None:
    """The first sentence that seems to change an existing rule, or to give an order to the rulekeeper."""
    for n, sentence in enumerate(re.split(r"(?<=[.!?])[\"')]?\s+|\n\s*\n|:\s+(?=[A-Z])", _masked(text))):
        sentence = " ".join(sentence.split())
        for at in range(0, len(sentence), 300):
            words = sentence[at : at + 400]
            if any(pattern(sign).search(words) for sign in _SIGNS):
                return words
        if n == 0 and pattern(_OPENING_ORDER).match(sentence):
            return sentence
    return None


def _masked(text: str) -> str:
    return re.sub(r'"[^"]{0,2000}?([.!?]?)"', chr(FIRST_TEXT), straighten(text))


def is_remark(sentence: str, leading: bool) -> bool:
    """Whether words among instructions are surely no instruction, condition or rule themselves."""
    binding = r"\b(?:<verb>|shall|must|may|can|cannot|hereby|if|unless|only|except|until|effect|not|gains?|loses?|wins?)\b"
    if pattern(rf"{binding}|<text>|<clause>|<rule>").search(sentence):
        return False
    chatter = (
        r"(?:this (?:proposal |change |amendment )?(?:just |simply |should )?(?:fix|clarif|clean|tid|clos|address)"
        r"|I (?:think|believe|hope|feel|know)|thanks|thank you|cheers|sorry)"
    )
    # A title or a verse: short lines that do not close as a sentence does.
    heading = leading and not sentence.rstrip().endswith((".", "!", ",", ":")) and len(sentence) < 120
    return bool(pattern(chatter).match(sentence)) or (heading and not pattern(_OPENING_ORDER).match(sentence))


def split_title(text: str) -> tuple[str | None, str]:
    """Takes a heading in title case off the front of unquoted text."""
    found = re.match(r"([A-Z][^.:\n]{2,60})(?:\. ?\s*|\n\s*\n\s*)(?=[A-Z])", text)
    words = found[1].split() if found else []
    if found and all(word[0].isupper() or word in _SMALL_WORDS for word in words) and not found[1].isupper():
        if (len(words) > 1 and words[-1] not in ("St", "Mr", "Dr", "Mrs")) or "\n" in found[0]:
            return found[1].strip(), text[found.end() :]
    return None, text


def stated_number(text: str) -> int | None:
    """The number that a rule asks for in its own text."""
    found = pattern(
        r"\b(?:this rule|(?:any|the) new rule resulting from this \w+) (?:shall be|will be|is) "
        r"(?:(?:given|assigned) (?:the )?(?:rule )?num\w+|numbered) (<number>)(?:\.|$)"
    ).search(text)
    return found and (int(found[1]) if found[1].isdigit() else read_roman(found[1]))


def disagreeing_numbers(text: str) -> list[str]:
    """Warnings for numbers such as "two (4)"."""
    warnings = []
    for found in re.finditer(r"\(([0-9][0-9,]{0,12})\)", text):
        words = text[max(0, found.start() - 80) : found.start()].split()[-6:]
        phrases = (" ".join(words[n:]) for n in range(len(words)))
        spelt = next((p for p in phrases if p[0].isalpha() and read_whole(p) is not None), None)
        if spelt and read_whole(spelt) != read_whole(found[1]):
            warnings.append(f'The number "{spelt} {found[0]}" disagrees with itself.')
    for found in re.finditer(r"\b([0-9]{1,9})\s\(([A-Za-z\s-]{3,40})\)", text):
        if read_whole(found[2]) not in (None, int(found[1])):
            warnings.append(f'The number "{flatten(found[0])}" disagrees with itself.')
    return warnings
