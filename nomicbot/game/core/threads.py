"""What a letter is about, going by its subject and by the bot's Message-IDs in its thread."""

import re

from nomicbot.game.core.messages import Envelope

# The bot's own Message-IDs end in what they are about, as in <random.ballot-12@host>.
_ABOUT = re.compile(r"\.(ballot|proposal|post|cfj|entry)((?:-[0-9]{1,9})*)@")
_IN_SUBJECT = r"(?i)\b(?:{})s?\s*#?([0-9]{{1,9}})\b(\s*(?:,|-|&|and|to)\s*#?[0-9])?"


def in_subject(envelope: Envelope, noun: str) -> set[int]:
    """The numbers that the subject gives after a noun."""
    found = re.findall(_IN_SUBJECT.format(noun), envelope.subject)
    # "Proposals 3 to 5" names several, so it must not pass for proposal 3.
    return {int(number) for number, _ in found} | ({-1} if any(more for _, more in found) else set())


def topic_of(message_id: str) -> tuple[str, set[int]]:
    """What one of the bot's own messages is about, with any numbers."""
    about = _ABOUT.search(message_id)
    return (about[1], {*map(int, about[2].split("-")[1:])}) if about else ("", set())
