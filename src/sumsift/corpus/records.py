"""A corpus file as records: named values, each with its place in the file."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from sumsift.errors import InputError


class Record(NamedTuple):
    place: str
    values: dict[str, Any]


def read_records(path: Path, name: str) -> Iterator[Record]:
    """`name` is how the user knows the file, for messages."""
    with path.open("rb") as file:
        magic = file.read(4)
    try:
        if magic == b"PAR1":
            yield from _parquet(path)
        else:
            yield from _json_lines(path, name, gzipped=magic.startswith(b"\x1f\x8b"))
    except (OSError, EOFError, zlib.error, pa.ArrowException) as error:
        raise InputError(f"{name} is cut short or damaged ({error}). Copy it again.") from error


def _parquet(path: Path) -> Iterator[Record]:
    with pq.ParquetFile(path) as file:
        rows = (row for batch in file.iter_batches(batch_size=512) for row in batch.to_pylist())
        for number, values in enumerate(rows, start=1):
            yield Record(f"row {number}", values)


def _json_lines(path: Path, name: str, *, gzipped: bool) -> Iterator[Record]:
    with gzip.open(path) if gzipped else path.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            try:
                values = json.loads(line)
            except ValueError:
                values = None
            if not isinstance(values, dict):
                raise InputError(
                    f"{name}, line {number}: this is not a JSON object. A corpus is JSON Lines, "
                    "with one object on each line, or Parquet."
                )
            yield Record(f"line {number}", values)
