from hypothesis import given, settings
from hypothesis import strategies as st

from nomicbot.reading.engine.notation import check_pattern, usage
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Propose
from nomicbot.reading.moves.phrasebook import Phrase, Phrasebook
from nomicbot.reading.moves.reader import read_moves
from tests.reading.move_helper import lines_of, read
from tests.reading.test_moves import CASES, DOUBTFUL, PROPOSALS, VOTES
from tests.reading.test_phrases import BOOK

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
LETTERS = [*VOTES, *PROPOSALS, *CASES, *DOUBTFUL, "AWARD 1 hat TO G. BECAUSE so", "APPLY 1 AS { a }"]
letters = st.sampled_from(LETTERS)
cut = st.builds(lambda text, a, b: text[a : a + b], letters, st.integers(0, 30), st.integers(0, 60))
texts = st.lists(letters | cut | st.text(max_size=5), max_size=6).map(" ".join)


@seeded
@given(texts, st.text(max_size=10))
def test_no_text_crashes_the_reader(text, subject):
    attempt = read(text, BOOK, subject)
    assert all(move.source for move in attempt.moves)


def test_no_letter_that_is_cut_short_crashes_the_reader():
    for text in LETTERS:
        assert not any(read(text[:end], BOOK).refused for end in range(len(text)))


@seeded
@given(texts, st.sampled_from([Mark.QUOTED, Mark.UNCERTAIN]))
def test_text_that_is_not_new_makes_no_moves(text, mark):
    assert read_moves([Line(line.text, mark) for line in lines_of(text)], BOOK).moves == ()


@seeded
@given(st.lists(letters.filter(lambda text: text.count("{") == text.count("}")), min_size=1, max_size=3))
def test_the_body_of_a_proposal_makes_no_moves(parts):
    body = "Enact this.\n" + "\n".join(parts)
    lines = [Line(line) for line in f'I propose "All": {{\n{body}\n}}'.split("\n")]
    assert read_moves(lines, BOOK).moves == (Propose(title="All", text=body),)


@seeded
@given(st.lists(st.sampled_from([*"[]()|<>\\: ", "GO", "<a:words>", "<b:number>", "<c=X>"]), max_size=9))
def test_any_pattern_is_refused_or_usable(pieces):
    pattern = "".join(pieces)
    assert check_pattern(pattern) or usage(pattern)
    assert read("GO 1 X", Phrasebook([Phrase("any", pattern)])).refused is None
