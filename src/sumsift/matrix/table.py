"""A matrix, in the form that its JSON has."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel

from sumsift.matrix.aspects import Aspect, AspectType
from sumsift.papers.paper import Citation
from sumsift.papers.rows import Row

Proof = Literal["optimal", "optimal in turn", "local optimum", "time limit"]

NOT_STATED = "not stated"

_UNSURE, _UNSURE_OF_TWO = 0.4, 0.65


class Evidence(BaseModel):
    quote: str
    section: str = ""
    page: int | None = None
    before: str = ""
    """The sentence before the quote in its section."""
    after: str = ""
    in_table: bool = False
    """The quote is a table's row, and `before` has the caption and the header."""

    @property
    def place(self) -> str:
        return ", ".join(filter(None, [self.section, f"page {self.page}" if self.page else ""]))


class Cell(BaseModel):
    text: str = ""
    values: tuple[str, ...] = ()
    """The items, the chosen options, or yes or no. A method that only quotes leaves it empty."""
    evidence: tuple[Evidence, ...] = ()
    confidence: float | None = None
    """From 0 to 1. A method that only quotes gives none."""
    note: str = ""
    """What a reader should know before trusting it."""
    edited: bool = False
    """A person wrote it, so no later run replaces it."""

    @property
    def is_blank(self) -> bool:
        return self.text == NOT_STATED

    @property
    def is_doubtful(self) -> bool:
        """A reader should check it against its passage."""
        least = _UNSURE_OF_TWO if self.values in (("yes",), ("no",)) else _UNSURE
        is_unsure = self.confidence is not None and self.confidence < least and not self.is_blank
        return bool(self.note) or is_unsure

    @classmethod
    def listing(cls, values: Sequence[str], **fields: Any) -> Self:
        return cls(text=joined(values), values=tuple(values), **fields)


def shortened(text: str, most_words: int) -> str:
    words = text.split()
    return " ".join(words[:most_words]) + "…" * (len(words) > most_words)


def joined(values: Sequence[str]) -> str:
    return ("; " if any(", " in value for value in values) else ", ").join(values)


class Solution(BaseModel):
    """What an optimiser reached for one column."""

    objective: float
    """The objective of `global`, so that methods can be compared by it."""
    status: Proof


class Column(BaseModel):
    cells: dict[str, Cell]
    """By paper id."""
    solution: Solution | None = None
    unworded: int = 0
    """How many cells a server was asked for, and did not give."""
    guess: AspectType | None = None
    """The type that it was answered as, if its aspect named none."""


class Entry(Citation):
    id: str
    problem: str = ""
    """Why the paper could not be read."""
    copies: tuple[str, ...] = ()
    edited: tuple[str, ...] = ()
    """Those of title, authors and year that a person corrected."""

    @property
    def about(self) -> dict[str, str]:
        """As a spreadsheet shows it."""
        year = str(self.year or "")
        return {"title": self.title, "authors": "; ".join(self.authors), "year": year}

    @property
    def byline(self) -> str:
        """As a paper is cited: "Lee et al. 2020"."""
        names = [author.rpartition(" ")[2] for author in self.authors]
        who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
        return f"{who} {self.year or ''}".strip()


FORMAT = 1


class Matrix(BaseModel):
    papers: tuple[Entry, ...]
    aspects: tuple[Aspect, ...]
    cells: dict[str, dict[str, Cell]]
    """By paper id, and then by aspect name."""
    solutions: dict[str, Solution] = {}
    """By aspect name, for the methods that optimise."""
    settings: dict[str, Any] = {}
    guessed: tuple[str, ...] = ()
    """The aspects whose type is a guess."""
    unworded: int = 0
    """How many cells a server was asked for, and did not give."""
    added: tuple[str, ...] = ()
    """The columns that a person added to an earlier file, and that no method fills."""
    format: int = FORMAT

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
            aspects=tuple(
                aspect.model_copy(update={"type": aspect.type or column.guess})
                for aspect, column in columns.items()
            ),
            cells={row.id: cells(row) for row in rows},
            solutions={aspect.name: it.solution for aspect, it in columns.items() if it.solution},
            settings=settings,
            unworded=sum(column.unworded for column in columns.values()),
            guessed=tuple(aspect.name for aspect, column in columns.items() if column.guess),
        )

    def row(self, paper: Entry) -> list[Cell]:
        return [self.cells[paper.id][aspect.name] for aspect in self.aspects]

    def is_unread(self, paper: Entry) -> bool:
        """A person may have filled in the row of a paper that could not be read."""
        return bool(paper.problem) and not any(cell.text for cell in self.row(paper))

    @property
    def size(self) -> str:
        counts = {"paper": len(self.papers), "aspect": len(self.aspects)}
        return " by ".join(f"{n:,} {name}{'s' * (n != 1)}" for name, n in counts.items())

    @property
    def warnings(self) -> list[str]:
        """What the person who asked for the matrix should hear."""
        guesses = [f"{it.name}:{it.type}" for it in self.aspects if it.name in self.guessed]
        guessed = (
            f"These types are guesses: {', '.join(guesses)}. To change one, write the aspect as "
            "NAME:description, NAME:item, NAME:binary or NAME:choice=A,B."
        )
        unworded = (
            f"The server gave no usable reply for {self.unworded:,} cell(s), which were answered "
            "without it. Their notes say why. A second run asks again for those that got no reply."
        )
        return [
            *[guessed] * bool(guesses),
            *[unworded] * bool(self.unworded),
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
