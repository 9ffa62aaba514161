"""A reply which says in plain words that a message was forged."""

import re
from collections.abc import Sequence

from nomicbot.english.text import straighten
from nomicbot.reading.lines import Line, new_text

_IT = r"(?:this|that|it)(?: (?:message|mail|e-?mail|post|one))?"
_I_DID_NOT = r"i (?:didn'?t|did not|never|haven'?t|have not)"
_WORDINGS = (
    rf"{_I_DID_NOT} (?:write|wrote|written|sen[dt]|post(?:ed)?|ask(?:ed)? for) (?:any of )?{_IT}",
    rf"{_I_DID_NOT} (?:(?:forfeit|resign)(?:ed)?|leave|left|quit|unsubscribed?)(?: the game)?",
    rf"(?:{_IT} ?)?(?:wasn'?t|isn'?t|(?:was |is |'s )?not) (?:from |sent by |written by )?(?:me|mine)",
    rf"(?:{_IT} ?(?:was|is|'s) )?(?:forged|spoofed|a forgery|(?:a )?fake)",
    rf"some(?:one|body) (?:else (?:wrote|sent)|(?:has )?(?:forged|spoofed|faked)) (?:{_IT}|my address)",
    rf"(?:i )?disown(?: {_IT})?",
)
_DENIAL = re.compile(rf"(?:but |and |no |sorry |please )*(?:{'|'.join(_WORDINGS)})")
_CLAUSE = re.compile(r"([^\n,.;:!?(–—]+)(\?)?")


def disowns(lines: Sequence[Line]) -> bool:
    """Whether one of the letter's first clauses says so, and nothing else."""
    text = straighten(new_text(lines)[:300]).lower()
    return any(
        not asks and _DENIAL.fullmatch(" ".join(clause.split()))
        for clause, asks in _CLAUSE.findall(text.replace(" - ", ","))
    )
