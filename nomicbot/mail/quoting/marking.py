"""Marks each line of a letter as new, quoted or uncertain."""

import re

from nomicbot.mail import limits
from nomicbot.mail.quoting.footers import is_device_signature, without_footers
from nomicbot.mail.quoting.introductions import (
    QUOTE_MARKS,
    Introduction,
    IntroductionKind,
    ends_forward,
    find_introduction,
    glued_at,
    quote_follows,
    with_attributions_apart,
)
from nomicbot.reading.lines import Line, Mark

NEW, QUOTED, UNCERTAIN = Mark.NEW, Mark.QUOTED, Mark.UNCERTAIN

_RULE = re.compile(r"\s*+[-_=]{8,}+\s*+")
_ANSWERS_BELOW = re.compile(r"(?i)\b(?:in-?line|below|interspersed|in (?:red|blue|bold))\b")
_MID_SENTENCE = re.compile(r"(?:,|\b(?:and|or|but|if|then|that|the|a|to|of|so|I|would|not|says?|said))$")
_SIGNATURE_LINES = 8
_WRAP_WIDTH = 65
_MORE_THAN = re.compile(r"> ?\d")


class BareLine(Line):
    """A line of an earlier message that has no quote marks, so that the sender may have typed it there."""

    __slots__ = ()


def mark_lines(text: str) -> list[Line]:
    """A letter's lines, each with its mark, without footers and signatures."""
    limits.check(text.count("\n"), limits.LINES, "lines")
    text = without_footers(text).replace("\n*-- *\n", "\n-- \n")  # The signature's mark, in bold.
    return _Marker(with_attributions_apart(text).strip("\n")).run()


