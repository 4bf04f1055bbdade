"""Holding out validation and test rows by content, so that a row keeps its split as data grows."""

import hashlib
from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from sumsift.corpus.rows import Row
from sumsift.corpus.settings import SplitSettings
from sumsift.errors import InputError


def hold_out(
    rows: Iterable[Row], splits: Collection[str], settings: SplitSettings
) -> dict[str, NDArray[np.bool_]]:
    """For each of `splits` ("validation", "test"), a mask of the rows that go to it."""
    lots = np.fromiter((_lot(row, settings.group_column) for row in rows), dtype=np.float64)
    # Each takes its own end of the range, so that one does not depend on whether the other is
    # wanted. In a corpus too small to reach the share, it takes the one outermost group.
    ends = {
        "test": lots <= max(settings.holdout, lots.min()),
        "validation": lots >= min(1 - settings.holdout, lots.max()),
    }
    held = {split: ends[split] for split in splits}
    if np.logical_or.reduce(list(held.values())).all():
        unit = f"values of {settings.group_column!r}" if settings.group_column else "sources"
        raise InputError(
            f"corpus.train has too few different {unit} ({len(np.unique(lots))}) to hold any "
            f"out. Add rows, or give {' and '.join(f'corpus.{split}' for split in splits)}."
        )
    return held


def _lot(row: Row, group_column: str | None) -> float:
    """A number from 0 to 1 that depends only on the row's group, which by default is its source."""
    if group_column is None:
        group = " ".join(row.source.casefold().split())
    elif row.columns.get(group_column) is None:
        raise InputError(
            f"corpus.group_column is {group_column!r}, but the row that starts "
            f"{row.source[:40]!r} has no such value. Its other columns are: "
            f"{', '.join(row.columns) or 'none'}."
        )
    else:
        group = str(row.columns[group_column])
    return int.from_bytes(hashlib.sha256(group.encode()).digest()[:8]) / 2**64
