"""Listing for the officers the actions that players take and the bot does not know."""

from collections.abc import Sequence

from nomicbot.game.core import Commands, Mechanic, Mover, Play, Slots, refer
from nomicbot.game.watching import records
from nomicbot.game.watching.records import Watch, WatchSet
from nomicbot.reading.lines import Line
from nomicbot.reading.moves.by_hand.unknown_actions import unknown_actions

COMMANDS = Commands[Play]()


@COMMANDS.add(
    "watch_actions",
    "desk",
    "UNKNOWN ACTIONS (<on=ON>|OFF)",
    "List in the queue what players do that the bot does not know. OFF stops it. It is on in shadow mode.",
)
def watch_actions(play: Play, mover: Mover, slots: Slots) -> str:
    play.record(WatchSet("on" in slots))
    return f"Actions that the bot does not know will {'' if 'on' in slots else 'not '}be listed in the queue."


def note_unknown_actions(play: Play, player: str, lines: Sequence[Line], known: Sequence[str]) -> None:
    """`known` has the words of the letter that were read or queried."""
    wish = play.state[Watch].get(1)
    if (wish.on if wish else play.equipment.shadow) and (actions := unknown_actions(lines, known)):
        text = "\n".join(f"- {action}" for action in actions)
        refer(
            play,
            "action",
            play.entry,
            f"In message {play.entry}, {player} did what the bot does not know:\n\n{text}",
        )


MECHANIC = Mechanic[Play](records=[records], commands=[COMMANDS])
