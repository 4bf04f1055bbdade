"""The arms and baselines of a report, and reading their figures from the store."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sumsift.pipeline.stages.finetune import MODEL
from sumsift.pipeline.stages.select import SUBSET
from sumsift.pipeline.stages.summarize import read_shards
from sumsift.pipeline.task import Ref
from sumsift.pipeline.work import Work
from sumsift.report.results import ArmResult, Scored
from sumsift.settings import Settings


def row_scores(rows: pa.Table) -> dict[str, NDArray[np.float64]]:
    scores = (field.name for field in rows.schema if pa.types.is_floating(field.type))
    return {name: rows[name].to_numpy() for name in scores}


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

    def scored(self, rows: pa.Table) -> Scored:
        flags = (field.name for field in rows.schema if pa.types.is_boolean(field.type))
        return Scored(
            name=self.name,
            metrics={name: values.mean() for name, values in row_scores(rows).items()},
            counts={name: sum(rows[name].to_pylist()) for name in flags},
        )


class TrainedSystem(System):
    method: str
    seed: int
    subset: Ref
    model: Ref
    split: Ref

    def result(self, rows: pa.Table, work: Work) -> ArmResult:
        subset, model = work.artifact(self.subset), work.artifact(self.model)
        # Every arm needs the corpus prepared, so that is nobody's cost.
        charged = _with_inputs(self.subset, work).items() - _with_inputs(self.split, work).items()
        return ArmResult(
            **dict(self.scored(rows)),
            method=self.method,
            budget=None if self.method == "full" else subset.facts["rows"],
            seed=self.seed,
            rows=subset.facts["rows"],
            steps=model.facts["steps"],
            rows_seen=model.facts["rows_seen"],
            validation_loss=model.facts["validation_loss"],
            device=model.manifest.device,
            training_seconds=model.manifest.device_seconds,
            selection_seconds=0 if self.method == "full" else sum(each for _, each in charged),
            subset=subset.path(SUBSET),
            model=model.path(MODEL),
        )


def _with_inputs(ref: Ref, work: Work) -> dict[str, float]:
    """The device-seconds of an artifact and of all that it was made from, by key."""
    seconds: dict[str, float] = {}
    waiting = [ref.key]
    while waiting:
        if (key := waiting.pop()) not in seconds:
            manifest = work.store.artifacts.get(key).manifest
            seconds[key] = manifest.device_seconds
            waiting += manifest.inputs
    return seconds
