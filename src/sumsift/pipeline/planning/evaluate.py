"""evaluate, second half: the scores of each system's summaries."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import Field, ValidationInfo, field_validator

from sumsift.errors import InputError
from sumsift.metrics.catalog import METRICS, MetricModels, MetricName, Models
from sumsift.pipeline.planning.draft import Draft
from sumsift.pipeline.planning.fields import Several, absolute_if_folder
from sumsift.pipeline.planning.summarize import SummarizeSection
from sumsift.pipeline.stages.score import Score
from sumsift.pipeline.stages.summarize import TestRows
from sumsift.pipeline.task import Ref


class EvaluateSection(SummarizeSection):
    metrics: Several[MetricName] = Field(("rouge", "bertscore"), min_length=1)
    """What each summary is scored by."""
    models: MetricModels = MetricModels()

    @field_validator("metrics")
    @classmethod
    def _judge_quality(cls, metrics: tuple[MetricName, ...]) -> tuple[MetricName, ...]:
        if "surface" in metrics:
            raise ValueError("surface is always measured, so leave it out")
        return metrics

    @field_validator("models")
    @classmethod
    def _anchor(cls, models: MetricModels, info: ValidationInfo) -> MetricModels:
        return MetricModels(**{role: absolute_if_folder(name, info) for role, name in models})


@dataclass(frozen=True)
class EvaluatePlan:
    draft: Draft
    rows: TestRows
    section: EvaluateSection

    @cached_property
    def models(self) -> dict[MetricName, Models]:
        """By metric. Length and novelty are always measured, as they explain the other scores."""
        metrics: tuple[MetricName, ...] = (*self.section.metrics, "surface")
        return {name: self.section.models.resolve(name, self.draft.model) for name in metrics}

    def primary_metric(self, wanted: str | None) -> str:
        scores = [score for name in self.section.metrics for score in METRICS[name].scores]
        if wanted and wanted not in scores:
            raise InputError(
                f"report.primary_metric is {wanted!r}, which evaluate.metrics does not give. "
                f"Choose one of {', '.join(scores)}."
            )
        return wanted or scores[0]

    def scores(self, label: str, summaries: Ref) -> tuple[Ref, ...]:
        tasks = (
            Score(
                arm=label,
                rows=self.rows,
                summaries=summaries,
                metric=metric,
                metric_revision=METRICS[metric].revision,
                models=models,
                resources=self.draft.team(self.section),
            )
            for metric, models in self.models.items()
        )
        return tuple(map(self.draft.add, tasks))
