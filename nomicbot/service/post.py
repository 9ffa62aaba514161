"""Notices and members' posts, made into mail for the outbox."""

import re
from dataclasses import replace
from secrets import token_hex

from nomicbot.game.display import Display
from nomicbot.game.messages import Envelope, Notice
from nomicbot.game.play import Play
from nomicbot.game.procedures.membership import address_of
from nomicbot.game.proof import KEY
from nomicbot.game.queue import ADMINISTRATOR, refer
from nomicbot.game.record.people import MailingList, Officer, Player
from nomicbot.mail.compose import Attachment, Outgoing, compose
from nomicbot.mail.letter import LOOP_HEADER, Letter
from nomicbot.mail.relay import list_headers, relayed
from nomicbot.reports.writer import Addresses, Writer, draw
from nomicbot.service.bounces import is_bouncing
from nomicbot.settings import Settings
from nomicbot.store import Mail, Priority, Store

_OLD_KEY = re.compile(rf"\s*\[{KEY.pattern}\]")


class Post:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        addresses = Addresses(settings.bot.address, settings.list.address, settings.web.url)
        self.writer = Writer(settings.folder, addresses)

    def write(self, play: Play) -> list[Mail]:
        written = [mail for notice in play.notices for mail in self._mail(play, notice)]
        while self.writer.faults:
            refer(play, "template", "", self.writer.faults.pop(), "Mend the template, and restart the bot")
        return written

    def relay(self, play: Play, raw: bytes, letter: Letter, author: str) -> list[Mail]:
        settings, message_id = self._settings, self._message_id("")
        copy = relayed(
            raw,
            letter,
            list_address=settings.list.address,
            list_id=settings.list_id,
            list_name=play.game.name,
            bot_address=settings.bot.address,
            sender_address=settings.bot.address,
            author_name=author,
            message_id=message_id,
        )
        members = self._members(play)
        mail = Mail(
            message_id=message_id,
            recipients=members,
            subject=letter.subject,
            raw=copy,
            written=play.published,
        )
        return [replace(mail, priority=Priority.POST, send=bool(members))]

    def _mail(self, play: Play, notice: Notice) -> list[Mail]:
        settings = self._settings
        display = Display(play)
        text = self.writer.write(notice.template, display, notice.data)
        subject = f"{_OLD_KEY.sub('', text.subject)} [{notice.key}]" if notice.key else text.subject
        envelope: Envelope | None = notice.data.get("envelope")
        outgoing = Outgoing(
            sender=settings.bot.address,
            sender_name=settings.bot.name,
            to=notice.to or settings.list.address,
            subject=subject,
            body=text.body,
            message_id=self._message_id(notice.about),
            date=play.published,
            thread=(*envelope.thread, envelope.message_id) if envelope and envelope.message_id else (),
            auto="auto-replied" if envelope else "auto-generated",
            headers=((LOOP_HEADER, settings.bot.address),),
            attachments=tuple(
                Attachment(f"{name}.png", "image/png", draw(name, display)) for name in text.pictures
            ),
        )
        if settings.list.shadow:
            return self._shadow(play, notice, outgoing)
        if notice.to:
            return [_kept(outgoing, (notice.to,), Priority.COURTESY, envelope.address if envelope else None)]
        return [self._to_list(play, outgoing, self._official_list(play))]

    def _to_list(self, play: Play, outgoing: Outgoing, address: str) -> Mail:
        settings = self._settings
        headers = (*outgoing.headers, ("Reply-To", address))
        recipients: tuple[str, ...] = (address,)
        if settings.mode == "builtin" and address == settings.list.address:
            recipients = self._members(play)
            headers += list_headers(
                list_address=address,
                list_id=settings.list_id,
                list_name=play.game.name,
                bot_address=settings.bot.address,
            )
        auto = outgoing.auto if settings.list.auto_submitted else None
        return _kept(replace(outgoing, to=address, headers=headers, auto=auto), recipients, Priority.OFFICIAL)

    def _official_list(self, play: Play) -> str:
        """Every player reads every official list, so one is enough: the bot's own if it is official."""
        official = [found.address for found in play.state[MailingList].all() if found.official]
        own = self._settings.list.address
        return own if own in official or not official else official[0]

    def _shadow(self, play: Play, notice: Notice, outgoing: Outgoing) -> list[Mail]:
        administrator = play.state[Officer].need(ADMINISTRATOR).address
        if notice.to not in (None, administrator):
            return [replace(_kept(outgoing, (outgoing.to,), Priority.COURTESY), send=False)]
        subject = outgoing.subject if notice.to else f"[Shadow] {outgoing.subject}"
        return [
            _kept(replace(outgoing, to=administrator, subject=subject), (administrator,), Priority.OFFICIAL)
        ]

    def _members(self, play: Play) -> tuple[str, ...]:
        players = (address_of(play.state, player.name) for player in play.state[Player].where("active", True))
        everyone = dict.fromkeys([*players, *(officer.address for officer in play.state[Officer].all())])
        return tuple(address for address in everyone if address and not is_bouncing(self._store, address))

    def _message_id(self, about: str) -> str:
        return f"<{token_hex(12)}{'.' * bool(about)}{about}@{self._settings.bot.address.rpartition('@')[2]}>"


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
