"""A plan: the tasks that a job resolves into, each after its inputs."""

import os
import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, SerializeAsAny

from sumsift.documents import Document
from sumsift.errors import InputError
from sumsift.pipeline.job_file import AnyJob
from sumsift.pipeline.matrix.job import MatrixJob
from sumsift.pipeline.task import STAGES, Task
from sumsift.store.locations import anchored
from sumsift.store.store import Store

AnyTask = Annotated[SerializeAsAny[Task], BeforeValidator(Task.of_any_kind)]

_PLAN = "plan.json"
REPORTED = "reported-plan.json"
"""The plan behind the latest report, which a later run that ends in none does not replace."""
_QUERY = re.compile(rb'("https?://[^"?]*)\?(?:[^"\\]|\\.)*')
_MATRIX_STAGES = ("read", "represent", "fill", "report")
_CORPUS_STAGES = tuple(stage for stage in STAGES if stage not in ("read", "fill"))


class Plan(Document):
    job: AnyJob
    tasks: list[AnyTask]
    keys: list[str]
    """The tasks' keys when they were planned. Later code may give the same task another."""

    @classmethod
    def of(cls, job: AnyJob, tasks: list[Task]) -> Self:
        return cls(job=job, tasks=tasks, keys=[task.key for task in tasks])

    @property
    def by_key(self) -> dict[str, Task]:
        return dict(zip(self.keys, self.tasks, strict=True))

    @classmethod
    def stored(cls, store: Store, name: str, file: str = _PLAN) -> Self | None:
        """By default, the plan of the latest run of that name."""
        path = store.run_path(name, file)
        data = store.folder.read(path)
        return None if data is None else cls.from_bytes(data, store.folder.uri(path))

    @classmethod
    def at(cls, run: str) -> tuple[Store, Self]:
        """The store and the plan of the folder `<store>/runs/<name>`."""
        location = anchored(run, Path.cwd()).replace(os.sep, "/").rstrip("/")
        root, runs, name = location.rpartition("/runs/")
        if runs:
            store = Store(root)
            store.folder.check()
            if plan := cls.stored(store, name):
                return store, plan
        raise InputError(
            f"No run has left its plan in {run}. Give a job file, or STORE/runs/NAME, once that "
            "run has begun."
        )

    def publish(self, store: Store, file: str = _PLAN) -> None:
        """As the latest of its name. A web address loses its query, which may be a signature."""
        store.folder.write(store.run_path(self.job.name, file), _QUERY.sub(rb"\1", self.to_bytes()))

    def save(self, store: Store, file: str) -> None:
        store.folder.write(store.run_path(self.job.name, file), self.to_bytes())

    def until(self, stage: str) -> list[Task]:
        stages = _MATRIX_STAGES if isinstance(self.job, MatrixJob) else _CORPUS_STAGES
        if stage not in stages:
            raise InputError(f"There is no stage {stage!r}. The stages are {', '.join(stages)}.")
        wanted = stages[: stages.index(stage) + 1]
        return [task for task in self.tasks if task.stage in wanted]

    def task(self, key: str) -> Task:
        for task in self.tasks:
            if task.key == key:
                return task
        raise InputError(f"This job has no task {key}. `sumsift status` lists its keys.")


def stored_keys(store: Store) -> set[str]:
    """Those of each name's latest run, and of its latest report."""
    names = store.folder.subfolders("runs")
    plans = (Plan.stored(store, name, file) for name in names for file in (_PLAN, REPORTED))
    return {key for plan in plans if plan for key in plan.keys}
