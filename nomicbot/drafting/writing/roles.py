"""What the words of a rule stand for within one of its own moves: "the raider", "the amount sent"."""

import re

from nomicbot.drafting.gathering.recalling import speaks_of
from nomicbot.drafting.meaning import Formula, Inexact
from nomicbot.drafting.tokens import forms
from nomicbot.drafting.words.synonyms import MACROS
from nomicbot.drafting.writing.statements import StepWriter
from nomicbot.drafting.writing.terms import Scope, tight

_SENDINGS = MACROS["sending"].split("|")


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

    def _role(self, scope: Scope, noun: str) -> str:
        words = re.findall(r"\w+", self.occasion.words.lower()) if self.occasion.kind == "move" else []
        if noun in words[1:] and "target" in scope:
            return "target"
        if "target" in scope and (
            noun == "catcher" or (noun.endswith("ee") and self._has_verb(f"{noun[:-2]}ing"))
        ):
            return "target"
        if noun in words[:1] and "target" in scope:
            return "the player"
        if noun.endswith(("er", "or")) and any(f"{noun[:-2]}ing" in forms(word) for word in words):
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
