"""An earlier matrix in xlsx, and writing the new one into it beside the person's other work."""

import io
import warnings
import zipfile
from contextlib import suppress
from copy import copy
from datetime import datetime, time
from typing import Any

import openpyxl
from openpyxl.formula.translate import Translator, TranslatorError

from sumsift.corpus.formats.workbook import WORKBOOK_FAULTS
from sumsift.corpus.limits import check_expansion
from sumsift.matrix.checksums import comparable
from sumsift.matrix.edits.earlier import Earlier, not_a_matrix
from sumsift.matrix.edits.grid import NO_IDS, Grid
from sumsift.matrix.table import Matrix
from sumsift.matrix.writers.sheets import CHECKSUMS, EVIDENCE_SHEET, add_sheets

_MOST_CELLS = 5_000_000


def earlier_xlsx(name: str, data: bytes) -> Earlier:
    return _open(name, data)[2].as_earlier(name)


def rewritten(matrix: Matrix, name: str, data: bytes) -> bytes:
    """Other sheets stay, and cells keep their colours, comments, numbers and formulas."""
    book, old, old_grid = _open(name, data)
    book.remove(old)
    if EVIDENCE_SHEET in book:
        book.remove(book[EVIDENCE_SHEET])
    add_sheets(book, matrix, old.title)
    new, book.active = book[old.title], 0
    new_grid = Grid.of(_texts(new, new))
    assert new_grid
    old_rows, old_columns = dict(old_grid.rows()), old_grid.ours | old_grid.columns
    for id, row in new_grid.rows():
        for heading, column in (new_grid.ours | new_grid.columns).items():
            if id in old_rows and heading in old_columns:
                down, across = old_rows[id], old_columns[heading]
                was, now = old_grid.cells[down][across], new_grid.cells[row][column]
                is_theirs = heading in new_grid.columns and comparable(was) == comparable(now)
                _carry(old.cell(down + 1, across + 1), new.cell(row + 1, column + 1), is_theirs)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _carry(old: Any, new: Any, with_value: bool) -> None:
    new.fill, new.comment = copy(old.fill), copy(old.comment)
    if old.font.b or old.font.strike or getattr(old.font.color, "type", "") == "rgb":
        new.font = copy(old.font)
    if with_value and old.data_type != "s":
        new.value, new.number_format, new.quotePrefix = old.value, old.number_format, False
        if old.data_type == "f" and isinstance(old.value, str):
            with suppress(TranslatorError):
                new.value = Translator(old.value, old.coordinate).translate_formula(
                    row_delta=new.row - old.row
                )
    if with_value and old.hyperlink:
        new.hyperlink = old.hyperlink.target


def _open(name: str, data: bytes) -> tuple[Any, Any, Grid]:
    """The workbook, its sheet that holds the matrix, and that sheet's text."""
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        check_expansion(name, len(data), sum(member.file_size for member in members))
        with warnings.catch_warnings(action="ignore"):  # about features that are not read
            book, results = (
                openpyxl.load_workbook(io.BytesIO(data), data_only=only) for only in (False, True)
            )
    except (*WORKBOOK_FAULTS, OSError) as error:
        raise not_a_matrix(name, "it is damaged, locked, or not an xlsx workbook") from error
    sheets = [
        (sheet, grid)
        for sheet in book.worksheets
        if sheet.title != EVIDENCE_SHEET and sheet.max_row * sheet.max_column <= _MOST_CELLS
        if (grid := Grid.of(_texts(sheet, results[sheet.title])))
    ]
    if not sheets:
        raise not_a_matrix(name, NO_IDS)
    return book, *max(sheets, key=lambda it: (CHECKSUMS in it[1].ours, it[0].title == "Matrix"))


def _texts(sheet: Any, results: Any) -> list[list[str]]:
    """A formula stands for its result, if a spreadsheet has worked one out."""
    return [
        [_text(results[cell.coordinate]) or _text(cell) for cell in row]
        for row in sheet.iter_rows()
    ]


def _text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool(true):
            return "yes" if true else "no"
        case datetime() as when if when.time() == time():
            return when.date().isoformat()
        case int(number) | float(number) if cell.number_format.endswith("%"):
            return f"{100 * number:.10g}%"
        case value:
            return str(value)
