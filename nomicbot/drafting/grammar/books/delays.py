"""What happens some time after something else: "three days later, they gain 4 Turnips"."""

from dataclasses import replace

from nomicbot.drafting.meaning import Do, Formula, Occasion, Steps, Subject, When, term, walk
from nomicbot.drafting.parser import Table


def _later(span: Formula, steps: Steps) -> Steps | None:
    """Whom the steps are for is settled now, since the timer remembers nothing else."""
    if any(isinstance(part, When) for part in walk(steps)):
        return None
    match steps:
        case (Subject(who, inside),):
            return (Subject(who, (Do(term("@later", span, inside)),)),)
    return (Do(term("@later", span, steps)),)


def _after(span: Formula, occasion: Occasion, steps: Steps) -> Steps | None:
    later = _later(span, steps)
    return (When(replace(occasion, theirs=False), later),) if later and "state" not in occasion.kind else None


DELAYS: Table = {
    "delay": {"[exactly] <span> (later|afterwards|after (that|this))|after <span>": lambda span: span},
    "statement": {
        "<delay> <statements>": _later,
        "?[exactly] <span> after (<doing>|<event>) <statements>": lambda span, done, event, steps: _after(
            span, done or event, steps
        ),
    },
    "limb": {"<limb> <delay>": lambda steps, span: _later(span, steps), "<delay> <limb>": _later},
}
