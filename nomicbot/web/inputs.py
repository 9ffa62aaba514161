"""What the site must be told: the bot's addresses, and the few things that it asks of the rules."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from nomicbot.game.referee import (
    WEB,
    Counter,
    Display,
    Game,
    JournalFact,
    Play,
    Player,
    Possessions,
    Proposal,
    Rule,
)

_SCORING = re.compile(r"(?i)\b(?:points|scores?)\b")


@dataclass(frozen=True)
class Setup:
    """What the operator's settings say about the site."""

    bot: str
    url: str | None = None  # The site's public address, with no slash at the end.
    box: str | None = None  # Where the move box posts to. With None, a mailto link takes its place.
    templates: Path | None = None  # The game's own, which go before the bundled ones.


class FactSource(Protocol):
    """As much of the store as the site may read."""

    def facts(
        self, after: int = 0, public_only: bool = False, kinds: Collection[str] | None = None
    ) -> Iterator[tuple[int, int, JournalFact]]: ...

    def facts_of(self, number: int) -> list[JournalFact]: ...


class Showing(Display):
    """The game as the site's templates see it."""

    def __init__(self, play: Play, official_list: str) -> None:
        super().__init__(play)
        self.official_list = official_list  # Where a ballot goes.

    @property
    def box_targets(self) -> tuple[str, ...]:
        """What the rules now let a visitor suggest changes to."""
        return tuple(self.suggestion_targets(WEB))

    @property
    def takes_suggestions(self) -> bool:
        """Whether any rule speaks of them, though play may have stopped."""
        return self.answered("whether a person may suggest")

    def renamed_choices(self) -> dict[str, str]:
        """Those that the newest proposal's ballot has a word of its own for, such as "pass" for "present"."""
        newest = self.record[Counter].get("proposal")
        words = self.ballot_words(newest.value) if newest and self.record[Proposal].get(newest.value) else {}
        return {choice: word for choice, word in words.items() if choice != word}

    def standings(self) -> Possessions:
        """All that each player holds and is. A game that makes no use of points has no column for them."""
        game, gone = self.record[Game].need(1), self.record[Player].where("active", False)
        # Leaving after the end takes nobody out of the final standings.
        table = self.possessions(
            player
            for player in gone
            if game.status == "over"
            and (player.name in game.winners or (player.left and game.since and player.left > game.since))
        )
        rules = self.record[Rule].where("in_force", True)
        if any(self.scores().values()) or any(_SCORING.search(rule.text) for rule in rules):
            return table
        return Possessions(table.columns[1:], {name: cells[1:] for name, cells in table.rows.items()})

    @property
    def grid(self) -> tuple[str, ...]:
        return self.tableau()
