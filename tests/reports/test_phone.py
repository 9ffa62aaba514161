"""The HTML part, its buttons, and how much mail a game sends."""

from urllib.parse import parse_qsl, unquote, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser as Html

from nomicbot.reports.layout import beside
from nomicbot.reports.markup import Stretch, as_html
from tests.club import BOT, HATS, LIST, TRIO


def page(sent):
    part = sent.message.get_body(("html",))
    return part and Html(part.get_content())


def tap(club, name, sent, label, nth=0, **options):
    """Sends what the button writes, as a phone would: in no thread, and with its signature."""
    link = urlsplit([a for a in page(sent).css("a") if a.text() == label][nth].attributes["href"])
    fields, to = dict(parse_qsl(link.query)), unquote(link.path)
    assert link.scheme == "mailto" and to in (BOT, LIST)
    text = f"{fields['body']}\n\nSent from my iPhone"
    return club.post(name, text, subject=fields["subject"], public=to == LIST, **options)


def test_buttons_start_a_vote_and_cast_it_in_public_or_in_secret(club):
    receipt = club.post("Alice", f'I propose "Hats & caps?": {{ {HATS} }}')
    assert "is open until" in tap(club, "Alice", receipt, "Start the vote")
    assert page(tap(club, "Alice", club.last("[Ballot]"), "FOR", vouched=False)) is None
    club.wait(days=3)
    tap(club, "Bob", club.sent_to("bob@example.org")[-1], "AGAINST", vouched=False)
    assert club.proposal(1)["votes"] == {"Alice": "for", "Bob": "against"}


def test_a_ballot_of_several_has_buttons_for_each_and_for_all(found):
    club = found("mornington")
    club.join(*TRIO)
    club.propose(HATS), club.propose("Players wear capes.")
    club.wait(days=6)
    ballot = club.last("[Ballot]")
    tap(club, "Alice", ballot, "AGAINST", nth=1), tap(club, "Bob", ballot, "PASS", nth=2)
    assert club.proposal(1)["votes"] == {"Bob": "present"}
    assert club.proposal(2)["votes"] == {"Alice": "against", "Bob": "present"}


def test_a_button_gives_a_verdict(club):
    for number, verdict in enumerate(["true", "false", "rejected"], 1):
        club.post("Alice", "I call for judgement: { A crown is a hat. }")
        tap(club, club.case(number)["judge"], club.last("[CFJ]"), verdict.upper())
        assert club.case(number)["verdict"] == verdict


def test_buttons_confirm_and_say_yes(club):
    club.put_to_vote(HATS)
    request = club.tell("Bob", "I vote FOR proposal 1.", vouched=False)
    tap(club, "Bob", request, "CONFIRM", vouched=False)
    assert club.proposal(1)["votes"] == {"Bob": "for"}
    tap(club, "Bob", club.post("Bob", "I quit."), "YES", vouched=False)
    assert [player["active"] for player in club.state()["players"]] == [True, False, True]


def test_buttons_quoted_without_marks_cast_no_vote(club):
    club.put_to_vote(HATS)
    ballot = club.last("[Ballot]")
    head = f"From: Nomicbot <{BOT}>\nSent: Tuesday\nTo: {LIST}\nSubject: {ballot.subject}"
    thread = f"In-Reply-To: {ballot.message['Message-ID']}\n"
    for link in "{}<{}>", "{} <{}>", "{}", "[{}]({})":
        shown = page(ballot)
        for button in shown.css("a"):
            button.replace_with(link.format(button.text(), button.attributes["href"]))
        text = f"Still thinking.\n\n{'_' * 32}\n{head}\n\n{shown.body.text()}"
        club.post("Bob", text, subject=f"RE: {ballot.subject}", headers=thread)
        assert club.proposal(1)["votes"] == {}, link


def test_a_diff_is_in_colour_and_players_words_stay_text(club):
    words = '<a href="https://evil.test">FOR</a> <script>x</script> {+new+} [-old-] &amp;'
    club.put_to_vote(f'Amend rule 15 by replacing "100" with "50".\n\nEnact a new rule: {{ {words} }}')
    shown = page(club.last("[Ballot]"))
    assert [node.text() for node in shown.css("del, ins")] == ["100", "50"]
    assert [node.text() for node in shown.css("a, script")] == ["FOR", "AGAINST"]
    assert shown.text().count(words) == 1


def test_a_reading_keeps_what_the_proposal_does_not_say():
    reading = "A new rule:\n    Wear hats.\n\n    Or caps.\n\nA new rule:\n    Sing.\n\nIt needs a majority."
    assert beside(reading, "Enact: Wear\nhats. Or caps.") == (
        "A new rule, worded as above.\n\nA new rule:\n    Sing.\n\nIt needs a majority."
    )


