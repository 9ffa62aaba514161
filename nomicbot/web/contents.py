"""What the site has pages about, and which facts belong on each. It is folded from the public facts."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from nomicbot.english.nouns import plural
from nomicbot.english.references import cited_numbers
from nomicbot.game.referee import (
    Awarded,
    CaseCalled,
    Distributed,
    Drawn,
    EntryMade,
    Event,
    GameOpened,
    IntentAnnounced,
    JournalFact,
    Judged,
    MessageVoided,
    PlayerJoined,
    PlayerLeft,
    PlayerRenamed,
    Posted,
    RuleChanged,
    SittingHeld,
    SuggestionApplied,
    source_of,
)
from nomicbot.web.accounts import Account
from nomicbot.web.privacy import scrub

_PEOPLE = ("author", "voter", "plaintiff", "defendant", "judge", "holder", "player", "objector")
_BOOKS = {  # The events that belong on the page of an entry or an intent.
    **dict.fromkeys(("EntryMade", "EntryFollowed", "EntryDisputed", "EntryExtended", "EntryClosed"), "entry"),
    **dict.fromkeys(("IntentAnnounced", "StandTaken", "IntentMoved"), "intent"),
}
_NUMBERED = re.compile(r"(rule|proposal|case|suggestion):([0-9]+)")


folder_of = cache(plural)  # Every link asks.


class Topic(NamedTuple):
    """A thing with a page. A rule's key is its permanent identity, and a player's their place in joining."""

    kind: str
    key: int


class Moment(NamedTuple):
    """A public fact: its journal entry, and its place among that entry's public facts."""

    entry: int
    place: int = 0
    kind: str = ""


