"""Selection by clusters of a small model's loss curves, after S2L (Yang et al. 2024)."""

import warnings

import numpy as np
from scipy.cluster.vq import kmeans2

from sumsift.selection.choice import Choice, by_cluster
from sumsift.selection.vectors import Matrix
from sumsift.shares import equal_shares

_CLUSTERS = 100


def by_trajectory(losses: Matrix, budget: int, seed: int) -> Choice:
    """`losses` is rows by epochs. Clusters get equal quotas, and fill them at random."""
    random = np.random.default_rng(seed)
    k = min(_CLUSTERS, budget, len(np.unique(losses, axis=0)))
    with warnings.catch_warnings(action="ignore"):  # of an empty cluster, which passes its quota on
        _, labels = kmeans2(np.asarray(losses, dtype=float), k, iter=20, minit="++", seed=random)
    clusters = [np.flatnonzero(labels == label) for label in range(k)]
    shares = equal_shares([len(members) for members in clusters], budget)
    drawn = zip(map(random.permutation, clusters), shares, strict=True)
    positions = np.sort(np.concatenate([members[:share] for members, share in drawn]))
    wording = "the {share} drawn from the {size} rows whose loss follows curve {label}"
    return Choice(positions, by_cluster(labels, positions, wording), {"curve": labels})
