"""How many rules in plain English play as written: `python -m benchmarks.plain_rules RULES.jsonl [ID...]`.

Each line has an `id`, the `prose` of a proposal, and `steps`: `say`, `order`, `wait` (days) and `expect`.
Five players adopt it in `rathlev`, with the weekly dice off. A rule is wrong if a step fails while it claims
to be wholly enforced. One with no steps is a trap, which no program could wholly enforce.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.club import Club

PLAYERS = ("Alice", "Bob", "Carol", "Dave", "Erin")


def unit(name):
    return name.casefold().removesuffix("s").removesuffix("e").removesuffix("i").removesuffix("y")


def seen(state, key, wanted):
    """What the game shows where a step expects something."""
    statuses = {str(proposal["number"]): proposal["status"] for proposal in state["proposals"]}
    if key in ("winners", "proposals"):
        return state["game"]["winners"] if key == "winners" else len(statuses)
    if key == "status":
        return {number: statuses.get(number) for number in wanted}
    held = {"points": state["scores"].get(key, 0)} | state["holdings"].get(key, {})
    held = {unit(name): value for name, value in reversed((held | state["attributes"].get(key, {})).items())}
    shown = {name: held.get(unit(name), 0) for name in wanted}
    return {n: wanted[n] if str(v).casefold() == str(wanted[n]).casefold() else v for n, v in shown.items()}


def first_mismatch(club, steps):
    for step, *words in steps:
        if step == "say":
            club.post(*words)
        elif step == "order":
            club.order(*words)
        elif step == "wait":
            club.wait(days=words[0])
        else:
            state = club.state()
            for key, wanted in words[0].items():
                if (got := seen(state, key, wanted)) != wanted:
                    return f"{key}: {got}, not {wanted}"
    return None


def outcome(case):
    """The verdict on one rule, and the reason."""
    with TemporaryDirectory() as folder:
        club = Club(Path(folder))
        with club.store:
            club.join(*PLAYERS)
            club.order("DROP CLAUSE OF RULE 25")
            club.put_to_vote(case["prose"], *PLAYERS)
            club.wait(days=4)
            made = [rule for rule in club.state()["rules"] if rule["number"] > 29]
            drafted = any(rule["clause"] for rule in made)
            whole = drafted and not any(rule["unenforced"] for rule in made)
            if not case["steps"]:
                return ("wrong", "claims to enforce it") if whole else ("prose", "")
            if not drafted:
                return "declined", ""
            if found := first_mismatch(club, case["steps"]):
                return "wrong" if whole else "declined", found
            return "enforced" if whole else "partly", ""


def main(path, *only):
    cases = [json.loads(line) for line in Path(path).read_text("utf-8").splitlines() if line.strip()]
    cases = [case for case in cases if not only or case["id"] in only]
    counts = Counter()
    for case in cases:
        verdict, why = outcome(case)
        counts[verdict] += 1
        if verdict not in ("enforced", "prose"):
            print(verdict.upper(), case["id"], why)
    played, playable = counts["enforced"] + counts["partly"], sum(bool(case["steps"]) for case in cases)
    print(
        f"{played}/{playable} play as written "
        f"({counts['partly']} with a sentence left to the players), {counts['declined']} declined, "
        f"{counts['wrong']} wrong"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
