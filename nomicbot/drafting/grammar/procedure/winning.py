"""Ways to win, and bars to winning."""

from nomicbot.drafting.meaning import (
    PLAYERS,
    THEY,
    WIN,
    Do,
    Formula,
    Occasion,
    Steps,
    Subject,
    When,
    denial,
    narrowed,
)
from nomicbot.drafting.parser import Table


def _wins(test: Formula) -> Steps:
    return (When(Occasion("state", test=test), (WIN,)),)


WINNING: Table = {
    "permission": {
        "$maynot win [the game]": (Do(Formula("@barred")),),
    },
    "clause": {
        "(they|$anyone) $win by <trait>|(they|$anyone) $win by <proper> (if|when) they <trait>"
        "|to win [the game] (they|$anyone) (must|need~ to)"
        " <trait>": lambda test, _: (When(Occasion("state", test=test), (Subject(THEY, (WIN,)),)),),
        "$any $player $maynot win [the game] without <having>": lambda having: (
            Subject(narrowed(PLAYERS, denial(having)), (Do(Formula("@barred")),)),
        ),
        "the winner $is the first ($player|one) (to|$who) <trait>": lambda test: _wins(test),
        "<having> (wins [the game]|means (victory|they win))"
        "|(having|holding|owning|reaching) <having> wins [the game]": lambda test: _wins(test),
    },
}
