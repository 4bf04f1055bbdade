"""Failed requests to a store. Most are retried and end well, but an operator wants the count."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

impatient = threading.Event()
"""Set while the program is being stopped, when no outage is waited out."""

_watchers: list[Callable[[], None]] = []


def report_fault() -> None:
    for watcher in _watchers[-1:]:
        watcher()


@contextmanager
def watching_faults(watcher: Callable[[], None]) -> Iterator[None]:
    """Call `watcher` at each fault in this process. Only the innermost hears, so none is
    counted twice."""
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)
