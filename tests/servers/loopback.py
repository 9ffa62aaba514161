"""What all the test servers share. They listen on loopback and relay nothing."""

import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

HOST = "127.0.0.1"
# Below the range that the system hands out, and apart for each worker, so that nobody takes a port
# between the probe and the server's start.
_FIRST = 10_000 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]) % 40 * 500
_PORTS = iter(range(_FIRST, _FIRST + 500))


def missing(reason):
    """Skips the test, except in CI, which must have every server."""
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def free_port():
    for port in _PORTS:
        with suppress(OSError), socket.create_server((HOST, port)):
            return port
    raise OSError("no port is free")


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def wait_for(condition, what="it", seconds=20):
    """The limit is generous: it stops a hung test, and measures nothing."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.01)
    return result


@dataclass(frozen=True)
class Certificate:
    """Self-signed, for 127.0.0.1."""

    cert: Path
    key: Path

    @classmethod
    def make(cls, folder):
        if not shutil.which("openssl"):
            missing("openssl is not installed")
        made = cls(folder / "cert.pem", folder / "key.pem")
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        names = ["-subj", "/CN=loopback", "-addext", f"subjectAltName=IP:{HOST}"]
        files = ["-out", made.cert, "-keyout", made.key]
        subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
        return made


class Cable:
    """Stands between a client and a server, and can be frozen or cut."""

    def __init__(self, to_port):
        self._to_port = to_port
        self._socket = socket.create_server((HOST, 0))
        self.port = self._socket.getsockname()[1]
        self.frozen = False  # Connections open, and nothing passes.
        self.carried = 0  # Bytes.
        self._ends = []
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        ends, self._ends = self._ends, []
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def close(self):
        self._ends.append(self._socket)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._socket.accept()
                server = socket.create_connection((HOST, self._to_port))
                self._ends += client, server
                for ends in (client, server), (server, client):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if not self.frozen:
                    self.carried += len(data)
                    target.sendall(data)
            target.shutdown(socket.SHUT_WR)
