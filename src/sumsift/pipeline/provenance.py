"""Whether an artifact still follows from its inputs.

A key names a task, not its bytes. An input that is lost and made again may come out otherwise, on
a GPU or with other workers, and what was made from the old one is then outdated.
"""

import hashlib
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor

from sumsift.pipeline.task import Task
from sumsift.store.artifact import Artifact
from sumsift.store.store import Store

READS_AT_ONCE = 8

Find = Callable[[str], Artifact | None]


def made_from(task: Task, find: Find) -> dict[str, str]:
    """A mark of each input as it is now, by key."""

    def mark(artifact: Artifact) -> str:
        if task.stage == "report":  # it holds the paths of their files
            return artifact.manifest.attempt
        files = sorted((name, file.sha256) for name, file in artifact.manifest.files.items())
        return hashlib.sha256(repr(files).encode()).hexdigest()[:16]

    return {key: mark(artifact) for key in task.inputs if (artifact := find(key))}


def finished(tasks: Mapping[str, Task], store: Store) -> dict[str, Artifact]:
    """The artifacts that are there and not outdated."""
    keys = list({*tasks, *(key for task in tasks.values() for key in task.inputs)})
    with ThreadPoolExecutor(READS_AT_ONCE) as pool:
        found = dict(zip(keys, pool.map(store.artifacts.find, keys), strict=True))

    def is_outdated(key: str) -> bool:
        artifact = found[key]
        return artifact is not None and not artifact.follows_from(made_from(tasks[key], found.get))

    # Each round reaches one step further from what was lost.
    while outdated := list(filter(is_outdated, tasks)):
        found |= dict.fromkeys(outdated)
    return {key: artifact for key in tasks if (artifact := found[key])}
