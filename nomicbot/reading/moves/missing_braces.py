"""Moves that are handed to RECORD or PREVIEW without braces. They must not pass for the sender's own."""

from functools import partial

from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.slots import Ways
from nomicbot.reading.moves import Said
from nomicbot.reading.moves.forms import Context, MoveForm, MoveReading, near_miss
from nomicbot.reading.moves.proposing import bodies, titles
from nomicbot.reading.moves.references import LABELS
from nomicbot.reading.moves.voting.choices import CHOICES

SHOW_PREVIEW = "show_preview"  # The command that PREVIEW is.

_NEW_RULE = Pattern("[a] new rule")
_NO_NAME = LABELS | CHOICES.keys() | vocabulary("i me my myself the this that these on all vote votes")


def _name(page: TokenPage, at: int) -> Ways:
    """A word with a capital, or any word after "RECORD FOR"."""
    shouted = page.words[at - 1] == "for" and page.in_capitals(at - 1) and page.in_capitals(at - 2)
    word = page.words[at]
    if page.is_word(at) and word[0].isalpha() and word not in _NO_NAME and (shouted or page.capitalised(at)):
        yield at + 1, page.written(at)


def _passed_over(why: str, wording: str, context: Context, match: Match) -> MoveReading | None:
    page, at = context.page, match.end
    end = page.line_end(at - 1)
    brace = next((p for p in range(at, end + 1) if page.words[p] == "{"), None)
    if brace is not None and "i" not in page.words[at:brace]:
        return None  # The braces are there, so something else is wrong.
    if end < page.size and (end == at or page.words[end - 1] == ":"):
        end = page.line_end(end)
    brace = next((p for p in range(at, end) if page.words[p] == "{"), None)
    if brace is not None and (text := enclosures.enclosure(page, brace)):  # That of "I propose { ... }".
        end = max(end, text.end)
    query = near_miss(at, why, wording.format(**match.slots))
    return query._replace(body=range(at, end), loose=range(at, page.paragraph_end(end - 1)))


def _preview(context: Context, match: Match) -> MoveReading | None:
    """The text runs on as that of a proposal does. In small letters, "preview" may only begin a remark."""
    page, at = context.page, match.end
    shouted = page.in_capitals(match.start + (page.words[match.start] == "please"))
    end = bodies.open_end(page, at)
    of_a_rule = _NEW_RULE.match(page, at) or titles.instructs(page, at, end)
    if end > at and page.is_word(at) and (of_a_rule or (shouted and page.words[at] != "i")):
        said = Said(name=SHOW_PREVIEW, slots={"text": page.exact(at, end)})
        return MoveReading(at, [said], loose=range(at, end))
    if page.words[at - 1] == ":" or (shouted and page.words[at] == "i"):
        return _passed_over("A preview needs its text in braces.", "Write: PREVIEW {{ ... }}", context, match)
    return None


def _form(pattern: str, why: str, wording: str) -> MoveForm:
    return MoveForm(Pattern(pattern, {"name": _name}), partial(_passed_over, why, wording), spoken=False)


_ENTER = "[please] (record|enter|log) [privately] [this|these|the following|a|the] [vote|votes|move|moves]"
_FOR_ANOTHER = (
    "It is made for someone else.",
    "An officer can enter it, with the moves in braces: RECORD FOR {who} {{ ... }}",
)
FORMS = (
    _form(f"{_ENTER} (for|from) <who:name>", *_FOR_ANOTHER),
    _form("record [privately] <who:name> :", *_FOR_ANOTHER),
    MoveForm(Pattern("[please] preview [[this] :]"), _preview, spoken=False),
)
