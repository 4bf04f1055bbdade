"""How relevant each sentence of a paper is to a query."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sumsift.language.words import stem
from sumsift.matrix.index import Floats, Index
from sumsift.matrix.vectors import WordVectors


def by_tfidf(index: Index, query: Sequence[str]) -> Floats:
    """The sum over the query's terms of log(tf in sentence + 1) log(tf in query + 1) idf."""
    weights = np.zeros(len(index.columns))
    for term, count in Counter(map(stem, query)).items():
        if (column := index.columns.get(term)) is not None:
            weights[column] = np.log1p(count) * index.idf[column]
    return np.asarray(index.counts.log1p() @ weights)


def by_vectors(index: Index, query: Sequence[str], vectors: WordVectors, largest: int) -> Floats:
    """The sum of the `largest` cosines between a sentence's words and the query's, over that n."""
    vocabulary = list(dict.fromkeys(word for sentence in index.words for word in sentence))
    row_of = {word: row for row, word in enumerate(vocabulary)}
    cosines = vectors.of(vocabulary) @ vectors.of(list(dict.fromkeys(query))).T
    sums = [
        np.sort(cosines[[row_of[word] for word in set(sentence)]], axis=None)[-largest:].sum()
        for sentence in index.words
    ]
    # A walk cannot restart with a negative probability.
    return np.maximum(np.array(sums, dtype=np.float64) / largest, 0)
