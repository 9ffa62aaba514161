"""Which lines of a plain letter are the sender's own."""

import json

import pytest

from nomicbot.mail.decode import decode
from nomicbot.reading.lines import Line, Mark
from tests.mail.post import FIXTURES, marked, message

MINE, THEIRS = "I vote FOR 12", "I vote AGAINST 99"
BOB = "Bob Stone <bob@example.org>"
ATTRIBUTIONS = [
    f"On Mon, 8 Jan 2024 at 10:00, {BOB} wrote:",
    f"On Mon, Jan 8, 2024, 10:00 AM {BOB}\nwrote:",
    "On Mon, Jan 8, 2024 at 10:00 AM Bob Stone via Game <\ngame@lists.example.org> wrote:",
    "On Mon, Jan 8, 2024 at 10:00 AM Bob Stone <bob@example.org\n> wrote:",
    f"On Monday, January 8th, 2024 at 10:00 AM, {BOB} wrote:",
    f"    On Monday, 8 January 2024 at 10:00:00 GMT, {BOB} wrote:  ",
    "On 1/8/24 10:00, Bob Stone wrote:",
    "On 2024-01-08 10:00, Bob Stone wrote:",
    f"On Mon, Jan 08, 2024 at 10:00:00AM +0000, {BOB} wrote:",
    f"---- On Mon, 08 Jan 2024 10:00:00 +0000 {BOB} wrote ---",
    "At 10:00 AM 1/8/2024, Bob Stone wrote:",
    "Jan 8, 2024, 10:00 by bob@example.org:",
    f"Am 08.01.24 um 10:00 schrieb {BOB}:",
    "Am Mo., 8. Jan. 2024 um 10:00 Uhr schrieb Bob Stone\n<bob@example.org>:",
    f"{BOB} schrieb am Mo., 8. Jan. 2024,\n10:00:",
    f"{BOB} hat am 08.01.2024 10:00 CET geschrieben:",
    "Bob Stone schrieb am 08.01.2024 um 10:00:",
    f"Le lun. 8 janv. 2024 à 10:00, {BOB} a\nécrit :",
    "El lun, 8 ene 2024 a las 10:00, Bob Stone (<bob@example.org>) escribió:",
    f"Em seg., 8 de jan. de 2024 às 10:00, {BOB} escreveu:",
    f"Il giorno lun 8 gen 2024 alle ore 10:00 {BOB} ha\nscritto:",
    f"Op ma 8 jan 2024 om 10:00 schreef {BOB}:",
    f"Op 8 jan. 2024 om 10:00 heeft {BOB} het\nvolgende geschreven:",
    f"Den mån 8 jan. 2024 kl 10:00 skrev {BOB}:",
    f"man. 8. jan. 2024 kl. 10.00 skrev {BOB}:",
    "ma 8. tammik. 2024 klo 10.00 Bob Stone (bob@example.org) kirjoitti:",
    f"W dniu 8.01.2024 o 10:00, {BOB} pisze:",
    f"pon., 8 sty 2024 o 10:00 {BOB} napisał(a):",
    f"po 8. 1. 2024 v 10:00 odesílatel {BOB} napsal:",
    f"{BOB} ezt írta (időpont: 2024. jan. 8., H, 10:00):",
    f"{BOB}, 8 Oca 2024 Pzt, 10:00 tarihinde şunu yazdı:",
    f"пн, 8 янв. 2024 г. в 10:00, {BOB}:",
    f"Понедельник, 8 января 2024, 10:00 +03:00 от {BOB}:",
    f"2024-01-08 10:00 GMT+01:00 {BOB}:",
    f"2024年1月8日(月) 10:00 {BOB}:",
    f"{BOB} 于2024年1月8日周一 10:00写道：",
    f"在 2024年1月8日，10:00，{BOB} 写道：",
    f"2024년 1월 8일 (월) 오전 10:00, {BOB}님이 작성:",
]
DOUBTFUL_ATTRIBUTIONS = [
    f"{BOB} writes:",
    "Bob Stone wrote:",
    f"Quoting {BOB}:",
    f"* {BOB} [2024-01-08 10:00]:",
    f"In article <1@news.example.org>, {BOB} wrote:",
    "On 8 January 2024, Bob wrote:",
]
HEADER_BLOCKS = [
    f"From: {BOB}\nSent: Monday, January 8, 2024 10:00 AM\nTo: Game\nSubject: Hats",
    f"From: {BOB} On Behalf Of\nCarol\nSent: 08 January 2024 10:00\nTo: Game\nCc: Dan\nSubject: Hats",
    f"*From:* {BOB}\n*Date:* 8 January 2024 at 10:00\n*Subject:* Hats",
    f"De : {BOB}\n\nEnvoyé : lundi 8 janvier 2024 10:00\n\nÀ : Game\n\nObjet : Hats",
    "Van: Bob\nVerzonden: maandag 8 januari 2024 10:00\nAan: Game\nOnderwerp: Hats",
    f"发件人：{BOB}\n发送时间：2024年1月8日 10:00\n收件人：Game\n主题：Hats",
    f"Subject: Hats\nFrom: {BOB}\nTo: Game\nDate: 8 Jan 2024 10:00",
    f"-----Original Message-----\nFrom: {BOB}",
    "-------- Ursprüngliche Nachricht --------",
    "‐‐‐‐‐‐‐ Original Message ‐‐‐‐‐‐‐",
    f"-------- Original Message --------\nOn 8 Jan 2024, 10:00, {BOB} wrote:",
    f"-------- Original message --------From: {BOB} Date: 08/01/2024 10:00 To: Game Subject: Hats",
    f"Begin forwarded message:\n\nFrom: {BOB}\nSubject: Hats",
    f"----- Forwarded message from {BOB} -----",
    "-------- Message transféré --------",
]


