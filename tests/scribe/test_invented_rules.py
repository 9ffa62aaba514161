"""Mechanics that the starting rules lack, each sent to the bot as a clause."""

from datetime import UTC, datetime

from tests.scribe.desk import MAPPING, digest, draw, enact, go_to, numbers, sit, statuses, suggest

FRIDAY = """
define blessed of s: answer s is suggested and the weekday of the submission time of s is Friday.
when a rule is created where the source is blessed: mark the rule as "friday".
when a rule is amended where the source is blessed: mark the rule as "friday".
before a rule is changed where the change is in ["amend", "repeal"]
    and the flags of the rule contains "friday":
  require the source is blessed else "It takes a Friday suggestion to change {the rule}.".
"""
LIFE = """
when a rule is created where its number mod 5 is 0:
  redraw the grid with (each c in all cells
    where the neighbour count of c is 3 or (c is filled and the neighbour count of c is 2)) as "a generation".
"""


def test_monday_suggestions_apply_only_negated_and_only_once_negating_is_allowed(game):
    enact(
        game,
        "What is suggested for the rules on a Monday applies only in reverse.",
        """figure off is "Monday".
        before a suggestion is applied where the target of the suggestion is "rules"
            and the weekday of the submission time of the suggestion is off:
          require the suggestion is negated else "It came on a {off}.".""",
    )
    go_to(game, "Monday")
    n = suggest(game, "Cats shall vote, and dogs must not bark.")
    wordless = suggest(game, "Repeal rule 9.")
    assert "BARRED - It came on a Monday. (rule 11)" in digest(game) and "allow it NEG" not in digest(game)
    assert "It came on a Monday. (rule 11)" in game.tell("Scribe", f"APPLY {n}")
    assert "whether a suggestion may be negated" in game.tell("Scribe", f"APPLY {n} NEGATED")

    go_to(game, "Tuesday")
    enact(
        game,
        "The Scribe is free to reverse a move.",
        "to decide whether a suggestion may be negated: answer yes.",
    )
    assert "The rules allow it NEGATED" in digest(game) and "Cats shall not vote" in digest(game)
    assert "AS NOTHING" in game.tell("Scribe", f"APPLY {wordless} NEGATED")
    sit(game, f"APPLY {n} NEGATED\nAPPLY {wordless} NEGATED AS NOTHING")
    assert game.rule(13)["text"] == "Cats shall not vote, and dogs must bark." and game.rule(9)


def test_only_a_friday_suggestion_changes_a_friday_rule_unless_the_scribe_overrules(game):
    go_to(game, "Friday")
    enact(game, "Rules touched by Friday's suggestions answer to Friday's alone.", FRIDAY)
    made, amending = suggest(game, "Fish is eaten."), suggest(game, 'Amend rule 9 by appending "Rinse."')
    assert "What the rules would add" in digest(game) and "Rule 9 is made friday. (rule 11)" in digest(game)
    sit(game, f'APPLY {made}, {amending}\nCHANGE {{ Amend rule 8 by appending "Or not." }}')
    assert [rule["number"] for rule in game.state()["rules"] if "friday" in rule["flags"]] == [9, 12]
    timely = suggest(game, "Repeal rule 9.")

    go_to(game, "Saturday")
    late = suggest(game, "Repeal rule 12.")
    assert "It takes a Friday suggestion to change rule 12. (rule 11)" in digest(game)
    assert "(rule 11)" in game.tell("Scribe", f"APPLY {late} OVERRULING RULE 10")
    sit(game, f"APPLY {timely}\nAPPLY {late} OVERRULING RULE 11 BECAUSE it was Friday where she lives.")
    assert numbers(game) == [1, 2, 3, 4, 5, 6, 7, 8, 10, 11]
    assert "overrules: - It takes a Friday suggestion" in game.last("[Sitting 3]")


def test_life_runs_with_dead_edges_and_pays_points(game):
    draw(game, "(0,0-2) = 1, (7,6-8) = 1")
    enact(game, "Each fifth rule breeds the cells. This rule shall be given rule number 20.", LIFE)
    enact(
        game,
        "A new rule pays the Scribe 7 points, and a generation pays John Conway 20.",
        """figure fee is "7". figure royalty is "20".
        when a rule is created: award fee points to "Scribe".
        when the grid is changed where the manner is "a generation":
          award royalty points to "John Conway".""",
    )
    assert game.scores() == {} and len(game.state()["cells"]) == 6
    n = suggest(game, 'Enact a new rule numbered 15: "Breed."')
    assert "goes through a generation" in digest(game) and "John Conway gains 20 points (rule 11)" in digest(
        game
    )
    sit(game, f"APPLY {n}")
    assert game.state()["cells"] == [[0, 1], [1, 1], [6, 7], [7, 7], [8, 7]]
    enact(game, 'Amend rule 11 by replacing "7" with "1".')
    enact(game, "Rest.")
    assert game.scores() == {"John Conway": 20, "Scribe": 8} and len(game.state()["cells"]) == 5


