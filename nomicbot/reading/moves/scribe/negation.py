"""Turns a suggestion into its opposite, by swapping "shall" with "shall not" and the like."""

import re

from nomicbot.english.text import straighten

_CONTRACTED = {
    "cannot": "can", "can't": "can", "shan't": "shall", "won't": "will", "mustn't": "must",
    "shouldn't": "should",
}  # fmt: skip
_VERB = re.compile(
    r'"[^"]*"|\bclause:.*?\bend\s+clause\b'
    rf"|(?<!\bthe )(?<!\bat )(?<!\bfree )\b(?:(?P<short>{'|'.join(_CONTRACTED)})"
    r"|(?P<verb>shall|must|should|will|can|(?-i:may|MAY))(?P<denied>\s+(?:not|never))?)\b(?!'\w)",
    re.IGNORECASE | re.DOTALL,
)


def negate(text: str) -> str:
    """Words in quotation marks and in clauses stay as they are. So does a text with no such verb."""
    pieces, at = [], 0
    for found in _VERB.finditer(straighten(text)):
        if written := found["short"] or found["verb"]:
            pieces += [text[at : found.start()], _opposite(written, bool(found["denied"]))]
            at = found.end()
    return "".join([*pieces, text[at:]])


def _opposite(written: str, denied: bool) -> str:
    verb = written.lower()
    new = _CONTRACTED.get(verb) or (verb if denied else "cannot" if verb == "can" else f"{verb} not")
    return new.upper() if written.isupper() else new.capitalize() if written[0].isupper() else new
