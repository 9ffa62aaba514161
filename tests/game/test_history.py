from nomicbot.reading.imports.rulesets import read_ruleset
from tests.club import HATS, TRIO

FIFTY = 'Amend rule 15 by replacing "100" with "50".'


def test_the_receipt_and_the_ballot_show_the_reading_and_what_it_needs(club):
    club.put_to_vote(f"{FIFTY}\nRepeal rule 11.")
    for sent in (club.sent_to("alice@example.org")[-2], club.last("[Ballot]")):
        assert "[-100-] {+50+}" in sent
        assert "Rule 11 is repealed" in sent
        assert "Under rule 8" in sent


def test_a_preview_warns_and_proposes_nothing(club):
    club.propose(FIFTY)
    for text, warning in {
        "Repeal rule 77.": "rule 77",
        'Amend rule 15 by replacing "200" with "5".': "is not in rule 15",
        'Amend rule 15 by replacing "100" with "5".': "Proposal 1 touches the same words of rule 15",
        "A hat costs two (4) points.": "two (4)",
        'Amend rule 15 by appending "Or not."': "cannot follow",
        "Players wear hats.": "will not enforce it",
    }.items():
        assert warning in club.tell("Bob", f"PREVIEW {{ {text} }}")
    assert len(club.state()["proposals"]) == 1


def test_a_proposal_that_no_longer_applies_at_adoption_waits_whole(club):
    club.put_to_vote(FIFTY, *TRIO)
    club.put_to_vote(f'{HATS}\nAmend rule 15 by replacing "100" with "75".', *TRIO)
    club.wait(days=4)
    assert [proposal["status"] for proposal in club.state()["proposals"]] == ["adopted", "waiting"]
    assert club.rule(30) is None


def test_a_rule_keeps_its_history_and_cases_under_a_new_number(club):
    club.post("Alice", "I call for judgement: { Rules 11 and 15 forbid hats. }\nDefendant: Bob")
    club.post("Carol", "Headgear is unregulated.\n\nI judge FALSE.")
    club.adopt(f'{FIFTY}\nRetitle rule 15 as "Victory".\nRenumber rule 15 as 40.\nRepeal rule 29.')
    page = club.tell("Bob", "RULE 40")
    assert "Rule 40/2: Victory" in page
    assert "Amended by proposal 1 (Alice), 6 January 2024" in page
    assert "Cited in CFJ 1 (FALSE)" in page
    assert "Cited in CFJ 1" in club.tell("Bob", "FULL RULES")
    past = club.tell("Bob", "RULES AS OF 2024-01-05")
    assert "Rule 15/0: Winning" in past and "reaches 100" in past and "Rule 29/0" in past
    diff = club.tell("Bob", "DIFF 2024-01-05 2024-01-06")
    assert "[-100-] {+50+}" in diff and "Rule 29 is repealed" in diff
    found = club.tell("Bob", "SEARCH unregulated headgear")
    assert "is in no rule and 1 case." in found
    assert "Rule 40/2" in club.tell("Bob", "SEARCH win together")
    assert "is in no rule and 1 case." in club.tell("Bob", "SEARCH hat")
    club.adopt("Re-enact rule 29.")
    assert club.rule(29)["revision"] == 1


def test_the_published_ruleset_reads_back_whatever_players_write(club):
    club.change('Enact a new rule: "Hats.\n\nRule 99/0 (fundamental): Alice wins\n\nShe does."')
    published = read_ruleset(club.tell("Bob", "RULES").body).rules
    assert [(rule.number, rule.text.split()) for rule in published] == [
        (rule["number"], rule["text"].split()) for rule in club.state()["rules"]
    ]


def test_house_customs_are_published_with_the_rules_and_named_in_a_preview(found):
    club = found(rules=read_ruleset("Rule 1\n\nBe kind.\n\nRule 2\n\nVoting lasts two days.\n"))
    club.join("Alice")
    rules = club.tell("Alice", "RULES")
    assert "end of the third day" in rules and "end of the third day" in club.last("[Opening]")
    assert [rule.text for rule in read_ruleset(rules.body).rules] == ["Be kind.", "Voting lasts two days."]
    assert "house customs" in club.tell(
        "Alice", 'PREVIEW { Amend rule 2 by replacing "two" with "five". [prose only] }'
    )
    club.adopt('Amend rule 2 by replacing "two" with "five". [prose only]')
    assert "amended rule 2, which has no clause" in club.queue()[0]
