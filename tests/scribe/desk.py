"""Letters to and from a scribe."""

from datetime import timedelta

from nomicbot.english.dates import WEEKDAYS
from tests.club import LIST

SCRIBE = "scribe@example.org"
RULES = "I suggest the following change(s) to the Rules:"
MAPPING = "I suggest the following modification(s) to the Mapping:"


def suggest(game, text, by="Ada", opening=RULES):
    """Returns the new suggestion's number."""
    before = game.store.state.last("suggestion")
    receipt = game.tell(by, f"{opening}\n{text}")
    assert game.store.state.last("suggestion") == before + 1, receipt
    return before + 1


def sit(game, letter):
    receipt = game.tell("Scribe", letter)
    assert "nothing in this one was done" not in receipt and "NOT " not in receipt, receipt
    return receipt


def enact(game, text, clause=None):
    addition = f" WITH {{ Clause: {clause} End clause. }}" if clause else ""
    return sit(game, f"APPLY {suggest(game, text)}{addition}")


def draw(game, cells):
    return sit(game, f"APPLY {suggest(game, cells, opening=MAPPING)}")


def digest(game):
    assert game.tell("Scribe", "DIGEST") is None
    return game.last("[Digest]")


def go_to(game, weekday):
    game.now += timedelta(days=(WEEKDAYS.index(weekday) - game.now.weekday()) % 7)


def statuses(game):
    return [suggestion["status"] for suggestion in game.state()["suggestions"]]


def numbers(game):
    return [rule["number"] for rule in game.state()["rules"]]


def on_the_list(game, words):
    return any(words in sent for sent in game.sent_to(LIST))
