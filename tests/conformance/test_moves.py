"""Real players' letters. Run with -s to see the figures."""

import json
from collections import Counter

from nomicbot.english.text import flatten
from nomicbot.mail.decode import decode
from nomicbot.reading.moves.reader import read_moves
from tests.conformance.shared import SHARED, needs_shared

pytestmark = needs_shared
HEAD = "From: alice@example.org\nSubject: {}\nContent-Type: text/plain; charset=utf-8\n\n"


def attempt_of(body, subject="Nomic"):
    letter = decode((HEAD.format(subject) + body + "\n").encode())
    return read_moves(letter.lines, subject=letter.subject)


def essence(move):
    target = move.get("proposal") or move.get("cfj") or move.get("scope")
    return move["kind"], target, move.get("choice") or move.get("verdict")


def wording(moves):
    fields = ("title", "statement", "name")
    return {(name, flatten(move[name]).rstrip(".")) for move in moves for name in fields if move.get(name)}


def test_real_moves_are_read_and_none_is_invented():
    exact, queried, missed, invented, chatter = [], [], [], [], []
    for line in (SHARED / "data/moves.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        attempt = attempt_of(case["body"])
        found = [vars(move) for move in attempt.moves]
        readable = [move for move in case["expected"] if move.get("choice") not in ("conditional", "split")]
        want, got = set(map(essence, readable)), set(map(essence, found))
        complete = len(readable) == len(case["expected"])
        if got - want:
            invented.append(case["id"])
        elif not case["expected"]:
            chatter += [bool(attempt.unclear)] if case["grade"] == "plain" else []
        elif complete and got == want and wording(readable) <= wording(found):
            exact.append(case["id"])
        elif attempt.unclear and (case["grade"] == "hard" or not complete):
            queried.append(case["id"])
        else:
            missed.append(case["id"])
    print(
        f"{len(exact)} read, {len(queried)} hard ones queried, {len(missed)} missed, {len(invented)} invented"
    )
    print(f"{sum(chatter)} of {len(chatter)} letters of chatter queried")
    assert invented == []
    assert len(missed) <= 0.05 * len(exact + queried + missed), missed
    assert sum(chatter) <= len(chatter) / 10


def test_every_suggestion_of_a_real_game_is_read_whole():
    game = json.loads((SHARED / "data/game-two.json").read_text(encoding="utf-8"))
    for written in (move["text"] for sitting in game["sittings"] for move in sitting["moves"]):
        (move,) = attempt_of(written).moves
        opening, found, rest = written.partition(move.text)
        assert found and not rest.strip()
        assert opening.strip(": \n").lower().endswith(f"to the {move.target}")


def test_real_verdicts_are_read_as_recorded_or_queried():
    counts = Counter()
    for line in (SHARED / "data/judgements.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        (want,) = case["expected"]
        attempt = attempt_of(case["body"], case["subject"])
        found = {m.verdict for m in attempt.moves if m.kind == "judgement" and m.cfj in (None, want["cfj"])}
        unread = "wrong" if found else "queried" if attempt.unclear else "missed"
        counts["read" if want["verdict"] in found else unread] += 1
    print(dict(counts))
    assert counts["read"] >= 0.88 * counts.total()
    assert counts["missed"] + counts["wrong"] <= 0.02 * counts.total()
