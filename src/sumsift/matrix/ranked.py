"""A paper made ready once, to be ranked for any number of aspects."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sumsift.matrix.candidates import Candidates
from sumsift.matrix.index import Floats, Index
from sumsift.matrix.lexrank import lexrank
from sumsift.matrix.relevance import by_tfidf, by_vectors
from sumsift.matrix.settings import MethodSettings
from sumsift.matrix.table import Evidence
from sumsift.matrix.vectors import WordVectors
from sumsift.papers.paper import Paper

_FEWEST_WORDS = 4
_ENDS = re.compile(r"""[.!?。！？।]["'”’)\]]*$""")


@dataclass(frozen=True)
class Ranking:
    scores: Floats
    matched: bool
    """False if no sentence has anything to do with the query."""


class RankedPaper:
    def __init__(self, paper: Paper, settings: MethodSettings, vectors: WordVectors | None) -> None:
        self._settings, self._vectors = settings, vectors
        self._places = [(each, at) for each in paper.sections for at in range(len(each.sentences))]
        self.texts = [sentence.text for sentence in paper.sentences]
        self.index = Index(self.texts)
        self._graph = self.index.graph(settings.threshold)
        self._lengths = np.array([len(text.split()) for text in self.texts])
        self._whole = np.array([is_whole(text) for text in self.texts])

    def rank(self, query: Sequence[str]) -> Ranking:
        if self._vectors and self._settings.relevance == "vectors":
            relevance = by_vectors(self.index, query, self._vectors, self._settings.largest_cosines)
        else:
            relevance = by_tfidf(self.index, query)
        scores = lexrank(self._graph, relevance, self._settings.query_bias)
        return Ranking(scores, bool(relevance.any()))

    def shortlist(self, ranking: Ranking) -> list[int]:
        """The best sentences that fit in a cell, each once. Fragments only if there is no other."""
        scored = ranking.scores > 0
        if (scored & self._whole).any():
            scored &= self._whole
        fitting = np.flatnonzero(scored & (self._lengths <= self._settings.words))
        # Rounded, so that noise in the last digits does not settle a tie.
        order = fitting[np.argsort(-ranking.scores[fitting].round(12), kind="stable")].tolist()
        first_places: dict[str, int] = {}
        for at in order:
            if len(first_places) < self._settings.candidates:
                first_places.setdefault(self.texts[at], at)
        return list(first_places.values())

    def candidates(
        self, shortlist: list[int], scores: Floats, heads: Mapping[str, str]
    ) -> Candidates:
        actions = np.zeros((len(shortlist), 0))
        if self._vectors and self._settings.compares:
            actions = self._vectors.of([heads[self.texts[at]] for at in shortlist]).astype(float)
        return Candidates(
            scores=scores[shortlist] / scores[shortlist].max(initial=1e-300),
            lengths=self._lengths[shortlist],
            cosines=self.index.cosines(shortlist),
            actions=actions,
        )

    def evidence(self, sentence: int) -> Evidence:
        section, at = self._places[sentence]
        return Evidence(
            quote=self.texts[sentence],
            section=section.heading,
            page=section.sentences[at].page,
            before="".join(each.text for each in section.sentences[max(at - 1, 0) : at]),
            after="".join(each.text for each in section.sentences[at + 1 : at + 2]),
        )


def is_whole(text: str) -> bool:
    """Not a heading, a piece of a formula, or a row of figures."""
    letters = sum(map(str.isalpha, text))
    return (
        len(text.split()) >= _FEWEST_WORDS and letters > len(text) / 2 and bool(_ENDS.search(text))
    )