class _Marker:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.closes = closing_lines(self.lines) if "{" in text else {}
        self.marked: list[Line] = []
        self.written = False  # The sender has written something above.
        self.fenced = False  # A "--" has opened a text, and the next one closes it.

    def run(self) -> list[Line]:
        index, count = 0, len(self.lines)
        while index < count:
            line = self.lines[index]
            if line[:2] == "> " and line[2:3].isalpha():  # Most lines of most mail take this short way.
                self.marked.append(Line(line[2:], QUOTED))
                index += 1
            else:
                index = self._read(index)
        self._drop_device_signature()
        return self.marked

    def _read(self, index: int) -> int:
        """Marks whatever starts at this line, and gives the line after it."""
        line = self.lines[index]
        if not line or line.isspace():
            self.marked.append(Line(""))
        elif quote := QUOTE_MARKS.match(line):
            if self._only_looks_quoted(index):
                return self._own(index, line.removeprefix(">") if line.startswith(">From ") else line)
            self.marked.append(Line(line[quote.end() :], QUOTED))
        elif introduction := self._introduction(index):
            return self._earlier_message(index, introduction)
        elif line.rstrip() == "--" and self._starts_signature(index):
            return self._signature(index)
        elif self._may_be_wrapped_quote(index):
            self.marked.append(Line(line, UNCERTAIN))
        else:
            return self._own(index, line)
        return index + 1

    def _own(self, index: int, line: str) -> int:
        """A new line. Whatever stands between its opening brace and the closing one is kept as it is."""
        self.written = True
        self.marked.append(Line(line))
        last = self.closes.get(index, index)
        while index < last:
            index += 1
            self.marked.append(Line(self.lines[index]))
            last = max(last, self.closes.get(index, index))
        return index + 1

    def _introduction(self, index: int) -> Introduction | None:
        line = self.lines[index]
        if (cut := glued_at(line)) is not None and not find_introduction(self.lines, index):
            self.lines[index] = line[cut:]
            if (found := find_introduction(self.lines, index)) and found.certain:
                self.marked.append(Line(line[:cut].rstrip()))
                self.written = True
                return found
            self.lines[index] = line
        return find_introduction(self.lines, index)

    def _earlier_message(self, index: int, introduction: Introduction) -> int:
        lines, end = self.lines, introduction.end
        self._drop_device_signature()
        if introduction.kind is IntroductionKind.HEADERS:
            self._quote_rule_above()
        self.marked += [Line(line, QUOTED) for line in lines[index:end]]
        marks_follow = quote_follows(lines, end)
        if introduction.kind is IntroductionKind.FORWARD:
            # Apple Mail marks the whole forward. Other clients leave it bare, and it may start with a quote.
            return end if marks_follow and end == index + 1 else self._forward(end)
        if marks_follow and introduction.kind is IntroductionKind.ATTRIBUTION:
            return self._barred(end)
        # The sender may have answered inside the history: they say so, or wrote nothing above it.
        own = " ".join(line.text for line in self.marked if line.mark is NEW)
        doubt = not introduction.certain or marks_follow or not self.written or _ANSWERS_BELOW.search(own)
        return self._unmarked(end, UNCERTAIN if doubt else QUOTED)

    def _forward(self, start: int) -> int:
        """Mutt says where a forward ends. The forwarded text could say so too, hence the doubt after it."""
        ends = [index + 1 for index in range(start, len(self.lines)) if ends_forward(self.lines[index])]
        stop = ends[-1] if ends else len(self.lines)
        self._unmarked(start, QUOTED, stop)
        return self._unmarked(stop, UNCERTAIN)

    def _unmarked(self, start: int, mark: Mark, stop: int | None = None) -> int:
        for line in self.lines[start:stop]:
            quote = QUOTE_MARKS.match(line)
            self.marked.append(Line(line[quote.end() :], QUOTED) if quote else BareLine(line, mark))
        return len(self.lines)

    def _barred(self, start: int) -> int:
        """A bar quotes only in a letter whose attribution leads to one. Elsewhere it draws a table."""
        lines = self.lines
        if next(line for line in lines[start : start + 12] if line.strip()).lstrip().startswith("|"):
            for index in range(start, len(lines)):
                if lines[index].lstrip().startswith("|"):
                    lines[index] = lines[index].replace("|", ">", 1)
        return start

    def _last_written(self) -> int | None:
        """The place of the nearest line above that is not blank, if it is new."""
        for place in range(len(self.marked) - 1, -1, -1):
            if self.marked[place].text.strip() or self.marked[place].mark is not NEW:
                return place if self.marked[place].mark is NEW else None
        return None

    def _quote_rule_above(self) -> None:
        """Outlook draws a rule above its headers. One that closes the sender's own text stays theirs."""
        place = self._last_written()
        if place is not None and _RULE.fullmatch(rule := self.marked[place].text):
            if self.marked.count(Line(rule)) % 2:
                self.marked[place] = Line(rule, QUOTED)
            self._drop_device_signature(place)
            self.written = any(line.text and line.mark is NEW for line in self.marked)

    def _drop_device_signature(self, below: int | None = None) -> None:
        stop = len(self.marked) if below is None else below
        for place in range(stop - 1, max(stop - 8, -1), -1):
            text, mark = self.marked[place]
            if text or mark is not NEW:
                if mark is NEW and is_device_signature(text):
                    del self.marked[place]
                return

    def _is_quoted(self, index: int) -> bool:
        return 0 <= index < len(self.lines) and bool(QUOTE_MARKS.match(self.lines[index]))

    def _only_looks_quoted(self, index: int) -> bool:
        """A wrapped ">=" or "> 100", or a "From" that an mbox escaped, amid the sender's own words."""
        line, above = self.lines[index], self.lines[index - 1]
        wrapped = _MORE_THAN.match(line) and len(above) >= _WRAP_WIDTH and above[-1].islower()
        return (
            bool(wrapped or line.startswith((">= ", ">From ")))
            and not (self._is_quoted(index - 1) or self._is_quoted(index + 1))
            and (place := self._last_written()) is not None
            and not self.marked[place].text.rstrip().endswith(":")
        )

    def _may_be_wrapped_quote(self, index: int) -> bool:
        """Some clients wrap a long quoted line and leave its tail without a mark."""
        above, line = self.lines[index - 1].rstrip(), self.lines[index]
        if len(above) < _WRAP_WIDTH or not self._is_quoted(index - 1):
            return False
        if _MID_SENTENCE.search(above[-10:]):
            return True
        return line[0].islower() and above[-1] not in ".!?:)" and self._is_quoted(index + 1)

    def _signature_end(self, index: int, most: int) -> int:
        stop = min(index + most, len(self.lines))
        for end in range(index + 1, stop):
            if self._is_quoted(end) or (self.lines[end].strip() and find_introduction(self.lines, end)):
                return end
        return stop

    def _starts_signature(self, index: int) -> bool:
        """Two dashes also fence a proposal, and many programs drop the space that marks a signature."""
        line = self.lines[index]
        if self.fenced:
            self.fenced = False
            return False
        place = self._last_written()
        announced = place is not None and self.marked[place].text.rstrip().endswith(":")
        if line == "-- " and not announced:
            return True
        try:
            closing = self.lines.index(line, index + 1, index + 400)
        except ValueError:
            closing = None
        if closing is not None and self._signature_end(index, closing - index) == closing:
            self.fenced = True
            return False
        if line == "-- ":
            return True
        below = self.lines[index + 1 : self._signature_end(index, 40)]
        below = below[: below.index("-- ")] if "-- " in below else below
        return not announced and sum(map(bool, below)) <= _SIGNATURE_LINES

    def _signature(self, index: int) -> int:
        """A signature's first paragraph is left out. What follows may have been typed below it."""
        end = self._signature_end(index, len(self.lines))
        self._drop_device_signature()
        sure, seen = self.lines[index] == "-- ", 0
        for line in self.lines[index + 1 : end]:
            if line == "-- ":
                sure, seen = True, 0
            elif sure and seen < _SIGNATURE_LINES and (line.strip() or not seen):
                seen += bool(line.strip())
            else:
                sure = False
                self.marked.append(Line(line, UNCERTAIN))
        return end


def closing_lines(lines: list[str]) -> dict[int, int]:
    """For each line that opens a brace, the last line that closes one of its braces. Quotes do not count."""
    closes: dict[int, int] = {}
    opened: list[int] = []
    for index, line in enumerate(lines):
        if ("{" in line or "}" in line) and (line.startswith(">=") or not QUOTE_MARKS.match(line)):
            for brace in re.findall(r"(?<![:;]-)[{}]", line):  # Not the mouth of a smiley.
                if brace == "{":
                    opened.append(index)
                elif opened:
                    closes[opened.pop()] = index
    return closes
