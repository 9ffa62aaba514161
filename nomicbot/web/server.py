"""Serves the site's own files and the move box. This module alone needs the `web` extra."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from nomicbot.errors import Mistake
from nomicbot.web.box import LONGEST_TEXT, Box, BoxForm, Turned
from nomicbot.web.renderer import policy
from nomicbot.web.site import Site

_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "xml": "application/atom+xml",
    "json": "application/json",
}
_USUAL = 100_000  # Bytes. A character can take twelve in a form, and a larger form than this is rationed.
_LARGEST = 13_000_000  # Bytes of all the larger forms in hand together: a million characters of any script.
_FIELDS = ("target", "name", "text", "ticket", "step")
_GO_BACK = "Your browser's Back button leads to your text."
_PATIENCE = 60  # Seconds for a form to arrive.


class Pages:
    """The web application that serves the site and its move box."""

    def __init__(self, site: Site, box: Box) -> None:
        self._site, self._box = site, box
        self._in_hand = 0  # Bytes.
        self._headers = {
            "Content-Security-Policy": self._policy(),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache",
        }

    def _policy(self, page: str = "") -> str:
        return f"{policy(self._site.setup, page)}; frame-ancestors 'none'"

    def app(self) -> Starlette:
        routes = [Route("/suggest", self.suggest, methods=["POST"]), Route("/{name:path}", self.file)]
        return Starlette(routes=routes, middleware=[Middleware(GZipMiddleware, compresslevel=5)])

    def file(self, request: Request) -> Response:
        """Only what the site has written, whatever else its folder holds."""
        asked, folder = request.path_params["name"], self._site.folder
        name = f"{asked}index.html" if asked.endswith("/") or not asked else asked
        for meant in (f"{name}/index.html", f"{name}.html"):
            if meant in folder.owned:
                return RedirectResponse(meant.split("/", name.count("/"))[-1], headers=self._headers)
        try:
            content = (folder.path / name).read_bytes() if name in folder.owned else None
        except OSError:
            content = None
        if content is None:
            return self._page("missing.html", 404, root="../" * asked.count("/"))
        headers = {**self._headers, "ETag": f'W/"{sha256(content).hexdigest()[:24]}"'}
        headers["Content-Security-Policy"] = self._policy(name)
        if headers["ETag"] in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        return Response(content, headers=headers, media_type=_TYPES[name.rpartition(".")[2]])

    async def suggest(self, request: Request) -> Response:
        """A form with no `step`, such as an operator's own, is sent without being read back.

        A browser is sent on to the suggestion's page. A program may follow no redirect, so gets the number.
        """
        form, host = BoxForm(), request.client.host if request.client else ""
        try:
            fields = await self._fields(request, host)
            target, name, text, ticket, step = (fields.get(field, "") for field in _FIELDS)
            form = BoxForm(target, name, text, ticket).tidied()
            if step and not (step == "send" and form.was_read):
                read = self._box.read(form, host)
                form = form._replace(target=read.target).ticketed()
                return self._page("suggest.html", 200, form=form, read=read, edited=step == "send")
            number = await self._box.take(form, host)
        except Turned as turned:
            response = self._page("suggest.html", turned.status, form=form, refusal=str(turned))
            if turned.wait:
                response.headers["Retry-After"] = str(turned.wait)
            return response
        own = f"suggestions/{number}.html"
        browsing = step or "text/html" in request.headers.get("Accept", "")
        if browsing and (self._site.folder.path / own).exists():
            return RedirectResponse(f"{own}#sent", 303, self._headers)
        return self._page("suggest.html", 200, form=BoxForm(form.target), number=number)

    async def _fields(self, request: Request, host: str) -> dict[str, str]:
        """A text far past the limit is still taken in, so that the refusal can give it back."""
        if (
            not request.headers.get("Content-Type", "")
            .lower()
            .startswith("application/x-www-form-urlencoded")
        ):
            raise Turned("The box takes only its own form.", 415)
        body, whole = bytearray(), True
        try:
            async with asyncio.timeout(_PATIENCE):
                async for chunk in request.stream():
                    # The rest is read all the same, or the browser would show no answer.
                    room = len(body) + len(chunk) <= _USUAL or self._in_hand + len(chunk) <= _LARGEST
                    if whole := whole and room:
                        self._in_hand += len(chunk)
                        body += chunk
            if not whole:
                raise Turned(f"The box takes up to {LONGEST_TEXT:,} characters. {_GO_BACK}", 413)
            if len(body) > _USUAL:
                self._box.count_a_try(host)
            return dict(await asyncio.to_thread(parse_qsl, body.decode(errors="replace"), max_num_fields=50))
        except (TimeoutError, ClientDisconnect, ValueError):
            raise Turned(f"The form did not arrive whole. {_GO_BACK}", 408) from None
        finally:
            self._in_hand -= len(body)

    def _page(self, template: str, status: int, root: str = "", **names: Any) -> Response:
        if self._site.frame is None:
            if number := names.get("number"):
                return Response(f"This is suggestion {number}.", 200, self._headers, "text/plain")
            text = names.get("refusal") or "The site is still being written. Try again in a moment."
            text += f"\n\n{names['form'].text}" if "form" in names else ""
            return Response(text, status if "refusal" in names else 503, self._headers, "text/plain")
        content = self._site.renderer.render(
            template, {"frame": self._site.frame, "root": root, "answering": True, **names}
        )
        return Response(content, status, self._headers, "text/html")


class _EmbeddedServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The bot has its own handlers, and stops the server itself."""
        yield


def listen(host: str, port: int) -> socket.socket:
    """The site's socket. Raises Mistake when the port cannot be had."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        why = (error.strerror or str(error)).partition(" (while")[0]
        raise Mistake(
            f"The site cannot be served on {host}:{port}: {why}. Change web.port or web.host."
        ) from None


async def serve(pages: Pages, listening: socket.socket) -> None:
    """Until it is cancelled. No log is kept of who visits."""
    config = uvicorn.Config(
        pages.app(),
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        server_header=False,
        limit_concurrency=500,
        timeout_graceful_shutdown=1,
    )
    server = _EmbeddedServer(config)
    serving = asyncio.create_task(server.serve([listening]))
    try:
        await asyncio.shield(serving)
    finally:
        server.should_exit = True
        await asyncio.wait([serving])
