from datetime import UTC, datetime
from fractions import Fraction

import pytest

from nomicbot.errors import Mistake
from nomicbot.reading.imports.tables import Row, read_cell_number, read_cell_time, read_table

COLUMNS = {"name": ["player"], "address": ["e-mail", "email address"], "score": ["points"]}


def read(text, encoding="utf-8"):
    return read_table(text.encode(encoding), COLUMNS, ["name"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "name,score\nZoë,3\nBob,4\n",
        "PLAYER;Points\r\nZoë;3\r\nBob;4",
        "Score (total)\t Name \n3\tZoë\n4\tBob\n",
        "sep=:\nname:score\nZoë:3\nBob:4\n",
        "Scores, week 7; by name\n\n;name;;score;\n;;;;\n;Zoë;;3;\n\n;Bob;;4;\n;;;;\n",
        "```csv\nname,score\nZoë,3\nBob,4\nTOTAL:,7\n```\n",
        "Player,\nname,score\nZoë,3\nname,score\nBob,4\n",
        '"name", "score"\n"Zoë", "3"\n Bob\xa0,="4"\n',
        "| Name | Score |\n|---|---:|\n| Zoë | 3 |\n| Bob | 4 |\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, encoding):
    assert [(row.cells, row.extra) for row in read(text, encoding)] == [
        ({"name": "Zoë", "address": "", "score": "3"}, {}),
        ({"name": "Bob", "address": "", "score": "4"}, {}),
    ]


def test_rows_know_their_lines_and_keep_other_columns():
    assert read('sep=,\nName,E-Mail,Motto\nAl,al@example.org,"Hats,\r\n""always"""\nBob\n') == [
        Row(3, {"name": "Al", "address": "al@example.org", "score": ""}, {"Motto": 'Hats,\n"always"'}),
        Row(5, {"name": "Bob", "address": "", "score": ""}, {}),
    ]


def test_a_last_row_that_adds_nothing_up_is_kept_whatever_its_name():
    assert [row.cells["name"] for row in read("name,score\nAl,3\nTotal,5\n")] == ["Al", "Total"]


def test_a_single_column_is_a_table():
    assert [row.cells["name"] for row in read("Player\nAl\nBob\n")] == ["Al", "Bob"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n,,\n", "empty"),
        ("Nmae,Score\nAl,3", 'headed "name" or "player". Line 1 has: Nmae, Score'),
        ("Al,3\nBob,4", "needs a column"),
        ("name,score,Score\nAl,3,4", 'two columns headed "score"'),
        ("name,score\nAl,3,5", "Line 2 has more cells"),
        ("name,score\nAl,3\n,4", "Line 3 .* has no name"),
        ('name,score\n"Al,3\nBob,4\n', "Line 2 opens a quotation mark"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(text, said):
    with pytest.raises(Mistake, match=said):
        read(text)


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("12", "12"),
        ("+12.00", "12"),
        ("−1,5", "-1.5"),
        ("(7)", "-7"),
        ("0.125", "1/8"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1\u202f234", "1234"),
        ("1.234.567", "1234567"),
        ("1.2340", "1.234"),
        ("1.2E+03", "1200"),
        ("2/3", "2/3"),
        ("１２", "12"),
        ("XXVIII", "28"),
    ],
)
def test_numbers_are_read_exactly(cell, number):
    assert read_cell_number(cell, 4) == Fraction(number)


@pytest.mark.parametrize("cell", ["1.234", "1,234"])
def test_a_number_with_two_readings_is_refused_with_both(cell):
    with pytest.raises(Mistake, match=rf'Line 4: "{cell}".*1234 or 1\.2340'):
        read_cell_number(cell, 4)


@pytest.mark.parametrize("cell", ["", "lots", "1,2,3", "#REF!", "--1", "1/0", "9" * 5000])
def test_other_cells_are_not_numbers(cell):
    with pytest.raises(Mistake, match=r"Line 4: .* is not a number"):
        read_cell_number(cell, 4)


@pytest.mark.parametrize(
    ("cell", "hour"),
    [
        ("2024-02-25", 0),
        ("20240225", 0),
        ("25/02/2024", 0),
        ("2/25/2024 6:00:00 PM", 18),
        ("25.02.2024 18:00", 18),
        ("2024-02-25T18:00:00.000Z", 18),
        ("2024-02-25 19:00+01:00", 18),
        ("Sun, 25 Feb 2024 13:00:00 -0500", 18),
        ("February 25th, 2024 at 12 am", 0),
        ("25-Feb-2024 18:00 UTC", 18),
    ],
)
def test_times_are_read_in_utc(cell, hour):
    assert read_cell_time(cell, 4) == datetime(2024, 2, 25, hour, tzinfo=UTC)


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("01/02/2024", "Write 2024-02-01 or 2024-01-02"),
        ("25/02/24", "year in full"),
        ("2024-02-30", "not a date"),
        ("2024-02-25 18:00 EST", "not a date"),
        ("45347", "not a date"),
        ("", "not a date"),
    ],
)
def test_a_doubtful_time_is_refused_with_the_fix(cell, said):
    with pytest.raises(Mistake, match=f'Line 4: "{cell}".*{said}'):
        read_cell_time(cell, 4)
