"""`nomicbot run` as a process of its own, with clocks that a test can move.

It is forked from a server that has done the imports, which would otherwise take most of each test.
"""

import json
import multiprocessing
import os
import signal
import sys
import threading
from datetime import UTC, datetime, timedelta

from nomicbot import cli
from nomicbot.atomic import write_atomically
from nomicbot.mail.transport import connection
from nomicbot.service.running import health, runner, timekeeper

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.faults.warm_up"])


class Clocks:
    """The true time, which the mail server shows, and the bot's machine's. Both tick."""

    def __init__(self, path, start):
        self._path, self._error = path, timedelta()
        self._offset = timedelta()
        self.skip(start - datetime.now(UTC))

    def now(self):
        return datetime.now(UTC) + self._offset

    def skip(self, span):
        """That much time really passes."""
        self._offset += span
        self._publish()

    def put_wrong(self, error):
        self._error = error
        self._publish()

    def _publish(self):
        seconds = [self._offset.total_seconds(), self._error.total_seconds()]
        write_atomically(self._path, json.dumps(seconds).encode(), durable=False)

    def install(self):
        """In the bot's process."""

        def read():
            return json.loads(self._path.read_bytes())

        runner.real_time = lambda: datetime.now(UTC) + timedelta(seconds=sum(read()))
        runner.uptime = lambda: timekeeper.uptime() + read()[0]


def _run(folder, clocks, lasting, log):
    os.dup2(log.fileno(), 2)
    for name in [name for name in os.environ if name.upper().startswith("NOMICBOT_")]:
        del os.environ[name]
    clocks.install()
    health.LASTING, connection.FIRST_WAIT = lasting, 0.05
    sys.argv = ["nomicbot", "-C", str(folder), "run"]
    cli.main()


class Process:
    def __init__(self, folder, clocks):
        # The log is a pipe, since a limit on files would silence it too.
        reader, writer = _FORKS.Pipe(duplex=False)
        self._process = _FORKS.Process(
            target=_run, args=(folder, clocks, health.LASTING, writer), daemon=True
        )
        self._process.start()
        writer.close()
        self.pid, self.log = self._process.pid, ""
        self._listening = threading.Thread(target=self._listen, args=(reader,), daemon=True)
        self._listening.start()

    def _listen(self, reader):
        with reader:
            while data := os.read(reader.fileno(), 1 << 16):
                self.log += data.decode(errors="replace")

    @property
    def alive(self):
        return self._process.is_alive()

    def wait(self):
        """Returns the exit code."""
        self._process.join(30)
        self._listening.join(30)
        return self._process.exitcode

    def end(self, how=signal.SIGTERM):
        if self.alive:
            os.kill(self.pid, how)
        return self.wait()
