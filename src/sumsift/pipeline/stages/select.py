"""select: a kind of task for each method, whose fields declare what that method needs."""

from abc import abstractmethod
from itertools import compress
from typing import ClassVar, Literal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sumsift.corpus.row_files import read_rows, read_table, write_rows
from sumsift.pipeline.pool_vectors import PoolVectors
from sumsift.pipeline.stages.cluster import Clustered, read_clusters
from sumsift.pipeline.stages.screen import read_screening
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.selection.budget import Budget, budget_rows
from sumsift.selection.choice import Choice, mask_of
from sumsift.selection.picks import pick_across_clusters, pick_at_random
from sumsift.selection.semdedup import semdedup
from sumsift.selection.settings import Quotas
from sumsift.selection.sift import sift

SUBSET = "subset.parquet"
DECISIONS = "decisions.parquet"


class Select(Task):
    """Writes subset.parquet, and decisions.parquet for every row, in the order of the pool."""

    stage: ClassVar[Stage] = "select"
    revision: ClassVar[int] = 2

    split: Ref

    @property
    def title(self) -> str:
        return f"select {self.arm}"

    @abstractmethod
    def pick(self, work: Work, pool_rows: int) -> Choice: ...

    def run(self, work: Work) -> Facts:
        pool = work.file(self.split, "train.parquet")
        ids = read_table(pool, "id")["id"]
        choice = self.pick(work, len(ids))
        kept = mask_of(choice.positions, len(ids))
        rows = write_rows(compress(read_rows(pool), kept), work.out / SUBSET)
        decisions = {"id": ids, "kept": kept, "reason": choice.reasons, **choice.details}
        pq.write_table(pa.table(decisions), work.out / DECISIONS)
        return {"rows": rows, "note": f"{rows:,} of {len(ids):,} rows"}


def read_kept(work: Work, subset: Ref) -> NDArray[np.bool_]:
    kept: NDArray[np.bool_] = read_table(work.file(subset, DECISIONS), "kept")["kept"].to_numpy()
    return kept


class SelectFull(Select):
    kind: Literal["select-full"] = "select-full"

    def pick(self, work: Work, pool_rows: int) -> Choice:
        return Choice(np.arange(pool_rows), np.full(pool_rows, "all are kept", dtype=object))


class SelectSome(Select):
    budget: Budget

    def check_pool(self, rows: int) -> None:
        budget_rows(self.budget, rows)

    def pick(self, work: Work, pool_rows: int) -> Choice:
        return self.pick_some(work, pool_rows, budget_rows(self.budget, pool_rows))

    @abstractmethod
    def pick_some(self, work: Work, pool_rows: int, budget: int) -> Choice: ...


class SelectRandom(SelectSome):
    kind: Literal["select-random"] = "select-random"

    seed: int

    def pick_some(self, work: Work, pool_rows: int, budget: int) -> Choice:
        return pick_at_random(pool_rows, budget, self.seed)


class SelectByCluster(SelectSome):
    kind: Literal["select-cluster"] = "select-cluster"

    clusters: Ref
    quotas: Quotas
    seed: int

    def pick_some(self, work: Work, pool_rows: int, budget: int) -> Choice:
        clusters = read_clusters(work, self.clusters)
        return pick_across_clusters(clusters, budget, self.quotas, self.seed)


class SelectBySift(SelectSome):
    kind: Literal["select-sift"] = "select-sift"
    revision: ClassVar[int] = 3

    pool: Clustered
    screening: Ref
    seed: int

    def pick_some(self, work: Work, pool_rows: int, budget: int) -> Choice:
        labels, screening = self.pool.read(work).labels, read_screening(work, self.screening)
        return sift(self.pool.matrix(work), labels, screening, budget, self.seed)


class SelectBySemDeDup(SelectSome):
    kind: Literal["select-semdedup"] = "select-semdedup"

    pool: Clustered

    def pick_some(self, work: Work, pool_rows: int, budget: int) -> Choice:
        return semdedup(self.pool.matrix(work), self.pool.read(work), budget)


class SelectByTrajectory(SelectSome):
    kind: Literal["select-trajectory"] = "select-trajectory"

    exports: PoolVectors
    seed: int

    def pick_some(self, work: Work, pool_rows: int, budget: int) -> Choice:
        from sumsift.selection.trajectory import by_trajectory

        losses = [self.exports.matrix(work, "loss", epoch) for epoch in self.exports.epochs(work)]
        return by_trajectory(np.hstack(losses), budget, self.seed)
