"""The default method as a job's tasks: one for each paper, each cell, and each column."""

from functools import cache
from typing import ClassVar, Literal, TypeVar

from pydantic import BaseModel

from sumsift.language.chat import Chat, ServerSettings
from sumsift.language.models import Model
from sumsift.matrix.answering import method, search, wording
from sumsift.matrix.answering.findings import Finding
from sumsift.matrix.answering.search import PaperVectors, Searcher
from sumsift.matrix.answering.toolkit import Models, Toolkit
from sumsift.matrix.answering.wording import Wording
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.settings import ChooseSettings
from sumsift.papers.paper import Paper
from sumsift.pipeline.matrix.tasks import COLUMN, Independent, Listed, reading_in, rows_in
from sumsift.pipeline.task import Facts, Ref, Stage
from sumsift.pipeline.work import Work
from sumsift.settings import Settings, Unkeyed

M = TypeVar("M", bound=BaseModel)

_VECTORS, _FINDING, _WORDING = "vectors.json", "finding.json", "wording.json"

_toolkit = cache(Toolkit)


class OnePaper(Independent):
    """For a paper that cannot be read, it writes nothing."""

    name: Unkeyed[str]
    reading: Ref
    cited_title: str
    """The title in the user's reference list, which goes before the file's own."""

    def paper(self, work: Work) -> Paper | None:
        read = reading_in(self.reading, work)
        title = self.cited_title or read.paper.title
        return None if read.problem else read.paper.model_copy(update={"title": title})


class EmbedPaper(OnePaper):
    """Writes vectors.json."""

    kind: Literal["passages"] = "passages"
    stage: ClassVar[Stage] = "represent"
    revision: ClassVar[int] = search.REVISION

    embedder: Model

    @property
    def title(self) -> str:
        return f"embed {self.name}"

    def run(self, work: Work) -> Facts:
        if paper := self.paper(work):
            vectors = PaperVectors.of(paper, _toolkit(Models(embedder=self.embedder)))
            _write(work, _VECTORS, vectors)
        return {}


class FindAnswer(OnePaper):
    """Writes finding.json."""

    kind: Literal["finding"] = "finding"
    stage: ClassVar[Stage] = "fill"
    revision: ClassVar[int] = method.REVISION

    vectors: Ref
    aspect: Aspect
    models: Models

    @property
    def title(self) -> str:
        return f"find {self.aspect.name} in {self.name}"

    def run(self, work: Work) -> Facts:
        if paper := self.paper(work):
            vectors = _read(work, self.vectors, _VECTORS, PaperVectors)
            searcher = Searcher(paper, vectors, _toolkit(self.models))
            _write(work, _FINDING, method.find(searcher, self.aspect))
        return {}


class WordAnswer(Independent):
    """Writes wording.json. With no reply it fails, so that the next run asks again."""

    kind: Literal["wording"] = "wording"
    stage: ClassVar[Stage] = "fill"
    revision: ClassVar[int] = wording.REVISION

    name: Unkeyed[str]
    finding: Ref
    aspect: Aspect
    words: int
    server: ServerSettings

    @property
    def title(self) -> str:
        return f"word {self.aspect.name} of {self.name}"

    def run(self, work: Work) -> Facts:
        if _FINDING not in work.artifact(self.finding).manifest.files:
            return {}
        finding = _read(work, self.finding, _FINDING, Finding)
        worded = wording.worded(self.aspect, finding, self.words, Chat(self.server))
        _write(work, _WORDING, worded)
        return {"note": worded.problem}


class CellWork(Settings):
    finding: Ref
    wording: Ref | None = None


class AnswerColumn(Independent):
    """Writes column.json."""

    kind: Literal["answers"] = "answers"
    stage: ClassVar[Stage] = "fill"
    revision: ClassVar[int] = method.REVISION

    papers: tuple[Listed, ...]
    cells: tuple[CellWork | None, ...]
    """For each of the papers, if it has a file."""
    aspect: Aspect
    settings: ChooseSettings

    @property
    def title(self) -> str:
        return f"fill {self.aspect.name}"

    def run(self, work: Work) -> Facts:
        rows = (row for row in rows_in(self.papers, work) if not row.problem)
        cells = {row.id: cell for row in rows if (cell := self.cells[row.source])}
        findings = {id: _read(work, it.finding, _FINDING, Finding) for id, it in cells.items()}
        wordings = {
            id: _read(work, it.wording, _WORDING, Wording) for id, it in cells.items() if it.wording
        }
        _write(work, COLUMN, method.column_of(self.aspect, findings, self.settings, wordings))
        return {}


def _read(work: Work, ref: Ref, name: str, shape: type[M]) -> M:
    return shape.model_validate_json(work.file(ref, name).read_bytes())


def _write(work: Work, name: str, value: BaseModel) -> None:
    (work.out / name).write_bytes(value.model_dump_json().encode())
