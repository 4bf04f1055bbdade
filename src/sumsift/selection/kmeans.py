"""Cosine k-means with k-means++ starts, on faiss."""

import faiss
import numpy as np
from sklearn.cluster import kmeans_plusplus

from sumsift.selection.clusters import Clusters
from sumsift.selection.vectors import Matrix, unit_blocks

_ITERATIONS = 25


def faiss_has_gpu() -> bool:
    return bool(faiss.get_num_gpus())


def starting_centres(rows: Matrix, k: int, seed: int) -> Matrix:
    """k-means++ starts. The first few of them are k-means++ starts for a smaller k.

    scikit-learn tries several candidates for each, and so misses far fewer clusters than faiss.
    """
    centres: Matrix = kmeans_plusplus(rows, k, random_state=seed)[0]
    return centres


def fit_centres(rows: Matrix, start: Matrix) -> Matrix:
    """Centres of length 1 for `rows`, which have length 1."""
    kmeans = faiss.Kmeans(
        rows.shape[1],
        len(start),
        spherical=True,
        niter=_ITERATIONS,
        gpu=faiss_has_gpu(),
        # Left alone, faiss trains on a sample that grows with k, and warns about small ones.
        max_points_per_centroid=len(rows),
        min_points_per_centroid=1,
    )
    kmeans.train(rows, init_centroids=start)
    return np.asarray(kmeans.centroids)


def assign(vectors: Matrix, centres: Matrix) -> Clusters:
    """`vectors` may be mapped from disk."""
    labels = np.empty(len(vectors), dtype=np.int32)
    similarity = np.empty(len(vectors), dtype=np.float32)
    for block, rows in unit_blocks(vectors):
        cosines = rows @ centres.T
        labels[block], similarity[block] = cosines.argmax(axis=1), cosines.max(axis=1)
    return Clusters(labels, similarity)
