"""report: gather what the other tasks found."""

from typing import Any, ClassVar, Literal

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sumsift.pipeline.stages.finetune import MODEL
from sumsift.pipeline.stages.select import SUBSET
from sumsift.pipeline.stages.summarize import read_shards
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.report.comparisons import compare
from sumsift.report.results import ArmResult, BaselineResult, Results
from sumsift.settings import Settings
from sumsift.store.manifest import library_versions

PAGE = "report.html"
RESULTS = "results.json"


class System(Settings):
    """Anything whose summaries were scored."""

    name: str
    summaries: Ref
    scores: tuple[Ref, ...]

    def rows(self, work: Work) -> pa.Table:
        """Each test row's id, summary and scores."""
        columns = read_shards(work, self.summaries, "summaries").to_pydict()
        for ref in self.scores:
            columns |= read_shards(work, ref, "scores").to_pydict()
        return pa.table({"system": [self.name] * len(columns["id"]), **columns})


class TrainedSystem(System):
    method: str
    seed: int
    subset: Ref
    model: Ref


class Report(Task):
    """Writes results.json, report.html and rows.parquet (every summary with its scores)."""

    kind: Literal["report"] = "report"
    stage: ClassVar[Stage] = "report"
    revision: ClassVar[int] = 1

    name: str
    split: Ref
    clusters: tuple[Ref, ...]
    arms: tuple[TrainedSystem, ...]
    baselines: tuple[System, ...]
    settings: dict[str, Any]
    """What the report shows as the run's settings."""

    def run(self, work: Work) -> Facts:
        from sumsift.report.page import render_page

        rows = {system.name: system.rows(work) for system in (*self.arms, *self.baselines)}
        arms = [_arm_result(arm, _means(rows[arm.name]), work) for arm in self.arms]
        split = work.artifact(self.split).facts
        results = Results(
            name=self.name,
            arms=arms,
            baselines=[
                BaselineResult(name=system.name, metrics=_means(rows[system.name]))
                for system in self.baselines
            ],
            comparisons=compare(arms),
            corpus=split,
            test_rows=len(rows[self.arms[0].name]),
            clusterings=[work.artifact(ref).facts for ref in self.clusters],
            settings=self.settings,
            versions=library_versions(),
        )
        pq.write_table(pa.concat_tables(rows.values()), work.out / "rows.parquet")
        (work.out / RESULTS).write_text(results.model_dump_json(indent=2), encoding="utf-8")
        (work.out / PAGE).write_text(render_page(results), encoding="utf-8")
        return {}


def _means(rows: pa.Table) -> dict[str, float]:
    scores = (field.name for field in rows.schema if pa.types.is_floating(field.type))
    return {name: pc.mean(rows[name]).as_py() for name in scores}


def _arm_result(arm: TrainedSystem, metrics: dict[str, float], work: Work) -> ArmResult:
    subset, model = work.artifact(arm.subset), work.artifact(arm.model)
    return ArmResult(
        method=arm.method,
        budget=None if arm.method == "full" else subset.facts["rows"],
        seed=arm.seed,
        metrics=metrics,
        rows=subset.facts["rows"],
        steps=model.facts["steps"],
        rows_seen=model.facts["rows_seen"],
        validation_loss=model.facts["validation_loss"],
        device=model.manifest.device,
        training_seconds=model.manifest.device_seconds,
        subset=subset.path(SUBSET),
        model=model.path(MODEL),
    )
