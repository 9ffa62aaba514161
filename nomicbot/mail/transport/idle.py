"""Waits in IMAP IDLE (RFC 2177) and says when to look for mail.

It has a connection of its own, so no mail can slip in between a search and the start of IDLE. It is
only a hint: the reader polls too, and reports any trouble.
"""

import logging
import threading
import time
from collections.abc import Callable

from nomicbot.mail.transport.connection import Backoff, ServerTrouble
from nomicbot.mail.transport.imap import Mailbox

_RENEW = 240  # Seconds. Routers forget a silent connection long before the RFC's 29 minutes.

log = logging.getLogger(__name__)


class Watcher:
    """Calls `look`, from a thread of its own, whenever mail may have come."""

    def __init__(self, mailbox: Mailbox, look: Callable[[], object]) -> None:
        self._mailbox, self._look = mailbox, look
        self._stopped = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="imap-idle", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self._mailbox.interrupt()

    def _run(self) -> None:
        backoff = Backoff(longest=300)
        while not self._stopped.is_set():
            began = time.monotonic()
            try:
                self._watch()
                break
            except ServerTrouble as trouble:
                log.debug("IDLE ended. %s", trouble)
            if time.monotonic() - began > 60:
                backoff.reset()
            self._stopped.wait(backoff.next())
        self._mailbox.close()

    def _watch(self) -> None:
        server = self._mailbox.server
        self._mailbox.select(server.folder)
        with self._mailbox.session() as client:
            if not client.has_capability("IDLE"):
                log.info("The server has no IDLE, so it is polled every %g seconds.", server.poll_seconds)
                return
            while not self._stopped.is_set():
                client.idle()
                self._look()  # For mail that came just before.
                renew = time.monotonic() + _RENEW
                # A dropped connection gives no news, at once. idle_done then raises.
                while (left := renew - time.monotonic()) > 0 and (news := client.idle_check(left)):
                    if any(b"EXISTS" in line for line in news):
                        self._look()
                client.idle_done()
                self._stopped.wait(0.2)
