"""Plain decisions, withdrawals, looking a suggestion up, and deputies."""

from tests.club import LIST
from tests.scribe.desk import RULES, digest, enact, on_the_list, sit, statuses, suggest
from tests.scribe.test_sittings import answer_inline, public_facts

STAND_IN = "The Scribe can find a stand-in.", "to decide whether the scribe may name a deputy: answer yes."


def test_plain_decisions_under_a_suggestion_are_orders(game):
    answers = {
        1: "Yes, apply this one.\nNOTE: Lovely.",
        2: "Decline - off the edge,\nsorry",
        3: "No, reject it.",
        4: "Accepted, thanks!",
        5: "What a curious idea.",
        6: "APPLY\n\nYes! At last.",
        7: "DECLINE BECAUSE I would never apply that.\n\nSorry.",
        8: 'APPLY AS {\nEnact a new rule: "' + "We accept hats. " * 30 + '"\n}',
    }
    for number in answers:
        suggest(game, f"Hat {number} is worn.")
    assert "Sitting 1 is published" in answer_inline(game, digest(game), answers, vouched=False)
    assert [status[0] for status in statuses(game)] == list("addapada")
    assert "off the edge, sorry" in game.sent_to("ada@example.org")[-1] and not on_the_list(game, "the edge")


def test_whatever_else_looks_like_a_decision_stops_the_sitting(game):
    suggest(game, "Hats are worn.")
    suggest(game, "Boots are worn.")
    sent = digest(game)
    for doubtful in (
        "Nope, too silly.",
        "Aply",
        "Apply this one after Christmas.",
        "Apply - negated",
        "Apply?",
        "Decline, unless Ada insists.",
        "Decline, 1 too",
        "I don't think I will apply this one yet.",
        "APPLY\n\nNo, wait.",
    ):
        receipt = answer_inline(game, sent, {1: "APPLY", 2: doubtful})
        assert receipt.body.count("NOT UNDERSTOOD") == 1, receipt
        assert "nothing in this one was done" in receipt or "APPLY DECLINE 2 BECAUSE too" in receipt, receipt
    assert '"APPLY 2" or "DECLINE 2"' in answer_inline(game, sent, {2: "Fine, I suppose, on balance?"})
    assert "nothing in this one was done" in game.tell(
        "Scribe", "APPLY 1\n\n>   | Boots are worn.\n\nNo thanks."
    )
    assert statuses(game) == ["pending"] * 2


def test_an_author_withdraws_a_suggestion_with_proof_and_for_good(game):
    for text in ("Secret hats.", "Secret boots.", "Gloves are worn."):
        suggest(game, text)
    sent = digest(game)
    assert "did not come from your address" in game.tell("Bo", "I withdraw suggestion 1.")
    assert '"I withdraw suggestion 3."' in game.tell("Ada", "I withdraw my suggestion.")
    request = game.tell("Ada", "Oops, I withdraw suggestion 1. I meant caps.", vouched=False)
    assert statuses(game) == ["pending"] * 3
    assert "Suggestion 1 is withdrawn" in game.reply("Ada", request, "CONFIRM", vouched=False)
    assert "Suggestion 2 is withdrawn" in game.post("Ada", "I retract my suggestion #2")
    assert statuses(game) == ["declined", "declined", "pending"] and len(game.sent_to(LIST)) == 1
    assert "withdrawn already" in game.tell("Ada", "WITHDRAW SUGGESTION 1")
    for order in ("APPLY 1", "RECONSIDER 1", "SUGGESTION 1"):
        assert "withdrawn by its author" in game.tell("Scribe", order)
    assert "Sitting 1 is published" in answer_inline(game, sent, {1: "DECLINE", 3: "APPLY"})
    assert "applied already" in game.tell("Ada", "I withdraw suggestion 3.")
    assert not any("Secret" in fact.data for fact in public_facts(game))


def test_a_proven_scribe_gets_a_suggestion_in_full_and_can_answer_under_it(game):
    suggest(game, "Repeal rule 9.")
    assert "Repeal" not in game.tell("Scribe", "SUGGESTION 1", vouched=False)
    assert "Repeal" not in game.order("SUGGESTION 1") and "Repeal" not in game.tell("Bo", "SUGGESTION 1")
    shown = game.reply("Scribe", digest(game), "SUGGESTION 1", vouched=False)
    for words in ("is pending", "from Ada", "| Repeal rule 9.", "What it would do"):
        assert words in shown
    quoted = "".join(f"> {line}\n" for line in shown.body.splitlines())
    game.tell("Scribe", f"{quoted}\nDecline it.", subject=shown.subject, vouched=False)
    assert "is declined" in (again := game.tell("Scribe", "SUGGESTION 1")) and "| Repeal rule 9." in again


def test_corrections_in_a_row_share_a_heading_or_a_mail(game):
    corrections = "AWARD 1 points TO rule 8\nAWARD 2 points TO rule 9\n"
    sit(game, f"{corrections}APPLY {suggest(game, 'Hats are worn.')}\n{corrections}")
    for entry in (game.last("[Sitting 1]"), game.tell("Bo", "SITTING 1")):
        assert entry.body.count("BY ORDER OF THE SCRIBE") == 2
    sit(game, corrections)
    (notice,) = [sent for sent in game.mail if "[Correction]" in sent.subject]
    assert "gains 1 point" in notice and "gains 2 points" in notice


def test_a_deputy_goes_with_the_rule_that_allows_one(game):
    enact(game, *STAND_IN)
    sit(game, "NAME dee@example.org AS DEPUTY")
    assert "now has a deputy" in game.last("[Correction]")
    enact(game, "Hats are worn.")
    repeal = suggest(game, "Repeal rule 11.")
    assert "no longer has a deputy" in digest(game)
    game.tell("Dee", f"APPLY {repeal}")
    assert "no longer has a deputy, since the rules" in game.last("[Sitting 3]")
    assert "Only the scribe" in game.tell("Dee", f"APPLY {suggest(game, 'Boots are worn.')}")

    # One who was named against the rules has no rule to lose, until one is made.
    sit(game, "NAME dee@example.org AS DEPUTY OVERRULING")
    sit(game, "CHANGE { Repeal rule 9. }")
    assert "Only the scribe" not in game.tell("Dee", "DECLINE 4")
    enact(game, *STAND_IN)
    game.change("Repeal rule 9.")
    assert "no longer has a deputy" in game.sent_to(LIST)[-1]
    assert "Only the scribe" in game.tell("Dee", "RECONSIDER 4")


def test_a_confirmation_may_be_polite_and_a_bare_yes_is_none(game):
    for words in ("Yes, I confirm it, thanks.", "Confirmed!", "confirm"):
        request = game.tell("Scribe", f"DECLINE {suggest(game, 'Hats are worn.')}", vouched=False)
        assert "no confirmation" in game.reply("Scribe", request, "Yes", vouched=False)
        assert "is declined" in game.reply("Scribe", request, words, vouched=False)
    assert game.post("Ada", "YES WE CAN\n\nYes, confirmed.") is None


def test_a_suggestion_that_is_not_understood_comes_with_a_form_that_works(game):
    receipt = game.tell("Ada", f"{RULES} Rule 20: No move sent on a Friday shall be applied.")
    for sent in (receipt, digest(game), game.tell("Scribe", "APPLY 1")):
        assert 'Enact a new rule numbered 20: "' in sent
    sit(game, 'APPLY 1 AS { Enact a new rule numbered 20: "No Fridays." }')
    assert game.rule(20)["text"] == "No Fridays."
