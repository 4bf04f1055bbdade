"""select: a kind of task for each method, whose fields declare what that method needs."""

from abc import abstractmethod
from itertools import compress
from typing import ClassVar, Literal

import numpy as np
import pyarrow.parquet as pq

from sumsift.corpus.row_files import read_rows, write_rows
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.selection.budget import Budget, budget_rows
from sumsift.selection.picks import Positions, pick_across_clusters, pick_at_random
from sumsift.selection.settings import Quotas

SUBSET = "subset.parquet"


class Select(Task):
    """Writes subset.parquet, in the order of the pool."""

    stage: ClassVar[Stage] = "select"

    split: Ref

    @property
    def title(self) -> str:
        return f"select {self.arm}"

    @abstractmethod
    def pick(self, work: Work, pool_rows: int) -> Positions: ...

    def run(self, work: Work) -> Facts:
        chosen = np.zeros(work.artifact(self.split).facts["rows"]["train"], dtype=bool)
        chosen[self.pick(work, len(chosen))] = True
        pool = read_rows(work.file(self.split, "train.parquet"))
        rows = write_rows(compress(pool, chosen), work.out / SUBSET)
        return {"rows": rows, "note": f"{rows:,} of {len(chosen):,} rows"}


class SelectFull(Select):
    kind: Literal["select-full"] = "select-full"
    revision: ClassVar[int] = 1

    def pick(self, work: Work, pool_rows: int) -> Positions:
        return np.arange(pool_rows)


class SelectSome(Select):
    budget: Budget
    seed: int

    def check_pool(self, rows: int) -> None:
        budget_rows(self.budget, rows)


class SelectRandom(SelectSome):
    kind: Literal["select-random"] = "select-random"
    revision: ClassVar[int] = 1

    def pick(self, work: Work, pool_rows: int) -> Positions:
        return pick_at_random(pool_rows, budget_rows(self.budget, pool_rows), self.seed)


class SelectByCluster(SelectSome):
    kind: Literal["select-cluster"] = "select-cluster"
    revision: ClassVar[int] = 1

    clusters: Ref
    quotas: Quotas

    def pick(self, work: Work, pool_rows: int) -> Positions:
        with pq.ParquetFile(work.file(self.clusters, "clusters.parquet")) as file:
            table = file.read()
        return pick_across_clusters(
            table["cluster"].to_numpy(),
            table["similarity"].to_numpy(),
            budget_rows(self.budget, pool_rows),
            self.quotas,
            self.seed,
        )
