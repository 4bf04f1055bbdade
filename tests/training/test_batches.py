import random

import pytest

from sumsift.summarizers.base import Example
from sumsift.training.batches import group_by_length, step_rows
from sumsift.training.settings import TrainingSettings
from sumsift.training.trainer import learning_rate


def examples(*lengths):
    return [Example([number] * length, [0]) for number, length in enumerate(lengths)]


def test_each_epoch_shows_every_row_once_in_a_new_order():
    stream = [row for step in range(14) for row in step_rows(7, 3, seed=1, step=step)]
    epochs = [tuple(stream[start : start + 7]) for start in range(0, 42, 7)]
    assert all(sorted(epoch) == list(range(7)) for epoch in epochs)
    assert len(set(epochs)) == 6
    assert step_rows(100, 8, seed=1, step=0) != step_rows(100, 8, seed=2, step=0)


def test_a_long_row_gets_its_own_pass_only_where_that_pays():
    batch = examples(10, 500, 11, 12)
    assert [len(each) for each in group_by_length(batch, 1, 10_000, pass_cost_tokens=100)] == [1, 3]
    assert [len(each) for each in group_by_length(batch, 1, 10_000, pass_cost_tokens=5000)] == [4]


@pytest.mark.parametrize("workers", [1, 2, 3])
def test_passes_hold_every_row_once_and_keep_to_the_limit(workers):
    batch = examples(*random.Random(workers).choices(range(1, 300), k=37))
    passes = group_by_length(batch, workers, max_tokens=250, pass_cost_tokens=1000)
    assert sorted(each.source[0] for group in passes for each in group) == list(range(37))
    for share in (group[rank::workers] for group in passes for rank in range(workers)):
        assert len(share) <= 1 or len(share) * (max(len(each.source) for each in share) + 1) <= 250


def test_the_rate_warms_up_and_then_falls():
    settings = TrainingSettings(learning_rate=8, warmup=0.2)
    assert [learning_rate(settings, step, 10) for step in range(10)] == [
        4,
        8,
        8,
        7,
        6,
        5,
        4,
        3,
        2,
        1,
    ]
