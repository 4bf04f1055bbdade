"""The rules that pick rows. Each gives distinct positions in order, as many as the budget."""

import numpy as np
from numpy.typing import NDArray

from sumsift.selection.settings import Quotas
from sumsift.shares import equal_shares, proportional_shares

Positions = NDArray[np.int64]

_SHARE_OUT = {"equal": equal_shares, "proportional": proportional_shares}


def pick_at_random(pool_rows: int, budget: int, seed: int) -> Positions:
    """With one seed, a smaller budget's rows are among a larger one's."""
    return np.sort(np.random.default_rng(seed).permutation(pool_rows)[:budget])


def centre_outwards(
    labels: NDArray[np.int32], similarity: NDArray[np.float32], k: int = 0
) -> list[Positions]:
    """Each cluster's rows, nearest its centre first. Empty clusters up to `k` are kept."""
    ends = np.cumsum(np.bincount(labels, minlength=k))
    return np.split(np.lexsort((-similarity, labels)), ends[:-1])


def pick_across_clusters(
    labels: NDArray[np.int32],
    similarity: NDArray[np.float32],
    budget: int,
    quotas: Quotas,
    seed: int,
) -> Positions:
    """Sort each cluster from its centre outwards, and take evenly spaced rows.

    The seed sets where the spacing starts, so every row of a cluster has the same chance.
    """
    random = np.random.default_rng(seed)
    clusters = centre_outwards(labels, similarity)
    shares = _SHARE_OUT[quotas]([len(members) for members in clusters], budget)
    picked = [
        members[(np.arange(share) * len(members) + random.integers(len(members))) // share]
        for members, share in zip(clusters, shares, strict=True)
        if share
    ]
    return np.sort(np.concatenate(picked))
