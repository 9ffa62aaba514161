"""What the core itself adds to the game, in the form of a mechanic."""

from nomicbot.game.core import questions, words
from nomicbot.game.core.finding import find_player, find_rule
from nomicbot.game.core.holders import player_thing, rule_thing
from nomicbot.game.core.mechanic import DutyKind, Mechanic
from nomicbot.game.core.play import Play
from nomicbot.game.core.queue import mail_the_queue
from nomicbot.game.core.records import attributes, desk, game, names, people, rules, state

MECHANIC = Mechanic[Play](
    records=[state, game, people, names, rules, attributes, desk],
    words=[questions.QUESTIONS, words.WORDS],
    duties={"queue": DutyKind(mail_the_queue, order=9, always=True)},
    finders={
        "player": lambda state, words: player_thing(find_player(state, words).name),
        "rule": lambda state, words: rule_thing(find_rule(state, words)),
    },
)
