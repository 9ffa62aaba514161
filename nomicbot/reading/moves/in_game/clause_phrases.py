"""Telling the moves that clauses define from talk."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from nomicbot.english.spelling import did_you_mean
from nomicbot.reading.engine.notation import slot_types
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.moves import Said
from nomicbot.reading.moves.forms import MoveReading
from nomicbot.reading.moves.in_game.names import GameNames, Naming, fold
from nomicbot.reading.moves.in_game.varied_moves import VariedMoves, rule_cited
from nomicbot.reading.moves.phrasebook import Phrase, Phrasebook

_SIGNED = re.compile(r"\s*<(?:[^<>:]*:)?\s*player\s*>\s*:")
# What people put between themselves and where they go, in place of the colon.
_LINK = re.compile(
    r"[-–—=>→⇒]+\s*(?:to\s+)?|(?:(?:am|will|now|hereby)\s+)*"
    r"(?:(?:mov(?:e|es|ing)|go(?:es|ing)?|travel(?:s|l?ing)?|head(?:s|ing)?)\s+)?to\s+(?!the\s)"
    r"|(?:moves?|plays?)\b:?\s*",
    re.IGNORECASE,
)
_AFTER_THE_GOAL = re.compile(r"\s(?:via|on|then|please|I)\b|[\[(,;!]|(?<=\w{3})\.\s")
_LONGEST_TRY = 30  # Words and marks.
_LOOKING_UP = 800  # Steps of the reader's, for a search that finds nothing.


class ClausePhrasebook(Phrasebook):
    """Leaves out talk that only has the shape of a phrase, and queries moves that have not quite the shape.

    "<mover:player> : <goal:place>" also fits "Note: see below" and "Ann: thanks!". Such a line is a move when
    it begins with the sender's own name and goes on with something like a thing in the game, or begins with
    something like a player's name and goes on with a thing in the game.
    """

    def __init__(
        self, inner: Phrasebook, of_clauses: Sequence[Phrase], names: GameNames, sender: str | None
    ) -> None:
        self.phrases, self._inner, self._names, self._sender = inner.phrases, inner, names, sender
        self._patterns = {phrase.name: phrase.pattern for phrase in of_clauses}
        self._varied = VariedMoves(of_clauses, names, sender)

    def varied(self, page: TokenPage, at: int, carried: bool) -> MoveReading | None:
        return self._varied.read(page, at, carried)

    def example(self, pattern: str) -> str:
        return self._names.example(pattern, self._sender)

    def nearly(self, page: TokenPage, at: int) -> list[str]:
        if page.words[at] == "[":
            return []
        return self._inner.nearly(page, at) or self._signed(page, at) or self._varied.nearly(page, at)

    def _signed(self, page: TokenPage, at: int) -> list[str]:
        """The phrases that open with a name and a colon, if these words are a try at one by the sender."""
        signed = [phrase for phrase in self.phrases if _SIGNED.match(phrase.pattern)]
        start = self._after_the_sender(page, at) if signed else None
        if start is None:
            return []
        line = page.flat(start, min(page.line_end(start - 1), start + _LONGEST_TRY))
        colon = line.startswith(":")
        line = re.sub(r"^:\s*(?:I(?:'m|'ll)?\s+)?", "", line)
        link = _LINK.match(line)
        if not (link or colon):
            return []
        rest = line[link.end() :] if link else line
        # A move may run on into talk, so its capitalised words are tried alone as well.
        named = " ".join(takewhile(lambda word: word[0].isupper(), rest.split()))
        goals = {_AFTER_THE_GOAL.split(words)[0].strip(" .") for words in (rest, named)} - {""}
        fits = any(self._names_a_thing(page, phrase, goal) for phrase in signed for goal in sorted(goals))
        return [phrase.pattern for phrase in signed] if fits else []

    def _after_the_sender(self, page: TokenPage, at: int) -> int | None:
        """Where a line goes on after the sender's name, or after "I"."""
        own = fold(self._sender or "")
        if not own:
            return None
        if page.words[at] in ("i", "i'm", "i'll"):
            return at + 1
        if not own.startswith(fold(page.words[at])):
            return None
        return next((end for end in range(at + 1, at + 8) if fold(page.flat(at, end)) == own), None)

    def _names_a_thing(self, page: TokenPage, phrase: Phrase, words: str) -> bool:
        """They are a word of the phrase's own, such as "Pass", or would fill the slot after the name."""
        if re.search(rf"[(|]\s*{re.escape(words)}\s*[|)]", phrase.pattern, re.IGNORECASE):
            return True
        kinds = [kind for kind in slot_types(phrase.pattern).values() if self._names.has_kind(kind)][1:2]
        return not kinds or self._naming(page, kinds[0], words) in (Naming.ONE, Naming.SEVERAL)

    def find(self, page: TokenPage, at: int, slot_first: bool = False) -> tuple[int, Said] | None:
        found = self._inner.find(page, at, slot_first)
        if not found or found[1].name not in self._patterns:
            return found
        said = found[1]
        kinds = slot_types(self._patterns[said.name])
        filled = [
            (kinds[name], words) for name, words in said.slots.items() if self._names.has_kind(kinds[name])
        ]
        # In "I pay 4 coins to Bob for the pizza", the last slot has swallowed a reason.
        swallowed = filled and " " in filled[-1][1] and self._names.naming(*filled[-1]) is not Naming.ONE
        if swallowed and not slot_first and self._varied.read(page, at):
            return None
        written = page.flat(at, found[0])
        # "Ann: Thanks" has the capital of a sentence. Elsewhere a capital marks a name.
        formal = " : " in written or page.words[at] == "i"
        if slot_first:
            meant = self._is_meant(page, filled, formal, "[" in written)
        else:
            meant = (
                page.words[at] != "i" or not filled or self._is_like(page, *filled[0], formal, sentence=True)
            )
        return (found[0], replace(said, rule=rule_cited(page, at, found[0]))) if meant else None

    def _naming(self, page: TokenPage, kind: str, words: str) -> Naming:
        naming = self._names.naming(kind, words)
        if naming is not Naming.ONE:
            page.spend(_LOOKING_UP)
        return naming

    def _is_like(self, page: TokenPage, kind: str, words: str, formal: bool, sentence: bool = False) -> bool:
        """A name that is on no map, and near none that is, is talk unless it is written as a name."""
        naming = self._naming(page, kind, words)
        if naming not in (Naming.NEAR_THE_MAP, Naming.OFF_THE_MAP):
            return True
        named = all(word[0].isupper() for word in words.split() if len(word) > 3 or word == words)
        named = named and words[0].isupper()
        # In a sentence, as in "I move to amend", small letters are likelier a verb than a slip.
        brief = len(words.split()) < 3 and not sentence
        return (naming is Naming.NEAR_THE_MAP and (named or brief)) or (formal and named)

    def _is_meant(self, page: TokenPage, filled: list[tuple[str, str]], formal: bool, acting: bool) -> bool:
        if not filled or filled[0][0] != "player":
            return True
        player = self._names.player_named(filled[0][1])
        # A stranger may be joining in this very letter, under any name.
        if not player and self._sender and not self._nearly_a_player(filled[0][1]):
            return False
        if len(filled) == 1:
            return True
        kind, words = filled[1]
        if player and player == self._sender:
            return not words.startswith(("I ", "I'")) and (acting or self._is_like(page, kind, words, formal))
        naming = self._naming(page, kind, words)
        return naming is Naming.ONE or (bool(player) and naming is Naming.SEVERAL)

    def _nearly_a_player(self, words: str) -> bool:
        names, written = map(fold, self._names.players()), fold(words)
        own = fold(self._sender or "")
        # "Ann Smith" may sign a move as "Ann", or copy the word "Player" from the rule.
        short = bool(own) and (
            written in ("me", "player") or own.startswith(written) or own in written.split()
        )
        return short or bool(did_you_mean(written, names))
