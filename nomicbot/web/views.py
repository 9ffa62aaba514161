"""The files of the site: for each, its name, its template and what the template needs."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any, NamedTuple

from nomicbot.english.nouns import plural
from nomicbot.game.referee import (
    POINTS,
    BookEntry,
    Case,
    Intent,
    Player,
    Proposal,
    Rule,
    Sitting,
    Suggestion,
    customs,
    held,
    holder_name,
    open_proposals,
    pending,
    ruleset,
)
from nomicbot.web import search
from nomicbot.web.box import PHRASES, BoxForm
from nomicbot.web.chart import MOST_LINES, chart
from nomicbot.web.contents import Topic
from nomicbot.web.page import Edition
from nomicbot.web.renderer import PageFrame

PAGE = 100  # Items on a page of a long index.
LATEST = 40  # Entries in the feed, and moves on a player's page.
LONG = ("proposal", "case", "suggestion", "sitting", "message", "entry", "intent")
BOOKS = ("entry", "intent")
_RECORDS: dict[str, type] = {
    "rule": Rule,
    "proposal": Proposal,
    "case": Case,
    "suggestion": Suggestion,
    "sitting": Sitting,
    "entry": BookEntry,
    "intent": Intent,
}


class SiteFile(NamedTuple):
    name: str
    template: str
    data: dict[str, Any]


def frame_of(edition: Edition) -> PageFrame:
    shown, shelves = edition.shown, edition.contents.shelves
    wanted = {
        **dict.fromkeys(("rule", "message"), True),
        **dict.fromkeys(("proposal", "player"), shown.has_votes),
        **dict.fromkeys(("suggestion", "sitting"), bool(shown.takes_suggestions or shelves["suggestion"])),
    }
    kinds = ("rule", "proposal", "case", "suggestion", "sitting", "player", "message")
    sections = tuple(kind for kind in kinds if wanted.get(kind) or shelves[kind])
    return PageFrame(
        *(
            edition.game.name,
            sections,
            shown.box_targets,
            shown.has_map(),
            shown.official_list,
            str(shown.zone),
        ),
        status=edition.game.status,
        books=tuple(plural(kind) for kind in BOOKS if shelves[kind]),
        words=tuple(edition.words.items()),
        renamings=edition.contents.renamings,
    )


def standing(edition: Edition) -> dict[Topic, object]:
    """What each player's page shows that the rules work out, and that may change with no fact about them."""
    table, board = edition.standings, edition.board
    return {
        edition.contents.players[name]: (table.columns, cells, board and board.window_of(name))
        for name, cells in table.rows.items()
    }


def always(edition: Edition, frame: PageFrame) -> Iterator[SiteFile]:
    """Those that any fact may change."""
    record, contents = edition.record, edition.contents
    accounts = {name: contents.accounts.get(contents.players[name]) for name in edition.standings.rows}
    scoring = [(name, one.points) for name, one in accounts.items() if one and POINTS in one.lines]
    leaders = dict(scoring[:MOST_LINES])
    gone = {player.name for player in record[Player].where("active", False)}
    scores = {name: score for name, score in edition.shown.scores().items() if name not in gone}
    newest = contents.shelves["message"][: -LATEST - 1 : -1]
    end = contents.time or edition.game.started
    now = {
        "game": edition.game,
        "proposals": open_proposals(record),
        "cases": record[Case].where("status", "open"),
        "pending": pending(record),
        "scores": scores,
        "chart": chart(leaders, edition.game.started, end, edition.shown.zone),
        "newest": newest,
    }
    yield SiteFile("index.html", "front.html", now)
    if "suggestion" in frame.sections:
        yield SiteFile("suggest.html", "suggest.html", {})
        for target in PHRASES:
            yield SiteFile(f"suggest-{target}.html", "suggest.html", {"form": BoxForm(target)})
    if edition.board:
        yield SiteFile("map.html", "map.html", {})
    yield SiteFile(
        "search.html", "search.html", {"files": search.names(contents), "kinds": search.kinds(contents)}
    )
    yield SiteFile("feed.xml", "feed.xml", {"newest": newest})
    if "player" in frame.sections:
        players = sorted(record[Player].all(), key=lambda player: player.folded)
        points = {player.name: held(record, player.name) for player in players}
        yield SiteFile("players/index.html", "players.html", {"players": players, "points": points})


