import json
from unicodedata import normalize

import pytest

from nomicbot.game.core import Fact
from nomicbot.game.core.records.state import Seal
from nomicbot.reading.lines import new_lines
from nomicbot.reading.moves.answering.disowning import disowns
from nomicbot.service.clerk import Clerk
from nomicbot.store.audit import audit, published
from tests.club import MONDAY, TRIO, letter
from tests.hosting.test_intake import SERVER, direct

FAILED = f"Authentication-Results: {SERVER}; spf=fail; dmarc=fail (p=NONE) header.from=example.org\n"


def names(club):
    return [player["name"] for player in club.state()["players"] if player["active"]]


@pytest.mark.parametrize(
    ("before", "sender", "text"),
    [
        ("STATUS", "Bob", "I forfeit the game."),
        ("RECEIPTS OFF", "Bob", "I forfeit the game."),
        ("STATUS", "Admin", "REMOVE PLAYER Bob"),
    ],
)
def test_whoever_is_forfeited_is_told_once_and_can_disown_it(club, before, sender, text):
    club.tell("Bob", before)
    earlier = len(club.sent_to("bob@example.org"))
    club.post(sender, text, vouched=sender == "Admin")
    [told] = club.sent_to("bob@example.org")[earlier:]
    number = " ".join(told.body.split()).partition("DISOWN ")[2].partition('"')[0]
    assert "officers have been told" in club.tell("Bob", f"DISOWN {number}")
    club.order(f"VOID MESSAGE {number}")
    assert names(club) == list(TRIO)


def test_a_post_that_fails_dmarc_is_neither_played_nor_relayed_until_it_is_confirmed(found):
    club = found(settings={"list": {"mode": "builtin"}, "proof": {"server": SERVER}})
    club.join(*TRIO)
    raw = direct(letter("Bob", "I forfeit the game.", club.now, headers=FAILED))
    earlier = club.sent_to("alice@example.org")
    request = club.deliver(raw, vouched=False)
    assert "Bob" in names(club) and club.sent_to("alice@example.org") == earlier
    club.reply("Bob", request, "CONFIRM", vouched=False)
    assert "Bob" not in names(club)
    club.deliver(direct(letter("Carol", "I forfeit the game.", club.now)), vouched=False)
    assert names(club) == ["Alice"]


def test_a_post_whose_signature_the_list_broke_needs_no_confirming(found):
    club = found(settings={"proof": {"server": SERVER}})
    headers = FAILED.replace("spf=fail", "spf=pass smtp.mailfrom=lists.example.org")
    club.post("Bob", "I join the game as Bob.", headers=headers, vouched=False)
    assert names(club) == ["Bob"]


def test_nobody_joins_under_an_officers_title(club):
    for name in (
        "The administrator",
        "ADMINISTRATOR 2",
        "The_Adminstrator",
        "Thе administrаtor",
        "Scribe",
        "Admin",
    ):
        assert "taken for an officer" in club.post("Eve", f'I join the game as "{name}".'), name
    assert "taken for an officer" in club.order("ADD PLAYER The scribe eve@example.org")
    assert "taken for an officer" in club.post("Bob", "I change my name to The Administrator.")
    club.join("Admin", "Scribbler")
    assert names(club) == [*TRIO, "Admin", "Scribbler"]


@pytest.mark.parametrize("name", ["Zoë", "राम"])
def test_a_decomposed_name_is_the_same_name(club, name):
    club.post("Zoe", f"I join the game as {normalize('NFD', name)}.")
    assert "is taken" in club.post("Eve", f"I join the game as {name}.")
    club.order(f"AWARD 3 points TO {normalize('NFD', name)}")
    assert club.scores()[name] == 3


def test_addresses_in_players_words_stay_out_of_the_record_which_still_passes_its_audit(club):
    text = 'Enact a new rule: "Meet@noon, at 3@1.50.\nzed@example.net brings cake."'
    club.adopt(text)
    club.post("Bob", "I call for judgement: { Is zed@example.net a player? }")
    club.order('RUN { award (a roll from 1 to 6 for "zed@example.net") points to "Zed". }')
    lines = [published(fact) for _, _, fact in club.store.facts(public_only=True)]
    assert "zed@" not in "".join(lines) and "Meet@noon, at 3@1.50.\\\\n[address] brings" in "".join(lines)
    assert not audit(lines, club.store.state[Seal].need(1).digest).faults
    assert "zed@example.net" in club.rule(30)["text"]


def test_a_fact_of_the_first_release_is_published_and_hashed_as_it_was():
    fact = Fact("Remarked", 1, '{"text":"zed@example.net"}', True, MONDAY)
    assert json.loads(published(fact))["data"] == fact.data


@pytest.mark.parametrize("list_id", ["other.example.net", "game.lists.example.org"])
def test_a_list_id_of_the_forgers_own_does_not_excuse_failing_dmarc(found, list_id):
    club = found(settings={"proof": {"server": SERVER}})
    club.join(*TRIO)
    club.tell("Bob", "I forfeit the game.", headers=f"{FAILED}List-Id: <{list_id}>\n", vouched=False)
    club.wait(hours=1)
    assert names(club) == list(TRIO)


@pytest.mark.parametrize("words", ["I did not write this!", "DISOWN", "What? I never left.\n\nBob"])
def test_plain_words_under_the_receipt_disown_a_message(club, words):
    receipt = club.post("Bob", "I forfeit the game.", vouched=False)
    answer = club.reply("Bob", receipt, words)
    assert "officers have been told" in answer and "NOT UNDERSTOOD" not in answer
    assert "was forged. Bob leaves the game." in club.queue()[0]


def test_a_notice_can_be_disowned_however_its_template_words_it(club):
    (club.folder / "templates").mkdir()
    (club.folder / "templates/left.j2").write_text('{% set subject = "Adieu" %}Vous êtes parti.')
    club.clerk = Clerk(club.settings, club.store)
    club.order("REMOVE PLAYER Bob")
    assert "officers have been told" in club.reply("Bob", club.last("Adieu"), "That was not me.")


@pytest.mark.parametrize(
    ("words", "denies"),
    [
        ("Hi, that wasn\u2019t me.", True),
        ("Not from me - someone has spoofed my address", True),
        ("This message is a forgery", True),
        ("Was that not me?", False),
        ("I didn't write it very well.", False),
        ("It was not forged.", False),
        ("If I did not write it, who did", False),
    ],
)
def test_only_a_plain_denial_disowns(words, denies):
    assert disowns(new_lines(words)) is denies
