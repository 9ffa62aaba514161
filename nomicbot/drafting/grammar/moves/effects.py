"""What a move does, besides what its own words imply."""

import re
from dataclasses import replace
from typing import Any

from nomicbot.drafting.grammar.amounts import total
from nomicbot.drafting.grammar.moves.actions import Actions, act, allow, as_implied, fixed_lot, own_holdings
from nomicbot.drafting.grammar.moves.lots import THE_ONE
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.grammar.steps import OWN, as_far_as_it_goes, changes, instead, of_stock, swapped
from nomicbot.drafting.grammar.sums import so_many
from nomicbot.drafting.meaning import (
    ACTOR,
    AMOUNT,
    IT,
    ONE,
    OTHERS,
    PLAYERS,
    TARGET,
    THEY,
    ZERO,
    Aside,
    Do,
    Formula,
    If,
    Occasion,
    Shift,
    Steps,
    Subject,
    Sum,
    Unit,
    When,
    Who,
    balance,
    compare,
    constant,
    mentions,
    rewrite,
    stem,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.tokens import base_of
from nomicbot.drafting.words.lexicon import GAME_WORDS
from nomicbot.drafting.words.synonyms import MACROS

FOILED = instead((Do(Formula("@exempt")),))
_HANDED = (Do(Formula("@handed")),)
_BOTH = Who(Formula("[@actor, @target]"), many=True)


def _stolen(values: tuple[Sum, ...]) -> Steps:
    """In "taking half of their coins", the coins are the target's."""

    def theirs(part: object) -> object:
        own = isinstance(part, Formula) and part.form == "@balance" and part.parts[0] == THEY.term
        return balance(part.parts[1], TARGET.term) if own and isinstance(part, Formula) else part

    if any(own_holdings(value.amount) - {stem(value.unit)} for value in values):
        return ()  # "2 for each Ship they own" may be either's Ships.
    return changes("gain", rewrite(values, theirs), TARGET)


def _from_each(values: tuple[Sum, ...], short: bool | None) -> Steps | None:
    """Each gives no more than they have."""
    if not all(constant(value.amount) for value in values):
        return None
    taken = (Shift("lose", each.amount, each.unit, ACTOR, ZERO if short else None) for each in values)
    return (Subject(OTHERS, tuple(taken)),)


def _gap(unit: Unit) -> Formula:
    between = term("{0} minus {1}", balance(unit, ACTOR.term), balance(unit, TARGET.term))
    return term("the absolute value of {0}", between)


def _contest(unit: Unit, steps: Steps) -> Steps:
    """Whichever of the two has more takes the steps, and "the other" is the loser."""
    mine, theirs = balance(unit, ACTOR.term), balance(unit, TARGET.term)
    turned = rewrite(steps, lambda part: ACTOR.term if part == TARGET.term else part)
    lost = If(term("{0} is more than {1}", theirs, mine), (Subject(TARGET, turned),))
    return (Subject(ACTOR, (If(term("{0} is more than {1}", mine, theirs), steps, (lost,)),)),)


def _for_each(count: Formula, steps: Steps) -> Steps | None:
    """ "For every 4 coins so spent, they gain a Star." """
    if not mentions(count, "@handled") or any(isinstance(part, When | If) for part in walk(steps)):
        return None
    scaled = rewrite(
        steps, lambda p: replace(p, amount=times(p.amount, count)) if isinstance(p, Shift) else p
    )
    return (When(LAST_MOVE, scaled),)


def _ranked(
    occasion: Occasion, first: Sum, later: tuple[tuple[Formula | None, Formula], ...]
) -> Steps | None:
    """Each in turn gets less than the one before."""
    turn, amount = Formula('the tally of "takers" for the game since the start of the game'), ZERO
    for place, many in reversed(((ONE, first.amount), *later)):
        amount = term("if {0} is {1} then {2} else {3}", turn, place, many, amount) if place else many
    steps = (Do(Formula('count 1 "takers" for the game')), Shift("gain", amount, first.unit))
    return (When(occasion, steps),) if occasion.kind == "recalled" else None


def _on_the_podium(many: Formula, actions: Actions, *prizes: Any) -> Steps | None:
    """Three prizes, for the first three to make a move."""
    first, second, third, unit = prizes
    ranked = _ranked(LAST_MOVE, Sum(first, unit), ((Formula("2"), second), (Formula("3"), third)))
    return allow(actions) + ranked if ranked and many.form == "3" else None


def _using(gerund: str, unit: Unit | None, steps: Steps) -> Steps | None:
    """ "Eating a cake gets you 7 points" offers a move, which uses the cake up."""
    lot = fixed_lot(ONE, replace(unit, single=True)) if unit else THE_ONE
    if not lot or not any(isinstance(part, Shift) for part in walk(steps)):
        return None
    return allow(act(f"{_verb_of(gerund)} {lot[1]}", as_implied("pay", lot), steps))


def _verb_of(gerund: str) -> str | None:
    return base_of(f"{gerund[:-3]}ed")


def _labour(gerund: str, steps: Steps, terms: Steps | None) -> Steps | None:
    """ "Mining takes 2 Fuel and gets you 3 Ore" offers a move."""
    gains = any(isinstance(part, Shift) and part.how == "gain" for part in walk(steps))
    verb = _verb_of(gerund)
    return allow(act(f"({verb}|go {gerund})", steps, terms or ())) if gains else None


EFFECTS: Table = {
    "one": {
        "?the <spelt>": lambda noun: (
            Who(term("@role", noun)) if re.search(r"\w{3}(?:er|or|ar|ee)$", noun) else None
        )
    },
    "who": {"they (both|each)|(the two|both|each) of them|the two $players|each of the two": _BOTH},
    "things": {
        "<counted> [<word2>] (in|of) (the|that|each|$a single|any one) <word>": lambda _, __, noun: term(
            "@handled", noun
        ),
        "(level|levels|rank|ranks) of <counted> [[that] they $has]": balance,
        "<counted> ((owned|held) by (anyone|any $player|all $players)|in (existence|play|circulation)"
        "|(that|which) exist~)": lambda unit: total(unit, PLAYERS),
    },
    "atom": {
        "the (difference|gap) (between|in) (their [two]|the two|that $player 's and their) <unit>": _gap,
        "(the|their) (new|next|resulting) <unit>|the <unit> [that] they ($is <word> to|will (reach|have)"
        "|$is (buying|reaching|gaining))": lambda unit, _: term("@raised", unit),
    },
    "sum": {
        "<total> in <counted>": lambda amount, unit: None if constant(amount) else so_many(unit, amount),
    },
    "having": {
        "[$a] <$moreorless> (<counted> than (their own|theirs)|than they [do|have])": lambda word, unit: term(
            f"{{0}} is {'more' if word in MACROS['more'].split('|') else 'less'} than {{1}}",
            balance(unit or IT),
            balance(unit or IT, ACTOR.term),
        ),
    },
    "test": {
        "(their|the two) <unit> (differ by <several> [<counted>]"
        "|$is within <number> [<counted>] of each other)": lambda unit, gap, _, most: compare(
            _gap(unit), gap or term("@x is at most {0}", most)
        ),
        "?the <word> <state>": lambda noun, state: compare(term("@handled", noun), state),
    },
    "sized": {
        "(each|every|any|$a) [single|one] <word>"
        " (of <comparison> [<counted>]|<comparison> [<counted>]|of <number> <counted>"
        " or more)": lambda noun, size, _, least: Occasion(
            "recalled", noun, compare(AMOUNT, size or term("@x is at least {0}", least)), theirs=True
        ),
    },
    "doing": {
        "<word> (<comparison>|<number> or more) <counted> $atatime": lambda verb, size, least, unit: Occasion(
            "recalled",
            f"{verb} {unit.word}",
            compare(AMOUNT, size or term("@x is at least {0}", least)),
            theirs=True,
        ),
        "?<echoed> <comparison> [<counted>]": lambda verb, size, _: Occasion(
            "recalled", verb, compare(AMOUNT, size), theirs=True
        ),
    },
    "cause": {
        "<sized>": same,
        "$any <$sending> of <counted>": lambda noun, unit: Occasion(
            "recalled", f"{noun} {unit.word}", theirs=True
        ),
    },
    "limb": {"<deed> for <sized>": lambda steps, size: (If(size.test, steps),)},
    "beneficiary": {"?their": THEY},  # It was "her".
    "loot": {
        "<sums> [(from|off) (them|that $player|the (target|victim))] [for themselves]": lambda values: (
            _stolen(values) or None
        ),
        "<loot> <shortfall>": lambda steps, _: as_far_as_it_goes(steps),
        "<loot> or [only] <number> <proviso>": lambda steps, number, test: (
            (If(test, (replace(steps[0], amount=number),), steps),)
            if len(steps) == 1 and isinstance(steps[0], Shift)
            else None
        ),
    },
    "deed": {
        "$steal (nothing|no <counted>)": lambda _: FOILED,
        "$steal <sums> from (each|every) other $player [<shortfall>]": lambda values, short: (
            _from_each(values, short) if short else None
        ),
        "($pay|cash~ in) <sums> (in (return|exchange) for|for) <sums2>": lambda paid, got: (
            changes("pay", paid) + changes("gain", got)
            if not any(value.unit.single and not value.unit.named for value in got)
            and {stem(value.unit) for value in paid}.isdisjoint(stem(value.unit) for value in got)
            and IT not in walk(got)
            else None
        ),
        "(move~|shift~) <number> from [their] <unit> to [their] <unit2>": lambda number, old, new: (
            Shift("pay", number, old),
            Shift("gain", number, new),
        ),
    },
    "causing": {
        "(top~|bring~|fill~|restore~) (them|themselves|they) [back] up to <number>"
        " [<counted>]": lambda number, unit: (Shift("set", number, unit or IT),),
        "(use~|consume~|destroy~|spend~|expend~|burn~) the <counted> [up]": lambda unit: (
            Do(term("@spent", unit)),
        ),
        "(swap~|exchange~|switch~) their <unit> (with|for) (theirs|that $player 's|the target 's)"
        " [<unit2>]": lambda unit, _: (Subject(ACTOR, swapped(unit, TARGET)),),
        "(use~|consume~|destroy~|spend~) it [up]": (Do(term("@spent", IT)),),
        "$erases <number> of <whose> <counted> [<shortfall>]": lambda number, who, unit, _: (
            Subject(who, (Shift("lose", number, unit, limit=ZERO),)),
        ),
        "$erases all [of] <stock>": lambda stock: of_stock(stock, (Shift("set", ZERO, OWN),)),
        "turn~ it into <sums>": lambda values: changes("gain", values),
    },
    "keeping": {
        "[(catch~|take~|get~) it and] ($has|get~|catch~|receive~) (it|the <counted>)"
        " [instead|for keeps]": lambda _: True
    },
    # What the first, the second and the rest to do something get.
    "runners": {
        "[and] the <ordinal> [$player|one] [$gain] [only] <number> [<counted>]": lambda place, many, _: (
            (place, many),
        ),
        "[and] (anyone|everyone|all|those) (after (that|them)|else|later) [$gain] [only] <number> [<counted>]"
        " [each]": lambda many, _: ((None, many),),
        "<runners> <runners2>": lambda a, b: a + b if a[-1][0] else None,
    },
    "transit": {
        "(arrive~|reach~ (them|the (recipient|other $player))|get~ (there|to (them|the recipient))|$gets"
        " delivered) [only]"
        " (<span> later|after <span>)|do~ not (arrive|(reach|get to) (them|the (recipient|other $player)))"
        " (until <span> later"
        "|for <span>)|take~ <span> to (arrive|get there)": lambda span: (
            Subject(ACTOR, (Do(term("@transit", span)),)),
        ),
    },
    "failure": {
        "(it|the <word>) (backfire~|fizzle~|$gets (foiled|thwarted|blocked|repelled))": lambda _: True,
        "(no <counted>|nothing) (change~ hands|move~|$gets (taken|stolen|transferred|lost))": lambda _: True,
    },
    "clause": {
        "<failure>": lambda _: FOILED,
        "(it|the <word>) fail~ (and|but) <clause>": lambda noun, steps: (
            FOILED + steps if noun not in GAME_WORDS - {"attempt", "action", "move"} else None
        ),
        "(it|the (move|action|attack|raid|theft)) do~ nothing (else|more)"
        "|nothing (else|more|further) happen~|that $is all": instead((Do(Formula("@alone")),)),
        "(the two [of them|$players]|they|both $players) [$will] (swap~|exchange~|switch~|trade~) [their]"
        " <unit>"
        "|their <unit> $gets (swapped|exchanged|switched)": lambda unit: (
            Subject(ACTOR, swapped(unit, TARGET)),
        ),
        "(it|the <counted>) ($is|become~) (theirs|that $player 's)|(it|the <counted>) (belong~|pass~|go~) to"
        " (them|that $player|the (target|recipient))": lambda _: _HANDED,
        "the <counted> ($gets (used up|spent|consumed|expended)|leave~ the game)": lambda unit: (
            Do(term("@spent", unit)),
        ),
        "for (each|every) <things> <clause>": _for_each,
        "(each|every) <things> $yields [them] <sums>": lambda count, values: _for_each(
            count, changes("gain", values)
        ),
        "the first [$player|one] to <doing> $gain <sum> <runners>": _ranked,
        "(they|it|the <counted>) [leave~ (their|the (sender|giver) 's) $purse (and|but)|leave~ the"
        " (sender|giver) (and"
        "|but)] <transit>": lambda _, steps: steps,
        "for <sized> <clause>": lambda size, steps: (When(size, steps),),
        "(it|this|they|the <counted>) (do~ not come (from|out of) their ($purse|<counted>)"
        "|$gets created (from nothing|anew))|(it|this) cost~ the (giver|sender) nothing"
        "|the (giver|sender) (do~ not lose (it|them|any [<counted>])|lose~ nothing)": lambda _: (
            Subject(ACTOR, (Do(Formula("@minted")),)),
        ),
        "(whichever [of (them|the two [$players])|$player]|whoever) $has ([the] $more) <counted>"
        " <deeds>": _contest,
        "(on|in) $a (tie|draw) nothing (happen~|$gets (stolen|taken))": (
            Aside("otherwise:\\s+if .* is more than"),
        ),
        "the first <number> ($players|ones) to <action> $gain <number2> <number3> and <number4>"
        " <counted> respectively": _on_the_podium,
        "?<$using> (($a|one) <counted>|it|one|them) <causings>": _using,
        "?<$labouring> <causings> [<terms>]": _labour,
    },
    "effect": {
        "(,|and|but|to|in order to|which|and (so|thus)|in which case they|by) [$will] <limb>": same,
        "(which|that|and (it|this|that|doing so)|,|to) <causings>": same,
        "(whereupon|(after|for) which|in which case|on which occasion|and|,|so that|and (if|when) they do"
        " [so]) <clause>": same,
        "who <deeds>": lambda steps: (Subject(TARGET, steps),),
        "whose <unit> <motion> after paying": lambda unit, steps: of_stock((TARGET, unit), steps),
        "whose <unit> <motion>": lambda unit, steps: of_stock((TARGET, unit), steps),
        "(which|that) <clause>": lambda steps: (
            steps if any(isinstance(part, Shift) and part.other for part in walk(steps)) else None
        ),
        "?(,|and) <mood>": lambda _: (Do(term("@mentions", Unit("self"))),),
        "?, <statement>": lambda steps: (
            steps if mentions(steps, "@previous") and isinstance(steps[0], If) else None
        ),
        "(and|to|,|and (so|thus)) $steal <loot>": same,
        "(who|and that $player) <keeping> [and <deeds>]": lambda _, steps: (
            _HANDED + (Subject(TARGET, steps),) * bool(steps)
        ),
        "((and|but) [$will]|$if they) $give (them|that $player|the (target|recipient)) <sums> ((and|with) (it"
        "|them)|to take it|for it)": lambda values: changes("pay", values, TARGET),
        "<effect> in (its|their) (place|stead)": same,
        "to (create|make|produce|do) (it|so)": (Do(term("@got", None)),),
        "(,|and) $gain <sums> (each|apiece|for each [one|of them])": lambda values: tuple(
            Shift("gain", times(value.amount, AMOUNT), value.unit) for value in values
        ),
    },
}
