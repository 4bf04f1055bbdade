"""results.json."""

from typing import Any

from pydantic import BaseModel

from sumsift.selection.choose_k import SweepPoint


class ArmResult(BaseModel):
    method: str
    budget: int | None
    """In rows. None for `full`."""
    seed: int
    metrics: dict[str, float]
    rows: int
    steps: int
    rows_seen: int
    """Steps times batch size: a row counts each time it is seen."""
    validation_loss: float
    device: str
    training_seconds: float
    subset: str
    """A path in the store, like `model`."""
    model: str


class BaselineResult(BaseModel):
    name: str
    metrics: dict[str, float]


class Comparison(BaseModel):
    method: str
    budget: int
    against: str
    seeds: int
    differences: dict[str, float]
    """The method's score less the other's, averaged over the seeds."""


class CorpusSummary(BaseModel):
    rows: dict[str, int]
    note: str


class ClusteringSummary(BaseModel):
    space: str
    k: int
    k_given: bool
    sizes: list[int]
    sweep: list[SweepPoint]


class Results(BaseModel):
    format: int = 1
    name: str
    arms: list[ArmResult]
    baselines: list[BaselineResult]
    comparisons: list[Comparison]
    corpus: CorpusSummary
    test_rows: int
    clusterings: list[ClusteringSummary]
    settings: dict[str, Any]
    versions: dict[str, str]
