"""How later words change a move: who "they" is, what is used up, what foils it, and what it costs."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nomicbot.drafting.gathering.pricing import ON_TOP, REPRICINGS, as_repricing, priced, with_new_price
from nomicbot.drafting.gathering.recalling import verb_of, words_of
from nomicbot.drafting.gathering.sense import (
    THE_OTHER,
    affordable_first,
    emptying_last,
    is_senseless,
    once_each,
    paying_first,
)
from nomicbot.drafting.gathering.sequels import continued
from nomicbot.drafting.grammar.moves.actions import SOMEONE, goods_in, minted, own_holdings
from nomicbot.drafting.grammar.steps import instead
from nomicbot.drafting.meaning import (
    ACTOR,
    AMOUNT,
    ONE,
    OTHERS,
    TARGET,
    THEY,
    YES,
    ZERO,
    Do,
    Formula,
    If,
    Inexact,
    Ration,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Unit,
    both,
    denial,
    is_instead,
    mentions,
    needing,
    rewrite,
    stem,
    term,
    walk,
)
from nomicbot.english.nouns import singular

_SUBJECTS = re.compile(r"(?i)(?:^|\b(?:and|but|so|then|if|unless|when|while) |[,:;] )(you|they)\b")
# There the respelling has told them apart.
_IN_ONE_BREATH = re.compile(r"(?i)\byou\b.*\b(?:player|person|some(?:one|body)|any(?:one|body))\b.*\bthey\b")
_EVERYONE = re.compile(r"(?i)\b(?:every|each) other player|\bevery(?:one|body) else")
_CHOSEN = re.compile(r"(?i)\bplayer of \w+ (?:own )?cho")
_LEFT_OVER = re.compile(r"(?i)\b(?:keeps?|retains?|left with|ends? up with|afterwards|left over|remaining)\b")
_ALONE, _EXEMPT = Do(Formula("@alone")), Do(Formula("@exempt"))


def carried_on(pattern: str, old: Steps, new: Steps, sentence: str, addressed: bool) -> Steps:
    """The steps of a move, with those of one more sentence."""
    earlier, new = old, _of_the_lot(old, new)
    new = _cast(new, sentence, addressed) if SOMEONE in pattern else new
    if not earlier:  # How often a move may be made is said of all of it.
        new = tuple(replace(s, quiet=False) if isinstance(s, Ration) and not s.name else s for s in new)
    if _LEFT_OVER.search(sentence):
        goods = {stem(each.unit) for each in goods_in(old + new)}
        made = next((at for at, step in enumerate(new) if step in goods_in(new)), 0)
        new = new[:made] + tuple(_once_made(step, goods) for step in new[made:])
    old, new = priced(old, as_repricing(old, _used_up(pattern, old, new), sentence))
    later = [(test, how) for step in new for test, how in _amendment(step)]
    new = tuple(step for step in new if not _amendment(step))
    new = new if ON_TOP.search(sentence) else tuple(_in_place_of_theft(old, step) for step in new)
    steps = _foiled(old, new) or continued(old, new)
    for test, how in later:
        if how.form in REPRICINGS:
            steps = with_new_price(steps, how, test)
        elif test:
            raise Inexact
        else:
            steps = _AMENDMENTS[how.form](pattern, steps, *how.parts)
    if SOMEONE not in pattern and _CHOSEN.search(sentence):
        raise Inexact
    if not earlier and SOMEONE in pattern and _EVERYONE.search(sentence) and OTHERS.term not in walk(steps):
        raise Inexact
    if any(is_senseless(step, steps, SOMEONE in pattern, sentence) for step in steps if step not in earlier):
        raise Inexact
    return affordable_first(emptying_last(steps if earlier else paying_first(once_each(steps))))


def _amendment(step: Step) -> list[tuple[Formula | None, Formula]]:
    """What a step says of the move as a whole, and under which test."""
    match step:
        case Do(how) if how.form in (*_AMENDMENTS, *REPRICINGS):
            return [(None, how)]
        case Subject(who, (only,)) if who in (THEY, ACTOR):
            return _amendment(only)
        case If(Formula() as test, (only,), (), False):
            return [(both(test, inner), how) for inner, how in _amendment(only)]
    return []


def mentioned(steps: Steps) -> list[Unit]:
    """What the words of a move name, without saying what becomes of it."""
    return [step.term.parts[0] for step in steps if isinstance(step, Do) and step.term.form == "@mentions"]


def _of_the_lot(old: Steps, new: Steps) -> Steps:
    """In "burn any number of Logs, gaining 1 Heat per Log", it is the burnt Logs that count."""
    lots = {stem(each.unit) for each in goods_in(old + new) if each.amount == AMOUNT}

    def counted(part: Any) -> Any:
        match part:
            case Formula("@balance", (holder, unit)) if holder == THEY.term:
                name, handled = re.subn(r" \w+ed$", "", stem(unit))  # "Each 4 Cans Recycled."
                return AMOUNT if (unit.vague or handled) and singular(name) in lots else part
        return part

    def scaled(part: Any) -> Any:
        return rewrite(part, counted) if isinstance(part, Shift) and stem(part.unit) not in lots else part

    return rewrite(new, scaled)


def _is_of_the_target(test: Formula | None) -> bool:
    while test and test.form != "@given" and test.parts and isinstance(test.parts[0], Formula):
        test = test.parts[0]
    return bool(
        test and test.form == "@given" and test.parts[0] == "they" and test.parts[1].form in THE_OTHER
    )


def _as_the_target(part: Any) -> Any:
    theirs = isinstance(part, Subject) and part.who == THEY and not mentions(part.steps, "@target")
    return replace(part, who=TARGET) if theirs else part


def _after_the_target(part: Any) -> Any:
    """After "if the target has a Shield", "they" is the target."""
    tested = isinstance(part, If) and _is_of_the_target(part.test)
    return replace(part, steps=rewrite(part.steps, _as_the_target)) if tested else part


def _cast(steps: Steps, sentence: str, addressed: bool) -> Steps:
    """Where the mover is "you", or is given an order, "they" is the other player."""
    subjects = [word.lower() for word in _SUBJECTS.findall(sentence)]
    if not addressed:
        return steps if "you" in subjects else rewrite(steps, _after_the_target)
    if "they" not in subjects or _IN_ONE_BREATH.search(sentence):
        return steps
    if "you" not in subjects:
        return rewrite(steps, _as_the_target)
    # The grammar has one word for both, so only their order tells them apart.
    if len(subjects) != len(steps) or any(getattr(step, "who", None) != THEY for step in steps):
        raise Inexact
    return tuple(
        step if word == "you" else _as_the_target(step) for word, step in zip(subjects, steps, strict=True)
    )


def _once_made(step: Step, goods: set[str]) -> Step:
    """What a player "keeps" or "is left with" is counted after the move."""
    tests_it = isinstance(step, Require) and own_holdings(step) & goods and not mentions(step, "@afterwards")
    return (
        replace(step, test=term("@afterwards", step.test)) if tests_it and isinstance(step, Require) else step
    )


def _used_up(pattern: str, old: Steps, new: Steps) -> Steps:
    """ "The Pie is destroyed" is said of the one that the move names, or needs."""
    needed = own_holdings([step for step in old + new if isinstance(step, Require)])

    def spent(step: Step) -> Step:
        match step:
            case Subject(who, (Shift("set", implied=True) as gone,)) if who == THEY and (
                _names(pattern, gone.unit) or gone.unit.word.lower() in needed
            ):
                return Do(term("@spent", gone.unit))
        return step

    return tuple(map(spent, new))


def _names(pattern: str, unit: Unit) -> bool:
    return stem(unit).split()[-1] in words_of(pattern)


def _spent(pattern: str, steps: Steps, unit: Unit | None) -> Steps:
    paid = [
        s
        for s in steps
        if isinstance(s, Shift) and s.how == "pay" and (not unit or stem(s.unit) == stem(unit))
    ]
    if any(not each.other for each in paid):
        return steps
    needed = own_holdings([step for step in steps if isinstance(step, Require)])
    if (
        not unit
        or not (_names(pattern, unit) or stem(unit) in needed)
        or any(each.amount != ONE for each in paid)
    ):
        raise Inexact
    return (Shift("pay", ONE, replace(unit, single=True), implied=True), *(s for s in steps if s not in paid))


def _got(pattern: str, steps: Steps, unit: Unit | None) -> Steps:
    if not any(
        each.how == "gain" and (not unit or stem(each.unit) == stem(unit)) for each in goods_in(steps)
    ):
        raise Inexact
    return steps


def _handed(pattern: str, steps: Steps) -> Steps:
    """What the move names becomes the target's."""
    if any(each.how == "pay" and each.other == TARGET for each in goods_in(steps)):
        return steps
    named = mentioned(steps)
    if len(named) != 1 or goods_in(steps) or not _names(pattern, named[0]):
        raise Inexact
    return (*steps, Shift("pay", ONE, replace(named[0], single=True), TARGET, implied=True))


