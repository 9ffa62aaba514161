"""A real Mailman 3 with one list. It takes LMTP on loopback, and sends only to the test's SMTP server."""

import json
import os
import shutil
import signal
import smtplib
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tests.servers.loopback import HOST, free_port, listening, missing, wait_for

_CONFIG = """
[mailman]
layout: here
site_owner: owner@example.org
[paths.here]
var_dir: {folder}/var
[mta]
incoming: mailman.mta.null.NullMTA
lmtp_host: {host}
lmtp_port: {port}
smtp_host: {host}
smtp_port: {smtp_port}
[dmarc]
org_domain_data_url: file:///dev/null
[passwords]
configuration: {folder}/passwords.cfg
"""
# A post passes through these. Each is a process, so the others are left out.
_RUNNERS = ("lmtp", "in", "pipeline", "out")
_SERVE = """
import json, os, sys
from mailman.core.initialize import initialize
initialize(sys.argv[1])
from mailman.app.lifecycle import create_list
from mailman.bin.runner import make_runner
from mailman.config import config
from mailman.interfaces.domain import IDomainManager
from mailman.interfaces.mailinglist import DMARCMitigateAction
from mailman.interfaces.usermanager import IUserManager
from zope.component import getUtility

address, members, runners = json.loads(sys.argv[2])
getUtility(IDomainManager).add(address.partition("@")[2])
made = create_list(address)
made.send_welcome_message = False
made.dmarc_mitigate_action = DMARCMitigateAction.munge_from
made.dmarc_addresses = ["^.*"]  # Rewrites every From, and asks no name server.
for member in members:
    made.subscribe(getUtility(IUserManager).create_user(member).addresses[0])
config.db.commit()

# Mailman's own master would start each runner afresh, which takes seconds.
config.db.store.close()
config.db.engine.dispose()
for runner in runners:
    if os.fork() == 0:
        make_runner(runner, 0, 1).run()
        sys.exit(1)
os.wait()
"""


@dataclass(frozen=True)
class Mailman:
    address: str
    port: int

    def post(self, sender, raw):
        with smtplib.LMTP(HOST, self.port, local_hostname="localhost", timeout=20) as client:
            client.sendmail(sender, [self.address], raw)


def find_mailman():
    """The folder of its programs. MAILMAN names the `mailman` of its venv; otherwise it is on PATH."""
    program = shutil.which(os.environ.get("MAILMAN") or "mailman")
    folder = Path(program).resolve().parent if program else None
    if not folder or not (folder / "runner").exists() or not (folder / "python").exists():
        missing("Mailman 3 is not installed. Install it in a venv, and set MAILMAN: see .ci/servers")
    return folder


@contextmanager
def run_mailman(address, members, smtp_port):
    programs = find_mailman()
    with (
        tempfile.TemporaryDirectory(prefix="mailman", ignore_cleanup_errors=True) as name,
        tempfile.TemporaryFile() as output,
    ):
        folder, server = Path(name), Mailman(address, free_port())
        config = _CONFIG.format(folder=folder, host=HOST, port=server.port, smtp_port=smtp_port)
        config += "".join(f"[runner.{runner}]\nsleep_time: 0.05s\n" for runner in _RUNNERS)
        (folder / "passwords.cfg").write_text("[passlib]\nschemes = plaintext\n")
        (path := folder / "mailman.cfg").write_text(config)
        command = [programs / "python", "-c", _SERVE, path, json.dumps([address, members, _RUNNERS])]
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output, start_new_session=True)
        try:
            wait_for(lambda: listening(server.port) or process.poll() is not None, "Mailman", 120)
            output.seek(0)
            assert process.poll() is None, output.read().decode()
            yield server
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
