"""Agora's published results, reached by the voting procedures with ready-made rules alone."""

import json
from collections import Counter
from datetime import UTC, datetime
from fractions import Fraction
from itertools import groupby

from nomicbot.clauses import Meter
from nomicbot.game import attributes, moves, opening, referee
from nomicbot.game.dice import Chance
from nomicbot.game.messages import Envelope, Mover
from nomicbot.game.play import Play, Setting
from nomicbot.game.procedures.changes import Changer, read
from nomicbot.game.procedures.membership import admit
from nomicbot.game.record.desk import Duty
from nomicbot.game.record.proposals import Proposal, Proposed
from nomicbot.game.record.state import State
from nomicbot.game.things import player_thing
from nomicbot.packs import load_pack, pack_folder, shelf
from nomicbot.reading.moves import OpenVote, Vote
from tests.conformance.shared import SHARED, needs_shared

START = datetime(2024, 1, 2, tzinfo=UTC)
READY_MADE = ("quorum", "endorsements", "weighted votes", "adoption index")
ON_THE_LIST = Envelope(address="player@example.org", place="official")


def game_with_quorum(quorum):
    setting = Setting(State(), Chance("test"), lambda entry: [], shelf)
    play, pack = Play(setting, 1, START), load_pack(pack_folder("rathlev"))
    rules = opening.initial_rules(pack, None)
    opening.open_game(play, pack, rules, name="Agora", officers={}, list_address="a@example.org", list_id="a")
    changes = [f'Enact the ready-made rule "{name}".' for name in READY_MADE]
    for text in (*changes, f'Amend rule 30 by replacing "three" with "{quorum}".'):
        Changer(play, "the test").carry_out(read(play, text))
    return setting


def tally_of(setting, decision):
    """The data names only those who voted or were endorsed, so bystanders make up the players."""
    play, votes = Play(setting, 2, START), decision["votes"]
    names = list(dict.fromkeys(vote[key] for key in ("voter", "endorsed") for vote in votes if key in vote))
    names += [f"Bystander {number}" for number in range(decision["quorum"] - len(names))]
    movers = {name: Mover(ON_THE_LIST, admit(play, name, None)) for name in names}

    def move(name, move):
        play.meter = Meter()
        moves.perform(play, movers[name], move)

    heading = (("adoption index", decision["adoption_index"]),)
    play.record(Proposed(1, names[0], "Hats", "Players wear hats.", heading))
    move(names[0], OpenVote(proposal=1))
    for vote in votes:
        attributes.write(play, player_thing(vote["voter"]), "strength", vote["strength"])
        choice = "endorse" if "endorsed" in vote else vote["vote"]
        move(vote["voter"], Vote(proposal=1, choice=choice, endorsed=vote.get("endorsed")))
    close = setting.state[Duty].need("close", "1")
    referee.do_duty(Play(setting, 3, close.due), close)
    return setting.state[Proposal].need(1)


@needs_shared
def test_every_published_result_is_reproduced():
    lines = (SHARED / "data/tallies.jsonl").read_text(encoding="utf-8").splitlines()
    decisions = sorted(map(json.loads, lines), key=lambda decision: decision["quorum"])
    results = Counter()
    for quorum, group in groupby(decisions, key=lambda decision: decision["quorum"]):
        setting = game_with_quorum(quorum)
        fresh = setting.state.savepoint()
        for decision in group:
            proposal = tally_of(setting, decision)
            setting.state.roll_back(fresh)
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
