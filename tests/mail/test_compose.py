"""What the bot writes and relays, as the standard library reads it."""

from dataclasses import replace
from datetime import UTC, datetime
from email import message_from_bytes, policy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomicbot.errors import Mistake
from nomicbot.mail.compose import Attachment, Outgoing, compose
from nomicbot.mail.decode import decode
from nomicbot.mail.relay import relayed
from tests.mail.post import message, multipart

RECEIPT = Outgoing(
    sender="bot@example.org",
    sender_name="Nomic bot",
    to="alice@example.org",
    subject="Re: Hats",
    body="Counted.\n",
    message_id="<r@example.org>",
    date=datetime(2024, 1, 9, tzinfo=UTC),
)


def read(raw):
    return message_from_bytes(raw, policy=policy.default)


def test_a_receipt_is_threaded_and_marked_as_automatic():
    parent = f"<{'x' * 200}@example.org>"
    raw = compose(replace(RECEIPT, thread=(*(f"<{n}@x>" for n in range(50)), parent), auto="auto-replied"))
    letter = decode(raw)
    assert f"In-Reply-To: {parent}\n".encode() in raw
    assert (letter.thread[0], letter.thread[-1], len(letter.thread)) == ("<0@x>", parent, 20)
    assert (letter.automatic, letter.time, letter.name) == (True, RECEIPT.date, "Nomic bot")


hostile = st.lists(
    st.sampled_from(
        ["\nBcc: eve@example.net", "\r", "é" * 50, "x" * 1200, "=?utf-8?q?=0A?=", '"', " <a@b>, "]
    )
    | st.text(max_size=10),
    max_size=4,
).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(hostile)
def test_no_text_adds_a_header_or_breaks_a_line_limit(text):
    outgoing = replace(RECEIPT, sender_name=text, subject=text, body=text, headers=(("X-Note", text),))
    raw = compose(outgoing)
    mail = read(raw)
    assert mail.keys() == read(compose(replace(RECEIPT, headers=(("X-Note", ""),)))).keys()
    assert [each.addr_spec for each in mail["From"].addresses] == ["bot@example.org"]
    assert raw.isascii()
    assert b"\r" not in raw
    assert max(map(len, raw.split(b"\n"))) <= 998


@pytest.mark.parametrize("text", ["Größe " * 40 + "🎩", "x" * 2000, "=?utf-8?q?hats?=", "word " * 60 + "end"])
def test_subject_and_body_arrive_as_written(text):
    mail = read(compose(replace(RECEIPT, subject=text, body=f"{text} \n.\n")))
    assert (mail["Subject"], mail.get_content()) == (text, f"{text} \n.\n")


def test_an_international_address_is_not_written_as_an_encoded_word():
    assert "To: zoë@xn--bcher-kva.example\n".encode() in compose(replace(RECEIPT, to="zoë@bücher.example"))


def test_attachments_arrive_whole():
    files = (Attachment("grid.png", "image/png", bytes(range(256))), Attachment('é".txt', "text/plain", b"x"))
    mail = read(compose(replace(RECEIPT, attachments=files)))
    assert mail.get_body().get_content() == "Counted.\n"
    found = [(part.get_filename(), part.get_payload(decode=True)) for part in mail.iter_attachments()]
    assert found == [(file.name, file.data) for file in files]


@pytest.mark.parametrize(
    "change",
    [{"to": "a@b\nBcc: c@d"}, {"to": "a@b, c@d"}, {"message_id": "a b"}, {"headers": (("A: b", ""),)}],
)
def test_a_value_that_cannot_be_written_is_a_mistake(change):
    with pytest.raises(Mistake):
        compose(replace(RECEIPT, **change))


def relay(raw, author_name="Alice"):
    return relayed(
        raw,
        decode(raw),
        list_address="bot+list@example.com",
        list_id="game.example.com",
        list_name="Game",
        bot_address="bot@example.com",
        sender_address="bot@example.com",
        author_name=author_name,
        message_id="<copy@example.com>",
    )


def test_a_relayed_post_comes_from_the_list_and_keeps_its_body_and_thread():
    raw = multipart("alternative", "\nCafé \n.\n", in_reply_to="<parent@x>", references="<root@x> <parent@x>")
    copy = relay(raw)
    mail = read(copy)
    assert copy.partition(b"\n\n")[2] == raw.partition(b"\n\n")[2]
    assert (mail["From"], mail["Reply-To"]) == ("Alice via Game <bot@example.com>", "bot+list@example.com")
    assert mail["List-Unsubscribe"] == "<mailto:bot@example.com?subject=UNSUBSCRIBE>"
    letter = decode(copy)
    assert (letter.loop, letter.list_id, letter.text) == ("bot@example.com", "game.example.com", "Café \n.")
    assert letter.thread == ("<root@x>", "<1@example.org>", "<parent@x>")


def test_a_relayed_post_loses_private_and_forged_headers():
    names = [
        "Bcc",
        "Delivered-To",
        "DKIM-Signature",
        "Authentication-Results",
        "List-Unsubscribe",
        "Reply-To",
    ]
    raw = message(top="".join(f"{name}: a\n secret\n" for name in names), date="today\rBcc: eve@example.net")
    copy = relay(raw, "Alice\nBcc: eve@example.net")
    assert b"secret" not in copy
    assert "Bcc" not in read(copy)
