"""A private PostgreSQL server for the tests, reached through a Unix socket only."""

import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest


class Postgres:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        self.lent = self._made = 0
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

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def new_database(self):
        """The URL of an empty database. Emptying an earlier test's is much quicker than making one."""
        self.lent += 1
        name = f"game{self.lent}"
        if self.lent > self._made:
            self._execute("postgres", f"CREATE DATABASE {name}")
            self._made += 1
        else:
            self._execute(name, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return f"postgresql://nomic@/{name}?host={self.folder}"

    def _execute(self, database, statement):
        import psycopg

        with psycopg.connect(host=str(self.folder), user="nomic", dbname=database, autocommit=True) as server:
            server.execute(statement)

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments, "-D", self.folder / "data"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **self._account)
        assert done.returncode == 0, done.stdout + done.stderr


def _programs():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = found[-1] if found else shutil.which("initdb")
    return initdb and Path(initdb).parent


@pytest.fixture(scope="session")
def postgres_server():
    programs = _programs()
    if not programs:
        absent = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        absent("PostgreSQL is not installed (on Debian: apt-get install postgresql)")
    # Not pytest's folder: a socket's path must be short, and the server's user must be able to enter it.
    with tempfile.TemporaryDirectory(prefix="nomicbot-pg-") as folder:
        server = Postgres(programs, Path(folder))
        server.start()
        yield server
        server.stop("immediate")


@pytest.fixture
def postgres(postgres_server):
    postgres_server.lent = 0
    return postgres_server
