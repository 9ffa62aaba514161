"""A game may have a word of its own for its players: Farmers, Wizards, the crew of a ship."""

import re
from collections.abc import Iterator, Sequence

from nomicbot.drafting.words.lexicon import CLOSED, GAME_WORDS, STORES
from nomicbot.english.nouns import plural, singular
from nomicbot.english.numbers import NUMBER_WORD

_DEFINITIONS = [
    re.compile(pattern)
    for pattern in (
        r"\b(?:(?:[Aa]ll (?:the )?)?[Pp]layers (?:are|shall be)|(?:[Ee]ach|[Ee]very) [Pp]layer (?:is|shall"
        r" be)|[Ee]veryone is)"
        r"(?: (?:also |now |hereby |henceforth )?(?:called|known as|referred to as))?(?: an?)?"
        r" \"?([A-Z][a-z]+)\"?(?:[.;)]|$)",
        r"\"?\b([A-Z][a-z]+)\"? (?:means|is (?:another (?:word|name) for|a synonym (?:for|of)|synonymous"
        r" with))"
        r" (?:an? |any )?\"?[Pp]layer\"?(?:[.;)]|$)",
        r"\b([A-Z][a-z]+) is (?:any|a) [Pp]layer(?:[.;)]|$)",
        r"\b([A-Z][a-z]+) \((?:that is|that means|that's|i\.e\.|meaning),? (?:(?:every|each|any|all|a)"
        r" [Pp]layers?|every(?:one|body))\)",
    )
]
# If no rule says who is one of these, they can only be the players.
_CUSTOMARY = """
adventurer agent alchemist angler apprentice astronaut baker bidder buccaneer cadet camper castaway cat chef
citizen colonist colony competitor comrade contender contestant contributor councillor councilor courtier
cowboy crewmate crewmember delegate denizen detective duelist dwarf employee explorer farmer flatmate gambler
gardener gladiator goblin guest hacker hero housemate hunter inhabitant investor islander keeper legislator
lodger mage magician mariner member merchant miner monk neighbor neighbour nomicker participant passenger
peasant pilgrim pilot pioneer pirate prospector racer rancher ranger researcher resident roommate runner
sailor scholar scientist settler shareholder sorcerer spy student subscriber survivor tenant townsperson
trader trainer traveler traveller tycoon user vassal viking villager warrior witch wizard worker
"""
# These may as well be a rank, or a thing that players own, so some rule must say what all of them get.
_ALL_ALIKE = re.compile(
    r"\b(?:each|every|all) (?:([a-z]+) (?:starts?|begins?)(?: off| out)? (?:with|at)\b"
    r"|((?:baron|captain|commander|knight|lord|manager|noble|senator)s?)\b"
    r"|((?:bee|dragon|ghost|penguin|robot|squirrel)s?) (?:gets?|receives?|may|can)\b)"
)
_PLAINLY_PLAYERS = {"citizen", "competitor", "contestant", "member", "participant", "student"}
_FELLOW = (
    r"(?i)\b(a|any|that|the) (?:shipmate|colleague|neighbou?r|rival|classmate|coworker|teammate|fellow"
    r" player)\b"
)


def with_plain_players(texts: Sequence[str], other_rules: Sequence[str]) -> list[str]:
    """The sentences of a rule, saying "player" for any word that means the same."""
    prose = " ".join(texts)
    words = {singular(word) for word in re.findall(r"[a-z]+", prose.lower())}
    personas = {*_defined(texts), *_defined([rule for rule in other_rules if "layer" in rule])} & words
    alike = {singular("".join(word)) for word in _ALL_ALIKE.findall(" ".join((prose, *other_rules)).lower())}
    likely = words & ({*_CUSTOMARY.split()} | (alike - GAME_WORDS - STORES - CLOSED))
    customary = {word for word in likely if _is_everyone(word, prose, other_rules)}
    personas |= customary if len(customary - _PLAINLY_PLAYERS) < 2 else set()  # Peasants are not Knights.
    plain = [
        re.sub(
            _FELLOW,
            lambda found: "another player" if found[1].lower() in ("a", "any") else "that player",
            text,
        )
        for text in texts
    ]
    for one in sorted(personas):
        plain = [
            re.sub(rf"(?i)\b{plural(one)}\b", "players", re.sub(rf"(?i)\b{one}\b", "player", text))
            for text in plain
        ]
    return [re.sub(r"\b([Aa])n player", r"\1 player", text) for text in plain]


def _defined(texts: Sequence[str]) -> Iterator[str]:
    for text in texts:
        for definition in _DEFINITIONS:
            yield from (singular(word.lower()) for word in definition.findall(text))


def _is_everyone(word: str, prose: str, other_rules: Sequence[str]) -> bool:
    """Not if it is counted, bought, become, set against "player", or the only one of its kind."""
    either = rf"(?:{word}|{plural(word)})\b"
    elsewhere = (rule for rule in other_rules if re.search(rf"(?i)\b{either}", rule))
    if word not in _PLAINLY_PLAYERS and not all(_is_everyone(word, rule, ()) for rule in elsewhere):
        return False
    special = (
        r"(?:is|are|becomes?|be|as|buy|hire|recruit|train|owns?|has|have|gains?|gets?|loses?|their|eir"
        r"|your|per)"
        rf"(?: an?| the| [0-9]+| {NUMBER_WORD})? {either}(?! (?:per|each|a) (?:day|week))"
    )
    first = re.search(rf"(?i)(\w*) ?\b{either}( (?:who|whose|with|that|or)\b)?", prose)
    return (
        bool(first and (first[1].lower() != "the" or first[2]))
        and not re.search(rf"(?i)\b{special}", re.sub(r"(?i)\bper \w+(?= per|\.|$)", "", prose))
        and (word in _PLAINLY_PLAYERS or not re.search(r"(?i)(?<!other )(?<!new )\bplayer", prose))
    )
