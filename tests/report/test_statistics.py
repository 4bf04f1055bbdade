import numpy as np
import pytest
from scipy import stats

from sumsift.report.comparisons import compare, verdict
from sumsift.report.intervals import Estimate


def simulated(random, seeds, rows, *, seed_sd=0.0):
    by_seed, by_row = random.normal(0, seed_sd, (seeds, 1)), random.exponential(3, (1, rows)) - 3
    return by_seed + by_row + random.normal(0, 8, (seeds, rows))


def centred(mean, seeds=3, rows=400, seed_sd=0.0):
    scores = simulated(np.random.default_rng(1), seeds, rows, seed_sd=seed_sd)
    return scores - scores.mean() + mean


@pytest.mark.parametrize("seeds", [2, 3, 5])
@pytest.mark.parametrize("seed_sd", [0, 0.7, 2, 8])
def test_the_interval_covers_the_truth_95_times_in_100_or_a_little_more(seeds, seed_sd):
    random = np.random.default_rng(0)
    estimates = [Estimate.of(simulated(random, seeds, 100, seed_sd=seed_sd)) for _ in range(1500)]
    coverage = np.mean([abs(each.mean) <= each.margin() for each in estimates])
    assert 0.935 <= coverage <= (0.97 if seed_sd == 8 else 0.998)


def test_with_one_seed_it_is_the_t_interval_over_rows():
    scores = centred(2, seeds=1, rows=30)
    interval = stats.ttest_1samp(scores[0], 0).confidence_interval()
    assert Estimate.of(scores).margin() == pytest.approx(interval.high - 2)


@pytest.mark.parametrize(
    ("mean", "tolerated_loss", "expected"),
    [
        (5, None, "better"),
        (-5, None, "worse"),
        (-5, 1, "worse"),
        (0, None, "inconclusive"),
        (0, 0.1, "inconclusive"),
        (0, 3, "as good"),
        (-5, 9, "as good"),
    ],
)
def test_verdicts(mean, tolerated_loss, expected):
    assert verdict(Estimate.of(centred(mean)), 0.95, tolerated_loss) == expected


def against_random(differences, budgets=(10,)):
    groups, runs = {}, list(enumerate(differences))
    for budget in budgets:
        groups["cluster", budget] = {seed: {"rouge1": 30 + rows} for seed, rows in runs}
        groups["random", budget] = {seed: {"rouge1": 30 + 0 * rows} for seed, rows in runs}
    return compare(groups, "rouge1", None)


def test_more_comparisons_need_more_evidence():
    differences = centred(1.1 * Estimate.of(centred(0)).margin())
    assert against_random(differences)[0].verdict == "better"
    among_five = against_random(differences, budgets=range(1, 6))[0]
    assert among_five.verdict == "inconclusive"
    assert among_five.differences["rouge1"].low > 0 > among_five.adjusted.low


def test_the_size_that_would_settle_it_is_the_least_that_does():
    differences = centred(0.8, seed_sd=1)
    [comparison] = against_random(differences)
    size = comparison.would_settle[0]
    assert size.test_rows == 400
    larger = [Estimate.of(differences).scaled_to(seeds=size.seeds - n, rows=400) for n in (0, 1)]
    assert [verdict(each, 0.95, None) for each in larger] == ["better", "inconclusive"]
    assert against_random(centred(0))[0].would_settle == []


def test_one_test_row_gives_no_interval_and_no_verdict():
    [comparison] = against_random(np.array([[9.0], [9.0]]))
    assert (comparison.adjusted.low, comparison.verdict) == (None, "inconclusive")
