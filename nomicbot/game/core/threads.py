"""What a letter is about, going by its subject and by the bot's Message-IDs in its thread."""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, TypeVar

from nomicbot.game.core.messages import Envelope
from nomicbot.game.core.records.state import State

R = TypeVar("R")

# The bot's own Message-IDs end in what they are about, as in <random.ballot-12@host>.
_ABOUT = re.compile(r"\.(ballot|votes|proposal|post|cfj|entry|intent)((?:-[0-9]{1,9})*)@")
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


def mark_of(message_id: str | None) -> str:
    """Stands in the public record for a Message-ID, which may show where its sender works."""
    return sha256(message_id.encode()).hexdigest()[:16] if message_id else ""


def in_hand(state: State, envelope: Envelope, topic: str, kind: type[R], live: Sequence[Any]) -> list[R]:
    """What the nearest message of a letter's thread announced, or which of `live` bear its mark."""
    for message_id in reversed(envelope.thread):
        about, numbers = topic_of(message_id)
        if about == topic:
            return [found for number in numbers if (found := state[kind].get(number))]
        if made := [each for each in live if each.letter == mark_of(message_id)]:
            return made
    return []
