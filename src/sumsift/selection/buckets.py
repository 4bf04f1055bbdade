"""Cutting rows into groups of similar ones, each small enough to compare all its pairs."""

from collections.abc import Iterator

import numpy as np

from sumsift.selection.vectors import Matrix, Positions, unit_rows, unit_rows_at

BUCKET_ROWS = 4096

_AXIS_SAMPLE_ROWS = 1024
_POWER_STEPS = 8


def buckets(vectors: Matrix, members: Positions) -> Iterator[Positions]:
    """Halves `members` along their widest axis until they fit. Each bucket keeps their order."""
    if len(members) <= BUCKET_ROWS:
        yield members
        return
    axis = _widest_axis(unit_rows_at(vectors, members[:: 1 + len(members) // _AXIS_SAMPLE_ROWS]))
    blocks = np.array_split(members, len(members) // BUCKET_ROWS)
    places = np.concatenate([unit_rows_at(vectors, block) @ axis for block in blocks])
    for half in np.array_split(np.argsort(places, kind="stable"), 2):
        yield from buckets(vectors, members[np.sort(half)])


def closest_earlier(vectors: Matrix, members: Positions) -> Matrix:
    """For each member, its highest cosine to an earlier one of its bucket, or else -1."""
    found = np.full(len(vectors), -1, dtype=np.float32)
    for bucket in buckets(vectors, members):
        rows = unit_rows_at(vectors, bucket)
        earlier = np.tri(len(rows), k=-1, dtype=bool)
        found[bucket] = (rows @ rows.T).max(axis=1, where=earlier, initial=-1)
    return found[members]


def _widest_axis(rows: Matrix) -> Matrix:
    centred = rows - rows.mean(axis=0)
    axis: Matrix = centred[:1]
    for _ in range(_POWER_STEPS):
        axis = unit_rows(axis @ centred.T @ centred)
    return axis.ravel()
