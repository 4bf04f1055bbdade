"""Signs of life in the store."""

import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from sumsift.errors import SumsiftError
from sumsift.pipeline.task import Task
from sumsift.store.records import Record, Records

_SECONDS_BETWEEN_CLAIMS = 30


@contextmanager
def repeating(action: Callable[[], None], seconds: float) -> Iterator[None]:
    """In a thread, so that a slow store holds up no task, and a slow task does not look dead."""
    closed = threading.Event()

    def repeat() -> None:
        while not closed.wait(seconds):
            action()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        closed.set()
        thread.join()


@contextmanager
def claiming(tasks: Iterable[Task], records: Records) -> Iterator[None]:
    """Keep `sumsift clean` off these tasks, even if another run takes this one's name."""
    name, keys = f"claim-{uuid.uuid4().hex[:24]}", [task.key for task in tasks]

    def renew() -> None:
        with suppress(SumsiftError):
            records.write(name, Record(state="running", claims=keys))

    renew()
    try:
        with repeating(renew, _SECONDS_BETWEEN_CLAIMS):
            yield
    finally:
        with suppress(SumsiftError):
            records.delete(name)
