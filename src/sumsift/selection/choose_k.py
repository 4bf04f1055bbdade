"""Choosing the number of clusters from the elbow and Davies-Bouldin curves."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

GIANT_SHARE = 0.9
"""A clustering whose largest cluster holds more is one giant and a few outliers."""


class SweepPoint(BaseModel, frozen=True):
    k: int
    distortion: float
    """The mean cosine distance of a row from its centre: the elbow curve."""
    davies_bouldin: float | None
    """None where the rows fell into a single cluster."""
    largest_share: float

    @property
    def has_giant(self) -> bool:
        return self.largest_share > GIANT_SHARE


def choose_k(sweep: Sequence[SweepPoint]) -> int:
    """The k without a giant that the two curves, given equal say, favour most."""
    usable = np.array([not point.has_giant for point in sweep])
    if not usable.any():
        return min(sweep, key=lambda point: point.largest_share).k
    points = [point for point in sweep if not point.has_giant]
    separation = -np.array([point.davies_bouldin for point in points], dtype=float)
    favour = _rescaled(_bend(sweep)[usable]) + _rescaled(separation)
    return points[int(favour.argmax())].k


def _bend(sweep: Sequence[SweepPoint]) -> NDArray[np.float64]:
    """How far each point lies below the line between the curve's ends. The elbow lies farthest."""
    distortion = np.array([point.distortion for point in sweep])
    chord = np.interp([point.k for point in sweep], [sweep[0].k, sweep[-1].k], distortion[[0, -1]])
    return np.asarray(chord - distortion)


def _rescaled(values: NDArray[np.float64]) -> NDArray[np.float64]:
    spread = float(np.ptp(values))
    return (values - float(values.min())) / spread if spread else np.zeros_like(values)
