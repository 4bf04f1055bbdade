"""The header of a table that people made, which may have a title above it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sumsift.corpus.columns import roles_found
from sumsift.corpus.settings import ReadSettings

ROWS_SEARCHED = 50

Fit = tuple[int, bool, bool]


def header_fit(cells: Sequence[Any], width_below: int, settings: ReadSettings) -> Fit:
    """Greater for a likelier header. Where none has the columns, the best is named in the error."""
    names = [str(cell).strip() for cell in cells if not is_blank(cell)]
    several = len(names) > 1
    return several * roles_found(names, settings), several, len(names) >= width_below


def column_names(cells: Sequence[Any]) -> list[str]:
    """A name that occurs again is numbered, so that no value is lost."""
    seen: Counter[str] = Counter()
    names = []
    for cell in cells:
        name = "" if cell is None else str(cell).strip()
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def named(names: Sequence[str], cells: Sequence[Any]) -> dict[str, Any]:
    """A cell with neither a name nor a value is only the table's margin."""
    pairs = zip(names, cells, strict=False)
    return {name: cell for name, cell in pairs if name[:1].strip() or not is_blank(cell)}


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and (not cell or cell.isspace()))


def filled(cells: Sequence[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)
