"""What a run tells its listeners."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

_SECONDS_BETWEEN_UPDATES = 0.5

State = Literal[
    "started",
    "advanced",
    "checkpointed",
    "store fault",
    "setback",
    "finished",
    "failed",
    "interrupted",
]
"""After a `setback` the run goes on, and its note says how."""


@dataclass(frozen=True)
class Event:
    key: str
    title: str
    state: State
    done: int = 0
    total: int = 0
    note: str = ""
    stage: str = ""
    arm: str | None = None
    rows: int = 0
    """Rows worked through since the sender's previous event. `tokens` counts likewise."""
    tokens: int = 0
    loss: float | None = None


Listener = Callable[[Event], None]


def ignore(event: Event) -> None:
    """The listener for when nobody listens."""


def all_of(*listeners: Listener) -> Listener:
    def tell_each(event: Event) -> None:
        for listener in listeners:
            listener(event)

    return tell_each


class TaskProgress:
    """Turns one task's progress into events, no faster than a person can read them."""

    def __init__(
        self, key: str, title: str, listener: Listener, *, stage: str = "", arm: str | None = None
    ) -> None:
        self._about = Event(key, title, "started", stage=stage, arm=arm)
        self._listener = listener
        self._quiet_until = 0.0
        self._rows = self._tokens = 0
        self._loss: float | None = None

    def __call__(self, done: int, total: int, note: str = "") -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_UPDATES
            self.tell("advanced", done, total, note)

    def count(self, rows: int, tokens: int = 0, loss: float | None = None) -> None:
        """These go out with the next event."""
        self._rows += rows
        self._tokens += tokens
        self._loss = loss

    def tell(self, state: State, done: int = 0, total: int = 0, note: str = "") -> None:
        event = replace(self._about, state=state, done=done, total=total, note=note)
        self._listener(replace(event, rows=self._rows, tokens=self._tokens, loss=self._loss))
        self._rows = self._tokens = 0

    def store_fault(self) -> None:
        """Leaves the counts alone, as any thread may call it."""
        self._listener(replace(self._about, state="store fault"))


@contextmanager
def step(title: str, listener: Listener) -> Iterator[TaskProgress]:
    """A piece of work that is no job's task, told of as if it were."""
    progress = TaskProgress(title, title, listener)
    progress.tell("started")
    yield progress
    progress.tell("finished")
