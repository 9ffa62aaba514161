"""What any clause does, in English. It is made from the clause alone, and never from the rule's prose."""

from nomicbot.drafting.readback.parts import read_back
from nomicbot.drafting.readback.phrases import placeholders, written
from nomicbot.drafting.readback.statements import Bullet, outline

__all__ = ["Bullet", "outline", "placeholders", "read_back", "written"]
