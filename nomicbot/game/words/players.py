"""Words for the game as a whole, its players, their holdings and the dice."""

from fractions import Fraction

from nomicbot.clauses import ClauseError, Thing, Value, show
from nomicbot.clauses.values import kind_of
from nomicbot.english.text import shorten
from nomicbot.game.play import Play
from nomicbot.game.procedures import ledger, membership, winning
from nomicbot.game.questions import WORDS
from nomicbot.game.queue import refer
from nomicbot.game.record.ledger import POINTS, held
from nomicbot.game.record.people import Office, OfficeFilled, Player
from nomicbot.game.record.rules import Rule
from nomicbot.game.record.world import Remarked
from nomicbot.game.things import GAME, exact, holder_key, player_named, player_thing

MOST_CANDIDATES = 1000
# A draw is stored and published even when its move is undone.
DRAW_COST = 800
AWARD_COST = 60


def acting_rule(play: Play) -> Rule:
    assert play.rule
    return play.rule


@WORDS.fact("the game", "The game itself, which can have attributes.")
def game(play: Play) -> Thing:
    return GAME


@WORDS.property("game", "start", "When it began.")
def start(play: Play, game: Thing) -> Value:
    return play.game.started


@WORDS.fact("players", "Everyone in the game, in alphabetical order.")
def players(play: Play) -> Value:
    return tuple(
        player_thing(player.name) for player in sorted(play.players(), key=lambda player: player.folded)
    )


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


@WORDS.effect("remove <player:player> from the game", "The player leaves.")
def remove(play: Play, player: Thing) -> None:
    if (found := play.state[Player].need(player.key)).active:
        membership.dismiss(play, found)


@WORDS.property("any", "score", "The points that a player, a rule or a name holds.")
def score(play: Play, holder: Value) -> Value:
    return exact(held(play.state, holder_key(play.state, holder), POINTS))


@WORDS.fact("the balance of <holder:any> in <currency:label>", "How much of a currency something holds.")
def balance(play: Play, holder: Value, currency: str) -> Value:
    return exact(held(play.state, holder_key(play.state, holder), ledger.find_currency(play, currency)))


@WORDS.fact("all currencies", "The names of the currencies that rules declare, and points.", cost=20)
def currencies(play: Play) -> Value:
    return tuple(ledger.currencies(play))


@WORDS.effect(
    "award <amount:number> <currency:label> to <holder:any>",
    "Anything can hold points or a currency.",
    cost=AWARD_COST,
)
def award(play: Play, amount: Fraction, currency: str, holder: Value) -> None:
    ledger.award(play, holder, Fraction(amount), currency, acting_rule(play).name)


@WORDS.effect(
    "take <amount:number> <currency:label> from <holder:any>",
    "The holding may fall below zero.",
    cost=AWARD_COST,
)
def take(play: Play, amount: Fraction, currency: str, holder: Value) -> None:
    ledger.award(play, holder, -Fraction(amount), currency, acting_rule(play).name)


@WORDS.fact("the officeholder of <office:text>", "The player in an office, or nothing.")
def officeholder(play: Play, office: str) -> Value:
    filled = play.state[Office].get(ledger.find_office(play, office))
    return player_thing(filled.holder) if filled else None


@WORDS.effect("appoint <player:player or nothing> as <office:text>", "Fills an office, or empties it.")
def appoint(play: Play, player: Thing | None, office: str) -> None:
    if officeholder(play, office) != player:
        play.record(OfficeFilled(ledger.find_office(play, office), str(player.key) if player else None))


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


@WORDS.effect("tell the officers <text:text>", "Puts a matter in the officers' queue.", cost=1000)
def tell_the_officers(play: Play, text: str) -> None:
    refer(play, "note", shorten(text, 200), f"From {acting_rule(play).name}: {text}")


@WORDS.effect("declare the winners <winners:list>", "Ends the game with a win.")
def declare_winners(play: Play, winners: tuple[Value, ...]) -> None:
    winning.end_by_rule(play, winners, acting_rule(play))


@WORDS.effect("finish the game", "Ends the game with no winner.")
def finish_the_game(play: Play) -> None:
    winning.end_by_rule(play, (), acting_rule(play))
