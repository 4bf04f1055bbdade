"""A matrix job's tasks: one for each paper, one for each column, and one that writes."""

import json
from functools import cache
from pathlib import Path
from typing import ClassVar, Literal

from sumsift.errors import InputError, SumsiftError
from sumsift.language.models import Model
from sumsift.matrix import actions, vectors
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.settings import MethodSettings
from sumsift.matrix.table import Column, Matrix
from sumsift.matrix.writers.formats import Format, files_of
from sumsift.papers import reading
from sumsift.papers.cache import Cache
from sumsift.papers.download import Downloader
from sumsift.papers.paper import Unreadable
from sumsift.papers.rows import Label, Reading, Row, rows_of
from sumsift.pipeline.matrix.files import digest_of, fetched, may_pass, reading_of
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.settings import Settings, Unkeyed
from sumsift.store.locations import split_location
from sumsift.store.manifest import FileDigest

_READING, _HEADS, _VECTORS, COLUMN = "paper.json", "heads.json", "vectors.bin", "column.json"


class Independent(Task):
    """Reads nothing from the others of its kind, so that they can all run at once."""


class Listed(Settings):
    """A paper as later tasks know it: read by another task, or with no file to read."""

    label: Label
    reading: Ref | None = None
    problem: str = ""


def rows_in(papers: tuple[Listed, ...], work: Work) -> list[Row]:
    def read(paper: Listed) -> Reading:
        return reading_in(paper.reading, work) if paper.reading else Reading(problem=paper.problem)

    return rows_of([(paper.label, read(paper)) for paper in papers])


def reading_in(ref: Ref, work: Work) -> Reading:
    return Reading.model_validate_json(work.file(ref, _READING).read_bytes())


@cache
def _downloader(kept: Cache) -> Downloader:
    """One for a process, so that its pauses hold from one task to the next."""
    return Downloader(kept)


class ReadPaper(Independent):
    """Writes paper.json: the paper, or why it cannot be read."""

    kind: Literal["paper"] = "paper"
    stage: ClassVar[Stage] = "read"
    revision: ClassVar[int] = reading.REVISION

    name: Unkeyed[str]
    location: Unkeyed[str]
    ending: str
    content: str
    """The file's digest, or the Anthology id of a download."""

    @property
    def title(self) -> str:
        return f"read {self.name}"

    def run(self, work: Work) -> Facts:
        try:
            with fetched(self.location, _downloader(Cache.at())) as file:
                if self.ending and digest_of(file) != self.content:
                    raise InputError(f"{self.location} has changed since the run began. Run again.")
                read = reading_of(file)
        except Unreadable as error:
            if may_pass(error):
                raise SumsiftError(f"{self.location} was not read. {error} Run again.") from error
            read = Reading(problem=str(error))
        (work.out / _READING).write_bytes(read.model_dump_json().encode())
        return {"note": read.problem or f"{len(read.paper.sentences):,} sentences"}


class ParsePaper(Independent):
    """Writes heads.json: the head of each sentence that can fit in a cell."""

    kind: Literal["heads"] = "heads"
    stage: ClassVar[Stage] = "represent"
    revision: ClassVar[int] = actions.REVISION

    name: Unkeyed[str]
    reading: Ref
    parser: str
    words: int

    @property
    def title(self) -> str:
        return f"parse {self.name}"

    def run(self, work: Work) -> Facts:
        heads = actions.actions_in(reading_in(self.reading, work).paper, self.words)
        (work.out / _HEADS).write_text(json.dumps(heads))
        return {}


class TrainVectors(Independent):
    """Writes vectors.bin, in word2vec's binary format."""

    kind: Literal["word2vec"] = "word2vec"
    stage: ClassVar[Stage] = "represent"
    revision: ClassVar[int] = vectors.REVISION

    papers: tuple[Listed, ...]

    def run(self, work: Work) -> Facts:
        vectors.train_vectors(rows_in(self.papers, work), work.out / _VECTORS)
        return {}


class VectorSource(Settings):
    """One of: a pretrained model, another task's vectors, or a file."""

    model: Model | None = None
    trained: Ref | None = None
    location: Unkeyed[str] = ""
    sha256: str = ""

    def load(self, work: Work) -> vectors.WordVectors:
        if self.model:
            return vectors.pretrained_vectors(self.model)
        if self.trained:
            return vectors.load_vectors(work.file(self.trained, _VECTORS))
        folder, name = split_location(self.location)
        file = folder.fetch(name, work.scratch)
        if FileDigest.of(file).sha256 != self.sha256:
            raise InputError(f"{self.location} has changed since the run began. Run again.")
        return vectors.load_vectors(file)


class FillColumn(Independent):
    """Writes column.json."""

    kind: Literal["column"] = "column"
    stage: ClassVar[Stage] = "fill"
    revision: ClassVar[int] = 1

    papers: tuple[Listed, ...]
    aspect: Aspect
    settings: MethodSettings
    vectors: VectorSource | None
    heads: tuple[Ref, ...]

    @property
    def title(self) -> str:
        return f"fill {self.aspect.name}"

    def run(self, work: Work) -> Facts:
        from sumsift.matrix.extraction import Extractor

        heads = {}
        for ref in self.heads:
            heads.update(json.loads(work.file(ref, _HEADS).read_bytes()))
        word_vectors = self.vectors.load(work) if self.vectors else None
        extractor = Extractor(rows_in(self.papers, work), self.settings, word_vectors, heads)
        column = extractor.column(self.aspect)
        (work.out / COLUMN).write_bytes(column.model_dump_json().encode())
        return {"note": column.solution.status if column.solution else ""}


class WriteMatrix(Task):
    """Writes results.json, report.html, and matrix.<format> for each format."""

    kind: Literal["matrix"] = "matrix"
    stage: ClassVar[Stage] = "report"
    revision: ClassVar[int] = 1

    name: Unkeyed[str]
    papers: tuple[Listed, ...]
    columns: tuple[tuple[Aspect, Ref], ...]
    formats: tuple[Format, ...]
    settings: dict[str, str | int | float | bool]

    def run(self, work: Work) -> Facts:
        columns = {
            aspect: Column.model_validate_json(work.file(ref, COLUMN).read_bytes())
            for aspect, ref in self.columns
        }
        matrix = Matrix.of(rows_in(self.papers, work), columns, self.settings)
        for wanted in ("results.json", "report.html", *(f"matrix.{it}" for it in self.formats)):
            for name, content in files_of(matrix, wanted).items():
                Path(work.out, name).write_bytes(content)
        return {"note": matrix.size}
