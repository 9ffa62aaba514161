"""Stored mail comes back whole and in time order."""

import gzip
import mailbox
from datetime import UTC, datetime, timedelta

import pytest

from nomicbot.errors import Mistake
from nomicbot.mail import archives
from nomicbot.mail.archives import read_archives, write_mbox
from nomicbot.mail.decode import decode
from tests.mail.post import message

START = datetime(2024, 1, 1, tzinfo=UTC)


def on(day, body, **headers):
    return message(f"{body}\n", date=f"{day} Jan 2024 00:00:00 +0000", **headers)


def texts(*paths):
    return [decode(raw).text for _, raw in read_archives(paths)]


@pytest.mark.parametrize("chunk", [7, 1 << 20])
def test_an_mbox_gives_back_exactly_what_was_written(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(archives, "_CHUNK", chunk)
    monkeypatch.setattr(archives.limits, "HEAD_BYTES", 300)
    body = "From bob Mon Jan  1 00:00:00 2024\nFrom: bob\n>From here\n\n"
    messages = [(START + timedelta(days=n), on(n + 1, body * n)) for n in range(9)]
    with (tmp_path / "box").open("wb") as stream:
        write_mbox(stream, messages)
    archive = read_archives([tmp_path / "box"])
    assert len(archive) == 9
    assert list(archive) == list(archive) == messages


def test_all_kinds_of_store_are_merged_by_time_and_ties_keep_their_order(tmp_path):
    box = mailbox.mbox(tmp_path / "a.mbox")
    for raw in (on(5, "five"), on(1, "one"), on(1, "one again")):
        box.add(raw)
    box.close()
    mailbox.Maildir(tmp_path / "b").add(on(20, "two", received="by mx; 2 Jan 2024 00:00 +0000"))
    (tmp_path / "b/tmp/unfinished").write_bytes(on(1, "half"))
    (tmp_path / "b/dovecot-uidlist").write_bytes(b"3 V1")
    (tmp_path / "10.eml").write_bytes(on(4, "four"))
    (tmp_path / "9.eml").write_bytes(on(4, "three").replace(b"\n", b"\r\n"))
    (tmp_path / "empty.mbox").touch()
    assert texts(tmp_path) == ["one", "one again", "two", "three", "four", "five"]


PIPERMAIL = b"""From alice at example.org  Tue Jan  2 10:00:00 2024
From: alice at example.org (Alice)
Subject: [Game] Hats

I vote FOR 12.

From now until 10:00 on Friday
Note: nothing else.
-------------- next part --------------
An HTML attachment was scrubbed...
URL: <http://lists.example.org/attachment.html>

From bob at example.org  Mon Jan  1 10:00:00 2024
From: bob at example.org (Bob)
Date: Mon, 1 Jan 2024 09:00:00 +0000

Hello
"""


@pytest.mark.parametrize(
    "pack",
    [
        bytes,
        gzip.compress,
        lambda data: gzip.compress(gzip.compress(data)),
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.decode().encode("utf-16"),
    ],
)
def test_pipermail_text_is_read_plain_or_packed(tmp_path, pack):
    (tmp_path / "2024-January.txt").write_bytes(pack(PIPERMAIL))
    found = [(time.day, time.hour, decode(raw)) for time, raw in read_archives([tmp_path])]
    assert [(day, hour, letter.author, letter.text) for day, hour, letter in found] == [
        (1, 9, "bob@example.org", "Hello"),
        (2, 10, "alice@example.org", "I vote FOR 12.\n\nFrom now until 10:00 on Friday\nNote: nothing else."),
    ]


def test_a_message_without_a_time_takes_its_neighbours(tmp_path):
    for name, raw in enumerate([message(date=None), on(3, "x"), message(date="soon")]):
        (tmp_path / f"{name}.eml").write_bytes(raw)
    assert [time.day for time, _ in read_archives([tmp_path])] == [3, 3, 3]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "No such file"),
        (b"name,score\n", "not mail"),
        (PIPERMAIL.replace(b"\n", b"\r"), "like an mbox"),
        (gzip.compress(PIPERMAIL)[:40], "damaged"),
    ],
)
def test_a_file_that_cannot_be_played_is_named_with_the_cause(tmp_path, data, cause):
    if data:
        (tmp_path / "odd").write_bytes(data)
    with pytest.raises(Mistake, match=f"odd.*{cause}"):
        read_archives([tmp_path / "odd"])


def test_messages_with_no_time_at_all_are_a_mistake(tmp_path):
    (tmp_path / "a.eml").write_bytes(message(date=None))
    with pytest.raises(Mistake, match="Date"):
        read_archives([tmp_path])
