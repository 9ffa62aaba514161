"""What a rule's sentences have laid down so far, and how steps are added to it."""

import re
from dataclasses import dataclass, field, replace

from nomicbot.drafting.gathering.amendments import carried_on
from nomicbot.drafting.gathering.outcomes import OUTCOMES, clashes, deferred, opposite, recounts
from nomicbot.drafting.gathering.pricing import priced
from nomicbot.drafting.gathering.referents import Referents
from nomicbot.drafting.gathering.sense import wiping_last
from nomicbot.drafting.gathering.sequels import continued, plainly
from nomicbot.drafting.meaning import (
    AUTHOR,
    OTHERWISE,
    PLAINTIFF,
    PLAYERS,
    THEY,
    ZERO,
    Article,
    Aside,
    Decree,
    Formula,
    If,
    Inexact,
    Occasion,
    Precedence,
    Shift,
    Steps,
    Subject,
    Unit,
    UnitFact,
    When,
    Who,
    denial,
    mentions,
    rewrite,
    stem,
    walk,
)

GOING_ON = re.compile(
    r"(?i)\b(?:also|then|in addition|additionally|as well|too|afterwards|after that|at the same time)\b"
)


# In "voting raises a player's Heat", it is the voter's.
_ONE_PLAYERS = re.compile(r"(?i)^(?!.*\b(?:each|every\w*|all) (?!of\b)).*\ba player's")
# In "its author gains 3, and the Rage returns to 0", it is the author's.
_THE_HOLDING = re.compile(
    r"(?i)^(?!.*\b(?:each|every\w*|all)\b).*\band the \w+ (?:returns|resets|goes|drops|is)\b"
)
_OWN_DEEDS = ("made", "vote", "called", "judged", "withdrawn", "revised")


