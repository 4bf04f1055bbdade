"""What proxy training and fine-tuning share: one loop, its checkpoints, and the saved model."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sumsift.corpus.row_files import RowTable
from sumsift.corpus.rows import Row
from sumsift.language.models import Model
from sumsift.pipeline.task import Facts, Ref, Task
from sumsift.pipeline.work import Work
from sumsift.summarizers.architectures import Architecture
from sumsift.summarizers.settings import Regularization, TextSettings
from sumsift.training.settings import TrainingSettings

if TYPE_CHECKING:
    from sumsift.training.trainer import Trainer

HISTORY = "history.json"


class Train(Task):
    split: Ref
    model: Architecture | Model
    text: TextSettings
    regularization: Regularization
    training: TrainingSettings
    seed: int

    @contextmanager
    def looping(self, work: Work, rows: RowTable, steps: int) -> Iterator["Loop"]:
        """A loop at the step where the last attempt left off. It leaves history.json behind."""
        from sumsift.summarizers.loading import load_summarizer, starting_model
        from sumsift.training.trainer import Trainer

        start = starting_model(self.model, rows, self.text, self.seed, work.scratch / "start")
        model = load_summarizer(start, self.text, self.regularization)
        trainer = Trainer(model, rows, self.training, steps=steps, seed=self.seed, team=work.team)
        held_out = RowTable(work.file(self.split, "validation.parquet"), work.scratch)
        validation = held_out.sample(self.training.validation_rows)
        with closing(trainer.engine):
            work.restore_state(trainer.restore)
            yield Loop(work, trainer, validation, start, self.text, trainer.steps_taken)
        if work.team.leads:
            (work.out / HISTORY).write_text(trainer.history.model_dump_json())


@dataclass(frozen=True)
class Loop:
    """Every member of the team makes the same calls in the same order."""

    work: Work
    trainer: "Trainer"
    validation: Sequence[Row]
    start: Model
    text: TextSettings
    resumed_at_step: int

    def train_until(self, last_step: int) -> None:
        trainer, settings = self.trainer, self.trainer.settings
        saved_at = time.monotonic()
        for step in range(trainer.steps_taken + 1, last_step + 1):
            tokens_before = trainer.history.tokens_seen
            loss = trainer.take_step()
            tokens = trainer.history.tokens_seen - tokens_before
            self.work.progress.count(settings.batch_size, tokens, loss)
            self.work.progress(step, trainer.steps, f"loss {loss:.3f}")
            if step % (settings.validate_every_steps or last_step) == 0 or step == last_step:
                trainer.validate(self.validation)
            due = time.monotonic() - saved_at >= 60 * settings.checkpoint_minutes
            if self.work.team.agree(due) and step < last_step:
                self.checkpoint()
                saved_at = time.monotonic()

    def checkpoint(self) -> None:
        self.work.save_state(self.trainer.steps_taken, self.trainer.save)

    def save_model(self, folder: Path) -> None:
        from sumsift.summarizers.loading import load_summarizer

        weights = self.trainer.tensors()
        if self.work.team.leads:
            # A fresh model, as the trained one may be in shards or in bf16.
            exported = load_summarizer(self.start, self.text)
            exported.load_state_dict(weights, strict=False)
            exported.save(folder)

    @property
    def facts(self) -> Facts:
        trainer = self.trainer
        return {
            "steps": trainer.steps_taken,
            "rows": len(trainer.rows),
            "rows_seen": trainer.steps_taken * trainer.settings.batch_size,
            "tokens_seen": trainer.history.tokens_seen,
            "validation_loss": trainer.history.validation[trainer.steps_taken],
            "resumed_at_step": self.resumed_at_step,
            "engine": trainer.engine.name,
            "precision": trainer.precision,
        }


def stored_model(work: Work, ref: Ref, subfolder: str) -> Model:
    return Model(name=str(work.folder(ref, subfolder)), revision=ref.key, seq2seq=True)
