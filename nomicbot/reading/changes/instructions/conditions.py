"""Conditions on an instruction that the rules or the record of proposals can settle."""

from collections.abc import Callable
from typing import NamedTuple

from nomicbot.english.text import flatten
from nomicbot.reading.changes.instructions.cursor import Form, Found, SkeletonCursor, term
from nomicbot.reading.changes.instructions.noun_phrases import SLOTS, TITLED
from nomicbot.reading.changes.orders import Rules, same_title
from nomicbot.reading.changes.places import occurrences

# The status of the proposal with a number or a title, or None if the game knows of no such one.
Statuses = Callable[[int | str], str | None]

_IS = (
    "(is|was|has [<not> not] [already] been|had been|<not> isn't|<not> wasn't|<not> hasn't been) [<not> not]"
)
_HAS = "[has|did|does] [<not> not|<not> hasn't|<not> didn't|<not> doesn't] [already]"
_CONDITION = Form(
    rf"""[,] (if [and only if]|only if|provided [that]|<unless=unless>) (
        [the] (proposal <proposal:serial> [\( <aside:title> \)|[,] <aside:quoted> [,]]
            |[a] proposal [{TITLED}] <proposal:quoted>)
          ( {_IS} (adopted|passed|enacted|<failed=rejected>)
          | {_HAS} (pass|passed|passes|(took|take|taken) effect
            |<failed> (fail|failed|fails)) )
        | there (is|exists) [<not> not] (a|<not> no) rule {TITLED} <title:quoted>
        | ((a|<not> no) rule {TITLED} <title:quoted>|<rules:named>)
          ({_HAS} [still] (exist|exists)|{_IS} [still] in (force|effect))
        | <it> it [still] exists
        | <rules:named> {_IS} [already|yet] <gone=repealed>
        | <rules:named> ( {_IS} {TITLED} <name:quoted>
          | {_HAS} (contain|contains|include|includes) [the] [following]
            [text|words|word|phrase|sentence] <words:quoted> ) )""",
    title=term(r"(?-i:[A-Z])[^()]{0,100}(?=\))|<text>"),
    **SLOTS,
)


class Condition(NamedTuple):
    """Whether the condition on an instruction holds."""

    holds: bool | None  # None if the bot cannot tell.
    note: str = ""  # For the voters, if it may yet turn out otherwise.


def read_condition(
    cursor: SkeletonCursor, statuses: Statuses | None, it: Rules | None = None
) -> Condition | None:
    """`it` is the rule that "if it exists" would mean."""
    if not (found := cursor.read(_CONDITION, lambda found: "it" not in found or (it and it.names))):
        return None
    found.setdefault("rules", it if "it" in found else None)
    holds, note = (
        _about_proposal(found, statuses) if "proposal" in found else (_about_rules(cursor, found), "")
    )
    return Condition(None if holds is None else holds ^ ("not" in found) ^ ("unless" in found), note)


def _about_proposal(found: Found, statuses: Statuses | None) -> Condition:
    name = found["proposal"] if isinstance(found["proposal"], int) else flatten(found["proposal"].text)
    status = statuses(name) if statuses else None
    if status in (None, "waiting"):
        return Condition(None)
    note = f"Proposal {name} is still open, and what this one does depends on its result."
    wanted = "rejected" if "failed" in found else "adopted"
    return Condition(status == wanted, note if status in ("debate", "voting") else "")


def _about_rules(cursor: SkeletonCursor, found: Found) -> bool | None:
    draft, rules = cursor.draft, found.get("rules") or Rules()
    if len(rules.names) > 1:
        return None
    title = found["title"].text if "title" in found else rules.names[0].title
    if rules.names and rules.names[0].number is not None:
        rule = draft.numbered(rules.names[0].number)
    else:
        rule = next((rule for rule in draft.in_force() if same_title(title or "", rule.title)), None)
    cursor.last_named = rule  # The "it" of "If there is such a rule, repeal it".
    if "name" in found:
        return same_title(found["name"].text, rule.title) if rule else None
    if "words" in found:
        return bool(occurrences(rule.text, found["words"].text, (0, len(rule.text)))) if rule else None
    return (rule is None) == ("gone" in found)
