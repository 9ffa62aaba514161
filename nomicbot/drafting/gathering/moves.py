"""Gathers a rule's own moves, and finds the one of which a later sentence speaks."""

import re
from dataclasses import replace
from typing import Any

from nomicbot.drafting.gathering.amendments import mentioned
from nomicbot.drafting.gathering.placing import Placing
from nomicbot.drafting.gathering.pricing import payment_in, price_of_one
from nomicbot.drafting.gathering.recalling import ANY_MOVE, is_of, verb_of, words_of
from nomicbot.drafting.grammar.moves.actions import HELD, SLOT
from nomicbot.drafting.grammar.moves.verbs import MOVE_MACROS
from nomicbot.drafting.meaning import (
    AMOUNT,
    ONE,
    TARGET,
    UNPRICED,
    Article,
    Do,
    Formula,
    If,
    Inexact,
    Occasion,
    Price,
    Ration,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Unit,
    UnitFact,
    constant,
    given,
    mentions,
    rewrite,
    stem,
    term,
    walk,
)
from nomicbot.english.nouns import plural, singular
from nomicbot.english.numbers import in_words

# By itself, only such an order as these offers a move. Any other verb may be a real order.
OFFERING = re.compile(
    r'(?i)^(?:[^.]*[:,] )?(?:say "|(?:pay|spend|burn|use|eat|drink|donate|hand in|turn in|redeem|sell'
    r"|buy|throw|chuck|crack|open|trade|swap|exchange|cash|sacrifice|discard|plant|send)"
    r"\b.*(?: (?:to|for|and)|, get) "
    r"|\w+ (?:\w+ ){0,4}(?:someone|another player)(?: else)? and )"
)
_CLOSING_PROVISO = re.compile(
    r"(?i)\b(?:provid(?:ed|ing)|[as][so] long as|on condition|only if)\b(?!.*\bif\b)"
)
# It adds to a price that some other rule has set.
_SURCHARGE = re.compile(
    r"(?i)^(?:(?!\b(?:may|can|costs?)\b).)*\bcosts? (?:\w+ ){0,3}"
    r"(?:extra|additional|further|more|another|on top)\b"
)
_DEEDS = ("move", "made", "vote", "called", "revised", "started")


