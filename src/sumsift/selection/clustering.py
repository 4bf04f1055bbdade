"""Sweep k on a sample, then cluster every row."""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import davies_bouldin_score

from sumsift.errors import InputError
from sumsift.progress import Progress, unwatched
from sumsift.selection.choose_k import SweepPoint, choose_k
from sumsift.selection.clusters import Clusters
from sumsift.selection.kmeans import assign, fit_centres, starting_centres
from sumsift.selection.settings import ClusterSettings
from sumsift.selection.vectors import Matrix, unit_sample

_FIT_ROWS = 50_000
_FIT_ROWS_A_CLUSTER = 256
_FIT_STARTS = 3


@dataclass(frozen=True)
class Clustering:
    centres: Matrix
    clusters: Clusters
    sweep: list[SweepPoint]


def cluster(
    vectors: Matrix, settings: ClusterSettings, progress: Progress = unwatched
) -> Clustering:
    """Only samples are held in memory, so `vectors` may be mapped from disk."""
    if settings.k and settings.k > len(vectors):
        raise InputError(f"cluster.k is {settings.k}, but there are {len(vectors)} rows. Lower it.")
    sweep = _sweep(unit_sample(vectors, settings.sweep_rows, settings.seed), settings, progress)
    k = settings.k or (choose_k(sweep) if sweep else 1)
    return replace(cluster_into(vectors, k, settings.seed), sweep=sweep)


def cluster_into(vectors: Matrix, k: int, seed: int) -> Clustering:
    """The best of a few starts for this k, with no sweep."""
    rows = unit_sample(vectors, max(_FIT_ROWS, _FIT_ROWS_A_CLUSTER * k), seed)
    starts = (starting_centres(rows, k, seed + number) for number in range(_FIT_STARTS))
    tries = (fit_centres(rows, start) for start in starts)
    centres = max(tries, key=lambda centres: float(assign(rows, centres).similarity.mean()))
    return Clustering(centres, assign(vectors, centres), sweep=[])


def _sweep(rows: Matrix, settings: ClusterSettings, progress: Progress) -> list[SweepPoint]:
    """Every k gets the same rows and the same starts, or the curves would not be comparable."""
    candidates = range(settings.k_min, min(settings.k_max, len(rows) // 2) + 1)
    if not candidates:
        return []
    starts, sweep = starting_centres(rows, candidates[-1], settings.seed), []
    for done, k in enumerate(candidates):
        progress(done, len(candidates), f"k = {k}")
        sweep.append(_measure(rows, fit_centres(rows, starts[:k])))
    return sweep


def _measure(rows: Matrix, centres: Matrix) -> SweepPoint:
    labels, similarity = assign(rows, centres)
    return SweepPoint(
        k=len(centres),
        distortion=float(1 - similarity.mean(dtype=np.float64)),
        davies_bouldin=davies_bouldin_score(rows, labels) if labels.min() < labels.max() else None,
        largest_share=float(np.bincount(labels).max() / len(rows)),
    )
