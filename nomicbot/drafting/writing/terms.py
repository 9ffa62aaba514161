"""Writes a term as an expression of the clause language, with no more brackets than it needs."""

import re
from collections.abc import Mapping
from typing import Any

from nomicbot.drafting.gathering.charter import Charter
from nomicbot.drafting.known import Known
from nomicbot.drafting.meaning import (
    GAME,
    OTHERS,
    POINTS,
    THEY,
    Formula,
    Inexact,
    Occasion,
    Shift,
    Unit,
    UnitFact,
    Who,
    stem,
    term,
    walk,
)
from nomicbot.drafting.words.lexicon import STORES
from nomicbot.english.nouns import plural

Scope = Mapping[str, Any]  # What each `@name` stands for: clause text, or for `unit` a Unit.

_FALLBACKS = {"that": ("target", "they"), "them": ("target", "they"), "actor": ("they",), "holder": ("they",)}
_LEVELS = [
    (0, r"^(?:each|every|some|if) | for each "), (1, r" or "), (2, r" and "), (3, r"^not "),
    (4, r" (?:is|contains|does not) "), (5, r"(?:^| )(?:plus|minus|rounded|without|union)\b"),
    (6, r" (?:times|divided by|mod) "),
]  # fmt: skip
_STAND_INS = {"=": "unit", "<": "last unit"}  # The unit under test, and the one that last changed.
_TIGHTEST = 7
_BEFORE = [
    (_TIGHTEST, r"\b(?:of|since|times|by|mod) $"), (6, r"\b(?:plus|minus|without|union) $"),
    (5, r"\b(?:is|not|than|least|most|in|contains|from|to"
    r"|before) $"), (2, r"\band $"), (1, r"\b(?:or|where|has|if|then|else) $"),
]  # fmt: skip
_AFTER = [
    (6, r" (?:times|divided|mod)\b"), (5, r" (?:plus|minus|rounded|without|is|contains|does|where|has)\b"),
    (2, r" and\b"), (1, r" (?:or|for each)\b"),
]  # fmt: skip
_HOLE = re.compile(r"\{(\w)\}|@(\w+)")
# A bare word for a currency would be taken for one of these names.
_BOUND = re.compile(
    r"supporters|opponents|abstainers|absentees|turnout|analysis|source|timer|unit|returns|portion\d*"
    r"|chosen\d*"
    r"|union|mod|yes|end|stop|padded|shared|joined|.*[^a-z].*"
)
_PERSON = re.compile(
    r"(?:[eo]r|man|ess|ist|[ae]nt|ian|ee|ar|ee|King|Queen|Lord|Duke|Prince|Baron|Chief|Boss|Clerk|Herald|Scribe"
    r"|Judge|Sheriff|Pope|[Bb]ishop|Abbot|Captain|Admin|Chair|Champion|Secretary|Host|Don|Mod|Oracle|Warden)$"
)
_TIMES_OF_A_CASE = {"calling": "a case is called", "assignment": "a judge is assigned"}
TALLIED = {
    "vote": ("votes", "a vote is cast", "the player"),
    "made": ("proposals", "a proposal is made", "the player"),
    "called": ("calls", "a case is called", "the player"),
    "judged": ("judgements", "a case is judged", "the player"),
    "adopted": ("adoptions", "a proposal is adopted", "the proponent of the proposal"),
    "rejected": ("rejections", "a proposal is rejected", "the proponent of the proposal"),
}  # fmt: skip


def looseness(text: str) -> int:
    """The level of the loosest operator outside brackets."""
    flat, found = re.subn(r'"[^"]*"', "x", text)
    found = 1
    while found:
        flat, found = re.subn(r"[(\[][^()\[\]]*[)\]]", "x", flat)
    return next((level for level, words in _LEVELS if re.search(words, flat)), _TIGHTEST)


def tight(text: str, level: int = _TIGHTEST) -> str:
    """In brackets, if it is looser than a level."""
    return text if looseness(text) >= level else f"({text})"


