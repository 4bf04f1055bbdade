"""The methods that `select` offers. Each picks from the pool, and says why for every row."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sumsift.errors import InputError
from sumsift.pipeline.events import Listener
from sumsift.pipeline.one_shot.clusters import find_clusters
from sumsift.pipeline.one_shot.inputs import step
from sumsift.selection.picks import Positions, pick_across_clusters, pick_at_random
from sumsift.selection.settings import ClusterSettings, Quotas


@dataclass(frozen=True)
class Request:
    pool_rows: int
    budget_rows: int
    seed: int
    k: int | None
    quotas: Quotas
    vectors: Callable[[], Path]
    """Makes a .npy file with a row for each of the pool's. It may take long."""
    listener: Listener


@dataclass(frozen=True)
class Choice:
    positions: Positions
    reason: Callable[[int, bool], str]
    """Takes a position in the pool, and whether that row was kept."""
    details: dict[str, NDArray[Any]] = field(default_factory=dict)
    """Further columns for the table of decisions, with a value for each row of the pool."""


def _at_random(request: Request) -> Choice:
    positions = pick_at_random(request.pool_rows, request.budget_rows, request.seed)
    return Choice(positions, lambda _, kept: f"{'drawn' if kept else 'not drawn'} at random")


def _across_clusters(request: Request) -> Choice:
    if request.k and request.k > request.pool_rows:
        raise InputError(f"--k is {request.k}, but there are {request.pool_rows} rows. Lower it.")
    vectors = request.vectors()
    with step("cluster", request.listener) as progress:
        labels, similarity = find_clusters(vectors, ClusterSettings(k=request.k), progress)
    positions = pick_across_clusters(
        labels, similarity, request.budget_rows, request.quotas, request.seed
    )
    sizes = np.bincount(labels)
    shares = np.bincount(labels[positions], minlength=len(sizes))
    reasons = {
        (label, kept): f"{'among' if kept else 'not among'} the {share} of cluster {label}'s "
        f"{size} rows taken evenly from its centre to its edge"
        for label, (share, size) in enumerate(zip(shares, sizes, strict=True))
        for kept in (True, False)
    }
    details: dict[str, NDArray[Any]] = {
        "cluster": labels,
        "similarity": similarity.astype(np.float64).round(4),
    }
    return Choice(positions, lambda row, kept: reasons[labels[row], kept], details)


METHODS: dict[str, Callable[[Request], Choice]] = {
    "cluster": _across_clusters,
    "random": _at_random,
}
DEFAULT_METHOD = "cluster"
