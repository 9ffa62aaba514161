"""Takes what lasts out of a sentence's steps, with the tests and subjects that stood around it."""

from dataclasses import replace
from functools import partial

from nomicbot.drafting.gathering.outcomes import SETTLED
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.grammar.procedure.bans import JOINED_SINCE
from nomicbot.drafting.meaning import (
    AUTHOR,
    JUDGE,
    NEWCOMERS,
    OTHERS,
    PLAINTIFF,
    PLAYERS,
    THEY,
    YES,
    Aside,
    Decree,
    Do,
    Formula,
    If,
    Inexact,
    Occasion,
    Precedence,
    Price,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    UnitFact,
    When,
    Who,
    both,
    group,
    mentions,
    narrowed,
    rewrite,
    term,
)


def lift(steps: Steps) -> tuple[Steps, list[Step]]:
    """The steps that name no occasion, and everything else. A holding comes inside its subject."""
    plain: list[Step] = []
    lasting: list[Step] = []
    for step in steps:
        if isinstance(step, When):
            starts = step.occasion.kind in ("joined", "once")
            within = rewrite(step.steps, partial(_at_once, step.occasion))
            inside, nested = lift(rewrite(within, _start_as_gain) if starts else within)
            if any(isinstance(each, When | Decree | Subject) for each in nested):
                raise Inexact
            if nested and not inside and step.occasion.kind == "calendar":  # "At most one a day" is no cap.
                raise Inexact
            lasting += [replace(step, steps=inside), *nested]
        elif isinstance(step, Subject):
            inside, nested = lift(step.steps)
            plain += [replace(step, steps=inside)] * bool(inside)
            for each in _following(nested):
                # Whoever has made the move met its test, though the move may have changed that.
                moved = any(isinstance(part, When) and part.occasion.kind == "move" for part in nested)
                again = moved and isinstance(each, When) and each.occasion.kind == "recalled"
                lasting.append(_said_of(THEY if again else step.who, each))
        elif isinstance(step, If):
            (inside, nested), (otherwise, more) = lift(step.steps), lift(step.otherwise)
            plain += [replace(step, steps=inside, otherwise=otherwise)] * bool(inside or otherwise)
            lasting += [_provided(step, each) for each in nested]
            if more:
                raise Inexact
        elif isinstance(step, UnitFact | Decree | Precedence | Aside) or _stands_alone(step):
            lasting.append(step)
        else:
            plain.append(step)
    return tuple(plain), lasting


def _following(steps: list[Step]) -> list[Step]:
    """In "players gain 1 for proposing, and 2 if it passes", the proposal is still their own."""
    own = {step.occasion.kind for step in steps if isinstance(step, When) and step.occasion.theirs}

    def followed(step: Step) -> Step:
        if (
            not isinstance(step, When)
            or step.occasion.theirs
            or step.occasion.kind not in ("adopted", "rejected", "decided", "judged")
        ):
            return step
        if own & {"made", "adopted", "rejected", "decided"} and step.occasion.kind != "judged":
            return replace(step, occasion=replace(step.occasion, they=AUTHOR.term, theirs=True))
        if own == {"called"} and step.occasion.kind == "judged":
            return replace(step, occasion=replace(step.occasion, they=PLAINTIFF.term, theirs=True))
        if own and not mentions(step.steps, "@refund"):
            raise Inexact
        return step

    return [*map(followed, steps)]


def _stands_alone(step: Step) -> bool:
    return (
        bool(step.goods) if isinstance(step, Price) else isinstance(step, Do) and step.term.form == "@names"
    )


def _at_once(outer: Occasion, part: object) -> object:
    """In "whoever votes gains 1 when the vote is cast", the occasion is said twice."""
    if not isinstance(part, When) or part.allowed or part.occasion.words:
        return part
    if part.occasion == LAST_MOVE and outer.kind not in ("move", "recalled", "calendar"):  # "...on doing so."
        return Subject(THEY, part.steps)
    kinds = {outer.kind, part.occasion.kind}
    if outer.kind in ("vote", "made") and part.occasion == Occasion("decided"):
        return If(SETTLED, part.steps)  # "...gains 1 when the vote closes."
    if outer.kind == "decided" and part.occasion.kind in ("adopted", "rejected") and not part.occasion.they:
        return If(both(Formula(f'@outcome is "{part.occasion.kind}"'), part.occasion.test), part.steps)
    waits = mentions(outer.test, "@outcome") or outer.kind in ("adopted", "rejected")
    if len(kinds) > 1 and not (
        (waits and part.occasion.kind == "decided")
        or mentions(outer.test, f'@outcome is "{part.occasion.kind}"')
    ):
        return part
    return If(part.occasion.test, part.steps) if part.occasion.test else Subject(THEY, part.steps)


def _start_as_gain(part: object) -> object:
    starts = isinstance(part, UnitFact) and part.sort == "start"
    return Shift("gain", part.amount, part.unit) if starts else part  # type: ignore[attr-defined]


def _said_of(who: Who, step: Step) -> Step:
    if isinstance(step, UnitFact):
        return Subject(who, (step,)) if step.sort != "means" else step
    if isinstance(step, Subject):
        return Subject(who, step.steps) if step.who.term.form in ("@they", "@holder") else step
    if not isinstance(step, When):
        return step
    occasion = step.occasion
    if not occasion.theirs:
        return replace(step, steps=(Subject(who, step.steps),))
    if who.term == NEWCOMERS.term and mentions(step.steps, "the joining time"):
        who = narrowed(PLAYERS, both(JOINED_SINCE, who.test))
    anyone = who.term in (PLAYERS.term, THEY.term) or (
        who.term == NEWCOMERS.term and occasion.kind == "joined"
    )
    anyone = anyone or (who.term == JUDGE.term and occasion.kind in ("judged", "assigned"))
    anyone = anyone or (who.term == AUTHOR.term and (occasion.they == AUTHOR.term or occasion.kind == "made"))
    test = who.test if anyone else term("@they is in {0}", group(who))
    if who == OTHERS and occasion.kind == "move":  # "Erin is the Abbot. Any other player may..."
        test = Formula("@they is not @officer")
    if test and occasion.kind == "move":
        return replace(step, steps=(Require(test), *step.steps))
    return replace(step, steps=(If(test, step.steps),)) if test else step


def _provided(branch: If, step: Step) -> Step:
    if isinstance(step, Decree) and branch.test and not branch.instead:
        return replace(step, where=both(branch.test, step.where))
    if isinstance(step, When) and step.occasion.kind == "move":
        if not branch.test or branch.instead:
            raise Inexact
        return replace(step, steps=(Require(branch.test), *step.steps))
    if (
        isinstance(step, When)
        and step.occasion.words == "needs"
        and mentions(branch.test, "@for is @against")
    ):
        raise Inexact
    if isinstance(step, When):
        return replace(step, steps=(replace(branch, steps=step.steps, otherwise=()),))
    if (
        branch.test == YES and isinstance(step, Subject) and step.who == NEWCOMERS
    ):  # "...instead start with 3."
        return step
    if step == Aside():  # "If there is a tie, the game goes on" is an exception.
        raise Inexact
    if isinstance(step, Aside | Precedence) or (isinstance(step, UnitFact) and step.sort == "means"):
        return step
    raise Inexact
