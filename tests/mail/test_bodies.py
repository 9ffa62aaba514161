"""Character sets, transfer encodings, MIME and HTML."""

import base64

import pytest
import webencodings

from nomicbot.mail.decode import decode
from nomicbot.reading.lines import Line, Mark
from tests.mail.post import marked, message, multipart

MINE, THEIRS = "I vote FOR 12", "I vote AGAINST 99"
WROTE = "On Mon, 8 Jan 2024 at 10:00, Bob &lt;<a href='#'>bob@example.org</a>&gt; wrote:"


@pytest.mark.parametrize(
    ("text", "actual", "label"),
    [
        ("“café”", "cp1252", "iso-8859-1"),
        ("“café”", "cp1252", "utf-8"),
        ("“café”", "utf-8", "us-ascii"),
        ("“café”", "utf-8", "windows-1252"),
        ("café", "utf-8", "no-such-set"),
        ("привет", "koi8-r", '"KOI8-R"'),
        ("帽子", "iso-2022-jp", "iso-2022-jp"),
        ("帽子", "euc-jp", "x-euc-jp"),
        ("Ząb", "iso-8859-2", "latin2"),
        ("모자", "cp949", "ks_c_5601-1987"),
        ("café", "utf-16", "utf-16"),
        ("plain", "ascii", "utf-16"),
        ("\\u0046OR", "ascii", "unicode_escape"),
    ],
)
def test_text_is_read_whatever_its_label(text, actual, label):
    assert decode(message(text.encode(actual), content_type=f"text/plain; charset={label}")).text == text


def test_no_label_keeps_a_move_from_being_read():
    for label in set(webencodings.LABELS.values()):
        assert decode(message(MINE, content_type=f"text/plain; charset={label}")).text == MINE


def test_a_badly_wrapped_header_does_not_hide_those_below_it():
    assert decode(message(MINE, top="X-Note : one\ntwo\n")) == decode(message(MINE))


def test_the_parts_of_an_attached_message_do_not_count_towards_the_limit():
    forward = "Content-Type: message/rfc822\n\n" + multipart("digest", *["\nx"] * 300).decode()
    assert decode(multipart("mixed", f"\n{MINE}", forward)).text == MINE


def test_a_malformed_file_name_does_not_spoil_the_text():
    assert decode(message(MINE, content_type="text/plain; name*=a; name*0=b")).text == MINE


def test_invisible_characters_go_and_joined_emoji_stay():
    body = "\ufeffI\xa0vo\xadte\u200b F\u200dOR\u202f12\0 👩\u200d💻"
    assert decode(message(body)).text == f"{MINE} 👩\u200d💻"


@pytest.mark.parametrize("character", "\r\x0b\x0c\x1c\x85\u2028")
def test_an_odd_line_break_cannot_lead_out_of_a_quote(character):
    assert decode(message(f"> Hello{character}{THEIRS}\n")).text == ""


@pytest.mark.parametrize(
    "body", [b"SSB2b3RlIEZPUiAxMg", b"SSB2b3Rl\nIA==\nRk9SIDEy\n", b"SSB2b3RlIEZPUiAxMg==\n-- \nfooter", MINE]
)
def test_damaged_base64_is_read(body):
    assert decode(message(body, content_transfer_encoding="base64")).text == MINE


def test_flowed_lines_join_within_their_own_quote_depth():
    body = "> I vote \n> AGAINST 99 \nI vo \nte  \nFOR 12\n-- \nAlice"
    letter = decode(message(body, content_type="text/plain; format=Flowed; DelSp=yes"))
    assert letter.lines == (Line("I voteAGAINST 99", Mark.QUOTED), Line(MINE))


@pytest.mark.parametrize(
    "resave",
    [
        lambda raw: raw.replace(b"\n", b"\r\n"),
        lambda raw: raw.replace(b"\n", b"\r"),
        lambda raw: b"\xef\xbb\xbf\n" + raw,
        lambda raw: raw.decode().encode("utf-16"),
        lambda raw: b"From alice@example.org Tue Jan  9 10:00:00 2024\n" + raw,
        lambda raw: raw.replace(b"\n\n", b"\n"),
        lambda raw: raw.replace(b"\n\n", b"\n \n"),
    ],
)
def test_a_message_reads_the_same_however_it_was_saved(resave):
    assert decode(resave(message(MINE))) == decode(message(MINE))


