"""The game's state, and the events that alone change it.

Importing this package registers every kind of record and event, which the store relies on.
"""

from nomicbot.game.discovery import import_all

import_all(__name__)
