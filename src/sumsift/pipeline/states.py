"""How far a job's tasks have come. Asking changes nothing in the store."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sumsift.pipeline.job_file import AnyJob
from sumsift.pipeline.matrix.job import MatrixJob
from sumsift.pipeline.matrix.planner import plan_matrix
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.planner import plan_tasks
from sumsift.pipeline.provenance import READS_AT_ONCE, finished
from sumsift.pipeline.task import Stage, Task, by_key
from sumsift.store.digests import Digests
from sumsift.store.records import Record
from sumsift.store.store import Store

TaskState = Literal["pending", "waiting", "running", "interrupted", "failed", "done"]
"""`waiting` is for a cluster to start. `interrupted` was stopped, or has gone silent."""


@dataclass(frozen=True)
class TaskStatus:
    stage: Stage
    arm: str | None
    key: str
    state: TaskState
    uri: str
    """The folder with its files once it is done; before that, the one that will hold it."""
    title: str
    workers: str
    progress: float | None = None
    """From 0 to 1, once it is known."""
    note: str = ""
    """What it waits for, its latest news, or why it failed."""


def status(job: AnyJob, *, until: str | None = None, task: str | None = None) -> list[TaskStatus]:
    """The tasks that `run` would go through with the same arguments."""
    store, _, tasks = resolve(job, until=until, task=task, remember=False)
    return statuses(by_key(tasks), store)


def status_of_run(location: str) -> list[TaskStatus]:
    """By the plan in `<store>/runs/<name>`, which takes neither the corpus nor the models."""
    store, plan = Plan.at(location)
    return statuses(plan.by_key, store)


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
        plan = Plan.of(job, tasks)
    return store, plan, [plan.task(task)] if task else plan.until(until or "report")


def statuses(tasks: Mapping[str, Task], store: Store) -> list[TaskStatus]:
    artifacts = finished(tasks, store)

    def one(key: str, task: Task) -> TaskStatus:
        artifact = artifacts.get(key)
        record = None if artifact else store.records.find(key)
        if record and record.is_stale and record.state == "waiting":
            record = None
        return TaskStatus(
            stage=task.stage,
            arm=task.arm,
            key=key,
            state="done" if artifact else _state(record),
            uri=artifact.uri() if artifact else store.folder.uri(store.artifacts.home(key)),
            title=task.title,
            workers=str(task.resources),
            progress=1.0 if artifact else _progress(record),
            note=record.note if record else "",
        )

    with ThreadPoolExecutor(READS_AT_ONCE) as pool:
        return list(pool.map(one, tasks, tasks.values()))


def unfinished(tasks: Sequence[Task], store: Store) -> list[Task]:
    keyed = by_key(tasks)
    artifacts = finished(keyed, store)
    return [task for key, task in keyed.items() if key not in artifacts]


def _state(record: Record | None) -> TaskState:
    if record is None:
        return "pending"
    return "interrupted" if record.is_stale else record.state


def _progress(record: Record | None) -> float | None:
    return record.done / record.total if record and record.total else None
