"""The one queue of everything that needs a person."""

from datetime import timedelta

from nomicbot.game.core.duties import set_duty
from nomicbot.game.core.keys import issue_key
from nomicbot.game.core.messages import Notice
from nomicbot.game.core.records.desk import Duty, Referral, ReferralClosed, Referred
from nomicbot.game.core.records.game import Game
from nomicbot.game.core.records.people import Officer
from nomicbot.game.core.transaction import Transaction

# Trouble comes in bursts, so the digest waits a little for the rest.
GATHERING = timedelta(minutes=10)
# These only offer something to do, so they lapse instead of coming back every week.
OFFERS = ("prose", "ballot", "action")
# A busy list brings these all day.
SLOW = {"action": timedelta(days=1)}


def open_referrals(play: Transaction, kind: str | None = None, subject: object = None) -> list[Referral]:
    """The items of the queue, or those of one kind or on one subject."""
    return [
        item
        for item in play.state[Referral].where("open", True)
        if kind in (None, item.kind) and (subject is None or item.subject == str(subject))
    ]


def refer(
    play: Transaction, kind: str, subject: object, text: str, advice: str = "", offered: tuple[str, ...] = ()
) -> None:
    """Puts a matter before the officers, in place of any earlier word on it."""
    earlier = open_referrals(play, kind, subject)
    if any(item.text == text for item in earlier):
        return
    number = earlier[0].number if earlier else play.state.last("referral") + 1
    play.record(Referred(number, kind, str(subject), text, advice, offered))
    planned = play.state[Duty].get("queue", "")
    soon = max(play.time, play.published) + SLOW.get(kind, GATHERING)
    if planned is None or planned.due > soon:
        set_duty(play, "queue", "", soon, planned.detail if planned else "")


def close_referrals(play: Transaction, kind: str, subject: object) -> None:
    """Takes a matter off the queue."""
    for item in open_referrals(play, kind, subject):
        play.record(ReferralClosed(item.number))


def report_failure(play: Transaction, failure: str, during: str = "") -> None:
    """Tells the officers, once, of a clause that has failed."""
    advice = "ATTACH TO RULE n { a mended clause }, DROP CLAUSE OF RULE n, or CHANGE { rule changes }"
    if not open_referrals(play, "clause", failure):
        refer(play, "clause", failure, f"{during} {failure}".strip(), advice)


def _readers(play: Transaction, items: list[Referral], last_mailed: int) -> list[str]:
    """Once the game is over, only what is new is worth a mail. The rest waits, in case it resumes."""
    game = play.state[Game].need(1)
    ended = game.since if game.status == "over" else None
    if ended and not any(item.number > last_mailed and item.time >= ended for item in items):
        return []
    return list(dict.fromkeys(officer.address for officer in play.state[Officer].all()))


def mail_the_queue(play: Transaction, due: Duty) -> None:
    """Sends the officers all that is open, and again each week while anything is."""
    for item in open_referrals(play):
        # The duty's detail is the last item that has been mailed.
        if (
            item.kind in OFFERS
            and item.number <= int(due.detail or 0)
            and play.time - item.time >= timedelta(weeks=1)
        ):
            play.record(ReferralClosed(item.number))
    if items := open_referrals(play):
        for address in _readers(play, items, int(due.detail or 0)):
            play.notices.append(Notice("queue", {"items": items}, to=address, key=issue_key(play, address)))
        set_duty(play, "queue", "", play.time + timedelta(weeks=1), str(items[-1].number))
