"""What the study of the two spaces found: `bias` in results.json."""

from typing import Self

from pydantic import BaseModel, Field

from sumsift.selection.choose_k import SweepPoint
from sumsift.selection.settings import Space


class Saturation(BaseModel):
    effective_rank: float
    """How many directions the rows spread over, about their mean."""
    mean_cosine: float
    size_entropy: float
    """1 when the clusters are of one size, and 0 when one holds every row."""


class EpochSummary(BaseModel):
    epoch: int
    loss: float | None
    """The mean over the pool's rows. None for a frozen model, like `validation_loss`."""
    validation_loss: float | None
    spaces: dict[Space, Saturation]
    agreement: float
    """The adjusted mutual information of the two spaces' clusterings."""


class ClusterProfile(BaseModel):
    size: int
    mean_source_words: float
    words: list[str]
    nearest: list[str]
    """How the sources nearest its centre begin."""


class ClusteringSummary(BaseModel):
    k: int
    k_given: bool
    sweep: list[SweepPoint]
    dimensions: int
    plane_share: float
    """The share of the variance in the first two principal components."""
    clusters: list[ClusterProfile]
    points: list[tuple[float, float, int]] = Field([], exclude=True)
    """For the page alone: some rows' places on those components, and their clusters."""


class ChosenRows(BaseModel):
    """One subset, seen from the clusters that it was picked from."""

    space: Space
    seed: int
    counts: list[int]
    """The rows that it takes from each cluster."""
    cluster: int
    """The largest, which the page draws."""
    curve: list[tuple[int, float]] = Field([], exclude=True)
    """For the page alone: places in that cluster's order from the centre, and distances."""
    marks: list[tuple[int, float]] = Field([], exclude=True)


class BiasReport(BaseModel):
    model: str
    vectors_from: str | None = None
    """The model whose vectors these are, if it is another: PG-MMR's are the Pointer-Generator's."""
    rows: int
    spaces: dict[Space, ClusteringSummary]
    overlap: list[list[int]]
    """The number of rows in embedding cluster i and encoder cluster j."""
    epochs: list[EpochSummary]
    chosen: ChosenRows | None = None

    def without_text(self) -> Self:
        bare = self.model_copy(deep=True)
        for space in bare.spaces.values():
            for cluster in space.clusters:
                cluster.words, cluster.nearest = [], []
        return bare
