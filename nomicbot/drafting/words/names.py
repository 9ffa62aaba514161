"""One name for each thing that a rule counts, across all its sentences."""

import re
from collections.abc import Sequence

from nomicbot.english.nouns import MEASURES, plural, singular
from nomicbot.english.numbers import NUMBER_WORD

_MEASURED = re.compile(
    rf"\b({'|'.join(MEASURES)})s? of (?!(?:the|account|currency)\b|[0-9]|{NUMBER_WORD})(\w+)"
)
_ODD_ENDINGS = (("ie", "ies"), ("us", "i"))  # "Spendies" is no plural of "Spendy".
_COUNTING = rf"\b(?i:the|that|single|unique|an?|each|per|no|any|their|eir|your|his|{NUMBER_WORD})|[0-9]"
_NAMED = re.compile(rf"(?:{_COUNTING}) ((?:[A-Z][a-z]+ )*)([A-Z][a-z]+)\b")


def without_measures(texts: Sequence[str]) -> list[str]:
    """A rule that counts "bushels of wheat" counts wheat, also where it says only "bushels"."""
    goods: dict[str, set[str]] = {}
    for measure, name in _MEASURED.findall(" ".join(texts)):
        goods.setdefault(measure, set()).add(name)
    plain = [_MEASURED.sub(r"\2", re.sub(rf"\ban? (?={_MEASURED.pattern})", "one ", text)) for text in texts]
    for measure, (name, *others) in goods.items():
        counted = rf"([0-9]|\b(?:{NUMBER_WORD}|no|an?|the|per|each)) {measure}s?\b"
        plain = [text if others else re.sub(counted, rf"\1 {name}", text) for text in plain]
    return plain


def with_full_names(texts: Sequence[str], currencies: Sequence[str]) -> list[str]:
    """After "the Chartreuse Goose", "the Goose" is that one, unless a sentence sets the two side by side."""
    named = [(at, *found) for at, text in enumerate(texts) for found in _NAMED.findall(text)]
    for noun in {singular(noun) for _, _, noun in named} - {
        "Point",
        *map(singular, map(str.title, currencies)),
    }:
        uses = [(at, kind) for at, kind, word in named if singular(word) == noun]
        kinds, bare = {kind for _, kind in uses if kind}, {at for at, kind in uses if not kind}
        if len(kinds) == 1 and uses[0][1] and bare.isdisjoint(at for at, kind in uses if kind):
            short = rf"({_COUNTING}) ({noun}|{plural(noun)})\b(?! [A-Z])"
            texts = [re.sub(short, rf"\1 {uses[0][1]}\2", text) for text in texts]
    for one, several in _ODD_ENDINGS:
        for root in {*re.findall(rf"\b(\w{{3,}}){several}\b", " ".join(texts))}:
            texts = [re.sub(rf"([0-9]|\bone) {root}{one}\b", rf"\1 {root}{several}", text) for text in texts]
    # There is no one "Ink" in a rule that counts 3 of it.
    for noun in {*re.findall(r"\b(?:[2-9]|[0-9]{2,}) ([A-Za-z]+)\b", " ".join(texts))}:
        texts = [
            re.sub(rf"\b(ha(?:s|ve|ven't)|got|lacks?) the {noun}\b(?! \w*[^\W\s])", r"\1 enough", text)
            for text in texts
        ]
    return [*texts]
