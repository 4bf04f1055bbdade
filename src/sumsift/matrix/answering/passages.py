"""A paper as the passages that an answer may quote: its sentences, and its tables' rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sumsift.matrix.table import Evidence
from sumsift.papers.paper import Paper, Table
from sumsift.papers.prose import CAPTION, is_references

Part = Literal["title", "summary", "body", "related", "table", "aside"]
"""A summary is an abstract, introduction or conclusion. An aside is no part of the argument."""

_HEADINGS: dict[Part, re.Pattern[str]] = {
    "aside": re.compile(r"acknowledg|front matter|funding|competing interest", re.I),
    "related": re.compile(
        r"(related|previous|prior|earlier|existing) (work|research|stud|approach|literature)"
        r"|literature (review|survey)|background|state of the art",
        re.I,
    ),
    "summary": re.compile(r"abstract$|introduction|conclu|^\W*[\d.]*\s*summary", re.I),
}
_NUMBER = re.compile(r"\d+(?=[. ])")
_OWN_VOICE = re.compile(
    r"\b(?:[Ww]e|[Oo]urs?|I(?= [a-z])|[Mm]y|[Tt]he (?:proposed|present)"
    r"|[Tt]his (?:paper|work|study|article))\b"
)
_OTHERS_VOICE = re.compile(
    r"\bet al\b|[(\[](?:[^()]*\b)?(?:19|20)\d\d[a-z]?[)\];]|\[\d+(?:[,–-] ?\d+)*\]"
    r"|\b(?:[Tt]hey|[Tt]heir|[Pp]revious|[Pp]rior work|[Ee]xisting)\b"
)
_PLANNED = re.compile(
    r"\b(?:future|plan to|would like to|we will|we intend|remainder|rest of)\b", re.I
)
# A row ends with a figure, and the next starts with a word.
_ROW_END = re.compile(r"(?<=\d\.\d)\s(?=[A-Za-z+])|(?<=\.\d\d)\s(?=[A-Za-z+])")
_FIGURE = re.compile(r"\.\d|\d\d(?!\w)")
_MOST_ROWS = 60
_MOST_ROW_CHARACTERS = 400
_MOST_HEADER_CHARACTERS = 120


@dataclass(frozen=True)
class Passage:
    evidence: Evidence
    part: Part
    header: str = ""
    """Of a table's row: the line that names its columns."""

    @property
    def text(self) -> str:
        return self.evidence.quote

    @property
    def in_full(self) -> str:
        """As a model reads it: a table's row makes no sense without its header."""
        return f"{self.evidence.before} {self.text}".strip() if self.part == "table" else self.text

    @property
    def opens_a_section(self) -> bool:
        return self.part == "body" and not self.evidence.before

    @property
    def heading(self) -> str:
        return self.evidence.section.lstrip("0123456789. ")

    @property
    def is_own(self) -> bool:
        """Whether the authors speak of their own work."""
        return bool(_OWN_VOICE.search(self.text))

    @property
    def is_others(self) -> bool:
        return not self.is_own and (self.part == "related" or bool(_OTHERS_VOICE.search(self.text)))

    @property
    def is_planned(self) -> bool:
        """Whether it tells of what is to come, and not of what was done."""
        return bool(_PLANNED.search(self.text))


def passages_of(paper: Paper) -> list[Passage]:
    title = [Passage(Evidence(quote=paper.title, section="Title"), "title")] * bool(paper.title)
    return [*title, *_sentences(paper), *(row for table in paper.tables for row in _rows(table))]


def _sentences(paper: Paper) -> Iterator[Passage]:
    parts_by_number: dict[str, Part] = {}
    for section in paper.sections:
        part = _part(section.heading)
        if (number := _NUMBER.match(section.heading)) and part in ("body", "related"):
            # 2.1 is related work if 2 is.
            part = "related" if parts_by_number.setdefault(number[0], part) == "related" else part
        texts = ["", *(sentence.text for sentence in section.sentences), ""]
        for at, sentence in enumerate(section.sentences, start=1):
            place = {"section": section.heading, "page": sentence.page}
            around = {"before": texts[at - 1], "after": texts[at + 1]}
            yield Passage(Evidence(quote=sentence.text, **place, **around), part)


def _part(heading: str) -> Part:
    if is_references(heading):
        return "aside"
    return next((part for part, words in _HEADINGS.items() if words.search(heading)), "body")


def _rows(table: Table) -> Iterator[Passage]:
    """Each has the caption and the header before it, since alone it is only figures."""
    lines = table.text.splitlines() if "\n" in table.text else _ROW_END.split(table.text)
    lines = [line[:_MOST_ROW_CHARACTERS] for line in map(str.strip, lines) if line][:_MOST_ROWS]
    caption = CAPTION.match(table.text)
    name = caption[0].strip(" :.|–—") if caption else "Table"
    header = ""
    for at, line in enumerate(lines):
        above = " ".join(line[:_MOST_HEADER_CHARACTERS] for line in lines[: min(at, 2)])
        place = {"section": name, "page": table.page, "in_table": True}
        yield Passage(Evidence(quote=line, before=above, **place), "table", header)
        if not _FIGURE.search(line):
            header = line
