"""Mail clients re-wrap, re-indent and curl quotation marks. None of it may change a clause."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from nomicbot.clauses import parse
from tests.clauses import samples
from tests.clauses.toy import WORDS, Toy

SPACES = [" ", "  ", "\n", "\r\n", "\n\t", " \n      ", "\n\n", "\u00a0"]
QUOTES = {'"': '"“”„', "'": "'‘’"}


def mangled(source, random):
    spaced = re.sub(r"\s+", lambda _: random.choice(SPACES), source)
    return re.sub("[\"']", lambda quote: random.choice(QUOTES[quote[0]]), spaced)


def shape(node):
    return node and (node.type, None if node.type == "HEADING" else node.value, [*map(shape, node.children)])


def meaning(source):
    clause = parse(source, WORDS)
    return (
        [(block.sort, block.names, shape(block.condition), shape(block.body)) for block in clause.blocks],
        [(figure.name, figure.text, figure.value) for figure in clause.figures],
        [(move.pattern, move.who, move.help) for move in clause.moves],
        [schedule.describe() for schedule in clause.schedules],
        [[*clause.answers], [*clause.guards], [*clause.reactions], [r.title for r in clause.reports]],
    )


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.sampled_from(samples.ALL), st.randoms(use_true_random=True))
def test_rewrapping_reindenting_and_smart_quotes_never_change_the_meaning(source, random):
    assert meaning(mangled(source, random)) == meaning(source)


@settings(derandomize=True, max_examples=20, deadline=None, database=None)
@given(st.randoms(use_true_random=True))
def test_a_mangled_clause_says_the_same_at_the_same_cost(random):
    plain, other = Toy(samples.LEADERS), Toy(mangled(samples.LEADERS, random))
    assert other.once().said == plain.once().said == ["It's three, 6, 6 and 6"]
    assert other.meter.spent == plain.meter.spent


def test_case_means_nothing_outside_texts():
    assert meaning(samples.CLOSING.upper().replace("THIRD", "third")) == meaning(samples.CLOSING)
