"""Maximal marginal relevance: which source sentences still have something to say."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from sumsift.summarizers.base import Example

_IMPORTANCE_WEIGHT = 0.6


class SentenceRanker:
    def __init__(self, example: Example) -> None:
        placed = groupby(zip(example.sentences, example.source, strict=True), lambda pair: pair[0])
        self._sentences = [[word for _, word in pairs] for _, pairs in placed]
        weights = TfidfVectorizer(analyzer=list).fit_transform(self._sentences)
        centre = np.asarray(weights.mean(axis=0)).ravel()
        self._importance = weights @ centre / np.linalg.norm(centre)

    def best(self, summary: Sequence[int], count: int) -> list[int]:
        """The sentences nearest the source's mean that `summary` has not used up."""
        used = [_common_length(sentence, summary) / len(sentence) for sentence in self._sentences]
        scores = _IMPORTANCE_WEIGHT * self._importance - (1 - _IMPORTANCE_WEIGHT) * np.array(used)
        best: list[int] = np.argsort(-scores.clip(min=0), kind="stable")[:count].tolist()
        return best


def _common_length(sentence: Sequence[int], summary: Sequence[int]) -> int:
    """The length of the longest common subsequence, with a bit for each word of the sentence."""
    places: dict[int, int] = {}
    for place, word in enumerate(sentence):
        places[word] = places.get(word, 0) | 1 << place
    unmatched = everything = (1 << len(sentence)) - 1
    for word in summary:
        found = unmatched & places.get(word, 0)
        unmatched = (unmatched + found | unmatched - found) & everything
    return len(sentence) - unmatched.bit_count()
