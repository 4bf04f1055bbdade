"""The figures that describe a corpus, gathered in one pass. docs/inspect.md defines them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import fmean
from typing import TypedDict

from sumsift.corpus.rows import Row
from sumsift.corpus.sampling import RowSample
from sumsift.corpus.words import plain_words

SAMPLE_ROWS = 2000


class Figures(TypedDict):
    mean_source_words: float
    mean_summary_words: float
    mean_documents: float
    mean_references: float
    compression: float
    novel_1gram_percent: float | None
    novel_2gram_percent: float | None
    novel_3gram_percent: float | None
    inter_document_cosine: float | None
    inter_row_cosine: float | None


class Statistics:
    """Lengths come from every row, and the costlier figures from a sample."""

    def __init__(self, sample_rows: int = SAMPLE_ROWS) -> None:
        self.rows = 0
        self._sample = RowSample(sample_rows)
        self._source_words = self._summary_words = self._documents = self._references = 0

    def add(self, row: Row) -> None:
        self.rows += 1
        self._source_words += sum(len(document.split()) for document in row.documents)
        self._summary_words += len(row.summary.split())
        self._documents += len(row.documents)
        self._references += len(row.references)
        self._sample.offer(row)

    def sample(self) -> list[Row]:
        return self._sample.rows

    def figures(self) -> Figures:
        sample = self.sample()
        novel: dict[int, list[float | None]] = {1: [], 2: [], 3: []}
        counts = []
        for row in sample:
            documents, summary = list(map(plain_words, row.documents)), plain_words(row.summary)
            for n, shares in novel.items():
                shares.append(_novel_percent(summary, documents, n))
            counts.append(list(map(Counter, documents)))
        weights = _rarity(list(chain.from_iterable(counts)))
        sources = (Counter(chain.from_iterable(map(Counter.elements, row))) for row in counts)
        return {
            "mean_source_words": self._source_words / self.rows,
            "mean_summary_words": self._summary_words / self.rows,
            "mean_documents": self._documents / self.rows,
            "mean_references": self._references / self.rows,
            "compression": self._source_words / self._summary_words,
            "novel_1gram_percent": _mean(novel[1]),
            "novel_2gram_percent": _mean(novel[2]),
            "novel_3gram_percent": _mean(novel[3]),
            "inter_document_cosine": _mean(_mean_cosine(row, weights) for row in counts),
            "inter_row_cosine": _mean_cosine(sources, weights),
        }


def _novel_percent(summary: list[bytes], documents: Sequence[list[bytes]], n: int) -> float | None:
    grams = set(_ngrams(summary, n))
    novel = grams.difference(*(_ngrams(document, n) for document in documents))
    return 100 * len(novel) / len(grams) if grams else None


def _ngrams(words: list[bytes], n: int) -> Iterable[tuple[bytes, ...]]:
    return zip(*(words[start:] for start in range(n)), strict=False)


def _rarity(documents: Sequence[Counter[bytes]]) -> dict[bytes, float]:
    """Each word's inverse document frequency, smoothed as in scikit-learn."""
    holders = Counter(chain.from_iterable(documents))
    return {word: 1 + math.log((1 + len(documents)) / (1 + n)) for word, n in holders.items()}


def _mean_cosine(texts: Iterable[Counter[bytes]], weights: dict[bytes, float]) -> float | None:
    """Over all pairs of tf-idf vectors, from the length of their sum: no pair is visited."""
    total: dict[bytes, float] = {}
    size = 0
    for counts in filter(None, texts):
        vector = [count * weights[word] for word, count in counts.items()]
        length = math.hypot(*vector)
        for word, value in zip(counts, vector, strict=True):
            total[word] = total.get(word, 0) + value / length
        size += 1
    if size < 2:
        return None
    return max(0.0, (math.hypot(*total.values()) ** 2 - size) / (size * (size - 1)))


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
