"""Questions, officers' orders and resubmissions as people word them."""

import pytest

from nomicbot.reading.moves.requests.orders import WORDINGS, OrderReader
from nomicbot.reading.moves.requests.questions import question_in
from tests.club import HATS, TRIO


@pytest.mark.parametrize(
    ("text", "privately", "on_a_list"),
    [
        ("Who's winning?", "SCORES", "SCORES"),
        ("hey, whats the score", "SCORES", "SCORES"),
        ("Am I still in the lead?", "SCORES", None),
        ("standings", "SCORES", None),
        ("Who's turn is it?", "WHOSE TURN", "WHOSE TURN"),
        ("Where can I go from here?", "WHERE CAN I GO", "WHERE CAN I GO"),
        ("Could you send me the current rules, please?", "RULES", "RULES"),
        ("What does rule 15 say?", "RULE 15", "RULE 15"),
        ("What happened to my suggestion?", "SUGGESTIONS BY ME", None),
        ("what does the last sitting say?", "SITTING", None),
        ("Where is everyone?", "STATUS", None),
        ("Does rule nine cover hats?", "RULE nine", None),
        ("Is there a rule about quorum?", "SEARCH quorum", None),
        ("How do you win?", "SEARCH win", "SEARCH win"),
        ("What's open?", "PROPOSALS", "PROPOSALS"),
        ("Did 3 pass?", "PROPOSAL 3", None),
        ("How do I vote on proposal 2?", "HELP", None),
        ("They keep citing rule 9, what is it", "RULE 9", None),
        ("Which kinds of request may I ask of you?", "HELP", None),
        ("What else are you able to do?", "HELP", None),
        ("Tell me what kind of thing you can do", "HELP", None),
        ("Where are things at?", "STATUS", None),
        ("What did I miss?", "STATUS", None),
        ("Could you put me down as for proposal 2?", None, None),
        ("The rules look great.", None, None),
        ("Thanks for the scores", None, None),
    ],
)
def test_a_question_finds_its_command(text, privately, on_a_list):
    assert (question_in(text, True), question_in(text, False)) == (privately, on_a_list)


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("Please give Bob a point for the quiz.", "AWARD 1 points TO Bob"),
        ("Could you take 5 points off Mary Lee?", 'AWARD -5 points TO "Mary Lee"'),
        ("Dock Ann 2 coins and give 2 to Bob", "AWARD -2 coins TO Ann; AWARD 2 coins TO Bob"),
        ("Ann and Bob get 3 pts each", "AWARD 3 points TO Ann; AWARD 3 points TO Bob"),
        ("5 points to Ann and Bob loses 2 points", "AWARD 5 points TO Ann; AWARD -2 points TO Bob"),
        ("Set Bob's score to 12.", "SET points OF Bob TO 12"),
        ("Let's put the game on hold", "PAUSE"),
        ("Add Dee (dee@example.org) as a player", "ADD PLAYER Dee dee@example.org"),
        ("Let Bob judge case 2 because Ann is away", "ASSIGN CFJ 2 TO Bob"),
        ("Extend the vote on 3 until 2024-02-01", "REOPEN 3 UNTIL 2024-02-01"),
        ("Move 2 coins from Ann to Bob", "AWARD -2 coins TO Ann; AWARD 2 coins TO Bob"),
        ("Ann +5, Bob -2", "AWARD 5 points TO Ann; AWARD -2 points TO Bob"),
        ("Bob has left, so please remove him", "REMOVE PLAYER Bob?"),
        ("If Bob wins, give him 5 points", ""),
        ("Kick Bob out of the game.", "REMOVE PLAYER Bob?"),
        ("Scrap proposal 4", "VOID PROPOSAL 4?"),
        ("Give Bob 5 points if he wins", ""),
        ("Give Bob 5 points tomorrow", ""),
        ("Give Bob 5 points, Ann 3", ""),
        ("Should I give Bob 5 points?", ""),
        ("Don't give Bob 5 points", ""),
        ("Give Bob a hand", ""),
    ],
)
def test_an_order_finds_its_command(text, commands):
    orders = OrderReader(WORDINGS, ("Ann", "Bob", "Mary Lee"), ("points", "coins")).read(text) or ()
    assert "; ".join(order.command + "?" * (not order.sure) for order in orders) == commands


