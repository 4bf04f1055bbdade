"""Progress on stderr: bars at a terminal, and a line now and then in a log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from sumsift.pipeline.events import Event, Listener

_SECONDS_BETWEEN_LOG_LINES = 15
_BETWEEN_TASKS = "getting ready"


@contextmanager
def show_progress() -> Iterator[Listener]:
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    with Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[note]}", markup=False),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bars:
        yield _Display(bars)


class _Display:
    def __init__(self, bars: Progress) -> None:
        self._bars = bars
        self._bar = bars.add_task(_BETWEEN_TASKS, total=None, note="")
        self._started = self._logged = time.monotonic()

    def __call__(self, event: Event) -> None:
        now = time.monotonic()
        if event.state == "started":
            self._started = self._logged = now
            self._new_bar(event.title)
        elif event.state == "finished":
            note = f": {event.note}" if event.note else ""
            self._bars.console.print(f"done  {event.title} ({now - self._started:.0f} s){note}")
            self._new_bar(_BETWEEN_TASKS)
        elif event.state == "setback":
            self._bars.console.print(f"note  {event.title}: {event.note}")
            self._new_bar(_BETWEEN_TASKS)
        elif event.state != "advanced":
            return
        elif not self._bars.disable:
            self._bars.update(self._bar, completed=event.done, total=event.total, note=event.note)
        elif now - self._logged >= _SECONDS_BETWEEN_LOG_LINES:
            self._logged = now
            bar = ("#" * (20 * event.done // event.total)).ljust(20, "-")
            line = f"      {event.title} [{bar}] {event.done}/{event.total} {event.note}"
            self._bars.console.print(line.rstrip())

    def _new_bar(self, title: str) -> None:
        self._bars.remove_task(self._bar)
        self._bar = self._bars.add_task(title, total=None, note="")
