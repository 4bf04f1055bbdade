"""Rows of length 1, from a matrix that may be mapped from disk."""

import mmap
from collections.abc import Iterator
from typing import cast

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Positions = NDArray[np.int64]

_BLOCK_ROWS = 16_384
_SCATTERED_ROWS = 512


def unit_rows(vectors: Matrix) -> Matrix:
    """A copy with rows of length 1. A row of zeros stays as it is."""
    rows = np.array(vectors, dtype=np.float32, order="C")
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    rows /= np.where(lengths > 0, lengths, 1)[:, None]
    return rows


def unit_rows_at(vectors: Matrix, positions: Positions) -> Matrix:
    rows = np.empty((len(positions), vectors.shape[1]), dtype=np.float32)
    # The system maps many pages around each scattered row.
    for start in range(0, len(positions), _SCATTERED_ROWS):
        block = slice(start, start + _SCATTERED_ROWS)
        rows[block] = unit_rows(vectors[positions[block]])
        _release(vectors)
    return rows


def unit_blocks(vectors: Matrix) -> Iterator[tuple[slice, Matrix]]:
    for start in range(0, len(vectors), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        yield block, unit_rows(vectors[block])
        _release(vectors)


def unit_sample(vectors: Matrix, size: int, seed: int) -> Matrix:
    random = np.random.default_rng(seed)
    positions = random.choice(len(vectors), min(size, len(vectors)), replace=False)
    return unit_rows_at(vectors, np.sort(positions))


def _release(vectors: Matrix) -> None:
    """Hand a mapped file's pages back, or all that was ever read would count as our memory."""
    if getattr(vectors, "mode", None) == "r" and hasattr(vectors.base, "madvise"):
        cast(mmap.mmap, vectors.base).madvise(mmap.MADV_DONTNEED)
