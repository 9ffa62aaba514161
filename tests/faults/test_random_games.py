"""Random games of every bundled pack. `GAMES=200 pytest tests/faults/test_random_games.py` plays more."""

import copy
import os
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from shutil import copytree, ignore_patterns

import pytest
from hypothesis import HealthCheck, Phase, note, settings, strategies
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from nomicbot.game.core.records.attributes import Secret
from nomicbot.game.core.records.game import Game
from nomicbot.game.core.records.people import Player
from nomicbot.game.proposals.records import CastVote, Proposal, SecretVote
from nomicbot.game.voting.records import Voted
from nomicbot.packs import bundled, pack_folder
from nomicbot.service.clerk import Clerk
from nomicbot.service.demo import read_script
from nomicbot.settings import load_settings
from nomicbot.store import Store
from nomicbot.store.backup import read_archive, write_archive
from nomicbot.store.location import locate
from nomicbot.store.opening import empty_database
from tests.club import HATS, TRIO, Club, letter
from tests.faults.sayings import PEOPLE, Sayings

GAMES = int(os.environ.get("GAMES", "0"))
SEEDS = strategies.integers(0, 2**32)
_FLIPPED = {"FOR": "AGAINST", "AGAINST": "FOR"}


def fork(club, folder, url=None):
    """A second game with the same past, in a file of its own or in the empty database that `url` names."""
    twin = copy.copy(club)
    copytree(club.folder, folder, ignore=ignore_patterns("game.db*"))
    if url:
        write_archive(club.store.database, folder / "dump.zip", None)
        with empty_database(locate(url, folder), folder) as database:
            read_archive(folder / "dump.zip", database, folder)
    else:
        with (
            closing(sqlite3.connect(club.folder / "game.db")) as old,
            closing(sqlite3.connect(folder / "game.db")) as new,
        ):
            old.backup(new)
    twin.folder, twin.settings, twin.mail = folder, load_settings(folder), list(club.mail)
    twin.store = Store.open(url or twin.settings.database_url, folder, write=True)
    twin.clerk = Clerk(twin.settings, twin.store)
    return twin


def under_way(folder, pack):
    """A game with something at each stage, as far as its pack allows."""
    club = Club(folder, pack)
    club.join(*TRIO)
    propose = f'I propose "Hats": {{ {HATS} }}'
    for number in 1, 2:
        club.post("Alice", f"{propose}\n\nI call for a vote on proposal {number}.")
        club.post("Bob", f"I vote FOR proposal {number}.")
        club.wait(days=4 if number == 1 else 0)
    club.post("Bob", propose)
    club.post("Carol", "I call for judgement: { A crown is a hat. }")
    return club


def demo_of(pack):
    folder = pack_folder(pack)
    return [step for step in read_script(folder) if step.sender] if (folder / "demo.toml").exists() else []


