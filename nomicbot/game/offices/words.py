"""Words for offices."""

from nomicbot.clauses import Thing, Value, Vocabulary
from nomicbot.game.core import Play, player_thing
from nomicbot.game.offices import appointments
from nomicbot.game.offices.records import Office, OfficeFilled

WORDS = Vocabulary[Play]()


@WORDS.fact("the officeholder of <office:text>", "The player in an office, or nothing.")
def officeholder(play: Play, office: str) -> Value:
    filled = play.state[Office].get(appointments.find_office(play, office))
    return player_thing(filled.holder) if filled else None


@WORDS.effect("appoint <player:player or nothing> as <office:text>", "Fills an office, or empties it.")
def appoint(play: Play, player: Thing | None, office: str) -> None:
    if officeholder(play, office) != player:
        play.record(OfficeFilled(appointments.find_office(play, office), str(player.key) if player else None))
