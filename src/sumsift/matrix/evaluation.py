"""Scoring a matrix against a reference one: ROUGE, and automated coverage of content units."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import BaseModel

from sumsift.errors import InputError
from sumsift.matrix.coverage import JUDGES, Coverage
from sumsift.matrix.table import Matrix
from sumsift.metrics.rouge import rouge
from sumsift.metrics.sample import Sample
from sumsift.paths import StrPath
from sumsift.text_files import decoded

Cells = Mapping[tuple[str, str], Sequence[str]]
"""The parts of each answer, by paper id and aspect name."""

_MOST_BYTES = 500 << 20


class CellScore(BaseModel):
    aspect: str
    empty: bool
    rouge: dict[str, float]
    coverage: Coverage


class Scores(BaseModel):
    """Each runs up to 100."""

    cells: int
    empty: int
    """Cells that the reference has and the matrix lacks. They score 0."""
    rouge1: float
    rouge2: float
    rougeL: float
    automated_coverage_micro: float
    """The share of all content units that are covered."""
    automated_coverage_macro: float
    """The mean, over cells, of the share of each one's units."""

    @property
    def figures(self) -> list[float]:
        return [value for value in dict(self).values() if isinstance(value, float)]


class MatrixScores(BaseModel):
    coverage: str
    """What judged whether a unit is covered. No person did."""
    overall: Scores
    aspects: dict[str, Scores]


def score_matrix(
    matrix: Matrix | StrPath,
    reference: Matrix | StrPath,
    *,
    coverage: str = "words",
) -> MatrixScores:
    """Only the cells that the reference fills are scored."""
    if coverage not in JUDGES:
        raise InputError(f"--coverage is {coverage!r}, but it should be {' or '.join(JUDGES)}.")
    found, wanted = _cells(matrix, as_values=False), _cells(reference, as_values=True)
    wanted = {place: parts for place, parts in wanted.items() if parts}
    if not found.keys() & wanted.keys():
        raise InputError(
            "The matrix and the reference have no cell in common. They need the same paper ids "
            f"and aspect names, such as the reference's {next(iter(wanted), 'but it has none')}."
        )
    scored = score_cells(found, wanted, coverage)
    names = dict.fromkeys(cell.aspect for cell in scored)
    return MatrixScores(
        coverage=coverage,
        overall=summed(scored),
        aspects={name: summed([it for it in scored if it.aspect == name]) for name in names},
    )


def score_cells(found: Cells, wanted: Cells, coverage: str = "words") -> list[CellScore]:
    """A score for each of the reference's cells, in its order."""
    texts = [" ".join(found.get(place, ())) for place in wanted]
    answers = list(wanted.values())
    pairs = zip(texts, answers, strict=True)
    rouges = rouge([Sample(text, (" ".join(parts),)) for text, parts in pairs])
    covered = JUDGES[coverage](texts, answers)
    return [
        CellScore(aspect=aspect, empty=not text, rouge=scores, coverage=units)
        for (_, aspect), text, scores, units in zip(wanted, texts, rouges, covered, strict=True)
    ]


def summed(cells: Sequence[CellScore]) -> Scores:
    units = [cell.coverage for cell in cells]
    return Scores(
        cells=len(cells),
        empty=sum(cell.empty for cell in cells),
        **{it: fmean(cell.rouge[it] for cell in cells) for it in ("rouge1", "rouge2", "rougeL")},
        automated_coverage_micro=100
        * sum(it.covered for it in units)
        / sum(it.units for it in units),
        automated_coverage_macro=100 * fmean(it.covered / it.units for it in units),
    )


def _cells(matrix: Matrix | StrPath, *, as_values: bool) -> Cells:
    """A cell is an object with `text` and `values`, a list of strings, or one string."""

    def parts(cell: Any) -> list[str]:
        if isinstance(cell, dict):
            values, text = cell.get("values"), cell.get("text")
            cell = (values or text) if as_values else (text or values)
        listed = cell if isinstance(cell, list | tuple) else [cell]
        return [text for part in listed if part is not None and (text := str(part).strip())]

    data = matrix.model_dump() if isinstance(matrix, Matrix) else _load(Path(matrix))
    try:
        rows = data["cells"].items()
        return {(paper, name): parts(cell) for paper, row in rows for name, cell in row.items()}
    except (AttributeError, KeyError, TypeError):
        raise InputError(
            f"{matrix} is not a matrix. It needs `cells`, by paper id and then by aspect name."
        ) from None


def _load(path: Path) -> Any:
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise InputError(f"{path} is over 500 MB, the most for a matrix. Check the path.")
        return json.loads(decoded(path.read_bytes()))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(
            f"{path}, line {line}: this is not JSON. Give a matrix's .json file."
        ) from None
