"""Words for the game as a whole, its players and the dice."""

from nomicbot.clauses import ClauseError, Thing, Value, Vocabulary, show
from nomicbot.clauses.values import kind_of
from nomicbot.english.text import shorten
from nomicbot.game.core.holders import GAME, holder_of, player_named, player_thing, rule_thing
from nomicbot.game.core.play import Play
from nomicbot.game.core.queue import refer
from nomicbot.game.core.records.attributes import Attribute
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.people import Player
from nomicbot.game.core.records.rules import Rule

WORDS = Vocabulary[Play]()

MOST_CANDIDATES = 1000
# A draw is stored and published even when its move is undone.
DRAW_COST = 800


def acting_rule(play: Play) -> Rule:
    """The rule whose clause is running."""
    assert play.rules.acting
    return play.rules.acting


@WORDS.fact("the game", "The game itself, which can have attributes.")
def game(play: Play) -> Thing:
    return GAME


@WORDS.property("game", "start", "When it began.")
def start(play: Play, game: Thing) -> Value:
    return play.game.started


@WORDS.fact("players", "Everyone in the game, in alphabetical order.")
def players(play: Play) -> Value:
    def in_order() -> Value:
        return tuple(player_thing(each.name) for each in sorted(play.players(), key=lambda each: each.folded))

    stamp = play.state[Player].version, play.now if play.now < play.time else None
    return play.equipment.kept("players", stamp, in_order)


@WORDS.fact("the player named <name:text>", "A present or former player, or nothing.")
def named(play: Play, name: str) -> Value:
    player = player_named(play.state, name)
    return player_thing(player.name) if player else None


@WORDS.property(
    "any", "category", 'What a value is: "player", "rule", "proposal", "number", "text", "nothing" and so on.'
)
def category(play: Play, value: Value) -> Value:
    return kind_of(value)


@WORDS.property("player", "name", "As text.")
def name(play: Play, player: Thing) -> Value:
    return player.key


@WORDS.property("player", "joining time", "When the player last joined.")
def joined(play: Play, player: Thing) -> Value:
    return play.state[Player].need(player.key).joined


@WORDS.fact(
    "a roll from <low:whole> to <high:whole> for <purpose:text>", "A published die roll.", chance=True
)
def roll(play: Play, low: int, high: int, purpose: str) -> Value:
    if not 0 <= high - low < MOST_CANDIDATES:
        raise ClauseError(
            f"A die needs from 1 to {MOST_CANDIDATES} sides, and {low} to {high} is no such die."
        )
    play.meter.spend(DRAW_COST + 10 * (high - low))
    return int(play.draw(shorten(purpose, 100), tuple(map(str, range(low, high + 1)))))


@WORDS.fact("a draw from <candidates:list> for <purpose:text>", "A published draw of one item.", chance=True)
def draw(play: Play, candidates: tuple[Value, ...], purpose: str) -> Value:
    if not 0 < len(candidates) <= MOST_CANDIDATES:
        raise ClauseError(f"A draw needs from 1 to {MOST_CANDIDATES} candidates.")
    play.meter.spend(DRAW_COST + 20 * len(candidates))
    shown = [shorten(show(candidate, play), 100) for candidate in candidates]
    return candidates[shown.index(play.draw(shorten(purpose, 100), tuple(sorted(shown))))]


@WORDS.effect("announce <text:text>", "Publishes a sentence on the list.")
def announce(play: Play, text: str) -> None:
    play.meter.spend(len(text))
    play.record(Remarked(text))


@WORDS.effect(
    "reveal <text:text>", "Publishes a sentence, and lets its block act on the secrets that it sees."
)
def reveal(play: Play, text: str) -> None:
    assert play.rules.running
    play.rules.running.revealed = True
    announce(play, text)


@WORDS.effect("tell the officers <text:text>", "Puts a matter in the officers' queue.", cost=1000)
def tell_the_officers(play: Play, text: str) -> None:
    if (running := play.rules.running) and running.in_confidence and not running.revealed:
        raise ClauseError("The officers are told no secrets.")
    refer(play, "note", shorten(text, 200), f"From {acting_rule(play).name}: {text}")


@WORDS.fact("this rule", "The rule of the clause.")
def this_rule(play: Play) -> Value:
    """The same as a value, which is nothing for a clause that belongs to no rule."""
    rule = acting_rule(play)
    return rule_thing(rule) if rule.id else None


@WORDS.fact("everything given <name:label>", "Whatever has had that attribute set, sorted by name.", cost=20)
def holders(play: Play, name: str) -> Value:
    """This saves asking every place on a map."""
    play.law.declaring(name := name.casefold())
    keys = sorted(stored.holder for stored in play.state[Attribute].where("name", name))
    play.meter.spend(5 * len(keys))
    return tuple(holder_of(play.state, key) for key in keys)
