"""Gathers the meanings of a rule's sentences, in order, into articles."""

import re
from dataclasses import dataclass, field, replace

from nomicbot.drafting.grammar.lexicon import CLOSED
from nomicbot.drafting.lifting import lift
from nomicbot.drafting.meaning import (
    AMOUNT,
    AUTHOR,
    EVER,
    FINISH,
    FOUNDERS,
    GAME,
    IT,
    JUDGE,
    NEWCOMERS,
    NOBODY,
    ONE,
    PLAINTIFF,
    PLAYERS,
    TARGET,
    THEY,
    UNPRICED,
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
    mentions,
    rewrite,
    stem,
    times,
    walk,
)
from nomicbot.drafting.outcomes import OUTCOMES, clashes, deferred, opposite, overlap
from nomicbot.drafting.recalling import ANY_MOVE, speaks_of, words_of
from nomicbot.drafting.sequels import continued, is_instead, plainly, priced, without_restatement
from nomicbot.english.layout import MARKER
from nomicbot.english.nouns import plural, singular
from nomicbot.english.text import shorten

_CONTEXT = re.compile(
    r"@(?:proposal|case|rule|for|against|supporters|opponents|voted|absentees|outcome|verdict|target"
    r"|previous|amount|actor)\b"
)
_STANDING = re.compile(r"declare the winners|@barred|@closes|@fails")
_AT_ONCE = re.compile(r"(?i)\b(?:immediately|straight ?away|right (?:away|now)|at once|hereby|now(?! on))\b")
_GOING_ON = re.compile(
    r"(?i)\b(?:also|then|in addition|additionally|as well|too|afterwards|at the same time)\b"
)
_HABITUAL = re.compile(r"(?i)^\W*(?:an?|any|to|if|should) |\b(?:an?|any) player|\b(?:must|ever)\b")
_REGARDLESS = re.compile(
    r"(?i)\b(?:either (?:way|case)|regardless|whatever the|whichever|no matter|whether|in (?:any|all) cases?"
    r"|or (?:lose|fail))\b"
)
_OF_ANY_OUTCOME = re.compile(
    r"(?i)^\W*(?:(?:in )?either (?:way|case)|(?:whatever|regardless of) the (?:verdict|outcome|result)|win or"
    r" lose|pass or fail)"
)


