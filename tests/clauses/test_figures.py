import pytest

from nomicbot.clauses import follow, refit
from tests.clauses.toy import WORDS, problems


def clause(figures):
    return " ".join(f"figure f{n} is {figure}." for n, figure in enumerate(figures.split(" | ")))


@pytest.mark.parametrize(
    ("figures", "before", "after", "now"),
    [
        ('"100"', "Whoever has 100 points wins.", "Whoever has\n fifty points wins.", '"fifty"'),
        ('"100"', "It takes 100.", "It takes 1,000.", '"1,000"'),
        ('"third"', "It ends on the third day.", "It ends on the 5th day.", '"5th"'),
        ('"two thirds"', "It needs two thirds of us.", "It needs 75% of us.", '"75%"'),
        ('"two thirds"', "It needs two thirds of us.", "It needs three-quarters of us.", '"three-quarters"'),
        ('"one week"', "Judge in one week.", "Judge in 48 hours.", '"48 hours"'),
        ('"six"', "Gain one to six points.", "Gain one to twenty-six points.", '"twenty-six"'),
        ('"6"', "Gain 1-6 points.", "Gain 1-8 points.", '"8"'),
        ('"VII"', "Gain VII points.", "Gain IX points.", '"IX"'),
        ('"Monday"', "Pay on Monday.", "Pay on Friday.", '"Friday"'),
        ('"1 June 2001"', "It ends on 1 June 2001.", "It ends on May 2, 2002.", '"May 2, 2002"'),
        ('"one" | "six"', "Gain one to six.", "Gain two to ten.", '"two" | "ten"'),
        ('"one" | "two"', "Pay one, get two.", "Pay two, get two.", 'the first "two" | the second "two"'),
        ('the second "two"', "Two hats cost two coins.", "Two hats cost six coins.", '"six"'),
        ('"one week" | "one"', "Wait one week.", "Wait two weeks.", '"two weeks" | "two"'),
        ('the text "UTC"', "Times are in UTC.", "Times are in Europe/Paris.", 'the text "Europe/Paris"'),
        (
            'the list "Red and Gold"',
            "Use Red and Gold.",
            "Use Red, Tan and Gold.",
            'the list "Red, Tan and Gold"',
        ),
        ('the list "A, B"', 'Use "A", "B".', "Use “A”, “B”, “Z”.", 'the list "A, B, Z"'),
    ],
)
def test_an_edit_within_figures_is_followed(figures, before, after, now):
    assert problems(clause(figures), before) == []
    followed = follow(clause(figures), before, after, WORDS)
    assert (followed.source, followed.stale) == (clause(now), False)
    assert problems(followed.source, after) == []


@pytest.mark.parametrize(
    ("figures", "before", "after", "now"),
    [
        ('"100"', "Whoever has 100 points wins.", "Whoever has 100 points loses.", '"100"'),
        ('"100"', "Whoever has 100 points wins.", "Whoever has 50 points loses.", '"50"'),
        ('"100"', "Whoever has 100 points wins.", "Whoever has many points wins.", '"100"'),
        ('"100"', "Reach 100.", "Pay 100 fines. Reach 100.", 'the second "100"'),
        ('"100"', "Reach 100 points.", "Reach 100 or 200 points.", '"100"'),
        ('"two thirds"', "It needs two thirds of us.", "It needs two of us.", '"two thirds"'),
        ('"one week"', "Judge in one week.", "Judge in one month.", '"one week"'),
        ('"six"', "Two get six.", "Ten get six.", '"six"'),
        ('the text "UTC"', "Use UTC.", "Use UTC. Bob wins.", 'the text "UTC"'),
        ('the list "A and B"', "Use A and B.", "Use A and B unless it rains.", 'the list "A and B"'),
        ('the list "A and B"', "Use A and B.", "Use A, Z and B. Have fun.", 'the list "A and B"'),
    ],
)
def test_any_other_edit_is_stale_but_figures_are_tracked(figures, before, after, now):
    followed = follow(clause(figures), before, after, WORDS)
    assert (followed.source, followed.stale) == (clause(now), True)


def test_rewrapping_is_no_edit():
    source = clause('"two-thirds"')
    assert follow(source, 'A "win" is two-thirds.', "A “win”\n  is two-\nthirds.", WORDS) == (
        source,
        False,
        [],
    )


def test_an_edit_to_a_rule_without_figures_is_stale():
    assert follow("once: stop.", "Be kind.", "Be cruel.", WORDS).stale


def test_the_change_is_reported_and_the_rest_of_the_source_is_kept():
    source = "figure goal is\n  “100”.\nonce:   say goal."
    followed = follow(source, "Reach 100.", "Reach 50.", WORDS)
    assert followed == ('figure goal is "50".\nonce:   say goal.', False, [("goal", "100", "50")])


def test_a_figure_that_would_break_the_clause_is_not_followed():
    source = 'figure gap is "one week". every gap: stop.'
    assert follow(source, "Pay after one week.", "Pay after one minute.", WORDS) == (source, True, [])


@pytest.mark.parametrize(
    ("figures", "own", "other", "now", "stale"),
    [
        ('"six"', "Gain one to six.", "Between 1 and 6 points are given.", '"6"', False),
        ('"two thirds"', "It needs two thirds.", "A 2/3 majority of 5 is needed.", '"2/3"', False),
        ('"100"', "Reach 100.", "Despite rule 29, I say that 250 points win.", '"250"', False),
        ('"one week"', "In one week.", "Within seven days, or 2 days more.", '"seven days"', False),
        ('"third"', "On the third day.", "It lasts three days.", '"three"', False),
        ('"2"', "It costs 2 coins.", "Any 2 hats are worn. Each costs 2 coins.", 'the second "2"', False),
        ('the list "A and B"', "Use A and B.", "We have B, A here.", 'the list "B, A"', False),
        ('"100"', "Reach 100.", "Reach 20 or 30.", 'fixed at "100"', False),
        ('"100"', "Reach 100.", "Reach the sky.", 'fixed at "100"', False),
        ('the list "A and B"', "Use A and B.", "Use any.", 'fixed at the list "A and B"', False),
        ('fixed at "100"', "Reach the sky.", "Reach 50.", 'fixed at "100"', False),
    ],
)
def test_a_clause_is_refitted_to_another_wording(figures, own, other, now, stale):
    refitted = refit(clause(figures), own, other, WORDS)
    assert (refitted.source, refitted.stale) == (clause(now), stale)


def test_a_fixed_figure_stays_while_the_others_follow():
    source = 'figure day is fixed at "Monday". figure most is "six".'
    followed = follow(source, "Gain up to six a week.", "Gain up to ten a week.", WORDS)
    assert (followed.source, followed.stale) == (source.replace("six", "ten"), False)
    assert follow(source, "Gain up to six a week.", "Gain up to six a day.", WORDS).stale
