"""Everyday English for the words of clauses. A word that is not here is plain enough as it stands."""

import re
from collections.abc import Callable

from nomicbot.english.text import listed

# What a heading's names are called.
NAMES = {
    "supporters": "those who voted FOR",
    "opponents": "those who voted AGAINST",
    "abstainers": "those who voted PRESENT",
    "absentees": "those who did not vote",
    "voters": "those who may vote",
    "votes for": "the count of FOR votes",
    "votes against": "the count of AGAINST votes",
    "votes present": "the count of PRESENT votes",
    "votes possible": "the count of all possible votes",
    "turnout": "the number who voted",
    "place": "the list or channel used",
    "wanted": "what was asked for",
    "other": "the other rule",
    "challenger": "the one rule",
    "incumbent": "the other rule",
    "source": "the source of the change",
    "unit": "the currency",
    "station": "the station reached",
    "kind": "the kind of move",
    "now": "the present time",
}

PLACES = {"official": "on an official list", "unofficial": "on an unofficial list", "private": "in private"}
TESTS = {
    "whole": "a whole number",
    "used rule number": "a number that a rule has had",
    "interchange": "an interchange",
    "terminus": "a terminus",
    "certain": "sure of its result, however the rest vote",
}

# What a heading calls its player, if not "the player".
PLAYERS = {
    "a vote is cast": "the voter",
    "the weight of a vote": "the voter",
    "what a vote counts as": "the voter",
    "how a voter is deemed to vote": "the voter",
    "a proposal is made": "the proposer",
    "a case is judged": "the judge",
    "a case is called": "the caller",
}

# One member of a list: its noun, and what tells it from others of that noun.
MEMBERS = {
    "players": ("player", ""),
    "voters": ("player", "who may vote"),
    "supporters": ("player", "who voted FOR"),
    "opponents": ("player", "who voted AGAINST"),
    "abstainers": ("player", "who voted PRESENT"),
    "absentees": ("player", "who did not vote"),
    "rules": ("rule", ""),
    "open proposals": ("open proposal", ""),
    "open cases": ("open case", ""),
    "pending suggestions": ("pending suggestion", ""),
    "all cells": ("cell", ""),
    "the filled cells": ("filled cell", ""),
    "all places": ("place", ""),
    "all lines": ("line", ""),
    "all currencies": ("currency", ""),
}

# Properties, facts and effects, by their words in the vocabulary. The slots are filled in order.
PROPERTIES = {
    "count": "the number of {}",
    "floor": "{}, rounded down",
    "ceiling": "{}, rounded up",
    "absolute": "the size of {}",
    "absolute value": "the size of {}",
    "set": "{}, without repeats",
    "rest": "all but the first of {}",
    "category": "the kind of thing that {} is",
    "flags touched": "the flags of the rules that {} touches",
    "flags removed": "the flags that {} removes",
    "rules touched": "the rules that {} touches",
}
OF_TWO = {"smallest": "smaller", "largest": "larger"}
RENAMED = {"proponent": "author"}
PHRASES = {
    "a roll from ... to ... for ...": "a random number from {} to {}",
    "a draw from ... for ...": "one of {}, drawn at random",
    "the place named ...": "{}",
    "the officeholder of ...": "the holder of the office {}",
    "everything given ...": "everything that has been given a {}",
    "... union ...": "{} together with {}",
    "... joined with ...": "{} together with {}",
    "... without ...": "{} apart from {}",
    "... shared with ...": "{} that are also among {}",
    "... padded to ...": "{}",
    "flattened ...": "all of {}",
    "declare the winners ...": "the game is won by {}",
    "finish the game": "the game ends with no winner",
    "remove ... from the game": "{} leaves the game",
    "appoint ... as ...": "{} takes the office {}",
    "post ... under the subject ...": "the bot writes {} to the list, under the subject {}",
    "cancel the timer ... for ...": 'the timer "{}" stops for {}',
    "announce ...": "the bot tells the list {}",
    "reveal ...": "the bot reveals to the list {}",
}

# How the answer to a question is put. A question that begins "whether" or "the" needs no row.
ANSWERS = {
    "who has won": "the game is won by {}",
    "who also wins": "the game is also won by {}",
    "who cannot win": "winning is barred to {}",
    "who may vote": "the voters are {}",
    "who may judge a case": "a case's judge is drawn from {}",
    "the close of a vote": "a vote closes at {}",
    "the weight of a vote": "a vote counts as {}",
    "what a vote counts as": "a vote counts as {}",
    "how a voter is deemed to vote": "the voter counts as {} in deciding the result",
    "which rule prevails": "where two rules disagree, {} prevails",
    "how far a piece may travel": "the most steps that a piece may travel is {}",
    "where a piece stands": "a piece stands at {}",
    "which places are blocked": "the blocked places are {}",
    "the choices on a ballot": "the choices on a ballot are {}",
    "the verdicts that a judge may give": "a judge's verdict is one of {}",
}

