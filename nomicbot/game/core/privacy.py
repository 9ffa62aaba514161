"""What must be taken out of a person's words before they are published."""

from nomicbot.english.addresses import without_addresses
from nomicbot.game.core.keys import KEY


def without_secrets(text: str) -> str:
    """The text with its addresses and keys blanked out."""
    return KEY.sub("[key]", without_addresses(text))
