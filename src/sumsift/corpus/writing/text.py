"""JSON Lines, JSON, CSV, TSV and line-aligned pairs, in UTF-8."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pyarrow as pa

from sumsift.corpus.formats.names import format_of, mate_names, packing_of
from sumsift.corpus.records import Record
from sumsift.corpus.writing.values import all_columns, as_json, as_text


def write_json_lines(records: Sequence[Record], path: Path) -> None:
    with _text_file(path) as file:
        file.writelines(f"{as_json(record.values)}\n" for record in records)


def write_json_array(records: Sequence[Record], path: Path) -> None:
    with _text_file(path) as file:
        file.writelines(
            f"{',' if n else '['}\n{as_json(each.values)}" for n, each in enumerate(records)
        )
        file.write("\n]\n")


def write_delimited(records: Sequence[Record], path: Path) -> None:
    names = all_columns(records)
    with _text_file(path) as file:
        writer = csv.writer(file, delimiter="\t" if format_of(path.name) == "tsv" else ",")
        writer.writerow(names)
        writer.writerows([as_text(each.values.get(name)) for name in names] for each in records)


def write_pair(records: Sequence[Record], path: Path) -> None:
    for column, side in (("source", path), ("summary", path.with_name(mate_names(path.name)[0]))):
        with _text_file(side) as file:
            file.writelines(f"{record.values[column]}\n" for record in records)


@contextmanager
def _text_file(path: Path) -> Iterator[IO[str]]:
    with (
        pa.output_stream(str(path), compression=packing_of(path.name)) as data,
        io.TextIOWrapper(data, "utf-8", newline="") as text,
    ):
        yield text
