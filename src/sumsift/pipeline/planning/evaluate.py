"""evaluate, second half: the scores of each system's summaries."""

from dataclasses import dataclass

from pydantic import Field, ValidationInfo, field_validator

from sumsift.metrics.catalog import METRICS, MetricModels, MetricName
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

    @field_validator("models")
    @classmethod
    def _anchor(cls, models: MetricModels, info: ValidationInfo) -> MetricModels:
        return MetricModels(**{role: absolute_if_folder(name, info) for role, name in models})


@dataclass(frozen=True)
class EvaluatePlan:
    draft: Draft
    rows: TestRows
    section: EvaluateSection

    def scores(self, label: str, summaries: Ref) -> tuple[Ref, ...]:
        names = dict(self.section.models)
        tasks = (
            Score(
                arm=label,
                rows=self.rows,
                summaries=summaries,
                metric=metric,
                metric_revision=METRICS[metric].revision,
                models={role: self.draft.model(names[role]) for role in METRICS[metric].roles},
                resources=self.draft.team(self.section),
            )
            for metric in self.section.metrics
        )
        return tuple(map(self.draft.add, tasks))
