"""The bot as the list."""

import base64
import quopri
from dataclasses import replace

import pytest

from nomicbot.mail.searchable import squeezed
from tests.club import BOT, HATS, LIST, TRIO, letter
from tests.hosting.test_intake import BY_AUTHOR, SERVER, direct

MEMBERS = {"alice", "bob", "carol", "admin"}
KEY = "key-abcdefghij234567klmn"


@pytest.fixture
def hosted(found):
    def hosted(**proof):
        club = found(settings={"list": {"mode": "builtin"}, "proof": proof})
        club.join(*TRIO)
        return club

    return hosted


def post(club, name, text, **options):
    return club.deliver(direct(letter(name, text, club.now, **options)), vouched=False)


def readers(club, words):
    copies = [sent for sent in club.mail if " via " in sent.message["From"] and words in sent]
    return {address.partition("@")[0] for sent in copies for address in sent.recipients}


def bounce(club, sent, address):
    report = f"Final-Recipient: rfc822; {address}\nAction: failed\nStatus: 5.1.1\n"
    head = (
        f"From: MAILER-DAEMON@example.org\nTo: {BOT}\nSubject: Undelivered\nMessage-ID: <{club.now:%s}@x>\n"
    )
    club.deliver(f"{head}\n{report}\nMessage-ID: {sent.message['Message-ID']}\n".encode(), vouched=False)


def test_only_the_join_of_a_stranger_is_relayed_and_only_a_real_sender_is_told_why(hosted):
    club = hosted(server=SERVER)
    assert post(club, "Mallory", "Cheap watches.") is None
    assert "not a player's address" in post(club, "Dana", "Cheap watches.", headers=BY_AUTHOR)
    from_work = direct(letter("Alice", "Cheap watches.")).replace(b"alice@example.org", b"alice@work.test")
    assert "ADD ADDRESS alice@work.test" in club.deliver(from_work, vouched=False)
    receipt = post(club, "Dana", "I join the game as Alice.\n\nCheap watches.", headers=BY_AUTHOR)
    assert "is taken" in receipt and "has not gone to the list" in receipt
    assert readers(club, "Cheap watches") == set()
    post(club, "Dana", "I join the game as Dana.", headers=BY_AUTHOR)
    assert readers(club, "as Dana") == MEMBERS | {"dana"}


def test_nobody_is_subscribed_by_a_forger_an_officer_or_an_invitation(hosted):
    club = hosted(server=SERVER)
    request = post(club, "Dana", "I join the game as Dana.")
    club.order("ADD PLAYER Erin AT erin@example.org")
    club.order("INVITE fay@example.org AS Fay")
    post(club, "Alice", "Anyone there?")
    assert readers(club, "Anyone there") == MEMBERS
    club.reply("Dana", request, "CONFIRM", vouched=False)
    assert readers(club, "I join the game as Dana") == MEMBERS | {"dana"}
    club.reply("Erin", club.last("[Welcome]"), "Thanks!", vouched=False)
    club.reply("Mallory", club.last("[Invitation]"), "YES", vouched=False)
    club.reply("Fay", club.last("[Invitation]"), "No, thanks.", vouched=False)
    post(club, "Alice", "And now?")
    assert readers(club, "And now") == MEMBERS | {"dana", "erin"}
    assert "as Fay" in club.reply("Fay", club.last("[Invitation]"), "Yes", vouched=False)
    assert "Fay joins the game" in club.mail[-2]
    club.order("INVITE gil@example.org")
    taken = club.reply("Gil", club.last("[Invitation]"), "I join the game as Bob.", vouched=False)
    thread = f"References: {taken.message['References']}\nIn-Reply-To: {taken.message['Message-ID']}\n"
    assert "as Gil" in club.tell("Gil", "I join the game as Gil.", vouched=False, headers=thread)
    assert "already plays" in club.order("INVITE fay@example.org")
    assert "Only an officer" in club.tell("Alice", "INVITE hal@example.org")


def test_a_post_is_public_just_when_it_was_sent_to_the_list(hosted):
    club = hosted()
    private = letter("Alice", "For the bot.", public=False, headers=f"Delivered-To: {LIST}\n")
    club.deliver(private, vouched=False)
    club.deliver(
        letter("Alice", "Forged.").replace(f"To: {LIST}".encode(), f"To: {BOT}".encode()), vouched=False
    )
    assert readers(club, "For the bot") == readers(club, "Forged") == set()
    # With a List-Id of its own, a post must not make its moves unseen.
    club.post("Alice", 'I propose "Hush": { Hush. }', vouched=False)
    blind = letter("Bob", "Blind.", public=False, headers=f"X-Original-To: {LIST.upper()}\n")
    club.deliver(blind.replace(BOT.encode(), b"friend@example.org"), vouched=False)
    assert readers(club, "Hush") == readers(club, "Blind") == MEMBERS


