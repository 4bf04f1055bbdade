"""What a file remembers of each row as it was written, so that a person's changes can be told.

A row's checksums travel in the row, and so survive sorting. Each is a digest of a column's name,
a sign for who wrote the cell, and a digest of its text.
"""

import hashlib
import re
from decimal import Decimal
from enum import Enum

from sumsift.matrix.table import Cell, Entry, Matrix

_DIGITS = 6
_CHECKSUM = re.compile(rf"([0-9a-f]{{{_DIGITS}}})([:!~])([0-9a-f]{{{_DIGITS}}})")
_NUMBER = re.compile(r"([-+]?\d*[.,]?\d+(?:E[-+]\d\d)?) ?(%?)")


class Writer(Enum):
    SUMSIFT = ":"
    PERSON = "!"
    OWNER = "~"
    """A person, in a column that they added."""


def checksums_of(matrix: Matrix, paper: Entry) -> str:
    def writer(name: str, cell: Cell) -> Writer:
        if name in matrix.added:
            return Writer.OWNER
        return Writer.PERSON if cell.edited else Writer.SUMSIFT

    about = [
        (about_key(field), Writer.PERSON if field in paper.edited else Writer.SUMSIFT, text)
        for field, text in paper.about.items()
    ]
    cells = [(name, writer(name, cell), cell.text) for name, cell in matrix.cells[paper.id].items()]
    return " ".join(
        f"{_digest(name.casefold())}{who.value}{_digest(comparable(text))}"
        for name, who, text in [*about, *cells]
    )


def about_key(field: str) -> str:
    """Sets a paper's title apart from an aspect that is named Title."""
    return f"\0{field}"


def comparable(text: str) -> str:
    """Without what a spreadsheet changes by itself: spaces, and how a number is written."""
    text = " ".join(text.split())
    number = _NUMBER.fullmatch(text)
    return f"{Decimal(number[1].replace(',', '.')).normalize()}{number[2]}" if number else text


class Checksums:
    def __init__(self, written: str) -> None:
        found = _CHECKSUM.findall(written.lower())
        self._writers = {name: Writer(sign) for name, sign, _ in found}
        self._texts = {(name, text) for name, _, text in found}

    def writer(self, name: str) -> Writer | None:
        """None if the row had no such cell."""
        return self._writers.get(_digest(name.casefold()))

    def match(self, name: str, text: str) -> bool:
        return (_digest(name.casefold()), _digest(comparable(text))) in self._texts


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS]
