"""How sentences are ranked and chosen. The defaults are the published values."""

from pathlib import PurePath
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from sumsift.settings import Settings

Method = Literal["best", "greedy", "ilp", "ilp+", "global"]

PRETRAINED = "pretrained"
TRAINED = "train"


class RankSettings(Settings):
    relevance: Literal["tfidf", "vectors"] = "tfidf"
    """Of a sentence to an aspect: by the words they share, or by the nearest word vectors."""
    expansion: Literal["none", "cooccur", "cooccur+"] | None = None
    """By default cooccur+ with tfidf, and none with vectors."""
    query_bias: float = Field(0.95, gt=0, le=1)
    """LexRank's d: the share of a score that comes from relevance."""
    threshold: float = Field(0.2, ge=0, le=1)
    """Two sentences whose cosine is below this are not joined in the graph."""
    largest_cosines: int = Field(8, ge=1)
    """How many cosines between words make a sentence's relevance by vectors."""

    @property
    def expands_by(self) -> str:
        return self.expansion or ("cooccur+" if self.relevance == "tfidf" else "none")


class ChooseSettings(Settings):
    method: Method = "greedy"
    words: int = Field(30, ge=1, le=1000)
    """The most words in a cell."""
    candidates: int = Field(30, ge=1, le=200)
    """A cell is chosen from this many of its paper's best sentences that fit."""
    comparability: float = Field(0.2, ge=0, le=1)
    """For ilp+ and global: the weight of action similarity to the other rows."""
    redundancy: float = Field(0.0, ge=0, le=1)
    """For ilp, ilp+ and global: the weight against like sentences in one cell."""
    weigh_by_length: bool = True
    """A sentence counts by its share of the cell, so that fragments have no edge."""
    solver_seconds: float = Field(10.0, gt=0)
    """The time limit for one cell. A cell that reaches it says so."""

    @property
    def compares(self) -> bool:
        return self.method in ("ilp+", "global")

    @property
    def importance(self) -> float:
        return 1 - self.redundancy - self.comparability * self.compares

    @model_validator(mode="after")
    def _weights_leave_room(self) -> Self:
        if self.importance < -1e-9:
            raise ValueError("comparability and redundancy add up to more than 1. Lower one")
        return self


class MethodSettings(ChooseSettings, RankSettings):
    @property
    def needs_vectors(self) -> bool:
        return self.compares or self.relevance == "vectors"

    def described(self, vectors: str) -> dict[str, Any]:
        """For a matrix to say how it was made."""
        used = {"vectors": PurePath(vectors).name} if self.needs_vectors else {}
        return {**self.model_dump(), "expansion": self.expands_by, **used}
