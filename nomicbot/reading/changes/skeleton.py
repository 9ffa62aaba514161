"""Separates a proposal's instructions from the text that they quote.

Quoted, braced, fenced and indented text, and bare text after a colon, each become one private character.
What remains is the skeleton, which the grammar reads. Its white space is one character at a time:
a space, a line break, or a form feed for a blank line.
"""

import re

from nomicbot.english.enclosures import Enclosures
from nomicbot.english.text import shorten
from nomicbot.reading.changes.plain_prose import is_title, runs_into_order, strip_comments
from nomicbot.reading.changes.script import Quoted, Script, tidy
from nomicbot.reading.changes.vocabulary import FIRST_CLAUSE, FIRST_TEXT, UnclearChange, regex

_MOST_TEXTS = 2000
_MOST_MARKS = 10_000
_STOP = re.compile(r"""["'{\[(:\n]|(?<!\S)(?://|/\*)|<<|^#+\s|(?i:(?<=new\srule\s))[-–—]""")
_DASHED_TITLE = re.compile(r"[-–—]+ +([A-Z][^.:\n]{1,60})[.:\n](?=\s*\w)")  # "New rule - Hats. Bow."
_SPACE = re.compile(r"\s*")
_FENCE = re.compile(r"(-{3,}|={3,}|\*{3,}|`{3,}|~{3,}|\"{3})[ \t]*\n")

_ASKS_FOR_TEXT = (
    r"\b(?:<verb>|enact\w*|created?|with|reads?|reading|says?|saying|following|text)\b|<text>$"
    r"|\b(?:(?:new|proposed|house|propose (?:an?|this)|be an?) (?:\w+ ){0,2}rule|rule proposal)\b"
)
# A colon that introduces further instructions, not text.
_HEADING = (
    r"(?:\bby|\b(?:changes?|replacements|amendments?|edits|steps?|order|ways?|fails\)|step [0-9]+)"
    r"|\b(?:do|doing|propose) (?:(?:all|each) of )?the following|\botherwise"
    r"|\bfollowing (?:changes|replacements|amendments|edits) (?:to|in) <rule>(?:,? \(?<text>\)?| \([^()]*\))?"
    r"|(?:^|[.\f] ?)in (?:<rule>|the rule)(?:(?!<verb>)[^:]){0,60}"
    r"|\b(?:amend|change|modify) <rule>(?:,? \(?<text>\)?| \([^()]*\))?) ?$"
    r"|\b(?:amend|chang|modif)(?:(?!\b(?:read|replac|add|insert|append|with))[^:])* (?:as follows|thus)$"
)
# An entry in a list of changes to several rules.
RULE_AND_ORDER = r"(?:<bullet> )?<rule>(?: \([^()]{1,80}\))?: +(?:<bullet> )?<verb>"
_OPEN_END = (
    r"\b(?:replac(?:e|ing)|delet(?:e|ing)|remov(?:e|ing)|(?:ap|pre)pend(?:ing)?|add(?:ing)?|insert(?:ing)?"
    r"|with|to|read(?:s|ing)?|following|follows|full|whole|text|sentences?|paragraphs?|after|before"
    r"|new rule(?:,? (?:called|named|(?:en)?titled) <text>)?),? ?$"
)
_WITH = (
    r"(?:and )?(?:with|to read|to|by|so that it reads)(?: (?:the|this|these|following|new|<wording>)){0,4}"
)
_LINK = rf"(?:<bullet> )?(?:{_WITH}|the (?:following|text)[a-z\s]{{0,20}}?)[^\S\n]*(?::|\n|[\"{{])"
_LEAD = r"(?:<bullet> )?(?:<then>,? ){0,3}(?:by )?"
_ANY_ORDER = _LEAD + r"(?:<verb>|enact|create|in <rule>|(?:with|after|before)\b)|[\[{}]|<then>[,:]?\n|<label>"
_NEXT_ORDER = r"(?:(?:<bullet> |<then>,? |by ){1,4}|(?=(?-i:[A-Z])|\w+ing))<verb>|\[|\}"
# The few words that a mail client broke off a long line, and the margin of the line after them.
_STUB = r"(?![^\n]*\b(?:<verb>|with\b|enact|create))[\w\"(][^\n:]{0,29}\n([^\S\n]+)\S"
# Unmistakable even in the midst of unquoted rule text.
_SURE_ORDER = _LEAD + (
    r"(?:(?:<verb>|make|attach to|give|drop the clause of) (?:<rule>|the rule (?:\"|(?:en)?titled))"
    r"|(?:amend|repeal) (?:[0-9]|\"|the <ordinal> <unit>)"
    r"|in <rule>[^.\n]{0,60}?[,\s]<verb>|<rule> <is> <verb>"
    r"|enact ?:|new rule ?:|<enact> (?:an?|the following|another) (?:[\w.=()-]+ ){0,4}rule\b"
    r"|\w+ the power of <rule>|<verb> (?:each of )?the following rules"
    r"|enact (?:the ready|rule)|let there be an? (?:\w+ ){0,2}rule\b|amend the ruleset by"
    r"|add the following to the (?:\w+ ){0,2}rule(?:s|set)\b"
    r"|step [0-9]+:|<verb>(?: (?:the|this) (?:following|<wording>)[a-z\s]{0,20}?)?\s?(?::|\"))"
)


