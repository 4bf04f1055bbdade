"""Clustering a file of vectors, in a process of its own where faiss and torch cannot share one."""

import subprocess
import sys
from pathlib import Path

import numpy as np

from sumsift.errors import SumsiftError
from sumsift.progress import Progress, unwatched
from sumsift.selection.clusters import Clusters
from sumsift.selection.settings import ClusterSettings

# On macOS each brings its own OpenMP, and the two crash. torch may be loaded later as well as
# sooner, so faiss never enters the caller's process there.
APART = sys.platform == "darwin"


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
        return Clusters(**found)


def _cluster(vectors: Path, settings: ClusterSettings, progress: Progress = unwatched) -> Clusters:
    from sumsift.selection.clustering import cluster

    return cluster(np.load(vectors, mmap_mode="r"), settings, progress).clusters


if __name__ == "__main__":
    settings = ClusterSettings.model_validate_json(sys.argv[2])
    np.savez(sys.argv[3], **_cluster(Path(sys.argv[1]), settings)._asdict())
