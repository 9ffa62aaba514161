"""Which spellings of an address reach the same mailbox."""

import re

# Domains, the one that stands for them all, and the characters that mean nothing before the "@".
_PROVIDERS = [
    (re.compile(r"gmail\.com|googlemail\.com"), "gmail.com", "."),
    (re.compile(r"icloud\.com|me\.com|mac\.com"), "icloud.com", ""),
    (re.compile(r"proton\.me|protonmail\.(?:com|ch)|pm\.me"), "proton.me", "._-"),
    (re.compile(r"(?:outlook|hotmail|live|msn|fastmail)\.(?:com?\.)?[a-z]{2,3}"), None, ""),
]


def mailbox_of(address: str, *, tagged: bool = False) -> str:
    """One spelling for all that the provider treats alike. `tagged` keeps a "+tag", which it ignores too."""
    name, _, domain = address.lower().rpartition("@")
    for domains, usual, ignored in _PROVIDERS:
        if domains.fullmatch(domain):
            name, plus, tag = name.partition("+")
            name = name.translate(dict.fromkeys(map(ord, ignored)))
            return f"{name}{plus + tag if tagged else ''}@{usual or domain}"
    return address


def has_other_spellings(address: str) -> bool:
    """Whether the address is at a provider that is known to treat some spellings alike."""
    return any(domains.fullmatch(address.rpartition("@")[2]) for domains, _, _ in _PROVIDERS)
