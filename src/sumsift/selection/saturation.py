"""How crowded a space is, and how two clusterings of the same rows relate."""

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import adjusted_mutual_info_score

from sumsift.selection.vectors import Matrix, unit_blocks

Labels = NDArray[np.int32]

# Below this total variance, unit vectors differ only by rounding.
_NO_VARIANCE = 1e-10


class Spread:
    """The first two moments of a space's rows, each scaled to length 1, from one pass over them."""

    def __init__(self, vectors: Matrix) -> None:
        self._rows, width = vectors.shape
        total, products = np.zeros(width), np.zeros((width, width))
        for _, block in unit_blocks(vectors):
            exact = block.astype(np.float64)  # in a crowded space, the mean dwarfs the rest
            total += exact.sum(axis=0)
            products += exact.T @ exact
        self._mean = total / self._rows
        variances, axes = np.linalg.eigh(products / self._rows - np.outer(self._mean, self._mean))
        self._variances, self._axes = variances[::-1].clip(min=0), axes[:, ::-1]

    @property
    def mean_cosine(self) -> float:
        """Over all pairs of different rows."""
        if self._rows < 2:
            return 1.0
        return float(self._mean @ self._mean - self._variances.sum() / (self._rows - 1))

    @property
    def effective_rank(self) -> float:
        """The exponential of the entropy of the principal components' shares of the variance."""
        if self._variances.sum() < _NO_VARIANCE:
            return 0.0
        return float(np.exp(_entropy(self._variances)))

    @property
    def plane_share(self) -> float:
        """The share of the variance that `plane` shows."""
        return float(self._variances[:2].sum() / max(self._variances.sum(), _NO_VARIANCE))

    def plane(self, vectors: Matrix) -> Matrix:
        """Each row on the first two principal components."""
        places = np.zeros((len(vectors), 2), dtype=np.float32)
        for at, block in unit_blocks(vectors):
            places[at] = (block - self._mean) @ self._axes[:, :2]
        return places


def size_entropy(labels: Labels, k: int) -> float:
    """1 when the k clusters are of one size, and 0 when one holds every row."""
    return _entropy(np.bincount(labels).astype(np.float64)) / float(np.log(k)) if k > 1 else 0.0


def agreement(first: Labels, second: Labels) -> float:
    """Adjusted mutual information: 1 for the same grouping, and about 0 for unrelated ones."""
    return float(adjusted_mutual_info_score(first, second))


def overlap(first: Labels, second: Labels, shape: tuple[int, int]) -> NDArray[np.int64]:
    """The number of rows in cluster i of the first and cluster j of the second."""
    pairs = np.ravel_multi_index((first, second), shape)
    return np.bincount(pairs, minlength=shape[0] * shape[1]).reshape(shape)


def _entropy(weights: NDArray[np.float64]) -> float:
    shares = weights[weights > 0] / weights.sum()
    return float(shares @ np.log(1 / shares))
