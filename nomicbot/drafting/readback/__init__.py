"""What any clause does, in English. It is made from the clause alone, and never from the rule's prose."""

from nomicbot.drafting.readback.parts import is_plain, read_back
from nomicbot.drafting.readback.phrases import in_lots, lot_of, needed_slots
from nomicbot.drafting.readback.statements import Bullet, outline

__all__ = ["Bullet", "in_lots", "is_plain", "lot_of", "needed_slots", "outline", "read_back"]
