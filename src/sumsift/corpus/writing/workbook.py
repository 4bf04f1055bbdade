"""Excel workbooks, in which a text stays the text that it was."""

import datetime
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sumsift.corpus.records import Record
from sumsift.corpus.writing.values import all_columns, as_text
from sumsift.errors import InputError

_CELL_CHARACTERS = 32_767
_SHEET_ROWS = 1_048_576
# What XML cannot hold or would change, and text that would be taken for the escape of such.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(records: Sequence[Record], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(records) >= _SHEET_ROWS:
        raise InputError(f"A sheet holds {_SHEET_ROWS:,} rows at most. Write .csv or .parquet.")
    names = all_columns(records)
    rows = [[_cell(name, path.name) for name in names]]
    rows += ([_cell(each.values.get(name), each.where) for name in names] for each in records)
    book = Workbook(write_only=True)
    sheet = book.create_sheet("subset")
    for row in rows:
        cells = [WriteOnlyCell(sheet, value) for value in row]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # or a text that begins with = would be a formula
        sheet.append(cells)
    book.save(path)


def _cell(value: Any, where: str) -> Any:
    """A value that a spreadsheet would change, such as a long number, goes in as text."""
    is_time = isinstance(value, datetime.date | datetime.time) and not getattr(
        value, "tzinfo", None
    )
    is_number = isinstance(value, int | float) and abs(value) < 1e15 and math.isfinite(value)
    if value is None or is_time or is_number:
        return value
    text = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", as_text(value))
    if len(text) > _CELL_CHARACTERS:
        raise InputError(
            f"{where} has a text of {len(text):,} characters, and an xlsx cell holds "
            f"{_CELL_CHARACTERS:,}. Write .csv, .jsonl or .parquet, which keep it whole."
        )
    return text
