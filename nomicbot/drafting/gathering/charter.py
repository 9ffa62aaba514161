"""Gathers the meanings of a rule's sentences, in order, into articles."""

import re
from dataclasses import replace
from functools import partial

from nomicbot.drafting.gathering.lifting import lift
from nomicbot.drafting.gathering.moves import OFFERING, Moves
from nomicbot.drafting.gathering.outcomes import OUTCOMES, clashes, deferred, overlap
from nomicbot.drafting.gathering.placing import AT_ONCE, is_nothing
from nomicbot.drafting.gathering.sense import doubles_unasked, wipes_unasked
from nomicbot.drafting.gathering.sequels import plainly
from nomicbot.drafting.grammar.books.windfalls import corrected
from nomicbot.drafting.grammar.holdings import CAPPED
from nomicbot.drafting.grammar.procedure.voting import hastened
from nomicbot.drafting.meaning import (
    AMOUNT,
    AUTHOR,
    EVER,
    FOUNDERS,
    GAME,
    IT,
    JUDGE,
    NEWCOMERS,
    NOBODY,
    ONCE_A_PROPOSAL,
    ONE,
    PLAINTIFF,
    PLAYERS,
    WIN,
    YES,
    ZERO,
    Article,
    Aside,
    Decree,
    Do,
    Formula,
    If,
    Inexact,
    Occasion,
    Precedence,
    Price,
    Ration,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Unit,
    UnitFact,
    When,
    Who,
    balance,
    constant,
    given,
    is_instead,
    mentions,
    rewrite,
    stem,
    term,
    times,
    walk,
)
from nomicbot.drafting.words.lexicon import CLOSED
from nomicbot.english.layout import MARKER
from nomicbot.english.nouns import singular
from nomicbot.english.text import shorten

# The grammar would take what follows for the case in which the test fails.
_EXCEPTED_CASE = re.compile(r"(?i)\bunless\b.*\b(?:in (?:which|that|this) (?:case|event)|if so|whereupon)\b")
# It is a bar to winning, and no way to win.
_ONLY_THEN = re.compile(r"(?i)\bonly wins?\b|\bwins?(?: the game)? only\b|\bonly\b.* (?:can|may) win\b")


