"""Mail that no person wrote: bounces, automatic replies and digests."""

import re
from typing import NamedTuple

from nomicbot.mail.headers import Headers, mailboxes, message_ids, words
from nomicbot.mail.refusals import OVER_QUOTA, blames_the_address
from nomicbot.reading.encodings import to_text

_ROBOT_HEADERS = frozenset(
    ["x-failed-recipients", "x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from"]
)
_DAEMON = re.compile(
    r"(?i)(?:^|[<\s\"])(?:mail(?:er)?[-_. ]?daemon|post[-_]?master|(?:do[-_.]?not|no)[-_.]?reply)"
    r"(?:[@>+]| \(|$)"
    r"|^\"?mail delivery (?:sub)?system|^<>$"
)
# Never "Out of office" alone: a player may well write that.
_ROBOT_SUBJECT = re.compile(
    r"(?i)(?:\[[^\]]*+\] *)?(?:(?:auto(?:matic|mated)?[- ]?(?:reply|response)|out of (?:the )?office \w*reply"
    r"|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática|resposta automática"
    r"|risposta automatica|automatisch antwoord|autosvar|automatiskt? svar|undeliverable|returned mail) ?:"
    r"|undelivered mail returned|delivery status notification|mail delivery fail|failure notice$"
    r"|complaint about message from \d)"
)
_DIGEST_SUBJECT = re.compile(
    r"(?i)(?:\[[^\]]*+\] *)?(?:[^\s:]+ digest, vol \d|digest (?:for|of) \S+(?:@|.* (?:list|issue))"
    r"|abridged summary of \S+@|digest #\d+$|[^\s:]+ digest (?:- )?\w+,? \w+ \d)"
)
_LIST_ROBOT = re.compile(r"(.+?)[-+](?:request|bounces|confirm|help|digest|noreply)(?:\+[^@]*)?(@.+)")
_REPORTED = re.compile(rb"(?im)^(final-recipient|action|status|diagnostic-code)[ \t]*:(.{,300})")
_RETURNED = re.compile(r"(?im)^(?:-{3,}|(?:return-path|received|from):)")
_RETURNED_ID = re.compile(rb"(?im)^message-id:\s{,20}(<[!-;=?-~]{1,900}>)")
# The bot's List-Unsubscribe asks for this. A person pressed the button, though Apple Mail marks it automatic.
_LEAVING = re.compile(r"UNSUBSCRIBE leave-[a-z2-7]{12}")
_REPORT_BYTES = 200_000


def is_automatic(headers: Headers, subject: str, lists: frozenset[str]) -> bool:
    """`Precedence: list` and `bulk` are not signs: ordinary list mail has them."""
    sender = headers.first("from")
    return not _LEAVING.fullmatch(subject) and bool(
        any(not re.match(r"(?i)no\b|$", value) for value in headers.get("auto-submitted", ()))
        or headers.first("return-path").replace(" ", "").lower() in ("<>", "<mailer-daemon>")
        or headers.first("content-type").lower().startswith("multipart/report")
        or _DAEMON.search(sender[-200:])
        or not _ROBOT_HEADERS.isdisjoint(headers)
        or headers.first("precedence").lower() in ("auto_reply", "auto-reply")
        or headers.first("x-apple-action").lower() == "vacation"
        or _ROBOT_SUBJECT.match(subject)
        or any(_is_list_robot(address, lists) for address in headers.addresses("from"))
    )


def _is_list_robot(address: str, lists: frozenset[str]) -> bool:
    found = _LIST_ROBOT.fullmatch(address)
    return found is not None and found[1] + found[2] in lists


def is_digest(subject: str, kinds: set[str]) -> bool:
    """An answer to a digest is an ordinary letter, and its subject starts with "Re:"."""
    return "multipart/digest" in kinds or bool(_DIGEST_SUBJECT.match(subject[:300]))


class Bounce(NamedTuple):
    """What a server says of mail that it had taken, and could not deliver."""

    why: str
    unknown: tuple[str, ...] = ()  # Addresses that are no good.
    unreached: tuple[str, ...] = ()  # Those that failed for another reason. With neither, it reached nobody.


def find_bounce(headers: Headers, body: bytes, text: str) -> Bounce | None:
    """From a report's fields (RFC 3464), or else from its words. A delay is no bounce."""
    failed: dict[str, str] = {}
    reported = False
    for paragraph in re.sub(rb"\n[ \t]++", b" ", body[:_REPORT_BYTES]).split(b"\n\n"):
        fields = {name.lower(): words(to_text(value)) for name, value in _REPORTED.findall(paragraph)}
        if recipient := fields.get(b"final-recipient"):
            reported = True
            if fields.get(b"action", "").lower().startswith("failed"):
                status, answer = fields.get(b"status", ""), fields.get(b"diagnostic-code", "")
                answer = answer.removeprefix("smtp;").strip()
                why = answer if status in answer.split()[:2] else f"{status} {answer}"
                failed |= {box.address: why for box in mailboxes(recipient.rpartition(";")[2].strip())}
    # The returned message follows, and its words are not the server's.
    said = " ".join(_RETURNED.split(text[:1000])[0].split())[:400]
    if not reported:
        failed = dict.fromkeys(headers.addresses("x-failed-recipients"), said)
    if not failed:
        unsent = not reported and _DAEMON.search(headers.first("from")[-200:]) and OVER_QUOTA.search(said)
        return Bounce(said) if unsent else None
    unknown = tuple(address for address, why in failed.items() if blames_the_address(why))
    unreached = tuple(address for address in failed if address not in unknown)
    return Bounce(" ".join(failed[(unreached or unknown)[0]].split())[:400], unknown, unreached)


def find_bounced_id(headers: Headers, body: bytes) -> str | None:
    if returned := _RETURNED_ID.search(body, 0, _REPORT_BYTES):
        return returned[1].decode()
    parents = message_ids(headers.first("in-reply-to") or headers.first("references"))
    return parents[-1] if parents else None
