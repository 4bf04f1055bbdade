"""Faithfulness: how far the source entails each sentence of the summary."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from statistics import fmean

from sumsift.language.entailment import Entailment
from sumsift.language.evidence import Evidence, statements
from sumsift.metrics.sample import Sample, Scores

_PASSAGE_WORDS = 100
_ENTAILMENT_WEIGHT = 0.4
_VETO_POWER = 1 / 8


def support(entailed: float, wording: float) -> float:
    """From a sentence's probability of entailment, and the share of its wording in the source.

    Shared wording catches sentences spliced from true parts, which the model tends to accept.
    The model's veto catches a "not" or a changed name in a sentence that is otherwise copied.
    """
    blend = _ENTAILMENT_WEIGHT * entailed + (1 - _ENTAILMENT_WEIGHT) * wording
    return float(entailed**_VETO_POWER * blend)


class Faithfulness:
    def __init__(self, entailment: Entailment) -> None:
        self._entailment = entailment

    def __call__(self, samples: Sequence[Sample]) -> list[Scores]:
        evidence = cache(Evidence)
        claims = [statements(sample.summary) for sample in samples]
        checks = [
            (evidence(sample.source), claim)
            for sample, sentences in zip(samples, claims, strict=True)
            for claim in sentences
        ]
        entailments = self._entailment.of_claims(checks, _PASSAGE_WORDS)
        judged = (
            (support(entailed, source.share_of_wording(claim)), entailed)
            for (source, claim), entailed in zip(checks, entailments, strict=True)
        )
        return [_means(list(islice(judged, len(each)))) for each in claims]


def _means(sentences: list[tuple[float, float]]) -> Scores:
    """The model's own verdict is given too, as copying alone raises the blend."""
    blends, entailments = zip(*sentences or [(0, 0)], strict=True)
    return {"faithfulness": 100 * fmean(blends), "entailment": 100 * fmean(entailments)}
