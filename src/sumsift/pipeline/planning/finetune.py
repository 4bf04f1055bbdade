"""finetune: a model for each arm."""

from importlib.util import find_spec

from pydantic import Field

from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.pipeline.planning.corpus import CorpusPlan
from sumsift.pipeline.planning.draft import Draft, fitted
from sumsift.pipeline.planning.fields import ModelName
from sumsift.pipeline.planning.select import Arm
from sumsift.pipeline.stages.finetune import Finetune
from sumsift.pipeline.task import Ref
from sumsift.runtime.resources import WorkerSettings
from sumsift.summarizers.settings import Regularization, TextSettings
from sumsift.training.settings import TrainingSettings


class FinetuneSection(WorkerSettings, TrainingSettings, Regularization, TextSettings):
    model: ModelName = "facebook/bart-base"
    """A seq2seq model: a name on the Hugging Face hub, or a folder."""
    steps: int = Field(500, ge=1)
    """Optimizer steps of every subset arm, whatever its budget."""
    full_epochs: float = Field(1, ge=1)
    """The `full` arm trains for this many epochs, and for no fewer steps than a subset."""


class FinetunePlan:
    def __init__(self, draft: Draft, corpus: CorpusPlan, section: FinetuneSection) -> None:
        if section.engine == "deepspeed" and not find_spec("deepspeed"):
            raise InputError(
                "DeepSpeed is not installed: it needs Linux. Set finetune.engine: auto."
            )
        self._draft, self._corpus, self._section = draft, corpus, section
        self.base_model = self.summarizer(section.model, "finetune.model")

    def summarizer(self, name: str, setting: str) -> Model:
        model = self._draft.model(name)
        if not model.seq2seq:
            raise InputError(
                f"{setting}: {name} is not a seq2seq model, so it cannot write summaries. "
                "Choose one that is, such as facebook/bart-base."
            )
        return model

    def text(self, model: Model) -> TextSettings:
        names = TextSettings.model_fields
        limits = {name: fitted(self._section, f"finetune.{name}", model) for name in names}
        return TextSettings(**limits)

    def model(self, arm: Arm, subset: Ref) -> Ref:
        return self._draft.add(
            Finetune(
                arm=str(arm),
                subset=subset,
                split=self._corpus.split,
                model=self.base_model,
                text=self.text(self.base_model),
                regularization=self._section.narrow(Regularization),
                training=self._section.narrow(TrainingSettings),
                seed=arm.seed,
                steps=self._section.steps,
                min_epochs=self._section.full_epochs if arm.method == "full" else 0,
                resources=self._draft.team(self._section),
            )
        )
