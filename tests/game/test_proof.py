from tests.club import HATS


def test_an_unproven_private_vote_counts_once_it_is_confirmed(club):
    club.put_to_vote(HATS)
    request = club.tell("Bob", "I vote FOR proposal 1.", vouched=False)
    assert club.proposal(1)["votes"] == {}
    assert "no confirmation" in club.reply("Bob", request, "Thanks.", vouched=False)
    assert "nothing for this message to confirm" in club.reply("Carol", request, "CONFIRM", vouched=False)
    assert "nothing for this message" in club.tell("Bob", "CONFIRM", vouched=False)
    assert "is recorded" in club.reply("Bob", request, "confirm", vouched=False)
    assert club.proposal(1)["votes"] == {"Bob": "for"}


def test_a_forged_vote_reserves_nothing_and_a_late_confirmation_fails(club):
    club.put_to_vote(HATS)
    club.tell("Bob", "I vote AGAINST proposal 1.", vouched=False)
    club.post("Bob", "I vote FOR proposal 1.", vouched=False)
    request = club.tell("Carol", "I vote FOR proposal 1.", vouched=False)
    club.wait(days=4)
    assert "closed on" in club.reply("Carol", request, "CONFIRM", vouched=False)
    assert club.proposal(1)["votes"] == {"Bob": "for"}


def test_a_command_acts_when_it_is_confirmed_and_only_once(club):
    request = club.tell("Admin", "AWARD 10 points TO Alice\nAWARD 1 point TO Bob", vouched=False)
    assert club.scores()["Alice"] == 0
    for _ in range(2):
        club.reply("Admin", request, "CONFIRM", vouched=False)
    assert club.scores() == {"Alice": 10, "Bob": 1, "Carol": 0}


def test_a_key_expires_and_is_void_once_seen_on_a_list(club):
    shown, old = (club.tell("Admin", "AWARD 10 points TO Alice", vouched=False) for _ in range(2))
    club.reply("Admin", shown, "CONFIRM", public=True, vouched=False)
    club.reply("Admin", shown, "CONFIRM", vouched=False)
    assert club.scores()["Alice"] == 0
    club.change("Repeal rule 25.")
    club.wait(days=8)
    club.reply("Admin", old, "CONFIRM", vouched=False)
    assert club.scores()["Alice"] == 0


def test_answering_a_reminder_or_the_queue_is_proof_enough(club):
    club.put_to_vote('Amend rule 12 by replacing "banana" with "apple".', "Alice")
    club.wait(days=3)
    club.reply("Bob", club.sent_to("bob@example.org")[-1], "FOR", vouched=False)
    club.wait(days=1)
    club.reply("Admin", club.last("[Officers]"), "READ PROPOSAL 1 AS { Repeal rule 29. }", vouched=False)
    assert (club.proposal(1)["status"], club.rule(29)) == ("adopted", None)


def test_a_forged_public_move_can_be_disowned_and_voided(club):
    club.put_to_vote(HATS)
    receipt = club.post("Bob", "I vote AGAINST proposal 1.", vouched=False, headers="Reply-To: m@evil.test\n")
    assert receipt.recipients == ("bob@example.org",)
    number = club.store.next_entry - 1
    assert f'"DISOWN {number}"' in receipt
    club.tell("Bob", f"DISOWN {number}")
    assert "forged" in club.queue()[0]
    club.order(f"VOID MESSAGE {number} BECAUSE it was forged")
    club.post("Bob", "I vote FOR proposal 1.")
    assert (club.proposal(1)["votes"], club.queue()) == ({"Bob": "for"}, [])


def test_the_public_record_holds_no_address_and_no_key(club):
    request = club.tell("Admin", "AWARD 1 point TO Bob BECAUSE bob@example.org asked", vouched=False)
    club.reply("Admin", request, "CONFIRM", vouched=False)
    club.post("Bob", f"Write to carol@example.org about {request.subject}")
    club.order("ADD PLAYER Dave dave@example.org\nHAND OVER TO erin@example.org")
    record = " ".join(fact.data for _, _, fact in club.store.facts(public_only=True))
    assert "Write to" in record and "@" not in record and "key-" not in record


def test_a_yes_to_the_request_is_neither_a_confirmation_nor_a_vote_for(club):
    club.put_to_vote(HATS)
    request = club.reply("Bob", club.last("[Ballot]"), "AGAINST", vouched=False)
    assert "no confirmation" in club.reply("Bob", request, "Yes", vouched=False)
    club.reply("Bob", request, "CONFIRM", vouched=False)
    assert club.proposal(1)["votes"] == {"Bob": "against"}
