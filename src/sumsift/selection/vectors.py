"""Rows of length 1, from a matrix that may be mapped from disk."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Positions = NDArray[np.int64]

_BLOCK_ROWS = 16_384


def unit_rows(vectors: Matrix) -> Matrix:
    """A copy with rows of length 1. A row of zeros stays as it is."""
    rows = np.array(vectors, dtype=np.float32, order="C")
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    rows /= np.where(lengths > 0, lengths, 1)[:, None]
    return rows


def unit_blocks(vectors: Matrix) -> Iterator[tuple[slice, Matrix]]:
    for start in range(0, len(vectors), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        yield block, unit_rows(vectors[block])


def unit_sample(vectors: Matrix, size: int, seed: int) -> Matrix:
    random = np.random.default_rng(seed)
    positions = random.choice(len(vectors), min(size, len(vectors)), replace=False)
    return unit_rows(vectors[np.sort(positions)])
