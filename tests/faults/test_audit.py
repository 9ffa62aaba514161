"""What a player can check with nothing but the list's mail and the published record."""

import re
from hashlib import sha256

import pytest
from typer.testing import CliRunner

from nomicbot.cli import app
from nomicbot.errors import Mistake
from tests.club import HATS, LIST

DRAW = re.compile(r'Draw (\d+), "(.+?)": (.+?) from (.+?) link ([0-9a-f]{64})')


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def digest(text):
    return sha256(text.encode()).hexdigest()


@pytest.fixture
def played(club):
    """Two weeks of dice and a judge drawn. Bob's vote is still secret when the second report goes out."""
    club.post("Bob", "I call for judgement: { A crown is a hat. }")
    club.wait(days=11)
    club.put_to_vote(HATS, "Alice")
    club.tell("Bob", "I vote AGAINST proposal 1.")
    club.wait(days=2)
    return club


def test_the_record_bears_out_each_weekly_reports_hash_until_it_is_altered(played, tmp_path):
    record, file = run("-C", played.folder, "record"), tmp_path / "record.jsonl"
    assert "@" not in record and '\\"against\\"' not in record
    file.write_text(record)
    reports = [sent.body for sent in played.sent_to(LIST) if sent.subject.startswith("[Report]")]
    seals = [re.search(r"after ([\d,]+) facts:\s+([0-9a-f]{64})", report).groups() for report in reports]
    assert len(seals) == 2
    for facts, seal in seals:
        verdict = run("audit", file, "--hash", seal)
        assert "7 draws checked" in verdict
        assert f"up to fact {facts}," in verdict or len(record.splitlines()) == int(facts)
    file.write_text(record.replace("A crown is", "A clown is"))
    with pytest.raises(Mistake, match="altered"):
        run("audit", file, "--hash", seals[0][1])


def test_every_draw_follows_from_the_opening_message_by_the_recipe_in_the_mail(played):
    opening, *later = (" ".join(sent.body.split()) for sent in played.sent_to(LIST))
    promised = re.search("[0-9a-f]{64}", opening)[0]
    draws = DRAW.findall(" ".join(later))
    assert [int(number) for number, *_ in draws] == list(range(1, 8))
    points = dict.fromkeys(played.scores(), 0)
    for _, purpose, outcome, listed, link in draws:
        candidates = listed.split(", ")
        assert digest(link) == promised
        assert outcome == candidates[int(digest(f"{link} {purpose}"), 16) % len(candidates)]
        promised = link
        if purpose.startswith("points for "):
            points[purpose.removeprefix("points for ")] += int(outcome)
    assert (played.case(1)["judge"], played.scores()) == (draws[0][2], points)
