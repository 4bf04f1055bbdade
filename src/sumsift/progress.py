"""How long work says how far it has come, without knowing who listens."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, done: int, total: int, note: str = "") -> None: ...


def unwatched(done: int, total: int, note: str = "") -> None:
    """The progress callback for when nobody listens."""
