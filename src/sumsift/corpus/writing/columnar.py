"""Parquet and Arrow, with the input's own types where it stated them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sumsift.corpus.records import Record
from sumsift.corpus.writing.values import all_columns, as_text
from sumsift.errors import InputError


def write_parquet(records: Sequence[Record], path: Path) -> None:
    try:
        pq.write_table(_table(records), path)
    except pa.ArrowNotImplementedError as error:
        raise InputError(f"Parquet cannot hold these rows ({error}). Write .jsonl.") from error


def write_arrow(records: Sequence[Record], path: Path) -> None:
    table = _table(records)
    # `datasets` reads Arrow's stream format, and Feather is its file format.
    start = pa.ipc.new_file if path.suffix.lower() == ".feather" else pa.ipc.new_stream
    with start(str(path), table.schema) as writer:
        writer.write_table(table)


def _table(records: Sequence[Record]) -> pa.Table:
    schema = records[0].schema
    if schema and all(record.schema == schema for record in records):
        # pandas' note describes the index of the whole table, and no longer fits.
        notes = {key: note for key, note in (schema.metadata or {}).items() if key != b"pandas"}
        return pa.Table.from_pylist([each.values for each in records], schema.with_metadata(notes))
    return pa.table(
        {
            name: _column([each.values.get(name) for each in records])
            for name in all_columns(records)
        }
    )


def _column(values: list[Any]) -> pa.Array:
    """As text, if no one type holds them all."""
    try:
        return pa.array(values)
    except (pa.ArrowException, OverflowError):
        return pa.array([None if value is None else as_text(value) for value in values])
