"""Putting what a person wrote in earlier files into a new matrix."""

import re
from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

from sumsift.matrix.aspects import Aspect
from sumsift.matrix.checksums import Checksums, Writer, about_key, comparable
from sumsift.matrix.edits.earlier import Earlier, EarlierRow
from sumsift.matrix.table import NOT_STATED, Cell, Entry, Matrix
from sumsift.papers.prose import year_in

ASK_AGAIN = "?"


class Claim(IntEnum):
    """How strong a claim an earlier cell has to stay."""

    NONE = 0
    KEPT = 1
    CHANGED = 2


class Merged(NamedTuple):
    matrix: Matrix
    notes: list[str]
    """What was kept and what was not, for the person to hear."""


def merged(matrix: Matrix, files: Sequence[Earlier]) -> Merged:
    """A change beats one that an earlier run kept. Of two changes, the first file's stays."""
    if not files:
        return Merged(matrix, [])
    merge = _Merge(matrix)
    for file in files:
        merge.take(file)
    return merge.result(files[0])


def _claim(name: str, text: str, checksums: Checksums, new_text: str | None) -> Claim:
    writer = checksums.writer(name)
    if checksums.match(name, text):
        is_kept = writer is Writer.PERSON or (writer is Writer.OWNER and text)
        return Claim.KEPT if is_kept else Claim.NONE
    # Excel's plain CSV has a question mark for each character that Windows-1252 lacks.
    as_new = (new_text or "", (new_text or "").encode("cp1252", "replace").decode("cp1252"))
    if writer in (None, Writer.SUMSIFT) and comparable(text) in map(comparable, as_new):
        return Claim.NONE
    return Claim.CHANGED if text or writer else Claim.NONE


