import numpy as np
import pytest
from sklearn.decomposition import PCA

from sumsift.selection.saturation import Spread, agreement, overlap, size_entropy
from sumsift.selection.telling_words import telling_words

RANDOM = np.random.default_rng(0)


@pytest.mark.parametrize("directions", [1, 3, 12])
def test_effective_rank_counts_directions_however_crowded_the_space(directions):
    vectors = np.zeros((4000, 16), dtype=np.float32)
    vectors[:, :directions], vectors[:, -1] = RANDOM.normal(size=(4000, directions)), 1000
    assert Spread(vectors).effective_rank == pytest.approx(directions, rel=0.02)
    assert Spread(vectors).mean_cosine > 0.999


def test_in_blocks_the_figures_are_those_of_all_pairs_and_of_pca(monkeypatch):
    monkeypatch.setattr("sumsift.selection.vectors._BLOCK_ROWS", 7)
    vectors = (RANDOM.normal(size=(50, 6)) * [5, 3, 1, 1, 1, 1] + 1).astype(np.float32)
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    spread, pca = Spread(vectors), PCA(2).fit(units)
    assert spread.mean_cosine == pytest.approx((units @ units.T)[~np.eye(50, dtype=bool)].mean())
    assert spread.plane_share == pytest.approx(pca.explained_variance_ratio_.sum(), rel=1e-5)
    np.testing.assert_allclose(abs(spread.plane(vectors)), abs(pca.transform(units)), atol=1e-5)


@pytest.mark.parametrize("rows", [1, 9])
def test_identical_rows_are_wholly_saturated(rows):
    spread = Spread(np.ones((rows, 5), dtype=np.float32))
    assert (spread.effective_rank, spread.mean_cosine) == (0, pytest.approx(1))


def test_cluster_sizes_agreement_and_overlap():
    even, lopsided = np.arange(400) % 4, np.arange(400) // 200
    assert [size_entropy(labels, 4) for labels in (even, lopsided, even * 0)] == [1, 0.5, 0]
    assert agreement(even, 3 - even) == pytest.approx(1)
    assert agreement(even, lopsided) == pytest.approx(0, abs=0.01)
    assert overlap(np.array([0, 0, 1]), np.array([2, 2, 0]), (2, 3)).tolist() == [
        [0, 0, 2],
        [1, 0, 0],
    ]


def test_telling_words_leave_out_what_every_cluster_says():
    harbour = ["Reuters: the ferry left", "Reuters: the ferry and the gull", "Reuters: gull, ferry"]
    orchard = ["Reuters: the pear fell", "Reuters: a pear", "Reuters: 1999 pear 1999"]
    assert telling_words([harbour, orchard, []], 2) == [["ferry", "gull"], ["pear"], []]
