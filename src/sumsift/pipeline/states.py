"""Which of a job's tasks are finished. Asking changes nothing in the store."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sumsift.pipeline.job_file import AnyJob
from sumsift.pipeline.matrix.job import MatrixJob
from sumsift.pipeline.matrix.planner import plan_matrix
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.planner import plan_tasks
from sumsift.pipeline.task import Stage, Task
from sumsift.store.digests import Digests
from sumsift.store.store import Store

_READS_AT_ONCE = 8


@dataclass(frozen=True)
class TaskStatus:
    stage: Stage
    arm: str | None
    key: str
    state: Literal["done", "pending"]
    uri: str
    """The folder with its files once it is done; before that, the one that will hold it."""
    title: str
    workers: str


def status(job: AnyJob, *, until: str | None = None, task: str | None = None) -> list[TaskStatus]:
    """The tasks that `run` would go through with the same arguments."""
    store, _, tasks = resolve(job, until=until, task=task, remember=False)
    return statuses(tasks, store)


def resolve(
    job: AnyJob, *, until: str | None, task: str | None, remember: bool
) -> tuple[Store, Plan, list[Task]]:
    """The job's store, its plan, and the tasks of it that are asked for."""
    job = job.anchored(Path.cwd())
    store = Store(job.store)
    store.folder.check()
    # One task of a run belongs to that run's plan, even if a model's name now means another.
    plan = Plan.stored(store, job.name) if task else None
    if not (
        plan
        and plan.job.model_dump() == job.model_dump()
        and any(planned.key == task for planned in plan.tasks)
    ):
        digests = Digests(store.folder, remember)
        tasks = (
            plan_matrix(job, digests) if isinstance(job, MatrixJob) else plan_tasks(job, digests)
        )
        plan = Plan(job=job, tasks=tasks)
    return store, plan, [plan.task(task)] if task else plan.until(until or "report")


def statuses(tasks: Sequence[Task], store: Store) -> list[TaskStatus]:
    def one(task: Task) -> TaskStatus:
        artifact = store.artifacts.find(task.key)
        return TaskStatus(
            stage=task.stage,
            arm=task.arm,
            key=task.key,
            state="done" if artifact else "pending",
            uri=artifact.uri() if artifact else store.folder.uri(store.artifacts.home(task.key)),
            title=task.title,
            workers=str(task.resources),
        )

    with ThreadPoolExecutor(_READS_AT_ONCE) as pool:
        return list(pool.map(one, tasks))
