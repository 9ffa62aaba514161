"""Takes addresses and keys out of what players wrote, before it is cut, compared or shown."""

import json
import re
from typing import Any

from nomicbot.english.addresses import without_addresses

# Wider than a well-formed key: a receipt may have cut one short, or changed its case.
_KEY = re.compile(r"key-[a-z2-7]{20}|key-[a-z2-7]{4,19}(?=\.\.\.)", re.IGNORECASE)
# XML cannot hold the first of these. The rest are unseen: they could split an address, or turn a line round.
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\xad\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]"
)


def visible(text: str) -> str:
    return _UNSEEN.sub("", text)


def scrub(text: str) -> str:
    text = without_addresses(visible(text))
    return _KEY.sub("[key]", text) if "-" in text else text


def json_of(data: Any) -> str:
    """Scrubbed, and harmless even if a host serves it as a page."""
    return json.dumps(scrub_data(data)).replace("<", "\\u003c")


def scrub_data(data: Any) -> Any:
    """The same for every string in JSON data. Keys that become alike are numbered, so none is lost."""
    if isinstance(data, str):
        return scrub(data)
    if isinstance(data, list | tuple):
        return [scrub_data(item) for item in data]
    if not isinstance(data, dict):
        return data
    clean: dict[str, Any] = {}
    for key, value in data.items():
        name = plain = scrub(str(key))
        serial = 1
        while name in clean:
            serial += 1
            name = f"{plain} {serial}"
        clean[name] = scrub_data(value)
    return clean
