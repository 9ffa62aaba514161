"""Words for rules."""

from nomicbot.clauses import ClauseError, Thing, Value, Vocabulary
from nomicbot.game.core import Play, acting_rule, exact, lend, rule_thing, this_rule
from nomicbot.game.core.records.rules import Rule, rule_numbered, ruleset
from nomicbot.game.rules.changes import Changer
from nomicbot.reading.changes.steps import Enact

WORDS = Vocabulary[Play]()

lend(
    WORDS,
    "rule",
    Rule,
    {
        "number": (lambda rule: rule.number or 0, "0 for a house custom."),
        "title": (lambda rule: rule.title or "", "Empty if it has none."),
        "text": (lambda rule: rule.text, "Its prose."),
        "revision": (lambda rule: rule.revision, "From 0."),
        "flags": (
            lambda rule: rule.flags,
            'Such as "fundamental". The flag "invalid" puts its clause to sleep.',
        ),
        "power": (
            lambda rule: rule.power and exact(rule.power),
            "A number, or nothing if it was given none.",
        ),
        "in force": (lambda rule: rule.in_force, "No once it is repealed."),
        "seniority": (lambda rule: rule.id, "Its place in the order in which rules were created."),
    },
)


@WORDS.fact("rules", "The rules in force, in order of number.")
def rules(play: Play) -> Value:
    return tuple(map(rule_thing, ruleset(play.state)))


@WORDS.fact("the rule numbered <number:whole>", "The rule in force with that number, or nothing.")
def numbered(play: Play, number: int) -> Value:
    rule = rule_numbered(play.state, number)
    return rule_thing(rule) if rule else None


@WORDS.fact("the highest rule number", "The highest that any rule has had.")
def highest(play: Play) -> Value:
    return play.state.last("rule")


@WORDS.property(
    "any", "a used rule number", "Whether a rule has that number, or had it when it was repealed."
)
def used(play: Play, number: Value) -> Value:
    return isinstance(number, int) and bool(play.state[Rule].where("number", number))


def _pay_for_following(play: Play, rule: Rule, text: str) -> None:
    """Keeping a clause's figures in step means comparing the two texts and reading the clause again."""
    if rule.clause:
        play.meter.spend(20_000 + 30 * (len(rule.text) + len(text)) + 10 * len(rule.clause))


def _changer(play: Play) -> Changer:
    # Each change may have the clauses in force filed anew.
    play.meter.spend(600)
    return Changer(play, acting_rule(play).name, source=this_rule(play))


def _in_force(play: Play, thing: Thing) -> Rule:
    rule = play.state[Rule].need(thing.key)
    if not rule.in_force:
        raise ClauseError(f"It acts on {rule.name}, which is repealed.")
    return rule


@WORDS.effect("enact a rule reading <text:text>", "The rules give it its number.", cost=200)
def enact(play: Play, text: str) -> None:
    _changer(play).enact(Enact(text))


@WORDS.effect("amend <rule:rule> to read <text:text>", "Replaces its prose.", cost=200)
def amend(play: Play, rule: Thing, text: str) -> None:
    _pay_for_following(play, found := _in_force(play, rule), text)
    _changer(play).amend(found, text)


@WORDS.effect("append <text:text> to <rule:rule>", "Adds a sentence to its prose.", cost=200)
def append(play: Play, text: str, rule: Thing) -> None:
    found = _in_force(play, rule)
    play.meter.spend(len(found.text) // 10)
    _pay_for_following(play, found, longer := f"{found.text} {text}")
    _changer(play).amend(found, longer)


@WORDS.effect("repeal <rule:rule>", "Its clause ends with it.", cost=200)
def repeal(play: Play, rule: Thing) -> None:
    _changer(play).repeal(_in_force(play, rule))


@WORDS.effect("renumber <rule:rule> as <number:whole>", "It keeps its identity and history.", cost=200)
def renumber(play: Play, rule: Thing, number: int) -> None:
    if (found := _in_force(play, rule)).number != number:
        _changer(play).renumber(found, number)


def _flag(play: Play, rule: Thing, flag: str, on: bool) -> None:
    if not (flag.isalpha() and len(flag) <= 30):
        raise ClauseError(f'A flag is one short word, and "{flag[:40]}" is not.')
    _changer(play).flag(_in_force(play, rule), flag.lower(), on)


@WORDS.effect("mark <rule:rule> as <flag:text>", "Gives it a flag.", cost=200)
def mark(play: Play, rule: Thing, flag: str) -> None:
    _flag(play, rule, flag, True)


@WORDS.effect("unmark <rule:rule> as <flag:text>", "Takes a flag away.", cost=200)
def unmark(play: Play, rule: Thing, flag: str) -> None:
    _flag(play, rule, flag, False)
