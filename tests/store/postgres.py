"""A private PostgreSQL server for the tests, reached through a Unix socket only."""

import os
import pwd
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest


class Postgres:
    def __init__(self, programs, folder):
        self.programs, self.folder, self._numbers = programs, folder, count(1)
        self._account = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        self._run("initdb", "--no-sync", "--auth=trust", "--username=nomic", "--encoding=UTF8", "--locale=C")

    def start(self):
        # A zone other than UTC, to show that none leaks into the game.
        options = f"-c listen_addresses= -k {self.folder} -c fsync=off -c timezone=Asia/Kolkata"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        """The URL of an empty database."""
        import psycopg

        name = f"game{next(self._numbers)}"
        with psycopg.connect(
            host=str(self.folder), user="nomic", dbname="postgres", autocommit=True
        ) as server:
            server.execute(f"CREATE DATABASE {name}")
        return f"postgresql://nomic@/{name}?host={self.folder}"

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments, "-D", self.folder / "data"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **self._account)
        assert done.returncode == 0, done.stdout + done.stderr


def _programs():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = found[-1] if found else shutil.which("initdb")
    return initdb and Path(initdb).parent


@pytest.fixture(scope="session")
def postgres():
    programs = _programs()
    if not programs:
        absent = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        absent("PostgreSQL is not installed (on Debian: apt-get install postgresql)")
    # Not pytest's folder: a socket's path must be short, and the server's user must be able to enter it.
    with tempfile.TemporaryDirectory(prefix="nomicbot-pg-") as folder:
        server = Postgres(programs, Path(folder))
        server.start()
        yield server
        server.stop()
