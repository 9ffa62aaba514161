"""Which rule warrants an entry: an adopted one, with a sentence left to the players that names the thing."""

import re
from collections.abc import Sequence

from nomicbot.english.nouns import plural, singular
from nomicbot.english.numbers import NUMBER_WORD
from nomicbot.english.text import flatten, listed, shorten
from nomicbot.game.core import Play, Refused, find_rule
from nomicbot.game.core.records.rules import INITIAL, INVALID, Rule, RuleVersion, ruleset
from nomicbot.game.ledger.awards import currencies
from nomicbot.game.rules.ready_made import has_own_ruleset
from nomicbot.game.rules.unenforced import left_to_players
from nomicbot.reading.engine.page import vocabulary
from nomicbot.reading.moves import MakeEntry
from nomicbot.reading.moves.by_hand.deeds import AFTER_A_THING, VERBS

# Rules count these without anyone holding them.
_OF_THE_GAME = vocabulary(
    """player rule proposal vote judgement case entry game turn round time minute hour day week month year
    word letter message email post other person one thing way"""
)
_SAY_NOTHING = _OF_THE_GAME.union(
    AFTER_A_THING,
    VERBS,
    vocabulary(
        """the they them their you your his her who whoever anyone someone everyone players may can must shall
        will has have had not all any some just once good real more there what two three four five"""
    ),
)
_HAVING = r"(?:gain|earn|get|win|receive|ha[sv]|own|hold|buy|claim|collect|take|steal|los|award|give|cost)\w*"
_GETTING = (
    r"\b(?:gain|earn|get|win|receive|claim|collect|find|(?:a|re)ward|give|grant|prize|free)(?:s|n|e?d)?\b"
)
_ALSO_CALLED = {"point": "|scores?"}


def _pattern(thing: str) -> str:
    one = singular(thing)
    return (
        rf"\b(?:{re.escape(one)}|{re.escape(plural(thing))}|{re.escape(thing)}{_ALSO_CALLED.get(one, '')})\b"
    )


def _names(text: str, thing: str) -> bool:
    return bool(re.search(_pattern(thing), flatten(text), re.IGNORECASE))


def adopted_words(play: Play, rule: Rule) -> str:
    """Its sentences that are left to the players, but for those that came with the pack."""
    first = play.state[RuleVersion].need(rule.id, 1)
    given = flatten(first.text) if first.cause == INITIAL and not has_own_ruleset(play) else ""
    return " ".join(sentence for sentence in left_to_players(rule) if sentence not in given)


def rules_naming(play: Play, thing: str) -> list[Rule]:
    likely = [rule for rule in ruleset(play.state) if INVALID not in rule.flags and _names(rule.text, thing)]
    return [rule for rule in likely if _names(adopted_words(play, rule), thing)]


def deals_in(play: Play, rule: Rule, thing: str) -> bool:
    """Whether a rule speaks of amounts of a thing, as of "2 biscuits" and not of "a good joke"."""
    before = rf"(?:\d|{NUMBER_WORD}|{_HAVING}(?: \w+)? (?:an?|the|some))(?: \w+)?"
    signs = rf"{before} {_pattern(thing)}|\b{re.escape(plural(thing))}\b"
    words = adopted_words(play, rule)
    return singular(thing) not in _OF_THE_GAME and bool(re.search(signs, words, re.IGNORECASE))


def is_handed_out(play: Play, thing: str) -> bool:
    """Whether a rule speaks of getting a thing, and not just of "a player with a sword"."""
    named = _pattern(thing)
    signs = rf"{_GETTING}(?: (?!if|who|has)\w+){{0,4}} {named}|{named} (?:is|are|\w+ be) {_GETTING}"
    return any(
        re.search(signs, adopted_words(play, rule), re.IGNORECASE) for rule in rules_naming(play, thing)
    )


def allows_fractions(play: Play, rule: Rule) -> bool:
    return bool(re.search(r"(?i)\bhal[fv]|quarter|fraction|\d[./]\d|%", adopted_words(play, rule)))


def word_for(rule: Rule, thing: str) -> str:
    """The rule's own word for a thing: "biscuits" if they are counted, but "gold" as it stands."""
    one, many, text = singular(thing), plural(thing), flatten(rule.text).lower()
    mass = re.search(rf"(?:[2-9]|\d\d|\b(?!one){NUMBER_WORD}) {re.escape(one)}\b", text)
    return one if mass and not re.search(rf"\b{re.escape(many)}\b", text) else many


def _stems(text: str) -> set[str]:
    words = {*re.findall(r"[a-z]{3,}", text.lower())} - _SAY_NOTHING
    return {re.sub(r"(?:ing|ed|es|e|s)$", "", word) for word in words}


def _spoken_of(play: Play, rules: Sequence[Rule], entry: MakeEntry) -> Sequence[Rule]:
    """The one rule that alone has a word of the entry's reason, as "for a good joke" has. Else all."""
    said = _stems(entry.said) - _stems(" ".join(booking.thing for booking in entry.bookings))
    shared = [said & _stems(f"{rule.title or ''} {adopted_words(play, rule)}") for rule in rules]
    telling = {stem for stem in said if sum(stem in stems for stems in shared) == 1}
    meant = [rule for rule, stems in zip(rules, shared, strict=True) if stems & telling]
    return meant if len(meant) == 1 else rules


def warrant(play: Play, entry: MakeEntry) -> Rule:
    """The rule that is cited, or else the only one that fits. Otherwise it refuses, and says why."""
    number, things = entry.rule, [booking.thing for booking in entry.bookings]
    naming = {thing: rules_naming(play, thing) for thing in things}
    if number is not None:
        rule = find_rule(play.state, number)
        unnamed = [thing for thing, rules in naming.items() if rule not in rules]
        # "Seeds are half price" does not say in what they are priced.
        priced = len(unnamed) < len(naming) and re.search(r"(?i)\bprices?\b", adopted_words(play, rule))
        if unnamed and not (priced and len(unnamed) == 1 and unnamed[0] in currencies(play)):
            raise Refused(_why_not(play, rule, unnamed[0]), hint=_try_instead(naming[unnamed[0]]))
        return rule
    fitting: Sequence[Rule] = [
        rule for rule in naming[things[0]] if all(rule in rules for rules in naming.values())
    ]
    if len(fitting := _spoken_of(play, fitting, entry)) == 1:
        return fitting[0]
    if fitting:
        raise Refused(
            f"It could be made under {listed((r.name for r in fitting), 'or')}.", hint=_say(fitting)
        )
    lacking = [thing for thing, rules in naming.items() if not rules] or list(naming)
    raise Refused(
        f"No rule that the players adopted leaves {listed(map(plural, lacking))} to be kept by hand.",
        hint="Propose one: once it is adopted, entries can be made under it.",
    )


def _why_not(play: Play, rule: Rule, thing: str) -> str:
    name = rule.name.capitalize()
    if not _names(rule.text, thing):
        return f"{name} does not speak of {plural(thing)}."
    if any(_names(sentence, thing) for sentence in left_to_players(rule)):
        return f"{name} came with the game. An entry needs a rule that the players adopted."
    return f"The bot itself enforces what {rule.name} says of {plural(thing)}."


def _try_instead(rules: Sequence[Rule]) -> str:
    return f"They are left to the players by {listed(rule.name for rule in rules)}." if rules else ""


def _say(rules: Sequence[Rule]) -> str:
    choices = (
        f"- {rule.name.capitalize()}: {shorten(rule.title or flatten(rule.text), 60)}" for rule in rules
    )
    return "\n".join([f'Write it again, beginning as in "Under {rules[0].name}, ...".', *choices])
