"""Carrying out tasks and committing their artifacts. Every member of a team runs this."""

import gc
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sumsift.errors import InputError
from sumsift.language.models import Model, resolve_model
from sumsift.paths import scratch_folder
from sumsift.pipeline.events import Event, Listener, TaskProgress
from sumsift.pipeline.exhaustion import explaining_exhaustion
from sumsift.pipeline.provenance import made_from
from sumsift.pipeline.task import Task
from sumsift.pipeline.work import Work
from sumsift.store.digests import Digests
from sumsift.store.faults import watching_faults
from sumsift.store.manifest import Manifest
from sumsift.store.shelf import new_attempt
from sumsift.store.store import Store
from sumsift.team import Team


def execute(tasks: Sequence[Task], store_location: str, listener: Listener, team: Team) -> None:
    store = Store(store_location)
    if not team.leads:
        listener = partial(_pass_on_own_news, listener)
    for task in tasks:
        inputs = team.agree(_inputs_if_due(task, store) if team.leads else None)
        if inputs is not None:
            progress = TaskProgress(task.key, task.title, listener, stage=task.stage, arm=task.arm)
            with watching_faults(progress.store_fault), explaining_exhaustion(task):
                _attempt(task, inputs, store, progress, team)
            if task.stage in ("represent", "finetune"):
                gc.collect()  # a trainer's reference cycles would keep its memory from the next


def _inputs_if_due(task: Task, store: Store) -> dict[str, str] | None:
    """None if it is finished, as another run may have done it since this one began."""
    artifact = store.artifacts.find(task.key)
    inputs = made_from(task, store.artifacts.get)
    if artifact and artifact.follows_from(inputs):
        return None
    if artifact:
        store.artifacts.delete(task.key)
    return inputs


def _check_models(task: Task, store: Store) -> None:
    for model in (each for each in task.holding(Model) if Path(each.name).is_dir()):
        if resolve_model(model.name, Digests(store.folder).of).revision != model.revision:
            raise InputError(f"{model.name} has changed since the run began. Run again.")


def _pass_on_own_news(listener: Listener, event: Event) -> None:
    """The leader speaks for the team, but cannot see another member's shards or faults."""
    if event.state in ("checkpointed", "store fault", "setback"):
        listener(event)


def _attempt(
    task: Task, inputs: dict[str, str], store: Store, progress: TaskProgress, team: Team
) -> None:
    key, attempt = task.key, team.agree(new_attempt())
    progress.tell("started")
    if team.leads:
        _check_models(task, store)
    with scratch_folder() as root:
        work = Work(store, key, team, progress, root, inputs)
        facts = task.run(work)
        uploads = team.gather(store.artifacts.upload(key, attempt, work.out))
        seconds = sum(team.gather(work.seconds))
    if team.leads:
        manifest = Manifest(
            key=key,
            attempt=attempt,
            files=dict(sorted(file for upload in uploads for file in upload.items())),
            settings={"revision": task.revision, **task.keyed()},
            inputs=task.inputs,
            made_from=inputs,
            facts=facts,
            device=team.device.partition(":")[0],
            workers=team.size,
            device_seconds=seconds,
        )
        store.artifacts.commit(manifest)
        store.checkpoints(key).clear()
        progress.tell("finished", note=facts.get("note", ""))
    team.gather(None)  # nobody starts the next task before this one's manifest can be read
