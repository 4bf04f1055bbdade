"""Resolving a matrix job into its tasks. No paper is downloaded or read here."""

from collections.abc import Sequence

from sumsift.errors import InputError
from sumsift.matrix.actions import parser_version
from sumsift.matrix.answering.toolkit import Models
from sumsift.matrix.aspects import Aspect, load_aspects
from sumsift.matrix.settings import PRETRAINED, TRAINED, ChooseSettings, MethodSettings
from sumsift.matrix.vectors import PRETRAINED_MODEL
from sumsift.papers.cache import Cache
from sumsift.papers.download import Downloader
from sumsift.papers.paper import Unreadable
from sumsift.paths import scratch_folder
from sumsift.pipeline.matrix.answer_tasks import (
    AnswerColumn,
    CellWork,
    EmbedPaper,
    FindAnswer,
    WordAnswer,
)
from sumsift.pipeline.matrix.answers import models_for
from sumsift.pipeline.matrix.files import check_file, digest_of, fetched
from sumsift.pipeline.matrix.job import MatrixJob, MatrixSection
from sumsift.pipeline.matrix.sources import Source, find_sources
from sumsift.pipeline.matrix.tasks import (
    FillColumn,
    Listed,
    ParsePaper,
    ReadPaper,
    TrainVectors,
    VectorSource,
    WriteMatrix,
)
from sumsift.pipeline.planning.draft import Draft
from sumsift.pipeline.task import Ref, Task
from sumsift.runtime.resources import Resources
from sumsift.store.digests import Digests
from sumsift.store.locations import split_location


def plan_matrix(job: MatrixJob, digests: Digests) -> list[Task]:
    section, draft = job.matrix, Draft(digests, "cpu")
    settings, aspects = section.narrow(MethodSettings), _aspects(section)
    plan = _Plan(draft, section)
    columns = plan.answered(aspects) if settings.answers else plan.quoted(aspects)
    draft.add(
        WriteMatrix(
            name=job.name,
            papers=plan.papers,
            columns=tuple(zip(aspects, columns, strict=True)),
            formats=section.formats,
            settings=settings.described(section.vectors),
        )
    )
    return draft.tasks


def _aspects(section: MatrixSection) -> tuple[Aspect, ...]:
    if section.aspects_file is None:
        return section.aspects or ()
    folder, name = split_location(section.aspects_file)
    if folder.stat(name) is None:
        raise InputError(f"There is no file {section.aspects_file}. Check the path.")
    with scratch_folder() as scratch:
        return load_aspects(folder.fetch(name, scratch))


class _Plan:
    def __init__(self, draft: Draft, section: MatrixSection) -> None:
        self._draft, self._section = draft, section
        self._downloader = Downloader(Cache.at())
        self.resources = Resources()
        if section.workers:
            self.resources = Resources(place="process", workers=section.workers, cpus_per_worker=1)
        self.papers = tuple(map(self._listed, find_sources(section.papers, self._downloader)))

    def answered(self, aspects: Sequence[Aspect]) -> list[Ref]:
        """Every finding comes before any wording, so that each kind is spread over Ray at once."""
        models = {it: models_for(it, self._section.models, self._draft.model) for it in aspects}
        found = {
            it: [self._finding(paper, it, models[it]) for paper in self.papers] for it in aspects
        }
        cells = {it: tuple(self._cell(task, it) for task in found[it]) for it in aspects}
        settings = ChooseSettings(**self._section.model_dump(include={"words", "comparability"}))
        shared = {"papers": self.papers, "settings": settings, "resources": self.resources}
        return [
            self._draft.add(AnswerColumn(aspect=it, cells=cells[it], **shared)) for it in aspects
        ]

    def _finding(self, paper: Listed, aspect: Aspect, models: Models) -> FindAnswer | None:
        if not paper.reading:
            return None
        shared = {
            "name": paper.label.name,
            "reading": paper.reading,
            "cited_title": paper.label.citation.title,
            "resources": self.resources,
        }
        vectors = self._draft.add(EmbedPaper(embedder=models.embedder, **shared))
        self._draft.add(task := FindAnswer(vectors=vectors, aspect=aspect, models=models, **shared))
        return task

    def _cell(self, found: FindAnswer | None, aspect: Aspect) -> CellWork | None:
        if not found:
            return None
        finding, server = Ref(key=found.key), self._section.server
        if not server:
            return CellWork(finding=finding)
        task = WordAnswer(
            name=found.name,
            finding=finding,
            aspect=aspect,
            words=self._section.words,
            server=server,
            resources=self.resources,
        )
        return CellWork(finding=finding, wording=self._draft.add(task))

    def quoted(self, aspects: Sequence[Aspect]) -> list[Ref]:
        settings = self._section.narrow(MethodSettings)
        shared = {
            "papers": self.papers,
            "heads": self._heads() if settings.compares else (),
            "vectors": self._vectors() if settings.needs_vectors else None,
            "settings": settings,
            "resources": self.resources,
        }
        return [self._draft.add(FillColumn(aspect=aspect, **shared)) for aspect in aspects]

    def _heads(self) -> tuple[Ref, ...]:
        parser, words = parser_version(), self._section.words
        tasks = (
            ParsePaper(
                name=paper.label.name,
                reading=paper.reading,
                parser=parser,
                words=words,
                resources=self.resources,
            )
            for paper in self.papers
            if paper.reading
        )
        return tuple(map(self._draft.add, tasks))

    def _vectors(self) -> VectorSource:
        named = self._section.vectors
        if named == PRETRAINED:
            return VectorSource(model=self._draft.model(PRETRAINED_MODEL))
        if named == TRAINED:
            task = TrainVectors(papers=self.papers, resources=self.resources)
            return VectorSource(trained=self._draft.add(task))
        return VectorSource(location=named, sha256=self._draft.digests.of(named))

    def _listed(self, source: Source) -> Listed:
        label = source.label
        if source.problem:
            return Listed(label=label, problem=source.problem)
        try:
            content = label.name if source.is_download else self._digest(source)
        except Unreadable as error:
            return Listed(label=label, problem=str(error))
        task = ReadPaper(
            name=label.name,
            location=source.location,
            ending=label.ending,
            content=content,
            resources=self.resources,
        )
        return Listed(label=label, reading=self._draft.add(task))

    def _digest(self, source: Source) -> str:
        if source.label.ending == ".tex":
            with fetched(source.location, self._downloader) as file:
                return digest_of(file)
        check_file(source.location)
        return self._draft.digests.of(source.location)
