"""Rows in Parquet, written and read a batch at a time."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sumsift.corpus.rows import Row

SCHEMA = pa.schema(
    [
        ("id", pa.string()),
        ("documents", pa.list_(pa.string())),
        ("references", pa.list_(pa.string())),
        ("columns", pa.string()),  # JSON, as files differ in their columns and types
    ]
)
_BATCH_ROWS = 1024
_BATCH_CHARACTERS = 16 << 20


class RowWriter:
    def __init__(self, path: Path) -> None:
        self.count = 0
        self._writer = pq.ParquetWriter(path, SCHEMA, compression="zstd", use_dictionary=False)
        self._waiting: list[dict[str, Any]] = []
        self._waiting_characters = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._flush()
        self._writer.close()

    def add(self, row: Row) -> None:
        columns = json.dumps(row.columns, default=str)
        self._waiting.append({**vars(row), "columns": columns})
        self._waiting_characters += sum(map(len, (*row.documents, *row.references, columns)))
        self.count += 1
        if len(self._waiting) >= _BATCH_ROWS or self._waiting_characters >= _BATCH_CHARACTERS:
            self._flush()

    def _flush(self) -> None:
        if self._waiting:
            self._writer.write_batch(pa.RecordBatch.from_pylist(self._waiting, SCHEMA))
        self._waiting, self._waiting_characters = [], 0


def write_rows(rows: Iterable[Row], path: Path) -> int:
    with RowWriter(path) as writer:
        for row in rows:
            writer.add(row)
    return writer.count


def read_table(path: Path, *columns: str) -> pa.Table:
    """The named columns of any Parquet file, or else all of them."""
    with pq.ParquetFile(path) as file:
        return file.read(columns=list(columns) or None)


def read_rows(path: Path) -> Iterator[Row]:
    for group in _row_groups(path):
        yield from map(_row, group.to_pylist())


class RowTable:
    """Rows by position. They stay on disk, so memory does not grow with the corpus."""

    def __init__(self, path: Path, scratch: Path) -> None:
        # Parquet is compressed; Arrow's own format can be mapped and read in place.
        with tempfile.NamedTemporaryFile(dir=scratch, suffix=".arrow", delete=False) as copy:
            with pa.ipc.new_file(copy, SCHEMA) as writer:
                for group in _row_groups(path):
                    writer.write_table(group.cast(SCHEMA))
            copy.flush()
            self._table = pa.ipc.open_file(pa.memory_map(copy.name)).read_all()

    def __len__(self) -> int:
        return len(self._table)

    @property
    def ids(self) -> pa.ChunkedArray:
        return self._table["id"]

    def take(self, positions: Iterable[int]) -> list[Row]:
        return [_row(self._table.slice(position, 1).to_pylist()[0]) for position in positions]

    def sample(self, limit: int | None) -> Sequence[Row]:
        """The rows with the lowest ids. Ids are hashes, so that is a fair and lasting sample."""
        return self.take(pc.sort_indices(self.ids).to_pylist()[:limit])


def _row_groups(path: Path) -> Iterator[pa.Table]:
    with pq.ParquetFile(path) as file:
        for index in range(file.num_row_groups):
            yield file.read_row_group(index)


def _row(fields: dict[str, Any]) -> Row:
    return Row(
        documents=tuple(fields["documents"]),
        references=tuple(fields["references"]),
        columns=json.loads(fields["columns"]),
        id=fields["id"],
    )
