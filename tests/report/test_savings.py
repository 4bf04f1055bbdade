from types import SimpleNamespace

import pytest

from sumsift.report.savings import find_savings, why_no_saving_can_be_claimed


def arm(method, budget, training, selection=0, **others):
    fields = {"rows": budget or 1000, "rows_seen": 1000, "device": "cpu", **others}
    return SimpleNamespace(
        method=method,
        budget=budget,
        training_seconds=training,
        selection_seconds=selection,
        **fields,
    )


def against(rival, budget, verdict):
    return SimpleNamespace(method="cluster", budget=budget, against=rival, verdict=verdict)


SUBSETS = [arm("cluster", budget, 10, 25) for budget in (10, 50, 100)]
COMPARISONS = [
    against("full", 100, "better"),
    against("full", 50, "as good"),
    against("full", 10, "inconclusive"),
    against("random", 10, "better"),
]


@pytest.mark.parametrize(("full_seconds", "net"), [(100, 65), (30, -5)])
def test_the_smallest_good_budget_is_named_net_of_selecting(full_seconds, net):
    [saving] = find_savings([*SUBSETS, arm("full", None, full_seconds)], COMPARISONS)
    assert (saving.budget, saving.net_seconds) == (50, net)


@pytest.mark.parametrize(
    ("full", "reason"),
    [
        ([], "no full arm"),
        ([arm("full", None, 100, rows_seen=999)], "not seen every row"),
        ([arm("full", None, 100, device="cuda")], "different kinds of device"),
    ],
)
def test_no_saving_is_claimed_without_a_fair_full_arm(full, reason):
    assert reason in why_no_saving_can_be_claimed([*SUBSETS, *full])
    assert find_savings([*SUBSETS, *full], COMPARISONS) == []
