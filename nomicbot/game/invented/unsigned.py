"""A move of the form "Name : Station" that is written without the name: "Baker Street!", "I pass"."""

import re
from collections.abc import Callable, Sequence

from nomicbot.reading.engine.notation import slot_types
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Attempt, Said, Unclear
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.in_game.names import GameNames, Naming
from nomicbot.reading.moves.requests.sentences import sentences_of

_BARE = re.compile(r"(?:I(?:['’]ll| will)? )?([^?:]{3,80}?)(?:,? (?:please|then))?[.!]*")


def unsigned_move(
    lines: Sequence[Line], player: str, names: GameNames, read: Callable[[Sequence[Line]], Attempt]
) -> list[Unclear]:
    """Asks about a letter of one sentence that would be a move after its sender's name and a colon."""
    own = [sentence.text for sentence in sentences_of(lines, Attempt(), player) if not sentence.courtesy]
    if len(own) != 1 or not (bare := _BARE.fullmatch(own[0])):
        return []
    signed = f"{player} : {bare[1]}"
    match read([Line(signed)]).moves:
        case [Said() as said] if said.clause_pattern and said.source == signed:
            # Free words would fit any remark.
            kinds = slot_types(said.clause_pattern)
            filled = [(kinds[slot], words) for slot, words in said.slots.items() if kinds[slot] != "actions"]
            if all(
                names.has_kind(kind) and names.naming(kind, words) is Naming.ONE for kind, words in filled
            ):
                return [guess(own[0], said, words=signed)]
    return []
