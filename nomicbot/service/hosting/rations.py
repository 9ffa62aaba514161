"""Who gets how much mail, so that no flood of letters starves a move of its answer."""

import json
import re
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from nomicbot.game.referee import MailingList, Notice, Officer, Outcome, Play, Reader, player_at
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
_UNANSWERED = Outcome(
    "The bot has more questions than it answers for those who do not play. Ask the rest later.", "answered"
)


class Rations:
    """Counts what each sender, and the provider's quota, has had."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._store = store
        self.quota = settings.smtp.per_day if settings.smtp.host else 0

    def used(self, now: datetime) -> int:
        """The recipients of the last day, with those who are still owed mail."""
        outbox = self._store.outbox
        return outbox.sent_since(now - DAY) - outbox.sent_since(now + DAY) + outbox.owed()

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

    def limit(self, play: Play, letter: Letter, arrival: Arrival) -> None:
        """Drops or shortens the receipt for a letter, or marks it as `urgent` or as a `stranger`'s."""
        for at, notice in enumerate(play.notices):
            if notice.template == "receipt" and notice.to and not arrival.vouched:
                if self._is_known(play, notice.to):
                    kept = self._for_a_member(notice, play.published)
                elif _is_unasked_for(play, letter, arrival, _statuses(notice)):
                    kept = None
                else:
                    kept = self._for_a_stranger(notice, _mailbox(notice.to), play.published)
                play.notices[at : at + 1] = [kept] if kept else []
                return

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

    def _for_a_member(self, notice: Notice, now: datetime) -> Notice | None:
        statuses = _statuses(notice)
        if statuses & {"recorded", "held"}:
            sort = "requests" if "held" in statuses else "receipts"
            urgent = not self.quota or self._takes(f"{sort} {notice.to}", MOST_URGENT_A_DAY, DAY, now)
            return _with(notice, urgent=urgent)
        if statuses == {"answered"}:
            allowed = self._takes(f"answers {notice.to}", MOST_REPLIES_AN_HOUR, HOUR, now) and (
                not self.crowded(NEWS, now)
                or self._takes(f"crowded answers {notice.to}", MOST_ANSWERS_ON_A_CROWDED_DAY, DAY, now)
            )
        else:
            allowed = self._takes(f"refusals {notice.to}", MOST_REPLIES_AN_HOUR, HOUR, now)
        return notice if allowed else None

    def _for_a_stranger(self, notice: Notice, mailbox: str, now: datetime) -> Notice | None:
        statuses, (_, mailboxes, spent) = _statuses(notice), self._strangers(now)
        left = MOST_TO_STRANGERS - len(mailboxes) if mailboxes.count(mailbox) < MOST_TO_ONE_STRANGER else 0
        at_ease = left > KEPT_FOR_JOINING and spent < MOST_BYTES_TO_STRANGERS
        if not (at_ease or "recorded" in statuses or ("held" in statuses and left > 0)):
            return None
        outcomes: tuple[Outcome, ...] = notice.data["outcomes"]
        answers = [at for at, each in enumerate(outcomes) if each.status == "answered" and each.section]
        if cut := answers[MOST_ANSWERS_IN_A_LETTER if at_ease else 0 :]:
            outcomes = (*(each for at, each in enumerate(outcomes) if at not in cut), _UNANSWERED)
        return _with(notice, outcomes=outcomes, stranger=mailbox, urgent="held" in statuses)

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


def _statuses(receipt: Notice) -> set[str]:
    return {outcome.status for outcome in receipt.data["outcomes"]}


def _with(notice: Notice, **data: Any) -> Notice:
    return replace(notice, data=notice.data | data)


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
