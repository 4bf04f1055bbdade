"""An interval for a mean score that covers both the test rows and the seeds."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit


@dataclass(frozen=True)
class Estimate:
    """A two-way random-effects model: a score is a mean, a seed's part, a row's part and noise."""

    mean: float
    seeds: int
    rows: int
    seed_variance: float
    """Below zero where the seeds agree better than noise alone would have them."""
    row_variance: float
    noise_variance: float

    @classmethod
    def of(cls, scores: NDArray[np.float64]) -> Self:
        """`scores` has a line for each seed and a column for each test row."""
        seeds, rows = scores.shape
        by_seed, by_row, mean = scores.mean(axis=1), scores.mean(axis=0), float(scores.mean())
        if seeds == 1 or rows == 1:
            return cls(mean, seeds, rows, 0.0, float(by_row.var(ddof=1)) if rows > 1 else 0.0, 0.0)
        residuals = scores - by_seed[:, None] - by_row + mean
        noise = float(np.square(residuals).sum()) / ((seeds - 1) * (rows - 1))
        return cls(
            mean,
            seeds,
            rows,
            seed_variance=float(by_seed.var(ddof=1)) - noise / rows,
            row_variance=max(float(by_row.var(ddof=1)) - noise / seeds, 0.0),
            noise_variance=noise,
        )

    def scaled_to(self, *, seeds: int, rows: int) -> Self:
        """What a larger experiment would be expected to give."""
        return replace(self, seeds=seeds, rows=rows, seed_variance=max(self.seed_variance, 0.0))

    def margin(self, level: float = 0.95) -> float:
        """Half the interval's width; infinite for a single row.

        The seeds' part gets the t value of its own few degrees of freedom. Pooling it with the
        rows' part covers too seldom, because three seeds often agree by chance.
        """
        if self.rows == 1:
            return np.inf
        quantile = (1 + level) / 2
        rows_t_squared = stdtrit(self.rows - 1, quantile) ** 2
        of_rows = rows_t_squared * self.row_variance / self.rows
        if self.seeds == 1:
            return float(np.sqrt(of_rows))
        noise = self.noise_variance / self.rows
        of_seeds = stdtrit(self.seeds - 1, quantile) ** 2 * (self.seed_variance + noise)
        # However well the seeds agree, the noise in the rows is still there.
        return float(np.sqrt(of_rows + max(of_seeds, rows_t_squared * noise) / self.seeds))
