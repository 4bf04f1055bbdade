"""Finding the artifacts that are not as they were written."""

from collections.abc import Sequence

from sumsift.errors import DamagedError
from sumsift.paths import scratch_folder
from sumsift.pipeline.events import Event, Listener
from sumsift.pipeline.task import Task
from sumsift.store.store import Store


def discard_damaged(tasks: Sequence[Task], store: Store, listener: Listener) -> None:
    """Their tasks are then unfinished, like any others."""
    for task in tasks:
        try:
            if artifact := store.artifacts.find(task.key):
                for name in artifact.manifest.files:
                    with scratch_folder() as scratch:
                        artifact.fetch(name, scratch)
        except DamagedError as error:
            listener(Event(task.key, task.title, "setback", note=error.finding, stage=task.stage))
            store.artifacts.delete(task.key)
