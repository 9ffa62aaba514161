import re
from datetime import timedelta
from hashlib import sha256

from nomicbot.game.core.dice import LINKS, Chance, check_draw
from tests.club import HATS, LIST, TRIO, letter


def test_the_dice_can_be_recomputed_from_the_lists_mail_alone(club):
    club.post("Alice", "I call for judgement: { Hats are legal. }")
    club.wait(weeks=2)
    promised = re.search(r"[0-9a-f]{64}", club.sent_to(LIST)[0].body)[0]
    mail = "\n".join(sent.body for sent in club.sent_to(LIST))
    draws = re.findall(r'Draw \d+, "(.*)": (.*)\n  from (.*)\n  link (\w+)', mail)
    assert len(draws) == 7
    for purpose, outcome, candidates, link in draws:
        assert sha256(link.encode()).hexdigest() == promised
        choices = candidates.split(", ")
        assert choices[int(sha256(f"{link} {purpose}".encode()).hexdigest(), 16) % len(choices)] == outcome
        promised = link
    assert club.scores()["Bob"] == sum(int(draw[1]) for draw in draws if draw[0] == "points for Bob")


def test_a_used_up_chain_commits_to_the_next():
    chance = Chance("secret")
    commitment = chance.commitment()
    for number in range(1, LINKS + 3):
        draw = chance.draw(number, "a test", ("heads", "tails"))
        assert check_draw(commitment, draw)
        commitment = draw.commitment
    assert not check_draw(commitment, Chance("another").draw(LINKS + 3, "a test", ("heads", "tails")))


def test_those_who_reach_the_goal_in_one_award_win_together(club):
    club.order("AWARD 99 points TO Alice\nAWARD 99 points TO Carol")
    club.wait(weeks=1)
    assert "under rule 15" in club.last("[Win] Alice and Carol win")


def test_the_weekly_report_is_followed_by_the_ruleset_only_when_it_changed(club):
    club.adopt(HATS)
    club.put_to_vote("Repeal rule 29.")
    club.post("Alice", "I call for judgement: { Hats are legal. }")
    (first,) = (sent for sent in club.wait(days=2) if "[Rules]" in sent.subject)
    assert all(words in first for words in ("Carol", "Proposal 2", "CFJ 1", "hash of the public record"))
    assert not any("[Rules]" in sent.subject for sent in club.wait(weeks=1))


def test_after_an_outage_timely_votes_count_and_are_judged_by_the_old_rules(club):
    club.put_to_vote("Repeal rule 18.", "Alice")
    back = club.now + timedelta(weeks=3)
    for days, sender, text in [
        (1, "Bob", "I vote FOR proposal 1."),
        (5, "Carol", "I vote AGAINST proposal 1."),
        (9, "Dave", "I join the game as Dave."),
        (10, "Bob", f"I propose: {{ {HATS} }}\n\nI call for a vote on it."),
    ]:
        club.clerk.receive(letter(sender, text), club.now + timedelta(days=days), processed=back, via="imap")
    club.now = back
    club.clerk.tick(back)
    mail = club.wait(minutes=10)
    assert club.proposal(1)["votes"] == {"Alice": "for", "Bob": "for"}
    assert (club.proposal(1)["status"], club.proposal(2)["author"]) == ("adopted", "Bob")
    assert "Repealed by proposal 1 (Alice), 23 January 2024" in club.tell("Bob", "RULE 18")
    dice = [sent for sent in mail if "[Dice]" in sent.subject]
    assert ["points for Dave" in sent for sent in dice] == [False, True, True]
    assert not any("[Reminder]" in sent.subject for sent in mail)
    assert "went out late" in next(sent for sent in mail if "[Officers]" in sent.subject)


def test_votes_close_in_number_order_and_before_the_dice(club):
    club.wait(days=2)
    for _ in range(9):
        club.put_to_vote(HATS)
    club.put_to_vote("Repeal rule 25.", *TRIO)
    (results,) = (sent for sent in club.wait(days=4) if "[Result]" in sent.subject)
    assert re.findall(r"(?m)^Proposal (\d+):", results.body) == [str(number) for number in range(1, 11)]
    assert not any(club.scores().values())


def test_a_message_that_crashes_is_set_aside_and_can_be_retried(club, monkeypatch):
    club.may_fail = True
    with monkeypatch.context() as patch:
        patch.setattr("nomicbot.game.proposals.proposing.record_preview", lambda *_: 1 / 0)
        club.post("Alice", f"I propose: {{ {HATS} }}")
    number = club.store.next_entry - 1
    assert (club.fate, club.state()["proposals"]) == ("failed", [])
    assert "set aside" in club.queue()[0]
    club.clerk.retry(number, club.now)
    club.clerk.commit()
    assert (club.proposal(1)["author"], club.queue()) == ("Alice", [])


def test_a_duty_that_crashes_the_bot_is_set_aside_and_reported(club, monkeypatch):
    club.may_fail = True
    club.put_to_vote(HATS, "Alice")
    monkeypatch.setattr("nomicbot.game.voting.results.settle", lambda *_: 1 / 0)
    club.wait(days=4)
    assert club.proposal(1)["status"] == "voting" and 'The duty "close 1" failed' in club.queue()[0]


def test_a_message_past_a_limit_is_refused_to_its_sender_and_reported(club):
    assert "NOT RECORDED" in club.post("Alice", "Hello", headers="X-Filler: x\n" * 20_000)
    assert "set aside" in club.queue()[0]


def test_a_letter_read_after_an_outage_does_not_keep_an_entry_open_past_later_duties(club):
    club.change("Enact a new rule: { Players may bake biscuits. }")
    club.post("Bob", "Under rule 30, I gain 2 biscuits.")
    club.now += timedelta(days=8)
    club.clerk.receive(letter("Alice", "I roll 1d6."), club.now, processed=club.now, via="imap")
    club.clerk.tick(club.now)
    club.wait(minutes=1)
    assert "biscuits" in club.last("[Report]") and "OPEN ENTRIES" not in club.last("[Report]")


def test_a_duty_that_fails_day_after_day_is_one_item_and_every_day_is_made_up(club):
    club.change("Enact a new rule: { Players forage. }\nEnact a new rule: { Acorns are counted. }")
    club.order('ATTACH TO RULE 31 { currency "acorns". }')
    club.order(
        "ATTACH TO RULE 30 { every day at 12:00: for each p in players: award 1 acorns to p. end for. }"
    )
    club.order("DROP CLAUSE OF RULE 31")
    mail = club.wait(days=5)
    [item] = club.queue()
    assert "for 2024-01-02 12:00 UTC is waiting, as is each one up to 2024-01-06 12:00." in item
    assert sum("is waiting" in sent for sent in mail) == 1
    club.order('ATTACH TO RULE 31 { currency "acorns". }')
    assert club.queue() == []
    assert "points acorns Alice 0 5" in club.tell("Alice", "SCORES")