class Moves(Placing):
    """Raises Inexact where it is in doubt which move is meant."""

    def _offer(self, occasion: Occasion, steps: Steps) -> Article:
        if any(isinstance(s, Shift) and s.how == "gain" and s.other == TARGET for s in steps):
            steps = tuple(_of_the_victim(step, steps, self.sentence) for step in steps)
        occasion, steps = _as_held(occasion, self._thrown(occasion, rewrite(steps, self._in_full)))
        if same := self._same_move(occasion, steps):
            if SLOT in same.occasion.words and SLOT not in occasion.words and Ration in map(type, steps):
                raise Inexact  # "Only buy one a day" limits the goods, and not the purchases.
            return self._extend(
                same, tuple(step for step in steps if not _implied(step) and step != UNPRICED)
            )
        return self._open(occasion, self._at_the_shop_price(steps))

    def _in_full(self, part: Any) -> Any:
        """Where players have Garden Gnomes and no others, "a Gnome" is one of those."""
        if not isinstance(part, Unit):
            return part
        held = {
            stem(fact.unit): fact.unit
            for _, _, fact in self.holdings
            if stem(fact.unit).split()[-1:] == [stem(part)]
        }
        return (
            replace(part, word=held.popitem()[1].word)
            if len(held) == 1 and stem(part) not in (*held, "point")
            else part
        )

    def _thrown(self, move: Occasion, steps: Steps) -> Steps:
        """What is thrown at somebody is gone, if it is a thing that players hold."""
        held = {
            stem(part.unit)
            for part in walk((*self.holdings, *self.articles))
            if isinstance(part, Shift | UnitFact)
        }
        named = [unit for unit in mentioned(steps) if stem(unit) in held | self.currencies]
        thrown = verb_of(move.words) in MOVE_MACROS["throwing"].split("|") and not mentions(steps, "@handed")
        return (*steps, Do(term("@spent", named[0]))) if thrown and len(named) == 1 else steps

    def _at_the_shop_price(self, steps: Steps) -> Steps:
        """ "Half price" is half of what the same goods are bought for."""
        if not mentions(steps, "@bought"):
            return steps
        goods = next((stem(step.unit) for step in steps if isinstance(step, Shift)), "")
        prices = [payment_in(each.steps) for each in self.articles if _gets(each, goods)]
        if len(prices) != 1 or not (paid := prices[0]) or not constant(price := price_of_one(paid)):
            raise Inexact
        known = {Formula("@bought"): price, Unit("$"): paid.unit}
        return rewrite(steps, lambda part: known.get(part, part))

    def _is_misoffered(self, move: Article) -> bool:
        """Whether this sentence has made a move that its words do not offer."""
        if move.occasion.kind != "move" or move.sentences != {self.number}:
            return False
        # In "may rest to gain 2 points, provided...", the proviso is on resting.
        if _CLOSING_PROVISO.search(self.sentence) and any(isinstance(p, If) for p in walk(move.steps[-1:])):
            return True
        # In "may hold Court", the verb is not "Court".
        verb = re.escape(move.occasion.words.split()[0])
        verbless = re.search(rf"\b(?:may|can) (?:have|hold|own|possess) {verb}\b", self.sentence)
        # "Take the Crown" names no number of them.
        lot = re.search(rf"{SLOT} (\w*[^\Ws])\b", move.occasion.words)
        sole = lot and re.search(rf"\b{verb} the {lot[1]}\b", self.sentence)
        return bool(verbless or sole or _SURCHARGE.search(self.sentence))

    def _sell(self, price: Price, goods: Unit) -> list[Article]:
        """A price for goods belongs to the move that gets them. If there is none, they can be bought."""
        price = replace(price, goods=None)
        if re.fullmatch(r"\w{3,}ing", goods.word):  # It is a deed.
            raise Inexact
        for move in self.articles:
            if _gets(move, stem(goods)):
                return [self._extend(move, (price,))]
        if mentions(price, "@uses") or any(
            isinstance(p, Unit) and stem(p) == stem(goods) for p in walk(price.cost.amount)
        ):
            return [
                self._open(
                    Occasion("move", f"(buy|purchase) a {singular(goods.word)}"),
                    (Shift("gain", ONE, replace(goods, single=True), implied=True), price),
                )
            ]
        one = goods.single or bool(
            re.search(rf"(?i)\b(?:an?|each|one) {re.escape(goods.word)}\b", self.sentence)
        )
        steps = (Shift("gain", AMOUNT, replace(goods, single=one), implied=True), price)
        return [
            self._open(
                Occasion(
                    "move",
                    f"(buy|purchase) <amount:number> {plural(goods.word) if one else goods.word}",
                ),
                steps,
            )
        ]

    def _same_move(self, occasion: Occasion, steps: Steps) -> Article | None:
        """An earlier move that this sentence only limits or prices."""
        words = words_of(re.sub(r"\[.*?\]", "", occasion.words))
        for move in self.articles:
            if (
                move.occasion.kind == "move"
                and self.number not in move.sentences
                and words <= words_of(move.occasion.words)
            ):
                again = any(isinstance(step, Ration) for step in steps) and any(
                    isinstance(step, Ration) for step in move.steps
                )
                if again or any(isinstance(step, Shift | Subject) and not _implied(step) for step in steps):
                    raise Inexact
                return move
        return None

    def _meant(self, said: str) -> list[Article]:
        """The moves of which some words speak. With no telling word, they are the last ones."""
        words = [word for word in said.split() if singular(word) not in ANY_MOVE]
        moves = [each for each in self.articles if each.occasion.kind == "move"]
        match words:
            case ["priced"]:
                return [each for each in self.articles if each.occasion.kind in _DEEDS and _costs(each)]
            case ["acquire"]:
                return moves
            case ["voting" | "reaching" as word]:
                return [
                    each
                    for each in self.recent
                    if each.occasion.kind == ("vote" if word == "voting" else "state")
                ]
            case []:
                return [each for each in self.recent if each.occasion.kind in _DEEDS]
        return [move for move in moves if all(is_of(word, move) for word in words)]

    def _recall(self, occasion: Occasion, steps: Steps) -> list[Article]:
        meant = self._meant(occasion.words.lower())
        for part in walk(steps):
            match part:
                case Formula("@budget", (_, unit, _, "gain")):
                    meant = [move for move in meant if _gains(move, stem(unit))]
                case Formula("@stock", (_, unit)):
                    meant = [move for move in meant if _gets(move, unit and stem(unit))]
        if not meant:
            raise Inexact
        goods = f"{SLOT} {plural(occasion.words)}"
        if occasion.words and all(goods in move.occasion.words.lower() for move in meant):  # "One hat a day."
            steps = tuple(
                Do(term("@budget", step.most, None, step.since)) if isinstance(step, Ration) else step
                for step in steps
            )
        if occasion.they:
            steps = (
                Subject(
                    TARGET,
                    rewrite(
                        steps,
                        lambda part: (
                            Shift("lose", part.cost.amount, part.cost.unit)
                            if isinstance(part, Price)
                            else part
                        ),
                    ),
                ),
            )
        shared = rewrite(
            steps,
            lambda part: (
                replace(part, name=part.name or meant[0].occasion.words) if isinstance(part, Ration) else part
            ),
        )
        return [
            self._extend(move, (If(occasion.test, shared),) if occasion.test else shared) for move in meant
        ]