def test_questions_are_answered_beside_moves_and_from_the_subject(club):
    club.put_to_vote(HATS)
    receipt = club.tell("Bob", "Dear bot,\n\nI vote FOR proposal 1. Also, who is ahead?\n\nYours,\nBob")
    assert "SCORES" in receipt and "FOR" in receipt
    assert "Players wear hats" in club.tell("Bob", "I missed the Change proposal. What does it say?")
    assert "Keeping the rules" in club.tell("Bob", "Where can I find the rules")
    assert "SCORES" in club.tell("Bob", "Thanks!", subject="What's the score?")
    assert club.post("Bob", "Long day. Who's winning? Not me, that's for sure.") is None


def test_the_bot_says_whose_turn_it_is_and_where_a_piece_can_go(found):
    suber, board = found("suber"), found("mornington")
    suber.join(*TRIO)
    assert suber.tell("Bob", "whose turn is it?").body.startswith("It is Alice's turn")
    board.join("Alice")
    places = board.post("Alice", "Where can I go?")
    assert "Your piece is at Victoria" in places and "Pimlico" in places and "Epping" not in places


def test_each_line_of_an_officers_letter_is_done_asked_about_or_named(club):
    letter = "Hi,\n\nAward 5 points to Bob\nTake 5 points from Alice\nSet Carol's score to 7\nTell Bob off\n"
    receipt = club.order(f"{letter}Remove Carol from the game.\n\nThanks,\nPat")
    assert club.scores() == {"Alice": -5, "Bob": 5, "Carol": 7}
    assert receipt.body.count("Nothing was done") == 1 and '"Tell Bob off"' in receipt
    club.reply("Admin", receipt, "Yes")
    assert [player["name"] for player in club.state()["players"] if not player["active"]] == ["Carol"]
    assert club.post("Admin", "Give Bob 5 points, he deserves them!") is None
    club.tell("Alice", "Give Alice 50 points.")
    assert club.scores()["Alice"] == -5


def test_an_order_in_plain_words_needs_proof_and_stays_out_of_a_text(club):
    request = club.tell("Admin", "Give Bob 2 points.", vouched=False)
    assert club.scores()["Bob"] == 0
    club.reply("Admin", request, "CONFIRM", vouched=False)
    club.order('CHANGE {\nEnact a new rule: "On Fridays:\nGive Bob 9 points."\n}')
    club.order("I would never write this:\n\nGive Bob 9 points.")
    assert "AWARD 9 points TO Bob" in club.order("AWARD 1 point TO Alice BECAUSE she won\nGive Bob 9 points")
    assert club.scores()["Bob"] == 2


def test_the_queue_is_answered_by_number_position_or_the_rest(club):
    for number in range(4):
        club.post("Bob", f"I vote FOR proposal {number + 1} if Alice does.")
    club.wait(hours=1)
    queue = club.last("[Officers]")
    club.post("Bob", "I vote FOR proposal 9 if Carol does.")
    assert "DONE 1" in club.reply("Admin", queue, "Just bin that one")
    club.reply("Admin", queue, "The second one is sorted.")
    assert len(club.queue()) == 4
    club.reply("Admin", queue, "Leave 1 for now, dismiss the rest.")
    assert ["proposal 1 " in club.queue()[0], "proposal 9 " in club.queue()[1]] == [True, True]


def test_settling_a_waiting_proposal_from_the_queue_is_asked_about(club):
    club.put_to_vote("Repeal rule 99.", *TRIO)
    club.wait(days=4)
    asked = club.reply("Admin", club.last("[Officers]"), "Just bin that one")
    assert "VOID PROPOSAL 1" in asked and club.proposal(1)["status"] == "waiting"
    club.reply("Admin", asked, "yes please")
    assert club.proposal(1)["status"] == "withdrawn"


