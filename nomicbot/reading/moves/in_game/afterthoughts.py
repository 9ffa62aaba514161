"""Words that lean on a move before them: a correction of it, or a second deed with the same goods."""

import re
from collections.abc import Callable

from nomicbot.english.nouns import counted, singular
from nomicbot.english.numbers import NUMBER_WORD, read_whole

_NUMBER = rf"(?:[0-9]{{1,9}}|{NUMBER_WORD})\b"
_PAUSE = r"[\s,.:;!()—–-]"
_SLIP = rf"(?:(?:oops|whoops|sorry|actually|no|wait|hang on|hold on|er+m?|or rather|well|oh|ok){_PAUSE}+)"
_CORRECTION = re.compile(
    rf"""(?ix)(?:^|(?<=[,;(—–-])\s*)(?:
        {_SLIP}*(?:(?:let's\ |better\ )?(?:make|change)\ (?:that|it(?=\ (?:to\ )?{_NUMBER}))
            |I\ meant(?!\ to\ do\b)|I\ mean(?=,?\ (?:to\ )?(?:{_NUMBER}|(?!I\b)(?-i:[A-Z])))|correction|typo
            |(?:that|it)\ should\ (?:be|say|read|have\ been)(?=\ (?:to\ )?(?:{_NUMBER}|(?-i:[A-Z])))
            |(?:please\ )?(?:scratch|scrap|strike|cancel|ignore|disregard|forget|undo)\ (?:that|it|the\ above)
            |never\ ?mind(?={_PAUSE}*$)|I\ take\ (?:that|it)\ back|(?:I(?:'ve|\ have)?\ )?changed\ my\ mind
            |on\ second\ thoughts?|no,?\ wait|(?:wait|actually),?\ no(?={_PAUSE}*$|[,.]))\b
        |{_SLIP}+(?=(?:not\ |just\ |only\ |to\ )?(?:{_NUMBER}(?:\ \w+)?|(?P<name>(?-i:[A-Z])\w+))
            (?:,?\ not\ \w+)?{_PAUSE}*$)
        |^(?=\w.*\binstead{_PAUSE}*$))"""
)
_LOT = re.compile(rf"(?i)(?<!for )(?<!with )\b(an?|my|the|another|{_NUMBER})(?: more| of my)? (?=([a-z]+))")
_PRONOUN = re.compile(
    rf"(?i)(?<= )(?:(?P<all>them(?: both| all)?|(?:both|all)(?: of them)?)|it"
    rf"|(?P<some>{_NUMBER})(?: of them)?)"
    r"(?: back| again| straight away| right away)*(?=$|[,.!]| (?:to|for|from|on|at|too|now)\b)"
)


def correction_in(words: str, is_another: Callable[[str], bool]) -> str | None:
    """What is meant instead, which may be nothing, if the words correct what came before them."""
    found = _CORRECTION.search(words)
    if not found or (found["name"] and not is_another(found["name"])):
        return None
    return words[found.end() :]


def value_in(correction: str) -> str:
    """The one number or word that it gives: the 2 of "to 2, not 3"."""
    bare = re.sub(r"(?i),? not \w+|\b(?:to|just|only|please|sorry|instead)\b", "", correction)
    return " ".join(re.findall(r"\w+(?:[./]\w+)?", bare))


def without_pronoun(deed: str, before: str, is_goods: Callable[[str], object]) -> str | None:
    """After "I buy a potion", "I drink it" is "I drink a potion"."""
    lots = [lot for lot in _LOT.findall(before) if is_goods(lot[1])]
    if not lots or not (pronoun := _PRONOUN.search(deed)):
        return None
    count, thing = lots[-1]
    many = read_whole(count if pronoun["all"] else pronoun["some"] or "1") or 1
    one = f"{'an' if thing[0] in 'aeiou' else 'a'} {singular(thing)}"
    return deed[: pronoun.start()] + (one if many == 1 else counted(many, thing)) + deed[pronoun.end() :]
