"""Players' text as HTML. Nothing else in the site turns text into markup."""

import re
from collections.abc import Callable
from datetime import datetime, tzinfo

from markupsafe import Markup, escape

from nomicbot.english.references import mentions
from nomicbot.english.text import shorten
from nomicbot.reading.changes.diffs import diff_pieces
from nomicbot.reports.layout import reflow
from nomicbot.web.privacy import scrub

Resolve = Callable[[str, int], str | None]  # From a kind and a number to a link.

_EDIT = re.compile(r"\[-([^\n]{1,2000}?)-\]|\{\+([^\n]{1,2000}?)\+\}")
_QUOTE_OR_OUTLINE = re.compile(r"(?m)(^- .*\n?(?:^(?:  )*- .*\n?)*|(?:^    .*\n?(?:\n+(?=    ))?)+)")
_TAGS = {"same": "{}", "old": "<del>{}</del>", "new": "<ins>{}</ins>"}


def brief(text: str, width: int = 60) -> str:
    """Scrubbed before it is cut, since half an address no longer looks like one."""
    line = shorten(scrub(" ".join(text.split(None, width)[:width])), width)
    return f"{line[:-3]}…" if line.endswith("...") else line


def clock_time(time: datetime, zone: tzinfo) -> str:
    local = time.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


def linked(text: str, resolve: Resolve) -> Markup:
    """The text, with each reference such as "rule 21" as a link."""
    text, parts, at = scrub(text), [], 0
    for kind, number, start, end, _ in mentions(text):
        if link := resolve(kind, number):
            parts += [escape(text[at:start]), Markup('<a href="{}">{}</a>').format(link, text[start:end])]
            at = end
    return Markup().join([*parts, escape(text[at:])])


def prose(text: str, resolve: Resolve) -> Markup:
    """Paragraphs. Lines that were broken on purpose stay broken."""
    return Markup("\n").join(Markup("<p>{}</p>").format(linked(part, resolve)) for part in _paragraphs(text))


def _paragraphs(text: str) -> list[str]:
    return [part for part in re.split(r"\n{2,}", reflow(scrub(text)).strip("\n")) if part]


def reading(text: str, resolve: Resolve = lambda kind, number: None) -> Markup:
    """The bot's reading of a change, whose indented lines quote a rule and mark its edits."""
    blocks = []
    for place, run in enumerate(_QUOTE_OR_OUTLINE.split(scrub(text))):
        if place % 2 and run.startswith("- "):
            blocks.append(_outline(run, resolve))
        elif place % 2:
            quoted = _paragraphs(re.sub(r"(?m)^    ", "", run))
            inner = Markup().join(Markup("<p>{}</p>").format(_edits(part, resolve)) for part in quoted)
            blocks.append(Markup("<blockquote>{}</blockquote>").format(inner))
        else:
            blocks.append(prose(run, resolve))
    return Markup("\n").join(blocks)


def _outline(text: str, resolve: Resolve) -> Markup:
    items = []
    for item in re.split(r"(?m)^- ", text)[1:]:
        line, _, rest = item.partition("\n")
        inner = _outline(re.sub(r"(?m)^  ", "", rest), resolve) if rest.strip() else ""
        items.append(Markup("<li>{}{}</li>").format(linked(line, resolve), inner))
    return Markup('<ul class="outline">{}</ul>').format(Markup().join(items))


def _edits(text: str, resolve: Resolve) -> Markup:
    runs = zip(("same", "old", "new") * len(text), _EDIT.split(text), strict=False)
    return Markup().join(Markup(_TAGS[kind]).format(linked(run, resolve)) for kind, run in runs if run)


def diff(before: str, after: str, *, wrapped: bool = True) -> Markup:
    old, new = (reflow(scrub(text)) if wrapped else scrub(text) for text in (before, after))
    parts = []
    for kind, run in diff_pieces(old, new):
        words = run.rstrip()
        space = run[len(words) :] or (" " if kind == "old" else "")
        parts.append(Markup(_TAGS[kind]).format(words) + space)
    return Markup().join(parts)
