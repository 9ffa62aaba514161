"""What the site must be told: the bot's addresses, and the few things that it asks of the rules."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from nomicbot.clauses import from_json, show
from nomicbot.game import questions
from nomicbot.game.attributes import declaration
from nomicbot.game.display import Display
from nomicbot.game.play import Play
from nomicbot.game.procedures.grid import tableau
from nomicbot.game.procedures.suggestions import move_box_targets
from nomicbot.game.procedures.voting import choices_on
from nomicbot.game.record.ledger import Attribute
from nomicbot.game.record.state import Fact
from nomicbot.game.things import player_thing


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
    ) -> Iterator[tuple[int, int, Fact]]: ...

    def facts_of(self, number: int) -> list[Fact]: ...


class Showing(Display):
    """The game as the site's templates see it."""

    def __init__(self, play: Play, official_list: str) -> None:
        super().__init__(play)
        self.official_list = official_list  # Where a ballot goes.

    def choices(self, proposal: int) -> list[str]:
        usual = ["for", "against"]
        return self._safely(lambda: choices_on(self._play, proposal)[0], lambda failure: usual)

    def traits(self, player: str) -> dict[str, str]:
        """A player's attributes in words, but for bookkeeping and those that no rule declares any more."""
        play = self._play

        def words(stored: Attribute) -> str:
            quiet = declaration(play, player_thing(player), stored.name).block.quiet
            return "" if quiet else show(from_json(json.loads(stored.value)), play)

        return {
            stored.name: shown
            for stored in self.record[Attribute].where("holder", player)
            if (shown := self._safely(partial(words, stored), lambda failure: ""))
        }

    @property
    def secret_votes(self) -> bool:
        """Whether any rule speaks of them."""
        return self.answered(questions.SECRET.phrase)

    @property
    def has_votes(self) -> bool:
        return self.answered(questions.CHOICES.phrase)

    @property
    def box_targets(self) -> tuple[str, ...]:
        """What the rules now let a visitor suggest changes to."""
        return tuple(move_box_targets(self._play))

    @property
    def grid(self) -> tuple[str, ...]:
        return self._safely(lambda: tableau(self._play), lambda failure: ())
