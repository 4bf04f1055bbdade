"""A matrix, in the form that its JSON has."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel

from sumsift.matrix.aspects import Aspect
from sumsift.papers.paper import Citation
from sumsift.papers.rows import Row

Proof = Literal["optimal", "optimal in turn", "local optimum", "time limit"]


class Evidence(BaseModel):
    quote: str
    section: str = ""
    page: int | None = None
    before: str = ""
    """The sentence before the quote in its section."""
    after: str = ""

    @property
    def place(self) -> str:
        return ", ".join(filter(None, [self.section, f"page {self.page}" if self.page else ""]))


class Cell(BaseModel):
    text: str = ""
    values: tuple[str, ...] = ()
    """The items, the chosen options, or yes or no. A method that only quotes leaves it empty."""
    evidence: tuple[Evidence, ...] = ()
    note: str = ""
    """What a reader should know before trusting it."""


class Solution(BaseModel):
    """What an optimiser reached for one column."""

    objective: float
    """The objective of `global`, so that methods can be compared by it."""
    status: Proof


class Column(BaseModel):
    cells: dict[str, Cell]
    """By paper id."""
    solution: Solution | None = None


class Entry(Citation):
    id: str
    problem: str = ""
    """Why the paper could not be read."""
    copies: tuple[str, ...] = ()

    @property
    def byline(self) -> str:
        """As a paper is cited: "Lee et al. 2020"."""
        names = [author.rpartition(" ")[2] for author in self.authors]
        who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
        return f"{who} {self.year or ''}".strip()


class Matrix(BaseModel):
    papers: tuple[Entry, ...]
    aspects: tuple[Aspect, ...]
    cells: dict[str, dict[str, Cell]]
    """By paper id, and then by aspect name."""
    solutions: dict[str, Solution] = {}
    """By aspect name, for the methods that optimise."""
    settings: dict[str, Any] = {}

    @classmethod
    def of(
        cls, rows: Sequence[Row], columns: dict[Aspect, Column], settings: dict[str, Any]
    ) -> Self:
        def entry(row: Row) -> Entry:
            about = dict(row.paper.narrow(Citation).completed_by(Citation(title=row.id)))
            return Entry(id=row.id, problem=row.problem, copies=row.copies, **about)

        def cells(row: Row) -> dict[str, Cell]:
            unread = Cell(note=row.problem)
            return {aspect.name: each.cells.get(row.id, unread) for aspect, each in columns.items()}

        return cls(
            papers=tuple(map(entry, rows)),
            aspects=tuple(columns),
            cells={row.id: cells(row) for row in rows},
            solutions={aspect.name: it.solution for aspect, it in columns.items() if it.solution},
            settings=settings,
        )

    def row(self, paper: Entry) -> list[Cell]:
        return [self.cells[paper.id][aspect.name] for aspect in self.aspects]

    @property
    def size(self) -> str:
        counts = {"paper": len(self.papers), "aspect": len(self.aspects)}
        return " by ".join(f"{n:,} {name}{'s' * (n != 1)}" for name, n in counts.items())

    @property
    def warnings(self) -> list[str]:
        """What the person who asked for the matrix should hear."""
        return [
            *(
                f"{paper.id} was not read. {paper.problem}"
                for paper in self.papers
                if paper.problem
            ),
            *(
                f"{paper.id} was given again, as {', '.join(paper.copies)}. It has one row."
                for paper in self.papers
                if paper.copies
            ),
            *(
                f"The solver reached its time limit in {name}, so a better choice may exist."
                for name, solution in self.solutions.items()
                if solution.status == "time limit"
            ),
        ]