def _minted(pattern: str, steps: Steps) -> Steps:
    """If the target gets something else, what is "given" was only a gesture."""
    if goods_in(steps) and any(isinstance(s, Subject) and s.who.term.form in THE_OTHER for s in steps):
        raise Inexact
    return tuple(map(minted, steps))


def _remembered(name: str, holder: str, value: str) -> Steps:
    """A bar on naming the player whom an attribute of the mover remembers."""
    test = needing(Formula(f"@target is not the {name} of @actor"), f"quiet attribute {name} of a player.")
    return (
        Require(test, "The rule bars that player for now."),
        Do(Formula(f"set the {name} of {holder} to {value}")),
    )


def _not_repeated(pattern: str, steps: Steps) -> Steps:
    return steps + _remembered(f"last-{verb_of(pattern)}-target", "@actor", "@target")


def _not_returned(pattern: str, steps: Steps) -> Steps:
    return steps + _remembered(f"last-{verb_of(pattern)}-source", "@target", "@actor")


def _in_transit(pattern: str, steps: Steps, span: Formula) -> Steps:
    """Each parcel has a timer, and a tally of the same name for its size."""
    sent = [each for each in goods_in(steps) if each.how == "pay" and each.other == TARGET]
    if len(sent) != 1 or any(isinstance(step, Subject) for step in steps):
        raise Inexact
    size = "the tally of timer for holder since the start of the game"
    arrival = term(
        f'when a timer ends where timer begins with "parcel": award ({size}) {{0}} to holder.',
        term("@label", sent[0].unit),
    )
    posting = (
        Formula('count 1 "parcels" for @target'),
        term("@let", "parcel", Formula('the tally of "parcels" for @target since the start of the game')),
        term('count {0} "parcel {@parcel}" for @target', sent[0].amount),
        needing(term('start the timer "parcel {@parcel}" for @target lasting {0}', span), arrival),
    )
    return (*(replace(step, other=None) if step == sent[0] else step for step in steps), *map(Do, posting))


