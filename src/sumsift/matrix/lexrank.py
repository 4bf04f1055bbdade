"""Query-focused LexRank (Otterbacher, Erkan and Radev, 2005)."""

import numpy as np
from scipy import sparse

from sumsift.matrix.index import Floats

_TOLERANCE = 1e-12
_MOST_STEPS = 2000


def lexrank(graph: sparse.csr_array, relevance: Floats, query_bias: float) -> Floats:
    """Scores that sum to 1. If no sentence is relevant, all are taken to be equally so."""
    total = relevance.sum()
    prior = relevance / total if total > 0 else np.full(len(relevance), 1 / len(relevance))
    incoming, degrees = graph.T, np.maximum(graph.sum(axis=1), 1e-12)
    scores = prior
    for _ in range(_MOST_STEPS):
        earlier = scores
        scores = query_bias * prior + (1 - query_bias) * (incoming @ (scores / degrees))
        if np.abs(scores - earlier).sum() < _TOLERANCE:
            break
    return scores