# Signs that unmarked text has run on into the author's own remarks.
_AFTERWORD = (
    r"\n(?:<chatter>|\((?=I\b|this\b))|\bthis proposal\b"
    # Or into a paragraph that acts once.
    r"|\S\n[^\S\n]*\n(?://|all [\w\s]{1,40} are destroyed\.|make (?-i:[A-Z])"
    r"|(?:(?:then|also),? |for (?:each|every) [^,.:]+, )?(?:<act>)"
    r" (?!of\b|is\b)"
    r"|[^.]{0,120}\bhereby\b|(?:each|every) player (?:gains|loses) \S+ \w+\.?$)"
)
_QUALIFIES = (
    r"(?:this|it|these|that)(?: change| amendment| proposal| repeal)?s? (?:only |will |shall |should ){0,2}"
    r"(?:takes? effect|comes? into|(?:appl(?:y|ies)|starts?|lasts?) (?:only|from|if|after|until|next|on|for))"
)
# In parentheses, these go on with the instruction: they give a place, a power, a manner or one more rule.
_ADDS = (
    r"(?-i:as|to|at|after|before|between) (?:an?|the|its) |(?:\w+ ){0,3}power\W+(?:of )?[0-9]"
    r"|(?:and )?(?:similarly|likewise|assuming|as long as|preserving|keeping|adjusting|matching|including)\b"
    r"|(?:and|also) <rule>|<rule> <is> (?:also )?(?:repealed|amended)"
)
_AFTER_LAST = r"\s*(?:$|[\[(]|(?-i:[A-Z])|(?:and|then)\b|\n\s*<bullet> )"
_NO_END = "It is not clear where the new text ends. Put the text in braces."


def read_skeleton(text: str) -> Script:
    """Raises UnclearChange where a text has no clear end."""
    return _Scanner(text).run()


