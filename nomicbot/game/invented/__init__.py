"""Moves that the rules invent, each with a phrase of its own."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.invented import moves

MECHANIC = Mechanic[Play](
    moves={"phrase": moves.make_move},
)
