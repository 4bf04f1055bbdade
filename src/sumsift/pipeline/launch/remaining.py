"""What is left of a run, by the manifests in its store and by nothing else."""

import hashlib
from collections.abc import Iterable, Sequence

from sumsift.pipeline.launch.batches import Batch
from sumsift.pipeline.states import unfinished
from sumsift.pipeline.task import Task
from sumsift.store.store import Store


class Remaining:
    def __init__(self, batches: Sequence[Batch], store: Store) -> None:
        self._batches, self._store = batches, store
        tasks = [task for batch in batches for task in batch.tasks.values()]
        self.tasks: dict[str, Task] = {task.key: task for task in unfinished(tasks, store)}

    @property
    def batches(self) -> list[Batch]:
        return [batch for batch in self._batches if self.of(batch)]

    def of(self, batch: Batch) -> list[str]:
        return [key for key in batch.tasks if key in self.tasks]

    def refresh(self) -> None:
        """A batch's tasks finish in order, so asking stops at the first that has not."""
        for batch in self._batches:
            for key in self.of(batch):
                task = self.tasks[key]
                if self.tasks.keys() & task.inputs or unfinished([task], self._store):
                    break
                del self.tasks[key]

    def give_up(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.tasks.pop(key, None)

    def is_ready(self, batch: Batch) -> bool:
        needed = {each for key in self.of(batch) for each in self.tasks[key].inputs}
        return needed.isdisjoint(self.tasks.keys() - batch.tasks.keys())

    def saved(self, batch: Batch) -> str:
        """Changes whenever one of the batch's tasks finishes or saves a checkpoint."""
        keys = self.of(batch)
        pieces = self._store.checkpoints(keys[0]).finished()
        return hashlib.sha256(repr((keys, pieces)).encode()).hexdigest()[:16]
