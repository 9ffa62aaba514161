"""A map, and the pieces that travel on it."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.travel import actions, commands, journey_words, map_words, pieces, questions

MECHANIC = Mechanic[Play](
    words=[questions.QUESTIONS, map_words.WORDS, journey_words.WORDS],
    commands=[commands.COMMANDS],
    finders={
        "place": lambda state, text: pieces.find_on_map(state, "place", text),
        "line": lambda state, text: pieces.find_on_map(state, "line", text),
    },
    list_finders={"places": pieces.find_places, "actions": actions.find_actions},
    namers={"route": pieces.route_name},
    samples={"place": pieces.some_place},
)
