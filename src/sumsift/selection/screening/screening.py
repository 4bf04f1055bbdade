"""Which rows are sound, and what is wrong with each of the others."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sumsift.corpus.overlap import first_alike
from sumsift.corpus.rows import Row
from sumsift.selection.buckets import BUCKET_ROWS, closest_earlier
from sumsift.selection.choice import Reasons
from sumsift.selection.clusters import Clusters
from sumsift.selection.screening.faults import FAULTS, support
from sumsift.selection.screening.measures import measure
from sumsift.selection.vectors import Matrix, Positions, unit_rows_at, unit_sample

# A language with fewer rows shows too little of its habits.
_FEWEST_JUDGED_ROWS = 100
# As a share of the usual distance between two rows, which depends on the encoder.
_SAME_MEANING_DISTANCE = 0.1
_SAME_STORY_DISTANCE = 0.5

_REPEATED = "duplicate: its source is an earlier row's"
_NEARLY_REPEATED = "duplicate: its source has nearly the words of an earlier row's"
_REWORDED = "duplicate: its source has nearly the meaning of an earlier row's"
_RETOLD = "duplicate: its summary is an earlier row's, and their sources are alike"


@dataclass(frozen=True)
class Screening:
    reasons: Reasons
    """Empty for a sound row. The kind of fault comes before the colon."""
    languages: NDArray[np.object_]
    support: NDArray[np.float32]
    """NaN where it cannot be judged."""
    summary_words: NDArray[np.int64]

    @property
    def sound(self) -> NDArray[np.bool_]:
        return np.asarray(self.reasons == "")

    @property
    def dropped(self) -> dict[str, int]:
        return dict(Counter(filter(None, self.reasons)).most_common())

    def least_faulty(self, count: int) -> Positions:
        """Of the rows that are not sound: duplicates first, and the better supported first."""
        rows = np.flatnonzero(~self.sound)
        is_broken = np.array([reason in FAULTS for reason in self.reasons[rows]], dtype=bool)
        return rows[np.lexsort((-self.support[rows], is_broken))[: max(count, 0)]]


def screen(rows: Iterable[Row], vectors: Matrix, clusters: Clusters) -> Screening:
    """Faults go first, so that of several copies the first sound one stays."""
    measures, languages, sketches = measure(rows)
    reasons = np.full(len(measures), "", dtype=object)
    shares = np.full(len(measures), np.nan, dtype=np.float32)
    for language in set(languages):
        in_language = languages == language
        members = np.flatnonzero(in_language)
        if len(members) >= _FEWEST_JUDGED_ROWS:
            pairs = measures.of(in_language)
            shares[members] = support(pairs)
            for reason, finds in reversed(FAULTS.items()):
                reasons[members[finds(pairs)]] = reason

    sound = np.flatnonzero(reasons == "")
    repeats = sketches.only(sound).repeats()
    reasons[sound[repeats.exact]], reasons[sound[repeats.near]] = _REPEATED, _NEARLY_REPEATED
    sample = unit_sample(vectors, 1000, seed=0)
    usual = float(np.median(1 - sample @ sample.T))
    # The default encoder knows English alone. To it, all Thai texts look the same.
    english = (reasons == "") & (languages == "en")
    reasons[_reworded(vectors, clusters, english, _SAME_MEANING_DISTANCE * usual)] = _REWORDED
    sound, summaries = np.flatnonzero(reasons == ""), measures.shapes.summary_hash
    reasons[_retold(vectors, sound, summaries[sound], _SAME_STORY_DISTANCE * usual)] = _RETOLD
    return Screening(reasons, languages, shares, measures.shapes.summary_words.copy())


def _reworded(
    vectors: Matrix, clusters: Clusters, among: NDArray[np.bool_], distance: float
) -> Positions:
    groups = (np.sort(members[among[members]]) for members in clusters.centre_outwards())
    return np.concatenate([each[1 - closest_earlier(vectors, each) < distance] for each in groups])


def _retold(
    vectors: Matrix, among: Positions, summaries: NDArray[np.int64], distance: float
) -> Positions:
    """A row is compared only with the first that has its summary."""
    firsts = among[first_alike(summaries)]
    rows, firsts = among[firsts < among], firsts[firsts < among]
    cosines = [
        (unit_rows_at(vectors, rows[block]) * unit_rows_at(vectors, firsts[block])).sum(axis=1)
        for block in np.array_split(np.arange(len(rows)), 1 + len(rows) // BUCKET_ROWS)
    ]
    return rows[np.flatnonzero(1 - np.concatenate(cosines) < distance)]
