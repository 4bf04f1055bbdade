"""sift, its two rivals, and the parts that they share."""

import numpy as np
import pytest

from sumsift.selection import buckets
from sumsift.selection.clusters import Clusters
from sumsift.selection.cover import cover
from sumsift.selection.screening.faults import FAULTS
from sumsift.selection.screening.screening import Screening
from sumsift.selection.semdedup import semdedup
from sumsift.selection.sift import sift
from sumsift.selection.trajectory import by_trajectory
from sumsift.selection.vectors import unit_rows

RANDOM = np.random.default_rng(0)
VECTORS = RANDOM.normal(size=(1000, 16)).astype(np.float32)
LABELS = RANDOM.choice(np.int32([0, 1, 3]), 1000, p=[0.7, 0.25, 0.05])
WORDS = RANDOM.integers(5, 60, 1000)
SCREENING = Screening(
    reasons=RANDOM.choice(np.array(["", "duplicate: again", *FAULTS][:3], dtype=object), 1000),
    languages=RANDOM.choice(np.array(["en", "th"], dtype=object), 1000, p=[0.9, 0.1]),
    # As in real corpora, short summaries are the better supported.
    support=(RANDOM.random(1000) - WORDS / 60).astype(np.float32),
    summary_words=WORDS,
)
SOUND = SCREENING.sound


def sifted(budget, seed=1):
    return sift(VECTORS, LABELS, SCREENING, budget, seed)


@pytest.mark.parametrize("budget", [1, 2, 13, 200, int(SOUND.sum()), int(SOUND.sum()) + 1, 1000])
def test_every_method_meets_the_budget_and_gives_every_row_a_reason(budget):
    for choice in (
        sifted(budget),
        semdedup(VECTORS, Clusters(LABELS, VECTORS[:, 0]), budget),
        by_trajectory(VECTORS[:, :3], budget, seed=1),
    ):
        assert choice.positions.tolist() == sorted(set(choice.positions))
        assert len(choice.positions) == budget
        assert not set(choice.reasons[choice.positions]) & set(
            np.delete(choice.reasons, choice.positions)
        )


def test_sift_takes_better_supported_rows_in_the_pools_proportions_and_lengths():
    picked = sifted(80).positions
    assert SOUND[picked].all()
    assert SCREENING.support[picked].mean() > SCREENING.support[SOUND].mean() + 0.15
    assert WORDS[picked].mean() == pytest.approx(WORDS[SOUND].mean(), rel=0.06)
    for group in (LABELS == 0, LABELS == 3, SCREENING.languages == "th"):
        assert group[picked].sum() == pytest.approx(80 * group[SOUND].mean(), abs=2)


def test_with_too_few_sound_rows_duplicates_go_before_broken_ones():
    choice = sifted(int(SOUND.sum()) + 50)
    needed = choice.positions[~SOUND[choice.positions]]
    assert set(SCREENING.reasons[needed]) == {"duplicate: again"}
    assert set(choice.reasons[needed]) == {"kept because too few rows are sound to meet the budget"}


def test_one_seed_gives_one_subset():
    for choose in (sifted, lambda budget, seed: by_trajectory(VECTORS[:, :3], budget, seed)):
        first, again, other = (choose(20, seed).positions.tolist() for seed in (1, 1, 2))
        assert first == again != other


def test_cover_is_the_plain_greedy_choice():
    rows = unit_rows(VECTORS[:150])
    similarity, picked = rows @ rows.T, []
    for _ in range(12):
        picked.append(max(range(150), key=lambda row: similarity[[*picked, row]].max(0).sum()))
    assert cover(VECTORS, np.arange(150), 12).tolist() == sorted(picked)


def test_buckets_are_bounded_and_keep_neighbours_together(monkeypatch):
    monkeypatch.setattr(buckets, "BUCKET_ROWS", 300)
    vectors = np.concatenate([VECTORS, VECTORS + RANDOM.normal(0, 0.001, VECTORS.shape)])
    parts = list(buckets.buckets(vectors, np.arange(2000)))
    assert max(map(len, parts)) <= 300
    assert sorted(np.concatenate(parts)) == list(range(2000))
    closest = buckets.closest_earlier(vectors, np.arange(2000))
    assert (closest[1000:] > 0.999).mean() > 0.98 > closest[:1000].max()


def test_semdedup_drops_the_more_central_of_two_twins():
    vectors = np.concatenate([VECTORS[:50], VECTORS[:10] + 0.01])
    similarity = np.float32([0.9] * 5 + [0.1] * 45 + [0.5] * 10)
    kept = semdedup(vectors, Clusters(np.zeros(60, np.int32), similarity), 50).positions
    assert sorted(set(range(60)) - set(kept)) == [0, 1, 2, 3, 4, 55, 56, 57, 58, 59]


def test_trajectory_gives_a_rare_curve_as_many_rows_as_a_common_one():
    curves = np.float32([[3, 2, 1]] * 950 + [[3, 3, 3]] * 50)
    assert (by_trajectory(curves, 40, seed=1).positions >= 950).sum() == 20
