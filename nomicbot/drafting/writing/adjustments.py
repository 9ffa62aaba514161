"""What can be put right in a rule's articles only when all of them are known."""

from dataclasses import replace
from itertools import permutations

from nomicbot.drafting.meaning import (
    PLAYERS,
    TARGET,
    Article,
    Do,
    Formula,
    If,
    Shift,
    Steps,
    Subject,
    Unit,
    stem,
    term,
    walk,
)


def adjusted(articles: list[Article]) -> list[Article]:
    """The articles as they are to be written."""
    return [replace(each, steps=_net_of_cut(each.steps)) for each in _granted_once(articles)]


def _granted_once(articles: list[Article]) -> list[Article]:
    """What founders and newcomers both get is a start, and is not had again by leaving and rejoining."""
    made = list(articles)
    for (m, first), (n, later) in permutations(enumerate(articles), 2):
        if (first.occasion.kind, later.occasion.kind) == ("once", "joined") and (
            shared := _gains(first) & _gains(later)
        ):
            grants = f'"starting {min(shared)}" for @they'
            count = Do(Formula(f"count 1 {grants}"))
            never = Formula(f"the tally of {grants} since the start of the game is 0")
            made[m] = replace(first, steps=(*made[m].steps, Subject(PLAYERS, (count,))))
            made[n] = replace(later, steps=(If(never, (count, *later.steps)),))
    return made


def _gains(article: Article) -> set[str]:
    return {stem(p.unit) for p in walk(article.steps) if isinstance(p, Shift) and p.how == "gain"}


def _net_of_cut(steps: Steps) -> Steps:
    """A cut never reaches the recipient, in whose hands it could meet a cap or cross a threshold."""
    sent = [step for step in steps if isinstance(step, Shift) and step.how == "pay" and step.other == TARGET]
    for step in steps:
        match sent, step:
            case [gift], Subject(who, (Shift("lose", size, Unit("<"), store, None),)) if who == TARGET:
                cut = term("the smallest of [{0}, {1}]", size, gift.amount)
                net = replace(gift, amount=term("{0} minus {1}", gift.amount, cut))
                parts = {gift: net, step: Shift("pay", cut, gift.unit, store)}
                return tuple(parts.get(each, each) for each in steps)
    return steps
