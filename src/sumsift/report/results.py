"""results.json."""

from typing import Any, Literal

from pydantic import BaseModel

from sumsift.documents import Document
from sumsift.report.bias import BiasReport

Verdict = Literal["better", "as good", "worse", "inconclusive"]


class Interval(BaseModel):
    mean: float
    low: float | None
    """None, like `high`, when there is only one test row."""
    high: float | None


class Scored(BaseModel):
    name: str
    metrics: dict[str, float]
    counts: dict[str, int]
    """Test rows with an empty summary, or a text that a metric's model had to cut."""


class ArmResult(Scored):
    method: str
    budget: int | None
    """In rows. None for `full`."""
    seed: int
    rows: int
    steps: int
    rows_seen: int
    """Steps times batch size: a row counts each time it is seen."""
    validation_loss: float
    device: str
    training_seconds: float
    selection_seconds: float
    """All that its method needed, vectors and clusters included, as if it had run alone."""
    subset: str
    """A path in the store, like `model`."""
    model: str


class SystemSummary(BaseModel):
    """A method at one budget over all its seeds, or a baseline."""

    name: str
    budget: int | None
    seeds: int
    """0 for a baseline."""
    metrics: dict[str, Interval]


class Size(BaseModel):
    seeds: int
    test_rows: int


class Comparison(BaseModel):
    method: str
    budget: int
    against: str
    seeds: int
    differences: dict[str, Interval]
    """The method's score less the other's, with a 95% interval."""
    adjusted: Interval
    """The primary metric's, widened for the number of comparisons. The verdict goes by this."""
    verdict: Verdict
    would_settle: list[Size]
    """If inconclusive: experiments large enough to decide, should the difference hold."""


class Saving(BaseModel):
    """A method's smallest budget that is as good as the full data. Times are device-seconds."""

    method: str
    budget: int
    full_seconds: float
    training_seconds: float
    selection_seconds: float
    net_seconds: float
    """Below zero if selecting and training cost more than training on everything."""


class Example(BaseModel):
    id: str
    source: str
    reference: str
    summaries: dict[str, str]
    questions: dict[str, list[dict[str, Any]]]
    """FEQA's questions and answers, by system."""


class CorpusSummary(BaseModel):
    rows: dict[str, int]
    note: str
    statistics: dict[str, float | None] = {}


class Group(BaseModel):
    """The pool's rows that have one value in a column."""

    column: str
    value: str
    rows: int
    kept_percent: dict[str, float]
    """By method and budget, averaged over the seeds."""


class Results(Document):
    name: str
    primary_metric: str
    tolerated_loss: float | None
    test_rows: int
    arms: list[ArmResult]
    baselines: list[Scored]
    failed: dict[str, str]
    """Why, for each arm or baseline that is left out because it failed."""
    systems: list[SystemSummary]
    comparisons: list[Comparison]
    savings: list[Saving]
    corpus: CorpusSummary
    dropped: dict[str, int]
    """The rows of the pool that `sift` found broken or repeated, by reason."""
    groups: list[Group]
    bias: BiasReport | None
    examples: list[Example]
    settings: dict[str, Any]
    metric_models: dict[str, str]
    versions: dict[str, str]