def text_of(body, **headers):
    return decode(message(body, **headers)).text


@pytest.mark.parametrize(
    ("name", "expected"), json.loads((FIXTURES / "letters/expected.json").read_text()).items()
)
def test_letters_that_broke_other_robots_keep_their_author_and_lose_their_history(name, expected):
    letter = decode((FIXTURES / f"letters/{name}.eml").read_bytes())
    assert (letter.author, letter.automatic, letter.refused) == (
        expected["author"],
        expected["automatic"],
        None,
    )
    assert (THEIRS in letter.text) == (name == "proposal-holds-a-move")
    assert all(str(number) in str(letter.lines) for number, _ in expected["votes"][:1])


@pytest.mark.parametrize("attribution", ATTRIBUTIONS + DOUBTFUL_ATTRIBUTIONS)
def test_an_attribution_is_quoted_and_an_answer_below_the_quote_is_new(attribution):
    assert text_of(f"{attribution}\n> {THEIRS}\n\n{MINE}") == MINE


@pytest.mark.parametrize("introduction", ATTRIBUTIONS + HEADER_BLOCKS)
def test_unmarked_history_is_quoted(introduction):
    letter = decode(message(f"{MINE}\n\n{introduction}\n\n{THEIRS}"))
    assert letter.text == MINE
    assert letter.lines[-1] == Line(THEIRS, Mark.QUOTED)


@pytest.mark.parametrize(
    "above",
    [
        f"{MINE}\n\nOn 8 January 2024, Bob wrote:",
        f"{MINE}\n\n{BOB} wrote:",
        f"My votes are inline.\n\n{HEADER_BLOCKS[0]}",
        f"{'_' * 32}\n{HEADER_BLOCKS[0]}",
        f"{MINE}\n\n{HEADER_BLOCKS[0]}\n\n> Proposal 99",
        f"{MINE}\n\nNo: {BOB}\nNosūtīts: 08.01.2024 10:00\nKam: Game\nTēma: Hats",
        "----- Forwarded message from Bob -----\nHello\n----- End forwarded message -----",
        f"{MINE}\n--\nAlice",
        f"{MINE}\n-- \nAlice",
    ],
)
def test_text_that_either_person_may_have_written_is_uncertain(above):
    assert decode(message(f"{above}\n\n{THEIRS}")).lines[-1] == Line(THEIRS, Mark.UNCERTAIN)