@dataclass
class Charter:
    """What the sentences so far have laid down. Each entry keeps the number of its sentence."""

    nouns: frozenset[str] = frozenset()  # What the game or the rule counts under a name of one word.
    articles: list[Article] = field(default_factory=list)
    holdings: list[tuple[int, Who, UnitFact]] = field(default_factory=list)
    others: list[tuple[int, Decree | Precedence | Aside]] = field(default_factory=list)
    meanings: dict[str, Formula] = field(default_factory=dict)  # Of the names that the rule defines.
    occasions: dict[str, Occasion] = field(default_factory=dict)
    recent: list[Article] = field(default_factory=list)  # What "this" and "they" can point back to.
    topic: Unit | None = None  # What "it" means.
    announced: tuple[int, Occasion] | None = None  # An occasion that a sentence named, for the next to use.
    unspent: set[int] = field(default_factory=set)  # Sentences that named one to no purpose, so far.
    heading: bool = False  # The recent article opened a list.
    early: list[tuple[int, When]] = field(
        default_factory=list
    )  # What was said of a move before the move itself.
    lost: bool = False  # A sentence that was not read may have named the occasion of the next.
    menu: Steps | None = None  # What goes with each of "the following" moves.
    number: int = 0
    sentence: str = ""

    def skip(self) -> None:
        """After a sentence that was not read, no pronoun can be trusted."""
        self.recent, self.topic, self.heading, self.announced = [], None, False, None
        self.lost = True

    def add(self, number: int, sentence: str, steps: Steps) -> None:
        """Raises Inexact if the steps have no exact meaning after those before them."""
        self.number, self.sentence = number, sentence
        if steps[0] == Do(Formula("@option")):
            # By itself, only "Pay 4 points to..." or "Say ..." offers a move. Any other verb may be an order.
            if self.menu is None and not re.search(
                r'(?i)^(?:[^.]*[:,] )?(?:(?:pay|spend) .* to |say "|(?:trade|swap|exchange|cash) .* for )',
                self.sentence,
            ):
                raise Inexact
            steps = tuple(
                replace(step, steps=(self.menu or ()) + step.steps)
                for step in steps
                if isinstance(step, When)
            )
        plain, lasting = lift(self._resolved(rewrite(steps, self._by_its_noun)))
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
        elif plain and made and made[0].occasion.kind != "move" and not _AT_ONCE.search(sentence):
            raise Inexact
        elif plain and self.announced and not self.recent:
            made += self._when(When(Occasion("named"), plain))
            self.heading = True
        elif plain:
            made += self._place(plain)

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

    def _resolved(self, steps: Steps) -> Steps:
        """With "it" made a unit, and the sentence as the reason for each refusal."""
        hidden = {
            id(p.parts[1])
            for p in walk(steps)
            if isinstance(p, Formula) and p.form == "@balance" and p.parts[0] == GAME.term
        }
        units = [
            p
            for p in walk(steps)
            if isinstance(p, Unit)
            and len(p.word) > 1
            and p.word not in ("@it", "self")
            and id(p) not in hidden
        ]
        prices = {p.cost.unit for p in walk(steps) if isinstance(p, Price)}
        goods = [unit for unit in units if unit not in prices]  # In "buy one for 9 Tickets", it is no Ticket.
        topic = self.topic = next(iter(goods), self.topic or next(iter(units), None))
        reason = "The rule says: " + re.sub(
            r'["{}]',
            "'",
            shorten(MARKER.sub("", self.sentence, 1) if MARKER.match(self.sentence) else self.sentence, 200),
        )

        money = next((p.cost.unit for p in walk(steps) if isinstance(p, Price) and p.cost.unit != IT), IT)
        steps = rewrite(
            steps,
            lambda p: (
                replace(p, cost=replace(p.cost, unit=money))
                if isinstance(p, Price) and p.cost.unit == IT
                else p
            ),
        )

        def resolve(part: object) -> object:
            if part in (IT, Unit("@it")) or (isinstance(part, str) and " @it" in part):
                if not topic:
                    raise Inexact
                return (
                    part.replace("a @it", f"a {singular(topic.word)}").replace("@it", topic.word)
                    if isinstance(part, str)
                    else topic
                )
            return replace(part, reason=reason) if isinstance(part, Require) else part

        return rewrite(steps, resolve)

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

    def _start_of(self, unit: Unit) -> tuple[int, Who, UnitFact] | None:
        starts = (
            each
            for each in self.holdings
            if each[1] == PLAYERS and each[2].sort == "start" and each[2].amount != ZERO
        )
        return next((each for each in starts if stem(each[2].unit) == stem(unit)), None)

    def _overflow(self, overflow: UnitFact) -> list[Article]:
        """What would pass a cap turns into something else, so the ledger must not cut it off."""
        assert overflow.amount
        caps = [
            each
            for each in self.holdings
            if each[2].sort == "cap" and stem(each[2].unit) == stem(overflow.unit)
        ]
        if len(caps) != 1:
            raise Inexact
        self.holdings.remove(caps[0])
        has, cap = balance(overflow.unit), caps[0][2].amount
        gains = (
            Shift("gain", times(value.amount, Formula("{0} minus {1}", (has, cap))), value.unit)
            for value in overflow.amount.parts[0]
        )
        made = self._open(
            Occasion("state", test=Formula("{0} is more than {1}", (has, cap))),
            (*gains, Shift("set", cap or has, overflow.unit)),
        )
        made.sentences.add(caps[0][0])
        return [made]

    def _sell(self, price: Price, goods: Unit) -> list[Article]:
        """A price for goods belongs to the move that gets them. If there is none, they can be bought."""
        price = replace(price, goods=None)
        if re.fullmatch(r"\w{3,}ing", goods.word):  # It is a deed.
            raise Inexact
        for move in self.articles:
            if any(
                isinstance(s, Shift) and s.implied and s.how == "gain" and stem(s.unit) == stem(goods)
                for s in move.steps
            ):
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
        steps = (Shift("gain", AMOUNT, goods, implied=True), price)
        return [
            self._open(
                Occasion(
                    "move",
                    f"(buy|purchase) <amount:number> {plural(goods.word) if goods.single else goods.word}",
                ),
                steps,
            )
        ]

    def _when(self, when: When) -> list[Article]:
        occasion, steps = when.occasion, when.steps
        if occasion.first:
            occasion, steps = (
                replace(occasion, first=False),
                (Ration(ONE, EVER, name="first time", quiet=True), *steps),
            )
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
        if occasion.kind == "move" and any(
            isinstance(s, Shift) and s.how == "gain" and s.other == TARGET for s in steps
        ):
            steps = tuple(_of_the_victim(step, steps) for step in steps)
        if occasion.kind == "move" and (same := self._same_move(occasion, steps)):
            return [
                self._extend(same, tuple(step for step in steps if not _implied(step) and step != UNPRICED))
            ]
        waits = occasion.kind in ("vote", "made") and mentions(occasion.test, "@outcome")
        final = deferred(occasion, steps)[0] if waits else occasion
        if _is_nothing(steps) and not any(overlap(each.occasion, final) for each in self.articles):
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
        if not steps and occasion.kind != "move":
            if not self.sentence.rstrip("-").endswith(":"):
                raise Inexact
            self.heading = True
        if (
            not occasion.they
            and occasion.kind in OUTCOMES
            and any(
                AUTHOR in walk(p.steps) or p.occasion.they or p.occasion.kind == "made" for p in self.recent
            )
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
        return (Subject(payer, tuple(replace(fee, how="gain") for fee in fees)),)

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

    def _recall(self, occasion: Occasion, steps: Steps) -> list[Article]:
        moves = [each for each in self.articles if each.occasion.kind == "move"]
        words = [word for word in occasion.words.lower().split() if singular(word) not in ANY_MOVE]
        meant = [move for move in moves if all(speaks_of(word, move.occasion.words) for word in words)]
        if words == ["priced"]:
            words, meant = (
                [],
                [
                    each
                    for each in self.articles
                    if each.occasion.kind in ("move", "made", "vote", "called", "revised")
                    and any(
                        isinstance(p, Shift) and (p.how in ("pay", "lose") or p.other)
                        for p in walk(each.steps)
                    )
                ],
            )
        elif words in (["voting"], ["reaching"]):
            kind = "vote" if words == ["voting"] else "state"
            words, meant = [], [each for each in self.recent if each.occasion.kind == kind]
        elif not words:
            meant = [
                each
                for each in self.recent
                if each.occasion.kind in ("move", "made", "vote", "called", "revised")
            ]
        if any(
            mentions(steps, "@budget") and "gain" in part.parts
            for part in walk(steps)
            if isinstance(part, Formula)
        ):
            unit = next(part for part in walk(steps) if isinstance(part, Unit))
            meant = [
                m
                for m in meant
                if any(
                    isinstance(s, Shift) and s.how == "gain" and stem(s.unit) == stem(unit) for s in m.steps
                )
            ]
        if not meant or (
            words and not any(speaks_of(words[0], move.occasion.words, verb=True) for move in meant)
        ):
            raise Inexact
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

    def _place(self, steps: Steps) -> list[Article]:
        """Finds the occasion of steps that name none."""
        if self.recent and isinstance(steps[0], If) and not steps[0].test and _is_nothing(steps):
            return [self._extend(each, ()) for each in self.recent]
        if len(self.recent) == 1:
            steps = without_restatement(steps, self.recent[0].steps)
            if not steps:
                return [self._extend(self.recent[0], ())]
        if mentions(steps, "@afford") and not is_instead(steps):  # Who cannot pay does not pay.
            steps = (If(Formula("yes"), steps, instead=True),)
        first = steps[0]
        if (
            isinstance(first, Subject)
            and first.who == PLAYERS
            and all(isinstance(s, Do) and s.term.form == "@allowance" for s in first.steps)
        ):
            steps = first.steps
        if (
            isinstance(first, Subject)
            and first.who.term.form == "@actor"
            and [p.occasion.kind for p in self.recent] == ["joined"]
            and mentions(self.recent[0].steps, "@existing")
        ):
            if _is_nothing(steps):
                return [self._extend(self.recent[0], ())]
            steps = rewrite(steps, plainly)
        implied = [
            part.parts[0] for part in walk(steps) if isinstance(part, Formula) and part.form == "@implying"
        ]
        if implied and not is_instead(steps):
            if implied[0].kind == "decided" and not any(
                mentions(steps, name)
                for name in ("@outcome", "@for", "@absentees", "not {0}", "@fails", "@last")
            ):
                raise Inexact
            return [self._open(implied[0], steps)]
        if steps == (Do(Formula("@untied")),) and self.recent and self.recent[0].occasion.kind == "move":
            raise Inexact
        deeds = [part for part in walk(steps) if isinstance(part, Do | Shift | Ration)]
        standing = all(
            part == FINISH or (isinstance(part, Do) and _STANDING.match(part.term.form)) for part in deeds
        )
        listed = self.heading and (MARKER.match(self.sentence) or not self.recent[0].steps or self.announced)
        ends = standing and any(FINISH in each.steps for each in self.recent)
        at_once = _AT_ONCE.search(self.sentence) and not _HABITUAL.search(self.sentence)
        going_on = _GOING_ON.search(self.sentence) and not standing and not at_once
        if (
            self.recent
            and (
                listed
                or ends
                or going_on
                or is_instead(steps)
                or (
                    _leans_back(steps[0])
                    and not (standing and self.recent[0].occasion.kind not in ("move", "calendar"))
                )
            )
            and not mentions(steps, "@closes")
        ):
            if _REGARDLESS.search(self.sentence) and not is_instead(steps):
                return self._regardless(steps)
            return [self._extend(each, steps) for each in self.recent]
        if standing and isinstance(first, Subject) and first.who == THEY:  # "You win if..."
            steps = (Subject(PLAYERS, first.steps),)
        if standing and any(isinstance(p, If) or (isinstance(p, Who) and p.test) for p in walk(steps)):
            return [self._open(Occasion("game state"), steps)]
        first = steps[0]
        if (
            len(steps) == 1
            and isinstance(first, Subject)
            and first.who.term == NEWCOMERS.term
            and not first.who.test
        ):
            return [self._open(Occasion("joined"), first.steps)]
        if (
            isinstance(first, Subject)
            and first.who.term == PLAYERS.term
            and all(isinstance(s, Subject) and s.who == THEY for s in steps[1:])
        ):
            steps = (first := replace(first, steps=first.steps + steps[1:]),)
        reaches = re.search(r"(?i)\b(?:reach|hit|attain)(?:e?s)\b", self.sentence)
        if (
            reaches
            and len(steps) == 1
            and isinstance(first, Subject)
            and first.who.term == PLAYERS.term
            and first.who.test
        ):
            return [self._open(Occasion("state", test=first.who.test), first.steps)]
        if (
            len(steps) == 1
            and isinstance(first, Subject)
            and first.who.term == PLAYERS.term
            and first.who.test
            and not at_once
        ):
            tested = {stem(part) for part in walk(first.who.test) if isinstance(part, Unit)}
            if not any(
                isinstance(p, Shift) and p.how != "gain" and stem(p.unit) in tested for p in walk(first.steps)
            ) or (self.recent and not resets(first.who.test, first.steps)):
                raise Inexact
            return [self._open(Occasion("state", test=first.who.test), first.steps)]
        # With no occasion at all it happens now, unless it could as well go with the sentence before.
        bare = not any(isinstance(p, If) for p in walk(steps)) and not (self.recent or standing or self.lost)
        if any(
            isinstance(p, Shift) and p.how == "set" for p in walk(steps)
        ):  # "Bread goes stale" is no order.
            bare = bare and bool(
                re.search(r"(?i)\b(?:(?:re)?set|halved|doubled|wiped|back to)\b", self.sentence)
            )
        if not (at_once or (bare and not _HABITUAL.search(self.sentence))):
            raise Inexact
        self._open(Occasion("once"), steps)
        return []

    def _regardless(self, steps: Steps) -> list[Article]:
        """ "Either way, ..." is for the occasion of the sentence before, but without its test."""
        occasions = {each.occasion for each in self.recent}
        wider = {
            replace(each, kind="decided" if each.kind in OUTCOMES else each.kind, test=None)
            for each in occasions
        }
        if wider == occasions:
            return [self._extend(each, steps) for each in self.recent]
        if len(wider) > 1 or not _OF_ANY_OUTCOME.search(self.sentence):
            raise Inexact
        return [self._open(wider.pop(), steps)]

    def _open(self, occasion: Occasion, steps: Steps) -> Article:
        if occasion.kind == "calendar" and steps and isinstance(steps[0], Subject) and steps[0].who == THEY:
            steps = (Subject(PLAYERS, steps),)  # "Every day you get a coin."
        if occasion.kind == "joined" and (gifts := _own_gains(steps)):
            starts = [start[2].amount for gift in gifts if (start := self._start_of(gift.unit))]
            if starts and starts == [gift.amount for gift in gifts]:  # It is the start, said again.
                self.others.append((self.number, Aside()))
                return Article(occasion, steps, {self.number})
            if starts and not _GOING_ON.search(self.sentence):
                raise Inexact
        least = [
            p.parts[0]
            for p in walk(occasion.test)
            if isinstance(p, Formula) and p.form == "@x is at least {0}"
        ]
        steps = rewrite(
            steps, lambda part: least[0] if part == Formula("@threshold") and len(least) == 1 else part
        )
        if occasion.kind in ("vote", "made") and mentions((occasion.test, steps), "@outcome"):
            occasion, steps = deferred(occasion, steps)
        self.articles.append(article := Article(occasion, (), further=bool(_GOING_ON.search(self.sentence))))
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
        article.steps = continued(*priced(article.steps, steps))
        article.sentences.add(self.number)
        return article


def resets(test: Formula, steps: Steps) -> bool:
    """Whether steps set a holding that a test is about, so that they cannot repeat for ever."""
    tested = {stem(part) for part in walk(test) if isinstance(part, Unit)}
    return any(isinstance(p, Shift) and p.how == "set" and stem(p.unit) in tested for p in walk(steps))


def _own_gains(steps: Steps) -> list[Shift]:
    """The gains of "theirs", if the steps are nothing else."""
    parts = [part for part in walk(steps) if isinstance(part, Shift | Subject | If)]
    own = all(
        part.how == "gain" if isinstance(part, Shift) else isinstance(part, Subject) and not part.who.many
        for part in parts
    )
    return [part for part in parts if own and isinstance(part, Shift)]


def _is_nothing(steps: Steps) -> bool:
    return [part for part in walk(steps) if isinstance(part, Do | Shift)] == [Do(Formula("@exempt"))]


def _one(articles: list[Article]) -> list[Article]:
    if len(articles) != 1:
        raise Inexact
    return articles


def _implied(step: Step) -> bool:
    return isinstance(step, Shift) and step.implied


def _leans_back(step: Step) -> bool:
    """Whether a step speaks of someone or something that an earlier sentence brought in."""
    if any(isinstance(part, Formula) and _CONTEXT.search(part.form) for part in walk(step)):
        return True
    if isinstance(step, If):
        return not step.test or _leans_back(step.steps[0])
    if isinstance(step, Subject):
        return bool(re.search(r"@(?!store|player|newcomers)", step.who.term.form))
    return not isinstance(step, Do) or step.term.form in (
        "@clamp",
        "@allowance",
        "@untied",
        "@consumes",
        "@short",
        "@bounded",
        "@thereafter",
    )


def _of_the_victim(step: Step, steps: Steps) -> Step:
    """In "steal a coin from a player, if they have one", it is the victim who must have one."""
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
