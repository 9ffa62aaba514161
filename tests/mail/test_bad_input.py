"""Limits, and what holds for any bytes at all."""

from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomicbot.mail import decode as decoding
from nomicbot.mail import limits
from nomicbot.mail.decode import decode, read_letter
from nomicbot.mail.letter import Trust
from nomicbot.reading.moves.reader import read_moves
from tests.mail.post import FIXTURES, message, multipart

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
SAMPLES = [path.read_bytes() for path in sorted(FIXTURES.glob("*/*.eml"))]
NESTED = "".join(f"--b{n}\nContent-Type: multipart/mixed; boundary=b{n + 1}\n\n" for n in range(50))
OVERSIZED = {
    "30,000,000 bytes": lambda: message(b"x" * limits.MESSAGE_BYTES),
    "bytes of headers": lambda: message(top="X-Long:" + " word\n" * 50_000),
    "characters in one header": lambda: message(subject="x" * 40_000),
    "1,000 headers": lambda: message(top="X: y\n" * 1_001),
    "200 parts": lambda: multipart("mixed", *["\nx"] * 201),
    "nested parts": lambda: message(NESTED, content_type="multipart/mixed; boundary=b0"),
    "bytes of text": lambda: message("x" * 2_000_001),
    "lines": lambda: message("x\n" * 30_001),
    "600,000 lines": lambda: multipart("mixed", "\n" * 600_001),
    "HTML tags": lambda: message("<br>" * 40_001, content_type="text/html"),
    "nested HTML": lambda: message("<div></table>" * 1_001, content_type="text/html"),
}
PIECES = [
    *(
        "I vote FOR 12",
        "I forfeit the game.",
        "I propose: {",
        "}",
        "FOR",
        "",
        "-- ",
        "--",
        "= 5",
        "From here",
    ),
    *("On 8 Jan 2024 at 10:00, Bob <bob@example.org", "wrote:", "From: bob@example.org", "Sent: 10:00"),
    *("_" * 47, "Game mailing list", "-----Original Message-----", "-----BEGIN PGP SIGNED MESSAGE-----"),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=20), max_size=12).map("\n".join)


@pytest.mark.parametrize("limit", OVERSIZED)
def test_a_message_past_a_limit_is_refused_and_its_sender_can_be_told(limit):
    letter = decode(OVERSIZED[limit]())
    assert limit in letter.refused
    assert (letter.author, letter.message_id, letter.lines) == ("alice@example.org", "<1@example.org>", ())


def test_a_fault_in_the_decoder_becomes_a_refusal(monkeypatch):
    monkeypatch.setattr(decoding, "mark_lines", lambda text: 1 / 0)
    letter = decode(message())
    assert "ZeroDivisionError" in letter.refused
    assert letter.author == "alice@example.org"


@st.composite
def damaged(draw):
    raw = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(0, 4))):
        place = draw(st.integers(0, len(raw)))
        raw = raw[:place] + draw(st.binary(max_size=8)) + raw[place + draw(st.integers(0, 20)) :]
    return raw


def strings(value):
    if isinstance(value, tuple | frozenset):
        return "".join(map(strings, value))
    return value if isinstance(value, str) else ""


@seeded
@given(st.binary(max_size=200) | damaged() | texts.map(message))
def test_any_bytes_give_a_letter_that_a_database_can_store(raw):
    letter = read_letter(raw, Trust(server="mx.nomic.test"))  # Without the safety net of decode.
    assert b"\0" not in strings(astuple(letter)).encode()


@seeded
@given(texts, st.sampled_from(["> ", ">", ">> ", "  > "]), st.sampled_from(["", "Bob wrote:\n"]))
def test_quoting_any_message_gives_no_new_text_and_no_moves(text, mark, attribution):
    letter = decode(message(attribution + "".join(f"{mark}{line}\n" for line in text.split("\n"))))
    assert letter.text == ""
    assert read_moves(letter.lines, subject=letter.subject).moves == ()
