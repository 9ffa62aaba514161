"""By which way a letter came, and how far its sender can be believed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from nomicbot.game.messages import Envelope, Place
from nomicbot.game.proof import KEY
from nomicbot.game.record.people import MailingList
from nomicbot.mail.letter import Letter
from nomicbot.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Arrival:
    raw: bytes
    arrived: datetime
    processed: datetime
    via: str
    envelope_to: tuple[str, ...] = ()
    vouched: bool = False  # The operator answers for the sender, and for the way that the headers claim.
    public: bool = False  # It is from a list's archive, whatever its headers say.


def place_of(letter: Letter, arrival: Arrival, lists: Sequence[MailingList], settings: Settings) -> Place:
    def on(found: MailingList) -> Place:
        return "official" if found.official else "unofficial"

    ids = {found.id: found for found in lists}
    for found in lists:
        if found.address == settings.list.address:
            ids[settings.list_id] = found
    marked = ids.get(letter.list_id or "")
    recipients = {*letter.recipients, *letter.delivered_to, *(to.lower() for to in arrival.envelope_to)}
    named = sorted(
        (found for found in lists if found.address in recipients), key=lambda found: not found.official
    )
    if marked and (arrival.vouched or _sent_by(marked, letter, settings)):
        return on(marked)
    if arrival.vouched and (named or arrival.public):
        return on(named[0]) if named else "official"
    if settings.mode == "builtin" and (
        own := [found for found in named if found.address == settings.list.address]
    ):
        return on(own[0])
    if marked or named:
        return "unposted"
    # A list that the game has never heard of is still no private place.
    return "unofficial" if letter.list_id else "private"


def _sent_by(found: MailingList, letter: Letter, settings: Settings) -> bool:
    """Anyone can write a List-Id, so a trusted server must agree where there is one."""
    if settings.mode == "builtin" and found.address == settings.list.address:
        return False
    domain = found.address.rpartition("@")[2]
    return not settings.proof.server or any(
        domain == vouched or domain.endswith(f".{vouched}") or vouched.endswith(f".{domain}")
        for vouched in letter.vouched_domains
    )


def envelope_of(letter: Letter, arrival: Arrival, place: Place) -> Envelope:
    assert letter.author
    text = "\n".join([letter.subject, *[line.text for line in letter.lines]])
    if place != "private" and b"key-" in arrival.raw:
        # Whatever any part of a public message shows is seen, read by the bot or not.
        text += arrival.raw.decode("latin-1")
    return Envelope(
        address=letter.author,
        place=place,
        name=letter.name,
        proven=arrival.vouched or letter.authenticated,
        subject=letter.subject,
        message_id=letter.message_id,
        thread=letter.thread,
        keys=tuple(dict.fromkeys(KEY.findall(text)))[:100],
        via=arrival.via,
    )
