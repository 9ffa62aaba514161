"""Agora's published results, reached by the voting procedures with ready-made rules alone."""

import json
from collections import Counter
from datetime import UTC, datetime
from fractions import Fraction
from itertools import groupby

from nomicbot.game import referee
from nomicbot.game.core.dice import Chance
from nomicbot.game.core.holders import player_thing
from nomicbot.game.core.messages import Envelope, Mover
from nomicbot.game.core.play import Play
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.core.records.state import State
from nomicbot.game.letters.perform import play_move
from nomicbot.game.membership.joining import admit
from nomicbot.game.proposals.records import Proposal, Proposed
from nomicbot.game.referee import equip
from nomicbot.game.rules.changes import Changer
from nomicbot.game.rules.reading import read
from nomicbot.packs import load_pack, pack_folder, shelf
from nomicbot.reading.moves import OpenVote, Vote
from tests.conformance.shared import SHARED, needs_shared

START = datetime(2024, 1, 2, tzinfo=UTC)
READY_MADE = ("quorum", "endorsements", "weighted votes", "adoption index")
ON_THE_LIST = Envelope(address="player@example.org", place="official")


def game_with_quorum(quorum):
    equipment = equip(State(), Chance("test"), lambda entry: [], shelf)
    play, pack = Play(equipment, 1, START), load_pack(pack_folder("rathlev"))
    rules = referee.initial_rules(pack, None)
    referee.open_game(play, pack, rules, name="Agora", officers={}, list_address="a@example.org", list_id="a")
    changes = [f'Enact the ready-made rule "{name}".' for name in READY_MADE]
    for text in (*changes, f'Amend rule 30 by replacing "three" with "{quorum}".'):
        Changer(play, "the test").carry_out(read(play, text))
    return equipment


def tally_of(equipment, decision):
    """The data names only those who voted or were endorsed, so bystanders make up the players."""
    play, votes = Play(equipment, 2, START), decision["votes"]
    names = list(dict.fromkeys(vote[key] for key in ("voter", "endorsed") for vote in votes if key in vote))
    names += [f"Bystander {number}" for number in range(decision["quorum"] - len(names))]
    movers = {name: Mover(ON_THE_LIST, admit(play, name, None)) for name in names}

    def move(name, move):
        with play.rules.metered():
            play_move(play, movers[name], move)

    heading = (("adoption index", decision["adoption_index"]),)
    play.record(Proposed(1, names[0], "Hats", "Players wear hats.", heading))
    move(names[0], OpenVote(proposal=1))
    for vote in votes:
        play.set_attribute(player_thing(vote["voter"]), "strength", vote["strength"])
        choice = "endorse" if "endorsed" in vote else vote["vote"]
        move(vote["voter"], Vote(proposal=1, choice=choice, endorsed=vote.get("endorsed")))
    close = equipment.state[Duty].need("close", "1")
    referee.do_duty(Play(equipment, 3, close.due), close)
    return equipment.state[Proposal].need(1)


@needs_shared
def test_every_published_result_is_reproduced():
    lines = (SHARED / "data/tallies.jsonl").read_text(encoding="utf-8").splitlines()
    decisions = sorted(map(json.loads, lines), key=lambda decision: decision["quorum"])
    results = Counter()
    for quorum, group in groupby(decisions, key=lambda decision: decision["quorum"]):
        equipment = game_with_quorum(quorum)
        fresh = equipment.state.savepoint()
        for decision in group:
            proposal = tally_of(equipment, decision)
            equipment.state.roll_back(fresh)
            tally = proposal.tally
            result = "FAILED_QUORUM" if "The quorum is" in tally.because else proposal.status.upper()
            assert (result, tally.total("for"), tally.total("against")) == (
                decision["result"],
                Fraction(decision["strength_for"]),
                Fraction(decision["strength_against"]),
            ), decision
            counted = {line.voter: line.choice for line in tally.lines if line.choice}
            assert counted == {vote["voter"]: vote["vote"] for vote in decision["votes"]}, decision
            assert (proposal.status == "adopted") == (result == "ADOPTED")
            results[result] += 1
    assert results == {"ADOPTED": 683, "REJECTED": 352, "FAILED_QUORUM": 38}
