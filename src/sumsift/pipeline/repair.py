"""Finding the artifacts that are not as they were written, and making them again."""

from collections.abc import Sequence

from sumsift.errors import DamagedError
from sumsift.paths import scratch_folder
from sumsift.pipeline.events import Event, Listener
from sumsift.pipeline.placing import run_tasks
from sumsift.pipeline.states import unfinished
from sumsift.pipeline.task import Task
from sumsift.store.manifest import FileDigest
from sumsift.store.store import Store


def rebuild_damaged(tasks: Sequence[Task], store: Store, listener: Listener) -> list[Task]:
    """The tasks that it ran. Later work stays if they come out the same, byte for byte."""
    damaged = _find_damaged(tasks, store, listener)
    rebuilt: list[Task] = []
    outdated: set[str] = set()
    for at, task in enumerate(tasks):
        # A report holds the paths of other tasks' files, and those change.
        if outdated.intersection([task.key, *task.inputs]) or (damaged and task.stage == "report"):
            store.artifacts.delete(task.key)
            outdated.add(task.key)
        elif task.key in damaged:
            store.artifacts.delete(task.key)
            needed = [
                each for each in unfinished(tasks[: at + 1], store) if each.key not in outdated
            ]
            run_tasks(needed, store, listener)
            rebuilt += needed
            if store.artifacts.get(task.key).manifest.files != damaged[task.key]:
                outdated.update(each.key for each in tasks if task.key in each.inputs)
    return rebuilt


def _find_damaged(
    tasks: Sequence[Task], store: Store, listener: Listener
) -> dict[str, dict[str, FileDigest] | None]:
    """By key, the files that each should have. None if it is the manifest that is damaged."""
    damaged: dict[str, dict[str, FileDigest] | None] = {}
    for task in tasks:
        artifact = None
        try:
            if artifact := store.artifacts.find(task.key):
                for name in artifact.manifest.files:
                    with scratch_folder() as scratch:
                        artifact.fetch(name, scratch)
        except DamagedError as error:
            listener(Event(task.key, task.title, "setback", note=error.finding, stage=task.stage))
            damaged[task.key] = artifact.manifest.files if artifact else None
    return damaged
