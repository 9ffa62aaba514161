"""Making a move that a clause defines."""

from dataclasses import dataclass, field

from nomicbot.clauses import Thing, Value
from nomicbot.game.core import Mover, Outcome, Play, Provision, Refused, player_thing
from nomicbot.game.invented.slots import bind
from nomicbot.game.rules.bargains import bargains, choose, paid_since, price_in
from nomicbot.game.rules.sentences import how_to_write
from nomicbot.reading.engine.notation import slot_types
from nomicbot.reading.moves import Move, Said


@dataclass
class Underway:
    """The move that a clause defines, while it is being made. Effects such as a journey are part of it."""

    place: str | None = None
    said: list[str] = field(default_factory=list)  # By the other clauses that it plays, for its receipt.
    route: Thing | None = None  # That of its journey.


def make_move(play: Play, mover: Mover, said: Said) -> Outcome:
    """Runs every clause that defines the phrase, in the order of their rules, but only one bargain."""
    pattern = said.clause_pattern
    defined = [(rule, move) for rule, move in play.law.moves if move.pattern == pattern]
    if not defined:
        raise Refused("No rule in force defines that move any more.")
    for rule, move in play.law.moves if is_action(pattern) else ():
        if "actions" in slot_types(move.pattern).values():
            writer = mover.player.name if mover.player else None
            hint = f"Write it at the end of a move such as {how_to_write(play, move, writer)}."
            raise Refused("An action goes with a move.", rule.name, hint)
    for rule, move in defined:
        if move.who == "players":
            mover.as_player()
        if move.block.private and mover.envelope.public:
            raise Refused(
                "That move is secret, and the list has seen this one.", rule.name, "Write to the bot alone."
            )
        if move.who == "officers" and not mover.office:
            raise Refused("Only an officer can make that move.", rule.name)
    names: dict[str, Value] = {
        "player": player_thing(mover.player.name) if mover.player else None,
        "place": mover.place,
        **bind(play, pattern, said.slots),
    }
    provisions = [Provision(rule, move.block) for rule, move in defined]
    rivals = bargains(play, pattern, several=names.get("amount", 1) != 1)
    if len(rivals) > 1 and any(rule.drafted for rule, _ in defined):
        names = {"amount": 1, **names}
        others = [each for each in provisions if all(each.block is not rival.block for rival in rivals)]
        chosen = choose(play, rivals, said, lambda rival: _run(play, mover, said, [rival, *others], names))
        provisions = [chosen, *others]
    return _run(play, mover, said, provisions, names)


def _run(
    play: Play, mover: Mover, said: Said, provisions: list[Provision], names: dict[str, Value]
) -> Outcome:
    underway, first_event, rule = play.scratch(Underway), len(play.state.events), provisions[0].rule.name
    underway.place, underway.route = mover.place, None
    replies: list[str] = []
    for provision in provisions:
        underway.said = []
        replies += play.rules.run(provision, names).said
        replies += underway.said
    if price := price_in(play, said):
        price.check(paid_since(play, first_event, mover.as_player().name), rule)
    return Outcome("\n".join(replies) or "Your move is recorded.", rule=rule)


def is_for_officers(play: Play, said: Said) -> bool:
    """Whether a clause keeps this move for officers."""
    return any(move.who == "officers" and move.pattern == said.clause_pattern for _, move in play.law.moves)


def is_private(play: Play, made: Move) -> bool:
    """Whether a clause makes this a private move, of which nobody else may learn."""
    return isinstance(made, Said) and any(
        move.block.private and move.pattern == made.clause_pattern for _, move in play.law.moves
    )


def is_action(pattern: str) -> bool:
    """Whether a move's pattern is in square brackets, so that it goes with another move."""
    return pattern.lstrip().startswith("\\[")
