"""Shards of vectors in Parquet: a row's id, a column for each space, and a proxy's loss."""

import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sumsift.corpus.row_files import read_table
from sumsift.selection.vectors import Matrix

FROZEN_FOLDER = "vectors"


def epoch_folder(epoch: int) -> str:
    return f"epoch-{epoch:03}"


def write_vectors(path: Path, ids: Sequence[str], arrays: Mapping[str, Matrix]) -> None:
    """Each array has a vector or one number for each row."""
    columns = {
        name: pa.FixedSizeListArray.from_arrays(array.ravel(), array.shape[1])
        if array.ndim > 1
        else array
        for name, array in arrays.items()
    }
    pq.write_table(pa.table({"id": ids, **columns}), path, use_dictionary=False, compression="none")


def read_vectors(path: Path, space: str) -> Matrix:
    column = read_table(path, space)[space].combine_chunks()
    values = column.flatten() if pa.types.is_fixed_size_list(column.type) else column
    matrix: Matrix = values.to_numpy().reshape(len(column), -1)
    return matrix


def map_vectors(
    shards: Iterable[Path], space: str, keep: NDArray[np.bool_], scratch: Path
) -> Matrix:
    """The shards' rows where `keep` is true, as one matrix that stays on disk until dropped."""
    seen = width = 0
    with tempfile.TemporaryFile(dir=scratch) as file:
        for shard in shards:
            matrix = read_vectors(shard, space)
            file.write(matrix[keep[seen : seen + len(matrix)]].tobytes())
            seen, width = seen + len(matrix), matrix.shape[1]
        file.flush()
        return np.memmap(file, dtype=np.float32, mode="r", shape=(int(keep.sum()), width))
