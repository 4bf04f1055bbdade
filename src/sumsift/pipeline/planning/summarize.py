"""evaluate, first half: the summaries of each arm and baseline."""

from dataclasses import dataclass

from pydantic import Field

from sumsift.errors import InputError
from sumsift.language.models import Model, Precision
from sumsift.pipeline.planning.corpus import CorpusPlan
from sumsift.pipeline.planning.draft import Draft, fitted
from sumsift.pipeline.planning.fields import ModelName, Several
from sumsift.pipeline.planning.finetune import FinetunePlan
from sumsift.pipeline.planning.represent import RepresentPlan
from sumsift.pipeline.planning.trainable import token_limits, writing
from sumsift.pipeline.stages.summarize import Generate, Lead, Proxy, TestRows
from sumsift.pipeline.task import Ref
from sumsift.runtime.resources import WorkerSettings
from sumsift.summarizers.architectures import Architecture
from sumsift.summarizers.settings import Decoding, TextSettings

LEAD = "lead-3"
UNTUNED = "untuned"
PROXY = "proxy"

# Muting is what lets PG-MMR read far more than it was trained on.
_PG_MMR_SOURCE_TOKENS = 4096


class SummarizeSection(WorkerSettings, Decoding):
    limit: int | None = Field(None, ge=1)
    """The most test rows. They are the same for every arm."""
    baselines: Several[ModelName] = (LEAD,)
    """`lead-3`, `untuned` (the model before fine-tuning), `proxy`, or any other seq2seq model."""
    max_source_tokens: int | None = Field(None, ge=8)
    """A longer source is cut. By default as in training, but PG-MMR reads at least 4,096."""
    precision: Precision = "auto"
    """Of generation. `auto` is bf16 on a GPU that has it, otherwise fp32."""
    batch_tokens: int | None = Field(None, ge=1)
    """The most padded tokens in one batch of generation. By default it suits the device."""


@dataclass(frozen=True)
class SummarizePlan:
    draft: Draft
    corpus: CorpusPlan
    represent: RepresentPlan
    finetune: FinetunePlan
    section: SummarizeSection

    @property
    def rows(self) -> TestRows:
        return TestRows(split=self.corpus.split, limit=self.section.limit)

    def of_baseline(self, label: str, name: str) -> Ref:
        if name == LEAD:
            resources = self.draft.team(self.section)
            return self.draft.add(Lead(arm=label, rows=self.rows, resources=resources))
        if name == PROXY:
            training = self.represent.proxy
            proxy = Proxy(training=self.draft.add(training), decode_as=self.represent.stands_for)
            return self._generate(label, proxy, self.represent.model, training.text)
        if name != UNTUNED:
            return self.of_model(label, writing(self.draft.model(name), "evaluate.baselines"))
        if isinstance(self.finetune.base_model, Architecture):
            raise InputError(
                f"evaluate.baselines: {self.finetune.base_model.name} is built during training, "
                "so it has no untuned model to score. Leave out untuned."
            )
        return self.of_model(label, self.finetune.base_model)

    def of_model(self, label: str, model: Ref | Model) -> Ref:
        writer = model if isinstance(model, Model) else self.finetune.base_model
        return self._generate(label, model, writer, self.finetune.text(writer))

    def _generate(
        self,
        label: str,
        model: Ref | Proxy | Model,
        writer: Architecture | Model,
        trained_on: TextSettings,
    ) -> Ref:
        source, summary = token_limits(writer)
        source_tokens = trained_on.max_source_tokens
        if self.section.max_source_tokens:
            source_tokens = fitted(self.section, "evaluate.max_source_tokens", source)
        elif isinstance(writer, Architecture) and writer.name == "pg-mmr":
            source_tokens = max(source_tokens, _PG_MMR_SOURCE_TOKENS)
        # The decoder's first position goes to its start token.
        max_tokens = fitted(self.section, "evaluate.max_tokens", summary, reserved=1)
        decoding = self.section.narrow(Decoding).model_copy(update={"max_tokens": max_tokens})
        return self.draft.add(
            Generate(
                arm=label,
                rows=self.rows,
                model=model,
                text=trained_on.model_copy(update={"max_source_tokens": source_tokens}),
                decoding=decoding,
                precision=self.section.precision,
                batch_tokens=self.section.batch_tokens,
                resources=self.draft.team(self.section),
            )
        )
