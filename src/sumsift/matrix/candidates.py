"""What one cell may be made of, and what a choice of it is worth."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sumsift.matrix.index import Floats
from sumsift.matrix.settings import ChooseSettings


@dataclass(frozen=True)
class Candidates:
    """One paper's best sentences for one aspect, the best first."""

    scores: Floats
    """Over the best one's, as LexRank's sum to 1 and would vanish beside a cosine."""
    lengths: NDArray[np.int64]
    cosines: Floats
    """Between each two of them."""
    actions: Floats
    """The unit vector of each one's head. It has no columns where heads are not needed."""


@dataclass(frozen=True)
class Choice:
    picked: tuple[int, ...]
    timed_out: bool = False


class Objective:
    """For one cell: importance + action similarity to other cells - redundancy, each weighted."""

    def __init__(self, candidates: Candidates, settings: ChooseSettings) -> None:
        lengths = candidates.lengths
        shares = lengths / settings.words if settings.weigh_by_length else np.ones(len(lengths))
        self.lengths, self.heads, self.settings = lengths, candidates.actions, settings
        self.gains: Floats = settings.importance * shares * candidates.scores
        self.actions: Floats = shares[:, None] * candidates.actions
        pair_shares = np.minimum.outer(shares, shares)
        self.penalties: Floats = np.triu(settings.redundancy * pair_shares * candidates.cosines, 1)

    def action(self, choice: Choice) -> Floats:
        """The cell's action. The product of two is the weighted sum of their heads' cosines."""
        return np.asarray(self.actions[list(choice.picked)].sum(axis=0))

    def gains_beside(self, others: Floats) -> Floats:
        """Each sentence's worth, where `others` is the mean action of the cells to resemble."""
        return self.gains + self.settings.comparability * (self.actions @ others)

    def value(self, choice: Choice, gains: Floats) -> float:
        picked = list(choice.picked)
        return float(gains[picked].sum() - self.penalties[np.ix_(picked, picked)].sum())
