"""What every connection to a mail server needs: TLS, patience, and errors in an operator's words."""

import asyncio
import re
import socket
import ssl
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import TypeVar

from nomicbot.english.text import shorten
from nomicbot.errors import Mistake
from nomicbot.settings import Server

T = TypeVar("T")
FIRST_WAIT = 0.5  # Seconds.


class ServerTrouble(Mistake):
    """A server cannot be used just now. Nothing is lost by trying again later."""


class Backoff:
    """Waits that double."""

    def __init__(self, longest: float = 120) -> None:
        self._longest = longest
        self._last = 0.0

    def next(self) -> float:
        self._last = min(self._last * 2 or FIRST_WAIT, self._longest)
        return self._last

    def reset(self) -> None:
        self._last = 0.0


async def in_thread(work: Callable[[], T]) -> T:
    """Like asyncio.to_thread, but a call stuck on a frozen server does not hold up the exit."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)


def tls_context(server: Server) -> ssl.SSLContext | None:
    if server.security == "none":
        return None
    try:
        return _verifying(server.ca_file)
    except OSError as error:
        raise ServerTrouble(
            f"{server.TABLE}.ca_file: cannot use {server.ca_file}: {error.strerror}."
        ) from None


@cache
def _verifying(ca_file: Path | None) -> ssl.SSLContext:
    return ssl.create_default_context(cafile=ca_file)


def password(server: Server) -> str:
    try:
        secret = server.secret()
    except Mistake as mistake:
        raise ServerTrouble(str(mistake)) from None
    if not secret:
        table = server.TABLE
        raise ServerTrouble(
            f"There is no password for {server.user}. "
            f"Set {table}.password, {table}.password_file or NOMICBOT_{table.upper()}__PASSWORD."
        )
    # Google shows an app password in four groups, and the spaces are no part of it.
    google = (server.host or "").endswith(("gmail.com", "googlemail.com")) or (server.user or "").endswith(
        "@gmail.com"
    )
    return "".join(secret.split()) if google and re.fullmatch(r"\s*(?:[a-z]{4}\s*){4}", secret) else secret


def without(secret: str, answer: object) -> str:
    """A server's answer on one line. Some servers echo the command, password and all."""
    text = str(answer)
    escaped = secret.replace("\\", "\\\\").replace('"', '\\"')
    for form in repr(escaped)[1:-1], escaped, secret:
        text = text.replace(form, "***") if form else text
    if text.startswith(("b'", 'b"')):  # imaplib shows bytes with repr().
        text = text[2:-1]
    return shorten(text, 300).rstrip(".")


def login_refused(server: Server, answer: str) -> ServerTrouble:
    advice = (
        "Run `nomicbot login` again."
        if server.auth == "oauth"
        else f"Check {server.TABLE}.user and the password. Most providers want an app password."
    )
    return ServerTrouble(f"{_named(server)} refused the login of {server.user}: {answer}. {advice}")


def explain(server: Server, error: BaseException, secret: str = "") -> ServerTrouble:
    table, name = server.TABLE, _named(server)
    cause: BaseException | None = error
    while cause:
        match cause:
            case ssl.SSLCertVerificationError():
                return ServerTrouble(
                    f"{name} has a certificate that cannot be trusted: {cause.verify_message.rstrip('.')}. "
                    f"Check {table}.host, or name its authority in {table}.ca_file."
                )
            case ssl.SSLError(reason="WRONG_VERSION_NUMBER" | "RECORD_LAYER_FAILURE"):
                return ServerTrouble(f"{name} does not speak TLS. Check {table}.security and {table}.port.")
            case socket.gaierror():
                return ServerTrouble(f"{name} cannot be found. Check {table}.host and the network.")
            case ConnectionRefusedError():
                return ServerTrouble(f"{name} refused the connection. Check {table}.host and {table}.port.")
            case TimeoutError():
                return ServerTrouble(
                    f"{name} did not answer in {server.timeout_seconds:g} seconds. "
                    f"If it never does, check {table}.port and {table}.security."
                )
        cause = cause.__cause__
    return ServerTrouble(f"{name} failed: {without(secret, error) or type(error).__name__}.")


def _named(server: Server) -> str:
    return f"The {server.TABLE.upper()} server {server.host}:{server.port}"