def test_an_encoded_subject_is_decoded_even_when_a_character_is_cut_in_two():
    subject = "Re: =?utf-8?q?caf=C3?=\n =?UTF-8?B?qQ?= and =?iso-8859-1?q?th=E9_=0A?="
    assert decode(message(subject=subject)).subject == "Re: café and thé"


@pytest.mark.parametrize("plain", [MINE, "", "Please use an HTML capable client to view this message."])
def test_of_alternatives_one_is_read(plain):
    raw = multipart("alternative", f"\n{plain}", f"Content-Type: text/html\n\n<p>{MINE}</p>")
    assert decode(raw).text == MINE


def test_text_goes_on_after_a_picture_and_attachments_make_no_moves():
    picture = (
        "Content-Type: image/png\nContent-Transfer-Encoding: base64\n\n" + base64.b64encode(b"x").decode()
    )
    forward = f"Content-Type: message/rfc822\n\nFrom: bob@example.org\n\n{THEIRS}"
    notes = "Content-Disposition: attachment; filename=notes.txt\n\nI vote FOR 13"
    letter = decode(multipart("mixed", "\nLook", picture, f"\n{MINE}", forward, notes))
    assert letter.lines == (Line("Look"), Line(MINE), Line("I vote FOR 13", Mark.UNCERTAIN))


def test_a_multipart_without_its_boundary_is_read_as_text():
    assert decode(message(MINE, content_type="multipart/mixed; boundary=lost")).text == MINE


def test_an_encrypted_letter_is_refused_rather_than_taken_for_silence():
    assert (
        "encrypted" in decode(multipart("encrypted", "Content-Type: application/pgp-encrypted\n\n1")).refused
    )


@pytest.mark.parametrize(
    "history",
    [
        f'<div class="gmail_quote"><div>{WROTE}<br></div>'
        f'<blockquote class="gmail_quote">{THEIRS}</blockquote></div>',
        f'<div><br><blockquote type="cite"><div>{WROTE}</div><div>{THEIRS}</div></blockquote></div>',
        f'<div class="moz-cite-prefix">{WROTE}<br></div>'
        f'<blockquote type="cite"><pre>{THEIRS}</pre></blockquote>',
        f'<div class="ydp12yahoo_quoted"><div>{WROTE}</div><div>{THEIRS}</div></div>',
        f'<div class="protonmail_quote">{WROTE}<br><blockquote>{THEIRS}</blockquote></div>',
        f'<hr><div id="divRplyFwdMsg"><b>No:</b> Bob</div><div>{THEIRS}</div>',
        f"<table><tr><th>From:</th><td>bob@example.org</td><tr><th>Date:</th><td>10:00</td></table>{THEIRS}",
        f'<div class="gmail_signature">Alice<br>{THEIRS}</div>',
        f'-- <br><div class="gmail_signature">{THEIRS}</div>',
        f'<pre class="moz-signature">-- \n{THEIRS}</pre>',
        f'<span style="display: none">{THEIRS}</span><s>{THEIRS}</s><!-- {THEIRS} --><style>p {{}}</style>',
    ],
)
def test_html_history_signatures_and_hidden_text_are_not_new(history):
    assert decode(message(f"<div>{MINE}</div>{history}", content_type="text/html")).text == MINE


def test_answers_between_html_quotes_are_new():
    page = (
        f'<div class="gmail_quote">{WROTE}<blockquote>Proposal 12</blockquote><div>FOR</div>'
        "<blockquote>Proposal 13<br></blockquote>AGAINST</div>"
    )
    assert [line.text for line in decode(message(page, content_type="text/html")).lines[1:]] == [
        "Proposal 12",
        "FOR",
        "Proposal 13",
        "AGAINST",
    ]
    assert marked(page, Mark.NEW, content_type="text/html") == ["FOR", "AGAINST"]


def test_html_keeps_a_proposals_layout():
    page = (
        "I propose:<blockquote style='margin:0 0 0 40px;border:none'>Hats &amp; b<i>oo</i>ts</blockquote>"
        "<ol start=3><li><p class=MsoNormal>Red</p></li><li>Blue</li></ol><pre>  a\n   b</pre>"
    )
    text = decode(message(page, content_type="text/html")).text
    assert text == "I propose:\nHats & boots\n3. Red\n4. Blue\n  a\n   b"