def test_gmails_spellings_of_the_lists_address_are_the_list(found):
    club = found(
        settings={
            "bot": {"address": "a.b@gmail.com"},
            "list": {"address": "a.b+list@gmail.com", "mode": "builtin"},
        }
    )
    raw = direct(letter("Alice", "I join the game.")).replace(LIST.encode(), b"AB+list@googlemail.com")
    assert "You are now a player" in club.deliver(raw, vouched=False)


@pytest.mark.parametrize(
    "shown",
    [
        b"> key-\n> abcdefghij234567klmn",
        quopri.encodestring(b"x" * 66 + KEY.encode()),
        base64.encodebytes(b"x" * 50 + KEY.encode("utf-16")),
        base64.encodebytes(b"Subject: x\n\n" + base64.encodebytes(KEY.encode() * 2)),
        b"<b>KEY-ABCDEFGHIJ<wbr>234567KLMN</b>",
        b"Subject: =?utf-8?b?a2V5LWFiY2RlZmdo?=\n =?utf-8?b?aWoyMzQ1NjdrbG1u?=",
    ],
)
def test_a_key_is_found_however_it_is_encoded(shown):
    assert KEY in squeezed(b"From: a@example.org\n\n" + shown + b"\n")


def test_a_key_is_void_before_the_post_that_shows_it_is_relayed(hosted):
    club = hosted()
    request = club.tell("Admin", "AWARD 50 points TO Bob", vouched=False)
    parts = (
        "--b\n\nLook at this.\n--b\nContent-Type: application/x-mail\nContent-Transfer-Encoding: base64\n\n"
    )
    raw = direct(letter("Admin", f"{parts}{base64.encodebytes(request.raw).decode()}--b--"))
    club.deliver(raw.replace(b"text/plain; charset=utf-8", b"multipart/mixed; boundary=b"), vouched=False)
    assert readers(club, "Look at this") == MEMBERS
    assert "nothing for this message to confirm" in club.reply("Admin", request, "CONFIRM", vouched=False)
    request = club.tell("Admin", "AWARD 50 points TO Bob", vouched=False)
    club.reply("Admin", request, "CONFIRM", public=True, vouched=False)
    assert "key-" not in next(sent for sent in reversed(club.mail) if len(sent.recipients) > 1).subject
    assert club.scores()["Bob"] == 0


def test_in_strict_mode_a_post_goes_out_when_it_is_confirmed(hosted):
    club = hosted(strict=True)
    club.put_to_vote(HATS)
    for text in ("Just talk.", "I vote AGAINST proposal 1."):
        request = post(club, "Bob", text)
        assert readers(club, text) == set()
        assert "has gone to the list" in club.reply("Bob", request, "CONFIRM\n\nPsst.", vouched=False)
        assert readers(club, text) == MEMBERS
    assert (club.proposal(1)["votes"], readers(club, "Psst")) == ({"Bob": "against"}, set())


def test_a_reader_gets_the_posts_cannot_post_and_leaves_with_one_click_from_apple_mail(hosted):
    club = hosted()
    club.tell("Rita", "SUBSCRIBE")
    assert "has not gone to the list" in post(club, "Rita", "May I?")
    post(club, "Alice", "Hello.")
    assert (readers(club, "May I"), readers(club, "Hello")) == (set(), MEMBERS | {"rita"})
    subject = club.mail[-1].message["List-Unsubscribe"].partition("=")[2].strip(">").replace("%20", " ")
    club.tell("Bob", "Sent by a program.", subject="UNSUBSCRIBE leave-aaaaaaaaaaaa", vouched=False)
    club.tell(
        "Rita", "Sent by a program.", subject=subject, vouched=False, headers="Auto-Submitted: auto-replied\n"
    )
    post(club, "Alice", "Goodbye.")
    assert readers(club, "Goodbye") == MEMBERS


def test_an_address_that_keeps_bouncing_gets_no_mail_until_it_writes(hosted):
    club = hosted()
    club.put_to_vote(HATS)
    ballot = club.last("[Ballot]")
    forged = replace(ballot, raw=b"Message-ID: <never@example.org>\n\n")
    for _ in range(3):
        bounce(club, ballot, "bob@example.org")
        bounce(club, forged, "carol@example.org")
        club.wait(days=1)
    bounce(club, club.last("[Test]"), "bob@example.org")
    post(club, "Alice", "Hello.")
    assert readers(club, "Hello") == MEMBERS - {"bob"}
    assert ["Bob at bob@example.org keeps bouncing" in item for item in club.queue()] == [True]
    post(club, "Bob", "I am back.")
    assert (readers(club, "I am back"), club.queue()) == (MEMBERS, [])
    club.order("INVITE typo@example.org")
    bounce(club, club.last("[Invitation]"), "typo@example.org")
    assert "The invitation to typo@example.org bounced" in club.queue()[0]


