"""What a proposal's clause can add to the game."""

from tests.club import TRIO
from tests.game.runaways import rule

TOKENS = rule(
    """figure colours is the list "gold and silver". figure price is "2".
    currency colours.
    move "I purchase <amount:number> <colour:word> tokens" help "They cost points.":
      require amount is whole and amount is more than 0 else "Buy at least one.".
      take amount times price points from the player.
      award amount colour to the player.
      require the score of the player is at least 0 else "You cannot afford that.".""",
    "Tokens come in gold and silver, and cost 2 points.",
)


def test_a_new_move_spends_points_on_a_new_currency_and_appears_in_help(club):
    club.adopt(f"{TOKENS}\nEach player gains 9 points.")
    assert club.scores() == dict.fromkeys(TRIO, 9)
    assert '"I purchase 2 gold tokens" They cost points. (rule 30)' in club.tell("Bob", "HELP")
    club.post("Bob", "I purchase 4 silver tokens.")
    assert "You cannot afford that. (Rule 30)" in club.post("Bob", "I purchase 1 gold tokens.")
    assert "Only players" in club.post("Mallory", "I purchase 1 gold tokens.")
    assert club.post("Carol", "> I purchase 4 silver tokens.\n\nGood for you.") is None
    club.change('Amend rule 30 by replacing "gold and silver" with "gold, silver and tin".')
    club.post("Alice", "I purchase one tin tokens.")
    assert club.scores() == {"Alice": 7, "Bob": 1, "Carol": 9}
    assert "silver tin Carol 9 0 0 0 Alice 7 0 0 1 Bob 1 0 4 0" in club.tell("Bob", "STATUS")
    club.change("Repeal rule 30.")
    assert "I purchase" not in club.tell("Bob", "HELP")


def test_attributes_offices_schedules_and_report_sections_come_from_one_clause(club):
    club.adopt(
        rule("""office "Gardener".
            attribute height of a player starting at 1.
            attribute moss of anything starting at 0.
            once: appoint the last of players as "Gardener".
            every day at 12:00:
              let g be the officeholder of "Gardener".
              set the height of g to the height of g times 2.
              set the moss of this rule to the moss of this rule plus 1.
            on 7 January 2024: appoint the first of players as "Gardener".
            report "Garden":
              for each p in players: say "{p} is {the height of p} tall.". end for.
              say "Moss: {the moss of this rule}".""")
    )
    club.wait(days=2)
    report = club.last("[Report]")
    assert "Gardener: Alice" in report
    assert "GARDEN Alice is 2 tall. Bob is 1 tall. Carol is 2 tall. Moss: 2" in report


def test_a_one_time_clause_runs_once_on_adoption_and_leaves_no_rule(club):
    text = """Clause:
        once: for each p in players: award the length of (the name of p) points to p. end for.
        End clause."""
    number = club.put_to_vote(text, *TRIO)
    assert not any(club.scores().values())
    club.wait(days=4)
    club.order(f"RETALLY {number}")
    assert club.scores() == {"Alice": 5, "Bob": 3, "Carol": 5} and club.rule(30) is None


def test_an_officer_gives_a_prose_rule_its_clause_in_public(club):
    club.order('DROP CUSTOM "entries"')
    club.adopt("A newcomer gains 4 points. [prose only]")
    assert "does not enforce" in club.queue()[0]
    attach = 'ATTACH TO RULE 30 { figure gift is "4". when a player joins: award gift points to the player. }'
    assert "Only an officer" in club.tell("Bob", attach)
    club.order(attach)
    assert (
        "When a player joins, the player gains 4 points." in club.last("[Correction]") and club.queue() == []
    )
    club.join("Dave")
    assert club.scores()["Dave"] == 4
