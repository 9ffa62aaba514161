import random
from dataclasses import fields, is_dataclass
from datetime import UTC, datetime, timedelta, timezone
from fractions import Fraction
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from nomicbot.game.core.records.desk import Duty, DutySet
from nomicbot.game.core.records.game import Post, Posted
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.ledger.records import Holding, held
from nomicbot.store import Store, StoreTrouble
from nomicbot.store.tables import LAYOUTS
from nomicbot.store.verify import verify
from tests.store.play import ALICE, BOB, NOON, append, award, everything, letter, minute, play

AWKWARD = "NUL \0, lone \udc80\ud800, the mark \ufdd00041, 100% 'quoted' %s ? é🎲"


def test_what_is_committed_is_there_after_reopening(store, url, tmp_path):
    store.set_note("cursor", "7")
    entry = play(store, award(amount="2/3"), mail=[letter("receipt")])
    append(store, award())
    store.close()
    with Store.open(url, tmp_path, write=True) as again:
        assert held(again.state, "Alice") == Fraction(2, 3)
        assert (list(again.entries()), again.next_entry, again.note("cursor")) == ([entry], 2, "7")
        assert [fact.event() for fact in again.facts_of(1)] == [award(amount="2/3")]
        assert list(again.outbox.all()) == [letter("receipt")]


def test_reads_answer_the_same_before_and_after_the_commit(store):
    first = play(store, award(), mail=[letter("one", reply_to_sender=ALICE)])
    second = append(store, award(), DutySet("report", "", NOON), status="held")
    append(store, sender=BOB, mail=[letter("two", reply_to_sender=ALICE, written=minute(3))])
    for buffered in (2, 0):
        assert (store.buffered, store.next_entry) == (buffered, 4)
        assert [store.seen(f"print{number}") for number in (1, 2, 4)] == [True, True, False]
        assert [store.entry(number) for number in (1, 2, 4)] == [first, second, None]
        assert [fact.kind for fact in store.facts_of(2)] == ["Awarded", "DutySet"]
        assert [store.wrote(f"<{name}@example.org>") for name in ("one", "two", "six")] == [True, True, False]
        assert [store.letters_from(ALICE, minute(since)) for since in (1, 2, 3)] == [2, 1, 0]
        assert [store.replies_to(ALICE, minute(since)) for since in (0, 3, 4)] == [2, 1, 0]
        assert [found[:2] for found in store.facts(after=1)] == [(2, 2), (3, 2)]
        assert [id for id, _, _ in store.facts(public_only=True)] == [1, 2]
        assert [id for id, _, _ in store.facts(kinds=["DutySet", "Drawn"])] == [3]
        assert list(store.facts(kinds=[])) == []
        assert list(store.entries(status="held")) == [second]
        assert [entry.number for entry in store.entries(after=2)] == [3]
        store.commit()


def test_a_commit_that_fails_at_its_last_step_keeps_nothing_and_play_goes_on(store):
    play(store, award())
    before, state = everything(store), store.state
    store.set_note("cursor", "2")
    append(store, award(), mail=[letter("receipt")])
    append(store, Posted(2**64, "Alice", "Too far", ""))
    with pytest.raises(StoreTrouble, match=r"too large|out of range"):
        store.commit()
    assert everything(store) == before
    assert store.state is not state
    assert (store.buffered, store.next_entry, store.note("cursor")) == (0, 2, None)
    assert not store.seen("print2") and not store.wrote("<receipt@example.org>")
    play(store, award())
    assert (held(store.state, "Alice"), verify(store)) == (2, [])


def test_a_full_disk_keeps_nothing_and_play_goes_on_once_there_is_room(tmp_path):
    with Store.create("sqlite:///game.db", tmp_path) as store:
        store.database.run("PRAGMA max_page_count = 200")
        with pytest.raises(StoreTrouble, match="full"):
            play(store, award(), raw=bytes(2_000_000))
        store.database.run("PRAGMA max_page_count = 2000")
        play(store, award(), raw=bytes(2_000_000))
        assert (store.next_entry, held(store.state, "Alice"), verify(store)) == (2, 1, [])


def test_the_state_cannot_change_without_the_journal(tmp_path):
    with Store.create("sqlite://", tmp_path) as store:
        store.state.apply(award(), NOON)
        with pytest.raises(ValueError, match="no entry"):
            store.commit()
        assert store.state[Holding].all() == []


