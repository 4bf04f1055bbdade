"""The words that set a cluster apart from the rest."""

import math
from collections import Counter
from collections.abc import Sequence

from sumsift.language.words import FUNCTION_WORDS, words

_LEAST_TEXTS = 2


def telling_words(groups: Sequence[Sequence[str]], count: int) -> list[list[str]]:
    """For each group of texts, the words that it holds most often and the others seldom do.

    A word scores p log(p / q), where p and q are the shares of the texts in and outside the
    group that hold it.
    """
    holding = [Counter(word for text in texts for word in _content(text)) for texts in groups]
    everywhere, all_texts = sum(holding, Counter[str]()), sum(map(len, groups))
    told = []
    for texts, own in zip(groups, holding, strict=True):
        scores = {}
        for word, inside in own.items():
            share = (inside + 0.5) / (len(texts) + 1)
            outside = (everywhere[word] - inside + 0.5) / (all_texts - len(texts) + 1)
            if inside >= min(_LEAST_TEXTS, len(texts)) and share > outside:
                scores[word] = share * math.log(share / outside)
        told.append([word for word, _ in Counter(dict(sorted(scores.items()))).most_common(count)])
    return told


def _content(text: str) -> set[str]:
    return {word for word in words(text) if word not in FUNCTION_WORDS and not word.isdigit()}
