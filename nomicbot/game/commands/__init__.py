"""Questions and commands in set phrases. Importing this package registers them all."""

from nomicbot.game.commands.registry import COMMANDS, Command
from nomicbot.game.discovery import import_all

__all__ = ["COMMANDS", "Command"]

import_all(__name__)
