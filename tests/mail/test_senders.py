"""Authors, proof, robots and duplicates."""

from datetime import UTC, datetime

import pytest

from nomicbot.mail.decode import decode
from nomicbot.mail.letter import Trust
from tests.mail.post import FIXTURES, message, multipart

LIST, ALICE, MALLORY = "game@lists.example.org", "alice@example.org", "mallory@example.net"
TRUST = Trust(frozenset([LIST]), "mx.example.com", own=frozenset(["bot@example.com"]))
REWRITTEN = {"from_": f"Alice via Game <{LIST}>", "list_id": "<game.lists.example.org>"}
MAILMAN = REWRITTEN | {"x_mailman_version": "3.3.10"}
POSTS = [path for path in sorted(FIXTURES.glob("lists/*.eml")) if "digest" not in path.name]


@pytest.mark.parametrize("path", POSTS, ids=lambda path: path.stem)
def test_the_author_is_found_behind_a_real_list_and_a_forger_is_not_taken_for_her(path):
    letter = decode(path.read_bytes(), Trust(server="mx.nomic.test"))
    assert letter.text in ("I vote FOR proposal 301.", "Je vote POUR café.")
    assert not letter.authenticated
    if "arc-forge" not in path.name:  # There From itself is forged, and only proof can tell.
        assert (letter.author == "alice@a.test") != ("forge" in path.name)


@pytest.mark.parametrize(
    ("headers", "author"),
    [
        ({"from_": "ALICE@Example.org (Alice)"}, ALICE),
        ({"from_": "Smith, Alice <alice@example.org>"}, ALICE),
        ({"from_": "alice at example.org (Alice)"}, ALICE),
        ({"from_": f'"<{ALICE}>" <{MALLORY}>'}, MALLORY),
        ({"from_": f"{ALICE} <{MALLORY}>"}, MALLORY),
        ({"from_": f"=?utf-8?q?=3Calice=40example.org=3E?= <{MALLORY}>"}, MALLORY),
        ({"from_": f'"x"{ALICE}'}, None),
        ({"from_": f"{ALICE}, {MALLORY}"}, None),
        ({"top": f"From: {MALLORY}\n"}, None),
        ({"from_": "a@"}, None),
        ({"from_": MALLORY, "reply_to": ALICE, "x_original_from": ALICE}, MALLORY),
        (REWRITTEN, None),
        (REWRITTEN | {"x_original_from": ALICE, "reply_to": "work@example.org"}, ALICE),
        (REWRITTEN | {"x_original_from": ALICE, "x_original_sender": MALLORY}, None),
        (MAILMAN | {"x_original_from": ALICE, "reply_to": MALLORY}, None),
        (MAILMAN | {"reply_to": f"{ALICE}, {LIST}", "cc": MALLORY}, None),
        (MAILMAN | {"reply_to": LIST, "cc": f"bot@example.com, {ALICE}"}, ALICE),
        (MAILMAN | {"reply_to": ALICE, "cc": "bob@example.org"}, ALICE),
        ({"from_": "alice=example.org@groups.io"}, "alice=example.org@groups.io"),
    ],
)
def test_the_author_is_the_only_candidate_or_nobody(headers, author):
    assert decode(message(**headers), TRUST).author == author


def test_groups_io_folds_the_author_into_its_own_address():
    raw = message(
        from_='"Alice via groups.io" <alice=example.org@groups.io>', list_post="<mailto:g@groups.io>"
    )
    assert (decode(raw).author, decode(raw).name) == (ALICE, "Alice")


def test_an_attached_message_cannot_pose_as_the_lists_wrapping():
    inner = "Content-Type: message/rfc822\n\n" + message("I forfeit the game.").decode()
    letter = decode(multipart("mixed", inner, **MAILMAN, reply_to=MALLORY), TRUST)
    assert (letter.author, letter.text) == (MALLORY, "")


@pytest.mark.parametrize(
    ("results", "proved"),
    [
        (["mx.example.com; dmarc=pass (p=none) header.from=example.org"], True),
        (["MX.example.com 1;\n dkim=pass header.i=@example.org"], True),
        (["other.example.com; dkim=none", "mx.example.com; dkim=pass header.d=example.org"], True),
        (["mx.example.com; dkim=fail", "mx.example.com; dkim=pass header.d=example.org"], False),
        (["mx.example.com.evil.test; dkim=pass header.d=example.org"], False),
        (["mx.example.com; dkim=pass header.d=ample.org"], False),
        (["mx.example.com; dkim=pass header.d=lists.example.org"], False),
        (["mx.example.com; spf=pass smtp.mailfrom=example.org"], False),
        (["mx.example.com; arc=pass (i=1; dkim=pass header.d=example.org )"], False),
        (['mx.example.com; spf=fail smtp.mailfrom="; dkim=pass header.d=example.org "@evil.test'], False),
        (["dmarc=pass header.from=example.org"], False),
    ],
)
def test_proof_is_an_aligned_pass_in_the_trusted_servers_topmost_header(results, proved):
    raw = message(top="".join(f"Authentication-Results: {each}\n" for each in results))
    assert decode(raw, TRUST).authenticated == proved
    assert not decode(raw).authenticated


def test_a_server_without_a_name_is_believed_only_at_the_very_top():
    passed = "Authentication-Results: spf=none; dmarc=pass action=none header.from=example.org\n"
    assert decode(message(top=passed), Trust(server="*")).authenticated
    assert not decode(
        message(top="Authentication-Results: spf=fail\n" + passed), Trust(server="*")
    ).authenticated


