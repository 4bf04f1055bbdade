"""A matrix as an existing file holds it, whatever its format."""

from dataclasses import dataclass, field

from sumsift.errors import InputError
from sumsift.matrix.checksums import Checksums
from sumsift.matrix.table import Cell


@dataclass(frozen=True)
class EarlierRow:
    id: str
    about: dict[str, str]
    """Those of title, authors and year that the file has."""
    cells: dict[str, Cell]
    """By column name."""
    checksums: Checksums


@dataclass(frozen=True)
class Earlier:
    name: str
    columns: list[str] = field(default_factory=list)
    rows: list[EarlierRow] = field(default_factory=list)


def not_a_matrix(name: str, reason: str) -> InputError:
    return InputError(
        f"{name} exists, but {reason}, so what was changed in it cannot be kept. "
        "Mend it, move it away, or choose another --out."
    )
