"""Which mail goes alone, which goes together, and which waits for the daily mail."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from nomicbot.game.referee import Display, Notice, Play, address_of, digest_addresses
from nomicbot.mail.decode import decode
from nomicbot.reports.writer import Text
from nomicbot.service.hosting import daily
from nomicbot.service.hosting.mailroom import Mailroom, WrittenMail
from nomicbot.service.hosting.rations import BALLOTS, NEWS, POSTS, Rations
from nomicbot.store import Mail, Priority

log = logging.getLogger(__name__)

# By template. Those of one sort that fall due at one instant make one message.
_SORTS = {"result": "results", "scheduled": "calendar", "report": "calendar", "ruleset": "calendar"}


class _Outbound(NamedTuple):
    written: WrittenMail | None  # None for a member's post.
    mail: Mail | None  # None while it may yet be joined with others.


class Sorter:
    """Stands between the mailroom and the outbox."""

    def __init__(self, post: Mailroom, rations: Rations, *, sending: bool) -> None:
        self._post, self._store, self._rations, self._sending = post, post.store, rations, sending
        self._gathered: list[_Outbound] | None = None
        self._latest: Play | None = None

    def sort(self, play: Play, posts: Sequence[Mail]) -> list[Mail]:
        """The mail of an entry, for the outbox."""
        outbound = [_Outbound(None, mail) for mail in posts]
        for written in self._post.write(play):
            joinable = written.notice.template in _SORTS and not written.notice.to
            outbound.append(_Outbound(written, None if joinable else self._post.address(written)))
        if self._gathered is None:
            return self._dispatch(play, outbound)
        self._gathered += outbound
        self._latest = play
        return []

    @contextmanager
    def together(self) -> Iterator[None]:
        """The mail of the entries made inside goes with the last of them. Commit nothing inside."""
        gathered: list[_Outbound] = []
        self._gathered = gathered
        try:
            yield
        finally:
            self._gathered, play, self._latest = None, self._latest, None
        if play:
            for mail in self._dispatch(play, gathered):
                self._store.outbox.append(play.entry, mail)

    def write_daily(self, play: Play) -> None:
        """One message for each reader of what has been saved."""
        saved, members = daily.waiting(self._store), self._post.members(play)
        daily.clear(self._store)
        chosen, live = digest_addresses(play.state), any(each.send for each in saved)
        for reader in members:
            if own := [each for each in saved if reader in each.readers and each.send == live]:
                data = {"texts": [each.text for each in own], "due": play.published}
                data |= {"chosen": reader in chosen, "crowded": any(each.crowded for each in own)}
                offers = [each.disowns for each in own if each.disowns]
                notice = Notice("daily", data, reader, disowns=offers[0] if len(offers) == 1 else None)
                try:
                    mail = self._post.address(self._post.render(play, notice))
                except Exception:  # It must stop neither the others' mail nor the clock.
                    log.exception("The daily mail for %s could not be written", reader)
                else:
                    self._store.outbox.append(play.entry, replace(mail, send=live))

    def _dispatch(self, play: Play, outbound: list[_Outbound]) -> list[Mail]:
        mails, owed = [], 0
        # "It is your turn" follows the welcome or the result that has made it so.
        outbound.sort(key=lambda each: bool(each.written and each.written.notice.template == "reminder"))
        for written, mail in self._joined(play, outbound):
            if mail.send and self._may_wait(written):
                mail = self._without_daily_readers(play, written, mail, owed)
            if written and (receipt := written.notice.receipt) and receipt.postage.stranger:
                self._rations.spend_on_a_stranger(receipt.postage.stranger, len(mail.raw), play.published)
            mails.append(mail if self._sending else replace(mail, send=False))
            owed += len(mail.recipients)
        return mails

    def _joined(self, play: Play, outbound: list[_Outbound]) -> Iterator[tuple[WrittenMail | None, Mail]]:
        """Each joined message takes the place of its first part."""
        parts: dict[str, list[WrittenMail]] = {}
        for written, mail in outbound:
            if written and not mail:
                parts.setdefault(_SORTS[written.notice.template], []).append(written)
        for written, mail in outbound:
            if mail:
                yield written, mail
            elif written and (same := parts.pop(_SORTS[written.notice.template], None)):
                if len(same) > 1:
                    written = self._post.render(play, Notice("together", {"parts": same}), same)
                yield written, self._post.address(written)

    def _may_wait(self, written: WrittenMail | None) -> bool:
        """List mail may if the bot is the list, and so may a receipt that only says "recorded"."""
        if written is None or not written.notice.to:
            return self._post.settings.mode == "builtin" and not self._post.settings.list.shadow
        if not (receipt := written.notice.receipt) or receipt.key or not receipt.envelope.public:
            return False
        return all(outcome.status == "recorded" for outcome in receipt.outcomes)

    def _without_daily_readers(self, play: Play, written: WrittenMail | None, mail: Mail, owed: int) -> Mail:
        chosen = digest_addresses(play.state)
        if not (chosen or self._rations.quota):
            return mail
        notice = written.notice if written else Notice("relayed", {})
        asked = _asked_by(play, notice, mail)
        waiting = [reader for reader in mail.recipients if reader in chosen and reader not in asked]
        share = BALLOTS if asked else NEWS if mail.priority is Priority.OFFICIAL else POSTS
        crowded = (
            self._sending
            and not notice.to
            and self._rations.crowded(share, play.published, owed + len(mail.recipients) - len(waiting))
        )
        if crowded:  # A judge is only one, and still hears at once.
            waiting = [reader for reader in mail.recipients if len(asked) > 1 or reader not in asked]
        members = self._post.members(play) if waiting else ()
        waiting = [reader for reader in waiting if reader in members]
        if not waiting:
            return mail
        text = self._for_the_daily(written) if written else self._as_text(play, mail)
        saved = daily.Saved(text, waiting, crowded, self._sending, notice.disowns)
        daily.save(self._store, saved, play.published, play.zone)
        rest = tuple(reader for reader in mail.recipients if reader not in waiting)
        return replace(mail, recipients=rest, send=bool(rest))

    def _for_the_daily(self, written: WrittenMail) -> Text:
        """A proposal's notice will be in the same mail, so its receipt does without the reading."""
        notice = written.notice
        if not notice.receipt or self._post.settings.mode != "builtin":
            return written.text
        outcomes = [
            replace(o, section=None) if o.section == "proposed" else o for o in notice.receipt.outcomes
        ]
        return self._post.render(
            written.play, replace(notice, data={**notice.data, "outcomes": outcomes})
        ).text

    def _as_text(self, play: Play, post: Mail) -> Text:
        letter = decode(post.raw)
        author = letter.name.removesuffix(f" via {play.game.name}")
        data = {"author": author, "title": post.subject, "lines": letter.lines}
        return self._post.writer.write("relayed", Display(play), data)


def _asked_by(play: Play, notice: Notice, mail: Mail) -> Sequence[str]:
    """Whose answer a message needs."""
    if notice.template == "case" and (judge := notice.data["case"].judge):
        return [address_of(play.state, judge) or ""]
    return mail.recipients if notice.template == "ballot" else ()
