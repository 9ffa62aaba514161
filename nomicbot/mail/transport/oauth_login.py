"""The first OAuth2 login, in which a person lets the bot use the mailbox."""

import secrets
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, Queue
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from authlib.oauth2 import OAuth2Client

from nomicbot.errors import Mistake
from nomicbot.mail.transport.oauth import Denied, Grant, ask_server, read_grant
from nomicbot.settings import OAuth

_TOO_LATE = "Nobody logged in before the time ran out. Run `nomicbot login` again."


def by_browser(
    oauth: OAuth, user: str, show: Callable[[str], object], *, port: int = 0, patience: float = 600
) -> Grant:
    """Authorization code with PKCE, returned to loopback (RFC 8252). `show` gets the page to visit."""
    if not oauth.authorize_url:
        raise Mistake("Logging in with a browser needs oauth.authorize_url.")
    verifier, state = secrets.token_urlsafe(64), secrets.token_urlsafe(24)
    answers: Queue[dict[str, str]] = Queue()
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), _landing_page(state, answers))
    except OSError as error:
        raise Mistake(f"Cannot wait for the browser on port {port}: {error.strerror}.") from None
    redirect = f"http://127.0.0.1:{server.server_port}/"
    client = OAuth2Client(
        None, oauth.client_id, scope=oauth.scope, redirect_uri=redirect, code_challenge_method="S256"
    )
    page, _ = client.create_authorization_url(oauth.authorize_url, state, verifier, login_hint=user)
    with server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            show(page)
            answer = answers.get(timeout=patience)
        except Empty:
            raise Mistake(_TOO_LATE) from None
        finally:
            server.shutdown()
    if "code" not in answer:
        raise Denied(answer.get("error", "no code"), answer.get("error_description", ""))
    form = {"code": answer["code"], "redirect_uri": redirect, "code_verifier": verifier}
    return read_grant(ask_server(oauth, oauth.token_url, grant_type="authorization_code", **form))


def _landing_page(state: str, answers: Queue[dict[str, str]]) -> type[BaseHTTPRequestHandler]:
    class Landing(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            answer = dict(parse_qsl(urlsplit(self.path).query))
            ours = secrets.compare_digest(answer.get("state", "").encode(), state.encode())
            self.send_response(200 if ours else 404)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"You can go back to the terminal." if ours else b"This is not the login.")
            if ours:
                answers.put(answer)

        def log_message(self, *arguments: Any) -> None:
            """The request's line holds the code, so it is not shown."""

    return Landing


def by_device(oauth: OAuth, show: Callable[[str, str], object]) -> Grant:
    """Device code (RFC 8628). `show` gets the page to visit and the code to type there."""
    if not oauth.device_url:
        raise Mistake("Logging in with a code needs oauth.device_url.")
    offer = ask_server(oauth, oauth.device_url, scope=oauth.scope)
    try:
        page = offer.get("verification_uri") or offer["verification_url"]  # Google's spelling.
        device_code, user_code = str(offer["device_code"]), str(offer["user_code"])
        interval = max(float(offer.get("interval", 5)), 0.05)
        ends = time.monotonic() + float(offer.get("expires_in", 900))
    except (KeyError, TypeError, ValueError):
        raise Mistake(f"{oauth.device_url} gave no device code. Check oauth.device_url.") from None
    show(page, user_code)
    form = {"grant_type": "urn:ietf:params:oauth:grant-type:device_code", "device_code": device_code}
    while time.monotonic() < ends:
        time.sleep(interval)
        try:
            return read_grant(ask_server(oauth, oauth.token_url, **form))
        except Denied as denial:
            if denial.code == "slow_down":
                interval += 5
            elif denial.code != "authorization_pending":
                raise
    raise Mistake(_TOO_LATE)
