"""The metrics by name, and the models that each needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from sumsift.language.models import Model
from sumsift.metrics.sample import Scorer
from sumsift.settings import Settings

MetricName = Literal["rouge", "bertscore"]


class MetricModels(Settings):
    """Each is a name on the Hugging Face hub, or a folder."""

    bertscore: str = "google-bert/bert-base-uncased"
    """The encoder of BERTScore."""


@dataclass(frozen=True)
class Metric:
    revision: int
    """Raised whenever the metric's values change, so that stored scores are not reused."""
    roles: tuple[str, ...]
    """The fields of `MetricModels` that it reads."""
    load: Callable[[Mapping[str, Model], str], Scorer]
    """Takes the models by role, and the device."""


def _rouge(models: Mapping[str, Model], device: str) -> Scorer:
    from sumsift.metrics.rouge import rouge

    return rouge


def _bertscore(models: Mapping[str, Model], device: str) -> Scorer:
    from sumsift.metrics.bertscore import BertScore

    return BertScore(models["bertscore"], device)


METRICS: dict[MetricName, Metric] = {
    "rouge": Metric(1, (), _rouge),
    "bertscore": Metric(1, ("bertscore",), _bertscore),
}
