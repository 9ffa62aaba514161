"""How well everyday letters are read: python -m benchmarks.everyday FILE.jsonl [--show]

Each line of the file is a letter from a sender of its own: `id`, `context`, `body`, perhaps `subject`, and
`expect`, which is its effect and is empty for chatter. `--show` prints each letter that is not read outright,
with its receipt.
"""

import json
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nomicbot.english.text import flatten
from tests.club import LIST, Club, Sent

Case = dict[str, Any]
SENDERS = ["".join(parts).title() for parts in product("dkmnrstvz", "aeiou", "lmnrv", ("a", "ix"))]
BALLOTS = {
    "ballot": 'I propose "Hats": { Players wear hats. } I call for a vote on proposal 1.',
    "ballots": 'I propose "Boots": { Players wear boots. }\nI propose "Capes": { Capes are banned. }\n'
    'I propose "Sprint": { Amend rule 15 by replacing "100" with "50". }\n'
    "I call for a vote on proposals 2, 3 and 4.",
}
TEXTS = ("propose", "revise", "cfj")  # Expected as words that the text holds.


def set_the_scene(club: Club, cases: list[Case]) -> None:
    """Gives each case its `sender`, the `number` of its proposal or CFJ, and the mail that it `answers`."""
    for case, sender in zip(cases, SENDERS[: len(cases)], strict=True):
        case["sender"] = sender
    club.join("Alice", "Bob", *(case["sender"] for case in cases if case["context"] != "stranger"))

    def announced(heading: str) -> Sent:
        return next(m for m in reversed(club.mail) if LIST in m.recipients and heading in m.subject)

    for context, text in BALLOTS.items():
        club.post("Alice", text)
        for case in (case for case in cases if case["context"] == context):
            case["answers"] = announced("[Ballot]")
    for number, case in enumerate((case for case in cases if case["context"] == "own"), 5):
        club.post(case["sender"], f'I propose "Scarves of {case["sender"]}": {{ Players wear scarves. }}')
        case |= {"number": number, "answers": announced(f"Proposal {number}:")}
    for number, case in enumerate((case for case in cases if case["context"] == "case"), 1):
        club.post("Alice", "I call for judgement: { A crown is a hat. }")
        club.order(f"ASSIGN CFJ {number} TO {case['sender']}")
        case |= {"number": number, "answers": announced(f"CFJ {number} ")}


def send(club: Club, case: Case) -> Sent | None:
    body = case["body"].replace("$N", str(case.get("number"))).replace("$ME", case["sender"])
    if "answers" in case:
        return club.reply(case["sender"], case["answers"], body, public=True)
    subject = case.get("subject", "Nomic")
    return club.post(case["sender"], body, public=case["context"] != "bot", subject=subject)


def effect(state: dict[str, Any], case: Case) -> dict[str, Any]:
    """What the case's sender has done to the game."""
    sender, context = case["sender"], case["context"]
    own = [proposal for proposal in state["proposals"] if proposal["author"] == sender]
    first = own.pop(0) if context == "own" else {"status": "debate", "revision": 0}
    seats = [player["active"] for player in state["players"] if player["name"] == sender]
    done = {
        "votes": {str(p["number"]): p["votes"][sender] for p in state["proposals"] if sender in p["votes"]},
        "propose": " ".join(proposal["text"] for proposal in own),
        "revise": first["revision"] and first["text"],
        "status": first["status"] != "debate" and first["status"],
        "cfj": " ".join(cfj["statement"] for cfj in state["cfjs"] if cfj["plaintiff"] == sender),
        "verdict": context == "case" and state["cfjs"][case["number"] - 1]["verdict"],
        "join": context == "stranger" and bool(seats),
        "leave": False in seats,
    }
    return {key: value for key, value in done.items() if value}


def agrees(done: dict[str, Any], expect: dict[str, Any]) -> bool:
    return done.keys() == expect.keys() and all(
        flatten(want).casefold() in flatten(done[key]).casefold() if key in TEXTS else done[key] == want
        for key, want in expect.items()
    )


def grade(case: Case, done: dict[str, Any]) -> str:
    expect, receipt = case["expect"], case["receipt"]
    if "like" in expect:
        words = set(case["model"].body.split())
        if receipt and len(words & set(receipt.body.split())) >= 0.8 * len(words):
            return "read"
    elif expect and agrees(done, expect):
        return "read"
    if not done:
        return "queried" if receipt else "silent"
    part = list(done) == ["votes"] and done["votes"].items() < expect.get("votes", {}).items()
    return "half-read" if part else "wrong"


def play(club: Club, cases: list[Case]) -> None:
    """Sends every letter, and says YES to each question about a real move. Each case gets its `grade`."""
    set_the_scene(club, cases)
    for case in sorted(cases, key=lambda case: "like" not in case["expect"]):
        if "like" in case["expect"]:
            case["model"] = club.tell(case["sender"], case["expect"]["like"])
        case["receipt"] = send(club, case)
    state = club.state()
    for case in cases:
        case["grade"] = grade(case, effect(state, case))
    open_cases = [case for case in cases if case["grade"] in ("queried", "half-read") and case["receipt"]]
    asked = [case for case in open_cases if case["expect"] and "like" not in case["expect"]]
    for case in asked:
        club.reply(case["sender"], case["receipt"], "Yes")
    state = club.state()
    for case in asked:
        if agrees(effect(state, case), case["expect"]):
            case["grade"] = "confirmed"


def main(path: str, *flags: str) -> None:
    cases = [json.loads(line) for line in Path(path).read_text("utf-8-sig").splitlines() if line.strip()]
    with TemporaryDirectory() as scratch:
        club = Club(Path(scratch) / "game")
        with club.store:
            play(club, cases)
    for case in cases:
        if case["grade"] != ("read" if case["expect"] else "silent"):
            print(case["grade"].upper(), case["id"], "" if case["expect"] else "(chatter)")
            if "--show" in flags:
                print(f"  {case['context']} {case.get('subject', '')!r} {case['body']!r} {case['expect']}")
                print(f"  => {flatten(case['receipt'].body)[:250] if case['receipt'] else ''}")
    moves = Counter(case["grade"] for case in cases if case["expect"])
    chatter = Counter(case["grade"] for case in cases if not case["expect"])
    print(
        f"{moves['read']}/{moves.total()} read, {moves['confirmed']} after a Yes, "
        f"{moves['queried']} queried, {moves['silent'] + moves['half-read']} silent or half-read, "
        f"{moves['wrong'] + chatter['wrong']} wrong; {chatter['queried']}/{chatter.total()} chatter queried"
    )


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
