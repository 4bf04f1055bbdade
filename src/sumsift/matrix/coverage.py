"""How many of a reference's content units a cell covers, judged by a program."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from sumsift.language.words import content_stems, stems
from sumsift.metrics.catalog import METRICS, MetricModels
from sumsift.metrics.content_units import content_units
from sumsift.metrics.sample import Sample

_SHARE_NEEDED = 0.5


class Coverage(NamedTuple):
    covered: float
    units: int


Judge = Callable[[Sequence[str], Sequence[Sequence[str]]], list[Coverage]]
"""Takes the cells' texts, and for each the parts of its reference."""


def units_of(parts: Sequence[str]) -> list[str]:
    """An item is one unit, and a passage has one for each clause or phrase."""
    return [unit for part in parts for unit in content_units(part) or [part]]


def by_words(texts: Sequence[str], answers: Sequence[Sequence[str]]) -> list[Coverage]:
    """A unit is covered if over half of its content words are in the cell, in whatever sense."""

    def one(text: str, parts: Sequence[str]) -> Coverage:
        said = set(stems(text))
        units = [content_stems(it) or set(stems(it)) for it in units_of(parts)]
        return Coverage(sum(len(it & said) > _SHARE_NEEDED * len(it) for it in units), len(units))

    return list(map(one, texts, answers))


def by_entailment(texts: Sequence[str], answers: Sequence[Sequence[str]]) -> list[Coverage]:
    """A unit is covered as far as the Pyramid metric finds it in the cell."""
    from sumsift.language.devices import best_device

    pyramid = METRICS["pyramid"].load(MetricModels().resolve("pyramid"), best_device())
    units = list(map(units_of, answers))
    samples = [Sample(text, (it,)) for text, each in zip(texts, units, strict=True) for it in each]
    presence = (scores["pyramid"] / 100 for scores in pyramid(samples))
    return [Coverage(sum(islice(presence, len(each))), len(each)) for each in units]


JUDGES: dict[str, Judge] = {"words": by_words, "entailment": by_entailment}
