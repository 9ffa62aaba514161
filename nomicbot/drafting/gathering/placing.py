"""Finds the occasion of steps that name none: that of the sentence before, a standing test, or now."""

import re
from dataclasses import replace

from nomicbot.drafting.gathering.articles import GOING_ON, Articles
from nomicbot.drafting.gathering.outcomes import OUTCOMES
from nomicbot.drafting.gathering.sequels import plainly, without_restatement
from nomicbot.drafting.meaning import (
    FINISH,
    FOUNDERS,
    NEWCOMERS,
    OTHERS,
    PLAYERS,
    THEY,
    YES,
    Article,
    Do,
    Formula,
    If,
    Inexact,
    Occasion,
    Ration,
    Shift,
    Step,
    Steps,
    Subject,
    Who,
    balance,
    is_instead,
    mentions,
    narrowed,
    rewrite,
    stem,
    stems_in,
    walk,
)
from nomicbot.english.layout import MARKER
from nomicbot.english.numbers import NUMBER_WORD

_CONTEXT = re.compile(
    r"@(?:proposal|case|rule|for|against|supporters|opponents|voted|absentees|outcome|verdict|target"
    r"|previous|amount|actor)\b"
)
_OF_A_RESULT = (
    "@outcome",
    "@for",
    "@against",
    "@absentees",
    "@called",
    "not {0}",
    "the count of",
    "the latest of",
    "the vote of",
)
_EXEMPT = Do(Formula("@exempt"))
_STANDING = re.compile(r"declare the winners|@barred")
AT_ONCE = re.compile(
    r"(?i)\b(?:immediately(?! after)|straight ?away|right (?:away|now)|at once|hereby|now(?! on))\b"
)
_ONLY_SO_MANY = re.compile(rf"(?i)\b(?:only|just) (?:(?:get|gain|earn|receive)s? )?(?:[0-9]|{NUMBER_WORD})")
_ON_TOP = re.compile(
    rf"(?i)^(?:the|whoever)\b.*\b(?:[0-9]+|an?|{NUMBER_WORD}) (?:extra|additional|further|bonus)\b"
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


class Placing(Articles):
    """Raises Inexact where the occasion is in doubt."""

    def _place(self, steps: Steps) -> list[Article]:
        """Finds the occasion of steps that name none."""
        if self.recent and isinstance(steps[0], If) and not steps[0].test and is_nothing(steps):
            return [self._extend(each, ()) for each in self.recent]
        if len(self.recent) == 1:
            steps = without_restatement(steps, self.recent[0].steps, self.sentence)
            if not steps:
                return [self._extend(self.recent[0], ())]
        steps = rather(steps)
        if (self._pays_what_it_can(steps) or self._gets_only(steps)) and not is_instead(steps):
            steps = (If(YES, steps, instead=True),)
        if (
            not self.recent
            and isinstance(steps[0], If)
            and _is_of_them(steps[0].test)
            and not steps[0].otherwise
        ):
            steps = (Subject(narrowed(PLAYERS, steps[0].test), steps[0].steps), *steps[1:])  # "If you..."
        # Who cannot pay does not pay, and what is said of a tie is not on top of the rest.
        if (mentions(steps, "@afford") or mentions(steps, "@tied")) and not is_instead(steps):
            steps = (If(Formula("yes"), steps, instead=True),)
        first = steps[0]
        if not self.recent and isinstance(first, If) and _is_a_tally(first.test):
            return [self._open(Occasion("decided"), steps)]  # How many voted is known when the vote closes.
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
            if is_nothing(steps):
                return [self._extend(self.recent[0], ())]
            steps = rewrite(steps, plainly)
        if (
            isinstance(first, Subject)
            and first.who == OTHERS
            and any(each.steps and isinstance(each.steps[0], If) for each in self.recent)
        ):
            raise Inexact  # "Everyone else" may be those who fail the test.
        implied = [
            part.parts[0] for part in walk(steps) if isinstance(part, Formula) and part.form == "@implying"
        ]
        if implied and not is_instead(steps):
            if implied[0].kind == "decided" and not any(mentions(steps, name) for name in _OF_A_RESULT):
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
        at_once = AT_ONCE.search(self.sentence) and not _HABITUAL.search(self.sentence)
        at_once = at_once or (isinstance(first, Subject) and first.who == FOUNDERS and not self.recent)
        going_on = GOING_ON.search(self.sentence) or _ON_TOP.search(self.sentence)
        going_on = going_on if not (standing or at_once) else None
        if self.recent and (
            listed
            or ends
            or going_on
            or is_instead(steps)
            or (
                _leans_back(steps[0])
                and not (standing and self.recent[0].occasion.kind not in ("move", "calendar"))
            )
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
        reaches = re.search(r"(?i)\b(?:(?:reach|hit|attain)e?s|whose \w+ (?:reach|hit))\b", self.sentence)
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
            tested = stems_in(first.who.test)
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

    def _pays_what_it_can(self, steps: Steps) -> bool:
        """ "Anyone with fewer pays what they have, and..." is in place of the payment just named."""
        dues = {
            stem(p.unit)
            for p in walk([each.steps for each in self.recent])
            if isinstance(p, Shift) and p.how in ("pay", "lose")
        }
        tested = any(isinstance(p, If) or (isinstance(p, Who) and p.test) for p in walk(steps))
        return tested and any(
            isinstance(p, Shift) and p.amount == balance(p.unit) and p.how != "gain" and stem(p.unit) in dues
            for p in walk(steps)
        )

    def _gets_only(self, steps: Steps) -> bool:
        """ "A player with Blots is paid only 10" is in place of the payment just named."""
        paid = stems_in([p for each in self.recent for p in walk(each.steps) if isinstance(p, Shift)])
        match steps:
            case (Subject(Who(test=Formula()), (Shift("gain") as less,)),):
                return stem(less.unit) in paid and bool(_ONLY_SO_MANY.search(self.sentence))
        return False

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


def resets(test: Formula, steps: Steps) -> bool:
    """Whether steps set a holding that a test is about, so that they cannot repeat for ever."""
    tested = stems_in(test)
    return any(isinstance(p, Shift) and p.how == "set" and stem(p.unit) in tested for p in walk(steps))


def is_nothing(steps: Steps) -> bool:
    """Whether steps say only that nothing happens."""
    return [part for part in walk(steps) if isinstance(part, Do | Shift)] == [_EXEMPT]


def rather(steps: Steps) -> Steps:
    """In "they pay nothing, and lose a Tower", the loss takes the place of the payment."""
    for at, step in enumerate(steps):
        rest = steps[at + 1 :]
        if is_nothing((step,)) and any(isinstance(part, Shift) for part in walk(rest)):
            other = Subject(THEY, rewrite(rest, plainly))
            return (*steps[:at], rewrite(step, lambda part: other if part == _EXEMPT else part))  # noqa: B023
    return tuple(replace(s, steps=rather(s.steps)) if isinstance(s, If | Subject) else s for s in steps)


def _is_a_tally(test: Formula | None) -> bool:
    sides = mentions(test, "@supporters") or mentions(test, "@opponents")
    return mentions(test, "@for") or (
        sides and mentions(test, "the count of") and not mentions(test, "@x is more than 0")
    )


def _is_of_them(test: object) -> bool:
    """Whether a test is about "them", and not only about each of those whom it goes through."""
    if not isinstance(test, Formula):
        return False
    parts = test.parts[:1] if "{v}" in test.form else test.parts
    return "@they" in test.form or any(map(_is_of_them, parts))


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
        "@payee",
        "@remainder",
        "@later",
        "@let",
        "@spent",
        "@handed",
    )
