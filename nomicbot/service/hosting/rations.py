"""Who gets how much mail, so that no flood of letters starves a move of its answer."""

import json
import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from nomicbot.game.referee import MailingList, Officer, Outcome, Play, Postage, Reader, player_at
from nomicbot.mail.addresses import mailbox_of
from nomicbot.mail.headers import normalised, read_headers, split_head
from nomicbot.mail.letter import Letter
from nomicbot.mail.limits import HEAD_BYTES
from nomicbot.service.hosting import daily, invitations
from nomicbot.service.hosting.intake import Arrival
from nomicbot.settings import Settings
from nomicbot.store import Store

HOUR, DAY = timedelta(hours=1), timedelta(days=1)

# For each member. They outlast a robot that bears none of the signs.
MOST_REPLIES_AN_HOUR = 100  # Answers to questions, and as many again to moves that failed.
MOST_ANSWERS_ON_A_CROWDED_DAY = 5
MOST_URGENT_A_DAY = 15  # Further receipts wait their turn, so that forged moves hold up no ballot.

# For all strangers together, in a day.
MOST_TO_STRANGERS, KEPT_FOR_JOINING, MOST_BYTES_TO_STRANGERS = 40, 15, 500_000
MOST_TO_ONE_STRANGER, MOST_ANSWERS_IN_A_LETTER = 10, 3

# The part of the day's quota beyond which such mail waits for the daily mail.
POSTS, NEWS, BALLOTS = 1 / 3, 1 / 2, 3 / 4
RESERVE = 5  # One part in so many of it is for official and urgent mail alone.

_NO_REPLY = re.compile(r"(?:^|[-_.+])(?:no|do[-_.]?not|dont)[-_.]?(?:reply|respond)[^@]*@")


class Rations:
    """Counts what each sender, and the provider's quota, has had."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._store = store
        self.quota = settings.smtp.per_day if settings.smtp.host else 0

    def used(self, now: datetime) -> int:
        """The recipients of the last day, with those who are still owed mail."""
        return self._store.outbox.sent_within(DAY, now) + self._store.outbox.owed()

    def crowded(self, share: float, now: datetime, more: int = 1) -> bool:
        """Whether so many more recipients would take up over that share of the quota."""
        return bool(self.quota) and self.used(now) + more > share * self.quota

    def status(self, now: datetime) -> dict[str, str]:
        """The rows of `nomicbot status` on the quota, and on what waits for the daily mail."""
        rows, owed = {}, self._store.outbox.owed()
        if self.quota:
            sent = self.used(now) - owed
            rows["Quota"] = f"{sent} of {self.quota} recipients in the last 24 hours"
            if owed and sent + owed > self.quota - self.quota // RESERVE:
                rows["Quota"] += f"; mail for {owed} more is held by the quota until there is room"
        if saved := daily.waiting(self._store):
            crowded = sum(each.crowded for each in saved)
            rows["Daily"] = (
                f"{len(saved)} waiting for the digest of {daily.due(self._store):%Y-%m-%d %H:%M} UTC"
            )
            rows["Daily"] += f", {crowded} of them held by the quota" if crowded else ""
        return rows

    def postage(
        self, play: Play, letter: Letter, arrival: Arrival, outcomes: Sequence[Outcome]
    ) -> Postage | None:
        """The terms on which the receipt for a letter goes, or None if it does not."""
        if arrival.vouched or not letter.author:
            return Postage()
        statuses: set[str] = {outcome.status for outcome in outcomes}
        if self._is_known(play, letter.author):
            return self._for_a_member(letter.author, statuses, play.published)
        if _is_unasked_for(play, letter, arrival, statuses):
            return None
        return self._for_a_stranger(_mailbox(letter.author), statuses, play.published)

    def spend_on_a_stranger(self, mailbox: str, size: int, now: datetime) -> None:
        since, mailboxes, spent = self._strangers(now)
        latest = [*mailboxes[-MOST_TO_STRANGERS:], mailbox]
        self._store.set_note("strangers", json.dumps([since, latest, spent + size]))

    def _is_known(self, play: Play, address: str) -> bool:
        state = play.state
        officer = (officer.address == address for officer in state[Officer].all())
        return bool(
            player_at(state, address)
            or any(officer)
            or state[Reader].get(address)
            or invitations.sent_to(self._store, address)
        )

    def _for_a_member(self, address: str, statuses: set[str], now: datetime) -> Postage | None:
        if statuses & {"recorded", "held"}:
            sort = "requests" if "held" in statuses else "receipts"
            urgent = not self.quota or self._takes(f"{sort} {address}", MOST_URGENT_A_DAY, DAY, now)
            return Postage(urgent)
        if statuses == {"answered"}:
            allowed = self._takes(f"answers {address}", MOST_REPLIES_AN_HOUR, HOUR, now) and (
                not self.crowded(NEWS, now)
                or self._takes(f"crowded answers {address}", MOST_ANSWERS_ON_A_CROWDED_DAY, DAY, now)
            )
        else:
            allowed = self._takes(f"refusals {address}", MOST_REPLIES_AN_HOUR, HOUR, now)
        return Postage() if allowed else None

    def _for_a_stranger(self, mailbox: str, statuses: set[str], now: datetime) -> Postage | None:
        _, mailboxes, spent = self._strangers(now)
        left = MOST_TO_STRANGERS - len(mailboxes) if mailboxes.count(mailbox) < MOST_TO_ONE_STRANGER else 0
        at_ease = left > KEPT_FOR_JOINING and spent < MOST_BYTES_TO_STRANGERS
        if not (at_ease or "recorded" in statuses or ("held" in statuses and left > 0)):
            return None
        return Postage("held" in statuses, mailbox, MOST_ANSWERS_IN_A_LETTER if at_ease else 0)

    def _strangers(self, now: datetime) -> tuple[float, list[str], int]:
        """When their day began, whom it has written to, and how many bytes."""
        since, mailboxes, spent = json.loads(self._store.note("strangers") or "[0, [], 0]")
        return (since, mailboxes, spent) if _within(since, DAY, now) else (now.timestamp(), [], 0)

    def _takes(self, name: str, most: int, span: timedelta, now: datetime) -> bool:
        """Counts one more, and says whether that is still within the limit."""
        since, count = json.loads(self._store.note(name) or "[0, 0]")
        since, count = (since, count + 1) if _within(since, span, now) else (now.timestamp(), 1)
        self._store.set_note(name, json.dumps([since, count]))
        return bool(count <= most)


def _within(since: float, span: timedelta, now: datetime) -> bool:
    return 0 <= now.timestamp() - since < span.total_seconds()


def _mailbox(address: str) -> str:
    """Plus addresses count as one, at any provider."""
    return mailbox_of(re.sub(r"\+[^@]*@", "@", address))


def _is_unasked_for(play: Play, letter: Letter, arrival: Arrival, statuses: set[str]) -> bool:
    """Whether a stranger's letter is spam or bulk mail, whose sender's address is often someone else's."""
    if _NO_REPLY.search(letter.author or ""):
        return "recorded" not in statuses
    if any(known.id == letter.list_id for known in play.state[MailingList].all()):
        return False
    headers = read_headers(split_head(normalised(arrival.raw[:HEAD_BYTES]))[0])
    if headers.first("precedence").lower() in ("bulk", "junk", "list") or headers.first("list-unsubscribe"):
        return "recorded" not in statuses
    # A newcomer's first letter is often taken for spam, so a move in it is answered.
    flagged = arrival.junk or headers.first("x-spam-flag").lower() == "yes"
    return flagged and not statuses & {"recorded", "held"}