def test_a_lists_signature_vouches_for_the_list_and_not_for_its_neighbour():
    results = "mx.example.com; dkim=pass header.d=example.org"
    letter = decode(message(authentication_results=results, list_id="<game.lists.example.org>"), TRUST)
    assert (letter.authenticated, letter.vouched_domains) == (False, {"example.org"})


@pytest.mark.parametrize(
    ("headers", "automatic"),
    [
        ({"auto_submitted": "auto-generated"}, True),
        ({"return_path": "<>"}, True),
        ({"content_type": "multipart/report; boundary=b"}, True),
        ({"from_": "MAILER-DAEMON@example.org (Mail Delivery System)"}, True),
        ({"from_": "MAILER-DAEMON (Mail Delivery System)"}, True),
        ({"from_": "game-bounces@lists.example.org"}, True),
        ({"x_failed_recipients": "bob@example.org"}, True),
        ({"subject": "Automatic reply: Hats"}, True),
        ({"subject": "Digest for game@googlegroups.com - 2 updates in 1 topic"}, True),
        ({"auto_submitted": "No (a person)"}, False),
        ({"precedence": "bulk", "return_path": "<game-bounces@lists.example.org>"}, False),
        ({"subject": "Out of office: my votes"}, False),
        ({"subject": "Re: Game Digest, Vol 1, Issue 2"}, False),
        ({"from_": "The Postmaster <alice@example.org>"}, False),
    ],
)
def test_robots_are_told_from_people(headers, automatic):
    assert decode(message(**headers), TRUST).automatic == automatic


@pytest.mark.parametrize("kind", ["mime", "plain"])
def test_a_digest_has_no_text(kind):
    letter = decode((FIXTURES / f"lists/mailman-digest-{kind}.eml").read_bytes())
    assert (letter.automatic, letter.lines) == (True, ())


def test_a_bounce_names_only_the_addresses_that_failed_for_good():
    outcomes = [("gone", "failed", "5.1.1"), ("slow", "delayed", "4.4.1"), ("full", "failed", "5.2.2")]
    status = "Content-Type: message/delivery-status\n\n" + "\n".join(
        f"Final-Recipient: rfc822; {name}@example.org\nAction: {action}\nStatus: {code}\n"
        for name, action, code in outcomes
    )
    letter = decode(
        multipart("report", status, "Content-Type: text/rfc822-headers\n\nMessage-ID: <sent@bot>")
    )
    assert (letter.bounced, letter.bounced_id) == (("gone@example.org",), "<sent@bot>")


def test_the_thread_ends_with_the_parent_and_the_time_is_the_servers():
    received = "Received: by mx; Wed, 10 Jan 2024 01:00:00 +0100\nReceived: by me; 1 Jan 2099 00:00 +0000\n"
    letter = decode(message(top=received, references="<b@x> <a@x>", in_reply_to="<b@x> (Bob's letter)"))
    assert letter.thread == ("<a@x>", "<b@x>")
    assert letter.time == datetime(2024, 1, 10, tzinfo=UTC)


FOOTERS = [
    f"{'_' * 47}\nGame mailing list -- {LIST}\nTo unsubscribe write to game-leave@lists.example.org\n",
    f"\n{'_' * 47}\nGame mailing list\n{LIST}\nhttps://lists.example.org/listinfo/game\n",
    "\n\n-- \nYou received this message because you are subscribed to Game.\nWrite to leave@example.org.\n",
    "\n\n-=-=-=-=-=-=-=-=-=-=-=-\nGroups.io Links:\nhttps://groups.io\n-=-=-=-=-=-=-=-=-=-=-=-\n",
    "\n---\nTo unsubscribe, write to sympa@lists.example.org\n",
    "\n-- \nAny words at all\n",
]


@pytest.mark.parametrize("footer", FOOTERS)
@pytest.mark.parametrize(
    "body",
    [
        "I vote FOR 12",
        "FOR\n\n> Proposal 12",
        "FOR\n--\nAlice",
        "I propose:\n---\nHats\n---",
        "> Only a quote",
    ],
)
def test_a_direct_copy_and_the_lists_copy_have_one_fingerprint(body, footer):
    direct = decode(message(body, subject="Re: Hats"), TRUST)
    listed = decode(message(body + footer, subject="[Game] Re: Hats", **MAILMAN, reply_to=ALICE), TRUST)
    assert (listed.fingerprint, listed.text) == (direct.fingerprint, direct.text)


def test_a_wrapped_copy_has_the_fingerprint_of_the_letter_inside():
    inner = "Content-Type: message/rfc822\n\n" + message("FOR").decode()
    raw = multipart("mixed", inner, "\nAny footer", **MAILMAN, reply_to=ALICE, message_id="<new@list>")
    assert decode(raw, TRUST).fingerprint == decode(message("FOR"), TRUST).fingerprint


@pytest.mark.parametrize("message_id", ["<1@example.org>", None])
def test_different_letters_differ_even_with_one_message_id(message_id):
    changes = [
        {},
        {"body": "> Proposal 12\nAGAINST"},
        {"body": "> Proposal 13\nFOR"},
        {"body": "> Proposal 1\n2 FOR"},
        {"from_": MALLORY},
        {"subject": "Boots"},
        {"in_reply_to": "<ballot@bot>"},
        {"date": "Tue, 09 Jan 2024 10:00:01 +0000"},
    ]
    usual = {"body": "> Proposal 12\nFOR", "message_id": message_id}
    assert len({decode(message(**usual | change)).fingerprint for change in changes}) == len(changes)


def test_votes_on_1_and_2_differ_from_a_vote_on_12():
    assert decode(message("FOR 1 2")).fingerprint != decode(message("FOR 12")).fingerprint
