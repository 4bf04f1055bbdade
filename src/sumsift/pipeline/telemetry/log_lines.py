"""Events as log lines."""

import logging
import time

from sumsift.pipeline.events import Event
from sumsift.runtime.logs import log

_SECONDS_BETWEEN_LINES = 15
_LEVELS = {"store fault": logging.WARNING, "setback": logging.WARNING, "failed": logging.ERROR}


class LogLines:
    """Every start and end gets a line. Of each other kind of event, one now and then does."""

    def __init__(self) -> None:
        self._quiet_until: dict[str, float] = {}

    def __call__(self, event: Event) -> None:
        if event.state in ("advanced", "checkpointed", "store fault"):
            if time.monotonic() < self._quiet_until.get(event.state, 0):
                return
            self._quiet_until[event.state] = time.monotonic() + _SECONDS_BETWEEN_LINES
        log(
            _LEVELS.get(event.state, logging.INFO),
            ": ".join(filter(None, [event.title, event.state, event.note])),
            stage=event.stage,
            arm=event.arm,
            key=event.key,
            event=event.state,
            done=event.done if event.total else None,
            total=event.total or None,
            loss=event.loss,
        )
