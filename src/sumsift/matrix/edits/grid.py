"""An earlier matrix as rows of text, which is what CSV and xlsx come down to."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from sumsift.escaping import for_csv
from sumsift.matrix.checksums import Checksums
from sumsift.matrix.edits.earlier import Earlier, EarlierRow, not_a_matrix
from sumsift.matrix.table import Cell
from sumsift.matrix.writers.sheets import ABOUT, CHECKSUMS, PROBLEM
from sumsift.papers.prose import clean
from sumsift.text_files import decoded

NO_IDS = "it has no column named id"

_ROWS_ABOVE_THE_HEADER = 50


@dataclass(frozen=True)
class Grid:
    cells: Sequence[Sequence[str]]
    header: int
    ours: dict[str, int]
    """Where the columns are that say which paper a row is."""
    columns: dict[str, int]

    @classmethod
    def of(cls, cells: Sequence[Sequence[str]]) -> Self | None:
        """None if no row is a matrix's header."""
        width = max(map(len, cells), default=0)
        cells = [[*row, *[""] * (width - len(row))] for row in cells]
        for header, row in enumerate(cells[:_ROWS_ABOVE_THE_HEADER]):
            names = list(map(clean, row))
            if "id" in (ours := _ours(names)) and sum(map(bool, names)) > 1:
                used = (at for at in range(width) if any(row[at].strip() for row in cells[header:]))
                theirs = [at for at in used if at not in ours.values()]
                return cls(cells, header, ours, _named(names, theirs))
        return None

    def rows(self) -> Iterator[tuple[str, int]]:
        """Each row's id and place. A row that a person added or copied may have none of its own."""
        seen: Counter[str] = Counter()
        for at, row in enumerate(self.cells[self.header + 1 :], start=self.header + 1):
            if any(map(str.strip, row)) and row != self.cells[self.header]:
                id = clean(row[self.ours["id"]]) or f"row {at + 1}"
                seen[id] += 1
                yield (id if seen[id] == 1 else f"{id} ({seen[id]})"), at

    def as_earlier(self, name: str) -> Earlier:
        return Earlier(name, list(self.columns), [self._row(*each) for each in self.rows()])

    def _row(self, id: str, at: int) -> EarlierRow:
        ours = {name: self.cells[at][column].strip() for name, column in self.ours.items()}
        return EarlierRow(
            id,
            {name: ours[name] for name in ABOUT if name in ours and name != "id"},
            {name: Cell(text=self.cells[at][it].strip()) for name, it in self.columns.items()},
            Checksums(ours.get(CHECKSUMS, "")),
        )


def _ours(names: list[str]) -> dict[str, int]:
    folded, found = [name.casefold() for name in names], {}
    for wanted in (*ABOUT, PROBLEM, CHECKSUMS):
        if f"paper {wanted}" in folded and (wanted in folded or wanted == "id"):
            found[wanted] = folded.index(f"paper {wanted}")
        elif wanted in names:
            found[wanted] = names.index(wanted)
        elif wanted in folded and wanted != PROBLEM:  # Problem is as likely to be an aspect
            found[wanted] = folded.index(wanted)
    return found


def _named(names: list[str], columns: list[int]) -> dict[str, int]:
    named: dict[str, int] = {}
    for at in columns:
        name = names[at][:180]
        is_usable = name not in named and any(map(str.isalnum, name))
        named[name if is_usable else f"{name} column {at + 1}".lstrip()] = at
    return named


def earlier_csv(name: str, data: bytes) -> Earlier:
    text, reason = decoded(data), NO_IDS
    for separator in ",;\t|":
        spaced = f"id{separator} " in text[:1000]
        lines = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=spaced, strict=True
        )
        try:
            grid = Grid.of([list(map(_unguarded, line)) for line in lines])
        except csv.Error:
            if separator in text.partition("\n")[0]:
                reason = f"its quotation marks do not pair up by line {lines.line_num}"
        else:
            if grid:
                return grid.as_earlier(name)
    raise not_a_matrix(name, reason)


def _unguarded(text: str) -> str:
    """Without the mark that kept it from being taken for a formula."""
    return text[1:] if text and for_csv(text[1:]) == text else text
