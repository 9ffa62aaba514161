"""What the drafter is told, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Known:
    """The names that the game has already. Points need not be listed."""

    currencies: tuple[str, ...] = ()
    floored: tuple[str, ...] = ()  # The currencies on which another rule puts a floor.
    attributes: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    offices: tuple[str, ...] = ()
    prose: tuple[str, ...] = ()  # Of the other rules.
    settled: tuple[str, ...] = ()  # The questions on which no ordinary rule can prevail.
    answered: Mapping[str, int] = field(
        default_factory=dict
    )  # Questions, each with the rule that answers it.


@dataclass(frozen=True)
class RuleDraft:
    """A clause, and the fate of each sentence. Sentences are flattened, and in the order of the prose."""

    clause: str | None
    enforced: tuple[str, ...] = ()
    unenforced: tuple[str, ...] = ()
    rewordings: Mapping[str, str] = field(default_factory=dict)  # For a sentence that nearly fits.
