import pytest

from nomicbot.clauses import ClauseError, Vocabulary, parse
from tests.clauses import samples
from tests.clauses.toy import WORDS, problems


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("when a rule is craeted: stop.", 'Did you mean "a rule is created"?'),
        ("to decide if a proposal is adopted: answer yes.", 'Did you mean "whether a proposal is adopted"?'),
        ("once:\n  awrd 7 points to 1.", "Line 2, at 'awrd 7 points to 1.'"),
        ("once: awrd 7 points to 1.", 'Did you mean "award"?'),
        ("once: award 7 points.", 'Expected "to", as in "award ... ... to ...'),
        ("once: say 1 is at leest 3.", 'Did you mean "is at least"?'),
        ("once: say 1 >= 3.", "Write comparisons in words"),
        ("once: if yes: stop.", 'At the end of the clause: Expected "end if"'),
        ("once: say 1 say 2.", 'Expected "."'),
        ("once: say (1.", 'Expected ")"'),
        ('once: say "hello.', "no closing quotation mark"),
        ("Note: hello. once: stop.", 'needs "End note."'),
        ("once: let and be 1.", "cannot be one"),
        ("say 1.", "Expected a heading"),
        ('figure f is "blue".', 'write "the text"'),
        ('figure f is "1". figure f is "2".', "declared twice"),
        ('move "<x:text>": stop.', "words of its own"),
        ('move "Buy <x": stop.', "<name:type>"),
        ("every Mondy: stop.", 'Did you mean "Monday"?'),
        ("every minute: stop.", "once an hour"),
        ("every day at 25:00: stop.", "time of day"),
        ("on Monday: stop.", "Expected a date"),
    ],
)
def test_a_clause_that_cannot_be_read_says_where_and_why(source, complaint):
    with pytest.raises(ClauseError) as error:
        parse(source, WORDS)
    assert complaint in str(error.value)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("once: say playrs.", 'I do not know "playrs". Did you mean "players"?'),
        ("once: say the scor of 1.", 'Did you mean "score"?'),
        ("once: say score.", "The score of what?"),
        ("once: say its score.", 'nothing here for "it"'),
        ("once: for each p in players: stop. end for. say p.", 'I do not know "p"'),
        ("once: set x to 1.", 'Only a name made with "let"'),
        ("once: set the score of 1 to 1.", 'The game works out "score" itself'),
        ("once: set the hat of 1 to 1.", 'No rule declares the attribute "hat"'),
        ("once: do dance.", 'No rule defines "dance"'),
        ("once: answer 1.", "no question here"),
        ("to decide the result: stop.", "never answers"),
        ("to decide the result: end the game. answer 1.", "A question may not change the game"),
        ('report "R": say a roll from 1 to 2 for "x".', "A report may not"),
        ("before a vote is cast: do f. define f: do g. define g: end the game.", 'That uses "end the game"'),
        ("to decide the close of a vote: answer 3 days.", "must be a time, but this is a duration"),
        ("once: say now plus 3.", "a time plus a number"),
        ('once: let x be 1. say x is "1".', "whether a number is a text"),
        ('once: award "7" points to 1.', "must be a number, but this is a text"),
        ("once: if 1: stop. end if.", "must be yes or no"),
        ("once: for each x in 3: stop. end for.", "must be a list"),
        (
            "when a rule is created where it is weighty: stop.",
            '"weighty" needs a proposal, but this is a rule',
        ),
        ("define f of x and y: answer 1. once: say the f of 1.", 'Write "the f of (x, y)"'),
        ("define f: stop. once: say f.", "gives no answer"),
    ],
)
def test_the_check_finds_a_mistake_without_running_the_clause(source, complaint):
    (problem,) = problems(source)
    assert complaint in problem


@pytest.mark.parametrize("source", samples.ALL)
def test_a_sound_clause_has_no_problems(source):
    assert problems(source) == []


def test_names_from_other_rules_are_known():
    source = "once: for each p in leaders where p is asleep: set the asleep of p to no. end for."
    assert problems(source, attributes={"asleep"}, definitions={"leaders"}) == []


@pytest.mark.parametrize(
    ("figure", "prose", "complaint"),
    [
        ('"100"', "A player with 1000 points wins.", 'not in the rule\'s text. Did you mean "1000"?'),
        ('"six"', "Up to twenty-six points.", "not in the rule's text"),
        ('"two"', "It needs two thirds.", "not in the rule's text"),
        ('"two"', "Two hats cost two coins.", "which the rule has 2 times"),
        ('the third "two"', "Two hats cost two coins.", "only 2 times"),
    ],
)
def test_a_figure_must_have_one_place_in_the_prose(figure, prose, complaint):
    (problem,) = problems(f"figure f is {figure}.", prose)
    assert complaint in problem


def test_a_word_cannot_be_registered_twice():
    words = Vocabulary()
    words.fact("the hat of <x>", doc="Headwear.")(print)
    with pytest.raises(ValueError, match="already"):
        words.fact("a hat of <y:player>")(print)
    assert [(entry.sort, entry.doc) for entry in words.entries()] == [("fact", "Headwear.")]


def test_a_vocabulary_includes_all_of_another_in_order_but_never_a_word_twice():
    words = Vocabulary()
    words.include(WORDS)
    assert words.entries() == WORDS.entries()
    assert vars(words) == vars(WORDS)
    with pytest.raises(ValueError, match="in the vocabulary already"):
        words.include(WORDS)
