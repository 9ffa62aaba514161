"""Real IMAP servers: pymap, which pip installs, and Debian's Dovecot."""

import getpass
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from imapclient import IMAPClient

from tests.servers.loopback import HOST, free_port, listening, missing, wait_for

PASSWORD = "secret"


@dataclass(frozen=True)
class Account:
    """An empty mailbox with a junk folder."""

    port: int
    user: str
    inbox: str = "INBOX"
    junk: str = "Junk"

    @property
    def settings(self):
        """The [imap] table."""
        login = {"user": self.user, "password": PASSWORD, "folder": self.inbox, "junk_folder": self.junk}
        return {"host": HOST, "port": self.port, "security": "none", **login}

    @contextmanager
    def client(self):
        with IMAPClient(HOST, self.port, ssl=False, timeout=20) as client:
            client.login(self.user, PASSWORD)
            yield client

    def deliver(self, raw, arrived=None, folder=None):
        with self.client() as client:
            client.append(folder or self.inbox, raw, msg_time=arrived or datetime.now(UTC))

    def create(self, *folders):
        with self.client() as client:
            for folder in folders:
                client.create_folder(folder)
        return self


@dataclass(frozen=True)
class Pymap:
    port: int

    def account(self):
        """pymap has one user, so each account is a pair of folders."""
        name = uuid.uuid4().hex[:8]
        return Account(self.port, "bot", f"in-{name}", f"junk-{name}").create(f"in-{name}", f"junk-{name}")


@dataclass(frozen=True)
class Dovecot:
    port: int
    tls_port: int | None

    def account(self):
        return Account(self.port, f"bot{uuid.uuid4().hex[:8]}").create("Junk")


@contextmanager
def _serving(command, port):
    with tempfile.TemporaryFile() as output:
        server = subprocess.Popen(command, stdout=output, stderr=output)
        try:
            wait_for(lambda: server.poll() is not None or listening(port), "the IMAP server", 60)
            output.seek(0)
            assert server.poll() is None, output.read().decode()
            yield
        finally:
            server.terminate()
            server.wait()


@contextmanager
def run_pymap():
    if not importlib.util.find_spec("pymap") or sys.version_info >= (3, 14):
        missing("pymap is not installed, or does not run on this Python")
    port = free_port()
    options = f"--host {HOST} --port {port} --no-tls --no-service managesieve --no-service admin"
    backend = f"dict --demo-user bot --demo-password {PASSWORD}"
    program = [sys.executable, "-c", _PYMAP]
    with _serving([*program, *options.split(), *backend.split()], port):
        yield Pymap(port)


@contextmanager
def run_dovecot(certificate=None, token_server=None):
    """With a certificate it offers TLS too, and with a token server XOAUTH2."""
    program = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")
    if not program or not subprocess.check_output([program, "--version"]).startswith(b"2.3"):
        missing("Dovecot 2.3 is not installed (Debian's dovecot-imapd)")
    # pytest's own folders are closed to Dovecot's user, and too long for its sockets.
    with tempfile.TemporaryDirectory(prefix="dovecot", ignore_cleanup_errors=True) as name:
        folder, server = Path(name), Dovecot(free_port(), certificate and free_port())
        config = _dovecot_config(folder, server.port)
        if certificate:
            config += _TLS.format(certificate=certificate, port=server.tls_port)
        if token_server:
            (folder / "oauth.conf").write_text(f"tokeninfo_url = {token_server.url}/info?access_token=\n")
            config = config.replace("passdb {", _OAUTH.format(folder=folder), 1)
        (folder / "dovecot.conf").write_text(config + _NO_PENALTY)
        with _serving([program, "-F", "-c", folder / "dovecot.conf"], server.port):
            yield server


def _dovecot_config(folder, port):
    import grp
    import pwd

    root = os.geteuid() == 0
    user = pwd.getpwnam("dovecot" if root else getpass.getuser())
    folder.chmod(0o755)
    (folder / "mail").mkdir()
    os.chown(folder / "mail", user.pw_uid, user.pw_gid)
    config = Path(__file__).with_name("dovecot.conf").read_text()
    names = {"DIR": folder, "PORT": port, "USER": user.pw_name, "GROUP": grp.getgrgid(user.pw_gid).gr_name}
    for name, value in (names | {"LOGIN": "dovenull" if root else user.pw_name}).items():
        config = config.replace(f"@{name}@", str(value))
    return config


# Its usual password hash takes most of a second for each login.
_PYMAP = """
import functools, pymap.config, pymap.main
pymap.config.BuiltinHash = functools.partial(pymap.config.BuiltinHash, rounds=1)
pymap.main.main()
"""
_TLS = """
ssl = yes
ssl_cert = <{certificate.cert}
ssl_key = <{certificate.key}
service imap-login {{
  inet_listener imaps {{
    port = {port}
  }}
}}
"""
_OAUTH = """auth_mechanisms = plain xoauth2
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {folder}/oauth.conf
}}
passdb {{"""
# Or one wrong password would slow every later test.
_NO_PENALTY = """
auth_failure_delay = 0
service anvil {
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
"""
