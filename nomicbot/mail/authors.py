"""Who sent a message, when a list has put its own address in From."""

import re
from typing import NamedTuple

from nomicbot.mail.headers import Headers, NamedAddress, mailboxes
from nomicbot.mail.letter import Trust

_LIST_POST = re.compile(r"<mailto:([^\s<>?]+)", re.IGNORECASE)
_GROUPS_IO = re.compile(r"([^@]+)=([^=@]+\.[^=@]+)@(.+)")


class Authorship(NamedTuple):
    """Who may have written a message, and whether a list rewrote its From."""

    candidates: dict[str, str]  # Names by address. The author is known only when there is one.
    rewritten: bool = False

    @property
    def address(self) -> str | None:
        return next(iter(self.candidates)) if len(self.candidates) == 1 else None

    @property
    def name(self) -> str:
        return self.candidates.get(self.address or "", "")


def find_list_id(headers: Headers) -> str | None:
    """The last one, since a list that keeps a sender's List-Id writes its own below."""
    value = headers.get("list-id", [""])[-1]
    return value.rpartition("<")[2].partition(">")[0].strip().lower() or None


def list_addresses(headers: Headers, trust: Trust) -> frozenset[str]:
    if trust.lists is not None:
        return frozenset(address.lower() for address in trust.lists)
    found = _LIST_POST.findall(" ".join(headers.get("list-post", ())))
    if list_id := find_list_id(headers):
        named = headers.addresses("from", "to", "cc")
        found += [address for address in named if address.replace("@", ".") == list_id]
    return frozenset(address.lower() for address in found)


def find_sender(headers: Headers, trust: Trust, lists: frozenset[str]) -> Authorship:
    senders = _named(headers, "from")
    if len(senders) != 1:
        return Authorship({box.address: box.name for box in senders})
    name, address = senders[0]
    shown = name.rpartition(" via ")[0].strip("'\" ") or name
    folded = _GROUPS_IO.fullmatch(address)
    if folded and _is_groups_io(folded[3], headers, lists):
        return Authorship({f"{folded[1]}@{folded[2]}": shown}, rewritten=True)
    if address not in lists:
        return Authorship({address: name})

    # Every place that this list may have used is heard, so a planted header can only cause doubt.
    found = _named(headers, "x-original-from")
    if "x-mailman-version" in headers or not found:
        replies = _named(headers, "reply-to")
        found += replies
        if not replies or any(box.address in lists for box in replies):
            found += _named(headers, "cc")
    else:
        found += _named(headers, "x-original-sender")
    others = lists | {each.lower() for each in trust.own}
    candidates = {box.address: box.name or shown for box in reversed(found) if box.address not in others}
    return Authorship(candidates, rewritten=True)


def _is_groups_io(domain: str, headers: Headers, lists: frozenset[str]) -> bool:
    """A group may be on a domain of its own."""
    domains = [each.rpartition("@")[2] for each in lists]
    if f".{domain}".endswith(".groups.io"):
        return any(f".{each}".endswith(".groups.io") for each in domains)
    return domain in domains and "list-id" in headers


def _named(headers: Headers, name: str) -> list[NamedAddress]:
    return [box for value in headers.get(name, ()) for box in mailboxes(value)]