HOLDINGS = {
    "start": "each player starts with {}, and so does each newcomer",
    "floor": "no player ever has fewer than {}",
    "cap": "no player ever has more than {}",
}
# Effects whose first two slots are an amount and its currency.
PAYMENTS = {
    "award ... ... to ...": "{1} gains {0}",
    "take ... ... from ...": "{1} loses {0}",
    "charge ... ... to ...": "{1} pays {0}, and is refused if unable to",
    "deliver ... ... to ...": "{1} gains {0}",
    "remit ... ... from ... to ...": "{1} gives {0} to {2}",
    "split ... ... from ... among ...": "{1} pays {0}, split equally among {2}",
    "transfer ... ... from ... to ...": "{1} gives {0} to {2}, and is refused if unable to",
}
# By the test of an award's amount: its verb, and the words for the amount.
SIGNS = {
    "the amount is more than 0": ("gains", "the gain"),
    "the amount is less than 0": ("loses", "minus the loss"),
}
# What the drafter's tallies count.
TALLIES = {
    "times": "uses of this rule",
    "uses": "uses of this rule",
    "first time": "uses of this rule",
    "earned": "earnings under this rule",
    "fees": "fees paid",
    "takers": "players who have done this",
    "for": "FOR votes",
    "against": "AGAINST votes",
    "present": "PRESENT votes",
    "adopted in a row": "proposals adopted in a row",
    "rejected in a row": "proposals rejected in a row",
}
GAME_START = "the game's start"
SPANS = {
    **{
        f"the start of the {span} of (the present time minus 1 second)": f"in the {span} just ended"
        for span in ("day", "week", "month")
    },
    "the start of the day of the present time": "that day",
    "the start of the week of the present time": "that week",
    "the start of the month of the present time": "that month",
    GAME_START: "in the whole game",
}

# Shorter ways of saying the same, for a finished line. They are made in this order.
_QUOTED = re.compile(r'"([^"]*)"')
_ONE = r"(the (?:[0-9]\w+ )?(?:named |stated )?\w+|that \w+|[A-Z0-9]+)"
SHORTER: dict[str, str | Callable[[re.Match[str]], str]] = {
    r'the player named "([^"]+)"': r"\1",
    r'"looseclause"': '"one-time clause"',
    r'"readymade"': '"ready-made"',
    r"\bminus minus\b": "plus",
    r"as many (\w+) as that amount(?=,|$| to )": r"that many \1",
    r"(in a row) in the whole game": r"\1",
    r"it is refused unless (?!.* (?:and|or|if) )(the [\w' ]+) is not ([\w' ]+)$": (
        r"it is refused if \1 is \2"
    ),
    r"it is refused unless it is not so that \(([^()]*)\)$": r"it is refused if \1",
    r"the present time's weekday": "the day",
    r"the end of the day of \(the present time plus (\w+ days?)\)": r"the end of the day, \1 later",
    r"the remainder of ((?:the |that )[\w' ]+?) divided by ([0-9]+) is 0\b": r"\1 is a multiple of \2",
    r"(the [\w ]+?) is at least ([0-9]+) and \1 is at most ([0-9]+)\b(?![./])": r"\1 is from \2 to \3",
    r"the 2nd stated number is nothing or ": "any 2nd stated number is ",
    r"if the one rule is this rule and the other rule's number is ([0-9]+), where two rules disagree, the one"
    r" rule prevails": r"this rule prevails over rule \1",
    r"((?:the|that) [\w' ]+) becomes the larger of \1 and \(the present time plus ([^()]*)\)": (
        r"\1 is set for \2 from then, unless it is later already"
    ),
    r"((?:the|that) [\w' ]+) becomes \1 together with ([\w' ]+)$": r"\2 is added to \1",
    r"each \w+ among (those)\b(?! who)": r"each of \1",
    r"those who may vote apart from those who did not vote": "those who voted",
    r"(players?) (?:who is )?among \(those who voted\)": r"\1 who voted",
    r"(players?) who is among those (who voted(?: [A-Z]+)?\b)(?! (?:[A-Z]|apart|together))": r"\1 \2",
    rf"among \(the players apart from {_ONE}\)": r"other than \1",
    r"player other than the player\b(?!')": "other player",
    r"\(the players apart from the player\)": "the other players",
    r"(open proposals?) among \(open proposals apart from the proposal\)": r"other \1",
    r"\(open proposals apart from the proposal\)": "other open proposals",
    rf"{_ONE} is among the players and \1 is not the player\b(?!')": r"\1 is another player",
    r"\bwhereabouts (is(?: not)?) (?=[A-Z\"]|the |an? )": r"piece \1 at ",
    r"is among the players\b(?! apart)": "is a player",
    rf"{_ONE} is a whole number and \1 is more than 0\b(?![./])": r"\1 is a whole number above 0",
    r"\b((?:players|proposals|rules|cases) (?:who|that)) is\b": r"\1 are",
    r"\b((?:players|proposals|rules|cases) (?:who|that)) has\b": r"\1 have",
    r"if by then ([\w' ]+) is a player(?=,|$)": r"if \1 is still a player",
    r'a timer ends and the timer is ("[^"]*")': r"the timer \1 ends",
    r"\bas many ([a-z]+) as ([0-9]+ times [A-Z]+)(?=,|$| to )": r"\2 \1",
    r"""if the other rule's title is ("[^"]*") and the question is ("[^()]*"), this rule yields$""": (
        lambda found: (
            f"on {listed(_QUOTED.findall(found[2]))}, this rule yields to the rule titled {found[1]}"
        )
    ),
    r"the bot notes a random number from": "the bot rolls a number from",
    r"(the number rolled is) ([0-9]+) or \1 ([0-9]+)(?=,|$)": r"\1 \2 or \3",
    r"\(each player's ([\w ]+)\)": r"every player's \1",
}

OPPOSITES = {
    "is": "is not",
    "is in": "is not in",
    "contains": "does not contain",
    "is at least": "is less than",
    "is at most": "is more than",
}
OPPOSITES |= {opposite: verb for verb, opposite in OPPOSITES.items()}
HAVING = {
    "is": "has exactly",
    "is not": "does not have exactly",
    "is at least": "has at least",
    "is at most": "has at most",
    "is more than": "has more than",
    "is less than": "has fewer than",
}
