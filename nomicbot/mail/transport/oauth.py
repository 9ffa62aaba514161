"""OAuth2 tokens for XOAUTH2: kept in the game's folder, and refreshed before they expire (RFC 6749)."""

import json
import logging
import ssl
import threading
import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter

from nomicbot.atomic import write_atomically
from nomicbot.english.text import shorten
from nomicbot.mail.transport.connection import ServerTrouble
from nomicbot.settings import LOOPBACK, OAuth, Settings

TOKEN_FILE = "oauth.json"
TESTING = "Google ends a login after seven days while its app is in Testing: publish the app."
_MARGIN = 120  # Seconds before its expiry at which a token is replaced.
_TIMEOUT = 30

log = logging.getLogger(__name__)


class Denied(ServerTrouble):
    """The token server said no. `code` is the RFC's word for why."""

    def __init__(self, code: str, description: str) -> None:
        detail = f" ({shorten(description, 200)})" if description else ""
        advice = "Run `nomicbot login`." if code in _OVER else "Check the [oauth] table."
        super().__init__(f"The token server refused: {shorten(code)}{detail}. {advice}")
        self.code = code


_OVER = ("invalid_grant", "expired_token", "access_denied", "authorization_declined")


@dataclass(frozen=True)
class Grant:
    """The tokens that one login or renewal gave."""

    access_token: str = field(repr=False)
    refresh_token: str | None = field(repr=False)
    expires: float


def ask_server(oauth: OAuth, url: str | None, **form: Any) -> dict[str, Any]:
    """Posts a form in the client's name, and returns the JSON answer."""
    # Slow to load, and most games log in with a password.
    import httpx
    from authlib.oauth2 import OAuth2Client, OAuth2Error

    if not url or not oauth.client_id:
        raise ServerTrouble("OAuth2 needs oauth.client_id and oauth.token_url.")
    form["client_id"] = oauth.client_id
    if oauth.client_secret:
        form["client_secret"] = oauth.client_secret.get_secret_value()
    proxied = urlsplit(url).hostname not in LOOPBACK
    try:
        with httpx.Client(timeout=_TIMEOUT, trust_env=proxied, verify=ssl.create_default_context()) as http:
            client = OAuth2Client(http, oauth.client_id)
            if "grant_type" in form:
                return dict(client.fetch_token(url, auth=httpx.Auth(), **form))  # The form names the client.
            return dict(client.parse_response_token(http.post(url, data=form)))  # Asking for a device code.
    except OAuth2Error as error:
        raise Denied(str(error.error), str(error.description or "")) from None
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        raise ServerTrouble(f"{url} did not answer as a token server does (HTTP {status}).") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ServerTrouble(f"Cannot reach {url}: {error}.") from None
    except (ValueError, TypeError):
        raise ServerTrouble(f"{url} did not answer as a token server does.") from None


def read_grant(answer: dict[str, Any], old_refresh_token: str | None = None) -> Grant:
    try:
        expires = time.time() + float(answer.get("expires_in", 3600))
        return Grant(str(answer["access_token"]), answer.get("refresh_token") or old_refresh_token, expires)
    except (KeyError, TypeError, ValueError):
        raise ServerTrouble("The token server's answer holds no usable token.") from None


class Tokens:
    """Shared by the IMAP and SMTP connections, from any thread."""

    def __init__(self, settings: Settings) -> None:
        self._oauth = settings.oauth
        self._path = settings.folder / TOKEN_FILE
        self._lock = threading.Lock()
        self._grant: Grant | None = None
        self._on_disk: Grant | None = None

    def access_token(self) -> str:
        with self._lock:
            grant = self._newest()
            if grant.expires - _MARGIN < time.time():
                self._remember(grant := self._refreshed(grant))
            return grant.access_token

    def refused(self, token: str) -> None:
        """A token can be revoked before its time. The next login, in any run, gets a new one."""
        with self._lock:
            if self._grant and self._newest().access_token == token:
                self._remember(replace(self._grant, expires=0))

    def keep(self, grant: Grant) -> None:
        with self._lock:
            self._grant = grant
            try:
                self._write(grant)
            except OSError as error:
                raise ServerTrouble(f"Cannot write {self._path}: {error.strerror}.") from None

    def _newest(self) -> Grant:
        """`nomicbot login` may have replaced the file while the bot runs."""
        found: Grant | None
        try:
            found = TypeAdapter(Grant).validate_json(self._path.read_bytes())
        except (OSError, ValueError):
            found = self._on_disk
        if found != self._on_disk:
            self._grant = self._on_disk = found
        if not self._grant:
            raise ServerTrouble(f"There is no OAuth2 token in {self._path}. Run `nomicbot login`.")
        return self._grant

    def _refreshed(self, grant: Grant) -> Grant:
        if not grant.refresh_token:
            raise ServerTrouble("The OAuth2 token has expired and cannot be renewed. Run `nomicbot login`.")
        form = {"grant_type": "refresh_token", "refresh_token": grant.refresh_token}
        try:
            return read_grant(ask_server(self._oauth, self._oauth.token_url, **form), grant.refresh_token)
        except Denied as denial:
            if denial.code == "invalid_grant" and "google" in f"{self._oauth.token_url} {self._oauth.scope}":
                raise ServerTrouble(f"{denial} {TESTING}") from None
            raise

    def _remember(self, grant: Grant) -> None:
        self._grant = grant
        try:
            self._write(grant)
        except OSError as error:
            log.warning("Cannot save the OAuth2 token: %s.", error.strerror)

    def _write(self, grant: Grant) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._path, json.dumps(asdict(grant)).encode())
        self._on_disk = grant
