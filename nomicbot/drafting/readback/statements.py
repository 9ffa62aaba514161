"""Statements in English, as an outline."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from inflection import ordinalize

from nomicbot.clauses import Block, Clause
from nomicbot.clauses.tree import SyntaxNode, values_given, walk
from nomicbot.clauses.vocabulary import SLOT
from nomicbot.drafting.readback import bookkeeping, terms
from nomicbot.drafting.readback.values import ValueWords, spaced
from nomicbot.english.nouns import plural

_ENDINGS = ("answer", "refuse", "stop")
_NAMING = ("WORD", "NAME", "LABEL")
_MEANINGLESS = re.compile(r"(?:chosen|portion)[0-9]*|..?")  # The drafter's names, and mere letters.
_SHORT = 160
_MOST_MEANINGS = 12


class Bullet(NamedTuple):
    """One thing that a clause does, or a heading over several."""

    text: str
    points: tuple["Bullet", ...] = ()

    @property
    def line(self) -> str:
        stop = ":" if self.points else "" if self.text.endswith(('."', '!"', '?"')) else "."
        text = self.text
        for long, short in terms.SHORTER.items():
            text = re.sub(long, short, text)
        return f"{text[:1].upper()}{text[1:]}{stop}"


def outline(points: Sequence[Bullet], margin: str = "") -> str:
    """The points as a list in plain text."""
    return "\n".join(
        f"{margin}- {point.line}\n{outline(point.points, margin + '  ')}".rstrip() for point in points
    )


def under(heading: str, points: Sequence[Bullet], link: str = ", ") -> Bullet:
    """One short point shares its heading's line."""
    if not points:
        return Bullet(f"{heading}{link}nothing happens")
    if len(points) == 1 and len(heading) + len(points[0].text) < _SHORT:
        return Bullet(f"{heading}{link}{points[0].text}", points[0].points)
    return Bullet(heading, tuple(points))


