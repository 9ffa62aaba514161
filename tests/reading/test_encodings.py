import gzip

import pytest

from nomicbot.errors import Mistake
from nomicbot.reading.encodings import decode_file

TEXT = "Zoë’s “hat” – 5 €\nNext line\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert decode_file(TEXT.replace("\n", end).encode(encoding)) == TEXT


def test_unmarked_utf16_is_recognised_in_other_scripts():
    text = "Правило 1: игроки носят шляпы.\n"
    assert decode_file(text.encode("utf-16-le")) == text


def test_a_windows_line_pasted_into_utf8_spoils_neither():
    assert decode_file("Zoë\n".encode() + "Renée\n".encode("cp1252")) == "Zoë\nRenée\n"


def test_stray_control_characters_and_padding_are_dropped():
    assert decode_file(b"One\x00 line\n\x1a") == "One line\n"
    assert decode_file(b"One line\n" + bytes(500)) == "One line\n"
    assert decode_file(b"\x1b[32mOne\x1b[0m line") == "One line"
    assert decode_file(b"") == ""


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"PK\x03\x04rest", "Word, Excel"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"{\\rtf1 Rule 1}", "RTF"),
        (gzip.compress(b"Rule 1"), "compressed"),
        (bytes(range(256)) * 4, "binary data"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_not_text_is_refused_by_name(data, said):
    with pytest.raises(Mistake, match=said):
        decode_file(data)
