import numpy as np
import pytest

from sumsift.errors import InputError
from sumsift.selection.budget import budget_rows, parse_budget
from sumsift.selection.clusters import Clusters
from sumsift.selection.picks import pick_across_clusters, pick_at_random

RANDOM = np.random.default_rng(0)
LABELS = RANDOM.permutation(np.repeat([0, 1, 3], [4, 36, 160])).astype(np.int32)
SIMILARITY = RANDOM.random(200, dtype=np.float32)


def pick(budget, quotas="equal", seed=1):
    return pick_across_clusters(Clusters(LABELS, SIMILARITY), budget, quotas, seed).positions


@pytest.mark.parametrize("quotas", ["equal", "proportional"])
def test_every_budget_is_met_exactly(quotas):
    for budget in range(1, 201):
        assert len(set(pick(budget, quotas))) == len(pick(budget, quotas)) == budget


def test_a_small_cluster_passes_its_surplus_on():
    assert np.bincount(LABELS[pick(50)]).tolist() == [4, 23, 0, 23]
    assert np.bincount(LABELS[pick(100)]).tolist() == [4, 36, 0, 60]
    assert np.bincount(LABELS[pick(50, "proportional")]).tolist() == [1, 9, 0, 40]


def test_picks_are_evenly_spaced_from_the_centre_outwards():
    members = np.flatnonzero(LABELS == 3)
    centre_first = members[np.argsort(-SIMILARITY[members])]
    ranks = np.flatnonzero(np.isin(centre_first, pick(50, "proportional")))
    assert set(np.diff(ranks)) == {4}


def test_one_seed_gives_one_subset():
    for choose in (
        lambda seed: pick(20, seed=seed),
        lambda seed: pick_at_random(200, 20, seed).positions,
    ):
        assert choose(1).tolist() == choose(1).tolist() != choose(2).tolist()


@pytest.mark.parametrize(
    ("budget", "rows"), [("5%", 51), ("0.001%", 1), ("100%", 1010), ("1,000", 1000), (7, 7)]
)
def test_budgets_in_rows(budget, rows):
    assert budget_rows(parse_budget(budget), 1010) == rows


@pytest.mark.parametrize("budget", [0, -1, 0.5, "0%", "101%", "many", True, "1,5"])
def test_what_is_no_budget_is_refused(budget):
    with pytest.raises(ValueError, match="not a budget"):
        parse_budget(budget)


def test_a_budget_above_the_pool_is_refused():
    with pytest.raises(InputError, match="more than the 10 rows"):
        budget_rows(11, 10)
