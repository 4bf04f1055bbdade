"""Where each row lies in a clustering."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sumsift.selection.vectors import Positions


class Clusters(NamedTuple):
    labels: NDArray[np.int32]
    similarity: NDArray[np.float32]
    """Each row's cosine to its centre."""

    def centre_outwards(self, k: int = 0) -> list[Positions]:
        """Each cluster's rows, nearest its centre first. Empty clusters up to `k` are kept."""
        ends = np.cumsum(np.bincount(self.labels, minlength=k))
        return np.split(np.lexsort((-self.similarity, self.labels)), ends[:-1])