class _Scanner:
    def __init__(self, source: str) -> None:
        self.source = source
        self.marks = Enclosures(source)
        self.text = self.marks.text
        self.pieces: list[str] = []
        self.texts: list[Quoted] = []
        self.warnings: list[str] = []
        self.tail = ""  # The end of the skeleton so far.

    def run(self) -> Script:
        at = 0
        for _ in range(_MOST_MARKS):
            if not (stop := _STOP.search(self.text, at)):
                break
            self._say(self.text[at : stop.start()])
            at = self._mark(stop.start())
        else:
            raise UnclearChange(
                "The text has too many lines, brackets and quotation marks to read. Split it up."
            )
        self._say(self.text[at:])
        return Script(
            re.sub(r"\s{2,}|\t", _one_space, "".join(self.pieces)).strip(), self.texts, self.warnings
        )

    def _say(self, words: str) -> None:
        self.pieces.append(words)
        self.tail = (self.tail + words)[-240:]

    def _quote(self, text: str, form: str, last: bool = False) -> None:
        if len(self.texts) == _MOST_TEXTS:
            raise UnclearChange(f"A proposal can quote at most {_MOST_TEXTS} pieces of text.")
        self._say(chr(FIRST_TEXT + len(self.texts)))
        self.texts.append(Quoted(tidy(text), form, last))

    def _sentence(self) -> str:
        """The instruction so far."""
        return re.split(r"(?<![0-9])\. |: ", " ".join(self.tail.split()))[-1]

    def _mark(self, at: int) -> int:
        """Deals with the mark at an offset, and returns where to go on."""
        mark = self.text[at]
        if (titled := _DASHED_TITLE.match(self.text, at)) and is_title(titled[1]):
            self._quote(self.source[slice(*titled.span(1))], "quotes")
            return self._lead_in(titled.end() - 1, colon=True)
        if mark in ":-–—\n":
            return self._lead_in(at, colon=mark != "\n")
        if pair := re.compile(r"(?s)/\*.*?\*/|<(<+)(.*?)>>+").match(self.source, at):
            if pair[1]:
                self._quote(pair[2], "braces")
            else:
                self._pass_over(pair[0][2:-2], bracketed=True)
            return pair.end()
        if mark == "#" or self.text.startswith("//", at):
            stop = (self.text.find("\n", at) + 1 or len(self.text) + 1) - 1
            self._pass_over(self.text[at:stop].lstrip("#/"), bracketed=True)
            return stop
        end = self.marks.closer(at)
        if end is None:
            self._say(mark)
            return at + 1
        inside = self.source[at + 1 : end]
        if mark in "\"'":
            self._quote(inside, "quotes", bool(regex(_AFTER_LAST).match(self.text, end + 1)))
        elif mark == "[":
            self._pass_over(inside, bracketed=True)
        elif mark == "(":
            if not self._is_aside(inside):
                self._say(mark)
                return at + 1
            self._pass_over(inside)
        elif not regex(r"\s*<label>").match(inside):
            extra = 0  # Some players write {{{ ... }}}.
            while (
                extra < 9
                and inside[extra:].startswith("{")
                and self.marks.closer(at + extra + 1) == end - extra - 1
            ):
                extra += 1
            at, inside = at + extra, inside[extra : len(inside) - extra]
            heads = regex(_HEADING).search(self._sentence().rstrip(":"))
            if heads and regex(_LEAD + "<verb>").match(inside.strip()):
                self._say(" ")
                return at + 1
            self._quote(inside, "braces")
        return end + 1

    def _pass_over(self, comment: str, bracketed: bool = False) -> None:
        """A comment has no effect, but its author may have meant it to have one."""
        comment = comment.strip()[:400]
        if not bracketed and regex(_QUALIFIES).match(comment):
            raise UnclearChange(
                f'"{shorten(comment)}" may be a condition. If it is a remark, put it in [brackets].'
            )
        if regex(rf"{_QUALIFIES}|(?:if|unless|only)\b|{_LEAD}<verb> <rule>").match(comment):
            self.warnings.append(f'"{shorten(comment)}" is a comment, so it has no effect.')

    def _is_aside(self, inside: str) -> bool:
        """A remark in parentheses between sentences. One that gives an order or a condition is kept."""
        between = regex(r"(?:^|[.!?]|<text>)\s*$").search(self.tail[-20:])
        binding = regex(r"(?:<then> )?(?:<verb>|if|unless|except|but|only|provided|in)\b").match(inside)
        return bool(between) and len(inside.split()) > 2 and not (binding or regex(_ADDS).match(inside))

    def _lead_in(self, at: int, colon: bool) -> int:
        """After a line break, or a colon or its like, takes any text that has no marks around it."""
        start = _after_space(self.text, at + 1 + bool(regex(r":-\n|--").match(self.text, at)))
        if colon and (label := regex(r"(?:^|\n|\. )\s{0,20}<label>$").search(self.tail[-40:] + ":")):
            self._unsay(len(label[0].lstrip(".")) - 1)
            end = self._end_of_remark(start, section=self.text.count("\n", at, start) > 1)
            self._pass_over(self.text[start:end])
            return end
        if not colon and re.compile(r"#+\s").match(self.text, start) and not self._indent(start):
            self._say(self.text[at:start])
            return self._mark(start)
        if start < len(self.text) and self._wants_text(at, start, colon) and not self._is_marked(at, start):
            self._say(" ")
            end = self._block(at, start)
            self._say("\n\n")
            return end
        self._say(":" * colon + self.text[at:start].lstrip(".:-–—"))
        return start

    def _unsay(self, count: int) -> None:
        self.pieces[-1] = self.pieces[-1][: max(0, len(self.pieces[-1]) - count)]
        self.tail = self.tail[: max(0, len(self.tail) - count)]

    def _end_of_remark(self, start: int, section: bool) -> int:
        """A label that stands alone heads all that follows, up to the next instruction."""
        acting = r"(?=\s*(?:<act>|<verb>|enact|make|if|unless|otherwise|only)\b)" if section else ""
        end = regex(rf"\n[^\S\n]*\n{acting}|(?:\n|(?<=\.) )(?={_SURE_ORDER})").search(self.text, start)
        return end.start() if end else len(self.text)

    def _wants_text(self, at: int, start: int, colon: bool) -> bool:
        if self.text.startswith(("{", "<<"), start) or (
            colon and start == at + 1 and self.text[start].isdigit()
        ):
            return False
        if not colon and not regex(_OPEN_END).search(self.tail[-24:]):
            return False
        if self.text[start] == '"' and not _FENCE.match(self.text, start) and self._is_marked(at, start):
            return False
        said = self._sentence()
        if colon and "following rules" in said:
            return not regex(RULE_AND_ORDER).match(self.text, start)
        if not regex(_ASKS_FOR_TEXT).search(said) or regex(_HEADING).search(said):
            return False
        if colon:
            return True
        # With no colon, this may be only a wrapped line of the instruction.
        goes_on = (
            r"(?-i:(?:the|its) (?:<ordinal>|following|<wording>)\b|(?:each|every|all) (?:inst|occ))|<rule>"
        )
        set_off = self.text.count("\n", at, start) > 1 or self._indent(start) > self._indent(at) + 1
        wrapped = regex(rf"{goes_on}|{_LINK}|[^\n\"]{{0,30}}(?:with|reading|beginning|read) \"")
        return bool(set_off or _FENCE.match(self.text, start)) and not wrapped.match(self.text, start)

    def _is_marked(self, lead: int, start: int) -> bool:
        """Whether the text has its own marks, and does not merely begin with a quoted word."""
        if ord(self.text[start]) >= FIRST_CLAUSE:
            return True
        if self.text[start] not in "\"'" or _FENCE.match(self.text, start):
            return False
        end = self.marks.closer(start)
        if end is None:
            return True  # Left for the grammar to refuse.
        link = r"[\[{(\"]|<clause>|(?:with|to|and|by|in|from|after|before|at|as|shall be)\b"
        if "\n" in self.text[lead:start] and self._indent(start) > self._indent(lead):
            # More in the same indented block is more of the text, unless it takes up the instruction again.
            rest = self.text[end + 1 : self._end_of_indented(start, self._indent(lead), strict=False)]
            if rest.startswith(', "') or not regex(
                rf"[\s.,;:]*(?:$|{link}|{_ANY_ORDER}|\w+ing\b|<is> <verb>|//)"
            ).match(rest):
                return False
        follows = regex(rf"[^\S\n]*(?:\n|$|[.,;:]|{link})").match(self.text, end + 1)
        return self.text[end - 1] in ".!?" or bool(follows)

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _indent(self, at: int) -> int:
        start = self._line_start(at)
        return min(_after_space(self.text, start), at) - start

    def _block(self, lead: int, start: int) -> int:
        own_line = "\n" in self.text[lead:start]
        margin = self._line_start(start) if own_line else start
        if fence := _FENCE.match(self.text, start):
            close = re.compile(rf"(?m)^[ \t]*{re.escape(fence[1])}[ \t]*$").search(self.text, fence.end())
            if not close:
                raise UnclearChange(f"The text that opens with {fence[1][:9]} is never closed.")
            self._quote("\n" + self.source[fence.end() : close.start()], "block")
            return close.end()
        if own_line and (cited := re.compile(r"(?:[ \t]*>.*\n?)+").match(self.source, margin)):
            self._quote("\n" + re.sub(r"(?m)^[ \t]*>", "", cited[0]), "block")
            return cited.end()
        if own_line and self._indent(start) > self._indent(lead):
            end = self._end_of_indented(start, self._indent(lead))
            self._quote("\n" + self.source[margin:end], "block")
        else:
            end = self._end_of_bare(start)
            words = strip_comments(self.source[margin:end])
            if regex(_AFTERWORD).search(words) or (
                self.text[start] == '"' and self.text.count('"', start, end) % 2
            ):
                raise UnclearChange(_NO_END)
            if runs_into_order(words) or regex(rf"[.!?]\s+(?=this takes){_QUALIFIES}").search(words):
                raise UnclearChange(_NO_END)
            self._quote("\n" * own_line + words, "bare")
        return end

    def _end_of_indented(self, start: int, base: int, strict: bool = True) -> int:
        depth = self._indent(start)
        for gap in re.compile(r"\n\s*").finditer(self.text, start):
            end, line = gap.span()
            indent = len(gap[0].rpartition("\n")[2])
            if line == len(self.text) or (
                regex(rf"{_WITH}:?[^\S\n]*\n").match(self.text, line)
                and (indent < depth or self._awaits_with())
            ):
                return end
            if indent >= depth:
                if strict and regex(
                    r"(?-i:Amend|Repeal|Scrap|Abolish|Get rid of) <rule>|(?-i:Enact) a"
                ).match(self.text, line):
                    raise UnclearChange(
                        "An indented text holds what looks like an instruction. Put the text in braces."
                    )
                continue
            blank = gap[0].count("\n") > 1
            stopped = blank or self.text[max(start, end - 9) : end].rstrip().endswith((".", '"'))
            if regex(f"{_LINK}|{_SURE_ORDER}").match(self.text, line):
                return end
            if not blank and (stub := regex(_STUB).match(self.text, line)) and len(stub[1]) >= depth:
                continue
            if stopped and (indent <= base or regex(_ANY_ORDER).match(self.text, line)):
                return end
            if regex(_NEXT_ORDER).match(self.text, line):
                return end
            # Otherwise a mail client wrapped a long line back to the margin.
        return len(self.text)

    def _awaits_with(self) -> bool:
        said = self._sentence()
        return bool(regex(r"\b(?:replace|replacing|change|changing)\b(?!.*\b(?:with|to)\b)").search(said))

    def _end_of_bare(self, start: int) -> int:
        link = rf"|\n\s{{0,40}}(?={_LINK})| (?={_WITH}:)" if self._awaits_with() else ""
        breaks = r"(?:\n\s{0,40}|(?<=[.!?])[\"')]?\s{1,9}|<clause>\s{1,9})"
        remark = r"|\n[^\S\n]*\n(?=\s{0,40}<label>)"
        at = start
        while found := regex(rf"{breaks}(?={_SURE_ORDER}){link}{remark}|[\[{{]").search(self.text, at):
            if found[0] in "[{":
                at = (self.marks.closer(found.start()) or found.start()) + 1
                continue
            words = self.text[start : found.end()].rstrip()
            if not regex(_LINK).match(self.text, found.end()) and words.endswith((":", ",")):
                raise UnclearChange(_NO_END)
            return start + len(words)
        return len(self.text)


def _after_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _one_space(run: re.Match[str]) -> str:
    return " \n\f"[min(run[0].count("\n"), 2)]
