"""What mail programs, gateways and employers do to a letter on its way."""

import base64

import pytest
from asn1crypto import cms

from nomicbot.mail.decode import decode
from nomicbot.reading.moves.reader import read_moves
from tests.mail.post import message, multipart

MINE, THEIRS = "I vote FOR 12.", "I vote AGAINST 99."


def both(text, page):
    return multipart("alternative", f"\n{text}", f"Content-Type: text/html\n\n{page}")


def moves(raw):
    attempt = read_moves(decode(raw).lines)
    found = [move.text if move.kind == "propose" else (move.proposal, move.choice) for move in attempt.moves]
    return found + ["?"] * len(attempt.unclear)


@pytest.mark.parametrize(
    ("text", "page", "shown"),
    [
        (f"{THEIRS} {MINE}", f'<span style="text-decoration: line-through">{THEIRS}</span> {MINE}', MINE),
        (THEIRS, f"<s>{THEIRS}</s>", ""),
        ("Hats are *very* /red/.", "Hats are <b>very</b> <i>red</i>.", "Hats are very red."),
        ("4: FOR5: FOR", "<div>4: FOR</div><div>5: FOR</div>", "4: FOR\n5: FOR"),
        (
            "If she says\nI forfeit, so what?",
            "If she says I forfeit, so what?",
            "If she says I forfeit, so what?",
        ),
        ("Win at\n> ten points.", "Win at &gt; ten points.", "Win at > ten points."),
        (
            "4\nHats\nFOR",
            "<table><tr><td><p>4</p><td><p>Hats<br></p><td><div>FOR</div></table>",
            "4  Hats  FOR",
        ),
        (
            "No Aye Nay\n4 x",
            "<table><tr><th>No<th>Aye<th>Nay<tr><td>4<td><td>x</table>",
            "No  Aye  Nay\n4  Nay",
        ),
        (
            "Red blue",
            "<style>.c1{text-decoration:line-through}</style><span class=c1>Red</span> blue",
            "blue",
        ),
        ("A\nB\nC", "<table><tr><td>A<br>B<td>C</table>", "A\nB  C"),
        ("a. Red\ni. Dark", "<ol type=a><li>Red<ol type=i><li>Dark</ol></ol>", "a. Red\n  i. Dark"),
        ("1. FOR\n2. FOR", "<ol><li value=7>FOR<li>FOR</ol>", "7. FOR\n8. FOR"),
        ("[image: 👍]", '<img alt="👍">', "👍"),
        ("I propose:\n    Hats.", "I propose:<blockquote>Hats.</blockquote>", "I propose:\nHats."),
        # The text part is the better one here.
        (f"{MINE}\n> {THEIRS}", f'{MINE}<div class="unheard-of">{THEIRS}</div>', MINE),
        (MINE, f'<div class="gmail_signature">{MINE}</div>', MINE),
        (MINE, "<div>" * 2000 + THEIRS, MINE),
    ],
)
def test_html_is_read_where_the_text_part_has_lost_something(text, page, shown):
    assert decode(both(text, page)).text == shown


def test_a_list_that_drops_the_html_part_makes_no_second_letter():
    text = f"{THEIRS}\n{MINE}"
    assert decode(both(text, f"<s>{THEIRS}</s><br>{MINE}")).fingerprint == decode(message(text)).fingerprint


def test_the_label_of_a_button_is_nobodys_vote():
    page = 'Hm.<br><a href="mailto:bot@example.org?subject=Vote&amp;body=FOR">FOR</a>'
    assert decode(message(page, content_type="text/html")).text == "Hm."


@pytest.mark.parametrize(
    "text",
    [
        "*4:* FOR\n**5: AGAINST**",
        "I vote *FOR *proposal 4 and* AGAINST* proposal 5.",
        "_I vote FOR 4 and AGAINST 5._",
        "~~I vote AGAINST 4.~~ I vote FOR 4 and AGAINST 5.",
        "I vote FOR 4<https://example.org/4> and AGAINST 5\n<https://example.org/5>.",
        "I vote FOR [proposal 4](https://example.org/4) and AGAINST 5.",
        "\uf0b7\tProposal 4 - FOR\no   Proposal 5 - AGAINST",
        "| No. | Title | Vote |\n|---|---|---|\n| 4 | Hats | FOR |\n| 5 | Boots | AGAINST |",
        "4\tHats\tFOR\n5\tBoots\tAGAINST",
        "1) I vote FOR 4.\n2) I vote on proposal 5: AGAINST.",
        "1. Proposal 4: FOR\n2. Proposal 5: AGAINST",
        "4  Hats  For  A fine idea\n5  Boots  AGAINST  Too dear\n6  Capes  FOR  3",
        "I'm sorry to say I vote /FOR/ 4 and AGAINST 5.",
        "4. I vote FOR.\n5. I vote AGAINST.",
        "I vote FOR 4 -- at last -- but AGAINST 5.",
        "I regret to say that I vote FOR 4 and AGAINST 5.",
        "4: FOR\n5: AGAINSTSent from my Verizon, Samsung Galaxy smartphone",
    ],
)
def test_votes_are_read_through_their_layout(text):
    assert moves(message(text)) == [(4, "for"), (5, "against")]


