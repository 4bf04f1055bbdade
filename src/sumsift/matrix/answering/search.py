"""Finding the passages of one paper that bear on an aspect: by meaning, by words and by place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from pydantic import BaseModel

from sumsift.language.words import stem
from sumsift.matrix.answering.moves import MOVES, OUTLOOK, moves_asked
from sumsift.matrix.answering.packing import Packed
from sumsift.matrix.answering.passages import Passage, passages_of
from sumsift.matrix.answering.spelling import identity
from sumsift.matrix.answering.terms import terms_in
from sumsift.matrix.answering.toolkit import Toolkit
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.index import Floats, Index, content_words
from sumsift.papers.paper import Paper

REVISION = 1

_RERANKED = 14
_NEIGHBOURS = np.array([0.25, 0.25, 0, 0.25, 0.25])
_BM25_SATURATION, _BM25_LENGTH = 1.2, 0.5


class PaperVectors(BaseModel):
    """The costly part of reading a paper, which serves every aspect."""

    passages: Packed
    headings: Packed
    """One for each distinct heading, in order."""

    @classmethod
    def of(cls, paper: Paper, toolkit: Toolkit) -> Self:
        passages = passages_of(paper)
        return cls(
            passages=toolkit.embed([passage.in_full for passage in passages]),
            headings=toolkit.embed(list(_headings(passages))),
        )


def _headings(passages: Sequence[Passage]) -> dict[str, int]:
    return {text: at for at, text in enumerate(dict.fromkeys(it.heading for it in passages))}


@dataclass(frozen=True)
class Weights:
    meaning: float
    """The cosine between a passage and the aspect."""
    words: float
    """BM25, over that of the paper's best passage."""
    heading: float
    neighbours: float
    """The mean cosine of the passages around it."""
    centrality: float
    """Its cosine with the paper as a whole."""
    move: float
    reranker: float


FOR_FACTS = Weights(
    meaning=4.0, words=1.0, heading=1.5, neighbours=1.5, centrality=0.0, move=0.0, reranker=0.1
)
"""Where one passage has to hold the answer, whatever is around it."""


@dataclass(frozen=True)
class Hit:
    passage: Passage
    at: int
    score: float


class Searcher:
    def __init__(self, paper: Paper, vectors: PaperVectors, toolkit: Toolkit) -> None:
        self.title, self.toolkit = paper.title, toolkit
        self.passages, self.vectors = passages_of(paper), vectors.passages
        self.index = Index([passage.in_full for passage in self.passages])
        self.centre = self.vectors.mean(axis=0)
        headings = _headings(self.passages)
        self._headings = vectors.headings[[headings[it.heading] for it in self.passages]]
        self._standing = np.array([_standing(passage) for passage in self.passages])
        self._is_planned = np.array([passage.is_planned for passage in self.passages])
        self.moves = {move: np.array(list(map(move.made_by, self.passages))) for move in MOVES}

    @cached_property
    def terms(self) -> list[dict[int, str]]:
        """For each thing that the paper names, how each passage that holds it spells it."""
        things: dict[str, dict[int, str]] = {}
        for at, passage in enumerate(self.passages):
            for term in terms_in(passage.text):
                things.setdefault(identity(term), {}).setdefault(at, term)
        return list(things.values())

    def scores(self, aspect: Aspect, weights: Weights) -> Floats:
        """For every passage, and cheap."""
        topic, name = self.toolkit.embed_query([aspect.topic, aspect.name])
        cosines, matches = self.vectors @ topic, self.bm25(aspect.topic)
        asked = moves_asked(aspect, self.toolkit.embed_query)
        return np.asarray(
            self._standing
            - 0.4 * (1 - asked[OUTLOOK]) * self._is_planned
            + weights.meaning * cosines
            + weights.words * matches / max(matches.max(), 1e-9)
            + weights.heading * np.maximum(self._headings @ topic, self._headings @ name)
            + weights.neighbours * np.convolve(cosines, _NEIGHBOURS)[2:-2]
            + weights.centrality * self.vectors @ self.centre / np.linalg.norm(self.centre)
            + weights.move * sum(share * self.moves[move] for move, share in asked.items())
        )

    def best(self, aspect: Aspect, scores: Floats, weights: Weights) -> list[Hit]:
        """The highest of these scores, each text once, in their order after reranking."""
        distinct: dict[str, int] = {}
        for at in np.argsort(-scores, kind="stable")[: 4 * _RERANKED].tolist():
            distinct.setdefault(self.passages[at].text, at)
        top = list(distinct.values())[:_RERANKED]
        texts = [f"{self.passages[at].heading}: {self.passages[at].in_full}" for at in top]
        hits = [
            Hit(self.passages[at], at, float(scores[at] + weights.reranker * logit))
            for at, logit in zip(top, self.toolkit.rerank(aspect.topic, texts), strict=True)
        ]
        return sorted(hits, key=lambda hit: -hit.score)

    def bm25(self, query: str) -> Floats:
        terms = {stem(word) for word in content_words(query)} & self.index.columns.keys()
        columns = sorted(self.index.columns[term] for term in terms)
        counts, lengths = self.index.counts[:, columns].toarray(), self.index.counts.sum(axis=1)
        damping = 1 - _BM25_LENGTH + _BM25_LENGTH * lengths / max(lengths.mean(), 1)
        saturated = counts / (counts + _BM25_SATURATION * damping[:, None])
        return np.asarray((1 + _BM25_SATURATION) * saturated @ self.index.idf[columns])

    def context(self, hits: Sequence[Hit], most_words: int) -> str:
        """The title, and as many of the best passages as fit, in the paper's order."""
        taken, room = [], most_words
        for hit in hits:
            words = hit.passage.in_full.split()[:most_words]
            if hit.passage.part != "title" and len(words) <= room:
                taken.append((hit.at, " ".join(words)))
                room -= len(words)
        return " ".join([f"{self.title}." * bool(self.title), *(it for _, it in sorted(taken))])


def _standing(passage: Passage) -> float:
    """How likely a passage is to tell of this paper's own work, whatever is asked."""
    return (
        0.15 * passage.is_own
        - 0.5 * passage.is_others
        - 0.8 * (passage.part == "related")
        - 1.5 * (passage.part == "aside")
    )
