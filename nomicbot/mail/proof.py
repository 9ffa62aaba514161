"""What the trusted server says about a message's sender, in Authentication-Results (RFC 8601)."""

import re
from typing import NamedTuple

from nomicbot.mail.headers import Headers, pieces

_PASS = re.compile(r"\s*+(dmarc|dkim|spf)(?:/1)?\s*+=\s*+pass(?!\S)")
_FAIL = re.compile(r"\s*+dmarc(?:/1)?\s*+=\s*+fail(?!\S)")
_PROPERTY = re.compile(r"(?<!\S)(\w++\.\w++)\s*+=\s*+(\S++)")
_DOMAIN_IN = {"dmarc": ("header.from",), "dkim": ("header.d", "header.i"), "spf": ("smtp.mailfrom",)}


class Pass(NamedTuple):
    method: str
    domain: str

    def proves(self, address: str) -> bool:
        """A subdomain's signature does not speak for its parent: it may be a list's or a customer's."""
        domain = address.rpartition("@")[2]
        if self.method == "dkim" and "." in self.domain and domain.endswith("." + self.domain):
            return True
        return self.method != "spf" and domain == self.domain


def find_passes(headers: Headers, server: str | None) -> list[Pass]:
    """The checks that the trusted server says a message has passed."""
    return _passes(_results(headers, server))


def fails_dmarc(headers: Headers, server: str | None) -> bool:
    """Whether the trusted server says that the domain in From did not send it."""
    return any(map(_FAIL.match, _results(headers, server)))


def _results(headers: Headers, server: str | None) -> list[str]:
    """Only the server's topmost header counts. Any below it may have come with the message."""
    if server is None:
        return []
    for value in headers.get("authentication-results", ()):
        # Comments and quoted strings repeat the sender's words, which may imitate a result.
        runs = (run if kind == "plain" else _harmless(kind, run) for kind, run in pieces(value))
        results = "".join(runs).lower().split(";")
        if server == "*":
            return results if "=" in results[0] else []
        if results[0].split()[:1] == [server.lower()]:
            return results[1:]
    return []


def _harmless(kind: str, run: str) -> str:
    return re.sub(r"[\s;=]", "_", run) if kind == "quoted" else " "


def _passes(results: list[str]) -> list[Pass]:
    passes = []
    for result in results:
        if passed := _PASS.match(result):
            properties = dict(reversed(_PROPERTY.findall(result)))
            named = next((properties[key] for key in _DOMAIN_IN[passed[1]] if key in properties), "")
            if domain := named.rpartition("@")[2].rstrip("."):
                passes.append(Pass(passed[1], domain))
    return passes