@pytest.mark.parametrize("fence", ["—", "—-", "——"])
def test_a_phones_dashes_still_fence_a_proposal(fence):
    text = f"I submit a proposal titled Hats:\n{fence}\nPlayers wear hats.\n{fence}\n{MINE}"
    assert moves(message(text)) == ["Players wear hats.", (12, "for")]


def test_marks_that_the_sender_typed_stay_in_a_proposal():
    text = "*Hats* are 2*3*4 wide.\n• See <https://example.org/4>.\nSent from my iPhone"
    assert moves(message(f"I propose: {{\n{text}\n}}")) == [text]
    assert moves(message("I propose: { *Hats* are *RED*. }")) == ["*Hats* are *RED*."]


@pytest.mark.parametrize(
    "added",
    [
        "[EXTERNAL]",
        "CAUTION: This email originated from outside of the organization. Do not click\n"
        "links or open attachments unless you recognize the sender.",
        "You don't often get email from ann@example.org. Learn why this is important<https://example.org/>",
        "CONFIDENTIALITY NOTICE: The contents of this email message are intended solely\n"
        "for the addressee.\n\nAny unauthorised use is prohibited.",
        "Diese E-Mail ist vertraulich. Wenn Sie nicht der richtige Adressat sind, löschen Sie sie.",
        f"{'_' * 32}\nDISCLAIMER\nThis email is confidential, and intended for the addressee.",
        "Sent from my Android device with K-9 Mail. Please excuse my brevity.",
        "Yahoo Mail: Search, Organize, Conquer",
        "Sent from the all new AOL app for iOS",
        "Sent from my phone, please excuse any typos.",
        "Get [Outlook for Android](https://example.org/)",
    ],
)
def test_banners_notices_and_slogans_are_not_the_senders_words(added):
    for text in f"{added}\n\n{MINE}", f"{MINE}\n\n{added}", f"{added}\n{MINE}":
        assert decode(message(text)).text == MINE


@pytest.mark.parametrize(
    "own",
    [
        "This message is confidential: do not tell Bob.",
        "Sent from my phone FOR 12",
        "Get the mail sorted out",
        "Do not click links in proposals.",
        "External players may not vote.",
    ],
)
def test_words_that_only_resemble_them_stay(own):
    assert decode(message(f"{own}\n\n{MINE}")).text == f"{own}\n\n{MINE}"


@pytest.mark.parametrize(
    "link",
    [
        "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fexample.org%2F4&data=a&reserved=0",
        "https://urldefense.com/v3/__https://example.org/4__;!!abc$",
    ],
)
def test_a_link_that_a_gateway_rewrote_is_the_senders_again(link):
    assert moves(message(f"I propose: {{ Play at {link}. }}")) == ["Play at https://example.org/4."]


def test_a_gateways_preview_does_not_double_the_letter():
    banner = "XpfptBannerStart\nThis Message Is From an Untrusted Sender\nXpfptBannerEnd"
    assert decode(message(f"{MINE} And so\n{banner}\n\n{MINE} And so on.")).text == f"{MINE} And so on."


@pytest.mark.parametrize(
    "line",
    [
        "On Mon, 8 Jan 2024 at 10:00, Bob<bob@example.org> wrote:",
        "Am Mo., Jan. 8, 2024 at 10:00 schrieb Bob<bob@example.org>:",
        "Le lun., janv. 8, 2024 à 10:00, Bob<bob@example.org> a écrit:",
    ],
)
def test_yahoos_history_starts_on_the_line_of_its_attribution(line):
    assert decode(message(f"{MINE}\n \n  {line}   {THEIRS}\nI forfeit the game.\n")).text == MINE


@pytest.mark.parametrize("text", ["see attached.", "Please find the text in the attached file.", "hats.docx"])
def test_a_pointer_to_a_proposal_is_not_its_text(text):
    assert moves(message(f'I propose "Hats": {text}')) == ["?"]


def test_signed_mail_is_read_inside_its_packing():
    inside = {"content_type": "data", "content": f"Content-Type: text/html\r\n\r\n<p>{MINE}".encode()}
    signed = {"version": "v1", "digest_algorithms": [], "encap_content_info": inside, "signer_infos": []}
    packed = cms.ContentInfo({"content_type": "signed_data", "content": signed}).dump()
    labels = {"content_type": "application/x-pkcs7-mime", "content_transfer_encoding": "base64"}
    assert decode(message(base64.encodebytes(packed), **labels)).text == MINE
    assert "encrypted or packed" in decode(message(base64.encodebytes(packed[:30]), **labels)).refused
    assert (
        "encrypted" in decode(message("-----BEGIN PGP MESSAGE-----", content_type="application/pgp")).refused
    )


@pytest.mark.parametrize("label", ["utf-8", "us-ascii", "iso-8859-1", "shift_jis", "unknown"])
@pytest.mark.parametrize("other", ["cp1252", "utf-16", "mac-roman"])
def test_a_line_in_another_encoding_does_not_spoil_the_move(label, other):
    body = "I propose “Hats”: { Zoë wears hats. }\n\n".encode() + "“Café société”, for ever".encode(other)
    assert moves(message(body, content_type=f"text/plain; charset={label}")) == ["Zoë wears hats."]
