import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from sumsift.selection.choose_k import SweepPoint, choose_k
from sumsift.selection.clustering import cluster
from sumsift.selection.settings import ClusterSettings


def blobs(sizes, noise=0.25, seed=0):
    random = np.random.default_rng(seed)
    labels = np.repeat(np.arange(len(sizes)), sizes)
    vectors = random.normal(size=(len(sizes), 24))[labels]
    return (vectors + noise * random.normal(size=vectors.shape)).astype(np.float32), labels


@pytest.mark.parametrize("k", [3, 5, 9])
def test_planted_clusters_are_found_whatever_the_rows_lengths(k):
    vectors, planted = blobs([60] * k)
    vectors *= np.random.default_rng(1).uniform(0.1, 50, size=(len(vectors), 1))
    found = cluster(vectors, ClusterSettings())
    assert len(found.centres) == k
    assert adjusted_rand_score(planted, found.clusters.labels) == 1
    assert [point.k for point in found.sweep] == list(range(2, 21))
    assert found.sweep[-1].distortion < found.sweep[0].distortion


def test_a_k_that_leaves_one_giant_and_a_few_outliers_is_passed_over():
    bulk, _ = blobs([100] * 4, noise=0.5)
    outliers = -20 + np.random.default_rng(2).normal(scale=0.1, size=(8, 24))
    found = cluster(np.vstack([bulk + 8, outliers]).astype(np.float32), ClusterSettings(k_max=10))
    tidiest = min(found.sweep, key=lambda point: point.davies_bouldin)
    assert (tidiest.k, tidiest.has_giant) == (2, True)
    assert np.bincount(found.clusters.labels).max() <= 200


def test_where_every_k_has_a_giant_the_smallest_giant_is_taken():
    shares = {2: 0.99, 3: 0.93, 4: 0.95}
    sweep = [
        SweepPoint(k=k, distortion=1 / k, davies_bouldin=k, largest_share=share)
        for k, share in shares.items()
    ]
    assert choose_k(sweep) == 3


def test_a_given_k_is_used_and_the_curves_are_still_recorded():
    found = cluster(blobs([50] * 3)[0], ClusterSettings(k=7, k_max=5))
    assert (len(found.centres), len(found.sweep)) == (7, 4)


@pytest.mark.parametrize("rows", [1, 3, 30])
def test_few_or_identical_rows_still_cluster(rows):
    found = cluster(np.ones((rows, 4), dtype=np.float32), ClusterSettings())
    np.testing.assert_allclose(found.clusters.similarity, np.ones(rows), atol=1e-3)