class Charter(Moves):
    """Takes one sentence after another."""

    def add(self, number: int, sentence: str, steps: Steps) -> None:
        """Raises Inexact if the steps have no exact meaning after those before them."""
        spelt_out = any(isinstance(part, If) and part.otherwise for part in walk(steps))
        if _EXCEPTED_CASE.search(f"{self.sentence} {sentence}") and not spelt_out:
            raise Inexact
        if WIN in walk(steps) and _ONLY_THEN.search(sentence):
            raise Inexact
        self.number, self.sentence = number, sentence
        if steps[0] == Do(Formula("@option")):
            if self.menu is None and not OFFERING.search(self.sentence):
                raise Inexact
            steps = tuple(
                replace(step, steps=(self.menu or ()) + step.steps) if isinstance(step, When) else step
                for step in steps[1:]
            )
        steps = rewrite(steps, self._as_a_figure)
        steps = self.referents.resolved(rewrite(hastened(steps, sentence), self._by_its_noun))
        if wipes_unasked(steps, sentence) or doubles_unasked(steps, sentence):
            raise Inexact
        plain, lasting = (self._with_reasons(tuple(each)) for each in lift(steps))
        made: list[Article] = []
        for step in lasting:
            made += [each for each in self._lay_down(step) if not any(each is old for old in made)]
            # "...but cannot do so twice a day" points back within the sentence.
            self.recent = (
                list(made)
                if made and (isinstance(step, Price) or made[0].occasion.kind == "move")
                else self.recent
            )
        timed = made and made[0].occasion.kind != "move" and not lift(steps[:1])[0]
        if plain and made and (timed or (isinstance(steps[0], When) and not steps[0].allowed)):
            self._extend(made[0], plain)
        elif plain and made and made[0].occasion.kind != "move" and not AT_ONCE.search(sentence):
            raise Inexact
        elif plain and self.announced and not self.recent:
            self.heading = True
            if is_nothing(plain):  # It is the lowest of some bands, if no later step is for everyone.
                self.others.append((number, Aside("(?s)^(?!.*in players:)")))
            made += self._when(When(Occasion("named"), () if is_nothing(plain) else plain))
        elif plain:
            made += self._place(plain)

        if any(map(self._is_misoffered, self.articles)):
            raise Inexact
        self.recent = made or self.recent
        while self.early and self.articles:
            number, when = self.early.pop(0)
            for article in self._when(when):
                article.sentences.add(number)
            self.unspent.discard(number)

    def _by_its_noun(self, part: object) -> object:
        """ "4 warm buns" are buns, if the rule or the game has plain buns."""
        noun = (
            part.word.split()[-1]
            if isinstance(part, Unit) and re.match(r"(?!is |the )[a-z]", part.word)
            else ""
        )
        if (
            isinstance(part, Unit)
            and part.word in ("money", "cash", "funds")
            and singular(part.word) not in self.nouns
        ):
            raise Inexact  # It stands for some currency.
        plain = singular(noun.lower()) in self.nouns - {"point"}
        return replace(part, word=noun) if plain and isinstance(part, Unit) else part

    def _as_a_figure(self, part: object) -> object:
        """ "The Doom" is no store, if the rule has made it a figure of the game."""
        figures = {
            Who(term("@store", fact.unit.word)): fact.unit for _, who, fact in self.holdings if who == GAME
        }
        for store, name in figures.items():
            named = partial(_naming, name)
            match part:
                case Subject(who, steps) if who == store:
                    return Subject(GAME, rewrite(steps, named))
                case Formula("@given", ("they", holder, test)) if holder == store.term:
                    return given("they", GAME.term, rewrite(test, named))
            if part == balance(IT, store.term):
                return balance(name, GAME.term)
        return part

    def _with_reasons(self, steps: Steps) -> Steps:
        """The sentence is the reason for each refusal."""
        words = MARKER.sub("", self.sentence, 1) if MARKER.match(self.sentence) else self.sentence
        reason = "The rule says: " + re.sub(r'["{}]', "'", shorten(words, 200))
        return rewrite(
            steps,
            lambda part: replace(part, reason=reason) if isinstance(part, Require) else part,
        )

    def _lay_down(self, step: Step) -> list[Article]:
        match step:
            case When():
                return self._when(step)
            case Subject(who, (UnitFact() as holding,)):
                return self._hold(who, holding)
            case UnitFact("means", unit, Formula() as amount):
                if unit.word == "opening hours" and (
                    trades := [
                        p for p in self.articles if re.match(r"\(?(buy|sell|purchase)", p.occasion.words)
                    ]
                ):
                    return [self._extend(each, (Require(amount, "It is closed."),)) for each in trades]
                if self.meanings.setdefault(stem(unit), amount) != amount:
                    raise Inexact
                self.holdings.append((self.number, GAME, step))
            case UnitFact():
                return self._hold(PLAYERS, step)
            case Price(goods=Unit() as goods):
                return self._sell(step, goods)
            case Do(Formula("@names", (name, occasion, day))):
                self.occasions |= dict.fromkeys(["", *map(singular, name.split())], occasion)
                self.meanings |= {"the day": day} if day else {}
                self.announced = self.number, occasion
                self.others.append((self.number, Aside(day.form.split()[-1].strip("]") if day else "")))
                self.unspent |= set() if day else {self.number}
                self.recent = []
            case Decree() | Precedence() | Aside():
                self.others.append((self.number, step))
        return []

    def _hold(self, who: Who, holding: UnitFact) -> list[Article]:
        everyone = who.term.form in ("players", "@they", "@holder")
        if who.term.form == "@store" and f"has a {holding.unit.word}" in self.sentence.replace(" an ", " a "):
            who = GAME  # "The Ship has a Hull."
        if who.term.form == "@holder":
            who = next(
                (old for _, old, each in self.holdings[::-1] if stem(each.unit) == stem(holding.unit)),
                PLAYERS,
            )
            everyone = who == PLAYERS
        if who.test or not (everyone or who == GAME or holding.sort in ("start", "exists")):
            raise Inexact
        if holding.sort == "overflow":
            return self._overflow(holding)
        if holding.sort in ("cap", "floor") and holding.amount and not constant(holding.amount):
            beyond = Formula(
                f"{{0}} is {'more' if holding.sort == 'cap' else 'less'} than {{1}}",
                (balance(holding.unit), holding.amount),
            )
            self._open(Occasion("state", test=beyond), (Shift("set", holding.amount, holding.unit),))
            return []
        if holding.sort != "start" or who == GAME or (everyone and constant(holding.amount or AMOUNT)):
            self.holdings.append((self.number, PLAYERS if everyone else who, holding))
            return []
        assert holding.amount
        gain = (Shift("gain", holding.amount, holding.unit),)
        if who == NEWCOMERS and (usual := self._start_of(holding.unit)):
            # "Everyone starts with 7. Latecomers start with 3."
            self.holdings.remove(usual)
            first = self._open(
                Occasion("once"), (Subject(PLAYERS, (Shift("gain", usual[2].amount or ZERO, holding.unit),)),)
            )
            first.sentences.add(usual[0])
        if everyone or who == NEWCOMERS:
            self._open(Occasion("joined"), gain)
        if who != NEWCOMERS:
            self._open(Occasion("once"), (Subject(PLAYERS if everyone or who == FOUNDERS else who, gain),))
        self.holdings.append((self.number, who, UnitFact("exists", holding.unit)))
        return []

    def _overflow(self, overflow: UnitFact) -> list[Article]:
        """What would pass a cap turns into something else, so the ledger must not cut it off."""
        assert overflow.amount
        caps = [
            each
            for each in self.holdings
            if each[2].sort == "cap"
            and (overflow.unit == CAPPED or stem(each[2].unit) == stem(overflow.unit))
        ]
        if len(caps) != 1:
            raise Inexact
        self.holdings.remove(caps[0])
        unit, cap = caps[0][2].unit, caps[0][2].amount
        has = balance(unit)
        gains = (
            Shift("gain", times(value.amount, Formula("{0} minus {1}", (has, cap))), value.unit)
            for value in overflow.amount.parts[0]
        )
        made = self._open(
            Occasion("state", test=Formula("{0} is more than {1}", (has, cap))),
            (*gains, Shift("set", cap or has, unit)),
        )
        made.sentences.add(caps[0][0])
        return [made]

    def _when(self, when: When) -> list[Article]:
        occasion, steps = when.occasion, corrected(when.occasion, when.steps)
        after_a_tally = any(each.occasion.kind in OUTCOMES for each in self.recent)
        if occasion.kind == "vote" and after_a_tally and re.match(r"(?i)if [^,]*\bvoted\b", self.sentence):
            raise Inexact  # It asks about that tally, and is no occasion of its own.
        if occasion.first:
            apiece = re.search(r"(?i)first time.* (?:each|every|any given) proposal", self.sentence)
            if re.search(
                r"(?i)first time.* (?:to|from|against) (?:each|an?y? (?:given|particular|new))", self.sentence
            ):
                raise Inexact
            once = ONCE_A_PROPOSAL if apiece else Ration(ONE, EVER, name="first time", quiet=True)
            occasion, steps = replace(occasion, first=False), (once, *steps)
        if occasion.kind == "named":
            return self._named(occasion, steps)
        if Do(Formula("@refund")) in steps:
            steps = self._refund(occasion)
        if occasion.kind == "menu":
            self.menu = tuple(
                replace(step, name=f"choice {'abcdefghij'[self.number % 10]}")
                if isinstance(step, Ration)
                else step
                for step in steps
            )
            self.others.append((self.number, Aside('move "')))
            return []
        if occasion.kind == "recalled" and occasion.words and not self.articles:
            self.early.append((self.number, when))
            self.unspent.add(self.number)
            return []
        if occasion.kind == "recalled":
            return self._recall(occasion, steps)
        if occasion.kind == "move":
            return [self._offer(occasion, steps)]
        waits = occasion.kind in ("vote", "made") and mentions(occasion.test, "@outcome")
        final = deferred(occasion, steps)[0] if waits else occasion
        if is_nothing(steps) and not any(overlap(each.occasion, final) for each in self.articles):
            self.others.append((self.number, Aside("when ")))
            return []
        if is_instead(steps) or (steps and isinstance(steps[0], If) and not steps[0].test):
            (last,) = _one(self.recent)
            if mentions(last.occasion.test, "@rank"):  # Is the next voter then the first?
                raise Inexact
            apart = {last.occasion.kind, occasion.kind} == {"adopted", "rejected"}
            if (apart or clashes(last.occasion.test or YES, occasion.test)) and is_instead(steps):
                return self._when(replace(when, steps=rewrite(steps, plainly)))
            if last.occasion.kind != occasion.kind or last.occasion.words != occasion.words:
                raise Inexact
            return [self._extend(last, (If(occasion.test, steps),) if occasion.test else steps)]
        if not steps:
            if not (self.sentence.rstrip("-").endswith(":") or (self.heading and self.announced)):
                raise Inexact
            self.heading = True
        before = [*self.recent, *(each for each in self.articles if self.number in each.sentences)]
        if (
            not occasion.they
            and occasion.kind in OUTCOMES
            and any(AUTHOR in walk(p.steps) or p.occasion.they or p.occasion.kind == "made" for p in before)
        ):
            occasion = replace(occasion, they=AUTHOR.term)
        if occasion.they == NOBODY:
            occasion = replace(occasion, they=self._party())
        return [self._open(occasion, steps)]

    def _party(self) -> Formula:
        """The one party to a case of whom the sentence before spoke."""
        named = {
            part.term
            for each in self.recent
            for part in walk(each.steps)
            if isinstance(part, Who) and mentions(part, "@case")
        }
        for each in self.recent:
            own = {"called": PLAINTIFF.term, "assigned": JUDGE.term, "judged": JUDGE.term}.get(
                each.occasion.kind
            )
            named = named or {(each.occasion.they or own) if own else NOBODY}
        return named.pop() if len(named) == 1 else NOBODY

    def _named(self, named: Occasion, steps: Steps) -> list[Article]:
        """ "On a Payday" is when an earlier sentence said that one occurs."""
        words = [singular(word) for word in named.words.split() if word not in CLOSED] or [""]
        if not self.announced or not all(word in self.occasions for word in words):
            raise Inexact
        made = self._when(When(self.occasions[words[0]], steps))
        if not made:  # The occasion itself points back, and to nothing.
            raise Inexact
        made[0].sentences.add(self.announced[0])
        self.unspent.discard(self.announced[0])
        return made

    def _refund(self, occasion: Occasion) -> Steps:
        """The steps that give back a fixed fee for proposing or for calling for judgement."""
        kind, payer = (
            ("called", Who(Formula("the plaintiff of @case")))
            if occasion.kind == "judged"
            else ("made", AUTHOR)
        )
        (paid,) = _one(
            [
                each
                for each in self.articles
                if each.occasion.kind == kind
                and not each.occasion.test
                and any(isinstance(p, Shift) for p in walk(each.steps))
            ]
        )
        fees = [part for part in walk(paid.steps) if isinstance(part, Shift)]
        if any(isinstance(part, If) for part in walk(paid.steps)) or not all(
            constant(fee.amount) and fee.how != "gain" and not fee.other for fee in fees
        ):
            raise Inexact
        # What was under way before the rule took effect has cost nothing.
        mark = f'"fees" for {"@case" if kind == "called" else "@proposal"}'
        counting = Do(Formula(f"count 1 {mark}"))
        paid.steps += (counting,) * (counting not in paid.steps)
        refund = (Subject(payer, tuple(replace(fee, how="gain") for fee in fees)),)
        return (If(Formula(f"the tally of {mark} since the start of the game is more than 0"), refund),)


def _naming(name: Unit, part: object) -> object:
    return name if part == IT else part


def _one(articles: list[Article]) -> list[Article]:
    if len(articles) != 1:
        raise Inexact
    return articles
