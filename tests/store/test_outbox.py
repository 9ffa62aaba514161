from nomicbot.store import Failure, Priority, Queued, Store
from tests.store.play import ALICE, BOB, CAROL, NOON, append, letter, minute, play


def test_committed_mail_is_due_by_priority_and_then_age(store):
    play(store, mail=[letter("receipt"), letter("kept", send=False), letter("to nobody", recipients=())])
    play(store, mail=[letter(name, priority=Priority.OFFICIAL) for name in ("ballot", "result")])
    append(store, mail=[letter("uncommitted", priority=Priority.OFFICIAL)])
    assert [queued.raw for queued in store.outbox.due(NOON, 9)] == [b"ballot", b"result", b"receipt"]
    assert [queued.raw for queued in store.outbox.due(NOON, 1)] == [b"ballot"]
    assert [mail.subject for mail in store.outbox.all(after=1)] == ["kept", "to nobody", "ballot", "result"]
    assert (store.outbox.next_try(), store.outbox.backlog()) == (NOON, (3, NOON, None))


def test_only_deferred_recipients_are_tried_again_even_after_a_restart(store, url, tmp_path):
    play(store, mail=[letter("ballot", recipients=(ALICE, BOB, CAROL))])
    outcome = {"delivered": [ALICE], "refused": {BOB: "550 unknown"}, "deferred": {CAROL: "451 later"}}
    store.outbox.record(1, minute(1), **outcome, retry_at=minute(5))
    store.close()
    with Store.open(url, tmp_path, write=True) as again:
        outbox, message_id = again.outbox, "<ballot@example.org>"
        assert (outbox.due(minute(4), 9), outbox.next_try()) == ([], minute(5))
        assert outbox.due(minute(5), 9) == [Queued(1, message_id, (CAROL,), b"ballot", 1, Priority.COURTESY)]
        assert outbox.backlog() == (1, NOON, "451 later")
        assert outbox.failures(9) == [Failure(minute(1), message_id, "ballot", BOB, "550 unknown")]
        for _ in range(2):
            outbox.record(1, minute(5), delivered=[CAROL])
        assert (outbox.next_try(), outbox.backlog()) == (None, (0, None, None))
        assert [outbox.sent_since(minute(since)) for since in (1, 2, 6)] == [2, 1, 0]


def test_recipients_left_out_by_pacing_stay_due_and_the_buffer_stays_uncommitted(store):
    play(store, mail=[letter("ballot", recipients=(ALICE, BOB))])
    append(store)
    store.outbox.record(1, NOON, delivered=[ALICE])
    store.discard()
    assert [(queued.recipients, queued.attempts) for queued in store.outbox.due(NOON, 9)] == [((BOB,), 0)]
    assert store.next_entry == 2
