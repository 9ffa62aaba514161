"""Everyday sentences that share no verb with the move that they mean, put into that move's words."""

import re
from collections.abc import Callable, Iterable, Iterator

from nomicbot.english.nouns import plural
from nomicbot.english.numbers import NUMBER_WORD, read_whole
from nomicbot.english.text import straighten
from nomicbot.reading.engine.courtesies import NO, YES

_LEAD = r"(?:(?:ok|okay|so|right|hey|hi|oi|well|then|tell you what)\b[\s,:!-]*)*"
_CLOSE = r"(?:,? (?:please|then|deal|ok|if you like))?[\s.!?]*"
_LOT = (
    rf"(?:([0-9]{{1,9}}|{NUMBER_WORD})(?: of (?:my|your|his|her|their))?|an?|my|your|his|her|their|that)"
    r" ([a-z]+(?: (?!in\b|then\b|please\b)[a-z]+)??)"
)
_FOR = "(?:in (?:exchange|return) )?for"
_WILLING = (
    r"(?:I'll|I will|I'd|I can|I could|(?:can|could|shall) I|how about I|(?:do you )?(?:want to|wanna))"
)
_TERMS = f"{_LOT} {_FOR} {_LOT}{_CLOSE}"
_GIVES = re.compile(
    rf"(?i){_LEAD}(?:{_WILLING} (?:give|pay|offer|swap|trade)|I (?:offer|give)|how about"
    rf"|(?:will|would) you (?:take|accept))(?: you)? {_TERMS}"
)
_WANTS = re.compile(rf"(?i){_LEAD}(?:{_WILLING} buy|(?:will|would|can) you (?:give|sell|swap) me) {_TERMS}")
_HANDS = re.compile(
    rf"(?i){_LEAD}(?:(?:here(?: you (?:go|are))?,? )?have|here(?:'?s| is| are)) {_LOT}(?: for you)?[.!]*"
)
_MINE_IS = re.compile(rf"(?i){_LEAD}my ([a-z]+)(?: is|:) ((?:[0-9]+|{NUMBER_WORD})(?: [a-z]+)?)[.!]*")
_READY = re.compile(
    rf"(?i){_LEAD}(?:let's |(?:can|could|shall) we |I propose (?:that )?(?:we |to )?)?"
    rf"(?:enact|adopt|add|use|try|have) the (?=.*ready[ -]?made)(.+?){_CLOSE}"
)
_WORDS_OF_THE_SHELF = re.compile(r"""(?i)ready[ -]?made|\b(?:rule|one|called)\b|["']""")
_POLITE = r"(?:[\s,.!]*\b(?:ok|okay|great|thanks|thank you|cheers|please|then|sorry|mate)\b)*[\s,.!]*"
_ANSWERS = {
    "accept": rf"""(?:it's\ a\ |you've\ got\ a\ )?deal|done|sold|you're\ on|(?:I\ )?accept(?:ed)?
        |I'll\ take\ (?:it|that)|{YES}|sure|ok|okay|agreed|go\ on|sounds\ good""",
    "decline": rf"no\ deal|no\ way|no\ chance|{NO}|(?:I\ )?declined?|(?:I'll\ )?pass|not\ interested",
}


def _without(name: str, sentence: str) -> str:
    return re.sub(rf"(?i),? ?(?:\bto )?@?\b{re.escape(name)}\b(?!'),?", "", sentence).strip(" :-")


def as_an_offer(sentence: str, to: str, is_counted: Callable[[str], bool]) -> str | None:
    """ "Cat, I'll give you 3 coins for a biscuit". `to` is the name as it is written there."""
    words = _without(to, straighten(sentence))
    found = _GIVES.fullmatch(words) or _WANTS.fullmatch(words)
    if not found:
        return None
    lots = [found.group(1, 2), found.group(3, 4)][:: 1 if found.re is _GIVES else -1]
    # "Your biscuits" does not say how many.
    if not all(is_counted(thing.lower()) and (count or thing != plural(thing)) for count, thing in lots):
        return None
    given, asked = (f"{read_whole(count) if count else 1} {thing}" for count, thing in lots)
    return f"I offer {to} {given} for {asked}."


def as_a_gift(sentence: str, to: str, is_counted: Callable[[str], bool]) -> str | None:
    """ "Here Dev, have 2 coins"."""
    found = _HANDS.fullmatch(_without(to, straighten(sentence)))
    if not found or not is_counted(found[2].lower()) or (not found[1] and found[2] == plural(found[2])):
        return None
    return f"I give {read_whole(found[1]) if found[1] else 1} {found[2]} to {to}."


def as_a_deed(sentence: str) -> str | None:
    """ "My bid is 3" for "I bid 3"."""
    found = _MINE_IS.fullmatch(sentence)
    return f"I {found[1]} {found[2]}." if found else None


def as_an_enactment(sentence: str, shelf: Iterable[str]) -> str | None:
    """ "Let's use the ready-made trades rule"."""
    found = _READY.fullmatch(straighten(sentence))
    name = " ".join(_WORDS_OF_THE_SHELF.sub("", found[1]).lower().split()) if found else ""
    return f'I propose: {{ Enact the ready-made rule "{name}". }}' if name and name in shelf else None


def as_answers(sentence: str, offerers: Iterable[str]) -> Iterator[str]:
    """ "Deal!" or "No thanks", as the answer to an offer by each of these."""
    for name in offerers:
        words = _without(name, straighten(sentence))
        for verb, answer in _ANSWERS.items():
            if re.fullmatch(rf"(?ix)(?-x:{_POLITE})(?:(?:{answer})[\s,.!]*){{1,3}}(?-x:{_POLITE})", words):
                yield f"I {verb} {name}'s offer."