class Contents:
    def __init__(self) -> None:
        self.last = 0  # The id of the newest fact that has been read.
        self.facts, self.digest = 0, ""  # The published hash, and how many facts it covers.
        self.identity = ""  # The hash after the first fact, which tells this game from any other.
        self.time: datetime | None = None
        self.now = Moment(0)  # The newest fact.
        self.shelves: dict[str, list[int]] = defaultdict(list)  # The keys of each kind, oldest first.
        self.places: dict[Topic, int] = {}  # On their shelves.
        self.moments: dict[Topic, list[Moment]] = defaultdict(list)
        self.players: dict[str, Topic] = {}  # By each name that they have had.
        self.names: dict[Topic, str] = {}  # Their present ones.
        self.renamings = 0
        self.accounts: dict[Topic, Account] = {}
        self.holders: dict[str, Topic] = {}  # Those that are not players, by their keys in the ledger.
        self.distributed: dict[int, int] = {}  # A proposal's lasting number, by its provisional one.
        self.cited: dict[Topic, dict[Topic, None]] = defaultdict(dict)  # A rule's cases, and a case's rules.
        self._slugs: dict[Topic, str] = {}
        self._born: dict[Topic, int] = {}
        self._numbered: dict[int, list[tuple[Moment, int]]] = defaultdict(list)  # Who took each rule number.
        self._numbers: dict[int, int | None] = {}
        self._titles: dict[str, str | None] = {}  # By the name under which a rule is given as a cause.
        self._proposed: dict[int, str | None] = {}  # Each proposal's title.
        self._origins: dict[int, str | None] = {}  # A rule with no title goes by its proposal's.

    def add(self, entry: int, facts: Sequence[JournalFact]) -> set[Topic]:
        """Takes in the public facts of one entry, and says what they touch."""
        touched: set[Topic] = set()
        for place, fact in enumerate(facts):
            self.facts, self.digest, self.time = self.facts + 1, fact.sealed(self.digest), fact.time
            self.identity = self.identity or self.digest
            event, moment = fact.event(), Moment(entry, place, fact.kind)
            self.now = moment
            self._note(event, moment, fact.time)
            for topic in dict.fromkeys(self._topics(event)):
                self._shelve(topic, touched)
                self.moments[topic].append(moment)
            if isinstance(event, Posted | Drawn | GameOpened | SittingHeld) or event.told():
                self._shelve(Topic("message", entry), touched)
        return touched

    def path(self, topic: Topic) -> str:
        """Only numbers and the letters a to z reach a file's name."""
        if topic.kind == "rule":
            return f"rules/id-{topic.key}.html"
        return f"{folder_of(topic.kind)}/{topic.key}{self._slugs.get(topic, '')}.html"

    def moments_of(self, topic: Topic, *kinds: str) -> list[Moment]:
        return [moment for moment in self.moments.get(topic, ()) if not kinds or moment.kind in kinds]

    def named(self, kind: str, number: int, then: Moment) -> Topic | None:
        """What a number meant to someone writing at that moment. The answer never changes afterwards."""
        if kind == "rule":
            takers = self._numbered.get(number, [])
            place = bisect_right(takers, then[:2], key=lambda taker: taker[0][:2])
            if place or (takers and takers[0][0].entry == then.entry):
                return Topic(kind, takers[max(place - 1, 0)][1])
            return None
        topic = Topic(kind, number)
        return topic if topic in self._born and self._born[topic] <= then.entry else None

    def former_numbers(self) -> dict[int, list[int]]:
        """By rule, the numbers that it was the last to have and has no longer."""
        former, in_use = defaultdict(list), set(self._numbers.values())
        for number, takers in sorted(self._numbered.items()):
            if number not in in_use:
                former[takers[-1][1]].append(number)
        return former

    def _shelve(self, topic: Topic, touched: set[Topic]) -> None:
        touched.add(topic)
        if topic not in self.places:
            shelf = self.shelves[topic.kind]
            if shelf:  # Its page now leads on to this one.
                touched.add(Topic(topic.kind, shelf[-1]))
            self.places[topic], self._born[topic] = len(shelf), self.now.entry
            shelf.append(topic.key)

    def _note(self, event: Event, moment: Moment, time: datetime) -> None:
        match event:
            case PlayerJoined(name=name) if name not in self.players:
                topic = self.players[name] = Topic("player", len(self.names) + 1)
                self.names[topic], self._slugs[topic] = name, _slug(name)
                self._adopt_account(name, topic)
            case PlayerRenamed(old=old, new=new):
                topic = self.players[new] = self.players[old]
                self.names[topic], self.renamings = new, self.renamings + 1
            case Distributed():
                self.distributed[event.provisional] = event.number
                self._proposed[event.number] = self._proposed.get(event.provisional)
                earlier = self.moments[Topic("proposal", event.provisional)]
                self.moments[Topic("proposal", event.number)] = list(earlier)
            case Awarded(holder=holder):
                if (topic := self.holder(holder)) not in self.accounts:
                    self.accounts[topic] = Account(holder)
                self.accounts[topic].add(
                    event, moment.entry, moment.place, time, self._titles.get(event.cause)
                )
            case RuleChanged(rule=rule):
                number = rule.number if rule.in_force else None
                if number is not None and number != self._numbers.get(rule.id):
                    self._numbered[number].append((moment, rule.id))
                source = Topic(*source_of(event.cause))
                proposed = self._proposed.get(source.key) if source.kind == "proposal" else None
                origin = self._origins.setdefault(rule.id, proposed)
                self._numbers[rule.id], self._titles[rule.name] = number, rule.title or origin
            case _ if moment.kind in ("Proposed", "Revised"):
                self._proposed[vars(event)["number"]] = vars(event)["title"]
            case CaseCalled():
                self._cite(event.number, f"{event.statement}\n{event.arguments}", moment)
            case Judged():
                self._cite(event.number, event.analysis, moment)

    def holder(self, key: str) -> Topic:
        """The page that has a holder's ledger."""
        if key in self.players:
            return self.players[key]
        if key.startswith("rule:"):
            return Topic("rule", int(key.removeprefix("rule:")))
        return self.holders.setdefault(key, Topic("holder", len(self.holders) + 1))

    def _adopt_account(self, name: str, player: Topic) -> None:
        """What was held under a name before its owner joined is theirs."""
        if name in self.holders:
            self.accounts[player] = self.accounts[self.holders[name]]

    def _cite(self, number: int, text: str, moment: Moment) -> None:
        case = Topic("case", number)
        for cited in sorted(cited_numbers(text)):
            if rule := self.named("rule", cited, moment):
                self.cited[rule][case] = self.cited[case][rule] = None

    def _topics(self, event: Event) -> Iterator[Topic]:
        fields = vars(event)
        if isinstance(event, Awarded) and event.holder in self.holders:
            yield self.holders[event.holder]
        elif isinstance(event, Distributed):
            yield Topic("proposal", event.provisional)
        if event.about:
            yield Topic(event.about, fields.get(event.about) or fields["number"])
        elif book := _BOOKS.get(type(event).__name__):
            if isinstance(event, EntryMade | IntentAnnounced):
                fields = vars(event.made if isinstance(event, EntryMade) else event.intent)
            yield Topic(book, fields["number"])
        elif isinstance(event, PlayerRenamed):
            yield self.players[event.new]
        elif isinstance(event, SittingHeld):
            yield Topic("sitting", event.sitting.number)
        elif isinstance(event, RuleChanged):
            yield Topic("rule", event.rule.id)
            source = Topic(*source_of(event.cause))
            if source.kind in ("proposal", "suggestion") and source in self.places:
                yield source
        elif isinstance(event, MessageVoided) and Topic("message", event.entry) in self.places:
            yield Topic("message", event.entry)
        elif isinstance(event, PlayerJoined | PlayerLeft):
            yield self.players[event.name]
        if isinstance(event, SuggestionApplied):  # Its author is whatever name was typed.
            return
        for name in (fields[field] for field in _PEOPLE if isinstance(fields.get(field), str)):
            if name in self.players:
                yield self.players[name]
            elif (thing := _NUMBERED.fullmatch(name)) and Topic(thing[1], int(thing[2])) in self.places:
                yield Topic(thing[1], int(thing[2]))


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", scrub(name)).encode("ascii", "ignore").decode().lower()
    return "".join(f"-{word}" for word in re.findall("[a-z0-9]+", plain))[:30].rstrip("-")
