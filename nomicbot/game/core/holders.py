"""Players, rules and the game as clauses hold them, and the keys under which their holdings are filed."""

from fractions import Fraction

from nomicbot.clauses import ClauseError, Thing, Value
from nomicbot.game.core.records.names import FormerName
from nomicbot.game.core.records.people import Player
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.core.records.state import View
from nomicbot.reading.moves.in_game.names import fold

GAME = Thing("game", 1)
LONGEST_NAME = 60  # Of an attribute or a currency, since the database indexes them.


def player_thing(name: str) -> Thing:
    """A player as clauses hold one."""
    return Thing("player", name)


def rule_thing(rule: Rule) -> Thing:
    """A rule as clauses hold one."""
    return Thing("rule", rule.id)


def exact(number: Fraction) -> int | Fraction:
    """A number as clauses hold it: whole if it can be."""
    return number.numerator if number.denominator == 1 else number


def name_of(state: View, thing: Thing) -> str:
    if thing.kind == "rule":
        return state[Rule].need(thing.key).name
    if thing == GAME:
        return "the game"
    if isinstance(thing.key, str):
        return thing.key
    return f"{'CFJ' if thing.kind == 'case' else thing.kind} {thing.key}"


def holder_key(state: View, holder: Value) -> str:
    """How the ledger files whatever holds something."""
    if isinstance(holder, Thing):
        return str(holder.key) if holder.kind == "player" else f"{holder.kind}:{holder.key}"
    if not isinstance(holder, str) or not holder.strip() or ":" in holder or len(holder) > 200:
        raise ClauseError("A holder must be a thing in the game, or a short name without a colon.")
    return player.name if (player := player_named(state, holder)) else " ".join(holder.split())


def holder_of(state: View, key: str) -> Thing | str:
    """What a stored holder's key stands for: a player, another thing, or a bare name."""
    kind, colon, rest = key.partition(":")
    if colon:
        return Thing(kind, int(rest) if rest.isdecimal() and kind not in ("place", "line") else rest)
    return player_thing(key) if state[Player].get(key) else key


def holder_name(state: View, key: str) -> str:
    """A holder as players know it, from its key."""
    holder = holder_of(state, key)
    return holder if isinstance(holder, str) else name_of(state, holder)


def player_named(state: View, name: str) -> Player | None:
    """A present or former player, under any name that they have had, whatever its case and spacing."""
    if found := state[Player].where("folded", fold(name)):
        return found[0]
    return next(
        (state[Player].get(was.player) for was in state[FormerName].where("folded", fold(name))), None
    )


def player_meant(state: View, words: str) -> Player | None:
    """As `player_named`, or else the one present player whose name begins with this word."""
    if (player := player_named(state, words)) or " " in words or fold(words) in ("the", "a", "an"):
        return player
    first = f"{fold(words)} "
    called = [each for each in state[Player].where("active", True) if each.folded.startswith(first)]
    return called[0] if len(called) == 1 else None


def a_player(name: str | None) -> Value:
    """A player as a clause's value, or nothing."""
    return player_thing(name) if name else None
