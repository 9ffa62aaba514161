"""Numbers in digits, words and Roman numerals."""

import re
from decimal import Decimal
from fractions import Fraction

_SMALL = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_DECIMAL = (2, 4, 5, 10, 20, 25, 50, 100)
_SCALES = {"million": 1_000_000, "thousand": 1000, "hundred": 100}
_ODD_ORDINALS = {
    "first": "one",
    "second": "two",
    "third": "three",
    "fifth": "five",
    "eighth": "eight",
    "ninth": "nine",
    "twelfth": "twelve",
}
_FROM_THE_END = {"last": -1, "penultimate": -2, "antepenultimate": -3}
_NUMERALS = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40,
    "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip
_DIGITS = re.compile(r"[0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5}")
_EXACT = re.compile(r"[0-9]{1,18}\.[0-9]{1,18}|[0-9]{1,18}/[1-9][0-9]{0,17}")
_LONGEST = 120

NUMBER_WORDS = frozenset(_VALUES) | frozenset(_SCALES)
NUMBER_WORD = rf"(?:{'|'.join(sorted(NUMBER_WORDS))})\b"  # A pattern for any one of them.
# A pattern for what has the look of a place in order. `read_place` says whether it is one.
PLACE = (
    r"(?:second|third|next)[-\s](?:to[-\s])?last|(?:ante)?penultimate|last"
    r"|first|second|third|[a-z]{3,9}th|[0-9]{1,3}(?:st|nd|rd|th)"
)
HIGHEST_NUMBER = 10**9  # The bound on the numbers of rules, proposals and cases.


def _words(text: str) -> list[str]:
    return text[:_LONGEST].lower().replace("-", " ").split()


def _from_words(words: list[str]) -> int | None:
    for name, scale in _SCALES.items():
        if name in words:
            at = words.index(name)
            head, tail = words[:at], words[at + 1 :]
            many = 1 if head in ([], ["a"]) else _from_words(head)
            rest = _from_words(tail[1:] if tail[0] == "and" else tail) if tail else 0
            return None if not many or rest is None or rest >= scale else many * scale + rest
    if len(words) == 2 and words[0] in _TENS and words[1] in _SMALL[1:10]:
        return _VALUES[words[0]] + _VALUES[words[1]]
    return _VALUES.get(words[0]) if len(words) == 1 else None


def read_whole(text: str) -> int | None:
    """A whole number from zero up: "100", "1,000", "twenty-one", "a hundred"."""
    text = text.strip()
    if _DIGITS.fullmatch(text):
        return int(text.replace(",", ""))
    return None if text.startswith("-") else _from_words(_words(text))


def read_ordinal(text: str) -> int | None:
    """A place in order: "third", "3rd", "twenty-first"."""
    if digits := re.fullmatch(r"([0-9]{1,9})(st|nd|rd|th)", text.strip().lower()):
        return int(digits[1])
    *head, last = _words(text) or [""]
    if last in _ODD_ORDINALS:
        return _from_words([*head, _ODD_ORDINALS[last]])
    if last.endswith("th"):
        return _from_words([*head, last[:-4] + "y" if last.endswith("ieth") else last[:-2]])
    return None


def read_place(text: str) -> int | None:
    """A place from 1, or from -1 at the end: "third", "last", "second to last"."""
    first, *rest = _words(text) or [""]
    if rest[-1:] == ["last"]:
        return -(read_ordinal(first) or 2)  # Or "next to last".
    return _FROM_THE_END.get(first) or read_ordinal(text)


def read_number(text: str) -> Fraction | None:
    """Any exact number: whole, "-5", "1.7", "2/3", "60%", "two thirds", "half"."""
    text = text.strip().lower()[:_LONGEST]
    if signed := re.fullmatch(r"(-|−|\+|minus |negative )\s*(\w.*)", text):
        size = read_number(signed[2])
        return size if size is None or signed[1] == "+" else -size
    if share := re.fullmatch(r"(.*\w)\s*(%|per ?cent)", text):
        size = read_number(share[1])
        return None if size is None else size / 100
    if (whole := read_whole(text)) is not None:
        return Fraction(whole)
    if _EXACT.fullmatch(text):
        return Fraction(text)
    *head, last = _words(text) or [""]
    parts = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4}.get(last)
    if parts is None and head and last.removesuffix("s") not in ("first", "second"):
        parts = read_ordinal(last.removesuffix("s"))
    # "twenty third" is an ordinal, not a fraction.
    if not parts or (head not in ([], ["a"], ["one"]) and not last.endswith("s")):
        return None
    many = 1 if head in ([], ["a"]) else read_whole(" ".join(head))
    return None if many is None else Fraction(many, parts)


def read_roman(text: str) -> int | None:
    """A well-formed Roman numeral in capitals."""
    total, rest = 0, text[:20]
    for numeral, value in _NUMERALS.items():
        while rest.startswith(numeral):
            total, rest = total + value, rest[len(numeral) :]
    return total if total and roman(total) == text else None


def read_numeral(text: str) -> int | None:
    """A rule's number, in digits or Roman numerals."""
    return int(text) if text.isdecimal() else read_roman(text)


def roman(number: int) -> str:
    """Roman numerals, or digits for a number that has none."""
    if not 0 < number < 4000:
        return str(number)
    numerals = ""
    for numeral, value in _NUMERALS.items():
        count, number = divmod(number, value)
        numerals += numeral * count
    return numerals


def in_figures(amount: int | Fraction) -> str:
    """12.5 rather than 25/2, where two places are exact."""
    return str(Decimal(amount.numerator) / amount.denominator if amount.denominator in _DECIMAL else amount)


def in_words(number: int) -> str:
    """ "twenty-one", or digits from a million up."""
    if not 0 <= number < 1_000_000:
        return str(number)
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
    name = "thousand" if number >= 1000 else "hundred"
    many, rest = divmod(number, _SCALES[name])
    tail = f"{' and' if rest < 100 else ''} {in_words(rest)}" if rest else ""
    return f"{in_words(many)} {name}{tail}"


def ordinal_in_words(number: int) -> str:
    """ "twenty first", with no hyphen and no "and"."""
    *head, last = in_words(number).replace(" and ", " ").replace("-", " ").split()
    odd = {cardinal: ordinal for ordinal, cardinal in _ODD_ORDINALS.items()}
    return " ".join([*head, odd.get(last, re.sub("y$", "ie", last) + "th")])


# A pattern for the last word of an ordinal.
ORDINAL_WORD = "|".join(map(ordinal_in_words, list(_VALUES.values())[1:]))