def test_what_falls_due_together_is_one_mail_with_its_hashes_at_the_foot(club):
    club.put_to_vote(HATS, *TRIO), club.put_to_vote("Players sing."), club.put_to_vote("Players hum.", *TRIO)
    results, monday = (sent for sent in club.wait(days=6) if LIST in sent.recipients)
    assert results.subject == "[Result] Proposal 1 adopted; Proposal 2 rejected; Proposal 3 adopted"
    assert "Players wear hats." in results and "Players hum." in results
    assert monday.subject == "[Report] Nomic, 8 January 2024, with [Dice] and [Rules]"
    body, foot = monday.body.split("SMALL PRINT")
    assert "SCORES" in body and "Rule 29/0" in body and "SHA-256" not in body
    assert foot.count("  link ") == 3 and foot.count("To check:") == 1


def test_a_welcome_gives_the_goal_as_amended(club):
    club.change('Amend rule 15 by replacing "100" with "50".')
    assert "The goal, under rule 15: The first player whose score reaches 50" in club.post(
        "Dave", "I join the game as Dave."
    )


def test_a_player_is_told_of_the_turn(found):
    club = found("suber")
    club.join(*TRIO)
    club.put_to_vote(HATS, *TRIO)
    assert club.last("[Reminder] It is your turn to propose").recipients == ("bob@example.org",)


def test_a_proponent_is_nudged_once_when_the_debate_has_been_quiet_for_two_days(club):
    def nudges(**span):
        return [sent for sent in club.wait(**span) if "gone quiet" in sent.subject]

    club.post("Alice", f'I propose "Hats": {{ {HATS} }}', subject="An idea")
    assert not nudges(days=1)
    club.post("Bob", "I like it.", subject="Re: An idea")
    assert not nudges(hours=36)
    club.post("Carol", "Lovely weather.", subject="Other things")
    (nudge,) = nudges(weeks=2)
    assert "is open until" in tap(club, "Alice", nudge, "Start the vote")


def test_a_button_settles_a_suggestion(found):
    club = found("curvature", scribe="scribe@example.org")
    club.tell("Alice", "I suggest the following modification to the Mapping: D(7,7) = 1")
    club.wait(days=6)
    tap(club, "Scribe", club.last("[Digest]"), "APPLY 1", vouched=False)
    assert club.state()["cells"] == [[7, 7]]


def test_no_pattern_or_clause_reaches_a_player(club):
    club.adopt('Enact the ready-made rule "currency".')
    club.tell("Bob", "HELP\nREADY-MADE quorum")
    assert '"I pay 2 coins to Alice"' in club.mail[-1] and "funded" not in club.last("[Result]")
    assert "outer quotation marks" in club.tell("Bob", '"I pay 2 coins to Alice"')
    assert not [sent for sent in club.mail if "|" in sent or "End clause" in sent]


def test_a_button_accepts_an_invitation(found):
    club = found(settings={"list": {"mode": "builtin"}, "proof": {"server": "mx.example.org"}})
    club.order("INVITE dana@example.org AS Dee")
    invitation = club.last("[Invitation]")
    tap(club, "Mallory", invitation, "YES", vouched=False)
    tap(club, "Dana", invitation, "YES", vouched=False)
    assert [player["name"] for player in club.state()["players"]] == ["Dee"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("  Ann    10\n  B & B   2", [["Ann", "10"], ["B & B", "2"]]),
        ("       Red  Blue\n  Ann    1     0", [["", "Red", "Blue"], ["Ann", "1", "0"]]),
        ("  Ann      Bank - <i>Oval</i>", [["Ann", "Bank - <i>Oval</i>"]]),
        ("    Hats are worn.  So are capes.", []),
        ("  HELP\n        This page.", []),
        ("      0 1 2 3\n    0 . . * .\n    1 . . . .", []),
    ],
)
def test_columns_become_a_table(text, rows):
    shown = Html(as_html([Stretch("text", text)], None))
    assert [[cell.text().strip() for cell in row.css("td")] for row in shown.css("tr")] == rows


def test_a_game_without_members_gives_no_advice_to_join_and_prints_a_suggestion_once(found):
    club = found("curvature", scribe="scribe@example.org")
    for text in "I join the game as Ann.", "I change my name to Annie.":
        assert "Nobody joins this game" in club.post("Ann", text)
    club.tell("Ann", "I suggest the following change to the Rules: Hats are worn.")
    assert club.tell("Scribe", "HELP").body.count("my name") == 0
    club.wait(days=6)
    assert club.last("[Digest]").body.count("Hats are worn.") == 1


def test_a_proposal_put_straight_to_the_vote_reaches_the_list_once(club):
    clause = "when a proposal is made: award 1 point to the player."
    club.change(f"Enact a new rule: {{ Ideas pay. Clause: {clause} End clause. }}")
    club.post(
        "Alice",
        'I propose "Caps": { Caps are worn. } I call for a vote on it. I propose: { Hats. }',
    )
    (ballot,) = (sent for sent in club.mail if LIST in sent.recipients and "Caps are worn" in sent)
    assert "[Ballot]" in ballot and "Alice gains 1 point" in ballot
    assert "Hats" in club.last("[Proposal]")


