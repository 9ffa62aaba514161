"""What can be put right in a rule's articles only when all of them are known."""

import re
from dataclasses import replace
from functools import reduce
from itertools import permutations
from typing import Any

from nomicbot.drafting.gathering.placing import resets
from nomicbot.drafting.grammar.calendar import moment_of
from nomicbot.drafting.grammar.moves.actions import SALE, goods_in
from nomicbot.drafting.grammar.who import excepting
from nomicbot.drafting.meaning import (
    GAME,
    OTHERS,
    PLAYERS,
    TARGET,
    WIN,
    Article,
    Do,
    Formula,
    If,
    Require,
    Shift,
    Steps,
    Subject,
    Unit,
    Who,
    constant,
    group,
    mentions,
    rewrite,
    stem,
    stems_in,
    term,
    walk,
)
from nomicbot.english.nouns import plural


def adjusted(articles: list[Article]) -> list[Article]:
    """The articles as they are to be written."""
    whole = _watching_figures(_granted_once(_bidding_in_time(_restocking(articles))))
    whole = [replace(each, steps=rewrite(each.steps, _from_the_payer)) for each in whole]
    return [replace(each, steps=rewrite(_net_of_cut(each.steps), _told_apart)) for each in whole]


def sales_of(steps: Steps) -> str:
    """The tally of how many of a move's goods are out of stock."""
    return f'"sold{"".join(f" {plural(stem(each.unit))}" for each in goods_in(steps)[:1])}" for the game'


def _restocking(articles: list[Article]) -> list[Article]:
    """What is sold back can be bought again."""
    stocked = {sales_of(each.steps) for each in articles if mentions(each.steps, "@stock")}

    def returned(steps: Steps) -> Steps:
        goods = goods_in(steps)[:1] if SALE in steps and sales_of(steps) in stocked else ()
        return tuple(Do(term(f"count (minus {{0}}) {sales_of(steps)}", each.amount)) for each in goods)

    return [replace(each, steps=each.steps + returned(each.steps)) for each in articles]


def _changed(steps: object) -> set[str]:
    return {stem(part.unit) for part in walk(steps) if isinstance(part, Shift)}


def _watching_figures(articles: list[Article]) -> list[Article]:
    """A figure of the game sets nothing off, so "when it reaches 3" is asked wherever it is changed."""
    for watch in articles:
        test = watch.occasion.test
        if (
            watch.occasion.kind == "game state"
            and test
            and GAME.term in walk(test)
            and (resets(test, watch.steps) or WIN in walk(watch.steps))
        ):
            return [
                replace(each, steps=(*each.steps, If(test, watch.steps)))
                if _changed(each.steps) & stems_in(test)
                else each
                for each in articles
                if each is not watch
            ]
    return articles


def _bidding_in_time(articles: list[Article]) -> list[Article]:
    """An auction that is held only once takes no bids after it."""
    auction = [each for each in articles if mentions(each.steps, "high-bid")]
    dates = [each.occasion for each in auction if each.occasion.words.startswith("on ")]
    if len(dates) != 1 or mentions(auction, "now is before"):
        return articles
    in_time = Require(Formula(f"now is before {moment_of(dates[0])}"), "The auction is over.")
    return [
        replace(each, steps=(in_time, *each.steps))
        if each in auction and each.occasion.kind == "move"
        else each
        for each in articles
    ]


def _from_the_payer(part: Any) -> Any:
    """Between two groups, each payer pays once, however many are tied to get it."""
    match part:
        case Subject(Who(many=True) as who, (Shift("gain", amount, _, Who(many=True) as payer) as gain,)) if (
            constant(amount) and all(mentions(each.test, "est of {0}") for each in (who, payer))
        ):
            return Subject(payer, (replace(gain, how="lose", other=who),))
    return part


def _told_apart(steps: Any) -> Any:
    """ "Everyone else" is whoever was not named before. Groups are settled before any of them is changed."""
    if not (isinstance(steps, tuple) and steps[1:] and all(isinstance(step, Subject) for step in steps)):
        return steps
    settled, told = [], list(steps)
    for at, step in enumerate(steps):
        who, earlier = step.who, [each.who for each in steps[:at]]
        rest = (
            who == OTHERS
            and earlier
            and not any(re.match(r"@(?!store)", each.term.form) and not each.many for each in earlier)
        )
        if rest and any(each.many or each.term.form == "@store" for each in earlier):
            who = reduce(excepting, earlier, PLAYERS)
        if who.many and stems_in(who) & stems_in(earlier) & _changed(steps[:at]):
            settled.append(Do(term("@let", f"group{at}", group(who))))
            who = Who(Formula(f"@group{at}"), many=True)
        told[at] = replace(step, who=who)
    return (*settled, *told)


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
                cut = term("the smallest of [{0}, {1}]", size, gift.amount) if constant(size) else size
                left = (
                    size.parts[0]
                    if size.form == "@amount minus {0}"
                    else term("{0} minus {1}", gift.amount, cut)
                )
                net = replace(gift, amount=left)
                parts = {gift: net, step: Shift("pay", cut, gift.unit, store)}
                return tuple(parts.get(each, each) for each in steps)
    return steps