class Terms:
    """Knows the rule's names. Until the last sentence is in, a name may still be waiting for its meaning."""

    def __init__(self, book: Charter, known: Known, complete: bool) -> None:
        self.book, self.known, self.complete = book, known, complete
        self.occasion = Occasion("once")
        self.helpers: dict[str, None] = {}  # Parts that the terms rely on.
        self.used: dict[str, None] = {}  # Currencies.
        self.variables: list[str] = []
        self.depth = 0
        self.parts = everything = list(
            walk([[p.steps, p.occasion] for p in book.articles] + [*book.holdings, *book.others])
        )
        self.units = [part for part in everything if isinstance(part, Unit)]
        self.kept = {stem(part.unit) for part in everything if isinstance(part, Shift | UnitFact)}
        self.gauges = {
            stem(each.unit) for _, who, each in book.holdings if who == GAME and each.sort != "means"
        }

    def currency(self, unit: Unit) -> str:
        """The one name of a unit, however the rule spells it."""
        name = stem(unit)
        for old in ("points", *self.known.currencies):
            if stem(Unit(old)) == name:
                return old
        spellings = [each for each in self.units if stem(each) == name] or [unit]
        if (
            self.complete
            and name not in self.kept
            and all((each.vague or each.single) and not each.named for each in spellings)
        ):
            raise Inexact
        spellings.sort(key=lambda each: (each.word.lower() == name, not each.named))
        word = (
            plural(spellings[0].word)
            if spellings[0].word.lower() == name and any(each.single for each in spellings)
            else spellings[0].word
        )
        word = word if any(each.named for each in spellings) else word.lower()
        self.used[word] = None
        return word

    def is_counted(self, unit: Unit) -> bool:
        """Whether a word is surely a currency, and no figure of speech."""
        mentions = [*self.units, *map(Unit, self.known.currencies)]
        return unit.named or sum(stem(each) == stem(unit) for each in mentions) > 1

    def is_called(self, kind: Unit) -> bool:
        """Whether the rule uses a word that it defines for a kind of player or proposal."""
        return Formula("@called", (kind.word.removeprefix("is "),)) in self.parts

    def label(self, unit: Unit) -> str:
        name = self.currency(unit)
        return f'"{name}"' if _BOUND.fullmatch(name.lower()) else name

    def attribute(self, unit: Unit, holder: str) -> str | None:
        """The attribute that a unit is, if it is no currency."""
        name = re.sub(r"\W+", "-", unit.word.lower())
        if holder != "the game":
            return name if name in self.known.attributes else None
        if self.complete and stem(unit) not in self.gauges and name not in self.known.attributes:
            raise Inexact
        return name

    def write(self, term: Formula, scope: Scope) -> str:
        self.depth += 1
        if term == OTHERS.term and "they" not in scope:  # "Dave is the Abbot. Every other player..."
            term = Formula("players without @officer")
        try:
            if term == OTHERS.term and str(scope["they"]).startswith('"'):  # Other than whom?
                raise Inexact
            if self.depth > 40:  # A name is defined by itself.
                raise Inexact
            special = getattr(self, f"_{term.form[1:]}", None) if term.parts and term.form[0] == "@" else None
            return special(scope, *term.parts) if special else self._filled(term, scope)
        finally:
            self.depth -= 1

    def _filled(self, term: Formula, scope: Scope) -> str:
        variable, inner = "", scope
        if "{v}" in term.form:
            variable = self.fresh()
            inner = {
                **scope,
                "they": variable,
                "that": variable,
                "them": scope.get("them", scope.get("they")),
            }
        self.variables.append(variable)

        def fill(hole: re.Match[str]) -> str:
            if hole[1] == "v":
                return variable
            text = (
                self.write(term.parts[int(hole[1])], inner if hole[1] != "0" else scope)
                if hole[1]
                else self.named(hole[2], scope)
            )
            before, after = term.form[: hole.start()], term.form[hole.end() :]
            if before.endswith('"'):
                return text
            levels = [level for level, words in _BEFORE if re.search(words, before)][:1]
            levels += [level for level, words in _AFTER if re.match(words, after)][:1]
            return tight(text, max(levels, default=0))

        try:
            text = _HOLE.sub(fill, term.form)
        finally:
            self.variables.pop()
        return self.steadied(text) if variable else text

    def fresh(self) -> str:
        """A name for each of some players."""
        return next(name for name in "prstuw" if name not in self.variables)

    def steadied(self, text: str) -> str:
        """The writer of steps works out before a loop what the loop would disturb."""
        return text

    def named(self, name: str, scope: Scope) -> str:
        if name == "either":  # In "attack a player, which gives them 1 Heat", who gets it?
            name = "nobody" if "target" in scope else "they"
        if name in _TIMES_OF_A_CASE:
            self.helpers[f"quiet attribute {name} of a case starting at now."] = None
            self.helpers[f"when {_TIMES_OF_A_CASE[name]}: set the {name} of the case to now."] = None
            return f"the {name} of {self.named('case', scope)}"
        found = next((scope[each] for each in (name, *_FALLBACKS.get(name, ())) if scope.get(each)), None)
        found = found or (self.book.meanings.get({"opening": "opening hour", "day": "the day"}.get(name, "")))
        if isinstance(found, Formula):
            return self.write(found, scope)
        offices = [each for key, each in self.book.meanings.items() if each.form == "@player"]
        if name == "officer" and len(offices) == 1:
            return self.write(offices[0], scope)
        # After "their Streak goes up by 1", "that many" is the Streak.
        if not isinstance(found, str) or (name, found) == ("previous", "1"):
            raise Inexact
        return found

    def _given(self, scope: Scope, name: str, value: Formula | Unit, inner: Formula) -> str:
        if value == Unit("="):
            return self.write(inner, scope)
        meaning = value if isinstance(value, Unit) else self.write(value, scope)
        earlier = (
            {"them": scope["they"]} if name == "they" and "they" in scope and "them" not in scope else {}
        )
        return self.write(inner, {**scope, **earlier, name: meaning})

    def _needing(self, scope: Scope, inner: Formula, *parts: Formula) -> str:
        self.helpers |= dict.fromkeys(self.write(part, {"they": "the player"}) for part in parts)
        return self.write(inner, scope)

    def _balance(self, scope: Scope, whose: Formula, unit: Unit) -> str:
        unit = scope.get(_STAND_INS.get(unit.word, ""), unit)
        if unit.word in _STAND_INS:
            raise Inexact
        if (alias := f"alias {unit.word.lower()}") in scope:
            return self.named(alias, scope)
        holder = self.write(whose, scope)
        if meaning := self.book.meanings.get(stem(unit)):
            return self.write(meaning, scope if holder == "the game" else {**scope, "they": holder})
        if attribute := self.attribute(unit, holder):
            return f"the {attribute} of {holder}"
        return (
            f"the score of {holder}"
            if stem(unit) == stem(POINTS)
            else f"the balance of {holder} in {self.label(unit)}"
        )

    def _unit(self, scope: Scope, unit: Unit) -> str:
        return f'unit is "{self.currency(unit)}"'

    def _implying(self, scope: Scope, occasion: Occasion, inner: Formula) -> str:
        kind = self.occasion.kind
        if occasion.test not in (None, self.occasion.test):
            raise Inexact
        if occasion.kind != kind and not (
            occasion.kind == "decided" and kind in ("adopted", "rejected", "adoption")
        ):
            raise Inexact
        return self.write(inner, scope)

    def _store(self, scope: Scope, name: str) -> str:
        """A name with "the" is an office, or an account that is nobody's."""
        if meaning := self.book.meanings.get(stem(Unit(f"the {name}"))):
            return self.write(meaning, scope)
        if name.lower() in (office.lower() for office in self.known.offices):
            return f'the officeholder of "{name}"'
        founded = any(who.term.parts == (name,) for _, who, _ in self.book.holdings)
        # What other rules speak of may be a player, as "the Speaker" surely is.
        somebody = _PERSON.search(name) or any(name in prose for prose in self.known.prose)
        filled = any(
            isinstance(p, Shift) and p.how != "gain" and p.other == Who(term("@store", name))
            for p in self.parts
        )
        if stem(Unit(name)) in self.gauges | self.kept or (
            self.complete and not (founded or name.split()[-1].lower() in STORES or (filled and not somebody))
        ):
            raise Inexact
        return f'"{name}"'

    def _declared(self, scope: Scope, declaration: str, inner: Formula) -> str:
        """A term that has a meaning only if some other part of the rule brings in this declaration."""
        if Formula(declaration) not in self.parts:
            raise Inexact
        return self.write(inner, scope)

    def _label(self, scope: Scope, unit: Unit) -> str:
        return self.label(unit)

    def _titled(self, scope: Scope, title: Unit) -> str:
        """Whether they are "the Champion", if the rule makes anyone so."""
        if not any(isinstance(p, Shift) and p.unit.sole and stem(p.unit) == stem(title) for p in self.parts):
            raise Inexact
        return f"{self._balance(scope, THEY.term, title)} is more than 0"

    def _player(self, scope: Scope, name: str) -> str:
        if name not in self.known.players:
            raise Inexact
        return f'the player named "{name}"'

    def _since(self, scope: Scope, period: str, mode: str = "") -> str:
        """As a period ends, "this week" and "last week" are both the one that is over."""
        heading = self.occasion.words if self.occasion.kind == "calendar" else ""
        if not period and self.occasion.test:
            raise Inexact
        if not period and re.match(r"every [A-Z]", heading) and (mode or heading != "every Monday at 00:00"):
            return "now minus 1 weeks"
        mode = mode if period else ""
        period = period or {
            "every day at 00:00": "day",
            "every Monday at 00:00": "week",
            "every month": "month",
        }.get(heading, "")
        if not period:
            raise Inexact
        turning = {"day": "every day at 00:00", "week": "every Monday at 00:00", "month": "every month"}.get(
            period
        )
        if mode == "rolling" or (mode and period == "week" and "day at" in heading and heading != turning):
            return f"now minus 1 {period.rstrip('s')}s"
        if mode and heading != turning:
            raise Inexact
        return f"the start of the {period} of {'(now minus 1 seconds)' if heading else 'now'}"

    def _tally(self, scope: Scope, kind: str, since: Formula) -> str:
        name, event, holder = TALLIED[kind]
        self.helpers[f'when {event}: count 1 "{name}" for {holder}.'] = None
        return (
            f'the tally of "{name}" for {self.named("they", scope)} since {tight(self.write(since, scope))}'
        )

    def _existing(self, scope: Scope, players: Formula) -> str:
        return "players without the player" if self.occasion.kind == "joined" else "players"

    def _called(self, scope: Scope, word: str) -> str:
        """A word that the rule defines for a kind of player."""
        if meaning := self.book.meanings.get(f"is {word}"):
            return self.write(meaning, scope)
        raise Inexact

    def _from(self, scope: Scope, holder: Formula, amount: Formula) -> str:
        return self.write(amount, scope)
