"""finetune: train a model on one arm's subset."""

import math
import time
from contextlib import closing
from typing import TYPE_CHECKING, ClassVar, Literal

from sumsift.corpus.row_files import RowTable
from sumsift.language.models import Model
from sumsift.pipeline.stages.select import SUBSET
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.summarizers.settings import Regularization, TextSettings
from sumsift.training.settings import TrainingSettings

if TYPE_CHECKING:
    from sumsift.training.trainer import Trainer

MODEL = "model"


class Finetune(Task):
    """Writes model/, which `from_pretrained` opens, and history.json."""

    kind: Literal["finetune"] = "finetune"
    stage: ClassVar[Stage] = "finetune"
    revision: ClassVar[int] = 1

    subset: Ref
    split: Ref
    model: Model
    text: TextSettings
    regularization: Regularization
    training: TrainingSettings
    seed: int
    steps: int
    min_epochs: float = 0
    """Raises `steps` to what this many epochs take."""

    def run(self, work: Work) -> Facts:
        from sumsift.summarizers.pretrained import PretrainedSummarizer
        from sumsift.training.trainer import Trainer

        rows = RowTable(work.file(self.subset, SUBSET), work.scratch)
        steps = max(self.steps, math.ceil(self.min_epochs * len(rows) / self.training.batch_size))
        model = PretrainedSummarizer(self.model, self.text, self.regularization)
        trainer = Trainer(model, rows, self.training, steps=steps, seed=self.seed, team=work.team)
        with closing(trainer.engine):
            work.restore_state(trainer.restore)
            resumed_at = trainer.steps_taken
            self._train(trainer, work)
            weights = trainer.tensors()
        if work.team.leads:
            # A fresh model, as the trained one may be in shards or in bf16.
            exported = PretrainedSummarizer(self.model, self.text)
            exported.load_state_dict(weights, strict=False)
            exported.save(work.out / MODEL)
            (work.out / "history.json").write_text(trainer.history.model_dump_json())
        validation_loss = trainer.history.validation[steps]
        return {
            "steps": steps,
            "rows": len(rows),
            "rows_seen": steps * self.training.batch_size,
            "tokens_seen": trainer.history.tokens_seen,
            "validation_loss": validation_loss,
            "resumed_at_step": resumed_at,
            "engine": trainer.engine.name,
            "precision": trainer.precision,
            "note": f"{steps:,} steps, validation loss {validation_loss:.3f}",
        }

    def _train(self, trainer: "Trainer", work: Work) -> None:
        held_out = RowTable(work.file(self.split, "validation.parquet"), work.scratch)
        validation = held_out.sample(self.training.validation_rows)
        validate_every = self.training.validate_every_steps or trainer.steps
        saved_at = time.monotonic()
        for step in range(trainer.steps_taken + 1, trainer.steps + 1):
            loss = trainer.take_step()
            work.progress(step, trainer.steps, f"loss {loss:.3f}")
            if step % validate_every == 0 or step == trainer.steps:
                trainer.validate(validation)
            due = time.monotonic() - saved_at >= 60 * self.training.checkpoint_minutes
            if work.team.agree(due) and step < trainer.steps:
                work.save_state(step, trainer.save)
                saved_at = time.monotonic()
