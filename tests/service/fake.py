"""Stands in for the game's clerk: it records each message once, and answers it."""

from datetime import datetime

from nomicbot.mail.decode import decode
from nomicbot.settings import load_settings
from nomicbot.store import Entry, Mail, Store


def create(folder, started):
    with Store.create(load_settings(folder).database_url, folder) as store:
        store.set_note("started", started.isoformat())
        store.commit()


class Clerk:
    def __init__(self, settings, store):
        self.store = store
        self.started = datetime.fromisoformat(store.note("started"))

    def receive(self, raw, arrived, *, processed, via, envelope_to=(), vouched=False):
        letter, store = decode(raw), self.store
        if store.seen(letter.fingerprint):
            return
        number, status = store.next_entry, "refused" if letter.refused else "played"
        receipt = (
            f"Subject: Re\nMessage-ID: <r{number}@bot>\nIn-Reply-To: {letter.message_id}\n\nDone\n".encode()
        )
        mail = Mail(
            message_id=f"<r{number}@bot>",
            recipients=(letter.author,),
            subject="Re",
            raw=receipt,
            written=processed,
        )
        entry = Entry(
            number=number,
            via=via,
            arrived=arrived,
            processed=processed,
            status=status,
            fingerprint=letter.fingerprint,
            sender=letter.author,
            raw=raw,
        )
        store.append(entry, [], [mail])

    def commit(self):
        self.store.commit()

    def next_due(self):
        return None

    def tick(self, *_):
        pass

    report_trouble = clear_trouble = refused_for_good = tick
