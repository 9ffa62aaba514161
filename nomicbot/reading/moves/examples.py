"""The moves that a receipt offers as examples of what to write."""

from typing import Literal, NamedTuple

_ANY = {"proposal": 12, "case": 1}


class Example(NamedTuple):
    """A move as it might be written. "#" stands for the number of a proposal or a case."""

    words: str
    of: Literal["proposal", "case"] | None = None
    votes: bool = False

    def hint(self, number: str | None = None) -> str:
        words = self.words.replace("#", number or str(_ANY[self.of])) if self.of else self.words
        return f"For example: {words}"


def vote(choice: str) -> Example:
    """A vote on one proposal."""
    return Example(f"I vote {choice} proposal #.", "proposal", votes=True)


def verdict(word: str) -> Example:
    """A verdict on one case."""
    return Example(f"I judge CFJ # {word}.", "case")


JOIN = Example("I join the game as Alice.")
LEAVE = Example("I forfeit the game.")
PROPOSE = Example('I propose "Title": { the text }')
REVISE = Example("I revise proposal #: { the whole new text }", "proposal")
WITHDRAW = Example("I withdraw proposal #.", "proposal")
OPEN_VOTE = Example("I call for a vote on proposal #.", "proposal")
VOTE = vote("FOR")
VOTE_ON_ONE_OR_ALL = Example("I vote FOR proposal #. Or: I vote FOR all.", "proposal", votes=True)
VOTES_IN_ROWS = Example("12: FOR, 13: AGAINST")
RETRACT_VOTE = Example("I retract my vote on proposal #.", "proposal")
CALL_FOR_JUDGEMENT = Example("I call for judgement: { the statement }")
VERDICT = verdict("TRUE")
SUGGEST = Example("I suggest the following change(s) to the Rules: ...")
