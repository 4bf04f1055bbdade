"""The methods that look at no summary: a random draw, and the paper's rule."""

import numpy as np

from sumsift.selection.choice import Choice, Details, by_cluster, mask_of, rounded, worded
from sumsift.selection.clusters import Clusters
from sumsift.selection.settings import Quotas
from sumsift.shares import equal_shares, proportional_shares

_SHARE_OUT = {"equal": equal_shares, "proportional": proportional_shares}


def pick_at_random(pool_rows: int, budget: int, seed: int) -> Choice:
    """With one seed, a smaller budget's rows are among a larger one's."""
    positions = np.sort(np.random.default_rng(seed).permutation(pool_rows)[:budget])
    wordings = ["not drawn at random", "drawn at random"]
    return Choice(positions, worded(mask_of(positions, pool_rows), wordings))


def pick_across_clusters(clusters: Clusters, budget: int, quotas: Quotas, seed: int) -> Choice:
    """Sort each cluster from its centre outwards, and take evenly spaced rows.

    The seed sets where the spacing starts, so every row of a cluster has the same chance.
    """
    random = np.random.default_rng(seed)
    ordered = clusters.centre_outwards()
    shares = _SHARE_OUT[quotas]([len(members) for members in ordered], budget)
    picked = [
        members[(np.arange(share) * len(members) + random.integers(len(members))) // share]
        for members, share in zip(ordered, shares, strict=True)
        if share
    ]
    positions = np.sort(np.concatenate(picked))
    wording = (
        "the {share} of cluster {label}'s {size} rows taken evenly from its centre to its edge"
    )
    details: Details = {"cluster": clusters.labels, "similarity": rounded(clusters.similarity)}
    return Choice(positions, by_cluster(clusters.labels, positions, wording), details)
