"""Where new words meet old. An edit that would garble a rule is not what its author meant."""

import re

from nomicbot.english.layout import Span
from nomicbot.english.text import shorten
from nomicbot.reading.changes.orders import RulePart
from nomicbot.reading.changes.script import Quoted
from nomicbot.reading.changes.vocabulary import UnclearChange

LONGEST_RULE = 200_000
_MOST_PLACES = 200
CLINGS = tuple(",.;:!?)]")
_GARBLED = re.compile(
    r"(?<!\.)\.\.(?!\.)|[,;] ?[,;.](?![.\w])|\.\)\.|(?:\A|\n\n) {0,40}[.,;]\s"
    # An item with nothing in it, or with two markers.
    r"|(?m:^ {0,40}(?:(?:\(?\w[.)]|[-*•+])$|(?:[-*•+] +[-*•+]|[0-9]+[.)] +[0-9]+[.)]) ))"
)
_CLOSED = re.compile(r"""[.!?:;,]["'”’)\]]*$""")


def indented(new: str, width: int) -> str:
    """New words with each line after the first at this margin."""
    return re.sub(r"\n(?=.)", "\n" + " " * width, new)


def check_size(text: str, new: str, times: int) -> None:
    if len(text) + times * len(new) > LONGEST_RULE:
        raise UnclearChange(f"A rule can be at most {LONGEST_RULE:,} characters long.")
    if times > _MOST_PLACES:
        raise UnclearChange(f"One instruction can change at most {_MOST_PLACES} places in a rule.")


def check_whole(text: str, span: Span, piece: RulePart, new: str) -> None:
    """A paragraph, sentence or item may have been quoted by its first words alone."""
    quoted = piece.quoted and piece.test == "reads" and piece.unit in ("paragraph", "sentence", "item")
    runs_on = re.match(r",?\s+[a-z]{2}", text[span[1] : span[1] + 40]) and text[span[1] - 1].isalnum()
    if quoted and runs_on and _opens_sentence(text, span[0]) and new[-1:] in ("", "."):
        raise UnclearChange(f'The {piece.unit} goes on after those words. Say "the {piece.unit} beginning".')


def check_punctuation(before: str, after: str, new: str, name: str) -> None:
    # New words may open with a comma, and whatever else is odd within them is the author's wish.
    if len(_GARBLED.findall(after)) > len(_GARBLED.findall(before)) and not _GARBLED.search(f"so{new}"):
        raise UnclearChange(
            f"That would leave stray punctuation in {name}. Quote the punctuation with the words."
        )


def without_own_stop(text: str, at: int, new: str, quoted: Quoted | None) -> str:
    """New words for a place that ends at `at`, less a full stop that only ends the author's own sentence.

    Many writers put it inside the closing mark: replace "100" with "50."
    """
    if not quoted or quoted.form == "block" or new[-1] not in ".," or new.endswith(".."):
        return new
    rest = text[at : at + 40]
    runs_on = re.match(r"\s+(?:[a-z]|[0-9]+\s)|[,;)]", rest) and not re.match(r"\s*\n\s*\n|\s+\w[.)] ", rest)
    if new[-1] == "." and quoted.last and (rest.startswith(".") or (runs_on and len(new.split()) <= 3)):
        abbreviation = re.search(r"\.\w\.$|\betc\.$", new)
        return new if abbreviation and runs_on else new[:-1] or new
    if rest.startswith(new[-1]) or (quoted.last if new[-1] == "," else runs_on and quoted.form != "braces"):
        raise UnclearChange(
            f'It is not clear whether the "{new[-1]}" that ends "{shorten(new)}" belongs to the rule.'
        )
    return new


def with_its_stop(text: str, span: Span) -> Span:
    """A whole sentence that is to go, with the full stop that its quotation left out."""
    whole = _opens_sentence(text, span[0]) and re.match(r"\.(?:\s|$)", text[span[1] : span[1] + 2])
    return (span[0], span[1] + 1) if whole else span


def check_stop_stays(text: str, span: Span, new: str, name: str) -> None:
    """Refuses to take away the full stop of a sentence that remains."""
    rest = text[span[1] : span[1] + 40]
    if text[span[1] - 1] != "." or text[span[0] : span[1]] == "." or not re.match(r"\s+[A-Z]|$", rest):
        return
    if new:
        lost = not _CLOSED.search(new) and "\n" not in new and not re.search(r"\b(?:and|or|but)$", new)
    else:
        lost = not _opens_sentence(text, span[0])
    if lost:
        raise UnclearChange(
            f"That would leave a sentence of {name} with no full stop. Put one in, or leave it be."
        )


def _opens_sentence(text: str, at: int) -> bool:
    before = text[max(0, at - 80) : at]
    if not before.strip() or re.search(r"""(?:[.!?:]["'”’)\]]*\s+|\n\s*\n\s*)$""", before):
        return True
    return bool(
        re.match(r"(?:[-*•+]|\(?\w{1,3}[.)])\s", text[at : at + 7]) and before.rstrip(" ").endswith("\n")
    )
