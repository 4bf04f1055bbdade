"""report: gather what the other tasks found."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import Field

from sumsift.pipeline.stages.groups import read_groups
from sumsift.pipeline.stages.select import read_kept
from sumsift.pipeline.stages.summarize import TestRows
from sumsift.pipeline.systems import System, TrainedSystem, row_scores
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.report.results import ArmResult, Example, Group, Results
from sumsift.report.savings import find_savings
from sumsift.store.manifest import library_versions

PAGE = "report.html"
RESULTS = "results.json"
TABLES = "tables"

_MOST_EXAMPLE_CHARACTERS = 20_000


class Report(Task):
    """Writes results.json, report.html, tables/, and rows.parquet with every row's scores."""

    kind: Literal["report"] = "report"
    stage: ClassVar[Stage] = "report"
    revision: ClassVar[int] = 4

    name: str
    rows: TestRows
    clusters: tuple[Ref, ...]
    screening: Ref | None
    groups: tuple[Ref, ...]
    arms: tuple[TrainedSystem, ...]
    baselines: tuple[System, ...]
    primary_metric: str
    tolerated_loss: float | None
    include_text: bool
    examples: int
    metric_models: dict[str, str]
    settings: dict[str, Any]
    """What the report shows as the run's settings."""
    failed: dict[str, str] = Field(default_factory=dict)

    def without(self, reasons: Mapping[str, str]) -> Self:
        """Less the systems that need one of these keys, which it marks with the key's reason."""
        failed = {
            system.name: reasons[ref.key]
            for system in (*self.arms, *self.baselines)
            for ref in system.scores
            if ref.key in reasons
        }
        arms, baselines = (
            tuple(system for system in systems if system.name not in failed)
            for systems in (self.arms, self.baselines)
        )
        return self.model_copy(update={"arms": arms, "baselines": baselines, "failed": failed})

    def run(self, work: Work) -> Facts:
        from sumsift.report.page import render_page
        from sumsift.report.table_files import FORMATS
        from sumsift.report.tables import named_tables

        rows = {system.name: system.rows(work) for system in (*self.arms, *self.baselines)}
        results = self._results(work, rows)
        files = {RESULTS: results.to_bytes().decode(), PAGE: render_page(results)}
        for name, table in named_tables(results).items():
            files |= {f"{TABLES}/{name}.{end}": write(table) for end, write in FORMATS.items()}
        (work.out / TABLES).mkdir()
        for name, content in files.items():
            (work.out / name).write_bytes(content.encode())

        every_row = pa.concat_tables(rows.values(), promote_options="permissive")
        if not self.include_text:
            lists = [field.name for field in every_row.schema if pa.types.is_nested(field.type)]
            every_row = every_row.drop_columns(["summary", *lists])
        pq.write_table(every_row, work.out / "rows.parquet")
        return {}

    def _results(self, work: Work, rows: Mapping[str, pa.Table]) -> Results:
        from sumsift.pipeline.stages.bias import gather_bias
        from sumsift.report.comparisons import by_group, compare, stacked, summarize

        arms = [arm.result(rows[arm.name], work) for arm in self.arms]
        scores = {name: row_scores(table) for name, table in rows.items()}
        groups = by_group(arms, scores)
        comparisons = compare(groups, self.primary_metric, self.tolerated_loss)
        return Results(
            name=self.name,
            primary_metric=self.primary_metric,
            tolerated_loss=self.tolerated_loss,
            test_rows=len(rows[arms[0].name]),
            arms=arms,
            baselines=[system.scored(rows[system.name]) for system in self.baselines],
            failed=self.failed,
            systems=[
                *(summarize(*group, len(runs), stacked(runs)) for group, runs in groups.items()),
                *(summarize(each.name, None, 0, scores[each.name]) for each in self.baselines),
            ],
            comparisons=comparisons,
            savings=find_savings(arms, comparisons),
            corpus=work.artifact(self.rows.split).facts,
            dropped=work.artifact(self.screening).facts["dropped"] if self.screening else {},
            groups=self._groups(work, arms),
            bias=gather_bias(work, self.clusters, with_text=self.include_text),
            examples=self._examples(work, rows) if self.include_text else [],
            settings=self.settings,
            metric_models=self.metric_models,
            versions=library_versions(),
        )

    def _groups(self, work: Work, arms: Sequence[ArmResult]) -> list[Group]:
        seeds = defaultdict(list)
        for system, arm in zip(self.arms, arms, strict=True):
            if self.groups and arm.budget:
                seeds[f"{arm.method}/{arm.budget}"].append(read_kept(work, system.subset))
        kept = {name: np.mean(masks, axis=0) for name, masks in seeds.items()}
        columns = (read_groups(work, ref, kept, with_text=self.include_text) for ref in self.groups)
        return [group for column in columns for group in column]

    def _examples(self, work: Work, rows: Mapping[str, pa.Table]) -> list[Example]:
        test_rows = (row for shard in self.rows.shards(work) for row in shard)
        first_seed = [arm for arm in self.arms if arm.seed == self.arms[0].seed]
        shown = {system.name: rows[system.name] for system in (*first_seed, *self.baselines)}
        examples = []
        for at, row in sorted(enumerate(test_rows), key=lambda pair: pair[1].id)[: self.examples]:
            found = {name: table.slice(at, 1).to_pylist()[0] for name, table in shown.items()}
            examples.append(
                Example(
                    id=row.id,
                    source=row.source[:_MOST_EXAMPLE_CHARACTERS],
                    reference=row.summary,
                    summaries={name: each["summary"] for name, each in found.items()},
                    questions={
                        name: each.get("feqa_questions", []) for name, each in found.items()
                    },
                )
            )
        return examples
