"""Plays an archive, and keeps a bounded account of it for the operator."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice

from nomicbot.game.referee import Play, open_referrals
from nomicbot.reports import summary
from nomicbot.reports.summary import printable, section
from nomicbot.service.clerk import Clerk
from nomicbot.service.game_folder import looking_at
from nomicbot.service.hosting.mailroom import DOUBTFUL

BATCH, AHEAD = 500, 40
SHOWN = 30
_FATES = {
    "automatic": "from robots",
    "ignored": "from the bot itself",
    "repeated": "seen before",
    "refused": "unreadable",
    "failed": "set aside after a fault",
    "early": "skipped as older than the game",
}


class Replay:
    """Plays an archive through a clerk, and sums up what came of it."""

    def __init__(self, clerk: Clerk, *, public: bool, tell: Callable[[str], object] | None = None) -> None:
        """`tell` gets every result and doubtful move as it comes. The summary has only the newest."""
        self._clerk, self._public, self._tell = clerk, public, tell
        self._fates: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()
        self._results: deque[str] = deque(maxlen=SHOWN)
        self._doubts: deque[str] = deque(maxlen=SHOWN)
        self._behind = 0  # Messages from before the time that the game had reached.
        clerk.post.watch = self._watch

    def play(self, messages: Iterable[tuple[datetime, bytes]], until: datetime | None) -> None:
        clerk, public = self._clerk, self._public
        started, last = clerk.started.replace(microsecond=0), clerk.store.state.time
        reached = last.replace(microsecond=0)
        for time, raw in self._read_ahead(messages):
            # Archives come by the month. What they hold from before the start is in the tables already.
            if public and time < started:
                self._fates["early"] += 1
                continue
            clerk.tick(time, punctual=True)
            fate = clerk.receive(raw, time, processed=time, via="archive", vouched=True, public=public)
            self._fates[fate] += 1
            self._behind += time < reached and fate == "played"
            last = max(last, time)
            if clerk.store.buffered >= BATCH:
                clerk.commit()
        clerk.pass_time(max(until or last, last))
        clerk.commit()

    def _read_ahead(self, messages: Iterable[tuple[datetime, bytes]]) -> Iterator[tuple[datetime, bytes]]:
        rest = iter(messages)
        while some := list(islice(rest, AHEAD)):
            self._clerk.read_ahead(raw for _, raw in some)
            yield from some

    def _watch(self, play: Play) -> None:
        for notice in play.notices:
            if notice.template == "result":
                self._counts[notice.data["proposal"].status] += 1
                self._keep(self._results, summary.result(notice.data["proposal"]))
            for outcome in notice.receipt.outcomes if notice.receipt else ():
                self._counts[outcome.status] += 1
                if outcome.status in DOUBTFUL:
                    words = f' "{printable(outcome.source, 70)}"' if outcome.source else ""
                    where = (
                        f"{play.now:%Y-%m-%d %H:%M} message {play.entry} from {printable(notice.to or '')}"
                    )
                    why = f"{outcome.status.capitalize()}: {printable(outcome.text)}"
                    self._keep(self._doubts, f"{where}{words}\n      {why}")

    def _keep(self, kept: deque[str], line: str) -> None:
        kept.append(line)
        if self._tell:
            self._tell(line)

    def summary(self) -> str:
        play, counts, total = (
            looking_at(self._clerk.settings, self._clerk.store),
            self._counts,
            self._fates.total(),
        )
        fates = "".join(f", {count} {_FATES.get(fate, fate)}" for fate, count in self._fates.most_common())
        lines = [
            f"{total} message{'s' * (total != 1)}{fates}. The clock is at {play.time:%Y-%m-%d %H:%M} UTC."
        ]
        if self._behind:
            lines.append(
                f"{self._behind} are older than the game's clock was, so later rules judged them. "
                "Play a whole archive in one command, into a game whose --start is before it."
            )
        lines += self._newest("Results", self._results, ("adopted", "rejected", "waiting"))
        lines += summary.state_of_play(play)
        lines += self._newest("Doubtful moves", self._doubts, DOUBTFUL)
        queue = open_referrals(play)
        items = [f"{item.number}. {printable(item.text)}" for item in queue[-SHOWN:]]
        lines += section(f"The officers' queue: {len(queue)} (`nomicbot show queue` says what to do)", items)
        if total and not (self._doubts or queue):
            lines += ["", f"Moves recorded: {counts['recorded']}. Nothing is doubtful."]
        return "\n".join(lines)

    def _newest(self, title: str, kept: deque[str], kinds: tuple[str, ...]) -> list[str]:
        counts = {kind: self._counts[kind] for kind in kinds if self._counts[kind]}
        more = f" (the last {SHOWN}; --all shows every one)" if sum(counts.values()) > SHOWN else ""
        return section(f"{title}: {', '.join(f'{n} {kind}' for kind, n in counts.items())}{more}", list(kept))
