"""Clustering a file of vectors, in a process of its own where faiss and torch cannot share one."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sumsift.errors import SumsiftError
from sumsift.progress import Progress, unwatched
from sumsift.selection.settings import ClusterSettings

# On macOS each brings its own OpenMP, and the two crash. torch may be loaded later as well as
# sooner, so faiss never enters the caller's process there.
APART = sys.platform == "darwin"

Clusters = tuple[NDArray[np.int32], NDArray[np.float32]]
"""Each row's cluster, and its cosine to the centre."""


def find_clusters(vectors: Path, settings: ClusterSettings, progress: Progress) -> Clusters:
    if not APART:
        return _cluster(vectors, settings, progress)
    result = vectors.with_name("clusters.npz")
    command = [
        sys.executable,
        "-m",
        __name__,
        str(vectors),
        settings.model_dump_json(),
        str(result),
    ]
    if status := subprocess.run(command, check=False).returncode:
        raise SumsiftError(f"The process that clusters the rows ended with status {status}.")
    with np.load(result) as found:
        return found["labels"], found["similarity"]


def _cluster(vectors: Path, settings: ClusterSettings, progress: Progress = unwatched) -> Clusters:
    from sumsift.selection.clustering import cluster

    found = cluster(np.load(vectors, mmap_mode="r"), settings, progress)
    return found.labels, found.similarity


if __name__ == "__main__":
    labels, similarity = _cluster(
        Path(sys.argv[1]), ClusterSettings.model_validate_json(sys.argv[2])
    )
    np.savez(sys.argv[3], labels=labels, similarity=similarity)
