"""CSV tables about a corpus, which people will open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from sumsift.escaping import for_csv


def write_listing(path: Path, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(map(_as_text, row) for row in rows)


def _as_text(value: Any) -> Any:
    return for_csv(value) if isinstance(value, str) else value
