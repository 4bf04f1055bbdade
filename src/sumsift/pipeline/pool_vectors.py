"""The training pool's vectors, whether a frozen model or a proxy made them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from sumsift.pipeline.task import Ref
from sumsift.pipeline.vector_files import FROZEN_FOLDER, epoch_folder, map_vectors
from sumsift.pipeline.work import Work
from sumsift.selection.vectors import Matrix
from sumsift.settings import Settings


class PoolVectors(Settings):
    split: Ref
    parts: tuple[Ref, ...]
    """A frozen model's vectors of each train file, or a proxy's exports, earliest epochs first."""
    frozen: bool

    def epochs(self, work: Work) -> list[int]:
        """A frozen model has the one epoch 0."""
        return [0] if self.frozen else list(self.validation_losses(work))

    def validation_losses(self, work: Work) -> dict[int, float]:
        """A proxy's, for each epoch that was exported."""
        exports = (work.artifact(part).facts["validation_losses"] for part in self.parts)
        return {int(epoch): loss for losses in exports for epoch, loss in losses.items()}

    def matrix(self, work: Work, column: str, epoch: int) -> Matrix:
        """A space, or a proxy's `loss`, with a row for each of the pool's. It stays on disk."""
        if self.frozen:
            keep = np.load(work.file(self.split, "in_pool.npy"))
        else:
            keep = np.ones(work.artifact(self.parts[0]).facts["rows"], dtype=bool)
        return map_vectors(self._shards(work, epoch), column, keep, work.scratch)

    def _shards(self, work: Work, epoch: int) -> Iterator[Path]:
        for part in self.parts:
            yield from work.files(part, FROZEN_FOLDER if self.frozen else epoch_folder(epoch))
