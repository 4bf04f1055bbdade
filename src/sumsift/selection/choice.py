"""What every selection method gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sumsift.selection.vectors import Positions

Reasons = NDArray[np.object_]
Details = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Choice:
    positions: Positions
    """Distinct, in order, and as many as the budget."""
    reasons: Reasons
    """For each row of the pool, why it was kept or not."""
    details: Details = field(default_factory=dict)
    """Further columns for the table of decisions, with a value for each row of the pool."""
    dropped: dict[str, int] = field(default_factory=dict)
    """How many rows were ruled out before choosing, by reason."""


def mask_of(positions: Positions, pool_rows: int) -> NDArray[np.bool_]:
    kept = np.zeros(pool_rows, dtype=bool)
    kept[positions] = True
    return kept


def worded(codes: NDArray[np.integer[Any] | np.bool_], wordings: Sequence[str]) -> Reasons:
    """The rows share their strings, so millions of reasons cost little."""
    return np.array(wordings, dtype=object)[codes.astype(np.intp)]


def by_cluster(labels: NDArray[np.int32], positions: Positions, wording: str) -> Reasons:
    """`wording` goes on from "among" or "not among", with {share}, {label} and {size}."""
    sizes = np.bincount(labels)
    shares = np.bincount(labels[positions], minlength=len(sizes))
    wordings = [
        f"{among} {wording.format(share=share, label=label, size=size)}"
        for label, (share, size) in enumerate(zip(shares, sizes, strict=True))
        for among in ("not among", "among")
    ]
    return worded(2 * labels + mask_of(positions, len(labels)), wordings)


def rounded(values: NDArray[np.floating[Any]]) -> NDArray[np.float64]:
    return values.astype(np.float64).round(4)