def test_even_numbers_need_a_rule_of_precedence(game):
    enact(game, "Amendments are counted.", "when a rule is amended: award 1 points to this rule.")
    enact(
        game,
        "Every rule's number doubles, and new rules get even ones.",
        """once: for each r in reversed rules: renumber r as 2 times the number of r. end for.
        to decide the number of a new rule:
          require wanted is nothing or wanted is even else "That number is odd.".
          answer if wanted is nothing then the number of the last of rules plus 2 else wanted.""",
    )
    assert numbers(game) == list(range(2, 25, 2)) and game.scores() == {}
    assert "Rules are renumbered: 1 to 2, 2 to 4" in game.last("[Sitting 2]")
    assert game.rule(18)["revision"] == 0 and "initial ruleset" in game.tell("Ada", "RULE XVIII")
    n = suggest(game, "Hats are worn.")
    assert "rule 20 and rule 24 disagree" in digest(game) and "disagree" in game.tell("Scribe", f"APPLY {n}")
    enact(
        game,
        'Amend rule 18 to read: "Of two rules at odds, the later in number wins."',
        """to decide which rule prevails
            where the number of the challenger is more than the number of the incumbent:
        answer the challenger.""",
    )
    sit(game, f"APPLY {n}")
    assert numbers(game)[-1] == 26 and game.scores() == {"rule 22": 1}
    odd = suggest(game, 'Enact a new rule numbered 7: "Luck."')
    assert "BARRED - That number is odd. (rule 24)" in digest(game)
    sit(game, f"APPLY {odd} OVERRULING")
    assert game.rule(7)


def test_a_holiday_suggestion_needs_a_phrase_that_the_scribe_confirms(game):
    enact(
        game,
        "A move made on one of the feasts, 3 January and 1 May, needs a festive phrase.",
        """figure feasts is the list "3 January and 1 May".
        before a suggestion is applied
            where the calendar day of the submission time of the suggestion is in feasts:
          require the confirmed phrase of the suggestion is not "" else "Confirm a festive phrase.".""",
    )
    enact(game, "Hats are worn.")
    go_to(game, "Wednesday")
    n = suggest(game, "Boots are worn, and many happy\nreturns to all.")
    assert "BARRED - Confirm a festive phrase. (rule 11)" in digest(game)
    assert "(rule 11)" in game.tell("Scribe", f"APPLY {n}")
    assert "does not hold the words" in game.tell("Scribe", f'APPLY {n} CONFIRMING "merry feast"')
    sit(game, f'APPLY {n} CONFIRMING "many happy returns"')
    assert 'confirms its words "many happy returns"' in game.last("[Sitting 3]")


def test_roman_numerals_spare_the_friday_rules_that_were_there(game):
    enact(game, "Friday's rules are special.", FRIDAY)
    go_to(game, "Friday")
    enact(game, "Fish is eaten.")
    enact(
        game,
        "We count as the Romans did, where we can.",
        """to decide the label of a rule where the flags of the rule does not contain "friday"
            or the seniority of the rule is at least the seniority of this rule:
          answer the number of the rule in roman numerals.
        to decide the label of a score where amount is more than 0: answer amount in roman numerals.""",
    )
    suggest(game, "Repeal rule IX.")
    sit(game, "AWARD XIV points TO rule XII\nAPPLY IV")
    assert [rule["label"] for rule in game.state()["rules"]][-4:] == ["X", "XI", "12", "XIII"]
    assert "Rule XI/0" in game.last("[Sitting 4]") and "rule 12: points XIV" in game.last("[Sitting 4]")


def test_a_set_gains_first_words_until_its_rule_is_marked_invalid(game):
    enact(
        game,
        "The hoard keeps the opening word of each new rule.",
        """attribute hoard of the game starting at the set of ["hoard"].
        when a rule is created:
          set the hoard of the game to the hoard of the game
            union the first of the words of the text of the rule.
        report "The hoard": say the hoard of the game.""",
    )
    enact(game, "Apples are red.")
    enact(game, "APPLES are green.")
    enact(game, "Make rule 11 invalid.")
    enact(game, "Pears are not.")
    enact(game, "Make rule 11 valid.")
    enact(game, "Quinces are hard.")
    assert "THE HOARD Apples, hoard and Quinces" in game.last("[Sitting 7]")


def test_a_deputy_holds_sittings_once_a_rule_allows_one(game):
    assert "may name a deputy" in game.tell("Scribe", "NAME dee@example.org AS DEPUTY")
    enact(
        game, "The Scribe can find a stand-in.", "to decide whether the scribe may name a deputy: answer yes."
    )
    sit(game, "NAME dee@example.org AS DEPUTY")
    n = suggest(game, "Hats are worn.")
    digests = [sent for sent in game.wait(days=7) if "[Digest]" in sent.subject]
    assert [sent.recipients for sent in digests] == [("scribe@example.org",), ("dee@example.org",)]
    game.reply("Dee", digests[1], f"APPLY {n}", vouched=False)
    assert "the deputy applied" in game.last("[Sitting 2]")
    assert "Only the scribe" in game.tell("Dee", "NAME eve@example.org AS DEPUTY")
    sit(game, "DISMISS THE DEPUTY")
    assert "Only the scribe" in game.reply("Dee", digests[1], f"APPLY {suggest(game, 'Boots are worn.')}")


END = """
figure last is "1 March 2024".
on last: finish the game.
when the grid is changed where the grid shows ".*. *** ?*?": finish the game.
"""


def test_the_game_ends_on_a_picture_or_a_date(game):
    enact(game, "Play stops when a cross appears, or on 1 March 2024.", END)
    draw(game, "(5,4-6) = 1, (4,5) = 1, (6,4) = 1")
    n = suggest(game, "(6,5) = 1", opening=MAPPING)
    assert "The game is over. (rule 11)" in digest(game) and game.state()["game"]["status"] == "playing"
    sit(game, f"APPLY {n}")
    assert game.state()["game"]["status"] == "over" and game.last("[End]")
    assert "The game is over" in game.tell("Ada", f"{MAPPING} (0,0) = 1") and len(statuses(game)) == 3

    sit(game, "RESUME")
    enact(game, 'Amend rule 11 by replacing "1 March 2024" with "1 February 2024".')
    game.wait(seconds=(datetime(2024, 2, 1, 1, tzinfo=UTC) - game.now).total_seconds())
    assert "Thursday 1 February 2024" in game.last("[End]")
