"""An automated Pyramid: the weighted share of the references' content units in the summary."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from statistics import fmean

from sumsift.language.entailment import Entailment
from sumsift.language.evidence import Evidence
from sumsift.language.words import content_stems
from sumsift.metrics.content_units import content_units
from sumsift.metrics.sample import Sample, Scores

_PASSAGE_WORDS = 45
# Entailment is all or nothing, and people count a unit that is mostly there. Its words show that.
_ENTAILMENT_WEIGHT = 1 / 3
# Above what shared words alone can reach, so one reference must entail a unit of another.
_HOLDS_FROM = 0.7


class Pyramid:
    def __init__(self, entailment: Entailment) -> None:
        self._entailment = entailment

    def __call__(self, samples: Sequence[Sample]) -> list[Scores]:
        weigh = cache(self.weighted_units)
        pyramids = [
            weigh(sample.references) if sample.summary.strip() else {} for sample in samples
        ]
        checks = [
            (sample.summary, unit)
            for sample, units in zip(samples, pyramids, strict=True)
            for unit in units
        ]
        presence = iter(self._presence(checks))
        shares = (
            fmean(list(islice(presence, len(units))), _sized(units)) if units else 0.0
            for units in pyramids
        )
        return [{"pyramid": 100 * share} for share in shares]

    def weighted_units(self, references: tuple[str, ...]) -> dict[str, int]:
        """Each unit once, from the first reference that holds it, with the number that do."""
        units = [(own, unit) for own, text in enumerate(references) for unit in content_units(text)]
        checks = [
            (text, unit) for own, unit in units for at, text in enumerate(references) if at != own
        ]
        holds = (presence >= _HOLDS_FROM for presence in self._presence(checks))
        weights: dict[str, int] = {}
        for own, unit in units:
            in_others = list(islice(holds, len(references) - 1))
            if not any(in_others[:own]):
                weights.setdefault(unit, 1 + sum(in_others))
        return weights

    def _presence(self, checks: Sequence[tuple[str, str]]) -> list[float]:
        """For each text and unit, how far the text holds the unit, from 0 to 1."""
        evidence = cache(Evidence)
        claims = [(evidence(text), unit) for text, unit in checks]
        entailments = self._entailment.of_claims(claims, _PASSAGE_WORDS)
        return [
            _ENTAILMENT_WEIGHT * entailed + (1 - _ENTAILMENT_WEIGHT) * text.share_of_words(unit)
            for (text, unit), entailed in zip(claims, entailments, strict=True)
        ]


def _sized(units: dict[str, int]) -> list[int]:
    """Units made by rule are uneven, and one of twice the words holds about twice the facts."""
    return [weight * max(len(content_stems(unit)), 1) for unit, weight in units.items()]