class RandomGame(RuleBasedStateMachine):
    """While a vote or a bid is secret, a twin game is played in which it was another.

    Until it is revealed, nobody but its maker may be able to tell the two apart.
    """

    def __init__(self, start, script, new_url):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.club = fork(start, Path(self.scratch.name) / "game", new_url())
        self.new_url = new_url
        self.script = script
        self.twin = self.secret = None
        self.letters = []
        self.checked = self.club.store.next_entry - 1

    def teardown(self):
        with self.scratch:
            self.part_with_the_twin()
            self.club.close()  # It verifies.

    def send(self, sender, text, *, vouched=True, twins_text=None, **options):
        note(f"{sender} {options} {vouched=}: {text}")
        raw = letter(re.sub(r"\W", "", sender) or "Nobody", text, self.club.now, **options)
        if twins_text is None:
            self.letters.append(raw)
        if self.twin:
            self.twin.deliver(raw.replace(text.encode(), (twins_text or text).encode()), vouched=vouched)
        return self.club.deliver(raw, vouched=vouched)

    def pass_time(self, hours):
        note(f"{hours} hours pass")
        for club in filter(None, (self.club, self.twin)):
            club.wait(hours=hours)

    def revive(self, says):
        """Or most games would soon be over or empty, and refuse every move."""
        state = self.club.store.state
        if state[Game].need(1).status != "playing" and says.random.random() < 0.8:
            self.send(says.administrator(), "RESUME", public=False)
        for player in state[Player].where("active", False):
            if says.random.random() < 0.5:
                self.send(player.name, f"I join the game as {player.name}.")

    @rule(seed=SEEDS)
    def players_move(self, seed):
        random = Random(seed)
        for _ in range(3):
            sender, text = Sayings(self.club, random).move()
            self.send(sender, text, public=random.random() < 0.85, vouched=random.random() < 0.7)

    @rule(seed=SEEDS)
    def commands_are_given(self, seed):
        random = Random(seed)
        for _ in range(4):
            says = Sayings(self.club, random)
            text, for_officers = says.command()
            sender = says.usually([says.administrator() if for_officers else says.person()], PEOPLE)
            self.send(sender, text, public=random.random() < 0.3, vouched=random.random() < 0.9)
        self.revive(says)

    @rule(seed=SEEDS)
    def the_rules_change(self, seed):
        says = Sayings(self.club, Random(seed))
        if seed % 2:
            self.send(says.administrator(), f"CHANGE {{\n{says.changes()}\n}}", public=False)
            return
        self.send(proponent := says.person(), f'I propose "Change": {{\n{says.changes()}\n}}')
        number = self.club.store.state.last("proposal")
        self.send(proponent, f"I call for a vote on proposal {number}.")
        for name in TRIO:
            self.send(name, f"I vote FOR proposal {number}.")

    @rule(seed=SEEDS)
    def a_vote_is_cast_in_private(self, seed):
        says = Sayings(self.club, Random(seed))
        self.vote_in_private(says.person(), says.proposal("voting")[0], says.any(list(_FLIPPED)))

    @initialize()
    def every_game_begins_with_a_private_vote(self):
        for proposal in self.club.store.state[Proposal].where("status", "voting")[:1]:
            self.vote_in_private("Carol", proposal.number, "AGAINST")

    def vote_in_private(self, voter, number, choice):
        def is_open(club):
            return club.store.state[Proposal].need(int(number)).status == "voting"

        text = f"I vote {choice} proposal {number}."
        self.confide(voter, text, text.replace(choice, _FLIPPED[choice]), is_open)

    @rule(seed=SEEDS)
    def a_bid_is_made_in_private(self, seed):
        def is_open(club):
            bid = club.store.state[Secret].get(bidder, "bid")
            return bid and bid.value != "null"

        says = Sayings(self.club, Random(seed))
        bidder = says.any(TRIO)
        opening = f'CHANGE {{ Enact the ready-made rule "sealed auction". }}\nAWARD 9 points TO {bidder}'
        self.part_with_the_twin()
        self.send(says.administrator(), opening, public=False)
        self.confide(bidder, "I bid 3 points.", "I bid 8 points.", is_open)

    def confide(self, sender, text, twins_text, is_open):
        if fresh := not self.twin:
            self.twin = fork(
                self.club, Path(tempfile.mkdtemp(dir=self.scratch.name)) / "twin", self.new_url()
            )
            self.secret, self.compared = (is_open, sender), [len(self.club.mail)] * 2
        receipt = self.send(sender, text, twins_text=twins_text if fresh else None, public=False)
        if fresh and not (receipt and "secret until" in receipt):
            self.part_with_the_twin()

    @rule(seed=SEEDS)
    def a_line_of_the_demo_is_said(self, seed):
        if self.script:
            step = Random(seed).choice(self.script)
            self.send(step.sender, step.text, public=not step.private)

    @rule(seed=SEEDS)
    def a_request_is_confirmed(self, seed):
        random = Random(seed)
        if requests := [sent for sent in self.club.mail if "[key-" in sent.subject]:
            request = random.choice(requests[-3:])
            sender = request.recipients[0].partition("@")[0].title()
            self.send(sender, "CONFIRM", subject=f"Re: {request.subject}", public=random.random() < 0.1)

    @rule(seed=SEEDS)
    def a_letter_comes_twice(self, seed):
        if self.letters:
            raw = Random(seed).choice(self.letters)
            for club in filter(None, (self.club, self.twin)):
                club.deliver(raw)
            assert self.club.fate == "repeated", raw

    @rule(hours=strategies.sampled_from([1, 30, 100, 200]))
    def time_passes(self, hours):
        self.pass_time(hours)

    @invariant()
    def nothing_has_crashed(self):
        assert not list(self.club.store.entries(status="failed", after=self.checked))
        self.checked = self.club.store.next_entry - 1

    @invariant()
    def secret_votes_are_in_no_public_fact(self):
        store = self.club.store
        if secret := {(vote.proposal, vote.voter, vote.cast) for vote in store.state[SecretVote].all()}:
            public = [fact.event() for _, _, fact in store.facts(public_only=True, kinds=[Voted.__name__])]
            public += store.state[CastVote].all()
            assert not secret & {(vote.proposal, vote.voter, vote.cast) for vote in public}

    @invariant()
    def nobody_can_tell_the_twins_apart(self):
        if not self.twin:
            return
        is_open, voter = self.secret
        clubs = self.club, self.twin
        if not all(map(is_open, clubs)):
            self.part_with_the_twin()
            return
        own = (f"{voter.lower()}@example.org",)
        new = [club.mail[start:] for club, start in zip(clubs, self.compared, strict=True)]
        mail = [[repr(sent) for sent in written if sent.recipients != own] for written in new]
        assert mail[0] == mail[1], [pair for pair in zip(*mail, strict=False) if len(set(pair)) > 1]
        facts = [[fact for _, _, fact in club.store.facts(public_only=True)] for club in clubs]
        assert facts[0] == facts[1]
        self.compared = [len(club.mail) for club in clubs]

    def part_with_the_twin(self):
        twin, self.twin = self.twin, None
        if twin:
            twin.store.close()


@pytest.mark.parametrize("pack", bundled())
def test_a_random_game_never_crashes_keeps_its_secrets_and_is_rebuilt_by_its_journal(pack, tmp_path, new_url):
    start = under_way(tmp_path / "start", pack)
    script = demo_of(pack)
    options = settings(
        max_examples=GAMES or 2,
        stateful_step_count=40 if GAMES else 20,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate, Phase.shrink] if GAMES else [Phase.generate],  # Shrinking takes minutes.
    )
    with start.store:
        run_state_machine_as_test(lambda: RandomGame(start, script, new_url), settings=options)
