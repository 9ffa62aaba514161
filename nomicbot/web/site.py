"""Writes the site into a folder, and afterwards only the pages that new facts touch."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import groupby
from pathlib import Path

from nomicbot.reports.export import instant, public_state
from nomicbot.web import search, views
from nomicbot.web.board import DrawnBoard
from nomicbot.web.contents import Contents, Topic
from nomicbot.web.folder import Folder
from nomicbot.web.inputs import FactSource, Setup, Showing
from nomicbot.web.page import Edition, WebPage
from nomicbot.web.privacy import json_of
from nomicbot.web.renderer import PageFrame, Renderer, policy

_FILES = ("style.css", "icon.svg", "search.js")


class Site:
    """A game's pages in one folder. It remembers what it has written."""

    def __init__(self, path: Path, setup: Setup) -> None:
        self.setup, self.folder, self.renderer = setup, Folder(path), Renderer(setup)
        self.frame: PageFrame | None = None  # Known after the first writing.
        self._contents = Contents()
        self._labels: dict[int, str] = {}
        self._standing: dict[Topic, object] = {}
        self._board: DrawnBoard | None = None

    def write(
        self, shown: Showing, journal: FactSource, *, whole: bool = False, stop: Callable[[], bool] = bool
    ) -> None:
        """`shown` and `journal` must be of one snapshot. What `stop` cuts short, the next writing does."""
        with self.folder.held():
            stamp, _, seal = self.folder.progress.partition(" ")
            touched = self._read_on(journal, seal)
            edition = Edition(shown, journal, self._contents)
            frame = self.frame = views.frame_of(edition)
            wanted = sha256(f"{self.renderer.stamp} {frame}".encode()).hexdigest()
            whole = whole or touched is None or stamp != wanted
            if whole:
                self.folder.note_progress("")
            elif seal == self._contents.digest:
                return
            edition.board = self._drawn(shown)
            standing = views.standing(edition)
            moved = {player for player, now in standing.items() if now != self._standing.get(player)}
            topics = (
                set(self._contents.places) if whole else self._affected(edition, touched or set()) | moved
            )
            names = set()
            for name, content in self._files(edition, frame, topics, whole):
                if stop():
                    return
                self.folder.write(name, content)
                names.add(name)
            if whole:
                self.folder.keep_only(names)
            self._labels, self._standing = edition.labels, standing
            self.folder.note_progress(f"{wanted} {self._contents.digest}")

    def _read_on(self, journal: FactSource, seal: str) -> set[Topic] | None:
        """What has been touched since the record had that hash. None if it never had."""
        contents = self._contents
        touched: set[Topic] | None = set() if seal and contents.digest == seal else None
        try:
            for entry, group in groupby(journal.facts(contents.last, public_only=True), lambda row: row[1]):
                rows = list(group)
                new = contents.add(entry, [fact for _, _, fact in rows])
                contents.last = rows[-1][0]
                if touched is not None:
                    touched |= new
                elif contents.digest == seal:
                    touched = set()
        except BaseException:
            self._contents = Contents()  # It may hold half of an entry.
            raise
        return touched

    def _affected(self, edition: Edition, touched: set[Topic]) -> set[Topic]:
        relabelled = {Topic("rule", rule) for rule, _ in edition.labels.items() - self._labels.items()}
        return views.around(edition, touched) | relabelled

    def _files(
        self, edition: Edition, frame: PageFrame, topics: set[Topic], whole: bool
    ) -> Iterator[tuple[str, bytes]]:
        """A page comes before the indexes that lead to it."""
        if whole:
            yield from ((name, self.renderer.file(name)) for name in _FILES)
        if edition.board:
            yield "map.svg", edition.board.svg
        yield from search.parts(edition, topics)
        for group in (views.of_topics(edition, frame, topics, whole=whole), views.always(edition, frame)):
            for name, template, data in group:
                root = "../" * name.count("/")
                base = f"{self.setup.url}/" if name == "feed.xml" and self.setup.url else root
                names = {"page": WebPage(edition, base), "frame": frame, "root": base, **data}
                names["policy"] = policy(self.setup, name)
                yield name, self.renderer.render(template, names)
        yield "state.json", self._state(edition)

    def _drawn(self, shown: Showing) -> DrawnBoard | None:
        position = shown.board()
        if position != (self._board and self._board.position):
            self._board = DrawnBoard(position) if position else None
        return self._board

    def _state(self, edition: Edition) -> bytes:
        state = public_state(edition.shown)
        # The game's own clock moves with private mail too, and would tell when a secret vote was cast.
        state["game"]["time"] = instant(self._contents.time)
        state["record"] = {"facts": self._contents.facts, "sha256": self._contents.digest}
        return json_of(state).encode() + b"\n"
