"""represent, with a trained model: train it on the pool, then export what it makes of each row."""

import math
import zlib
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from sumsift.corpus.row_files import RowTable
from sumsift.errors import StoreError
from sumsift.pipeline.stages.train import Loop, Train, stored_model
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.vector_files import epoch_folder, write_vectors
from sumsift.pipeline.work import Work, shard_ranges
from sumsift.settings import Unkeyed
from sumsift.summarizers.settings import TextSettings
from sumsift.training.stopping import has_stalled

if TYPE_CHECKING:
    from sumsift.summarizers.base import Summarizer


class TrainProxy(Train):
    """Writes the model after each epoch, as epoch-001/ and so on, and history.json."""

    kind: Literal["proxy"] = "proxy"
    stage: ClassVar[Stage] = "represent"
    revision: ClassVar[int] = 2

    epochs: int
    """With 0, the one model written is the untrained one, as epoch-000/."""
    patience: int

    @property
    def title(self) -> str:
        return f"train {Path(self.model.name).name}"

    def run(self, work: Work) -> Facts:
        rows = RowTable(work.file(self.split, "train.parquet"), work.scratch)
        epoch_steps = math.ceil(len(rows) / self.training.batch_size)
        losses: dict[int, float] = {}
        with self.looping(work, rows, self.epochs * epoch_steps) as loop:
            for epoch in range(min(1, self.epochs), self.epochs + 1):
                end = epoch * epoch_steps
                if loop.trainer.steps_taken < end:
                    loop.train_until(end)
                    # Before the model is kept, so that no later attempt trains this epoch again.
                    loop.checkpoint()
                elif not end:
                    loop.trainer.validate(loop.validation)
                lineage = f"{zlib.crc32(repr(loop.trainer.history.losses[:end]).encode()):08x}"
                work.write_folder(epoch_folder(epoch), lineage, partial(self._save_at, end, loop))
                losses[epoch] = loop.trainer.history.validation[end]
                if has_stalled(list(losses.values()), self.patience):
                    break
        return {
            **loop.facts,
            "model": self.model.name,
            "validation_losses": {str(epoch): loss for epoch, loss in losses.items()},
            "stopped_early": epoch < self.epochs,
            "note": f"{epoch} of {self.epochs} epochs, validation loss {losses[epoch]:.3f}",
        }

    def _save_at(self, step: int, loop: Loop, folder: Path) -> None:
        if loop.trainer.steps_taken > step:  # these are a later epoch's weights
            loop.work.store.checkpoints(self.key).clear()
            raise StoreError(
                f"The saved model {folder.name} was damaged, and the training has gone past it. "
                "Run again to train it from the start."
            )
        loop.save_model(folder)


class Export(Task):
    """Writes epoch-001/*.parquet and so on: each pool row's id, two vectors and loss, in order."""

    kind: Literal["export"] = "export"
    stage: ClassVar[Stage] = "represent"
    revision: ClassVar[int] = 1

    split: Ref
    proxy: Ref
    epochs: Literal["last", "earlier"]
    """Apart, so that a method which reads only the last epoch is charged for no others."""
    text: TextSettings
    batch_tokens: Unkeyed[int | None]

    @property
    def title(self) -> str:
        return "export last epoch" if self.epochs == "last" else "export earlier epochs"

    def run(self, work: Work) -> Facts:
        from sumsift.summarizers.loading import load_summarizer

        table = RowTable(work.file(self.split, "train.parquet"), work.scratch)
        trained = work.artifact(self.proxy).facts
        *earlier, last = trained["validation_losses"].items()
        losses = dict([last] if self.epochs == "last" else earlier)
        for folder in (epoch_folder(int(epoch)) for epoch in losses):
            model = load_summarizer(stored_model(work, self.proxy, folder), self.text)
            write = partial(self._write, model.to(work.team.device), table)
            work.write_shards(folder, shard_ranges(len(table), 64, 4096), write)
        return {"rows": len(table), "model": trained["model"], "validation_losses": losses}

    def _write(self, model: "Summarizer", table: RowTable, positions: range, path: Path) -> None:
        from sumsift.language.devices import autocast, default_batch_tokens

        rows, device = table.take(positions), str(model.device)
        with autocast(device):
            found = model.represent(rows, self.batch_tokens or default_batch_tokens(device))
        write_vectors(path, [row.id for row in rows], found)