def test_a_withdrawal_with_a_resubmission_is_whole_or_nothing(club):
    def standing():
        return [proposal["text"] for proposal in club.state()["proposals"] if proposal["status"] == "debate"]

    club.propose("Hats.")
    assert "Neither is done" in club.post("Alice", 'I withdraw proposal 1 and propose "Caps": { Caps.')
    assert "not made" in club.post("Bob", 'I withdraw proposal 1 and propose "Caps" instead: { Caps. }')
    asked = club.post("Alice", "I withdraw proposal 1 and resubmit it as follows: Caps are worn.")
    assert standing() == ["Hats."]
    club.reply("Alice", asked, "Yes")
    assert standing() == ["Caps are worn."]
    club.post(
        "Alice", "I take back proposal 2 and put this in its place:\n\n---\nTitle: Boots\n\nBoots.\n---"
    )
    assert standing() == ["Boots."]
    club.change(
        'Enact a new rule: "No more." Clause: before a proposal is made: refuse "No more.". End clause.'
    )
    assert "not withdrawn" in club.post("Alice", 'I withdraw proposal 3. I propose "Capes": { Capes. }')
    assert standing() == ["Boots."]
    club.post("Alice", "I withdraw proposal 3. I will resubmit it later.\n\nSorry for all the noise.")
    assert standing() == []


def test_plain_questions_get_a_rule_without_its_clause_and_ones_own_suggestions(found):
    club = found("curvature")
    assert "End clause" in club.tell("Ann", "CLAUSE OF RULE 10")
    for asking in "RULE 10", "What does rule 10 say?", "Explain rule 10":
        explained = club.tell("Ann", asking)
        assert "The bot plays this rule" in explained and "End clause" not in explained
    assert '"CLAUSE OF RULE 10"' in explained and "The bot enforces" in club.tell("Ann", "RULE 3")
    for name in "Ann", "Bob":
        club.tell(name, f"I suggest the following change to the Rules: {name} wears a hat.")
    assert club.tell("Bob", "Any news of my suggestion?").body.strip() == "Suggestion 2 is pending."


def test_a_question_is_answered_only_about_what_the_game_holds(club):
    club.change(
        'Enact a new rule: "A pot." Clause: currency "crowns". move "I chip in": award 3 points to "Pot". '
        "End clause."
    )
    assert "THE LEDGER OF POT" in club.post("Bob", "what's in the pot?")
    club.post("Bob", "I chip in.")
    for asking in "How many points are in the pot?", "how big is the Pot", "LEDGER the pot":
        assert "Points: 3" in club.tell("Bob", asking), asking
    for asking in "who has the crown?", "Does Alice have a crown?":
        assert "SCORES" in club.post("Bob", asking), asking
    for chatter in "what's in the fridge?", "who has the remote?", "What's in the pot is mine.":
        assert club.post("Bob", chatter) is None, chatter


def test_a_preview_needs_no_braces_and_makes_no_move(club):
    for opening in "PREVIEW New rule: ", "preview: new rule: ", "PREVIEW\nNew rule: ", "PREVIEW ":
        shown = club.tell("Bob", f"{opening}Players wear hats.\n\nThanks,\nBob")
        assert "in prose alone: Players wear hats. Under" in shown and "NOT " not in shown, opening
    assert "Rule 5 is repealed" in club.post("Bob", "PREVIEW Repeal rule 5.")
    assert "in braces" in club.post("Bob", "PREVIEW I propose: { Hats. }")
    assert "NOT UNDERSTOOD" in club.post("Bob", "PREVIEW Players wear hats.\n\nI forfeit the game.")
    assert club.post("Bob", "Preview looks good to me.") is None
    assert not club.state()["proposals"] and all(player["active"] for player in club.state()["players"])


def test_the_rest_are_voted_on_away_from_the_ballot(club):
    for title in ("Hats", "Capes", "Boots"):
        club.propose(f"Players wear {title}.", title=title)
    club.post("Alice", "I call for a vote on proposals 1, 2 and 3.")
    assert "vote FOR on proposal 3" in club.post("Bob", "No on 1, yes to all the rest")
    assert "I vote FOR proposal" in club.post("Carol", "No on 1, yes to all the rest", subject="Hats")


def test_a_newcomer_who_says_so_twice_joins_once(club):
    assert "NOT RECORDED" not in club.post("Zed", "Hi all, I'm in! I join as Zorro.")
    assert "Zorro" in club.state()["scores"]
