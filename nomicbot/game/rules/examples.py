"""Worked examples: parts of a clause, run on the players as they stand."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import cycle, islice, product
from typing import NamedTuple

from nomicbot.clauses import Block, Clause, ClauseError, Move, Thing, Value, show
from nomicbot.clauses.tree import walk
from nomicbot.drafting.readback import lot_of, needed_slots
from nomicbot.english.nouns import counted, singular
from nomicbot.english.text import listed
from nomicbot.game.core import Event, Play, Provision, Refused, Undecided, player_thing
from nomicbot.game.core.records.game import Drawn
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.ledger.awards import currencies, in_force
from nomicbot.game.ledger.records import POINTS, Awarded, held, netted
from nomicbot.reading.engine.notation import filled_in, slot_types

_MOST = 3  # Examples for a rule, and players who are given a purse.
_MOST_TRIES = 8
_PURSES = (0, 1, 10, 100)  # What the players are supposed to have at least, until something comes of it.
_ADOPTED, _REJECTED = "{author}'s proposal is adopted, {count}", "{author}'s proposal is rejected, {count}"
# What happens, and the events that tell of it.
_HAPPENINGS = {
    "{player} votes FOR a proposal": ("a vote is cast",),
    "{author} makes a proposal": ("a proposal is made",),
    _ADOPTED: ("a proposal is decided", "a proposal is adopted"),
    _REJECTED: ("a proposal is decided", "a proposal is rejected"),
}


class Staging(NamedTuple):
    """Something that happens, the blocks that it sets off, and what they are told."""

    words: str
    blocks: Sequence[Block]
    names: Mapping[str, Value]


def examples(play: Play, rule: Rule, clause: Clause, source: Value) -> list[str]:
    """One for each of the first few parts that can be staged and that change something."""
    players = [player_thing(player.name) for player in play.players()]
    if not players:
        return []
    parts = [_moves(play, move, players) for move in clause.moves]
    for words in dict.fromkeys(schedule.words for schedule in clause.schedules):
        blocks = [schedule.block for schedule in clause.schedules if schedule.words == words]
        parts.append(iter([Staging(f"The time comes round, {words}", blocks, {})]))
    if isinstance(source, Thing) and source.kind == "proposal":
        parts += [_happenings(play, clause, words, source, players) for words in _HAPPENINGS]
    told = (_first_played(play, rule, stagings) for stagings in parts[:_MOST_TRIES])
    return list(islice(filter(None, told), _MOST))


def _moves(play: Play, move: Move, players: list[Thing]) -> Iterator[Staging]:
    quoted = [node.value for node in walk(move.block.body) if node.type in ("TEXT", "LABEL")]
    for figure in move.block.clause.figures:
        quoted += figure.value if figure.kind == "list" else [figure.value]
    words: list[Value] = [*dict.fromkeys(one for one in quoted if isinstance(one, str) and one.isalpha())]
    samples: dict[str, Sequence[Value]] = {"text": ("...",), "block": ("...",)}
    samples |= {"number": (lot_of(move) or 2, 1, 10), "word": words[:4], "words": words[:4]}
    others, needed = cycle(players[1:] or players), needed_slots(move.pattern)
    options = {
        name.lower(): [None]
        if name not in needed
        else [next(others)]
        if kind == "player"
        else samples.get(kind, ())
        for name, kind in slot_types(move.pattern).items()
    }
    for values in product(*options.values()):
        slots = dict(zip(options, values, strict=True))
        phrase = filled_in(move.pattern, {name: show(slots[name.lower()], play) for name in needed})
        names = {"player": players[0], "place": "private" if move.block.private else "official", **slots}
        yield Staging(f'{players[0].key} writes "{phrase}"', [move.block], names)


def _happenings(
    play: Play, clause: Clause, words: str, proposal: Thing, players: list[Thing]
) -> Iterator[Staging]:
    reactions = {event.phrase: blocks for event, blocks in clause.reactions.items()}
    blocks = [block for event in _HAPPENINGS[words] for block in reactions.get(event, ())]
    nodes = [
        node for block in blocks for root in (block.condition, block.body) if root for node in walk(root)
    ]
    # The proposal in hand is still in debate, so a clause that asks how it fared would be misled.
    if not blocks or any(node.value == "status" for node in nodes):
        return
    author = play.mechanics.words.properties["proponent"]["proposal"].function(play, proposal)
    ordered, size = sorted(players, key=lambda player: player != author), len(players)
    for split in (1, 0) if words == _REJECTED else (max(size - 1, min(2, size)), size):
        ayes, noes = tuple(ordered[:split]), tuple(ordered[split:])
        sides = [
            f"{listed(one.key for one in side) if len(side) <= _MOST else len(side)} voting {choice}"
            for side, choice in ((ayes, "FOR"), (noes, "AGAINST"))
            if side
        ]
        player = ordered[-1] if "{player}" in words else author
        names: dict[str, Value] = {
            "proposal": proposal,
            "player": player,
            "place": "official",
            "choice": "for",
        }
        names |= {
            "voters": ayes + noes,
            "supporters": ayes,
            "opponents": noes,
            "abstainers": (),
            "absentees": (),
        }
        names |= {"votes for": len(ayes), "votes against": len(noes), "votes present": 0}
        names |= {"votes possible": size, "turnout": size}
        count = f"with {', and '.join(sides)}"
        yield Staging(words.format(player=player.key, author=author.key, count=count), blocks, names)


def _first_played(play: Play, rule: Rule, stagings: Iterator[Staging]) -> str | None:
    spoken = [
        one for one in currencies(play) if one == POINTS or singular(one) in (rule.clause or "").lower()
    ]
    try:
        for purse, staging in product(_PURSES, islice(stagings, _MOST_TRIES)):
            if purse == 1 and any(type(value) is int for value in staging.names.values()):
                continue  # One is for a thing of which there may be no more.
            purses = dict.fromkeys(spoken[:_MOST_TRIES] if purse else (), purse)
            if told := _played(play, rule, staging, purses):
                # The players are supposed to have only what the example needs.
                for currency in list(purses):
                    fewer = {other: purse for other in purses if other != currency}
                    if leaner := _played(play, rule, staging, fewer):
                        told, purses = leaner, fewer
                return told
    except (Undecided, ClauseError):
        pass
    return None


def _played(play: Play, rule: Rule, staging: Staging, purses: Mapping[str, int]) -> str | None:
    """The example, if anything comes of it. In a move, only the mover is given a purse."""
    mover = staging.blocks[0].sort == "move"
    with play.rehearsal():
        endowed = [player.name for player in play.players()[: 1 if mover else _MOST]] if purses else []
        for name, currency in product(endowed, purses):
            purse = min([Fraction(purses[currency]), *in_force(play, "cap", currency)])
            if (lack := purse - held(play.state, name, currency)) > 0:
                play.record(Awarded(name, name, currency, lack, ""), quiet=True)
        try:
            for block in staging.blocks:
                play.rules.run(Provision(rule, block), {name: staging.names[name] for name in block.names})
            play.rules.react()
        except Refused:
            return None
        supposed = [Awarded(name, name, one, Fraction(0), "") for name, one in product(endowed, purses)]
        events = play.take_untold()
        changed = netted(event for event in events if isinstance(event, Awarded))
        telling = changed or any(event.told() for event in events if not isinstance(event, Awarded))
        return _story(play, staging, [*supposed, *events]) if telling else None


def _story(play: Play, staging: Staging, events: list[Event]) -> str:
    gains: dict[tuple[str, str], dict[str, Fraction]] = {}
    for event in events:
        if isinstance(event, Awarded):
            gained = gains.setdefault((event.holder, event.shown), {})
            gained[event.currency] = gained.get(event.currency, 0) + event.amount
    before, after = {}, {}
    for (key, name), gained in islice(gains.items(), 2 * _MOST):
        now = {currency: held(play.state, key, currency) for currency in gained}
        after[name] = listed(counted(now[one], one) for one in now)
        before[name] = listed(counted(now[one] - gained[one], one) for one in now)
    others = [told for event in events if not isinstance(event, Awarded | Drawn) and (told := event.told())]
    luck = ", with made-up dice" * any(isinstance(event, Drawn) for event in events)
    story = [f"{staging.words}{luck}."]
    story = [f"{_having(before)}.", *story, f"Then {_having(after)}."] if gains else story
    return " ".join([*story, *others[:_MOST]])


def _having(holdings: Mapping[str, str]) -> str:
    alike = {words: [name for name in holdings if holdings[name] == words] for words in holdings.values()}
    return listed(
        f"{listed(names)} {'each have' if len(names) > 1 else 'has'} {words}"
        for words, names in alike.items()
    )
