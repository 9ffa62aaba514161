"""The game's records as clauses see them."""

from collections.abc import Callable
from datetime import UTC, datetime
from fractions import Fraction

from nomicbot.clauses import ClauseError, Thing, Value
from nomicbot.english.numbers import read_roman, read_whole
from nomicbot.english.text import did_you_mean, listed, shorten
from nomicbot.game.messages import Refused
from nomicbot.game.pieces import find_on_map, map_of, route_name
from nomicbot.game.record.cases import Case
from nomicbot.game.record.people import Player, fold
from nomicbot.game.record.proposals import Proposal
from nomicbot.game.record.rules import Rule, rule_numbered
from nomicbot.game.record.state import State, View

GAME = Thing("game", 1)
LONGEST_NAME = 60  # Of an attribute or a currency, since the database indexes them.


def player_thing(name: str) -> Thing:
    return Thing("player", name)


def rule_thing(rule: Rule) -> Thing:
    return Thing("rule", rule.id)


def exact(number: Fraction) -> int | Fraction:
    return number.numerator if number.denominator == 1 else number


def name_of(state: View, thing: Thing) -> str:
    if thing.kind == "rule":
        return state[Rule].need(thing.key).name
    if thing == GAME:
        return "the game"
    if thing.kind == "route":
        return route_name(thing)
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
    kind, colon, rest = key.partition(":")
    if colon:
        return Thing(kind, int(rest) if rest.isdecimal() and kind not in ("place", "line") else rest)
    return player_thing(key) if state[Player].get(key) else key


def holder_name(state: View, key: str) -> str:
    holder = holder_of(state, key)
    return holder if isinstance(holder, str) else name_of(state, holder)


def player_named(state: View, name: str) -> Player | None:
    return next(iter(state[Player].where("folded", fold(name))), None)


def find_player(state: View, name: str) -> Player:
    if player := player_named(state, name):
        return player
    known = [player.name for player in state[Player].where("active", True)]
    near = did_you_mean(name, known) or (f" The players are {listed(known)}." if known else "")
    raise Refused(f'No player is called "{shorten(name)}".{near}')


def whole(text: str | int) -> int:
    word = str(text).split()[-1].lstrip("#") if str(text).strip() else ""
    number = read_roman(word) or read_whole(word)
    if number is None:
        raise Refused(f'"{shorten(str(text))}" is not a whole number.')
    return number


def find_proposal(state: View, number: str | int) -> Proposal:
    if proposal := state[Proposal].get(whole(number)):
        return proposal
    raise Refused(f"There is no proposal {whole(number)}.", hint="STATUS lists the open proposals.")


def find_case(state: View, number: str | int) -> Case:
    if case := state[Case].get(whole(number)):
        return case
    raise Refused(f"There is no CFJ {whole(number)}.", hint="STATUS lists the open cases.")


def find_rule(state: View, number: str | int) -> Rule:
    if rule := rule_numbered(state, whole(number)):
        return rule
    raise Refused(f"No rule {whole(number)} is in force.", hint="RULES gives the ruleset.")


# How a person's words become a thing, by the kind of thing. Components add their own.
FINDERS: dict[str, Callable[[State, str], Thing]] = {
    "player": lambda state, words: player_thing(find_player(state, words).name),
    "proposal": lambda state, words: Thing("proposal", find_proposal(state, words).number),
    "case": lambda state, words: Thing("case", find_case(state, words).number),
    "rule": lambda state, words: rule_thing(find_rule(state, words)),
    "place": lambda state, words: find_on_map(state, "place", words),
    "line": lambda state, words: find_on_map(state, "line", words),
}


def find_holder(state: State, words: str) -> Thing | str:
    """A player, a thing such as "rule 12" or "the game", or else just the name."""
    if player := player_named(state, words):
        return player_thing(player.name)
    kind, _, rest = words.partition(" ")
    kind = "case" if kind.lower() == "cfj" else kind.lower()
    if rest and kind in FINDERS and (kind not in ("place", "line") or map_of(state)):
        return FINDERS[kind](state, rest)
    return GAME if fold(words) in ("the game", "game") else words


def read_time(words: str) -> datetime:
    """An ISO 8601 time, in UTC when it gives no offset."""
    try:
        time = datetime.fromisoformat(words.strip().upper().removesuffix("UTC").strip())
        if 1900 <= time.year <= 9000:
            return (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(UTC)
    except ValueError:
        pass
    raise Refused(f'"{shorten(words)}" is not a time. Write it like 2024-01-06 or 2024-01-06T14:30.')
