"""Widening a terse query with the words that share sentences with it."""

import heapq
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from sumsift.language.words import stem
from sumsift.matrix.index import Index

_WORDS_ADDED = 5


def expanded(query: Sequence[str], indexes: Sequence[Index], how: str) -> list[list[str]]:
    """The query for each paper: cooccur adds five words from it, cooccur+ five more from all."""
    if how == "none":
        return [list(query) for _ in indexes]
    terms = set(map(stem, query))
    each = [_cooccurring(index, terms) for index in indexes]
    overall: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for index, counts in zip(indexes, each, strict=True) if how == "cooccur+" else ():
        overall.update(counts)
        for term in counts:
            # The least of the spellings, which is the same in any order of the papers.
            spellings[term] = min(index.spellings[term], spellings.get(term, index.spellings[term]))
    common = _commonest(overall, 2 * _WORDS_ADDED)

    queries = []
    for index, counts in zip(indexes, each, strict=True):
        own = _commonest(counts, _WORDS_ADDED)
        shared = [spellings[term] for term in common if term not in own][:_WORDS_ADDED]
        queries.append([*query, *(index.spellings[term] for term in own), *shared])
    return queries


def _cooccurring(index: Index, terms: Collection[str]) -> dict[str, int]:
    """For each other term, the number of sentences that hold both it and a term of the query."""
    present = index.counts > 0
    columns = [index.columns[term] for term in terms if term in index.columns]
    counts = present[np.flatnonzero(present[:, columns].sum(axis=1))].sum(axis=0)
    return {
        term: int(count)
        for term, count in zip(index.columns, counts.tolist(), strict=True)
        if count and term not in terms and _is_a_word(term)
    }


def _is_a_word(term: str) -> bool:
    return not (term.isdigit() or (len(term) == 1 and term.isascii()))


def _commonest(counts: dict[str, int], most: int) -> list[str]:
    return heapq.nsmallest(most, counts, key=lambda term: (-counts[term], term))
