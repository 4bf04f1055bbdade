"""What a run tells its listeners."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

_SECONDS_BETWEEN_UPDATES = 0.5


@dataclass(frozen=True)
class Event:
    key: str
    title: str
    state: Literal["started", "advanced", "finished"]
    done: int = 0
    total: int = 0
    note: str = ""


Listener = Callable[[Event], None]


def ignore(event: Event) -> None:
    """The listener for when nobody listens."""


class TaskProgress:
    """Turns one task's progress into events, no faster than a person can read them."""

    def __init__(self, key: str, title: str, listener: Listener) -> None:
        self._key, self._title, self._listener = key, title, listener
        self._quiet_until = 0.0

    def __call__(self, done: int, total: int, note: str = "") -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_UPDATES
            self._listener(Event(self._key, self._title, "advanced", done, total, note))
