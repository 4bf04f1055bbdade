"""Choose k in 2..20, cluster, and pick 10,000 of many vectors of 768.

python benchmarks/speed_cluster.py peer     287,000 vectors, beside scikit-learn
python benchmarks/speed_cluster.py scale    2.87 million from a 9 GB file, beside a tenth of them
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from measuring import measured, record

ROWS, WIDTH, BUDGET = 287_000, 768, 10_000


def write_vectors(path, rows):
    """Overlapping topics of uneven sizes, with a spectrum that falls as an encoder's does."""
    random = np.random.default_rng(0)
    spectrum = (np.arange(1, WIDTH + 1) ** -0.5).astype(np.float32)
    topics = random.standard_normal((14, WIDTH), np.float32) * 0.7
    shares = random.dirichlet(np.full(len(topics), 3))
    with path.open("wb") as file:
        header = {"descr": "<f4", "fortran_order": False, "shape": (rows, WIDTH)}
        np.lib.format.write_array_header_1_0(file, header)
        for _ in range(rows // 1000):
            noise = random.standard_normal((1000, WIDTH), np.float32)
            block = (random.choice(topics, 1000, p=shares) + noise) * spectrum
            file.write((block / np.linalg.norm(block, axis=1, keepdims=True)).tobytes())
    return path


def ours(path):
    from sumsift.selection.clustering import cluster
    from sumsift.selection.picks import pick_across_clusters
    from sumsift.selection.settings import ClusterSettings

    def work():
        found = cluster(np.load(path, mmap_mode="r"), ClusterSettings())
        pick_across_clusters(found.clusters, BUDGET, "equal", seed=1)
        return len(found.centres), found.clusters.labels

    return work


def peer(path):
    from sklearn.cluster import KMeans
    from sklearn.metrics import davies_bouldin_score

    def fit(vectors, k):
        model = KMeans(k, random_state=0).fit(vectors)
        return model.inertia_, davies_bouldin_score(vectors, model.labels_)

    vectors = np.load(path)
    return lambda: {k: fit(vectors, k) for k in range(2, 21)}


def inertia(path, labels):
    """scikit-learn's own objective, for our labels."""
    vectors = np.load(path)
    clusters = (vectors[labels == label].astype(float) for label in np.unique(labels))
    return sum(float(((rows - rows.mean(axis=0)) ** 2).sum()) for rows in clusters)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        path = write_vectors(Path(scratch, "vectors.npy"), ROWS)
        cost, (k, labels) = measured(ours, path)
        if sys.argv[1] == "peer":
            peer_cost, sweep = measured(peer, path)
            ratio = round(inertia(path, labels) / float(sweep[k][0]), 4)
            found = {"sumsift": cost, "scikit-learn": peer_cost, "k": k, "objective_ratio": ratio}
            record("speed", "cluster", found)
        else:
            large_cost, (large_k, _) = measured(ours, write_vectors(path, 10 * ROWS))
            record("speed", "cluster-scale", {"tenth": cost, "all": large_cost, "k": [k, large_k]})


if __name__ == "__main__":
    main()
