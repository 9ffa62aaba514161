"""Where brackets and quotations close. Every position is an offset in the text."""

import re
from functools import cached_property

from nomicbot.english.text import blank_invisible, straighten

_MOST_UNCLOSED = 20  # Each unclosed quotation costs a pass over the rest of the text.
_OPENERS = {"}": "{", "]": "[", ")": "("}
_BLOCK_MARK = re.compile(r'["{}]|\bclause\s*:', re.IGNORECASE)
_CLAUSE_END = re.compile(r"\bend\s+clause\b", re.IGNORECASE)
_LEADS_TO_A_QUOTATION = re.compile(
    r"(?::|\b(?:with|replacing|appending|inserting|prepending|deleting))\s*$", re.IGNORECASE
)
# An apostrophe, as in "players' hats", closes nothing unless the sentence ends or an instruction goes on.
_SINGLE_END = re.compile(
    r"'(?=[.,;:)]|[^\S\n]*(?:[\n\[{(]|$)|\s(?:with|by|to|and|after|before|in|from|at|as|is|shall|be|for)\b)",
    re.IGNORECASE,
)


class Enclosures:
    """The brackets and quotations of one text. Quotations nest, so marks are paired by the way they face."""

    def __init__(self, text: str) -> None:
        self._written = text
        self.text = straighten(text)
        self._unclosed = 0

    def closer(self, at: int) -> int | None:
        """Where a mark closes, for a reader whose grammar has told it that the mark opens something."""
        mark = self.text[at : at + 1]
        if mark not in ('"', "'"):
            return self._brackets.get(at)
        if self._unclosed > _MOST_UNCLOSED or (self.text[at - 1 : at].isalnum() and mark == "'"):
            return None
        if mark == '"':
            end = self._quotation_end(at)
        else:
            end = found.start() if (found := _SINGLE_END.search(self.text, at + 1)) else None
        self._unclosed += end is None
        return end

    @cached_property
    def _brackets(self) -> dict[int, int]:
        closers = {}
        opened: dict[str, list[int]] = {"{": [], "[": [], "(": []}
        for mark in re.finditer(r"[][{}()]", self.text):
            if mark[0] in opened:
                opened[mark[0]].append(mark.start())
            elif waiting := opened[_OPENERS[mark[0]]]:
                closers[waiting.pop()] = mark.start()
        return closers

    def _quotation_end(self, start: int) -> int | None:
        text, depth, at = self.text, 1, start
        while (at := text.find('"', at + 1)) >= 0:
            before, after = text[at - 1], text[at + 1 : at + 2]
            leads = before.isspace() or before in "([{/" or (at == start + 1 and after.isalnum())
            opens = leads and after != "" and not after.isspace() and after not in ".,;:)]}"
            depth += 1 if opens else -1
            if depth == 0:
                return at
        return None

    @cached_property
    def blocks(self) -> dict[int, int]:
        """Where each brace and double quotation mark closes in free text, where any mark may be a stray."""
        text, closers = blank_invisible(self.text), {}
        braces: list[int] = []
        quotes: list[list[int]] = [[]]  # A quotation that opens inside braces ends with them.
        end, clauses_close = 0, True
        while mark := _BLOCK_MARK.search(text, end):
            gap, (at, end) = text[end : mark.start()], mark.span()
            innermost = quotes[-1][-1] if quotes[-1] else None
            just_opened = innermost == at - len(gap) - 1 and not gap.strip()
            if mark[0] == '"':
                if self._opens(text, at, gap, innermost):
                    quotes[-1].append(at)
                elif quotes[-1]:
                    closers[quotes[-1].pop()] = at
            elif mark[0] not in "{}":
                clause = _CLAUSE_END.search(text, end) if clauses_close else None
                end, clauses_close = clause.end() if clause else end, bool(clause)
            elif braces and just_opened and text[end : end + 80].lstrip().startswith('"'):
                pass  # A brace that is only mentioned: replace "}" with ")".
            elif mark[0] == "{":
                braces.append(at)
                quotes.append([])
            elif braces:
                closers[braces.pop()] = at
                quotes.pop()
        return closers

    def _opens(self, text: str, at: int, gap: str, innermost: int | None) -> bool:
        """Whether a quotation mark opens, told by what it leans on. `gap` is the text since the last mark."""
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        nested = innermost is not None
        if self._written[at] in "”»" and nested:
            return False
        if innermost == at - 1:
            return after.isalnum()
        if not (before.isspace() or before in "([{"):
            return (after.isalnum() and not before.isalnum()) or (before == ":" and not nested)
        if not after.isspace():
            return not (nested and after in ".," and "\n" in gap[len(gap.rstrip()) :])
        lead = text[max(0, at - len(gap) - 1) : at].rstrip()[-12:]
        return not nested or self._written[at] in "“«" or bool(_LEADS_TO_A_QUOTATION.search(lead))
