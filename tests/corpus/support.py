"""Writing corpus files with other libraries than those that read them, and reading them back."""

import csv
import gzip
import io
import json
import tempfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import zstandard

from sumsift.corpus.settings import ReadSettings
from sumsift.pipeline.one_shot.inputs import OpenCorpus


def reading(location, split="train", **settings):
    """The rows, and what was skipped."""
    with tempfile.TemporaryDirectory() as scratch:
        read = OpenCorpus.of(location, split, ReadSettings(**settings), Path(scratch)).read()
        return list(read.rows()), read.skipped


def read(location, split="train", **settings):
    rows, skipped = reading(location, split, **settings)
    assert not skipped
    return rows


def texts(rows):
    return [(row.source, row.summary) for row in rows]


def as_csv(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def as_jsonl(rows):
    return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)


def as_xlsx(*sheets):
    """Each sheet is a list of rows of cells."""
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, start=1):
        sheet = book.create_sheet(f"Sheet{number}")
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def as_parquet(rows):
    data = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), data)
    return data.getvalue()


def as_arrow(rows):
    table, data = pa.Table.from_pylist(rows), io.BytesIO()
    with pa.ipc.new_file(data, table.schema) as writer:
        writer.write_table(table)
    return data.getvalue()


TEXT_FORMATS = {
    "jsonl": as_jsonl,
    "json": lambda rows: json.dumps(rows, ensure_ascii=False, indent=1),
    "csv": as_csv,
    "tsv": lambda rows: as_csv(rows, delimiter="\t"),
}
BINARY_FORMATS = {
    "parquet": as_parquet,
    "arrow": as_arrow,
    "xlsx": lambda rows: as_xlsx(
        [list(rows[0]), *([row[name] for name in rows[0]] for row in rows)]
    ),
}
FORMATS = TEXT_FORMATS | BINARY_FORMATS
PACKINGS = {"": bytes, ".gz": gzip.compress, ".zst": zstandard.compress}


def save(path, content, encoding="utf-8"):
    """`content` is bytes, text, or rows for the format that the name tells."""
    packing = path.suffix if path.suffix in PACKINGS else ""
    if isinstance(content, list):
        content = FORMATS[path.name.removesuffix(packing).rpartition(".")[2]](content)
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content.encode(encoding) if isinstance(content, str) else content
    path.write_bytes(PACKINGS[packing](data))
    return path
