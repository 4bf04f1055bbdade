"""The default method in this process, with the work on each paper and cell in the user's cache."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from sumsift.language.chat import Chat, NoReply, ServerSettings
from sumsift.language.models import Model, resolve_model
from sumsift.matrix.answering import method, search, wording
from sumsift.matrix.answering.findings import Finding
from sumsift.matrix.answering.search import PaperVectors, Searcher
from sumsift.matrix.answering.toolkit import Models, Toolkit
from sumsift.matrix.answering.wording import Wording
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.settings import MethodSettings, ModelNames
from sumsift.matrix.table import Column
from sumsift.papers.cache import Cache
from sumsift.papers.rows import Row
from sumsift.progress import Progress
from sumsift.settings import Settings

_Place = tuple[str, Aspect]


def models_for(aspect: Aspect, names: ModelNames, resolve: Callable[[str], Model]) -> Models:
    models = Models(**{role: resolve(getattr(names, role)) for role in method.roles_needed(aspect)})
    models.check()
    return models


class Answers:
    def __init__(self, aspects: Sequence[Aspect], settings: MethodSettings, kept: Cache) -> None:
        resolve = cache(resolve_model)
        self._settings, self._kept = settings, kept
        self._models = {aspect: models_for(aspect, settings.models, resolve) for aspect in aspects}
        self._all = Models(
            **{role: it for each in self._models.values() for role, it in each if it}
        )
        self._toolkit = Toolkit(self._all)

    def columns(self, rows: Sequence[Row], progress: Progress) -> dict[Aspect, Column]:
        found: dict[_Place, Finding] = {}
        for done, row in enumerate(rows):
            progress(done, len(rows), f"answering {row.id}")
            found |= self._findings(row)
        server = self._settings.server
        worded = self._wordings(found, server, progress) if server else {}
        return {
            aspect: method.column_of(
                aspect,
                {row.id: found[row.id, aspect] for row in rows},
                self._settings,
                {row.id: worded[row.id, aspect] for row in rows if worded},
            )
            for aspect in self._models
        }

    def _findings(self, row: Row) -> dict[_Place, Finding]:
        """A paper whose cells are all known loads no model."""
        paper = _identity(search.REVISION, row.digest, row.paper.title, self._all.embedder)

        @cache
        def searcher() -> Searcher:
            embed = partial(PaperVectors.of, row.paper, self._toolkit)
            vectors = self._kept.remembered("passages", paper, PaperVectors, embed)
            return Searcher(row.paper, vectors, self._toolkit)

        def finding(aspect: Aspect) -> Finding:
            cell = _identity(method.REVISION, paper, aspect, self._models[aspect])
            return self._kept.remembered(
                "findings", cell, Finding, lambda: method.find(searcher(), aspect)
            )

        return {(row.id, aspect): finding(aspect) for aspect in self._models}

    def _wordings(
        self, found: dict[_Place, Finding], server: ServerSettings, progress: Progress
    ) -> dict[_Place, Wording]:
        """Each is kept as it arrives. A cell that got no reply is not, and so is asked again."""
        chat, words = Chat(server), self._settings.words

        def word(place: _Place) -> Wording:
            aspect, finding = place[1], found[place]
            shown = [passage.model_dump() for passage in finding.passages]
            cell = _identity(wording.REVISION, server, aspect, finding.type, words, shown)
            ask = partial(wording.worded, aspect, finding, words, chat)
            try:
                return self._kept.remembered("wordings", cell, Wording, ask)
            except NoReply as error:
                return Wording(problem=str(error))

        worded: dict[_Place, Wording] = {}
        with ThreadPoolExecutor(server.at_once) as threads:
            for place, each in zip(found, threads.map(word, found), strict=True):
                progress(len(worded), len(found), f"wording {place[0]}")
                worded[place] = each
        return worded


def _identity(*parts: object) -> str:
    return json.dumps([part.keyed() if isinstance(part, Settings) else part for part in parts])
