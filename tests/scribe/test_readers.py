import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from nomicbot.reading.moves.scribe.grid_changes import read_mapping
from nomicbot.reading.moves.scribe.negation import negate
from nomicbot.reports.tableau_picture import MARGIN, SIDE, draw_tableau


def cells(text):
    mapping = read_mapping(text)
    assert not mapping.unclear
    return [(r, c, value) for rows, columns, value in mapping.strokes for r in rows for c in columns]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("D(2,3) = 1", [(2, 3, 1)]),
        ("m(4,1-2)=1, m(0,0)= 0.", [(4, 1, 1), (4, 2, 1), (0, 0, 0)]),
        ("Please invert (0,0) and (1,1).", [(0, 0, None), (1, 1, None)]),
        ("(XV, IV) = I\n(II,\nI) = 0\n\nRoses are red, and I am not.", [(15, 4, 1), (2, 1, 0)]),
        ("Set member 3,9 of the ofical domain to 1\nor so I say", [(3, 9, 1)]),
        ("Turn on row 2, column 5. Erase [1,1].", [(2, 5, 1), (1, 1, 0)]),
        ("turn on 4,4 and 4,5, for 1,000 years", [(4, 4, 1), (4, 5, 1)]),
        ("(1,2), (3,4) -> one", [(1, 2, 1), (3, 4, 1)]),
        ("Cell (6,6) should be off; then flip C(6,6)", [(6, 6, 0), (6, 6, None)]),
        ("Map (1 to 2, zero) to 1 (pretty, no?)", [(1, 0, 1), (2, 0, 1)]),
    ],
)
def test_cells_are_read_out_of_verse_and_chatter(text, expected):
    assert cells(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Draw a cat.",
        "(3,4)",
        "Flip 1,2,3",
        "Flip 1,1 and maybe 2,2",
        "(1,1) = 1, (2,2)",
        "(1,1) = 1, (-2,2) = 1",
        "(1,1) = 1 and (2,x) = 1",
        "(1,9-2) = 1",
        "(1,1) = 0.5",
        "Do not invert (0,0).",
        "Please never\ninvert (0,0).",
        "(1,1) = 1 (unless it rains)",
        "If it rains, (1,1) = 1",
        "(1,1) = 1 or (2,2) = 1",
        "(1,1) = 1. Also clear the top row.",
    ],
)
def test_a_doubtful_modification_is_not_guessed(text):
    mapping = read_mapping(text)
    assert mapping.unclear and not mapping.strokes


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*"(),=-[]\nIX17 ", "set ", " to ", "invert ", "row ", "cell ", "one"])).map(
        "".join
    )
)
def test_any_text_is_read_or_queried(text):
    mapping = read_mapping(text)
    assert bool(mapping.strokes) != bool(mapping.unclear)


@pytest.mark.parametrize(
    ("text", "opposite"),
    [
        ("Cats shall purr and must not bite.", "Cats shall not purr and must bite."),
        ("In May we may rest, but cannot sleep.", "In May we may not rest, but can sleep."),
        ("The will of the Scribe SHALL rule at will.", "The will of the Scribe SHALL NOT rule at will."),
        ("“We shall” shall be deleted.", "“We shall” shall not be deleted."),
    ],
)
def test_negating_swaps_the_verbs_both_ways(text, opposite):
    assert (negate(text), negate(opposite)) == (opposite, text)


def test_the_picture_is_dark_where_a_cell_is_1():
    image = Image.open(io.BytesIO(draw_tableau(["010", "000"]))).convert("L")
    dark = [
        (row, column)
        for row in range(2)
        for column in range(3)
        if image.getpixel((MARGIN + column * SIDE + 5, MARGIN + row * SIDE + 5)) < 128
    ]
    assert dark == [(0, 1)]
