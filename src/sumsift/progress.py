"""How long work says how far it has come, without knowing who listens."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")

_ITEMS_A_REPORT = 1000


class Progress(Protocol):
    def __call__(self, done: int, total: int, note: str = "") -> None: ...


def unwatched(done: int, total: int, note: str = "") -> None:
    """The progress callback for when nobody listens."""


def watched(items: Iterable[T], total: int, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        if done % _ITEMS_A_REPORT == 0:
            progress(done, total)
        yield item