def _as_held(move: Occasion, steps: Steps) -> tuple[Occasion, Steps]:
    """In "a player with 3 Houses may trade them", they are those three."""
    if HELD not in walk(steps):
        return move, steps
    tests = [part for step in steps if isinstance(step, Require) for part in walk(step)]
    least = [
        part.parts[0] for part in tests if isinstance(part, Formula) and part.form == "@x is at least {0}"
    ]
    if not least and UNPRICED in steps:  # "...and may sell them back."
        return replace(move, words=move.words.replace("[@held]", SLOT)), rewrite(
            steps, lambda part: AMOUNT if part == HELD else part
        )
    if len(least) != 1 or not least[0].form.isdigit():
        raise Inexact
    words = move.words.replace("@held", f"{least[0].form}|{in_words(int(least[0].form))}")
    return replace(move, words=words), rewrite(steps, lambda part: least[0] if part == HELD else part)


def _costs(deed: Article) -> bool:
    return any(
        isinstance(part, Shift) and (part.how in ("pay", "lose") or part.other) for part in walk(deed.steps)
    )


def _gains(move: Article, unit: str) -> bool:
    return any(
        isinstance(step, Shift) and step.how == "gain" and stem(step.unit) == unit for step in move.steps
    )


def _gets(move: Article, goods: str | None) -> bool:
    """Whether the words of a move get these goods, or any."""
    got = (step for step in move.steps if isinstance(step, Shift) and step.implied and step.how == "gain")
    return any(goods in (None, stem(step.unit)) and not step.other for step in got)


def _implied(step: Step) -> bool:
    return isinstance(step, Shift) and step.implied


def _of_the_victim(step: Step, steps: Steps, sentence: str) -> Step:
    """In "steal a coin from a player, if they have one", it is the victim who must have one."""
    if (
        isinstance(step, Require)
        and step.test.form == "not {0}"
        and step != steps[0]
        and not mentions(step, "@target")
        and not mentions(step, "@that")
        and not re.search(r"(?i)\byou\b", sentence)
        and any(isinstance(p, Unit) and p.single for p in walk(step))
    ):
        return replace(step, test=given("they", TARGET.term, step.test))  # "...unless they have a Dog."
    stolen = {stem(each.unit) for each in steps if isinstance(each, Shift) and each.other == TARGET}
    if (
        not isinstance(step, Require)
        or mentions(step.test, "@target")
        or not any(isinstance(p, Unit) and stem(p) in stolen for p in walk(step.test))
    ):
        return step
    if mentions(step.test, "@x is at least") or mentions(step.test, "@x is more than 0"):
        return replace(step, test=given("they", TARGET.term, step.test))
    return step
