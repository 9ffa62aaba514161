"""Worked examples: parts of a clause, run on the players as they stand. Call it inside `rehearsal`."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from nomicbot.clauses import Block, Clause, ClauseError, Move, Thing, Value, show
from nomicbot.clauses.tree import walk
from nomicbot.drafting.readback import written
from nomicbot.english.nouns import counted
from nomicbot.english.text import listed
from nomicbot.game.core import Event, Play, Provision, Refused, Undecided, player_thing
from nomicbot.game.core.records.game import Drawn
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.ledger.awards import currencies
from nomicbot.game.ledger.records import Awarded, held
from nomicbot.reading.engine.notation import slot_types

_MOST = 3  # Examples for a rule, and holders in an example.
_MOST_SCENES = 12
_PURSES = (0, 10, 100)  # What the players are supposed to have at least, until the scene comes off.
_SCENES = {
    "a vote is cast": "{player} votes FOR a proposal",
    "a proposal is made": "{author} makes a proposal",
    "a proposal is withdrawn": "{author} withdraws a proposal",
    "a proposal is adopted": "{author}'s proposal is adopted, {count}",
    "a proposal is decided": "{author}'s proposal is adopted, {count}",
    "a proposal is rejected": "{author}'s proposal is rejected, {count}",
}


class Staging(NamedTuple):
    words: str
    block: Block
    names: Mapping[str, Value]


def examples(play: Play, rule: Rule, clause: Clause, source: Value) -> list[str]:
    """One for each of the first few parts that can be staged and that change something."""
    players = [player_thing(player.name) for player in play.players()]
    if not players:
        return []
    parts = [_moves(play, move, players) for move in clause.moves]
    parts += [
        iter([Staging(f"The time comes round, {one.words}", one.block, {})]) for one in clause.schedules
    ]
    if isinstance(source, Thing) and source.kind == "proposal":
        parts += [
            _happenings(play, event.phrase, block, source, players)
            for event, blocks in clause.reactions.items()
            for block in blocks
            if event.phrase in _SCENES
        ]
    told = (_first_played(play, rule, scenes) for scenes in parts[:_MOST_SCENES])
    return list(islice(filter(None, told), _MOST))


def _moves(play: Play, move: Move, players: list[Thing]) -> Iterator[Staging]:
    quoted = [node.value for node in walk(move.block.body) if node.type in ("TEXT", "LABEL")]
    for figure in move.block.clause.figures:
        quoted += figure.value if figure.kind == "list" else [figure.value]
    words: list[Value] = [*dict.fromkeys(one for one in quoted if isinstance(one, str) and one.isalpha())]
    samples: dict[str, list[Value]] = {"number": [2, 1, 10], "player": [players[1 % len(players)]]}
    samples |= {"word": words[:4], "words": words[:4], "text": ["..."], "block": ["..."]}
    kinds = {name.lower(): kind for name, kind in slot_types(move.pattern).items()}
    for values in product(*(samples.get(kind, ()) for kind in kinds.values())):
        slots = dict(zip(kinds, values, strict=True))
        phrase = written(move.pattern, {name: show(value, play) for name, value in slots.items()})
        names = {"player": players[0], "place": "official", **slots}
        yield Staging(f'{players[0].key} writes "{phrase}"', move.block, names)


def _happenings(
    play: Play, event: str, block: Block, proposal: Thing, players: list[Thing]
) -> Iterator[Staging]:
    author = play.mechanics.words.properties["proponent"]["proposal"].function(play, proposal)
    ordered = sorted(players, key=lambda player: player != author)
    rejected = event == "a proposal is rejected"
    for split in (1, 0) if rejected else (max(len(players) - 1, min(2, len(players))), len(players)):
        ayes, noes = tuple(ordered[:split]), tuple(ordered[split:])
        sides = [
            f"{listed(one.key for one in side) if len(side) <= _MOST else len(side)} voting {choice}"
            for side, choice in ((ayes, "FOR"), (noes, "AGAINST"))
            if side
        ]
        player = ordered[-1] if event == "a vote is cast" else author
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
        names |= dict.fromkeys(("votes possible", "turnout"), len(players))
        words = _SCENES[event].format(
            player=player.key, author=author.key, count=f"with {', and '.join(sides)}"
        )
        yield Staging(words, block, {name: names[name] for name in block.names})


def _first_played(play: Play, rule: Rule, scenes: Iterator[Staging]) -> str | None:
    for purse, scene in product(_PURSES, islice(scenes, _MOST_SCENES)):
        try:
            told, spent = _played(play, rule, scene, dict.fromkeys(currencies(play), purse) if purse else {})
        except (Undecided, ClauseError):
            break
        if told:
            # It reads better if the players are supposed to have only what they spend.
            return (purse and _played(play, rule, scene, dict.fromkeys(spent, purse))[0]) or told
    return None


def _played(
    play: Play, rule: Rule, scene: Staging, purses: Mapping[str, int]
) -> tuple[str | None, list[str]]:
    """The example, if the scene changes anything, and the currencies that are spent in it."""
    with play.rehearsal():
        for player, currency in product(play.players()[:_MOST], purses):
            if (lack := purses[currency] - held(play.state, player.name, currency)) > 0:
                play.record(Awarded(player.name, player.name, currency, lack, ""), quiet=True)
        try:
            play.rules.run(Provision(rule, scene.block), scene.names)
            play.rules.react()
        except Refused:
            return None, []
        events = play.take_untold()
        spent = [event.currency for event in events if isinstance(event, Awarded) and event.amount < 0]
        return _story(play, scene, events), spent


def _story(play: Play, scene: Staging, events: tuple[Event, ...]) -> str | None:
    gains: dict[tuple[str, str], dict[str, Fraction]] = {}
    for event in events:
        if isinstance(event, Awarded):
            gained = gains.setdefault((event.holder, event.shown), {})
            gained[event.currency] = gained.get(event.currency, 0) + event.amount
    before, after = {}, {}
    for (key, name), gained in islice(gains.items(), _MOST):
        now = {currency: held(play.state, key, currency) for currency in gained}
        after[name] = listed(counted(now[one], one) for one in now)
        before[name] = listed(counted(now[one] - gained[one], one) for one in now)
    others = [told for event in events if not isinstance(event, Awarded | Drawn) and (told := event.told())]
    luck = ", with made-up dice" * any(isinstance(event, Drawn) for event in events)
    story = [f"{scene.words}{luck}."]
    story = [f"{_having(before)}.", *story, f"Then {_having(after)}."] if gains else story
    return " ".join([*story, *others[:_MOST]]) if gains or others else None


def _having(holdings: Mapping[str, str]) -> str:
    alike = {words: [name for name in holdings if holdings[name] == words] for words in holdings.values()}
    return listed(
        f"{listed(names)} {'each have' if len(names) > 1 else 'has'} {words}"
        for words, names in alike.items()
    )
