"""Choosing a writer by the output's name."""

from collections.abc import Callable, Sequence
from pathlib import Path

from sumsift.corpus.formats.names import (
    Format,
    base_name,
    format_of,
    holds_sources,
    mate_names,
    packing_of,
)
from sumsift.corpus.records import Record
from sumsift.corpus.writing.columnar import write_arrow, write_parquet
from sumsift.corpus.writing.text import (
    write_delimited,
    write_json_array,
    write_json_lines,
    write_pair,
)
from sumsift.corpus.writing.workbook import write_workbook
from sumsift.errors import InputError

_BINARY = ("parquet", "arrow", "xlsx")
_WRITERS: dict[Format | None, Callable[[Sequence[Record], Path], None]] = {
    "jsonl": write_json_lines,
    "json": write_json_array,
    "csv": write_delimited,
    "tsv": write_delimited,
    "pair": write_pair,
    "parquet": write_parquet,
    "arrow": write_arrow,
    "xlsx": write_workbook,
}


def output_names(out: str, *, from_pair: bool) -> list[str]:
    """The files that writing to `out` makes. Refuses a name that tells no format."""
    name, kind = base_name(out), format_of(out)
    if kind == "pair" and from_pair and holds_sources(name):
        return [name, mate_names(name)[0]]
    if kind not in _WRITERS or kind == "pair" or (packing_of(out) and kind in _BINARY):
        raise InputError(
            f"{out}: end the name in .jsonl, .json, .csv or .tsv, with .gz or .zst after it if "
            "you like, or in .parquet, .arrow or .xlsx. A line-aligned pair may also be written "
            "as one, by naming its .source or .src file."
        )
    return [name]


def write_records(records: Sequence[Record], path: Path) -> None:
    _WRITERS[format_of(path.name)](records, path)