def test_dropped_records_and_notes_are_deleted(store):
    store.set_note("cursor", "1")
    play(store, DutySet("close", "1", NOON), DutySet("close", "2", NOON))
    store.set_note("cursor", None)
    assert store.note("cursor") is None
    play(store, DutySet("close", "1", None))
    store.discard()
    assert (store.state[Duty].where("kind", "close"), store.note("cursor")) == (
        [Duty("close", "2", NOON)],
        None,
    )


def example(hint, empty):
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return None if empty and NoneType in parts else example(parts[0], empty)
    if origin is Literal:
        return parts[0]
    if origin is dict:
        return {example(parts[0], empty): example(parts[1], empty)}
    if origin:
        return origin(example(part, empty) for part in parts if part is not ...)
    if is_dataclass(hint):
        return hint(
            **{field.name: example(get_type_hints(hint)[field.name], empty) for field in fields(hint)}
        )
    if hasattr(hint, "_fields"):
        return hint(*[example(part, empty) for part in get_type_hints(hint).values()])
    plain = {str: f"{empty} \0 é", int: 2**63 - 1 - empty, bool: empty, float: 0.1, bytes: b"\0"}
    return {**plain, Fraction: Fraction(10**30, 7), datetime: minute(empty), timedelta: timedelta(1)}[hint]


def test_every_kind_of_record_comes_back_as_it_went_in(store):
    records = [example(kind, empty) for kind in LAYOUTS for empty in (False, True)]
    for record in records:
        store.state[type(record)].put(record)
    store.commit()
    store.discard()
    for record in records:
        table = store.state[type(record)]
        assert table.get(*table.key_of(record)) == record


def test_lookups_find_empty_fields_and_no_absurd_numbers(store):
    custom = Rule(1, None, "Be kind.")
    store.state[Rule].put(custom)
    store.commit()
    store.discard()
    assert store.state[Rule].where("number", None) == [custom]
    for absurd in (2**63, -(10**40), Fraction(3, 2)):
        assert (store.state[Rule].get(absurd), store.state[Rule].where("number", absurd)) == (None, [])
        assert (store.entry(absurd), store.facts_of(absurd)) == (None, [])


def test_times_come_back_in_utc_to_the_microsecond(store):
    east = datetime(2030, 1, 1, 1, 0, 0, 5, timezone(timedelta(hours=9)))
    times = [east, datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)]
    play(store, *[DutySet("wake", str(place), time) for place, time in enumerate(times)])
    store.discard()
    assert [(duty.due, duty.due.tzinfo) for duty in store.state[Duty].all()] == [
        (time, UTC) for time in times
    ]


def test_sqlite_holds_times_and_odd_text_as_the_first_format_did(tmp_path):
    with Store.create("sqlite://", tmp_path) as store:
        play(store, sender="a\0b")
        assert store.database.run("SELECT arrived FROM journal_entries") == "2030-01-07 12:01:00.000000"
        assert store.database.run("SELECT sender FROM journal_entries") == "a\ufdd00000b"


def test_nul_and_lone_surrogates_are_kept_exactly(store):
    mail = letter("odd", subject=AWKWARD, recipients=(AWKWARD,), reply_to_sender=AWKWARD)
    records = [Holding(AWKWARD, "points", Fraction(1)), Post(1, NOON, "Alice", AWKWARD, AWKWARD)]
    for record in records:
        store.state[type(record)].put(record)
    store.set_note(AWKWARD, AWKWARD)
    entry = play(store, mail=[mail], sender=AWKWARD, fingerprint=AWKWARD)
    store.discard()
    assert [store.state[Holding].get(AWKWARD, "points"), store.state[Post].get(1)] == records
    assert (store.entry(1), list(store.outbox.all()), store.note(AWKWARD)) == (entry, [mail], AWKWARD)
    assert store.seen(AWKWARD) and store.letters_from(AWKWARD, NOON) == store.replies_to(AWKWARD, NOON) == 1


def test_an_endless_address_cannot_make_a_commit_fail(store):
    sender = random.Random(1).randbytes(9000).hex()
    play(store, sender=sender, mail=[letter(sender, reply_to_sender=sender)])
    assert store.letters_from(sender, NOON) == store.replies_to(sender, NOON) == 1
    assert store.wrote(f"<{sender}@example.org>")


def test_streams_run_across_pages(store):
    for number in range(450):
        append(store, award(f"Player {number}"))
    store.commit()
    assert [entry.number for entry in store.entries()] == list(range(1, 451))
    assert [id for id, _, _ in store.facts(after=10)] == list(range(11, 451))
    assert verify(store) == []
