"""cluster: group the training pool's vectors."""

from typing import ClassVar, Literal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sumsift.errors import InputError
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.vector_files import map_vectors
from sumsift.pipeline.work import Work
from sumsift.selection.settings import ClusterSettings, Space


class Cluster(Task):
    """Writes clusters.parquet, in the order of the pool, and centres.npy."""

    kind: Literal["cluster"] = "cluster"
    stage: ClassVar[Stage] = "cluster"
    revision: ClassVar[int] = 1

    split: Ref
    vectors: tuple[Ref, ...]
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

        shards = (shard for part in self.vectors for shard in work.files(part, "vectors"))
        in_pool = np.load(work.file(self.split, "in_pool.npy"))
        vectors = map_vectors(shards, self.space, in_pool, work.scratch / "vectors")
        found = cluster(vectors, self.settings, work.progress)

        with pq.ParquetFile(work.file(self.split, "train.parquet")) as pool:
            ids = pool.read(columns=["id"])["id"]
        table = pa.table({"id": ids, "cluster": found.labels, "similarity": found.similarity})
        pq.write_table(table, work.out / "clusters.parquet")
        np.save(work.out / "centres.npy", found.centres)
        k = len(found.centres)
        return {
            "space": self.space,
            "k": k,
            "k_given": self.settings.k is not None,
            "sizes": np.bincount(found.labels, minlength=k).tolist(),
            "sweep": [point.model_dump() for point in found.sweep],
            "faiss_gpu": faiss_has_gpu(),
            "note": f"k = {k}",
        }
