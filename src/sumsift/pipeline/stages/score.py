"""evaluate, second half: one metric's scores for one system's summaries."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Literal

import pyarrow as pa
import pyarrow.parquet as pq

from sumsift.corpus.rows import Row
from sumsift.language.models import Model
from sumsift.metrics.catalog import METRICS, MetricName
from sumsift.metrics.sample import Sample
from sumsift.pipeline.stages.summarize import TestRows, read_shards
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work


class Score(Task):
    """Writes scores/*.parquet, row for row with the summaries."""

    kind: Literal["score"] = "score"
    stage: ClassVar[Stage] = "evaluate"
    revision: ClassVar[int] = 1

    rows: TestRows
    summaries: Ref
    metric: MetricName
    metric_revision: int
    models: dict[str, Model]

    @property
    def title(self) -> str:
        return f"{self.metric} {self.arm}"

    @property
    def uses_device(self) -> bool:
        return bool(self.models)

    def run(self, work: Work) -> Facts:
        table = read_shards(work, self.summaries, "summaries").to_pydict()
        summaries = dict(zip(table["id"], table["summary"], strict=True))
        scorer = METRICS[self.metric].load(self.models, work.team.device)

        def write(rows: Sequence[Row], path: Path) -> None:
            scores = scorer([Sample(summaries[row.id], row.references, row.source) for row in rows])
            scored = [{"id": row.id, **each} for row, each in zip(rows, scores, strict=True)]
            pq.write_table(pa.Table.from_pylist(scored), path)

        work.write_shards("scores", self.rows.shards(work), write)
        return {"models": {role: model.name for role, model in self.models.items()}}
