"""What must be taken out of a person's words before they are published."""

import re

from nomicbot.game.core.keys import KEY

ADDRESS = re.compile(r"[\w.+=%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")


def without_secrets(text: str) -> str:
    """The text with its addresses and keys blanked out."""
    text = ADDRESS.sub("[address]", text) if "@" in text else text
    return KEY.sub("[key]", text)
