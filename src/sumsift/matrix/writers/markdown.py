"""A Markdown table."""

from collections.abc import Iterable

from sumsift.escaping import for_markdown
from sumsift.matrix.table import Cell, Entry, Matrix
from sumsift.matrix.writers.formats import MARK


def as_markdown(matrix: Matrix) -> bytes:
    header = ["Paper", *(for_markdown(aspect.name) for aspect in matrix.aspects)]
    rows = [[_paper(paper), *map(_cell, matrix.row(paper))] for paper in matrix.papers]
    lines = [f"<!-- {MARK} -->", "", *map(_line, [header, ["---"] * len(header), *rows]), ""]
    return "\n".join(lines).encode()


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _paper(paper: Entry) -> str:
    about = for_markdown(", ".join(filter(None, [paper.byline, paper.id])))
    problem = f" Not read. {for_markdown(paper.problem)}" if paper.problem else ""
    return f"**{for_markdown(paper.title)}** ({about}){problem}"


def _cell(cell: Cell) -> str:
    places = "; ".join(dict.fromkeys(each.place for each in cell.evidence if each.place))
    warning = cell.note or "unsure" * cell.is_doubtful
    parts = [cell.text, places and f"({places})", cell.text and warning and f"({warning})"]
    text, *asides = map(for_markdown, parts)
    return " ".join([text, *(f"*{aside}*" for aside in asides if aside)])