def around(edition: Edition, touched: Iterable[Topic]) -> set[Topic]:
    """The topics, and those whose pages say how they stand."""
    record, contents = edition.record, edition.contents
    found = set(touched)
    for topic in list(found):
        names: list[str | None] = []
        if topic.kind == "proposal":
            names = [record[Proposal].need(topic.key).author]
        elif topic.kind == "case":
            case = record[Case].need(topic.key)
            names = [case.plaintiff, case.defendant, case.judge]
            found.update(contents.cited.get(topic, ()))
        elif topic.kind == "sitting":
            minutes = record[Sitting].need(topic.key).minutes
            found.update(Topic("suggestion", minute.suggestion) for minute in minutes if minute.suggestion)
        elif topic.kind == "rule":  # It may say how scores are written, or what a ballot offers.
            found.update(contents.players.values())
            found.update(contents.holders.values())
            found.update(Topic("proposal", one.number) for one in record[Proposal].where("status", "voting"))
        found.update(contents.players[name] for name in names if name in contents.players)
    return found


def of_topics(
    edition: Edition, frame: PageFrame, topics: Iterable[Topic], *, whole: bool
) -> Iterator[SiteFile]:
    """Each topic's own page, then the indexes that list them."""
    contents, record = edition.contents, edition.record
    pages: dict[str, set[int]] = {kind: set() for kind in frame.sections} if whole else {}
    for topic in sorted(topics):
        data: dict[str, Any] = {"number": topic.key}
        if topic.kind == "player":
            data |= _player(edition, topic, contents.names[topic])
        elif topic.kind == "holder":
            data["name"] = holder_name(record, contents.accounts[topic].holder)
        elif topic.kind in _RECORDS:
            data[topic.kind] = record[_RECORDS[topic.kind]].need(topic.key)
        yield SiteFile(contents.path(topic), f"{topic.kind}.html", data)
        pages.setdefault(topic.kind, set()).add(contents.places[topic] // PAGE)
    if "rule" in pages:
        repealed = sorted(record[Rule].where("in_force", False), key=lambda rule: rule.number or 0)
        rules = {"rules": ruleset(record), "customs": customs(record), "repealed": repealed}
        yield SiteFile("rules/index.html", "rules.html", rules)
    for kind in LONG:
        if kind in pages:
            yield from _indexes(kind, contents.shelves[kind], pages[kind])


def _indexes(kind: str, shelf: list[int], touched: set[int]) -> Iterator[SiteFile]:
    """Pages are counted from the oldest, so a full one stays as it is when more follow."""
    count, folder = -(-len(shelf) // PAGE), plural(kind)
    template = "book.html" if kind in BOOKS else "shelf.html"
    ranges = [(shelf[at], shelf[min(at + PAGE, len(shelf)) - 1]) for at in range(0, len(shelf), PAGE)]
    newest = {"kind": kind, "keys": shelf[: -PAGE - 1 : -1], "part": None, "ranges": ranges, "last": True}
    yield SiteFile(f"{folder}/index.html", template, newest)
    # The first page is not written until there is a second.
    for part in sorted(touched | {0} if count == 2 else touched) if count > 1 else ():
        keys = shelf[part * PAGE : (part + 1) * PAGE][::-1]
        data = {"kind": kind, "keys": keys, "part": part + 1, "ranges": [], "last": part + 1 == count}
        yield SiteFile(f"{folder}/page-{part + 1}.html", template, data)


def _player(edition: Edition, topic: Topic, name: str) -> dict[str, Any]:
    moments = edition.contents.moments[topic]

    def made(*kinds: str) -> list[int]:
        """The numbers that the newest events of these kinds carry."""
        found: dict[int, None] = {}
        for moment in reversed(moments):
            if moment.kind in kinds:
                found[vars(edition.happening(moment.entry).events[moment.place])["number"]] = None
                if len(found) == LATEST:
                    break
        return list(found)

    cases = [edition.record[Case].need(number) for number in made("CaseCalled", "JudgeAssigned")]
    by_entry = groupby(reversed(moments), lambda moment: moment.entry)
    return {
        "player": edition.record[Player].need(name),
        "points": held(edition.record, name),
        "proposals": [edition.contents.distributed.get(number, number) for number in made("Proposed")],
        "cases": [case.number for case in cases if name in (case.plaintiff, case.defendant, case.judge)],
        "moments": [(entry, list(own)[::-1]) for entry, own in islice(by_entry, LATEST)],
    }
