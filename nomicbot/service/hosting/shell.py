"""Whether the latest messages from the shell did what they asked. A running bot may have played them."""

from collections.abc import Sequence

from nomicbot.game.referee import Outcome, Play, Posted
from nomicbot.store import Store

_NOTE, _KEPT = "done for the shell", 20


def note_outcome(store: Store, play: Play, message_id: str, outcomes: Sequence[Outcome]) -> None:
    """Looks at a letter that has just been played."""
    acted = (
        any(outcome.source or outcome.section for outcome in outcomes)
        or any(not notice.receipt for notice in play.notices)
        or any(not isinstance(event, Posted) for event in play.state.events)
    )
    done = (each.status in ("recorded", "answered") and "passed over" not in each.data for each in outcomes)
    if acted and all(done):
        store.set_note(_NOTE, " ".join([*(store.note(_NOTE) or "").split()[-_KEPT:], message_id]))


def succeeded(store: Store, message_id: str) -> bool:
    """Whether the message made a move or got an answer, and had nothing refused, queried or passed over."""
    return message_id in (store.note(_NOTE) or "").split()
