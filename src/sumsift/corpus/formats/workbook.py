"""Excel workbooks."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from sumsift.corpus.formats.header import (
    ROWS_SEARCHED,
    Fit,
    column_names,
    filled,
    header_fit,
    named,
)
from sumsift.corpus.formats.unpacking import damaged
from sumsift.corpus.limits import check_expansion
from sumsift.corpus.records import CorpusFile, Record
from sumsift.corpus.settings import ReadSettings
from sumsift.corpus.wording import listed, option
from sumsift.errors import InputError

_MOST_ROWS = 1_048_576
# The XML parsers' errors are SyntaxErrors.
WORKBOOK_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    RuntimeError,  # zipfile's, for a version or an encryption that it does not know
    SyntaxError,
    TypeError,
    ValueError,
)


def read_workbook(file: CorpusFile, settings: ReadSettings) -> Iterator[Record]:
    try:
        _check_archive(file)
        with ExitStack() as stack:
            book, as_typed = (_open(file, stack, results=results) for results in (True, False))
            title, above, header = _find_table(book, file.name, settings)
            names = column_names(header)
            for number, cells in islice(_rows(book, as_typed, title), above + 1, None):
                if filled(cells):
                    margin = [None] * abs(len(cells) - len(header))
                    wide = column_names(header + margin) if cells[len(header) :] else names
                    values = named(wide, cells + margin)
                    yield Record(file.name, f"row {number}", values, typed_in=True)
    except WORKBOOK_FAULTS as error:
        raise damaged(file.name, error) from error


def _check_archive(file: CorpusFile) -> None:
    with zipfile.ZipFile(file.path) as archive:
        members = archive.infolist()
    if not any(member.filename.endswith("workbook.xml") for member in members):
        raise InputError(
            f"{file.name} is a zip archive, but no xlsx workbook. Unpack it, or save it as xlsx."
        )
    check_expansion(file.name, file.path.stat().st_size, sum(each.file_size for each in members))


def _open(file: CorpusFile, stack: ExitStack, *, results: bool) -> Any:
    with warnings.catch_warnings(action="ignore"):  # about styles and other things not read
        data = stack.enter_context(file.path.open("rb"))
        book = openpyxl.load_workbook(data, read_only=True, data_only=results, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state too few rows
    return stack.enter_context(closing(book))


def _find_table(book: Any, name: str, settings: ReadSettings) -> tuple[str, int, list[Any]]:
    """The sheet, how many rows stand above its header, and the header."""
    titles = [sheet.title for sheet in book.worksheets]
    asked = [each for each in titles if each.casefold() == (settings.sheet or each).casefold()]
    headers = {title: _best_header(book[title], settings) for title in asked}
    usable = [title for title, (fit, _, _) in headers.items() if fit[0] == 2]
    if len(usable) > 1 or not asked:
        trouble = "several sheets with a corpus" if asked else f"no sheet {settings.sheet!r}"
        raise InputError(
            f"{name} has {trouble}. Name one of {listed(usable or titles)} with {option('sheet')}."
        )
    title = max(headers, key=lambda title: headers[title][0])
    return title, *headers[title][1:]


def _best_header(sheet: Any, settings: ReadSettings) -> tuple[Fit, int, list[Any]]:
    rows = [list(row) for row in islice(sheet.iter_rows(values_only=True), ROWS_SEARCHED)] or [[]]
    widths = list(map(filled, rows))
    fits = [
        header_fit(row, next(filter(None, widths[above + 1 :]), 0), settings)
        for above, row in enumerate(rows)
    ]
    above = fits.index(max(fits))
    return fits[above], above, rows[above]


def _rows(book: Any, as_typed: Any, title: str) -> Iterator[tuple[int, list[Any]]]:
    """A formula gives its result. Without one it is a text that a script wrote with a leading =."""
    results = enumerate(book[title].rows, start=1)  # lazy: parsed only as far as formulas go
    for number, row in enumerate(as_typed[title].rows, start=1):
        if number > _MOST_ROWS:
            raise ValueError(f"it has over {_MOST_ROWS:,} rows")
        values = list(map(_shown, row))
        if any(cell.data_type == "f" for cell in row):
            computed = next(cells for at, cells in results if at == number)
            values = [
                getattr(typed, "text", typed) if _never_computed(cell) else _shown(cell)
                for typed, cell in zip(values, computed, strict=True)
            ]
        yield number, values


def _never_computed(cell: Any) -> bool:
    return cell.value is None and cell.data_type == "n"


def _shown(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return unescape(value)
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # an id such as 007
    return value
