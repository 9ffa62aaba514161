"""Daily digests, the provider's quota, and the limits on replies."""

import pytest

from nomicbot.service.hosting import rations
from nomicbot.store import Priority
from tests.club import HATS, LIST, TRIO, letter
from tests.hosting.test_builtin import post

BOB = "bob@example.org"


@pytest.fixture
def hosted(found):
    def hosted(**smtp):
        club = found(settings={"list": {"mode": "builtin"}, "smtp": smtp})
        club.join(*TRIO)
        deliver_all(club)
        club.wait(days=1, minutes=1)
        return club

    return hosted


def deliver_all(club):
    for mail in club.store.outbox.due(club.now, 10_000):
        club.store.outbox.record(mail.id, club.now, delivered=mail.recipients)


def ask(club, name, text="RULE 1", **options):
    return club.tell(name, text, vouched=False, **options)


def test_digest_on_gives_one_mail_a_day_apart_from_what_needs_an_answer(hosted):
    club = hosted()
    club.tell("Bob", "DIGEST ON")
    before = len(club.sent_to(BOB))
    post(club, "Carol", "> Hats?\n> Or caps?\nCaps, <b>surely</b>.", subject="Headwear")
    club.put_to_vote(HATS, "Bob")
    club.wait(days=1)
    ballot, digest = club.sent_to(BOB)[before:]
    assert "[Ballot]" in ballot and digest.recipients == (BOB,) and digest.message["Reply-To"] == LIST
    assert "Carol: Headwear > Or caps? Caps, <b>surely</b>." in digest
    assert "[Proposal] Proposal 1" in digest and "This was message" in digest
    assert "alice@example.org" in club.last("[Proposal]").recipients
    club.tell("Bob", "digest off")
    post(club, "Carol", "Hello again.")
    assert "Hello again." in club.sent_to(BOB)[-1]


def test_a_crowded_day_stays_within_the_quota_and_loses_nothing(hosted):
    club = hosted(host="127.0.0.1", per_day=90)
    before = len(club.mail)
    for number in range(30):
        post(club, TRIO[number % 3], f"Remark {number}.")
    club.put_to_vote(HATS)
    assert "CONFIRM" in ask(club, "Bob", "I vote FOR proposal 1.")
    assert BOB in club.last("[Ballot]").recipients
    assert "held by the quota" in rations.Rations(club.settings, club.store).status(club.now)["Daily"]
    club.wait(hours=23)
    assert sum(len(sent.recipients) for sent in club.mail[before:]) <= 90
    for number in range(30):
        assert sum(f"Remark {number}." in sent for sent in club.sent_to(BOB)) == 1
    smaller = rations.Rations(club.settings, club.store)
    smaller.quota = 20
    assert "more is held by the quota" in smaller.status(club.now)["Quota"]


def test_questions_use_up_nothing_that_a_move_needs(club, monkeypatch):
    monkeypatch.setattr(rations, "MOST_REPLIES_AN_HOUR", 2)
    club.put_to_vote(HATS)
    assert [bool(ask(club, "Bob")) for _ in range(3)] == [True, True, False]
    assert "NOT RECORDED" in ask(club, "Bob", "I vote FOR proposal 9.")
    assert "CONFIRM" in ask(club, "Bob", "I vote FOR proposal 1.")
    assert list(club.store.outbox.all())[-1].priority is Priority.OFFICIAL


def test_strangers_share_a_budget_of_which_some_is_kept_for_joining(hosted):
    club = hosted()
    assert sum(bool(ask(club, f"Mal+{n}")) for n in range(12)) == rations.MOST_TO_ONE_STRANGER
    assert sum(bool(ask(club, f"Stranger{n}")) for n in range(20)) == 15
    assert "CONFIRM" in ask(club, "Dana", "SUBSCRIBE")
    assert ask(club, "Bob") and "now a player" in post(club, "Erin", "I join the game as Erin.")
    club.wait(days=1)
    assert ask(club, "Mal")


def test_strangers_share_a_budget_of_bytes(club, monkeypatch):
    monkeypatch.setattr(rations, "MOST_BYTES_TO_STRANGERS", 5000)
    answer = ask(club, "Mal", "\n".join(f"RULES AS OF 2099-01-0{day}" for day in range(1, 7)))
    assert answer.body.count("The rules as of") == 3 and "Ask the rest later" in answer
    assert ask(club, "Other") is None


def test_spam_gets_nothing(club):
    for headers in "Precedence: bulk\n", "List-Unsubscribe: <mailto:u@shop.test>\n", "X-Spam-Flag: YES\n":
        assert ask(club, "Shop", "RULE 1\n\nUNSUBSCRIBE", headers=headers) is None
        assert ask(club, "Bob", headers=headers)
    assert ask(club, "Team-NoReply") is None and ask(club, "Shop")
    for name, text, answered in ("Spam", "HELP", False), ("Dana", "I join the game as Dana.", True):
        raw = letter(name, text, public=answered)
        club.clerk.receive(raw, club.now, processed=club.now, via="imap", junk=True)
        assert any(f"{name.lower()}@example.org" in sent.recipients for sent in club.wait()) is answered
