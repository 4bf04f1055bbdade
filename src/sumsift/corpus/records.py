"""What every format is read into: named values as the file has them, with their place in it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa


@dataclass(frozen=True)
class CorpusFile:
    path: Path
    """On this machine."""
    name: str
    """As the user knows it: a path or an address."""
    mate: "CorpusFile | None" = None
    """The summaries, if this file has the sources of a line-aligned pair."""


@dataclass(frozen=True)
class Record:
    file: str
    place: str
    values: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None
    """Why its values could not be read."""
    schema: pa.Schema | None = None
    """The columns' types, where the file states them."""
    typed_in: bool = False
    """From a spreadsheet, which turns a text such as 1984 into a number."""

    @property
    def where(self) -> str:
        return f"{self.file}, {self.place}"
