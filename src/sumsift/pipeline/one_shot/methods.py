"""The methods that `select` offers. Each asks only for what it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from sumsift.errors import InputError
from sumsift.pipeline.events import Listener, step
from sumsift.pipeline.one_shot.clusters import find_clusters
from sumsift.pipeline.one_shot.pool import Pool
from sumsift.progress import watched
from sumsift.selection.choice import Choice
from sumsift.selection.clusters import Clusters
from sumsift.selection.picks import pick_across_clusters, pick_at_random
from sumsift.selection.screening.screening import screen
from sumsift.selection.semdedup import semdedup
from sumsift.selection.settings import ClusterSettings, Quotas
from sumsift.selection.sift import sift
from sumsift.selection.vectors import Matrix


@dataclass(frozen=True)
class Request:
    pool: Pool
    budget: int
    seed: int
    k: int | None
    quotas: Quotas
    vector_file: Callable[[], Path]
    """Makes a .npy file with a row for each of the pool's. It may take long."""
    listener: Listener

    @cached_property
    def vectors(self) -> Matrix:
        mapped: Matrix = np.load(self.vector_file(), mmap_mode="r")
        return mapped

    @cached_property
    def clusters(self) -> Clusters:
        if self.k and self.k > self.pool.size:
            raise InputError(f"--k is {self.k}, but there are {self.pool.size} rows. Lower it.")
        file = self.vector_file()
        with step("cluster", self.listener) as progress:
            return find_clusters(file, ClusterSettings(k=self.k), progress)


def _sift(it: Request) -> Choice:
    clusters = it.clusters
    with step("screen", it.listener) as progress:
        screening = screen(watched(it.pool.rows(), it.pool.size, progress), it.vectors, clusters)
    return sift(it.vectors, clusters.labels, screening, it.budget, it.seed)


METHODS: dict[str, Callable[[Request], Choice]] = {
    "sift": _sift,
    "cluster": lambda it: pick_across_clusters(it.clusters, it.budget, it.quotas, it.seed),
    "semdedup": lambda it: semdedup(it.vectors, it.clusters, it.budget),
    "random": lambda it: pick_at_random(it.pool.size, it.budget, it.seed),
}
DEFAULT_METHOD = "sift"
