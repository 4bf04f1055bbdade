"""CSV and xlsx. No cell of either is ever a formula."""

import csv
import io
from collections.abc import Sequence
from itertools import chain, repeat
from typing import Any

from sumsift.escaping import for_csv
from sumsift.matrix.checksums import checksums_of
from sumsift.matrix.table import Matrix
from sumsift.papers.prose import clean

_Rows = list[list[str | float | None]]

ABOUT = {"id": 20, "title": 40, "authors": 26, "year": 7}
PROBLEM, CHECKSUMS, EVIDENCE_SHEET = "problem", "sumsift checksums", "Evidence"

_EVIDENCE = {
    "id": 20,
    "aspect": 22,
    "quote": 90,
    "section": 28,
    "page": 7,
    "confidence": 12,
    "note": 40,
}
_WIDE = 48
_WIDTHS: dict[str | None, int] = {"item": 30, "choice": 26, "binary": 16}
_MOST_CHARACTERS_IN_A_CELL = 32_767


def as_csv(matrix: Matrix) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [for_csv(value) if isinstance(value, str) else value for value in row]
        for row in _table(matrix)
    )
    # Without the mark at its start, Excel does not take the file for UTF-8.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(matrix: Matrix) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    add_sheets(book, matrix)
    book.save(file := io.BytesIO())
    return file.getvalue()


def add_sheets(book: Any, matrix: Matrix, title: str = "Matrix") -> None:
    """The matrix and its evidence, as the workbook's first two sheets."""
    from openpyxl.styles import Font

    # Not last, as in CSV: there it would stand before a person's new columns, and later move them.
    table = [[*row[: len(ABOUT)], row[-1], *row[len(ABOUT) : -1]] for row in _table(matrix)]
    widths = [*ABOUT.values(), _WIDE, *(_WIDTHS.get(each.type, _WIDE) for each in matrix.aspects)]
    _fill(sheet := book.create_sheet(title, 0), table, widths)
    for number, paper in enumerate(matrix.papers, start=2):
        for column, cell in enumerate(matrix.row(paper), start=len(ABOUT) + 2):
            if cell.is_doubtful or cell.is_blank:
                sheet.cell(number, column).font = Font(italic=True)
    sheet.column_dimensions[sheet.cell(1, len(ABOUT) + 1).column_letter].hidden = True
    _fill(book.create_sheet(EVIDENCE_SHEET, 1), _evidence(matrix), list(_EVIDENCE.values()))


def _table(matrix: Matrix) -> _Rows:
    """The column of problems is there only if a paper could not be read."""
    names = [aspect.name for aspect in matrix.aspects]
    taken = set(map(str.lower, names))
    *about, problem = (f"paper {it}" if it in taken else it for it in [*ABOUT, PROBLEM])
    rows: _Rows = [[*about, *names, problem, CHECKSUMS]]
    for paper in matrix.papers:
        texts = [cell.text for cell in matrix.row(paper)]
        cited = [paper.id, paper.title, paper.about["authors"], paper.year]
        rows.append([*cited, *texts, paper.problem, checksums_of(matrix, paper)])
    if any(paper.problem for paper in matrix.papers):
        return rows
    return [[*row[:-2], row[-1]] for row in rows]


def _evidence(matrix: Matrix) -> _Rows:
    return [
        [*_EVIDENCE],
        *(
            [paper.id, aspect.name, it.quote, it.section, it.page, cell.confidence, cell.note]
            for paper in matrix.papers
            for aspect, cell in zip(matrix.aspects, matrix.row(paper), strict=True)
            for it in cell.evidence
        ),
    ]


def _fill(sheet: Any, rows: _Rows, widths: Sequence[int]) -> None:
    from openpyxl.styles import Alignment, Font

    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell = sheet.cell(number, column)
            cell.alignment = wrapped
            if isinstance(value, str) and value:
                cell.value = clean(value)[:_MOST_CHARACTERS_IN_A_CELL]
                # The prefix keeps it text even after a person edits the cell.
                cell.data_type, cell.quotePrefix = "s", for_csv(value) != value
            else:
                cell.value = value or None
    for cell, width in zip(sheet[1], chain(widths, repeat(_WIDE)), strict=False):
        cell.font = bold
        sheet.column_dimensions[cell.column_letter].width = width
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
