"""`nomicbot run`: the bot itself."""

import logging
import signal
import time
from typing import TYPE_CHECKING, Annotated

import typer

from nomicbot.errors import Mistake

if TYPE_CHECKING:
    from nomicbot.service.running.runner import Service

# They would log passwords, or a line for each command.
_QUIET = ("imapclient", "mail.log", "mail.debug", "apscheduler", "alembic", "asyncio", "uvicorn")


def run(
    context: typer.Context,
    once: Annotated[bool, typer.Option("--once", help="Do one round and exit, as from cron.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Log reconnections too.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Log only trouble.")] = False,
) -> None:
    """Run the bot until SIGTERM or Ctrl-C."""
    import asyncio

    from nomicbot.service.running.runner import Service
    from nomicbot.settings import load_settings

    settings = load_settings(context.obj)
    service, website = Service(settings), None
    if settings.web.site or settings.web.serve:
        from nomicbot.service.running.website import Website

        website = Website(service)
    start_logging(logging.DEBUG if verbose else logging.WARNING if quiet else logging.INFO)
    asyncio.run(serve(service, once=once))
    if once and website:
        asyncio.run(website.catch_up())
    if once and service.monitor.troubles:
        subjects = ". ".join(service.monitor.troubles)
        raise Mistake(f"{subjects}. Nothing is lost: the next run tries again.")


async def serve(service: "Service", *, once: bool = False) -> None:
    earlier = {
        number: signal.signal(number, lambda *_: service.stop()) for number in (signal.SIGTERM, signal.SIGINT)
    }
    try:
        await service.run(once=once)
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def start_logging(level: int) -> None:
    formatter = logging.Formatter("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
    formatter.converter = time.gmtime
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("nomicbot").setLevel(level)
    for name in _QUIET:
        logging.getLogger(name).setLevel(logging.ERROR)
