"""Each method set against random at the same budget, and against the full data."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from sumsift.report.intervals import Estimate
from sumsift.report.results import ArmResult, Comparison, Interval, Size, SystemSummary, Verdict

RowScores = Mapping[str, NDArray[np.float64]]
"""A system's score on each test row, by metric."""
Runs = Mapping[int, RowScores]
"""By seed."""
Group = tuple[str, int | None]
"""A method and a budget."""

_ERROR_RATE = 0.05
_MOST_SEEDS = 50
_ROW_MULTIPLES = (1.25, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 100)


def by_group(arms: Sequence[ArmResult], scores: Mapping[str, RowScores]) -> Mapping[Group, Runs]:
    seeds: dict[Group, dict[int, RowScores]] = {}
    for arm in arms:
        seeds.setdefault((arm.method, arm.budget), {})[arm.seed] = scores[arm.name]
    return seeds


def stacked(runs: Runs, seeds: Iterable[int] = ()) -> RowScores:
    """For each metric, a matrix with a line for each of `seeds`, or by default for all."""
    chosen = [runs[seed] for seed in sorted(seeds or runs)]
    return {metric: np.stack([run[metric] for run in chosen]) for metric in chosen[0]}


def summarize(name: str, budget: int | None, seeds: int, scores: RowScores) -> SystemSummary:
    metrics = {
        metric: _interval(Estimate.of(np.atleast_2d(values))) for metric, values in scores.items()
    }
    return SystemSummary(name=name, budget=budget, seeds=seeds, metrics=metrics)


def compare(
    groups: Mapping[Group, Runs], primary_metric: str, tolerated_loss: float | None
) -> list[Comparison]:
    pairs = [
        (method, budget, rival)
        for method, budget in groups
        for rival in (("random", budget), ("full", None))
        if budget is not None and rival[0] != method
        # Arms pair by seed, and one that failed leaves its partner out.
        if groups[method, budget].keys() & groups.get(rival, {})
    ]
    comparisons = []
    for method, budget, rival in pairs:
        level = 1 - _ERROR_RATE / len(pairs)  # Bonferroni
        seeds = groups[method, budget].keys() & groups[rival]
        ours, theirs = stacked(groups[method, budget], seeds), stacked(groups[rival], seeds)
        estimates = {metric: Estimate.of(ours[metric] - theirs[metric]) for metric in ours}
        primary = estimates[primary_metric]
        found = verdict(primary, level, tolerated_loss)
        comparisons.append(
            Comparison(
                method=method,
                budget=budget,
                against=rival[0],
                seeds=primary.seeds,
                differences={metric: _interval(each) for metric, each in estimates.items()},
                adjusted=_interval(primary, level),
                verdict=found,
                would_settle=(
                    would_settle(primary, level, tolerated_loss) if found == "inconclusive" else []
                ),
            )
        )
    return comparisons


def verdict(difference: Estimate, level: float, tolerated_loss: float | None) -> Verdict:
    margin = difference.margin(level)
    if difference.mean - margin > 0:
        return "better"
    if tolerated_loss is not None and difference.mean - margin > -tolerated_loss:
        return "as good"
    return "worse" if difference.mean + margin < 0 else "inconclusive"


def would_settle(difference: Estimate, level: float, tolerated_loss: float | None) -> list[Size]:
    """The fewest more seeds, and the fewest more rows; or if neither is enough, some of both."""
    seeds, rows = difference.seeds, difference.rows
    # One seed says nothing of how seeds differ, so the worth of more cannot be told.
    more_seeds = range(seeds + 1, _MOST_SEEDS + 1) if seeds > 1 else range(0)
    more_rows = [int(np.ceil(rows * multiple)) for multiple in _ROW_MULTIPLES]

    def cheapest(seed_counts: Sequence[int], row_counts: Sequence[int]) -> list[Size]:
        for s, r in sorted(
            product(seed_counts, row_counts), key=lambda size: size[0] ** 2 * size[1]
        ):
            if (
                verdict(difference.scaled_to(seeds=s, rows=r), level, tolerated_loss)
                != "inconclusive"
            ):
                return [Size(seeds=s, test_rows=r)]
        return []

    one_of_them = cheapest(more_seeds, [rows]) + cheapest([seeds], more_rows)
    return one_of_them or cheapest(more_seeds, more_rows)


def _interval(estimate: Estimate, level: float = 1 - _ERROR_RATE) -> Interval:
    mean, margin = estimate.mean, estimate.margin(level)
    if np.isinf(margin):
        return Interval(mean=mean, low=None, high=None)
    return Interval(mean=mean, low=mean - margin, high=mean + margin)
