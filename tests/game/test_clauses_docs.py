"""The pages about clauses and packs say what the game does."""

import re
from pathlib import Path

from nomicbot.game import glossary
from nomicbot.game.assembly import MECHANICS
from nomicbot.game.voting.questions import TALLY
from nomicbot.packs import bundled, shelf

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_tutorial_is_played_from_top_to_bottom(club):
    club.change("Repeal rule 25.")
    examples = re.findall(r"```(proposal|ballot|exchange)\n(.*?)```", page("tutorial.md"), re.S)
    for kind, text in examples:
        if kind == "proposal":
            club.adopt(text)
            assert "Warning" not in club.last("[Ballot]")
        elif kind == "ballot":
            assert [line for line in text.splitlines() if line not in club.last("[Ballot]")] == []
        else:
            for letter, answer in re.findall(r"(.*)\n-> (.*)", text):
                assert answer in club.post("Alice", letter)
    assert "50 or more" in club.rule(15)["text"] and club.rule(31)["title"] == "Proposal Limit"
    before = club.scores()
    club.post("Alice", "I call for judgement: { A cap is a hat. }\nDefendant: Bob")
    club.post("Carol", "I judge CFJ 1 TRUE.")
    club.wait(weeks=1)
    assert club.scores() == {"Alice": before["Alice"] + 1, "Bob": 5, "Carol": 8}


def test_the_page_of_words_is_current():
    assert page("clause-words.md") == glossary.page(), (
        "python -m nomicbot.game.glossary > docs/clause-words.md"
    )


def test_every_word_is_explained():
    assert [entry.phrase for entry in MECHANICS.words.entries() if not entry.doc] == []
    assert [name for name in TALLY if f"`{name}`" not in glossary.page()] == []


def test_the_page_of_packs_names_every_pack_and_ready_made_rule():
    assert [name for name in (*bundled(), *shelf()) if f"`{name}`" not in page("packs.md")] == []
