"""The words that clauses may use to see and change the game. Importing this package registers them."""

from nomicbot.game.discovery import import_all

import_all(__name__)
