"""A corpus that a Python program already holds. pandas and `datasets` are never imported here."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from sumsift.corpus.formats.columnar import batch_records
from sumsift.corpus.records import Record
from sumsift.errors import InputError

_BATCH_ROWS = 1024


def table_records(table: Any, name: str) -> Iterator[Record]:
    """Of a list of dicts, a pyarrow table, a DataFrame or a `datasets.Dataset`."""
    if isinstance(table, pa.Table):
        return batch_records(table.to_batches(), name)
    if _is(table, "datasets", "Dataset"):
        slices = table.with_format("arrow").iter(_BATCH_ROWS)
        return batch_records((batch for each in slices for batch in each.to_batches()), name)
    if _is(table, "pandas", "DataFrame"):
        return _records(_frame_rows(table, name), name)
    if isinstance(table, list | tuple):
        return _records(iter(table), name)
    splits = (
        'one split, such as corpus["train"], or ' if _is(table, "datasets", "DatasetDict") else ""
    )
    raise InputError(
        f"A {type(table).__name__} is not read. Give {splits}a path, a list of dicts, a pyarrow "
        "Table, a DataFrame or a datasets.Dataset."
    )


def take(table: Any, positions: Sequence[int]) -> Any:
    """Those rows, in a table of the same kind."""
    if _is(table, "datasets", "Dataset"):
        return table.select(positions)
    if isinstance(table, list | tuple):
        return [table[position] for position in positions]
    return table.take(list(positions))


def _is(value: Any, module: str, kind: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), kind, ()))


def _records(rows: Iterator[Any], name: str) -> Iterator[Record]:
    for number, row in enumerate(rows, start=1):
        if isinstance(row, Mapping):
            yield Record(name, f"row {number}", {str(key): _plain(row[key]) for key in row})
        else:
            yield Record(name, f"row {number}", problem="not a dict")


def _frame_rows(frame: Any, name: str) -> Iterator[dict[Any, Any]]:
    if not frame.columns.is_unique:
        raise InputError(f"{name} has two columns of one name. Rename one.")
    if all(level and level not in frame.columns for level in frame.index.names):
        frame = frame.reset_index()  # a named index, such as id, is a column like any other
    for start in range(0, len(frame), _BATCH_ROWS):
        rows = frame.iloc[start : start + _BATCH_ROWS].astype(object)
        yield from rows.where(rows.notna(), None).to_dict("records")


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value
