"""What a subset saves, once selecting it is paid for."""

from collections.abc import Sequence
from statistics import fmean

from sumsift.report.results import ArmResult, Comparison, Saving


def why_no_saving_can_be_claimed(arms: Sequence[ArmResult]) -> str | None:
    full = [arm for arm in arms if arm.method == "full"]
    if not full:
        return "there is no full arm to compare with"
    if any(arm.rows_seen < arm.rows for arm in full):
        return "the full arm has not seen every row"
    if len({arm.device for arm in arms}) > 1:
        return "the arms were trained on different kinds of device"
    return None


def find_savings(arms: Sequence[ArmResult], comparisons: Sequence[Comparison]) -> list[Saving]:
    """For each method that has one, its smallest budget that is as good as full; smallest first."""
    if why_no_saving_can_be_claimed(arms):
        return []
    smallest: dict[str, int] = {}
    for each in sorted(comparisons, key=lambda comparison: comparison.budget):
        if each.against == "full" and each.verdict in ("better", "as good"):
            smallest.setdefault(each.method, each.budget)
    savings = [_saving(method, budget, arms) for method, budget in smallest.items()]
    return sorted(savings, key=lambda saving: (saving.budget, -saving.net_seconds))


def _saving(method: str, budget: int, arms: Sequence[ArmResult]) -> Saving:
    ours = [arm for arm in arms if (arm.method, arm.budget) == (method, budget)]
    full = fmean(arm.training_seconds for arm in arms if arm.method == "full")
    training = fmean(arm.training_seconds for arm in ours)
    selection = fmean(arm.selection_seconds for arm in ours)
    return Saving(
        method=method,
        budget=budget,
        full_seconds=full,
        training_seconds=training,
        selection_seconds=selection,
        net_seconds=full - training - selection,
    )
