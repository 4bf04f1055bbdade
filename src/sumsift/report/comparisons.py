"""Each method set against random at the same budget, and against the full data."""

from collections.abc import Sequence
from statistics import fmean

from sumsift.report.results import ArmResult, Comparison


def compare(arms: Sequence[ArmResult]) -> list[Comparison]:
    groups: dict[tuple[str, int | None], dict[int, ArmResult]] = {}
    for arm in arms:
        groups.setdefault((arm.method, arm.budget), {})[arm.seed] = arm
    return [
        Comparison(
            method=method,
            budget=budget,
            against=rival[0],
            seeds=len(ours),
            differences=_differences(ours, groups[rival]),
        )
        for (method, budget), ours in groups.items()
        for rival in (("random", budget), ("full", None))
        if budget is not None and rival in groups and rival[0] != method
    ]


def _differences(ours: dict[int, ArmResult], theirs: dict[int, ArmResult]) -> dict[str, float]:
    return {
        metric: fmean(
            arm.metrics[metric] - theirs[seed].metrics[metric] for seed, arm in ours.items()
        )
        for metric in next(iter(ours.values())).metrics
    }