class StatementWords(ValueWords):
    """Words a block's statements. `answering` words an answer, and `refused` is what a refusal stops."""

    def __init__(
        self,
        clause: Clause,
        block: Block,
        names: dict[str, str],
        answering: Callable[["StatementWords", SyntaxNode], str] = ValueWords.say,
        refused: str = "it",
    ) -> None:
        super().__init__(clause, block, names)
        self.answering, self.refused = answering, refused
        self._last, self._tries = set(_last_words(block.body.children)), 0
        self._noted: Counter[str] = Counter()
        nodes = list(walk(block.body))
        self._mentions = Counter(node.value for node in nodes if node.type in _NAMING)
        given = [node.children[1].value for node in nodes if node.type in ("let", "set")]
        given += [node.children[0].value for node in nodes if node.type == "source"]
        given += [node.children[1].value for node in nodes if node.type == "quantify"]
        given += [*names, *self.figures]
        self._varying = {name for name, times in Counter(given).items() if times > 1}

    def points(self, statements: Sequence[SyntaxNode]) -> list[Bullet]:
        points: list[Bullet] = []
        statements = bookkeeping.deeds(statements)
        for n, node in enumerate(statements):
            later = statements[n + 1 :]
            if node.type == "let" and self._stands_for(node, later):
                name, value = node.children[1:]
                number = self.number(value)
                self.meanings[name.value] = value if number is None else SyntaxNode("VALUE", value=number)
            elif node.type == "branch":
                points += self._branch(node)
                if _forks(statements[n:]):
                    return [*points, under("otherwise", self.points(later))]
            elif node.type == "require" and n and statements[n - 1].type == "require":
                lead, before = f"{self.refused} is refused unless", points.pop()
                tests = before.points or (Bullet(before.text.removeprefix(f"{lead} ")),)
                points.append(
                    Bullet(f"{lead} all of these hold", (*tests, Bullet(self.say(node.children[1]))))
                )
            else:
                points.append(getattr(self, f"_do_{node.type}")(*node.children))
                if node.type in _ENDINGS:
                    break
        return points

    def _stands_for(self, let: SyntaxNode, later: Sequence[SyntaxNode]) -> bool:
        """Whether the name can be read as its expression, which nothing changes before the last use."""
        name, value = let.children[1].value, let.children[2]
        own = {part.value for part in walk(value) if part.type == "WORD"}
        used = {part.value for part in walk(value) if part.type in _NAMING} - own
        if self._acts(value) or self._varying & {name, *used}:
            return False
        if self.number(value) is not None:
            return True
        self._tries += 1
        if self._tries > _MOST_MEANINGS or value.height > _MOST_MEANINGS:
            return False
        # A name that says something is kept if another, which is used late, is made from it.
        names, last = {name}, -1
        for n, node in enumerate(later):
            if any(part.type in _NAMING and part.value in names for part in walk(node)):
                through = node.type == "let" and not _MEANINGLESS.fullmatch(name)
                names, last = names | {node.children[1].value} if through else names, n
        steady = not any(self._acts(node) for node in later[: max(last, 0)])
        compound = last >= 0 and later[last].type in ("loop", "repeat", "branch") and self._acts(later[last])
        return last >= 0 and steady and not compound and len(self.say(value)) < _SHORT

    def _branch(self, node: SyntaxNode) -> list[Bullet]:
        _, test, body, otherwise = node.children
        arms = [test, body, *otherwise.children]
        points = [
            under(f"{'otherwise, ' * bool(n)}if {self.say(arms[n])}", self.points(arms[n + 1].children))
            for n in range(0, len(arms) - 1, 2)
        ]
        return [*points, under("otherwise", self.points(arms[-1].children))] if len(arms) % 2 else points

    def _do_let(self, _: SyntaxNode, name: SyntaxNode, value: SyntaxNode) -> Bullet:
        words = self.say(value)
        if self._mentions[name.value] == 1 and not self._acts(value):  # All that it can do is fail.
            return Bullet(f"the bot checks that it can find {words}")
        if not _MEANINGLESS.fullmatch(name.value):
            self.names[name.value] = f"the {spaced(name.value)}"
            return Bullet(f'the "{spaced(name.value)}" is {words}')
        if self.meant(value).type == "select":
            self.nouns[name.value] = self._member_of(self.meant(value))[0]
        called = self._sort_of(self.meant(value))
        self._noted[called] += 1
        if (n := self._noted[called]) > 1:
            noun = re.sub(r"^(?:that|those|the) ", "", called).replace("what was", "thing")
            called = f"the {ordinalize(n)} {'lot of ' * called.startswith('those')}{noun}"
        self.names[name.value] = called
        return Bullet(f"the bot notes {words}" + f", as {called}" * (n > 1))

    def _sort_of(self, value: SyntaxNode) -> str:
        """What a value is called when its name says nothing."""
        if value.type == "select":
            return f"those {plural(self._member_of(value)[0])}".removesuffix(" ones")
        if value.type in ("collect", "list"):
            return "that list"
        title = value.value.title if value.type == "FACT" else ""
        if title.startswith("a draw"):
            return f"the {self._member_of(self.meant(value.children[0]))[0]} drawn"
        if title.startswith("a roll"):
            return "the number rolled"
        counts = value.type == "of" and value.children[0].value in ("count", "sum", "largest", "smallest")
        return (
            "that amount" if counts or value.type == "arithmetic" or self.holding(value) else "what was noted"
        )

    def _do_set(self, _: SyntaxNode, target: SyntaxNode, value: SyntaxNode) -> Bullet:
        what, value, target = self.say(target), self.meant(value), self.meant(target)
        if target.type == "of" and value.type == "VALUE" and self.is_mark(target.children[0].value):
            name, holder = target.children
            now = {True: "is marked", False: "is no longer marked"}.get(value.value)
            if now and isinstance(value.value, bool):
                return Bullet(f"{self.say(holder)} {now} as {spaced(name.value)}")
        if value.type == "arithmetic" and value.children[1].value in ("plus", "minus"):
            before, sign, change = value.children
            if self.say(before) == what:
                return Bullet(f"{what} goes {'up' if sign.value == 'plus' else 'down'} by {self.say(change)}")
        return Bullet(f"{what} becomes {self.say(value)}")

    def _do_loop(self, _: SyntaxNode, source: SyntaxNode, body: SyntaxNode) -> Bullet:
        with self.source(source) as (noun, which):
            that, points = self.names[source.children[0].value], self.points(body.children)
        leads = (f"{that} ",) if which else (f"{that} ", f"{that}'s ")
        if len(points) == 1 and not points[0].points and points[0].text.startswith(leads):
            return Bullet(f"each {noun}{which}{',' * (', ' in which)}{points[0].text.removeprefix(that)}")
        return under(f"for each {noun}{which}", points)

    def _do_wait(self, name: SyntaxNode, holder: SyntaxNode, span: SyntaxNode, *amount: SyntaxNode) -> Bullet:
        """A timer is said with what comes of it. `amount` is what a tally of its name holds."""
        if not (sequel := bookkeeping.sequels(self.clause).get(bookkeeping.lead(name) or "")):
            kept = f", for {self.say(amount[0])}" if amount else ""
            timer = f"a timer called {self.say(name)}{kept} starts for {self.holder(holder)}"
            return Bullet(f"{timer}, and runs for {self.say(span)}")
        words = StatementWords(self.clause, sequel, {"holder": self.holder(holder), "timer": "the wait"})
        words.carried = self.say(amount[0]) if amount else None
        heading = f"{self.operand(span)} later"
        heading += " (the wait starts afresh if this happens again)" * (name.type == "TEXT")
        if test := bookkeeping.all_of(bookkeeping.conjuncts(sequel.condition)[1:]):
            heading += f", if by then {words.say(test)}"
        return under(heading, words.points(sequel.body.children))

    def _do_resize(self, old: SyntaxNode, new: SyntaxNode, unit: SyntaxNode) -> Bullet:
        alike = self.bare(unit).lower() in (self.names.get("unit", "").lower(), "the currency")
        paid = f", with the difference paid in {self.bare(unit)}" * (not alike)
        return Bullet(f"{self.say(old)} is changed to {self.say(new)}{paid}")

    def _do_newly(self, test: SyntaxNode, *steps: SyntaxNode) -> Bullet:
        return under(f"if {self.say(test)}, and that was not so before", self.points(steps))

    def _do_rationed(
        self, holder: SyntaxNode, time: SyntaxNode, most: SyntaxNode, *steps: SyntaxNode
    ) -> Bullet:
        whose = f" for {self.holder(holder)}".removesuffix(" for the game")
        return under(f"at most {self._times(most)} {self.since(time)}{whose}", self.points(steps))

    def _do_shared(
        self,
        whole: SyntaxNode,
        unit: SyntaxNode,
        source: SyntaxNode,
        rounding: SyntaxNode,
        *payer: SyntaxNode,
    ) -> Bullet:
        held = self.holding(self.meant(whole))
        lot = self.say(whole) if held and held[1] == self.bare(unit) else self.amount(whole, self.bare(unit))
        lot += "".join(f", {SLOT.sub('', one.value.text).strip()}" for one in rounding.children)
        with self.source(source) as (noun, which):
            paid = "".join(f", which is taken from {self.holder(one)}" for one in payer)
            return Bullet(f"each {noun}{which} gains an equal share of {lot}{paid}")

    def _times(self, count: SyntaxNode) -> str:
        return {"1": "once", "2": "twice"}.get(self.say(count), f"{self.operand(count)} times")

    def _do_repeat(self, _: SyntaxNode, test: SyntaxNode, body: SyntaxNode) -> Bullet:
        return under(f"for as long as {self.say(test)}", self.points(body.children))

    def _do_answer(self, word: SyntaxNode, value: SyntaxNode, *because: SyntaxNode) -> Bullet:
        return Bullet(self.answering(self, value) + ", which settles it" * (word not in self._last))

    def _do_require(self, _: SyntaxNode, test: SyntaxNode, reason: SyntaxNode) -> Bullet:
        return Bullet(f"{self.refused} is refused unless {self.say(test)}")

    def _do_refuse(self, _: SyntaxNode, reason: SyntaxNode) -> Bullet:
        return Bullet(f"{self.refused} is refused")

    def _do_say(self, _: SyntaxNode, words: SyntaxNode) -> Bullet:
        return Bullet(f"the bot says {self.say(words)}")

    def _do_stop(self, _: SyntaxNode) -> Bullet:
        return Bullet("nothing more happens")

    def _do_do(self, *children: SyntaxNode) -> Bullet:
        values = " and ".join(map(self.operand, values_given(SyntaxNode("do", children))))
        return Bullet(
            f"the bot carries out the {spaced(children[1].value)}" + f" for {values}" * bool(values)
        )

    def _do_effect(self, effect: SyntaxNode) -> Bullet:
        phrase, values = effect.value, effect.children
        if form := terms.PAYMENTS.get(phrase.title):
            amount, unit, *holders = values
            if levelled := self._levelled(phrase.title, self.meant(amount), self.bare(unit), holders[0]):
                return Bullet(levelled)
            return Bullet(form.format(self.amount(amount, self.bare(unit)), *map(self.holder, holders)))
        if phrase.title == "ration ... to ... ... since ...":
            holder, most, name, time = values
            times, whose = self._times(most), self.holder(holder)
            subject = {"the game": "this has been done", "the proposal": "this has been done to the proposal"}
            uses = [node.value for block in self.clause.blocks for node in walk(block.body)].count(name.value)
            done = subject.get(whose, f"{whose} has done this")
            if (
                name.type == "text"
                and len(name.children) == 3
                and not any(n.value for n in name.children[::2])
            ):
                done = f"this has been done with the same two ({self.say(name.children[1])} and {whose})"
            elif uses != 1:
                done = done.replace("this", f"this or anything else counted as {self.tally(name)}", 1)
            return Bullet(f"{self.refused} is refused if {done} {times} already {self.since(time)}")
        if phrase.title == bookkeeping.COUNT:
            amount, name, holder = values
            count, change = self.owned(holder, f"count of {self.tally(name)}"), self.say(amount)
            if change == f"minus {count} {terms.SPANS[terms.GAME_START]}":
                return Bullet(f"{count} goes back to 0")
            fall = change.startswith("-")
            return Bullet(f"{count} goes {'down' if fall else 'up'} by {change.removeprefix('-')}")
        verb, space, rest = SLOT.sub("{}", phrase.text).partition(" ")
        # A verb takes the same ending as a noun.
        return Bullet(self.filled(phrase, values, f"the bot {plural(verb)}{space}{rest}"))

    def _levelled(self, effect: str, amount: SyntaxNode, unit: str, holder: SyntaxNode) -> str | None:
        """An award that is measured from the balance itself sets that balance."""
        level, base = None, amount
        if effect.startswith("award") and amount.type == "arithmetic" and amount.children[1].value == "minus":
            level, _, base = amount.children
        elif not effect.startswith("take"):
            return None
        held = self.holding(self.meant(base))
        if not held or (self.say(held[0]), held[1].lower()) != (self.say(holder), unit.lower()):
            return None
        return (
            f"{self.holder(holder)} is left with exactly {self.amount(level, unit) if level else f'0 {unit}'}"
        )

    def _acts(self, node: SyntaxNode) -> bool:
        """Whether it may change anything, or roll a die."""
        return any(
            part.type in ("set", "do", "EFFECT")
            or (part.type == "FACT" and part.value and part.value.acts)
            or (part.type == "NAME" and part.value in self.clause.definitions)
            for part in walk(node)
        )


def _forks(statements: Sequence[SyntaxNode]) -> bool:
    """Whether these are an "if" that ends the block, and the one statement that is left otherwise."""
    if len(statements) != 2 or statements[0].type != "branch":
        return False
    _, _, body, otherwise = statements[0].children
    return not otherwise.children and any(last.type in _ENDINGS for last in body.children[-1:])


def _last_words(statements: Sequence[SyntaxNode]) -> Iterator[SyntaxNode]:
    """The first word of each statement after which none is read."""
    for node in statements[-2:] if _forks(statements[-2:]) else statements[-1:]:
        yield node.children[0]
        for body in (node.children[2], *node.children[3].children) if node.type == "branch" else ():
            yield from _last_words(body.children if body.type == "body" else ())
