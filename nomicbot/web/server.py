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
from nomicbot.web.box import LONGEST_NAME, LONGEST_TEXT, Box, BoxForm, Turned
from nomicbot.web.renderer import policy
from nomicbot.web.site import Site

_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "svg": "image/svg+xml",
    "xml": "application/atom+xml",
    "json": "application/json",
}
_LARGEST = 12 * (LONGEST_TEXT + LONGEST_NAME) + 1000  # A character can take twelve bytes in a form.
_PATIENCE = 20  # Seconds for a form to arrive.


class Pages:
    """The web application that serves the site and its move box."""

    def __init__(self, site: Site, box: Box) -> None:
        self._site, self._box = site, box
        self._headers = {
            "Content-Security-Policy": f"{policy(site.setup)}; frame-ancestors 'none'",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache",
        }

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
        if headers["ETag"] in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        return Response(content, headers=headers, media_type=_TYPES[name.rpartition(".")[2]])

    async def suggest(self, request: Request) -> Response:
        form = BoxForm()
        try:
            form = await _form_of(request)
            number = await self._box.take(form, request.client.host if request.client else "")
        except Turned as turned:
            response = self._page("suggest.html", turned.status, form=form, refusal=str(turned))
            if turned.wait:
                response.headers["Retry-After"] = str(turned.wait)
            return response
        return self._page("suggest.html", 200, number=number)

    def _page(self, template: str, status: int, root: str = "", **names: Any) -> Response:
        if self._site.frame is None:
            text = names.get("refusal") or "The site is still being written. Try again in a moment."
            if number := names.get("number"):
                return Response(f"This is suggestion {number}.", 200, self._headers, "text/plain")
            return Response(text, status if "refusal" in names else 503, self._headers, "text/plain")
        content = self._site.renderer.render(
            template, {"frame": self._site.frame, "root": root, "answering": True, **names}
        )
        return Response(content, status, self._headers, "text/html")


async def _form_of(request: Request) -> BoxForm:
    if not request.headers.get("Content-Type", "").lower().startswith("application/x-www-form-urlencoded"):
        raise Turned("The box takes only its own form.", 415)
    body = bytearray()
    try:
        async with asyncio.timeout(_PATIENCE):
            async for chunk in request.stream():
                body += chunk
                if len(body) > _LARGEST:
                    raise Turned(f"The box takes up to {LONGEST_TEXT:,} characters.", 413)
    except (TimeoutError, ClientDisconnect):
        raise Turned("The form did not arrive whole.", 408) from None
    fields = dict(parse_qsl(body.decode(errors="replace")))
    return BoxForm(*(fields.get(name, "") for name in BoxForm._fields)).tidied()


class _Server(uvicorn.Server):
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
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listening]))
    try:
        await asyncio.shield(serving)
    finally:
        server.should_exit = True
        await asyncio.wait([serving])
