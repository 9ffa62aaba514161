import pytest

from nomicbot.clauses import ClauseError, LimitReached, Meter
from tests.clauses.toy import Toy, value_of


@pytest.mark.parametrize(
    ("statements", "complaint"),
    [
        ("while yes: end while.", "steps"),
        ("let x be 2. while yes: set x to x times x. end while.", "30 digits"),
        ("let x be 1/3. while yes: set x to x times x. end while.", "30 digits"),
        ('let x be "ab". while yes: set x to x plus x. end while.', "20,000 characters"),
        ('let x be "ab". while yes: set x to "{x}{x}". end while.', "20,000 characters"),
        ('let x be "aa". while yes: set x to x with "a" replaced by x. end while.', "20,000 characters"),
        ("let x be [1]. while yes: set x to x joined with x. end while.", "10,000 items"),
        ("let x be [1]. while yes: set x to [x, x]. end while.", "8 deep"),
        ("let x be the numbers from 1 to 9999. say [x, x, x, x, x, x].", "too large"),
        ("let x be the numbers from 1 to 9999. say x for each y in x.", "steps"),
        ("say the numbers from 1 to 999999999999.", "10,000 items"),
        ("say 1 padded to 999999999999.", "20,000 characters"),
        ("say now plus 999999999999 weeks.", "calendar"),
        ("let t be now. while yes: set t to t plus 9999 weeks. end while.", "years"),
        ("while yes: say 1 padded to 9999. end while.", "200,000 characters"),
        ("do down. define down: do down.", "too deep"),
        ("say the up of 1. define up of n: answer 1 plus the up of (n plus 1).", "too deep"),
        ("say the f of 1. define f of n: answer " + "sorted (" * 20 + "the f of n" + ")" * 20, "too deep"),
        ("do fork of 20. define fork of n where n is not 0: do fork of n - 1. do fork of n - 1.", "steps"),
        ("award 1 points to 1. when points are awarded: award 1 points to the holder.", "too deep"),
    ],
)
def test_a_runaway_is_stopped_by_a_limit_of_the_language(statements, complaint):
    toy = Toy(f"once: {statements}")
    with pytest.raises(LimitReached, match=complaint) as stopped:
        toy.once()
    assert not isinstance(stopped.value.__context__, RecursionError)
    assert toy.meter.depth == 0


@pytest.mark.parametrize(
    "expression",
    [
        "(" * 5000 + "1" + ")" * 5000,
        "[" * 60 + "]" * 60,
        "not " * 3000 + "yes",
        "1" + " plus 1" * 2000,
        "sorted " * 2000 + "[]",
        "1" + " without 1" * 1000,
        '"{' * 2000 + "1" + '}"' * 2000,
        "item " * 45 + "1",
        "9" * 5000,
        '"' + "x" * 30_000 + '"',
    ],
    ids=lambda expression: expression[:12],
)
def test_a_monstrous_clause_is_refused_when_read(expression):
    with pytest.raises(ClauseError):
        Toy(f"once: say {expression}.")


def test_ordinary_recursion_has_room():
    source = "define total of n: answer if n is 0 then 0 else n plus the total of (n minus 1)."
    assert value_of("the total of 25", source) == 325


def test_one_meter_serves_a_whole_cascade():
    alone, cascade = (
        Toy("once: award 1 points to 1."),
        Toy("once: award 1 points to 1.", "when points are awarded:"),
    )
    alone.once()
    cascade.meter = Meter(alone.meter.spent)
    with pytest.raises(LimitReached):
        cascade.once()


def test_a_longer_list_costs_more():
    short, long = (Toy(f"once: let x be sorted the numbers from 1 to {n}.") for n in (10, 1000))
    short.once()
    long.once()
    assert long.meter.spent > 20 * short.meter.spent
