"""Email addresses in running text."""

import re

# Wider than a well-formed address, since a receipt may have cut one short. "Meet@noon" and "3@1.50" are none.
IN_TEXT = re.compile(
    r"""(?:"[^"\n@]{1,64}"|[\w.+=%'!#$&*/?^`|~-]{0,63}\w)[+_'-]{0,3}(?:@|＠|%40)"""
    r"(?:\[[\w.:]{1,60}\]|(?:[\w-]{1,63}\.){0,20}[\w-]{1,63}(?=\.\.\.)"
    r"|(?:[\w-]{1,63}\.){1,20}[^\W\d_]{2}[\w-]{0,61}|localhost\b)"
)


def may_hold_an_address(text: str) -> bool:
    """A quick look, which spares most texts the search."""
    return "@" in text or "%40" in text or "＠" in text


def without_addresses(text: str) -> str:
    """The text with "[address]" for each address."""
    return IN_TEXT.sub("[address]", text) if may_hold_an_address(text) else text
