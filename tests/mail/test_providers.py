"""How providers spell addresses, word their refusals and name authors."""

import pytest

from nomicbot.mail.addresses import mailbox_of
from nomicbot.mail.decode import decode, versions_of
from nomicbot.mail.refusals import blames_the_address
from nomicbot.mail.relay import with_byline
from tests.mail.post import message, multipart


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("ann.smith@gmail.com", "annsmith+nomic@googlemail.com", True),
        ("ann@me.com", "ann@icloud.com", True),
        ("ann_smith@proton.me", "ann.smith@pm.me", True),
        ("ann+nomic@outlook.com", "ann@outlook.com", True),
        ("ann.smith@outlook.com", "annsmith@outlook.com", False),
        ("ann@outlook.com", "ann@hotmail.com", False),
        ("ann+nomic@example.org", "ann@example.org", False),
    ],
)
def test_addresses_compare_as_their_provider_compares_them(one, other, same):
    assert (mailbox_of(one) == mailbox_of(other)) is same


@pytest.mark.parametrize(
    ("words", "blamed"),
    [
        ("5.1.1 <a@example.org>: Recipient address rejected: User unknown in relay recipient table", True),
        ("5.1.10 RESOLVER.ADR.RecipientNotFound", True),
        ("5.0.0 Requested action not taken: mailbox unavailable", True),
        ("5.0.0 This user doesn't have a yahoo.com account", True),
        ("5.1.1 <spam@full.example>: no such user", True),
        ("5.0.0 Message rejected", False),
        ("5.2.2 Mailbox full", False),
        ("5.1.8 Access denied, bad outbound sender", False),
        ("5.2.1 The user is receiving mail at a rate that prevents delivery", False),
        ("5.7.1 Recipient address rejected: blocked", False),
        ("mailbox unavailable. Try again later", False),
    ],
)
def test_only_a_fault_of_the_address_is_blamed_on_it(words, blamed):
    assert blames_the_address(words) is blamed


def test_groups_io_names_the_author_on_a_domain_of_its_own():
    listed = {"list_id": "<game.lists.example.org>"}
    assert decode(message(from_="ben=example.net@lists.example.org", **listed)).author == "ben@example.net"
    assert decode(message(from_="ben=example.net@evil.test", **listed)).author == "ben=example.net@evil.test"


@pytest.mark.parametrize(
    "raw",
    [
        message("Café".encode("cp1252"), content_type="text/plain; charset=iso-8859-1"),
        multipart("alternative", "\nCafé", "Content-Type: text/html\n\n<html><body>Café"),
        multipart("signed", "\nCafé", "Content-Type: application/pgp-signature\n\nx"),
    ],
)
def test_a_byline_shows_in_every_version_of_a_post(raw):
    for text in versions_of(with_byline(raw, "<Zoë>")):
        assert text.split() == ["[From", "<Zoë>]", "Café"]
