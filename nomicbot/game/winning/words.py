"""Words that end the game."""

from nomicbot.clauses import Value, Vocabulary
from nomicbot.game.core import Play, acting_rule
from nomicbot.game.winning import ending

WORDS = Vocabulary[Play]()


@WORDS.effect("declare the winners <winners:list>", "Ends the game with a win.")
def declare_winners(play: Play, winners: tuple[Value, ...]) -> None:
    ending.end_by_rule(play, winners, acting_rule(play))


@WORDS.effect("finish the game", "Ends the game with no winner.")
def finish_the_game(play: Play) -> None:
    ending.end_by_rule(play, (), acting_rule(play))
