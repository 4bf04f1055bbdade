"""finetune: train a model on one arm's subset."""

import math
from typing import ClassVar, Literal

from sumsift.corpus.row_files import RowTable
from sumsift.pipeline.stages.select import SUBSET
from sumsift.pipeline.stages.train import Train
from sumsift.pipeline.task import Facts, Ref, Stage
from sumsift.pipeline.work import Work

MODEL = "model"


class Finetune(Train):
    """Writes model/, which holds settings, vocabulary and safetensors, and history.json."""

    kind: Literal["finetune"] = "finetune"
    stage: ClassVar[Stage] = "finetune"
    revision: ClassVar[int] = 2

    subset: Ref
    steps: int
    min_epochs: float = 0
    """Raises `steps` to what this many epochs take."""

    def run(self, work: Work) -> Facts:
        rows = RowTable(work.file(self.subset, SUBSET), work.scratch)
        steps = max(self.steps, math.ceil(self.min_epochs * len(rows) / self.training.batch_size))
        with self.looping(work, rows, steps) as loop:
            loop.train_until(steps)
            loop.save_model(work.out / MODEL)
        note = f"{steps:,} steps, validation loss {loop.facts['validation_loss']:.3f}"
        return {**loop.facts, "note": note}
