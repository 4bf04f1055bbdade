"""Why a RayJob left work undone, and whether another attempt could do better."""

from dataclasses import dataclass
from typing import Self

from sumsift.errors import InputError, SumsiftError
from sumsift.runtime.kubernetes.rayjob import RayJob
from sumsift.store.records import Record


@dataclass(frozen=True)
class Setback:
    rayjob: str
    reason: str
    bad_input: bool
    fruitless: int
    """Attempts in a row, this one included, that saved no work."""
    of_the_task: bool = False
    """Whether the task itself failed, and not the pods under it."""

    @classmethod
    def of(cls, rayjob: RayJob, record: Record | None, saved: str) -> Self:
        """The task's own record is the better witness: KubeRay may have lost sight of the head."""
        failure = record if record and record.state == "failed" else None
        statuses = (rayjob.exit_status, failure.exit_status if failure else None)
        bad_input = InputError.exit_status in statuses
        return cls(
            rayjob=rayjob.name,
            reason=failure.note if failure else rayjob.why_unfinished,
            bad_input=bad_input,
            fruitless=rayjob.ticket.fruitless + 1 if saved == rayjob.ticket.saved else 0,
            of_the_task=failure is not None or bad_input,
        )

    def final_error(self, retries: int) -> SumsiftError | None:
        """None while there is hope."""
        if self.bad_input:
            return InputError(f"{self.rayjob}: {self.reason}")
        if self.fruitless > retries:
            return SumsiftError(
                f"{self.rayjob}: gave up after {self.fruitless} attempt(s) in a row that saved "
                f"no work. {self.reason}"
            )
        return None
