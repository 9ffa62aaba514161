"""A progress bar for long work."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def track(iterable: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Shows on standard error, and only on a terminal, how far the iterable has been read."""
    if not sys.stderr.isatty():
        return iterable
    return _shown(iterable, description, total)


def _shown(iterable: Iterable[T], description: str, total: int | None) -> Iterable[T]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Left to redirect, rich would send what the work prints to standard error.
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(iterable, total, description=escape(description))
