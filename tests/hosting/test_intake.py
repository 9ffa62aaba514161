"""What the bot believes of live mail, for which nobody vouches."""

from datetime import timedelta

import pytest

from nomicbot.service import clerk
from tests.club import BOT, HATS, LIST, TRIO, letter

SERVER = "mx.example.org"


def stamp(verdict, server=SERVER):
    return f"Authentication-Results: {server}; {verdict}\n"


BY_LIST = stamp("dkim=pass header.d=lists.example.org")
BY_AUTHOR = stamp("dmarc=pass header.from=example.org")


def voting(found, **settings):
    club = found(settings=settings)
    club.join(*TRIO)
    club.put_to_vote(HATS)
    return club


def direct(raw):
    return raw.replace(b"List-Id: <game.lists.example.org>\n", b"")


def test_without_a_trusted_server_a_list_id_is_believed_and_the_player_is_told_how_to_disown(club):
    receipt = club.post(
        "Alice", 'I propose "Hats": { Hats. }', vouched=False, headers="Reply-To: m@evil.test\n"
    )
    assert club.proposal(1)["author"] == "Alice"
    assert receipt.recipients == ("alice@example.org",)
    assert "DISOWN" in receipt


def test_with_a_trusted_server_a_list_id_counts_only_on_that_servers_word(found):
    club = voting(found, proof={"server": SERVER})
    planted = stamp("dkim=none") + BY_LIST
    for forged in ("", planted, stamp("dkim=pass header.d=evil.test"), BY_LIST.replace(SERVER, "evil.test")):
        assert club.post("Bob", 'I propose "Mine": { All mine. }', vouched=False, headers=forged) is None
        assert club.fate == "held"
    assert sum("Post it again" in sent for sent in club.wait(minutes=11)) == 4
    assert len(club.state()["proposals"]) == 1
    club.post("Bob", 'I propose "Capes": { Capes. }', vouched=False, headers=BY_LIST)
    assert club.proposal(2)["title"] == "Capes"


def test_a_direct_copy_waits_ten_minutes_for_the_lists_and_the_two_count_once(found):
    club = voting(found)
    post = letter("Bob", 'I propose "Capes": { Capes. }', club.now)
    assert club.deliver(direct(post), vouched=False) is None
    assert club.wait(minutes=9) == []
    assert "Proposal 2 is recorded" in club.deliver(post, vouched=False)
    club.deliver(direct(post), vouched=False)
    assert (club.fate, club.wait(minutes=20), len(club.state()["proposals"])) == ("repeated", [], 2)


def test_a_direct_copy_that_comes_alone_counts_once_and_is_shown_to_the_list(found):
    club = voting(found)
    post = letter("Bob", 'I propose "Capes": { Capes. }', club.now)
    club.deliver(direct(post), vouched=False)
    club.deliver(direct(letter("Bob", "Nice weather.", club.now)), vouched=False)
    assert club.wait(minutes=9) == []
    (copy,) = [sent for sent in club.wait(minutes=2) if "[Copy]" in sent.subject]
    assert copy.recipients == (LIST,) and "{ Capes. }" in copy
    club.deliver(post, vouched=False)
    assert (club.fate, len(club.state()["proposals"])) == ("repeated", 2)


def test_a_forged_command_or_private_vote_changes_nothing_and_reserves_nothing(found):
    club = voting(found)
    before = club.state()
    command = club.tell("Admin", "AWARD 50 points TO Bob", vouched=False, headers=BY_AUTHOR)
    club.post("Admin", "AWARD 50 points TO Bob", vouched=False)
    club.tell("Carol", "UNSUBSCRIBE", vouched=False)
    vote = club.tell("Alice", "I vote AGAINST proposal 1.", vouched=False)
    assert (command.recipients, vote.recipients) == (("admin@example.org",), ("alice@example.org",))
    club.reply("Bob", command, "CONFIRM", vouched=False)
    club.tell("Admin", "CONFIRM", subject=f"Re: [key-{'a' * 20}]", vouched=False)
    club.reply("Admin", command, "I am away until Monday.", vouched=False)
    assert club.state() | {"game": None} == before | {"game": None}
    club.post("Alice", "I vote FOR proposal 1.", vouched=False)
    assert club.proposal(1)["votes"] == {"Alice": "for"}


