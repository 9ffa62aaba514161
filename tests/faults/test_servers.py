"""Mail servers that fail in the middle of a game."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, closing
from datetime import timedelta
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller

from nomicbot.service.running.runner import READING, SENDING
from nomicbot.service.running.sending import DELAYED
from tests.faults.rig import WEEK
from tests.servers import imap
from tests.servers.loopback import HOST, Cable, free_port, listening, wait_for
from tests.servers.smtp import Sink

BOB, CAROL = "bob@example.org", "carol@example.org"


def test_connections_cut_in_the_middle_of_play_lose_nothing(rig, cable):
    with closing(Cable(rig.sink.port)) as outward:
        rig.connect(imap={"port": cable.port}, smtp={"port": outward.port})
        cuts = [5, 12, 25]

        def cut(received):  # The server has the message, and the bot will never hear so.
            if len(rig.sink.received) in cuts:
                cable.cut()
                outward.cut()

        rig.sink.forward = cut
        rig.start()
        rig.join()
        rig.play_a_round()
        rig.until(lambda: len(rig.sink.received) > cuts[-1], "the last cut")
        rig.clocks.skip(WEEK)
        assert rig.check(repeats=len(cuts)) == len(cuts)


def test_frozen_servers_settle_no_vote_early_and_the_administrator_is_told(rig, cable, impatience):
    with closing(Cable(rig.sink.port)) as outward:
        patience = {"timeout_seconds": 0.5}
        rig.connect(imap={"port": cable.port} | patience, smtp={"port": outward.port} | patience)
        rig.join()
        rig.propose()
        rig.start()
        rig.rest()
        cable.frozen = True
        rig.vote("Alice")
        rig.vote("Bob")
        rig.clocks.skip(WEEK)
        rig.shows(READING)
        rig.told(f"The IMAP server {HOST}:{cable.port} did not answer")
        assert not rig.mail(BOB, "[Result]")
        cable.frozen, outward.frozen = False, True
        rig.shows(SENDING)
        outward.frozen = False
        rig.clocks.skip(timedelta(hours=1))
        rig.told(f"The SMTP server {HOST}:{outward.port} did not answer")
        rig.recovers()
        rig.clocks.skip(timedelta(hours=1))
        rig.check(repeats=5)  # A busy machine may miss so short a timeout by itself.


class OwnDovecot:
    """One that can be killed, and started again with its mail."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        (folder / "dovecot.conf").write_text(imap._dovecot_config(folder, self.port))

    def start(self):
        command = [shutil.which("dovecot") or "/usr/sbin/dovecot", "-F", "-c", self.folder / "dovecot.conf"]
        self._server = subprocess.Popen(command, start_new_session=True)
        wait_for(lambda: listening(self.port), "Dovecot")

    def close(self):
        if self._server.poll() is None:
            os.killpg(self._server.pid, signal.SIGKILL)  # After SIGTERM its sessions would go on.
            self._server.wait()
            wait_for(lambda: not listening(self.port), "Dovecot's end")

    def lose_its_uids(self):
        for path in [
            *self.folder.glob("mail/**/dovecot-uidlist"),
            *self.folder.glob("mail/**/dovecot*.index*"),
        ]:
            path.unlink()


@pytest.fixture
def own_dovecot(dovecot):  # Which skips the test where there is none.
    with (
        tempfile.TemporaryDirectory(prefix="dovecot", ignore_cleanup_errors=True) as name,
        closing(OwnDovecot(Path(name))) as server,
    ):
        server.start()
        yield server


def validity(account):
    with account.client() as client:
        return client.select_folder(account.inbox, readonly=True)[b"UIDVALIDITY"]


def test_both_servers_restart_and_the_mailbox_comes_back_with_a_new_uidvalidity(set_up, own_dovecot):
    sink = Sink()
    with sink:
        rig = set_up(imap.Dovecot(own_dovecot.port, None).account(), sink)
        rig.join()
        rig.propose()
        rig.start()
        rig.rest()
    rig.vote("Alice")
    rig.until(lambda: SENDING in rig.bot.log, "the SMTP server to be missed")
    before = validity(rig.account)
    own_dovecot.close()
    rig.until(lambda: READING in rig.bot.log, "the IMAP server to be missed")
    own_dovecot.lose_its_uids()
    own_dovecot.start()
    with ExitStack() as running:
        again = Controller(sink, hostname=HOST, port=sink.port, server_hostname="sink.example.org")
        again.start()
        running.callback(again.stop)
        assert validity(rig.account) != before
        rig.vote("Bob")
        rig.clocks.skip(WEEK)
        rig.check()


def test_recipients_refused_for_now_get_everything_and_one_refused_for_good_is_reported(rig, impatience):
    rig.sink.refusals = {BOB: "451 4.7.1 Greylisted", CAROL: "550 5.1.1 No such user"}
    rig.unreachable = {CAROL}
    rig.join()
    rig.play_a_round()
    rig.start()
    # Refusals count once a day, so the clock moves on only when that day's has come.
    for subject, span in ("Re: Nomic", WEEK), (", 8 January", WEEK), (", 15 January", timedelta(hours=1)):
        # A straggler from the second day may be the third refusal, and then the officers have heard.
        heard = "15 January(?s:.*)2 items need a person"
        refusal = re.compile(f"{subject}.*cannot be delivered to {CAROL}|{heard}")
        rig.until(lambda refusal=refusal: refusal.search(rig.bot.log), f"the refusal of {subject}")
        rig.clocks.skip(span)
    rig.told(f"{CAROL} keeps bouncing")
    rig.shows(DELAYED)
    rig.told("Greylisted")
    del rig.sink.refusals[BOB]
    rig.clocks.skip(timedelta(hours=2))
    rig.recovers()
    rig.check()
