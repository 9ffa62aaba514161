"""Reads a letter's lines, or else its subject, as moves."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nomicbot.reading.engine.limits import PastLimit
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Attempt, Said
from nomicbot.reading.moves.by_hand.reader import ByHand
from nomicbot.reading.moves.findings import LONGEST_SOURCE
from nomicbot.reading.moves.judging.conclusions import with_conclusion
from nomicbot.reading.moves.phrasebook import Phrasebook
from nomicbot.reading.moves.proposing.resubmissions import with_resubmission
from nomicbot.reading.moves.proxies import OtherPlayer
from nomicbot.reading.moves.walk import Walk

_LIST_TAGS = re.compile(r"(\s*\[[^\]]{0,40}\])*\s*")


def _subject_as_phrase(subject: str, phrasebook: Phrasebook) -> Attempt:
    page = TokenPage([Line(_LIST_TAGS.sub("", subject, count=1))])
    at = int(page.words[0] == "please")
    found = None if page.words[:2] == ["re", ":"] else phrasebook.find(page, at)
    if not found or any(page.is_word(rest) for rest in range(found[0], page.size)):
        return Attempt()
    said: Said = replace(found[1], source=subject.strip())
    return Attempt((said,))


def read_moves(
    lines: Sequence[Line],
    phrasebook: Phrasebook | None = None,
    subject: str = "",
    game_names: Sequence[str] = (),
    by_hand: ByHand | None = None,
    other_player: OtherPlayer | None = None,
) -> Attempt:
    """The moves that a letter attempts, in the order written. Never raises.

    `game_names` may stand for "the game" in "I join the game" and "I leave the game".
    """
    subject = " ".join(subject[:LONGEST_SOURCE].split())
    try:
        walk = Walk(TokenPage(lines, game_names), phrasebook, subject, by_hand, other_player)
        attempt = with_resubmission(walk.run(), walk.page, lambda text: Walk(TokenPage(text), None, "").run())
        attempt = with_conclusion(attempt, walk.page, subject, bool(walk.findings.doubts))
        if phrasebook and subject and not any(line.mark is Mark.NEW and line.text.strip() for line in lines):
            return replace(_subject_as_phrase(subject, phrasebook), unclear=attempt.unclear)
    except PastLimit as limit:
        return Attempt(refused=str(limit))
    return attempt
