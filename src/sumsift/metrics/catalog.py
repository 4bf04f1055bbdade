"""The metrics by name, and what each needs. Their code is imported only when one is loaded."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from sumsift.errors import InputError
from sumsift.language.models import Model, resolve_model
from sumsift.metrics.sample import Scorer
from sumsift.settings import Settings

MetricName = Literal["rouge", "bertscore", "feqa", "pyramid", "faithfulness", "surface"]
Models = Mapping[str, Model]
"""By role, which is a field of `MetricModels`."""

SURFACE_SCORES = (
    "summary_words",
    "repeated_3grams",
    "novel_1grams",
    "novel_2grams",
    "novel_3grams",
)


class MetricModels(Settings):
    """Each is a name on the Hugging Face hub, or a folder."""

    bertscore: str = "google-bert/bert-base-uncased"
    """The encoder of BERTScore."""
    faithfulness: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    """The entailment model of faithfulness."""
    pyramid: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    """The entailment model of Pyramid."""
    questions: str = "google/flan-t5-small"
    """The seq2seq model that writes FEQA's questions."""
    answers: str = "distilbert/distilbert-base-cased-distilled-squad"
    """The extractive model that answers them."""

    def resolve(self, metric: MetricName, find: Callable[[str], Model] = resolve_model) -> Models:
        """A metric's models. One of the wrong kind is refused now, not after the training."""
        models = {role: find(getattr(self, role)) for role in METRICS[metric].roles}
        for role, model in models.items():
            kind, fits = _KINDS[role]
            if not fits(model):
                raise InputError(
                    f"The {role} model must be {kind}, and {model.name} is not. "
                    f"Choose one such as {MetricModels.model_fields[role].default}."
                )
        return models


_ENTAILMENT = (
    "an NLI model with the label 'entailment'",
    lambda model: "entailment" in model.labels,
)
_KINDS: dict[str, tuple[str, Callable[[Model], bool]]] = {
    "bertscore": ("an encoder", lambda model: not model.seq2seq),
    "faithfulness": _ENTAILMENT,
    "pyramid": _ENTAILMENT,
    "questions": ("a seq2seq model", lambda model: model.seq2seq),
    "answers": ("an extractive QA model", lambda model: "QuestionAnswering" in model.architecture),
}


@dataclass(frozen=True)
class Metric:
    revision: int
    """Raised whenever the metric's values change, so that stored scores are not reused."""
    scores: tuple[str, ...]
    needs: Literal["reference", "source"]
    roles: tuple[str, ...]
    load: Callable[[Models, str], Scorer]
    """Takes the models and the device."""


def _rouge(models: Models, device: str) -> Scorer:
    from sumsift.metrics.rouge import rouge

    return rouge


def _bertscore(models: Models, device: str) -> Scorer:
    from sumsift.metrics.bertscore import BertScore

    return BertScore(models["bertscore"], device)


def _feqa(models: Models, device: str) -> Scorer:
    from sumsift.metrics.feqa import Answerer, Asker, Feqa

    return Feqa(Asker(models["questions"], device), Answerer(models["answers"], device))


def _pyramid(models: Models, device: str) -> Scorer:
    from sumsift.language.entailment import Entailment
    from sumsift.metrics.pyramid import Pyramid

    return Pyramid(Entailment(models["pyramid"], device))


def _faithfulness(models: Models, device: str) -> Scorer:
    from sumsift.language.entailment import Entailment
    from sumsift.metrics.faithfulness import Faithfulness

    return Faithfulness(Entailment(models["faithfulness"], device))


def _surface(models: Models, device: str) -> Scorer:
    from sumsift.metrics.surface import surface

    return surface


METRICS: dict[MetricName, Metric] = {
    "rouge": Metric(2, ("rouge1", "rouge2", "rougeL", "rougeLsum"), "reference", (), _rouge),
    "bertscore": Metric(2, ("bertscore",), "reference", ("bertscore",), _bertscore),
    "feqa": Metric(1, ("feqa",), "source", ("questions", "answers"), _feqa),
    "pyramid": Metric(1, ("pyramid",), "reference", ("pyramid",), _pyramid),
    "faithfulness": Metric(
        2, ("faithfulness", "entailment"), "source", ("faithfulness",), _faithfulness
    ),
    "surface": Metric(1, SURFACE_SCORES, "source", (), _surface),
}
