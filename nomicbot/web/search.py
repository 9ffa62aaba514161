"""The texts that the search page looks through. They are scripts, which load from any host and from disk."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from nomicbot.english.nouns import plural
from nomicbot.game.referee import (
    BookEntry,
    Case,
    Intent,
    Proposal,
    ProposalVersion,
    Rule,
    RuleVersion,
    Sitting,
    Suggestion,
)
from nomicbot.web.contents import Contents, Topic
from nomicbot.web.page import Edition
from nomicbot.web.privacy import json_of

PART = 100  # Topics in one file, so that a new fact rewrites little.


class Findable(NamedTuple):
    """One result. Of several for a topic, the first that matches is shown."""

    name: str
    title: str | None
    status: str
    texts: Iterable[str | None]
    anchor: str = ""


def _rule(edition: Edition, key: int) -> Iterator[Findable]:
    rule = edition.record[Rule].need(key)
    seen: set[object] = set()
    for version in reversed(edition.record[RuleVersion].where("rule", key)):
        if (words := (version.number, version.title, version.text)) not in seen:
            name = "House custom" if version.number is None else f"Rule {version.number}"
            if seen:
                moved = rule.in_force and rule.number != version.number
                status = f"now rule {rule.number}" if moved else "earlier version"
                yield Findable(name, version.title, status, [version.text], f"#v{version.serial}")
            else:
                yield Findable(
                    name, version.title, "in force" if rule.in_force else "repealed", [version.text]
                )
            seen.add(words)


def _proposal(edition: Edition, key: int) -> Iterator[Findable]:
    one, name = edition.record[Proposal].need(key), f"Proposal {key}"
    if one.status != "renumbered":
        yield Findable(name, one.title, one.status, [one.text, one.reading, f"By {one.author}."])
        for old in edition.record[ProposalVersion].where("proposal", key)[-2::-1] if one.revision else ():
            yield Findable(name, old.title, "earlier version", [old.text], "#revisions")


def _case(edition: Edition, key: int) -> Iterator[Findable]:
    one = edition.record[Case].need(key)
    status = one.verdict.upper() if one.verdict and one.status != "void" else one.status
    roles = {"Plaintiff": one.plaintiff, "Defendant": one.defendant, "Judge": one.judge}
    parties = (f"{role}: {name}." for role, name in roles.items() if name)
    yield Findable(f"CFJ {key}", None, status, [one.statement, one.arguments, one.analysis, *parties])


def _sitting(edition: Edition, key: int) -> Iterator[Findable]:
    texts: list[str | None] = []
    for minute in edition.record[Sitting].need(key).minutes:
        if minute.suggestion:
            one = edition.record[Suggestion].need(minute.suggestion)
            texts += f"Suggestion {one.number}, from {one.author}:", one.text, one.reading, one.addition
        texts += *minute.notes, *minute.overruled, *minute.consequences
    yield Findable(f"Sitting {key}", None, "", texts)


def _entry(edition: Edition, key: int) -> Iterator[Findable]:
    one = edition.record[BookEntry].need(key)
    yield Findable(f"Entry {key}", None, one.status, [one.words, f"By {one.player}, under rule {one.rule}."])


def _intent(edition: Edition, key: int) -> Iterator[Findable]:
    one = edition.record[Intent].need(key)
    yield Findable(f"Intent {key}", None, one.status, [f"{one.player} intends to {one.text}"])


_KINDS: dict[str, Callable[[Edition, int], Iterator[Findable]]] = {
    "rule": _rule,
    "case": _case,
    "proposal": _proposal,
    "sitting": _sitting,
    "entry": _entry,
    "intent": _intent,
}


def _name(kind: str, part: int) -> str:
    return f"search/{plural(kind)}-{part + 1}.js"


def kinds(contents: Contents) -> list[str]:
    """Those of which the game has any."""
    return [kind for kind in _KINDS if contents.shelves[kind]]


def names(contents: Contents) -> list[str]:
    """All the files."""
    return [_name(kind, at // PART) for kind in _KINDS for at in range(0, len(contents.shelves[kind]), PART)]


def parts(edition: Edition, topics: Iterable[Topic]) -> Iterator[tuple[str, bytes]]:
    """The files that hold any of these topics."""
    contents = edition.contents
    for kind, part in sorted(
        {(one.kind, contents.places[one] // PART) for one in topics if one.kind in _KINDS}
    ):
        rows = [
            [
                kind,
                contents.path(Topic(kind, key)),
                anchor,
                name,
                title or "",
                status,
                " ".join(filter(None, texts)),
            ]
            for key in contents.shelves[kind][part * PART : (part + 1) * PART]
            for name, title, status, texts, anchor in _KINDS[kind](edition, key)
        ]
        yield _name(kind, part), f"(window.findable ??= []).push(...{json_of(rows)});\n".encode()
