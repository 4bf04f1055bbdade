"""The ways in which a pair can be broken. Each is judged against the other pairs of its language,
so what is a habit of the corpus is no fault."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sumsift.corpus.overlap import mixed_hash
from sumsift.selection.screening.measures import Measures, occurrences

Rows = NDArray[np.bool_]

# More rows than this can share a trait only if it is the corpus's habit.
_HABIT_SHARE = 0.35
_OUTLIER_DEVIATIONS = 2.5
_PHRASE_WORDS = 6


def support(pairs: Measures) -> NDArray[np.float64]:
    """From 0 to 1: mostly whether a summary's words are in its source, and then their order."""
    words = pairs.shapes.summary_words
    in_order = pairs.familiar_neighbours / (words - 1).clip(min=1)
    # A few words match easily, and summaries that were cut short would come out on top.
    return np.asarray((2 * pairs.share_found + in_order) / 3 * words / (words + 2))


def _unsupported(pairs: Measures) -> Rows:
    shares = pairs.share_found
    return np.asarray(shares < np.quantile(shares, 0.75) / 3)


def _stock_phrase(pairs: Measures) -> Rows:
    """It has six words in a row that many summaries have and its source mostly lacks, or ends in
    three such words."""
    later = [pairs.shifted(pairs.words, by) for by in range(_PHRASE_WORDS)]
    lengths = np.count_nonzero(later, axis=0)
    long_enough = lengths >= pairs.shapes.summary_words[pairs.owners].clip(max=3)
    missing = sum(pairs.shifted(~pairs.found, by).astype(int) for by in range(_PHRASE_WORDS))
    foreign = long_enough & (2 * missing > lengths)
    stock = foreign & (occurrences(mixed_hash(later) * foreign) >= max(10, len(pairs) / 250))
    return _unless_habit(pairs.totals(stock) > 0)


def _cut_short(pairs: Measures) -> Rows:
    """It trails off, or stops at a word that seldom ends a summary.

    Where many of those without a full stop do that, the others without one were cut too.
    """
    last = np.append(np.diff(pairs.owners) > 0, True)[: len(pairs.words)]
    _, word, uses = np.unique(pairs.words, return_inverse=True, return_counts=True)
    expected = uses * len(pairs) / max(len(pairs.words), 1)
    seldom = (expected >= 3) & (np.bincount(word, last) - 1 < expected / 3)
    unclosed = ~pairs.shapes.closed
    dangling = unclosed & (pairs.totals(last & seldom[word]) > 0)
    suspect = _unless_habit(unclosed) & (dangling.sum() > unclosed.sum() / 20)
    return np.asarray(dangling | suspect | _unless_habit(pairs.shapes.trails_off))


def _odd_length(pairs: Measures) -> Rows:
    source, summary = np.log1p(pairs.shapes.source_words), np.log1p(pairs.shapes.summary_words)
    source -= source.mean()
    slope = source @ summary / max(source @ source, 1e-9)
    return np.abs(_deviations(summary - slope * source, least=0.1)) > _OUTLIER_DEVIATIONS


def _copied(pairs: Measures) -> Rows:
    shapes = pairs.shapes
    too_long = shapes.summary_words >= shapes.source_words
    return _unless_habit(shapes.copied & (shapes.summary_words >= 6)) | _unless_habit(too_long)


def _jumbled(pairs: Measures) -> Rows:
    """Far fewer of its neighbouring words than is usual are neighbours anywhere else."""
    neighbours, known = (pairs.shapes.summary_words - 1).clip(min=0), pairs.familiar_neighbours
    expected = neighbours * known.sum() / max(neighbours.sum(), 1)
    return np.asarray(known < expected - 3 * np.sqrt(expected / 2))


def _repetitive(pairs: Measures) -> Rows:
    runs = [pairs.words, pairs.shifted(pairs.words, 1), pairs.owners.view(np.uint32)]
    repeated = pairs.totals(occurrences(mixed_hash(runs)) > 1)
    return np.asarray(repeated > (pairs.shapes.summary_words - 1).clip(min=1) / 2)


def _debris(pairs: Measures) -> Rows:
    return _unless_habit(pairs.shapes.debris)


FAULTS: dict[str, Callable[[Measures], Rows]] = {
    "boilerplate: its summary has a stock phrase that is not in its source": _stock_phrase,
    "debris: its summary has markup, an address or broken characters": _debris,
    "unsupported: few of its summary's words are in its source": _unsupported,
    "copied: its summary is a piece of its source, or no shorter": _copied,
    "cut short: its summary does not end as the others do": _cut_short,
    "repetitive: its summary says the same over again": _repetitive,
    "jumbled: its summary's words are in no usual order": _jumbled,
    "odd length: its summary is far shorter or longer than is usual": _odd_length,
}
"""A row is given the first that it has."""


def _unless_habit(rows: Rows) -> Rows:
    return rows if rows.mean() <= _HABIT_SHARE else np.zeros_like(rows)


def _deviations(values: NDArray[np.float64], least: float) -> NDArray[np.float64]:
    """From the median, in standard deviations as the middle half shows them."""
    low, median, high = np.quantile(values, [0.25, 0.5, 0.75])
    return np.asarray((values - median) / max((high - low) / 1.349, least))