@pytest.mark.parametrize(
    "body",
    [
        f"On proposal 12, which Bob wrote:\n{MINE}",
        f"On 8 Jan 2024 I vote FOR what Bob wrote:\n{MINE}",
        f"On 2024-01-08 the vote closes.\nAs Bob wrote:\n{MINE}",
        f"From: Alice\nTo: Bob\n\n{MINE}",
        f"Title: Hats\nAuthor: alice@example.org\nDate: 8 Jan 2024 10:00\nIndex: 1\n\n{MINE}",
        f"Contact: alice@example.org\nDate: 8 Jan 2024 10:00\n\n{MINE}",
        f"I propose:\n--\nHats are blue.\n--\n{MINE}",
        f"I propose:\n-- \nHats are blue.\n-- \n{MINE}",
        "I propose:\n--\nHats are blue.",
        "I propose:\n----------\nTo unsubscribe is to forfeit.\n----------",
        f"| 12 | FOR |\n| 13 | AGAINST |\n\n{MINE}",
        "A player wins with a score\n>= 100 points.",
        "Sent from my desk, where the mail is slow.",
        "I propose: {\n  “Hats”\tare  blue.\n> 3 hats win.\n-- \nOn 8 Jan 2024 10:00, Bob wrote:\n"
        f"{HEADER_BLOCKS[0]}\n{{ inner }}\n>= 2 }}\n{MINE}",
    ],
)
def test_a_players_own_words_are_kept_exactly(body):
    assert text_of(body) == body


def test_a_brace_that_never_closes_does_not_claim_the_history():
    body = f"I propose: {{ Hats\n\n{ATTRIBUTIONS[0]}\n> {{\n> {THEIRS}\n> }}"
    assert text_of(body) == "I propose: { Hats"


def test_a_move_directly_above_an_attribution_is_not_taken_for_its_start():
    assert text_of(f"On 8 Jan 2024 ballot: yes\n{ATTRIBUTIONS[0]}\n> {THEIRS}") == "On 8 Jan 2024 ballot: yes"


@pytest.mark.parametrize("introduction", [ATTRIBUTIONS[0], "-------- Original message --------"])
def test_history_glued_to_the_last_word_is_cut_off(introduction):
    assert text_of(f"{MINE}{introduction}\n{THEIRS}") == MINE


@pytest.mark.parametrize("mark", [">", ">> ", "> > ", "   > ", "Bob> ", "| "])
def test_quote_marks_are_taken_off(mark):
    body = f"{ATTRIBUTIONS[0]}\n{mark}Proposal 12\nFOR"
    assert decode(message(body)).lines[1:] == (Line("Proposal 12", Mark.QUOTED), Line("FOR"))


def test_the_unmarked_tail_of_a_wrapped_quote_is_uncertain():
    body = (
        f"> Nobody has told me yet what the hats would cost, and if it is much then\n{THEIRS}\n> of course."
    )
    assert marked(body, Mark.UNCERTAIN) == [THEIRS]


def test_a_vote_tight_under_a_long_ballot_line_is_new():
    assert text_of(f"> Proposal 12 by Bob: {'Hats and boots ' * 4}\nFOR\n> Proposal 13") == "FOR"


def test_a_signature_is_left_out_and_answers_below_it_are_kept():
    body = f"Hello\n-- \nAlice\n{THEIRS}\n\n{ATTRIBUTIONS[0]}\n> Proposal 12\nFOR"
    assert marked(body, Mark.NEW) == ["Hello", "FOR"]
    assert THEIRS not in str(decode(message(body)).lines)


@pytest.mark.parametrize("line", ["Sent from my iPhone", "Get Outlook for Android<https://example.org>"])
def test_a_phones_signature_is_left_out(line):
    assert text_of(f"{MINE}\n\n{line}\n{'_' * 32}\n{HEADER_BLOCKS[0]}\n\n{THEIRS}") == MINE


def test_a_rule_that_closes_a_proposal_stays_above_outlooks_headers():
    proposal = f"I propose:\n{'-' * 20}\nHats are blue.\n{'-' * 20}"
    assert text_of(f"{proposal}\n\n{HEADER_BLOCKS[0]}\n\n{THEIRS}") == proposal


def test_a_pasted_list_footer_does_not_hide_the_move_below_it():
    footer = f"{'_' * 47}\nGame mailing list\ngame@lists.example.org"
    assert text_of(f"Look:\n{footer}\n\n{MINE}\n{footer}").endswith(MINE)


def test_a_clear_signed_letter_is_read_without_its_armour():
    body = (
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- - Repeal rule 3.\n"
        "-----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----\n"
    )
    assert text_of(body) == "- Repeal rule 3."
