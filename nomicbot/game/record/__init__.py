"""The game's state, and the events that alone change it.

Importing this package registers every kind of record and event, which the store relies on.
"""

from nomicbot.game.record import cases, desk, ledger, people, proposals, rules, world

__all__ = ["cases", "desk", "ledger", "people", "proposals", "rules", "world"]
