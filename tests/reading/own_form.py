"""Writes rules in the bot's own form, for the tests of reading it back."""

import re
from textwrap import indent

from nomicbot.errors import Mistake
from nomicbot.reading.imports.rulesets import Imported, read_ruleset


def write_rule(rule):
    """A rule in the bot's own form. Prose that could pass for a heading or a note is indented."""
    flags = f" ({', '.join(rule.flags)})" if rule.flags else ""
    heading = f"Rule {rule.number}/{rule.revision}{flags}" + (f": {rule.title}" if rule.title else "")
    clause = f"\n\nClause:\n{indent(rule.clause, '  ')}\nEnd clause." if rule.clause else ""
    plain = f"{heading}\n\n{rule.text}{clause}\n"
    try:
        safe = read_ruleset(plain) == Imported((rule,), ()) and not re.search(
            r"(?m)^ ?(?:\W{3}|[^\w\n]*(?i:rule) *\S*[0-9IVXLCDM])|\A\s", rule.text
        )
    except Mistake:
        safe = False
    return plain if safe else f"{heading}\n\n{indent(rule.text, '    ')}{clause}\n"


def write_ruleset(rules):
    """Rules in the bot's own form."""
    return "\n\n".join(map(write_rule, rules))