def test_a_member_who_forges_bounces_cuts_nobody_off(hosted):
    club = hosted()
    club.put_to_vote(HATS)
    for _ in range(4):
        for _ in range(3):
            bounce(club, club.last("[Ballot]"), "bob@example.org")
        club.wait(days=1)
    post(club, "Alice", "Hello.")
    assert readers(club, "Hello") == MEMBERS
    assert [sent.recipients for sent in club.mail if "[Test]" in sent.subject] == [("bob@example.org",)] * 2


def test_refusals_count_against_an_address_once_a_day(hosted):
    club = hosted()
    for day, members in enumerate([MEMBERS, MEMBERS, MEMBERS - {"bob"}]):
        for _ in range(3):
            club.clerk.refused_for_good("bob@example.org", "550 5.1.1 No such user", club.now)
        post(club, "Alice", f"Day {day}.")
        assert readers(club, f"Day {day}") == members
        club.wait(days=1)


def test_a_reply_under_a_receipt_is_told_that_nobody_saw_it(hosted):
    club = hosted()
    receipt = post(club, "Bob", 'I propose "Capes": { Capes. }')
    assert club.reply("Bob", receipt, "Thanks!") is None
    assert LIST in club.reply("Bob", receipt, "I hope that you all like capes as much as I do.")


def test_a_player_is_known_by_any_spelling_that_the_provider_allows(hosted):
    club = hosted()
    club.order("INVITE dana.smith@gmail.com AS Dana")
    parent = f"In-Reply-To: {club.last('[Invitation]').message['Message-ID']}\n"
    for address, text in ("danasmith@gmail.com", "YES"), ("d.anasmith@googlemail.com", "I forfeit the game."):
        raw = direct(letter("Dana", text, club.now, headers=parent))
        club.deliver(raw.replace(b"dana@example.org", address.encode()), vouched=False)
    assert [each["active"] for each in club.state()["players"] if each["name"] == "Dana"] == [False]


def test_bounces_that_are_months_apart_do_not_add_up(hosted):
    club = hosted()
    for _ in range(3):
        bounce(club, club.mail[0], "bob@example.org")
        club.wait(days=31)
    post(club, "Alice", "Hello.")
    assert readers(club, "Hello") == MEMBERS


def test_in_shadow_mode_nothing_is_sent_but_to_the_administrator(found):
    club = found(settings={"list": {"mode": "builtin", "shadow": True}}, scribe="scribe@example.org")
    club.join(*TRIO)
    club.put_to_vote(HATS)
    club.order("INVITE dana@example.org")
    club.tell("Bob", "I vote AGAINST proposal 1.", vouched=False)
    club.tell("Carol", "I vote AGAINST proposal 9.")
    post(club, "Carol", "I vote FOR proposal 7.")
    club.wait(days=8)
    owed = club.store.outbox.due(club.now, 1000)
    assert {address for mail in owed for address in mail.recipients} == {"admin@example.org"}
    assert "no proposal 7" in club.last("[Shadow] For carol@example.org")
    assert not any("proposal 9" in sent for sent in club.sent_to("admin@example.org"))
    assert club.last("[Shadow] [Result]")


def test_a_person_the_bot_and_a_list_never_share_an_address(club):
    orders = [f"MAKE {address} UNOFFICIAL" for address in ("admin@example.org", "bob@example.org", BOT)]
    for address in (BOT, LIST):
        orders += [f"ADD ADDRESS {address} FOR Bob", f"ADD PLAYER Dana AT {address}"]
        orders += [f"HAND OVER TO {address}", f"INVITE {address}"]
    assert club.order("\n".join(orders)).body.count("NOT RECORDED") == len(orders)


def test_someone_invited_who_shows_no_name_joins_under_that_of_the_address(hosted):
    club = hosted()
    club.order("INVITE cat@example.org")
    thread = f"In-Reply-To: {club.last('[Invitation]').message['Message-ID']}\n"
    nameless = letter("Cat", "Yes please!", public=False, headers=thread).replace(b"From: Cat ", b"From: ")
    assert "You are now a player, as Cat" in club.deliver(nameless, vouched=False)
