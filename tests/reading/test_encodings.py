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


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Иван Петров,Мария", "cp1251"),
        ("Иван Петров,Мария", "koi8-r"),
        ("山田太郎,さくら", "cp932"),
        ("山田太郎,さくら", "euc-jp"),
        ("Łukasz,Małgorzata,Paweł Wiśniewski", "cp1250"),
        ("José,Jürgen,O’Brien", "cp1252"),
    ],
)
def test_a_small_table_is_read_in_its_countrys_usual_encoding(names, encoding):
    text = "name,address\n" + "".join(f"{name},p{n}@example.org\n" for n, name in enumerate(names.split(",")))
    assert decode_file(text.encode(encoding)) == text


def test_a_letter_far_down_a_long_file_decides_its_encoding():
    text = "Players wear hats.\n" * 20_000 + "Zoë’s hat is “red”.\n"
    assert decode_file(text.encode("cp1252")) == text


def test_text_that_starts_like_a_picture_file_is_still_text():
    assert decode_file("BMW owners pay 5 €.".encode()) == "BMW owners pay 5 €."


def test_a_named_encoding_is_obeyed_or_refused():
    assert decode_file("Ząb".encode("iso-8859-2"), "latin2") == "Ząb"
    with pytest.raises(Mistake, match="not utf-8 text at byte 1"):
        decode_file("Ząb".encode("iso-8859-2"), "utf-8")
    for name in "klingon", "zlib":
        with pytest.raises(Mistake, match=f'no encoding "{name}"'):
            decode_file(b"Hats", name)


def test_an_accent_saved_apart_joins_its_letter():
    assert decode_file("Zoe\u0308".encode()) == "Zo\xeb"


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
