"""cluster: group the training pool's vectors."""

from typing import ClassVar, Literal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sumsift.corpus.row_files import read_table
from sumsift.errors import InputError
from sumsift.pipeline.pool_vectors import PoolVectors
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.selection.clusters import Clusters
from sumsift.selection.settings import ClusterSettings, Space
from sumsift.selection.vectors import Matrix
from sumsift.settings import Settings


class Cluster(Task):
    """Writes clusters.parquet, in the order of the pool, and centres.npy."""

    kind: Literal["cluster"] = "cluster"
    stage: ClassVar[Stage] = "cluster"
    revision: ClassVar[int] = 1

    vectors: PoolVectors
    space: Space
    settings: ClusterSettings

    def check_pool(self, rows: int) -> None:
        if self.settings.k and self.settings.k > rows:
            raise InputError(
                f"cluster.k is {self.settings.k}, but the training pool has {rows} rows. Lower it."
            )

    def run(self, work: Work) -> Facts:
        from sumsift.selection.clustering import cluster
        from sumsift.selection.kmeans import faiss_has_gpu

        vectors = self.vectors.matrix(work, self.space, self.vectors.epochs(work)[-1])
        found = cluster(vectors, self.settings, work.progress)

        ids = read_table(work.file(self.vectors.split, "train.parquet"), "id")["id"]
        labels, similarity = found.clusters
        table = pa.table({"id": ids, "cluster": labels, "similarity": similarity})
        pq.write_table(table, work.out / "clusters.parquet")
        np.save(work.out / "centres.npy", found.centres)
        k = len(found.centres)
        return {
            "space": self.space,
            "k": k,
            "k_given": self.settings.k is not None,
            "sizes": np.bincount(labels, minlength=k).tolist(),
            "sweep": [point.model_dump() for point in found.sweep],
            "faiss_gpu": faiss_has_gpu(),
            "note": f"k = {k} by {self.space}",
        }


def read_clusters(work: Work, ref: Ref) -> Clusters:
    table = read_table(work.file(ref, "clusters.parquet"), "cluster", "similarity")
    return Clusters(table["cluster"].to_numpy(), table["similarity"].to_numpy())


class Clustered(Settings):
    """The pool's vectors in one space, with their clusters."""

    vectors: PoolVectors
    space: Space
    clusters: Ref

    def matrix(self, work: Work) -> Matrix:
        return self.vectors.matrix(work, self.space, self.vectors.epochs(work)[-1])

    def read(self, work: Work) -> Clusters:
        return read_clusters(work, self.clusters)
