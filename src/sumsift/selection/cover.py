"""Picking rows so that every row has a similar one among them: greedy facility location."""

import heapq

import numpy as np

from sumsift.selection.buckets import buckets
from sumsift.selection.vectors import Matrix, Positions, unit_rows_at
from sumsift.shares import proportional_shares

# Two rows that stand only for each other tie. Their order decides, not the last bits of a vector.
_DIGITS = 4


def cover(vectors: Matrix, members: Positions, count: int) -> Positions:
    """`count` of `members`. Buckets are covered one by one, so the time is linear in the rows."""
    parts = list(buckets(vectors, members))
    shares = proportional_shares([len(part) for part in parts], count)
    picked = [
        part[_greedy(unit_rows_at(vectors, part), share)]
        for part, share in zip(parts, shares, strict=True)
    ]
    return np.sort(np.concatenate(picked))


def _greedy(rows: Matrix, count: int) -> list[int]:
    if not count:
        return []
    similarity = rows @ rows.T
    picked = [int(similarity.sum(axis=1).round(_DIGITS).argmax())]
    covered = similarity[picked[0]].copy()
    # A row's gain only falls, so one that is still on top when measured again is the best.
    losses = [(-np.inf, row) for row in range(len(rows)) if row != picked[0]]
    while len(picked) < count:
        _, row = heapq.heappop(losses)
        loss = -float(np.maximum(similarity[row] - covered, 0).sum().round(_DIGITS))
        if losses and (loss, row) > losses[0]:
            heapq.heappush(losses, (loss, row))
        else:
            picked.append(row)
            np.maximum(covered, similarity[row], out=covered)
    return picked
