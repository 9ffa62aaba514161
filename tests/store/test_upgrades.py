"""What an upgrade works out from the rows that an older release wrote."""

import sqlite3
from contextlib import closing
from fractions import Fraction
from zipfile import ZipFile

from nomicbot.game.core.records.rules import Rule
from nomicbot.store import Store
from nomicbot.store.backup import DATABASE
from tests.store.stored_game import STORED


def test_a_rule_gets_the_power_that_its_flags_gave_it(tmp_path):
    with ZipFile(STORED / "0001.zip") as archive:
        archive.extract(DATABASE, tmp_path)
    flags = ['["fundamental", "power=3.0"]', '["power=1.7"]', '["power=0"]', '["fundamental"]', "[]"]
    with closing(sqlite3.connect(tmp_path / DATABASE)) as old, old:
        old.executemany("UPDATE rules SET flags = ?2 WHERE id = ?1", enumerate(flags, 1))
    with Store.open(f"sqlite:///{DATABASE}", tmp_path, write=True) as store:
        rules = [store.state[Rule].need(rule) for rule in range(1, 6)]
    assert [rule.power for rule in rules] == [3, Fraction(17, 10), 0, None, None]
    assert rules[0].flags == ("fundamental", "power=3.0")