@pytest.mark.parametrize("marked", ["Clause: {} End clause.", "{}"])
def test_a_scribes_clause_is_published_in_english(found, marked):
    club = found("curvature", scribe="scribe@example.org")
    club.tell("Ann", "I suggest the following change to the Rules: Rules are greeted.")
    clause = marked.format('when a rule is created: announce "Hello.".')
    club.tell("Scribe", f"APPLY 1 WITH {{ {clause} }}")
    assert "The bot enforces: | - When a rule is created" in club.last("[Sitting")
    assert "created: announce" not in club.last("[Sitting")


def test_a_turn_is_told_after_the_welcome_and_a_vote_and_advice_only_once(found):
    club = found("suber")
    club.join("Alice")
    welcome, reminder = club.sent_to("alice@example.org")
    assert "Welcome" in welcome and "It is your turn" in reminder
    club.join("Bob")
    club.put_to_vote("Change the losing bit. Repeal the boring one.")
    assert " ".join(club.last("[Ballot]").body.split()).count("To change a rule") == 1
    assert club.tell("Bob", "I vote FOR proposal 301.").body.count("FOR on proposal") == 1


def test_a_player_on_a_map_learns_first_how_to_move_and_hears_once_where_to(found):
    club = found("mornington")
    welcome = club.post("Alice", "I join the game as Alice.").body
    assert welcome.index("Alice : Bank") < welcome.index("I propose")
    assert club.post("Alice", "Alice : Brixton").body.count("Brixton") == 1
    assert 'To play it, write: - "Alice : Pass"' in club.tell("Alice", "RULE 1001")


def test_a_move_is_read_back_by_example(club):
    said = club.tell("Bob", "PREVIEW { Each player has 1 groat. A player may give groats to any player. }")
    assert 'something like "I give 2 groats to Bob"' in said and 'writes "I give 1 groat to Bob"' in said


def test_a_loose_proposal_is_set_out_once_and_a_failed_question_is_no_failed_move(club):
    for letter in ("New rule: everyone must wear a fez on Fridays", "How about everyone must wear a fez?"):
        assert club.post("Alice", letter).body.count("fez") == 1
    answer = club.tell("Bob", "RULE 999")
    assert "never been a rule 999" in answer and "RECORDED" not in answer


def test_a_move_that_only_a_proposal_offers_is_answered(club):
    number = club.propose("A player may buy a hat for 2 points.")
    assert f"proposal {number}, which is not adopted yet" in club.post("Bob", "I buy 7 hats")
    assert club.post("Bob", "I buy that argument about hats.") is None
    club.post("Alice", f"I withdraw proposal {number}.")
    assert "which was withdrawn" in club.post("Bob", "I buy 7 hats")


def test_a_guess_uses_the_ballots_own_word_and_takes_the_other_for_one(found):
    club = found("mornington")
    club.join(*TRIO)
    club.propose(HATS)
    club.propose('Enact a new rule: "No socks."', title="Socks")
    club.wait(days=6)
    asked = club.reply("Bob", club.last("[Ballot]"), "yes to the hats one, pass on the other")
    assert "I vote FOR proposal 1" in asked and "I vote PASS on proposal 2" in asked


def test_a_preview_has_the_number_that_the_proposal_would_have(found):
    club = found("suber")
    club.join("Alice")
    preview = club.tell("Alice", 'PREVIEW { Amend rule 208 by replacing "200" with "150". }')
    assert "becomes rule 301" in preview


def test_a_request_for_a_cell_reaches_a_digest_whose_marks_are_unseen_but_quoted(found):
    club = found("curvature", scribe="scribe@example.org")
    assert club.post("Alice", "I wonder who will turn on cell (3,4)") is None
    asked = club.post("Alice", "can you turn on cell (3,4) please?")
    assert "change to the Mapping: { turn on cell (3,4) }" in asked
    club.reply("Alice", asked, "YES")
    club.tell("Bob", "I suggest the following change to the Rules: Be kind.\n\nBe brief.")
    club.wait(days=6)
    html = page(club.last("[Digest]"))
    quoted = html.body.text()
    assert "== SUGGESTION 1 ==" in quoted and "| turn on cell" in quoted
    for unseen in html.css('span[style*="transparent"]'):
        unseen.decompose()
    assert not {"=", "|"} & set(html.body.text())


def test_a_daily_mail_has_a_proposal_once_and_the_rules_last(found):
    club = found("rathlev", settings={"list": {"mode": "builtin"}})
    club.join("Alice", "Bob")
    club.tell("Bob", "DIGEST ON")
    club.post("Bob", 'I propose "Headgear": { Players wear a fez. }')
    club.change(HATS)
    club.wait(days=5, hours=16)
    daily = club.last("[Daily] Nomic, 3 January")
    assert daily.body.count("fez") == daily.body.count("HOW THE BOT READS IT") == 1
    assert "Your receipt. Re: Nomic Proposal 1 is recorded." in daily
    club.post("Alice", "Good morning, all.")
    club.wait(days=1)
    monday = club.last("[Daily] Nomic, 8 January").body
    assert monday.index("Good morning") < monday.index("THE RULES")
