"""A paper's sentences as weighted terms, and the graph of how alike they are."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sumsift.language.words import FUNCTION_WORDS, stem, words

Floats = NDArray[np.float64]

MOST_NEIGHBOURS = 200
_ROWS_AT_ONCE = 256
_STOP_WORDS = FUNCTION_WORDS | {"et", "al", "e", "g", "etc", "cf"}


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _STOP_WORDS]


class Index:
    def __init__(self, sentences: Sequence[str]) -> None:
        self.words = [content_words(sentence) for sentence in sentences]
        self.columns: dict[str, int] = {}
        """Each term's column. A term is a stem."""
        terms = [
            self.columns.setdefault(stem(word), len(self.columns))
            for sentence in self.words
            for word in sentence
        ]
        rows = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in self.words])
        shape = (len(sentences), len(self.columns))
        self.counts = sparse.csr_array((np.ones(len(terms)), (rows, terms)), shape=shape)
        holding = (self.counts > 0).sum(axis=0)
        self.idf: Floats = np.log((len(sentences) + 1) / (0.5 + holding))

    def has_any(self, wanted: Sequence[str]) -> bool:
        return any(stem(word) in self.columns for word in wanted)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The commonest word for each term."""
        counted = Counter(word for sentence in self.words for word in sentence)
        return {stem(word): word for word, _ in reversed(counted.most_common())}

    @cached_property
    def _unit_rows(self) -> sparse.csr_array:
        weighted = sparse.csr_array(self.counts.multiply(self.idf))
        norms = np.sqrt(weighted.power(2).sum(axis=1))
        return sparse.csr_array(sparse.diags_array(1 / np.maximum(norms, 1e-12)) @ weighted)

    def cosines(self, sentences: Sequence[int]) -> Floats:
        """LexRank's idf-modified cosine, between each two of these sentences."""
        rows = self._unit_rows[list(sentences)]
        return np.asarray((rows @ rows.T).toarray())

    def graph(self, threshold: float) -> sparse.csr_array:
        """The cosines that reach the threshold, a few rows at a time, so never all n x n."""
        blocks, transposed = [], self._unit_rows.T.tocsr()
        for start in range(0, len(self.words), _ROWS_AT_ONCE):
            block = self._unit_rows[start : start + _ROWS_AT_ONCE] @ transposed
            block.data[block.data < threshold] = 0
            block.eliminate_zeros()
            for row in np.flatnonzero(np.diff(block.indptr) > MOST_NEIGHBOURS):
                edges = block.data[block.indptr[row] : block.indptr[row + 1]]
                edges[np.argsort(-edges, kind="stable")[MOST_NEIGHBOURS:]] = 0
            block.eliminate_zeros()
            blocks.append(block.copy())
        # A sentence of stop words alone is still like itself.
        lonely = sparse.diags_array([float(not sentence) for sentence in self.words])
        return sparse.csr_array(sparse.vstack(blocks) + lonely)
