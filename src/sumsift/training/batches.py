"""Which rows make up a step, and how they are spread over passes and workers."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sumsift.summarizers.base import Example


def step_rows(pool_rows: int, batch_size: int, seed: int, step: int) -> list[int]:
    """Step 0, 1, 2... read on through one shuffle after another, so every batch is full."""
    places = range(step * batch_size, (step + 1) * batch_size)
    return [int(_shuffle(pool_rows, seed, at // pool_rows)[at % pool_rows]) for at in places]


@lru_cache(maxsize=2)
def _shuffle(pool_rows: int, seed: int, epoch: int) -> NDArray[np.int64]:
    # The 1 keeps this stream apart from the one with which the same seed picked the rows.
    return np.random.default_rng([seed, epoch, 1]).permutation(pool_rows)


def group_by_length(
    examples: Sequence[Example], workers: int, max_tokens: int, pass_cost_tokens: int
) -> list[Sequence[Example]]:
    """Cut a batch into passes, each dealt out among the workers, at the least total cost.

    A pass costs one worker's padded tokens plus `pass_cost_tokens`, so more passes pay off only
    where they save enough padding. Only a pass of one row a worker may exceed `max_tokens`.
    """
    ordered = sorted(examples, key=lambda example: len(example.source) + len(example.target))
    # cheapest[end] is the cost of the best way to cut ordered[:end], and its last pass's start.
    cheapest = [(0, 0)]
    for end in range(1, len(ordered) + 1):
        options, source, target = [], 0, 0
        for start in reversed(range(end)):
            source = max(source, len(ordered[start].source))
            target = max(target, len(ordered[start].target))
            rows_each = -(-(end - start) // workers)
            tokens = rows_each * (source + target)
            if tokens > max_tokens and rows_each > 1:
                break
            options.append((cheapest[start][0] + tokens + pass_cost_tokens, start))
        cheapest.append(min(options))
    passes: list[Sequence[Example]] = []
    end = len(ordered)
    while end:
        start = cheapest[end][1]
        passes.append(ordered[start:end])
        end = start
    return passes