def test_only_an_aligned_pass_in_the_servers_topmost_header_is_proof(found):
    club = voting(found, proof={"server": SERVER})
    for weak in (
        stamp("spf=pass smtp.mailfrom=example.org"),
        stamp("dkim=pass header.d=evil.test"),
        stamp("dmarc=fail header.from=example.org") + BY_AUTHOR,
    ):
        assert "CONFIRM" in club.tell("Alice", "I vote FOR proposal 1.", vouched=False, headers=weak)
    assert club.proposal(1)["votes"] == {}
    club.tell("Alice", "I vote FOR proposal 1.", vouched=False, headers=BY_AUTHOR)
    club.tell(
        "Admin", "AWARD 5 points TO Bob", vouched=False, headers=stamp("dkim=pass header.d=example.org")
    )
    assert (club.proposal(1)["votes"], club.scores()["Bob"]) == ({"Alice": "for"}, 5)


def test_in_strict_mode_a_public_move_waits_for_proof_too(found):
    club = voting(found, proof={"strict": True})
    request = club.post("Bob", "I vote FOR proposal 1.", vouched=False)
    assert club.proposal(1)["votes"] == {}
    club.reply("Bob", request, "CONFIRM", vouched=False)
    assert club.proposal(1)["votes"] == {"Bob": "for"}


@pytest.mark.parametrize("mode", ["builtin", "external"])
@pytest.mark.parametrize("answer", ["I am away.", "Ticket {} is open.", "HELP"])
def test_two_auto_responders_without_the_signs_of_one_cannot_keep_the_bot_talking(
    found, monkeypatch, mode, answer
):
    monkeypatch.setattr("nomicbot.service.hosting.rations.MOST_REPLIES_AN_HOUR", 5)
    monkeypatch.setattr("nomicbot.service.hosting.relaying.MOST_POSTS_AN_HOUR", 5)
    club = found(settings={"list": {"mode": mode}})
    club.join("Alice", "Bob")
    read = len(club.mail)
    club.post("Alice", "STATUS", vouched=False)
    while read < len(club.mail):
        sent, read = club.mail[read], read + 1
        assert read < 60
        for name in ("Alice", "Bob"):
            if f"{name.lower()}@example.org" in sent.recipients:
                public = sent.message["Reply-To"] == LIST
                club.reply(name, sent, answer.format(read), public=public, vouched=False)
    assert club.fate == "played"


def test_a_robot_that_bears_the_signs_is_never_answered_and_the_bots_own_mail_is_ignored(club):
    assert (
        club.post("Alice", "I forfeit the game.", vouched=False, headers="Auto-Submitted: auto-replied\n")
        is None
    )
    assert club.fate == "automatic"
    club.post("Alice", "I forfeit the game.", vouched=False, headers=f"X-Nomicbot-Loop: {BOT}\n")
    assert club.fate == "ignored"
    assert all(player["active"] for player in club.state()["players"])


def test_each_sender_has_a_limit_that_leaves_the_others_alone(club, monkeypatch):
    monkeypatch.setattr(clerk, "MOST_LETTERS_AN_HOUR", 3)
    receipts = [club.post("Alice", f'I propose "P{n}": {{ Hats. }}', vouched=False) for n in range(3)]
    assert "more than 3 messages in an hour" in receipts[-1]
    assert "Proposal 3 is recorded" in club.post("Bob", 'I propose "Capes": { Capes. }', vouched=False)
    assert any("set aside" in item for item in club.queue())
    club.now += timedelta(hours=1)
    assert "is recorded" in club.post("Alice", 'I propose "Again": { Hats. }', vouched=False)
