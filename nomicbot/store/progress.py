"""How long work lets its caller watch."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    """Passes the items on, and shows how many have gone by."""

    def __call__(self, iterable: Iterable[T], description: str, total: int | None = None) -> Iterable[T]: ...


def silently(iterable: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    return iterable
