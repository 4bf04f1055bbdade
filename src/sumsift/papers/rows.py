"""The rows of a matrix: one for each paper, however many times it was given."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sumsift.errors import InputError
from sumsift.papers.paper import Citation, Paper
from sumsift.settings import Settings

_FEWEST_WORDS_OF_A_TELLING_TITLE = 4
_MOST_PROBLEMS_SHOWN = 5


class Label(Settings):
    """What is known of a paper before it is read."""

    name: str
    """Its id: a file's name without the ending, or an Anthology id."""
    long_name: str = ""
    """Its id if another paper has the same name."""
    ending: str = ""
    """Of its file, and empty for a download."""
    citation: Citation = Citation()


class Reading(Settings):
    paper: Paper = Paper()
    problem: str = ""
    """Why the paper has no text."""


@dataclass(frozen=True)
class Row:
    id: str
    paper: Paper
    problem: str = ""
    copies: tuple[str, ...] = ()
    """The other names under which the same paper was given."""
    source: int = field(default=0, compare=False)
    """Which of the readings its text is from."""

    @property
    def digest(self) -> str:
        """Of the text alone, so that work on it is reused under any name."""
        text = self.paper.model_dump_json(include={"sections", "tables"})
        return hashlib.sha256(text.encode()).hexdigest()


def rows_of(read: Sequence[tuple[Label, Reading]]) -> list[Row]:
    """In the order given. Which copy is kept, and every id, is the same in any order."""
    kept: dict[int, Row] = {}
    first_seen: dict[int, int] = {}
    by_content: dict[tuple[str, ...], int] = {}
    by_title: dict[str, int] = {}
    for at in sorted(range(len(read)), key=lambda at: _preference(read[at][0])):
        label, reading = read[at]
        paper = reading.paper.model_copy(update=dict(label.citation.completed_by(reading.paper)))
        row = Row(label.long_name or label.name, paper, reading.problem, source=at)
        content = (row.id,) if row.problem else (reading.paper.title, row.digest)
        title = _telling_title(row)
        same = by_content.get(content)
        # In one format, two files with one title are two versions, and both are kept.
        if same is None and title in by_title and read[by_title[title]][0].ending != label.ending:
            same = by_title[title]
        if same is None:
            kept[at], first_seen[at] = row, at
            if title:
                by_title.setdefault(title, at)
        else:
            copies = (*kept[same].copies, label.name + label.ending)
            kept[same] = replace(
                kept[same], paper=kept[same].paper.completed_by(paper), copies=copies
            )
            first_seen[same] = min(first_seen[same], at)
        by_content.setdefault(content, at if same is None else same)

    uses = Counter(read[at][0].name for at in kept)
    rows = [
        replace(kept[at], id=read[at][0].name) if uses[read[at][0].name] == 1 else kept[at]
        for at in sorted(kept, key=first_seen.__getitem__)
    ]
    if all(row.problem for row in rows):
        reasons = [f"  {row.id}: {row.problem}" for row in rows[:_MOST_PROBLEMS_SHOWN]]
        raise InputError("\n".join([f"No paper could be read, of {len(rows)}.", *reasons]))
    return rows


def _preference(label: Label) -> tuple[bool, int, str, str]:
    """A PDF knows its pages, and "paper" is a better id than "paper (1)"."""
    return label.ending not in ("", ".pdf"), len(label.name), label.name, label.long_name


def _telling_title(row: Row) -> str:
    if row.problem or len(row.paper.title.split()) < _FEWEST_WORDS_OF_A_TELLING_TITLE:
        return ""
    return "".join(filter(str.isalnum, row.paper.title.casefold()))
