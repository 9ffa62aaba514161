"""How two occasions stand to each other, and what must wait for a proposal's fate."""

from dataclasses import replace

from nomicbot.drafting.meaning import (
    AUTHOR,
    YES,
    Formula,
    If,
    Inexact,
    Occasion,
    Steps,
    Subject,
    Who,
    both,
    conjuncts,
    denial,
    mentions,
    rewrite,
    walk,
)

OUTCOMES = ("adopted", "rejected", "decided")
SETTLED = Formula("@outcome is known")  # A test that only makes its steps wait for the result.


def overlap(old: Occasion, new: Occasion) -> bool:
    """Whether one event could be both occasions."""
    kinds = {old.kind, new.kind}
    if len(kinds) > 1:
        return kinds != {"adopted", "rejected"} and not (new.kind == "withdrawn" and old.kind in OUTCOMES)
    plain = [each for each in (old.test, new.test) if each and not each.parts]
    return not (len(set(plain)) == 2 and clashes(*plain))


def opposite(occasion: Occasion) -> Occasion:
    """The occasion that "otherwise" means."""
    if occasion.test and "state" not in occasion.kind and "timer" not in occasion.kind:
        if occasion.kind in ("adopted", "rejected"):
            raise Inexact
        return replace(occasion, test=denial(occasion.test))
    if occasion.kind not in ("adopted", "rejected"):
        raise Inexact
    return replace(
        occasion,
        kind="rejected" if occasion.kind == "adopted" else "adopted",
        they=occasion.they or AUTHOR.term,
    )


def clashes(old: Formula, new: Formula | None) -> bool:
    """Whether two tests are of the same thing, so that the second is no case of the first."""
    return any(
        mentions(old, name) and mentions(new, name)
        for name in ("@verdict", "@choice", "@outcome", "the number of @proposal")
    )


def recounts(old: Formula | None, steps: Steps) -> bool:
    """Whether steps test the side of a vote that their occasion does, and so may never be taken."""
    tests = [part.test for part in walk(steps) if isinstance(part, If)]
    if mentions(old, "@against") and mentions(steps, "@opponents"):
        return True
    return any(
        all(any(mentions(each, name) for name in side) for each in (old, tests))
        for side in (("@against", "@opponents"), ("@for", "@supporters"))
    )


def deferred(occasion: Occasion, steps: Steps) -> tuple[Occasion, Steps]:
    """What turns on a proposal's fate must wait for it."""
    tests = conjuncts(occasion.test)
    kind = next(
        (name for name in ("adopted", "rejected") if Formula(f'@outcome is "{name}"') in tests), "decided"
    )
    test = both(*(each for each in tests if each != Formula(f'@outcome is "{kind}"')))
    steps = rewrite(steps, lambda part: YES if part == SETTLED else part)
    tested = (If(test, steps),) if test else steps
    if occasion.kind == "made":
        return Occasion(kind, they=AUTHOR.term), tested
    sides = {
        Formula('@choice is "for"'): Formula("@they is in @supporters"),
        Formula('@choice is "against"'): Formula("@they is in @opponents"),
    }
    tested = rewrite(tested, lambda part: sides.get(part, part) if isinstance(part, Formula) else part)
    return Occasion(kind), (Subject(Who(Formula("@voted"), many=True), tested),)
