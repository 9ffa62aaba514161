"""Names that a stored game holds. More may be added, and none of these may change."""

import json
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from nomicbot.game.assembly import MECHANICS
from nomicbot.game.core import Envelope
from nomicbot.game.scribe.orders import ORDERS
from nomicbot.reading.moves import Move

RELEASED = json.loads(Path(__file__).with_name("stored_names.json").read_text())


def field_names(kind):
    return {field.name for field in fields(kind)}


def test_commands_and_duties_keep_their_ids():
    assert set(RELEASED["commands"]) <= {*MECHANICS.commands, *ORDERS}
    assert set(RELEASED["duties"]) <= set(MECHANICS.duties)


@pytest.mark.parametrize("name", RELEASED["events"])
def test_an_event_keeps_its_name_and_fields(name):
    assert set(RELEASED["events"][name]) <= field_names(MECHANICS.events[name])


def test_a_held_move_keeps_its_kind_and_fields():
    moves = {move.kind: move for move in get_args(Move)} | {"envelope": Envelope}
    for kind, names in RELEASED["held"].items():
        assert set(names) <= field_names(moves[kind]), kind
