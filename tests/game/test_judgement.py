from tests.club import LIST

CALL = "I call for judgement: { Bob moved illegally. }\nDefendant: Bob"


def test_a_bystander_judges_once(club):
    assert "The judge is Carol" in club.post("Alice", CALL)
    assert "due by Tuesday 9 January 2024" in club.last("[CFJ]")
    assert "The judge of CFJ 1 is Carol" in club.post("Bob", "I judge CFJ 1 FALSE.")
    assert "not a verdict" in club.post("Carol", "I judge CFJ 1 UNDECIDABLE.")
    assert "official list. (Rule 28)" in club.tell("Carol", "I judge CFJ 1 TRUE.")
    club.post("Carol", "Rule 18 requires an official list.\n\nI judge TRUE.")
    assert "Rule 18 requires an official list." in club.last("[Judgement] CFJ 1 judged TRUE")
    assert "final. (Rule 28)" in club.post("Carol", "I judge CFJ 1 FALSE.")
    assert "Verdict: TRUE" in club.tell("Dave", "CFJ 1")


def test_with_no_bystander_anyone_may_judge_and_a_case_can_be_rejected(found):
    club = found()
    club.join("Alice", "Bob")
    club.post("Alice", CALL)
    assert "from Alice, Bob" in club.last("[CFJ]")
    club.post(club.case(1)["judge"], "It is unclear.\n\nI reject CFJ 1.")
    assert club.case(1)["verdict"] == "rejected"


def test_an_unknown_defendant_is_not_guessed_at(club):
    assert 'Did you mean "Carol"?' in club.post("Alice", "I call for judgement: { Foul. }\nDefendant: Carl")
    assert club.state()["cfjs"] == []


def test_a_late_judge_is_reminded_then_referred_and_another_is_drawn(club):
    club.join("Dave")
    club.post("Alice", CALL)
    first = club.case(1)["judge"]
    club.wait(days=6)
    assert club.last("[Reminder] CFJ 1").recipients == (f"{first.lower()}@example.org",)
    club.wait(days=2)
    assert f"{first} has not judged CFJ 1 in time" in club.last("[Officers]")
    club.order("REDRAW CFJ 1 BECAUSE the judge is away")
    assert {club.case(1)["judge"], first} == {"Carol", "Dave"}
    assert "the judge is away" in club.sent_to(LIST)[-1]
    assert club.queue() == []


def test_a_judge_with_two_cases_must_say_which(club):
    club.post("Alice", CALL)
    club.post("Alice", CALL)
    assert "CFJ 1 and 2" in club.post("Carol", "I judge TRUE.")
    club.reply("Carol", club.last("[CFJ] CFJ 2"), "I judge TRUE.", public=True)
    assert [case["verdict"] for case in club.state()["cfjs"]] == [None, "true"]
