"""Resolving a job into its tasks. Missing files and models come to light here."""

import re
from typing import Any

from sumsift.pipeline.job import Job
from sumsift.pipeline.planning.corpus import CorpusPlan
from sumsift.pipeline.planning.draft import Draft
from sumsift.pipeline.planning.evaluate import EvaluatePlan
from sumsift.pipeline.planning.finetune import FinetunePlan
from sumsift.pipeline.planning.represent import RepresentPlan
from sumsift.pipeline.planning.select import Arm, SelectPlan
from sumsift.pipeline.planning.summarize import SummarizePlan
from sumsift.pipeline.stages.groups import GroupRows
from sumsift.pipeline.stages.report import Report
from sumsift.pipeline.systems import System, TrainedSystem
from sumsift.pipeline.task import Task
from sumsift.store.digests import Digests


def plan_tasks(job: Job, digests: Digests) -> list[Task]:
    draft = Draft(digests, job.device)
    corpus = CorpusPlan(draft, job.corpus)
    represent = RepresentPlan(draft, corpus, job.represent, job.cluster)
    select = SelectPlan(draft, corpus, represent, job.select)
    finetune = FinetunePlan(draft, corpus, job.finetune)
    summarize = SummarizePlan(draft, corpus, represent, finetune, job.evaluate)
    evaluate = EvaluatePlan(draft, summarize.rows, job.evaluate)

    def trained(arm: Arm) -> TrainedSystem:
        subset = select.subset(arm)
        model = finetune.model(arm, subset)
        summaries = summarize.of_model(str(arm), model)
        return TrainedSystem(
            name=str(arm),
            method=arm.method,
            seed=arm.seed,
            subset=subset,
            model=model,
            split=corpus.split,
            summaries=summaries,
            scores=evaluate.scores(str(arm), summaries),
        )

    def baseline(name: str) -> System:
        label = _without_paths(name)
        if [*map(_without_paths, job.evaluate.baselines)].count(label) > 1:
            label += f" ({job.evaluate.baselines.index(name) + 1})"
        summaries = summarize.of_baseline(label, name)
        return System(name=label, summaries=summaries, scores=evaluate.scores(label, summaries))

    arms = tuple(map(trained, job.select.arms()))
    draft.add(
        Report(
            name=job.name,
            rows=summarize.rows,
            clusters=represent.reported,
            screening=select.screening,
            groups=tuple(
                draft.add(GroupRows(split=corpus.split, column=column))
                for column in job.report.kept_by
            ),
            arms=arms,
            baselines=tuple(map(baseline, job.evaluate.baselines)),
            primary_metric=evaluate.primary_metric(job.report.primary_metric),
            tolerated_loss=job.report.tolerated_loss,
            include_text=job.report.include_text,
            examples=job.report.examples,
            metric_models={
                role: _without_paths(model.name)
                for models in evaluate.models.values()
                for role, model in models.items()
            },
            settings=_without_paths(job.keyed()),
        )
    )
    return draft.tasks


def _without_paths(value: Any) -> Any:
    """`value` with each path or address cut to its last part, as it goes into a key."""
    if isinstance(value, dict):
        return {name: _without_paths(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_without_paths(item) for item in value]
    if isinstance(value, str) and re.match(r"/|\w:\\|\w+://", value):
        return re.split(r"[/\\]", value.partition("?")[0].rstrip("/"))[-1]
    return value
