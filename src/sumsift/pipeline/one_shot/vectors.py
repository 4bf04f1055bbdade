"""A vector for each row of the pool, in a .npy file: the user's own, or a frozen model's."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.format import open_memmap
from numpy.typing import ArrayLike, NDArray

from sumsift.corpus.rows import Row
from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.paths import StrPath
from sumsift.pipeline.one_shot.inputs import as_location
from sumsift.pipeline.planning.represent import RepresentSection
from sumsift.progress import Progress
from sumsift.store.origins import locate_file

_BLOCK_ROWS = 8192
_ENCODED_AT_ONCE = 256


class GivenVectors:
    def __init__(self, given: StrPath | ArrayLike, scratch: Path) -> None:
        self.name, self.path = "the vectors", None
        try:
            if isinstance(given, str | os.PathLike):
                self.name, self.path = _fetched(as_location(given), scratch)
                self._matrix: NDArray[Any] = open_memmap(self.path, mode="r")
            else:
                self._matrix = np.asarray(given)
        except (OSError, ValueError, EOFError, TypeError) as error:
            raise InputError(
                f"--vectors: {self.name} is no whole array of numbers. Save one with numpy.save."
            ) from error
        if self._matrix.ndim != 2 or not self._matrix.size or self._matrix.dtype.kind not in "biuf":
            raise InputError(
                f"--vectors: {self.name} has the shape {self._matrix.shape} and the type "
                f"{self._matrix.dtype}. Give numbers, with a row for each row of the corpus."
            )

    def write_pool(self, in_pool: NDArray[np.bool_], corpus: str, path: Path) -> None:
        if len(self._matrix) != len(in_pool):
            raise InputError(
                f"--vectors: {self.name} has {len(self._matrix):,} rows, but {corpus} has "
                f"{len(in_pool):,}. Give one for each row, in order, broken or empty ones too."
            )
        positions = np.flatnonzero(in_pool)
        out = open_memmap(path, "w+", np.float32, (len(positions), self._matrix.shape[1]))
        for start in range(0, len(positions), _BLOCK_ROWS):
            rows = positions[start : start + _BLOCK_ROWS]
            with np.errstate(over="ignore"):
                out[start : start + len(rows)] = block = self._matrix[rows].astype(np.float32)
            if len(bad := rows[~np.isfinite(block).all(axis=1)]):
                what = "NaN" if np.isnan(self._matrix[bad[0]]).any() else "an infinite value"
                raise InputError(
                    f"--vectors: {self.name} has {what} in row {bad[0]}, counting from 0. "
                    "Compute that vector again."
                )
        out.flush()


def encode_pool(
    rows: Iterator[Row], count: int, model: Model, path: Path, progress: Progress
) -> None:
    """As the represent stage of a job does by default."""
    from sumsift.language.devices import best_device
    from sumsift.language.encoder import Encoder

    encoder, out = Encoder(model, best_device()), None
    wanted = RepresentSection().max_source_tokens
    for start in range(0, count, _ENCODED_AT_ONCE):
        progress(start, count)
        sources = [row.documents for row in islice(rows, _ENCODED_AT_ONCE)]
        block = encoder.vectors(sources, min(wanted, model.max_tokens or wanted)).encoder
        if out is None:
            out = open_memmap(path, "w+", np.float32, (count, block.shape[1]))
        out[start : start + len(block)] = block
        out.flush()


def _fetched(location: str, scratch: Path) -> tuple[str, Path]:
    origin, name = locate_file(location)
    if not name or origin.stat(name) is None:
        raise InputError(f"--vectors: there is no file {origin.uri(name)}. Check the path.")
    return origin.uri(name), origin.fetch(name, scratch)
