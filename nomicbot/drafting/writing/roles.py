"""What the words of a rule stand for within one of its own moves: "the raider", "the amount sent"."""

import re

from nomicbot.drafting.gathering.recalling import speaks_of
from nomicbot.drafting.meaning import Formula, Inexact, Unit, stem
from nomicbot.drafting.tokens import forms, word_set
from nomicbot.drafting.words.synonyms import MACROS
from nomicbot.drafting.writing.statements import StepWriter
from nomicbot.drafting.writing.terms import Scope, tight

_SENDINGS = MACROS["sending"].split("|")
_OF_A_STANDING = word_set(
    "owner holder winner loser leader dealer banker other former latter keeper master partner neighbour"
    " neighbor speaker officer administrator runner"
)


class Roles(StepWriter):
    """Raises Inexact for a word that the move in hand does not bear out."""

    def _slot_after(self, word: str) -> str | None:
        """The player whom a move names after this verb."""
        found = re.findall(r"(\w+)\)? <(\w+):player>", self.occasion.words)
        return next((slot for verb, slot in found if word in forms(verb.lower())), None)

    def _object(self, scope: Scope, verb: str) -> str:
        if not (slot := self._slot_after(verb)) and not (
            self.occasion.kind == "move" and self._has_verb(verb)
        ):
            raise Inexact
        return "the player" if verb.endswith("ing") else slot or self.named("target", scope)

    def _has_verb(self, word: str) -> bool:
        return any(word in forms(each) for each in re.findall(r"\w+", self.occasion.words.lower()))

    def _role(self, scope: Scope, spelt: str) -> str:
        noun = spelt.lower()
        words = re.findall(r"\w+", self.occasion.words.lower()) if self.occasion.kind == "move" else []
        if noun in words[1:] and "target" in scope:
            return "target"
        if "target" in scope and noun.endswith("ee"):
            return "target"
        if noun in words[:1] and "target" in scope:
            return "the player"
        elsewhere = (
            spelt != noun
            or noun in _OF_A_STANDING
            or any(noun in prose.lower() for prose in self.known.prose)
        )
        doer = any(word[:4] == noun[:4] for word in words) or not (elsewhere or stem(Unit(noun)) in self.kept)
        if words and doer and re.fullmatch(r"\w{3,}(?:er|or|ar)", noun):
            return "the player"
        raise Inexact

    def _handled(self, scope: Scope, verb: str) -> str:
        if not (
            self._has_verb(verb)
            or verb in _SENDINGS
            or speaks_of(verb, self.occasion.words.partition(" ")[0])
        ):
            raise Inexact
        return self.named("amount", scope)

    def _uses(self, scope: Scope, since: Formula) -> str:
        return f'the tally of "uses" for the player since {tight(self.write(since, scope))}'
