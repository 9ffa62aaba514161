"""What reports need the rules to work out: labels, sections and moves. It changes nothing."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, tzinfo
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from nomicbot.clauses import ClauseError, Question, Thing, Value, show, to_json
from nomicbot.drafting.readback import Bullet, is_plain, outline
from nomicbot.english.numbers import in_figures
from nomicbot.game.core import (
    Play,
    Provision,
    Refused,
    Undecided,
    exact,
    holder_name,
    player_thing,
    rule_thing,
)
from nomicbot.game.core.records.attributes import Attribute
from nomicbot.game.core.records.people import Player
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.entries.records import BookEntry, open_entries
from nomicbot.game.grid import cells as grid
from nomicbot.game.intents.records import Intent, live_intents
from nomicbot.game.ledger.possessions import Possessions, attributes_of, possessions
from nomicbot.game.ledger.questions import SCORE_LABEL
from nomicbot.game.ledger.records import POINTS, Holding, held
from nomicbot.game.offices.appointments import offices
from nomicbot.game.offices.records import Office
from nomicbot.game.proposals.questions import PROPOSAL_NUMBER
from nomicbot.game.proposals.reading import read_proposal
from nomicbot.game.proposals.records import Proposal
from nomicbot.game.rules.enforcement import enforced, enforced_besides_yielding, how_to_play, in_english
from nomicbot.game.rules.questions import RULE_LABEL
from nomicbot.game.rules.ready_made import is_ready_made
from nomicbot.game.rules.sentences import how_to_write
from nomicbot.game.scribe import suggestions
from nomicbot.game.travel.pieces import Position, blocked_places, map_of, whereabouts
from nomicbot.game.voting.questions import CHOICES, MAY_OPEN, SECRET
from nomicbot.game.voting.tally import ballot_words
from nomicbot.game.winning.questions import WINNERS
from nomicbot.game.winning.records import WaitingWin

T = TypeVar("T")


class Section(NamedTuple):
    title: str
    lines: list[str]

    def on_the_turn(self) -> list[str]:
        return [line for line in self.lines if re.search(r"\bturn\b", line)]


class Display:
    """The game as reports and the site may see it."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self.record = play.state.public

    @property
    def now(self) -> datetime:
        return self._play.time

    @property
    def zone(self) -> tzinfo:
        return self._play.zone

    def label(self, rule: Rule) -> str:
        return self._answer(RULE_LABEL, {"rule": rule_thing(rule)}) or str(rule.number)

    def enforced(self, rule: Rule) -> tuple[Bullet, ...]:
        """What a rule's clause does, in English. `outline` sets it out as plain text."""
        return enforced(self._play, rule)

    def enforced_besides_yielding(self, rule: Rule) -> tuple[Bullet, ...]:
        return enforced_besides_yielding(self._play, rule)

    outline, is_plain = staticmethod(outline), staticmethod(is_plain)

    def in_english(self, text: str) -> str:
        return in_english(self._play, text)

    def score(self, amount: Fraction) -> str:
        return self._answer(SCORE_LABEL, {"amount": exact(amount)}) or in_figures(amount)

    def scores(self) -> dict[str, Fraction]:
        """Every player's points, and those of anything else that has some, highest first."""
        scores = {player.name: Fraction(0) for player in self.record[Player].where("active", True)}
        for holding in self.record[Holding].where("currency", POINTS):
            if holding.amount or holding.holder in scores:
                scores[holder_name(self.record, holding.holder)] = holding.amount
        return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0].casefold())))

    def holdings(self) -> dict[str, dict[str, Fraction]]:
        """Currencies other than points, by holder."""
        held: dict[str, dict[str, Fraction]] = {}
        for holding in self.record[Holding].all():
            if holding.amount and holding.currency != POINTS:
                held.setdefault(holder_name(self.record, holding.holder), {})[holding.currency] = (
                    holding.amount
                )
        return held

    def attributes(self) -> dict[str, dict[str, Any]]:
        """By holder, as JSON data. Players have their starting values too. None is secret."""
        found: dict[str, dict[str, Any]] = {}
        for player in self.record[Player].where("active", True):
            if values := attributes_of(self._play, player.name):
                found[player.name] = {name: to_json(value) for name, value in values.items()}
        for stored in self.record[Attribute].all():
            found.setdefault(holder_name(self.record, stored.holder), {})[stored.name] = json.loads(
                stored.value
            )
        return found

    def possessions(self, former: Iterable[Player] = ()) -> Possessions:
        """All that each player holds and is, and each of `former`, with the highest score first."""
        players = (*self.record[Player].where("active", True), *former)
        points = {player.name: held(self.record, player.name) for player in players}
        ranked = sorted(points, key=lambda name: (-points[name], name.casefold()))
        return possessions(self._play, {name: self.score(points[name]) for name in ranked}, self.offices())

    def waiting_win(self) -> WaitingWin | None:
        """The win that is put off, with those of its entries that are still open."""
        win, still = self.record[WaitingWin].get(1), {entry.number for entry in self.open_entries()}
        return win and replace(win, entries=tuple(number for number in win.entries if number in still))

    def live_intents(self) -> list[Intent]:
        return live_intents(self.record)

    def open_entries(self) -> list[BookEntry]:
        return open_entries(self.record)

    def offices(self) -> dict[str, str | None]:
        names: list[str] = self._safely(lambda: offices(self._play), lambda failure: [])
        return {name: office.holder if (office := self.record[Office].get(name)) else None for name in names}

    def sections(self) -> list[Section]:
        """The report sections that clauses write. Once the game is over, it is nobody's turn."""
        sections = [
            Section(report.title, self._said(Provision(rule, report.block)))
            for rule, clause in self._play.law.clauses
            for report in clause.reports
        ]
        over = self._play.game.status == "over"
        return [section for section in sections if not (over and section.on_the_turn())]

    def board(self) -> Position | None:
        """The map with its pieces and blocked places, or None in a game that has no map."""
        play, board = self._play, map_of(self.record)
        if board is None:
            return None

        def pieces() -> dict[str, str]:
            places = {player.name: whereabouts(play, player_thing(player.name)) for player in play.players()}
            return {name: str(place.key) for name, place in places.items() if isinstance(place, Thing)}

        return Position(
            board,
            self._safely(pieces, lambda failure: {}),
            self._safely(lambda: blocked_places(play), lambda failure: ()),
        )

    def tableau(self) -> tuple[str, ...]:
        """A text for each row of the grid, with a digit for each cell. Empty when there is no grid."""
        return self._safely(lambda: grid.tableau(self._play), lambda failure: ())

    def suggestion_targets(self, place: str = "private") -> list[str]:
        return suggestions.open_targets(self._play, place)

    def has_map(self) -> bool:
        return map_of(self.record) is not None

    def steps(self, proposal: Proposal) -> list[str]:
        """A proposal's instructions as words: "enact", "amend", "repeal" and so on."""
        reading = read_proposal(self._play, proposal)
        return [type(step).__name__.lower() for step in reading.steps]

    def week(self, time: datetime) -> int:
        """Weeks begin on Monday, and the game began in week 1."""
        first, day = (moment.astimezone(self.zone).date() for moment in (self._play.game.started, time))
        return ((day - first).days + first.weekday()) // 7 + 1

    def moves(self, writer: str | None = None) -> list[tuple[str, str]]:
        """The moves that clauses define, as sentences to copy and their help."""
        found: dict[str, str] = {}
        for rule, move in self._play.law.moves:
            said = f"{move.help} ({rule.name})" if move.help else f"Under {rule.name}."
            found.setdefault(how_to_write(self._play, move, writer), said)
        return list(found.items())

    def answered(self, phrase: str) -> bool:
        """Whether any rule speaks to a question, so that HELP teaches only this game's moves."""
        return any(question.phrase == phrase and found for question, found in self._play.law.answers.items())

    def is_ready_made(self, rule: Rule) -> bool:
        """Whether its clause is one from the shelf, of which its prose is a true account."""
        return is_ready_made(self._play, rule)

    def how_to_play(self, rule: Rule) -> str:
        return how_to_play(self._play, rule)

    def goals(self) -> list[Rule]:
        """The rules that say who wins."""
        return list({found.rule.id: found.rule for found in self._play.law.answers.get(WINNERS, ())}.values())

    def next_proposal(self) -> str:
        return self._answer(PROPOSAL_NUMBER, {}) or "1"

    def may_start_vote(self, proposal: Proposal) -> bool:
        names: dict[str, Value] = {"proposal": Thing("proposal", proposal.number), "place": "official"}
        return self._answer(MAY_OPEN, {**names, "player": player_thing(proposal.author)}) == "yes"

    def choices(self, proposal: int) -> list[str]:
        return list(self.ballot_words(proposal))

    def ballot_words(self, proposal: int) -> dict[str, str]:
        """The rules' own word for each choice on a proposal's ballot."""
        plain = {"for": "for", "against": "against"}
        return self._safely(lambda: ballot_words(self._play, proposal)[0], lambda failure: plain)

    def traits(self, player: str) -> dict[str, str]:
        """A player's attributes in words, but for bookkeeping and those that no rule declares any more."""
        values = attributes_of(self._play, player, quiet=False)
        return {name: show(value, self._play) for name, value in values.items() if value is not None}

    @property
    def secret_votes(self) -> bool:
        """Whether any rule speaks of them."""
        return self.answered(SECRET.phrase)

    @property
    def has_votes(self) -> bool:
        return self.answered(CHOICES.phrase)

    def _said(self, provision: Provision) -> list[str]:
        return self._safely(lambda: list(self._play.rules.run(provision, {}).said), lambda failure: [failure])

    def _answer(self, question: Question, names: dict[str, Value]) -> str | None:
        if not self._play.law.answers.get(question):
            return None
        answer = self._safely(lambda: self._play.rules.ask(question, names), lambda failure: None)
        return show(answer.value, self._play) if answer else None

    def _safely(self, work: Callable[[], T], instead: Callable[[str], T]) -> T:
        try:
            with self._play.rules.aside():
                return work()
        except (Refused, Undecided, ClauseError) as failure:
            return instead(str(failure))
