"""Notices and members' posts, made into mail for the outbox."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from email.utils import format_datetime
from typing import NamedTuple

from nomicbot.game.referee import (
    ADMINISTRATOR,
    KEY,
    Display,
    Notice,
    Officer,
    Play,
    Player,
    Reader,
    address_of,
    refer,
)
from nomicbot.mail.compose import Attachment, Outgoing, compose
from nomicbot.mail.letter import LOOP_HEADER, Letter
from nomicbot.mail.relay import list_headers, relayed
from nomicbot.reports.markup import as_html
from nomicbot.reports.writer import Addresses, Text, Writer, draw
from nomicbot.service.hosting import bounces, invitations
from nomicbot.service.hosting.intake import official_list
from nomicbot.settings import Settings
from nomicbot.store import Mail, Priority, Store

RELAYED = "post"  # What the Message-ID of a relayed post says that it is about.
DISOWNS = re.compile(r"\.disown-([0-9]+)[.@]")  # The same for mail that offers to disown a message.
SHADOWED = "shadowed"  # The note that says that mail has been kept from the list.
DOUBTFUL = ("refused", "unclear", "referred")
_OLD_KEY = re.compile(rf"\s*\[{KEY.pattern}\]")
_FIRST_WORDS = ("opening", "imported")  # Their Message-IDs say so, in case they have to be replaced.
_PERISHABLE = ("vote_reminder", "judge_reminder", "nudge")  # A clause's own reminder may hold news.
_REMINDERS = (*_PERISHABLE, "reminder")


class WrittenMail(NamedTuple):
    """A notice as its template has worded it."""

    play: Play
    notice: Notice
    text: Text
    attachments: tuple[Attachment, ...]


def leaving_subject(play: Play) -> str:
    """Only members see it, in List-Unsubscribe. It is made from key 0, which is never issued."""
    return f"UNSUBSCRIBE leave-{play.chance.token(0)[-12:]}"


class Mailroom:
    """Writes and addresses the mail of one game."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store = settings, store
        addresses = Addresses(settings.bot.address, settings.list.address, settings.web.url)
        self.writer = Writer(settings.folder, addresses)
        self.watch: Callable[[Play], None] | None = None  # Sees each entry whose mail has been written.
        self.stale_before: datetime | None = None  # A restored game sends no reminder from before then.

    def write(self, play: Play) -> list[WrittenMail]:
        written = [self.render(play, self._enrolling(play, notice)) for notice in play.notices]
        while self.writer.faults:
            refer(play, "template", "", self.writer.faults.pop(), "Mend the template, and restart the bot")
        if self.watch:
            self.watch(play)
        return written

    def relay(self, play: Play, raw: bytes, letter: Letter, author: str) -> list[Mail]:
        message_id = self._message_id(play, RELAYED, letter.fingerprint)
        subject = _OLD_KEY.sub("", letter.subject)
        copy = relayed(
            raw,
            replace(letter, subject=subject),
            sender_address=self.settings.bot.address,
            author_name=author,
            message_id=message_id,
            **self._list(play),
        )
        if b"\ndate:" not in copy.partition(b"\n\n")[0].lower():  # Some servers refuse mail without one.
            copy = f"Date: {format_datetime(play.now)}\n".encode() + copy
        members = self.members(play)
        mail = Mail(
            message_id=message_id, recipients=members, subject=subject, raw=copy, written=play.published
        )
        return [replace(mail, priority=Priority.POST, send=bool(members))]

    def _list(self, play: Play) -> dict[str, str]:
        return {
            "list_address": self.settings.list.address,
            "list_id": self.settings.list_id,
            "list_name": play.game.name,
            "bot_address": self.settings.bot.address,
            "leaving": leaving_subject(play),
        }

    def _enrolling(self, play: Play, notice: Notice) -> Notice:
        enrolling = notice.template == "admitted" and self.settings.mode == "builtin"
        if enrolling and notice.to and all(each.address != notice.to for each in play.state[Officer].all()):
            # An officer can make a player, but only the player can subscribe.
            bounces.suspend(self.store, notice.to)
            return replace(notice, template="enrolled")
        return notice

    def render(self, play: Play, notice: Notice, parts: Sequence[WrittenMail] = ()) -> WrittenMail:
        """A message that is made of `parts` has their pictures."""
        display = Display(play)
        data = {**notice.data, "mode": self.settings.mode} if notice.template == "invitation" else notice.data
        text = self.writer.write(notice.template, display, data)
        pictures = [Attachment(f"{name}.png", "image/png", draw(name, display)) for name in text.pictures]
        return WrittenMail(
            play, notice, text, (*pictures, *(each for part in parts for each in part.attachments))
        )

    def address(self, written: WrittenMail) -> Mail:
        settings, play, notice = self.settings, written.play, written.notice
        outgoing = self._outgoing(written)
        if notice.template in _PERISHABLE and self.stale_before and play.published < self.stale_before:
            return replace(_kept(outgoing, (outgoing.to,), Priority.COURTESY), send=False)
        if settings.list.shadow:
            return self._shadow(play, notice, outgoing)
        if not notice.to:
            return self._to_list(play, outgoing, official_list(play.state, settings))
        if notice.template == "invitation":
            invitations.remember(
                self.store, notice.to, outgoing.message_id, notice.data["name"], play.published
            )
            if settings.mode == "builtin":
                outgoing = replace(
                    outgoing, headers=(*outgoing.headers, ("Reply-To", official_list(play.state, settings)))
                )
        if notice.template == "daily":
            return self._to_list(play, outgoing, official_list(play.state, settings), notice.to)
        priority = (
            Priority.OFFICIAL if notice.receipt and notice.receipt.postage.urgent else Priority.COURTESY
        )
        mail = _kept(outgoing, (notice.to,), priority, notice.to if notice.receipt else None)
        if notice.template in _REMINDERS and bounces.is_suspended(self.store, notice.to):
            return replace(mail, send=False)
        return mail

    def _outgoing(self, written: WrittenMail) -> Outgoing:
        settings, (play, notice, text, attachments) = self.settings, written
        receipt, envelope = notice.receipt, notice.receipt.envelope if notice.receipt else None
        about = notice.template if notice.template in _FIRST_WORDS else notice.about
        about = f"disown-{notice.disowns}.{about}".rstrip(".") if notice.disowns else about
        answered, body = envelope.message_id if envelope else None, text.body
        subject = f"{_OLD_KEY.sub('', text.subject)} [{notice.key}]" if notice.key else text.subject
        message_id = self._message_id(play, about, notice.to, notice.key, answered, text.subject, body)

        def replying(to: str | None) -> tuple[str, str]:
            private = notice.to and notice.template != "daily"
            to = to or (settings.bot.address if private else settings.list.address)
            again = subject if subject.lower().startswith("re:") else f"Re: {subject}"
            if notice.template == "invitation":
                again += f" {invitations.tag_of(message_id)}"
            if to == settings.bot.address:
                return to, again
            return official_list(play.state, settings) if to == settings.list.address else to, _OLD_KEY.sub(
                "", again
            )

        # Most mail is a receipt of one line, which HTML would only slow down.
        plain = receipt and len(text.stretches) == 1 and not any(o.section for o in receipt.outcomes)
        return Outgoing(
            sender=settings.bot.address,
            sender_name=settings.bot.name,
            to=notice.to or settings.list.address,
            subject=subject,
            body=body,
            html=None if plain else as_html(text.stretches, replying),
            message_id=message_id,
            date=play.published,
            thread=(*envelope.thread, envelope.message_id) if envelope and envelope.message_id else (),
            auto="auto-replied" if envelope else "auto-generated",
            headers=((LOOP_HEADER, settings.bot.address),),
            attachments=attachments,
        )

    def _to_list(self, play: Play, outgoing: Outgoing, address: str, reader: str | None = None) -> Mail:
        """With a `reader`, it is list mail for that member alone."""
        settings = self.settings
        headers = (*outgoing.headers, ("Reply-To", address))
        recipients: tuple[str, ...] = (address,)
        if settings.mode == "builtin" and address == settings.list.address:
            recipients = self.members(play)
            headers += list_headers(**self._list(play))
        auto = outgoing.auto if settings.list.auto_submitted else None
        outgoing = replace(outgoing, to=reader or address, headers=headers, auto=auto)
        return _kept(outgoing, (reader,) if reader else recipients, Priority.OFFICIAL)

    def _shadow(self, play: Play, notice: Notice, outgoing: Outgoing) -> Mail:
        """The administrator gets the list's mail, and the receipts for public moves that went wrong."""
        self.store.set_note(SHADOWED, "yes")
        administrator = play.state[Officer].need(ADMINISTRATOR).address
        receipt = notice.receipt
        if notice.to is None:
            outgoing = replace(outgoing, subject=f"[Shadow] {outgoing.subject}")
        elif notice.to != administrator:
            doubtful = receipt and any(outcome.status in DOUBTFUL for outcome in receipt.outcomes)
            if not (doubtful and receipt and receipt.envelope.public):
                return replace(_kept(outgoing, (outgoing.to,), Priority.COURTESY), send=False)
            subject = f"[Shadow] For {notice.to}: {_OLD_KEY.sub('', outgoing.subject)}"
            outgoing = replace(outgoing, subject=subject)
        priority = Priority.COURTESY if notice.to else Priority.OFFICIAL
        answers = notice.to if receipt else None
        return _kept(replace(outgoing, to=administrator), (administrator,), priority, answers)

    def members(self, play: Play) -> tuple[str, ...]:
        state, own = play.state, (self.settings.bot.address, self.settings.list.address)
        players = (address_of(state, player.name) for player in state[Player].where("active", True))
        officers = (officer.address for officer in state[Officer].all())
        everyone = dict.fromkeys([*players, *officers, *(reader.address for reader in state[Reader].all())])
        return tuple(
            address
            for address in everyone
            if address and address not in own and not bounces.is_suspended(self.store, address)
        )

    def _message_id(self, play: Play, about: str, *contents: str | None) -> str:
        """A restored game gives the same mail the same ID, and so knows the replies to it."""
        label = play.chance.label(f"{play.now.timestamp()} {contents}")
        return f"<{label}{'.' * bool(about)}{about}@{self.settings.bot.address.rpartition('@')[2]}>"


def _kept(
    outgoing: Outgoing, recipients: tuple[str, ...], priority: Priority, answers: str | None = None
) -> Mail:
    return Mail(
        message_id=outgoing.message_id,
        recipients=recipients,
        subject=outgoing.subject,
        raw=compose(outgoing),
        written=outgoing.date,
        priority=priority,
        reply_to_sender=answers,
        send=bool(recipients),
    )
