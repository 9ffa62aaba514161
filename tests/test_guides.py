"""The players' and officers' guides say only what the bot understands."""

import re
from pathlib import Path

import pytest

from nomicbot.game.core.dice import Chance
from nomicbot.game.letters.read import read_letter
from nomicbot.reading.lines import new_lines
from nomicbot.service.game_folder import looking_at

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("page", ["docs/players.md", "docs/officers.md"])
def test_each_phrase_in_a_table_is_read_as_one_move(club, page):
    rows = [line for line in (ROOT / page).read_text().splitlines() if line.startswith("|")]
    phrases = re.findall(r"`((?:I |[A-Z-]{4,} )[^`]*)`", "\n".join(rows))
    club.change('Enact a new rule: "A fine hat may earn 2 biscuits, or points."')
    play = looking_at(club.settings, club.store)
    assert len(phrases) >= 5
    for phrase in set(phrases) - {"RECORD PRIVATELY FOR", "WITH ID chat.example.org"}:
        attempt = read_letter(play, new_lines(phrase), sender="Carol")
        assert (len(attempt.moves), attempt.unclear) == (1, ()), phrase


def test_the_guides_recipe_recomputes_a_draw():
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/operators.md").read_text(), re.S)[1], names)
    chance = Chance("secret")
    draw = chance.draw(1, "judge of CFJ 1", ("Bob", "Carol", "Dave"))
    assert names["outcome"](chance.commitment(), draw.link, draw.purpose, draw.candidates) == draw.outcome


def test_the_readmes_exchange_is_real(found):
    club = found()
    club.join("Ann", "Bob")
    exchange = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    for line in exchange.splitlines():
        speaker, words = line[:3], line[5:]
        if words == "(four days later)":
            club.wait(days=4)
            answer = club.last("[Result]")
        elif words == "yes":
            answer = club.reply(speaker, club.last("[Ballot]"), words, public=True)
        elif speaker in ("Ann", "Bob"):
            answer = club.post(speaker, words)
        else:
            assert words in answer


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {path}#{anchor}"
