"""Shards of vectors in Parquet: a row's id, and a column for each space."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


def write_vectors(path: Path, ids: Sequence[str], spaces: Mapping[str, Matrix]) -> None:
    columns = {
        space: pa.FixedSizeListArray.from_arrays(matrix.ravel(), matrix.shape[1])
        for space, matrix in spaces.items()
    }
    pq.write_table(pa.table({"id": ids, **columns}), path, use_dictionary=False, compression="none")


def read_vectors(path: Path, space: str) -> Matrix:
    with pq.ParquetFile(path) as file:
        column = file.read(columns=[space])[space].combine_chunks()
    matrix: Matrix = column.flatten().to_numpy().reshape(len(column), -1)
    return matrix


def map_vectors(shards: Iterable[Path], space: str, keep: NDArray[np.bool_], file: Path) -> Matrix:
    """The shards' rows where `keep` is true, as one matrix that stays on disk in `file`."""
    seen = width = 0
    with file.open("wb") as out:
        for shard in shards:
            matrix = read_vectors(shard, space)
            matrix[keep[seen : seen + len(matrix)]].tofile(out)
            seen, width = seen + len(matrix), matrix.shape[1]
    return np.memmap(file, dtype=np.float32, mode="r", shape=(int(keep.sum()), width))
