"""SemDeDup (Abbas et al. 2023), with its threshold set so that the budget is met."""

import numpy as np

from sumsift.selection.buckets import closest_earlier
from sumsift.selection.choice import Choice, mask_of, rounded, worded
from sumsift.selection.clusters import Clusters
from sumsift.selection.vectors import Matrix


def semdedup(vectors: Matrix, clusters: Clusters, budget: int) -> Choice:
    """Of two similar rows in a cluster, the one farther from its centre stays."""
    closest = np.empty(len(vectors), dtype=np.float32)
    for members in clusters.centre_outwards():
        closest[members[::-1]] = closest_earlier(vectors, members[::-1])
    positions = np.sort(np.argsort(closest, kind="stable")[:budget])
    limit = f"{closest[positions].max():.4f}"
    wordings = [
        f"a row farther from its cluster's centre has a cosine of {limit} or more to it",
        f"no row farther from its cluster's centre has a cosine above {limit} to it",
    ]
    reasons = worded(mask_of(positions, len(vectors)), wordings)
    return Choice(positions, reasons, {"cluster": clusters.labels, "closest": rounded(closest)})
