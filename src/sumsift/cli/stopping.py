"""Ending in order on Ctrl-C or SIGTERM."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging import WARNING

from sumsift.runtime.logs import log
from sumsift.store.faults import impatient


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """The exit status is the shell's: 128 and the signal's number."""
    received: list[signal.Signals] = []

    def stop(number: int, _: object) -> None:
        received.append(signal.Signals(number))
        impatient.set()
        raise KeyboardInterrupt  # the one exception that Ray lets out of a wait

    heeded = (n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) != signal.SIG_IGN)
    earlier = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
        impatient.clear()
        if received:
            log(WARNING, f"Stopped by {received[0].name}. What was finished is kept.")
            sys.exit(128 + received[0])
