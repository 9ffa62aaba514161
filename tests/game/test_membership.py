from tests.club import HATS, LIST


def test_a_person_joins_on_the_list_and_is_taught_the_moves(found):
    club = found()
    welcome = club.post("Alice", "I join the game as Queen Alice.")
    assert "You are now a player, as Queen Alice. (Rule 13)" in welcome
    assert "I vote FOR proposal 1." in welcome and "Repeal rule 29." in welcome
    assert welcome.recipients == ("alice@example.org",)
    assert welcome.message["In-Reply-To"]
    assert club.scores() == {"Queen Alice": 0}


def test_joining_needs_an_official_list_and_a_free_name(club):
    assert "official list. (Rule 13)" in club.tell("Dave", "I join the game as Dave.")
    assert 'The name "Alice" is taken' in club.post("Dave", "I join the game as ALICE.")
    assert "already plays as Alice" in club.post("Alice", "I join the game as Zed.")
    assert list(club.scores()) == ["Alice", "Bob", "Carol"]


def test_the_administrator_is_no_player_until_joining(club):
    assert "Only players can do that" in club.post("Admin", f"I propose: {{ {HATS} }}")
    club.join("Admin")
    assert club.propose(HATS, by="Admin") == 1


def test_a_player_can_leave_even_in_a_pause_and_come_back_to_the_old_score(club):
    club.order("AWARD 7 points TO Bob\nPAUSE")
    assert "You have left" in club.tell("Bob", "I forfeit the game.")
    club.order("RESUME")
    assert "is taken" in club.post("Mallory", "I join the game as Bob.")
    club.join("Bob")
    assert club.scores()["Bob"] == 7


def test_a_second_address_needs_the_word_of_whoever_reads_it(club):
    club.tell("Bob", "ADD ADDRESS robert@example.org")
    assert "Only players" in club.post("Robert", f"I propose: {{ {HATS} }}")
    club.reply("Robert", club.last("[Confirm]"), "CONFIRM", vouched=False)
    assert club.proposal(club.propose(HATS, by="Robert"))["author"] == "Bob"
    assert "another player" in club.tell("Carol", "ADD ADDRESS robert@example.org")
    club.tell("Robert", "REMOVE ADDRESS bob@example.org")
    assert "only address" in club.tell("Robert", "REMOVE ADDRESS robert@example.org")


def test_receipts_and_reminders_can_be_turned_down(club):
    club.tell("Bob", "RECEIPTS OFF\nREMINDERS OFF")
    club.put_to_vote(HATS)
    club.put_to_vote("Repeal rule 29.")
    assert club.post("Bob", "I vote FOR proposal 1.") is None
    assert "NOT RECORDED" in club.post("Bob", "I vote FOR proposal 9.")
    reminded = [sent.recipients for sent in club.wait(days=3) if "[Reminder]" in sent]
    assert reminded == [("alice@example.org",), ("carol@example.org",)]


def test_chatter_gets_silence_and_a_near_miss_gets_help(club):
    club.put_to_vote(HATS)
    before = len(club.sent_to(LIST))
    assert club.post("Bob", "Hats are lovely. I might vote for this.\n\nDone 3\n\nRules") is None
    assert "NOT UNDERSTOOD" in club.post("Bob", "I vote FRO proposal 1.")
    assert club.proposal(1)["votes"] == {}
    assert len(club.sent_to(LIST)) == before
