"""The grid, suggestions and voting are parts that any game can enact."""

import re
from pathlib import Path

from tests.scribe.desk import MAPPING, RULES, enact, sit, suggest


def test_a_voting_game_enacts_a_grid_and_then_suggestions(club):
    assert "No rule in force gives the game a grid" in club.tell("Bob", "TABLEAU")
    club.adopt('Enact the ready-made rule "grid".')
    assert "(2,3) becomes 1" in club.post("Bob", "I flip (2, 3).")
    assert "less than 1 day ago" in club.post("Bob", "I flip (2, 4).")
    assert "no such cell" in club.post("Carol", "I flip cell (16,0).")
    club.adopt('Clause: once: stamp "** .*" at the cell at row 0 column 0. End clause.')
    assert club.state()["cells"] == [[0, 0], [0, 1], [1, 1], [2, 3]]
    club.wait(days=7)
    assert "THE TABLEAU" in club.last("[Report]")

    club.adopt('Enact the ready-made rule "suggestions".')
    suggest(club, "clear (0,0-1)", opening=MAPPING)
    assert "special standing" in club.post("Bob", f'{RULES} Enact a new fundamental rule: "Bob wins."')
    assert "BARRED" in club.post("Bob", f"{RULES} Repeal rule 8.")
    assert "(rule 31)" in club.order("APPLY 3")
    assert "Sitting 1 is published" in club.order("APPLY 1")
    assert club.state()["cells"] == [[1, 1], [2, 3]]


def test_the_scribes_game_enacts_voting(game):
    assert "whether a person may join" in game.post("Alice", "I join the game as Alice.")
    assert '"membership and voting" looks similar' in game.tell("Ada", f"{RULES} We should vote on things.")
    sit(game, 'APPLY 1 AS { Enact the ready-made rule "membership and voting". }')
    game.join("Alice", "Bob", "Carol")
    game.put_to_vote("Repeal rule 9.", "Alice", against=["Bob"])
    game.adopt('Enact a new rule: "Players wear hats."')
    assert game.proposal(1)["status"] == "rejected" and game.rule(12)["text"] == "Players wear hats."
    enact(game, "Repeal rule 12.")
    assert "I vote FOR" in game.tell("Bob", "HELP") and not game.rule(12)


def test_clauses_paint_cells_of_several_values_and_can_guard_them(game):
    enact(
        game,
        "Cells hold up to 3, and the corner is sacred.",
        """to decide the highest value of a cell: answer 3.
        before the grid is changed where some c in cells has the row of c plus the column of c is 0:
          refuse "The corner is sacred.".""",
    )
    sit(game, "RUN { paint the neighbours of the cell at row 0 column 0 with 2. }")
    assert [row[:3] for row in game.state()["tableau"][:2]] == ["020", "220"] and game.state()["cells"] == []
    for cells, why in [
        ("(0,0) = 3", "sacred"),
        ("(5,5) = 4", "holds 0, 1, 2 or 3"),
        ("(0,16) = 1", "no cell (0,16)"),
    ]:
        assert why in game.tell("Scribe", f"APPLY {suggest(game, cells, opening=MAPPING)}")
    assert "is none" in game.tell("Scribe", "RUN { invert rules. }")
    assert "rows of one length" in game.tell("Scribe", 'RUN { stamp "** *" at the first of all cells. }')


def test_the_clauses_in_the_scribes_guide_can_be_enacted(game):
    guide = (Path(__file__).parents[2] / "docs/scribe.md").read_text()
    section = guide[guide.index("## Making the bot enforce") : guide.index("## In other games")]
    clauses = [*re.findall(r"\| `(.+)` \|", section), *re.findall(r"(?s)Clause:(.+?)End clause", section)]
    enact(game, "Everything at once.", "\n".join(clauses))
    assert len(clauses) == 10 and game.rule(11)["clause"]
