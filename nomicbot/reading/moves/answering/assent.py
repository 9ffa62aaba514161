"""YES or NO, in any usual wording, at the head of a reply."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nomicbot.english.text import straighten
from nomicbot.reading.engine.courtesies import GREETINGS
from nomicbot.reading.lines import Line, Mark

_YES = r"""y|ye+s+|ye+a+h*|ye+p+|yup|yse|ya|yah|yeh|aye|ok|okay|sure|correct|right|exactly|indeed|absolutely
    |definitely|certainly|affirmative|confirm(?:ed)?|agreed|of\ course|please\ do|do\ it|spot\ on|that's\ it
    |go\ (?:ahead|on|for\ it)|i\ (?:did|do|accept)|what\ i\ meant|oui|ja|si|\+1|[👍✅✔☑👌]"""
_NO = r"""n|no+|nope|nah|nay|negative|wrong|incorrect|cancel|undo|never\ ?mind|take\ (?:it|that)\ back
    |(?:forget|drop|ignore)\ (?:it|that)|not\ (?:right|correct|quite|really|at\ all|what\ i\ meant)
    |i\ (?:didn't|did\ not|don't|do\ not)(?:\ mean)?|-1|[👎❌✖🚫]"""
_FILLER = rf"""please|pls|thanks?|thx|ta|you|cheers|sorry|oh|oops|ah|ha(?:ha)*|lol|that'?s|that|this|it'?s|it
    |is|was|i|bot|nomicbot|clerk|then|very\ much|quite|just|all|{"|".join(sorted(GREETINGS))}"""
_WORD = re.compile(rf"(?ix)(?:(?P<no>{_NO})|(?P<yes>{_YES})|{_FILLER})(?:(?![\w'])|(?<!\w))")
_GAP = re.compile(r"[^\w?👍✅✔☑👌👎❌✖🚫+-]+|[+-](?!1)")
_PAUSE = re.compile(r"[\n,.;:!(–—-]")
_TAKEN_BACK = re.compile(r"(?i)\?|(?:but|except|if|unless|although|though|only|not|idea|wait|maybe)\b")
_CORRECTS = re.compile(
    rf"""(?ix)(?:(?:{_FILLER}|whoops|actually)\W+)*(?:meant|should\ (?:be|have\ been)|make\ (?:it|that))
    (?:\ (?:to|vote|say|an?))*\ (?:for|against|yes|no|aye|nay|abstain)\s*(?:[,.!]|$)"""
)
_ONLY_POLITE = ("ok", "okay", "right", "sure")  # These may lead up to a NO.


class Assent(NamedTuple):
    """The answer, and the letter without it."""

    yes: bool
    rest: Sequence[Line]


def correction(lines: Sequence[Line]) -> Assent | None:
    """To a vote that was read loosely, "Oops, I meant against" is a NO that comes with the right one."""
    first = next((line.text for line in lines if line.mark is Mark.NEW and line.text.strip()), "")
    return Assent(False, [*lines]) if _CORRECTS.match(straighten(first[:300])) else None


def assent(lines: Sequence[Line]) -> Assent | None:
    """None unless the letter opens with a clause that says yes, or no, and nothing else."""
    first = next((n for n, line in enumerate(lines) if line.mark is Mark.NEW and line.text.strip()), 0)
    last = next((n for n in range(first, len(lines)) if lines[n].mark is not Mark.NEW), len(lines))
    text = "\n".join(line.text for line in lines[first:last])
    plain, at, end = straighten(text[:300]), 0, 0
    heard: list[re.Match[str]] = []
    while found := _GAP.match(plain, at) or _WORD.match(plain, at):
        at = found.end()
        if found.lastgroup:
            heard.append(found)
        if at == len(text) or (found.re is _GAP and _PAUSE.search(found[0])):
            end = at
    heard = [word for word in heard if word.end() <= end]
    firm = {word.lastgroup for word in heard if word[0].lower() not in _ONLY_POLITE}
    if not heard or len(firm) > 1 or (firm != {"no"} and _TAKEN_BACK.match(plain, end)):
        return None
    return Assent(firm != {"no"}, [*lines[:first], *map(Line, text[end:].splitlines()), *lines[last:]])
