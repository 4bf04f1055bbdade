"""The release's RayJobs, past and present."""

import time
from collections.abc import Iterable
from dataclasses import replace

from sumsift.runtime.kubernetes.rayjob import RayJob


class History:
    def __init__(self) -> None:
        self._rayjobs: dict[str, RayJob] = {}
        self._since: dict[tuple[str, str], float] = {}

    @property
    def active(self) -> list[RayJob]:
        return [rayjob for rayjob in self._rayjobs.values() if rayjob.phase != "ended"]

    def update(self, listed: Iterable[RayJob]) -> set[str]:
        """The names that are new to it. One that is no longer listed is remembered as deleted."""
        known = dict(self._rayjobs)
        for rayjob in known.values():
            self.add(replace(rayjob, deleted=True))
        for rayjob in listed:
            self.add(rayjob)
        return self._rayjobs.keys() - known.keys()

    def add(self, rayjob: RayJob) -> None:
        self._rayjobs[rayjob.name] = rayjob

    def latest(self, key: str) -> RayJob | None:
        attempts = (rayjob for rayjob in self._rayjobs.values() if rayjob.ticket.key == key)
        return max(attempts, key=lambda rayjob: rayjob.ticket.attempt, default=None)

    def seconds(self, rayjob: RayJob, condition: str) -> float:
        """Since it was first asked about in that condition. No other machine's clock is trusted."""
        now = time.monotonic()
        return now - self._since.setdefault((rayjob.name, condition), now)
