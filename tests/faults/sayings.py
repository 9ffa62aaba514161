"""What players and officers might write next in a game, sensible or not."""

from datetime import timedelta

from nomicbot.game.core.records.people import ADMINISTRATOR, Officer, Player
from nomicbot.game.core.records.rules import ruleset
from nomicbot.game.judgement.records import Case
from nomicbot.game.proposals.records import Proposal
from nomicbot.game.referee import COMMANDS
from nomicbot.packs import shelf
from nomicbot.reading.engine.notation import Group, PatternSlot, parse
from nomicbot.service.game_folder import looking_at

PEOPLE = ("Alice", "Bob", "Carol", "Dave")
CLAUSES = (
    "when a player joins: award 2 points to the player.",
    'when a vote is cast: award 1 points to the player. say "{the player} voted {choice}".',
    'when a rule is created: award (a roll from 1 to 6 for "luck") points to "The Bank".',
    "when a rule is changed: for each p in players: award 1 divided by 0 points to p. end for.",
    'before a move is made: refuse "Nobody moves.".',
    "before a vote is cast: while yes: let x be 1. end while.",
    "to decide whether a vote may change: answer yes.",
    "to decide who may vote: answer [].",
    "to decide who may judge a case: answer [].",
    "to decide the weight of a vote: answer one third.",
    "to decide the close of a vote: answer now plus 1 hours.",
    "to decide the close of a vote: answer now plus 400000 weeks.",
    "to decide the deadline of a judgement: answer now minus 1 days.",
    "to decide the time at which a proposal takes effect: answer now plus 2 days.",
    "to decide the number of a new proposal: answer 1.",
    "to decide the number of a new rule: answer 99999999999999999999.",
    'to decide the choices on a ballot: answer ["FOR", "AGAINST", "PRESENT", "ENDORSE"].',
    'to decide the time zone: answer "Pacific/Auckland".',
    'to decide the time zone: answer "Nowhere".',
    'to decide whether a proposal is adopted: answer "perhaps".',
    "to decide who has won: answer each p in players where the score of p is at least 9.",
    "every Friday at 12:00: for each p in players: award minus 1 points to p. end for.",
    'attribute strength of a player starting at 3. report "Strength": say "{players}".',
    'report "Broken": say 1 divided by 0.',
    'currency "hats". move "I buy <amount:number> hats": award amount hats to the player.',
    'move "I greet <friend:player>" for anyone: award 1 points to friend.',
    'office "Speaker".',
    "once: for each p in players: award 3 points to p. end for.",
    "to decide what is for dinner",
)
DEEDS = (
    "for each p in players: award 60 points to p. end for.",
    'award (a roll from 1 to 6 for "fun") points to "Alice".',
    'set the strength of "Bob" to 5.',
    "say 1 divided by 0.",
)
WORDS = {
    "currency": ("points", "hats"),
    "attribute": ("strength", "score", "enrolled"),
    "wish": ("ON", "OFF"),
    "value": ("5", "yes", "nothing", "Bob", "two thirds"),
    "office": ("Speaker", "scribe", "administrator"),
    "successor": ("Alice", "dave@example.org", "admin@example.org"),
    "names": ("Alice", "Alice and Bob"),
    "title": ("Winning", "Scoring"),
    "reason": ("it was wrong", "of alice@example.org"),
}
ODD_NUMBERS = ("0", "-1", "2.5", "1/3", "99999", "9" * 25, "XIV", "seven")
ODD_TIMES = ("0001-01-01", "1970-01-01", "9999-12-31T23:59:59", "2024-02-30", "2024-01-03T00:00+14:00")
ODD_WORDS = ("Nobody", "the game", "rule 3", "proposal 1", "Zoë", "{{ x }}", "%s", "x" * 300, "0", "a@b.org")


