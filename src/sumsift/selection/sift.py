"""sift: among the rows that passed screening, cover each kind with its better supported ones."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sumsift.selection.choice import Choice, mask_of, rounded, worded
from sumsift.selection.cover import cover
from sumsift.selection.screening.screening import Screening
from sumsift.selection.vectors import Matrix, Positions

_LENGTH_BANDS = 4
_SUPPORTED_SHARE = 0.25
_SHORTLIST_ROWS_A_PICK = 8

_WEAKER, _SPARE, _PICKED, _NEEDED = range(4)
_WORDINGS = [
    "sound, but others of its topic and length are better supported",
    "sound and well supported, but the kept rows already cover its topic and length",
    "sound, and chosen to stand for its topic and length",
    "kept because too few rows are sound to meet the budget",
]


def sift(
    vectors: Matrix, labels: NDArray[np.int32], screening: Screening, budget: int, seed: int
) -> Choice:
    random = np.random.default_rng(seed)
    outcomes = np.full(len(labels), _WEAKER)
    kinds = list(_kinds(labels, screening, random))
    for members, quota in zip(kinds, _quotas(kinds, budget, random), strict=True):
        supported = _better_supported(members, screening.support, quota)
        shortlist = random.permutation(supported)[: _SHORTLIST_ROWS_A_PICK * quota]
        outcomes[supported] = _SPARE
        outcomes[cover(vectors, np.sort(shortlist), quota)] = _PICKED
    outcomes[screening.least_faulty(budget - int(screening.sound.sum()))] = _NEEDED

    positions = np.flatnonzero(outcomes >= _PICKED)
    passed = screening.sound | mask_of(positions, len(labels))
    reasons = np.where(passed, worded(outcomes, _WORDINGS), screening.reasons)
    details = {
        "cluster": labels,
        "language": screening.languages,
        "support": rounded(screening.support),
    }
    return Choice(positions, reasons, details, screening.dropped)


def _kinds(
    labels: NDArray[np.int32], screening: Screening, random: np.random.Generator
) -> Iterator[Positions]:
    """The sound rows by language, then cluster, then summary length; in random order within."""
    sound = random.permutation(np.flatnonzero(screening.sound))
    languages = np.unique(screening.languages, return_inverse=True)[1]
    topics = languages * (int(labels.max()) + 1) + labels
    ordered = sound[np.lexsort((screening.summary_words[sound], topics[sound]))]
    for topic in np.split(ordered, np.flatnonzero(np.diff(topics[ordered])) + 1):
        yield from map(random.permutation, np.array_split(topic, _LENGTH_BANDS))


def _quotas(kinds: list[Positions], budget: int, random: np.random.Generator) -> list[int]:
    """In proportion to size. The running total is what is rounded, so that a language or cluster
    gets its due to within one row, however small its kinds are."""
    ends = np.cumsum([0, *map(len, kinds)])
    total = max(int(ends[-1]), 1)
    quotas: list[int] = np.diff(
        (ends * min(budget, total) + random.integers(total)) // total
    ).tolist()
    return quotas


def _better_supported(members: Positions, support: NDArray[np.float32], quota: int) -> Positions:
    """Where support was not judged it is NaN, and the order stays random."""
    count = max(quota, round(_SUPPORTED_SHARE * len(members)))
    return members[np.argsort(-support[members], kind="stable")[:count]]
