"""Taking over a ballot that was drawn up outside the game."""

from nomicbot.clauses import Thing
from nomicbot.errors import Mistake
from nomicbot.game.core import Commands, Mover, Play, Refused, Slots, find_player, player_named, player_thing
from nomicbot.game.proposals.proposing import LONGEST_TITLE, record_preview, takes_proposals
from nomicbot.game.proposals.questions import PROPOSED
from nomicbot.game.proposals.records import Proposal, Proposed
from nomicbot.reading.imports.ballots import BallotItem, read_ballot

COMMANDS = Commands[Play](needs=takes_proposals)

MOST_PROPOSALS = 100


@COMMANDS.add(
    "import_ballot",
    "correction",
    "IMPORT BALLOT [FOR <name:words>] [:] <ballot:block>",
    "Enter a ballot's proposals under their own numbers. FOR names the proponent of those that name none.",
)
def import_ballot(play: Play, mover: Mover, slots: Slots) -> str:
    try:
        items = read_ballot(slots["ballot"])
    except Mistake as mistake:
        raise Refused(str(mistake)) from None
    if len(items) > MOST_PROPOSALS:
        raise Refused(f"That ballot has {len(items)} proposals, and the most is {MOST_PROPOSALS}.")
    usual = find_player(play.state, slots["name"]) if "name" in slots else mover.player
    for item in items:
        _enter(play, item, usual.name if usual else None)
    # Only now can each be compared with all the others.
    lines = [f"Imported: {len(items)} proposal{'s' * (len(items) > 1)}."]
    for item in items:
        preview = record_preview(play, item.number)
        lines += ["", f"Proposal {item.number}" + (f": {item.title}" if item.title else "")]
        lines += [f"  Unclear: {fault}" for fault in preview.faults]
        lines += [f"  Warning: {warning}" for warning in preview.warnings]
        if preview.plain:
            lines.append("  It is one new rule in prose, which the bot will not enforce without a clause.")
        elif not preview.faults:
            lines.append(f'  The bot can carry it out. "PROPOSAL {item.number}" shows how.')
        lines += [f'  The ready-made rule "{ready.name}" looks similar.' for ready in preview.similar]
    return "\n".join(lines)


def _enter(play: Play, item: BallotItem, usual: str | None) -> None:
    number = item.number
    if number < 1 or play.state[Proposal].get(number):
        why = "The game has one of that number already." if number else "Numbers begin at 1."
        raise Refused(f"Proposal {number} cannot be imported, so none was. {why}")
    if len(item.title) > LONGEST_TITLE:
        raise Refused(f"The title of proposal {number} has more than {LONGEST_TITLE} characters.")
    named = player_named(play.state, item.author) if item.author else None
    author = named.name if named else usual
    if author is None:
        raise Refused(
            f"The ballot names no player as the proponent of proposal {number}.",
            hint="Name one for all such proposals: IMPORT BALLOT FOR Alice { ... }",
        )
    details = (("type", item.type),) if item.type else ()
    play.record(Proposed(number, author, item.title or None, item.text, details))
    play.rules.signal(PROPOSED, {"proposal": Thing("proposal", number), "player": player_thing(author)})