@dataclass
class Articles:
    """Each entry keeps the number of its sentence."""

    nouns: frozenset[str] = frozenset()  # What the game or the rule counts under a name of one word.
    currencies: frozenset[str] = frozenset()  # The game's own, in the singular.
    articles: list[Article] = field(default_factory=list)
    holdings: list[tuple[int, Who, UnitFact]] = field(default_factory=list)
    others: list[tuple[int, Decree | Precedence | Aside]] = field(default_factory=list)
    meanings: dict[str, Formula] = field(default_factory=dict)  # Of the names that the rule defines.
    occasions: dict[str, Occasion] = field(default_factory=dict)
    recent: list[Article] = field(default_factory=list)  # What "this" and "they" can point back to.
    referents: Referents = field(default_factory=Referents)
    announced: tuple[int, Occasion] | None = None  # An occasion that a sentence named, for the next to use.
    unspent: set[int] = field(default_factory=set)  # Sentences that named one to no purpose, so far.
    heading: bool = False  # The recent article opened a list.
    early: list[tuple[int, When]] = field(
        default_factory=list
    )  # What was said of a move before the move itself.
    lost: bool = False  # A sentence that was not read may have named the occasion of the next.
    menu: Steps | None = None  # What goes with each of "the following" moves.
    addressed: bool = False  # The rule speaks to whoever makes its moves, as "you" or by an order.
    number: int = 0
    sentence: str = ""

    def skip(self) -> None:
        """After a sentence that was not read, no pronoun can be trusted."""
        self.recent, self.referents, self.heading, self.announced = [], Referents(), False, None
        self.lost = True

    def _start_of(self, unit: Unit) -> tuple[int, Who, UnitFact] | None:
        starts = (
            each
            for each in self.holdings
            if each[1] == PLAYERS and each[2].sort == "start" and each[2].amount != ZERO
        )
        return next((each for each in starts if stem(each[2].unit) == stem(unit)), None)

    def _open(self, occasion: Occasion, steps: Steps) -> Article:
        if (
            occasion.kind == "calendar"
            and steps
            and isinstance(steps[0], Subject)
            and steps[0].who.term.form in ("@they", "@holder")
            and not steps[0].who.test
        ):
            steps = (Subject(PLAYERS, steps),)  # "Every day you get a coin."
        if occasion.kind == "joined" and (gifts := _own_gains(steps)):
            starts = [start[2].amount for gift in gifts if (start := self._start_of(gift.unit))]
            if starts and starts == [gift.amount for gift in gifts]:  # It is the start, said again.
                self.others.append((self.number, Aside()))
                return Article(occasion, steps, {self.number})
            if starts and not GOING_ON.search(self.sentence):
                raise Inexact
        least = [
            p.parts[0]
            for p in walk(occasion.test)
            if isinstance(p, Formula) and p.form in ("@x is at least {0}", "@x is more than {0}")
        ]
        steps = rewrite(
            steps, lambda part: least[0] if part == Formula("@threshold") and len(least) == 1 else part
        )
        for part in walk(steps):  # "The author of an odd proposal gains 1 on making it."
            if isinstance(part, Occasion) and part.kind == occasion.kind and part.test and not occasion.test:
                occasion = replace(occasion, test=part.test)
        if not occasion.they and occasion.kind in OUTCOMES and AUTHOR.term in walk(occasion.test):
            occasion = replace(occasion, they=AUTHOR.term)
        if OTHERWISE in walk((occasion, steps)):
            tests = [each.occasion.test for each in self.recent if each.occasion.kind == occasion.kind]
            if len(tests) != 1 or not (earlier := tests[0]):
                raise Inexact
            occasion, steps = rewrite((occasion, steps), lambda p: denial(earlier) if p == OTHERWISE else p)
        if occasion.kind in ("vote", "made") and mentions((occasion.test, steps), "@outcome"):
            occasion, steps = deferred(occasion, steps)
        own = _ONE_PLAYERS.search(self.sentence) and occasion.kind in _OWN_DEEDS
        if own or _THE_HOLDING.search(self.sentence):
            steps = tuple(
                replace(s, who=THEY) if isinstance(s, Subject) and s.who == PLAYERS else s for s in steps
            )
        if occasion.kind == "called" and mentions(steps, "@verdict"):
            occasion = replace(occasion, kind="judged", they=PLAINTIFF.term)
        self.articles.append(article := Article(occasion, (), further=bool(GOING_ON.search(self.sentence))))
        return self._extend(article, steps)

    def _extend(self, article: Article, steps: Steps) -> Article:
        occasion = article.occasion
        if (
            steps
            and isinstance(steps[0], If)
            and not steps[0].test
            and not any(isinstance(p, If) or (isinstance(p, Who) and p.test) for p in walk(article.steps))
        ):
            return self._open(opposite(occasion), rewrite(steps[0].steps, plainly) + steps[1:])
        if (
            steps
            and article.steps
            and occasion.test
            and isinstance(steps[0], If)
            and clashes(occasion.test, steps[0].test)
        ):
            return self._open(replace(occasion, test=None), steps)
        if article.steps and recounts(occasion.test, steps):
            raise Inexact
        if occasion.kind == "move":
            if not article.steps and not re.search(
                r"(?i)^(?!.*\byou\b).*\b(?:may|can|(?<!another )players?)\b", self.sentence
            ):
                self.addressed = True
            article.steps = carried_on(occasion.words, article.steps, steps, self.sentence, self.addressed)
        else:
            article.steps = wiping_last(continued(*priced(article.steps, steps)))
        article.sentences.add(self.number)
        return article


def _own_gains(steps: Steps) -> list[Shift]:
    """The gains of "theirs", if the steps are nothing else."""
    parts = [part for part in walk(steps) if isinstance(part, Shift | Subject | If)]
    own = all(
        part.how == "gain" if isinstance(part, Shift) else isinstance(part, Subject) and not part.who.many
        for part in parts
    )
    return [part for part in parts if own and isinstance(part, Shift)]
