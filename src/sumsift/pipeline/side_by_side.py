"""Reading several runs from their stores, to lay them side by side."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from sumsift.errors import InputError
from sumsift.paths import StrPath, scratch_folder
from sumsift.pipeline.job import Job
from sumsift.pipeline.job_file import load_job
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.stages.analyse import Analyse
from sumsift.pipeline.stages.bias import read_bias
from sumsift.pipeline.stages.report import RESULTS
from sumsift.report.results import ArmResult, Results
from sumsift.report.side_by_side import ArmScores, RunSummary
from sumsift.store.locations import is_remote


def compare_runs(runs: Iterable[StrPath], *, out: StrPath | None = None) -> list[RunSummary]:
    """Each run is its job file, or its folder `<store>/runs/<name>`. `out` gets an HTML page."""
    if out and Path(out).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{out} would hold a web page. Give a name that ends in .html.")
    summaries: list[RunSummary] = []
    for run in runs:
        summary = _summary(os.fspath(run))
        if any(earlier.name == summary.name for earlier in summaries):
            summary.name += f" ({len(summaries) + 1})"
        summaries.append(summary)
    if out:
        from sumsift.report.bias_section import render_side_by_side

        try:
            Path(out).parent.mkdir(parents=True, exist_ok=True)
            Path(out).write_text(render_side_by_side(summaries), encoding="utf-8")
        except OSError as error:
            raise InputError(f"Cannot write {out}: {error.strerror}. Check the path.") from error
    return summaries


def _summary(run: str) -> RunSummary:
    store, plan = Plan.at(_folder_of(run))
    tasks = plan.by_key.items()
    analyses = (store.artifacts.find(key) for key, each in tasks if isinstance(each, Analyse))
    if not isinstance(plan.job, Job) or (analysis := next(analyses, None)) is None:
        raise InputError(
            f"{run} has no bias analysis. Run it at least --until cluster, with cluster among "
            "select.methods and cluster.analyse on."
        )
    represent = (store.artifacts.get(key) for key, each in tasks if each.stage == "represent")
    with scratch_folder() as scratch:
        arms = []
        if report := store.artifacts.find(plan.keys[-1]):
            results = report.fetch(RESULTS, scratch).read_bytes()
            arms = Results.from_bytes(results, report.uri(RESULTS)).arms
        return RunSummary(
            name=plan.job.name,
            bias=read_bias(analysis, scratch).without_text(),
            represent_seconds=sum(each.manifest.device_seconds for each in represent),
            finetune_model=Path(plan.job.finetune.model).name,
            arms=_over_seeds(arms),
        )


def _folder_of(run: str) -> str:
    if is_remote(run) or not Path(run).is_file():
        return run
    job = load_job(run)
    return f"{job.store.rstrip('/')}/runs/{job.name}"


def _over_seeds(arms: list[ArmResult]) -> list[ArmScores]:
    groups = defaultdict(list)
    for arm in arms:
        groups[arm.method, arm.rows].append(arm)
    return [
        ArmScores(
            method=method,
            rows=rows,
            metrics={name: fmean(arm.metrics[name] for arm in it) for name in it[0].metrics},
            training_seconds=fmean(arm.training_seconds for arm in it),
        )
        for (method, rows), it in groups.items()
    ]