class _Merge:
    def __init__(self, matrix: Matrix) -> None:
        self._new = matrix
        self._papers = {paper.id: paper for paper in matrix.papers}
        self._aspects = {aspect.name: aspect for aspect in matrix.aspects}
        self._added = list(matrix.added)
        self._cells = {paper: dict(row) for paper, row in matrix.cells.items()}
        self._claims: dict[tuple[str, str], tuple[Claim, str]] = {}
        self._notes: list[str] = []

    def take(self, file: Earlier) -> None:
        names = {name: _same(name, self._aspects) for name in file.columns}
        for old, name in names.items():
            self._take_column(old, name, file)
        for row in file.rows:
            paper = _same(row.id, self._papers)
            if paper not in self._papers and self._is_theirs(row):
                self._papers[paper], self._cells[paper] = _cited(Entry(id=paper), row.about), {}
            if paper in self._papers:
                self._take_about(row, paper, file)
                for old, cell in row.cells.items():
                    if names[old] in self._aspects:
                        self._take_cell(cell, row, paper, self._aspects[names[old]], file)
        gone = [name for name in names.values() if name not in self._aspects]
        gone += [row.id for row in file.rows if _same(row.id, self._papers) not in self._papers]
        if gone:
            self._notes.append(
                f"Not asked for this time, and so only in the backup of {file.name}: "
                f"{', '.join(gone[:8])}{' and more' * (len(gone) > 8)}."
            )

    def _take_column(self, old: str, name: str, file: Earlier) -> None:
        """One that was not asked for stays if a person added it, or wrote in it."""
        if name in self._aspects:
            return
        is_added = {row.checksums.writer(old) for row in file.rows} <= {None, Writer.OWNER}
        rows = (row for row in file.rows if old in row.cells)
        if is_added or any(_claim(old, it.cells[old].text, it.checksums, None) for it in rows):
            self._aspects[name] = Aspect(name=name)
            self._added += [name] * is_added

    def _is_theirs(self, row: EarlierRow) -> bool:
        texts = {about_key(field): text for field, text in row.about.items()}
        texts |= {name: cell.text for name, cell in row.cells.items()}
        return any(_claim(name, text, row.checksums, None) for name, text in texts.items())

    def _take_about(self, row: EarlierRow, id: str, file: Earlier) -> None:
        for field, text in row.about.items():
            paper = self._papers[id]
            is_new = id in self._new.cells
            claim = _claim(about_key(field), text, row.checksums, paper.about[field] * is_new)
            if claim and self._wins(id, about_key(field), claim, text, file):
                edited = tuple(dict.fromkeys([*paper.edited, field]))
                self._papers[id] = _cited(paper, {field: text}).model_copy(
                    update={"edited": edited}
                )

    def _take_cell(
        self, cell: Cell, row: EarlierRow, id: str, aspect: Aspect, file: Earlier
    ) -> None:
        new = self._new.cells.get(id, {}).get(aspect.name)
        claim = _claim(aspect.name, cell.text, row.checksums, new.text if new else None)
        if not claim:
            self._cells[id].setdefault(aspect.name, cell)
        elif self._wins(id, aspect.name, claim, cell.text, file):
            asks_again = cell.text == ASK_AGAIN
            self._cells[id][aspect.name] = new if new and asks_again else _edited(cell, aspect)

    def _wins(self, id: str, column: str, claim: Claim, text: str, file: Earlier) -> bool:
        standing, other = self._claims.get((id, column), (Claim.NONE, text))
        if claim > standing:
            self._claims[id, column] = claim, text
        elif claim == standing and comparable(text) != comparable(other):
            self._notes.append(
                f"Two files correct {column.lstrip(about_key(''))} of {id} differently. "
                f"The first one's is kept, and the other is in the backup of {file.name}."
            )
        return claim > standing

    def result(self, first: Earlier) -> Merged:
        """In the order of the first file, which a person may have sorted, and then what is new."""
        names = _ordered(self._aspects, first.columns)
        ids = _ordered(self._papers, [row.id for row in first.rows])
        cells = {id: {name: self._cells[id].get(name, Cell()) for name in names} for id in ids}
        if kept := sum(cell.edited for row in cells.values() for cell in row.values()):
            self._notes.insert(0, f"Kept {kept:,} cell{'s' * (kept > 1)} that you wrote.")
        fields = {
            "papers": tuple(self._papers[id] for id in ids),
            "aspects": tuple(self._aspects[name] for name in names),
            "cells": cells,
            "added": tuple(self._added),
        }
        return Merged(self._new.model_copy(update=fields), self._notes)


def _same(name: str, known: Collection[str]) -> str:
    """The known name that this is, whatever became of its case or its leading zeros."""
    if name in known:
        return name
    wanted = comparable(name).casefold()
    return next((it for it in known if comparable(it).casefold() == wanted), name)


def _ordered(names: Collection[str], earlier: Sequence[str]) -> list[str]:
    first = (_same(name, names) for name in earlier)
    return [name for name in dict.fromkeys([*first, *names]) if name in names]


def _cited(paper: Entry, about: dict[str, str]) -> Entry:
    texts = paper.about | about
    authors = tuple(filter(None, map(str.strip, texts["authors"].split(";"))))
    fields = {"title": texts["title"], "authors": authors, "year": year_in(texts["year"])}
    return paper.model_copy(update=fields)


def _edited(cell: Cell, aspect: Aspect) -> Cell:
    values = cell.values or _values(cell.text, aspect)
    return Cell(text=cell.text, values=values, evidence=cell.evidence, edited=True)


def _values(text: str, aspect: Aspect) -> tuple[str, ...]:
    if aspect.type in (None, "description") or text.casefold() in ("", NOT_STATED):
        return ()
    known = ("yes", "no") if aspect.type == "binary" else aspect.options
    parts = (
        [text] if _same(text, known) in known else re.split("; *" if ";" in text else ", +", text)
    )
    values = (_same(part.strip(), known) for part in parts)
    return tuple(it for it in values if it in known or (it and aspect.type != "binary"))
