"""How a sentence carries on from the steps before it: "they also...", "otherwise...", "...instead"."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.books.shares import with_remainder
from nomicbot.drafting.grammar.steps import as_far_as_it_goes, limited
from nomicbot.drafting.grammar.who import extreme
from nomicbot.drafting.meaning import (
    ONE,
    OTHERS,
    PLAYERS,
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
    Who,
    among,
    balance,
    both,
    constant,
    denial,
    given,
    group,
    is_instead,
    mentions,
    narrowed,
    rewrite,
    stem,
    stems_in,
    term,
    times,
    walk,
)

_WHOLE_HOLDING = re.compile(
    r"(?i)\b(?:all|any|every\w*|eir|their|your|his|her|rest|lot|other|remain\w+|left\w*|un\w+|"
    r"(?:re)?sets?|zero\w*|0)\b|'s"
)


def without_restatement(new: Steps, move: Steps, sentence: str) -> Steps:
    """After a move that uses up a Rune, "the Rune is destroyed" does not destroy the rest."""
    changes = [part for part in walk(move) if isinstance(part, Shift) and part.how != "set"]
    whole = _WHOLE_HOLDING.search(sentence)

    def is_said(step: Step) -> bool:
        if isinstance(step, Subject):
            return all(map(is_said, step.steps))
        if isinstance(step, Do) and step.term.form in ("@got", "@spent"):
            how, unit = ("gain" if step.term.form == "@got" else "pay"), step.term.parts[0]
        elif (
            isinstance(step, Shift)
            and step.how == "set"
            and step.amount == ZERO
            and (step.implied or not whole)
        ):
            how, unit = "pay", step.unit
        else:
            return False
        return any(
            ((each.how == "gain") == (how == "gain") or (how == "gain" and each.other))
            and not (how == "pay" and each.implied and each.other and each.amount == ONE)
            and (not unit or stem(each.unit).endswith(stem(unit)))
            for each in changes
        )

    def pruned(part: object) -> object:
        return (
            replace(part, steps=tuple(s for s in part.steps if not is_said(s)))
            if isinstance(part, Subject) and not is_said(part)
            else part
        )

    return tuple(step for step in rewrite(new, pruned) if not is_said(step))


def continued(old: Steps, new: Steps) -> Steps:
    """Earlier steps with later ones, each in the place where its pronouns have their meaning."""
    if len(new) == 1 and isinstance(new[0], If) and not new[0].test:
        new = (replace(new[0], steps=rewrite(new[0].steps, plainly)),)
    if is_instead(new):
        at = next(n for n, step in enumerate(new) if is_instead((step,)))
        old, (test, steps, subject) = continued(old, new[:at]), _replacement(new[at:])
        last, said = old[-1] if old else None, new[at]
        # "Any player who..." is not only of those whom the sentence before picked out.
        if (
            isinstance(last, Subject)
            and last.who.test
            and isinstance(said, Subject)
            and said.who.term == PLAYERS.term
            and not mentions(steps, "@exempt")
        ):
            tested = last.who.test
            able = mentions(tested, "@x is at least") and stems_in(tested) <= stems_in(last.steps)
            if able and mentions(test, "@afford"):  # It follows "whoever has 5 coins pays them".
                return _otherwise(old, (Subject(THEY, steps),))
            if (
                last.who.term != PLAYERS.term
                or mentions(test, "@afford")
                or not any(isinstance(part, Unit) for part in walk(last.who.test))
                or mentions(last.who.test, "{v}")
            ):
                return _replaced(old, test, steps, subject)
            return (*old[:-1], Subject(PLAYERS, (If(test, steps, (If(last.who.test, last.steps),)),)))
        return _replaced(old, test, steps, subject)
    for at, step in enumerate(new, 1):
        if isinstance(step, Ration) and step.quiet and new[at:]:  # It limits only the steps after it.
            old = (*old, step)
        else:
            old = _otherwise(old, step.steps) if isinstance(step, If) and not step.test else _after(old, step)
    return old


def _after(old: Steps, step: Step) -> Steps:
    last = old[-1] if old else None
    if isinstance(step, Subject) and step.who == TARGET and step == last:  # It is said twice.
        return old
    singled_out = isinstance(last, Subject) and last.who.test and not last.who.many
    if singled_out and isinstance(step, Subject) and step.who == OTHERS:
        raise Inexact  # "Anyone else" may be any other such author.
    if step == Do(Formula("@short")):
        taken = [
            p for p in walk(old) if isinstance(p, Shift) and p.how != "set" and (p.how != "gain" or p.other)
        ]
        taken = [each for each in taken if each.how == "gain"] or taken  # A theft, rather than its price.
        if len(taken) != 1 or not (short := as_far_as_it_goes((taken[0],))):
            raise Inexact
        return rewrite(old, lambda part: short[0] if part == taken[0] else part)
    if isinstance(step, Do) and step.term.form == "@remainder":
        return with_remainder(old, *step.term.parts)
    if isinstance(step, Do) and step.term.form == "@payee":
        unit, payee = step.term.parts
        paid = [
            part
            for part in walk(old)
            if isinstance(part, Shift) and part.how in ("pay", "lose") and not part.other
        ]
        paid = [each for each in paid if (stem(each.unit) == stem(unit) if unit else not each.implied)]
        if len(paid) != 1:
            raise Inexact
        return rewrite(old, lambda part: replace(paid[0], other=payee) if part == paid[0] else part)
    if isinstance(step, Do) and step.term.form == "@thereafter":
        if not (old and isinstance(first := old[0], Ration) and first.name == "first time"):
            raise Inexact
        never = Formula('the tally of "first time" for @they since the start of the game is 0')
        return (If(never, (Do(Formula('count 1 "first time" for @they')), *old[1:]), step.term.parts[0]),)
    if isinstance(step, Do) and step.term.form == "@bounded":
        changes = [part for part in walk(old) if isinstance(part, Shift)]
        if len(changes) != 1 or not (bounded := limited((changes[0],), *step.term.parts)):
            raise Inexact
        return rewrite(old, lambda part: bounded[0] if part == changes[0] else part)
    if step == Do(Formula("@consumes")):
        needs = [
            p
            for each in old
            if isinstance(each, Require)
            for p in walk(each.test)
            if isinstance(p, Formula) and p.form == "@given" and p.parts[0] == "x"
        ]
        if not needs and any(isinstance(p, Shift) and p.implied and p.how == "pay" for p in old):
            return old  # The verb has used it up already.
        if not needs or not all(
            p.parts[1].form == "@balance" and p.parts[2].form.startswith("@x is at least") for p in needs
        ):
            raise Inexact
        return (
            *(
                Shift("pay", p.parts[2].parts[0] if p.parts[2].parts else ONE, p.parts[1].parts[1])
                for p in needs
            ),
            *old,
        )
    if isinstance(step, Ration) and any(
        isinstance(each, Ration) and replace(each, name=step.name) == step for each in old
    ):
        return old
    if isinstance(step, Do) and step.term.form in ("@clamp", "@allowance", "@untied"):
        return _amended(old, step.term)
    if isinstance(step, Ration) and step.quiet and old:
        if (
            isinstance(last, Subject)
            and len(old) == 1
            and step.holder == THEY.term
            and not mentions(last.who.term, "@they")
        ):
            return (replace(last, steps=(step, *last.steps)),)
        return (step, *old)
    if isinstance(step, Subject | If):
        inside = continued((), step.steps) if not _opens_otherwise(step.steps) else step.steps
        step = replace(step, steps=inside)
        if isinstance(step, Subject) and _opens_otherwise(inside):
            raise Inexact
    if isinstance(last, Subject) and last.who.many and _of_them(step):
        return (*old[:-1], replace(last, steps=_after(last.steps, step)))
    return (*old, step)


def _opens_otherwise(steps: Steps) -> bool:
    return bool(steps) and isinstance(steps[0], If) and not steps[0].test


def _of_them(step: Step) -> bool:
    if isinstance(step, If):
        return bool(step.steps) and _of_them(step.steps[0])
    return isinstance(step, Subject) and step.who.term.form in ("@they", "@that", "@holder")


def _otherwise(old: Steps, new: Steps) -> Steps:
    last = old[-1] if old else None
    if isinstance(last, If):
        return (
            *old[:-1],
            replace(last, otherwise=_otherwise(last.otherwise, new) if last.otherwise else new),
        )
    if isinstance(last, Subject) and last.who.test and _of_them(new[0]):
        return (*old[:-1], Subject(replace(last.who, test=None), (If(last.who.test, last.steps, new),)))
    if isinstance(last, Subject) and (_of_them(new[0]) or isinstance(new[0], Shift)):
        return (*old[:-1], replace(last, steps=_otherwise(last.steps, new)))
    raise Inexact


def _replacement(steps: Steps) -> tuple[Formula, Steps, Subject | None]:
    """The test under which steps replace others, those steps, and whom they are said of."""
    tests: list[Formula | None] = []
    subject = None
    while len(steps) == 1 and isinstance(step := steps[0], If | Subject):
        if isinstance(step, If) and step.otherwise:
            raise Inexact
        if isinstance(step, If):
            tests.append(step.test if step.test != YES else None)
        elif step.who.term in (PLAYERS.term, THEY.term):
            tests.append(step.who.test)
        elif mentions(step.steps, "@exempt"):
            tests.append(among(step.who))
        else:
            subject = step
        steps = step.steps
    if not (test := both(*tests)) or is_instead(steps):
        raise Inexact
    return test, steps, subject


def _sort(step: Step) -> tuple[object, ...]:
    if isinstance(step, Shift):
        return (stem(step.unit), step.how == "pay")
    return (type(step),)


def _replaced(old: Steps, test: Formula, new: Steps, subject: Subject | None) -> Steps:
    if mentions(test, "@tied"):
        ranked = [
            part
            for part in walk(old)
            if isinstance(part, Who) and part.test and mentions(part.test, "est of {0}")
        ]
        # In "if tied, they each get it", "it" is no store.
        if len(ranked) != 1 or test != Formula("@tied") or mentions(new, "@store"):
            raise Inexact
        if {(p.how, p.amount) for p in walk(new) if isinstance(p, Shift)} == {
            (p.how, p.amount) for p in walk(old) if isinstance(p, Shift)
        }:
            return old  # All who are tied get it anyway.
        tied = term("the count of {0} is more than 1", group(ranked[0]))
        return (If(tied, _replaced(old, YES, new, None), old),)
    if isinstance(new[0], Do) and new[0].term.form in ("@again", "@exempt"):
        return _varied(old, test, new[0].term)
    if mentions(test, "@afford") and not (old and isinstance(old[-1], Subject)):
        dues = both(
            *(
                term("{0} is at least {1}", balance(step.unit), step.amount)
                for step in old
                if isinstance(step, Shift) and step.how in ("pay", "lose")
            )
        )
        if not dues or not all(isinstance(step, Shift) and not step.implied for step in old):
            raise Inexact
        return (If(rewrite(test, lambda part: dues if part == Formula("@afford") else part), new, old),)
    sorts = set(map(_sort, new))
    places = [n for n, step in enumerate(old) if _sort(step) in sorts]
    if len(places) == len(new) and not subject:
        before = tuple(old[n] for n in places)
        if isinstance(before[0], Ration) and isinstance(new[0], Ration):
            most = Formula("if {0} then {1} else {2}", (test, new[0].most, before[0].most))
            change: Step = replace(before[0], most=most)
        else:
            change = If(test, new, before)
        return tuple(change if n == places[0] else step for n, step in enumerate(old) if n not in places[1:])
    if (
        not places
        and not subject
        and old
        and all(isinstance(step, Shift) and not step.implied for step in old)
    ):
        return (If(test, new, old),)
    if (
        not places
        and old
        and isinstance(last := old[-1], Subject)
        and (not subject or _plain(subject.who) == _plain(last.who))
    ):
        return (*old[:-1], replace(last, steps=_replaced(last.steps, test, new, None)))
    raise Inexact


def _plain(who: Who) -> Who:
    """ "The author of an adopted proposal" is "the author"."""
    return rewrite(who, lambda part: part.parts[1] if getattr(part, "form", "") == "@implying" else part)


def plainly(part: object) -> object:
    """After "otherwise", "instead" says nothing more."""
    return replace(part, instead=False) if isinstance(part, If) else part


def _amended(old: Steps, how: Formula) -> Steps:
    """An afterthought about the one amount, or the one ranking, that the steps have."""

    def untied(part: object) -> object:
        if not (isinstance(part, Who) and part.test and mentions(part.test, "est of {0}")):
            return part
        if how.parts:  # Among those who are tied, another holding decides.
            (unit,) = how.parts
            return narrowed(part, term("{0} is {1}", balance(unit), extreme(unit, "largest", group(part))))
        return narrowed(part, term("the count of {0} is 1", group(part)))

    if how.form == "@untied":
        rankings = {part for part in walk(old) if untied(part) != part}
        if mentions(old, "every {v}") and not (mentions(old, "est of {0}") or how.parts):
            return old  # It already asks for one who is alone in front.
        if (new := rewrite(old, untied)) == old or mentions(old, "@mine") or len(rankings) > 1:
            raise Inexact
        return new
    shifts = [
        part
        for part in walk(old)
        if isinstance(part, Shift) and (how.form == "@allowance" or not constant(part.amount))
    ]
    if len(shifts) != 1:
        raise Inexact
    (shift,) = shifts
    if how.form == "@clamp":
        if not stems_in(how.parts[1:]) <= {stem(shift.unit)}:  # It is a limit on something else.
            raise Inexact
        return rewrite(
            old,
            lambda part: (
                replace(shift, amount=given("x", shift.amount, how.parts[0])) if part == shift else part
            ),
        )
    most, unit, since = how.parts
    if shift.how != "gain" or stem(unit) != stem(shift.unit):
        raise Inexact
    if since.form == "@since":  # What is paid as a week begins counts in that week.
        since = Formula(f"the start of the {since.parts[0]} of now")
    left = term('{0} minus the tally of "earned" for @they since {1}', most, since)
    steps = (
        Do(term("@let", "allowed", term("the smallest of [{0}, {1}]", shift.amount, left))),
        Do(Formula('count @allowed "earned" for @they')),
        replace(shift, amount=Formula("@allowed")),
    )
    return rewrite(old, lambda part: Subject(THEY, steps) if part == shift else part)


def _varied(old: Steps, test: Formula, how: Formula) -> Steps:
    """The same steps with other amounts, or none, when a test holds."""
    if len(old) == 1 and isinstance(old[0], Subject):
        return (replace(old[0], steps=_varied(old[0].steps, test, how)),)
    if how.form == "@exempt":
        if any(isinstance(step, Shift) and step.implied for step in old):
            raise Inexact
        return (If(denial(test), old),)
    if len(old) != 1 or not isinstance(shift := old[0], Shift):
        raise Inexact
    (values,) = how.parts
    if isinstance(values, Formula):
        return (If(test, (replace(shift, amount=times(values, shift.amount)),), old),)
    return (If(test, tuple(replace(shift, amount=value.amount, unit=value.unit) for value in values), old),)
