import pytest

from nomicbot.store import Store
from nomicbot.store import verify as checking
from nomicbot.store.verify import verify
from tests.store.play import short_game, tamper


@pytest.fixture
def played(tmp_path):
    with Store.create("sqlite:///game.db", tmp_path) as store:
        short_game(store)
        yield store


def test_changed_missing_and_invented_rows_are_each_named(store, monkeypatch):
    monkeypatch.setattr(checking, "BATCH", 2)
    short_game(store)
    assert verify(store) == []
    tamper(store, "UPDATE holdings SET amount = '100'")
    tamper(store, "UPDATE addresses SET address = 'eve@example.org'")
    assert sorted(verify(store)) == [
        "addresses ('alice@example.org') follows from the journal, but is not in the table.",
        "addresses ('eve@example.org') is in the table, but the journal does not make it.",
        "holdings ('Alice', 'points'): amount is '100', but the journal says '7/3'.",
    ]


@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        ("UPDATE journal_facts SET data = replace(data, 'a test', 'a gift')", "seal (1): digest"),
        ("DELETE FROM journal_facts WHERE id = 3", "lacks the facts between 2 and 4"),
        ("UPDATE journal_facts SET data = '{' WHERE id = 5", "Fact 5 (Awarded, entry 3) cannot be applied"),
        ("UPDATE journal_facts SET version = 99 WHERE id = 5", "newer release"),
        ("UPDATE holdings SET amount = 'plenty'", "amount is 'plenty'"),
        ("UPDATE players SET joined = 'long ago'", "players: "),
        ("UPDATE holdings SET holder = x'00'", "holdings: "),
        ("DROP TABLE draws", "no such table"),
    ],
)
def test_tampering_is_reported_and_never_crashes_the_check(played, sql, complaint):
    tamper(played, sql)
    assert complaint in "\n".join(verify(played))
