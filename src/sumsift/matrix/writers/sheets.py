"""CSV and xlsx. No cell of either is ever a formula."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from sumsift.escaping import for_csv
from sumsift.matrix.table import Matrix
from sumsift.papers.prose import clean

_Rows = list[list[str | int | None]]

_ABOUT = {"id": 20, "title": 40, "authors": 26, "year": 7}
_EVIDENCE = {"id": 20, "aspect": 22, "quote": 90, "section": 28, "page": 7, "note": 40}
_CELL_WIDTH = 48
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
    from openpyxl.styles import Font

    book, table = Workbook(), _table(matrix)
    book.remove(book.worksheets[0])
    widths = [*_ABOUT.values(), *[_CELL_WIDTH] * (len(table[0]) - len(_ABOUT))]
    _fill(sheet := book.create_sheet("Matrix"), table, widths)
    for number, paper in enumerate(matrix.papers, start=2):
        for column, cell in enumerate(matrix.row(paper), start=len(_ABOUT) + 1):
            if cell.note:
                sheet.cell(number, column).font = Font(italic=True)
    _fill(book.create_sheet("Evidence"), _evidence(matrix), list(_EVIDENCE.values()))
    book.save(file := io.BytesIO())
    return file.getvalue()


def _table(matrix: Matrix) -> _Rows:
    """The last column is there only if a paper could not be read."""
    names = [aspect.name for aspect in matrix.aspects]
    taken = set(map(str.lower, names))
    *about, problem = (f"paper {it}" if it in taken else it for it in [*_ABOUT, "problem"])
    rows: _Rows = [[*about, *names, problem]]
    for paper in matrix.papers:
        texts = [cell.text for cell in matrix.row(paper)]
        authors = "; ".join(paper.authors)
        rows.append([paper.id, paper.title, authors, paper.year, *texts, paper.problem])
    return rows if any(paper.problem for paper in matrix.papers) else [row[:-1] for row in rows]


def _evidence(matrix: Matrix) -> _Rows:
    return [
        [*_EVIDENCE],
        *(
            [paper.id, aspect.name, each.quote, each.section, each.page, cell.note]
            for paper in matrix.papers
            for aspect, cell in zip(matrix.aspects, matrix.row(paper), strict=True)
            for each in cell.evidence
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
    for cell, width in zip(sheet[1], widths, strict=True):
        cell.font = bold
        sheet.column_dimensions[cell.column_letter].width = width
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
