"""By which way a letter came, and how far its sender can be believed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from nomicbot.game.referee import KEY, Envelope, MailingList, State, Venue
from nomicbot.mail.addresses import mailbox_of
from nomicbot.mail.letter import Letter
from nomicbot.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Arrival:
    """A message as it reached the bot: its bytes, its times and the way that it came."""

    raw: bytes
    arrived: datetime
    processed: datetime
    via: str
    envelope_to: tuple[str, ...] = ()
    vouched: bool = False  # The operator answers for the sender, and for the way that the headers claim.
    public: bool = False  # It is from a list's archive, whatever its headers say.
    junk: bool = False  # The provider took it for spam.


def place_of(letter: Letter, arrival: Arrival, lists: Sequence[MailingList], settings: Settings) -> Venue:
    """Whether a letter counts as public, and on which kind of list."""
    marked = _marked(letter, lists, settings)
    hosted = next((found for found in lists if _is_hosted(found, settings)), None)
    if marked and (arrival.vouched or _sent_by(marked, letter, settings)):
        return place_on(marked)
    named = lists_named(letter, arrival, lists, settings)
    if arrival.vouched and (named or arrival.public):
        return place_on(named[0]) if named else "official"
    if hosted and hosted in named:
        return place_on(hosted)
    if named or (marked and marked is not hosted):
        return "unposted"
    # A list that the game has never heard of is still no private place.
    return "unofficial" if letter.list_id and not marked else "private"


def came_by_a_list(letter: Letter, lists: Sequence[MailingList], settings: Settings) -> bool:
    """Whether one of the game's outside lists sent it on, so that all its members have seen it."""
    marked = _marked(letter, lists, settings)
    return marked is not None and _sent_by(marked, letter, settings)


def _marked(letter: Letter, lists: Sequence[MailingList], settings: Settings) -> MailingList | None:
    """The list whose List-Id the letter bears."""
    own = next((found for found in lists if found.address == settings.list.address), None)
    ids = {found.id: found for found in lists} | ({settings.list_id: own} if own else {})
    return ids.get(letter.list_id or "")


def _is_hosted(found: MailingList, settings: Settings) -> bool:
    return settings.mode == "builtin" and found.address == settings.list.address


def lists_named(
    letter: Letter, arrival: Arrival, lists: Sequence[MailingList], settings: Settings
) -> list[MailingList]:
    """The game's lists to which a letter is addressed, the official ones first."""
    recipients = _recipients(letter, arrival, settings)
    named = [found for found in lists if _mailbox(found.address) in recipients]
    return sorted(named, key=lambda found: not found.official)


def place_on(found: MailingList) -> Venue:
    """The place of a post to this list."""
    return "official" if found.official else "unofficial"


def official_list(state: State, settings: Settings) -> str:
    """Every player reads every official list, so one is enough: the bot's own if it is official."""
    official = [found.address for found in state[MailingList].all() if found.official]
    return settings.list.address if settings.list.address in official or not official else official[0]


def is_post(letter: Letter, arrival: Arrival, settings: Settings) -> bool:
    """Whether it was sent to the list's own address."""
    return _mailbox(settings.list.address) in _recipients(letter, arrival, settings)


def _recipients(letter: Letter, arrival: Arrival, settings: Settings) -> set[str]:
    """To and Cc, and for a blind copy the address at which it was delivered.

    A server may name the mailbox there, whichever of its addresses was used. So a letter that names the
    bot is never taken for a blind copy to the list: that mistake would publish a secret vote.
    """
    named = set(map(_mailbox, letter.recipients))
    if _mailbox(settings.bot.address) in named:
        return named
    return named | {_mailbox(to.lower()) for to in arrival.envelope_to or letter.delivered_to}


def _mailbox(address: str) -> str:
    """The list's address may differ from the bot's by its tag alone."""
    return mailbox_of(address, tagged=True)


def _sent_by(found: MailingList, letter: Letter, settings: Settings) -> bool:
    """Anyone can write a List-Id, so a trusted server must agree where there is one."""
    if _is_hosted(
        found, settings
    ):  # It adds its List-Id only on the way out, so one that comes in is forged.
        return False
    domain = found.address.rpartition("@")[2]
    return not settings.proof.server or any(
        domain == vouched or domain.endswith(f".{vouched}") or vouched.endswith(f".{domain}")
        for vouched in letter.vouched_domains
    )


def envelope_of(letter: Letter, arrival: Arrival, place: Venue) -> Envelope:
    """All that the game is told of a letter besides its words."""
    assert letter.author
    text = "\n".join([letter.subject, *[line.text for line in letter.lines]])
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
