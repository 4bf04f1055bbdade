"""finetune: a model for each arm."""

from pydantic import Field

from sumsift.language.models import Model
from sumsift.pipeline.planning.corpus import CorpusPlan
from sumsift.pipeline.planning.draft import Draft
from sumsift.pipeline.planning.select import Arm
from sumsift.pipeline.planning.trainable import (
    ModelChoice,
    TrainableSection,
    chosen_model,
    fitted_text,
    training_fields,
    writing,
)
from sumsift.pipeline.stages.finetune import Finetune
from sumsift.pipeline.task import Ref
from sumsift.summarizers.architectures import Architecture
from sumsift.summarizers.settings import TextSettings


class FinetuneSection(TrainableSection):
    model: ModelChoice = "facebook/bart-base"
    """An architecture, or a seq2seq model: a name on the Hugging Face hub, or a folder."""
    steps: int = Field(500, ge=1)
    """Optimizer steps of every subset arm, whatever its budget."""
    full_epochs: float = Field(1, ge=1)
    """The `full` arm trains for this many epochs, and for no fewer steps than a subset."""


class FinetunePlan:
    def __init__(self, draft: Draft, corpus: CorpusPlan, section: FinetuneSection) -> None:
        self._draft, self._corpus, self._section = draft, corpus, section
        self.base_model = chosen_model(draft, section, "finetune")
        if isinstance(self.base_model, Model):
            writing(self.base_model, "finetune.model")

    def text(self, model: Architecture | Model) -> TextSettings:
        return fitted_text(self._section, "finetune", model)

    def model(self, arm: Arm, subset: Ref) -> Ref:
        return self._draft.add(
            Finetune(
                arm=str(arm),
                subset=subset,
                split=self._corpus.split,
                seed=arm.seed,
                steps=self._section.steps,
                min_epochs=self._section.full_epochs if arm.method == "full" else 0,
                **training_fields(self._draft, self._section, "finetune", self.base_model),
            )
        )
