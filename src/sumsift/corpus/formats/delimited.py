"""CSV and TSV, with the separator that the header line shows."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Any

from sumsift.corpus import limits
from sumsift.corpus.formats.header import (
    ROWS_SEARCHED,
    Fit,
    column_names,
    filled,
    header_fit,
    named,
)
from sumsift.corpus.formats.text import TextFile
from sumsift.corpus.records import Record
from sumsift.corpus.settings import ReadSettings
from sumsift.errors import InputError

_SEPARATORS = ",\t;|"


def read_delimited(text: TextFile, settings: ReadSettings) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    above, header, dialect = _find_header(text, settings)
    if dialect["delimiter"] == "\t" and _quotes_are_text(text, above, len(header)):
        dialect["quoting"] = csv.QUOTE_NONE
    names = column_names(header)
    width = max((n for n, name in enumerate(header, start=1) if name.strip()), default=0)
    for place, cells in _rows(text, above + 1, dialect):
        if cells is None:
            yield Record(text.name, place, problem="a quote inside a quoted field is not doubled")
        elif cells == header:
            yield Record(text.name, place, problem="the header again")
        elif len(cells) >= width and not filled(cells[len(names) :]):
            yield Record(text.name, place, named(names, cells))
        else:
            problem = f"the header has {width} fields, and this row {len(cells)}"
            yield Record(text.name, place, problem=problem)


def _rows(
    text: TextFile, above: int, dialect: dict[str, Any]
) -> Iterator[tuple[str, list[str] | None]]:
    """The rows that are not blank. None stands for a line whose quotes are wrong."""
    size = 0

    def measured(lines: Iterable[str]) -> Iterator[str]:
        nonlocal size
        for line in lines:
            size += len(line)
            if size > limits.ROW_CHARACTERS:
                raise limits.too_large(f"{text.name}, line {first}")
            yield line

    reader = csv.reader(measured(islice(text.lines(), above, None)), strict=True, **dialect)
    while True:
        first, size = above + reader.line_num + 1, 0
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if above + reader.line_num > first:
                raise InputError(
                    f"{text.name}, line {first}: a quote opens a field that does not close "
                    f"properly by line {above + reader.line_num}, so the rows cannot be told "
                    'apart. Close it, and write a quote inside a field as "".'
                ) from error
            yield f"line {first}", None
        else:
            if filled(cells) and cells != ["```"]:  # the end of a pasted block
                yield f"line {first}", cells


def _find_header(text: TextFile, settings: ReadSettings) -> tuple[int, list[str], dict[str, Any]]:
    """How many lines stand above it, its cells, and how the file is to be parsed."""
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|$)", text.start(1 << 18))[: 4 * ROWS_SEARCHED]
    best: tuple[Fit, int, list[str], dict[str, Any]] = ((-1, False, False), 0, [], {})
    for above, separator in product(range(min(len(lines), ROWS_SEARCHED)), _SEPARATORS):
        line = lines[above]
        spaced = 0 < line.count(f"{separator} ") == line.count(separator)
        dialect = {"delimiter": separator, "skipinitialspace": spaced}
        with suppress(csv.Error):
            cells = next(csv.reader([line], **dialect), [])
            below = next(filter(None, map(filled, csv.reader(lines[above + 1 :], **dialect))), 0)
            fit = header_fit(cells, below, settings)
            if filled(cells) and fit > best[0]:
                best = fit, above, cells, dialect
        if best[0][0] == 2:
            break
    return best[1], best[2], best[3] or {"delimiter": ","}


def _quotes_are_text(text: TextFile, above: int, width: int) -> bool:
    """Much TSV is written with no quoting, so that a field may begin with a quotation."""
    fits = [
        line.count("\t") + 1 == width for line in islice(text.lines(), above, None) if line.strip()
    ]
    if sum(fits) < 0.9 * len(fits):
        return False
    try:
        rows = [cells is not None for _, cells in _rows(text, above, {"delimiter": "\t"})]
    except InputError:
        return True
    # Fewer rows than whole lines means that two quotations were taken for one field's ends.
    return not all(rows) or (all(fits) and len(rows) < len(fits))