class Sayings:
    def __init__(self, club, random):
        self.club, self.state, self.random, self.any = club, club.store.state, random, random.choice

    def usually(self, sensible, senseless):
        return self.any(sensible if sensible and self.random.random() < 0.85 else senseless)

    def person(self):
        return self.usually([each.name for each in self.state[Player].where("active", True)], PEOPLE)

    def administrator(self):
        return self.state[Officer].need(ADMINISTRATOR).address.partition("@")[0].title()

    def rule(self):
        return self.usually([rule.number for rule in ruleset(self.state)], ODD_NUMBERS)

    def proposal(self, status=None):
        """Its number and its proponent."""
        found = [(p.number, p.author) for p in self.state[Proposal].all() if status in (None, p.status)]
        return self.usually(found, [(number, self.person()) for number in (*ODD_NUMBERS, 1, 2, 3)])

    def case(self):
        """Its number and its judge."""
        found = [(case.number, case.judge or "Alice") for case in self.state[Case].all()]
        return self.usually(found, [(number, self.person()) for number in (*ODD_NUMBERS, 1)])

    def change(self):
        rule = self.any(ruleset(self.state) or [None])
        number, word = (rule.number, self.any(rule.text.split() or ["x"])) if rule else (1, "x")
        clause = f"Clause: {self.any(CLAUSES)} End clause."
        forms = (
            "Players wear hats.",
            f'Enact a new rule: "Hats matter."\n{clause}',
            f'Enact a new fundamental rule: "Hats matter most."\n{clause}',
            f'Enact a new rule numbered {self.rule()}: "Hats are numbered."',
            f'Enact the ready-made rule "{self.any(list(shelf()))}".',
            f'Amend rule {number} by replacing "{word}" with "{self.any(("zero", "50", "hats", ""))}".',
            f'Amend rule {self.rule()} by appending "So be it."',
            f'Amend rule {self.rule()} to read: "Anything goes."\n{self.any((clause, ""))}',
            f"Repeal rule {self.rule()}.",
            f"Renumber rule {self.rule()} as {self.any((0, 1, 40, 1000))}.",
            f"Make rule {self.rule()} fundamental.",
        )
        return self.any(forms)

    def changes(self):
        return "\n\n".join(self.change() for _ in range(self.any((1, 1, 1, 2, 3))))

    def vote(self):
        number = self.proposal("voting")[0]
        choice = self.usually(("FOR", "FOR", "AGAINST"), ("PRESENT",))
        odd = (
            f"I vote {choice} on all proposals.",
            f"I retract my vote on proposal {number}.",
            f"On proposal {number}, I endorse {self.person()}.",
        )
        return self.usually([f"I vote {choice} proposal {number}."], odd)

    def move(self):
        """Who says what."""
        anyone, (number, proponent), (case, judge) = self.person(), self.proposal("debate"), self.case()
        phrases = [phrase.pattern for phrase in looking_at(self.club.settings, self.club.store).law.phrases]
        moves = [
            (anyone, f"I join the game as {self.usually([anyone], (*PEOPLE, *ODD_WORDS))}."),
            (anyone, self.any(("I forfeit the game.", "I think that I might vote, or not."))),
            (anyone, f'I propose "Change": {{\n{self.changes()}\n}}'),
            (proponent, f"I revise proposal {number}: {{\n{self.changes()}\n}}"),
            (proponent, f"I withdraw proposal {number}."),
            (proponent, f"I call for a vote on proposal {number}."),
            (anyone, self.vote()),
            (anyone, f"I call for judgement: {{ Hats are legal. }}\nDefendant: {self.slot('name', 'words')}"),
            (judge, f"I judge CFJ {case} {self.any(('TRUE', 'FALSE', 'REJECTED'))}."),
            (anyone, f"I suggest the following change(s) to the Rules: {self.change()}"),
            *((anyone, self.fill(pattern)) for pattern in self.random.sample(phrases, min(len(phrases), 4))),
        ]
        return self.any(moves)

    def command(self):
        """Any line of HELP, and whether only an officer may give it."""
        command = self.any(list(COMMANDS.values()))
        return self.fill(command.pattern), command.sort in ("desk", "correction")

    def fill(self, pattern):
        def words(parts):
            for part in parts:
                if isinstance(part, Group):
                    yield from words(self.any(part.options + [[]] * part.optional))
                else:
                    yield str(self.slot(*part, pattern) if isinstance(part, PatternSlot) else part.text)

        return " ".join(words(parse(pattern)))

    def slot(self, name, kind, pattern=""):
        match kind:
            case "number" | "numbers" if name == "rule" or "RULE <number" in pattern:
                return self.rule()
            case "number" if "MESSAGE" in pattern:
                return self.usually(range(1, self.club.store.next_entry + 1), ODD_NUMBERS)
            case "number" if "PROPOSAL" in pattern:
                return self.proposal()[0]
            case "number" if "CFJ" in pattern:
                return self.case()[0]
            case "words" if "ADD PLAYER" in pattern and name == "name":
                return self.usually(("Dave", "Erin"), (*PEOPLE, *ODD_WORDS))
            case "words" if "READY-MADE" in pattern and name != "reason":
                return self.usually(list(shelf()), ODD_WORDS)
            case "number" | "numbers":
                return self.usually(("1", "1", "2", "3", "4"), ODD_NUMBERS)
            case "time":
                near = [self.club.now + timedelta(hours=hours) for hours in (-200, -30, -1, 1, 100)]
                return self.usually([f"{time:%Y-%m-%dT%H:%M}" for time in near], ODD_TIMES)
            case "address":
                known = ("game@lists", "other@lists", "bot@", "admin@", "alice@", "dave@", "new@", "erin@")
                return f"{self.any(known)}.example.org".replace("@.", "@")
            case "block":
                writers = {
                    "clause": lambda: self.any(DEEDS * 9 + CLAUSES if "RUN" in pattern else CLAUSES),
                    "moves": lambda: self.any((self.move()[1], self.vote())),
                    "cells": lambda: self.any(("(7, 7) = 1", "(1, 2), (2, 2)", "(0, 999) = 0")),
                    "ballot": lambda: f"{self.proposal()[0]} {self.any(('FOR', 'AGAINST'))}",
                }
                return f"{{\n{self.usually([writers.get(name, self.changes)()], ODD_WORDS)}\n}}"
        return self.usually(WORDS.get(name) or [self.person()], ODD_WORDS)