_AMENDMENTS: dict[str, Callable[..., Steps]] = {
    "@spent": _spent,
    "@got": _got,
    "@handed": _handed,
    "@minted": _minted,
    "@transit": _in_transit,
    "@repeated": _not_repeated,
    "@returned": _not_returned,
}
AMENDING = (*_AMENDMENTS, *REPRICINGS, "@alone")


def _in_place_of_theft(old: Steps, step: Step) -> Step:
    """ "If the victim has fewer, the thief takes them all" is no second theft."""

    def stolen(node: Any) -> set[str]:
        return {stem(p.unit) for p in walk(node) if isinstance(p, Shift) and p.how == "gain" and p.other}

    again = isinstance(step, If) and step.test and stolen(step) & stolen(old) and not is_instead((step,))
    return replace(step, steps=instead(step.steps)) if again and isinstance(step, If) else step


def _foiled(old: Steps, new: Steps) -> Steps | None:
    """Something about the target replaces what the move does to them. What it costs is still paid."""
    match new:
        case (*before, If(yes, (If(test, steps, otherwise),), (), True)) if yes == YES:
            return _foiled(old, (*before, If(test, instead(steps), otherwise)))
        case (*before, If(Formula() as test, steps, otherwise)) if _is_of_the_target(test) and is_instead(
            steps
        ):
            old = continued(old, tuple(before))
        case _:
            return None
    effects = tuple(filter(_is_an_effect, old))
    if not effects:  # What it does otherwise is still to be said.
        return (*old, If(test, _plain(steps) or (Do(Formula("@free")),), otherwise))
    if _ALONE not in walk(steps):
        on_target = tuple(each for each in effects if any(mentions(each, name) for name in THE_OTHER))
        if len(on_target) != 1 or (on_target != effects and _EXEMPT not in walk(steps)):
            raise Inexact
        effects = on_target
    if effects and otherwise:
        raise Inexact
    rest, usual = (step for step in old if step not in effects), otherwise or effects
    return (*rest, If(test, _plain(steps), usual) if _plain(steps) else If(denial(test), usual))


def _is_an_effect(step: Step) -> bool:
    costs = isinstance(step, Shift) and step.how == "pay" and not step.other
    return not costs and any(isinstance(part, Shift) for part in walk(step))


def _plain(steps: Steps) -> Steps:
    """The steps of a replacement, without the words that only mark it as one."""
    kept: list[Step] = []
    for step in steps:
        if isinstance(step, If) and step.test == YES:
            kept += _plain(step.steps)
        elif isinstance(step, Subject):
            kept += [replace(step, steps=inside)] if (inside := _plain(step.steps)) else []
        elif isinstance(step, Shift) and step.how == "set" and step.implied:  # "The Ward is destroyed."
            kept.append(Shift("lose", ONE, step.unit, limit=ZERO))
        elif step not in (_ALONE, _EXEMPT) and not (isinstance(step, Do) and step.term.form == "@spent"):
            kept.append(step)
    return tuple(kept)
