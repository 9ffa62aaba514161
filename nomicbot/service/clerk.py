"""Plays messages and duties into the journal, each with the mail that it causes."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from nomicbot.english.text import shorten
from nomicbot.errors import Mistake
from nomicbot.game.referee import (
    CopyHeld,
    CopyReleased,
    DirectCopy,
    Duty,
    Equipment,
    Game,
    MailingList,
    Play,
    TimePassed,
    close_referrals,
    do_duty,
    next_duty,
    open_referrals,
    play_letter,
    read_letter,
    refer,
    refuse_letter,
    set_duty,
)
from nomicbot.mail.decode import decode
from nomicbot.mail.letter import Letter, Trust
from nomicbot.service.game_folder import equipment_of
from nomicbot.service.hosting import bounces, daily, relaying, shell
from nomicbot.service.hosting.attachments import unread_attachments
from nomicbot.service.hosting.intake import Arrival, envelope_of, lists_named, place_of, place_on
from nomicbot.service.hosting.mailroom import Mailroom
from nomicbot.service.hosting.rations import HOUR, Rations
from nomicbot.service.hosting.recognising import recognised
from nomicbot.service.hosting.sorting import Sorter
from nomicbot.service.hosting.unposted import show_to_the_list
from nomicbot.settings import Settings
from nomicbot.store import Entry, Mail, Store, StoreTrouble
from nomicbot.web.box import typed_lines

log = logging.getLogger(__name__)

COPY_WAIT = timedelta(minutes=10)
MOST_LETTERS_AN_HOUR = 500

Work = Callable[[Play], list[Mail] | None]


class Clerk:
    """Makes one journal entry of each message and each duty."""

    def __init__(self, settings: Settings, store: Store, *, sending: bool = True) -> None:
        """Without `sending`, mail is kept and never sent, as when an archive is played."""
        self.settings, self.store, self.sending = settings, store, sending
        self.post, self._rations = Mailroom(settings, store), Rations(settings, store)
        self._sorter = Sorter(self.post, self._rations, sending=sending)
        self._equipment: Equipment | None = None
        self._due: tuple[object, Duty | None] = None, None
        self._ahead: dict[tuple[bytes, Trust], Letter] = {}

    @property
    def equipment(self) -> Equipment:
        # The store starts a fresh state whenever a commit fails.
        if self._equipment is None or self._equipment.state is not self.store.state:
            self._equipment, self._due = equipment_of(self.settings, self.store), (None, None)
        return self._equipment

    setting = equipment  # Its name in the first release.

    @property
    def started(self) -> datetime:
        return self.store.state[Game].need(1).started

    def commit(self) -> None:
        self.store.commit()

    # Messages

    def receive(
        self,
        raw: bytes,
        arrived: datetime,
        *,
        processed: datetime,
        via: str,
        envelope_to: tuple[str, ...] = (),
        vouched: bool = False,
        public: bool = False,
        junk: bool = False,
    ) -> str:
        """Plays one message, and says what became of it. It settles no deadline."""
        arrival = Arrival(
            raw=raw,
            arrived=arrived,
            processed=processed,
            via=via,
            envelope_to=envelope_to,
            vouched=vouched,
            public=public,
            junk=junk,
        )
        letter = self._decode(raw)
        if self.store.seen(letter.fingerprint):
            return "repeated"
        place = place_of(letter, arrival, self.store.state[MailingList].all(), self.settings)
        status = self._status(letter, arrival, place)
        fingerprint = f"direct {letter.fingerprint}" if status == "held" else letter.fingerprint
        if status == "held" and self.store.seen(fingerprint):
            return "repeated"
        entry = self._entry(
            via, arrived, processed, status=status, fingerprint=fingerprint, sender=letter.author, raw=raw
        )
        return self._play_message(entry, lambda play: self._handle(play, letter, arrival, status))

    def retry(self, number: int, now: datetime) -> str:
        """Plays a message that was set aside, as of its first arrival."""
        old = self.store.entry(number)
        if old is None or old.raw is None or old.status not in ("failed", "refused"):
            raise Mistake(f"Message {number} is not one that was set aside.")
        if self.store.seen(f"retry {number}"):
            raise Mistake(f"Message {number} has been played again already.")
        letter = self._decode(old.raw)
        if letter.refused:
            raise Mistake(f"Message {number} still cannot be read: {letter.refused}")
        arrival = Arrival(
            raw=old.raw,
            arrived=old.arrived,
            processed=now,
            via=old.via,
            vouched=old.via in ("archive", "shell"),
        )

        def work(play: Play) -> list[Mail]:
            close_referrals(play, "message", number)
            return self._play_letter(play, letter, arrival)

        entry = self._entry(old.via, old.arrived, now, fingerprint=f"retry {number}", sender=old.sender)
        self.enter(entry, work)
        return entry.status

    def read_ahead(self, raws: Iterable[bytes]) -> None:
        """Decodes messages that are about to be received, so that one query finds the repeats among them."""
        trust = self._trust()
        self._ahead = {(raw, trust): decode(raw, trust) for raw in raws}
        self.store.look_for({letter.fingerprint for letter in self._ahead.values()})

    def _decode(self, raw: bytes) -> Letter:
        trust = self._trust()
        return recognised(self._ahead.get((raw, trust)) or decode(raw, trust), self.store)

    def _trust(self) -> Trust:
        lists = frozenset(
            [self.settings.list.address, *(found.address for found in self.store.state[MailingList].all())]
        )
        return Trust(lists, self.settings.proof.server, own=frozenset([self.settings.bot.address]))

    def _status(self, letter: Letter, arrival: Arrival, place: str) -> str:
        bot = self.settings.bot.address
        if letter.automatic:
            return "automatic"
        if letter.author == bot or letter.loop == bot:
            return "ignored"
        if not arrival.vouched and letter.message_id and self.store.wrote(letter.message_id):
            return "ignored"
        if letter.refused or (letter.author and not arrival.vouched and self._floods(letter.author, arrival)):
            return "refused"
        return "held" if place == "unposted" and letter.author else "played"

    def _floods(self, author: str, arrival: Arrival) -> bool:
        return self.store.letters_from(author, arrival.arrived - HOUR) >= MOST_LETTERS_AN_HOUR

    def _handle(self, play: Play, letter: Letter, arrival: Arrival, status: str) -> list[Mail]:
        if letter.list_id and self.sending and (status != "played" or not letter.author):
            relaying.void_keys_shown(play, arrival.raw)
        if status == "automatic":
            bounces.read_bounce(self.store, play, letter)
        elif status == "held":
            play.record(CopyHeld(DirectCopy(letter.fingerprint, play.entry, arrival.arrived)))
        elif status == "refused":
            why = (
                letter.refused
                or f"Its sender has written more than {MOST_LETTERS_AN_HOUR} messages in an hour."
            )
            envelope = envelope_of(letter, arrival, "private") if letter.author else None
            refuse_letter(play, envelope, why, partial(self._rations.postage, play, letter, arrival))
        elif status == "played":
            if copy := play.state[DirectCopy].get(letter.fingerprint):
                # The two count once, and from when the first came.
                play.record(CopyReleased(copy.fingerprint))
                play.now = copy.arrived
            return self._play_letter(play, letter, arrival)
        return []

    def _play_letter(self, play: Play, letter: Letter, arrival: Arrival) -> list[Mail]:
        if letter.author is None:
            if read_letter(play, letter.lines).moves:
                refuse_letter(
                    play, None, f"It holds a move, but its author is in doubt: {shorten(letter.text, 300)}"
                )
            return []
        lists = play.state[MailingList].all()
        place = place_of(letter, arrival, lists, self.settings)
        # The list's copy has not come, and often never does.
        direct = place == "unposted" and not letter.list_id
        unposted = lists_named(letter, arrival, lists, self.settings) if direct else []
        envelope = envelope_of(letter, arrival, place_on(unposted[0]) if unposted else place)
        if arrival.via == "web":
            # What a visitor types has no quotes and no signature.
            play_letter(play, envelope, typed_lines(arrival.raw))
            return []
        if not self.sending:
            unread = partial(unread_attachments, play, letter, envelope)
            play_letter(play, envelope, letter.lines, postscript=lambda outcomes, _: unread(outcomes))
            return []
        bounces.note_sign_of_life(self.store, play, letter.author)
        ration = partial(self._rations.postage, play, letter, arrival)
        receipt, posts = relaying.play_and_relay(self.post, play, letter, arrival, envelope, ration)
        if arrival.via == "shell" and letter.message_id:
            shell.note_outcome(self.store, play, letter.message_id, receipt.outcomes)
        if unposted and unposted[0].official:
            show_to_the_list(play, letter, receipt)
        return posts

    def _attempt(self, entry: Entry, work: Work, set_aside: Callable[[Play, str], None]) -> str:
        """A fault of the bot's own leaves only what `set_aside` makes of it."""
        try:
            self.enter(entry, work)
        except StoreTrouble:
            raise
        except Exception as error:
            log.exception("Entry %d could not be played, and is set aside", entry.number)
            why = shorten(repr(error), 200)
            self.enter(replace(entry, status="failed"), lambda play: set_aside(play, why))
            return "failed"
        return entry.status

    def _play_message(self, entry: Entry, work: Work) -> str:
        return self._attempt(
            entry, work, lambda play, why: refuse_letter(play, None, f"The bot failed on it ({why}).")
        )

    # Time

    def next_due(self) -> datetime | None:
        copies = self.store.state[DirectCopy].all()
        duty = self._next_duty()
        waits = [copy.arrived + COPY_WAIT for copy in copies]
        # A deadline waits for any copy that came before it.
        if duty and all(duty.due <= copy.arrived for copy in copies):
            waits.append(duty.due)
        if morning := daily.due(self.store):
            waits.append(morning)
        return min(waits, default=None)

    def tick(self, now: datetime, *, punctual: bool = False) -> None:
        """Does every duty due by now, in order. `punctual` does each at its time, like a bot never down."""
        while (due := self.next_due()) and due <= now:
            processed = due if punctual else now
            copies = [copy for copy in self.store.state[DirectCopy].all() if copy.arrived + COPY_WAIT == due]
            if copies:
                self._release(copies[0], processed)
            elif daily.due(self.store) == due:
                self.note(processed, self._sorter.write_daily)
            else:
                with self._sorter.together():
                    while (duty := self._next_duty()) and duty.due <= due:
                        self._do(duty, processed)

    def pass_time(self, until: datetime) -> None:
        self.tick(until, punctual=True)
        if until > self.store.state.time:
            self.enter(self._entry("clock", until, until), lambda play: play.record(TimePassed()))

    def _next_duty(self) -> Duty | None:
        state = self.equipment.state
        version = state[Duty].version, state[Game].version
        if self._due[0] != version:
            self._due = version, next_duty(state)
        return self._due[1]

    def _release(self, copy: DirectCopy, now: datetime) -> None:
        held = self.store.entry(copy.entry)
        assert held and held.raw
        arrival = Arrival(raw=held.raw, arrived=held.arrived, processed=now, via=held.via)
        self.enter(self._entry("clock", now, now), lambda play: play.record(CopyReleased(copy.fingerprint)))
        entry = self._entry(held.via, held.arrived, now, raw=held.raw, fingerprint=copy.fingerprint)
        self._play_message(entry, lambda play: self._play_letter(play, self._decode(arrival.raw), arrival))

    def _do(self, duty: Duty, now: datetime) -> None:
        def set_aside(play: Play, why: str) -> None:
            name, advice = f"{duty.kind} {duty.subject}", "REOPEN or RETALLY it, if it is a vote"
            set_duty(play, duty.kind, duty.subject, None)
            refer(play, "failure", name, f'The duty "{name}" failed ({why}).', advice)

        self._attempt(self._entry("clock", duty.due, now), lambda play: do_duty(play, duty), set_aside)

    # Trouble

    def report_trouble(self, subject: str, text: str, now: datetime) -> None:
        if not open_referrals(Play(self.equipment, 0, now), "trouble", subject):
            self.note(now, lambda play: refer(play, "trouble", subject, text))

    def clear_trouble(self, subject: str, now: datetime) -> None:
        if open_referrals(Play(self.equipment, 0, now), "trouble", subject):
            self.note(now, lambda play: close_referrals(play, "trouble", subject))

    def refused_for_good(self, address: str, why: str, now: datetime) -> None:
        self.note(now, lambda play: bounces.note_bounce(self.store, play, address, why))

    def note(self, now: datetime, work: Work) -> None:
        """An entry that leaves game time where it is, since mail from before now may still be unread."""
        self.enter(self._entry("clock", self.store.state.time, now), work)

    # The journal

    def _entry(self, via: str, arrived: datetime, processed: datetime, **more: object) -> Entry:
        return Entry(number=self.store.next_entry, via=via, arrived=arrived, processed=processed, **more)  # type: ignore[arg-type]

    def enter(self, entry: Entry, work: Work) -> None:
        """Adds an entry with all that the work does and says, or with an exception leaves nothing."""
        play = Play(self.equipment, entry.number, entry.arrived, entry.processed)
        savepoint = play.state.savepoint()
        try:
            mail = self._sorter.sort(play, work(play) or ())
        except Exception:
            play.state.roll_back(savepoint)
            raise
        self.store.append(entry, play.state.take_facts(), mail)
