"""What brought a change about. Stored games hold that only in words, so their forms are fixed."""

import re

_SOURCE = re.compile(r"(proposal|suggestion|rule|entry|intent) ([0-9]+)|order of the")


def order_of_the(office: str | None) -> str:
    """The cause of whatever an officer has ordered."""
    return f"order of the {office}"


def source_of(cause: str) -> tuple[str, int]:
    """Its kind and number: ("proposal", 12), ("order", 0) for an officer's, and ("", 0) for any other."""
    found = _SOURCE.match(cause)
    return (found[1] or "order", int(found[2] or 0)) if found else ("", 0)
