"""Keeping the running tasks' records in the store, where `sumsift status` finds them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from sumsift.errors import SumsiftError, exit_status_of, reason_of
from sumsift.pipeline.events import Event, Listener, State, all_of
from sumsift.pipeline.heartbeat import repeating
from sumsift.store.records import Record, Records

_SECONDS_BETWEEN_WRITES = 5


@contextmanager
def recorded(records: Records, listener: Listener) -> Iterator[Listener]:
    """`listener`, with the records kept too. An error fails the tasks that it finds running."""
    recorder, exit_status = _Recorder(records), None
    try:
        with repeating(recorder.write, _SECONDS_BETWEEN_WRITES):
            yield all_of(recorder, listener)
    except BaseException as error:
        exit_status = exit_status_of(error)
        state: State = "failed" if isinstance(error, Exception) else "interrupted"
        for event in recorder.running():
            failure = replace(event, state=state, note=reason_of(error), rows=0, tokens=0)
            recorder(failure)
            listener(failure)
        raise
    finally:
        recorder.write(exit_status)


class _Recorder:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._latest: dict[str, Event] = {}

    def __call__(self, event: Event) -> None:
        if event.state in ("started", "advanced", "finished", "failed", "interrupted"):
            self._latest[event.key] = event

    def running(self) -> list[Event]:
        return [event for event in self._latest.copy().values() if event.state != "finished"]

    def write(self, exit_status: int | None = None) -> None:
        # A record is not worth a run: if the store is away, the tasks will say so themselves.
        with suppress(SumsiftError):
            for key, event in self._latest.copy().items():
                if event.state == "finished":
                    self._records.delete(key)
                    del self._latest[key]
                else:
                    self._records.write(key, _record(event, exit_status))


def _record(event: Event, exit_status: int | None) -> Record:
    return Record(
        state=event.state if event.state in ("failed", "interrupted") else "running",
        done=event.done,
        total=event.total,
        note=event.note,
        exit_status=exit_status,
    )
