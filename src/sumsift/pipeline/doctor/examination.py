"""Which checks apply, and what each finds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from sumsift.errors import SumsiftError
from sumsift.pipeline.doctor.machine import check_gpus, check_versions
from sumsift.pipeline.doctor.reach import check_models, check_plan, check_rayjobs, check_store
from sumsift.pipeline.job import Job
from sumsift.pipeline.job_file import AnyJob
from sumsift.runtime.kubernetes.release import Release
from sumsift.runtime.kubernetes.template import Template


@dataclass(frozen=True)
class Finding:
    check: str
    message: str
    """What was seen, or what is wrong and its cure."""
    exit_status: int = 0

    @property
    def ok(self) -> bool:
        return self.exit_status == 0


def doctor(
    job: AnyJob | None = None, *, gpus: int | None = None, release: Release | None = None
) -> Iterator[Finding]:
    """A failed check stops only those that build on it. By default, `gpus` follows the job."""
    ray_version = Template(release.rayjob).ray_version if release else None
    yield _finding("versions", partial(check_versions, ray_version))
    wanted = int(bool(job and job.device == "cuda")) if gpus is None else gpus
    yield _finding("gpus", partial(check_gpus, wanted))
    if job is None:
        return
    yield (store := _finding("store", partial(check_store, job.store)))
    yield (models := _finding("models", partial(check_models, job)))
    if store.ok and models.ok:
        yield (plan := _finding("plan", partial(check_plan, job)))
        if plan.ok and release and isinstance(job, Job):
            yield _finding("rayjobs", partial(check_rayjobs, job, release))


def _finding(name: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(name, check())
    except SumsiftError as error:
        return Finding(name, str(error), error.exit_status)
