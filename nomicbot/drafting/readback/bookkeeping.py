"""The tallies and timers by which a clause gets something done, recognised so that the deed can be said.

Both belong to one rule, so leaving them out hides nothing that another rule could see.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from nomicbot.clauses import Block, Clause
from nomicbot.clauses.tree import SyntaxNode, walk

COUNT, TALLY = "count ... ... for ...", "the tally of ... for ... since ..."
START, CANCEL = "start the timer ... for ... lasting ...", "cancel the timer ... for ..."
AWARD, TAKE = "award ... ... to ...", "take ... ... from ..."
Nodes = Sequence[SyntaxNode]

# The drafter's tallies that only mark what has been seen to, and those that number its timers.
_MARKS = re.compile(r"reached [0-9]+|starting .*")
_SERIALS = ("delays", "parcels")


def conjuncts(test: SyntaxNode | None) -> list[SyntaxNode]:
    if test is None:
        return []
    return [part for child in test.children for part in conjuncts(child)] if test.type == "both" else [test]


def all_of(tests: Nodes) -> SyntaxNode | None:
    return SyntaxNode("both", tests) if len(tests) > 1 else next(iter(tests), None)


def shape(node: SyntaxNode) -> tuple[object, ...]:
    """Equal for nodes that are written alike."""
    return node.type, node.value, *map(shape, node.children)


def values_of(node: SyntaxNode, title: str) -> Nodes:
    """What fills the slots, if this is the effect or the fact of that title."""
    node = node.children[0] if node.type == "effect" else node
    phrase = node.type in ("EFFECT", "FACT") and node.value
    return node.children if phrase and phrase.title == title else ()


def lead(name: SyntaxNode) -> str | None:
    """A text up to its first gap."""
    return {"TEXT": name.value, "text": name.children and name.children[0].value}.get(name.type)


def _counts(node: SyntaxNode) -> str:
    """The name of the tally that a statement adds to."""
    return (lead(values[1]) or "") if (values := values_of(node, COUNT)) else ""


def _tally_in(test: SyntaxNode) -> Nodes:
    """The name, holder and time of the tally that a test compares."""
    test = test.children[1] if test.type == "deny" else test
    return values_of(test.children[0], TALLY) if test.type == "compare" else ()


def _reads(test: SyntaxNode) -> str:
    return (lead(values[0]) or "") if (values := _tally_in(test)) else ""


def _arms(node: SyntaxNode) -> tuple[SyntaxNode, Nodes, Nodes] | None:
    """The test of an "if" with no second test, what it does, and what it does otherwise."""
    if node.type != "branch" or len(otherwise := node.children[3].children) > 1:
        return None
    return node.children[1], node.children[2].children, otherwise[0].children if otherwise else ()


def is_only_marking(statements: Nodes) -> bool:
    return bool(statements) and all(
        _MARKS.fullmatch(_counts(node))
        or (node.type == "loop" and is_only_marking(node.children[-1].children))
        for node in statements
    )


def deeds(statements: Nodes) -> list[SyntaxNode]:
    """The statements, with each piece of bookkeeping left out or made into a node that says its purpose."""
    said: list[SyntaxNode] = []
    while statements:
        taken, instead = next(filter(None, (idiom(statements) for idiom in _IDIOMS)), (1, statements[:1]))
        said, statements = [*said, *instead], statements[taken:]
    return said


# How many of the statements it takes, and what stands for them.
Recognised = tuple[int, Nodes] | None


def _marking(statements: Nodes) -> Recognised:
    return (1, ()) if is_only_marking(statements[:1]) else None


def _numbered_timer(statements: Nodes) -> Recognised:
    """A count gives each timer a name of its own. A tally of that name may hold an amount for it."""
    if _counts(statements[0]) not in _SERIALS or len(statements) < 3 or statements[1].type != "let":
        return None
    serial = statements[1].children[1].value
    carried = values_of(statements[2], COUNT)
    taken = 3 + bool(carried)
    start = values_of(statements[taken - 1], START) if len(statements) >= taken else ()
    if not (start and values_of(statements[1].children[2], TALLY)):
        return None
    used = [part for node in statements[2:] for part in walk(node) if part.value == serial]
    alike = not carried or [*map(shape, carried[1:])] == [*map(shape, start[:2])]
    named = start[0].type == "text" and len(used) == taken - 2
    return (taken, [SyntaxNode("wait", [*start, *carried[:1]])]) if alike and named else None


def _timer(statements: Nodes) -> Recognised:
    return (1, [SyntaxNode("wait", start)]) if (start := values_of(statements[0], START)) else None


def _unless_a_correction(statements: Nodes) -> Recognised:
    """An award that puts another right is let be."""
    match _arms(statements[0]):
        case test, [undo], otherwise if _reads(test) == _counts(undo) == "correction ":
            return 1, deeds(otherwise)
    return None


def _correction(statements: Nodes) -> Recognised:
    """A second award makes up the difference between a gain or a loss and what it ought to be."""
    if statements[0].type != "let" or len(statements) < 2:
        return None
    _, name, extra = statements[0].children
    match _arms(statements[1]):
        case test, [mark, award], [] if _counts(mark) == "correction " and extra.type == "arithmetic":
            given = values_of(award, AWARD)
            written = [part.value for part in (*test.children, *given[::2], extra.children[1])]
            if written == [name.value, "is not", 0, name.value, "holder", "minus"]:
                first, _, second = extra.children
                for old, new in ((second, first), (first, second)):
                    signed = old.children[1] if old.type == "negative" else old
                    if signed.value == "amount" and (old is first) == (signed is not old):
                        return 2, [SyntaxNode("resize", [old, new, given[1]])]
    return None


def _newly(statements: Nodes) -> Recognised:
    """A mark is set when a test comes to hold, and cleared when it ceases to."""
    match _arms(statements[0]):
        case test, [mark, *steps], [clearing] if _counts(mark).startswith("reached "):
            tests, cleared = conjuncts(test), _arms(clearing)
            own = all_of([one for one in tests if _reads(one) != _counts(mark)])
            if own and cleared and is_only_marking([*cleared[1], *cleared[2]]):
                return 1, [SyntaxNode("newly", [own, *steps])]
    return None


def _rationed(statements: Nodes) -> Recognised:
    """What is done only while a tally of the times that it was done is under a limit."""
    match _arms(statements[0]):
        case test, [mark, *steps], [] if test.type == "compare" and (tally := _tally_in(test)):
            count = values_of(mark, COUNT)
            once = count and count[0].value == 1 and [*map(shape, count[1:])] == [*map(shape, tally[:2])]
            if once and steps and test.children[1].value == "is less than":
                return 1, [SyntaxNode("rationed", [*tally[1:], test.children[2], *steps])]
    return None


def _shared_out(statements: Nodes) -> Recognised:
    """A sum and a count of heads are noted, and each head gets the one divided by the other."""
    if [node.type for node in statements[:3]] != ["let", "let", "loop"]:
        return None
    (_, total, whole), (_, heads, count), (_, source, body) = (node.children for node in statements[:3])
    named = body.children[0].children[1:] if body.children and body.children[0].type == "let" else ()
    *takings, award = body.children[bool(named) :] or [body]
    given, taken = values_of(award, AWARD), values_of(takings[0], TAKE) if takings else ()
    if not given or len(takings) != bool(taken) or not _counts_heads(count, source):
        return None
    share = named[1] if named else given[0]
    quotient, *rounding = share.children if share.type == "suffix" else [share]
    exact = (
        [part.value for part in quotient.children] == [total.value, "divided by", heads.value]
        and all("rounded" in one.value.title and not one.children for one in rounding)
        and given[2].value == source.children[0].value
        and (not named or given[0].value == named[0].value)
        and (not taken or [*map(shape, taken[:2])] == [*map(shape, given[:2])])
    )
    # Nothing else may speak of the names, which go unsaid.
    names = (total.value, heads.value)
    uses = sum(part.type != "TEXT" and part.value in names for node in statements[2:] for part in walk(node))
    rounded = SyntaxNode("body", rounding)
    shared = SyntaxNode("shared", [whole, given[1], source, rounded, *taken[2:]])
    return (3, [shared]) if exact and uses == 2 else None


def _counts_heads(count: SyntaxNode, source: SyntaxNode) -> bool:
    """Whether it is the number of those that a loop goes through, or 1 if there are none."""
    if count.type != "of" or count.children[0].value != "largest" or count.children[1].type != "list":
        return False
    match count.children[1].children:
        case _, least, heads if (
            least.value == 1 and heads.type == "of" and heads.children[0].value == "count"
        ):
            counted = heads.children[1]
            if counted.type == "select":
                return shape(counted.children[1]) == shape(source)
            return shape(counted) == shape(source.children[1]) and not source.children[2].children
    return False


_IDIOMS: tuple[Callable[[Nodes], Recognised], ...] = (
    _marking,
    _numbered_timer,
    _timer,
    _unless_a_correction,
    _correction,
    _newly,
    _rationed,
    _shared_out,
)


def _timers(blocks: Sequence[Block], title: str) -> Iterator[SyntaxNode]:
    nodes = (node for block in blocks for node in walk(block.body) if node.type == "EFFECT")
    return (values[0] for node in nodes if (values := values_of(node, title)))


def _awaited(block: Block) -> tuple[str, bool] | None:
    """The name that a timer must have for the block to run, and whether that is the whole of it."""
    first = next(iter(conjuncts(block.condition)), None)
    if not first or not first.children or first.children[0].value != "timer":
        return None
    if first.type == "compare" and first.children[1].value == "is" and first.children[2].type == "TEXT":
        return first.children[2].value, True
    if first.type == "suffix" and first.children[1].value.title == "... begins with ...":
        start = first.children[1].children[0]
        return (start.value, False) if start.type == "TEXT" else None
    return None


def sequels(clause: Clause) -> dict[str, Block]:
    """What each timer leads to, by the start of its name. Empty unless that is certain of them all."""
    endings = [
        b for event, blocks in clause.reactions.items() if event.phrase == "a timer ends" for b in blocks
    ]
    awaited = {block: wanted for block in endings if (wanted := _awaited(block))}
    if len(awaited) < len(endings) or any(_timers(endings, START)) or any(_timers(clause.blocks, CANCEL)):
        return {}
    found = {}
    for name in _timers(clause.blocks, START):
        start = lead(name) or ""
        heard = [
            block
            for block, (words, whole) in awaited.items()
            if (start == words and name.type == "TEXT" if whole else start.startswith(words))
        ]
        unsure = name.type != "TEXT" and any(words.startswith(start) for words, _ in awaited.values())
        if len(heard) != 1 or unsure:
            return {}
        found[start] = heard[0]
    return found
